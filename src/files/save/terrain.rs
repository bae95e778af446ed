//! The `[map]` table with its blocks of rows, and `[[terrain]]` tables for what the blocks cannot say.

use std::collections::BTreeMap;

use toml_edit::Table;

use super::keys::{self, Keys};
use super::lists::List;
use super::patch::patch_table;
use super::region;
use crate::files::map::TerrainTable;
use crate::space::{Column, Feet, Ground, Hex, MapShape, Outline, Seabed, Solid, Tops};

pub(super) fn map(seabed: &Seabed) -> Table {
    let keys = match seabed.shape.outline {
        Outline::Round { radius } => Keys::default().with("radius", radius),
        Outline::Oblong { width, height } => Keys::default().with("width", width).with("height", height),
    };
    let floor = uniform(seabed, |column| Feet::of_cells(column.floor));
    let ground = uniform(seabed, |column| column.ground);
    let floors = floor.is_none().then(|| block(seabed, |column| Feet::of_cells(column.floor).0.to_string()));
    let grounds = ground.is_none().then(|| block(seabed, |column| <&str>::from(column.ground)[..1].to_owned()));
    keys.with_unless("tops", seabed.shape.tops, Tops::default())
        .with("floor", floor)
        .with_unless("ground", ground, Some(Ground::default()))
        .with("floors", floors)
        .with("grounds", grounds)
        .into_table()
}

fn uniform<T: PartialEq>(seabed: &Seabed, part: impl Fn(&Column) -> T) -> Option<T> {
    let mut parts = seabed.each_column().map(|(_, column)| part(column));
    let first = parts.next()?;
    parts.all(|other| other == first).then_some(first)
}

/// One line for each row, indented so that the words lie as the hexes do.
fn block(seabed: &Seabed, word: impl Fn(&Column) -> String) -> String {
    let longest = seabed.each_column().map(|(_, column)| word(column).len()).max().unwrap_or(1);
    // With the space after it a word has an even width, so that a row can start half a word in.
    let half = (longest + 1).div_ceil(2);
    let width = 2 * half - 1;
    let has_level_rows = !matches!(seabed.shape, MapShape { outline: Outline::Oblong { .. }, tops: Tops::Flat });
    let halves_east = |row: &[Hex]| row.first().filter(|_| has_level_rows).map_or(0, |hex| 2 * hex.x + hex.y);
    let rows = seabed.shape.rows();
    let west = rows.iter().map(|row| halves_east(row)).min().unwrap_or(0);
    let mut text = String::new();
    for row in &rows {
        let columns = row.iter().filter_map(|&hex| seabed.column(hex));
        let words: Vec<String> = columns.map(|column| format!("{:>width$}", word(column))).collect();
        text += &" ".repeat(halves_east(row).abs_diff(west) as usize * half);
        text += &words.join(" ");
        text.push('\n');
    }
    text
}

/// Whether a table takes a column toward the wanted one.
fn suits(table: &TerrainTable, column: &Column, wanted: &Column) -> bool {
    table.floor.is_none_or(|floor| floor.cells() == wanted.floor)
        && table.ground.is_none_or(|ground| ground == wanted.ground)
        && table.shallows.is_none_or(|shallows| shallows == wanted.shallows)
        && table.as_solid().is_none_or(|solid| wanted.solids.get(column.solids.len()) == Some(&solid))
        && table.air.is_none_or(|air| wanted.pockets.get(column.pockets.len()) == Some(&air))
}

/// A table that paints one key. Its order keeps each hex's solids and pockets in theirs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coat {
    Floor(i32),
    Ground(u8),
    Solid { nth: usize, layers: [i32; 2], ground: u8 },
    Air { nth: usize, layers: [i32; 2] },
    Shallows(bool),
}

fn missing_coats(column: &Column, wanted: &Column) -> Vec<(Coat, TerrainTable)> {
    let (bare, mut coats) = (TerrainTable::default, Vec::new());
    if column.floor != wanted.floor {
        coats.push((Coat::Floor(wanted.floor), TerrainTable { floor: Some(Feet::of_cells(wanted.floor)), ..bare() }));
    }
    if column.ground != wanted.ground {
        coats.push((Coat::Ground(wanted.ground as u8), TerrainTable { ground: Some(wanted.ground), ..bare() }));
    }
    for (nth, &Solid { span, ground }) in wanted.solids.iter().enumerate().skip(column.solids.len()) {
        let paint =
            TerrainTable { solid: Some(span), solid_ground: (ground != Ground::Rock).then_some(ground), ..bare() };
        coats.push((Coat::Solid { nth, layers: [span.top, span.bottom], ground: ground as u8 }, paint));
    }
    for (nth, &span) in wanted.pockets.iter().enumerate().skip(column.pockets.len()) {
        coats.push((Coat::Air { nth, layers: [span.top, span.bottom] }, TerrainTable { air: Some(span), ..bare() }));
    }
    if column.shallows != wanted.shallows {
        coats.push((Coat::Shallows(wanted.shallows), TerrainTable { shallows: Some(wanted.shallows), ..bare() }));
    }
    coats
}

/// The tables that take each column from what is painted so far to what is wanted.
fn finishing_tables(wanted: &Seabed, so_far: impl Fn(Hex, &Column) -> Column) -> Vec<Table> {
    let mut groups: BTreeMap<Coat, (TerrainTable, Vec<Hex>)> = BTreeMap::new();
    for (hex, column) in wanted.each_column() {
        for (coat, paint) in missing_coats(&so_far(hex, column), column) {
            groups.entry(coat).or_insert((paint, Vec::new())).1.push(hex);
        }
    }
    groups
        .into_values()
        .map(|(paint, hexes)| region::shortest(hexes, wanted).and(Keys::of(&paint)).into_table())
        .collect()
}

/// The tables that follow a fresh `[map]`.
pub(super) fn tables(seabed: &Seabed) -> Vec<Table> {
    finishing_tables(seabed, |_, column| Column { floor: column.floor, ground: column.ground, ..Column::default() })
}

/// The GM's tables, each less the changed hexes in which it no longer holds, then tables for whatever is missing.
/// `painted` is what the file's `[map]` gives.
pub(super) fn repainted(own: Vec<Table>, mut painted: Seabed, old: &Seabed, new: &Seabed) -> List {
    let (mut list, mut gone) = (List::default(), Vec::new());
    for mut table in own {
        let terrain: TerrainTable = keys::read(&table).unwrap_or_default();
        let mut hexes = region::hexes_of(&table, new);
        let count = hexes.len();
        hexes.retain(|&hex| {
            let (Some(column), Some(wanted)) = (painted.column_mut(hex), new.column(hex)) else { return false };
            let holds = old.column(hex) == Some(wanted) || suits(&terrain, column, wanted);
            if holds {
                terrain.paint(column);
            }
            holds
        });
        if hexes.is_empty() {
            gone.push(table);
            continue;
        }
        if hexes.len() < count {
            patch_table(&mut table, &Table::new(), &region::named(hexes, new).into_table());
        }
        list.push(table);
    }
    gone.iter().for_each(|table| list.discard(table));
    list.push_all(finishing_tables(new, |hex, _| painted.column(hex).cloned().unwrap_or_default()));
    list
}
