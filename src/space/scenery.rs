//! What a place looks like, apart from its shape.

use hexx::Hex;
use serde::Deserialize;
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::{Cell, Feet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, EnumCount, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ground {
    #[default]
    Sand,
    Rock,
    Coral,
    Kelp,
    Wreck,
    Vent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    pub at: Cell,
    pub radius: Feet,
    /// sRGB.
    pub colour: [u8; 3],
}

/// An ornament on the floor of a hex. It has no effect on the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prop {
    pub hex: Hex,
    pub kind: PropKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, EnumCount, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PropKind {
    Anchor,
    Anemone,
    Barrel,
    Bell,
    Bones,
    Boulder,
    Cannon,
    Chest,
    CoralBrain,
    CoralBranch,
    CoralFan,
    Kelp,
    KelpTall,
    SeaPen,
    Seagrass,
    Shell,
    Sponge,
    Starfish,
    Tubeworms,
    Vent,
}
