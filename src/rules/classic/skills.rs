//! The skills that go with swimming: carrying an ally, finding air, the ambush, and reviving the drowned.

use super::check;
use super::clock::swimmer;
use crate::battle::{Ability, Battle, Breath, Check, Cost, Dice, Fact, Id, Refusal, RollKind, Swimmer, Waiver};
use crate::rules::conditions::is_dead;
use crate::rules::{actions, breath, old_school, turns};
use crate::space::{Feet, Ground, Medium};

/// A check in the best of these skills that it has. A skill's number is a bonus.
fn skill_check(battle: &Battle, who: Id, skills: &[&str], ability: Ability) -> Result<Check, Refusal> {
    let bonus = skills.iter().filter_map(|skill| battle.sheet(who).skill(skill)).max();
    battle.forbid(Waiver::Rule, bonus.is_none(), || {
        format!("{} needs the skill {}", battle.name(who), skills.join(" or "))
    })?;
    Ok(check(battle, who, RollKind::Check, ability).plus("skill", -bonus.unwrap_or(0)))
}

/// Whoever it has just taken up drags it down, unless it passes an Athletics check.
pub(super) fn bear_weight(battle: &mut Battle, who: Id) {
    let athletics = skill_check(battle, who, &["athletics"], Ability::Str);
    let bears_lightly = athletics.is_ok_and(|check| old_school::passes(battle, check, "athletics"));
    let so_far = swimmer(battle, who);
    battle.set(who, Swimmer { bears_lightly, ..so_far });
}

pub(super) fn find_air(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    let check = skill_check(battle, who, &["fishing", "nature-lore"], Ability::Int)?;
    let (name, cell) = (battle.name(who), battle.body(who).cell);
    if !breath::is_holding(battle, who) {
        return Err(Refusal::new(format!("{name} can breathe already")));
    }
    let is_sheltered = battle.terrain().column(cell.hex).is_some_and(|column| {
        column.top() < cell.layer || (column.ground == Ground::Wreck && column.floor - cell.layer <= 1)
    });
    battle.forbid(Waiver::Rule, !is_sheltered, || format!("{name} must be under a roof or on a wreck"))?;
    actions::take(battle, who, Cost::Move, |battle| {
        if old_school::passes(battle, check, "search-for-air") {
            breath::take_breath(battle, who);
        }
        Ok(())
    })
}

/// Starts the fight, with a surprise round for its side if the die allows.
pub(super) fn ambush(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    skill_check(battle, who, &["military-tactics"], Ability::Int)?;
    actions::require_able(battle, who)?;
    let mut side = battle.creatures();
    side.retain(|&other| battle.are_allies(other, who) && !is_dead(battle, other));
    let exposed = side.iter().find(|&&other| battle.terrain().immersion(battle.body(other)) != Medium::Water);
    battle.forbid(Waiver::Rule, exposed.is_some(), || {
        format!("{} is not under water", exposed.map(|&other| battle.name(other).to_string()).unwrap_or_default())
    })?;
    let (die, chance) = (Check::new(who, RollKind::Check, Dice::new(1, 6)), battle.numbers().ambush_chance);
    let surprise = Check { target: Some(i32::from(chance)), rolls_under: true, ..die }.titled("Surprise");
    let surprisers = if old_school::passes(battle, surprise, "surprise") { side } else { Vec::new() };
    turns::start_fight(battle, surprisers)
}

/// The Healing skill brings the drowned back, once they are in air.
pub(super) fn revive(battle: &mut Battle, who: Id, patient: Id) -> Result<(), Refusal> {
    let check = skill_check(battle, who, &["healing"], Ability::Int)?;
    let (name, distance) = (battle.name(patient), battle.body(who).distance(battle.body(patient)));
    if battle.get::<Breath>(patient).drowning.is_none() || is_dead(battle, patient) {
        return Err(Refusal::new(format!("{name} is not drowning")));
    }
    if breath::is_holding(battle, patient) {
        return Err(Refusal::new(format!("{name} must first be brought to air")));
    }
    battle.forbid(Waiver::Rule, distance > Feet::CELL, || format!("{name} is {distance} away"))?;
    actions::take(battle, who, Cost::Standard, |battle| {
        let success = battle.roll(check).passed();
        battle.emit(who, Fact::Treated { target: patient, success });
        if success {
            breath::rescue(battle, patient);
        }
        Ok(())
    })
}
