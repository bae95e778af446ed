//! What each audience is shown of a battle.

use std::sync::Arc;

use super::Record;
use crate::battle::{Battle, Event};
use crate::view::{Charter, GmView, PlayerView};

#[derive(Clone)]
pub(super) struct Views {
    pub gm: Arc<GmView>,
    pub players: Arc<PlayerView>,
    charter: Charter,
}

impl Views {
    pub fn of(battle: &Battle, done: &[Arc<Record>]) -> Self {
        let mut charter = Charter::default();
        Self {
            gm: GmView::of(battle, &[]).into(),
            players: Self::for_players(battle, done, &[], &mut charter),
            charter,
        }
    }

    fn for_players(battle: &Battle, done: &[Arc<Record>], latest: &[Event], charter: &mut Charter) -> Arc<PlayerView> {
        PlayerView::of(battle, latest, done.iter().skip(1).rev().filter_map(|record| record.caption.as_ref()), charter)
            .into()
    }

    /// With `animates`, the last of `done` is shown happening.
    pub fn refresh(&mut self, battle: &Battle, done: &[Arc<Record>], animates: bool, shows_players: bool) {
        let latest = done.last().filter(|_| animates).map_or(&[][..], |record| &record.events);
        self.gm = GmView::of(battle, latest).into();
        if shows_players {
            self.players = Self::for_players(battle, done, latest, &mut self.charter);
        }
    }

    /// Shows the players the present, with the last of `done` happening.
    pub fn catch_players_up(&mut self, battle: &Battle, done: &[Arc<Record>]) {
        let latest = done.last().map_or(&[][..], |record| &record.events);
        self.players = Self::for_players(battle, done, latest, &mut self.charter);
    }
}
