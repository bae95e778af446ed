//! The tools for talking to the table: ping, pen, ruler, template and the fog's brushes.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, CursorIcon, DragValue, Id, Painter, Rect, Response, Sense, Ui, vec2};
use egui_phosphor::bold as icon;
use strum::VariantArray;

use crate::battle::{Command, FogOrder, Shape};
use crate::board::{Animator, Cutaway, Lens, Notes, theme, tokens};
use crate::game::Game;
use crate::panels::drag::{Carry, Grip};
use crate::panels::stroke::{self, Pointer};
use crate::panels::widgets::{floating, muted};
use crate::panels::{Action, Desk};
use crate::space::{Cell, Feet, STEPS, Template, Volume};
use crate::view::Allegiance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Tool {
    #[default]
    Pointer,
    Ping,
    Pen,
    Ruler,
    Template,
    Lift,
    Drop,
    Room,
}

impl Tool {
    const fn entry(self) -> (&'static str, &'static str) {
        match self {
            Self::Pointer => (icon::CURSOR, "Move and attack (Esc)"),
            Self::Ping => (icon::BROADCAST, "Ping: click a place, or press P at any time"),
            Self::Pen => (icon::SCRIBBLE, "Pen: draw on the table"),
            Self::Ruler => (icon::RULER, "Ruler: drag between two places or creatures"),
            Self::Template => {
                (icon::CIRCLE_DASHED, "Template: click its middle, or drag a cone or a line from its start")
            }
            Self::Lift => (icon::EYE, "Lift the fog with a brush"),
            Self::Drop => (icon::CLOUD_FOG, "Bring the fog back with a brush"),
            Self::Room => (icon::DOOR_OPEN, "Click a room to lift its fog, or Shift-click to bring that back"),
        }
    }
}

pub struct Kit {
    pub tool: Tool,
    pub notes: Notes,
    shape: Shape,
    size: i32,
    radius: u32,
    /// The area of a spell that one of the party is aiming.
    pub aimed: Option<Arc<Volume>>,
}

impl Default for Kit {
    fn default() -> Self {
        Self { tool: Tool::Pointer, notes: Notes::default(), shape: Shape::Burst, size: 20, radius: 2, aimed: None }
    }
}

pub fn strip(ui: &Ui, room: Rect, desk: &mut Desk) {
    const SIDE: f32 = 30.0;
    let frame = Rect::from_min_size(room.min + vec2(8.0, 40.0), vec2(SIDE, SIDE * (Tool::VARIANTS.len() + 1) as f32));
    ui.painter().rect_filled(frame, theme::ROUNDING, theme::glass());
    let wipe = (None, (icon::ERASER, Action::Wipe.label()));
    for (nth, (tool, (glyph, hint))) in
        Tool::VARIANTS.iter().map(|&tool| (Some(tool), tool.entry())).chain([wipe]).enumerate()
    {
        let rect = Rect::from_min_size(frame.min + vec2(0.0, SIDE * nth as f32), vec2(SIDE, SIDE));
        let (response, is_chosen) =
            (ui.interact(rect, Id::new(("tool", nth)), Sense::CLICK).on_hover_text(hint), tool == Some(desk.kit.tool));
        if is_chosen || response.hovered() {
            ui.painter().rect_filled(rect, theme::ROUNDING, theme::CARD_CHOSEN);
        }
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            glyph,
            theme::icons(16.0),
            if is_chosen { theme::ACCENT } else { theme::TEXT },
        );
        match tool.filter(|_| response.clicked()) {
            Some(tool) => (desk.kit.tool, desk.aim, desk.carry) = (tool, None, None),
            None => desk.actions.extend(response.clicked().then_some(Action::Wipe)),
        }
        if is_chosen && matches!(desk.kit.tool, Tool::Template | Tool::Lift | Tool::Drop) {
            floating(ui.ctx(), "tool options", (rect.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER), |ui| {
                ui.horizontal(|ui| options(ui, desk))
            });
        }
    }
}

fn options(ui: &mut Ui, desk: &mut Desk) {
    let kit = &mut desk.kit;
    if kit.tool == Tool::Template {
        Shape::VARIANTS.iter().for_each(|&shape| _ = ui.selectable_value(&mut kit.shape, shape, shape.as_ref()));
        ui.add(DragValue::new(&mut kit.size).range(5..=120).suffix(" ft"));
        return;
    }
    ui.label(muted("Brush"));
    ui.add(egui::Slider::new(&mut kit.radius, 0..=6).show_value(false));
    let lifts = kit.tool == Tool::Lift;
    if ui.button("Everywhere").clicked() {
        desk.send(Command::Fog(FogOrder::Brush { lifts, hexes: None }));
    }
}

/// Works the tool in hand for one frame.
pub fn work(
    ui: &Ui,
    painter: &Painter,
    sea: &Response,
    (lens, cutaway): (&Lens, Cutaway),
    game: &Game,
    desk: &mut Desk,
    seconds: f64,
) {
    let (board, known) = (&game.gm_view().board, game.player_view().board());
    let Some(pointer) = Pointer::over(sea, lens, &board.terrain, cutaway) else { return };
    ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    let still = Animator::default();
    // The table is shown these, so they hold on only to creatures that it sees, and to the floor that it knows.
    let token = tokens::at(&tokens::lay_out(known, &still, lens), pointer.at).map(|spot| spot.token.body.cell);
    let cell = |layer| {
        token.unwrap_or(Cell {
            hex: pointer.hex,
            layer: known.terrain.column(pointer.hex).map_or(layer, |column| column.floor.min(layer)),
        })
    };
    let usual_layer = known.active_token().or(known.tokens.first()).map_or(0, |token| token.body.cell.layer);
    let place = pointer.place.with_z(-cell(usual_layer).layer as f32);
    let (kit, is_down, is_fresh) =
        (&mut desk.kit, pointer.is_down, ui.input(|input| input.pointer.primary_pressed()) && sea.hovered());
    match kit.tool {
        Tool::Ping if is_fresh => kit.notes.pings.push((place, seconds)),
        Tool::Pen if is_fresh => kit.notes.strokes.push(vec![place].into()),
        Tool::Pen if is_down => {
            let stroke = kit
                .notes
                .strokes
                .last_mut()
                .filter(|stroke| stroke.last().is_some_and(|last| last.distance(place) > 0.08));
            stroke.into_iter().for_each(|stroke| Arc::make_mut(stroke).push(place));
        }
        Tool::Ruler | Tool::Template if is_down || is_fresh => {
            let start = desk.stroke.anchor.filter(|_| !is_fresh).unwrap_or(cell(usual_layer));
            let end = cell(start.layer);
            desk.stroke.anchor = Some(start);
            match kit.tool {
                Tool::Ruler => kit.notes.ruler = (start != end).then_some([start, end]),
                _ => kit.notes.template = Some(template(game, kit, start, end).into()),
            }
        }
        Tool::Lift | Tool::Drop => {
            let lifts = kit.tool == Tool::Lift;
            if let Some(hexes) = stroke::brush(painter, lens, &pointer, kit.radius, &mut desk.stroke) {
                desk.send(Command::Fog(FogOrder::Brush { lifts, hexes: Some(hexes) }));
            }
        }
        Tool::Room if sea.clicked() => {
            let floor = board.terrain.column(pointer.hex).map_or(0, |column| column.floor);
            let is_roofed = board.terrain.column(pointer.hex).is_some_and(|column| column.has_roof_over(floor));
            let at =
                Cell { hex: pointer.hex, layer: if is_roofed { floor } else { usual_layer.max(floor - 2).min(floor) } };
            desk.send(Command::Fog(FogOrder::Room { lifts: !ui.input(|input| input.modifiers.shift), at }));
        }
        _ => {}
    }
}

fn template(game: &Game, kit: &Kit, start: Cell, end: Cell) -> Volume {
    let (size, terrain) = (Feet(kit.size), &game.player_view().board().terrain);
    let toward = if start == end { STEPS[0] } else { end - start };
    let (origin, template) = match kit.shape {
        Shape::Burst => (end, Template::Burst { radius: size }),
        Shape::Cylinder => (end, Template::Cylinder { radius: size, height: Feet(2 * size.0) }),
        Shape::Cone => (
            start,
            Template::Cone { toward, length: size, cos_squared: game.battle().numbers().cone_degrees.cos_squared() },
        ),
        Shape::Line => (start, Template::Line { toward, length: size }),
    };
    let is_reached =
        |&cell: &Cell| terrain.is_open(cell) && terrain.is_open(origin) && terrain.line(origin, cell).is_clear();
    template.cells(origin).into_iter().filter(is_reached).collect()
}

/// The GM's notes, and whatever else the GM has chosen to show.
pub(super) fn notes_for_table(game: &Game, desk: &mut Desk, shows_reach: bool, shows_aim: bool) -> Notes {
    let (mut notes, board) = (desk.kit.notes.clone(), game.player_view().board());
    if let Some(aimed) = desk.kit.aimed.as_ref().filter(|_| shows_aim) {
        notes.template = Some(aimed.within(|hex| board.terrain.column(hex).is_some()).into());
    }
    if let Some(active) = board.active_token().filter(|token| shows_reach && token.allegiance == Allegiance::Party) {
        let cells = desk.table_reach.get(game, Arc::as_ptr(board).addr(), |_| {
            let Some(card) = game.gm_view().board.active.and_then(|token| game.card(token)) else {
                return Arc::default();
            };
            let carry = Carry::new(&board.terrain, active, card.buoyancy, Grip::Dragged);
            game.reach_for_players(|hex| carry.cell_in(&board.terrain, hex)).into()
        });
        notes.reach = Some((cells.clone(), active.body.cell.hex));
    }
    notes
}
