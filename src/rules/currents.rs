//! Holding against a current, or being swept along.

use super::drift;
use super::swim::Challenge;
use crate::battle::{Battle, Fact, Id, Motion};
use crate::space::{Body, Feet};

/// Meets the current of the place where the creature began its turn.
pub(super) fn hold_or_drift(battle: &mut Battle, who: Id, began: Body) {
    let Some(current) = battle.terrain().current_on(began).filter(|current| current.speed >= Feet::CELL) else {
        return;
    };
    let (toward, speed) = (current.toward, current.speed);
    let challenge = Challenge::of_current(battle, current);
    if !drift::resists(battle, who, challenge, Fact::HeldAgainstCurrent) {
        drift::carry(battle, who, toward, speed, Motion::Swept);
    }
}
