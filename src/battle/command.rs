//! What a GM can ask of the board. Scripts, the command bar and every click speak this one language.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Buoyancy, Deed, Detection, FogMode, Numbers, RollKind, Roller, RuleSetName, Sheet, Work};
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
    /// Adds an image of the creature.
    Decoy {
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

    pub fn grant(who: &str, effect: &str, lasting: Option<Duration>) -> Self {
        Self::Grant { who: who.into(), effect: effect.into(), lasting, keys: String::new() }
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
                | Decoy { .. }
                | Remove { .. }
                | Grant { .. }
                | Dispel { .. }
                | Door { .. }
                | Water { .. }
                | Clear { .. }
                | Fog(FogOrder::Mode(_))
        )
    }

    /// Whether it changes the scene, and plays nothing.
    pub fn is_building(&self) -> bool {
        match self {
            Self::Together(commands) => commands.iter().all(Self::is_building),
            command => matches!(command, Self::Build(_) | Self::Work(_)),
        }
    }

    /// The same, but for how the scene starts as well, where that makes sense.
    pub fn built(self) -> Self {
        match self {
            Self::Together(commands) => Self::Together(commands.into_iter().map(Self::built).collect()),
            command if command.can_build() => Self::Build(command.into()),
            command => command,
        }
    }

    /// The depth that it takes the party to, if it is a long dive.
    pub fn dive_goal(&self) -> Option<Feet> {
        match self {
            Self::Anyway(command) => command.dive_goal(),
            Self::Descend { depth, .. } => Some(*depth),
            _ => None,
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
