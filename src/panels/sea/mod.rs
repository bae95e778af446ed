//! The board in the GM's window: what is drawn over what, and which of its parts has the pointer.

mod carrying;
mod pointing;
mod readout;

use bevy_egui::egui::{Painter, Rect, Response, Sense, Ui};

use super::table::tools::{self, Tool};
use super::{Desk, Layout, Mode, Shared, ahead, build, camera, library, question, secrets, segments, table};
use crate::board::gauge::Gauge;
use crate::board::{Cutaway, Lens, Shot, centre_of, effects, marks, tokens};
use crate::game::Game;
use crate::view::Board;

pub fn show(ui: &mut Ui, layout: &Layout, game: &Game, desk: &mut Desk, shared: &mut Shared, seconds: f64) -> Shot {
    let (board, is_building) = (&game.gm_view().board, desk.mode == Mode::Build);
    let room = layout.room();
    let sea = ui.interact(layout.board, "sea".into(), Sense::click_and_drag());
    let in_gauge = ui.interact(layout.gauge, "gauge".into(), Sense::click_and_drag());
    let rig = camera::steer(ui, &sea, room, board, desk, is_building || desk.kit.tool != Tool::Pointer);
    let lens = Lens::new(rig, ui.max_rect(), layout.board, room.center());
    let mut animator = std::mem::take(&mut desk.animator);
    animator.advance(board, shared.settings.motion.then_some(seconds));
    let spots = tokens::lay_out(board, &animator, &lens);
    let focus = desk.focus(game.gm_view());
    let gauge = Gauge::new(layout.gauge, board, focus);
    let has_tool = if is_building { desk.workshop.has_pointer(ui, &spots) } else { desk.kit.tool != Tool::Pointer };
    let mut hand = Hand { ui, painter: ui.painter_at(layout.board), game, board, desk, lens, room };
    if !has_tool {
        hand.pick_up(&sea, &spots, &in_gauge, &gauge);
    }
    hand.aim(&gauge, &spots);
    let cutaway = hand.cutaway();
    marks::outline_surface(&hand.painter, &board.terrain, &lens);
    hand.shade_reach();
    hand.desk.kit.notes.paint_areas(&hand.painter, &lens);
    marks::label_water(&hand.painter, board, &lens, cutaway);
    marks::paint_areas(&hand.painter, board, &animator, &lens);
    secrets::sight(&hand.painter, &lens, &spots, game, hand.desk);
    tokens::paint_grounding(&hand.painter, &spots, &board.terrain, &lens);
    effects::paint_puffs(&hand.painter, &animator, &lens);
    let ghosts =
        if is_building || hand.desk.carry.is_some() { Default::default() } else { ahead::ghosts(game, hand.desk) };
    ahead::paint_ghosts(&hand.painter, &lens, &spots, &ghosts);
    game.gm_view().track.iter().for_each(|track| segments::paint_plans(&hand.painter, &lens, &spots, track));
    hand.trace_carry(&spots);
    tokens::paint_tokens(&hand.painter, &spots, board, cutaway, &animator, hand.desk.selected);
    game.form().into_iter().for_each(|form| question::paint_paths(&hand.painter, &lens, &spots, form));
    let is_on_door = hand.doors(&sea, !has_tool || hand.desk.workshop.is_selecting());
    secrets::on_board(ui, &hand.painter, &lens, &spots, game, hand.desk);
    hand.notes(&sea, seconds);
    if is_building {
        build::work(ui, &hand.painter, &sea, (&lens, cutaway), &spots, game, hand.desk);
    } else if has_tool {
        tools::work(ui, &hand.painter, &sea, (&lens, cutaway), game, hand.desk, seconds);
    }
    if !is_building {
        table::frame::show(ui, room, &lens, hand.desk, shared);
    }
    gauge.paint(&hand.painter);
    ahead::mark_ghosts(&hand.painter, &gauge, &ghosts);
    if hand.desk.carry.is_some() {
        hand.carry_or_drop(&sea, &gauge);
    } else if let Some(pointer) =
        sea.hover_pos().filter(|_| !is_on_door && !sea.dragged() && (sea.clicked() || game.form().is_none()))
    {
        match tokens::at(&spots, pointer).filter(|_| !has_tool) {
            Some(spot) => hand.point_at_token(&sea, spot),
            None => hand.point_at_sea(&sea, pointer),
        }
    } else if let Some((token, at)) = in_gauge.hover_pos().and_then(|pointer| gauge.marker_at(pointer)) {
        hand.point_at_marker(&in_gauge, token, at);
    }
    library::drop_on_board(ui, &sea, (&lens, cutaway), game, desk, shared);
    if !is_building {
        tools::strip(ui, room, desk);
    }
    table::frame::thumbnail(ui, room, desk, shared);
    let shot = Shot::new(ui.ctx(), board, cutaway, lens, animator.seconds());
    desk.animator = animator;
    if is_building { Shot { fog: 0.0, ..shot } } else { shot.for_gm() }
}

/// The GM's pointer over the board, for one frame.
struct Hand<'a> {
    ui: &'a Ui,
    painter: Painter,
    game: &'a Game,
    board: &'a Board,
    desk: &'a mut Desk,
    lens: Lens,
    /// The board, less the gauge.
    room: Rect,
}

impl Hand<'_> {
    fn cutaway(&self) -> Cutaway {
        match self.desk.workshop.working_depth().filter(|_| self.desk.mode == Mode::Build) {
            Some(layer) => Cutaway::at(layer).sparing_the_ground(),
            None => self.desk.cutaway(self.game.gm_view()),
        }
    }

    fn notes(&mut self, sea: &Response, seconds: f64) {
        let known = self.game.player_view().board();
        let height = known.active_token().or(known.tokens.first()).map_or(0.0, |token| centre_of(token.body).z);
        let pinged = sea.hover_pos().filter(|_| std::mem::take(&mut self.desk.wants_ping));
        let notes = &mut self.desk.kit.notes;
        notes.pings.extend(pinged.and_then(|pointer| Some((self.lens.place_under(pointer, height)?, seconds))));
        notes.forget_old_pings(seconds);
        notes.paint_lines(&self.painter, &self.lens, seconds);
        self.desk.wants_ping = false;
    }
}
