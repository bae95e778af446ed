//! Spells, special abilities, auras and on-hit riders, and the areas that some of them leave.

use std::sync::Arc;

use bevy::ecs::component::Component;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{is_label, word_enum};
use super::{DamageType, Dice, Duration, Id, Library};
use crate::space::{Feet, Volume};

word_enum! {
    /// What an action takes out of a turn.
    #[derive(Default)]
    Cost { Free, Swift, Immediate, Move, #[default] Standard, Full }
}

word_enum! { Save { Fort, Ref, Will } }
word_enum! { Touch { Ray, Touch } }
word_enum! { Shape { Burst, Cone, Line, Cylinder } }

word_enum! {
    /// What a spell is made of, where its type of damage does not settle its fate in water.
    Nature { Conjured, Cloud, EvokedCloud, Wind, Weather, Steam, Mundane }
}

word_enum! {
    /// How an ability comes into play.
    #[derive(Default)]
    Trigger { #[default] Action, Aura, Reminder }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Power {
    pub name: String,
    /// Whatever is not modelled, for the GM to read.
    pub note: String,
    pub level: Option<u8>,
    pub verbal: Option<bool>,
    /// A breath weapon.
    pub breath: bool,
    pub time: Cost,
    pub when: Trigger,
    pub uses: Option<u8>,
    pub nature: Option<Nature>,

    /// In feet.
    pub range: Option<u16>,
    pub attack: Option<Touch>,
    /// For the attack roll, if not base attack plus Dexterity or Strength.
    pub bonus: Option<i16>,
    pub area: Option<Shape>,
    /// The area's radius or length, and a cylinder's height, in feet.
    pub size: Option<u8>,
    pub height: Option<u8>,

    pub save: Option<Save>,
    pub dc: Option<u8>,
    /// A save halves the damage, and otherwise stops it.
    pub half: bool,

    pub damage: Option<Dice>,
    #[serde(rename = "type")]
    pub damage_type: Option<DamageType>,
    /// The damage has one die for each caster level, up to this many.
    pub dice_per_level: Option<u8>,
    pub heals: Option<Dice>,
    /// The healing adds the caster level, up to this much.
    pub plus_level: Option<u8>,
    /// The healing reaches those who died within a round.
    pub revives: bool,
    pub effect: Option<String>,
    pub duration: Option<Duration>,
    /// The duration is for each caster level.
    pub per_level: bool,
    /// The area stays for the duration, and works on whoever starts a turn in it.
    pub lasts: bool,
    pub conceals: bool,
}

impl Power {
    pub const LARGEST: u8 = 200;

    pub fn fault(&self) -> Option<String> {
        let problem = if self.name.is_empty() || !is_label(&self.name) {
            "needs a name of one short line".into()
        } else if self.area.is_some() != self.size.is_some() {
            "needs both `area` and `size`, or neither".into()
        } else if self.size.max(self.height).is_some_and(|feet| feet > Self::LARGEST) {
            format!("has an area past the limit of {} ft", Self::LARGEST)
        } else if self.lasts && self.area.is_none() {
            "needs an `area` to last".into()
        } else {
            return None;
        };
        Some(format!("the spell or ability `{}` {problem}", self.name))
    }

    /// The same, or that the library lacks its effect.
    pub fn fault_with(&self, library: &Library) -> Option<String> {
        self.fault().or_else(|| library.effect(self.effect.as_ref()?).err())
    }

    /// Whether it only cues the GM, with nothing to aim.
    pub fn is_only_a_note(&self) -> bool {
        let is_aimed = self.range.is_some() || self.attack.is_some() || self.area.is_some() || self.save.is_some();
        !self.note.is_empty() && !is_aimed && self.damage.or(self.heals).is_none() && self.effect.is_none()
    }

    /// Whether it says more than its name, level and uses.
    pub fn is_spelled_out(&self) -> bool {
        self.damage.or(self.heals).is_some() || self.effect.is_some() || self.area.is_some() || !self.note.is_empty()
    }
}

word_enum! {
    /// Something to swim in other than water.
    Liquid { Waterlike, Thick, Dangerous }
}

word_enum! {
    /// From least to most. Soft cover is a creature in between.
    #[derive(Default)]
    Cover { #[default] None, Partial, Soft, Cover, Improved, Total }
}

/// A part of the scene with rules of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Area {
    pub name: String,
    pub volume: Arc<Volume>,
    pub liquid: Option<Liquid>,
    pub cover: Cover,
    pub conceals: bool,
    /// Murk: the furthest that anyone sees into, out of or through it.
    pub visibility: Option<Feet>,
    /// In degrees Fahrenheit, if not that of the water around it.
    pub temperature: Option<i16>,
    /// What it does to whoever starts a turn in it.
    pub power: Option<Arc<Power>>,
    /// `Id::SCENE` for a part of the place itself.
    pub maker: Id,
    /// Starts of its maker's turns until it ends. `None` if it lasts.
    pub left: Option<u32>,
}

impl Area {
    pub fn fault(&self, library: &Library) -> Option<String> {
        if self.name.is_empty() || !is_label(&self.name) {
            return Some("an area needs a name of one short line".into());
        }
        self.power.as_ref()?.fault_with(library)
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Areas(pub Vec<Area>);
