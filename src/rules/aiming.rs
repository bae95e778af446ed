//! The roll to hit, for weapons, maneuvers and spells: how the two stand, reach, cover and threats.

use super::defence::{self, Defence};
use super::three_action::cards;
use super::{attack, conditions, cover, missiles, opportunity, senses, tactics, thac0};
use crate::battle::{
    Ability, Attack, Battle, Check, Condition, Cover, Criticals, DamageType, Id, Outcome, Refusal, RollKind, Trait,
    Waiver,
};
use crate::space::{Body, Feet};

/// What a piercing attack takes in place of the surface's cover.
const PIERCE_SURFACE: i32 = 2;
const FLANKING: i32 = 2;
const UNSEEN_ATTACKER: i32 = 2;
const PRONE_ATTACKER: i32 = -4;

fn is_flanking(battle: &Battle, who: Id, target: Id) -> bool {
    let (body, middle) = (battle.body(who), battle.body(target));
    battle.bodies().any(|(ally, place)| {
        ally != who
            && ally != target
            && battle.are_allies(who, ally)
            && opportunity::threat(battle, ally, middle).is_some()
            && middle.is_between(body, place)
    })
}

fn bonus(applies: bool, value: i32) -> i32 {
    value * i32::from(applies)
}

/// Adds the attacker's own balance, stance and footing.
fn with_posture(battle: &Battle, check: Check, is_melee: bool) -> Check {
    let (who, numbers) = (check.who, battle.numbers());
    let is_clumsy = numbers.off_balance_is_flat_footed && conditions::has(battle, who, Condition::OffBalance);
    let is_hindered_already = check.modifiers.iter().any(|modifier| modifier.reason == "water");
    check
        .plus("off-balance", bonus(is_clumsy && !is_hindered_already, -i32::from(numbers.water_attack_penalty)))
        .plus("stance", tactics::stance_penalty(battle, who))
        .plus("prone", bonus(is_melee && battle.has(who, Trait::Prone), PRONE_ATTACKER))
}

/// A weapon's roll, with its wielder's wounds and effects, and the water's drag.
fn wielding(battle: &Battle, who: Id, target: Option<Id>, weapon: &Attack) -> Check {
    let ability = if weapon.is_melee() { Ability::Str } else { Ability::Dex };
    let drag = -i32::from(battle.numbers().water_attack_penalty);
    conditions::check(battle, who, RollKind::Attack, ability, weapon.bonus.into(), 0)
        .plus("water", bonus(attack::is_halved(battle, who, target, weapon), drag))
}

/// All of a weapon's bonus to hit that does not depend on the target.
pub fn weapon_bonus(battle: &Battle, who: Id, weapon: &Attack) -> i32 {
    with_posture(battle, wielding(battle, who, None, weapon), weapon.is_melee()).modifier()
}

/// Completes any attack roll with how the two stand, and the defence that it must meet.
pub(super) fn confront(
    battle: &Battle,
    check: Check,
    target: Id,
    defence: Defence,
    is_melee: bool,
    is_unaware: bool,
) -> Check {
    let (who, numbers) = (check.who, battle.numbers());
    if numbers.descending_armor {
        return thac0::confront(battle, check, target);
    }
    let is_unseen = (defence::invisibility(battle, who) == defence::UNSEEN
        && !senses::has_blindsight_on(battle, target, who)
        && !battle.sheet(target).senses.see_invisible)
        || senses::is_in_the_dark(battle, target, who);
    let check = with_posture(battle, check, is_melee)
        .with_naturals()
        .plus("unseen", bonus(is_unseen, UNSEEN_ATTACKER))
        .plus("flanking", bonus(is_melee && is_flanking(battle, who, target), FLANKING))
        .plus(
            "target off-balance",
            bonus(conditions::has(battle, target, Condition::OffBalance), numbers.off_balance_bonus.into()),
        );
    defence::against(battle, check, target, defence, is_melee, is_unaware || is_unseen)
}

/// The cover that an attack must get past, and the penalty if it pierces the surface instead.
fn least_cover(battle: &Battle, from: Body, to: Body, pierces: bool) -> (Cover, i32) {
    let (obstacles, surface) = (cover::from_obstacles(battle, from, to), cover::from_surface(battle, from, to));
    let cost = |cover| cover::ac_bonus(cover).unwrap_or(i32::MAX - PIERCE_SURFACE);
    if pierces && cost(obstacles) + PIERCE_SURFACE < cost(surface) {
        (obstacles, -PIERCE_SURFACE)
    } else {
        (obstacles.max(surface), 0)
    }
}

/// Whether the target is in this weapon's reach, and has less than total cover against it.
pub(super) fn is_open_to(battle: &Battle, who: Id, target: Id, weapon: &Attack) -> bool {
    let (from, to) = (battle.body(who), battle.body(target));
    from.distance(to) <= attack::reach(battle, who, weapon)
        && least_cover(battle, from, to, weapon.damage_type == DamageType::Piercing).0 != Cover::Total
}

/// Refuses a target that is out of reach or has total cover, and adds any other cover to the check.
pub(super) fn take_aim(
    battle: &Battle,
    check: Check,
    target: Id,
    (what, reach): (&str, Feet),
    pierces: bool,
) -> Result<Check, Refusal> {
    let (from, to, name) = (battle.body(check.who), battle.body(target), battle.name(target));
    let distance = from.distance(to);
    battle.forbid(Waiver::Rule, distance > reach, || {
        format!("{name} is {distance} away, and the {what} reaches {reach}")
    })?;
    let (cover, penalty) = least_cover(battle, from, to, pierces);
    battle.forbid(Waiver::Rule, cover == Cover::Total, || format!("{name} has total cover"))?;
    Ok(check.plus("surface", penalty).harder("cover", cover::ac_bonus(cover).unwrap_or(0)))
}

pub(super) fn to_hit(
    battle: &Battle,
    who: Id,
    target: Id,
    weapon: &Attack,
    pulls_blow: bool,
) -> Result<Check, Refusal> {
    let (numbers, name) = (battle.numbers(), battle.name(who));
    battle.forbid(Waiver::Rule, weapon.hands > 1 && battle.is(who, "grappled"), || {
        format!("{name} is grappled, and the {} takes two hands", weapon.name)
    })?;
    let check = wielding(battle, who, Some(target), weapon)
        .plus("nonlethal", -i32::from(numbers.nonlethal_penalty) * i32::from(pulls_blow));
    let check =
        confront(battle, check, target, missiles::defence_met(battle, who, target, weapon), weapon.is_melee(), false);
    let check = take_aim(
        battle,
        check,
        target,
        (&weapon.name, attack::reach(battle, who, weapon)),
        weapon.damage_type == DamageType::Piercing,
    )?;
    if weapon.is_melee() { Ok(check) } else { missiles::aim(battle, check, target, weapon) }
}

/// Rolls to hit and against concealment, then to confirm a threat. Gives whether the hit is critical, or how it missed.
pub(super) fn roll_to_hit(battle: &mut Battle, to_hit: Check, target: Id, threat: u8) -> Result<(bool, u32), Outcome> {
    let (who, roll) = (to_hit.who, battle.roll(to_hit.clone()));
    if !roll.passed() {
        return Err(Outcome::Miss);
    }
    if !defence::finds_mark(battle, who, target) {
        return Err(Outcome::Concealed);
    }
    let (natural, style) = (roll.natural(), battle.numbers().criticals);
    let threat = if style == Criticals::Cards { threat.max(cards::LOWEST_THREAT) } else { threat };
    let threatens =
        style != Criticals::Off && natural >= u32::from(threat) && !battle.sheet(target).is_immune_to("critical");
    let is_sure = style == Criticals::Cards && natural == 20;
    Ok((threatens && (is_sure || battle.roll(Check { kind: RollKind::Confirm, ..to_hit }).passed()), natural))
}
