//! Walls and doors: thin vertical panels between points of a fixed lattice.

use std::ops::Sub;

use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Span;

/// A place on the map in axial coordinates, in 96ths of a hex so that corners and the middles of
/// edges are exact. Files give it in hexes, as `[q, r]` with fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<f64>", into = "[f64; 2]")]
#[schemars(with = "[f64; 2]")]
pub struct Point {
    pub q: i64,
    pub r: i64,
}

impl Point {
    pub const PER_HEX: i64 = 96;

    /// Whether it lies on a segment, to within the rounding of a midpoint.
    pub fn is_on(self, [a, b]: [Self; 2]) -> bool {
        let from = |end: Self| [self.q - end.q, self.r - end.r];
        let ([aq, ar], [bq, br]) = (from(a), from(b));
        (aq * br - ar * bq).abs() <= (aq - bq).abs() + (ar - br).abs() && aq * bq + ar * br < 0
    }

    pub const fn centre(hex: Hex) -> Self {
        Self { q: hex.x as i64 * Self::PER_HEX, r: hex.y as i64 * Self::PER_HEX }
    }

    /// The corner that `hex` shares with its neighbours `side` and `side + 1`.
    pub fn corner(hex: Hex, side: usize) -> Self {
        let sum = Self::centre(hex * 3 + Hex::NEIGHBORS_COORDS[side % 6] + Hex::NEIGHBORS_COORDS[(side + 1) % 6]);
        Self { q: sum.q / 3, r: sum.r / 3 }
    }

    /// The ends of the edge between two hexes, if they are neighbours.
    pub fn edge(a: Hex, b: Hex) -> Option<[Self; 2]> {
        let side = Hex::NEIGHBORS_COORDS.iter().position(|&step| a + step == b)?;
        Some([Self::corner(a, side + 5), Self::corner(a, side)])
    }

    /// The hex that it lies in.
    pub fn hex(self) -> Hex {
        let near = Hex::new(self.q.div_euclid(Self::PER_HEX) as i32, self.r.div_euclid(Self::PER_HEX) as i32);
        let candidates = [Hex::ZERO, Hex::X, Hex::Y, Hex::ONE].map(|offset| near + offset);
        candidates.into_iter().min_by_key(|&hex| (self - Self::centre(hex)).length_squared()).unwrap_or(near)
    }

    pub const fn length_squared(self) -> i64 {
        self.q * self.q + self.q * self.r + self.r * self.r
    }

    pub const fn midpoint(self, other: Self) -> Self {
        Self { q: (self.q + other.q) / 2, r: (self.r + other.r) / 2 }
    }

    pub(super) const fn cross(self, other: Self) -> i64 {
        self.q * other.r - self.r * other.q
    }

    const fn is_centre(self) -> bool {
        self.q % Self::PER_HEX == 0 && self.r % Self::PER_HEX == 0
    }

    pub const fn shifted(self, q: i64, r: i64) -> Self {
        Self { q: self.q + q, r: self.r + r }
    }
}

impl TryFrom<Vec<f64>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        const FURTHEST: f64 = 250.0;
        let snapped = |n: f64| (n * Self::PER_HEX as f64).round() as i64;
        match numbers[..] {
            [q, r] if q.abs() <= FURTHEST && r.abs() <= FURTHEST => Ok(Self { q: snapped(q), r: snapped(r) }),
            _ => Err(format!("a point is two numbers, q and r, each from -{FURTHEST} to {FURTHEST}")),
        }
    }
}

impl From<Point> for [f64; 2] {
    /// Three decimals are enough to snap back to the same point.
    fn from(point: Point) -> Self {
        [point.q, point.r].map(|n| (n as f64 * 1_000.0 / Point::PER_HEX as f64).round() / 1_000.0)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.shifted(-other.q, -other.r)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Door {
    pub id: String,
    pub ends: [Point; 2],
    pub span: Span,
}

impl Door {
    pub fn sides(&self) -> [Hex; 2] {
        sides_of(self.ends)
    }

    pub const fn middle(&self) -> Point {
        self.ends[0].midpoint(self.ends[1])
    }
}

/// One straight panel. It never touches the centre of a hex, so every cell is on one side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wall {
    ends: [Point; 2],
    pub span: Span,
    /// The door that this panel is, or is part of.
    pub door: Option<usize>,
}

impl Wall {
    /// The panels from one point to another, bent by one lattice unit around any centre in the way.
    pub fn between(ends: [Point; 2], span: Span, door: Option<usize>) -> Vec<Self> {
        let mut pending = vec![ends.map(|end| if end.is_centre() { end.shifted(1, 0) } else { end })];
        let mut panels = Vec::new();
        while let Some([from, to]) = pending.pop() {
            let along = to - from;
            let pieces = gcd(along.q.abs(), along.r.abs());
            let lattice = |piece| from.shifted(along.q / pieces * piece, along.r / pieces * piece);
            match (1..pieces).map(lattice).find(|point| point.is_centre()) {
                Some(centre) => {
                    let bend = if along.r == 0 { centre.shifted(0, 1) } else { centre.shifted(1, 0) };
                    pending.extend([[bend, to], [from, bend]]);
                }
                None if pieces > 0 => panels.push(Self { ends: [from, to], span, door }),
                None => {}
            }
        }
        panels
    }

    pub const fn ends(&self) -> [Point; 2] {
        self.ends
    }

    /// The hexes before and behind each stretch of it.
    pub fn sides(&self) -> impl Iterator<Item = Hex> + use<> {
        let [from, to] = self.ends;
        let (along, pieces) = (to - from, ((to - from).q.abs().max((to - from).r.abs()) / Point::PER_HEX) + 1);
        let point = move |piece: i64| from.shifted(along.q * piece / pieces, along.r * piece / pieces);
        (0..pieces).flat_map(move |piece| sides_of([point(piece), point(piece + 1)]))
    }

    /// Every hex that the panel touches, if only at a corner.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        let [from, to] = self.ends;
        let near = |point: Point| {
            Hex::new(point.q.div_euclid(Point::PER_HEX) as i32, point.r.div_euclid(Point::PER_HEX) as i32)
        };
        let (least, most) = (near(from).min(near(to)) - Hex::ONE, near(from).max(near(to)) + Hex::splat(2));
        let along = to - from;
        (least.y..=most.y)
            .flat_map(move |r| {
                // Only the few hexes of each row that lie by the panel are worth testing.
                let (west, east) = if along.r == 0 {
                    (least.x, most.x)
                } else {
                    let q_at = |r: i32| {
                        let q = from.q + along.q * (i64::from(r) * Point::PER_HEX - from.r) / along.r;
                        (q / Point::PER_HEX) as i32
                    };
                    let (a, b) = (q_at(r - 1), q_at(r + 1));
                    (least.x.max(a.min(b) - 2), most.x.min(a.max(b) + 2))
                };
                (west..=east).map(move |q| Hex::new(q, r))
            })
            .filter(move |&hex| touches(from, to, hex))
    }
}

/// The hexes about half a hex before and behind the middle of a segment.
fn sides_of([from, to]: [Point; 2]) -> [Hex; 2] {
    let along = to - from;
    let (q, r) = (along.q + 2 * along.r, -2 * along.q - along.r);
    let length = Point { q, r }.length_squared().isqrt().max(1);
    [1, -1].map(|side| {
        from.midpoint(to).shifted(side * q * Point::PER_HEX / 2 / length, side * r * Point::PER_HEX / 2 / length).hex()
    })
}

/// A segment and a hexagon touch unless the segment's line or one of the hexagon's edges parts them.
fn touches(from: Point, to: Point, hex: Hex) -> bool {
    let corners: [Point; 6] = std::array::from_fn(|side| Point::corner(hex, side));
    let sides = corners.map(|corner| (to - from).cross(corner - from).signum());
    let parted_by_edge = (0..6).any(|side| {
        let (start, edge) = (corners[side], corners[(side + 1) % 6] - corners[side]);
        let inward = edge.cross(Point::centre(hex) - start).signum();
        [from, to].iter().all(|&end| edge.cross(end - start).signum() == -inward)
    });
    sides != [1; 6] && sides != [-1; 6] && !parted_by_edge
}

pub(super) const fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
