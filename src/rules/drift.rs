//! Being moved by the water or by force: what buoyancy, currents and shoves have in common.

use super::conditions::is_helpless;
use super::movement::{self, Caution};
use super::swim::{self, Challenge};
use super::{balance, buoyancy, currents, links, route};
use crate::battle::{Balance, Battle, Fact, Id, Motion, Trait, Turn};
use crate::space::{Body, Feet, Medium, Step};

/// Stuck, or in someone's hands.
pub fn is_anchored(battle: &Battle, who: Id) -> bool {
    links::is_led(battle, who) || battle.has(who, Trait::Stuck)
}

/// Where the creature begins its turn, if the water can move it.
fn adrift(battle: &mut Battle, who: Id) -> Option<Body> {
    battle.update(who, |balance: &mut Balance| balance.swept_by = None);
    let body = battle.body(who);
    (battle.terrain().immersion(body) != Medium::Air && !battle.get::<Turn>(who).under_way && !is_anchored(battle, who))
        .then_some(body)
}

pub(super) fn hold_or_drift(battle: &mut Battle, who: Id) {
    if let Some(began) = adrift(battle, who) {
        buoyancy::hold_or_drift(battle, who);
        currents::hold_or_drift(battle, who, began);
    }
}

pub(super) fn by_the_book(battle: &mut Battle, who: Id) {
    if let Some(began) = adrift(battle, who) {
        currents::sweep(battle, who, began);
        buoyancy::hold_by_the_book(battle, who);
    }
}

/// Whether the creature holds its place. One that does not is off-balance.
pub(super) fn resists(battle: &mut Battle, who: Id, challenge: Challenge, held: Fact) -> bool {
    let (rides, is_helpless) = (battle.get::<Balance>(who).rides, is_helpless(battle, who));
    if rides || is_helpless {
        let dc = if is_helpless { challenge.dc } else { Challenge::of_the_water(battle).dc };
        balance::lose(battle, who, dc, !is_helpless);
        return false;
    }
    let purpose = if held == Fact::HeldDepth { "to hold depth" } else { "against the current" };
    swim::attempt(battle, who, challenge, purpose, Some(held))
}

/// The places along one direction, up to rock, a wall, a creature, the map's edge or the end of a rope.
pub(super) fn slide(battle: &Battle, who: Id, from: Body, step: Step) -> impl Iterator<Item = Body> {
    let terrain = battle.terrain();
    let onward = move |&body: &Body| {
        let is_free = |&next: &Body| {
            let blocks = |(other, place): (Id, Body)| place.overlaps(next) && route::is_obstacle(battle, who, other);
            terrain.fits(next) && terrain.can_pass(body, next) && !battle.bodies().any(blocks)
        };
        body.at(body.cell + step).turnings().find(is_free).filter(|&next| links::is_within_tether(battle, who, next))
    };
    std::iter::successors(Some(from), onward).skip(1)
}

/// An odd half cell rounds away, as in any move.
fn steps_in(distance: Feet, step: Step) -> usize {
    ((2 * distance.cells() + 1) / step.halves()).max(0) as usize
}

/// The places that a drift passes through. It also stops at the surface.
pub(super) fn course(battle: &Battle, who: Id, from: Body, step: Step, distance: Feet) -> Vec<Body> {
    let terrain = battle.terrain();
    let stays_wet = |next: &Body| {
        let came_from = next.at(next.cell + Step { across: -step.across, down: -step.down });
        terrain.immersion(*next) != Medium::Air && (step.down >= 0 || terrain.immersion(came_from) == Medium::Water)
    };
    slide(battle, who, from, step).take(steps_in(distance, step)).take_while(stays_wet).collect()
}

/// Drift provokes, though not from those whom the same current sweeps.
pub(super) fn carry(battle: &mut Battle, who: Id, step: Step, distance: Feet, motion: Motion) {
    let path = course(battle, who, battle.body(who), step, distance);
    if !path.is_empty() {
        movement::advance(battle, who, &[(motion, path)], Caution::None);
    } else if !is_helpless(battle, who) && !battle.get::<Balance>(who).rides && battle.get::<Balance>(who).off.is_some()
    {
        battle.emit(who, Fact::Floundered);
    }
}

/// Moves a creature by force, which provokes nothing. Gives how far it went.
pub(super) fn push(battle: &mut Battle, who: Id, step: Step, distance: Feet) -> Feet {
    let start = battle.body(who);
    let path: Vec<Body> = slide(battle, who, start, step).take(steps_in(distance, step)).collect();
    movement::relocate(battle, who, Motion::Forced, &path);
    path.last().map_or(Feet(0), |end| start.cell.distance(end.cell))
}
