//! What happened: facts for the log and the animation, beside the changes that they made.

use strum::Display;

use super::{Buoyancy, Change, Condition, Effect, Id, Roll};
use crate::space::{Body, Feet};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Whom the fact is about, or `Id::SCENE`.
    pub who: Id,
    pub fact: Fact,
    /// The dice as they fell.
    pub rolls: Vec<Roll>,
    pub changes: Vec<Change>,
    /// Whether the players perceived `who`, and the fact's target, as it happened.
    pub seen: bool,
    pub target_seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Motion {
    Swim,
    Walk,
    Climb,
    Fly,
    Sink,
    Rise,
    Swept,
    Fall,
    Placed,
}

/// One place on a path, and whether the players perceived the creature there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub body: Body,
    pub seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Danger {
    Pressure,
    Cold,
    #[strum(to_string = "the long swim")]
    LongSwim,
    #[strum(to_string = "the fall")]
    Fall,
    #[strum(to_string = "the strain")]
    Strain,
    #[strum(to_string = "blood loss")]
    Bleeding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Miss,
    Hit { damage: i32, halved: bool, critical: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// Clocks moved, and there is nothing to tell.
    Bookkeeping,
    VisibilityRolled(Feet),
    FightStarted,
    FightEnded,
    RolledInitiative(i32),
    RoundBegan(u32),
    TurnBegan,
    Delayed {
        until_after: Id,
    },
    Reordered,
    TimePassed {
        rounds: u32,
    },
    Joined,
    Left,
    /// The path begins where the creature began.
    Moved {
        motion: Motion,
        path: Vec<Waypoint>,
    },
    HeldDepth,
    HeldAgainstCurrent,
    /// It failed a Swim check and was carried nowhere.
    Floundered,
    Slipped,
    Recovered,
    FailedToRecover,
    Rides(bool),
    Recovers(bool),
    Trimmed(Buoyancy),
    Breathed,
    RanOutOfAir,
    HeldOn,
    Withstood(Danger),
    Adapted([Feet; 2]),
    Attacked {
        target: Id,
        weapon: String,
        outcome: Outcome,
    },
    Damaged {
        amount: i32,
        nonlethal: bool,
        cause: Option<Danger>,
    },
    Healed(i32),
    BeyondHealing,
    Became(Condition),
    CameRound,
    EffectBegan {
        effect: Effect,
        rounds: Option<u32>,
    },
    EffectEnded(Effect),
    Door {
        door: usize,
        open: bool,
    },
    Edited {
        key: String,
        value: String,
    },
}

impl Fact {
    /// The second creature that the fact names.
    pub fn target(&self) -> Option<Id> {
        match self {
            Self::Attacked { target, .. } | Self::Delayed { until_after: target } => Some(*target),
            _ => None,
        }
    }
}
