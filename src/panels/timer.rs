//! The six-second rule: a player who has done nothing in that time delays.

use crate::battle::Command;
use crate::game::Game;
use crate::view::{Allegiance, TokenId};

const SECONDS: f64 = 6.0;

#[derive(Default)]
pub struct Timer {
    pub is_on: bool,
    /// The turn being timed, by its round and creature, and when it began.
    turn: Option<((u32, TokenId), f64)>,
    /// How many commands stood then. Any further one stops the clock.
    commands: usize,
}

impl Timer {
    /// For the rest of this turn.
    pub fn stop(&mut self) {
        self.commands = usize::MAX;
    }

    /// The seconds left, and the command to send if they have run out.
    pub fn tick(&mut self, game: &Game, now: f64) -> Option<(f64, Option<Command>)> {
        let view = game.gm_view();
        let (round, active) =
            view.board.round.zip(view.board.active_token()).filter(|_| self.is_on && game.form().is_none())?;
        if self.turn.is_none_or(|(turn, _)| turn != (round, active.id)) {
            (self.turn, self.commands) = (Some(((round, active.id), now)), game.history().count());
        }
        let party = || view.creatures().filter(|(token, _)| token.allegiance == Allegiance::Party);
        let is_first_to_act = round == 1 && party().next().is_some_and(|(first, _)| first.id == active.id);
        let is_last =
            view.creatures().all(|(token, roster)| roster.has_acted || roster.is_delaying || token.id == active.id);
        if active.allegiance != Allegiance::Party
            || is_first_to_act
            || is_last
            || game.history().count() != self.commands
        {
            return None;
        }
        let left = self.turn?.1 + SECONDS - now;
        if left <= 0.0 {
            self.stop();
        }
        Some((left, view.id_of(active.id).filter(|_| left <= 0.0).map(|who| Command::Delay { who, after: None })))
    }
}
