//! A place as plain data: columns of rock, water and air, with their walls, currents and scenery.

use std::collections::HashSet;

use hexx::Hex;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Backdrop, Cell, Door, Feet, Grid, Ground, HexSet, Illusion, Layer, Light, MapShape, Pin, Point, Prop, STEPS, Span,
    Step, Wall,
};

/// What fills an open cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Air,
    /// Half water, half air.
    Surface,
    Water,
}

/// An arch, roof or deck above a column's floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solid {
    pub span: Span,
    pub ground: Ground,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Column {
    /// The deepest open cell.
    pub floor: Layer,
    pub ground: Ground,
    #[serde(skip_serializing_if = "SmallVec::is_empty")]
    pub solids: SmallVec<[Solid; 1]>,
    /// Trapped air. The bottom layer of each span is its surface.
    #[serde(skip_serializing_if = "SmallVec::is_empty")]
    pub pockets: SmallVec<[Span; 1]>,
    /// Water too low to wade in, which gives only partial cover.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shallows: bool,
}

impl Column {
    /// Solids and pockets together.
    pub const MOST_SPANS: usize = 16;

    /// Makes these layers rock.
    pub fn fill(&mut self, span: Span, ground: Ground) {
        self.solids = self.solids_without(span);
        self.pockets = self.pockets.iter().flat_map(|pocket| pocket.without(span)).collect();
        if span.bottom < self.floor {
            self.solids.push(Solid { span, ground });
            self.solids.sort_by_key(|solid| solid.span.top);
        } else if span.top <= self.floor {
            (self.floor, self.ground) = (span.top - 1, ground);
        }
    }

    /// Opens these layers. Below the floor that makes a tunnel, with the old seabed for its roof.
    pub fn carve(&mut self, span: Span) {
        if span.bottom > self.floor {
            self.solids.push(Solid { span: Span::new(self.floor + 1, span.bottom), ground: self.ground });
            self.floor = span.bottom;
        }
        self.solids = self.solids_without(span);
    }

    fn solids_without(&self, gap: Span) -> SmallVec<[Solid; 1]> {
        self.solids.iter().flat_map(|&solid| solid.span.without(gap).map(move |span| Solid { span, ..solid })).collect()
    }

    /// The open layer on top of the highest rock.
    pub fn top(&self) -> Layer {
        self.floor_below(Layer::MIN)
    }

    /// Where a prop stands: on a deck that is out of the water, or else on the floor.
    pub fn prop_layer(&self) -> Layer {
        let has_deck = self.top() < 0 && self.solids.iter().any(|solid| solid.ground == Ground::Wreck);
        if has_deck { self.top() } else { self.floor }
    }

    /// Whether no rock lies in these layers.
    pub fn is_open(&self, span: Span) -> bool {
        span.bottom <= self.floor && !self.solids.iter().any(|solid| solid.span.overlaps(span))
    }

    /// The layer in which something dropped from `layer` comes to rest.
    pub fn floor_below(&self, layer: Layer) -> Layer {
        let tops = self.solids.iter().filter(|solid| solid.span.top > layer).map(|solid| solid.span.top - 1);
        tops.fold(self.floor, Layer::min)
    }

    /// One bit for the open stretch that a layer is in, by how many solids lie over it. 0 under open sky.
    pub fn stretch(&self, layer: Layer) -> i32 {
        (1 << self.solids.iter().filter(|solid| solid.span.top <= layer).count()) >> 1
    }

    /// The bits of all its roofed stretches.
    pub fn stretches(&self) -> i32 {
        (1 << self.solids.len()) - 1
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Current {
    /// `None` fills the map.
    pub hexes: Option<HexSet>,
    pub span: Span,
    /// To any one neighbour.
    pub toward: Step,
    /// Each round.
    pub speed: Feet,
    pub dc: i32,
}

impl Current {
    pub const FASTEST: Feet = Feet(1_000);

    /// The DC of a current whose scene gives none.
    pub const fn usual_dc(speed: Feet) -> i32 {
        if speed.0 >= 60 { 20 } else { 15 }
    }
}

/// Everything about a place that play does not change.
#[derive(Clone, Debug, PartialEq)]
pub struct Seabed {
    pub shape: MapShape,
    /// `None` off the map.
    pub columns: Grid<Option<Column>>,
    /// The doors' panels come first.
    pub walls: Vec<Wall>,
    pub doors: Vec<Door>,
    /// Where two overlap, the later one flows.
    pub currents: Vec<Current>,
    pub lights: Vec<Light>,
    pub props: Vec<Prop>,
    pub backdrop: Option<Backdrop>,
    /// These two are for the GM only.
    pub pins: Vec<Pin>,
    pub illusions: Vec<Illusion>,
}

impl Seabed {
    pub const MOST_CURRENTS: usize = 200;
    pub const MOST_LIGHTS: usize = 1_000;
    pub const MOST_DOORS: usize = 2_000;
    pub const MOST_WALLS: usize = 50_000;
    pub const MOST_ILLUSIONS: usize = 200;

    /// With no columns.
    pub fn bare(shape: MapShape) -> Self {
        Self {
            shape,
            columns: Grid::new(shape, None),
            walls: Vec::new(),
            doors: Vec::new(),
            currents: Vec::new(),
            lights: Vec::new(),
            props: Vec::new(),
            backdrop: None,
            pins: Vec::new(),
            illusions: Vec::new(),
        }
    }

    pub fn flat(shape: MapShape, floor: Layer) -> Self {
        let mut seabed = Self::bare(shape);
        shape.hexes().for_each(|hex| seabed.columns.set(hex, Some(Column { floor, ..Column::default() })));
        seabed
    }

    /// Row by row from the north.
    pub fn each_column(&self) -> impl Iterator<Item = (Hex, &Column)> {
        self.columns.iter().filter_map(|(hex, column)| Some((hex, column.as_ref()?)))
    }

    pub fn column(&self, hex: Hex) -> Option<&Column> {
        self.columns.get(hex)?.as_ref()
    }

    pub fn hexes_of(&self, current: &Current) -> Vec<Hex> {
        current.hexes.as_ref().map_or_else(|| self.shape.hexes().collect(), |hexes| hexes.iter().collect())
    }

    /// It leaves a gap for any door that has the same ends.
    pub fn add_wall(&mut self, ends @ [a, b]: [Point; 2], span: Span) {
        let doors = self.doors.iter().filter(|door| [[a, b], [b, a]].contains(&door.ends));
        let spans =
            doors.fold(vec![span], |spans, door| spans.iter().flat_map(|span| span.without(door.span)).collect());
        self.walls.extend(spans.into_iter().flat_map(|span| Wall::between(ends, span, None)));
    }

    /// It cuts its own gap in any wall that has the same ends.
    pub fn add_door(&mut self, door: Door) {
        let [a, b] = door.ends;
        let is_in_doorway = |wall: &Wall| wall.door.is_none() && [[a, b], [b, a]].contains(&wall.ends());
        for wall in self.walls.extract_if(.., |wall| is_in_doorway(wall)).collect::<Vec<_>>() {
            wall.span.without(door.span).for_each(|span| self.add_wall(wall.ends(), span));
        }
        let after_doors = self.walls.partition_point(|wall| wall.door.is_some());
        self.walls.splice(after_doors..after_doors, Wall::between(door.ends, door.span, Some(self.doors.len())));
        self.doors.push(door);
    }

    /// With no id, it gets the first free one.
    pub fn add_illusion(&mut self, mut illusion: Illusion) -> Result<(), String> {
        const MOST_POINTS: usize = 200;
        let is_taken = |id: &str| self.illusions.iter().any(|other| other.id.eq_ignore_ascii_case(id));
        if illusion.id.is_empty() {
            illusion.id = (1..).map(|number| format!("illusion{number}")).find(|id| !is_taken(id)).unwrap_or_default();
        }
        if is_taken(&illusion.id) || illusion.id.contains(|letter: char| !letter.is_alphanumeric() && letter != '-') {
            return Err("give each illusion an id of its own: one word of letters, digits and -".into());
        }
        if (illusion.hexes.is_empty() && illusion.points.len() < 2) || illusion.points.len() > MOST_POINTS {
            return Err(format!("an illusion needs `hexes`, or from 2 to {MOST_POINTS} `points`"));
        }
        self.illusions.push(illusion);
        Ok(())
    }

    pub fn retain_doors(&mut self, keep: impl Fn(&Door) -> bool) {
        self.walls.retain(|wall| wall.door.is_none());
        std::mem::take(&mut self.doors).into_iter().filter(keep).for_each(|door| self.add_door(door));
    }

    /// The place as it looks to those who believe these illusions. A door that one covers has no span.
    pub fn seeming<'a>(&self, believed: impl IntoIterator<Item = &'a Illusion>) -> Self {
        let mut seeming = Self { illusions: Vec::new(), pins: Vec::new(), ..self.clone() };
        for illusion in believed {
            for &hex in &illusion.hexes {
                seeming.column_mut(hex).into_iter().for_each(|column| column.fill(illusion.depth, illusion.ground));
            }
            for ends in illusion.points.windows(2).map(|ends| [ends[0], ends[1]]) {
                seeming.walls.extend(Wall::between(ends, illusion.depth, None));
                let is_covered = |door: &&mut Door| door.span.overlaps(illusion.depth) && door.middle().is_on(ends);
                seeming.doors.iter_mut().filter(is_covered).for_each(|door| door.span = Span::EMPTY);
            }
        }
        seeming
    }

    pub fn column_mut(&mut self, hex: Hex) -> Option<&mut Column> {
        self.columns.get_mut(hex)?.as_mut()
    }

    pub(super) fn air_pockets(&self) -> Vec<Cell> {
        let surfaces: Vec<Cell> = self
            .each_column()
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
