//! What the GM draws for the table: pings, pen strokes, a ruler, a template and a creature's reach.

use std::sync::Arc;

use bevy::math::Vec3;
use bevy_egui::egui::{Painter, Shape, Stroke, vec2};

use super::theme::{self, veil};
use super::{Lens, cell_centre, marks, paint};
use crate::space::{Cell, Feet, Hex, Volume};

/// In seconds.
const PING: f64 = 2.4;

/// Cells, with the actions that each takes.
type Reach = Arc<Vec<(Cell, u8)>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    /// With when each was made.
    pub pings: Vec<(Vec3, f64)>,
    pub strokes: Vec<Arc<Vec<Vec3>>>,
    pub ruler: Option<[Cell; 2]>,
    pub template: Option<Arc<Volume>>,
    /// Around a hex.
    pub reach: Option<(Reach, Hex)>,
}

impl Notes {
    pub fn forget_old_pings(&mut self, seconds: f64) {
        self.pings.retain(|(_, made)| seconds - made < PING);
    }

    /// What lies under the tokens.
    pub fn paint_areas(&self, painter: &Painter, lens: &Lens) {
        self.reach.iter().for_each(|(cells, origin)| marks::shade_reach(painter, lens, cells, *origin, true));
        self.template.iter().for_each(|volume| marks::shade_volume(painter, lens, volume, theme::WARNING, 1.0));
    }

    pub fn paint_lines(&self, painter: &Painter, lens: &Lens, seconds: f64) {
        for stroke in &self.strokes {
            let points: Vec<_> = stroke.iter().filter_map(|&place| lens.project(place)).collect();
            painter.add(Shape::line(points.clone(), Stroke::new(6.5, veil(theme::INK, 0.6))));
            painter.add(Shape::line(points, Stroke::new(3.5, theme::TEXT)));
        }
        let ends = self
            .ruler
            .and_then(|ends| Some((ends, lens.project(cell_centre(ends[0]))?, lens.project(cell_centre(ends[1]))?)));
        if let Some(([from, to], start, end)) = ends {
            painter.line_segment([start, end], Stroke::new(6.0, veil(theme::INK, 0.6)));
            painter.line_segment([start, end], Stroke::new(3.0, theme::ACCENT));
            [start, end].into_iter().for_each(|at| _ = painter.circle_filled(at, 6.0, theme::ACCENT));
            let slope = match to.layer - from.layer {
                0 => String::new(),
                down => format!(" · {} {}", Feet::of_cells(down.abs()), if down > 0 { "down" } else { "up" }),
            };
            paint::pill(
                painter,
                start.lerp(end, 0.5) - vec2(0.0, 20.0),
                format!("{}{slope}", from.distance(to)),
                theme::bold(17.0),
                theme::ACCENT,
            );
        }
        for &(place, made) in &self.pings {
            let Some((at, scale)) = lens.locate(place) else { continue };
            for ripple in 0..3 {
                let life = (((seconds - made) / PING * 2.0) as f32 + ripple as f32 / 3.0).fract();
                painter.circle_stroke(
                    at,
                    scale.max(40.0) * (0.15 + 1.3 * life),
                    Stroke::new(4.0, veil(theme::ACCENT, 1.0 - life)),
                );
            }
            painter.ctx().request_repaint();
        }
    }
}
