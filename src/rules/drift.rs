//! Being moved by the water: what buoyancy and currents have in common.

use super::conditions::is_helpless;
use super::swim::{self, Challenge};
use super::{balance, buoyancy, currents, movement, route};
use crate::battle::{Balance, Battle, Fact, Id, Motion, Turn};
use crate::space::{Body, Feet, Medium, Step};

pub(super) fn hold_or_drift(battle: &mut Battle, who: Id) {
    let began = battle.body(who);
    if battle.terrain().immersion(began) != Medium::Air && !battle.get::<Turn>(who).under_way {
        buoyancy::hold_or_drift(battle, who);
        currents::hold_or_drift(battle, who, began);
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
    swim::attempt(battle, who, challenge, Some(held))
}

/// The places that a drift passes through. It stops before rock, walls, creatures and the map's edge,
/// and at the surface.
pub(super) fn course(battle: &Battle, who: Id, from: Body, step: Step, distance: Feet) -> Vec<Body> {
    let terrain = battle.terrain();
    let others = route::obstacles(battle, who, |_| true);
    let onward = |&body: &Body| {
        let next = body.at(body.cell + step).turnings().find(|&next| {
            terrain.fits(next) && terrain.can_pass(body, next) && !others.iter().any(|other| other.overlaps(next))
        })?;
        let would_surface = step.down < 0 && terrain.immersion(body) != Medium::Water;
        (!would_surface && terrain.immersion(next) != Medium::Air).then_some(next)
    };
    // An odd half cell rounds away, as in any move.
    let steps = (2 * distance.cells() + 1) / step.halves();
    std::iter::successors(Some(from), onward).skip(1).take(steps as usize).collect()
}

pub(super) fn carry(battle: &mut Battle, who: Id, step: Step, distance: Feet, motion: Motion) {
    let path = course(battle, who, battle.body(who), step, distance);
    if !path.is_empty() {
        movement::relocate(battle, who, motion, &path);
    } else if !is_helpless(battle, who) && !battle.get::<Balance>(who).rides {
        battle.emit(who, Fact::Floundered);
    }
}
