//! A turn's attacks: which comes next, how many there are, and what each costs.

use super::attack::{in_hand, reach};
use super::conditions::{is_dead, is_helpless};
use super::three_action::pips;
use super::{actions, aiming, breath, gear, sets, turns};
use crate::battle::{Attack, AttackKind, Battle, Cost, Id, Refusal, Turn, Waiver, did_you_mean, is_same_name};

/// For each later attack with a weapon, and for natural attacks beside one.
pub(super) const LATER_ATTACK: i32 = -5;

/// The named attack; or else the first that is still to be made this turn and reaches the target.
pub(super) fn choose(battle: &Battle, who: Id, target: Id, name: Option<&str>) -> Result<(usize, Attack), Refusal> {
    let (sheet, distance) = (battle.sheet(who), battle.body(who).distance(battle.body(target)));
    let chosen = match name {
        None => in_hand(battle, who)
            .min_by_key(|&(index, weapon)| {
                (!is_still_to_make(battle, who, Some(index)), reach(battle, who, weapon) < distance, !weapon.is_melee())
            })
            .ok_or_else(|| format!("{} has no attacks", battle.name(who))),
        Some(name) => {
            sheet.attacks.iter().enumerate().find(|(_, weapon)| is_same_name(&weapon.name, name)).ok_or_else(|| {
                format!(
                    "{} has no attack called `{name}`{}",
                    battle.name(who),
                    did_you_mean(name, sheet.attacks.iter().map(|weapon| &weapon.name))
                )
            })
        }
    };
    let (index, weapon) = chosen?;
    battle.forbid(Waiver::Rule, gear::has_dropped(battle, who, weapon), || {
        format!("{} has dropped the {}", battle.name(who), weapon.name)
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

/// A turn has attacks with weapons or `weaponless` natural attacks, and never both.
fn is_ruled_out(battle: &Battle, who: Id, index: Option<usize>) -> bool {
    let (attacks, turn) = (&battle.sheet(who).attacks, battle.get::<Turn>(who));
    let is_weaponless = |attack: &Attack| attack.kind == AttackKind::Natural && attack.is(Attack::WEAPONLESS);
    match index.map(|index| &attacks[index]) {
        None => false,
        Some(attack) if attack.kind == AttackKind::Natural => is_weaponless(attack) && turn.strikes > 0,
        Some(_) => attacks.iter().zip(turn.natural_strikes).any(|(attack, made)| made > 0 && is_weaponless(attack)),
    }
}

fn is_still_to_make(battle: &Battle, who: Id, index: Option<usize>) -> bool {
    let (sheet, turn) = (battle.sheet(who), battle.get::<Turn>(who));
    match natural_slot(battle, who, index).zip(index) {
        _ if battle.numbers().action_pips => actions::left(battle, who) > 0,
        _ if is_ruled_out(battle, who, index) => false,
        Some((slot, index)) => turn.natural_strikes[slot] < sheet.attacks[index].count,
        None => i32::from(turn.strikes) < 1 + ((i32::from(sheet.bab) - 1) / 5).clamp(0, 3),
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
    battle.forbid(Waiver::Actions, is_ruled_out(battle, who, index), || {
        format!("{name} cannot use a weapon and a weaponless attack in one turn")
    })?;
    let (has_more, begins_full_attack) = (is_still_to_make(battle, who, index), strikes_made(&turn) == 1);
    let has_room = has_more && (!begins_full_attack || actions::left(battle, who) > 0);
    battle.forbid(Waiver::Actions, !has_room, || {
        format!(
            "{name} has used this turn's {}, and can make no further attack",
            actions::name_of(battle, Cost::Standard)
        )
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
        let is_in_routine = |&(index, other): &(usize, &Attack)| {
            let belongs = if weapon.kind == AttackKind::Natural { other.kind == weapon.kind } else { index == first };
            belongs && is_still_to_make(battle, who, Some(index)) && aiming::is_open_to(battle, who, target, other)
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
