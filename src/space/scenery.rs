//! What a place looks like, apart from its shape.

use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, IntoStaticStr, VariantArray};

use super::{Cell, Feet, HexPair, Point, Span, hex_list, hex_pair};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[derive(Display, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Ground {
    #[default]
    Sand,
    Rock,
    Coral,
    Kelp,
    Wreck,
    Vent,
    /// No bottom in sight.
    Deep,
}

/// sRGB. Files give it as `"#ffd9a0"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("pattern" = "^#[0-9a-fA-F]{6}$"))]
pub struct Colour(pub [u8; 3]);

impl Default for Colour {
    /// Lamplight.
    fn default() -> Self {
        Self([0xff, 0xd9, 0xa0])
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] =
            number.ok_or(format!("`{text}` is not a color: write it like \"#ffd9a0\""))?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A `[[light]]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub at: Cell,
    /// In feet.
    #[serde(default = "Light::usual_radius")]
    pub radius: u8,
    #[serde(default, rename = "color")]
    pub colour: Colour,
}

impl Light {
    const fn usual_radius() -> u8 {
        20
    }

    pub const fn reach(&self) -> Feet {
        Feet(self.radius as i32)
    }
}

/// The `[picture]` table: a picture that is drawn as the ground.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Backdrop {
    /// Its name among the scene's pictures.
    pub file: String,
    /// Where its top left and top right corners lie.
    pub left: Point,
    pub right: Point,
}

/// A `[[pin]]` table: the GM's note on a hex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    #[serde(with = "hex_pair")]
    #[schemars(with = "HexPair")]
    pub at: Hex,
    pub text: String,
}

/// An `[[illusion]]` table: rock in some hexes, a wall through some points, or both, that only the players see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Illusion {
    pub id: String,
    #[serde(with = "hex_list", skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<HexPair>")]
    pub hexes: Vec<Hex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Point>,
    pub depth: Span,
    pub ground: Ground,
}

impl Default for Illusion {
    fn default() -> Self {
        let depth = Span::new(1, Span::ALL.bottom);
        Self { id: String::new(), hexes: Vec::new(), points: Vec::new(), depth, ground: Ground::Rock }
    }
}

/// An ornament on the floor of a hex. It has no effect on the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prop {
    #[serde(with = "hex_pair")]
    pub hex: Hex,
    pub kind: PropKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[derive(Display, EnumCount, IntoStaticStr, VariantArray)]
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
