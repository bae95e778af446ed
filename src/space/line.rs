//! Exact line of effect.
//!
//! A line runs from centre to centre as four copies: a hair left or right, and a far larger hair up
//! or down. It is clear while any copy is, so grazing a face is clear and a seam is not.

use super::walk::{Crossing, LEFT, LOWERED, RAISED, RIGHT, Walk};
use super::{Body, Cell, Hex, Point, Span, Terrain, Volume, Wall};

/// A line between two cells, and which of its copies are still open.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Never deeper than `to`, so depth only grows along the line.
    from: Cell,
    to: Cell,
    open: u8,
}

impl Line {
    pub const fn is_clear(self) -> bool {
        self.open != 0
    }

    /// What is left of the line if this body blocks it too.
    pub fn past(self, body: Body) -> Self {
        self.past_spans(|hex| body.hexes().any(|own| own == hex).then(|| body.span()))
    }

    /// Whether every copy that is still open passes through the volume.
    pub fn crosses(self, volume: &Volume) -> bool {
        !self.past_spans(|hex| volume.spans_in(hex).iter().copied()).is_clear()
    }

    fn past_spans<Spans: IntoIterator<Item = Span>>(mut self, spans_in: impl Fn(Hex) -> Spans) -> Self {
        let walk = Walk::along(self.to.hex - self.from.hex);
        for crossing in &walk.crossings {
            for span in spans_in(self.from.hex + crossing.offset()) {
                self.open &= !self.stopped_by_span(crossing, walk.length, span);
            }
        }
        self
    }

    /// The line's depth `along / length` of the way, in half layers times `length`.
    #[inline]
    fn depth_at(&self, along: i64, length: i64) -> i64 {
        2 * (i64::from(self.from.layer) * length + i64::from(self.to.layer - self.from.layer) * along)
    }

    /// The copies that meet these layers between two points of the line.
    fn meets(&self, [enter, leave]: [i64; 2], length: i64, span: Span) -> u8 {
        let (shallowest, deepest) = (self.depth_at(enter, length), self.depth_at(leave, length));
        let (top, bottom) = ((2 * i64::from(span.top) - 1) * length, (2 * i64::from(span.bottom) + 1) * length);
        let raised = (deepest > top) & (shallowest <= bottom);
        let lowered = (deepest >= top) & (shallowest < bottom);
        (u8::from(raised) * RAISED) | (u8::from(lowered) * LOWERED)
    }

    fn stopped_by_span(&self, crossing: &Crossing, length: i32, span: Span) -> u8 {
        crossing.copies & self.meets([crossing.enter.into(), crossing.leave.into()], length.into(), span)
    }

    fn stopped_by_wall(&self, wall: &Wall) -> u8 {
        let start = Point::centre(self.from.hex);
        let direction = Point::centre(self.to.hex) - start;
        let [a, b] = wall.ends().map(|end| end - start);
        let (side_a, side_b) = (direction.cross(a), direction.cross(b));
        // An end that lies on the line is to the right of the left copy, and to the left of the right one.
        let copies = (u8::from((side_a > 0) != (side_b > 0)) * LEFT) | (u8::from((side_a < 0) != (side_b < 0)) * RIGHT);
        let length = side_b - side_a;
        let (along, length) = (a.cross(b) * length.signum(), length.abs());
        // With no branch, as which way it would go is a coin toss.
        (u8::from((along > 0) & (along < length)) * copies) & self.meets([along; 2], length, wall.span)
    }
}

impl Terrain {
    /// The line between two cells of the map, as rock, walls and shut doors leave it.
    #[inline]
    pub fn line(&self, a: Cell, b: Cell) -> Line {
        let (from, to) = if a.layer <= b.layer { (a, b) } else { (b, a) };
        let mut line = Line { from, to, open: LEFT | RIGHT };
        let walk = Walk::along(to.hex - from.hex);
        let length = i64::from(walk.length);
        for crossing in &walk.crossings {
            let hex = from.hex + crossing.offset();
            let (top, deepest) = (self.top(hex), line.depth_at(crossing.leave.into(), length));
            let is_above = |layer: i16| deepest < (2 * i64::from(layer) + 1) * length;
            if is_above(top.clear_to) {
                continue;
            }
            if !is_above(top.floor) {
                let bedrock = Span::new(i32::from(top.floor) + 1, Span::ALL.bottom + 1);
                line.open &= !line.stopped_by_span(crossing, walk.length, bedrock);
                if line.open == 0 {
                    break;
                }
            }
            if let Some(column) = top.has_solids.then(|| self.column(hex)).flatten() {
                for solid in &column.solids {
                    line.open &= !line.stopped_by_span(crossing, walk.length, solid.span);
                }
            }
            for wall in self.walls_in(hex) {
                line.open &= !line.stopped_by_wall(wall);
            }
            if line.open == 0 {
                break;
            }
        }
        line
    }

    /// The clear lines between the cells of two bodies.
    pub fn clear_lines(&self, a: Body, b: Body) -> impl Iterator<Item = Line> {
        // Most bodies are one cell, and walking their cells would cost as much as the line.
        let is_plain = a == Body::single(a.cell) && b == Body::single(b.cell);
        let every = (!is_plain).then(|| a.cells().flat_map(move |from| b.cells().map(move |to| self.line(from, to))));
        is_plain
            .then(|| self.line(a.cell, b.cell))
            .into_iter()
            .chain(every.into_iter().flatten())
            .filter(|line| line.is_clear())
    }

    /// Whether a wall or shut door lies between a cell and the hex beside it, whatever that hex holds.
    pub fn is_walled_off(&self, from: Cell, hex: Hex) -> bool {
        let line = Line { from, to: Cell { hex, ..from }, open: LEFT | RIGHT };
        self.walls_in(from.hex).chain(self.walls_in(hex)).any(|wall| line.stopped_by_wall(wall) != 0)
    }

    pub fn has_line(&self, a: Body, b: Body) -> bool {
        self.clear_lines(a, b).next().is_some()
    }
}
