//! What a GM can ask of the board. Scripts, the command bar and every click speak this one language.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Buoyancy, Deed, Detection, FogMode, Numbers, RollKind, Roller, RuleSetName, Sheet, Work, work};
use crate::space::{Cell, Feet, Hex};

/// One line of the language.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Do(Command),
    Ask(Query),
    Forecast(String),
    /// Plays the turn, or in segments gives everyone orders and plays on.
    Autopilot,
    Undo,
    Redo,
    /// To the open questions, in order. Any that are left over are rolled by the board.
    Answer(Vec<Answer>),
    /// The board rolls, or takes the default, for every question of the waiting command.
    Skip,
    /// Whether anyone is there to answer questions.
    Asking(bool),
    /// Whether foes' rolls are kept from the table until accepted.
    Holding(bool),
    Accept,
    /// Adds creatures from the GM's library or the bestiary, by name.
    Call {
        count: u32,
        name: String,
    },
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
    /// Starts a fight with a surprise round for these creatures or sides.
    Surprise(Vec<String>),
    /// The GM waives whatever would refuse it.
    Anyway(Box<Command>),
    /// Several as one, which all stand or fall together.
    Together(Vec<Command>),
    /// One of the GM's hand, which also changes how the scene starts.
    Build(Box<Command>),
    Work(Work),
    /// Adds several of a kind in the free cells nearest to one. `keys` is an inline table of creature keys.
    Summon {
        count: u32,
        near: Cell,
        keys: String,
    },
    Fog(FogOrder),
    /// No state leaves it to the senses again.
    Detect {
        viewer: String,
        target: String,
        state: Option<Detection>,
    },
    /// A creature or an illusion.
    Reveal(String),
    /// `line` is how it was written.
    Deed {
        who: String,
        deed: Deed,
        line: String,
    },
    /// The party goes to a depth, stopping to adapt if `staged`.
    Descend {
        depth: Feet,
        staged: bool,
    },
    /// Like `Wait`, but it stops at the party's first harm.
    Rest(Duration),
    /// Changes damage that was dealt earlier.
    Correct {
        who: String,
        from: i32,
        to: i32,
        nonlethal: bool,
    },
    /// `who` is a creature or a side.
    Rolls {
        who: String,
        by: Roller,
    },
    Clear {
        area: String,
    },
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
        nonlethal: bool,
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
        effect: String,
        lasting: Option<Duration>,
        /// Empty, or an inline table that defines the effect.
        keys: String,
    },
    Dispel {
        who: String,
        effect: String,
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
    /// Changes one number or switch of the rules.
    Rule {
        key: String,
        value: String,
    },
    Rules(RuleSetName),
}

#[derive(Clone, Debug, PartialEq)]
pub enum FogOrder {
    Mode(FogMode),
    /// No hexes means all of them.
    Brush {
        lifts: bool,
        hexes: Option<Vec<Hex>>,
    },
    /// Everything that can be reached at a cell's depth, up to rock, walls and doors.
    Room {
        lifts: bool,
        at: Cell,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value", into = "String")]
#[schemars(with = "String", extend("type" = ["integer", "string"], "minimum" = 1, "pattern" = "^[0-9]+[mhMH]?$"))]
pub enum Duration {
    Rounds(u32),
    Minutes(u32),
    Hours(u32),
}

impl TryFrom<toml::Value> for Duration {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string(), String::from).parse()
    }
}

impl From<Duration> for String {
    fn from(duration: Duration) -> Self {
        duration.to_string()
    }
}

impl Command {
    /// One command for all of these, if there are any.
    pub fn all(mut commands: Vec<Self>) -> Option<Self> {
        if commands.len() > 1 { Some(Self::Together(commands)) } else { commands.pop() }
    }

    pub fn set(who: &str, key: &str, value: impl ToString) -> Self {
        Self::Set { who: who.into(), key: key.into(), value: value.to_string() }
    }

    pub fn summon(sheet: &Sheet, count: u32, near: Cell) -> Self {
        Self::Summon { count, near, keys: sheet.keys() }
    }

    pub const fn can_build(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Place { .. }
                | Set { .. }
                | Add { .. }
                | Summon { .. }
                | Copy { .. }
                | Remove { .. }
                | Grant { .. }
                | Dispel { .. }
                | Door { .. }
                | Water { .. }
                | Clear { .. }
                | Fog(FogOrder::Mode(_))
        )
    }

    /// The same, but for how the scene starts as well, where that makes sense.
    pub fn built(self) -> Self {
        match self {
            Self::Together(commands) => Self::Together(commands.into_iter().map(Self::built).collect()),
            command if command.can_build() => Self::Build(command.into()),
            command => command,
        }
    }

    /// The creature whose action it is.
    pub fn actor(&self) -> Option<&str> {
        match self {
            Self::Anyway(command) => command.actor(),
            Self::Move { who, .. }
            | Self::Lead { who, .. }
            | Self::Attack { who, .. }
            | Self::Deed { who, .. }
            | Self::Trim { who, .. } => Some(who),
            _ => None,
        }
    }
}

/// Which kind of refusal the GM can waive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiver {
    /// The turn has no room for it. For a trusted player this is only a warning.
    Actions,
    Rule,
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
    pub waiver: Option<Waiver>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), anyway: None, waiver: None }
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
