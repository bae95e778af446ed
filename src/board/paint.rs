//! Small shapes that egui lacks.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy_egui::egui::epaint::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureId, Vec2, vec2,
};

use super::theme::{self, veil};

/// A disc that is `opacity` solid out to `core` of its radius, and fades from there.
pub fn soft_disc(painter: &Painter, centre: Pos2, radii: Vec2, core: f32, colour: Color32, opacity: f32) {
    const SIDES: u32 = 16;
    let rings = [(core, 1.0), (core + (1.0 - core) * 0.5, 0.3), (1.0, 0.0)];
    let mut mesh = Mesh::default();
    mesh.colored_vertex(centre, veil(colour, opacity));
    for (ring, (share, strength)) in (0..).zip(rings) {
        let colour = veil(colour, opacity * strength);
        for side in 0..SIDES {
            mesh.colored_vertex(centre + Vec2::angled(side as f32 * TAU / SIDES as f32) * radii * share, colour);
            let (this, next) = (1 + ring * SIDES + side, 1 + ring * SIDES + (side + 1) % SIDES);
            if ring == 0 {
                mesh.add_triangle(0, this, next);
            } else {
                mesh.add_triangle(this - SIDES, this, next);
                mesh.add_triangle(this - SIDES, next, next - SIDES);
            }
        }
    }
    painter.add(mesh);
}

/// Clockwise from the top, for this share of a full turn.
pub fn arc(painter: &Painter, centre: Pos2, radius: f32, share: f32, stroke: Stroke) {
    let pieces = (share * 32.0).ceil().max(1.0);
    let point = |piece| centre + Vec2::angled((share * piece as f32 / pieces - 0.25) * TAU) * radius;
    painter.add(Shape::line((0..=pieces as u32).map(point).collect(), stroke));
}

pub fn arrow(painter: &Painter, from: Pos2, to: Pos2, stroke: Stroke) {
    let back = (from - to).normalized() * stroke.width * 2.6;
    painter.line_segment([from, to], stroke);
    painter.add(Shape::line(vec![to + back + back.rot90() * 0.8, to, to + back - back.rot90() * 0.8], stroke));
}

/// The whole of a texture.
pub fn picture(painter: &Painter, texture: TextureId, rect: Rect, tint: Color32) {
    painter.image(texture, rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), tint);
}

/// Text on a dark lozenge. Gives the lozenge.
pub fn pill(painter: &Painter, centre: Pos2, text: String, font: FontId, colour: Color32) -> Rect {
    let padding = vec2(font.size * 0.5, font.size * 0.1);
    let galley = painter.layout_no_wrap(text, font, colour);
    let rect = Rect::from_center_size(centre, galley.size() + padding * 2.0);
    painter.rect_filled(rect, rect.height() / 2.0, theme::INK);
    painter.galley(rect.min + padding, galley, colour);
    rect
}

/// Text that reads against any part of the sea.
pub fn outlined_text(painter: &Painter, centre: Pos2, text: String, font: FontId, colour: Color32, opacity: f32) {
    let offset = (font.size * 0.06).max(1.0);
    let galley = painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
    let corner = centre - galley.size() / 2.0;
    for shift in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
        painter.galley(corner + shift * offset, galley.clone(), veil(theme::INK, 0.6 * opacity * opacity));
    }
    painter.galley(corner, galley, veil(colour, opacity));
}

/// One line, ending in an ellipsis if it is wider than `width`.
pub fn one_line(painter: &Painter, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let job = LayoutJob::simple_singleline(text.into(), font, colour);
    painter.layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(width.max(1.0)), ..job })
}

/// Draws `one_line`, and gives the space that it takes.
pub fn line_of_text(
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Rect {
    let galley = one_line(painter, text, font, colour, width);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, colour);
    rect
}
