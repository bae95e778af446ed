//! The rule sets: their numbers, which systems run, and in what order.

use super::{
    areas, balance, breath, buoyancy, cold, drift, effects, falling, gear, grapple, links, powers, pressure, sight,
    swim, vitals,
};
use crate::battle::{Battle, Id, RuleSetName};

pub const LIBRARY: &str = include_str!("../../assets/rules/library.toml");
const HOUSE: &str = include_str!("../../assets/rules/house.toml");
const BOOK: &str = include_str!("../../assets/rules/book.toml");

/// The files that hold a set's numbers. The first to give one wins.
pub const fn number_files(name: RuleSetName) -> &'static [&'static str] {
    match name {
        RuleSetName::House => &[HOUSE],
        RuleSetName::Book => &[BOOK, HOUSE],
    }
}

/// A rule that runs for one creature.
pub(super) type System = fn(&mut Battle, Id);

/// A game's systems, in stretches that games can share, in the order in which they run.
pub(super) struct Systems {
    pub turn_start: &'static [&'static [System]],
    pub turn_end: &'static [&'static [System]],
    /// After anything changes where a creature is or what it is.
    pub settle: &'static [System],
}

const WAKING: &[System] = &[effects::expire, areas::expire, breath::breathe_or_drown, vitals::stabilise, falling::fall];
const SURROUNDINGS: &[System] = &[effects::bite, areas::affect, powers::meet_auras, powers::remind];
const CLOCKS: &[System] = &[grapple::lapse, breath::spend_round, pressure::bear, cold::bear, swim::tire, gear::corrode];

const BY_THE_HOUSE: Systems = Systems {
    turn_start: &[WAKING, &[balance::recover, drift::hold_or_drift], SURROUNDINGS],
    turn_end: &[CLOCKS],
    settle: &[
        grapple::loosen,
        links::loosen,
        falling::fall,
        breath::refill,
        balance::find_footing,
        pressure::readapt_at_surface,
        sight::update,
    ],
};

const BY_THE_BOOK: Systems = Systems {
    turn_start: &[WAKING, &[balance::lapse, drift::by_the_book], SURROUNDINGS],
    turn_end: &[&[buoyancy::drift_late], CLOCKS],
    ..BY_THE_HOUSE
};

pub(super) fn of(battle: &Battle) -> &'static Systems {
    match battle.rules().name {
        RuleSetName::House => &BY_THE_HOUSE,
        RuleSetName::Book => &BY_THE_BOOK,
    }
}
