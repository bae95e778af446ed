//! A plain picture as a map: its place on the board, or its greys as depths.

use std::f32::consts::FRAC_PI_3;
use std::io::Cursor;

use hexx::Vec2;
use image::{DynamicImage, ImageReader, ImageResult, Limits};

use super::plane::{Frame, from_plane, to_plane};
use crate::battle::{Pictures, RuleSetName, Scene, Setup};
use crate::files::{Picture, usual_rules};
use crate::space::{Backdrop, Feet, Hex, Layer, MapShape, Point, Seabed, Span, Terrain, Tops};

const TOO_LARGE: &str = "the picture would reach far past the largest map";

/// The picture as the map, so many feet wide.
pub fn picture_scene(name: &str, picture: Picture, width: Feet, floor: Layer, tops: Tops) -> Result<Scene, String> {
    let (backdrop, shape) = backdrop_of_width(&picture, width, tops)?;
    let seabed = Seabed { backdrop: Some(backdrop), ..Seabed::flat(shape, floor) };
    Ok(scene_of(Setup { name: name.into(), ..Setup::default() }, seabed, Some(picture)))
}

/// With the usual rules and no creatures.
pub(super) fn scene_of(setup: Setup, seabed: Seabed, picture: Option<Picture>) -> Scene {
    Scene {
        setup,
        rules: usual_rules(RuleSetName::default()),
        terrain: Terrain::new(seabed),
        pictures: Pictures(picture.into_iter().map(|picture| (picture.name, picture.bytes)).collect()),
        creatures: Vec::new(),
    }
}

/// Centred and upright, with the oblong that covers it.
pub fn backdrop_of_width(picture: &Picture, width: Feet, tops: Tops) -> Result<(Backdrop, MapShape), String> {
    if width < Feet::CELL {
        return Err(format!("a picture is at least {} wide", Feet::CELL));
    }
    let half = Vec2::new(1.0, height_per_width(picture.size)) * (width.0 as f32 / Feet::CELL.0 as f32 / 2.0);
    let frame = Frame { least: -half, most: half };
    let shape = frame.covering_shape(tops)?;
    Ok((upright(picture, frame, tops)?, shape))
}

/// The picture hung from the top edge of a frame.
pub(super) fn upright(picture: &Picture, frame: Frame, tops: Tops) -> Result<Backdrop, String> {
    backdrop_between(&picture.name, [frame.least, Vec2::new(frame.most.x, frame.least.y)], tops)
}

fn backdrop_between(file: &str, corners: [Vec2; 2], tops: Tops) -> Result<Backdrop, String> {
    match corners.map(|corner| from_plane(corner, tops)) {
        [Some(left), Some(right)] if left != right => Ok(Backdrop { file: file.into(), left, right }),
        [Some(_), Some(_)] => Err("the picture would be too small to see".into()),
        _ => Err(TOO_LARGE.into()),
    }
}

pub(super) fn height_per_width([width, height]: [u32; 2]) -> f32 {
    height as f32 / width.max(1) as f32
}

/// Scales, shifts and turns the backdrop so that two centres of its own printed hexes, on one straight run and so
/// many apart, land on centres of the board's.
pub fn aligned(backdrop: &Backdrop, clicks: [Point; 2], hexes_apart: u32) -> Result<Backdrop, String> {
    // Either plane gives the same answer. In this one the runs of hexes lie at whole sixths of a turn.
    const TOPS: Tops = Tops::Pointy;
    if clicks[0] == clicks[1] || hexes_apart == 0 {
        return Err("click the centres of two different hexes, at least 1 apart".into());
    }
    let [first, second] = clicks.map(|click| to_plane(click, TOPS));
    let run = second - first;
    let angle = run.y.atan2(run.x);
    let turn = Vec2::from_angle((angle / FRAC_PI_3).round() * FRAC_PI_3 - angle);
    // About the middle of the map, so that a centred picture stays centred.
    let resized = |spot: Vec2| turn.rotate(spot) * (hexes_apart as f32 / run.length());
    let landing = from_plane(resized(first), TOPS).ok_or(TOO_LARGE)?.hex();
    let shift = to_plane(Point::centre(landing), TOPS) - resized(first);
    let corners = [backdrop.left, backdrop.right].map(|corner| resized(to_plane(corner, TOPS)) + shift);
    backdrop_between(&backdrop.file, corners, TOPS)
}

/// The smallest oblong under all of a backdrop whose picture is `size` pixels.
pub fn shape_covering(backdrop: &Backdrop, size: [u32; 2], tops: Tops) -> Result<MapShape, String> {
    let [left, right] = [backdrop.left, backdrop.right].map(|corner| to_plane(corner, tops));
    let down = (right - left).perp() * height_per_width(size);
    Frame::around([left, right, left + down, right + down]).covering_shape(tops)
}

/// A floor for each hex, from a greyscale picture stretched over the map: white is the top of `depths`, and black
/// the bottom.
pub fn depths_from(picture: &Picture, shape: MapShape, depths: Span) -> Result<Vec<(Hex, Layer)>, String> {
    let greys = decoded(&picture.bytes).map_err(|error| format!("the picture cannot be read: {error}"))?.into_luma16();
    let (map, pixels) = (Frame::of_map(shape), Vec2::new(greys.width() as f32, greys.height() as f32));
    let floor_of = |hex: Hex| -> Result<(Hex, Layer), String> {
        let pixel = (to_plane(Point::centre(hex), shape.tops) - map.least) / map.size() * pixels;
        let grey = greys.get_pixel_checked(pixel.x as u32, pixel.y as u32).ok_or("the picture is empty")?.0[0];
        let darkness = 1.0 - f64::from(grey) / f64::from(u16::MAX);
        Ok((hex, depths.top + (darkness * f64::from(depths.bottom - depths.top)).round() as Layer))
    };
    shape.hexes().map(floor_of).collect()
}

fn decoded(bytes: &[u8]) -> ImageResult<DynamicImage> {
    /// Enough for 200 megapixels of four 16-bit channels, and the decoder's own buffers.
    const MOST_BYTES: u64 = 2 << 30;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_BYTES);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    reader.decode()
}
