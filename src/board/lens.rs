//! Where things are in the drawn world, and where that is on the screen.
//!
//! One unit is one cell. X runs east, Y north and Z up, with Z = 0 at the surface.

use bevy::math::{Mat4, Vec2, Vec3, Vec4Swizzles};
use bevy_egui::egui::{self, Pos2, Rect};
use hexx::{HexLayout, HexOrientation};

use crate::space::{Body, Cell, Hex, Layer, Point, Span, Terrain, Tops};
use crate::view::Board;

/// From a hex's centre to its corners.
pub const HEX_RADIUS: f32 = 0.577_350_26;
const LAYOUT: HexLayout =
    HexLayout { orientation: HexOrientation::Pointy, origin: Vec2::ZERO, scale: Vec2::new(HEX_RADIUS, -HEX_RADIUS) };
const FIELD_OF_VIEW: f32 = 0.6;
const NEAREST: f32 = 0.5;

pub fn hex_centre(hex: Hex) -> Vec2 {
    LAYOUT.hex_to_world_pos(hex)
}

pub fn point_position(point: Point) -> Vec2 {
    LAYOUT.fract_hex_to_world_pos(Vec2::new(point.q as f32, point.r as f32) / Point::PER_HEX as f32)
}

pub fn hex_at(place: Vec2) -> Hex {
    LAYOUT.world_pos_to_hex(place)
}

pub fn point_at(place: Vec2) -> Point {
    let [q, r] = (LAYOUT.world_pos_to_fract_hex(place) * Point::PER_HEX as f32).round().to_array();
    Point { q: q as i64, r: r as i64 }
}

/// Corner `n` lies between neighbours `n` and `n + 1`.
pub fn hex_corners(hex: Hex) -> [Vec2; 6] {
    std::array::from_fn(|side| point_position(Point::corner(hex, side)))
}

pub fn cell_centre(cell: Cell) -> Vec3 {
    hex_centre(cell.hex).extend(-cell.layer as f32)
}

/// The height of the ground under a layer.
pub fn underside(layer: Layer) -> f32 {
    -layer as f32 - 0.5
}

pub fn centre_of(body: Body) -> Vec3 {
    let middle = body.hexes().map(hex_centre).sum::<Vec2>() / body.hexes().len() as f32;
    middle.extend(-(body.span().top + body.span().bottom) as f32 / 2.0)
}

/// In radians. Yaw 0 looks north, and pitch is the angle below the horizon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub yaw: f32,
    pub pitch: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { yaw: 0.3, pitch: 0.62 }
    }
}

/// How a camera is pointed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rig {
    pub focus: Vec3,
    /// Points across one hex, at the focus.
    pub zoom: f32,
    /// `None` looks straight down, with no perspective.
    pub orbit: Option<Orbit>,
    /// How far the picture is turned clockwise, in radians.
    pub turn: f32,
}

impl Rig {
    pub const ZOOMS: std::ops::RangeInclusive<f32> = 6.0..=220.0;

    /// From above, with all these places inside `room` and `margin` hexes to spare.
    pub fn framing(terrain: &Terrain, places: impl IntoIterator<Item = Vec3>, room: egui::Vec2, margin: f32) -> Self {
        let turn = Self::turn_for(terrain);
        let on_screen = places.into_iter().map(|place| place.rotate_z(-turn));
        let widen = |(least, most): (Vec3, Vec3), place: (Vec3, Vec3)| (least.min(place.0), most.max(place.1));
        let (least, most) = on_screen.map(|place| (place, place)).reduce(widen).unwrap_or_default();
        let (size, focus) = ((most - least).truncate() + 2.0 * margin, least.midpoint(most).rotate_z(turn));
        Self { focus, zoom: 0.0, orbit: None, turn }.zoomed((room.x / size.x.max(1.0)).min(room.y / size.y.max(1.0)))
    }

    pub fn on_map(terrain: &Terrain, room: egui::Vec2, margin: f32) -> Self {
        let height = -terrain.relief().top.midpoint(terrain.relief().bottom) as f32;
        let corners = terrain.seabed().shape.corners().into_iter().map(|hex| hex_centre(hex).extend(height));
        Self::framing(terrain, corners, room, margin)
    }

    pub fn on_everyone(board: &Board, room: egui::Vec2, margin: f32) -> Self {
        Self::framing(&board.terrain, board.tokens.iter().map(|token| centre_of(token.body)), room, margin)
    }

    pub fn turn_for(terrain: &Terrain) -> f32 {
        if terrain.seabed().shape.tops == Tops::Flat { std::f32::consts::FRAC_PI_6 } else { 0.0 }
    }

    pub fn zoomed(self, zoom: f32) -> Self {
        Self { zoom: zoom.clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end()), ..self }
    }

    /// The directions of the screen's right and up in the world.
    pub fn axes(&self) -> (Vec3, Vec3) {
        let right = Vec2::from_angle(self.turn + self.orbit.map_or(0.0, |orbit| orbit.yaw));
        let Some(Orbit { pitch, .. }) = self.orbit else { return (right.extend(0.0), right.perp().extend(0.0)) };
        (right.extend(0.0), (right.perp() * pitch.sin()).extend(pitch.cos()))
    }

    /// Slides the picture by so many points.
    pub fn pan(&mut self, by: egui::Vec2) {
        let (right, up) = self.axes();
        self.focus += (up * by.y - right * by.x) / self.zoom;
    }
}

/// A rig set up over part of a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub rig: Rig,
    /// The whole target and the part that the board fills, in points.
    pub screen: Rect,
    pub rect: Rect,
    pub clip_from_world: Mat4,
    /// The clip-space W of the focus, against which sizes shrink with distance.
    focus_w: f32,
}

impl Lens {
    /// The focus appears at `centre`.
    pub fn new(rig: Rig, screen: Rect, rect: Rect, centre: Pos2) -> Self {
        let (right, up) = rig.axes();
        let toward_eye = right.cross(up);
        let half = Vec2::new(screen.width(), screen.height()).max(Vec2::ONE) / (2.0 * rig.zoom);
        let (distance, projection, focus_w) = match rig.orbit {
            None => {
                let reach = (Span::ALL.bottom - Span::ALL.top) as f32;
                (0.0, Mat4::orthographic_rh(-half.x, half.x, -half.y, half.y, reach, -reach), 1.0)
            }
            Some(_) => {
                let distance = half.y / (FIELD_OF_VIEW / 2.0).tan();
                (distance, Mat4::perspective_infinite_reverse_rh(FIELD_OF_VIEW, half.x / half.y, NEAREST), distance)
            }
        };
        let view = Mat4::look_to_rh(rig.focus + toward_eye * distance, -toward_eye, up);
        let shift = Mat4::from_translation(clip_position(screen, centre).extend(0.0));
        Self { rig, screen, rect, clip_from_world: shift * projection * view, focus_w }
    }

    pub fn is_from_above(&self) -> bool {
        self.rig.orbit.is_none()
    }

    pub(super) fn to_clip(self, point: Pos2) -> Vec2 {
        clip_position(self.screen, point)
    }

    /// Where a place appears, and how many points one hex spans there. `None` behind the camera.
    pub fn locate(&self, place: Vec3) -> Option<(Pos2, f32)> {
        let clip = self.clip_from_world * place.extend(1.0);
        let on_screen = clip.xy() / clip.w;
        let point = self.screen.center() + egui::vec2(on_screen.x, -on_screen.y) * self.screen.size() / 2.0;
        (clip.w > NEAREST).then_some((point, self.rig.zoom * self.focus_w / clip.w))
    }

    pub fn project(&self, place: Vec3) -> Option<Pos2> {
        Some(self.locate(place)?.0)
    }

    /// The place at a height that lies under a point of the screen.
    pub fn place_under(&self, point: Pos2, height: f32) -> Option<Vec3> {
        let (right, up) = self.rig.axes();
        let offset = (point - self.project(self.rig.focus)?) / self.rig.zoom;
        let through = self.rig.focus + right * offset.x - up * offset.y;
        if self.is_from_above() {
            return Some(through.with_z(height));
        }
        let eye = self.rig.focus + right.cross(up) * self.focus_w;
        let along = (height - eye.z) / (through.z - eye.z);
        (0.0..50.0).contains(&along).then(|| eye.lerp(through, along))
    }

    pub fn hex_under(&self, point: Pos2, layer: Layer) -> Option<Hex> {
        Some(hex_at(self.place_under(point, -layer as f32)?.truncate()))
    }

    /// A hex's corners at a height, drawn in toward its centre by `share`.
    pub fn outline(&self, hex: Hex, height: f32, share: f32) -> Option<Vec<Pos2>> {
        let centre = hex_centre(hex);
        hex_corners(hex).iter().map(|&corner| self.project(centre.lerp(corner, share).extend(height))).collect()
    }
}

fn clip_position(screen: Rect, point: Pos2) -> Vec2 {
    let share = (point - screen.center()) / screen.size().max(egui::Vec2::splat(1.0)) * 2.0;
    Vec2::new(share.x, -share.y)
}
