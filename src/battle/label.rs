//! A creature's name as the GM knows it, with its number if it has namesakes.

use std::fmt;

use super::{Battle, Id, Sighted};

/// Worked out only when it is written, since the rules name a creature far more often than they refuse it.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    battle: &'a Battle,
    who: Id,
}

impl Battle {
    pub const fn name(&self, who: Id) -> Label<'_> {
        Label { battle: self, who }
    }

    /// Namesakes are numbered by this: the order in which the players first saw them.
    pub fn seniority(&self, who: Id) -> (u32, Id) {
        (self.find::<Sighted>(who).and_then(|sighted| sighted.rank).unwrap_or(u32::MAX), who)
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { battle, who } = *self;
        let name = battle.sheet(who).name();
        let namesakes: Vec<Id> = battle.everyone().filter(|&other| battle.sheet(other).name() == name).collect();
        let number = namesakes.iter().filter(|&&other| battle.seniority(other) <= battle.seniority(who)).count();
        if namesakes.len() > 1 { write!(out, "{name} {number}") } else { out.write_str(name) }
    }
}
