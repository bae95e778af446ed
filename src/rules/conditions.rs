//! The conditions that follow from a creature's state, and what they do to its checks.

use crate::battle::{Ability, Balance, Battle, Breath, Check, Condition, Drowning, Id, RollKind, Turn, Vitals};

const WOUND_PENALTY: i32 = -2;
/// What 2 points less Strength and Dexterity come to.
const FATIGUE_PENALTY: i32 = -1;

/// The lowest hit points at which a creature is still conscious.
fn lowest_conscious_hp(battle: &Battle, who: Id) -> i32 {
    if battle.numbers().wounds { -battle.sheet(who).con.modifier().max(0) } else { 0 }
}

pub fn is_dead(battle: &Battle, who: Id) -> bool {
    battle.get::<Vitals>(who).dead
}

/// Down from its wounds, whether dying or stable.
pub(super) fn is_down(battle: &Battle, who: Id) -> bool {
    let hp = battle.get::<Vitals>(who).hp;
    hp < 0 && hp < lowest_conscious_hp(battle, who)
}

/// Unconscious or dead.
pub fn is_helpless(battle: &Battle, who: Id) -> bool {
    let vitals = battle.get::<Vitals>(who);
    vitals.dead
        || vitals.nonlethal > vitals.hp.max(0)
        || battle.get::<Breath>(who).drowning.is_some()
        || is_down(battle, who)
}

pub fn has(battle: &Battle, who: Id, condition: Condition) -> bool {
    let vitals = battle.get::<Vitals>(who);
    if vitals.dead {
        return condition == Condition::Dead;
    }
    let drowning = || battle.get::<Breath>(who).drowning;
    match condition {
        Condition::Dead => false,
        Condition::Drowning => drowning().is_some(),
        Condition::Dying => drowning() == Some(Drowning::Dying) || (is_down(battle, who) && !vitals.stable),
        Condition::Stable => is_down(battle, who) && !has(battle, who, Condition::Dying),
        Condition::Unconscious => is_helpless(battle, who),
        Condition::Disabled => vitals.hp <= 0 && !is_helpless(battle, who),
        Condition::Staggered => vitals.nonlethal > 0 && vitals.nonlethal == vitals.hp && !is_helpless(battle, who),
        Condition::OffBalance => battle.get::<Balance>(who).off.is_some(),
        Condition::Wounded => vitals.hp * 2 <= battle.sheet(who).hp && battle.numbers().wounds,
        Condition::Fatigued => vitals.fatigued,
        Condition::FlatFooted => battle.get::<Turn>(who).caught_unready || has(battle, who, Condition::OffBalance),
    }
}

/// The gravest first.
pub fn all(battle: &Battle, who: Id) -> Vec<Condition> {
    let conditions = <Condition as strum::VariantArray>::VARIANTS.iter().copied();
    conditions.filter(|&condition| has(battle, who, condition)).collect()
}

pub(super) fn wound_penalty(battle: &Battle, who: Id) -> i32 {
    if has(battle, who, Condition::Wounded) { WOUND_PENALTY } else { 0 }
}

pub(super) fn fatigue_penalty(battle: &Battle, who: Id, ability: Ability) -> i32 {
    let tires = matches!(ability, Ability::Str | Ability::Dex);
    if tires && has(battle, who, Condition::Fatigued) { FATIGUE_PENALTY } else { 0 }
}

/// A d20 check that rests on an ability, with what the creature's conditions do to it.
pub(super) fn check(battle: &Battle, who: Id, kind: RollKind, ability: Ability, bonus: i32, target: i32) -> Check {
    Check::d20(who, kind, bonus, target)
        .plus("wounded", wound_penalty(battle, who))
        .plus("fatigued", fatigue_penalty(battle, who, ability))
}

pub(super) fn con_check(battle: &Battle, who: Id, kind: RollKind, dc: i32) -> Check {
    check(battle, who, kind, Ability::Con, battle.sheet(who).con.modifier(), dc)
}

pub(super) fn fortitude(battle: &Battle, who: Id, kind: RollKind, dc: i32) -> Check {
    check(battle, who, kind, Ability::Con, battle.sheet(who).fort.into(), dc).with_naturals()
}

/// Rolls a save, and gives how many times over the creature suffers the harm: 0, 1 or 2.
pub(super) fn roll_save(battle: &mut Battle, save: Check) -> i32 {
    match battle.roll(save) {
        roll if roll.passed() => 0,
        roll if roll.natural() == 1 && battle.numbers().critical_saves => 2,
        _ => 1,
    }
}
