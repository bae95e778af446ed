//! What the classic game adds: who a swimmer is, and how far the drowning clock has run.

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::words::word_enum;

word_enum! { Ancestry { Elf, Dwarf, Halfling, Lizardfolk } }
word_enum! { Background { PearlDiver, RiverGuard, SewerShambler, IceFloeSurvivor } }
word_enum! { DrowningStage { Drag, Breath, Struggle, Twilight, End } }

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Swimmer {
    /// A halfling has had its bonus since it last left the water.
    pub has_bobbed: bool,
    /// Athletics keeps the weight of whoever it carries from dragging it down.
    pub bears_lightly: bool,
}
