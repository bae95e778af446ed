//! The shape of a place: columns of rock, water and air, with their walls and currents.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use hexx::Hex;
use smallvec::SmallVec;

use super::{Body, Cell, Door, Feet, Grid, Ground, Layer, Light, MapShape, Prop, STEPS, Span, Step, Wall};

/// What fills an open cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Air,
    /// Half water, half air.
    Surface,
    Water,
}

/// An arch, roof or deck above a column's floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solid {
    pub span: Span,
    pub ground: Ground,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Column {
    /// The deepest open cell.
    pub floor: Layer,
    pub ground: Ground,
    pub solids: SmallVec<[Solid; 1]>,
    /// Trapped air. The bottom layer of each span is its surface.
    pub pockets: SmallVec<[Span; 1]>,
    /// Water too low to wade in, which gives only partial cover.
    pub shallows: bool,
}

impl Column {
    /// Whether no rock lies in these layers.
    pub fn is_open(&self, span: Span) -> bool {
        span.bottom <= self.floor && !self.solids.iter().any(|solid| solid.span.overlaps(span))
    }

    /// The layer in which something dropped from `layer` comes to rest.
    pub fn floor_below(&self, layer: Layer) -> Layer {
        let tops = self.solids.iter().filter(|solid| solid.span.top > layer).map(|solid| solid.span.top - 1);
        tops.fold(self.floor, Layer::min)
    }

    pub fn has_roof_over(&self, layer: Layer) -> bool {
        self.solids.iter().any(|solid| solid.span.bottom < layer)
    }

    pub fn medium(&self, layer: Layer) -> Medium {
        if layer < 0 || self.pockets.iter().any(|pocket| pocket.contains(layer) && layer < pocket.bottom) {
            Medium::Air
        } else if layer == 0 || self.pockets.iter().any(|pocket| pocket.bottom == layer) {
            Medium::Surface
        } else {
            Medium::Water
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Current {
    /// `None` fills the map.
    pub hexes: Option<Vec<Hex>>,
    pub span: Span,
    /// To any one neighbour.
    pub toward: Step,
    /// Each round.
    pub speed: Feet,
    pub dc: i32,
}

/// Everything about a place that play does not change.
#[derive(Clone, Debug, PartialEq)]
pub struct Seabed {
    pub shape: MapShape,
    /// `None` off the map.
    pub columns: Grid<Option<Column>>,
    pub walls: Vec<Wall>,
    pub doors: Vec<Door>,
    /// Where two overlap, the later one flows.
    pub currents: Vec<Current>,
    pub lights: Vec<Light>,
    pub props: Vec<Prop>,
}

impl Seabed {
    pub fn flat(shape: MapShape, floor: Layer) -> Self {
        let mut columns = Grid::new(shape, None);
        for hex in shape.hexes() {
            if let Some(column) = columns.get_mut(hex) {
                *column = Some(Column { floor, ..Column::default() });
            }
        }
        Self { shape, columns, walls: vec![], doors: vec![], currents: vec![], lights: vec![], props: vec![] }
    }

    pub fn column_mut(&mut self, hex: Hex) -> Option<&mut Column> {
        self.columns.get_mut(hex)?.as_mut()
    }

    fn air_pockets(&self) -> Vec<Cell> {
        let columns = self.columns.iter().filter_map(|(hex, column)| Some((hex, column.as_ref()?)));
        let surfaces: Vec<Cell> = columns
            .flat_map(|(hex, column)| {
                column.pockets.iter().map(move |air| Cell { hex, layer: air.bottom.min(column.floor) })
            })
            .collect();
        let mut unvisited: HashSet<Cell> = surfaces.iter().copied().collect();
        let is_first_of_its_pocket = |first: &Cell| {
            let is_first = unvisited.remove(first);
            let mut frontier = Vec::from_iter(is_first.then_some(*first));
            while let Some(cell) = frontier.pop() {
                frontier.extend(STEPS.iter().map(|&step| cell + step).filter(|next| unvisited.remove(next)));
            }
            is_first
        };
        surfaces.into_iter().filter(is_first_of_its_pocket).collect()
    }
}

/// The little that most lines need to know of a hex, kept small so that a whole map stays in cache.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Top {
    /// The deepest layer with no rock or wall in it or above it.
    pub clear_to: i16,
    pub floor: i16,
    pub has_solids: bool,
}

impl Top {
    const NOTHING: Self = Self { clear_to: i16::MAX, floor: i16::MAX, has_solids: false };
}

/// A seabed with look-ups worked out from it.
#[derive(Debug, PartialEq)]
struct Indexed {
    seabed: Seabed,
    tops: Grid<Top>,
    /// A copy of each wall for every hex that it touches, hex by hex, and each hex's share of them.
    panels: Vec<Wall>,
    panels_in: Grid<Range<u32>>,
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
        let mut tops = seabed.columns.like(Top::NOTHING);
        let (mut relief, mut has_air_underfoot) = (Span::EMPTY, false);
        for (hex, column) in seabed.columns.iter().filter_map(|(hex, column)| Some((hex, column.as_ref()?))) {
            let highest = column.floor_below(Layer::MIN);
            let top =
                Top { clear_to: highest as i16, floor: column.floor as i16, has_solids: !column.solids.is_empty() };
            tops.get_mut(hex).into_iter().for_each(|place| *place = top);
            relief = relief.hull(Span::new(highest, column.floor));
            has_air_underfoot |= highest <= 0 || !column.pockets.is_empty();
        }
        let mut touches: Vec<(Hex, Wall)> =
            seabed.walls.iter().flat_map(|&wall| wall.hexes().map(move |hex| (hex, wall))).collect();
        touches.sort_by_key(|(hex, _)| (hex.y, hex.x));
        let mut panels_in = seabed.columns.like(0..0);
        for (index, &(hex, wall)) in (0..).zip(&touches) {
            if let (Some(share), Some(top)) = (panels_in.get_mut(hex), tops.get_mut(hex)) {
                *share = if share.end == 0 { index } else { share.start }..index + 1;
                top.clear_to = top.clear_to.min(wall.span.top as i16 - 1);
            }
        }
        let panels = touches.into_iter().map(|(_, wall)| wall).collect();
        let mut currents_in = seabed.columns.like(SmallVec::new());
        for (index, current) in (0..).zip(&seabed.currents) {
            for hex in current.hexes.clone().unwrap_or_else(|| seabed.shape.hexes().collect()) {
                currents_in.get_mut(hex).into_iter().for_each(|currents| currents.push(index));
            }
        }
        let (open_doors, air_pockets) = (vec![false; seabed.doors.len()], seabed.air_pockets());
        Self {
            fixed: Arc::new(Indexed {
                seabed,
                tops,
                panels,
                panels_in,
                currents_in,
                relief,
                has_air_underfoot,
                air_pockets,
            }),
            open_doors,
        }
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
        self.fixed.seabed.columns.iter().filter_map(|(hex, column)| Some((hex, column.as_ref()?)))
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
        self.top(hex).clear_to.into()
    }

    #[inline]
    pub(super) fn top(&self, hex: Hex) -> Top {
        self.fixed.tops.get(hex).copied().unwrap_or(Top::NOTHING)
    }

    pub fn is_door_open(&self, door: usize) -> bool {
        self.open_doors[door]
    }

    pub fn set_door(&mut self, door: usize, open: bool) {
        self.open_doors[door] = open;
    }

    /// The walls and shut doors that touch `hex`.
    #[inline]
    pub(super) fn walls_in(&self, hex: Hex) -> impl Iterator<Item = &Wall> {
        let share = self.fixed.panels_in.get(hex).map_or(0..0, |share| share.start as usize..share.end as usize);
        self.fixed.panels[share].iter().filter(|wall| !wall.door.is_some_and(|door| self.open_doors[door]))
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
