//! One plain sentence for each thing that happened, with its arithmetic beside it.

use std::collections::BTreeMap;

use super::{Names, arithmetic, sentences};
use crate::battle::{Battle, Event, Fact, Fate, Id, Links, Motion, Outcome, Waypoint};
use crate::space::{Cell, Feet};

/// From least to most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Heading,
    Routine,
    /// For the GM to judge.
    Cue,
    Plain,
    Danger,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub text: String,
    pub arithmetic: String,
    pub tone: Tone,
    pub amend: Option<Amend>,
}

impl LogLine {
    pub fn plain(text: String, tone: Tone) -> Self {
        Self { text, arithmetic: String::new(), tone, amend: None }
    }
}

/// What the GM can correct about a line. Creatures are named by their ids.
#[derive(Clone, Debug, PartialEq)]
pub enum Amend {
    Damage { who: String, amount: i32, nonlethal: bool },
    Effect { who: String, name: String },
}

impl Amend {
    fn of(battle: &Battle, event: &Event) -> Option<Self> {
        let damage =
            |who: Id, amount, nonlethal| Some(Self::Damage { who: battle.sheet(who).id.clone(), amount, nonlethal });
        match &event.fact {
            Fact::Attacked { target, outcome: Outcome::Hit { damage: amount, nonlethal, .. }, .. } => {
                damage(*target, *amount, *nonlethal)
            }
            Fact::Attacked { target, .. } => damage(*target, 0, false),
            Fact::Damaged { amount, nonlethal, .. } => damage(event.who, *amount, *nonlethal),
            Fact::Struck { amount, .. } | Fact::Corrected { to: amount, .. } => damage(event.who, *amount, false),
            Fact::EffectBegan { effect, .. } => {
                Some(Self::Effect { who: battle.sheet(event.who).id.clone(), name: effect.name.clone() })
            }
            _ => None,
        }
    }
}

pub fn gm_log(battle: &Battle, events: &[Event]) -> Vec<LogLine> {
    lines(battle, events, &Names::for_gm(battle))
}

/// A creature's movement of one kind, added up.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub from: Cell,
    pub to: Cell,
    pub halves: i32,
}

impl Trip {
    pub const fn then(self, next: Self) -> Self {
        Self { from: self.from, to: next.to, halves: self.halves + next.halves }
    }

    pub fn along(path: &[Waypoint]) -> Option<Self> {
        let halves = path.windows(2).map(|pair| (pair[1].body.cell - pair[0].body.cell).halves()).sum();
        Some(Self { from: path.first()?.body.cell, to: path.last()?.body.cell, halves })
    }

    pub const fn length(self) -> Feet {
        Feet::of_cells(self.halves / 2)
    }

    /// Such as ", down to 30 ft". Empty for a level trip.
    fn change_of_level(self) -> String {
        let depth = self.to.depth();
        match (self.to.layer - self.from.layer, self.to.layer) {
            (0, _) => String::new(),
            (_, 0) => ", to the surface".into(),
            (_, ..0) => format!(", to {} above the water", Feet(-depth.0)),
            (1.., _) => format!(", down to {depth}"),
            _ => format!(", up to {depth}"),
        }
    }
}

pub(super) fn lines(battle: &Battle, events: &[Event], names: &Names) -> Vec<LogLine> {
    lines_by_event(battle, events, names).into_iter().map(|(_, line)| line).collect()
}

/// While several rounds pass in one command, routine checks are left out and each creature's moves are summed.
pub(super) fn lines_by_event<'e>(battle: &Battle, events: &'e [Event], names: &Names) -> Vec<(&'e Event, LogLine)> {
    let passing = events.iter().position(|event| matches!(event.fact, Fact::TimePassed { rounds: 2.. })).unwrap_or(0);
    let is_summed_up = events.iter().any(|event| matches!(event.fact, Fact::Dived { .. }));
    let mut lines: Vec<(&Event, LogLine)> = Vec::new();
    let mut trips: BTreeMap<(Id, Motion), (usize, Trip)> = BTreeMap::new();
    // The latest walk: whose it was, its way, and its line.
    let mut walk: Option<(Id, Trip, usize)> = None;
    for (index, event) in events.iter().enumerate() {
        let is_passing = index < passing;
        if is_passing && (is_chatter(&event.fact) || (is_summed_up && matches!(event.fact, Fact::Withstood(_)))) {
            continue;
        }
        if let (true, Fact::Moved { motion, path }) = (is_passing, &event.fact)
            && let Some(leg) = Trip::along(path)
        {
            // A journey is one trip, whatever its gaits.
            let key = (event.who, if motion.is_own() { Motion::Swim } else { *motion });
            if let Some((line, trip)) = trips.get_mut(&key) {
                *trip = trip.then(leg);
                let moved = movement(battle, event.who, *motion, trip);
                lines[*line].1.text = format!("{} {moved}.", names.label(event.who));
                lines[*line].1.arithmetic.clear();
                continue;
            }
            trips.insert(key, (lines.len(), leg));
        }
        if let Fact::Moved { motion, path } = &event.fact
            && let Some(trip) = Trip::along(path)
        {
            match (*motion, walk) {
                (Motion::Walk, _) => walk = Some((event.who, trip, lines.len())),
                // Only a jump walks out over nothing.
                (Motion::Fall, Some((who, leap, line))) if (who, leap.to) == (event.who, trip.from) => {
                    let trip = leap.then(trip);
                    lines[line].1.text =
                        format!("{} jumps {}{}.", names.label(who), trip.length(), trip.change_of_level());
                    continue;
                }
                _ => {}
            }
        }
        if let Some((text, tone)) = sentences::of(battle, event, names) {
            let mut sums: Vec<String> = event.rolls.iter().map(arithmetic::of_roll).collect();
            if let Fact::Attacked { outcome: Outcome::Hit { halved: true, .. }, .. } = event.fact {
                sums.push("halved by the water".into());
            }
            let line = LogLine { text, arithmetic: sums.join(" · "), tone, amend: Amend::of(battle, event) };
            let goes_first = lines.last().is_some_and(|(earlier, _)| is_told_after(earlier, event));
            lines.insert(lines.len() - usize::from(goes_first), (event, line));
        }
    }
    lines
}

fn is_chatter(fact: &Fact) -> bool {
    use Fact::{FailedToRecover, Floundered, HeldAgainstCurrent, HeldDepth, Recovered, RoundBegan};
    matches!(fact, HeldDepth | HeldAgainstCurrent | Floundered | Recovered | FailedToRecover | RoundBegan(_))
}

/// The water alters a spell before it is cast, but that reads better after.
fn is_told_after(earlier: &Event, event: &Event) -> bool {
    let alters =
        matches!(earlier.fact, Fact::SpellFate(Fate::Steam | Fate::IceShards | Fate::Fleeting | Fate::Muffled));
    alters && earlier.who == event.who && matches!(event.fact, Fact::Cast { .. })
}

pub(super) fn movement(battle: &Battle, who: Id, motion: Motion, trip: &Trip) -> String {
    let (length, level) = (trip.length(), trip.change_of_level());
    // The word would give away an unseen carrier.
    let bearer = battle.find::<Links>(who).and_then(|links| links.borne_by);
    let is_carried = bearer.is_some_and(|bearer| battle.is_seen(bearer));
    match motion {
        Motion::Swim => format!("swims {length}{level}"),
        Motion::Walk => format!("walks {length}{level}"),
        Motion::Climb => format!("climbs {length}{level}"),
        Motion::Fly => format!("flies {length}{level}"),
        Motion::Sink => format!("sinks {length}{level}"),
        Motion::Rise => format!("floats {length}{level}"),
        Motion::Swept => format!("is swept {length} by the current{level}"),
        Motion::Fall => format!("falls {length}{level}"),
        Motion::Forced if is_carried => format!("is carried {length}{level}"),
        Motion::Forced => format!("is moved {length}{level}"),
        Motion::Placed => format!("is placed at {}", trip.to),
    }
}
