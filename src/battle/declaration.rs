//! What a game of segments adds: weapons with speeds, paces, and what each creature has declared.

use bevy::ecs::component::Component;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{Dice, Id, Pace};
use crate::space::Cell;

word_enum! {
    /// A pace, from the quickest to the slowest.
    #[derive(Default)]
    Tempo { Running, ForcedMarch, #[default] Regular, Searching, VeryCautious }
}

word_enum! {
    /// From a balloon to a rock.
    BuoyancyClass { VeryBuoyant, QuiteBuoyant, SlightlyBuoyant, Even, SlightlySolid, AlmostSolid, Solid }
}

impl BuoyancyClass {
    /// What it weighs in water, as a share of its weight on land.
    pub const fn relative_weight(self) -> &'static str {
        ["−1", "−1/2", "−1/6", "0", "1/6", "1/2", "1"][self as usize]
    }
}

word_enum! {
    #[derive(Default)]
    Handling { #[default] Thrust, Barbed, Thrown, Shot, Net }
}

/// A row of the table of weapons. One that is both thrust and thrown has two.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    pub handling: Handling,
    pub speed: u8,
    /// Against a target up to Medium, and against a larger one.
    pub damage: Dice,
    pub large: Dice,
    /// Short, medium and long, in feet.
    pub ranges: [u16; 3],
}

/// What follows `declare WHO`. Other creatures are named by their ids.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Attack { target: String, weapon: Option<String> },
    Move { to: Cell, tempo: Option<Tempo> },
    Pace(Tempo),
    Bind { target: String },
    Thrower,
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Attack { target: Id, weapon: String },
    Bind { target: Id },
    Thrower,
}

impl Intent {
    pub const fn target(&self) -> Option<Id> {
        match self {
            Self::Attack { target, .. } | Self::Bind { target } => Some(*target),
            Self::Thrower => None,
        }
    }
}

/// An action that is yet to land.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    pub intent: Intent,
    /// Counted from the start of this round, so past 10 it lands in a later one.
    pub segment: u8,
    /// It was declared in an earlier round, and leaves this round's action free.
    pub is_carried: bool,
}

/// A move under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub to: Cell,
    /// How far into the round the steps so far have brought it.
    pub spent: Pace,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declaration {
    pub action: Option<Pending>,
    pub course: Option<Course>,
    /// A standing order, which outlasts the fight.
    pub tempo: Tempo,
    /// Whom its barbed weapon is in, and which that is, while it holds on.
    pub barb: Option<(Id, String)>,
    /// Weapons that are stuck in someone until the fight ends.
    pub stuck: Vec<String>,
    /// Rounds of work that it needs to get out of a net, and whether this round began in the net.
    pub tangle: u8,
    pub began_netted: bool,
}

/// How many of this round's segments have been played. Present only during a fight.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segment(pub u8);

impl Segment {
    pub const LAST: u8 = 10;
}
