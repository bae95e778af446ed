//! A scene as it is before play: the place, the water and the cast.

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{Area, Library, Numbers, Sheet};
use crate::space::{Feet, Terrain};

#[derive(Clone, Debug)]
pub struct Scene {
    pub name: String,
    /// For the GM only.
    pub notes: String,
    pub rules: RuleSetName,
    pub numbers: Numbers,
    pub library: Library,
    pub areas: Vec<Area>,
    pub terrain: Terrain,
    pub open_doors: Vec<usize>,
    pub water: Water,
    pub creatures: Vec<Sheet>,
}

word_enum! {
    #[derive(Default)]
    RuleSetName { #[default] House, Book }
}

impl Scene {
    pub const MOST_CREATURES: usize = 2_000;
}

word_enum! {
    #[derive(Default)]
    WaterState { #[default] Calm, Rough, Stormy }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Water {
    pub state: WaterState,
    /// Degrees Fahrenheit at every depth. Without it the zones decide.
    pub temperature: Option<i16>,
    /// Rolled when the battle is set up, if the scene leaves it out.
    pub visibility: Option<Feet>,
    pub murky: bool,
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
