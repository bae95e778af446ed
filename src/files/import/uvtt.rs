//! Universal VTT maps: a picture with walls, doors and lights, measured in squares as wide as a hex.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use hexx::Vec2;
use serde::Deserialize;

use super::picture::{height_per_width, scene_of, upright};
use super::plane::{Frame, from_plane};
use crate::battle::Setup;
use crate::files::walls::{MOST_LENGTH, length_of};
use crate::files::{Loaded, Picture, Problems, picture_of};
use crate::space::{Cell, Colour, Door, Feet, Layer, Light, Point, Seabed, Span, Tops};

const LARGEST_MB: u64 = 300;
/// In characters, of a text that may be the whole picture.
const LONGEST_QUOTE: usize = 200;

/// Exporters leave out what they have no use for, or write `null`.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `resolution`")]
struct Export {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Squares>>>,
    objects_line_of_sight: Option<Vec<Vec<Squares>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<Lamp>>,
    image: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a `map_size`")]
struct Resolution {
    map_origin: Option<Squares>,
    map_size: Option<Squares>,
    pixels_per_grid: Option<f32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(expecting = "an object with `x` and `y`")]
struct Squares {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
#[serde(expecting = "a portal")]
struct Portal {
    bounds: Option<Vec<Squares>>,
    closed: Option<bool>,
}

#[derive(Deserialize)]
#[serde(expecting = "a light")]
struct Lamp {
    position: Option<Squares>,
    range: Option<f32>,
    color: Option<String>,
}

/// A scene named after the file, with a flat floor.
pub fn read_uvtt(path: &Path, floor: Layer, tops: Tops) -> Result<Loaded, Problems> {
    let file = path.display().to_string();
    let refusal = |message: String| Problems::one(&file, None, message);
    let mut export = parse(&file, &read_bytes(path).map_err(refusal)?)?;
    let mut warnings = Problems::default();
    let picture = match embedded_picture(export.image.take().unwrap_or_default()) {
        Ok(picture) => Some(picture),
        Err(cause) => {
            warnings.warn(&file, None, format!("{cause}; the map is imported without a picture"));
            None
        }
    };
    let layout = Layout::new(&export.resolution, picture.as_ref(), tops).map_err(refusal)?;
    let mut seabed = Seabed::flat(layout.crop.covering_shape(tops).map_err(refusal)?, floor);
    if let Some(picture) = &picture {
        let size = layout.crop.size();
        if (size.x * height_per_width(picture.size) - size.y).abs() > 0.5 {
            warnings.warn(
                &file,
                None,
                "the picture is not the shape of `map_size`, so the walls may not line up with it".into(),
            );
        }
        seabed.backdrop = Some(upright(picture, layout.crop, tops).map_err(refusal)?);
    }
    let open_doors = layout.build(&export, &mut seabed, floor).map_err(refusal)?;

    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let scene = scene_of(Setup { name, open_doors, ..Setup::default() }, seabed, picture);
    Ok(Loaded { scene, warnings, text: String::new() })
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let (mut bytes, most) = (Vec::new(), LARGEST_MB << 20);
    let file = File::open(path).map_err(|error| format!("cannot be opened: {error}"))?;
    file.take(most + 1).read_to_end(&mut bytes).map_err(|error| format!("cannot be read: {error}"))?;
    if bytes.len() as u64 > most {
        return Err(format!("is larger than the limit of {LARGEST_MB} MB; export it with fewer pixels to a square"));
    }
    Ok(bytes)
}

fn parse(file: &str, bytes: &[u8]) -> Result<Export, Problems> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    serde_json::from_str(&text).map_err(|error| {
        // Many exports are one long line, so the column matters too.
        let (line, column) = (error.line(), error.column());
        let cause = shortened(error.to_string().trim_end_matches(&format!(" at line {line} column {column}")));
        let verdict = if error.is_eof() { "the file is cut short" } else { "this is not a Universal VTT map" };
        Problems::one(file, Some(line.max(1)), format!("{verdict}: {cause}, at column {column}"))
    })
}

fn shortened(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(LONGEST_QUOTE).collect()
}

fn embedded_picture(image: String) -> Result<Picture, String> {
    if image.trim().is_empty() {
        return Err("the file holds no picture".into());
    }
    // Base64 has no dots. A downloaded map must not choose which of the GM's files is read.
    if image.contains('.') {
        return Err(format!("the file only names its picture, `{}`", shortened(&image)));
    }
    let start = image.find(";base64,").map_or(0, |at| at + ";base64,".len());
    let mut digits = image.into_bytes();
    digits.drain(..start);
    digits.retain(|digit| !digit.is_ascii_whitespace());
    let bytes = STANDARD_PAD_INDIFFERENT.decode(digits).map_err(|_| "the picture is not valid base64")?;
    picture_of(bytes).map_err(|cause| format!("the picture cannot be used: {cause}"))
}

/// Where an export's squares lie on the board.
struct Layout {
    origin: Squares,
    /// The part that was exported. The file may hold the geometry of a much larger map.
    crop: Frame,
    tops: Tops,
}

impl Layout {
    fn new(resolution: &Resolution, picture: Option<&Picture>, tops: Tops) -> Result<Self, String> {
        let stated = resolution.map_size.map(|size| Vec2::new(size.x as f32, size.y as f32));
        let measured = || Some(Vec2::from_array(picture?.size.map(|side| side as f32)) / resolution.pixels_per_grid?);
        let size = stated.or_else(measured).filter(|size| size.is_finite() && size.min_element() > 0.0);
        let size = size.ok_or("`map_size` must give the map's width and height in squares, each more than 0")?;
        // A quarter of a hex off, so that walls along the squares pass between the hexes' centres. Through them,
        // rounding would decide whether a corridor one square wide can be swum.
        let least = Vec2::splat(0.25) - (size / 2.0).ceil();
        let crop = Frame { least, most: least + size };
        Ok(Self { origin: resolution.map_origin.unwrap_or_default(), crop, tops })
    }

    fn spot(&self, at: Squares) -> Vec2 {
        let spot = self.crop.least + Vec2::new((at.x - self.origin.x) as f32, (at.y - self.origin.y) as f32);
        self.crop.edge_moved_to(self.crop, spot)
    }

    /// `None` if it has no length on the lattice.
    fn snapped(&self, [from, to]: [Vec2; 2]) -> Option<[Point; 2]> {
        let (from, to) = (from_plane(from, self.tops)?, from_plane(to, self.tops)?);
        (from != to).then_some([from, to])
    }

    /// Adds the walls, doors and lights, and gives the ids of the doors that start open.
    fn build(&self, export: &Export, seabed: &mut Seabed, floor: Layer) -> Result<Vec<String>, String> {
        let walls = self.walls(export, Frame::of_map(seabed.shape));
        let door_of = |portal: &Portal| Some((self.doorway(portal)?, portal.closed == Some(false)));
        let doors: Vec<([Point; 2], bool)> = export.portals.iter().flatten().filter_map(door_of).collect();
        seabed.lights = export.lights.iter().flatten().filter_map(|lamp| self.light(lamp, floor)).collect();

        let segments = walls.iter().chain(doors.iter().map(|(ends, _)| ends));
        let length: i64 = segments.copied().map(length_of).sum();
        at_most(Seabed::MOST_LIGHTS, seabed.lights.len(), "lights")?;
        at_most(Seabed::MOST_DOORS, doors.len(), "doors")?;
        at_most(Seabed::MOST_WALLS, walls.len() + doors.len(), "wall segments")?;
        at_most(MOST_LENGTH as usize, length as usize, "hexes of wall")?;

        walls.into_iter().for_each(|ends| seabed.add_wall(ends, Span::ALL));
        let mut open_doors = Vec::new();
        for (number, (ends, is_open)) in (1..).zip(doors) {
            let id = format!("door{number}");
            open_doors.extend(is_open.then(|| id.clone()));
            seabed.add_door(Door { id, ends, span: Span::ALL });
        }
        // A wall that bends around a hex's centre has become two.
        at_most(Seabed::MOST_WALLS, seabed.walls.len(), "wall segments")?;
        Ok(open_doors)
    }

    fn walls(&self, export: &Export, map: Frame) -> Vec<[Point; 2]> {
        let spots = |line: &Vec<Squares>| line.iter().map(|&at| self.spot(at)).collect::<Vec<Vec2>>();
        let outlines = export.objects_line_of_sight.iter().flatten().map(spots).map(closed);
        let mut walls = Vec::new();
        for line in export.line_of_sight.iter().flatten().map(spots).chain(outlines) {
            for ends in line.windows(2).filter_map(|pair| self.crop.clip([pair[0], pair[1]])) {
                let Some(wall) = self.snapped(ends) else { continue };
                walls.push(wall);
                // The outer hexes overhang the picture, and would be a way round a wall that runs into its edge.
                let outward = |spot: Vec2| self.crop.edge_moved_to(map, spot);
                let middle = (ends[0] + ends[1]) / 2.0;
                if outward(middle) == middle {
                    walls.extend(ends.into_iter().filter_map(|end| self.snapped([end, outward(end)])));
                }
            }
        }
        walls
    }

    /// A door belongs to the map if its middle does.
    fn doorway(&self, portal: &Portal) -> Option<[Point; 2]> {
        let bounds = portal.bounds.as_deref()?;
        let (from, to) = (self.spot(*bounds.first()?), self.spot(*bounds.last()?));
        let ends = self.crop.clip([from, to]).filter(|_| self.crop.contains((from + to) / 2.0))?;
        self.snapped(ends)
    }

    fn light(&self, lamp: &Lamp, floor: Layer) -> Option<Light> {
        let spot = Some(self.spot(lamp.position?)).filter(|&spot| self.crop.contains(spot))?;
        Some(Light {
            at: Cell { hex: from_plane(spot, self.tops)?.hex(), layer: (floor - 1).max(Span::ALL.top) },
            // The cast stops at the most that a light can reach.
            radius: (lamp.range? * Feet::CELL.0 as f32).round() as u8,
            colour: lamp.color.as_deref().and_then(colour_of).unwrap_or_default(),
        })
    }
}

/// An object's outline lacks its last side. A gap longer than every other side is no side, but the open ends of a
/// path such as a cliff's edge.
fn closed(mut outline: Vec<Vec2>) -> Vec<Vec2> {
    let longest_side = outline.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max);
    if let [first, _, .., last] = outline[..]
        && first.distance(last) <= longest_side + Frame::SLACK
    {
        outline.push(first);
    }
    outline
}

/// From AARRGGBB or RRGGBB.
fn colour_of(text: &str) -> Option<Colour> {
    let digits = text.get(text.len().checked_sub(6)?..)?;
    Colour::try_from(format!("#{digits}")).ok()
}

fn at_most(most: usize, count: usize, things: &str) -> Result<(), String> {
    if count > most {
        return Err(format!("the map has {count} {things}, and a scene holds at most {most}; export a smaller part"));
    }
    Ok(())
}
