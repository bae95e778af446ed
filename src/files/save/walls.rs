//! Walls and doors as tables.

use toml_edit::Table;

use super::keys::{self, Keys};
use crate::space::{Door, HexPair, Point, Seabed, Span, Wall};

/// The panels that are not doors.
pub(super) fn fixed_panels(seabed: &Seabed) -> Vec<Wall> {
    seabed.walls.iter().filter(|wall| wall.door.is_none()).copied().collect()
}

/// One table for each run of panels that lie end to end.
pub(super) fn tables(panels: &[Wall]) -> Vec<Table> {
    let table = |run: &[Wall]| {
        let points: Vec<Point> = run[0].ends().into_iter().chain(run[1..].iter().map(|wall| wall.ends()[1])).collect();
        line(&points, run[0].span).into_table()
    };
    panels.chunk_by(|a, b| a.span == b.span && a.ends()[1] == b.ends()[0]).map(table).collect()
}

pub(super) fn door(door: &Door, open_doors: &[String]) -> Table {
    let keys = Keys::default().with("id", door.id.as_str()).and(line(&door.ends, door.span));
    keys.with_unless("open", open_doors.contains(&door.id), false).into_table()
}

fn line(points: &[Point], span: Span) -> Keys {
    let keys = match hexes_beside(points) {
        Some(hexes) => Keys::default().with("between", hexes),
        None => Keys::default().with("points", points),
    };
    keys.with_unless("depth", span, Span::ALL)
}

/// The two hexes whose shared edge is this line, in the order that gives its direction.
fn hexes_beside(points: &[Point]) -> Option<[HexPair; 2]> {
    let &[from, to] = points else { return None };
    let hex = from.midpoint(to).hex();
    let mut pairs = hex.all_neighbors().into_iter().flat_map(|beyond| [[hex, beyond], [beyond, hex]]);
    pairs.find(|&[a, b]| Point::edge(a, b) == Some([from, to])).map(|pair| pair.map(HexPair))
}

/// The panels that a `[[wall]]` table gives once these doors have made their gaps.
pub(super) fn panels_of(table: &Table, doors: &[Door]) -> Vec<Wall> {
    let whole = keys::seabed_of("wall", keys::list([table.clone()])).map(|seabed| seabed.walls).unwrap_or_default();
    let mut panels = Vec::new();
    for panel in whole {
        let [a, b] = panel.ends();
        let mut spans = vec![panel.span];
        for door in doors.iter().filter(|door| [[a, b], [b, a]].contains(&door.ends)) {
            spans = spans.into_iter().flat_map(|span| span.without(door.span)).collect();
        }
        panels.extend(spans.into_iter().flat_map(|span| Wall::between([a, b], span, None)));
    }
    panels
}
