//! The components of creatures and of the scene.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, VariantArray};

use super::{RollKind, Sheet, Stance};
use crate::space::{Body, Feet, Terrain};

/// A creature, or the scene. It stays the same through undo, removal and replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    /// Whole rounds of game time, in and between fights.
    pub rounds: u32,
}

/// Present only during a fight.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    /// 0 in a surprise round.
    pub round: u32,
    /// Those who act in the surprise round.
    pub surprisers: Arc<Vec<Id>>,
    pub order: Arc<Vec<Id>>,
    /// `None` when the board is empty, or the game has no turns.
    pub active: Option<Id>,
    /// The round and creature of the latest turn that the players saw begin. Their marker rests there
    /// while an unseen creature acts.
    pub last_seen_turn: Option<(u32, Id)>,
}

/// How many dice of each kind a creature has thrown.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RollCounts(pub [u32; RollKind::COUNT]);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stats(pub Arc<Sheet>);

/// Absent once a creature has left the board.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position(pub Body);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Vitals {
    pub hp: i32,
    pub nonlethal: i32,
    pub stable: bool,
    pub dead: bool,
    /// By the scene's clock.
    pub died_in_round: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drowning {
    Unconscious,
    Dying,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Breath {
    /// In rounds.
    pub air: u32,
    /// Con checks made since the last breath.
    pub checks: i32,
    pub drowning: Option<Drowning>,
    /// Rounds since it began to drown, in the games that count them.
    pub rounds_drowned: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OffBalance {
    /// The Swim DC to recover.
    pub dc: i32,
    /// It chose to drift, so swimming onward is enough to recover.
    pub chosen: bool,
    /// Whose turn it was when it happened.
    pub clock: Id,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Balance {
    pub off: Option<OffBalance>,
    /// Each round, positive downward.
    pub drift: Feet,
    /// Standing order: go with buoyancy and current.
    pub rides: bool,
    /// Standing order: keep the move action instead of recovering balance.
    pub keeps_action: bool,
    /// The current, by its index, that swept it on its last turn.
    pub swept_by: Option<usize>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pressure {
    /// The shallowest and deepest depths that it is used to.
    pub band: [Feet; 2],
    pub rounds_outside: u32,
    pub saves: i32,
    pub successes: u32,
    /// The GM has been told of its fragile gear since it was last at the surface.
    #[serde(default)]
    pub has_lost_gear: bool,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cold {
    /// Progress to the next harm, out of `Cold::DUE`. Colder water adds more each round.
    pub exposure: u32,
    pub saves: i32,
}

impl Cold {
    /// Divisible by every usual interval in rounds.
    pub const DUE: u32 = 72_072_000;
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SwimClock {
    /// Rounds of swimming since the last check for tiredness.
    pub rounds: u32,
}

/// What holds from the start of one of a creature's turns to the start of its next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guard {
    /// `None` until it has chosen one, or attacked.
    pub stance: Option<Stance>,
    pub opportunities_taken: i32,
    /// An immediate action out of turn uses up the next turn's swift action.
    pub owes_swift: bool,
    /// It may take one standard action out of turn.
    pub is_ready: bool,
}

/// What a creature has done or been through in this fight.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Encounter {
    pub has_loosed_lightning: bool,
    pub has_met_lightning: bool,
    pub has_spent_hero_point: bool,
    pub has_been_wounded: bool,
    pub has_been_disabled: bool,
    /// It is shaken because its morale failed.
    pub has_lost_nerve: bool,
    pub has_sprinted: bool,
    /// It has attacked its own side while fighting on another.
    pub has_betrayed: bool,
    /// Actions spent on an activity that is not finished yet.
    pub actions_prepared: u8,
}

/// Whom a creature is attached to. Both ends of a grapple or a rope record it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Links {
    pub holds: Option<Id>,
    pub held_by: Option<Id>,
    /// Its carrier or its mount.
    pub borne_by: Option<Id>,
    pub rope: Option<(Id, Feet)>,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resources {
    pub hero_points: u8,
    /// By the name of each spell or ability.
    pub uses_spent: BTreeMap<String, u8>,
    /// Rounds spent so far on getting out of its armor.
    pub unbuckling: u8,
    pub mana_spent: u16,
    /// By the scene's clock: when its last short rest ended, and its last two long ones, the earlier first.
    pub short_rest_at: Option<u32>,
    pub long_rests_at: [Option<u32>; 2],
}

/// Where a creature is in its one turn of this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Waiting,
    /// Its turn-start clocks have run. It is acting, has delayed, or the fight ended under it.
    Begun,
    Done,
}

/// Movement pooled over a turn, as time, so that gaits of different speeds add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    pub ticks: u32,
    /// While the sum has an odd half cell, what rounding it down gives back.
    pub odd_half: Option<u32>,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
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
    pub swim_face: Option<i32>,
    pub swift_spent: bool,
    /// Attacks made with weapons, and with each natural attack.
    pub strikes: u8,
    pub natural_strikes: [u8; 8],
    /// It has taken a 5-foot step, or has moved in another way. Each rules the other out.
    pub has_stepped: bool,
    pub has_moved: bool,
    /// It has kept up its grapple.
    pub has_held: bool,
    /// In the book's rules: buoyancy moves it when this turn ends.
    pub drifts_at_end: bool,
    /// It is travelling between fights, so it neither holds nor drifts.
    pub under_way: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray, Serialize, Deserialize)]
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
    FlatFooted,
}
