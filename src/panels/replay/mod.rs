//! Replay mode: the past on the GM's board and, if wanted, on the table.

mod moments;
mod profile;
mod screening;
mod timeline;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::{Key, Sense, Ui};
pub use screening::Screening;

use super::play::inside;
use super::widgets::{heading, region};
use super::{Action, Desk, Layout, Shared, camera, log, order, table};
use crate::board::gauge::Gauge;
use crate::board::{Lens, Rig, Shot, direct, effects, marks, tokens};
use crate::game::{Eyes, Game, Replay};
use crate::view::GmView;

pub struct Cinema {
    screening: Screening,
    /// How the table is shown the replay. With `None` it stays on the present.
    table: Option<Eyes>,
    /// "Previously on" has the table until it ends.
    is_recapping: bool,
    highlights: BTreeMap<usize, String>,
    profile: Option<profile::Profile>,
    director: Option<(Rig, f64)>,
    export: moments::Export,
}

impl Cinema {
    pub fn new(game: &Game) -> Self {
        let replay = Replay::of(game);
        let (highlights, export) = (replay.highlights(), moments::Export::default());
        Self {
            screening: Screening::new(replay),
            table: None,
            is_recapping: false,
            highlights,
            profile: None,
            director: None,
            export,
        }
    }

    pub fn at(&self) -> usize {
        self.screening.replay.at()
    }

    pub fn gm_view(&self) -> &Arc<GmView> {
        self.screening.replay.gm_view()
    }

    pub fn on_table(&self) -> Option<&Screening> {
        (self.table.is_some() || self.is_recapping).then_some(&self.screening)
    }

    fn seek(&mut self, at: usize) {
        self.stop();
        self.screening.seek(at);
    }

    fn stop(&mut self) {
        self.is_recapping = false;
        self.screening.stop(self.table.unwrap_or(Eyes::Players));
    }

    /// To the next moment either way that has something to show.
    fn step(&mut self, is_forward: bool) {
        let (at, replay) = (self.at(), &self.screening.replay);
        let is_worth = |&moment: &usize| !replay.record(moment).log.is_empty();
        let next = if is_forward {
            (at + 1..=replay.end()).find(is_worth).unwrap_or(replay.end())
        } else {
            (0..at).rfind(is_worth).unwrap_or(0)
        };
        self.seek(next);
    }

    pub fn play_or_pause(&mut self) {
        if self.screening.is_playing() {
            return self.stop();
        }
        let replay = &self.screening.replay;
        let from = if replay.at() == replay.end() { replay.start_of_play() } else { replay.at() };
        // On the table, even the pauses must be the players' own.
        let reel = replay.reel(from, replay.end(), self.table.unwrap_or(Eyes::Gm));
        self.screening.play(reel);
    }

    /// Gives whether the action is Replay's own, or would change the fight and so does nothing here.
    pub fn takes(&mut self, action: Action) -> bool {
        use Action::*;
        match action {
            Proceed => self.play_or_pause(),
            Undo | Redo => self.step(action == Redo),
            _ => {
                return matches!(
                    action,
                    Fight
                        | Delay
                        | Wait
                        | Hide
                        | Copy
                        | Remove
                        | Add
                        | Edit
                        | Anyway
                        | CommandBar
                        | Autopilot
                        | Rules
                        | Ahead
                );
            }
        }
        true
    }
}

/// `None` unless the desk is in Replay.
pub fn show(
    ui: &mut Ui,
    layout: &Layout,
    game: &mut Game,
    desk: &mut Desk,
    shared: &mut Shared,
    seconds: f64,
) -> Option<Shot> {
    let cinema = desk.cinema.as_mut()?;
    if cinema.screening.advance(seconds) {
        ui.ctx().request_repaint();
    } else if cinema.is_recapping {
        cinema.stop();
    }
    for (key, is_forward) in
        [(Key::ArrowLeft, false), (Key::ArrowRight, true)].into_iter().filter(|_| !ui.ctx().egui_wants_keyboard_input())
    {
        (0..ui.input(|input| input.num_presses(key))).for_each(|_| cinema.step(is_forward));
    }
    moments::show(&mut region(ui, "moments", inside(layout.card)), game, cinema, shared);
    let (controls, rest) = inside(layout.log).split_top_bottom_at_y(layout.log.top() + 68.0);
    timeline::show(&mut region(ui, "timeline", controls), game, cinema);
    let (view, shown) = (cinema.gm_view().clone(), cinema.screening.replay.log_length());
    let left = &mut region(ui, "order", inside(layout.order));
    heading(left, "AT THAT MOMENT");
    order::rows(left, &view, desk);
    let clicked = log::lines(ui, rest, game.log(), shown, desk);
    let cinema = desk.cinema.as_mut()?;
    clicked.into_iter().for_each(|line| cinema.seek(cinema.screening.replay.moment_of_line(line)));
    profile::show(ui.ctx(), cinema);
    sea(ui, layout, desk, shared)
}

fn sea(ui: &Ui, layout: &Layout, desk: &mut Desk, shared: &Shared) -> Option<Shot> {
    let (view, room) = (desk.cinema.as_ref()?.gm_view().clone(), layout.room());
    let (board, response, focus) =
        (&view.board, ui.interact(layout.board, "sea".into(), Sense::drag()), desk.focus(&view));
    let own = camera::steer(ui, &response, room, board, desk, false);
    let cinema = desk.cinema.as_mut()?;
    let clock = shared.settings.motion.then_some(cinema.screening.clock());
    let rig = if cinema.screening.has_director { direct(board, room, cinema.director, clock) } else { own };
    cinema.director = clock.map(|now| (rig, now));
    desk.animator.advance(board, clock);
    let (lens, painter, animator) =
        (Lens::new(rig, ui.max_rect(), layout.board, room.center()), ui.painter_at(layout.board), &desk.animator);
    let cutaway = desk.cutaway(&view);
    let spots = tokens::lay_out(board, animator, &lens);
    marks::outline_surface(&painter, &board.terrain, &lens);
    marks::paint_areas(&painter, board, animator, &lens);
    tokens::paint_grounding(&painter, &spots, &board.terrain, &lens);
    effects::paint_puffs(&painter, animator, &lens);
    tokens::paint_tokens(&painter, &spots, board, cutaway, animator, desk.selected);
    Gauge::new(layout.gauge, board, focus).paint(&painter);
    let shot = Shot::new(ui.ctx(), board, cutaway, lens, animator.seconds());
    table::frame::thumbnail(ui, room, desk, shared);
    Some(shot.for_gm())
}
