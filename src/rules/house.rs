//! The house rules: which systems run, and in what order.

use super::{balance, breath, cold, drift, effects, falling, pressure, sight, swim, vitals};
use crate::battle::{Numbers, RuleSet};

pub const NAME: &str = "house";
pub const NUMBERS: &str = include_str!("../../assets/rules/house.toml");

pub fn rule_set(numbers: Numbers) -> RuleSet {
    RuleSet {
        numbers,
        turn_start: vec![
            effects::expire,
            breath::breathe_or_drown,
            vitals::stabilise,
            falling::fall,
            balance::recover,
            drift::hold_or_drift,
        ],
        turn_end: vec![breath::spend_round, pressure::bear, cold::bear, swim::tire],
        settle: vec![falling::fall, breath::refill, balance::find_footing, pressure::readapt_at_surface, sight::update],
    }
}
