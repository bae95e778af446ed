//! Hexes as files write them, and sets of hexes.

use std::collections::BTreeMap;

use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Grid;

/// `[q, r]`. An array type would let a third number pass unnoticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<i16>", into = "[i32; 2]")]
#[schemars(with = "[i16; 2]")]
pub struct HexPair(pub Hex);

impl TryFrom<Vec<i16>> for HexPair {
    type Error = &'static str;

    fn try_from(numbers: Vec<i16>) -> Result<Self, Self::Error> {
        let [q, r] = numbers[..] else { return Err("a hex is two numbers: q and r") };
        Ok(Self(Hex::new(q.into(), r.into())))
    }
}

impl From<HexPair> for [i32; 2] {
    fn from(pair: HexPair) -> Self {
        pair.0.to_array()
    }
}

/// For `#[serde(with)]` on a `Hex`.
pub mod hex_pair {
    use super::{Deserialize, Deserializer, Hex, HexPair, Serialize, Serializer};

    pub fn serialize<S: Serializer>(hex: &Hex, serializer: S) -> Result<S::Ok, S::Error> {
        HexPair(*hex).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Hex, D::Error> {
        Ok(HexPair::deserialize(deserializer)?.0)
    }
}

/// For `#[serde(with)]` on a `Vec<Hex>`.
pub mod hex_list {
    use super::{Deserialize, Deserializer, Hex, HexPair, Serializer};

    pub fn serialize<S: Serializer>(hexes: &[Hex], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(hexes.iter().copied().map(HexPair))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Hex>, D::Error> {
        Ok(Vec::<HexPair>::deserialize(deserializer)?.into_iter().map(|pair| pair.0).collect())
    }
}

/// Runs of `[r, first q, last q]`, in order, so that a whole map takes a few hundred bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HexSet(Vec<[i16; 3]>);

impl HexSet {
    pub fn contains(&self, hex: Hex) -> bool {
        let after = self.0.partition_point(|&[r, first, _]| (r.into(), first.into()) <= (hex.y, hex.x));
        self.0[..after].last().is_some_and(|&[r, _, last]| i32::from(r) == hex.y && hex.x <= last.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = Hex> {
        self.0.iter().flat_map(|&[r, first, last]| (first..=last).map(move |q| Hex::new(q.into(), r.into())))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same set with quicker look-ups, over the hexes of another grid.
    pub fn over<T>(&self, like: &Grid<T>) -> Grid<bool> {
        let mut grid = like.like(false);
        self.iter().for_each(|hex| grid.set(hex, true));
        grid
    }
}

impl FromIterator<Hex> for HexSet {
    fn from_iter<Hexes: IntoIterator<Item = Hex>>(hexes: Hexes) -> Self {
        let mut sorted: Vec<[i16; 2]> = hexes.into_iter().map(|hex| [hex.y as i16, hex.x as i16]).collect();
        sorted.sort();
        let mut runs: Vec<[i16; 3]> = Vec::new();
        for [r, q] in sorted {
            match runs.last_mut().filter(|[row, _, last]| *row == r && q <= last.saturating_add(1)) {
                Some(run) => run[2] = q,
                None => runs.push([r, q, q]),
            }
        }
        Self(runs)
    }
}

fn run(first: Hex, length: i32) -> [i16; 3] {
    [first.y, first.x, first.x + length - 1].map(|coordinate| coordinate as i16)
}

impl From<&Grid<bool>> for HexSet {
    fn from(grid: &Grid<bool>) -> Self {
        Self(grid.runs().filter(|(.., is_in)| **is_in).map(|(first, length, _)| run(first, length)).collect())
    }
}

/// A number for each hex, 0 for most and the same for many.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HexValues(Vec<(i32, HexSet)>);

impl HexValues {
    pub fn get(&self, hex: Hex) -> i32 {
        self.0.iter().find(|(_, hexes)| hexes.contains(hex)).map_or(0, |&(value, _)| value)
    }

    pub fn greatest(&self) -> i32 {
        self.0.iter().map(|&(value, _)| value).fold(0, i32::max)
    }

    /// The same numbers with quicker look-ups, over the hexes of another grid.
    pub fn over<T>(&self, like: &Grid<T>) -> Grid<i32> {
        let mut grid = like.like(0);
        self.0.iter().for_each(|(value, hexes)| hexes.iter().for_each(|hex| grid.set(hex, *value)));
        grid
    }
}

impl From<&Grid<i32>> for HexValues {
    fn from(grid: &Grid<i32>) -> Self {
        let mut groups = BTreeMap::<i32, HexSet>::new();
        for (first, length, &value) in grid.runs().filter(|(.., value)| **value != 0) {
            groups.entry(value).or_default().0.push(run(first, length));
        }
        Self(groups.into_iter().collect())
    }
}
