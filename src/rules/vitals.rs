//! Hit points, from a scratch to death.

use super::conditions::{self, is_down, is_helpless};
use super::{breath, settle};
use crate::battle::{Battle, Breath, Check, Condition, Danger, Dice, Fact, Id, RollKind, Vitals};

/// Runs `change`, then tells of the conditions that it brought on, and deals with fainting and waking.
pub(super) fn changing_health(battle: &mut Battle, who: Id, change: impl FnOnce(&mut Battle)) {
    let (before, was_helpless) = (conditions::all(battle, who), is_helpless(battle, who));
    change(battle);
    // The gravest is enough: nobody needs telling that the dying are wounded too.
    if let Some(gravest) = conditions::all(battle, who).into_iter().find(|condition| !before.contains(condition)) {
        battle.emit(who, Fact::Became(gravest));
    }
    match (was_helpless, is_helpless(battle, who)) {
        (false, true) => breath::empty_lungs(battle, who),
        (true, false) => battle.emit(who, Fact::CameRound),
        _ => return,
    }
    settle(battle, who);
}

/// Sets hit points, and with them whether the creature lives.
pub(super) fn set_hp(battle: &mut Battle, who: Id, hp: i32) {
    let dead_at = -battle.sheet(who).con.0.map_or(0, i32::from);
    battle.update(who, |vitals: &mut Vitals| {
        *vitals = Vitals { hp, dead: hp <= dead_at, stable: hp > vitals.hp, ..*vitals };
    });
}

/// Takes the damage off, and tells nobody.
pub(super) fn wound(battle: &mut Battle, who: Id, amount: i32, nonlethal: bool) {
    let vitals = *battle.get::<Vitals>(who);
    if vitals.dead {
        return;
    }
    // Nonlethal damage past a creature's full hit points is lethal.
    let bruising = if nonlethal { amount.min(battle.sheet(who).hp - vitals.nonlethal).max(0) } else { 0 };
    battle.set(who, Vitals { nonlethal: vitals.nonlethal + bruising, ..vitals });
    if amount > bruising {
        set_hp(battle, who, vitals.hp - (amount - bruising));
    }
}

pub(super) fn harm(battle: &mut Battle, who: Id, amount: i32, nonlethal: bool, cause: Option<Danger>) {
    changing_health(battle, who, |battle| {
        wound(battle, who, amount, nonlethal);
        battle.emit(who, Fact::Damaged { amount, nonlethal, cause });
    });
}

/// Rolls the dice that the environment deals.
pub(super) fn roll_hazard(battle: &mut Battle, who: Id, dice: Dice) -> i32 {
    battle.roll(Check::new(who, RollKind::Hazard, dice)).total().max(0)
}

/// Nonlethal damage that leaves a creature fatigued until it is healed.
pub(super) fn exhaust(battle: &mut Battle, who: Id, amount: i32, cause: Danger) {
    harm(battle, who, amount, true, Some(cause));
    changing_health(battle, who, |battle| battle.update(who, |vitals: &mut Vitals| vitals.fatigued = true));
}

pub(super) fn heal(battle: &mut Battle, who: Id, amount: i32) {
    let before = *battle.get::<Vitals>(who);
    if before.dead {
        return battle.emit(who, Fact::BeyondHealing);
    }
    changing_health(battle, who, |battle| {
        let hp = (before.hp + amount).min(battle.sheet(who).hp);
        let nonlethal = (before.nonlethal - amount).max(0);
        let (stable, fatigued) = (before.stable || amount > 0, before.fatigued && nonlethal > 0);
        battle.set(who, Vitals { hp, nonlethal, stable, fatigued, dead: false });
        battle.emit(who, Fact::Healed((hp - before.hp).max(before.nonlethal - nonlethal)));
    });
}

pub(super) fn stabilise(battle: &mut Battle, who: Id) {
    let vitals = *battle.get::<Vitals>(who);
    if vitals.dead || vitals.stable || !is_down(battle, who) || battle.get::<Breath>(who).drowning.is_some() {
        return;
    }
    let check = conditions::con_check(battle, who, RollKind::Stabilize, battle.numbers().stabilize_dc.into());
    if battle.roll(check.plus("hit points", vitals.hp)).passed() {
        battle.set(who, Vitals { stable: true, ..vitals });
        battle.emit(who, Fact::Became(Condition::Stable));
    } else {
        harm(battle, who, 1, false, Some(Danger::Bleeding));
    }
}
