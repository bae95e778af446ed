//! Chooses the cells where the two sides start.

use hexx::Hex;

use super::draft::{Draft, Wish};
use crate::space::{Cell, Feet, Terrain};

const NEAREST: Feet = Feet(50);
const FURTHEST: Feet = Feet(70);
/// In hexes, around where a side wishes to be.
const SEARCHED: u32 = 12;

/// The party's, then the foes'.
pub(super) fn choose(draft: &Draft) -> [Cell; 2] {
    let terrain = Terrain::new(draft.seabed.clone());
    let party = best(draft, &terrain, draft.party, |_| 0);
    let misfit = |cell: Cell| {
        let apart = party.distance(cell);
        (apart.0 - apart.clamp(NEAREST, FURTHEST).0).abs()
    };
    [party, best(draft, &terrain, draft.foes, misfit)]
}

/// Room counts first, then the least `misfit`, then nearness to the wish.
fn best(draft: &Draft, terrain: &Terrain, wish: Wish, misfit: impl Fn(Cell) -> i32) -> Cell {
    let is_fit = |cell: Cell| {
        let is_held_up = cell.layer >= 0 || !terrain.is_open(cell.at_layer(cell.layer + 1));
        let is_harmful = draft.areas.iter().any(|area| area.power.is_some() && area.volume.contains(cell));
        // Trapped air is a prize to be won, and may lie behind a shut door.
        let has_air = terrain.column(cell.hex).is_some_and(|column| !column.pockets.is_empty());
        terrain.is_open(cell) && is_held_up && !is_harmful && !has_air
    };
    let faults = |&cell: &Cell| {
        let is_reached =
            |&hex: &Hex| is_fit(Cell { hex, ..cell }) && terrain.line(cell, Cell { hex, ..cell }).is_clear();
        let cramp = 6 - cell.hex.all_neighbors().into_iter().filter(is_reached).count();
        let stray = draft.frame.place(cell.hex).distance(wish.place) + (wish.layers.bottom - cell.layer) as f32;
        (cramp, misfit(cell), (stray * 100.0) as i32)
    };
    let middle = draft.nearest(wish.place);
    let cells = middle.range(SEARCHED).flat_map(|hex| wish.layers.layers().map(move |layer| Cell { hex, layer }));
    let on_top = Cell { hex: middle, layer: terrain.column(middle).map_or(0, |column| column.top()) };
    cells.filter(|&cell| is_fit(cell)).min_by_key(faults).unwrap_or(on_top)
}
