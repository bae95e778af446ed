//! The depth gauge: everyone from the side, with the seabed, the zones and the depths where pressure harms.

use std::collections::BTreeSet;

use bevy_egui::egui::emath::remap;
use bevy_egui::egui::{Align2, Color32, Mesh, Painter, Pos2, Rangef, Rect, Stroke, StrokeKind, pos2, vec2};

use super::lens::{centre_of, hex_centre};
use super::palette::sea_at;
use super::theme::{self, veil};
use super::{paint, tokens};
use crate::space::{Cell, Feet, Ground, Hex, Layer, Medium};
use crate::view::{Allegiance, Board, Token, TokenId, Zone, capitalised};

const SKY: Color32 = Color32::from_rgb(176, 208, 224);
const MARKER_RADIUS: f32 = 11.0;
/// With more creatures than this, all but the one in focus are dots.
const CROWD: usize = 40;
/// The surface or the floor is kept in view when it is within this many layers of the fight.
const NEARBY: Layer = 24;

pub struct Gauge<'a> {
    board: &'a Board,
    /// Whose row of the seabed, and whose safe depths, are shown.
    focus: Option<&'a Token>,
    frame: Rect,
    column: Rect,
    /// What the column spans: layers down it, and the map from west to east across it.
    layers: Rangef,
    across: Rangef,
    markers: Vec<(&'a Token, Pos2)>,
}

impl<'a> Gauge<'a> {
    pub fn new(frame: Rect, board: &'a Board, focus: Option<TokenId>) -> Self {
        let first_of_party = || board.tokens.iter().find(|token| token.allegiance == Allegiance::Party);
        let focus = focus.and_then(|id| board.token(id)).or_else(first_of_party);
        // A tiny window clips the gauge, rather than turning it inside out.
        let frame = Rect::from_min_size(frame.min, frame.size().max(vec2(100.0, 80.0)));
        let column = Rect::from_min_max(frame.min + vec2(42.0, 36.0), frame.max - vec2(16.0, 14.0));
        let eastings = board.tokens.iter().map(|token| centre_of(token.body).x);
        let across =
            Rangef::new(eastings.clone().reduce(f32::min).unwrap_or(0.0), eastings.reduce(f32::max).unwrap_or(0.0));
        let across = across.expand((across.span() * 0.25).max(3.0));
        let mut gauge =
            Self { board, focus, frame, column, layers: layers_of_the_fight(board), across, markers: Vec::new() };
        for token in &board.tokens {
            gauge.place(token);
        }
        gauge
    }

    /// Slides a marker sideways, if that keeps it off the others.
    fn place(&mut self, token: &'a Token) {
        let (room, y) = (self.column.x_range().shrink(MARKER_RADIUS), self.y_of(token.body.cell.layer as f32));
        let wanted = room.clamp(remap(centre_of(token.body).x, self.across, self.column.x_range()));
        if self.board.tokens.len() > CROWD {
            return self.markers.push((token, pos2(wanted, y)));
        }
        let level: Vec<f32> =
            self.markers.iter().filter(|(_, at)| (at.y - y).abs() < MARKER_RADIUS * 1.5).map(|(_, at)| at.x).collect();
        let crowding = |x: f32| {
            level.iter().map(|other| (MARKER_RADIUS * 2.0 - (x - other).abs()).max(0.0).powi(2)).sum::<f32>()
                + (x - wanted).abs()
        };
        let candidates = (0..=8).map(|step| room.min + room.span() * step as f32 / 8.0).chain([wanted]);
        let x = candidates.map(|x| (crowding(x), x)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(wanted, |(_, x)| x);
        self.markers.push((token, pos2(x, y)));
    }

    fn y_of(&self, layer: f32) -> f32 {
        remap(layer, self.layers, self.column.y_range())
    }

    pub fn layer_at(&self, y: f32) -> Layer {
        remap(self.frame.y_range().expand(60.0).clamp(y), self.column.y_range(), self.layers).round() as Layer
    }

    pub fn marker_at(&self, point: Pos2) -> Option<(&'a Token, Pos2)> {
        let near = self.markers.iter().copied().filter(|(_, at)| at.distance(point) <= MARKER_RADIUS + 2.0);
        near.min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))
    }

    pub fn paint(&self, painter: &Painter) {
        painter.rect_filled(self.frame, 10, theme::glass());
        let depth = self.focus.map_or(Feet::of_cells(self.layers.center() as i32), |token| token.body.cell.depth());
        let title = format!("{} zone", capitalised(Zone::at(depth)));
        painter.text(
            self.frame.center_top() + vec2(0.0, 17.0),
            Align2::CENTER_CENTER,
            title,
            theme::bold(12.0),
            theme::MUTED,
        );
        let inside = painter.with_clip_rect(self.column);
        fill_with_sea(&inside, self.column, self.layers);
        self.paint_seabed(&inside);
        self.paint_danger(&inside);
        self.paint_scale(painter);
        self.paint_full_depth(painter);
        let is_focus = |token: &Token| self.focus.is_some_and(|focus| focus.id == token.id);
        let (front, back): (Vec<_>, Vec<_>) = self.markers.iter().copied().partition(|(token, _)| is_focus(token));
        for (token, at) in back.into_iter().chain(front) {
            if self.markers.len() > CROWD && !is_focus(token) {
                painter.circle_filled(at, 3.0, theme::side_colour(token.allegiance));
                continue;
            }
            if token.drift.0 != 0 {
                let way = vec2(0.0, token.drift.0.signum() as f32);
                paint::arrow(painter, at + way * 13.0, at + way * 32.0, Stroke::new(2.0, theme::WARNING));
            }
            if self.board.active == Some(token.id) {
                paint::soft_disc(painter, at, vec2(20.0, 20.0), 0.5, theme::ACCENT, 0.7);
            }
            tokens::medallion(painter, token, at, MARKER_RADIUS);
        }
    }

    /// Draws a line across the column at a depth, and gives its left end.
    pub fn mark_depth(&self, painter: &Painter, layer: Layer) -> Pos2 {
        let y = self.column.y_range().clamp(self.y_of(layer as f32));
        painter.hline(self.column.x_range(), y, Stroke::new(2.0, theme::ACCENT));
        pos2(self.column.left(), y)
    }

    /// Fading rings in line with a creature's marker, at each depth that it would drift to.
    pub fn mark_drift(&self, painter: &Painter, id: TokenId, layers: impl Iterator<Item = Layer>) {
        let Some(&(_, mut last)) = self.markers.iter().find(|(token, _)| token.id == id) else { return };
        for (round, layer) in (1u8..).zip(layers) {
            let at = pos2(last.x, self.column.y_range().clamp(self.y_of(layer as f32)));
            if at.distance(last) > MARKER_RADIUS {
                let ink = veil(theme::WARNING, 1.0 - 0.2 * f32::from(round));
                painter.circle(at, 6.5, veil(theme::INK, 0.7), Stroke::new(1.2, ink));
                painter.text(at, Align2::CENTER_CENTER, round, theme::bold(9.0), ink);
                last = at;
            }
        }
    }

    fn band(&self, top: f32, bottom: f32) -> Rect {
        Rect::from_x_y_ranges(self.column.x_range(), self.y_of(top)..=self.y_of(bottom)).intersect(self.column)
    }

    fn paint_danger(&self, painter: &Painter) {
        let is_ours = |token: &&Token| token.allegiance == Allegiance::Party;
        let safe = match self.focus.filter(is_ours) {
            Some(focus) => focus.safe_depths,
            None => self.board.tokens.iter().filter(is_ours).find_map(|token| token.safe_depths),
        };
        let Some([top, bottom]) = safe.map(|band| band.map(|edge| edge.cells() as f32)) else { return };
        for band in
            [self.band(0.0, top - 0.5), self.band(bottom + 0.5, self.layers.max)].into_iter().filter(Rect::is_positive)
        {
            painter.rect_filled(band, 0, veil(theme::DANGER, 0.06));
            if band.height() > 18.0 {
                painter.text(
                    band.center_top() + vec2(0.0, 3.0),
                    Align2::CENTER_TOP,
                    "pressure",
                    theme::bold(10.5),
                    theme::DANGER,
                );
            }
        }
    }

    /// A faint slice along the row that the creature in focus is in, before the deepest floor of any
    /// row that someone is in. So nobody seems to be inside solid rock.
    fn paint_seabed(&self, painter: &Painter) {
        let column_at = |east: f32, row: i32| {
            self.board.terrain.column(Hex::new((east - hex_centre(Hex::new(0, row)).x).round() as i32, row))
        };
        let focus_row = self.focus.map_or(0, |token| token.body.cell.hex.y);
        let rows: BTreeSet<i32> =
            self.board.tokens.iter().map(|token| token.body.cell.hex.y).chain([focus_row]).collect();
        let (mut mesh, slices) = (Mesh::default(), (self.across.span() * 2.0).min(40.0).ceil());
        for slice in 0..slices as u32 {
            let [left, right] = [0.0, 1.0].map(|edge| remap(slice as f32 + edge, 0.0..=slices, self.column.x_range()));
            let east = remap(left.midpoint(right), self.column.x_range(), self.across);
            let mut block = |top: f32, bottom: f32, colour| {
                mesh.add_colored_rect(
                    Rect::from_x_y_ranges(left..=right, self.y_of(top)..=self.y_of(bottom.max(top))),
                    colour,
                );
            };
            if let Some(column) = column_at(east, focus_row).filter(|column| column.ground != Ground::Deep) {
                column.pockets.iter().for_each(|air| block(air.top as f32 - 0.5, air.bottom as f32, SKY));
                let solids = column.solids.iter().map(|solid| (solid.span.top as f32, solid.span.bottom as f32 + 0.5));
                for (top, bottom) in solids.chain([(column.floor as f32 + 1.0, self.layers.max)]) {
                    block(top - 0.5, bottom, veil(theme::ROCK, 0.55));
                }
            }
            if let Some(deepest) = rows
                .iter()
                .filter_map(|&row| column_at(east, row))
                .max_by_key(|column| column.floor)
                .filter(|column| column.ground != Ground::Deep)
                .map(|column| column.floor)
            {
                block(deepest as f32 + 0.5, self.layers.max, theme::ROCK);
            }
        }
        painter.add(mesh);
    }

    fn paint_scale(&self, painter: &Painter) {
        let points_per_layer = self.column.height() / self.layers.span();
        let spacings = [1, 2, 4, 10, 20, 40, 100, 200, 400, 1_000, 2_000, 4_000];
        let spacing = spacings.into_iter().find(|&layers| layers as f32 * points_per_layer >= 38.0).unwrap_or(8_000);
        let first = (self.layers.min / spacing as f32).ceil() as Layer * spacing;
        for layer in (first..=self.layers.max as Layer).step_by(spacing as usize) {
            let (y, label) = (self.y_of(layer as f32), Feet::of_cells(layer).0.to_string().replace('-', "−"));
            painter.text(
                pos2(self.column.left() - 6.0, y),
                Align2::RIGHT_CENTER,
                label,
                theme::regular(11.0),
                theme::MUTED,
            );
            painter.hline(self.column.x_range(), y, Stroke::new(1.0, veil(Color32::WHITE, 0.02)));
        }
        let boundaries =
            <Zone as strum::VariantArray>::VARIANTS[1..].iter().map(|zone| (zone, zone.band()[0].cells() as f32 + 0.5));
        for (zone, layer) in boundaries.filter(|(_, layer)| self.layers.contains(*layer)) {
            painter.hline(self.column.x_range(), self.y_of(layer), Stroke::new(1.0, theme::MUTED));
            let at = pos2(self.column.center().x, self.y_of(layer) + 2.0);
            painter.text(at, Align2::CENTER_TOP, zone.as_ref(), theme::regular(10.5), theme::MUTED);
        }
    }

    /// A thin strip from the surface to the deepest floor, with a frame around the part that the column shows.
    fn paint_full_depth(&self, painter: &Painter) {
        let strip =
            Rect::from_x_y_ranges(self.column.right() + 5.0..=self.column.right() + 10.0, self.column.y_range());
        let whole =
            Rangef::new(self.layers.min.min(0.0), self.layers.max.max(self.board.terrain.relief().bottom as f32));
        fill_with_sea(painter, strip, whole);
        let [top, bottom] = [self.layers.min, self.layers.max].map(|layer| remap(layer, whole, strip.y_range()));
        let shown = Rect::from_x_y_ranges(strip.x_range(), top..=bottom.max(top + 2.0));
        painter.rect_stroke(shown, 1, Stroke::new(1.0, theme::MUTED), StrokeKind::Outside);
    }
}

fn layers_of_the_fight(board: &Board) -> Rangef {
    let floor_under = |token: &Token| board.terrain.column(token.body.cell.hex).map_or(0, |column| column.floor);
    let (mut top, mut bottom) = match board.tokens.is_empty() {
        true => (board.terrain.relief().top, board.terrain.relief().bottom),
        false => (Layer::MAX, Layer::MIN),
    };
    for token in &board.tokens {
        let Cell { layer, .. } = token.body.cell;
        (top, bottom) = (top.min(layer - 4), bottom.max(floor_under(token).min(layer + NEARBY) + 2));
        if board.terrain.medium(token.body.cell) != Medium::Air && layer <= NEARBY {
            top = top.min(0);
        }
    }
    let highest = board.tokens.iter().map(|token| token.body.cell.layer).min().unwrap_or(0).min(0);
    // Rounded outward, so that the scale does not twitch with every step.
    let top = (top.div_euclid(4) * 4).max(highest);
    Rangef::new(top as f32 - 0.8, (bottom.div_euclid(4) * 4 + 4).max(top + 12) as f32)
}

pub fn fill_with_sea(painter: &Painter, rect: Rect, layers: Rangef) {
    const BANDS: u32 = 16;
    let surface = rect.y_range().clamp(remap(0.0, layers, rect.y_range()));
    let mut mesh = Mesh::default();
    for band in 0..=BANDS {
        let y = surface + (rect.bottom() - surface) * band as f32 / BANDS as f32;
        let feet = remap(y, rect.y_range(), layers) * Feet::CELL.0 as f32;
        let [red, green, blue] = (sea_at(feet + 22.0) * 255.0).to_array().map(|part| part as u8);
        for x in [rect.left(), rect.right()] {
            mesh.colored_vertex(pos2(x, y), Color32::from_rgb(red, green, blue));
        }
        if band > 0 {
            mesh.add_triangle(2 * band - 2, 2 * band - 1, 2 * band);
            mesh.add_triangle(2 * band - 1, 2 * band, 2 * band + 1);
        }
    }
    mesh.add_colored_rect(rect.with_max_y(surface), SKY);
    painter.add(mesh);
}
