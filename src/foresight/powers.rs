//! A creature's spells and abilities, by what they are good for.

use crate::battle::{Battle, Cost, Effect, Id, Power, Trait, Trigger};
use crate::rules::magic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Harm,
    Healing,
    Air,
}

/// Its spells in full, then its abilities.
pub(super) fn all_of(battle: &Battle, who: Id) -> impl Iterator<Item = Power> {
    let sheet = battle.sheet(who);
    sheet.spells.iter().map(move |spell| magic::in_full(battle, spell)).chain(sheet.abilities.iter().cloned())
}

pub(super) fn is_ready(battle: &Battle, who: Id, power: &Power) -> bool {
    power.when == Trigger::Action && magic::uses_left(battle, who, power) != Some(0)
}

/// What it puts on one willing creature.
fn boon<'a>(battle: &'a Battle, power: &Power) -> Option<&'a Effect> {
    let name = power.effect.as_ref().filter(|_| power.save.is_none() && power.area.is_none())?;
    battle.library().effect(name).ok().map(|effect| &**effect)
}

/// What autopilot uses it for, if anything.
pub(super) fn use_of(battle: &Battle, power: &Power) -> Option<Use> {
    let is_air = |has: &Trait| matches!(has, Trait::BreathesWater | Trait::BreathesAnywhere);
    // Nothing but the GM's judgement would limit it.
    let is_endless = power.time == Cost::Free && power.uses.is_none();
    if power.when != Trigger::Action || power.lasts || is_endless {
        None
    } else if power.damage.is_some() {
        Some(Use::Harm)
    } else if power.heals.is_some() && power.area.is_none() {
        Some(Use::Healing)
    } else {
        boon(battle, power).filter(|effect| effect.traits.iter().any(is_air)).map(|_| Use::Air)
    }
}

/// Whether it gives air, or eases the swim to it.
pub(super) fn helps_a_diver(battle: &Battle, power: &Power) -> bool {
    let eases = |effect: &Effect| effect.lift > 0 || effect.traits.contains(&Trait::FreeSwim);
    use_of(battle, power) == Some(Use::Air) || boon(battle, power).is_some_and(eases)
}

/// What follows the caster in a `cast` line.
pub(super) fn cast_at(battle: &Battle, target: Id, power: &Power) -> String {
    format!("{} \"{}\"", battle.sheet(target).id, power.name)
}
