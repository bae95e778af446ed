//! Marks on the board: labels for currents and air, the surface, reach and paths.

use std::collections::HashSet;

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, Color32, Mesh, Painter, Pos2, Shape, Stroke};

use egui_phosphor::bold as icon;

use super::lens::{cell_centre, centre_of, hex_centre, point_position, underside};
use super::theme::{self, veil};
use super::{Animator, Cutaway, Lens, paint};
use crate::space::{Body, Cell, Door, Footprint, Hex, HexSet, Span, Terrain, Volume};
use crate::view::{Board, depth_range};

pub const DOOR_RADIUS: f32 = 10.0;

/// Names each current, with an arrow along it, and each pocket of air.
pub fn label_water(painter: &Painter, board: &Board, lens: &Lens, cutaway: Cutaway) {
    const MOST_LABELS: usize = 12;
    let (terrain, relief) = (&board.terrain, board.terrain.relief());
    let is_clear = |hex: &Hex| board.tokens.iter().all(|token| token.body.cell.hex.distance_to(*hex) > 2);
    for current in terrain.seabed().currents.iter().take(MOST_LABELS) {
        let layer = current.span.top.max(relief.top.max(0)).min(current.span.bottom);
        let anchor = match &current.hexes {
            Some(hexes) => hexes
                .iter()
                .skip(hexes.iter().count() / 2)
                .chain(hexes.iter())
                .take(60)
                .find(is_clear)
                .map(|hex| Cell { hex, layer }),
            None => lens.hex_under(lens.rect.lerp_inside([0.5, 0.2]), layer).map(|hex| Cell { hex, layer }),
        };
        let Some(cell) = anchor else { continue };
        let (Some(at), Some(ahead)) =
            (lens.project(cell_centre(cell)), lens.project(cell_centre(cell + current.toward)))
        else {
            continue;
        };
        let slope = ["rising ", "", "sinking "][(current.toward.down + 1) as usize];
        paint::pill(painter, at, format!("{slope}current {}", current.speed), theme::bold(12.0), theme::TEXT);
        if at.distance(ahead) > 2.0 {
            let (middle, half) = (at + egui::vec2(0.0, 24.0), (ahead - at).normalized() * 9.0);
            painter.circle_filled(middle, 13.0, theme::INK);
            paint::arrow(painter, middle - half, middle + half, Stroke::new(2.0, theme::TEXT));
        }
    }
    for &cell in terrain.air_pockets().iter().filter(|&&cell| !cutaway.covers(terrain, cell)).take(MOST_LABELS) {
        if let Some((at, scale)) = lens.locate(cell_centre(cell)) {
            paint::pill(
                painter,
                at - egui::vec2(0.0, scale * 0.3),
                format!("air at {}", cell.depth()),
                theme::bold(11.0),
                theme::AIR,
            );
        }
    }
}

/// From the side, a frame around the map at the height of the surface.
pub fn outline_surface(painter: &Painter, terrain: &Terrain, lens: &Lens) {
    if lens.is_from_above() {
        return;
    }
    let (least, most) = extent(terrain);
    let corners = [least, Vec2::new(most.x, least.y), most, Vec2::new(least.x, most.y)];
    let stroke = Stroke::new(1.0, veil(theme::AIR, 0.22));
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if let (Some(from), Some(to)) = (lens.project(from.extend(0.0)), lens.project(to.extend(0.0))) {
            painter.line_segment([from, to], stroke);
        }
    }
    if let Some(at) = lens.project(corners[2].midpoint(corners[3]).extend(0.3)) {
        paint::outlined_text(painter, at, "surface".into(), theme::bold(11.0), theme::AIR, 0.7);
    }
}

/// The least and greatest corners of the map.
fn extent(terrain: &Terrain) -> (Vec2, Vec2) {
    let ends = terrain.seabed().shape.corners().into_iter().map(hex_centre);
    ends.fold((Vec2::ZERO, Vec2::ZERO), |(least, most), end| (least.min(end), most.max(end)))
}

fn door_place(terrain: &Terrain, door: &Door) -> Vec3 {
    point_position(door.middle()).extend(-door.span.bottom.min(terrain.relief().bottom) as f32)
}

fn outline_in_view(lens: &Lens, hex: Hex, height: f32) -> Option<Vec<Pos2>> {
    lens.outline(hex, height, 1.0).filter(|corners| lens.rect.expand(99.0).contains(corners[0]))
}

fn fill_hex(mesh: &mut Mesh, corners: &[Pos2], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    corners.iter().for_each(|&corner| mesh.colored_vertex(corner, colour));
    (2..6).for_each(|corner| mesh.add_triangle(first, first + corner - 1, first + corner));
}

/// A line around the hexes that a creature can reach with one move, and with two. Filled, the nearer are brighter.
pub fn shade_reach(painter: &Painter, lens: &Lens, reach: &[(Cell, u8)], origin: Hex, is_filled: bool) {
    let within = |actions: u8| -> HashSet<Hex> {
        reach.iter().filter(|(_, cost)| *cost <= actions).map(|(cell, _)| cell.hex).chain([origin]).collect()
    };
    let (near, all) = (within(1), within(2));
    let (mut fill, mut edges) = (Mesh::default(), Vec::new());
    let (near_colour, far_colour) = (veil(theme::AIR, 0.1), veil(theme::AIR, 0.035));
    for &(cell, actions) in reach {
        let Some(corners) = outline_in_view(lens, cell.hex, -cell.layer as f32) else { continue };
        fill_hex(&mut fill, &corners, if actions <= 1 { near_colour } else { far_colour });
        let range = if actions <= 1 { &near } else { &all };
        let sides = (0..6).filter(|&side| !range.contains(&cell.hex.all_neighbors()[side]));
        edges.extend(sides.map(|side| [corners[(side + 5) % 6], corners[side]]));
    }
    painter.extend(is_filled.then(|| fill.into()));
    let stroke = Stroke::new(1.5, veil(theme::TEXT, if is_filled { 0.7 } else { 0.45 }));
    painter.extend(edges.into_iter().map(|edge| Shape::line_segment(edge, stroke)));
}

/// Fills a volume: from above its hexes, and from the side its top and bottom.
pub fn shade_volume(painter: &Painter, lens: &Lens, volume: &Volume, colour: Color32, strength: f32) {
    let (fill, stroke) = (veil(colour, 0.16 * strength), Stroke::new(2.0, veil(colour, 0.8 * strength)));
    for (hex, span) in volume.columns() {
        let heights = [underside(span.top - 1), underside(span.bottom)];
        for corners in heights[..if lens.is_from_above() { 1 } else { 2 }]
            .iter()
            .filter_map(|&height| lens.outline(hex, height, 1.0))
        {
            let rim = (0..6).filter(|&side| volume.spans_in(hex.all_neighbors()[side]).is_empty());
            painter.extend(rim.map(|side| Shape::line_segment([corners[(side + 5) % 6], corners[side]], stroke)));
            painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
        }
    }
}

/// The lasting areas with their names and depths, and the flash of any that has just gone off.
pub fn paint_areas(painter: &Painter, board: &Board, animator: &Animator, lens: &Lens) {
    for area in &board.areas {
        let colour = if area.harms { theme::DANGER } else { theme::CUE };
        let hexes = area.volume.columns().map(|(hex, _)| hex);
        let is_scenery = !area.harms && area.is_lasting;
        if !is_scenery {
            shade_volume(painter, lens, &area.volume, colour, 0.6);
        } else if lens.is_from_above() && !area.is_murk {
            tint_hexes(painter, lens, &hexes.collect(), |_| 0.0, veil(colour, 0.3), 0.02);
        }
        let Some((hex, span)) = area.volume.columns().next().filter(|_| !is_scenery || lens.is_from_above()) else {
            continue;
        };
        let depths = area.volume.columns().fold(span, |all, (_, span)| all.hull(span));
        let label =
            if depths == Span::ALL { area.name.clone() } else { format!("{}, {}", area.name, depth_range(depths)) };
        if let Some(at) = lens.project(cell_centre(Cell { hex, layer: span.top })) {
            paint::pill(painter, at, label, theme::bold(11.0), colour);
        }
    }
    animator
        .blasts()
        .for_each(|(area, life)| shade_volume(painter, lens, area, theme::TEXT, 3.0 * (1.0 - life).powi(2)));
}

/// Draws a door's handle, and gives where.
pub fn paint_door(painter: &Painter, terrain: &Terrain, door: usize, lens: &Lens) -> Option<Pos2> {
    let at = lens.project(door_place(terrain, &terrain.seabed().doors[door])).filter(|at| lens.rect.contains(*at))?;
    painter.circle_filled(at, DOOR_RADIUS, theme::INK);
    let glyph = if terrain.is_door_open(door) { icon::DOOR_OPEN } else { icon::DOOR };
    painter.text(at, egui::Align2::CENTER_CENTER, glyph, theme::icons(13.0), theme::ACCENT);
    Some(at)
}

/// A ripple and a question mark wherever something is located but not seen.
pub fn paint_blips(painter: &Painter, board: &Board, lens: &Lens, seconds: f64) {
    for &cell in &board.blips {
        let Some((at, scale)) = lens.locate(cell_centre(cell)) else { continue };
        let (radius, life) = (super::tokens::radius_of(Footprint::One) * scale, (seconds * 0.5 + 0.3).fract() as f32);
        painter.circle(at, radius * 0.8, veil(theme::INK, 0.75), Stroke::new(2.0, theme::CUE));
        painter.circle_stroke(at, radius * (0.85 + 0.7 * life), Stroke::new(2.0, veil(theme::CUE, 0.8 * (1.0 - life))));
        painter.text(
            at,
            egui::Align2::CENTER_CENTER,
            "?",
            theme::bold((scale * 0.5).clamp(12.0, 34.0).round()),
            theme::CUE,
        );
        paint::pill(
            painter,
            at + egui::vec2(0.0, radius + 3.0),
            cell.depth().to_string(),
            theme::bold(11.0),
            theme::CUE,
        );
    }
}

/// Tints some hexes, each at a height, and draws a line around them.
pub fn tint_hexes(
    painter: &Painter,
    lens: &Lens,
    hexes: &HexSet,
    height: impl Fn(Hex) -> f32,
    colour: Color32,
    strength: f32,
) {
    let (mut fill, stroke, tint) = (Mesh::default(), Stroke::new(1.5, veil(colour, 0.9)), veil(colour, strength));
    let mut edges = Vec::new();
    for hex in hexes.iter() {
        let Some(corners) = outline_in_view(lens, hex, height(hex)) else { continue };
        fill_hex(&mut fill, &corners, tint);
        let rim = (0..6).filter(|&side| !hexes.contains(hex.all_neighbors()[side]));
        edges.extend(rim.map(|side| Shape::line_segment([corners[(side + 5) % 6], corners[side]], stroke)));
    }
    painter.add(fill);
    painter.extend(edges);
}

/// A dotted line along a path.
pub fn trace_path(painter: &Painter, lens: &Lens, path: &[Body], colour: Color32) {
    let points: Vec<Pos2> = path.iter().filter_map(|&body| lens.project(centre_of(body))).collect();
    // A point almost behind the camera lands so far off that dotting the way there would never end.
    if points.iter().all(|point| lens.rect.expand(20_000.0).contains(*point)) {
        painter.extend(Shape::dotted_line(&points, colour, 11.0, 2.4));
    }
}

pub fn outline_body(painter: &Painter, lens: &Lens, body: Body, colour: Color32) {
    let outlines = body.hexes().filter_map(|hex| lens.outline(hex, -body.cell.layer as f32, 0.94));
    painter.extend(outlines.map(|outline| Shape::closed_line(outline, Stroke::new(2.5, colour))));
}
