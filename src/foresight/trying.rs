//! Trying commands out, and the copies of a battle to try them on.

use std::fmt::Display;

use crate::battle::{Battle, Check, Command, Duration, Event, Fog, FogMode, Id, Request, RollKind, Sitting};
use crate::rules;

pub(super) const ONE_ROUND: Command = Command::Wait(Duration::Rounds(1));

/// It is read from a line of the language, so that a recording of it reads back the same.
pub(super) fn order(battle: &Battle, verb: &str, who: Id, rest: impl Display) -> Option<Command> {
    match Request::parse(&format!("{verb} {} {rest}", battle.sheet(who).id))? {
        Ok(Request::Do(command)) => Some(command),
        _ => None,
    }
}

/// Whether everyone declares, and `next` then plays for all at once.
pub(super) fn takes_declarations(battle: &Battle) -> bool {
    battle.fight().is_some_and(|fight| fight.active.is_none())
}

/// With real dice. `None` if it is refused.
pub(super) fn carry_out(battle: &mut Battle, command: &Command) -> Option<Vec<Event>> {
    rules::execute(battle, command, Sitting::default()).ok()
}

/// No die is thrown, and this creature's checks all pass.
pub(super) fn in_favour_of(who: Id) -> Sitting {
    Sitting { rehearses: Some(who), ..Sitting::default() }
}

pub(super) fn rehearse(battle: &mut Battle, who: Id, command: &Command) -> Option<Vec<Event>> {
    rules::execute(battle, command, in_favour_of(who)).ok()
}

/// Rehearses a command and takes it back.
pub(super) fn imagine(battle: &mut Battle, who: Id, command: &Command) -> Option<Vec<Event>> {
    let events = rehearse(battle, who, command)?;
    battle.revert(&events);
    Some(events)
}

pub(super) fn odds(check: &Check) -> f64 {
    f64::from(check.percent()) / 100.0
}

pub(super) fn checks_by(who: Id, events: &[Event]) -> impl Iterator<Item = &Check> {
    events.iter().flat_map(|event| &event.rolls).map(|roll| &roll.check).filter(move |check| check.who == who)
}

/// The chance that a rehearsed attack, maneuver or spell passes every check on which it depends.
pub(super) fn odds_of_success(who: Id, events: &[Event]) -> f64 {
    use RollKind::{Attack, CasterLevel, Concentration, Maneuver, Miss};
    let decides = |check: &&Check| matches!(check.kind, Attack | CasterLevel | Concentration | Maneuver | Miss);
    checks_by(who, events).filter(decides).map(odds).product()
}

/// Closes the changes that were made by hand, which a refusal would otherwise take back with its own.
pub(super) fn commit(battle: &mut Battle) {
    battle.take_events();
}

/// A copy with no fog, which is slow to keep up and bears on no rule.
pub(super) fn unfogged(battle: &Battle) -> Battle {
    let mut copy = battle.clone();
    copy.update(Id::SCENE, |fog: &mut Fog| fog.mode = FogMode::None);
    commit(&mut copy);
    copy
}

/// A copy with no fight, and with dice of its own, so that nothing is learnt of the game's.
pub(super) fn between_fights(battle: &Battle) -> Battle {
    let mut copy = unfogged(battle);
    copy.reseed(0);
    carry_out(&mut copy, &Command::End);
    copy
}
