//! A way to breathable air, and the rounds that it takes.

use crate::battle::{Battle, Id, Pace};
use crate::rules::route::{Router, Stride};
use crate::rules::{actions, breath};
use crate::space::{Cell, Medium, Span};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Way {
    /// After the start, up to and including the first with air.
    pub cells: Vec<Cell>,
    pub rounds: u32,
}

/// A moment of a swim: which round it is, and the movement pooled in that round so far.
#[derive(Clone, Copy)]
pub(super) struct Lap {
    pub round: u32,
    pub pace: Pace,
}

impl Lap {
    pub fn first() -> Self {
        Self { round: 1, pace: Pace::default() }
    }

    /// A round's first stride is always allowed.
    pub fn after(self, stride: &Stride, actions: u32) -> Self {
        let pace = self.pace.after(stride);
        if self.pace.ticks == 0 || pace.actions() <= actions {
            Self { pace, ..self }
        } else {
            Self { round: self.round + 1, pace: Pace::default().after(stride) }
        }
    }

    pub const fn is_before(self, other: Self) -> bool {
        self.round < other.round || (self.round == other.round && self.pace.ticks < other.pace.ticks)
    }
}

/// Whether it must hold its breath under water.
pub(super) fn needs_air(battle: &Battle, who: Id) -> bool {
    let body = battle.body(who);
    !breath::can_breathe_at(battle, who, body.at(body.cell.at_layer(Span::ALL.bottom)))
}

/// The hard rounds for which this air lets it put off a swim of so many rounds, or less the rounds that it lacks.
pub(super) fn rounds_to_spare(battle: &Battle, who: Id, air: u32, rounds: u32) -> i32 {
    if actions::moves_per_turn(battle, who) > 1 {
        return breath::hard_rounds(battle, who, air) as i32 - rounds as i32;
    }
    // One move a round is no exertion.
    match air.checked_sub(rounds) {
        Some(left) => breath::hard_rounds(battle, who, left.saturating_sub(1)) as i32,
        None => air as i32 - rounds as i32,
    }
}

/// A swimmer in search of air, for itself or for someone whom it tows.
pub(super) struct Seeker<'a> {
    pub battle: &'a Battle,
    pub swimmer: Id,
    pub breather: Id,
    pub router: Router<'a>,
    /// For moving, in each round.
    pub actions: u32,
}

impl<'a> Seeker<'a> {
    pub fn new(battle: &'a Battle, who: Id) -> Self {
        Self::towing(battle, who, who)
    }

    pub fn towing(battle: &'a Battle, swimmer: Id, breather: Id) -> Self {
        let actions = actions::moves_per_turn(battle, swimmer).into();
        Self { battle, swimmer, breather, router: Router::new(battle, swimmer), actions }
    }

    pub fn start(&self) -> Cell {
        self.battle.body(self.swimmer).cell
    }

    pub fn has_air_at(&self, cell: Cell) -> bool {
        breath::can_breathe_at(self.battle, self.breather, self.battle.body(self.breather).at(cell))
    }

    /// `None` unless every step is legal.
    pub fn along(&self, cells: Vec<Cell>) -> Option<Way> {
        let end = self.router.strides(&cells)?.iter().fold(Lap::first(), |lap, stride| lap.after(stride, self.actions));
        Some(Way { cells, rounds: end.round })
    }

    pub fn straight_up(&self) -> Option<Way> {
        let (terrain, start) = (self.battle.terrain(), self.start());
        let top = (0..start.layer).rfind(|&layer| terrain.medium(start.at_layer(layer)) != Medium::Water)?;
        if !self.has_air_at(start.at_layer(top)) {
            return None;
        }
        self.along((top..start.layer).rev().map(|layer| start.at_layer(layer)).collect())
    }
}
