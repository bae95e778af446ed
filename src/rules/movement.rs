//! Moving in a fight: what a move costs, the checks on the way, and putting the creature there.

use super::conditions::{self, is_helpless};
use super::route::{ACTION, Router, Stride};
use super::swim::{self, Challenge};
use super::{actions, balance, breath, drift, links, opportunity, sets, settle, sight};
use crate::battle::{
    Ability, Balance, Battle, Check, Command, Cost, Fact, Guard, Id, Motion, Pace, Position, Refusal, RollKind, Trait,
    Turn, Waiver,
};
use crate::space::{Body, Cell, Feet, Flood, Hex};

/// A path too long to take is still priced, for the refusal, up to this many actions.
const PRICED_ACTIONS: u32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct MovePlan {
    pub strides: Vec<Stride>,
    /// Beyond those that this turn has already spent on moving.
    pub actions: u8,
    pub pace: Pace,
}

/// A path's length as the rules count it, doubled steps included.
pub(super) fn counted_length(strides: &[Stride]) -> Feet {
    Feet::of_cells(strides.iter().map(|stride| stride.halves as i32).sum::<i32>() / 2)
}

/// What these strides would cost now, or how many more actions they need than the turn has left.
fn afford(battle: &Battle, who: Id, strides: Vec<Stride>) -> Result<MovePlan, u32> {
    let (turn, left) = (battle.get::<Turn>(who), moves_left(battle, who));
    let pace = strides.iter().fold((sets::of(battle).pace_so_far)(battle, who), Pace::after);
    let needed = pace.actions().saturating_sub(turn.moving_actions.into());
    let is_whole_turn_for_one_cell = strides.len() == 1 && turn.actions_spent == 0 && left > 0;
    if needed > left.into() && !is_whole_turn_for_one_cell {
        return Err(needed);
    }
    Ok(MovePlan { strides, actions: needed.min(left.into()) as u8, pace })
}

/// Refuses a creature that cannot move at all, or not along these strides.
pub(super) fn require_free_to_move(battle: &Battle, who: Id, strides: &[Stride]) -> Result<(), Refusal> {
    let name = battle.name(who);
    let hold = battle
        .effects(who)
        .find(|effect| effect.traits.iter().any(|has| matches!(has, Trait::Immobile | Trait::Prone)));
    battle.forbid(Waiver::Rule, hold.is_some(), || format!("{name} is {}", hold.map_or("", |effect| &effect.name)))?;
    battle.forbid(Waiver::Rule, links::is_led(battle, who), || format!("{name} is being carried or is riding"))?;
    battle
        .forbid(Waiver::Actions, battle.get::<Turn>(who).has_stepped, || format!("{name} has taken a 5-foot step"))?;
    let is_tethered = strides.last().is_some_and(|end| !links::is_within_tether(battle, who, end.to));
    battle.forbid(Waiver::Rule, is_tethered, || format!("{name}'s rope is too short"))
}

pub fn plan(battle: &Battle, who: Id, to: Cell) -> Result<MovePlan, Refusal> {
    let mut router = Router::new(battle, who);
    let (name, from) = (battle.name(who), battle.body(who).cell);
    let is_ready = battle.get::<Guard>(who).is_ready && battle.active() != Some(who);
    if is_ready { actions::require_able(battle, who) } else { actions::require_turn(battle, who) }?;
    router.require_room(battle, who, to).map_err(|refusal| or_place(battle, who, to, refusal))?;
    let Some(strides) = router
        .route(to, PRICED_ACTIONS * ACTION)
        .or_else(|| Reach::of(battle, who).plan_to(to).map(|plan| plan.strides))
    else {
        let refusal = Refusal::new(format!("{name} has no way to {to} this turn: it is {} off", from.distance(to)));
        return Err(or_place(battle, who, to, refusal));
    };
    require_free_to_move(battle, who, &strides)?;
    let (ticks, length) = (strides.iter().map(Stride::ticks).sum::<u32>(), counted_length(&strides));
    afford(battle, who, strides.clone()).or_else(|needed| {
        // Where gaits mix, an equal path may round down further; and one cell is always allowed.
        let is_near_miss = ticks <= budget(battle, who, &router) || from.distance(to) == Feet::CELL;
        if let Some(plan) = is_near_miss.then(|| Reach::of(battle, who).plan_to(to)).flatten() {
            return Ok(plan);
        }
        let (left, plural) = (moves_left(battle, who), if needed == 1 { "" } else { "s" });
        battle.forbid(Waiver::Actions, true, || {
            let action = actions::name_of(battle, Cost::Move);
            let is_capped = from.distance(to) == Feet::CELL && needed > u32::from(actions::per_turn(battle, who));
            let cost = if is_capped { "all of a turn's actions".into() } else { format!("{needed} {action}{plural}") };
            format!("that counts as {length} and takes {cost}; {name} has {left} left")
        })?;
        Ok(MovePlan { strides, actions: left, pace: Pace::default() })
    })
}

/// Out of turn, a readied action is worth one.
fn moves_left(battle: &Battle, who: Id) -> u8 {
    let allowed = actions::most_moves(battle).saturating_sub(battle.get::<Turn>(who).moving_actions);
    if actions::has_the_turn(battle, who) { actions::left(battle, who).min(allowed) } else { 1 }
}

/// Offers the GM's hand in place of a refused move, if the creature fits there.
pub(super) fn or_place(battle: &Battle, who: Id, at: Cell, refusal: Refusal) -> Refusal {
    let body = battle.body(who);
    match battle.terrain().fit(body.at(at)).filter(|_| at != body.cell) {
        Some(_) => refusal.or_else(Command::Place { who: battle.sheet(who).id.clone(), at }),
        None => refusal,
    }
}

/// No path of more ticks than this fits in what is left of the turn.
fn budget(battle: &Battle, who: Id, router: &Router) -> u32 {
    let turn = battle.get::<Turn>(who);
    (u32::from(turn.moving_actions.saturating_add(moves_left(battle, who))) * ACTION + router.slack())
        .saturating_sub((sets::of(battle).pace_so_far)(battle, who).ticks)
}

/// Where the active creature can still go this turn.
pub struct Reach<'a> {
    battle: &'a Battle,
    who: Id,
    router: Router<'a>,
    pub flood: Flood,
}

impl<'a> Reach<'a> {
    pub fn of(battle: &'a Battle, who: Id) -> Self {
        let mut router = Router::new(battle, who);
        let flood = router.flood(budget(battle, who, &router));
        Self { battle, who, router, flood }
    }

    /// The move that stops in this cell, if the turn allows one.
    pub fn plan_to(&self, cell: Cell) -> Option<MovePlan> {
        let price = |path: &[Cell]| {
            let strides = self.router.strides(path)?;
            require_free_to_move(self.battle, self.who, &strides)
                .ok()
                .and_then(|()| afford(self.battle, self.who, strides).ok())
        };
        let is_neighbour = self.battle.body(self.who).cell.distance(cell) == Feet::CELL;
        self.flood.path(cell).and_then(|path| price(&path)).or_else(|| is_neighbour.then(|| price(&[cell])).flatten())
    }

    /// Of the cells that `cell_in` picks, one to a hex, those that it can reach, with the actions that each takes.
    pub fn cells(&self, cell_in: impl Fn(Hex) -> Cell) -> Vec<(Cell, u8)> {
        let cells =
            self.battle.terrain().columns().map(|(hex, _)| hex).filter(|&hex| self.flood.spans(hex)).map(cell_in);
        cells.filter_map(|cell| Some((cell, self.plan_to(cell)?.actions))).collect()
    }
}

fn climb_check(battle: &Battle, who: Id) -> Check {
    let (bonus, dc) = (battle.sheet(who).climb.into(), battle.numbers().climb_dc.into());
    conditions::check(battle, who, RollKind::Check, Ability::Str, bonus, dc).titled("Climb")
}

/// Where a move provokes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Caution {
    None,
    FirstCell,
    Throughout,
}

pub(super) fn carry_out(battle: &mut Battle, who: Id, to: Cell) -> Result<(), Refusal> {
    let MovePlan { strides, actions, pace } = plan(battle, who, to)?;
    if battle.active() != Some(who) {
        return actions::take(battle, who, Cost::Move, |battle| {
            follow_plan(battle, who, &strides, Caution::None);
            Ok(())
        });
    }
    let turn = *battle.get::<Turn>(who);
    let taken = follow_plan(battle, who, &strides, Caution::None);
    if taken == strides.len() {
        actions::spend_moving(battle, who, actions, pace);
    } else {
        // A failed check wastes the action in which it came.
        let used = strides[..taken].iter().fold(turn.pace, Pace::after).actions().max(1);
        actions::spend_moving(battle, who, used.saturating_sub(turn.moving_actions.into()) as u8, Pace::default());
        battle.update(who, |turn: &mut Turn| turn.moving_actions = 0);
    }
    Ok(())
}

/// Makes the checks that the strides call for, and goes as far as they allow. Gives how many strides that is.
pub(super) fn follow_plan(battle: &mut Battle, who: Id, strides: &[Stride], caution: Caution) -> usize {
    let mut taken = 0;
    for leg in strides.chunk_by(|a, b| a.gait == b.gait) {
        if let Some(failure) = leg[0].gait.unskilled.then(|| try_leg(battle, who, leg[0].gait.motion)).flatten() {
            battle.emit(who, failure);
            let router = Router::new(battle, who);
            let room = strides[..taken].iter().rposition(|stride| router.resting_at(stride.to.cell) == Some(stride.to));
            taken = room.map_or(0, |last| last + 1);
            break;
        }
        taken += leg.len();
    }
    walk(battle, who, &strides[..taken], caution);
    let swims_clear =
        battle.get::<Balance>(who).off.is_some_and(|off| off.chosen || battle.numbers().swimming_recovers);
    if taken == strides.len() && swims_clear {
        balance::regain(battle, who);
    }
    taken
}

/// Makes the check for a stretch of swimming or climbing, and gives the fact of its failure.
fn try_leg(battle: &mut Battle, who: Id, motion: Motion) -> Option<Fact> {
    match motion {
        Motion::Climb => (!battle.roll(climb_check(battle, who)).passed()).then_some(Fact::Slipped),
        _ => {
            (!swim::attempt(battle, who, Challenge::of_the_water(battle), "to move", None)).then_some(Fact::Floundered)
        }
    }
}

/// Gives whether it got to the end.
pub(super) fn walk(battle: &mut Battle, who: Id, strides: &[Stride], caution: Caution) -> bool {
    let legs = strides.chunk_by(|a, b| a.gait.motion == b.gait.motion);
    let legs: Vec<_> = legs.map(|leg| (leg[0].gait.motion, leg.iter().map(|stride| stride.to).collect())).collect();
    let arrived = advance(battle, who, &legs, caution);
    battle.update(who, |turn: &mut Turn| turn.has_moved |= !strides.is_empty());
    arrived
}

/// Moves along some legs, pausing wherever leaving a cell gives a foe its one opportunity. Gives whether it got to the end.
pub(super) fn advance(battle: &mut Battle, who: Id, legs: &[(Motion, Vec<Body>)], caution: Caution) -> bool {
    let whole: Vec<Body> = legs.iter().flat_map(|(_, path)| path.iter().copied()).collect();
    let mut watchers =
        if caution == Caution::Throughout { Vec::new() } else { opportunity::watchers(battle, who, &whole) };
    let mut is_spared = caution == Caution::FirstCell || opportunity::is_guarded(battle, who);
    let mut is_stopped = false;
    for (motion, path) in legs {
        let swept_by = battle.get::<Balance>(who).swept_by.filter(|_| *motion == Motion::Swept);
        let mut done = 0;
        for next in 0..path.len() {
            let leaving = next.checked_sub(1).map_or(battle.body(who), |last| path[last]);
            let is_fellow = |foe| swept_by.is_some() && battle.get::<Balance>(foe).swept_by == swept_by;
            let strikes =
                |foe: &mut Id| !is_spared && !is_fellow(*foe) && opportunity::threat(battle, *foe, leaving).is_some();
            let takers: Vec<Id> = watchers.extract_if(.., strikes).collect();
            is_spared = false;
            if takers.is_empty() {
                continue;
            }
            pass_along(battle, who, *motion, &path[done..next]);
            done = next;
            takers.into_iter().for_each(|foe| opportunity::offer(battle, foe, who, motion.participle()));
            // The water goes on moving a body, but nothing moves one that has been seized.
            is_stopped = battle.body(who) != leaving
                || drift::is_anchored(battle, who)
                || (motion.is_own() && is_helpless(battle, who));
            if is_stopped {
                break;
            }
        }
        if is_stopped {
            break;
        }
        pass_along(battle, who, *motion, &path[done..]);
    }
    settle(battle, who);
    !is_stopped
}

/// Puts a creature at the end of a path, provoking nothing.
pub(super) fn relocate(battle: &mut Battle, who: Id, motion: Motion, path: &[Body]) {
    if motion == Motion::Forced && !path.is_empty() {
        links::unseat(battle, who);
    }
    pass_along(battle, who, motion, path);
    settle(battle, who);
}

/// The move alone. The caller settles the creature afterwards.
pub(super) fn pass_along(battle: &mut Battle, who: Id, motion: Motion, path: &[Body]) {
    let Some(&end) = path.last() else { return };
    let (start, waypoints) = (battle.body(who), sight::follow(battle, who, path));
    battle.set(who, Position(end));
    sight::update(battle, who);
    battle.emit(who, Fact::Moved { motion, path: waypoints });
    links::bring_along(battle, who, motion, end.cell - start.cell);
    if path.iter().any(|&body| breath::can_breathe_at(battle, who, body)) {
        breath::take_breath(battle, who);
    }
}
