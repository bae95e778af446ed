//! A site while it is being made. Whatever is put off the map is left out.

use hexx::{Hex, Vec2};

use super::Recipe;
use super::frame::Frame;
use super::luck::Luck;
use crate::battle::{Area, Id, Water};
use crate::space::{
    Cell, Colour, Column, Current, Feet, Grid, Ground, Layer, Light, Prop, PropKind, Seabed, Span, Step, Volume,
};

/// Where a side would best start.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub place: Vec2,
    /// The deeper the better.
    pub layers: Span,
}

pub(super) struct Draft {
    pub seabed: Seabed,
    pub water: Water,
    pub areas: Vec<Area>,
    pub party: Wish,
    pub foes: Wish,
    pub frame: Frame,
    /// The floor where the fight is.
    pub floor: Layer,
    /// The sliders, from 0 to 1.
    pub roughness: f32,
    pub growth: f32,
    flow: f32,
    has_prop: Grid<bool>,
}

impl Draft {
    /// Flat sand, with the two sides swimming just above it.
    pub fn new(recipe: Recipe, luck: &mut Luck) -> Self {
        let depths = recipe.landscape.depths();
        let floor = recipe.depth.clamp(*depths.start(), *depths.end()).cells();
        let frame = Frame::new(recipe.shape, luck);
        let share = |slider: u8| f32::from(slider.min(100)) / 100.0;
        let place = Vec2::new(frame.stage.x.min(6.0), 0.0);
        let layers = Span::new((floor - 7).max(1), floor - 1);
        Self {
            seabed: Seabed::flat(recipe.shape, floor),
            water: Water::default(),
            areas: Vec::new(),
            party: Wish { place: -place, layers },
            foes: Wish { place, layers },
            frame,
            floor,
            roughness: share(recipe.roughness),
            growth: share(recipe.growth),
            flow: share(recipe.flow),
            has_prop: Grid::new(recipe.shape, false),
        }
    }

    /// Every hex of the map, and where it lies.
    pub fn places(&self) -> Vec<(Hex, Vec2)> {
        self.seabed.each_column().map(|(hex, _)| (hex, self.frame.place(hex))).collect()
    }

    pub fn holds(&self, hex: Hex) -> bool {
        self.seabed.column(hex).is_some()
    }

    /// The hex at a place, or from off the map the first one on the way to the middle.
    pub fn nearest(&self, place: Vec2) -> Hex {
        self.frame.hex(place).line_to(Hex::ZERO).find(|&hex| self.holds(hex)).unwrap_or(Hex::ZERO)
    }

    /// The map's hexes within a circle, each with its distance from the centre as a share of the radius.
    pub fn disc(&self, centre: Vec2, radius: f32) -> Vec<(Hex, f32)> {
        let around = self.frame.hex(centre).range((radius * 1.2) as u32 + 1).filter(|&hex| self.holds(hex));
        let shares = around.map(|hex| (hex, self.frame.place(hex).distance(centre) / radius));
        shares.filter(|&(_, share)| share <= 1.0).collect()
    }

    /// Places all over the map, about `spacing` apart.
    pub fn scatter(&self, luck: &mut Luck, spacing: f32) -> Vec<Vec2> {
        let (count, shift) = ((self.frame.half / spacing).ceil(), luck.offset(spacing / 2.0));
        let mut places = Vec::new();
        for row in -(count.y as i32)..=count.y as i32 {
            for column in -(count.x as i32)..=count.x as i32 {
                let regular = Vec2::new(column as f32 + 0.5 * (row % 2) as f32, row as f32) * spacing;
                places.push(regular + shift + luck.offset(spacing * 0.3));
            }
        }
        places.retain(|&place| self.holds(self.frame.hex(place)));
        places
    }

    /// How far a place is from where the nearer side hopes to start.
    pub fn clearance(&self, place: Vec2) -> f32 {
        place.distance(self.party.place).min(place.distance(self.foes.place))
    }

    pub fn floor_at(&self, hex: Hex) -> Layer {
        self.seabed.column(hex).map_or(self.floor, |column| column.floor)
    }

    pub fn edit(&mut self, hex: Hex, change: impl FnOnce(&mut Column)) {
        if let Some(column) = self.seabed.column_mut(hex) {
            change(column);
        }
    }

    /// Starts a column afresh.
    pub fn lay(&mut self, hex: Hex, floor: Layer, ground: Ground) {
        self.edit(hex, |column| *column = Column { floor, ground, ..Column::default() });
    }

    pub fn fill(&mut self, hex: Hex, span: Span, ground: Ground) {
        self.edit(hex, |column| column.fill(span, ground));
    }

    /// Builds the floor up to this layer, if it is deeper.
    pub fn raise(&mut self, hex: Hex, floor: Layer, ground: Ground) {
        self.fill(hex, Span::new(floor + 1, Span::ALL.bottom), ground);
    }

    /// The first prop in a hex stays.
    pub fn prop(&mut self, hex: Hex, kind: PropKind) {
        if self.holds(hex) && !self.has_prop.has(hex) {
            self.has_prop.set(hex, true);
            self.seabed.props.push(Prop { hex, kind });
        }
    }

    /// Puts props in this share of the hexes whose columns suit them.
    pub fn strew(&mut self, luck: &mut Luck, kinds: &[PropKind], share: f32, suits: impl Fn(&Column) -> bool) {
        for (hex, _) in self.places() {
            if luck.chance(share) && self.seabed.column(hex).is_some_and(&suits) {
                self.prop(hex, luck.pick(kinds));
            }
        }
    }

    /// At this layer, or on the floor if that is higher.
    pub fn light(&mut self, hex: Hex, layer: Layer, radius: u8, colour: Colour) {
        let layer = layer.min(self.floor_at(hex));
        let is_open = self.seabed.column(hex).is_some_and(|column| column.is_open(Span::new(layer, layer)));
        if is_open && self.seabed.lights.len() < Seabed::MOST_LIGHTS {
            self.seabed.lights.push(Light { at: Cell { hex, layer }, radius, colour });
        }
    }

    /// It runs at `fastest` when the flow is at its most.
    pub fn current(&mut self, hexes: Vec<Hex>, span: Span, toward: Step, fastest: Feet) {
        let speed = Feet::of_cells((self.flow * fastest.cells() as f32).ceil() as i32);
        if speed > Feet(0) && !hexes.is_empty() {
            let hexes = Some(hexes.into_iter().collect());
            self.seabed.currents.push(Current { hexes, span, toward, speed, dc: Current::usual_dc(speed) });
        }
    }

    /// A level current through all the water in these hexes.
    pub fn stream(&mut self, hexes: Vec<Hex>, way: Vec2, fastest: Feet) {
        let toward = Step { across: self.frame.step(way), down: 0 };
        self.current(hexes, Span::new(0, Span::ALL.bottom), toward, fastest);
    }

    /// A gentle current over the whole map.
    pub fn drift(&mut self, way: Vec2) {
        let hexes = self.seabed.shape.hexes().collect();
        self.stream(hexes, way, Feet(20));
    }

    pub fn area(&mut self, name: &str, hexes: Vec<Hex>, span: Span, rules: Area) {
        if !hexes.is_empty() {
            let volume = Volume::prism(hexes, span).into();
            self.areas.push(Area { name: name.into(), volume, maker: Id::SCENE, ..rules });
        }
    }
}
