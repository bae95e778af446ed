//! What the players perceived of each command. The filter here lets through only what it names.

use std::cell::LazyCell;
use std::sync::Arc;

use serde::Serialize;

use super::chart::Known;
use super::log::{self, LogLine};
use super::players::{is_apparent, is_open_with_the_players};
use super::{Names, arithmetic, gist};
use crate::battle::{
    Battle, Condition, Dice, Event, Fact, Fate, Fog, FogMode, Id, InView, Outcome, Roll, Sheet, Sighted, Source, Vitals,
};
use crate::rules::conditions;
use crate::space::{Cell, Door, Span, Volume};

/// What the players perceived of one command.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// Three sentences at most.
    pub(super) text: String,
    pub(super) about: Vec<Id>,
    pub(super) dice: Vec<ShownDie>,
    /// Each move, with where it began unless the creature or the GM made it.
    pub(super) moves: Vec<(Id, Option<Cell>)>,
    pub(super) ends_a_turn: bool,
}

/// A d20 as it fell, with no modifier or target to work a foe's numbers out from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownDie {
    pub title: String,
    pub face: u32,
    pub passed: bool,
}

impl Caption {
    /// `None` if the players perceived nothing of these events.
    pub fn of(battle: &Battle, events: &[Event]) -> Option<Self> {
        const DICE: usize = 3;
        let events = perceived(battle, events);
        let text = gist::of(battle, &events, &Names::for_players(battle))?;
        let mut about: Vec<Id> =
            events.iter().flat_map(|event| [Some(event.who), event.fact.target()]).flatten().collect();
        about.sort();
        about.dedup();
        let is_passing = events.iter().any(|event| matches!(event.fact, Fact::TimePassed { .. }));
        let rolls = events.iter().flat_map(|event| &event.rolls).filter(|_| !is_passing).take(DICE);
        let dice = rolls.map(|roll| ShownDie {
            title: arithmetic::title(&roll.check),
            face: roll.natural(),
            passed: roll.passed(),
        });
        let moves = events.iter().filter_map(|event| match &event.fact {
            Fact::Moved { motion, path } if battle.sheet(event.who).miniature => {
                Some((event.who, path.first().map(|start| start.body.cell).filter(|_| motion.is_unwilled())))
            }
            _ => None,
        });
        let ends_a_turn =
            is_passing || events.iter().any(|event| matches!(event.fact, Fact::TurnBegan | Fact::SegmentBegan(_)));
        Some(Self { text, about, dice: dice.collect(), moves: moves.collect(), ends_a_turn })
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

/// The log as the players would have kept it.
pub fn players_log(battle: &Battle, events: &[Event]) -> Vec<LogLine> {
    let lines = log::lines(battle, &perceived(battle, events), &Names::for_players(battle));
    lines.into_iter().map(|line| LogLine::plain(line.text, line.tone)).collect()
}

fn is_door_in_view(battle: &Battle, door: usize) -> bool {
    let (fog, InView(in_view)) = (battle.get::<Fog>(Id::SCENE), battle.get(Id::SCENE));
    let is_in_view = |known: &Door| {
        known.sides().into_iter().any(|hex| in_view.contains(hex))
            && fog.open_doors.contains(&known.id) == battle.terrain().is_door_open(door)
    };
    let door = battle.seeming_terrain().seabed().doors.get(door).filter(|door| door.span != Span::EMPTY);
    door.is_some_and(|door| fog.mode == FogMode::None || is_in_view(door))
}

fn as_it_was_before(battle: &Battle, events: &[Event]) -> Battle {
    let mut before = Battle::clone(battle);
    before.revert(events);
    before
}

/// Whether a creature was conscious after these events, if any of them says.
fn was_left_awake(earlier: &[Event], who: Id) -> Option<bool> {
    earlier.iter().rev().filter(|event| event.who == who).find_map(|event| match event.fact {
        Fact::CameRound => Some(true),
        Fact::Became(Condition::Drowning | Condition::Dying | Condition::Stable | Condition::Unconscious) => {
            Some(false)
        }
        _ => None,
    })
}

/// A ray or a touch that misses is told as an attack, under the name that it was cast by.
fn is_a_power(earlier: &[Event], who: Id, weapon: &str) -> bool {
    earlier.iter().any(|event| event.who == who && matches!(&event.fact, Fact::Cast { name, .. } if name == weapon))
}

/// The events as the players perceived them: no changes, no dice but the doer's own d20s, and nobody unseen.
pub(super) fn perceived(battle: &Battle, events: &[Event]) -> Vec<Event> {
    // The table is frozen while the GM builds.
    if events.iter().any(Event::changes_setup) {
        return Vec::new();
    }
    let known = Known::new(battle.seeming_terrain(), battle.get(Id::SCENE));
    let explored_part = |area: &Option<Arc<Volume>>| area.as_ref().map(|volume| Arc::new(known.part_of(volume)));
    let before = LazyCell::new(|| as_it_was_before(battle, events));
    let was_seen = |who: Id| before.find::<Sighted>(who).is_some_and(|sighted| sighted.now.is_seen());
    let began_awake = |who: Id| before.find::<Vitals>(who).is_some() && !conditions::is_unconscious(&before, who);
    let was_awake = |who: Id, earlier: &[Event]| was_left_awake(earlier, who).unwrap_or_else(|| began_awake(who));
    let perceive = |(index, event): (usize, &Event)| {
        let is_secretive = || !is_open_with_the_players(battle, event.who);
        let (who, fact) = match &event.fact {
            Fact::Moved { motion, path } => {
                let path: Vec<_> = path.iter().copied().filter(|waypoint| waypoint.seen).collect();
                (path.len() > 1).then_some((event.who, Fact::Moved { motion: *motion, path }))?
            }
            Fact::Door { door, .. } if !is_door_in_view(battle, *door) => return None,
            Fact::Revealed if event.who == Id::SCENE => return None,
            Fact::Attacked { .. } if !event.target_seen => return None,
            Fact::Attacked { outcome: Outcome::Miss, .. } if !event.seen => return None,
            Fact::Attacked { target, outcome: Outcome::Hit { damage, nonlethal, .. }, .. } if !event.seen => {
                (*target, Fact::Damaged { amount: *damage, nonlethal: *nonlethal, cause: None })
            }
            _ if !event.seen || (event.fact.target().is_some() && !event.target_seen) => return None,
            Fact::Struck { amount, .. } => {
                (event.who, Fact::Damaged { amount: *amount, nonlethal: false, cause: None })
            }
            Fact::Attacked { target, weapon, is_ranged, outcome } => {
                let mut outcome = *outcome;
                if let Outcome::Hit { absorbed, .. } = &mut outcome {
                    *absorbed = 0;
                }
                // A tentacle would give the fisherman away.
                let weapon = if battle.sheet(event.who).is_disguised() {
                    "blow".into()
                } else if is_secretive() && is_a_power(&events[..index], event.who, weapon) {
                    "power".into()
                } else {
                    weapon.clone()
                };
                (event.who, Fact::Attacked { target: *target, weapon, is_ranged: *is_ranged, outcome })
            }
            Fact::Fumbled(_) if battle.sheet(event.who).is_disguised() => {
                (event.who, Fact::Fumbled(Sheet::UNKNOWN_WEAPON.into()))
            }
            // Nothing of these shows in the water.
            Fact::SpellFate(Fate::ConcentrationHeld | Fate::Fleeting | Fate::UnseenBolt) if is_secretive() => {
                return None;
            }
            // They see that a foe works magic, and not which.
            Fact::Cast { target, area, .. } if is_secretive() => {
                let area = explored_part(area);
                (event.who, Fact::Cast { name: "a power".into(), is_spell: false, target: *target, area })
            }
            Fact::Cast { name, is_spell, target, area } => {
                let area = explored_part(area);
                (event.who, Fact::Cast { name: name.clone(), is_spell: *is_spell, target: *target, area })
            }
            Fact::EffectBegan { effect, .. } if effect.apparent => {
                (event.who, Fact::EffectBegan { effect: effect.clone(), rounds: None })
            }
            Fact::Became(Condition::Dying) if was_awake(event.who, &events[..index]) => {
                (event.who, Fact::Became(Condition::Unconscious))
            }
            Fact::Became(condition) if !is_apparent(*condition) && is_secretive() => return None,
            fact if fact.is_unhiding() && !was_seen(event.who) => (event.who, fact.clone()),
            // A foe's plans show only as they are carried out.
            Fact::Declared(_) | Fact::SetCourse { .. } | Fact::KeptToPlan if is_secretive() => return None,
            Fact::Declared(_)
            | Fact::SetCourse { .. }
            | Fact::KeptToPlan
            | Fact::SegmentBegan(_)
            | Fact::Fumbled(_)
            | Fact::Netted { .. }
            | Fact::PulledBarb { .. }
            | Fact::DraggedDown
            | Fact::FightStarted
            | Fact::FightEnded
            | Fact::TurnBegan
            | Fact::TimePassed { .. }
            | Fact::Floundered
            | Fact::Slipped
            | Fact::Recovered
            | Fact::Breathed
            | Fact::RanOutOfAir
            | Fact::Revealed
            | Fact::Damaged { .. }
            | Fact::Healed(_)
            | Fact::Became(_)
            | Fact::CameRound
            | Fact::SpellFate(_)
            | Fact::Charged { .. }
            | Fact::Maneuvered { .. }
            | Fact::Held { .. }
            | Fact::Escaped { .. }
            | Fact::Wrenched { .. }
            | Fact::Aided { .. }
            | Fact::TookUp { .. }
            | Fact::Unbalanced
            | Fact::Screamed
            | Fact::Gasped
            | Fact::Revived
            | Fact::SpentHeroPoints(_)
            | Fact::Dived { .. }
            | Fact::Door { .. } => (event.who, event.fact.clone()),
            _ => return None,
        };
        let is_shown = |roll: &&Roll| {
            let is_own = event.seen && roll.check.who == who && roll.source == Source::Rolled;
            is_own
                && roll.check.dice == Dice::D20
                && roll.check.target.is_some()
                && matches!(
                    fact,
                    Fact::Attacked { .. }
                        | Fact::Maneuvered { .. }
                        | Fact::Held { .. }
                        | Fact::Escaped { .. }
                        | Fact::Floundered
                        | Fact::Recovered
                        | Fact::Moved { .. }
                )
        };
        let rolls = event.rolls.iter().filter(is_shown).cloned().collect();
        Some(Event { who, fact, rolls, changes: Vec::new(), seen: true, target_seen: event.target_seen })
    };
    events.iter().enumerate().filter_map(perceive).collect()
}
