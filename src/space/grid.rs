//! The outline of a map, and dense storage over it.

use hexx::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapShape {
    Round {
        radius: i32,
    },
    /// Centred on hex 0,0, with odd rows half a hex to the right.
    Oblong {
        width: i32,
        height: i32,
    },
}

impl MapShape {
    /// The west and east ends of each row, from north to south.
    pub fn row_ends(self) -> impl Iterator<Item = [Hex; 2]> {
        let rows = match self {
            Self::Round { radius } => -radius..radius + 1,
            Self::Oblong { height, .. } => -height / 2..height - height / 2,
        };
        rows.map(move |r| {
            let ends = match self {
                Self::Round { radius } => [(-radius).max(-radius - r), radius.min(radius - r)],
                Self::Oblong { width, .. } => [0, width - 1].map(|column| column - width / 2 - r.div_euclid(2)),
            };
            ends.map(|q| Hex::new(q, r))
        })
    }

    /// The map's rows from north to south, each from west to east.
    pub fn rows(self) -> Vec<Vec<Hex>> {
        self.row_ends().map(|[west, east]| (west.x..=east.x).map(|q| Hex::new(q, west.y)).collect()).collect()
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
        let (least, most) = shape.hexes().fold((Hex::ZERO, Hex::ZERO), |(lo, hi), hex| (lo.min(hex), hi.max(hex)));
        let size = most - least + Hex::splat(3);
        Self { least: least - Hex::ONE, size, values: vec![fill; (size.x * size.y) as usize] }
    }
}

impl<T> Grid<T> {
    /// Another grid over the same hexes.
    pub fn like<U: Clone>(&self, fill: U) -> Grid<U> {
        Grid { least: self.least, size: self.size, values: vec![fill; self.values.len()] }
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

    #[inline]
    pub fn get_mut(&mut self, hex: Hex) -> Option<&mut T> {
        self.index(hex).map(|index| &mut self.values[index])
    }

    /// Row by row from the north.
    pub fn iter(&self) -> impl Iterator<Item = (Hex, &T)> {
        (0..).zip(&self.values).map(|(i, value)| (self.least + Hex::new(i % self.size.x, i / self.size.x), value))
    }
}
