//! Cells, the steps between them, and distance.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;
use std::sync::OnceLock;

use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Depth in cells, positive downward. Layer 0 is the surface.
pub type Layer = i32;

/// A length or a depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Feet(pub i32);

impl Feet {
    pub const CELL: Self = Self(5);
    /// The limits of every scene: deeper than any trench, higher than any mast.
    pub const DEEPEST: Self = Self(40_000);
    pub const HIGHEST: Self = Self(-1_000);

    pub const fn of_cells(cells: i32) -> Self {
        Self(cells * Self::CELL.0)
    }

    /// Whole cells, rounded toward zero.
    pub const fn cells(self) -> i32 {
        self.0 / Self::CELL.0
    }

    /// The layer centred on this depth.
    pub fn layer(self) -> Result<Layer, String> {
        if !(Self::HIGHEST..=Self::DEEPEST).contains(&self) {
            return Err(format!("depth {} is past the limits of {} and {}", self.0, Self::HIGHEST, Self::DEEPEST));
        }
        match self.0.rem_euclid(Self::CELL.0) {
            0 => Ok(self.cells()),
            over => {
                let above = self.0 - over;
                Err(format!("depth {} is not a multiple of 5: use {above} or {}", self.0, above + Self::CELL.0))
            }
        }
    }
}

impl fmt::Display for Feet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ft", self.0)
    }
}

/// A run of layers, both ends included. Files give it as `[from, to]` in feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<i32>", into = "[Feet; 2]")]
#[schemars(with = "[i32; 2]")]
pub struct Span {
    pub top: Layer,
    pub bottom: Layer,
}

impl Span {
    pub const ALL: Self = Self::new(Feet::HIGHEST.cells(), Feet::DEEPEST.cells());
    pub const EMPTY: Self = Self::new(Self::ALL.bottom + 1, Self::ALL.top - 1);

    pub const fn new(top: Layer, bottom: Layer) -> Self {
        Self { top, bottom }
    }

    pub const fn contains(self, layer: Layer) -> bool {
        self.top <= layer && layer <= self.bottom
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.top <= other.bottom && other.top <= self.bottom
    }

    /// The shortest span that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.top.min(other.top), self.bottom.max(other.bottom))
    }

    /// Layers between the nearest pair; 0 when they overlap.
    pub fn gap(self, other: Self) -> i32 {
        (self.top - other.bottom).max(other.top - self.bottom).max(0)
    }

    /// What is left above and below a gap.
    pub fn without(self, gap: Self) -> impl Iterator<Item = Self> {
        let parts =
            [Self::new(self.top, self.bottom.min(gap.top - 1)), Self::new(self.top.max(gap.bottom + 1), self.bottom)];
        parts.into_iter().filter(|part| part.top <= part.bottom)
    }

    pub fn layers(self) -> std::ops::RangeInclusive<Layer> {
        self.top..=self.bottom
    }
}

impl From<Span> for [Feet; 2] {
    fn from(span: Span) -> Self {
        [span.top, span.bottom].map(Feet::of_cells)
    }
}

impl TryFrom<Vec<i32>> for Span {
    type Error = String;

    fn try_from(depths: Vec<i32>) -> Result<Self, String> {
        let [from, to] = depths[..] else { return Err("a depth range is two numbers, such as [10, 25]".into()) };
        Ok(Self::new(Feet(from.min(to)).layer()?, Feet(from.max(to)).layer()?))
    }
}

/// A hex at a depth: a prism 5 ft across and 5 ft tall. Files give it as `[q, r, depth]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<i32>", into = "[i32; 3]")]
#[schemars(with = "[i32; 3]")]
pub struct Cell {
    pub hex: Hex,
    pub layer: Layer,
}

impl Cell {
    /// Far outside any map, and small enough that no sum of coordinates overflows.
    const FARTHEST: i32 = 10_000;

    pub const fn new(q: i32, r: i32, layer: Layer) -> Self {
        Self { hex: Hex::new(q, r), layer }
    }

    pub fn checked(q: i32, r: i32, depth: Feet) -> Result<Self, String> {
        if [q, r].iter().any(|n| !(-Self::FARTHEST..=Self::FARTHEST).contains(n)) {
            return Err(format!("hex {q},{r} is far off any map"));
        }
        Ok(Self::new(q, r, depth.layer()?))
    }

    pub const fn depth(self) -> Feet {
        Feet::of_cells(self.layer)
    }

    pub const fn at_layer(self, layer: Layer) -> Self {
        Self { hex: self.hex, layer }
    }

    /// The cells within so many steps, at most 8: nearest first, and of those the level ones first.
    pub fn around(self, steps: usize) -> impl Iterator<Item = Self> {
        static OFFSETS: [OnceLock<Vec<Step>>; 9] = [const { OnceLock::new() }; 9];
        let offsets = OFFSETS[steps].get_or_init(|| {
            let column = |across| (-(steps as i32)..=steps as i32).map(move |down| Step { across, down });
            let mut offsets: Vec<Step> = Hex::ZERO.range(steps as u32).flat_map(column).collect();
            offsets.sort_by_key(|step| (step.halves(), step.down.abs()));
            offsets
        });
        offsets.iter().map(move |&step| self + step)
    }

    pub fn distance(self, other: Self) -> Feet {
        Feet::of_cells((other - self).halves() / 2)
    }
}

impl TryFrom<Vec<i32>> for Cell {
    type Error = String;

    fn try_from(numbers: Vec<i32>) -> Result<Self, String> {
        let [q, r, depth] = numbers[..] else { return Err("a cell is three numbers: q, r and depth in feet".into()) };
        Self::checked(q, r, Feet(depth))
    }
}

impl From<Cell> for [i32; 3] {
    fn from(cell: Cell) -> Self {
        [cell.hex.x, cell.hex.y, cell.depth().0]
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
        numbers.map_err(|_| format!("`{text}` is not a cell: write q,r,depth, such as 2,-1,20"))?.try_into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{},{}", self.hex.x, self.hex.y, self.depth().0)
    }
}

/// The difference between two cells. Files give only steps to a neighbour, as `[q, r, layers down]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<i8>", into = "[i32; 3]")]
#[schemars(with = "[i8; 3]", extend("enum" = STEPS))]
pub struct Step {
    pub across: Hex,
    pub down: Layer,
}

/// The steps to a cell's 20 neighbours: level ones, vertical ones, then slanting ones.
pub const STEPS: [Step; 20] = {
    let mut steps = [Step::DOWN; 20];
    steps[7] = Step::UP;
    let mut side = 0;
    while side < 6 {
        let across = Hex::NEIGHBORS_COORDS[side];
        steps[side] = Step { across, down: 0 };
        steps[8 + side] = Step { across, down: 1 };
        steps[14 + side] = Step { across, down: -1 };
        side += 1;
    }
    steps
};

impl Step {
    pub const DOWN: Self = Self { across: Hex::ZERO, down: 1 };
    pub const UP: Self = Self { across: Hex::ZERO, down: -1 };

    /// Length in half cells: 2 for a level or vertical step, 3 for a slanting one.
    pub fn halves(self) -> i32 {
        let (across, down) = (self.across.length(), self.down.abs());
        2 * across.max(down) + across.min(down)
    }

    /// Whether the two point more than a right angle apart.
    pub fn opposes(self, other: Self) -> bool {
        hex_dot(self.across, other.across) + 2 * self.down * other.down < 0
    }
}

impl TryFrom<Vec<i8>> for Step {
    type Error = &'static str;

    fn try_from(numbers: Vec<i8>) -> Result<Self, Self::Error> {
        let is_given = |step: &Self| numbers.iter().map(|&n| i32::from(n)).eq(<[i32; 3]>::from(*step));
        STEPS
            .into_iter()
            .find(is_given)
            .ok_or("this is one step to a neighbour: q, r and layers down, such as [1, 0, 0]")
    }
}

impl From<Step> for [i32; 3] {
    fn from(step: Step) -> Self {
        [step.across.x, step.across.y, step.down]
    }
}

/// Twice the dot product of two hex vectors, with neighbours one unit apart.
pub(super) fn hex_dot(a: Hex, b: Hex) -> i32 {
    a.x * b.x + a.y * b.y + a.z() * b.z()
}

impl Add<Step> for Cell {
    type Output = Self;

    fn add(self, step: Step) -> Self {
        Self { hex: self.hex + step.across, layer: self.layer + step.down }
    }
}

impl Sub for Cell {
    type Output = Step;

    fn sub(self, from: Self) -> Step {
        Step { across: self.hex - from.hex, down: self.layer - from.layer }
    }
}
