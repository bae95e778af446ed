//! The cells that a creature fills.

use std::sync::LazyLock;

use hexx::Hex;
use serde::{Deserialize, Serialize};

use super::{Cell, Feet, Span, Step};

/// How many hexes a body covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footprint {
    One,
    Three,
    Seven,
    Twelve,
    TwentySeven,
}

impl Footprint {
    const ALL: [Self; 5] = [Self::One, Self::Three, Self::Seven, Self::Twelve, Self::TwentySeven];

    /// Whether a corner is central, and how many rings surround the centre.
    const fn plan(self) -> (bool, i32) {
        match self {
            Self::One => (false, 0),
            Self::Three => (true, 0),
            Self::Seven => (false, 1),
            Self::Twelve => (true, 1),
            Self::TwentySeven => (true, 2),
        }
    }

    /// No hex of the body is further than this from its own hex.
    pub const fn radius(self) -> i32 {
        let (on_corner, rings) = self.plan();
        rings + on_corner as i32
    }

    fn offsets(self, corner: usize) -> Vec<Hex> {
        let (on_corner, rings) = self.plan();
        let core = [Hex::ZERO, Hex::NEIGHBORS_COORDS[corner], Hex::NEIGHBORS_COORDS[(corner + 1) % 6]];
        let core = if on_corner { &core[..] } else { &core[..1] };
        let mut offsets: Vec<Hex> = Hex::ZERO.range(self.radius() as u32).collect();
        offsets.retain(|hex| core.iter().any(|middle| middle.distance_to(*hex) <= rings));
        offsets.sort_by_key(|hex| hex.length());
        offsets
    }
}

static OFFSETS: LazyLock<[[Vec<Hex>; 6]; 5]> =
    LazyLock::new(|| Footprint::ALL.map(|footprint| std::array::from_fn(|corner| footprint.offsets(corner))));

/// Files give it as `[q, r, depth, hexes, layers, corner]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[i32; 6]", into = "[i32; 6]")]
pub struct Body {
    /// In the top layer, at the centre or beside the central corner.
    pub cell: Cell,
    pub footprint: Footprint,
    /// In layers, at least 1.
    pub height: i32,
    /// Which corner of `cell` is central, for the footprints that have one.
    corner: u8,
}

impl Body {
    pub const fn new(cell: Cell, footprint: Footprint, height: i32) -> Self {
        Self { cell, footprint, height, corner: 0 }
    }

    pub const fn single(cell: Cell) -> Self {
        Self::new(cell, Footprint::One, 1)
    }

    pub const fn at(self, cell: Cell) -> Self {
        Self { cell, ..self }
    }

    /// Each way that the body can lie around its cell, the present one first.
    pub fn turnings(self) -> impl Iterator<Item = Self> {
        let ways = if self.footprint.plan().0 { 6 } else { 1 };
        (0..ways).map(move |turn| Self { corner: (self.corner + turn) % 6, ..self })
    }

    /// Its own hex first.
    pub fn hexes(self) -> impl ExactSizeIterator<Item = Hex> + Clone {
        OFFSETS[self.footprint as usize][self.corner as usize].iter().map(move |&offset| self.cell.hex + offset)
    }

    pub const fn span(self) -> Span {
        Span::new(self.cell.layer, self.cell.layer + self.height - 1)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.span().layers().flat_map(move |layer| self.hexes().map(move |hex| Cell { hex, layer }))
    }

    /// The cell under `cell` in the bottom layer.
    pub const fn feet(self) -> Cell {
        self.cell.at_layer(self.span().bottom)
    }

    /// Between the nearest pair of cells.
    #[inline]
    pub fn distance(self, other: Self) -> Feet {
        if self.footprint == Footprint::One && other.footprint == Footprint::One {
            let down = self.span().gap(other.span());
            return Feet::of_cells(Step { across: self.cell.hex - other.cell.hex, down }.halves() / 2);
        }
        let pairs = self.hexes().flat_map(|a| other.hexes().map(move |b| a - b));
        let across = pairs.min_by_key(|gap| gap.length()).unwrap_or_default();
        Feet::of_cells(Step { across, down: self.span().gap(other.span()) }.halves() / 2)
    }

    /// Whether these two lie in exactly opposite directions from the middle of this body.
    pub fn is_between(self, a: Self, b: Self) -> bool {
        let (sum, count) = (self.hexes().sum::<Hex>(), self.hexes().len() as i32);
        // Scaled so that the middle is a whole number.
        let from_middle = |cell: Cell| {
            let across = (cell.hex * count - sum) * 2;
            [across.x, across.y, (2 * cell.layer - self.span().top - self.span().bottom) * count].map(i64::from)
        };
        let are_opposite = |u: [i64; 3], v: [i64; 3]| {
            (0..3).all(|i| u[i] * v[(i + 1) % 3] == u[(i + 1) % 3] * v[i]) && (0..3).any(|i| u[i] * v[i] < 0)
        };
        a.cells().any(|one| b.cells().any(|other| are_opposite(from_middle(one), from_middle(other))))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.span().overlaps(other.span())
            && self.cell.hex.distance_to(other.cell.hex) <= self.footprint.radius() + other.footprint.radius()
            && self.hexes().any(|a| other.hexes().any(|b| a == b))
    }
}

impl From<Body> for [i32; 6] {
    fn from(body: Body) -> Self {
        let [q, r, depth] = body.cell.into();
        [q, r, depth, body.hexes().len() as i32, body.height, body.corner.into()]
    }
}

impl TryFrom<[i32; 6]> for Body {
    type Error = String;

    fn try_from([q, r, depth, hexes, height, corner]: [i32; 6]) -> Result<Self, String> {
        let footprint = Footprint::ALL.into_iter().find(|&size| OFFSETS[size as usize][0].len() as i32 == hexes);
        let footprint = footprint.filter(|_| (1..=100).contains(&height) && (0..6).contains(&corner));
        let footprint = footprint.ok_or("this is no creature's body")?;
        Ok(Self { cell: Cell::checked(q, r, Feet(depth))?, footprint, height, corner: corner as u8 })
    }
}
