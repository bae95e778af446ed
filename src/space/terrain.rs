//! A seabed with its look-ups, and the state of its doors.

use std::sync::Arc;

use hexx::Hex;
use smallvec::SmallVec;

use super::clutter::Clutter;
use super::{Body, Cell, Column, Current, Grid, Layer, Medium, Seabed, Span, Step};

/// A seabed with look-ups worked out from it.
#[derive(Debug, PartialEq)]
struct Indexed {
    seabed: Seabed,
    clutter: Clutter,
    currents_in: Grid<SmallVec<[u16; 4]>>,
    /// From the highest place to stand to the deepest floor.
    relief: Span,
    has_air_underfoot: bool,
    air_pockets: Vec<Cell>,
}

/// A seabed and the state of its doors. Copies are cheap.
#[derive(Clone, Debug)]
pub struct Terrain {
    fixed: Arc<Indexed>,
    open_doors: Vec<bool>,
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.open_doors == other.open_doors && (Arc::ptr_eq(&self.fixed, &other.fixed) || self.fixed == other.fixed)
    }
}

impl Terrain {
    /// All doors start shut.
    pub fn new(seabed: Seabed) -> Self {
        let (mut relief, mut has_air_underfoot) = (Span::EMPTY, false);
        for (_, column) in seabed.each_column() {
            let highest = column.floor_below(Layer::MIN);
            relief = relief.hull(Span::new(highest, column.floor));
            has_air_underfoot |= highest <= 0 || !column.pockets.is_empty();
        }
        if relief == Span::EMPTY {
            relief = Span::new(0, 0);
        }
        let mut currents_in = seabed.columns.like(SmallVec::new());
        for (index, current) in (0..).zip(&seabed.currents) {
            for hex in seabed.hexes_of(current) {
                currents_in.get_mut(hex).into_iter().for_each(|currents| currents.push(index));
            }
        }
        let (open_doors, air_pockets) = (vec![false; seabed.doors.len()], seabed.air_pockets());
        Self {
            fixed: Arc::new(Indexed {
                clutter: Clutter::of(&seabed),
                seabed,
                currents_in,
                relief,
                has_air_underfoot,
                air_pockets,
            }),
            open_doors,
        }
    }

    /// Another seabed, with each door of the same id as open as it is here.
    pub fn rebuilt(&self, seabed: Seabed) -> Self {
        let open: Vec<&str> = self.open_doors().map(|door| self.seabed().doors[door].id.as_str()).collect();
        let open_doors = seabed.doors.iter().map(|door| open.contains(&door.id.as_str())).collect();
        Self { open_doors, ..Self::new(seabed) }
    }

    /// Whether it is the very same seabed, whatever the doors. It takes no time.
    pub fn shares_seabed(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.fixed, &other.fixed)
    }

    pub fn open_doors(&self) -> impl Iterator<Item = usize> {
        (0..self.open_doors.len()).filter(|&door| self.open_doors[door])
    }

    pub fn seabed(&self) -> &Seabed {
        &self.fixed.seabed
    }

    #[inline]
    pub fn column(&self, hex: Hex) -> Option<&Column> {
        self.fixed.seabed.columns.get(hex)?.as_ref()
    }

    /// Row by row from the north.
    pub fn columns(&self) -> impl Iterator<Item = (Hex, &Column)> {
        self.fixed.seabed.each_column()
    }

    /// Those of `columns` that lie within so many hexes of one.
    pub fn columns_near(&self, centre: Hex, range: i32) -> impl Iterator<Item = (Hex, &Column)> {
        self.fixed.seabed.columns.near(centre, range).filter_map(|(hex, column)| Some((hex, column.as_ref()?)))
    }

    /// From the highest place to stand to the deepest floor.
    pub fn relief(&self) -> Span {
        self.fixed.relief
    }

    /// Whether anyone could stand somewhere with their head out of the water.
    pub fn has_air_underfoot(&self) -> bool {
        self.fixed.has_air_underfoot
    }

    /// One cell at the surface of each pocket of trapped air.
    pub fn air_pockets(&self) -> &[Cell] {
        &self.fixed.air_pockets
    }

    /// The deepest layer of `hex` with no rock or wall in it or above it.
    #[inline]
    pub fn clear_to(&self, hex: Hex) -> Layer {
        self.fixed.clutter.clear_to.get(hex).copied().unwrap_or(i16::MAX).into()
    }

    #[inline]
    pub(super) fn clutter(&self) -> &Clutter {
        &self.fixed.clutter
    }

    pub fn is_door_open(&self, door: usize) -> bool {
        self.open_doors[door]
    }

    pub fn set_door(&mut self, door: usize, open: bool) {
        self.open_doors[door] = open;
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.column(cell.hex).is_some_and(|column| column.is_open(Span::new(cell.layer, cell.layer)))
    }

    pub fn medium(&self, cell: Cell) -> Medium {
        self.column(cell.hex).map_or_else(|| Column::default().medium(cell.layer), |column| column.medium(cell.layer))
    }

    /// The index, in the seabed's list, of the current that flows in this cell.
    #[inline]
    pub fn current_index(&self, cell: Cell) -> Option<usize> {
        let mut indices = self.fixed.currents_in.get(cell.hex)?.iter().rev().map(|&index| usize::from(index));
        indices
            .find(|&index| self.fixed.seabed.currents[index].span.contains(cell.layer))
            .filter(|_| self.medium(cell) != Medium::Air)
    }

    /// The current in the highest wet cell under the body's own.
    pub fn current_on(&self, body: Body) -> Option<&Current> {
        let wet = body.span().layers().map(|layer| body.cell.at_layer(layer)).find(|&c| self.medium(c) != Medium::Air);
        Some(&self.fixed.seabed.currents[self.current_index(wet?)?])
    }

    /// Whether the body lies on the map, clear of rock, and not across a wall.
    pub fn fits(&self, body: Body) -> bool {
        let span = body.span();
        span.top >= Span::ALL.top
            && body.hexes().all(|hex| self.column(hex).is_some_and(|column| column.is_open(span)))
            && (body.hexes().all(|hex| self.clear_to(hex) >= span.bottom)
                || body.cells().all(|cell| self.line(body.cell.at_layer(cell.layer), cell).is_clear()))
    }

    /// The body turned so that it fits, if it can be.
    pub fn fit(&self, body: Body) -> Option<Body> {
        body.turnings().find(|&turned| self.fits(turned))
    }

    /// Whether a body that fits in both places can step from one to the other, its neighbour.
    pub fn can_pass(&self, from: Body, to: Body) -> bool {
        let step = to.cell - from.cell;
        let arrives = |cell: &Cell| to.hexes().any(|hex| hex == cell.hex + step.across);
        from.cells().filter(arrives).all(|cell| self.line(cell, cell + step).is_clear())
    }

    /// Whether rock lies one step from any part of the body.
    pub fn meets_rock(&self, body: Body, step: Step) -> bool {
        let moved = body.at(body.cell + step);
        moved.hexes().any(|hex| self.column(hex).is_some_and(|column| !column.is_open(moved.span())))
    }

    /// `Air` if the body is out of the water, `Water` if it is under, `Surface` if it is partly in.
    pub fn immersion(&self, body: Body) -> Medium {
        match (self.medium(body.cell), self.medium(body.feet())) {
            (Medium::Water, _) => Medium::Water,
            (_, Medium::Air) => Medium::Air,
            _ => Medium::Surface,
        }
    }
}
