//! One plain sentence for each thing that happened, with its arithmetic beside it.

use std::collections::BTreeMap;

use super::{Names, arithmetic, capitalised, clock_time, counted, spaced};
use crate::battle::{Battle, Condition, Event, Fact, Id, Motion, Outcome, Waypoint};
use crate::space::{Cell, Feet};

/// From least to most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Heading,
    Routine,
    Plain,
    Danger,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub text: String,
    pub arithmetic: String,
    pub tone: Tone,
}

pub fn gm_log(battle: &Battle, events: &[Event]) -> Vec<LogLine> {
    lines(battle, events, &Names::for_gm(battle))
}

/// A creature's movement of one kind, added up.
struct Trip {
    from: Cell,
    to: Cell,
    halves: i32,
}

impl Trip {
    fn along(path: &[Waypoint]) -> Option<Self> {
        let halves = path.windows(2).map(|pair| (pair[1].body.cell - pair[0].body.cell).halves()).sum();
        Some(Self { from: path.first()?.body.cell, to: path.last()?.body.cell, halves })
    }
}

/// While several rounds pass in one command, routine checks are left out and each creature's moves are summed.
pub(super) fn lines(battle: &Battle, events: &[Event], names: &Names) -> Vec<LogLine> {
    let passing = events.iter().position(|event| matches!(event.fact, Fact::TimePassed { rounds: 2.. })).unwrap_or(0);
    let mut lines: Vec<LogLine> = Vec::new();
    let mut trips: BTreeMap<(Id, Motion), (usize, Trip)> = BTreeMap::new();
    for (index, event) in events.iter().enumerate() {
        let is_passing = index < passing;
        if is_passing && is_chatter(&event.fact) {
            continue;
        }
        if let (true, Fact::Moved { motion, path }) = (is_passing, &event.fact)
            && let Some(leg) = Trip::along(path)
        {
            if let Some((line, trip)) = trips.get_mut(&(event.who, *motion)) {
                *trip = Trip { from: trip.from, to: leg.to, halves: trip.halves + leg.halves };
                lines[*line].text = format!("{} {}.", names.label(event.who), movement(*motion, trip));
                lines[*line].arithmetic.clear();
                continue;
            }
            trips.insert((event.who, *motion), (lines.len(), leg));
        }
        if let Some((text, tone)) = sentence(battle, event, names) {
            let mut sums: Vec<String> = event.rolls.iter().map(arithmetic::of_roll).collect();
            if let Fact::Attacked { outcome: Outcome::Hit { halved: true, .. }, .. } = event.fact {
                sums.push("halved by the water".into());
            }
            lines.push(LogLine { text, arithmetic: sums.join(" · "), tone });
        }
    }
    lines
}

fn is_chatter(fact: &Fact) -> bool {
    use Fact::{FailedToRecover, Floundered, HeldAgainstCurrent, HeldDepth, Recovered, RoundBegan};
    matches!(fact, HeldDepth | HeldAgainstCurrent | Floundered | Recovered | FailedToRecover | RoundBegan(_))
}

fn movement(motion: Motion, trip: &Trip) -> String {
    let (length, depth) = (Feet::of_cells(trip.halves / 2), trip.to.depth());
    let level = match (trip.to.layer - trip.from.layer, trip.to.layer) {
        (0, _) => String::new(),
        (_, 0) => ", to the surface".into(),
        (_, ..0) => format!(", to {} above the water", Feet(-depth.0)),
        (1.., _) => format!(", down to {depth}"),
        _ => format!(", up to {depth}"),
    };
    match motion {
        Motion::Swim => format!("swims {length}{level}"),
        Motion::Walk => format!("walks {length}{level}"),
        Motion::Climb => format!("climbs {length}{level}"),
        Motion::Fly => format!("flies {length}{level}"),
        Motion::Sink => format!("sinks {length}{level}"),
        Motion::Rise => format!("floats {length}{level}"),
        Motion::Swept => format!("is swept {length} by the current{level}"),
        Motion::Fall => format!("falls {length}{level}"),
        Motion::Placed => format!("is placed at {}", trip.to),
    }
}

fn sentence(battle: &Battle, event: &Event, names: &Names) -> Option<(String, Tone)> {
    use Tone::{Danger, Heading, Plain, Routine};
    let whole = |text: String, tone| Some((text, tone));
    let span = |rounds: u32| match battle.numbers().seconds(rounds) {
        ..60 => counted(rounds, "round"),
        seconds if seconds % 60 == 0 => counted((seconds / 60) as u32, "minute"),
        seconds => format!("{rounds} rounds ({})", clock_time(seconds)),
    };
    let (predicate, tone): (String, Tone) = match &event.fact {
        Fact::Bookkeeping => return None,
        Fact::VisibilityRolled(feet) => return whole(format!("Visibility is {feet}."), Routine),
        Fact::FightStarted => return whole("The fight begins.".into(), Plain),
        Fact::FightEnded => return whole("The fight is over.".into(), Plain),
        Fact::RoundBegan(round) => return whole(format!("Round {round}"), Heading),
        Fact::TurnBegan => return whole(format!("{}'s turn", names.label(event.who)), Heading),
        Fact::TimePassed { rounds } => return whole(format!("Time passes: {}.", span(*rounds)), Routine),
        Fact::Door { open, .. } => return whole(format!("A door {}.", if *open { "opens" } else { "shuts" }), Plain),
        Fact::Edited { key, value } => {
            let owner = if event.who == Id::SCENE { "The water".into() } else { names.label(event.who) };
            return whole(format!("{owner}'s {} is now {value}.", key.replace(['_', '.'], " ")), Routine);
        }
        Fact::EffectEnded(effect) => {
            return whole(format!("{} ends for {}.", capitalised(spaced(effect)), names.label(event.who)), Danger);
        }
        Fact::RolledInitiative(total) => (format!("has initiative {total}"), Routine),
        Fact::Delayed { until_after } => (format!("delays until after {}", names.label(*until_after)), Plain),
        Fact::Reordered => ("moves in the turn order".into(), Routine),
        Fact::Joined => ("enters".into(), Plain),
        Fact::Left => ("leaves the board".into(), Plain),
        Fact::Moved { motion, path } => {
            (movement(*motion, &Trip::along(path)?), if *motion == Motion::Placed { Routine } else { Plain })
        }
        Fact::HeldDepth => ("holds depth".into(), Routine),
        Fact::HeldAgainstCurrent => ("holds against the current".into(), Routine),
        Fact::Floundered => ("flounders and is off-balance".into(), Plain),
        Fact::Slipped => ("finds no hold to climb".into(), Plain),
        Fact::Recovered => ("recovers balance".into(), Plain),
        Fact::FailedToRecover => ("fails to recover balance".into(), Plain),
        Fact::Rides(true) => ("will go with the water".into(), Routine),
        Fact::Rides(false) => ("will resist the water".into(), Routine),
        Fact::Recovers(true) => ("will spend a move to recover balance".into(), Routine),
        Fact::Recovers(false) => ("will not spend a move to recover balance".into(), Routine),
        Fact::Trimmed(buoyancy) => (format!("is now {}", spaced(buoyancy)), Plain),
        Fact::Breathed => ("takes a breath".into(), Plain),
        Fact::RanOutOfAir => ("is out of air".into(), Danger),
        Fact::HeldOn => ("holds on with no air".into(), Danger),
        Fact::Withstood(danger) => (format!("withstands {danger}"), Plain),
        Fact::Adapted([top, bottom]) => (format!("adapts to depths of {}–{bottom}", top.0), Plain),
        Fact::Attacked { target, weapon, outcome } => {
            let target = names.label(*target);
            match outcome {
                Outcome::Miss => (format!("misses {target} with the {weapon}"), Plain),
                Outcome::Hit { damage, critical, .. } => {
                    let how = if *critical { "critically " } else { "" };
                    (format!("{how}hits {target} with the {weapon} for {damage}"), Plain)
                }
            }
        }
        Fact::Damaged { amount, nonlethal, cause } => {
            let kind = if *nonlethal { "nonlethal damage" } else { "damage" };
            let source = cause.map(|cause| format!(" from {cause}")).unwrap_or_default();
            (format!("takes {amount} {kind}{source}"), if cause.is_some() { Danger } else { Plain })
        }
        Fact::Healed(amount) => (format!("heals {amount}"), Plain),
        Fact::BeyondHealing => ("is dead, and healing does nothing".into(), Plain),
        Fact::Became(Condition::Dead) => ("dies".into(), Danger),
        Fact::Became(Condition::Unconscious) => ("falls unconscious".into(), Danger),
        Fact::Became(condition @ (Condition::Drowning | Condition::Dying)) => (format!("is {condition}"), Danger),
        Fact::Became(condition) => (format!("is {condition}"), Plain),
        Fact::CameRound => ("comes round".into(), Plain),
        Fact::EffectBegan { effect, rounds } => {
            let lasting = rounds.map(|rounds| format!(" for {}", span(rounds))).unwrap_or_default();
            (format!("gains {}{lasting}", spaced(effect)), Plain)
        }
    };
    whole(format!("{} {predicate}.", names.label(event.who)), tone)
}
