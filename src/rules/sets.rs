//! The rule sets: their numbers, which systems run, and in what order.

use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::gait::Gaits;
use super::{
    areas, attack, balance, breath, buoyancy, classic, cold, dispatch, drift, effects, falling, gear, grapple, links,
    order, powers, pressure, segments, sight, swim, three_action, vitals,
};
use crate::battle::{Attack, Battle, Check, Command, Id, Numbers, Pace, Refusal, RuleSetName, Turn, is_id};

pub const LIBRARY: &str = include_str!("../../assets/rules/library.toml");
const HOUSE: &str = Numbers::FILES[0];
const SEGMENTS: &str = Numbers::FILES[1];
const CLASSIC: &str = Numbers::FILES[2];
const BOOK: &str = include_str!("../../assets/rules/book.toml");
const THREE_ACTION: &str = include_str!("../../assets/rules/three-action.toml");

/// The files that hold a set's numbers. The first to give one wins.
pub const fn number_files(name: RuleSetName) -> &'static [&'static str] {
    match name {
        RuleSetName::House => &[HOUSE, SEGMENTS, CLASSIC],
        RuleSetName::Book => &[BOOK, HOUSE, SEGMENTS, CLASSIC],
        RuleSetName::ThreeAction => &[THREE_ACTION, HOUSE, SEGMENTS, CLASSIC],
        RuleSetName::Segments => &[SEGMENTS, HOUSE, CLASSIC],
        RuleSetName::Classic => &[CLASSIC, HOUSE, SEGMENTS],
    }
}

/// A set's numbers with no changes.
pub fn usual(name: RuleSetName) -> Arc<Numbers> {
    fn read(name: RuleSetName) -> Arc<Numbers> {
        let numbers = Numbers::filled(toml::Table::new(), number_files(name));
        Arc::new(numbers.unwrap_or_else(|error| unreachable!("the built-in rules are tested: {error}")))
    }
    static USUAL: LazyLock<Vec<Arc<Numbers>>> =
        LazyLock::new(|| RuleSetName::VARIANTS.iter().copied().map(read).collect());
    Arc::clone(&USUAL[name as usize])
}

/// Each key that a game uses, with the comment that follows it in its file.
pub fn explained(name: RuleSetName) -> Vec<(String, String)> {
    let file = match name {
        RuleSetName::House | RuleSetName::Book | RuleSetName::ThreeAction => HOUSE,
        RuleSetName::Segments => SEGMENTS,
        RuleSetName::Classic => CLASSIC,
    };
    let row = |line: &str| {
        let (key, rest) = line.split_once(" = ")?;
        let (_, explanation) = rest.split_once("# ")?;
        is_id(key).then(|| (key.to_owned(), explanation.to_owned()))
    };
    file.lines().filter_map(row).collect()
}

/// A rule that runs for one creature.
pub(super) type System = fn(&mut Battle, Id);

/// One attack on a target, with one more modifier, and whether it is nonlethal.
type Strike = fn(&mut Battle, Id, Id, &Attack, (&'static str, i32), bool) -> Result<(), Refusal>;

/// A game: its systems, in stretches that games can share, in the order in which they run; and the rules
/// that it has its own way with.
pub(super) struct Systems {
    pub turn_start: &'static [&'static [System]],
    pub turn_end: &'static [&'static [System]],
    /// After anything changes where a creature is or what it is.
    pub settle: &'static [System],
    /// It hands the commands that it has no way of its own with to `dispatch::usual`.
    pub command: fn(&mut Battle, &Command) -> Result<(), Refusal>,
    /// Otherwise nobody is ever active, and `command` runs the rounds.
    pub takes_turns: bool,
    /// Gives a creature its place in the fight's order.
    pub join: System,
    /// Before the first turn of each later round. It may change the order.
    pub new_round: fn(&mut Battle),
    pub gaits: fn(&Battle, Id) -> Gaits,
    /// How much of its time for moving is gone.
    pub pace_so_far: fn(&Battle, Id) -> Pace,
    /// It matters by how much a Swim check fails.
    pub grades_failed_swims: bool,
    pub strike: Strike,
    /// The rounds of air that a Con score gives.
    pub lungs: fn(&Battle, Id, u32) -> u32,
    pub breath_check: fn(&Battle, Id) -> Check,
    /// The hit points at which a creature dies.
    pub dead_at: fn(&Battle, Id) -> i32,
    /// After the party has rested undisturbed for so many rounds.
    pub rested: fn(&mut Battle, u32),
}

pub(super) const WAKING: &[System] =
    &[effects::expire, areas::expire, breath::breathe_or_drown, vitals::stabilise, falling::fall];
pub(super) const SURROUNDINGS: &[System] = &[effects::bite, areas::affect, powers::meet_auras, powers::remind];
const CLOCKS: &[System] = &[grapple::lapse, breath::spend_round, pressure::bear, cold::bear, swim::tire, gear::corrode];

pub(super) const BY_THE_HOUSE: Systems = Systems {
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
    command: dispatch::usual,
    takes_turns: true,
    join: order::join_by_dexterity,
    new_round: |_| {},
    gaits: Gaits::by_skill,
    pace_so_far: |battle, who| battle.get::<Turn>(who).pace,
    grades_failed_swims: false,
    strike: attack::strike,
    lungs: breath::lungs_by_con,
    breath_check: breath::check_against_dc,
    dead_at: vitals::minus_con,
    rested: |_, _| {},
};

const BY_THE_BOOK: Systems = Systems {
    turn_start: &[WAKING, &[balance::lapse, drift::by_the_book], SURROUNDINGS],
    turn_end: &[&[buoyancy::drift_late], CLOCKS],
    grades_failed_swims: true,
    ..BY_THE_HOUSE
};

pub(super) fn of(battle: &Battle) -> &'static Systems {
    match battle.rules().name {
        RuleSetName::House => &BY_THE_HOUSE,
        RuleSetName::Book => &BY_THE_BOOK,
        RuleSetName::ThreeAction => &three_action::SYSTEMS,
        RuleSetName::Segments => &segments::SYSTEMS,
        RuleSetName::Classic => &classic::SYSTEMS,
    }
}
