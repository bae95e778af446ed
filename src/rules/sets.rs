//! The rule sets: their numbers, which systems run, and in what order.

use super::{
    areas, balance, breath, buoyancy, cold, drift, effects, falling, gear, grapple, links, powers, pressure, sight,
    swim, vitals,
};
use crate::battle::{RuleSet, RuleSetName, Scene, System};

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

pub(super) fn rule_set(scene: &Scene) -> RuleSet {
    let (water_at_start, water_at_end): (&[System], &[System]) = match scene.rules {
        RuleSetName::House => (&[balance::recover, drift::hold_or_drift], &[]),
        RuleSetName::Book => (&[balance::lapse, drift::by_the_book], &[buoyancy::drift_late]),
    };
    let waking: &[System] =
        &[effects::expire, areas::expire, breath::breathe_or_drown, vitals::stabilise, falling::fall];
    let surroundings: &[System] = &[effects::bite, areas::affect, powers::meet_auras, powers::remind];
    let clocks: &[System] =
        &[grapple::lapse, breath::spend_round, pressure::bear, cold::bear, swim::tire, gear::corrode];
    RuleSet {
        numbers: scene.numbers.clone(),
        library: scene.library.clone(),
        turn_start: [waking, water_at_start, surroundings].concat(),
        turn_end: [water_at_end, clocks].concat(),
        settle: vec![
            grapple::loosen,
            links::loosen,
            falling::fall,
            breath::refill,
            balance::find_footing,
            pressure::readapt_at_surface,
            sight::update,
        ],
    }
}
