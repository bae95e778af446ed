//! Attacks in the old games, where armor class counts down and the water hinders no weapon.

use super::conditions::{self, is_dead, is_helpless};
use super::{aiming, attack, defence, powers, vitals};
use crate::battle::{Attack, Battle, Blow, Check, DamageType, Dice, Fact, Id, Outcome, Refusal, RollKind, Stat, Trait};
use crate::space::Feet;

const HELPLESS: i32 = 4;

/// Makes an attack roll's target the attacker's THAC0 less the defender's armor class.
pub(super) fn confront(battle: &Battle, check: Check, target: Id) -> Check {
    let (thac0, sheet) = (battle.sheet(check.who).thac0, battle.sheet(target));
    let lost_dexterity = i32::from(sheet.dex_mod.max(0)) * i32::from(battle.has(target, Trait::NoDex));
    let check = Check { target: Some(i32::from(thac0) - i32::from(sheet.ac)), ..check }
        .with_naturals()
        .plus("helpless target", HELPLESS * i32::from(is_helpless(battle, target)))
        .harder("lost Dex", -lost_dexterity);
    let changes = conditions::terms(battle, target, &[Stat::Ac, Stat::Dodge], None);
    changes.into_iter().fold(check, |check, (name, value)| check.harder(name, value))
}

/// The roll to hit, unless the target is out of reach or has total cover.
pub(super) fn aim(battle: &Battle, who: Id, target: Id, weapon: &Attack, reach: Feet) -> Result<Check, Refusal> {
    let check = Check::d20(who, RollKind::Attack, weapon.bonus.into(), 0);
    let check = confront(battle, conditions::affected(battle, check, &[Stat::Attack], None), target);
    aiming::take_aim(battle, check, target, (weapon.name.as_str(), reach), weapon.damage_type == DamageType::Piercing)
}

/// Gives the natural roll, and how it missed if it did.
pub(super) fn roll_to_hit(battle: &mut Battle, to_hit: Check, target: Id) -> (u32, Option<Outcome>) {
    let who = to_hit.who;
    let roll = battle.roll(to_hit);
    let miss = match roll.passed() {
        true => (!defence::finds_mark(battle, who, target)).then_some(Outcome::Concealed),
        false => Some(Outcome::Miss),
    };
    (roll.natural(), miss)
}

pub(super) fn damage(battle: &Battle, who: Id, dice: Dice) -> Check {
    conditions::affected(battle, Check::new(who, RollKind::Damage, dice), &[Stat::Damage], None)
}

pub(super) fn attacked(target: Id, weapon: &Attack, outcome: Outcome) -> Fact {
    Fact::Attacked { target, weapon: weapon.name.clone(), is_ranged: !weapon.is_melee(), outcome }
}

/// One blow. From the natural roll of a hit, `wound` gives the roll for damage and whether it is critical.
/// Gives the natural roll, which is 0 where a player's word is taken, and whether it hit.
pub(super) fn swing(
    battle: &mut Battle,
    to_hit: Check,
    target: Id,
    (weapon, nonlethal): (&Attack, bool),
    wound: impl FnOnce(&mut Battle, u32) -> (Check, bool),
) -> (u32, bool) {
    let who = to_hit.who;
    let hit = |damage, critical, absorbed| Outcome::Hit { damage, halved: false, critical, nonlethal, absorbed };
    let word = battle.take_word(who, |_| Blow {
        to_hit: to_hit.clone(),
        weapon: weapon.name.clone(),
        target,
        finds_flat_footed: false,
        halved: false,
    });
    let (natural, outcome) = match word {
        Some(0) => (0, Outcome::Miss),
        Some(damage) => (0, hit(damage, false, 0)),
        None => match roll_to_hit(battle, to_hit, target) {
            (natural, Some(miss)) => (natural, miss),
            (natural, None) => {
                let (check, critical) = wound(battle, natural);
                let dealt = battle.roll(check).total().max(1);
                let damage = defence::let_through(battle, target, dealt, weapon.damage_type, Some(weapon));
                (natural, hit(damage, critical, dealt - damage))
            }
        },
    };
    let (fact, has_hit) = (attacked(target, weapon, outcome), matches!(outcome, Outcome::Hit { .. }));
    match outcome {
        Outcome::Hit { damage, .. } => vitals::blow(battle, target, damage, nonlethal, (who, fact)),
        _ => battle.emit(who, fact),
    }
    attack::aftermath(battle, who, target);
    if has_hit && !is_dead(battle, target) {
        weapon.riders.iter().for_each(|rider| powers::ride_hit(battle, who, target, rider));
    }
    (natural, has_hit)
}

/// An attack with no criticals, and no penalty for being a later one.
pub(super) fn strike(
    battle: &mut Battle,
    who: Id,
    target: Id,
    weapon: &Attack,
    _: (&'static str, i32),
    nonlethal: bool,
) -> Result<(), Refusal> {
    let to_hit = aim(battle, who, target, weapon, attack::reach(battle, who, weapon))?;
    let nonlethal = nonlethal || weapon.is("nonlethal");
    swing(battle, to_hit, target, (weapon, nonlethal), |battle, _| (damage(battle, who, weapon.damage), false));
    Ok(())
}
