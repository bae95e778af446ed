//! Stances, and the special actions: charge, run, withdraw, step, stand, ready and aid.

use super::conditions::{self, is_helpless};
use super::movement::{self, Caution};
use super::route::{ACTION, Router, Stride};
use super::{actions, attack, effects, maneuvers, opportunity, require_variant, routine, turns};
use crate::battle::{
    Ability, Aid, Armor, Attack, Battle, Cost, Fact, Guard, Id, Load, Maneuver, Pace, Refusal, RollKind, Stance, Trait,
    Turn, Waiver, parse_word,
};
use crate::space::{Cell, Feet, straight_path};

const CHARGE_BONUS: i32 = 2;
const SHORTEST_CHARGE: usize = 2;
const TOTAL_DEFENSE: i32 = 4;
/// With 3 or more in the skill `acrobatics`.
const NIMBLE_DEFENSE: i32 = 6;
const AID_DC: i32 = 10;

/// 1, and 1 more for each 4 of base attack.
fn stance_step(battle: &Battle, who: Id, stance: Stance) -> i32 {
    i32::from(battle.get::<Guard>(who).stance == Some(stance)) * (1 + i32::from(battle.sheet(who).bab) / 4)
}

pub(super) fn stance_penalty(battle: &Battle, who: Id) -> i32 {
    -stance_step(battle, who, Stance::Defensive) - stance_step(battle, who, Stance::Power)
}

pub(super) fn stance_damage(battle: &Battle, who: Id, weapon: &Attack) -> i32 {
    stance_step(battle, who, Stance::Power) * if weapon.hands > 1 && weapon.is_melee() { 3 } else { 2 }
}

pub(super) fn stance_dodge(battle: &Battle, who: Id) -> i32 {
    match battle.get::<Guard>(who).stance {
        Some(Stance::TotalDefense) if battle.sheet(who).skill("acrobatics") >= Some(3) => NIMBLE_DEFENSE,
        Some(Stance::TotalDefense) => TOTAL_DEFENSE,
        _ => stance_step(battle, who, Stance::Defensive),
    }
}

/// An attack fixes the stance for the turn.
pub(super) fn commit_to_stance(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    let stance = battle.get::<Guard>(who).stance.unwrap_or_default();
    battle
        .forbid(Waiver::Rule, stance == Stance::TotalDefense, || format!("{} is in total defense", battle.name(who)))?;
    battle.update(who, |guard: &mut Guard| guard.stance = Some(stance));
    Ok(())
}

pub(super) fn take_stance(battle: &mut Battle, who: Id, stance: Stance) -> Result<(), Refusal> {
    require_variant(battle.numbers().stances || stance == Stance::TotalDefense, "stances")?;
    actions::require_turn(battle, who)?;
    let (name, needs_training) = (battle.name(who), matches!(stance, Stance::Defensive | Stance::Power));
    battle.forbid(Waiver::Rule, needs_training && battle.sheet(who).bab < 1, || {
        format!("that stance needs a base attack of +1, and {name} has {}", battle.sheet(who).bab)
    })?;
    battle.forbid(Waiver::Actions, battle.get::<Guard>(who).stance.is_some(), || {
        format!("{name} has had this turn's 1 stance")
    })?;
    actions::take(battle, who, if stance == Stance::TotalDefense { Cost::Standard } else { Cost::Free }, |battle| {
        battle.update(who, |guard: &mut Guard| guard.stance = Some(stance));
        battle.emit(who, Fact::TookStance(stance));
        Ok(())
    })
}

/// Refuses strides that are not at the creature's own full speed, or that take more than so many moves.
fn require_easy(battle: &Battle, who: Id, strides: &[Stride], moves: u32, what: &str) -> Result<(), Refusal> {
    let name = battle.name(who);
    movement::require_free_to_move(battle, who, strides)?;
    let forbid = |is_broken, reason: String| battle.forbid(Waiver::Rule, is_broken, || reason);
    forbid(strides.iter().any(|stride| stride.gait.unskilled), format!("{name} needs a swim speed to {what} here"))?;
    forbid(
        strides.iter().any(|stride| stride.is_doubled() || stride.gait.is_slowed),
        format!("{name} cannot {what} against the water or through hard going"),
    )?;
    let needed = strides.iter().fold(Pace::default(), Pace::after).actions();
    forbid(
        needed > moves,
        format!(
            "that is {}, or {needed} times {name}'s speed, and the most is {moves}",
            movement::counted_length(strides)
        ),
    )
}

/// The strides of a straight dash, with nobody in the way.
fn dash(battle: &Battle, who: Id, path: &[Cell], moves: u32, what: &str) -> Result<Vec<Stride>, Refusal> {
    turns::require_fight(battle)?;
    battle.forbid(Waiver::Rule, battle.has(who, Trait::NoRunning), || {
        format!("{} is in no state to {what}", battle.name(who))
    })?;
    let router = Router::new(battle, who);
    let strides = router.strides(path).filter(|_| path.iter().all(|&cell| router.resting_at(cell).is_some()));
    let strides =
        strides.ok_or_else(|| Refusal::new(format!("{} has no straight, clear way to {what}", battle.name(who))))?;
    require_easy(battle, who, &strides, moves, what)?;
    Ok(strides)
}

/// A creature that is one action short may spend the rest on half of a full-round move. Gives the cost and the moves allowed.
fn whole_turn(battle: &Battle, who: Id) -> (Cost, u32) {
    if actions::per_turn(battle, who) + 1 == actions::in_a_full_turn(battle) || battle.active() != Some(who) {
        (Cost::Standard, 1)
    } else {
        (Cost::Full, 2)
    }
}

pub(super) fn charge(battle: &mut Battle, who: Id, target: Id, with: Option<&str>) -> Result<(), Refusal> {
    let maneuver = with.and_then(|name| parse_word::<Maneuver>("", name).ok());
    let is_barred = matches!(maneuver, Some(Maneuver::Grapple | Maneuver::Steal | Maneuver::DirtyTrick));
    battle.forbid(Waiver::Rule, is_barred, || "a charge cannot end in that maneuver".into())?;
    if maneuver == Some(Maneuver::Reposition) {
        return Err(Refusal::new("a charge cannot end in a reposition; try a bull rush"));
    }
    let weapon = maneuver
        .map_or_else(|| routine::choose(battle, who, target, with).map(|(_, weapon)| Some(weapon)), |_| Ok(None))?;
    if weapon.as_ref().is_some_and(|weapon| !weapon.is_melee()) {
        return Err(Refusal::new("a charge needs a melee attack"));
    }
    let (body, goal) = (battle.body(who), battle.body(target));
    let reach = weapon.as_ref().map_or(battle.reach(who), |weapon| attack::reach(battle, who, weapon));
    let nearest = goal.cells().min_by_key(|cell| cell.distance(body.cell)).unwrap_or(goal.cell);
    let mut path: Vec<Cell> = straight_path(body.cell, nearest).collect();
    let is_in_reach = |cell: &Cell| body.at(*cell).distance(goal) <= reach;
    path.truncate(if is_in_reach(&body.cell) {
        0
    } else {
        path.iter().position(is_in_reach).map_or(0, |last| last + 1)
    });
    if path.len() < SHORTEST_CHARGE {
        return Err(Refusal::new(format!(
            "a charge needs 10 ft of way, and {} has {}",
            battle.name(who),
            Feet::of_cells(path.len() as i32)
        )));
    }
    let (cost, moves) = whole_turn(battle, who);
    let strides = dash(battle, who, &path, moves, "charge")?;
    actions::take(battle, who, cost, |battle| {
        battle.emit(who, Fact::Charged { target });
        effects::inflict(battle, who, "charging", Some(1));
        match (movement::walk(battle, who, &strides, Caution::None), weapon, maneuver) {
            (true, Some(weapon), _) => attack::strike(battle, who, target, &weapon, ("charge", CHARGE_BONUS), false),
            (true, _, Some(kind)) => maneuvers::attempt(battle, who, target, kind, None, ("charge", CHARGE_BONUS)),
            _ => Ok(()),
        }
    })
}

pub(super) fn run(battle: &mut Battle, who: Id, to: Cell) -> Result<(), Refusal> {
    let (sheet, path) = (battle.sheet(who), straight_path(battle.body(who).cell, to).collect::<Vec<_>>());
    let moves = if sheet.armor == Armor::Heavy || sheet.load == Load::Heavy { 3 } else { 4 };
    let strides = dash(battle, who, &path, moves, "run")?;
    actions::take(battle, who, Cost::Full, |battle| {
        effects::inflict(battle, who, "running", Some(1));
        movement::walk(battle, who, &strides, Caution::None);
        Ok(())
    })
}

pub(super) fn withdraw(battle: &mut Battle, who: Id, to: Cell) -> Result<(), Refusal> {
    turns::require_fight(battle)?;
    let ((cost, _), plan) = (whole_turn(battle, who), movement::plan(battle, who, to)?);
    actions::take(battle, who, cost, |battle| {
        movement::follow_plan(battle, who, &plan.strides, Caution::FirstCell);
        Ok(())
    })
}

pub(super) fn step(battle: &mut Battle, who: Id, to: Cell) -> Result<(), Refusal> {
    actions::require_turn(battle, who)?;
    let (name, turn, router) = (battle.name(who), battle.get::<Turn>(who), Router::new(battle, who));
    router.require_room(battle, who, to)?;
    let stride = (battle.body(who).cell.distance(to) == Feet::CELL).then(|| router.strides(&[to])).flatten();
    let stride = stride.ok_or_else(|| Refusal::new(format!("{to} is not one open step from {name}")))?;
    battle.forbid(Waiver::Actions, turn.has_moved || turn.has_stepped, || {
        format!("{name} has already moved this turn")
    })?;
    require_easy(battle, who, &stride, u32::MAX / ACTION, "take a 5-foot step")?;
    movement::walk(battle, who, &stride, Caution::Throughout);
    battle.update(who, |turn: &mut Turn| turn.has_stepped = true);
    Ok(())
}

pub(super) fn stand(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    if !battle.has(who, Trait::Prone) {
        return Err(Refusal::new(format!("{} is not prone", battle.name(who))));
    }
    actions::take(battle, who, Cost::Move, |battle| {
        opportunity::provoke(battle, who, "standing up");
        effects::end_with_trait(battle, who, Trait::Prone);
        Ok(())
    })
}

pub(super) fn ready(battle: &mut Battle, who: Id, trigger: &str) -> Result<(), Refusal> {
    actions::require_turn(battle, who)?;
    actions::take(battle, who, Cost::Standard, |battle| {
        battle.update(who, |guard: &mut Guard| guard.is_ready = true);
        battle.emit(who, Fact::Readied(trigger.into()));
        Ok(())
    })
}

pub(super) fn act(battle: &mut Battle, who: Id, cost: Cost, what: &str) -> Result<(), Refusal> {
    actions::take(battle, who, cost, |battle| {
        battle.emit(who, Fact::Acted(if what.is_empty() { format!("takes a {cost} action") } else { what.into() }));
        Ok(())
    })
}

/// Help in a fight needs a foe that the helper threatens. Help with swimming, or piling onto a grapple, needs only to be near.
pub(super) fn aid(battle: &mut Battle, who: Id, ally: Id, with: Aid) -> Result<(), Refusal> {
    let sheet = battle.sheet(who).clone();
    let threatens = |(foe, body)| {
        !battle.are_allies(ally, foe) && !is_helpless(battle, foe) && opportunity::threat(battle, who, body).is_some()
    };
    let is_near = battle.body(who).distance(battle.body(ally))
        <= Feet(battle.reach(who).0 + Feet::CELL.0 * i32::from(with == Aid::Grapple));
    let (can_help, check) = match with {
        Aid::Attack | Aid::Ac => {
            let best = sheet
                .attacks
                .iter()
                .filter(|weapon| weapon.is_melee())
                .map(|weapon| weapon.bonus)
                .max()
                .unwrap_or(sheet.bab);
            (
                battle.bodies().any(threatens),
                Some(
                    conditions::check(battle, who, RollKind::Attack, Ability::Str, best.into(), AID_DC).with_naturals(),
                ),
            )
        }
        Aid::Swim => (
            is_near,
            Some(
                conditions::check(battle, who, RollKind::Check, Ability::Str, sheet.swim.into(), AID_DC)
                    .titled("Swim")
                    .with_purpose("to help"),
            ),
        ),
        Aid::Grapple => (is_near && battle.is(ally, "grappled"), None),
    };
    battle.forbid(Waiver::Rule, !can_help, || {
        format!("{} is not placed to help {} with that", battle.name(who), battle.name(ally))
    })?;
    actions::take(battle, who, Cost::Standard, |battle| {
        let success = check.is_none_or(|check| battle.roll(check).passed());
        battle.emit(who, Fact::Aided { target: ally, success });
        if success {
            effects::inflict(battle, ally, &format!("aided-{with}"), (with != Aid::Grapple).then_some(1));
        }
        Ok(())
    })
}
