//! The keys by which a table names its hexes: `hexes`, or `around` and `radius`, or none for the whole map.

use serde::Deserialize;
use toml_edit::Table;

use super::keys::{self, Keys};
use crate::space::{Hex, HexPair, Seabed};

#[derive(Deserialize)]
struct Region {
    hexes: Option<Vec<HexPair>>,
    around: Option<HexPair>,
    radius: Option<u8>,
}

/// A list comes as it is written, even where it strays off the map.
pub(super) fn hexes_of(table: &Table, seabed: &Seabed) -> Vec<Hex> {
    match keys::read(table) {
        Some(Region { hexes: Some(hexes), .. }) => hexes.into_iter().map(|pair| pair.0).collect(),
        Some(Region { around: Some(HexPair(centre)), radius: Some(radius), .. }) => {
            on_map(centre.range(radius.into()), seabed)
        }
        _ => seabed.shape.hexes().collect(),
    }
}

/// No keys if these are all the hexes of the map.
pub(super) fn shortest(hexes: impl IntoIterator<Item = Hex>, seabed: &Seabed) -> Keys {
    let hexes = on_map(hexes, seabed);
    let is_whole_map = seabed.each_column().map(|(hex, _)| hex).eq(hexes.iter().copied());
    if is_whole_map { Keys::default() } else { named(hexes, seabed) }
}

pub(super) fn named(hexes: impl IntoIterator<Item = Hex>, seabed: &Seabed) -> Keys {
    let hexes = on_map(hexes, seabed);
    if let (Some(first), Some(&middle)) = (hexes.first(), hexes.get(hexes.len() / 2)) {
        let radius = middle.y.abs_diff(first.y);
        let could_be_round = radius > 0 && Hex::range_count(radius) as usize == hexes.len();
        if could_be_round && on_map(middle.range(radius), seabed) == hexes {
            return Keys::default().with("around", HexPair(middle)).with("radius", radius);
        }
    }
    Keys::default().with("hexes", hexes.into_iter().map(HexPair).collect::<Vec<_>>())
}

/// Row by row from the north.
fn on_map(hexes: impl IntoIterator<Item = Hex>, seabed: &Seabed) -> Vec<Hex> {
    let mut hexes: Vec<Hex> = hexes.into_iter().filter(|&hex| seabed.column(hex).is_some()).collect();
    hexes.sort_by_key(|hex| (hex.y, hex.x));
    hexes
}
