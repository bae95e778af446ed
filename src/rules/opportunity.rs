//! Threatened cells, and attacks of opportunity.

use super::conditions::{self, is_helpless};
use super::{actions, attack, cover, defence, treachery};
use crate::battle::{
    Attack, Battle, Condition, Cover, Fact, Feat, Grounds, Guard, Id, Stance, Topic, Trait, Turn, Vitals,
};
use crate::space::Body;

/// The melee attack with which a creature threatens a body, if it does.
pub(super) fn threat(battle: &Battle, who: Id, body: Body) -> Option<&Attack> {
    let from = battle.body(who);
    let distance = from.distance(body);
    let (_, weapon) = attack::in_hand(battle, who)
        .find(|(_, weapon)| weapon.is_melee() && distance <= attack::reach(battle, who, weapon))?;
    (actions::per_turn(battle, who) > 0 && !battle.sheet(who).decoy && battle.terrain().has_line(from, body))
        .then_some(weapon)
}

/// Whether `foe` is in a state to seize an opportunity that `who` gives.
fn is_watching(battle: &Battle, foe: Id, who: Id) -> bool {
    let (sheet, guard) = (battle.sheet(foe), battle.get::<Guard>(foe));
    let has_reflexes = sheet.has_feat(Feat::CombatReflexes);
    battle.fight().is_some()
        && battle.numbers().opportunities
        && !battle.is_batching()
        && !battle.are_allies(foe, who)
        && sheet.side.name() != "neutral"
        && guard.opportunities_taken <= if has_reflexes { sheet.dex.modifier().max(0) } else { 0 }
        && guard.stance != Some(Stance::TotalDefense)
        && (has_reflexes || !conditions::has(battle, foe, Condition::FlatFooted))
        && !battle.has(foe, Trait::NoOpportunities)
        && !battle.sheet(who).hidden
        && !conditions::is_dead(battle, who)
        && defence::concealment(battle, foe, who) < defence::UNSEEN
}

/// Those who might strike at a creature somewhere along this path.
pub(super) fn watchers(battle: &Battle, who: Id, path: &[Body]) -> Vec<Id> {
    if battle.fight().is_none() || battle.is_batching() {
        return Vec::new();
    }
    let start = battle.body(who);
    let is_near = |&(foe, place): &(Id, Body)| {
        let reach = battle
            .sheet(foe)
            .attacks
            .iter()
            .filter(|weapon| weapon.is_melee())
            .map(|weapon| attack::reach(battle, foe, weapon))
            .max();
        reach.is_some_and(|reach| place.distance(start).cells() <= reach.cells() + 2 * path.len() as i32)
            && is_watching(battle, foe, who)
    };
    battle.bodies().filter(is_near).map(|(foe, _)| foe).collect()
}

/// In total defense, nothing provokes until the creature has left the cell that it began in.
pub(super) fn is_guarded(battle: &Battle, who: Id) -> bool {
    battle.get::<Guard>(who).stance == Some(Stance::TotalDefense) && !battle.get::<Turn>(who).has_moved
}

/// The attack that `foe` would make, were `who` to provoke it now.
fn opening(battle: &Battle, foe: Id, who: Id) -> Option<&Attack> {
    let body = battle.body(who);
    let is_open = || is_watching(battle, foe, who) && cover::between(battle, battle.body(foe), body) == Cover::None;
    threat(battle, foe, body).filter(|_| is_open())
}

/// A foe that would strike if `who` provoked.
pub(super) fn known_threat(battle: &Battle, who: Id) -> Option<Id> {
    let strikes = |&foe: &Id| would_strike(battle, foe, who) && opening(battle, foe, who).is_some();
    watchers(battle, who, &[]).into_iter().find(strikes).filter(|_| !is_guarded(battle, who))
}

/// One that is hiding, or takes `who` for a friend, lets its chance pass unless the GM says otherwise.
fn would_strike(battle: &Battle, foe: Id, who: Id) -> bool {
    !battle.sheet(foe).hidden && !treachery::takes_for_ally(battle, foe, who)
}

/// Offers `foe` its attack on `who`, which provokes by `doing` something, such as "casting".
pub(super) fn offer(battle: &mut Battle, foe: Id, who: Id, doing: &'static str) {
    let Some(weapon) = opening(battle, foe, who).cloned() else { return };
    if battle.choose(foe, Topic::Opportunity, Some(who), Some(Grounds::Doing(doing)), would_strike(battle, foe, who)) {
        battle.update(foe, |guard: &mut Guard| guard.opportunities_taken += 1);
        battle.emit(foe, Fact::TookOpportunity { target: who });
        // It was just found to threaten, so nothing can refuse the blow.
        let _ = battle.overruled(|battle| attack::strike(battle, foe, who, &weapon, ("", 0), false));
    }
}

/// Lets these foes strike. Gives the damage that `who` took, or `None` if it can no longer act.
pub(super) fn provoke_from(battle: &mut Battle, who: Id, foes: &[Id], doing: &'static str) -> Option<i32> {
    let health = |battle: &Battle| battle.get::<Vitals>(who).hp - battle.get::<Vitals>(who).nonlethal;
    let (before, was_helpless) = (health(battle), is_helpless(battle, who));
    if !is_guarded(battle, who) {
        foes.iter().for_each(|&foe| offer(battle, foe, who, doing));
    }
    (was_helpless || !is_helpless(battle, who)).then(|| before - health(battle))
}

/// For an action that lets everyone near strike.
pub(super) fn provoke(battle: &mut Battle, who: Id, doing: &'static str) -> Option<i32> {
    provoke_from(battle, who, &watchers(battle, who, &[]), doing)
}
