//! What floats over the players' sea. Each can be off, or face any side of a flat table.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::layers::ShapeIdx;
use bevy_egui::egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::gauge::Gauge;
use super::{Lens, centre_of, hex_at, paint, theme, tokens};
use crate::space::Cell;
use crate::view::{Allegiance, Board, Health, PlayerView, ShownDie, Token};

const STRIP_HEIGHT: f32 = 62.0;

/// The edge of the picture from which an overlay reads upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Facing {
    #[default]
    Bottom,
    Left,
    Top,
    Right,
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub strip: Facing,
    pub caption: Facing,
    pub dice: Facing,
    pub gauge: Facing,
}

impl Overlays {
    /// The part of the screen that the gauge leaves free.
    pub(super) fn room(self, screen: Rect) -> Rect {
        let (mut room, width) = (screen, theme::GAUGE_WIDTH + 16.0);
        match self.gauge {
            Facing::Bottom => room.max.x -= width,
            Facing::Left => room.max.y -= width,
            Facing::Top => room.min.x += width,
            Facing::Right => room.min.y += width,
            Facing::Off => {}
        }
        room
    }

    /// The part of `room` that the turn strip and the caption leave free too.
    pub(super) fn clear_room(self, screen: Rect) -> Rect {
        const BAND: f32 = STRIP_HEIGHT + 10.0;
        let mut room = self.room(screen);
        // The caption lies along the edge that it faces, and the strip along the far one.
        for (facing, is_far) in [(self.caption, false), (self.strip, true)] {
            match (facing, is_far) {
                (Facing::Bottom, false) | (Facing::Top, true) => room.max.y -= BAND,
                (Facing::Top, false) | (Facing::Bottom, true) => room.min.y += BAND,
                (Facing::Left, false) | (Facing::Right, true) => room.min.x += BAND,
                (Facing::Right, false) | (Facing::Left, true) => room.max.x -= BAND,
                (Facing::Off, _) => {}
            }
        }
        room
    }

    pub(super) fn paint(self, painter: &Painter, screen: Rect, view: &PlayerView) {
        let (board, room) = (view.board(), self.room(screen));
        facing(painter, screen, self.gauge, |painter, frame| {
            let column = Rect::from_min_max(
                pos2(frame.right() - theme::GAUGE_WIDTH - 10.0, frame.top() + 84.0),
                frame.max - vec2(10.0, 20.0),
            );
            Gauge::new(column, board, board.active).paint(painter);
        });
        facing(painter, room, self.strip, |painter, frame| turn_strip(painter, frame, board));
        facing(painter, room, self.dice, |painter, frame| paint_dice(painter, frame, view.dice()));
        facing(painter, room, self.caption, |painter, frame| {
            view.caption().into_iter().for_each(|text| paint_caption(painter, frame, text))
        });
    }
}

/// Draws upright into a frame, and then turns what was drawn to face that edge of `room`.
fn facing(painter: &Painter, room: Rect, edge: Facing, draw: impl FnOnce(&Painter, Rect)) {
    let quarters = match edge {
        Facing::Off => return,
        Facing::Bottom => return draw(painter, room),
        edge => edge as u8,
    };
    let next = || painter.ctx().graphics_mut(|layers| layers.entry(painter.layer_id()).next_idx().0);
    let (first, mut unclipped) = (next(), painter.clone());
    let size = if quarters % 2 == 1 { vec2(room.height(), room.width()) } else { room.size() };
    unclipped.set_clip_rect(Rect::from_center_size(room.center(), size));
    draw(&unclipped, unclipped.clip_rect());
    let (last, angle) = (next(), f32::from(quarters) * FRAC_PI_2);
    let turn = |point: Pos2| room.center() + Rot2::from_angle(angle) * (point - room.center());
    painter.ctx().graphics_mut(|layers| {
        for index in first..last {
            layers.entry(painter.layer_id()).mutate_shape(ShapeIdx(index), |clipped| {
                clipped.clip_rect = Rect::from_two_pos(turn(clipped.clip_rect.min), turn(clipped.clip_rect.max));
                turn_shape(&mut clipped.shape, &turn, angle);
            });
        }
    });
}

fn turn_shape(shape: &mut Shape, turn: &impl Fn(Pos2) -> Pos2, angle: f32) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| turn_shape(shape, turn, angle)),
        Shape::Circle(circle) => circle.center = turn(circle.center),
        Shape::LineSegment { points, .. } => *points = points.map(turn),
        Shape::Path(path) => path.points.iter_mut().for_each(|point| *point = turn(*point)),
        Shape::Rect(rect) => rect.rect = Rect::from_two_pos(turn(rect.rect.min), turn(rect.rect.max)),
        Shape::Text(text) => (text.pos, text.angle) = (turn(text.pos), text.angle + angle),
        Shape::Mesh(mesh) => {
            std::sync::Arc::make_mut(mesh).vertices.iter_mut().for_each(|vertex| vertex.pos = turn(vertex.pos))
        }
        _ => {}
    }
}

/// Each die as a twenty-sided outline with its face, down the left edge.
fn paint_dice(painter: &Painter, room: Rect, dice: &[ShownDie]) {
    for (nth, die) in dice.iter().enumerate() {
        let card = Rect::from_min_size(
            room.left_bottom() + vec2(12.0, -190.0 - 100.0 * (dice.len() - 1 - nth) as f32),
            vec2(84.0, 92.0),
        );
        let (centre, colour) = (card.center() - vec2(0.0, 10.0), if die.passed { theme::HEALTH } else { theme::MUTED });
        painter.rect_filled(card, 12, theme::glass());
        let corners =
            (0..6).map(|corner| centre + Vec2::angled((corner as f32 + 0.5) * std::f32::consts::FRAC_PI_3) * 29.0);
        painter.add(Shape::convex_polygon(corners.collect(), theme::CARD, Stroke::new(2.5, colour)));
        painter.text(centre, Align2::CENTER_CENTER, die.face, theme::bold(26.0), theme::TEXT);
        painter.text(
            card.center_bottom() - vec2(0.0, 14.0),
            Align2::CENTER_CENTER,
            &die.title,
            theme::bold(13.0),
            colour,
        );
    }
}

/// For each of the nearest creatures off the screen: an arrow at the edge, and how far it is from the one in focus.
pub(super) fn point_off_screen(painter: &Painter, room: Rect, board: &Board, lens: &Lens) {
    const MOST: usize = 10;
    const RADIUS: f32 = 16.0;
    let place = |token: &Token| lens.project(centre_of(token.body));
    let (on, mut off): (Vec<&Token>, Vec<&Token>) =
        board.tokens.iter().partition(|token| place(token).is_some_and(|at| room.contains(at)));
    let focus = on.iter().min_by_key(|token| (board.active != Some(token.id), token.allegiance != Allegiance::Party));
    let middle = Cell { hex: hex_at(lens.rig.focus.truncate()), layer: 0 };
    let distance = |token: &Token| {
        focus.map_or_else(|| middle.distance(token.body.cell.at_layer(0)), |focus| focus.body.distance(token.body))
    };
    off.retain(|token| token.health != Health::Dead && !token.is_object);
    off.sort_by_key(|token| distance(token));
    let inner = room.shrink(RADIUS + 22.0).union(Rect::from_pos(room.center()));
    let mut used: Vec<Pos2> = on.iter().filter_map(|token| place(token)).collect();
    for token in off.into_iter().take(MOST) {
        let Some(there) = place(token) else { continue };
        let (way, edge) = ((there - room.center()).normalized(), inner.clamp(there));
        let along = if edge.x == inner.left() || edge.x == inner.right() { Vec2::Y } else { Vec2::X };
        let mut places = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0]
            .into_iter()
            .map(|step| inner.clamp(edge + along * step * RADIUS * 3.6));
        let at = places.find(|at| used.iter().all(|other| other.distance(*at) > RADIUS * 3.4)).unwrap_or(edge);
        let tip = [way * (RADIUS + 18.0), way * RADIUS + way.rot90() * 11.0, way * RADIUS - way.rot90() * 11.0];
        painter.add(Shape::convex_polygon(
            tip.map(|corner| at + corner).into(),
            theme::side_colour(token.allegiance),
            Stroke::NONE,
        ));
        tokens::medallion(painter, token, at, RADIUS);
        tokens::number_chip(painter, token, at, RADIUS);
        let below = if way.y > 0.5 { -1.0 } else { 1.0 } * (RADIUS + 8.0);
        paint::pill(painter, at + vec2(0.0, below), format!("{} off", distance(token)), theme::bold(11.0), theme::TEXT);
        used.push(at);
    }
}

fn turn_strip(painter: &Painter, room: Rect, board: &Board) {
    const HEAD_WIDTH: f32 = 270.0;
    const PITCH: f32 = 50.0;
    let Some(round) = board.round else { return };
    let first = board.tokens.iter().position(|token| Some(token.id) == board.active).map_or(0, |active| active + 1);
    let is_waiting =
        |token: &&Token| Some(token.id) != board.active && token.health != Health::Dead && !token.is_object;
    let in_turn = board.tokens.iter().cycle().skip(first).take(board.tokens.len()).filter(is_waiting);
    let upcoming: Vec<&Token> =
        in_turn.take(((room.width() - HEAD_WIDTH - 60.0) / PITCH).clamp(0.0, 9.0) as usize).collect();
    let size = vec2(HEAD_WIDTH + PITCH * upcoming.len() as f32 + 6.0, STRIP_HEIGHT);
    let strip = Align2::CENTER_TOP.anchor_size(room.center_top() + vec2(0.0, 10.0), size);
    painter.rect_filled(strip, 12, theme::glass());

    let at = |x: f32, y: f32| strip.left_center() + vec2(x, y);
    painter.text(
        at(42.0, -14.0),
        Align2::CENTER_CENTER,
        if round == 0 { "SURPRISE" } else { "ROUND" },
        theme::bold(10.5),
        theme::MUTED,
    );
    painter.text(
        at(42.0, 8.0),
        Align2::CENTER_CENTER,
        if round == 0 { "!".into() } else { round.to_string() },
        theme::bold(25.0),
        theme::TEXT,
    );
    if let Some(active) = board.active_token() {
        tokens::medallion(painter, active, at(108.0, 0.0), 25.0);
        let (state, colour) = match active.air {
            Some(air) => (format!("air {}", air.now), theme::air_colour(air)),
            None => (active.health.to_string(), theme::MUTED),
        };
        let (width, side) = (HEAD_WIDTH - 146.0, theme::side_colour(active.allegiance));
        let size = if active.name.chars().count() > 10 { 15.0 } else { 20.0 };
        paint::line_of_text(
            painter,
            (at(144.0, -10.0), Align2::LEFT_CENTER),
            &active.name,
            theme::bold(size),
            side,
            width,
        );
        paint::line_of_text(painter, (at(144.0, 12.0), Align2::LEFT_CENTER), &state, theme::bold(14.0), colour, width);
    }
    for (place, token) in upcoming.into_iter().enumerate() {
        let centre = at(HEAD_WIDTH + PITCH * (place as f32 + 0.5), 0.0);
        tokens::medallion(painter, token, centre, 19.0);
        tokens::number_chip(painter, token, centre, 19.0);
    }
}

fn paint_caption(painter: &Painter, room: Rect, caption: &str) {
    let galley = painter.layout(caption.into(), theme::bold(19.0), theme::TEXT, (room.width() - 120.0).max(100.0));
    let padding = Vec2::new(26.0, 10.0);
    let frame =
        Align2::CENTER_BOTTOM.anchor_size(room.center_bottom() - vec2(0.0, 20.0), galley.size() + 2.0 * padding);
    painter.rect_filled(frame, 12, theme::glass());
    painter.galley(frame.min + padding, galley, theme::TEXT);
}
