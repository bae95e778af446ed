//! What the board leaves to the GM.

use serde::{Deserialize, Serialize};

use super::{Social, Tempo, Track};

/// A rule that needs the GM's judgement, at the moment when it applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    LastWords {
        words: u8,
    },
    LifeFlashes,
    MinorScar,
    MajorScar,
    CriticalKill,
    WildMagic,
    SideBroken,
    SaltDamage,
    Tracking,
    Hearing,
    BagOfHolding,
    Potion,
    WetPowder,
    Penetration,
    Mounted,
    RideCheck,
    RiderOut,
    MountDown,
    Somatic,
    Shielded,
    MagicalFlight,
    NoLaterSaves,
    CrushedGear,
    Senses,
    /// What the board leaves out of this maneuver's roll.
    SocialTerms(Social),
    ArmorOff,
    Burdened,
    Exposure,
    Sundered,
    Stole,
    DailyTreatment,
    StillHidden,
    Social(Social),
    Track(Track),
    Story,
    CriticalCards {
        count: u8,
        natural: u32,
    },
    SneakingInitiative,
    LongActivity,
    SurgeBonus(i32),
    MythicBlow,
    BeyondConversion,
    OtherGamesNumbers,
    Mapping(Tempo),
    Memorising,
    RoomForNet,
    Bound,
    Rescue {
        rounds: u32,
    },
    FoulWater,
    /// The note of a spell, ability or effect.
    Note {
        name: String,
        text: String,
    },
}
