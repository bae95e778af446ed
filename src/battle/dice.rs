//! Dice, and the seeded cup that they fall from.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strum::{Display, EnumCount, IntoStaticStr, VariantArray};

use super::Id;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumCount,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum RollKind {
    Initiative,
    Swim,
    Breath,
    Pressure,
    Cold,
    Hazard,
    Attack,
    Confirm,
    Damage,
    Maneuver,
    Concentration,
    CasterLevel,
    Save,
    Massive,
    Morale,
    Stabilize,
    Miss,
    Check,
}

/// Such as `2d6+3`. With a count of 0 it is a plain number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    pub count: u32,
    pub sides: u32,
    pub plus: i32,
}

impl Dice {
    pub const D20: Self = Self::new(1, 20);
    pub const LIMIT: u32 = 1_000;

    pub const fn new(count: u32, sides: u32) -> Self {
        Self { count, sides, plus: 0 }
    }

    pub const fn times(self, factor: u32) -> Self {
        Self { count: self.count * factor, sides: self.sides, plus: self.plus * factor as i32 }
    }

    pub const fn without_plus(self) -> Self {
        Self::new(self.count, self.sides)
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tidy = text.to_lowercase().replace(['–', '−'], "-").replace(' ', "");
        let parsed = || {
            let Some((count, rest)) = tidy.split_once('d') else {
                return Some(Self { plus: tidy.parse().ok()?, ..Self::default() });
            };
            let (sides, plus) = rest.find(['+', '-']).map_or((rest, "0"), |sign| rest.split_at(sign));
            let count = if count.is_empty() { 1 } else { count.parse().ok()? };
            Some(Self { count, sides: sides.parse().ok().filter(|&sides| sides > 0)?, plus: plus.parse().ok()? })
        };
        let dice = parsed().ok_or_else(|| format!("`{text}` is not dice: write them like 1d8+3"))?;
        if dice.count.max(dice.sides).max(dice.plus.unsigned_abs()) > Self::LIMIT {
            return Err(format!("`{text}` is past the limit of {} for dice, sides and bonus", Self::LIMIT));
        }
        Ok(dice)
    }
}

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.count, self.plus) {
            (0, plus) => write!(f, "{plus}"),
            (count, 0) => write!(f, "{count}d{}", self.sides),
            (count, plus) => write!(f, "{count}d{}{plus:+}", self.sides),
        }
    }
}

pub type Faces = SmallVec<[u32; 4]>;

#[derive(Clone)]
struct Loaded {
    faces: Vec<u32>,
    /// How many dice of the kind had been thrown when these were loaded.
    from: u32,
}

/// A throw depends only on the seed, the thrower's id, the kind, and how many such dice came before.
/// So undo brings the same dice back, and one creature's rolls never shift another's.
#[derive(Clone, Default)]
pub(super) struct Cup {
    seed: u64,
    loaded: BTreeMap<(Id, RollKind), Loaded>,
}

impl Cup {
    pub fn new(seed: u64) -> Self {
        Self { seed, loaded: BTreeMap::new() }
    }

    pub const fn seed(&self) -> u64 {
        self.seed
    }

    pub fn load(&mut self, who: Id, kind: RollKind, faces: Vec<u32>, thrown: u32) {
        if faces.is_empty() {
            self.loaded.remove(&(who, kind));
        } else {
            self.loaded.insert((who, kind), Loaded { faces, from: thrown });
        }
    }

    /// After an undo to before some dice were loaded, they start again from their first face.
    pub fn rewind(&mut self, thrown: impl Fn(Id, RollKind) -> Option<u32>) {
        self.loaded.retain(|&(who, kind), loaded| {
            thrown(who, kind).map(|thrown| loaded.from = loaded.from.min(thrown)).is_some()
        });
    }

    pub fn throw(&self, who: Id, name: &str, kind: RollKind, thrown: &mut u32, dice: Dice) -> Faces {
        let first = *thrown;
        *thrown += dice.count;
        if let Some(Loaded { faces, from }) = self.loaded.get(&(who, kind)) {
            let face = |nth: u32| faces[((nth - from) as usize).min(faces.len() - 1)].min(dice.sides);
            return (first..*thrown).map(face).collect();
        }
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_mut(8).zip([self.seed, fnv(name), fnv(kind.into()), first.into()]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        let mut generator = ChaCha8Rng::from_seed(key);
        (0..dice.count).map(|_| generator.random_range(1..=dice.sides)).collect()
    }
}

/// FNV-1a, because the standard library's hash may change between releases.
fn fnv(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
