//! What the players know: of each creature, and of the place.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{FogMode, Id};
use crate::space::{HexSet, HexValues, Terrain};

word_enum! {
    /// How aware one creature is of another, from least to most.
    #[derive(Default)]
    Detection {
        #[default]
        Undetected,
        /// Known to be about, but not where.
        Detected,
        /// Its place is known, and nothing else.
        Located,
        /// Seen, but not known for an enemy.
        Unnoticed,
        Observed,
    }
}

impl Detection {
    pub fn is_seen(self) -> bool {
        self >= Self::Unnoticed
    }
}

/// What the players know of a creature.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sighted {
    /// The best that any of the party has.
    pub now: Detection,
    /// How many others they had seen before this one. It is their id and numbering for it, and says
    /// nothing of creatures that they have not seen.
    pub rank: Option<u32>,
}

/// The GM's word on how aware each viewer is of this creature. `Id::SCENE` stands for the whole party.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rulings(pub BTreeMap<Id, Detection>);

/// What the players have explored.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fog {
    pub mode: FogMode,
    /// Hexes whose water they have looked through, and whose highest ground they have seen.
    pub water: Arc<HexSet>,
    pub ground: Arc<HexSet>,
    /// The roofed stretches that they have seen into, as `Column::stretch` gives them.
    pub under: Arc<HexValues>,
    /// Where they could see no bottom, the layer that they saw down to.
    pub plumbed: Arc<HexValues>,
    /// By id, as they last saw them.
    pub open_doors: BTreeSet<String>,
}

/// While the GM builds: what the players knew when that began. Until the first command of play, that is nothing.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KnownInPlay {
    pub fog: Fog,
    /// How many creatures had a `Sighted::rank`.
    pub ranked: u32,
}

/// The hexes that the party sees now.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InView(pub Arc<HexSet>);

/// The ids of the illusions that no longer fool anyone.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Disbelieved(pub BTreeSet<String>);

/// The terrain with its illusions in it, and what that was worked out from.
#[derive(Clone)]
pub(super) struct Seeming {
    truth: Terrain,
    disbelieved: Disbelieved,
    pub terrain: Terrain,
}

impl Seeming {
    pub fn of(truth: &Terrain, disbelieved: &Disbelieved, earlier: Option<Self>) -> Option<Self> {
        let illusions = truth.seabed().illusions.iter().filter(|illusion| !disbelieved.0.contains(&illusion.id));
        illusions.clone().next()?;
        let earlier = earlier.filter(|old| old.truth.shares_seabed(truth) && old.disbelieved == *disbelieved);
        let mut terrain = earlier.map_or_else(|| Terrain::new(truth.seabed().seeming(illusions)), |old| old.terrain);
        (0..truth.seabed().doors.len()).for_each(|door| terrain.set_door(door, truth.is_door_open(door)));
        Some(Self { truth: truth.clone(), disbelieved: disbelieved.clone(), terrain })
    }
}
