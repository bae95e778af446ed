//! The players' picture: the sea, the turn strip, a caption and the depth gauge. It draws into any
//! egui context, on any clock, from their view alone.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Painter, Rect, Vec2, pos2, vec2};

use super::gauge::Gauge;
use super::{Animator, Cutaway, Lens, Rig, Shot, centre_of, marks, paint, theme, tokens};
use crate::space::MapShape;
use crate::view::{Allegiance, Board, Health, PlayerView, Token};

/// Below this many points across a hex, tokens no longer read from across a room.
const SMALLEST_HEX: f32 = 34.0;
const LARGEST_HEX: f32 = 64.0;
const STRIP_HEIGHT: f32 = 62.0;

#[derive(Default)]
pub struct Table {
    animator: Animator,
    /// Kept from frame to frame, so that the map moves only when it must.
    rig: Option<(Rig, Rect, MapShape)>,
}

/// How the table is asked to draw.
#[derive(Clone, Copy, Default)]
pub struct Direction {
    /// A camera in place of its own, and the height of the board that it was set up for.
    pub camera: Option<(Rig, f32)>,
    /// In seconds. `None` turns motion off.
    pub clock: Option<f64>,
}

impl Table {
    pub fn show(&mut self, ctx: &egui::Context, view: &PlayerView, direction: Direction) -> Shot {
        self.show_board(ctx, view.board(), view.caption(), direction)
    }

    /// The same picture of any board, for the GM's own exports.
    pub fn show_board(
        &mut self,
        ctx: &egui::Context,
        board: &Arc<Board>,
        caption: Option<&str>,
        direction: Direction,
    ) -> Shot {
        theme::scale_to(ctx, |size| (size.y / theme::TABLE_HEIGHT).min(size.x / theme::TABLE_HEIGHT * 0.75));
        ctx.set_cursor_icon(egui::CursorIcon::None);
        self.animator.advance(board, direction.clock);
        let (screen, painter) = (ctx.viewport_rect(), ctx.layer_painter(egui::LayerId::background()));
        let gauge =
            Rect::from_min_max(pos2(screen.right() - theme::GAUGE_WIDTH - 10.0, 84.0), screen.max - vec2(10.0, 20.0));
        let room = screen.with_max_x(gauge.left() - 6.0);
        let rig = match direction.camera {
            Some((rig, height)) => rig.zoomed(rig.zoom * screen.height() / height),
            None => self.own_rig(board, room),
        };
        let lens = Lens::new(rig, screen, screen, room.center());
        let cutaway = cutaway_for(board);

        marks::outline_surface(&painter, &board.terrain, &lens);
        marks::label_water(&painter, &board.terrain, &lens, cutaway);
        marks::paint_areas(&painter, board, &self.animator, &lens);
        (0..board.terrain.seabed().doors.len())
            .for_each(|door| _ = marks::paint_door(&painter, &board.terrain, door, &lens));
        let spots = tokens::lay_out(board, &self.animator, &lens);
        tokens::paint_grounding(&painter, &spots, &board.terrain, &lens);
        tokens::paint_tokens(&painter, &spots, board, cutaway, &self.animator, None);
        Gauge::new(gauge, board, board.active).paint(&painter);
        turn_strip(&painter, room, board);
        if let Some(caption) = caption {
            paint_caption(&painter, room, caption);
        }
        Shot::new(ctx, board, cutaway, lens, self.animator.seconds())
    }

    /// The whole map if it fits. Otherwise the action, and the camera holds still until that leaves the screen.
    fn own_rig(&mut self, board: &Board, room: Rect) -> Rig {
        let (least, most) = marks::extent(&board.terrain);
        let whole = Rig::framing([least, most].map(|corner| corner.extend(0.0)), room.size(), 0.3);
        if whole.zoom >= SMALLEST_HEX {
            return whole.zoomed(whole.zoom.min(LARGEST_HEX));
        }
        let party = board.tokens.iter().filter(|token| token.allegiance == Allegiance::Party);
        let lead = board.active_token().or(party.clone().next()).map(|token| centre_of(token.body));
        let is_in_view = |rig: Rig| {
            lead.is_none_or(|lead| {
                Lens::new(rig, room, room, room.center()).project(lead).is_some_and(|at| room.shrink(80.0).contains(at))
            })
        };
        let shape = board.terrain.seabed().shape;
        let kept =
            self.rig.filter(|&(rig, old_room, old_shape)| (old_room, old_shape) == (room, shape) && is_in_view(rig));
        let rig = kept.map(|(rig, ..)| rig).unwrap_or_else(|| {
            let everyone = Rig::framing(board.tokens.iter().map(|token| centre_of(token.body)), room.size(), 3.0);
            let everyone = everyone.zoomed(everyone.zoom.clamp(SMALLEST_HEX, LARGEST_HEX));
            if is_in_view(everyone) { everyone } else { Rig { focus: lead.unwrap_or_default(), ..everyone } }
        });
        self.rig = Some((rig, room, shape));
        rig
    }
}

/// Roofs come off for the creature whose turn it is, or else for any of the party that is under one.
fn cutaway_for(board: &Board) -> Cutaway {
    let party = board.tokens.iter().filter(|token| token.allegiance == Allegiance::Party);
    Cutaway::showing(&board.terrain, board.active_token().into_iter().chain(party).map(|token| token.body.cell))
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
