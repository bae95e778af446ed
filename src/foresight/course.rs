//! The best course for air: the fastest way, and whether to let the water help.

use super::escape::Escape;
use super::search::Effort;
use super::way::{Seeker, Way, rounds_to_spare};
use crate::battle::{Battle, Id, Turn};
use crate::rules::{actions, breath, buoyancy};

/// Of a swim in moving water, this many rounds are played out.
pub(super) const MOST_PLAYED: u32 = 40;

pub(super) struct Course {
    pub way: Way,
    /// If every check passes, with whatever drift comes all the same.
    pub rounds: u32,
    /// It is quicker to go with buoyancy and current than to hold against them.
    pub rides: bool,
    /// Drift is part of it, so the way's own rounds are no bound.
    pub is_carried: bool,
}

impl Course {
    /// For a creature that is holding its breath. `None` if it cannot swim, or has no way.
    pub fn of(battle: &Battle, who: Id) -> Option<Self> {
        if actions::per_turn(battle, who) == 0 {
            return None;
        }
        Self::along(battle, who, Seeker::new(battle, who).fastest(Effort::THOROUGH)?)
    }

    /// `None` if the water undoes all its headway. In still water, and unless it rises, nothing is played out.
    pub fn along(battle: &Battle, who: Id, way: Way) -> Option<Self> {
        let (terrain, rises) = (battle.terrain(), buoyancy::of(battle, who).direction() < 0);
        let meets_current = terrain.current_on(battle.body(who)).is_some()
            || way.cells.iter().any(|&cell| terrain.current_index(cell).is_some());
        if !rises && !meets_current {
            return Some(Self { rounds: way.rounds, way, rides: false, is_carried: false });
        }
        let (played, is_carried) = Escape::new(battle, who, &way, false).without_fail(MOST_PLAYED);
        let holding = if is_carried { played } else { Some(way.rounds) };
        let most = holding.map_or(MOST_PLAYED, |rounds| rounds.min(MOST_PLAYED));
        let (riding, _) = Escape::new(battle, who, &way, true).without_fail(most);
        // Rising needs no check, so it wins a tie.
        let rides = riding.is_some_and(|riding| holding.is_none_or(|holding| riding < holding + u32::from(rises)));
        let rounds = if rides { riding } else { holding };
        Some(Self { rounds: rounds?, way, rides, is_carried: is_carried || rides })
    }

    /// The hard rounds that it can still stay. A turn that it has begun to spend counts as over.
    pub fn turn_back_in(&self, battle: &Battle, who: Id) -> i32 {
        let is_spent = battle.active() == Some(who) && battle.get::<Turn>(who).actions_spent > 0;
        let air = breath::air_left(battle, who).unwrap_or(0).saturating_sub(is_spent.into());
        rounds_to_spare(battle, who, air, self.rounds)
    }
}
