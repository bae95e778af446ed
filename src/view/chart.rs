//! The players' map: only what they have explored, and as they take it to be.

use std::collections::BTreeSet;

use crate::battle::{Area, Areas, Battle, Fog, FogMode, Id, Links, Position};
use crate::space::{Cell, Column, Current, Door, Grid, Ground, Hex, HexSet, Layer, Seabed, Span, Terrain, Volume};

/// Where no bottom was seen, the map has one this many layers below the deepest that was seen through.
const BELOW_PLUMBED: Layer = 4;

/// Keeps the last map that it made, since most commands leave that as it is.
#[derive(Clone, Default)]
pub struct Charter(Option<(Terrain, Fog, Terrain)>);

impl Charter {
    pub(super) fn chart(&mut self, battle: &Battle) -> Terrain {
        let (source, fog) = (battle.seeming_terrain(), battle.get::<Fog>(Id::SCENE));
        let explored = Fog { open_doors: BTreeSet::new(), ..fog.clone() };
        self.0.take_if(|(old, old_fog, _)| !old.shares_seabed(source) || *old_fog != explored);
        let known = Known::new(source, fog);
        let (.., chart) = self.0.get_or_insert_with(|| (source.clone(), explored, Terrain::new(known.seabed())));
        let mut chart = chart.clone();
        for (index, (true_index, door)) in known.doors().enumerate() {
            let is_open = if fog.mode == FogMode::None {
                source.is_door_open(true_index)
            } else {
                fog.open_doors.contains(&door.id)
            };
            chart.set_door(index, is_open);
        }
        chart
    }
}

pub(super) struct Known<'a> {
    source: &'a Terrain,
    fog: &'a Fog,
}

impl<'a> Known<'a> {
    pub fn new(source: &'a Terrain, fog: &'a Fog) -> Self {
        Self { source, fog }
    }

    /// Whether they have explored this hex as far down as this layer.
    fn has(&self, hex: Hex, layer: Layer) -> bool {
        let is_seen = |column: &Column| {
            layer <= if self.fog.ground.contains(hex) { column.top() } else { self.fog.plumbed.get(hex) }
                || (layer <= column.floor && self.fog.under.get(hex) & column.stretch(layer) != 0)
        };
        self.fog.mode == FogMode::None || (self.fog.water.contains(hex) && self.source.column(hex).is_some_and(is_seen))
    }

    pub fn part_of(&self, volume: &Volume) -> Volume {
        volume.within(|hex| volume.spans_in(hex).iter().any(|span| self.has(hex, span.top)))
    }

    fn doors(&self) -> impl Iterator<Item = (usize, &'a Door)> {
        let is_known =
            |door: &Door| door.span != Span::EMPTY && door.sides().into_iter().any(|hex| self.has(hex, door.span.top));
        self.source.seabed().doors.iter().enumerate().filter(move |(_, door)| is_known(door))
    }

    fn columns(&self) -> Grid<Option<Column>> {
        let all = &self.source.seabed().columns;
        if self.fog.mode == FogMode::None {
            return all.clone();
        }
        let (ground, under, mut columns) = (self.fog.ground.over(all), self.fog.under.over(all), all.like(None));
        let bottomless = self.fog.plumbed.greatest() + BELOW_PLUMBED;
        for (hex, column) in self.fog.water.iter().filter_map(|hex| Some((hex, self.source.column(hex)?))) {
            let known = if ground.has(hex) {
                as_explored(column, under.get(hex).copied().unwrap_or(0))
            } else {
                Column { floor: bottomless, ground: Ground::Deep, ..Column::default() }
            };
            columns.set(hex, Some(known));
        }
        columns
    }

    /// It names each thing that may pass, so whatever a seabed gains later stays with the GM.
    fn seabed(&self) -> Seabed {
        let source = self.source.seabed();
        let mut seabed =
            Seabed { columns: self.columns(), backdrop: source.backdrop.clone(), ..Seabed::bare(source.shape) };
        self.doors().for_each(|(_, door)| seabed.add_door(Door { id: String::new(), ..door.clone() }));
        let walls = source
            .walls
            .iter()
            .filter(|wall| wall.door.is_none() && wall.sides().any(|hex| self.has(hex, wall.span.top)));
        seabed.walls.extend(walls);
        for current in &source.currents {
            let known = |&hex: &Hex| self.has(hex, current.span.top);
            let hexes = current.hexes.as_ref().map(|hexes| hexes.iter().filter(known).collect::<HexSet>());
            let is_met = || self.fog.mode == FogMode::None || self.fog.water.iter().any(|hex| known(&hex));
            if hexes.as_ref().map_or_else(is_met, |hexes| !hexes.is_empty()) {
                seabed.currents.push(Current { hexes, dc: 0, ..current.clone() });
            }
        }
        let is_on_known_floor = |hex| self.source.column(hex).is_some_and(|column| self.has(hex, column.prop_layer()));
        seabed.lights.extend(source.lights.iter().filter(|light| self.has(light.at.hex, light.at.layer)));
        seabed.props.extend(source.props.iter().filter(|prop| is_on_known_floor(prop.hex)));
        seabed
    }
}

/// Rock fills each roofed stretch that has not been seen into.
fn as_explored(column: &Column, seen: i32) -> Column {
    let mut known = Column { solids: Default::default(), ..column.clone() };
    known.pockets.retain(|air| air.top <= column.top() || seen & column.stretch(air.top) != 0);
    let mut unended = None;
    for &solid in &column.solids {
        let mut roof = unended.take().unwrap_or(solid);
        roof.span.bottom = solid.span.bottom;
        if seen & column.stretch(solid.span.bottom) == 0 { unended = Some(roof) } else { known.solids.push(roof) }
    }
    unended.into_iter().for_each(|roof| (known.floor, known.ground) = (roof.span.top - 1, roof.ground));
    known
}

/// A battle with only the party's map and the creatures that it sees, for working out what it may be shown.
pub fn as_the_party_knows_it(battle: &Battle, chart: &Terrain) -> Battle {
    let mut known = battle.clone();
    known.set_terrain(chart.clone());
    let is_known = |area: &&Area| {
        area.maker == Id::SCENE && area.volume.columns().any(|(hex, span)| chart.is_open(Cell { hex, layer: span.top }))
    };
    known.set(Id::SCENE, Areas(battle.areas().iter().filter(is_known).cloned().collect()));
    for who in battle.creatures() {
        known.set(who, Links::default());
        if !battle.is_seen(who) || !chart.fits(battle.body(who)) {
            known.unset::<Position>(who);
        }
    }
    known
}
