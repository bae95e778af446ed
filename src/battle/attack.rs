//! A weapon or natural attack, as a stat block prints it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{is_label, word_enum};
use super::{Dice, Power};

word_enum! {
    DamageType {
        Piercing, Slashing, Bludgeoning, Acid, Cold, Electricity, Fire, Sonic, Force, Negative, Positive, Untyped,
        Mental, Necrotic, Poison, Radiant,
    }
}

impl DamageType {
    pub const fn is_physical(self) -> bool {
        matches!(self, Self::Piercing | Self::Slashing | Self::Bludgeoning)
    }
}

word_enum! {
    #[derive(Default)]
    AttackKind { #[default] Melee, Natural, Projectile, Thrown, Firearm }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub name: String,
    #[serde(default)]
    pub bonus: i16,
    pub damage: Dice,
    #[serde(rename = "type")]
    pub damage_type: DamageType,
    #[serde(default)]
    pub kind: AttackKind,
    /// In feet, if not the creature's own.
    pub reach: Option<u8>,
    /// The increment of a missile, in feet.
    pub range: Option<u16>,
    /// Made for water, or striking with water itself, so that water does not hinder it.
    #[serde(default)]
    pub underwater: bool,
    /// The lowest natural roll that threatens a critical hit.
    #[serde(default = "number::<20>")]
    pub threat: u8,
    #[serde(default = "number::<2>")]
    pub multiplier: u8,
    /// How many of this natural attack a full attack has.
    #[serde(default = "number::<1>")]
    pub count: u8,
    #[serde(default = "number::<1>")]
    pub hands: u8,
    /// Already part of `bonus` and `damage`. It makes the weapon magic.
    #[serde(default)]
    pub enhancement: u8,
    /// Such as `grab`, `nonlethal`, `trip` or `silver`.
    #[serde(default)]
    pub qualities: Vec<String>,
    /// What else a hit does.
    #[serde(default)]
    pub riders: Vec<Power>,
}

const fn number<const USUAL: u8>() -> u8 {
    USUAL
}

impl Attack {
    /// The quality of a natural attack that is made in place of its weapons.
    pub const WEAPONLESS: &str = "weaponless";
    /// What an attack with the quality `grab` adds to its owner's grapples.
    pub const GRAB_BONUS: i32 = 4;

    /// A blank for the GM to fill in, and the attack of a creature that has none.
    pub fn plain(name: String) -> Self {
        Self {
            name,
            bonus: 0,
            damage: Dice::new(1, 6),
            damage_type: DamageType::Piercing,
            kind: AttackKind::Melee,
            reach: None,
            range: None,
            underwater: false,
            threat: 20,
            multiplier: 2,
            count: 1,
            hands: 1,
            enhancement: 0,
            qualities: Vec::new(),
            riders: Vec::new(),
        }
    }

    pub const fn is_melee(&self) -> bool {
        matches!(self.kind, AttackKind::Melee | AttackKind::Natural)
    }

    pub fn is(&self, quality: &str) -> bool {
        self.qualities.iter().any(|has| super::is_same_name(has, quality))
    }

    pub fn fault(&self) -> Option<String> {
        let problem = if !is_label(&self.name) || self.name.contains('"') {
            "needs a name of one short line, with no double quote"
        } else if !(1..=10).contains(&self.multiplier) || !(2..=20).contains(&self.threat) {
            "needs a multiplier from 1 to 10, and a threat from 2 to 20"
        } else if !(1..=20).contains(&self.count) || !(1..=2).contains(&self.hands) {
            "needs a count from 1 to 20, and 1 or 2 hands"
        } else {
            return self.riders.iter().find_map(Power::fault);
        };
        Some(format!("the attack `{}` {problem}", self.name))
    }
}
