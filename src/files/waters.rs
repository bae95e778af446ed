//! Water with rules of its own in a scene file: areas and whirlpools.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::battle::{Area, Cover, Id, Liquid, Power};
use crate::space::{Current, Feet, Hex, HexPair, Span, Step, Volume};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct AreaTable {
    pub hexes: Option<Vec<HexPair>>,
    pub around: Option<HexPair>,
    pub radius: Option<u8>,
    name: Option<String>,
    depth: Option<Span>,
    liquid: Option<Liquid>,
    cover: Cover,
    conceals: bool,
    visibility: Option<u16>,
    temperature: Option<i16>,
    power: Option<Power>,
}

impl AreaTable {
    pub fn area(&self, hexes: Vec<Hex>) -> Result<Area, String> {
        let name = self.name.clone().unwrap_or("area".into());
        let power = self.power.clone().map(|power| Power { name: name.clone(), ..power });
        if let Some(fault) = power.as_ref().and_then(Power::fault) {
            return Err(fault);
        }
        let volume = Volume::prism(hexes, self.depth.unwrap_or(Span::ALL)).into();
        Ok(Area {
            name,
            volume,
            liquid: self.liquid,
            cover: self.cover,
            conceals: self.conceals,
            visibility: self.visibility.map(|feet| Feet(feet.into())),
            temperature: self.temperature,
            power: power.map(Into::into),
            maker: Id::SCENE,
            left: None,
        })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WhirlpoolTable {
    around: HexPair,
    radius: Option<u8>,
    depth: Option<Span>,
    speed: Option<u8>,
    dc: Option<u8>,
}

impl WhirlpoolTable {
    const WIDEST: u8 = 100;

    pub fn fault(&self) -> Option<String> {
        (self.radius > Some(Self::WIDEST))
            .then(|| format!("a whirlpool's radius is at most {}, so that is used", Self::WIDEST))
    }

    /// Six currents that turn clockwise and inward, and one down the middle.
    pub fn currents(&self, is_on_map: impl Fn(Hex) -> bool + Copy) -> impl Iterator<Item = Current> {
        let (centre, radius) = (self.around.0, i32::from(self.radius.unwrap_or(3).min(Self::WIDEST)));
        let current = move |hexes: Vec<Hex>, toward| Current {
            hexes: Some(hexes.into_iter().filter(|&hex| is_on_map(hex)).collect()),
            span: self.depth.unwrap_or(Span::ALL),
            toward,
            speed: Feet(self.speed.unwrap_or(10).into()),
            dc: self.dc.unwrap_or(20).into(),
        };
        let side = |nth: usize| Hex::NEIGHBORS_COORDS[nth % 6];
        let sectors = (0..6).map(move |nth| {
            let hexes = (1..=radius)
                .flat_map(|ring| (0..ring).map(move |along| centre + side(nth) * ring + side(nth + 2) * along));
            current(hexes.collect(), Step { across: side(nth + 3), down: 0 })
        });
        sectors.chain([current(centre.range(1).collect(), Step::DOWN)])
    }
}
