//! A scene as it is before play: the place, the water and the cast.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::component::Component;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{Area, Library, Numbers, Sheet};
use crate::space::{Feet, Terrain};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub setup: Setup,
    pub rules: Rules,
    pub terrain: Terrain,
    pub pictures: Pictures,
    pub creatures: Vec<Sheet>,
}

impl Scene {
    pub const MOST_CREATURES: usize = 2_000;
    pub const MOST_AREAS: usize = 200;
}

/// What a scene starts with. Building changes it, and play does not.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub name: String,
    /// For the GM only.
    pub notes: String,
    pub fog: FogMode,
    pub water: Water,
    pub areas: Vec<Area>,
    /// By id.
    pub open_doors: Vec<String>,
}

/// A creature as the scene starts it. One that was added in play has none.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Planned(pub Arc<Sheet>);

/// The game that a scene is played by.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub name: RuleSetName,
    #[serde(deserialize_with = "Numbers::recorded")]
    pub numbers: Arc<Numbers>,
    pub library: Arc<Library>,
}

/// The bytes of each picture's file, by its path from the scene's folder.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Pictures(pub BTreeMap<String, Arc<[u8]>>);

word_enum! {
    #[derive(Default)]
    RuleSetName { #[default] House, Book, ThreeAction, Segments, Classic }
}

word_enum! {
    /// What lifts the fog: the party's eyes, the GM's hand, or there is none.
    #[derive(Default)]
    FogMode { #[default] Sight, Manual, None }
}

word_enum! {
    #[derive(Default)]
    WaterState { #[default] Calm, Rough, Stormy }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Water {
    pub state: WaterState,
    /// Degrees Fahrenheit at every depth. Without it the zones decide.
    pub temperature: Option<i16>,
    /// Rolled when the battle is set up, if the scene leaves it out.
    pub visibility: Option<Feet>,
    pub murky: bool,
    /// No daylight at any depth, as at night or in a cave.
    pub dark: bool,
}

impl Water {
    /// Why Fathom cannot play in it, if it cannot.
    pub fn fault(&self) -> Option<&'static str> {
        self.visibility.is_some_and(|feet| feet < Feet(0)).then_some("visibility is 0 ft or more")
    }
}

word_enum! {
    Zone { Sunlight, Twilight, Midnight, Abyssal, Abaddonian }
}

impl Zone {
    /// The depths of its top and bottom.
    pub const fn band(self) -> [Feet; 2] {
        const BOUNDARIES: [i32; 6] = [0, 660, 3_300, 13_000, 20_000, Feet::DEEPEST.0];
        [Feet(BOUNDARIES[self as usize]), Feet(BOUNDARIES[self as usize + 1])]
    }

    /// A boundary belongs to the shallower zone.
    pub fn at(depth: Feet) -> Self {
        let mut zones = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        zones.find(|zone| depth <= zone.band()[1]).unwrap_or(Self::Abaddonian)
    }
}
