//! Build mode: the toolbox, what each tool does on the board, the scene's own panel, and a side section.

mod brushes;
mod lines;
mod scene;
mod section;
mod selection;
mod toolbox;

use bevy_egui::egui::{Align2, CursorIcon, Painter, Response, Ui};
use egui_phosphor::bold as icon;
pub use scene::scene_panel;
pub use section::section;
use selection::Selection;
pub use toolbox::toolbox;
use toolbox::{Brush, Options};

use super::Desk;
use super::stroke::Pointer;
use crate::board::tokens::{self, Spot};
use crate::board::{Cutaway, Lens, cell_centre, theme};
use crate::game::Game;
use crate::space::{Hex, Layer, Point};

#[derive(Default)]
pub struct Workshop {
    brush: Brush,
    options: Options,
    pub selection: Selection,
    /// The hex under the pointer, whose row the section shows.
    row: Hex,
    /// The first of the two clicks that align a picture.
    first_click: Option<Point>,
    /// A pin whose text is being typed.
    pin: Option<(Hex, String)>,
}

impl Workshop {
    pub fn put_down(&mut self) {
        (self.brush, self.selection, self.first_click, self.pin) = (Brush::Select, Selection::default(), None, None);
    }

    pub fn is_selecting(&self) -> bool {
        self.brush == Brush::Select
    }

    /// Everything but a lone token, which is dragged as in play.
    pub fn has_pointer(&self, ui: &Ui, spots: &[Spot]) -> bool {
        let (at, adds) =
            ui.input(|input| (input.pointer.press_origin().or(input.pointer.latest_pos()), input.modifiers.shift));
        let is_lone = |spot: Spot| !adds && !self.selection.tokens.contains(&spot.token.id);
        !self.is_selecting() || !at.and_then(|at| tokens::at(spots, at)).is_some_and(is_lone)
    }

    /// Roofs above it come off, to show the tunnel that is being carved.
    pub fn working_depth(&self) -> Option<Layer> {
        matches!(self.brush, Brush::Tunnel | Brush::Air).then_some(self.options.depth[0])
    }
}

/// Works the tool in hand for one frame.
pub fn work(
    ui: &Ui,
    painter: &Painter,
    sea: &Response,
    (lens, cutaway): (&Lens, Cutaway),
    spots: &[Spot],
    game: &Game,
    desk: &mut Desk,
) {
    let terrain = game.battle().terrain();
    for light in &terrain.seabed().lights {
        let Some(at) = lens.project(cell_centre(light.at)).filter(|at| lens.rect.contains(*at)) else { continue };
        painter.circle_filled(at, 9.0, theme::INK);
        painter.text(at, Align2::CENTER_CENTER, icon::LIGHTBULB, theme::icons(12.0), theme::ACCENT);
    }
    desk.workshop.selection.paint(painter, lens, spots, terrain);
    brushes::type_pin(ui.ctx(), lens, terrain, desk);
    let Some(pointer) = Pointer::over(sea, lens, terrain, cutaway).filter(|_| desk.carry.is_none()) else { return };
    desk.workshop.row = pointer.hex;
    if !desk.workshop.is_selecting() {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let commands = match desk.workshop.brush {
        Brush::Select => selection::work(ui, painter, lens, &pointer, spots, game, desk),
        Brush::Wall | Brush::FalseWall | Brush::Door | Brush::Align => {
            lines::work(ui, painter, lens, &pointer, game, desk)
        }
        _ => brushes::work(painter, lens, &pointer, terrain, desk),
    };
    desk.send_all(commands);
}
