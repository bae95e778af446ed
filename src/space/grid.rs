//! The outline of a map, and dense storage over it.

use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// Which way the hexes point on the screen. Flat tops are the same hexes, turned a twelfth clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Tops {
    #[default]
    Pointy,
    Flat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outline {
    Round {
        radius: i32,
    },
    /// Centred on hex 0,0, with odd rows half a hex to the right, or with flat tops odd columns half a hex down.
    Oblong {
        width: i32,
        height: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapShape {
    pub outline: Outline,
    pub tops: Tops,
}

impl MapShape {
    pub const WIDEST_RADIUS: i32 = 100;
    pub const LONGEST_SIDE: i32 = 200;

    pub const fn round(radius: i32) -> Self {
        Self { outline: Outline::Round { radius }, tops: Tops::Pointy }
    }

    pub const fn oblong(width: i32, height: i32, tops: Tops) -> Self {
        Self { outline: Outline::Oblong { width, height }, tops }
    }

    /// Why it is past the limits, if it is.
    pub fn fault(self) -> Option<String> {
        match self.outline {
            Outline::Round { radius } => (!(0..=Self::WIDEST_RADIUS).contains(&radius))
                .then(|| format!("radius is at most {}", Self::WIDEST_RADIUS)),
            Outline::Oblong { width, height } => (width.min(height) < 1 || width.max(height) > Self::LONGEST_SIDE)
                .then(|| format!("width and height are from 1 to {}", Self::LONGEST_SIDE)),
        }
    }

    /// The map's rows from north to south, each from west to east.
    pub fn rows(self) -> Vec<Vec<Hex>> {
        match self.outline {
            Outline::Round { radius } => {
                let row = |r: i32| ((-radius).max(-radius - r)..=radius.min(radius - r)).map(move |q| Hex::new(q, r));
                (-radius..=radius).map(|r| row(r).collect()).collect()
            }
            Outline::Oblong { width, height } => {
                let centred = |count: i32| -count / 2..count - count / 2;
                centred(height).map(|y| centred(width).map(|x| self.at_offset(x, y)).collect()).collect()
            }
        }
    }

    fn at_offset(self, column: i32, row: i32) -> Hex {
        match self.tops {
            Tops::Pointy => Hex::new(column - row.div_euclid(2), row),
            Tops::Flat => Hex::new(column, row - column.div_euclid(2)),
        }
    }

    /// The hexes at its corners.
    pub fn corners(self) -> Vec<Hex> {
        match self.outline {
            Outline::Round { radius } => Hex::NEIGHBORS_COORDS.map(|side| side * radius).into(),
            Outline::Oblong { width, height } => {
                let ends = |count: i32| [-count / 2, count - count / 2 - 1];
                ends(height).into_iter().flat_map(|y| ends(width).map(|x| self.at_offset(x, y))).collect()
            }
        }
    }

    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        self.rows().into_iter().flatten()
    }
}

/// A value for each hex in the axial box around a map. The box has a rim one hex wide, because a
/// line between two hexes of the map can graze a hex outside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    least: Hex,
    size: Hex,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn new(shape: MapShape, fill: T) -> Self {
        Self::with_rim(shape, 1, fill)
    }

    pub fn with_rim(shape: MapShape, rim: i32, fill: T) -> Self {
        let (least, most) =
            shape.corners().into_iter().fold((Hex::ZERO, Hex::ZERO), |(lo, hi), hex| (lo.min(hex), hi.max(hex)));
        let size = most - least + Hex::splat(2 * rim + 1);
        Self { least: least - Hex::splat(rim), size, values: vec![fill; (size.x * size.y) as usize] }
    }
}

impl<T> Grid<T> {
    /// Another grid over the same hexes.
    pub fn like<U: Clone>(&self, fill: U) -> Grid<U> {
        Grid { least: self.least, size: self.size, values: vec![fill; self.values.len()] }
    }

    pub fn map<U>(&self, change: impl Fn(Hex, &T) -> U) -> Grid<U> {
        let mut values = Vec::with_capacity(self.values.len());
        for (west, row) in self.rows() {
            values.extend(row.iter().enumerate().map(|(q, value)| change(west + Hex::new(q as i32, 0), value)));
        }
        Grid { least: self.least, size: self.size, values }
    }

    /// The least and greatest coordinates, rim included.
    pub fn corners(&self) -> (Hex, Hex) {
        (self.least, self.least + self.size - Hex::ONE)
    }

    #[inline]
    fn index(&self, hex: Hex) -> Option<usize> {
        let (q, r) = (hex.x - self.least.x, hex.y - self.least.y);
        ((q as u32) < self.size.x as u32 && (r as u32) < self.size.y as u32).then(|| (r * self.size.x + q) as usize)
    }

    #[inline]
    pub fn get(&self, hex: Hex) -> Option<&T> {
        self.values.get(self.index(hex)?)
    }

    /// A quicker `get`, by the offset from one hex. Off the grid it may give any hex's value.
    #[inline]
    pub(super) fn around<'a>(&'a self, origin: Hex) -> impl Fn(Hex) -> Option<&'a T> + Copy {
        let (values, width, from) = (self.values.as_slice(), self.size.x as isize, origin - self.least);
        let first = from.y as isize * width + from.x as isize;
        move |offset| values.get((first + offset.y as isize * width + offset.x as isize) as usize)
    }

    #[inline]
    pub fn get_mut(&mut self, hex: Hex) -> Option<&mut T> {
        self.index(hex).map(|index| &mut self.values[index])
    }

    /// Off the grid it does nothing.
    #[inline]
    pub fn set(&mut self, hex: Hex, value: T) {
        if let Some(place) = self.get_mut(hex) {
            *place = value;
        }
    }

    /// Row by row from the north.
    pub fn iter(&self) -> impl Iterator<Item = (Hex, &T)> {
        self.rows().flat_map(|(west, row)| (0..).zip(row).map(move |(q, value)| (west + Hex::new(q, 0), value)))
    }

    /// Those of `iter` that lie within so many hexes of one.
    pub(super) fn near(&self, centre: Hex, range: i32) -> impl Iterator<Item = (Hex, &T)> {
        // No two hexes of the box are further apart, and this keeps the sums below from overflowing.
        let range = range.min(self.size.x + self.size.y);
        self.rows().filter(move |(west, _)| (west.y - centre.y).abs() <= range).flat_map(move |(west, row)| {
            let down = west.y - centre.y;
            let [first, last] = [-range - down.min(0), range - down.max(0)].map(|across| centre.x + across - west.x);
            let kept = first.max(0)..(last + 1).min(self.size.x);
            kept.map(move |q| (west + Hex::new(q, 0), &row[q as usize]))
        })
    }

    /// Each stretch of a row that has one value, with its first hex and its length.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Hex, i32, &T)>
    where
        T: PartialEq,
    {
        self.rows().flat_map(|(west, row)| {
            row.chunk_by(T::eq).scan(west, |next, run| {
                let (first, length) = (*next, run.len() as i32);
                next.x += length;
                Some((first, length, &run[0]))
            })
        })
    }

    /// From the north, each with its first hex.
    fn rows(&self) -> impl Iterator<Item = (Hex, &[T])> {
        (0..).zip(self.values.chunks(self.size.x as usize)).map(|(r, row)| (self.least + Hex::new(0, r), row))
    }
}

impl Grid<bool> {
    #[inline]
    pub fn has(&self, hex: Hex) -> bool {
        self.get(hex) == Some(&true)
    }
}
