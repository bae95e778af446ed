//! Carrying a token to a new cell, on the board or in the depth gauge.

use bevy_egui::egui::{Event, InputState, Key, Modifiers, MouseWheelUnit, Pos2};

use crate::battle::{Buoyancy, Command, Request};
use crate::board::{Lens, cell_centre, centre_of};
use crate::game::Game;
use crate::space::{Body, Cell, Hex, Layer, Medium, Step, Terrain};
use crate::view::{Allegiance, Token, TokenId};

/// How far a touchpad scrolls for one layer, in points.
const POINTS_PER_LAYER: f32 = 40.0;
/// How far a body is lifted in search of room.
const HIGHEST_LIFT: Layer = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Dragged,
    /// It follows the pointer until the next click.
    Clicked,
    InGauge,
}

pub struct Carry {
    pub token: TokenId,
    pub grip: Grip,
    body: Body,
    /// The depth that the GM is asking for, in layers. Fractions are wheel travel not yet worth a layer.
    wanted: f32,
    /// A walker keeps to the floor until the wheel says otherwise.
    follows_floor: bool,
    pub is_pointing: bool,
    /// Where it would be dropped.
    pub target: Cell,
}

impl Carry {
    pub fn new(terrain: &Terrain, token: &Token, buoyancy: Buoyancy, grip: Grip) -> Self {
        let body = token.body;
        let walks = buoyancy == Buoyancy::SwiftlySinking || terrain.immersion(body) != Medium::Water;
        let follows_floor = walks && terrain.meets_rock(body, Step::DOWN);
        Self {
            token: token.id,
            grip,
            body,
            wanted: body.cell.layer as f32,
            follows_floor,
            is_pointing: false,
            target: body.cell,
        }
    }

    /// Aims one cell, and not the creature's own body.
    pub fn pointing(self) -> Self {
        Self { body: Body::single(self.body.cell), follows_floor: false, is_pointing: true, ..self }
    }

    pub fn layer(&self) -> Layer {
        self.wanted.round() as Layer
    }

    /// What decides `cell_in`, for remembering what was worked out from it.
    pub fn aim(&self) -> (Layer, bool) {
        (self.layer(), self.follows_floor)
    }

    /// Where it would go in a hex: at the wanted depth, or else at the nearest one above with room.
    pub fn cell_in(&self, terrain: &Terrain, hex: Hex) -> Cell {
        let wanted = Cell { hex, layer: self.layer() };
        let Some(column) = terrain.column(hex) else { return wanted };
        let mut layer = wanted.layer.min(column.floor);
        if self.follows_floor {
            let floor = column.floor_below(layer) + 1 - self.body.height;
            // Someone who walks off the shore swims at the surface, and does not go to the bottom.
            layer = if terrain.immersion(self.body) == Medium::Water { floor } else { floor.min(layer.max(0)) };
        }
        let mut lifted = (0..HIGHEST_LIFT).map(|lift| wanted.at_layer(layer - lift));
        lifted.find(|&cell| terrain.fit(self.body.at(cell)).is_some()).unwrap_or(wanted)
    }

    /// The hex that its own would be in if the middle of its body were under the pointer.
    pub fn hex_under(&self, lens: &Lens, pointer: Pos2) -> Option<Hex> {
        let body = self.body.at(self.body.cell.at_layer(self.layer()));
        let from_middle = lens.project(cell_centre(body.cell))? - lens.project(centre_of(body))?;
        lens.hex_under(pointer + from_middle, self.layer())
    }

    pub fn go_to_layer(&mut self, layer: Layer) {
        (self.wanted, self.follows_floor) = (layer as f32, false);
    }

    /// Rolling the wheel away, or the up arrow, rises.
    pub fn change_depth(&mut self, input: &InputState) {
        for event in &input.events {
            let dive = match event {
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => -delta.y / POINTS_PER_LAYER,
                Event::MouseWheel { delta, .. } => -delta.y,
                Event::Key { key: Key::ArrowUp, pressed: true, .. } => -1.0,
                Event::Key { key: Key::ArrowDown, pressed: true, .. } => 1.0,
                _ => continue,
            };
            // It counts from the depth shown, which the floor may have lifted above the one asked for.
            let from = if self.layer() == self.target.layer { self.wanted } else { self.target.layer as f32 };
            (self.wanted, self.follows_floor) = (from + dive, false);
            self.target.layer = self.layer();
        }
    }

    /// What dropping it now would do. `None` while it is where it began.
    pub fn command(&self, game: &Game, keys: Modifiers, party_moves_together: bool) -> Option<Command> {
        let view = game.gm_view();
        let (token, who, to) = (view.board.token(self.token)?, view.id_of(self.token)?, self.target);
        let in_fight = view.board.round.is_some();
        let is_party = token.allegiance == Allegiance::Party;
        // Between fights the GM sets foes out by hand; only the party's moves take game time.
        let is_by_hand = keys.shift
            || if in_fight { view.track.is_none() && view.board.active != Some(self.token) } else { !is_party };
        (to != self.body.cell).then_some(if is_by_hand {
            Command::Place { who, at: to }
        } else if game.would_jump(self.body, to)
            && let Some(Ok(Request::Do(jump))) = Request::parse(&format!("jump {who} {to}"))
        {
            jump
        } else if !in_fight && party_moves_together != keys.command && self.grip != Grip::InGauge {
            Command::Lead { who, to }
        } else {
            Command::Move { who, to }
        })
    }

    pub fn body_at_target(&self, terrain: &Terrain) -> Body {
        let body = self.body.at(self.target);
        terrain.fit(body).unwrap_or(body)
    }
}
