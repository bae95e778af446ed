//! Exact line of effect.
//!
//! A line runs from centre to centre as four copies: a hair left or right, and a far larger hair up
//! or down. It is clear while any copy is, so grazing a face is clear and a seam is not.

use std::hint::select_unpredictable;

use super::clutter::{Panel, Place};
use super::walk::{Crossing, LEFT, LOWERED, RAISED, RIGHT, Walk};
use super::{Body, Cell, Hex, Point, Span, Terrain, Volume};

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

    #[inline(always)]
    fn stopped_by_wall(&self, wall: &Panel) -> u8 {
        let start = Point::centre(self.from.hex);
        let direction = Point::centre(self.to.hex) - start;
        let [a, b] = wall.ends().map(|end| end - start);
        let (side_a, side_b) = (direction.cross(a), direction.cross(b));
        // An end that lies on the line is to the right of the left copy, and to the left of the right one.
        let copies = (u8::from((side_a > 0) != (side_b > 0)) * LEFT) | (u8::from((side_a < 0) != (side_b < 0)) * RIGHT);
        let length = side_b - side_a;
        let (along, length) = (a.cross(b) * length.signum(), length.abs());
        // With no branch, as which way it would go is a coin toss.
        (u8::from((along > 0) & (along < length)) * copies) & self.meets([along; 2], length, wall.span())
    }
}

impl Terrain {
    /// The line between two cells of the map, as rock, walls and shut doors leave it.
    #[inline]
    pub fn line(&self, a: Cell, b: Cell) -> Line {
        let (from, to) = select_unpredictable(a.layer <= b.layer, (a, b), (b, a));
        let mut line = Line { from, to, open: LEFT | RIGHT };
        let walk = Walk::along(to.hex - from.hex);
        let (whole, length, clear_to) = (line, i64::from(walk.length), self.clutter().clear_to.around(from.hex));
        let dips = |crossing: &&Crossing| {
            let deepest = whole.depth_at(crossing.leave.into(), length);
            clear_to(crossing.offset()).is_some_and(|&layer| deepest >= (2 * i64::from(layer) + 1) * length)
        };
        let mut crossings = walk.crossings.iter();
        // Searching apart from the tests below keeps the common case in registers.
        while let Some(crossing) = crossings.find(dips) {
            line.open &= !self.stopped_in_hex(whole, crossing, walk.length);
            if line.open == 0 {
                break;
            }
        }
        line
    }

    #[inline(always)]
    fn stopped_in_hex(&self, line: Line, crossing: &Crossing, length: i32) -> u8 {
        let hex = line.from.hex + crossing.offset();
        let place = self.clutter().place(hex);
        let bedrock = Span::new(i32::from(place.floor) + 1, Span::ALL.bottom + 1);
        let mut stopped = line.stopped_by_span(crossing, length, bedrock);
        if let Some(column) = place.has_solids.then(|| self.column(hex)).flatten() {
            for solid in &column.solids {
                stopped |= line.stopped_by_span(crossing, length, solid.span);
            }
        }
        stopped | self.stopped_by_walls(line, place)
    }

    #[inline(always)]
    fn stopped_by_walls(&self, line: Line, place: &Place) -> u8 {
        let is_shut = |panel: &&Panel| !panel.door().is_some_and(|door| self.is_door_open(door));
        self.clutter()
            .panels(place)
            .iter()
            .filter(is_shut)
            .fold(0, |stopped, panel| stopped | line.stopped_by_wall(panel))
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
        [from.hex, hex].into_iter().any(|hex| self.stopped_by_walls(line, self.clutter().place(hex)) != 0)
    }

    pub fn has_line(&self, a: Body, b: Body) -> bool {
        self.clear_lines(a, b).next().is_some()
    }
}
