//! The words and small values that a stat block is made of.

use std::fmt;

use schemars::JsonSchema;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::words::word_enum;

/// Creatures on the same side are allies. The players see through the eyes of `party`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub struct Side(pub(super) String);

impl Side {
    pub fn is_party(&self) -> bool {
        self.0 == "party"
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}

impl From<String> for Side {
    fn from(name: String) -> Self {
        Self(name.trim().to_lowercase())
    }
}

/// The subtypes that the rules care about. A sheet may list others.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
pub enum Subtype {
    Air,
    Amphibious,
    Aquatic,
    Swarm,
    Water,
}

word_enum! { Ability { Str, Dex, Con, Int, Wis, Cha } }
word_enum! { Size { Fine, Diminutive, Tiny, Small, Medium, Large, Huge, Gargantuan, Colossal } }
word_enum! { Role { Player, Boss, Recurring, Minor } }
word_enum! { Breathes { Air, Water, Both, None } }
word_enum! { Load { Light, Medium, Heavy } }
word_enum! { Armor { None, Light, Medium, Heavy } }
word_enum! { Buoyancy { SwiftlyRising, Rising, Neutral, Sinking, SwiftlySinking } }
word_enum! { #[derive(Default)] Roller { #[default] Board, Table } }

word_enum! {
    /// The feats and talents that the rules care about. A sheet may list others.
    Feat {
        AquadynamicFocus, Blindsight, Bulletproof, CombatReflexes, DeftManeuvers, DirtyFighting, Evasion,
        ImprovedUnarmedStrike, PowerfulManeuvers, SteamSpell,
    }
}

word_enum! {
    Emblem {
        Aboleth, Angler, Cleric, Crab, Diver, Dolphin, Dwarf, Eel, Elemental, Fighter, Fish, Hag, Jellyfish, Mage,
        Merfolk, Octopus, Ranger, Rogue, Sack, Sahuagin, Serpent, Shark, Skull, Squid, Turtle,
    }
}

impl Buoyancy {
    /// 1 for down, -1 for up, 0 for neutral.
    pub const fn direction(self) -> i32 {
        (self as i32 - Self::Neutral as i32).signum()
    }

    pub const fn is_swift(self) -> bool {
        matches!(self, Self::SwiftlyRising | Self::SwiftlySinking)
    }
}

/// In feet for each move action. 0 is a speed that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Speeds {
    pub land: u16,
    pub swim: u16,
    pub fly: u16,
    pub climb: u16,
    pub burrow: u16,
}

/// Ranges are in feet, and 0 is a sense that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Senses {
    pub low_light: bool,
    pub darkvision: u16,
    pub blindsight: u16,
    pub blindsense: u16,
    pub tremorsense: u16,
    pub scent: u16,
    /// It smells blood in the water at any range.
    pub keen_scent: bool,
    pub see_invisible: bool,
}

/// Damage reduction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reduction {
    pub amount: u8,
    /// Any one of these types or qualities overcomes it.
    #[serde(default)]
    pub unless: Vec<String>,
}

impl std::fmt::Display for Reduction {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}/{}", self.amount, if self.unless.is_empty() { "–".into() } else { self.unless.join(" or ") })
    }
}

/// An ability score, or `"none"` for an ability that the creature lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(with = "u8", extend("type" = ["integer", "string"], "pattern" = "^[Nn][Oo][Nn][Ee]$"))]
pub struct Score(pub Option<u8>);

impl Score {
    pub fn modifier(self) -> i32 {
        self.0.map_or(0, |score| i32::from(score) / 2 - 5)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(score) => write!(f, "{score}"),
            None => f.write_str("none"),
        }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(score) => serializer.serialize_u8(score),
            None => serializer.serialize_str("none"),
        }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberOrNone;

        impl Visitor<'_> for NumberOrNone {
            type Value = Score;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a score from 0 to 255, or \"none\"")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Score, E> {
                let score = number.try_into().map_err(|_| E::invalid_value(de::Unexpected::Signed(number), &self))?;
                Ok(Score(Some(score)))
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Score, E> {
                self.visit_i64(i64::try_from(number).unwrap_or(i64::MAX))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Score, E> {
                let is_none = text.eq_ignore_ascii_case("none");
                if is_none { Ok(Score(None)) } else { Err(E::invalid_value(de::Unexpected::Str(text), &self)) }
            }
        }

        deserializer.deserialize_any(NumberOrNone)
    }
}
