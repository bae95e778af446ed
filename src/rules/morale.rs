//! Losing nerve, and rallying.

use super::conditions::{self, is_dead, is_unconscious};
use super::effects;
use super::vitals::full_hp;
use crate::battle::{Ability, Battle, Condition, Cue, Encounter, Fact, Id, RollKind, Trait, Vitals};

const SHAKEN: &str = "shaken";

/// Everyone on its side, but for dropped things.
fn side_of(battle: &Battle, who: Id) -> Vec<Id> {
    let is_comrade =
        |&other: &Id| battle.sheet(other).side == battle.sheet(who).side && !battle.sheet(other).is_object();
    battle.creatures().into_iter().filter(is_comrade).collect()
}

fn passes(battle: &mut Battle, who: Id) -> bool {
    let check = conditions::mental_check(battle, who, RollKind::Morale, Ability::Wis);
    let passed = battle.roll(check).passed();
    if passed {
        battle.emit(who, Fact::KeptNerve);
    }
    passed
}

fn test(battle: &mut Battle, who: Id) {
    let sheet = battle.sheet(who);
    // Their types make them immune to whatever affects the mind, though a stat block may not say so.
    let is_unliving = ["undead", "construct"].iter().any(|kind| sheet.kind.eq_ignore_ascii_case(kind));
    let is_fearless = !sheet.morale || is_unliving || sheet.int.0.is_none() || sheet.is_immune_to("fear");
    if is_fearless || is_unconscious(battle, who) || battle.get::<Encounter>(who).has_lost_nerve || passes(battle, who)
    {
        return;
    }
    battle.update(who, |so_far: &mut Encounter| so_far.has_lost_nerve = true);
    effects::inflict(battle, who, SHAKEN, None);
    if side_of(battle, who).into_iter().all(|other| battle.has(other, Trait::Fear) || is_unconscious(battle, other)) {
        battle.emit(who, Fact::Cue(Cue::SideBroken));
    }
}

fn try_to_rally(battle: &mut Battle, who: Id) {
    if battle.get::<Encounter>(who).has_lost_nerve && !is_unconscious(battle, who) {
        if passes(battle, who) {
            rally(battle, who);
        } else {
            battle.emit(who, Fact::Checked { name: "rally".into(), success: Some(false) });
        }
    }
}

/// Ends the fear that a failed check brought, if there is any.
pub(super) fn rally(battle: &mut Battle, who: Id) {
    if battle.get::<Encounter>(who).has_lost_nerve {
        battle.update(who, |so_far: &mut Encounter| so_far.has_lost_nerve = false);
        effects::end(battle, who, SHAKEN);
    }
}

/// Rolls whatever a change in one creature's health calls for. It had the conditions `before`, and `hp`.
pub(super) fn react(battle: &mut Battle, who: Id, before: &[Condition], hp: i32) {
    let now = battle.get::<Vitals>(who).hp;
    let (was_dead, is_dead_now) = (before.contains(&Condition::Dead), conditions::has(battle, who, Condition::Dead));
    if !battle.numbers().morale || battle.fight().is_none() || (now == hp && was_dead == is_dead_now) {
        return;
    }
    let crossed = |condition| (before.contains(&condition), conditions::has(battle, who, condition));
    let crossings = [Condition::Wounded, Condition::Disabled].map(crossed);
    if now == full_hp(battle, who) {
        rally(battle, who);
    } else if now < hp && crossings.contains(&(false, true)) {
        test(battle, who);
    } else if now > hp && crossings.contains(&(true, false)) {
        try_to_rally(battle, who);
    }
    if was_dead == is_dead_now {
        return;
    }
    let (side, is_mourned) = (side_of(battle, who), battle.sheet(who).leader || battle.sheet(who).is_player());
    let slain = side.iter().filter(|&&other| is_dead(battle, other)).count();
    let tips_half = slain == side.len() / 2 + 1 && !side.iter().any(|&other| battle.sheet(other).leader);
    for other in side.into_iter().filter(|&other| other != who) {
        match is_dead_now {
            true if is_mourned || tips_half => test(battle, other),
            false if is_mourned => try_to_rally(battle, other),
            _ => {}
        }
    }
}
