//! Where the water would take a creature.

use super::trying::{ONE_ROUND, between_fights, commit, rehearse};
use crate::battle::{Balance, Battle, Id, Links, Position, Turn};
use crate::rules::buoyancy;
use crate::space::{Body, Medium};

const ROUNDS: i32 = 3;
/// In hexes: two of the biggest bodies, side by side.
const BODIES: i32 = 6;

/// Where it is after each of the next three rounds if it fails or lets go. Empty if it would not move.
pub fn ghosts(battle: &Battle, who: Id) -> Vec<Body> {
    let Some(&Position(start)) = battle.find::<Position>(who) else { return Vec::new() };
    let terrain = battle.terrain();
    let is_still = buoyancy::is_resting(battle, who) && terrain.current_on(start).is_none();
    if is_still || terrain.immersion(start) == Medium::Air {
        return Vec::new();
    }
    let mut copy = between_fights(battle);
    // Only those who could be in its way need to have their turns played.
    let fastest = terrain.seabed().currents.iter().map(|current| current.speed.cells()).max().unwrap_or(0);
    let bearers: Vec<Id> = battle.bodies().filter_map(|(other, _)| battle.get::<Links>(other).borne_by).collect();
    for (other, body) in battle.bodies() {
        let is_far = body.cell.hex.distance_to(start.cell.hex) > ROUNDS * fastest + BODIES;
        if is_far && *battle.get::<Links>(other) == Links::default() && !bearers.contains(&other) {
            copy.unset::<Position>(other);
        }
    }
    copy.set(who, Turn::default());
    copy.update(who, |balance: &mut Balance| *balance = Balance { rides: true, keeps_action: true, ..*balance });
    commit(&mut copy);
    let mut places = Vec::new();
    for _ in 0..ROUNDS {
        rehearse(&mut copy, who, &ONE_ROUND);
        places.push(copy.body(who));
    }
    if places.iter().all(|place| place.cell == start.cell) { Vec::new() } else { places }
}
