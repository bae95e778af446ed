//! Changes to the place, as Build mode makes them. Each is written `build VERB { KEYS }`.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Value;

use super::words::word_enum;
use super::{Cover, Liquid, Power, explain};
use crate::space::{
    Backdrop, Feet, Ground, Hex, HexPair, Illusion, Light, Pin, Point, PropKind, Span, Step, Tops, hex_list, hex_pair,
};

word_enum! {
    /// What lies in a hex, apart from its ground and creatures.
    Things { All, Walls, Currents, Areas, Air, Roofs, Lights, Props, Pins, Illusions }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[strum(serialize_all = "kebab-case")]
pub enum Work {
    /// A negative height lowers.
    Raise {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        by: i16,
    },
    /// One floor for all the hexes, or one for each.
    Level {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        floors: Vec<Feet>,
    },
    Smooth {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
    },
    Paint {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        ground: Ground,
    },
    Carve {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        depth: Span,
    },
    Roof {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        depth: Span,
        ground: Option<Ground>,
    },
    Air {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        depth: Span,
    },
    Wall {
        points: Vec<Point>,
        depth: Option<Span>,
    },
    Door {
        points: [Point; 2],
        depth: Option<Span>,
    },
    Current {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        depth: Option<Span>,
        toward: Step,
        speed: u16,
    },
    Area {
        name: String,
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        depth: Option<Span>,
        liquid: Option<Liquid>,
        cover: Option<Cover>,
        #[serde(default)]
        conceals: bool,
        visibility: Option<u16>,
        temperature: Option<i16>,
        power: Option<Box<Power>>,
    },
    Light(Light),
    Prop {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        kind: PropKind,
    },
    /// With no text, it takes the hex's pin away.
    Pin(Pin),
    Illusion(Illusion),
    Erase {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        things: Things,
    },
    /// Moves or copies the walls, doors, lights, props and pins of some hexes.
    Shift {
        #[serde(with = "hex_list")]
        hexes: Vec<Hex>,
        #[serde(with = "hex_pair")]
        by: Hex,
        #[serde(default)]
        copy: bool,
    },
    Resize {
        radius: Option<u16>,
        width: Option<u16>,
        height: Option<u16>,
        tops: Option<Tops>,
    },
    Backdrop {
        picture: Option<Backdrop>,
    },
    /// Adds a picture to the scene's own. Only the window can, as no command reads a file.
    Picture {
        name: String,
        #[serde(skip)]
        bytes: Option<Arc<[u8]>>,
    },
    Scene {
        name: Option<String>,
        notes: Option<String>,
    },
}

impl Work {
    pub fn level(floors: impl IntoIterator<Item = (Hex, Feet)>) -> Self {
        let (hexes, floors) = floors.into_iter().unzip();
        Self::Level { hexes, floors }
    }

    pub(super) fn parse(verb: &str, keys: &str) -> Result<Self, String> {
        let keys: Value = keys.parse().map_err(|error: toml::de::Error| error.message().to_owned())?;
        let tagged = Value::Table([(verb.to_lowercase(), keys)].into_iter().collect());
        tagged.try_into().map_err(|error: toml::de::Error| explain(error.message()))
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (verb, tagged) = (<&str>::from(self), Value::try_from(self).map_err(|_| fmt::Error)?);
        write!(f, "{verb} {}", tagged.get(verb).ok_or(fmt::Error)?)
    }
}

/// Hexes as a command writes them.
pub(super) fn written(hexes: &[Hex]) -> String {
    Value::try_from(hexes.iter().copied().map(HexPair).collect::<Vec<_>>())
        .map(|list| list.to_string())
        .unwrap_or_default()
}
