//! Combat maneuvers, but for what happens once a grapple has begun.

use super::conditions::{self, is_helpless};
use super::defence::{self, Defence};
use super::route::Router;
use super::swim::{self, Challenge};
use super::{
    aiming, attack, balance, drift, effects, gear, grapple, movement, opportunity, require_variant, routine, tactics,
};
use crate::battle::{
    Ability, Attack, AttackKind, Battle, Check, Cue, Fact, Feat, Id, Links, Maneuver, Motion, Refusal, RollKind, Trait,
    Turn, Waiver, is_same_name,
};
use crate::space::{Cell, Feet, Medium, Step, straight_path};

const WRONG_HANDS: i32 = -4;
const APT_WEAPON: i32 = 2;
const NO_SWIM_SPEED: i32 = -2;
/// A result this much better brings another 5 ft or another round.
const DEGREE: i32 = 5;
const DIRTY_TRICKS: [&str; 6] = ["sickened", "blinded", "dazzled", "deafened", "entangled", "shaken"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Deft,
    Dirty,
    Powerful,
    Grapple,
}

const fn family(kind: Maneuver) -> Family {
    match kind {
        Maneuver::Trip | Maneuver::Disarm | Maneuver::Sunder | Maneuver::Drag | Maneuver::Reposition => Family::Deft,
        Maneuver::DirtyTrick | Maneuver::Steal => Family::Dirty,
        Maneuver::Shove | Maneuver::Overrun | Maneuver::Hamstring => Family::Powerful,
        Maneuver::Grapple => Family::Grapple,
    }
}

pub(super) fn carry_out(
    battle: &mut Battle,
    who: Id,
    target: Id,
    kind: Maneuver,
    detail: Option<&str>,
) -> Result<(), Refusal> {
    let replaces_attack = matches!(kind, Maneuver::Trip | Maneuver::Disarm | Maneuver::Sunder)
        || (family(kind) == Family::Deft && battle.numbers().maneuver_rework);
    if replaces_attack {
        return routine::take_attack(battle, who, None, |battle, penalty| {
            attempt(battle, who, target, kind, detail, ("later attack", penalty))
        });
    }
    battle.forbid(Waiver::Rule, battle.fight().is_none(), || "no fight has started".into())?;
    routine::take_maneuver(battle, who, |battle, penalty| {
        attempt(battle, who, target, kind, detail, ("later attack", penalty))
    })
}

fn weapon_of(battle: &Battle, who: Id) -> Option<&Attack> {
    attack::in_hand(battle, who).map(|(_, weapon)| weapon).find(|weapon| weapon.is_melee())
}

/// The roll against the target's CMD.
pub(super) fn check(battle: &Battle, who: Id, target: Id, kind: Maneuver) -> Check {
    let (sheet, weapon, reworked) = (battle.sheet(who), weapon_of(battle, who), battle.numbers().maneuver_rework);
    let check = conditions::check(battle, who, RollKind::Maneuver, Ability::Str, sheet.cmb.into(), 0);
    let bonus = |applies: bool, value: i32| value * i32::from(applies);
    let check = match family(kind) {
        Family::Deft => check
            .plus(
                "finesse",
                bonus(
                    reworked && weapon.is_some_and(|weapon| weapon.is("finesse")),
                    (sheet.dex.modifier() - sheet.str.modifier()).max(0),
                ),
            )
            .plus("no weapon", bonus(weapon.is_none() && (reworked || kind == Maneuver::Disarm), WRONG_HANDS))
            .plus(
                "weapon",
                weapon.map_or(0, |weapon| {
                    i32::from(weapon.enhancement)
                        + bonus(kind != Maneuver::Trip && weapon.is(kind.as_ref()), APT_WEAPON)
                }),
            ),
        Family::Grapple => {
            let is_armed = weapon.is_some_and(|weapon| weapon.kind == AttackKind::Melee && !weapon.is("grab"));
            // Being grappled hinders every attack but the grapple itself.
            let mut check = check;
            check.modifiers.retain(|modifier| modifier.reason != "grappled");
            let grabs =
                sheet.attacks.iter().any(|weapon| weapon.is("grab")) && battle.get::<Links>(who).held_by.is_none();
            check
                .plus("grab", bonus(grabs, Attack::GRAB_BONUS))
                .plus("holding a weapon", bonus(is_armed && reworked, WRONG_HANDS))
                .plus(
                    "no swim speed",
                    bonus(
                        sheet.speed.swim == 0
                            && swim::is_in_water(battle, who)
                            && !battle.has(who, Trait::FreedomOfMovement),
                        NO_SWIM_SPEED,
                    ),
                )
        }
        Family::Dirty | Family::Powerful => check,
    };
    aiming::confront(battle, check, target, Defence::Maneuver, true, false)
        .with_purpose(kind.to_string().replace('-', " "))
}

fn require_possible(battle: &Battle, who: Id, target: Id, kind: Maneuver) -> Result<(), Refusal> {
    require_variant(kind != Maneuver::Hamstring || battle.numbers().maneuver_rework, "maneuver_rework")?;
    let (sheet, name, body) = (battle.sheet(target), battle.name(target), battle.body(target));
    let needs_size =
        family(kind) == Family::Powerful || matches!(kind, Maneuver::Trip | Maneuver::Drag | Maneuver::Reposition);
    let is_too_big = needs_size && sheet.size as u8 > battle.sheet(who).size as u8 + 1;
    battle.forbid(Waiver::Rule, is_too_big, || format!("{name} is more than one size larger"))?;
    let is_flying = battle.terrain().immersion(body) == Medium::Air && !battle.terrain().meets_rock(body, Step::DOWN);
    let is_proof = sheet.is_immune_to(kind.as_ref())
        || match kind {
            Maneuver::Trip => is_flying,
            Maneuver::Hamstring => sheet.is_immune_to("critical"),
            Maneuver::Grapple => battle.has(target, Trait::FreedomOfMovement),
            _ => false,
        };
    battle.forbid(Waiver::Rule, is_proof, || format!("no {kind} can work on {name}"))
}

fn provokes(battle: &Battle, who: Id, kind: Maneuver) -> bool {
    let sheet = battle.sheet(who);
    let feat = match family(kind) {
        Family::Deft => Feat::DeftManeuvers,
        Family::Dirty => Feat::DirtyFighting,
        Family::Powerful => Feat::PowerfulManeuvers,
        Family::Grapple => Feat::ImprovedUnarmedStrike,
    };
    let is_trained = sheet.has_feat(feat) && battle.numbers().maneuver_rework;
    !is_trained && !sheet.feats.iter().any(|feat| is_same_name(feat, &format!("improved-{kind}")))
}

/// One maneuver, with one more modifier, whatever paid for it.
pub(super) fn attempt(
    battle: &mut Battle,
    who: Id,
    target: Id,
    kind: Maneuver,
    detail: Option<&str>,
    extra: (&'static str, i32),
) -> Result<(), Refusal> {
    require_possible(battle, who, target, kind)?;
    tactics::commit_to_stance(battle, who)?;
    let by_weapon = weapon_of(battle, who)
        .filter(|_| family(kind) == Family::Deft)
        .map(|weapon| attack::reach(battle, who, weapon));
    let reach = by_weapon.unwrap_or(battle.reach(who));
    let aimed = |battle: &Battle| {
        aiming::take_aim(battle, check(battle, who, target, kind), target, (kind.as_ref(), reach), false)
    };
    aimed(battle)?;
    let aim = Aim::read(battle, target, kind, detail)?;
    if kind == Maneuver::Hamstring && battle.sheet(target).speed.fly > 0 {
        battle.emit(target, Fact::Cue(Cue::MagicalFlight));
    }
    let foes = [target];
    let Some(damage) =
        opportunity::provoke_from(battle, who, &foes[..provokes(battle, who, kind).into()], "trying a maneuver")
    else {
        return Ok(());
    };
    let Ok(check) = aimed(battle) else { return Ok(()) };
    let roll = battle.roll(check.plus(extra.0, extra.1).plus("struck", -damage));
    let margin = roll.total() - roll.check.target.unwrap_or(0);
    let success = (roll.passed() || is_helpless(battle, target)) && defence::finds_mark(battle, who, target);
    battle.emit(who, Fact::Maneuvered { kind, target, success });
    attack::aftermath(battle, who, target);
    if success {
        succeed(battle, [who, target], kind, aim, roll.total(), 1 + margin.max(0) / DEGREE);
    } else if margin < 0 {
        backfire(battle, who, kind, -margin);
    }
    Ok(())
}

/// What a maneuver's last word says.
enum Aim {
    Nothing,
    To(Cell),
    /// A condition to inflict, or a weapon to knock away.
    Named(String),
}

impl Aim {
    fn read(battle: &Battle, target: Id, kind: Maneuver, detail: Option<&str>) -> Result<Self, Refusal> {
        let is_meant = |name: &str| detail.is_none_or(|detail| is_same_name(detail, name));
        Ok(match kind {
            Maneuver::Reposition => Self::To(detail.ok_or("say which cell to put it in".to_owned())?.parse()?),
            Maneuver::DirtyTrick => {
                let trick = DIRTY_TRICKS.into_iter().find(|trick| is_meant(trick));
                Self::Named(
                    trick
                        .ok_or_else(|| format!("a dirty trick leaves its target one of: {}", DIRTY_TRICKS.join(", ")))?
                        .into(),
                )
            }
            Maneuver::Disarm => {
                let held = attack::in_hand(battle, target)
                    .find(|(_, weapon)| weapon.kind != AttackKind::Natural && is_meant(&weapon.name));
                Self::Named(held.ok_or_else(|| format!("{} holds no such weapon", battle.name(target)))?.1.name.clone())
            }
            _ => Self::Nothing,
        })
    }
}

/// Prone on land, and off-balance in water. `dc` is what it then takes to recover.
fn knock_down(battle: &mut Battle, who: Id, dc: i32) {
    if swim::is_in_water(battle, who) {
        balance::knock(battle, who, dc)
    } else {
        effects::inflict(battle, who, "prone", None)
    }
}

/// `degrees` is 1, and 1 more for each 5 by which the roll beat the CMD.
fn succeed(battle: &mut Battle, [who, target]: [Id; 2], kind: Maneuver, aim: Aim, total: i32, degrees: i32) {
    let (own, theirs, distance) = (battle.body(who), battle.body(target), Feet::of_cells(degrees));
    let away = straight_path(own.cell, theirs.cell).next().map_or(Step::DOWN, |next| next - own.cell);
    match (kind, aim) {
        (Maneuver::Trip, _) => {
            // This check is out of turn, so it is a roll of its own.
            let earlier = battle.get::<Turn>(target).swim_face;
            battle.update(target, |turn: &mut Turn| turn.swim_face = None);
            let may_resist = battle.numbers().trip_allows_swim_check && swim::is_in_water(battle, target);
            if !may_resist
                || !swim::attempt(battle, target, Challenge::hard(total), "against the trip", Some(Fact::HeldDepth))
            {
                knock_down(battle, target, total);
            }
            battle.update(target, |turn: &mut Turn| turn.swim_face = earlier);
        }
        (Maneuver::Shove, _) => {
            drift::push(battle, target, away, distance);
            if swim::is_in_water(battle, target) {
                balance::knock(battle, target, total);
            }
        }
        (Maneuver::Drag, _) => {
            let back = Step { across: -away.across, down: -away.down };
            let gone = drift::push(battle, who, back, distance);
            drift::push(battle, target, back, gone);
        }
        (Maneuver::Overrun, _) => {
            let router = Router::new(battle, who);
            let beyond = std::iter::successors(Some(own.cell), |&cell| Some(cell + away))
                .skip(1)
                .take(8)
                .take_while(|&cell| battle.terrain().line(own.cell, cell).is_clear());
            let landing =
                beyond.skip_while(|&cell| !own.at(cell).overlaps(theirs)).find_map(|cell| router.resting_at(cell));
            movement::relocate(battle, who, Motion::Forced, landing.as_slice());
            if degrees > 1 {
                knock_down(battle, target, total);
            }
        }
        (Maneuver::Reposition, Aim::To(cell)) => {
            let (router, reach) = (Router::new(battle, target), Feet(battle.reach(who).0 + Feet::CELL.0));
            let is_allowed = |&cell: &Cell| {
                theirs.cell.distance(cell) <= distance && battle.terrain().line(theirs.cell, cell).is_clear()
            };
            let places =
                straight_path(theirs.cell, cell).take_while(is_allowed).filter_map(|cell| router.resting_at(cell));
            let landing = places.filter(|body| body.distance(own) <= reach).last();
            movement::relocate(battle, target, Motion::Forced, landing.as_slice());
        }
        (Maneuver::Disarm, Aim::Named(weapon)) => gear::let_fall(battle, target, &weapon, None),
        (Maneuver::DirtyTrick, Aim::Named(condition)) => {
            effects::inflict(battle, target, &condition, Some(degrees as u32))
        }
        (Maneuver::Hamstring, _) => effects::inflict(battle, target, "entangled", Some(degrees as u32)),
        (Maneuver::Grapple, _) => grapple::begin(battle, who, target),
        (Maneuver::Sunder, _) => battle.emit(who, Fact::Cue(Cue::Sundered)),
        _ => battle.emit(who, Fact::Cue(Cue::Stole)),
    }
}

fn backfire(battle: &mut Battle, who: Id, kind: Maneuver, failed_by: i32) {
    let (reworked, dc) = (battle.numbers().maneuver_rework, Challenge::of_the_water(battle).dc);
    let weapon = weapon_of(battle, who).filter(|weapon| weapon.kind == AttackKind::Melee).cloned();
    let is_risky = matches!(kind, Maneuver::Trip | Maneuver::Disarm) || reworked;
    match family(kind) {
        Family::Deft if is_risky && failed_by >= 2 * DEGREE => {
            match (matches!(kind, Maneuver::Disarm | Maneuver::Sunder), weapon) {
                (true, None) => {}
                (loses_grip, Some(weapon)) if loses_grip || weapon.is("trip") => {
                    gear::let_fall(battle, who, &weapon.name, None)
                }
                _ => knock_down(battle, who, dc),
            }
        }
        Family::Powerful if reworked && failed_by >= DEGREE => knock_down(battle, who, dc),
        _ => {}
    }
}
