//! A slow, exact line of effect that shares no logic with the real one: it shifts each of the four
//! copies by real, tiny amounts and clips it against every prism and panel on the map.

use fathom::space::{Cell, Hex, Point, Span, Terrain, Wall};

/// One hex or one layer. The hairs are 1 sideways and `VERTICAL_HAIR` up or down, each far below
/// anything that a small map can tell apart.
const UNIT: i128 = 100_000_000_000_000_000_000;
const VERTICAL_HAIR: i128 = 10_000_000_000;

/// A numerator, and a positive denominator.
type Fraction = (i128, i128);

fn is_less(a: Fraction, b: Fraction) -> bool {
    a.0 * b.1 < b.0 * a.1
}

/// `start + t * direction` for t from 0 to `UNIT`, in q, r and layers.
struct Copy {
    start: [i128; 3],
    direction: [i128; 3],
}

impl Copy {
    /// Whether some stretch of it lies strictly inside all of these half spaces, each `normal · point < bound`.
    fn enters(&self, half_spaces: impl Iterator<Item = ([i128; 3], i128)>) -> bool {
        let dot = |a: [i128; 3], b: [i128; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let (mut after, mut before) = ((0, 1), (UNIT, 1));
        for (normal, bound) in half_spaces {
            let (room, rate) = (bound - dot(normal, self.start), dot(normal, self.direction));
            match rate.signum() {
                0 if room <= 0 => return false,
                1 if is_less((room, rate), before) => before = (room, rate),
                -1 if is_less(after, (-room, -rate)) => after = (-room, -rate),
                _ => {}
            }
        }
        is_less(after, before)
    }

    fn enters_prism(&self, hex: Hex, span: Span) -> bool {
        let sides = Hex::NEIGHBORS_COORDS.into_iter().map(|side| {
            let normal = [2 * side.x + side.y, side.x + 2 * side.y, 0].map(i128::from);
            (normal, (normal[0] * i128::from(hex.x) + normal[1] * i128::from(hex.y) + 1) * UNIT)
        });
        let ends =
            [([0, 0, 2], i128::from(2 * span.bottom + 1) * UNIT), ([0, 0, -2], i128::from(1 - 2 * span.top) * UNIT)];
        self.enters(sides.chain(ends))
    }

    fn crosses(&self, wall: &Wall) -> bool {
        let per_hex = i128::from(Point::PER_HEX);
        let [a, b] = wall.ends().map(|end| [i128::from(end.q), i128::from(end.r)]);
        let cross = |u: [i128; 2], v: [i128; 2]| u[0] * v[1] - u[1] * v[0];
        let from_start = |end: [i128; 2]| [0, 1].map(|axis| end[axis] * UNIT - self.start[axis] * per_hex);
        let (direction, along) = ([self.direction[0], self.direction[1]], [b[0] - a[0], b[1] - a[1]]);
        if cross(direction, from_start(a)).signum() * cross(direction, from_start(b)).signum() != -1 {
            return false;
        }
        let rate = cross(direction, along) * per_hex;
        let (when, over) = (cross(from_start(a), along) * rate.signum(), rate.abs());
        let twice_depth = (2 * (self.start[2] * over + self.direction[2] * when), over);
        let [top, bottom] = [2 * wall.span.top - 1, 2 * wall.span.bottom + 1].map(|edge| (i128::from(edge) * UNIT, 1));
        when > 0 && is_less((when, over), (UNIT, 1)) && is_less(top, twice_depth) && is_less(twice_depth, bottom)
    }
}

pub fn is_clear(terrain: &Terrain, from: Cell, to: Cell) -> bool {
    let direction = [to.hex.x - from.hex.x, to.hex.y - from.hex.y, to.layer - from.layer].map(i128::from);
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(|(sideways, downward)| {
        let [q, r, layer] = [from.hex.x, from.hex.y, from.layer].map(|part| i128::from(part) * UNIT);
        let copy = Copy {
            start: [q - sideways * direction[1], r + sideways * direction[0], layer + downward * VERTICAL_HAIR],
            direction,
        };
        let meets_rock = terrain.columns().any(|(hex, column)| {
            let mut spans = column.solids.iter().map(|solid| solid.span).chain([Span::new(column.floor + 1, 1_000)]);
            spans.any(|span| copy.enters_prism(hex, span))
        });
        !meets_rock && !terrain.seabed().walls.iter().any(|wall| copy.crosses(wall))
    })
}
