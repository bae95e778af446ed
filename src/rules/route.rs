//! A creature's cheapest path past rock, walls and foes.

use super::conditions::{is_dead, is_helpless};
pub use super::gait::{ACTION, Stride};
use super::gait::{Footing, Gaits};
use super::links;
use crate::battle::{Battle, Id, Liquid, Motion, Refusal};
use crate::space::{
    BLOCKED, Body, Bounds, Cell, Feet, Flood, Grid, Hex, Layer, STEPS, Span, Step, StepCosts, Terrain, Volume,
    straight_path,
};

/// How far above or below both of its ends a path may go.
const DETOUR_LAYERS: Layer = 40;

/// Whether the two cannot share a cell.
pub(super) fn is_obstacle(battle: &Battle, who: Id, other: Id) -> bool {
    other != who
        && !battle.sheet(who).shares_cells()
        && !battle.sheet(other).shares_cells()
        && !is_dead(battle, other)
        && !links::are_attached(battle, who, other)
}

/// The body as it would lie in `cell`, or why it cannot be there.
pub fn room_for(terrain: &Terrain, name: impl std::fmt::Display, body: Body) -> Result<Body, String> {
    let Cell { hex, .. } = body.cell;
    terrain.fit(body).ok_or_else(|| match terrain.column(hex) {
        None => format!("hex {},{} is off the map", hex.x, hex.y),
        Some(column) if body.cell.layer > column.floor => {
            format!("{} is in rock: the floor there is at {}", body.cell, body.cell.at_layer(column.floor).depth())
        }
        Some(_) if !terrain.is_open(body.cell) => format!("{} is in rock", body.cell),
        Some(_) => format!("{name} is too big to fit at {}", body.cell),
    })
}

/// How far a creature swims level in still water on so many move actions.
pub fn open_water_range(battle: &Battle, who: Id, actions: u32) -> Feet {
    let stride = Gaits::of(battle, who).through_open_water(battle.body(who), STEPS[0], None);
    Feet::of_cells((actions * ACTION / ticks(stride)) as i32)
}

/// How a creature goes on the level from where it is, and how far on so many move actions.
pub fn level_range(battle: &Battle, who: Id, actions: u32) -> Option<(Motion, Feet)> {
    let stride = Gaits::of(battle, who).onward(Footing::of(battle.terrain(), battle.body(who)))?;
    Some((stride.gait.motion, Feet::of_cells((actions * ACTION / stride.ticks()) as i32)))
}

pub struct Router<'a> {
    terrain: &'a Terrain,
    gaits: Gaits,
    start: Body,
    /// Those that it cannot pass, and those that it cannot stop in.
    foes: Vec<Body>,
    others: Vec<Body>,
    mires: Vec<&'a Volume>,
    /// For each hex, layers in which there may be a mire, or a foe one step away.
    crowded: Grid<Span>,
    /// For each hex, the layers from which every step is through open water. Filled as needed.
    open_water: Grid<Option<Span>>,
    /// Step costs in open water: still, then in each current.
    open_costs: Vec<[u32; 20]>,
}

impl<'a> Router<'a> {
    pub fn new(battle: &'a Battle, who: Id) -> Self {
        let (terrain, gaits, start) = (battle.terrain(), Gaits::of(battle, who), battle.body(who));
        let (ids, others): (Vec<Id>, Vec<Body>) =
            battle.bodies().filter(|&(id, _)| is_obstacle(battle, who, id)).unzip();
        let is_foe = |id| !battle.are_allies(id, who) && !is_helpless(battle, id);
        let foes: Vec<Body> =
            ids.into_iter().zip(&others).filter(|&(id, _)| is_foe(id)).map(|(_, &body)| body).collect();
        let mut crowded = terrain.seabed().columns.like(Span::EMPTY);
        for foe in &foes {
            let near = Span::new(foe.span().top - start.height, foe.span().bottom + 1);
            for hex in foe.cell.hex.range((foe.footprint.radius() + start.footprint.radius() + 1) as u32) {
                crowded.get_mut(hex).into_iter().for_each(|span| *span = span.hull(near));
            }
        }
        let mires: Vec<&Volume> = battle
            .areas()
            .iter()
            .filter(|area| area.liquid > Some(Liquid::Waterlike))
            .map(|area| &*area.volume)
            .collect();
        for (hex, near) in mires.iter().flat_map(|mire| mire.columns()) {
            crowded.get_mut(hex).into_iter().for_each(|span| *span = span.hull(near));
        }
        let open_costs = std::iter::once(None)
            .chain(terrain.seabed().currents.iter().map(Some))
            .map(|current| STEPS.map(|step| ticks(gaits.through_open_water(start, step, current))))
            .collect();
        let open_water = crowded.like(None);
        Self { terrain, gaits, start, foes, others, mires, crowded, open_water, open_costs }
    }

    /// Lets a path end where one of these now is, as they are about to leave.
    pub(super) fn ignoring(mut self, leaving: &[Body], arriving: &[Body]) -> Self {
        self.others.retain(|other| !leaving.contains(other));
        self.others.extend(arriving);
        self
    }

    /// The body as it would come to rest in `cell`, if there is room.
    pub fn resting_at(&self, cell: Cell) -> Option<Body> {
        let is_free = |body| self.terrain.fits(body) && !self.others.iter().any(|other| other.overlaps(body));
        self.start.at(cell).turnings().find(|&body| is_free(body))
    }

    pub(super) fn require_room(&self, battle: &Battle, who: Id, cell: Cell) -> Result<(), Refusal> {
        let body = room_for(self.terrain, battle.name(who), self.start.at(cell))?;
        if cell == self.start.cell {
            return Err(Refusal::new(format!("{} is already at {cell}", battle.name(who))));
        }
        if self.resting_at(cell).is_some() {
            return Ok(());
        }
        let occupant = battle.bodies().find(|&(id, other)| id != who && other.overlaps(body));
        let occupant = occupant.map_or("someone".to_owned(), |(id, _)| battle.name(id).to_string());
        Err(Refusal::new(format!("{occupant} is in the way at {cell}")))
    }

    fn footing(&self, cell: Cell, foes: &[Body]) -> Option<Footing> {
        let is_free = |body| self.terrain.fits(body) && !foes.iter().any(|foe| foe.overlaps(body));
        let body =
            if cell == self.start.cell { self.start } else { self.start.at(cell).turnings().find(|&b| is_free(b))? };
        Some(Footing::of(self.terrain, body))
    }

    fn foes_near(&self, cell: Cell) -> Vec<Body> {
        if !self.crowded.get(cell.hex).is_some_and(|span| span.contains(cell.layer)) {
            return Vec::new();
        }
        let near = |foe: &Body| {
            foe.cell.hex.distance_to(cell.hex) <= foe.footprint.radius() + self.start.footprint.radius() + 1
        };
        self.foes.iter().copied().filter(near).collect()
    }

    fn stride(&self, from: Footing, step: Step, foes: &[Body]) -> Option<Stride> {
        let to = self.footing(from.body.cell + step, foes)?;
        let stride = self.gaits.between(self.terrain, from, to)?;
        let is_mired = self.mires.iter().any(|mire| mire.contains(from.body.cell));
        self.terrain.can_pass(from.body, to.body).then(|| if is_mired { self.gaits.mired(stride) } else { stride })
    }

    /// The stride from a cell to its neighbour, if it is legal.
    pub fn stride_between(&self, from: Cell, to: Cell) -> Option<Stride> {
        let foes = self.foes_near(from);
        self.stride(self.footing(from, &foes)?, to - from, &foes)
    }

    /// The stride for each of `STEPS` from a cell.
    pub fn strides_from(&self, from: Cell) -> [Option<Stride>; 20] {
        let is_crowded = self.crowded.get(from.hex).is_some_and(|span| span.contains(from.layer));
        if !is_crowded && self.open_water_in(from.hex).contains(from.layer) {
            let body = self.start.at(from);
            let current = self.terrain.current_on(body);
            return STEPS.map(|step| self.gaits.through_open_water(body, step, current));
        }
        let foes = self.foes_near(from);
        let footing = self.footing(from, &foes);
        STEPS.map(|step| self.stride(footing?, step, &foes))
    }

    /// A step through still, open water.
    pub fn open_stride(&self, step: Step) -> Option<Stride> {
        self.gaits.through_open_water(self.start, step, None)
    }

    /// No step of this kind under water is quicker.
    pub fn best_stride(&self, step: Step) -> Option<Stride> {
        self.gaits.at_best(self.start, step)
    }

    /// The strides along a path, if each is legal and there is room at its end.
    pub fn strides(&self, path: &[Cell]) -> Option<Vec<Stride>> {
        let mut strides = Vec::with_capacity(path.len());
        let mut from = self.start.cell;
        for &cell in path {
            strides.push(self.stride_between(from, cell)?);
            from = cell;
        }
        strides.last_mut()?.to = self.resting_at(from)?;
        Some(strides)
    }

    fn bounds(&self, limit: u32, layers: Span) -> Bounds {
        let steps = (limit / (2 * self.gaits.quickest_half(self.terrain)) + 1) as i32;
        let ((least, most), Cell { hex, layer }) = (self.crowded.corners(), self.start.cell);
        let deepest = self.terrain.relief().bottom;
        Bounds {
            least: least.max(hex - Hex::splat(steps)),
            most: most.min(hex + Hex::splat(steps)),
            layers: Span::new(layers.top.max(layer - steps), layers.bottom.min(layer + steps).min(deepest)),
        }
    }

    /// The most that rounding a path down can save.
    pub(super) fn slack(&self) -> u32 {
        self.gaits.slowest_half(self.terrain).min(ACTION)
    }

    /// Every cell that it can get to in `limit` ticks.
    pub fn flood(&mut self, limit: u32) -> Flood {
        let layer = self.start.cell.layer;
        let bounds = self.bounds(limit, Span::new(layer - 2 * DETOUR_LAYERS, layer + 2 * DETOUR_LAYERS));
        Flood::everywhere(self, self.start.cell, bounds, limit)
    }

    /// The cheapest path, if it takes at most `limit` ticks. Of equals it prefers the straight one.
    pub fn route(&mut self, goal: Cell, limit: u32) -> Option<Vec<Stride>> {
        let (start, at_least) = (self.start.cell, self.gaits.lower_bound(self.terrain));
        let least = at_least(goal - start);
        if least > limit {
            return None;
        }
        let cost = |strides: &[Stride]| strides.iter().map(|stride| u64::from(stride.ticks())).sum::<u64>();
        let straight = self
            .strides(&straight_path(start, goal).collect::<Vec<_>>())
            .filter(|strides| cost(strides) <= limit.into());
        let to_beat = straight.as_ref().map_or(limit, |strides| cost(strides) as u32 - 1);
        if least > to_beat {
            return straight;
        }
        let layers =
            Span::new(start.layer.min(goal.layer) - DETOUR_LAYERS, start.layer.max(goal.layer) + DETOUR_LAYERS);
        // Most ways round are short, and a search pays for the whole box that its limit allows.
        let short_way = Some(least.saturating_mul(2)).filter(|&ticks| ticks < to_beat / 2);
        let cheaper = short_way.into_iter().chain([to_beat]).find_map(|limit| {
            let bounds = self.bounds(limit, layers);
            Flood::path_between(self, [start, goal], bounds, limit, &at_least)
        });
        cheaper.and_then(|path| self.strides(&path)).or(straight)
    }

    fn open_water_in(&self, hex: Hex) -> Span {
        let clear_to = |hex| match self.terrain.column(hex) {
            Some(column) if column.pockets.is_empty() => self.terrain.clear_to(hex),
            _ => 0,
        };
        let clear = hex.range(self.start.footprint.radius() as u32 + 1).map(clear_to).min().unwrap_or(0);
        Span::new(1, clear - self.start.height)
    }

    #[cold]
    fn step_costs_among_obstacles(&self, from: Cell) -> [u32; 20] {
        let foes = self.foes_near(from);
        let Some(footing) = self.footing(from, &foes) else { return [BLOCKED; 20] };
        STEPS.map(|step| ticks(self.stride(footing, step, &foes)))
    }
}

impl StepCosts for Router<'_> {
    #[inline]
    fn step_costs(&mut self, from: Cell) -> [u32; 20] {
        let open = self.open_water.get(from.hex).copied().flatten().unwrap_or_else(|| {
            let open = self.open_water_in(from.hex);
            self.open_water.get_mut(from.hex).into_iter().for_each(|known| *known = Some(open));
            open
        });
        if open.contains(from.layer) && !self.crowded.get(from.hex).is_some_and(|span| span.contains(from.layer)) {
            self.open_costs[self.terrain.current_index(from).map_or(0, |index| index + 1)]
        } else {
            self.step_costs_among_obstacles(from)
        }
    }
}

fn ticks(stride: Option<Stride>) -> u32 {
    stride.map_or(BLOCKED, |stride| stride.ticks())
}
