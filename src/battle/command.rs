//! What a GM can ask of the board. Scripts, the command bar and every click speak this one language.

use std::fmt;

use super::{Buoyancy, Effect, Numbers, RollKind};
use crate::space::Cell;

/// One line of the language.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Do(Command),
    Ask(Query),
    Undo,
    Redo,
    /// No faces means random again.
    LoadDice {
        who: String,
        kind: RollKind,
        faces: Vec<u32>,
    },
}

/// Something that changes the battle, and that one undo takes back. Creatures are named by their ids.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Start,
    End,
    Next,
    Wait(Duration),
    /// Until after `after`, or else until everyone has acted.
    Delay {
        who: String,
        after: Option<String>,
    },
    /// To just before `before`, or else to the end.
    Reorder {
        who: String,
        before: Option<String>,
    },
    Move {
        who: String,
        to: Cell,
    },
    /// Between fights: its allies keep formation around it.
    Lead {
        who: String,
        to: Cell,
    },
    Attack {
        who: String,
        target: String,
        weapon: Option<String>,
        anyway: bool,
    },
    Ride {
        who: String,
        on: bool,
    },
    Recover {
        who: String,
        on: bool,
    },
    Trim {
        who: String,
        to: Buoyancy,
    },
    Place {
        who: String,
        at: Cell,
    },
    Damage {
        who: String,
        amount: i32,
        nonlethal: bool,
    },
    Heal {
        who: String,
        amount: i32,
    },
    Set {
        who: String,
        key: String,
        value: String,
    },
    Grant {
        who: String,
        effect: Effect,
        lasting: Option<Duration>,
    },
    Dispel {
        who: String,
        effect: Effect,
    },
    /// `keys` is empty, or an inline table of creature keys.
    Add {
        id: String,
        at: Cell,
        keys: String,
    },
    Copy {
        who: String,
    },
    Remove {
        who: String,
    },
    Door {
        id: String,
        open: bool,
    },
    Water {
        key: String,
        value: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    Measure(Place, Place),
    Show,
    ShowPlayers,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Creature(String),
    Cell(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    Rounds(u32),
    Minutes(u32),
    Hours(u32),
}

impl Duration {
    pub fn rounds(self, numbers: &Numbers) -> u32 {
        let per_minute = |minutes: u64| (minutes * 60).div_ceil(numbers.seconds(1)).try_into().unwrap_or(u32::MAX);
        match self {
            Self::Rounds(rounds) => rounds,
            Self::Minutes(minutes) => per_minute(minutes.into()),
            Self::Hours(hours) => per_minute(u64::from(hours) * 60),
        }
    }
}

/// Why a request changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub reason: String,
    /// The command by which the GM can have it all the same.
    pub anyway: Option<Box<Command>>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), anyway: None }
    }

    pub fn or_else(self, anyway: Command) -> Self {
        Self { anyway: Some(Box::new(anyway)), ..self }
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self::new(reason)
    }
}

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

/// A last word that may be left out.
fn tail(word: Option<impl fmt::Display>) -> String {
    word.map(|word| format!(" {word}")).unwrap_or_default()
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let switch = |on: &bool| if *on { "on" } else { "off" };
        match self {
            Self::Start => write!(f, "start"),
            Self::End => write!(f, "end"),
            Self::Next => write!(f, "next"),
            Self::Wait(time) => write!(f, "wait {time}"),
            Self::Delay { who, after } => write!(f, "delay {who}{}", tail(after.as_ref())),
            Self::Reorder { who, before } => write!(f, "reorder {who}{}", tail(before.as_ref())),
            Self::Move { who, to } => write!(f, "move {who} {to}"),
            Self::Lead { who, to } => write!(f, "lead {who} {to}"),
            Self::Attack { who, target, weapon, anyway } => {
                let weapon = tail(weapon.as_ref().map(|name| format!("\"{name}\"")));
                write!(f, "{}attack {who} {target}{weapon}", if *anyway { "anyway " } else { "" })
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
            Self::Grant { who, effect, lasting } => write!(f, "grant {who} {effect}{}", tail(lasting.as_ref())),
            Self::Dispel { who, effect } => write!(f, "dispel {who} {effect}"),
            Self::Add { id, at, keys } => write!(f, "add {id} {at}{}", tail(Some(keys).filter(|k| !k.is_empty()))),
            Self::Copy { who } => write!(f, "copy {who}"),
            Self::Remove { who } => write!(f, "remove {who}"),
            Self::Door { id, open } => write!(f, "door {id} {}", if *open { "open" } else { "shut" }),
            Self::Water { key, value } => write!(f, "water {key} {value}"),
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
