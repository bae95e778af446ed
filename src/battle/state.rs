//! The components of creatures and of the scene.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::component::Component;
use serde::Serialize;
use strum::{Display, EnumCount, VariantArray};

use super::{Effect, RollKind, Sheet};
use crate::space::{Body, Feet, Terrain};

/// A creature, or the scene. It stays the same through undo, removal and replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl Id {
    pub const SCENE: Self = Self(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Map(pub Terrain);

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Clock {
    /// Whole rounds of game time, in and between fights.
    pub rounds: u32,
}

/// Present only during a fight.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Fight {
    pub round: u32,
    pub order: Arc<Vec<Id>>,
    /// `None` only when the board is empty.
    pub active: Option<Id>,
    /// The round and creature of the latest turn that the players saw begin. Their marker rests there
    /// while an unseen creature acts.
    pub last_seen_turn: Option<(u32, Id)>,
}

/// How many dice of each kind a creature has thrown.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct RollCounts(pub [u32; RollKind::COUNT]);

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Stats(pub Arc<Sheet>);

/// Absent once a creature has left the board.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Position(pub Body);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Vitals {
    pub hp: i32,
    pub nonlethal: i32,
    pub stable: bool,
    pub dead: bool,
    pub fatigued: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drowning {
    Unconscious,
    Dying,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Breath {
    /// In rounds.
    pub air: u32,
    /// Con checks made since the last breath.
    pub checks: i32,
    pub drowning: Option<Drowning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OffBalance {
    /// The Swim DC to recover.
    pub dc: i32,
    /// It chose to drift, so swimming onward is enough to recover.
    pub chosen: bool,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Balance {
    pub off: Option<OffBalance>,
    /// Each round, positive downward.
    pub drift: Feet,
    /// Standing order: go with buoyancy and current.
    pub rides: bool,
    /// Standing order: keep the move action instead of recovering balance.
    pub keeps_action: bool,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Pressure {
    /// The shallowest and deepest depths that it is used to.
    pub band: [Feet; 2],
    pub rounds_outside: u32,
    pub saves: i32,
    pub successes: u32,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Cold {
    /// Progress to the next harm, out of `Cold::DUE`. Colder water adds more each round.
    pub exposure: u32,
    pub saves: i32,
}

impl Cold {
    /// Divisible by every usual interval in rounds.
    pub const DUE: u32 = 72_072_000;
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct SwimClock {
    /// Rounds of swimming since the last check for tiredness.
    pub rounds: u32,
}

/// Each effect with the turn starts that it has left, or `None` if it lasts.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Effects(pub BTreeMap<Effect, Option<u32>>);

/// Where a creature is in its one turn of this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Waiting,
    /// Its turn-start clocks have run. It is acting, has delayed, or the fight ended under it.
    Begun,
    Done,
}

/// Movement pooled over a turn, as time, so that gaits of different speeds add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    pub ticks: u32,
    /// While the sum has an odd half cell, what rounding it down gives back.
    pub odd_half: Option<u32>,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Turn {
    pub initiative: Option<i32>,
    pub phase: Phase,
    /// Nobody is ready for a blow before their first turn of a fight.
    pub caught_unready: bool,
    /// Of the two that a turn has: a standard action and a move, or two moves.
    pub actions_spent: u8,
    pub standard_spent: bool,
    /// The actions that `pace` draws on.
    pub moving_actions: u8,
    pub pace: Pace,
    pub extra_air_spent: bool,
    /// The face of this turn's one Swim roll.
    pub swim_face: Option<u32>,
    /// It is travelling between fights, so it neither holds nor drifts.
    pub under_way: bool,
}

/// What the players know of a creature.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Sighted {
    pub now: bool,
    /// How many others they had seen before this one. It is their id and numbering for it, and says
    /// nothing of creatures that they have not seen.
    pub rank: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Condition {
    Dead,
    Drowning,
    Dying,
    Stable,
    Unconscious,
    Disabled,
    Staggered,
    OffBalance,
    Wounded,
    Fatigued,
    FlatFooted,
}
