//! Anything that lasts on a creature, as data: conditions, spells, gear and the GM's own.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::component::Component;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{did_you_mean, is_label, word_enum};
use super::{Breathes, Dice, Id, Power, Side};

word_enum! {
    /// What an effect does that a number cannot say. `docs/effects.md` explains each.
    Trait {
        FreedomOfMovement, FreeSwim, SureFooted, BreathesWater, BreathesAnywhere, PressureProof, ColdProof, Goggles,
        DrinksUnderwater, Strangled, Breathless, Unconscious, Helpless, NoActions, OneAction, MoveOnly, NoDex,
        NoOpportunities, HalfSpeed, NoRunning, Immobile, Stuck, Prone, Blind, Concealed, Invisible, InvisibilityBubble,
        Fear, EndsOnAttack, EndsWhenAttacked,
    }
}

word_enum! {
    /// A number that an effect can change.
    Stat {
        Attack, Damage, Ac, Dodge, Saves, Fort, Ref, Will, Checks, Swim, Perception, Cmb, Cmd, Init, Str, Dex, Con, Int,
        Wis, Cha,
    }
}

word_enum! {
    #[derive(Default)]
    EffectKind { Condition, Spell, Gear, #[default] Other }
}

word_enum! {
    #[derive(Default)]
    Icon {
        Anchor, Bubble, Chain, Crown, Down, Drop, Ear, Eye, Flask, Ghost, Hand, Hourglass, Lightning, Moon, Shield, Skull,
        Snowflake, Spiral, #[default] Star, Sword, Warning, Waves, Wind,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    pub name: String,
    pub kind: EffectKind,
    pub icon: Icon,
    /// Whatever else it does, for the GM to read.
    pub note: String,
    /// The players can tell that a foe has it.
    pub apparent: bool,
    pub traits: Vec<Trait>,
    pub modifiers: BTreeMap<Stat, i8>,
    /// What the creature breathes instead.
    pub breathes: Option<Breathes>,
    /// The side that it fights on instead. `caster` is the side of whoever put it there.
    pub side: Option<Side>,
    /// Steps of buoyancy upward.
    pub lift: i8,
    /// The radius in feet of the light that it gives.
    pub light: u8,
    /// The Swim DC to get free, if it is stuck.
    pub dc: Option<u8>,
    /// Dealt at the start of each of its turns.
    pub damage: Option<Dice>,
    /// Effects that end when this one begins.
    pub replaces: Vec<String>,
}

impl Effect {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn fault(&self) -> Option<&'static str> {
        (self.name.is_empty() || !is_label(&self.name)).then_some("an effect needs a name of one short line")
    }
}

/// An effect on one creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Active {
    pub effect: Arc<Effect>,
    /// Starts of `clock`'s turns until it ends. `None` if it lasts.
    pub left: Option<u32>,
    /// Whose turn it was when the effect began, so that a round means a whole round.
    pub clock: Id,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effects(pub Vec<Active>);

/// The effects and spells that can be called up by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    #[serde(rename = "effect")]
    pub effects: Vec<Arc<Effect>>,
    #[serde(rename = "spell")]
    pub spells: Vec<Power>,
}

/// Whether two names are the same, but for letter case and hyphens in place of spaces.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let plain = |letter| if letter == ' ' { '-' } else { letter };
    a.chars().flat_map(char::to_lowercase).map(plain).eq(b.chars().flat_map(char::to_lowercase).map(plain))
}

impl Library {
    /// Of two with one name, the later wins, so a scene can redefine any.
    pub fn effect(&self, name: &str) -> Result<&Arc<Effect>, String> {
        self.effects.iter().rfind(|effect| is_same_name(&effect.name, name)).ok_or_else(|| {
            format!(
                "there is no effect called `{name}`{}",
                did_you_mean(name, self.effects.iter().map(|effect| &effect.name))
            )
        })
    }

    pub fn spell(&self, name: &str) -> Option<&Power> {
        self.spells.iter().rfind(|spell| is_same_name(&spell.name, name))
    }
}
