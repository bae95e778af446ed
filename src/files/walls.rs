//! Walls and doors in a scene file.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Deserialize;
use toml::de::DeTable;

use super::reader::Reader;
use crate::space::{Door, Hex, HexPair, Point, Seabed, Span, Wall};

const MOST_SEGMENTS: usize = Seabed::MOST_WALLS;
/// In hexes, for all walls together.
pub(super) const MOST_LENGTH: i64 = 200_000;

type Segment = [Point; 2];

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WallTable {
    between: Option<Vec<HexPair>>,
    points: Option<Vec<Point>>,
    around: Option<Vec<HexPair>>,
    /// Hexes outside `around` toward which the outline has a gap.
    open_to: Vec<HexPair>,
    depth: Option<Span>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct DoorTable {
    id: Option<String>,
    between: Option<Vec<HexPair>>,
    points: Option<Vec<Point>>,
    depth: Option<Span>,
    open: bool,
}

/// Adds the walls and doors to the seabed, and gives the ids of the doors that start open.
pub(super) fn read(reader: &mut Reader, root: &mut DeTable, seabed: &mut Seabed) -> Vec<String> {
    let mut pieces: Vec<(Segment, Span, Option<usize>)> = Vec::new();
    let mut doorways: HashMap<Segment, Vec<Span>> = HashMap::new();
    let mut open_doors = Vec::new();
    for entry in
        reader.tables::<DoorTable>(root, "door", Seabed::MOST_DOORS).into_iter().filter(|entry| !entry.is_partial)
    {
        let (table, door) = (&entry.value, seabed.doors.len());
        let segments = segments(&table.between, &table.points).and_then(|segments| match segments[..] {
            [segment] => Ok(segment),
            _ => Err("a door has exactly two points".into()),
        });
        let Some(segment) = reader.require(entry.at("between"), segments) else { continue };
        let id = table.id.clone().unwrap_or_else(|| format!("door{}", door + 1));
        let is_taken = seabed.doors.iter().any(|other| other.id.to_lowercase() == id.to_lowercase());
        if is_taken || !crate::battle::is_id(&id) {
            reader.error(entry.at("id"), "give each door an id of its own: one word of letters, digits, - and _");
        }
        let span = table.depth.unwrap_or(Span::ALL);
        open_doors.extend(table.open.then(|| id.clone()));
        seabed.doors.push(Door { id, ends: segment, span });
        doorways.entry(either_way(segment)).or_default().push(span);
        pieces.push((segment, span, Some(door)));
    }
    let mut offset = 0;
    for entry in reader.tables::<WallTable>(root, "wall", MOST_SEGMENTS).into_iter().filter(|entry| !entry.is_partial) {
        let table = &entry.value;
        let segments = match &table.around {
            Some(room) if table.between.is_none() && table.points.is_none() => Ok(outline(room, &table.open_to)),
            Some(_) => Err("give only one of `between`, `points` and `around`".into()),
            None => segments(&table.between, &table.points),
        };
        offset = entry.at("between");
        for segment in reader.require(offset, segments).unwrap_or_default() {
            let doors = doorways.get(&either_way(segment)).map_or(&[][..], Vec::as_slice);
            let spans = doors.iter().fold(vec![table.depth.unwrap_or(Span::ALL)], |spans, &door| {
                spans.iter().flat_map(|span| span.without(door)).collect()
            });
            pieces.extend(spans.into_iter().map(|span| (segment, span, None)));
        }
    }
    if pieces.len() > MOST_SEGMENTS || pieces.iter().map(|piece| length_of(piece.0)).sum::<i64>() > MOST_LENGTH {
        reader.error(
            offset,
            format!("a scene holds at most {MOST_SEGMENTS} wall segments, {MOST_LENGTH} hexes long in all"),
        );
    } else {
        seabed.walls = pieces.into_iter().flat_map(|(ends, span, door)| Wall::between(ends, span, door)).collect();
    }
    open_doors
}

/// In hexes, as it counts toward `MOST_LENGTH`.
pub(super) fn length_of([a, b]: Segment) -> i64 {
    ((a - b).q.abs() + (a - b).r.abs()) / Point::PER_HEX
}

fn either_way([a, b]: Segment) -> Segment {
    if (a.q, a.r) <= (b.q, b.r) { [a, b] } else { [b, a] }
}

fn segments(between: &Option<Vec<HexPair>>, points: &Option<Vec<Point>>) -> Result<Vec<Segment>, String> {
    match (between.as_deref(), points) {
        (Some(&[HexPair(a), HexPair(b)]), None) if a.distance_to(b) == 1 => Ok(Point::edge(a, b).into_iter().collect()),
        (Some(_), None) => Err("`between` is two hexes that are neighbours, such as [[0, 0], [1, 0]]".into()),
        (None, Some(points)) if points.len() > 1 => Ok(points.windows(2).map(|pair| [pair[0], pair[1]]).collect()),
        _ => Err("give either `between = [[q, r], [q, r]]`, or `points` with at least two points".into()),
    }
}

fn outline(room: &[HexPair], open_to: &[HexPair]) -> Vec<Segment> {
    let unwalled: HashSet<Hex> = room.iter().chain(open_to).map(|pair| pair.0).collect();
    let sides = room.iter().flat_map(|&HexPair(hex)| hex.all_neighbors().map(|beyond| (hex, beyond)));
    sides
        .filter(|(_, beyond)| !unwalled.contains(beyond))
        .filter_map(|(hex, beyond)| Point::edge(hex, beyond))
        .collect()
}
