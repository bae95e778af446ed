//! Each request as a line of the command language, which reads back as the same request.

use std::fmt;

use super::{Command, Detection, Duration, FogOrder, Place, Query, Request, work};

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rounds(rounds) => write!(f, "{rounds}"),
            Self::Minutes(minutes) => write!(f, "{minutes}m"),
            Self::Hours(hours) => write!(f, "{hours}h"),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Creature(id) => id.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
        }
    }
}

const fn lift_or_drop(lifts: bool) -> &'static str {
    if lifts { "lift" } else { "drop" }
}

fn switch(on: &bool) -> &str {
    if *on { "on" } else { "off" }
}

/// A last word that may be left out.
fn tail(word: Option<impl fmt::Display>) -> String {
    word.map(|word| format!(" {word}")).unwrap_or_default()
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start => write!(f, "start"),
            Self::Surprise(who) => write!(f, "start surprise {}", who.join(" ")),
            Self::Anyway(command) => write!(f, "anyway {command}"),
            Self::Together(commands) => {
                write!(f, "together {}", commands.iter().map(Self::to_string).collect::<Vec<_>>().join("; "))
            }
            Self::Build(command) => write!(f, "build {command}"),
            Self::Work(work) => write!(f, "build {work}"),
            Self::Summon { count, near, keys } => write!(f, "summon {count} {near} {keys}"),
            Self::Fog(FogOrder::Mode(mode)) => write!(f, "fog {mode}"),
            Self::Fog(FogOrder::Brush { lifts, hexes }) => {
                write!(f, "fog {} {}", lift_or_drop(*lifts), hexes.as_deref().map_or("all".into(), work::written))
            }
            Self::Fog(FogOrder::Room { lifts, at }) => write!(f, "fog {} {at}", lift_or_drop(*lifts)),
            Self::Detect { viewer, target, state } => {
                write!(f, "detect {viewer} {target} {}", state.as_ref().map_or("auto", Detection::as_ref))
            }
            Self::Reveal(what) => write!(f, "reveal {what}"),
            Self::Deed { line, .. } => f.write_str(line),
            Self::Descend { depth, staged } => write!(f, "descend {}{}", depth.0, tail(staged.then_some("staged"))),
            Self::Rest(time) => write!(f, "rest {time}"),
            Self::Correct { who, from, to, nonlethal } => {
                write!(f, "correct {who} {from} {to}{}", tail(nonlethal.then_some("nonlethal")))
            }
            Self::Rolls { who, by } => write!(f, "rolls {who} {by}"),
            Self::Clear { area } => write!(f, "clear {area}"),
            Self::End => write!(f, "end"),
            Self::Next => write!(f, "next"),
            Self::Wait(time) => write!(f, "wait {time}"),
            Self::Delay { who, after } => write!(f, "delay {who}{}", tail(after.as_ref())),
            Self::Reorder { who, before } => write!(f, "reorder {who}{}", tail(before.as_ref())),
            Self::Move { who, to } => write!(f, "move {who} {to}"),
            Self::Lead { who, to } => write!(f, "lead {who} {to}"),
            Self::Attack { who, target, weapon, nonlethal } => {
                let weapon = tail(weapon.as_ref().map(|name| format!("\"{name}\"")));
                write!(f, "attack {who} {target}{weapon}{}", tail(nonlethal.then_some("nonlethal")))
            }
            Self::Ride { who, on } => write!(f, "ride {who} {}", switch(on)),
            Self::Recover { who, on } => write!(f, "recover {who} {}", switch(on)),
            Self::Trim { who, to } => write!(f, "trim {who} {to}"),
            Self::Place { who, at } => write!(f, "place {who} {at}"),
            Self::Damage { who, amount, nonlethal } => {
                write!(f, "damage {who} {amount}{}", tail(nonlethal.then_some("nonlethal")))
            }
            Self::Heal { who, amount } => write!(f, "heal {who} {amount}"),
            Self::Set { who, key, value } => write!(f, "set {who} {key} {value}"),
            Self::Grant { who, effect, lasting, keys } => write!(
                f,
                "grant {who} {effect}{}{}",
                tail(lasting.as_ref()),
                tail(Some(keys).filter(|k| !k.is_empty()))
            ),
            Self::Dispel { who, effect } => write!(f, "dispel {who} {effect}"),
            Self::Add { id, at, keys } => write!(f, "add {id} {at}{}", tail(Some(keys).filter(|k| !k.is_empty()))),
            Self::Copy { who } => write!(f, "copy {who}"),
            Self::Decoy { who } => write!(f, "decoy {who}"),
            Self::Remove { who } => write!(f, "remove {who}"),
            Self::Door { id, open } => write!(f, "door {id} {}", if *open { "open" } else { "shut" }),
            Self::Water { key, value } => write!(f, "water {key} {value}"),
            Self::Rule { key, value } => write!(f, "rule {key} {value}"),
            Self::Rules(name) => write!(f, "rules {name}"),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Do(command) => command.fmt(f),
            Self::Ask(Query::Measure(a, b)) => write!(f, "measure {a} {b}"),
            Self::Ask(Query::Show) => write!(f, "show"),
            Self::Ask(Query::ShowPlayers) => write!(f, "show players"),
            Self::Answer(answers) => {
                write!(f, "answer{}", answers.iter().map(|answer| format!(" {answer}")).collect::<String>())
            }
            Self::Skip => write!(f, "skip"),
            Self::Forecast(who) => write!(f, "forecast {who}"),
            Self::Autopilot => write!(f, "auto"),
            Self::Asking(on) => write!(f, "ask {}", switch(on)),
            Self::Holding(on) => write!(f, "hold {}", switch(on)),
            Self::Call { count, name } => write!(f, "{count} {name}"),
            Self::Accept => write!(f, "accept"),
            Self::Undo => write!(f, "undo"),
            Self::Redo => write!(f, "redo"),
            Self::LoadDice { who, kind, faces } if faces.is_empty() => write!(f, "dice {who} {kind} random"),
            Self::LoadDice { who, kind, faces } => {
                write!(f, "dice {who} {kind}")?;
                faces.iter().try_for_each(|face| write!(f, " {face}"))
            }
        }
    }
}
