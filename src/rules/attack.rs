//! An attack with a weapon or the body, with the water's penalties; and how many a turn allows.

use super::conditions::{self, is_dead, is_helpless};
use super::defence::{self, Defence};
use super::three_action::{cards, pips};
use super::{
    actions, breath, cover, effects, gear, grapple, missiles, opportunity, powers, senses, sets, swim, tactics, thac0,
    turns, vitals,
};
use crate::battle::{
    Ability, Attack, AttackKind, Battle, Check, Condition, Cost, Cover, Criticals, Cue, DamageType, Fact, Feat, Id,
    Outcome, Refusal, RollKind, Stat, Trait, Turn, Waiver, did_you_mean, is_same_name,
};
use crate::space::{Feet, Medium};

/// What a piercing attack takes in place of the surface's cover.
const PIERCE_SURFACE: i32 = 2;
const FLANKING: i32 = 2;
const UNSEEN_ATTACKER: i32 = 2;
const PRONE_ATTACKER: i32 = -4;
/// For each later attack with a weapon, and for natural attacks beside one.
pub(super) const LATER_ATTACK: i32 = -5;

pub fn reach(battle: &Battle, who: Id, weapon: &Attack) -> Feet {
    match weapon.is_melee() {
        true => weapon.reach.map_or_else(|| battle.reach(who), |feet| Feet(feet.into())),
        false => missiles::longest_range(weapon),
    }
}

/// The attacks that it has not dropped, each with its place on the sheet.
pub(super) fn in_hand(battle: &Battle, who: Id) -> impl Iterator<Item = (usize, &Attack)> {
    battle.sheet(who).attacks.iter().enumerate().filter(move |(_, weapon)| !gear::has_dropped(battle, who, weapon))
}

/// The named attack; or else the first that is still to be made this turn and reaches the target.
pub(super) fn choose(battle: &Battle, who: Id, target: Id, name: Option<&str>) -> Result<(usize, Attack), Refusal> {
    let (sheet, distance) = (battle.sheet(who), battle.body(who).distance(battle.body(target)));
    let chosen = match name {
        None => in_hand(battle, who)
            .min_by_key(|&(index, weapon)| {
                (!is_still_to_make(battle, who, Some(index)), reach(battle, who, weapon) < distance, !weapon.is_melee())
            })
            .ok_or_else(|| format!("{} has no attacks", sheet.name())),
        Some(name) => {
            sheet.attacks.iter().enumerate().find(|(_, weapon)| is_same_name(&weapon.name, name)).ok_or_else(|| {
                format!(
                    "{} has no attack called `{name}`{}",
                    sheet.name(),
                    did_you_mean(name, sheet.attacks.iter().map(|weapon| &weapon.name))
                )
            })
        }
    };
    let (index, weapon) = chosen?;
    battle.forbid(Waiver::Rule, gear::has_dropped(battle, who, weapon), || {
        format!("{} has dropped the {}", sheet.name(), weapon.name)
    })?;
    Ok((index, weapon.clone()))
}

/// Where a natural attack is counted in `Turn`. A weapon or a maneuver has no such place.
fn natural_slot(battle: &Battle, who: Id, index: Option<usize>) -> Option<usize> {
    index.filter(|&index| battle.sheet(who).attacks[index].kind == AttackKind::Natural).map(|index| index.min(7))
}

fn has_attacked(turn: &Turn) -> bool {
    turn.strikes > 0 || turn.natural_strikes != [0; 8]
}

fn is_still_to_make(battle: &Battle, who: Id, index: Option<usize>) -> bool {
    let (sheet, turn) = (battle.sheet(who), battle.get::<Turn>(who));
    match natural_slot(battle, who, index).zip(index) {
        _ if battle.numbers().action_pips => actions::left(battle, who) > 0,
        Some((slot, index)) => turn.natural_strikes[slot] < sheet.attacks[index].count,
        None => i16::from(turn.strikes) < 1 + ((sheet.bab - 1) / 5).clamp(0, 3),
    }
}

fn strikes_made(turn: &Turn) -> u32 {
    turn.natural_strikes.iter().chain([&turn.strikes]).map(|&count| u32::from(count)).sum()
}

/// Spends one of the turn's attacks on `deed`, which is told the penalty that it carries. The first is
/// a standard action, and a second makes it a full attack.
pub(super) fn take_attack(
    battle: &mut Battle,
    who: Id,
    index: Option<usize>,
    deed: impl FnOnce(&mut Battle, i32) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    battle.forbid(Waiver::Rule, battle.fight().is_none(), || "no fight has started".into())?;
    if pips::are_counted(battle, who) {
        return pips::take_attack(battle, who, deed);
    }
    let (turn, slot, name) = (*battle.get::<Turn>(who), natural_slot(battle, who, index), battle.name(who));
    let is_own_turn = battle.active() == Some(who);
    let count = |battle: &mut Battle| {
        battle.update(who, |turn: &mut Turn| {
            let made = slot.map_or(&mut turn.strikes, |slot| &mut turn.natural_strikes[slot]);
            *made = made.saturating_add(is_own_turn.into());
        });
    };
    if !is_own_turn || !has_attacked(&turn) {
        return actions::take(battle, who, Cost::Standard, |battle| {
            count(battle);
            deed(battle, 0)
        });
    }
    actions::require_able(battle, who)?;
    let (has_more, begins_full_attack) = (is_still_to_make(battle, who, index), strikes_made(&turn) == 1);
    let has_room = has_more && (!begins_full_attack || actions::left(battle, who) > 0);
    battle.forbid(Waiver::Actions, !has_room, || {
        format!("{name} has used this turn's standard action, and has no further attack")
    })?;
    battle.forbid(Waiver::Rule, breath::air_left(battle, who) == Some(0), || {
        format!("{name} has 0 air, and cannot make a full attack")
    })?;
    if begins_full_attack {
        actions::spend_move(battle, who);
    }
    count(battle);
    let later = if slot.is_some() { turn.strikes.min(1) } else { turn.strikes };
    deed(battle, if has_more { LATER_ATTACK * i32::from(later) } else { 0 })
}

/// The same for a maneuver that takes a standard action, where turns have those.
pub(super) fn take_maneuver(
    battle: &mut Battle,
    who: Id,
    deed: impl FnOnce(&mut Battle, i32) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    if pips::are_counted(battle, who) {
        return pips::take_attack(battle, who, deed);
    }
    actions::take(battle, who, Cost::Standard, |battle| deed(battle, 0))
}

pub(super) fn carry_out(
    battle: &mut Battle,
    who: Id,
    target: Id,
    weapon: Option<&str>,
    nonlethal: bool,
) -> Result<(), Refusal> {
    if who == target {
        return Err(Refusal::new(format!("{} needs another creature to attack", battle.name(who))));
    }
    // A player who keeps their own sheet need not have listed a weapon.
    let (index, weapon) = if battle.sheet(who).attacks.is_empty() && battle.sheet(who).is_trusted() {
        (None, Attack::plain("weapon".into()))
    } else {
        choose(battle, who, target, weapon).map(|(index, weapon)| (Some(index), weapon))?
    };
    take_attack(battle, who, index, |battle, penalty| {
        (sets::of(battle).strike)(battle, who, target, &weapon, ("later attack", penalty), nonlethal)
    })
}

/// Every attack of the named weapon, or every natural attack that reaches, until the target falls.
pub(super) fn full_attack(battle: &mut Battle, who: Id, target: Id, weapon: Option<&str>) -> Result<(), Refusal> {
    turns::require_fight(battle)?;
    actions::require(battle, who, Cost::Full)?;
    let (first, weapon) = choose(battle, who, target, weapon)?;
    let was_helpless = is_helpless(battle, target);
    let mut next = Some((first, weapon.clone()));
    while let Some((index, attack)) = next {
        // The air was tested above, and the first blow may take the last of it.
        let swing = |battle: &mut Battle| {
            take_attack(battle, who, Some(index), |battle, penalty| {
                (sets::of(battle).strike)(battle, who, target, &attack, ("later attack", penalty), false)
            })
        };
        if has_attacked(battle.get(who)) { battle.overruled(swing) } else { swing(battle) }?;
        let distance = battle.body(who).distance(battle.body(target));
        let is_in_routine = |&(index, other): &(usize, &Attack)| {
            let belongs = if weapon.kind == AttackKind::Natural { other.kind == weapon.kind } else { index == first };
            belongs && is_still_to_make(battle, who, Some(index)) && reach(battle, who, other) >= distance
        };
        let is_over = battle.active() != Some(who)
            || is_helpless(battle, who)
            || is_dead(battle, target)
            || is_helpless(battle, target) != was_helpless;
        next = in_hand(battle, who)
            .find(is_in_routine)
            .filter(|_| !is_over)
            .map(|(index, attack)| (index, attack.clone()));
    }
    Ok(())
}

/// Whether the water halves this blow: a swing, or any blow from someone off-balance.
pub fn is_halved(battle: &Battle, who: Id, target: Option<Id>, weapon: &Attack) -> bool {
    let (sheet, is_submerged) = (battle.sheet(who), |id| battle.terrain().immersion(battle.body(id)) == Medium::Water);
    let is_born_to_it = weapon.kind == AttackKind::Natural && sheet.is_sea_born() && sheet.speed.swim > 0;
    let is_free =
        weapon.is_melee() && (battle.has(who, Trait::FreedomOfMovement) || sheet.has_feat(Feat::AquadynamicFocus));
    (swim::is_in_water(battle, who) || target.is_some_and(is_submerged))
        && weapon.damage_type.is_physical()
        && (weapon.damage_type != DamageType::Piercing || conditions::has(battle, who, Condition::OffBalance))
        && !(is_born_to_it || is_free || (weapon.underwater && weapon.damage_type != DamageType::Piercing))
}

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
    let is_clumsy = numbers.off_balance_is_flat_footed && conditions::has(battle, who, Condition::OffBalance);
    let is_hindered_already = check.modifiers.iter().any(|modifier| modifier.reason == "water");
    let bonus = |applies: bool, value: i32| value * i32::from(applies);
    let check = check
        .with_naturals()
        .plus("off-balance", bonus(is_clumsy && !is_hindered_already, -i32::from(numbers.water_attack_penalty)))
        .plus("stance", tactics::stance_penalty(battle, who))
        .plus("prone", bonus(is_melee && battle.has(who, Trait::Prone), PRONE_ATTACKER))
        .plus("unseen", bonus(is_unseen, UNSEEN_ATTACKER))
        .plus("flanking", bonus(is_melee && is_flanking(battle, who, target), FLANKING))
        .plus(
            "target off-balance",
            bonus(conditions::has(battle, target, Condition::OffBalance), numbers.off_balance_bonus.into()),
        );
    defence::against(battle, check, target, defence, is_melee, is_unaware || is_unseen)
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
    let (obstacles, surface) = (cover::from_obstacles(battle, from, to), cover::from_surface(battle, from, to));
    let cost = |cover| cover::ac_bonus(cover).unwrap_or(i32::MAX - PIERCE_SURFACE);
    let (cover, penalty) = if pierces && cost(obstacles) + PIERCE_SURFACE < cost(surface) {
        (obstacles, -PIERCE_SURFACE)
    } else {
        (obstacles.max(surface), 0)
    };
    battle.forbid(Waiver::Rule, cover == Cover::Total, || format!("{name} has total cover"))?;
    Ok(check.plus("surface", penalty).harder("cover", cover::ac_bonus(cover).unwrap_or(0)))
}

fn to_hit(battle: &Battle, who: Id, target: Id, weapon: &Attack, pulls_blow: bool) -> Result<Check, Refusal> {
    let (numbers, name) = (battle.numbers(), battle.name(who));
    battle.forbid(Waiver::Rule, weapon.hands > 1 && battle.is(who, "grappled"), || {
        format!("{name} is grappled, and the {} takes two hands", weapon.name)
    })?;
    let ability = if weapon.is_melee() { Ability::Str } else { Ability::Dex };
    let check = conditions::check(battle, who, RollKind::Attack, ability, weapon.bonus.into(), 0)
        .plus(
            "water",
            -i32::from(numbers.water_attack_penalty) * i32::from(is_halved(battle, who, Some(target), weapon)),
        )
        .plus("nonlethal", -i32::from(numbers.nonlethal_penalty) * i32::from(pulls_blow));
    let check =
        confront(battle, check, target, missiles::defence_met(battle, who, target, weapon), weapon.is_melee(), false);
    let check = take_aim(
        battle,
        check,
        target,
        (&weapon.name, reach(battle, who, weapon)),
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

/// Ends what lasted only until an attack was made.
pub(super) fn aftermath(battle: &mut Battle, who: Id, target: Id) {
    effects::end_with_trait(battle, who, Trait::EndsOnAttack);
    effects::end_with_trait(battle, target, Trait::EndsWhenAttacked);
    if defence::is_feinted_by(battle, target, who) {
        effects::end(battle, target, "feinted");
    }
    if battle.sheet(who).hidden {
        battle.emit(who, Fact::Cue(Cue::StillHidden));
    }
}

/// One attack, with one more modifier, whatever paid for it.
pub(super) fn strike(
    battle: &mut Battle,
    who: Id,
    target: Id,
    weapon: &Attack,
    extra: (&'static str, i32),
    nonlethal: bool,
) -> Result<(), Refusal> {
    tactics::commit_to_stance(battle, who)?;
    let pulls_blow = nonlethal && !weapon.is("nonlethal");
    to_hit(battle, who, target, weapon, pulls_blow)?;
    if !weapon.is_melee() && opportunity::provoke(battle, who).is_none() {
        return Ok(());
    }
    // An attack of opportunity may have changed how the two stand.
    let Ok(check) = to_hit(battle, who, target, weapon, pulls_blow) else { return Ok(()) };
    let (check, halved) =
        (check.plus(extra.0, extra.1), is_halved(battle, who, Some(target), weapon) && !weapon.is("grab"));
    let (nonlethal, is_firearm) = (nonlethal || weapon.is("nonlethal"), weapon.kind == AttackKind::Firearm);
    let hit = |damage, critical, absorbed| Outcome::Hit { damage, halved, critical, nonlethal, absorbed };
    let (mut penetrates, mut cards_for) = (false, None);
    let outcome = match battle.take_word(&check, target, halved) {
        Some(0) => Outcome::Miss,
        Some(damage) => Outcome::Hit { damage, halved: false, critical: false, nonlethal, absorbed: 0 },
        None => roll_to_hit(battle, check, target, weapon.threat).map_or_else(
            |miss| miss,
            |(critical, natural)| {
                penetrates = natural == 20 && missiles::defence_met(battle, who, target, weapon) == Defence::Touch;
                cards_for = cards::are_drawn(battle, critical).then_some(natural);
                let total = roll_damage(battle, who, weapon, critical);
                let dealt = if halved { total / 2 } else { total }.max(1);
                let damage = defence::let_through(battle, target, dealt, weapon.damage_type, Some(weapon));
                hit(damage, critical, dealt - damage)
            },
        ),
    };
    let fact = Fact::Attacked { target, weapon: weapon.name.clone(), is_ranged: !weapon.is_melee(), outcome };
    let was_dead = is_dead(battle, target);
    match outcome {
        Outcome::Hit { damage, .. } => vitals::blow(battle, target, damage, nonlethal, (who, fact)),
        _ => battle.emit(who, fact),
    }
    let (numbers, is_kill) = (
        battle.numbers(),
        matches!(outcome, Outcome::Hit { critical: true, .. }) && !was_dead && is_dead(battle, target),
    );
    let pierced_armor =
        matches!(outcome, Outcome::Hit { .. }) && missiles::defence_met(battle, who, target, weapon) == Defence::Touch;
    let cues = [
        (is_kill && numbers.story_cues && battle.sheet(who).is_player(), Cue::CriticalKill),
        (is_firearm && penetrates && numbers.firearms, Cue::Penetration),
        (pierced_armor && numbers.firearms, Cue::Shielded),
        (is_firearm && !weapon.underwater && swim::is_in_water(battle, who), Cue::WetPowder),
    ];
    cues.into_iter().filter(|(applies, _)| *applies).for_each(|(_, cue)| battle.emit(who, Fact::Cue(cue)));
    if let Some(natural) = cards_for {
        cards::draw(battle, who, weapon.multiplier, natural);
    }
    aftermath(battle, who, target);
    if matches!(outcome, Outcome::Hit { .. }) && !is_dead(battle, target) {
        for rider in &weapon.riders {
            powers::ride_hit(battle, who, target, &cards::maximised_if(cards_for.is_some(), rider));
        }
        if weapon.is("grab") {
            grapple::grab(battle, who, target);
        }
    }
    Ok(())
}

pub(super) fn roll_damage(battle: &mut Battle, who: Id, weapon: &Attack, critical: bool) -> i32 {
    let is_maximised = cards::are_drawn(battle, critical);
    let (dice, times) = if critical && !is_maximised {
        (missiles::critical_dice(battle, weapon), weapon.multiplier.into())
    } else {
        (weapon.damage, 1)
    };
    let muscle =
        matches!(weapon.kind, AttackKind::Melee | AttackKind::Natural | AttackKind::Thrown).then_some(Ability::Str);
    let extras = conditions::terms(battle, who, &[Stat::Damage], muscle)
        .into_iter()
        .chain([("stance".into(), tactics::stance_damage(battle, who, weapon))]);
    let check =
        extras.fold(Check::new(who, RollKind::Damage, dice), |check, (name, value)| check.plus(name, value * times));
    if is_maximised { cards::damage(battle, check, weapon.multiplier) } else { battle.roll(check).total() }
}
