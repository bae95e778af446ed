//! Hit points, from a scratch to death.

use super::conditions::{self, is_dead, is_down, is_helpless, is_unconscious};
use super::{breath, effects, hero, morale, sets, settle};
use crate::battle::{
    Ability, Battle, Breath, Check, Condition, Cue, Danger, Dice, Encounter, Fact, Id, Links, RollKind, Save, Vitals,
};

/// A single blow of more than this, and of more than half its hit points, may kill outright.
const MASSIVE: i32 = 50;

/// Runs `change`, then tells of the conditions that it brought on, and deals with all that follows from them.
pub(super) fn changing_health(battle: &mut Battle, who: Id, change: impl FnOnce(&mut Battle)) {
    let (before, was_helpless, hp) =
        (conditions::all(battle, who), is_helpless(battle, who), battle.get::<Vitals>(who).hp);
    let (was_dead, was_awake) = (is_dead(battle, who), !is_unconscious(battle, who));
    change(battle);
    if !was_dead && is_dead(battle, who) {
        hero::cheat_death(battle, who, hp);
        let round = battle.clock().rounds;
        battle.update(who, |vitals: &mut Vitals| vitals.died_in_round = round);
    }
    let after = conditions::all(battle, who);
    // The gravest is enough: nobody needs telling that the dying are wounded too.
    if let Some(&gravest) = after.iter().find(|condition| !before.contains(condition)) {
        battle.emit(who, Fact::Became(gravest));
        story_cues(battle, who, was_awake);
    }
    match (was_awake, !is_unconscious(battle, who)) {
        (true, false) => {
            breath::empty_lungs(battle, who);
            if battle.get::<Links>(who).borne_by.is_some() {
                battle.emit(who, Fact::Cue(Cue::RiderOut));
            }
        }
        (false, true) => battle.emit(who, Fact::CameRound),
        _ => {}
    }
    if was_helpless != is_helpless(battle, who) {
        settle(battle, who);
    }
    morale::react(battle, who, &before, hp);
}

/// Reminds the GM of what the table does when a player character is brought low.
fn story_cues(battle: &mut Battle, who: Id, was_awake: bool) {
    if !battle.numbers().story_cues || !battle.sheet(who).is_player() {
        return;
    }
    let so_far = *battle.get::<Encounter>(who);
    let (is_wounded, is_disabled) =
        (conditions::has(battle, who, Condition::Wounded), battle.get::<Vitals>(who).hp <= 0);
    let (has_been_wounded, has_been_disabled) =
        (so_far.has_been_wounded || is_wounded, so_far.has_been_disabled || is_disabled);
    battle.set(who, Encounter { has_been_wounded, has_been_disabled, ..so_far });
    let cues = [
        (is_wounded && !so_far.has_been_wounded, Cue::MinorScar),
        (is_disabled && !so_far.has_been_disabled, Cue::LifeFlashes),
        (was_awake && is_unconscious(battle, who), Cue::LastWords { words: battle.sheet(who).con.0.unwrap_or(10) }),
    ];
    cues.into_iter().filter(|(applies, _)| *applies).for_each(|(_, cue)| battle.emit(who, Fact::Cue(cue)));
}

/// The hit points at which a creature dies.
pub(super) fn dead_at(battle: &Battle, who: Id) -> i32 {
    (sets::of(battle).dead_at)(battle, who)
}

pub(super) fn minus_con(battle: &Battle, who: Id) -> i32 {
    -conditions::score(battle, who, Ability::Con).unwrap_or(0)
}

/// Sets hit points, and with them whether the creature lives.
pub(super) fn set_hp(battle: &mut Battle, who: Id, hp: i32) {
    let dead = hp <= dead_at(battle, who) || battle.sheet(who).is_object();
    battle.update(who, |vitals: &mut Vitals| *vitals = Vitals { hp, dead, stable: hp > vitals.hp, ..*vitals });
}

/// The hit points that going from one Con score to another adds.
fn hp_from_con(battle: &Battle, who: Id, [before, after]: [i32; 2]) -> i32 {
    (after / 2 - before / 2) * i32::from(battle.sheet(who).level.max(1))
}

/// Its hit points when unhurt, with its Con as its effects leave it.
pub fn full_hp(battle: &Battle, who: Id) -> i32 {
    let sheet = battle.sheet(who);
    let scores = sheet.con.0.zip(conditions::score(battle, who, Ability::Con));
    sheet.hp + scores.map_or(0, |(own, now)| hp_from_con(battle, who, [own.into(), now]))
}

/// Runs a change of effects. Hit points follow the Con modifier, a point for each level, held air must
/// fit the lungs, and Con 0 is death.
pub(super) fn following_con(battle: &mut Battle, who: Id, change: impl FnOnce(&mut Battle)) {
    let con = |battle: &Battle| conditions::score(battle, who, Ability::Con);
    let before = con(battle);
    change(battle);
    let changed = before.zip(con(battle)).filter(|(before, after)| before != after && !is_dead(battle, who));
    let Some((before, after)) = changed else { return };
    let gain = hp_from_con(battle, who, [before, after]);
    set_hp(battle, who, battle.get::<Vitals>(who).hp + gain);
    let (full, lungs) = (full_hp(battle, who).max(0), breath::capacity(battle, who).unwrap_or(0));
    battle.update(who, |vitals: &mut Vitals| {
        (vitals.dead, vitals.nonlethal) = (vitals.dead || after == 0, vitals.nonlethal.min(full))
    });
    battle.update(who, |breath: &mut Breath| breath.air = breath.air.min(lungs));
}

/// `following_con`, with all that a change of health brings on.
pub(super) fn changing_effects(battle: &mut Battle, who: Id, change: impl FnOnce(&mut Battle)) {
    changing_health(battle, who, |battle| following_con(battle, who, change));
}

pub(super) fn kill(battle: &mut Battle, who: Id) {
    changing_health(battle, who, |battle| battle.update(who, |vitals: &mut Vitals| vitals.dead = true));
}

fn wound(battle: &mut Battle, who: Id, amount: i32, nonlethal: bool) {
    let vitals = *battle.get::<Vitals>(who);
    if vitals.dead || (nonlethal && battle.sheet(who).con.0.is_none()) {
        return;
    }
    // Nonlethal damage past a creature's full hit points is lethal.
    let bruising = if nonlethal { amount.min(full_hp(battle, who) - vitals.nonlethal).max(0) } else { 0 };
    battle.set(who, Vitals { nonlethal: vitals.nonlethal + bruising, ..vitals });
    if amount > bruising {
        set_hp(battle, who, vitals.hp - (amount - bruising));
    }
}

/// Takes damage off `who`, and tells of it with a fact about `teller`.
pub(super) fn hurt(battle: &mut Battle, who: Id, amount: i32, nonlethal: bool, (teller, fact): (Id, Fact)) {
    changing_health(battle, who, |battle| {
        wound(battle, who, amount, nonlethal);
        battle.emit(teller, fact);
    });
}

pub(super) fn harm(battle: &mut Battle, who: Id, amount: i32, nonlethal: bool, cause: Danger) {
    hurt(battle, who, amount, nonlethal, (who, Fact::Damaged { amount, nonlethal, cause: Some(cause) }));
}

/// `hurt`, from a single attack or spell, which may be massive.
pub(super) fn blow(battle: &mut Battle, who: Id, amount: i32, nonlethal: bool, telling: (Id, Fact)) {
    hurt(battle, who, amount, nonlethal, telling);
    let is_massive =
        amount > MASSIVE && amount * 2 > full_hp(battle, who) && !nonlethal && battle.sheet(who).con.0.is_some();
    if !is_massive || !battle.numbers().massive_damage || is_dead(battle, who) {
        return;
    }
    if !battle.roll(conditions::save(battle, who, RollKind::Massive, Save::Fort, 10 + amount / 10)).passed() {
        return kill(battle, who);
    }
    battle.emit(who, Fact::Withstood(Danger::MassiveDamage));
    if battle.numbers().story_cues && battle.sheet(who).is_player() {
        battle.emit(who, Fact::Cue(Cue::MajorScar));
    }
}

/// Damage by the GM's hand.
pub(super) fn deal(battle: &mut Battle, who: Id, amount: i32, nonlethal: bool) {
    blow(battle, who, amount, nonlethal, (who, Fact::Damaged { amount, nonlethal, cause: None }));
}

/// Makes damage that was dealt earlier another amount. It brings back one whom the mistake killed.
pub(super) fn correct(battle: &mut Battle, who: Id, [from, to]: [i32; 2], nonlethal: bool) {
    changing_health(battle, who, |battle| {
        let vitals = *battle.get::<Vitals>(who);
        if to > from {
            wound(battle, who, to - from, nonlethal);
        } else if nonlethal {
            battle.set(who, Vitals { nonlethal: (vitals.nonlethal - (from - to)).max(0), ..vitals });
        } else if !vitals.dead || vitals.hp <= dead_at(battle, who) {
            set_hp(battle, who, (vitals.hp + from - to).min(full_hp(battle, who)));
        }
        battle.emit(who, Fact::Corrected { from, to });
    });
}

/// Rolls the dice that the environment deals.
pub(super) fn roll_hazard(battle: &mut Battle, who: Id, dice: Dice) -> i32 {
    if dice.count == 0 { dice.plus } else { battle.roll(Check::new(who, RollKind::Hazard, dice)).total() }.max(0)
}

/// Nonlethal damage that leaves a creature fatigued until it is healed.
pub(super) fn exhaust(battle: &mut Battle, who: Id, amount: i32, cause: Danger) {
    harm(battle, who, amount, true, cause);
    if !battle.is(who, "fatigued") {
        effects::inflict(battle, who, "fatigued", None);
    }
}

pub(super) fn heal(battle: &mut Battle, who: Id, amount: i32) {
    let before = *battle.get::<Vitals>(who);
    if before.dead {
        return battle.emit(who, Fact::BeyondHealing);
    }
    if amount > 0 && breath::rescue(battle, who) {
        return;
    }
    let hp = (before.hp + amount).min(full_hp(battle, who)).max(before.hp);
    let nonlethal = (before.nonlethal - amount).max(0);
    changing_health(battle, who, |battle| {
        battle.set(who, Vitals { hp, nonlethal, stable: before.stable || amount > 0, ..before });
        battle.emit(who, Fact::Healed((hp - before.hp).max(before.nonlethal - nonlethal)));
    });
    effects::end(battle, who, "bleeding");
    if before.nonlethal > 0 && nonlethal == 0 {
        effects::end(battle, who, "fatigued");
    }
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
        harm(battle, who, 1, false, Danger::Bleeding);
    }
}
