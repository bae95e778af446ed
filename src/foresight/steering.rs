//! Cells to propose for a move, with no flood. The rules have the last word on each.

use crate::battle::{Battle, Id, Motion, Turn};
use crate::rules::actions;
use crate::rules::route::Router;
use crate::rules::swim::{self, Challenge, Prospect};
use crate::space::{Body, Cell, Feet, STEPS, Step};

/// Whether this turn's Swim roll is known to be too low to go anywhere.
fn is_floundering(battle: &Battle, who: Id) -> bool {
    let prospect = || swim::prospect(battle, who, Challenge::of_the_water(battle));
    battle.get::<Turn>(who).swim_face.is_some() && matches!(prospect(), Prospect::Settled(roll) if !roll.passed())
}

/// The furthest place to stop along a path for so many more actions, then two nearer ones in case that is refused.
pub(super) fn stops_along(battle: &Battle, who: Id, router: &Router, path: &[Cell], actions: u8) -> Vec<Cell> {
    let turn = battle.get::<Turn>(who);
    let allowed = u32::from(turn.moving_actions.saturating_add(actions).min(actions::moves_per_turn(battle, who)));
    let is_whole_turn = turn.actions_spent == 0 && actions >= actions::left(battle, who);
    let is_floundering = is_floundering(battle, who);
    let (mut from, mut pace, mut stops) = (battle.body(who).cell, turn.pace, Vec::<Cell>::new());
    for (taken, &cell) in path.iter().enumerate() {
        let Some(stride) = router.stride_between(from, cell) else { break };
        pace = pace.after(&stride);
        let fits = pace.actions() <= allowed || (taken == 0 && is_whole_turn);
        if !fits || (is_floundering && stride.gait.unskilled && stride.gait.motion == Motion::Swim) {
            break;
        }
        stops.extend(router.resting_at(cell).map(|body| body.cell));
        from = cell;
    }
    let Some(last) = stops.len().checked_sub(1) else { return stops };
    let mut best = vec![stops[last], stops[last / 2], stops[0]];
    best.dedup();
    best
}

/// The cells in a line from this one, which comes first.
pub(super) fn ray(from: Cell, step: Step) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(from), move |&cell| Some(cell + step))
}

/// In each of the 20 directions from a target, the furthest cell from which a body reaches it.
pub(super) fn places_around(own: Body, target: Body, reach: Feet) -> Vec<Cell> {
    let furthest = |step| ray(target.cell, step).take_while(|&cell| own.at(cell).distance(target) <= reach).last();
    STEPS.into_iter().filter_map(furthest).collect()
}

/// Whether there is room in a cell, with the target in reach and nothing in between.
pub(super) fn reaches_from(battle: &Battle, router: &Router, cell: Cell, target: Body, reach: Feet) -> bool {
    router
        .resting_at(cell)
        .is_some_and(|body| body.distance(target) <= reach && battle.terrain().has_line(body, target))
}
