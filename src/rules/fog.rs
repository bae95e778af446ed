//! The fog over the players' map: what the party sees now, and what it has explored.

use std::sync::Arc;

use super::senses::{Eye, Optics};
use super::sight;
use crate::battle::{Area, Battle, Fact, Fog, FogMode, FogOrder, Id, InView, Refusal, Turn, Water};
use crate::space::{Body, Cell, Column, Feet, Grid, Hex, HexSet, HexValues, Layer, Medium, Span, Terrain};

/// On the move, the party looks around every so many steps.
const STEPS_PER_LOOK: usize = 4;
/// `Fog::plumbed` grows in steps of this many layers, so that the map seldom has to be redrawn for it.
const PLUMB_STEP: Layer = 4;

/// All that decides which hexes are in view. While it stays the same, so do they.
#[derive(PartialEq)]
pub(super) struct Outlook(Vec<Eye>, Vec<(Body, Feet)>, Terrain, Water, Vec<Area>, Fog);

impl Outlook {
    pub fn of(battle: &Battle, signs: &sight::Signs) -> Option<Self> {
        let fog = battle.get::<Fog>(Id::SCENE);
        (fog.mode != FogMode::None && !battle.is_rehearsing()).then(|| {
            let murks = battle.areas().iter().filter(|area| area.visibility.is_some()).cloned().collect();
            let terrain = battle.seeming_terrain().clone();
            Self(sight::eyes(battle), signs.lights.clone(), terrain, *battle.water(), murks, fog.clone())
        })
    }
}

/// One look around, on top of what is explored already.
struct Survey<'a> {
    optics: Optics<'a>,
    water: Grid<bool>,
    ground: Grid<bool>,
    under: Grid<i32>,
    plumbed: Grid<Layer>,
    /// Hexes that need no further look, unless there is more of them to explore.
    in_view: Grid<bool>,
}

impl<'a> Survey<'a> {
    fn new(battle: &'a Battle, optics: Optics<'a>) -> Self {
        let (fog, like) = (battle.get::<Fog>(Id::SCENE), &optics.terrain.seabed().columns);
        let [water, ground] = [&fog.water, &fog.ground].map(|set| set.over(like));
        let [under, plumbed] = [&fog.under, &fog.plumbed].map(|values| values.over(like));
        Self { water, ground, under, plumbed, in_view: like.like(false), optics }
    }

    fn seen_under(&self, hex: Hex) -> i32 {
        self.under.get(hex).copied().unwrap_or(0)
    }

    fn look(&mut self, eye: &Eye) {
        let (terrain, from) = (self.optics.terrain, eye.body.cell);
        let is_under_water = terrain.immersion(eye.body) == Medium::Water;
        let range = if is_under_water {
            self.optics.visibility().max(eye.blindsight()).cells() + eye.body.footprint.radius()
        } else {
            i32::MAX
        };
        let mut faces = Vec::new();
        for (hex, column) in terrain.columns_near(from.hex, range) {
            let is_explored = self.ground.has(hex) && column.stretches() & !self.seen_under(hex) == 0;
            if is_explored && self.in_view.has(hex) {
                continue;
            }
            for (cell, is_roofed) in places_to_try(column, hex, from.layer) {
                if self.optics.shows(eye, Body::single(cell)) {
                    self.note(eye, cell, column, is_roofed);
                    faces.push(cell);
                    if column.solids.is_empty() && self.ground.has(hex) {
                        break;
                    }
                }
            }
        }
        // Rock that rises beside a place in view is seen by its face.
        for cell in faces {
            for hex in cell.hex.all_neighbors() {
                let is_known = self.in_view.has(hex) && self.ground.has(hex);
                let is_rock = || terrain.column(hex).is_some() && !terrain.is_open(Cell { hex, ..cell });
                if !is_known && is_rock() && !terrain.is_walled_off(cell, hex) {
                    [&mut self.in_view, &mut self.water, &mut self.ground]
                        .into_iter()
                        .for_each(|set| set.set(hex, true));
                }
            }
        }
    }

    fn note(&mut self, eye: &Eye, cell: Cell, column: &Column, is_roofed: bool) {
        let sounded = cell.layer + self.optics.sounding(eye, cell.depth()).cells();
        self.in_view.set(cell.hex, true);
        self.water.set(cell.hex, true);
        self.under.set(cell.hex, self.seen_under(cell.hex) | column.stretch(cell.layer));
        if is_roofed || column.top() <= sounded {
            self.ground.set(cell.hex, true);
        } else if let Some(plumbed) = self.plumbed.get_mut(cell.hex) {
            *plumbed = (sounded / PLUMB_STEP * PLUMB_STEP).max(*plumbed);
        }
    }

    fn explored(&self, old: &Fog) -> Fog {
        fn kept<T: PartialEq>(old: &Arc<T>, new: T) -> Arc<T> {
            if new == **old { old.clone() } else { Arc::new(new) }
        }
        let bottomless = self.plumbed.map(|hex, &layer| if self.ground.has(hex) { 0 } else { layer });
        Fog {
            water: kept(&old.water, HexSet::from(&self.water)),
            ground: kept(&old.ground, HexSet::from(&self.ground)),
            under: kept(&old.under, HexValues::from(&self.under)),
            plumbed: kept(&old.plumbed, HexValues::from(&bottomless)),
            ..old.clone()
        }
    }
}

/// In each open stretch of a column, the cell nearest to a layer and the one on its floor; with whether it has a roof.
fn places_to_try(column: &Column, hex: Hex, layer: Layer) -> impl Iterator<Item = (Cell, bool)> {
    let ceilings = column.solids.iter().map(|solid| solid.span.bottom + 1);
    let ceilings = ceilings.filter(|&top| column.is_open(Span::new(top, top)));
    std::iter::once(Layer::MIN).chain(ceilings).flat_map(move |top| {
        let bottom = column.floor_below(top);
        let nearest = layer.clamp(top, bottom);
        let layers = std::iter::once(nearest).chain((nearest != bottom).then_some(bottom));
        layers.map(move |layer| (Cell { hex, layer }, top != Layer::MIN))
    })
}

/// What is passed on the way is explored, though it may be out of view again by the end.
pub(super) fn explore_along(battle: &mut Battle, mut eye: Eye, path: &[Body]) {
    let fog = battle.get::<Fog>(Id::SCENE);
    // A journey comes a round at a time, and its members take it in turns to look.
    let is_lookout = battle.get::<Turn>(eye.who).under_way
        && (battle.clock().rounds as usize + eye.who.index()).is_multiple_of(STEPS_PER_LOOK);
    let is_brief = path.len() <= STEPS_PER_LOOK && !is_lookout;
    if fog.mode != FogMode::Sight || battle.is_rehearsing() || is_brief {
        return;
    }
    let mut survey = Survey::new(battle, Optics::for_party(battle));
    survey.in_view = survey.water.clone();
    for &body in path.iter().step_by(STEPS_PER_LOOK) {
        eye.body = body;
        survey.optics.carry_light(eye.who, body);
        survey.look(&eye);
    }
    let fog = survey.explored(fog);
    battle.set(Id::SCENE, fog);
}

pub(super) fn refresh(battle: &mut Battle) {
    let old = battle.get::<Fog>(Id::SCENE);
    let mut survey = Survey::new(battle, Optics::for_party(battle));
    match old.mode {
        FogMode::Sight => sight::eyes(battle).iter().for_each(|eye| survey.look(eye)),
        _ => survey.in_view = survey.water.clone(),
    }
    let (mut fog, terrain) = (survey.explored(old), battle.terrain());
    for (index, door) in terrain.seabed().doors.iter().enumerate() {
        if door.sides().into_iter().any(|hex| survey.in_view.has(hex) && is_in_sight_of(&survey, hex, door.span.top)) {
            _ = if terrain.is_door_open(index) {
                fog.open_doors.insert(door.id.clone())
            } else {
                fog.open_doors.remove(&door.id)
            };
        }
    }
    let in_view = InView(HexSet::from(&survey.in_view).into());
    battle.set(Id::SCENE, fog);
    battle.set(Id::SCENE, in_view);
}

/// Whether what is explored of a hex goes as deep as this layer.
fn is_in_sight_of(survey: &Survey, hex: Hex, layer: Layer) -> bool {
    let is_seen = |column: &Column| layer <= column.top() || survey.seen_under(hex) & column.stretch(layer) != 0;
    survey.optics.terrain.column(hex).is_some_and(is_seen)
}

/// The hexes that a creature sees now.
pub fn field_of_view(battle: &Battle, who: Id) -> HexSet {
    let mut survey = Survey::new(battle, Optics::for_viewer(battle, who));
    Eye::of(battle, who).into_iter().for_each(|eye| survey.look(&eye));
    HexSet::from(&survey.in_view)
}

/// The hexes joined to a cell at its depth, or on their floors if those are a little higher, and the rock around them.
pub fn room(terrain: &Terrain, start: Cell) -> Vec<Hex> {
    const LEDGE: Layer = 2;
    let shut = Terrain::new(terrain.seabed().clone());
    let mut found = terrain.seabed().columns.like(false);
    let (mut frontier, mut rock) = (vec![start], Vec::new());
    found.set(start.hex, true);
    while let Some(cell) = frontier.pop() {
        for hex in cell.hex.all_neighbors().into_iter().filter(|&hex| shut.column(hex).is_some()) {
            let open = (0..=LEDGE).map(|up| Cell { hex, layer: start.layer - up }).find(|&next| shut.is_open(next));
            match open {
                Some(next)
                    if !found.has(hex)
                        && shut
                            .line(cell.at_layer(cell.layer.min(next.layer)), next.at_layer(cell.layer.min(next.layer)))
                            .is_clear() =>
                {
                    found.set(hex, true);
                    frontier.push(next);
                }
                Some(_) => {}
                None => rock.push(hex),
            }
        }
    }
    HexSet::from(&found).iter().chain(rock).collect()
}

pub(super) fn order(battle: &mut Battle, order: &FogOrder) -> Result<(), Refusal> {
    let terrain = battle.seeming_terrain();
    let (lifts, hexes) = match order {
        FogOrder::Mode(mode) => {
            battle.update(Id::SCENE, |fog: &mut Fog| fog.mode = *mode);
            (true, Vec::new())
        }
        FogOrder::Brush { lifts, hexes } => {
            (*lifts, hexes.clone().unwrap_or_else(|| terrain.seabed().shape.hexes().collect()))
        }
        FogOrder::Room { lifts, at } if terrain.is_open(*at) => (*lifts, room(terrain, *at)),
        FogOrder::Room { at, .. } => return Err(Refusal::new(format!("{at} is in rock or off the map"))),
    };
    let mut survey = Survey::new(battle, Optics::for_party(battle));
    for hex in hexes.into_iter().filter(|&hex| battle.terrain().column(hex).is_some()) {
        // Lifting the fog off one room must not show what is under it.
        let opened = |column: &Column| match order {
            FogOrder::Room { at, .. } if !column.is_open(Span::new(at.layer, at.layer)) => 0,
            FogOrder::Room { at, .. } => column.stretch(at.layer),
            _ => column.stretches(),
        };
        let opened = battle.seeming_terrain().column(hex).map_or(0, opened);
        survey.under.set(hex, if lifts { survey.seen_under(hex) | opened } else { 0 });
        survey.water.set(hex, lifts);
        survey.ground.set(hex, lifts);
    }
    let fog = survey.explored(battle.get(Id::SCENE));
    battle.set(Id::SCENE, fog);
    sight::look_around(battle);
    battle.emit(Id::SCENE, Fact::FogChanged);
    Ok(())
}
