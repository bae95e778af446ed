//! Makes a place to fight in from a seed and a few sliders. The same recipe always gives the same place.

mod cave;
mod coast;
mod deep;
mod dock;
mod draft;
mod frame;
mod gardens;
mod hull;
mod luck;
mod relief;
mod ship;
mod starts;
mod wreck;

use std::ops::RangeInclusive;

use strum::{Display, EnumString, VariantArray};

use crate::battle::{Area, Pictures, Rules, Scene, Setup, Water};
use crate::space::{Cell, Feet, MapShape, Seabed, Terrain, Tops};
use draft::Draft;
use luck::Luck;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Landscape {
    Reef,
    KelpForest,
    Wreck,
    SeaCave,
    TrenchWall,
    VentField,
    Shore,
    Dock,
    Ship,
    River,
    OpenWater,
}

impl Landscape {
    /// The least is what its tallest feature needs to stay under water.
    pub fn depths(self) -> RangeInclusive<Feet> {
        const DEEPEST: Feet = Feet(36_000);
        match self {
            Self::Shore | Self::River => Feet(10)..=Feet(40),
            Self::Dock => Feet(10)..=Feet(60),
            Self::Reef | Self::KelpForest | Self::Ship => Feet(25)..=DEEPEST,
            Self::Wreck => Feet(30)..=DEEPEST,
            Self::SeaCave | Self::VentField => Feet(40)..=DEEPEST,
            Self::TrenchWall | Self::OpenWater => Feet(60)..=DEEPEST,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub landscape: Landscape,
    pub seed: u64,
    pub shape: MapShape,
    /// About that of the floor where the fight is. It is held within the landscape's `depths`.
    pub depth: Feet,
    /// These three run from 0 to 100. With no flow there are no currents.
    pub roughness: u8,
    pub growth: u8,
    pub flow: u8,
}

impl Recipe {
    pub fn usual(landscape: Landscape, seed: u64) -> Self {
        let (depth, roughness, growth, flow) = match landscape {
            Landscape::Reef => (35, 50, 70, 30),
            Landscape::KelpForest => (45, 40, 60, 0),
            Landscape::Wreck => (55, 40, 40, 0),
            Landscape::SeaCave => (50, 50, 40, 30),
            Landscape::TrenchWall => (900, 50, 40, 40),
            Landscape::VentField => (7_000, 50, 50, 40),
            Landscape::Shore => (25, 50, 40, 20),
            Landscape::Dock => (20, 30, 30, 0),
            Landscape::Ship => (50, 40, 40, 0),
            Landscape::River => (15, 40, 60, 40),
            Landscape::OpenWater => (150, 40, 20, 25),
        };
        let shape = MapShape::oblong(30, 20, Tops::Pointy);
        Self { landscape, seed, shape, depth: Feet(depth), roughness, growth, flow }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub seabed: Seabed,
    pub water: Water,
    pub areas: Vec<Area>,
    /// Open cells with room around them: 50 to 70 ft apart, or as near that as a small map allows.
    pub party: Cell,
    pub foes: Cell,
}

pub fn generate(recipe: Recipe) -> Site {
    let mut luck = Luck::new(recipe.seed);
    let mut draft = Draft::new(recipe, &mut luck);
    let lay: fn(&mut Draft, &mut Luck) = match recipe.landscape {
        Landscape::Reef => gardens::reef,
        Landscape::KelpForest => gardens::kelp_forest,
        Landscape::Wreck => wreck::wreck,
        Landscape::SeaCave => cave::sea_cave,
        Landscape::TrenchWall => deep::trench_wall,
        Landscape::VentField => deep::vent_field,
        Landscape::Shore => coast::shore,
        Landscape::Dock => dock::dock,
        Landscape::Ship => ship::ship,
        Landscape::River => coast::river,
        Landscape::OpenWater => deep::open_water,
    };
    lay(&mut draft, &mut luck);
    let [party, foes] = starts::choose(&draft);
    deep::light_the_dark(&mut draft, &mut luck, [party, foes]);
    Site { seabed: draft.seabed, water: draft.water, areas: draft.areas, party, foes }
}

impl Site {
    /// With nobody in it.
    pub fn scene(self, name: String, rules: Rules) -> Scene {
        let setup = Setup { name, water: self.water, areas: self.areas, ..Setup::default() };
        Scene { setup, rules, terrain: Terrain::new(self.seabed), pictures: Pictures::default(), creatures: Vec::new() }
    }
}
