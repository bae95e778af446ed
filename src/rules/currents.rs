//! Holding against a current, or being swept along.

use super::drift;
use super::swim::Challenge;
use crate::battle::{Balance, Battle, Fact, Id, Motion};
use crate::space::{Body, Current, Feet};

fn current_at(battle: &Battle, body: Body) -> Option<&Current> {
    battle.terrain().current_on(body).filter(|current| current.speed >= Feet::CELL)
}

/// Meets the current of the place where the creature began its turn.
pub(super) fn hold_or_drift(battle: &mut Battle, who: Id, began: Body) {
    let Some(challenge) = current_at(battle, began).map(|current| Challenge::of_current(battle, current)) else {
        return;
    };
    if !drift::resists(battle, who, challenge, Fact::HeldAgainstCurrent) {
        sweep(battle, who, began);
    }
}

pub(super) fn sweep(battle: &mut Battle, who: Id, began: Body) {
    let Some(&Current { toward, speed, .. }) = current_at(battle, began) else { return };
    let swept_by = battle.terrain().current_index(began.cell);
    battle.update(who, |balance: &mut Balance| balance.swept_by = swept_by);
    drift::carry(battle, who, toward, speed, Motion::Swept);
}
