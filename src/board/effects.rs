//! What hangs in the water after a blow or a spell, and the missiles that cross it.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::noise::hash;
use super::theme::{self, veil};
use super::{Animator, Lens, paint};
use crate::view::Matter;

const PARTICLES: u32 = 7;

pub fn paint_puffs(painter: &Painter, animator: &Animator, lens: &Lens) {
    for (place, matter, life) in animator.puffs() {
        let Some((centre, scale)) = lens.locate(place) else { continue };
        // They burst out quickly and fade slowly.
        let (spread, left) = (1.0 - (1.0 - life).powi(4), (1.0 - life).powi(2));
        for nth in 0..PARTICLES {
            let luck = |salt| hash((place.x * 2.0) as i32, (place.y * 2.0) as i32, nth * 4 + salt);
            let way = Vec2::angled((nth as f32 + luck(0)) / PARTICLES as f32 * TAU);
            let (at, size) = (centre + way * scale * spread * (0.45 + 0.6 * luck(1)), scale * (0.6 + 0.8 * luck(2)));
            let cloud = |colour, opacity: f32| {
                paint::soft_disc(painter, at, Vec2::splat(size * (0.25 + 0.45 * spread)), 0.2, colour, opacity * left)
            };
            match matter {
                Matter::Blood => cloud(theme::BLOOD, 0.75),
                Matter::Gloom => cloud(Color32::BLACK, 0.7),
                Matter::Steam if nth % 2 == 0 => cloud(Color32::WHITE, 0.4),
                Matter::Steam | Matter::Bubbles => {
                    let risen = at - vec2(0.0, scale * life * (1.0 + luck(3)));
                    painter.circle_stroke(risen, size * 0.1, Stroke::new(1.5, veil(theme::TEXT, left)));
                }
                Matter::Ice => {
                    let (along, across) = (way * size * 0.2, way.rot90() * size * 0.06);
                    let shard = vec![at - along, at + across, at + along, at - across];
                    painter.add(Shape::convex_polygon(shard, veil(theme::ICE, left * 1.6), Stroke::NONE));
                }
            }
        }
    }
}

/// A streak that trails bubbles.
pub(super) fn bolt(painter: &Painter, [from, to]: [Pos2; 2], life: f32) {
    let along = |share: f32| from.lerp(to, share.clamp(0.0, 1.0));
    painter.line_segment([along(life * 2.0 - 0.3), along(life * 2.0)], Stroke::new(3.0, theme::TEXT));
    for share in (1..12).map(|nth| nth as f32 / 12.0).filter(|&share| share < life * 2.0) {
        let age = life - share / 2.0;
        painter.circle_stroke(
            along(share) - vec2(0.0, age * 16.0),
            2.0 + age * 3.0,
            Stroke::new(1.0, veil(theme::TEXT, 0.7 - age)),
        );
    }
}
