//! The conditions that follow from a creature's state, and what they and its effects do to its checks.

use strum::VariantArray;

use super::vitals::full_hp;
use crate::battle::{
    Ability, Balance, Battle, Breath, Check, Condition, Drowning, Id, RollKind, Save, Stat, Trait, Turn, Vitals,
};

const WOUND_PENALTY: i32 = -2;

fn stat_of(ability: Ability) -> Stat {
    Stat::VARIANTS[Stat::Str as usize + ability as usize]
}

/// An ability score as its effects leave it.
pub fn score(battle: &Battle, who: Id, ability: Ability) -> Option<i32> {
    let changes = battle
        .effects(who)
        .filter_map(|effect| effect.modifiers.get(&stat_of(ability)))
        .map(|&change| i32::from(change));
    Some((i32::from(battle.sheet(who).score(ability).0?) + changes.sum::<i32>()).max(0))
}

pub fn is_dead(battle: &Battle, who: Id) -> bool {
    battle.get::<Vitals>(who).dead
}

/// Down from its wounds, whether dying or stable.
pub(super) fn is_down(battle: &Battle, who: Id) -> bool {
    let lowest_conscious =
        || score(battle, who, Ability::Con).filter(|_| battle.numbers().wounds).map_or(0, |con| 5 - con / 2);
    let hp = battle.get::<Vitals>(who).hp;
    hp < 0 && hp < lowest_conscious()
}

/// Or dead.
pub fn is_unconscious(battle: &Battle, who: Id) -> bool {
    let vitals = battle.get::<Vitals>(who);
    vitals.dead
        || vitals.nonlethal > vitals.hp.max(0)
        || battle.get::<Breath>(who).drowning.is_some()
        || is_down(battle, who)
        || battle.has(who, Trait::Unconscious)
}

pub fn is_helpless(battle: &Battle, who: Id) -> bool {
    is_unconscious(battle, who) || battle.has(who, Trait::Helpless)
}

pub fn has(battle: &Battle, who: Id, condition: Condition) -> bool {
    let vitals = battle.get::<Vitals>(who);
    if vitals.dead {
        return condition == Condition::Dead && !battle.sheet(who).is_object();
    }
    let (drowning, is_awake) = (|| battle.get::<Breath>(who).drowning, || !is_unconscious(battle, who));
    match condition {
        Condition::Dead => false,
        Condition::Drowning => drowning().is_some(),
        Condition::Dying => drowning() == Some(Drowning::Dying) || (is_down(battle, who) && !vitals.stable),
        Condition::Stable => is_down(battle, who) && !has(battle, who, Condition::Dying),
        Condition::Unconscious => !is_awake(),
        Condition::Disabled => vitals.hp <= 0 && is_awake(),
        Condition::Staggered => vitals.nonlethal > 0 && vitals.nonlethal == vitals.hp && is_awake(),
        Condition::OffBalance => battle.get::<Balance>(who).off.is_some(),
        Condition::Wounded => vitals.hp * 2 <= full_hp(battle, who) && battle.numbers().wounds,
        Condition::FlatFooted => {
            battle.get::<Turn>(who).caught_unready
                || (has(battle, who, Condition::OffBalance) && battle.numbers().off_balance_is_flat_footed)
        }
    }
}

/// The gravest first.
pub fn all(battle: &Battle, who: Id) -> Vec<Condition> {
    Condition::VARIANTS.iter().copied().filter(|&condition| has(battle, who, condition)).collect()
}

pub(super) fn wound_penalty(battle: &Battle, who: Id) -> i32 {
    if has(battle, who, Condition::Wounded) { WOUND_PENALTY } else { 0 }
}

/// What each effect adds to these numbers, and to a number that rests on `ability`.
pub(super) fn terms(battle: &Battle, who: Id, stats: &[Stat], ability: Option<Ability>) -> Vec<(String, i32)> {
    let term = |effect: &crate::battle::Effect| {
        let of = |stat: &Stat| effect.modifiers.get(stat).copied().map_or(0, i32::from);
        let value = stats.iter().map(of).sum::<i32>() + ability.map_or(0, |ability| of(&stat_of(ability)) / 2);
        (value != 0).then(|| (effect.name.replace('-', " "), value))
    };
    battle.effects(who).filter_map(term).collect()
}

/// Adds what the roller's effects do to a check.
pub(super) fn affected(battle: &Battle, check: Check, stats: &[Stat], ability: Option<Ability>) -> Check {
    terms(battle, check.who, stats, ability).into_iter().fold(check, |check, (name, value)| check.plus(name, value))
}

/// A d20 check that rests on an ability, with what the creature's wounds and effects do to it.
pub(super) fn check(battle: &Battle, who: Id, kind: RollKind, ability: Ability, bonus: i32, target: i32) -> Check {
    let stats: &[Stat] = match (kind, ability) {
        (RollKind::Attack, _) => &[Stat::Attack],
        (RollKind::Maneuver, _) => &[Stat::Attack, Stat::Cmb],
        (RollKind::Swim, _) => &[Stat::Checks, Stat::Swim],
        (RollKind::Concentration | RollKind::CasterLevel, _) => &[],
        (RollKind::Breath | RollKind::Stabilize | RollKind::Check, _) => &[Stat::Checks],
        (_, Ability::Dex) => &[Stat::Saves, Stat::Ref],
        (_, Ability::Wis) => &[Stat::Saves, Stat::Will],
        _ => &[Stat::Saves, Stat::Fort],
    };
    let ability = Some(ability).filter(|_| !stats.is_empty());
    affected(battle, Check::d20(who, kind, bonus, target).plus("wounded", wound_penalty(battle, who)), stats, ability)
}

pub(super) fn con_check(battle: &Battle, who: Id, kind: RollKind, dc: i32) -> Check {
    check(battle, who, kind, Ability::Con, battle.sheet(who).con.modifier(), dc)
}

pub(super) fn save(battle: &Battle, who: Id, kind: RollKind, save: Save, dc: i32) -> Check {
    let sheet = battle.sheet(who);
    let (ability, bonus, title) = match save {
        Save::Fort => (Ability::Con, sheet.fort, "Fortitude"),
        Save::Ref => (Ability::Dex, sheet.reflex, "Reflex"),
        Save::Will => (Ability::Wis, sheet.will, "Will"),
    };
    check(battle, who, kind, ability, bonus.into(), dc).with_naturals().titled(title)
}

/// At or under an ability score. Wounds and fear do not touch it.
pub(super) fn mental_check(battle: &Battle, who: Id, kind: RollKind, ability: Ability) -> Check {
    let bravery = battle.sheet(who).skill("bravery").filter(|_| kind == RollKind::Morale).unwrap_or(0);
    Check { rolls_under: true, ..Check::d20(who, kind, 0, score(battle, who, ability).unwrap_or(0)) }
        .harder("bravery", bravery)
}

/// How a save went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Saved {
    Wholly,
    Yes,
    No,
    Disastrously,
}

impl Saved {
    /// How many times over the creature suffers what a failure brings.
    pub const fn times(self) -> i32 {
        match self {
            Self::Wholly | Self::Yes => 0,
            Self::No => 1,
            Self::Disastrously => 2,
        }
    }
}

pub(super) fn roll_save(battle: &mut Battle, save: Check) -> Saved {
    let roll = battle.roll(save);
    match roll.natural() {
        20 if battle.numbers().critical_saves => Saved::Wholly,
        1 if battle.numbers().critical_saves => Saved::Disastrously,
        _ if roll.passed() => Saved::Yes,
        _ => Saved::No,
    }
}
