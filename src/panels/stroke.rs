//! The pointer on the seabed, and the strokes that brushes make with it.

use bevy::math::Vec3;
use bevy_egui::egui::{Painter, PointerButton, Pos2, Response};

use crate::board::{Cutaway, Lens, hex_at, marks, theme, underside};
use crate::space::{Cell, Hex, HexSet, Terrain};

pub struct Pointer<'a> {
    pub at: Pos2,
    /// On the ground that is drawn there.
    pub place: Vec3,
    pub hex: Hex,
    /// The left button went down on the board, and is still down.
    pub is_down: bool,
    /// It has just come up again.
    pub is_released: bool,
    terrain: &'a Terrain,
    cutaway: Cutaway,
}

impl<'a> Pointer<'a> {
    pub fn over(sea: &Response, lens: &Lens, terrain: &'a Terrain, cutaway: Cutaway) -> Option<Self> {
        Self::at(sea.interact_pointer_pos().or(sea.hover_pos())?, sea, lens, terrain, cutaway)
    }

    pub fn at(at: Pos2, sea: &Response, lens: &Lens, terrain: &'a Terrain, cutaway: Cutaway) -> Option<Self> {
        let relief = terrain.relief();
        let ground = |layer| {
            let place = lens.place_under(at, underside(layer))?;
            terrain.column(hex_at(place.truncate())).is_some_and(|column| cutaway.top(column) <= layer).then_some(place)
        };
        let place = relief.layers().find_map(ground).or_else(|| lens.place_under(at, underside(relief.bottom)))?;
        let is_down = sea.is_pointer_button_down_on() && sea.ctx.input(|input| input.pointer.primary_down());
        let is_released = sea.clicked() || sea.drag_stopped_by(PointerButton::Primary);
        Some(Self { at, place, hex: hex_at(place.truncate()), is_down, is_released, terrain, cutaway })
    }

    pub fn height_of(&self, hex: Hex) -> f32 {
        self.terrain.column(hex).map_or(self.place.z, |column| underside(self.cutaway.top(column)))
    }
}

#[derive(Default)]
pub struct Stroke {
    /// The hexes that the pointer has crossed, each next to the one before.
    pub path: Vec<Hex>,
    /// Where a drag began.
    pub anchor: Option<Cell>,
    pub start: Option<Vec3>,
}

impl Stroke {
    /// Gives the whole path once the button is up.
    pub fn follow(&mut self, pointer: &Pointer) -> Option<Vec<Hex>> {
        if !pointer.is_down && !pointer.is_released {
            self.path.clear();
            return None;
        }
        match self.path.last().copied() {
            Some(last) => self.path.extend(last.line_to(pointer.hex).skip(1)),
            None => self.path.push(pointer.hex),
        }
        pointer.is_released.then(|| std::mem::take(&mut self.path))
    }
}

pub fn swept(path: &[Hex], radius: u32) -> HexSet {
    path.iter().flat_map(|hex| hex.range(radius)).collect()
}

/// Shows the brush and its stroke so far, and gives the stroke's path once the button is up.
pub fn trace(painter: &Painter, lens: &Lens, pointer: &Pointer, radius: u32, stroke: &mut Stroke) -> Option<Vec<Hex>> {
    let path = stroke.follow(pointer);
    let shown = swept(&[&stroke.path[..], &[pointer.hex]].concat(), radius);
    marks::tint_hexes(painter, lens, &shown, |hex| pointer.height_of(hex), theme::ACCENT, 0.12);
    path
}

/// The same, giving every hex under the stroke.
pub fn brush(painter: &Painter, lens: &Lens, pointer: &Pointer, radius: u32, stroke: &mut Stroke) -> Option<Vec<Hex>> {
    trace(painter, lens, pointer, radius, stroke).map(|path| swept(&path, radius).iter().collect())
}
