//! A melee attack, with the water's penalties.

use super::conditions::{self, fatigue_penalty, is_helpless, wound_penalty};
use super::cover::{self, Cover};
use super::vitals::{self, changing_health};
use super::{actions, swim};
use crate::battle::{
    Ability, Attack, AttackKind, Battle, Check, Command, Condition, DamageType, Effect, Fact, Id, Outcome, Refusal,
    RollKind, nearest,
};
use crate::space::{Feet, Medium};

/// What a piercing attack takes in place of the surface's cover.
const PIERCE_SURFACE_PENALTY: i32 = 2;
const HELPLESS_MELEE_BONUS: i32 = 4;
/// The modifier of a Dexterity of 0.
const NO_DEXTERITY: i32 = -5;

#[derive(Clone, Debug, PartialEq)]
pub struct AttackPlan {
    pub weapon: Attack,
    pub to_hit: Check,
    pub halved: bool,
}

pub fn reach(battle: &Battle, who: Id, weapon: &Attack) -> Feet {
    weapon.reach.map_or_else(|| battle.sheet(who).reach(), |feet| Feet(feet.into()))
}

/// The named attack, or else the first that reaches the target.
fn choose<'a>(battle: &'a Battle, who: Id, target: Id, name: Option<&str>) -> Result<&'a Attack, Refusal> {
    let sheet = battle.sheet(who);
    let Some(name) = name else {
        let distance = battle.body(who).distance(battle.body(target));
        let best =
            sheet.attacks.iter().min_by_key(|weapon| (!weapon.is_melee(), reach(battle, who, weapon) < distance));
        return best.ok_or_else(|| Refusal::new(format!("{} has no attacks", sheet.name())));
    };
    sheet.attacks.iter().find(|weapon| weapon.name.to_lowercase() == name.to_lowercase()).ok_or_else(|| {
        let hint =
            nearest(name, sheet.attacks.iter().map(|weapon| &weapon.name)).map(|n| format!("; did you mean `{n}`?"));
        Refusal::new(format!("{} has no attack called `{name}`{}", sheet.name(), hint.unwrap_or_default()))
    })
}

/// The target's cover, and the attacker's penalty for piercing the surface where that is the better choice.
fn cover_against(battle: &Battle, who: Id, target: Id, weapon: &Attack) -> (Cover, i32) {
    let (from, to) = (battle.body(who), battle.body(target));
    let (obstacles, surface) =
        (cover::from_obstacles(battle, from, to), cover::from_surface(battle.terrain(), from, to));
    let cost = |cover: Cover| cover.ac_bonus().unwrap_or(i32::MAX - PIERCE_SURFACE_PENALTY);
    if weapon.damage_type == DamageType::Piercing && cost(obstacles) + PIERCE_SURFACE_PENALTY < cost(surface) {
        (obstacles, PIERCE_SURFACE_PENALTY)
    } else {
        (obstacles.max(surface), 0)
    }
}

fn require_opening(battle: &Battle, who: Id, target: Id, weapon: &Attack, cover: Cover) -> Result<(), Refusal> {
    actions::require_standard(battle, who)?;
    let (name, distance) = (battle.name(target), battle.body(who).distance(battle.body(target)));
    let reach = reach(battle, who, weapon);
    if !weapon.is_melee() {
        Err(Refusal::new(format!("the {} is a missile, and the board plays only melee attacks", weapon.name)))
    } else if distance > reach {
        Err(Refusal::new(format!("{name} is {distance} away, and the {} reaches {reach}", weapon.name)))
    } else if cover == Cover::Total {
        Err(Refusal::new(format!("{name} has total cover")))
    } else {
        Ok(())
    }
}

/// Whether the water halves this blow: a swing, or any blow from someone off-balance.
pub fn is_halved(battle: &Battle, who: Id, target: Option<Id>, weapon: &Attack) -> bool {
    let (sheet, is_submerged) = (battle.sheet(who), |id| battle.terrain().immersion(battle.body(id)) == Medium::Water);
    let is_born_to_it = weapon.kind == AttackKind::Natural && sheet.is_sea_born() && sheet.speed.swim > 0;
    (is_submerged(who) || swim::is_afloat(battle, who) || target.is_some_and(is_submerged))
        && (weapon.damage_type != DamageType::Piercing || conditions::has(battle, who, Condition::OffBalance))
        && !(is_born_to_it || weapon.underwater || battle.has(who, Effect::FreedomOfMovement))
}

/// Makes the check's target the defender's armor class.
fn against(battle: &Battle, check: Check, target: Id) -> Check {
    let (sheet, is_helpless) = (battle.sheet(target), is_helpless(battle, target));
    let flat_footed = sheet.flat_footed.map_or(-sheet.dex.modifier().max(0), |ac| i32::from(ac) - i32::from(sheet.ac));
    let is_flat_footed = is_helpless || conditions::has(battle, target, Condition::FlatFooted);
    Check { target: Some(sheet.ac.into()), ..check }
        .harder("flat-footed", if is_flat_footed { flat_footed } else { 0 })
        .harder(
            "helpless",
            if is_helpless { NO_DEXTERITY - sheet.dex.modifier().min(0) - HELPLESS_MELEE_BONUS } else { 0 },
        )
        .harder("wounded", wound_penalty(battle, target))
        .harder("fatigued", fatigue_penalty(battle, target, Ability::Dex))
}

/// With `anyway`, the GM waives the turn, the action, reach and total cover.
pub fn plan(battle: &Battle, who: Id, target: Id, weapon: Option<&str>, anyway: bool) -> Result<AttackPlan, Refusal> {
    if who == target {
        return Err(Refusal::new(format!("{} needs another creature to attack", battle.name(who))));
    }
    let weapon = choose(battle, who, target, weapon)?;
    let (cover, surface_penalty) = cover_against(battle, who, target, weapon);
    if !anyway {
        require_opening(battle, who, target, weapon, cover).map_err(|refusal| {
            let [who, target] = [who, target].map(|id| battle.sheet(id).id.clone());
            refusal.or_else(Command::Attack { who, target, weapon: Some(weapon.name.clone()), anyway: true })
        })?;
    }
    let (numbers, is_off_balance) = (battle.numbers(), |id| conditions::has(battle, id, Condition::OffBalance));
    let (halved, is_swing) = (is_halved(battle, who, Some(target), weapon), weapon.damage_type != DamageType::Piercing);
    let hindrance = if halved && is_swing { Some("water") } else { is_off_balance(who).then_some("off-balance") };
    let to_hit = conditions::check(battle, who, RollKind::Attack, Ability::Str, weapon.bonus.into(), 0)
        .with_naturals()
        .plus(hindrance.unwrap_or_default(), hindrance.map_or(0, |_| -i32::from(numbers.water_attack_penalty)))
        .plus("surface", -surface_penalty)
        .plus("target off-balance", if is_off_balance(target) { numbers.off_balance_bonus.into() } else { 0 });
    let to_hit = against(battle, to_hit, target).harder("cover", cover.ac_bonus().unwrap_or(0));
    Ok(AttackPlan { weapon: weapon.clone(), to_hit, halved })
}

pub(super) fn carry_out(
    battle: &mut Battle,
    who: Id,
    target: Id,
    weapon: Option<&str>,
    anyway: bool,
) -> Result<(), Refusal> {
    let plan = plan(battle, who, target, weapon, anyway)?;
    if actions::require_standard(battle, who).is_ok() {
        actions::spend_standard(battle, who, |battle| strike(battle, who, target, plan));
    } else {
        strike(battle, who, target, plan);
    }
    Ok(())
}

fn strike(battle: &mut Battle, who: Id, target: Id, AttackPlan { weapon, to_hit, halved }: AttackPlan) {
    let roll = battle.roll(to_hit.clone());
    if !roll.passed() {
        return battle.emit(who, Fact::Attacked { target, weapon: weapon.name, outcome: Outcome::Miss });
    }
    let critical =
        roll.natural() >= weapon.threat.into() && battle.roll(Check { kind: RollKind::Confirm, ..to_hit }).passed();
    let times = if critical { weapon.multiplier.into() } else { 1 };
    let fatigue = fatigue_penalty(battle, who, Ability::Str) * times as i32;
    let total =
        battle.roll(Check::new(who, RollKind::Damage, weapon.damage.times(times)).plus("fatigued", fatigue)).total();
    let damage = if halved { total / 2 } else { total }.max(1);
    changing_health(battle, target, |battle| {
        vitals::wound(battle, target, damage, false);
        battle.emit(
            who,
            Fact::Attacked { target, weapon: weapon.name, outcome: Outcome::Hit { damage, halved, critical } },
        );
    });
}
