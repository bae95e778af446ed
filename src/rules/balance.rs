//! Losing balance in the water, and getting it back.

use super::conditions::is_helpless;
use super::swim::{self, Challenge};
use super::{actions, buoyancy};
use crate::battle::{Balance, Battle, Fact, Id, OffBalance, Turn};
use crate::space::{Feet, Medium};

/// Of two causes, the harder one must be beaten, and one that was not chosen must be recovered from.
pub(super) fn lose(battle: &mut Battle, who: Id, dc: i32, chosen: bool) {
    let clock = battle.active().unwrap_or(who);
    battle.update(who, |balance: &mut Balance| {
        let earlier = balance.off.unwrap_or(OffBalance { dc, chosen, clock });
        balance.off = Some(OffBalance { dc: dc.max(earlier.dc), chosen: chosen && earlier.chosen, clock });
    });
}

/// What comes of anything that would knock a swimmer prone.
pub(super) fn knock(battle: &mut Battle, who: Id, dc: i32) {
    lose(battle, who, dc, false);
    battle.emit(who, Fact::Unbalanced);
}

/// By the book, being off-balance without drifting lasts one round.
pub(super) fn lapse(battle: &mut Battle, clock: Id) {
    for who in battle.creatures() {
        let balance = battle.get::<Balance>(who);
        if balance.off.is_some_and(|off| off.clock == clock) && balance.drift == Feet(0) {
            regain(battle, who);
        }
    }
}

/// What was to lapse on the turn of a creature that has left lapses on its bearer's own.
pub(super) fn rehome(battle: &mut Battle, gone: Id) {
    for who in battle.creatures() {
        battle.update(who, |balance: &mut Balance| {
            balance.off.iter_mut().filter(|off| off.clock == gone).for_each(|off| off.clock = who)
        });
    }
}

pub(super) fn regain(battle: &mut Battle, who: Id) {
    let balance = *battle.get::<Balance>(who);
    battle.set(who, Balance { off: None, drift: Feet(0), ..balance });
    battle.update(who, |turn: &mut Turn| turn.drifts_at_end = false);
    if balance.off.is_some() && !is_helpless(battle, who) {
        battle.emit(who, Fact::Recovered);
    }
}

/// Spends a move action on it at the start of a turn, unless the creature means to go on drifting.
pub(super) fn recover(battle: &mut Battle, who: Id) {
    let balance = *battle.get::<Balance>(who);
    let Some(off) = balance.off.filter(|_| actions::per_turn(battle, who) > 0) else { return };
    if battle.get::<Turn>(who).under_way {
        return regain(battle, who);
    }
    if balance.keeps_action || (balance.rides && off.chosen) {
        return;
    }
    actions::spend_move(battle, who);
    if swim::attempt(battle, who, Challenge::hard(off.dc), "to recover balance", None) {
        regain(battle, who);
    } else {
        battle.emit(who, Fact::FailedToRecover);
    }
}

/// Nobody is off-balance out of the water.
pub(super) fn find_footing(battle: &mut Battle, who: Id) {
    if battle.terrain().immersion(battle.body(who)) == Medium::Air {
        regain(battle, who);
    } else if buoyancy::is_resting(battle, who) {
        battle.update(who, |balance: &mut Balance| balance.drift = Feet(0));
    }
}

pub(super) fn order_to_ride(battle: &mut Battle, who: Id, on: bool) {
    battle.update(who, |balance: &mut Balance| balance.rides = on);
    battle.emit(who, Fact::Rides(on));
}

pub(super) fn order_to_recover(battle: &mut Battle, who: Id, on: bool) {
    battle.update(who, |balance: &mut Balance| balance.keeps_action = !on);
    battle.emit(who, Fact::Recovers(on));
}
