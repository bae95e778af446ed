//! What happened: facts for the log and the animation, beside the changes that they made.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::{
    Buoyancy, Burden, Change, Condition, Cue, Detection, Effect, Id, Maneuver, Pending, Roll, Social, Stance, Tempo,
};
use crate::space::{Body, Cell, Feet, Volume};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event<Changed = Change> {
    /// Whom the fact is about, or `Id::SCENE`.
    pub who: Id,
    pub fact: Fact,
    /// The dice as they fell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Changed>,
    /// Whether the players perceived `who`, and the fact's target, as it happened.
    pub seen: bool,
    pub target_seen: bool,
}

impl Event {
    /// Whether it changes what saving the scene would write.
    pub fn changes_setup(&self) -> bool {
        self.changes.iter().any(Change::is_to_setup)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Motion {
    Swim,
    Walk,
    Climb,
    Fly,
    Sink,
    Rise,
    Swept,
    Fall,
    /// Pushed, dragged, hauled or carried.
    Forced,
    Placed,
}

impl Motion {
    /// Whether the water or its own weight moves the creature, and nobody's will.
    pub const fn is_drift(self) -> bool {
        matches!(self, Self::Sink | Self::Rise | Self::Swept | Self::Fall)
    }

    pub const fn participle(self) -> &'static str {
        match self {
            Self::Swim => "swimming",
            Self::Walk => "walking",
            Self::Climb => "climbing",
            Self::Fly => "flying",
            Self::Sink => "sinking",
            Self::Rise => "floating up",
            Self::Swept => "being swept along",
            Self::Fall => "falling",
            Self::Forced | Self::Placed => "being moved",
        }
    }

    /// Whether the water or another creature did it.
    pub const fn is_unwilled(self) -> bool {
        !self.is_own() && !matches!(self, Self::Placed)
    }

    /// Whether it is the creature's own doing.
    pub const fn is_own(self) -> bool {
        matches!(self, Self::Swim | Self::Walk | Self::Climb | Self::Fly)
    }
}

/// One place on a path, and whether the players perceived the creature there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    pub body: Body,
    pub seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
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
    #[strum(to_string = "the massive wound")]
    MassiveDamage,
    #[strum(to_string = "the grapple")]
    Grapple,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Miss,
    /// It would have hit, but for concealment.
    Concealed,
    /// `absorbed` is what damage reduction or resistance took off.
    Hit {
        damage: i32,
        halved: bool,
        critical: bool,
        nonlethal: bool,
        absorbed: i32,
    },
}

/// What became of a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    ConcentrationHeld,
    ConcentrationLost,
    Quenched,
    Steam,
    IceShards,
    Diluted,
    Smothered,
    Fleeting,
    UnseenBolt,
    Muffled,
}

/// What befell the one for whom a long dive or rest stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setback {
    Hurt,
    OutOfAir,
    EffectEnded,
    Became(Condition),
    Hindered,
    LeftBehind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        is_ranged: bool,
        outcome: Outcome,
    },
    Damaged {
        amount: i32,
        nonlethal: bool,
        cause: Option<Danger>,
    },
    /// By a spell, ability, area or effect of this name.
    Struck {
        amount: i32,
        by: String,
        absorbed: i32,
    },
    Corrected {
        from: i32,
        to: i32,
    },
    TookOpportunity {
        target: Id,
    },
    Charged {
        target: Id,
    },
    TookStance(Stance),
    Readied(String),
    Acted(String),
    Aided {
        target: Id,
        success: bool,
    },
    Maneuvered {
        kind: Maneuver,
        target: Id,
        success: bool,
    },
    Held {
        target: Id,
        success: bool,
    },
    Escaped {
        success: bool,
    },
    Wrenched {
        target: Id,
        success: bool,
    },
    Released {
        target: Id,
    },
    Influenced {
        kind: Social,
        target: Id,
        success: bool,
    },
    Unbalanced,
    Cast {
        name: String,
        is_spell: bool,
        target: Option<Id>,
        area: Option<Arc<Volume>>,
    },
    SpellFate(Fate),
    Saved {
        against: String,
        success: bool,
    },
    AreaEnded(String),
    Spoke,
    Screamed,
    Gasped,
    Shed(Burden),
    Unbuckled {
        rounds_to_go: u8,
    },
    TookUp {
        target: Id,
    },
    Mounted {
        target: Id,
    },
    Roped {
        target: Id,
        length: Option<Feet>,
    },
    Checked {
        name: String,
        success: Option<bool>,
    },
    Treated {
        target: Id,
        success: bool,
    },
    KeptNerve,
    SpentHeroPoints(u8),
    Revived,
    /// How a long dive or rest went.
    Dived {
        depth: Feet,
        saves: u32,
        was_cut_short: bool,
    },
    StoppedDive(Setback),
    Cue(Cue),
    Healed(i32),
    BeyondHealing,
    Became(Condition),
    CameRound,
    EffectBegan {
        effect: Arc<Effect>,
        rounds: Option<u32>,
    },
    EffectEnded(Arc<Effect>),
    Door {
        door: usize,
        open: bool,
    },
    /// The place was built on.
    Built(String),
    FogChanged,
    /// `viewer` is `Id::SCENE` for the whole party.
    Detects {
        viewer: Id,
        state: Option<Detection>,
    },
    /// It was hidden, disguised or a decoy. About the scene, an illusion has faded.
    Revealed,
    Edited {
        key: String,
        value: String,
    },
    RuleChanged {
        key: String,
        value: String,
    },
    /// One thing that converting it changed.
    Converted(String),
    Rested {
        is_long: bool,
    },
    SegmentBegan(u8),
    Declared(Pending),
    SetCourse {
        to: Cell,
        tempo: Tempo,
    },
    /// It failed the check to change its declaration.
    KeptToPlan,
    /// What it declared could not be done, for this reason.
    Thwarted(String),
    Fumbled(String),
    Netted {
        target: Id,
        success: bool,
    },
    PulledBarb {
        target: Id,
        success: bool,
    },
    DraggedDown,
}

impl<Changed> Event<Changed> {
    /// The same event with its changes in another form.
    pub fn with_changes<Other>(self, convert: impl FnOnce(Vec<Changed>) -> Vec<Other>) -> Event<Other> {
        let Self { who, fact, rolls, changes, seen, target_seen } = self;
        Event { who, fact, rolls, changes: convert(changes), seen, target_seen }
    }
}

impl Fact {
    pub(super) const fn can_be_about_the_scene(&self) -> bool {
        use Fact::*;
        matches!(
            self,
            Bookkeeping
                | VisibilityRolled(_)
                | FightStarted
                | FightEnded
                | RoundBegan(_)
                | TimePassed { .. }
                | AreaEnded(_)
                | Dived { .. }
                | Cue(_)
                | Door { .. }
                | Built(_)
                | FogChanged
                | Revealed
                | Edited { .. }
                | RuleChanged { .. }
                | SegmentBegan(_)
        )
    }

    /// Whether the GM has stopped hiding the creature.
    pub fn is_unhiding(&self) -> bool {
        matches!(self, Self::Edited { key, value } if key == "hidden" && value == "false")
    }

    /// The second creature that the fact names.
    pub fn target(&self) -> Option<Id> {
        match self {
            Self::Attacked { target, .. }
            | Self::Delayed { until_after: target }
            | Self::TookOpportunity { target }
            | Self::Charged { target }
            | Self::Aided { target, .. }
            | Self::Maneuvered { target, .. }
            | Self::Held { target, .. }
            | Self::Wrenched { target, .. }
            | Self::Released { target }
            | Self::Influenced { target, .. }
            | Self::TookUp { target }
            | Self::Mounted { target }
            | Self::Roped { target, .. }
            | Self::Netted { target, .. }
            | Self::PulledBarb { target, .. }
            | Self::Treated { target, .. } => Some(*target),
            Self::Cast { target, .. } => *target,
            Self::Declared(action) => action.intent.target(),
            _ => None,
        }
    }
}
