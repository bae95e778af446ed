//! Repeatable randomness for textures and scatter. Noise tiles over the unit square.

use bevy::math::{FloatExt, IVec2, Vec2};

/// A number from 0 to 1 that depends only on its arguments.
pub fn hash(x: i32, y: i32, salt: u32) -> f32 {
    let mut bits =
        (x as u32).wrapping_mul(0x8da6_b343) ^ (y as u32).wrapping_mul(0xd816_3841) ^ salt.wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ (bits >> 15)).wrapping_add(0x9e37_79b9).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    ((bits ^ (bits >> 16)) >> 8) as f32 / (1 << 24) as f32
}

fn lattice(corner: IVec2, period: IVec2, salt: u32) -> f32 {
    let wrapped = corner.rem_euclid(period);
    hash(wrapped.x, wrapped.y, salt)
}

/// Smooth noise from 0 to 1, with so many bumps across and down.
pub fn smooth(at: Vec2, period: IVec2, salt: u32) -> f32 {
    let scaled = at * period.as_vec2();
    let (corner, inside) = (scaled.floor().as_ivec2(), scaled - scaled.floor());
    let eased = inside * inside * (3.0 - 2.0 * inside);
    let row = |y| {
        let [west, east] = [0, 1].map(|x| lattice(corner + IVec2::new(x, y), period, salt));
        west.lerp(east, eased.x)
    };
    row(0).lerp(row(1), eased.y)
}

/// Three octaves of smooth noise.
pub fn rough(at: Vec2, period: i32, salt: u32) -> f32 {
    [(1, 0.57), (2, 0.29), (4, 0.14)]
        .iter()
        .map(|&(times, share)| smooth(at, IVec2::splat(period * times), salt) * share)
        .sum()
}

pub fn warped(at: Vec2, period: i32, by: f32, salt: u32) -> Vec2 {
    at + (Vec2::new(smooth(at, IVec2::splat(period), salt), smooth(at, IVec2::splat(period), salt + 1)) - 0.5) * by
}

/// A place in a mosaic of irregular cells.
pub struct Mosaic {
    /// Distances in cells: to the middle of its own, and roughly to its edge.
    pub from_middle: f32,
    pub from_edge: f32,
    /// From 0 to 1, the same all over one cell.
    pub shade: f32,
}

pub fn mosaic(at: Vec2, cells: i32, salt: u32) -> Mosaic {
    let (scaled, period) = (at * cells as f32, IVec2::splat(cells));
    let (mut nearest, mut second, mut shade) = (f32::MAX, f32::MAX, 0.0);
    for index in 0..9 {
        let cell = scaled.floor().as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1);
        let luck = lattice(cell, period, salt);
        let distance = scaled.distance_squared(cell.as_vec2() + Vec2::new(luck, (luck * 1024.0).fract()));
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, shade) = (distance, (luck * 37.0).fract());
        }
    }
    Mosaic { from_middle: nearest.sqrt(), from_edge: second.sqrt() - nearest.sqrt(), shade }
}

/// 0 up to `from`, easing to 1 at `to`.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = f32::inverse_lerp(from, to, value).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
