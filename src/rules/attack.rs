//! One attack with a weapon or the body: its reach, the water's toll, its damage, and what follows a hit.

use super::conditions::{self, is_dead};
use super::defence::{self, Defence};
use super::three_action::cards;
use super::{aiming, effects, gear, grapple, missiles, opportunity, powers, swim, tactics, vitals};
use crate::battle::{
    Ability, Attack, AttackKind, Battle, Blow, Check, Condition, Cue, DamageType, Fact, Feat, Id, Outcome, Refusal,
    RollKind, Stat, Trait,
};
use crate::space::{Feet, Medium};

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
    aiming::to_hit(battle, who, target, weapon, pulls_blow)?;
    if !weapon.is_melee() && opportunity::provoke(battle, who, "making a ranged attack").is_none() {
        return Ok(());
    }
    // An attack of opportunity may have changed how the two stand.
    let Ok(check) = aiming::to_hit(battle, who, target, weapon, pulls_blow) else { return Ok(()) };
    let (check, halved) =
        (check.plus(extra.0, extra.1), is_halved(battle, who, Some(target), weapon) && !weapon.is("grab"));
    let (nonlethal, is_firearm) = (nonlethal || weapon.is("nonlethal"), weapon.kind == AttackKind::Firearm);
    let hit = |damage, critical, absorbed| Outcome::Hit { damage, halved, critical, nonlethal, absorbed };
    let (mut penetrates, mut cards_for) = (false, None);
    let blow = |battle: &Battle| Blow {
        to_hit: check.clone(),
        weapon: weapon.name.clone(),
        target,
        finds_flat_footed: conditions::has(battle, target, Condition::FlatFooted),
        halved,
    };
    let word = battle.take_word(who, blow);
    let outcome = match word {
        Some(0) => Outcome::Miss,
        Some(damage) => Outcome::Hit { damage, halved: false, critical: false, nonlethal, absorbed: 0 },
        None => aiming::roll_to_hit(battle, check, target, weapon.threat).map_or_else(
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
