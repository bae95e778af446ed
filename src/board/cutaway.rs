//! Taking roofs and rock away, to see into a wreck or a cave.

use super::lens::underside;
use crate::space::{Cell, Column, Layer, Solid, Terrain};

/// What is left out, to show what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cutaway {
    /// Everything solid that lies wholly above this layer.
    pub(super) roofs: Option<Layer>,
    /// From the side, rock beside a cave would hide it as its roof did. So there, all ground above this layer goes too.
    ground: Option<Layer>,
}

impl Cutaway {
    pub const fn at(layer: Layer) -> Self {
        Self { roofs: Some(layer), ground: Some(layer) }
    }

    /// Lifts the roof off the first of these cells that is under one. All cells under one roof lose the same roofs.
    pub fn showing(terrain: &Terrain, cells: impl IntoIterator<Item = Cell>) -> Self {
        let opened = |cell: Cell| {
            let undersides = terrain.column(cell.hex)?.solids.iter().map(|solid| solid.span.bottom + 1);
            Some(Self { ground: Some(cell.layer), ..Self::at(undersides.filter(|&under| under <= cell.layer).max()?) })
        };
        cells.into_iter().find_map(opened).unwrap_or_default()
    }

    pub fn all(terrain: &Terrain) -> Self {
        let solids = terrain.columns().flat_map(|(_, column)| &column.solids);
        solids.map(|solid| solid.span.bottom + 1).max().map(Self::at).unwrap_or_default()
    }

    pub const fn sparing_the_ground(self) -> Self {
        Self { ground: None, ..self }
    }

    /// The height at which the ground is cut off, seen from the side.
    pub(super) fn slice(self) -> Option<f32> {
        const KERB: f32 = 0.4;
        self.ground.map(|layer| underside(layer) + KERB)
    }

    pub(super) fn keeps(self, solid: &Solid) -> bool {
        self.roofs.is_none_or(|layer| solid.span.bottom >= layer)
    }

    /// The open layer just above the highest thing drawn in a column.
    pub fn top(self, column: &Column) -> Layer {
        column
            .solids
            .iter()
            .filter(|solid| self.keeps(solid))
            .map(|solid| solid.span.top - 1)
            .fold(column.floor, Layer::min)
    }

    /// Whether a roof that is drawn hides this cell from above.
    pub fn covers(self, terrain: &Terrain, cell: Cell) -> bool {
        terrain.column(cell.hex).is_some_and(|column| self.top(column) < cell.layer)
    }
}
