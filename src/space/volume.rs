//! Sets of cells, and the four templates of spells. All aim in three dimensions.

use std::collections::BTreeMap;

use hexx::Hex;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::cell::hex_dot;
use super::{Body, Cell, Feet, STEPS, Span, Step};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stacks", into = "Stacks")]
pub struct Volume(BTreeMap<(i32, i32), SmallVec<[Span; 1]>>);

/// JSON has no pairs for keys.
type Stacks = Vec<((i32, i32), SmallVec<[Span; 1]>)>;

impl From<Stacks> for Volume {
    fn from(stacks: Stacks) -> Self {
        Self(stacks.into_iter().collect())
    }
}

impl From<Volume> for Stacks {
    fn from(volume: Volume) -> Self {
        volume.0.into_iter().collect()
    }
}

impl Volume {
    /// The part that lies in the hexes that `keep` picks.
    pub fn within(&self, keep: impl Fn(Hex) -> bool) -> Self {
        Self(
            self.0
                .iter()
                .filter(|&(&(q, r), _)| keep(Hex::new(q, r)))
                .map(|(&hex, spans)| (hex, spans.clone()))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn prism(hexes: impl IntoIterator<Item = Hex>, span: Span) -> Self {
        Self(hexes.into_iter().map(|hex| ((hex.x, hex.y), [span].into())).collect())
    }

    pub fn spans_in(&self, hex: Hex) -> &[Span] {
        self.0.get(&(hex.x, hex.y)).map_or(&[], SmallVec::as_slice)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.spans_in(cell.hex).iter().any(|span| span.contains(cell.layer))
    }

    pub fn touches(&self, body: Body) -> bool {
        body.hexes().any(|hex| self.spans_in(hex).iter().any(|span| span.overlaps(body.span())))
    }

    /// Each hex, with the layers from its highest cell to its deepest.
    pub fn columns(&self) -> impl Iterator<Item = (Hex, Span)> {
        self.0.iter().map(|(&(q, r), spans)| (Hex::new(q, r), spans.iter().copied().fold(Span::EMPTY, Span::hull)))
    }
}

impl FromIterator<Cell> for Volume {
    fn from_iter<Cells: IntoIterator<Item = Cell>>(cells: Cells) -> Self {
        let mut volume = Self::default();
        for Cell { hex, layer } in cells {
            let spans = volume.0.entry((hex.x, hex.y)).or_default();
            match spans.last_mut().filter(|last| last.bottom + 1 == layer) {
                Some(last) => last.bottom = layer,
                None => spans.push(Span::new(layer, layer)),
            }
        }
        volume
    }
}

/// A shape from an origin, before rock and walls cut it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Burst {
        radius: Feet,
    },
    /// `cos_squared` is that of half its angle, in ten-thousandths.
    Cone {
        toward: Step,
        length: Feet,
        cos_squared: i64,
    },
    Line {
        toward: Step,
        length: Feet,
    },
    /// The origin is halfway up it.
    Cylinder {
        radius: Feet,
        height: Feet,
    },
}

impl Template {
    pub fn cells(self, origin: Cell) -> Vec<Cell> {
        let within = |reach: Feet, layers: Span| {
            let column = move |across| layers.layers().map(move |down| origin + Step { across, down });
            Hex::ZERO.range(reach.cells() as u32).flat_map(column)
        };
        let ball = |radius: Feet| {
            within(radius, Span::new(-radius.cells(), radius.cells()))
                .filter(move |cell| origin.distance(*cell) <= radius)
        };
        match self {
            Self::Burst { radius } => ball(radius).collect(),
            Self::Cylinder { radius, height } => {
                within(radius, Span::new(-height.cells() / 2, (height.cells() - 1) / 2)).collect()
            }
            Self::Cone { toward, length, cos_squared } => {
                let is_inside = |step: Step| {
                    let along = dot(step, toward);
                    along > 0 && along * along * 10_000 >= cos_squared * dot(step, step) * dot(toward, toward)
                };
                ball(length).filter(|&cell| is_inside(cell - origin)).collect()
            }
            Self::Line { toward, length } => {
                let times = length.cells() / toward.across.length().max(toward.down.abs()).max(1) + 1;
                let far = origin + Step { across: toward.across * times, down: toward.down * times };
                straight_path(origin, far).take_while(|cell| origin.distance(*cell) <= length).collect()
            }
        }
    }
}

/// Twice the dot product.
fn dot(a: Step, b: Step) -> i64 {
    i64::from(hex_dot(a.across, b.across)) + 2 * i64::from(a.down) * i64::from(b.down)
}

/// The cells after `start` on the shortest path through empty space that keeps nearest to the straight line.
pub fn straight_path(start: Cell, goal: Cell) -> impl Iterator<Item = Cell> {
    let whole = goal - start;
    let count = whole.across.length().max(whole.down.abs());
    let mut cell = start;
    (1..=count).map_while(move |taken| {
        let is_shortest = |step: &&Step| (goal - (cell + **step)).halves() + step.halves() == (goal - cell).halves();
        let strays = |step: &&Step| {
            let gone = cell + **step - start;
            let (across, down) = (gone.across * count - whole.across * taken, gone.down * count - whole.down * taken);
            [across.x, across.y, across.z(), down, down].map(|part| i64::from(part).pow(2)).iter().sum::<i64>()
        };
        cell = cell + *STEPS.iter().filter(is_shortest).min_by_key(strays)?;
        Some(cell)
    })
}
