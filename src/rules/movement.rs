//! Moving in a fight: what a move costs, the checks on the way, and putting the creature there.

use super::route::{ACTION, Router, Stride};
use super::swim::{self, Challenge};
use super::{actions, balance, breath, conditions, settle, sight};
use crate::battle::{
    Ability, Balance, Battle, Check, Command, Fact, Id, Motion, Pace, Position, Refusal, RollKind, Turn,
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
pub fn counted_length(strides: &[Stride]) -> Feet {
    Feet::of_cells(strides.iter().map(|stride| stride.halves as i32).sum::<i32>() / 2)
}

/// What these strides would cost now, or how many more actions they need than the turn has left.
fn afford(battle: &Battle, who: Id, strides: Vec<Stride>) -> Result<MovePlan, u32> {
    let (turn, left) = (battle.get::<Turn>(who), actions::left(battle, who));
    let pace = strides.iter().fold(turn.pace, Pace::after);
    let needed = pace.actions().saturating_sub(turn.moving_actions.into());
    let is_whole_turn_for_one_cell = strides.len() == 1 && turn.actions_spent == 0 && left > 0;
    if needed > left.into() && !is_whole_turn_for_one_cell {
        return Err(needed);
    }
    Ok(MovePlan { strides, actions: needed.min(left.into()) as u8, pace })
}

pub fn plan(battle: &Battle, who: Id, to: Cell) -> Result<MovePlan, Refusal> {
    let planned = || {
        actions::require_turn(battle, who)?;
        let mut router = Router::new(battle, who);
        router.require_room(battle, who, to)?;
        let (name, from) = (battle.name(who), battle.body(who).cell);
        let no_way = || Refusal::new(format!("{name} has no way to {to} this turn: it is {} off", from.distance(to)));
        let too_far = |length: Feet, needed: u32| {
            let (left, plural) = (actions::left(battle, who), if needed == 1 { "" } else { "s" });
            Refusal::new(format!(
                "that counts as {length} and takes {needed} move action{plural}; {name} has {left} left"
            ))
        };
        let strides = router.route(to, PRICED_ACTIONS * ACTION);
        let ticks: u32 = strides.iter().flatten().map(Stride::ticks).sum();
        let cheapest = strides.ok_or_else(no_way).and_then(|strides| {
            let length = counted_length(&strides);
            afford(battle, who, strides).map_err(|needed| too_far(length, needed))
        });
        // Where gaits mix, an equal path may round down further; and one cell is always allowed.
        let is_near_miss = (1..=budget(battle, who, &router)).contains(&ticks) || from.distance(to) == Feet::CELL;
        cheapest.or_else(|refusal| is_near_miss.then(|| Reach::of(battle, who).plan_to(to)).flatten().ok_or(refusal))
    };
    planned().map_err(|refusal| or_place(battle, who, to, refusal))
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
    (u32::from(turn.moving_actions + actions::left(battle, who)) * ACTION + router.slack())
        .saturating_sub(turn.pace.ticks)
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
        let price = |path: &[Cell]| afford(self.battle, self.who, self.router.strides(path)?).ok();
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

pub fn climb_check(battle: &Battle, who: Id) -> Check {
    let (bonus, dc) = (battle.sheet(who).climb.into(), battle.numbers().climb_dc.into());
    conditions::check(battle, who, RollKind::Check, Ability::Str, bonus, dc)
}

pub(super) fn carry_out(battle: &mut Battle, who: Id, to: Cell) -> Result<(), Refusal> {
    let MovePlan { strides, actions, pace } = plan(battle, who, to)?;
    let mut taken = 0;
    for leg in strides.chunk_by(|a, b| a.gait == b.gait) {
        if let Some(failure) = leg[0].gait.unskilled.then(|| try_leg(battle, who, leg[0].gait.motion)).flatten() {
            battle.emit(who, failure);
            stop_short(battle, who, &strides[..taken]);
            return Ok(());
        }
        taken += leg.len();
    }
    walk(battle, who, &strides);
    actions::spend_moving(battle, who, actions, pace);
    if battle.get::<Balance>(who).off.is_some_and(|off| off.chosen) {
        balance::regain(battle, who);
    }
    Ok(())
}

/// Makes the check for a stretch of swimming or climbing, and gives the fact of its failure.
fn try_leg(battle: &mut Battle, who: Id, motion: Motion) -> Option<Fact> {
    match motion {
        Motion::Climb => (!battle.roll(climb_check(battle, who)).passed()).then_some(Fact::Slipped),
        _ => (!swim::attempt(battle, who, Challenge::of_the_water(battle), None)).then_some(Fact::Floundered),
    }
}

/// Goes as far as there is room before a failed check, and wastes the action in which it came.
fn stop_short(battle: &mut Battle, who: Id, strides: &[Stride]) {
    let router = Router::new(battle, who);
    let room = strides.iter().rposition(|stride| router.resting_at(stride.to.cell) == Some(stride.to));
    let strides = &strides[..room.map_or(0, |last| last + 1)];
    let turn = *battle.get::<Turn>(who);
    let spent = strides.iter().fold(turn.pace, Pace::after).actions().max(1).saturating_sub(turn.moving_actions.into());
    walk(battle, who, strides);
    actions::spend_moving(battle, who, spent as u8, Pace::default());
    battle.update(who, |turn: &mut Turn| turn.moving_actions = 0);
}

pub(super) fn walk(battle: &mut Battle, who: Id, strides: &[Stride]) {
    for leg in strides.chunk_by(|a, b| a.gait.motion == b.gait.motion) {
        let path: Vec<Body> = leg.iter().map(|stride| stride.to).collect();
        pass_along(battle, who, leg[0].gait.motion, &path);
    }
    settle(battle, who);
}

/// Puts a creature at the end of a path, whatever moved it.
pub(super) fn relocate(battle: &mut Battle, who: Id, motion: Motion, path: &[Body]) {
    pass_along(battle, who, motion, path);
    settle(battle, who);
}

fn pass_along(battle: &mut Battle, who: Id, motion: Motion, path: &[Body]) {
    let Some(&end) = path.last() else { return };
    let waypoints = sight::follow(battle, who, path);
    battle.set(who, Position(end));
    sight::update(battle, who);
    battle.emit(who, Fact::Moved { motion, path: waypoints });
    if path.iter().any(|&body| breath::can_breathe_at(battle, who, body)) {
        breath::take_breath(battle, who);
    }
}
