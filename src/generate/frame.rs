//! The plane that landscapes are drawn on. Its unit is one hex, its origin is the middle of the map, and x runs along
//! the map's longer side on the screen. The seed mirrors it, so no landscape always faces the same way.

use std::f32::consts::FRAC_PI_6;

use hexx::{Hex, Vec2};

use super::luck::Luck;
use crate::space::{MapShape, Outline, Point, Tops};

/// From one row of hexes to the next.
const ROW: f32 = 0.866_025_4;
const LARGEST_STAGE: Vec2 = Vec2::new(14.5, 8.5);
const SMALLEST_STAGE: Vec2 = Vec2::splat(2.0);

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Where hex 0,0 lies, and how far one step in q and in r goes.
    origin: Vec2,
    q: Vec2,
    r: Vec2,
    /// From the middle to the map's edges.
    pub half: Vec2,
    /// From the middle to the edges of the part that holds the fight and the set piece.
    pub stage: Vec2,
}

impl Frame {
    pub fn new(shape: MapShape, luck: &mut Luck) -> Self {
        let turn = Vec2::from_angle(if shape.tops == Tops::Flat { FRAC_PI_6 } else { 0.0 });
        let on_screen = |hex: Hex| turn.rotate(Vec2::new(hex.x as f32 + hex.y as f32 / 2.0, hex.y as f32 * ROW));
        let (mut least, mut most) = (Vec2::ZERO, Vec2::ZERO);
        for place in shape.hexes().map(on_screen) {
            (least, most) = (least.min(place), most.max(place));
        }
        let (size, mirror) = (most - least, Vec2::new(luck.sign(), luck.sign()));
        let laid = |place: Vec2| mirror * if size.y > size.x { Vec2::new(place.y, place.x) } else { place };
        let half = laid(size / 2.0).abs();
        // A round map lacks the corners of its box.
        let usable = if matches!(shape.outline, Outline::Round { .. }) { half * 0.85 } else { half };
        Self {
            origin: laid((least + most) / -2.0),
            q: laid(on_screen(Hex::X)),
            r: laid(on_screen(Hex::Y)),
            half,
            stage: usable.clamp(SMALLEST_STAGE, LARGEST_STAGE),
        }
    }

    pub fn place(self, hex: Hex) -> Vec2 {
        self.origin + self.direction(hex)
    }

    pub fn direction(self, step: Hex) -> Vec2 {
        self.q * step.x as f32 + self.r * step.y as f32
    }

    pub fn point(self, place: Vec2) -> Point {
        let (offset, scale) = (place - self.origin, Point::PER_HEX as f32 / self.q.perp_dot(self.r));
        Point {
            q: (offset.perp_dot(self.r) * scale).round() as i64,
            r: (self.q.perp_dot(offset) * scale).round() as i64,
        }
    }

    pub fn hex(self, place: Vec2) -> Hex {
        self.point(place).hex()
    }

    /// The step to a neighbour that goes most nearly this way.
    pub fn step(self, way: Vec2) -> Hex {
        let agreement = |step: &Hex| (self.direction(*step).dot(way) * 1_000.0) as i32;
        Hex::NEIGHBORS_COORDS.into_iter().max_by_key(agreement).unwrap_or(Hex::X)
    }

    /// At least `least`, and wide enough that the map holds only about `count` places so far apart.
    pub fn spacing(self, least: f32, count: f32) -> f32 {
        (4.0 * self.half.x * self.half.y / count).sqrt().max(least)
    }
}
