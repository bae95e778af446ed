//! What stands between an attack and a wound: armor class, concealment, reduction and resistance.

use super::conditions::{self, is_helpless, terms, wound_penalty};
use super::{areas, senses, tactics, thac0};
use crate::battle::{
    Ability, Attack, Battle, Check, Condition, DamageType, Dice, Effects, Id, Modifier, RollKind, Stat, Trait,
    is_same_name,
};
use crate::space::Medium;

/// The modifier of a Dexterity of 0.
const NO_DEXTERITY: i32 = -5;
/// For the helpless or prone: AC against melee is this much worse, and against missiles, if prone, better.
const SPRAWLED: i32 = 4;
const CONCEALED: i32 = 20;
pub(super) const UNSEEN: i32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Defence {
    Armor,
    Touch,
    Maneuver,
}

/// Makes the check's target one of the defender's defences. `is_unaware` denies it its Dexterity.
pub(super) fn against(
    battle: &Battle,
    check: Check,
    target: Id,
    defence: Defence,
    is_melee: bool,
    is_unaware: bool,
) -> Check {
    let (sheet, is_helpless) = (battle.sheet(target), is_helpless(battle, target));
    let (usual, stats): (i16, &[Stat]) = match defence {
        Defence::Armor => (sheet.ac, &[Stat::Ac]),
        Defence::Touch => (sheet.touch.unwrap_or(sheet.ac.min(10 + sheet.dex.modifier() as i16)), &[Stat::Ac]),
        Defence::Maneuver => (sheet.cmd, &[Stat::Ac, Stat::Cmd]),
    };
    let has = |condition| conditions::has(battle, target, condition);
    let is_denied = is_unaware
        || is_helpless
        || is_feinted_by(battle, target, check.who)
        || has(Condition::FlatFooted)
        || has(Condition::OffBalance)
        || battle.has(target, Trait::NoDex);
    let agility = sheet.flat_footed.map_or(sheet.dex.modifier().max(0), |ac| i32::from(sheet.ac) - i32::from(ac));
    let mut changes = terms(battle, target, stats, Some(Ability::Dex).filter(|_| !is_denied));
    // With its bonus gone already, lost Dexterity counts only where it leaves a penalty.
    let lost: i32 = terms(battle, target, &[], Some(Ability::Dex)).iter().map(|(_, value)| value).sum();
    let clumsiness = if is_helpless { 0 } else { (sheet.dex.modifier() + lost).min(0) - sheet.dex.modifier().min(0) };
    match is_denied {
        true => changes.extend([("flat-footed".into(), -agility), ("lost Dex".into(), clumsiness)]),
        false => changes.extend(
            terms(battle, target, &[Stat::Dodge], None)
                .into_iter()
                .chain([("stance".into(), tactics::stance_dodge(battle, target))]),
        ),
    }
    let sprawl = if is_melee { -SPRAWLED } else { 0 };
    let check = Check { target: Some(usual.into()), ..check }
        .harder("helpless", if is_helpless { NO_DEXTERITY - sheet.dex.modifier().min(0) + sprawl } else { 0 })
        .harder(
            "prone",
            if !battle.has(target, Trait::Prone) {
                0
            } else if is_melee {
                sprawl
            } else {
                SPRAWLED
            },
        )
        .harder("wounded", wound_penalty(battle, target));
    changes.into_iter().fold(check, |check, (name, value)| check.harder(name, value))
}

/// What its own state does to a creature's armor class against melee. Positive is harder to hit, in every game.
pub fn armor_changes(battle: &Battle, who: Id) -> Vec<Modifier> {
    let check = |attacker| Check::d20(attacker, RollKind::Attack, 0, 0);
    match battle.numbers().descending_armor {
        true => thac0::confront(battle, check(who), who).target_modifiers,
        false => against(battle, check(Id::SCENE), who, Defence::Armor, true, false).target_modifiers,
    }
}

/// A feint runs by the turns of whoever made it, and helps only them.
pub(super) fn is_feinted_by(battle: &Battle, target: Id, who: Id) -> bool {
    battle.get::<Effects>(target).0.iter().any(|active| active.effect.name == "feinted" && active.clock == who)
}

/// The chance in a hundred that invisibility hides a creature. Plain invisibility still shows as a
/// hollow in the water, and the bubble is made for just that.
pub(super) fn invisibility(battle: &Battle, who: Id) -> i32 {
    let is_submerged = battle.terrain().immersion(battle.body(who)) == Medium::Water;
    let [suited, unsuited] = if is_submerged {
        [Trait::InvisibilityBubble, Trait::Invisible]
    } else {
        [Trait::Invisible, Trait::InvisibilityBubble]
    };
    if battle.has(who, suited) { UNSEEN } else { CONCEALED * i32::from(battle.has(who, unsuited)) }
}

/// The chance in a hundred that an attack which would hit misses.
pub fn concealment(battle: &Battle, who: Id, target: Id) -> i32 {
    if senses::has_blindsight_on(battle, who, target) {
        return 0;
    }
    let (from, to) = (battle.body(who), battle.body(target));
    let is_lost_in_water = battle.terrain().immersion(to) == Medium::Water
        && Some(from.distance(to)) > battle.water().visibility
        && senses::ruling(battle, who, target).is_none();
    if is_lost_in_water || battle.has(who, Trait::Blind) || senses::is_in_the_dark(battle, who, target) {
        return UNSEEN;
    }
    let is_hazy = battle.has(target, Trait::Concealed) || areas::crossed(battle, from, to).any(|area| area.conceals);
    let invisibility = if battle.sheet(who).senses.see_invisible { 0 } else { invisibility(battle, target) };
    invisibility.max(CONCEALED * i32::from(is_hazy))
}

/// Rolls the miss chance, if there is one, and gives whether the attack finds its mark.
pub(super) fn finds_mark(battle: &mut Battle, who: Id, target: Id) -> bool {
    let chance = concealment(battle, who, target);
    let check = Check { target: Some(chance + 1), ..Check::new(who, RollKind::Miss, Dice::new(1, 100)) };
    chance == 0 || battle.roll(check.titled("Concealment")).passed()
}

/// The damage that gets through. As a rule, only weapons meet damage reduction.
pub(super) fn let_through(battle: &Battle, target: Id, amount: i32, kind: DamageType, weapon: Option<&Attack>) -> i32 {
    let sheet = battle.sheet(target);
    if sheet.is_immune_to(kind.as_ref()) {
        return 0;
    }
    let overcomes = |weakness: &String| {
        weakness.split(" and ").all(|part| {
            is_same_name(part, kind.as_ref())
                || weapon.is_some_and(|weapon| weapon.is(part) || (weapon.enhancement > 0 && part == "magic"))
        })
    };
    let is_reduced = (kind.is_physical() && weapon.is_some()) || battle.numbers().reduction_stops_energy;
    let reduction = sheet.dr.as_ref().filter(|dr| is_reduced && !dr.unless.iter().any(overcomes));
    let amount = if sheet.vulnerable.contains(&kind) { amount * 3 / 2 } else { amount };
    (amount - reduction.map_or(0, |dr| dr.amount.into()) - sheet.resist.get(&kind).copied().map_or(0, i32::from)).max(0)
}
