//! Sides that the GM has handed over, played a turn at a time at a pace that the table can follow.

use std::collections::BTreeSet;

use bevy_egui::egui;

use crate::foresight;
use crate::game::Game;

const SECONDS_PER_TURN: f64 = 1.2;

#[derive(Default)]
pub struct Autopilot {
    sides: BTreeSet<String>,
    /// A side has just been handed over, which goes before any undo.
    is_fresh: bool,
    /// How many commands stood when the wait for this turn began, and when that was.
    waiting: Option<(usize, f64)>,
}

impl Autopilot {
    pub fn plays(&self, side: &str) -> bool {
        self.sides.contains(side)
    }

    pub fn hand_over(&mut self, side: &str, is_on: bool) {
        _ = if is_on { self.sides.insert(side.into()) } else { self.sides.remove(side) };
        self.is_fresh = is_on;
    }

    /// Whether to play a turn now. After an undo it waits for the GM's next command, and it tries each state once.
    pub fn is_due(&mut self, ctx: &egui::Context, game: &Game, now: f64) -> bool {
        let (battle, commands) = (game.battle(), game.records().len());
        let is_ours = battle.active().is_some_and(|who| self.plays(battle.side(who).name()));
        self.is_fresh &= game.next_redo().is_some();
        let is_held = game.form().is_some() || game.is_table_held() || (game.next_redo().is_some() && !self.is_fresh);
        if !is_ours || is_held || foresight::is_decided(battle) {
            self.waiting = None;
            return false;
        }
        self.waiting.take_if(|(stood, _)| *stood != commands);
        let (_, since) = self.waiting.get_or_insert((commands, now));
        if since.is_finite() {
            ctx.request_repaint();
        }
        let is_due = now - *since >= SECONDS_PER_TURN;
        if is_due {
            *since = f64::INFINITY;
        }
        is_due
    }
}
