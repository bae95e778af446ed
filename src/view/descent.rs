//! What pressure would do to the party on a long dive, before the GM sends them.

use super::{Names, arithmetic};
use crate::battle::{Battle, Id, Pressure};
use crate::rules::{conditions, pressure};
use crate::space::Feet;

/// A line for each diver, with its first save. In stages, nobody is ever more than one band past its safe depths.
pub fn descent_odds(battle: &Battle, goal: Feet, is_staged: bool) -> Vec<String> {
    let (names, step) = (Names::for_gm(battle), i32::from(battle.numbers().pressure_band_feet.get()));
    let line = |who: Id| {
        let (name, [top, bottom]) = (names.label(who), battle.get::<Pressure>(who).band);
        let worst = if is_staged { Feet(goal.0.max(top.0 - step).min(bottom.0 + step)) } else { goal };
        match pressure::damage_at(battle, who, worst) {
            Some(dice) => format!("{name}: {}, or {dice} damage", arithmetic::odds(&pressure::save(battle, who))),
            None => format!("{name}: safe from pressure"),
        }
    };
    let is_diver = |&who: &Id| battle.sheet(who).side.is_party() && !conditions::is_helpless(battle, who);
    battle.creatures().into_iter().filter(is_diver).map(line).collect()
}
