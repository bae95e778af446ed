//! The order of turns. Changing it never grants or takes a turn: `Phase` says who has had theirs.

use std::sync::Arc;

use super::{actions, conditions, sets, turns};
use crate::battle::{Ability, Battle, Check, Dice, Fact, Fight, Id, Phase, Refusal, RollKind, Stat, Turn};

pub(super) fn rearrange(battle: &mut Battle, change: impl FnOnce(&Battle, &mut Vec<Id>)) {
    if let Some(fight) = battle.fight() {
        let mut order = Vec::clone(&fight.order);
        change(battle, &mut order);
        battle.set(Id::SCENE, Fight { order: Arc::new(order), ..fight.clone() });
    }
}

/// Rolls initiative for a creature, if there is a fight to join.
pub(super) fn join(battle: &mut Battle, who: Id) {
    if battle.fight().is_some() {
        (sets::of(battle).join)(battle, who);
    }
}

pub(super) fn join_by_dexterity(battle: &mut Battle, who: Id) {
    let check = Check::new(who, RollKind::Initiative, Dice { plus: battle.sheet(who).init.into(), ..Dice::D20 });
    let check = conditions::affected(battle, check, &[Stat::Init], Some(Ability::Dex));
    join_with(battle, who, check);
}

/// `check` is rolled unless it has a fixed initiative, or shares another's.
pub(super) fn join_with(battle: &mut Battle, who: Id, check: Check) {
    battle.update(who, |turn: &mut Turn| turn.caught_unready = true);
    let sheet = battle.sheet(who);
    let owner = sheet.owner.as_ref().and_then(|owner| battle.named(owner).ok()).filter(|&owner| owner != who);
    if let Some(owner) =
        owner.filter(|&owner| battle.numbers().companions && battle.get::<Turn>(owner).initiative.is_some())
    {
        return follow_owner(battle, who, owner);
    }
    let is_fellow = |&other: &Id| other != who && sheet.group.is_some() && battle.sheet(other).group == sheet.group;
    if let Some(fellow) = battle.fight().and_then(|fight| fight.order.iter().copied().rfind(is_fellow)) {
        return put(battle, who, fellow, true);
    }
    let is_thing = sheet.is_object();
    let initiative = match sheet.initiative {
        Some(fixed) => fixed.into(),
        None => battle.roll(check).total(),
    };
    set_initiative(battle, who, initiative);
    if !is_thing {
        battle.emit(who, Fact::RolledInitiative(initiative));
    }
}

/// A companion or mount acts straight after its owner.
pub(super) fn follow_owner(battle: &mut Battle, who: Id, owner: Id) {
    if battle.fight().is_some() {
        put(battle, who, owner, true);
    }
}

/// A creature that acts from readiness goes just before the one that it interrupted, from then on.
pub(super) fn step_in(battle: &mut Battle, who: Id) {
    battle.active().into_iter().for_each(|active| put(battle, who, active, false));
}

/// Of equal results the higher bonus goes first, then whoever was in the order already.
pub(super) fn set_initiative(battle: &mut Battle, who: Id, initiative: i32) {
    battle.update(who, |turn: &mut Turn| turn.initiative = Some(initiative));
    rearrange(battle, |battle, order| {
        let rank = |id| (battle.get::<Turn>(id).initiative, battle.sheet(id).init);
        order.retain(|&other| other != who);
        let place = order.iter().position(|&other| rank(other) < rank(who));
        order.insert(place.unwrap_or(order.len()), who);
    });
}

pub(super) fn leave(battle: &mut Battle, who: Id) {
    rearrange(battle, |_, order| order.retain(|&other| other != who));
    if battle.active() == Some(who) {
        turns::advance(battle);
    }
}

/// Puts `who` just before or after `beside`, on the same initiative.
fn put(battle: &mut Battle, who: Id, beside: Id, is_after: bool) {
    let initiative = battle.get::<Turn>(beside).initiative;
    battle.update(who, |turn: &mut Turn| turn.initiative = initiative);
    rearrange(battle, |_, order| {
        order.retain(|&other| other != who);
        let place =
            order.iter().position(|&other| other == beside).map_or(order.len(), |at| at + usize::from(is_after));
        order.insert(place, who);
    });
}

pub(super) fn reorder(battle: &mut Battle, who: Id, before: Option<Id>) -> Result<(), Refusal> {
    let last = turns::require_fight(battle)?.order.last().copied();
    let Some(beside) = before.or(last).filter(|&beside| beside != who) else {
        return Err(Refusal::new(format!("{} is already there", battle.name(who))));
    };
    put(battle, who, beside, before.is_none());
    battle.emit(who, Fact::Reordered);
    Ok(())
}

/// Sets the active turn aside, to go on later in this round.
pub(super) fn delay(battle: &mut Battle, who: Id, after: Option<Id>) -> Result<(), Refusal> {
    actions::require_turn(battle, who)?;
    let (name, turn) = (battle.name(who), battle.get::<Turn>(who));
    if turn.standard_spent || turn.moving_actions > 0 {
        return Err(Refusal::new(format!("{name} has already acted, and cannot delay")));
    }
    let is_to_come = |&other: &Id| other != who && battle.get::<Turn>(other).phase != Phase::Done;
    let until_after = match after {
        Some(other) if is_to_come(&other) => other,
        Some(other) => return Err(Refusal::new(format!("{} has no turn to come this round", battle.name(other)))),
        None => {
            let order = turns::require_fight(battle)?.order.iter().copied();
            let last = order.filter(|&other| !conditions::is_dead(battle, other)).rfind(is_to_come);
            last.ok_or_else(|| Refusal::new(format!("{name} is the last to act this round")))?
        }
    };
    put(battle, who, until_after, true);
    battle.emit(who, Fact::Delayed { until_after });
    turns::advance(battle);
    Ok(())
}
