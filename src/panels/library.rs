//! The list of creatures to add: the GM's own, the kept party and the bestiary.

use std::sync::Arc;

use bevy_egui::egui::{
    Align2, Color32, DragAndDrop, DragValue, Key, LayerId, Order, Painter, Pos2, Rect, Response, ScrollArea, Sense,
    Stroke, TextEdit, Ui, Vec2, vec2,
};

use super::session::summoning;
use super::stroke::Pointer;
use super::widgets::{self, action_button, heading, muted};
use super::{Action, Desk, Mode, Shared, Side};
use crate::battle::{Command, Sheet, id_from};
use crate::board::{Cutaway, Lens, art, paint, theme};
use crate::files::library::{ADVENTURERS, BESTIARY, made_for};
use crate::game::Game;
use crate::space::Cell;
use crate::view::{capitalised, emblem_of};

pub struct Catalogue {
    search: String,
    count: u32,
    shares_initiative: bool,
    is_hidden: bool,
    pub wants_focus: bool,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { search: String::new(), count: 1, shares_initiative: false, is_hidden: false, wants_focus: false }
    }
}

impl Catalogue {
    /// A number that begins the search says how many.
    fn wanted(&self) -> (u32, &str) {
        let search = self.search.trim();
        let counted = search
            .split_once(' ')
            .and_then(|(count, name)| Some((count.parse::<u32>().ok()?.clamp(1, 100), name.trim())));
        counted.unwrap_or((self.count, search))
    }
}

fn add(shared: &Shared, desk: &mut Desk, sheet: &Sheet, at: Cell) {
    let catalogue = &desk.catalogue;
    let group = catalogue.shares_initiative.then(|| id_from(sheet.name()));
    let commands =
        summoning(shared, &Sheet { hidden: catalogue.is_hidden, group, ..sheet.clone() }, catalogue.wanted().0, at);
    desk.send_all(commands);
}

fn blank(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    // In play, the table would show a foe before it had a name.
    let hidden = desk.catalogue.is_hidden || desk.mode != Mode::Build;
    let foe = Sheet { name: "Creature".into(), hidden, ..Sheet::default() };
    let adventurer = Sheet { name: "Adventurer".into(), side: ADVENTURERS[0].side.clone(), ..Sheet::default() };
    for (label, sheet) in [("One of the party", adventurer), (if hidden { "A hidden foe" } else { "A foe" }, foe)] {
        if ui.button(label).clicked() {
            desk.send(Command::summon(&sheet, 1, game.place_for(&sheet)));
            (desk.side, desk.shows_editor) = (Side::Card, true);
        }
    }
}

pub fn show(ui: &mut Ui, game: &Game, desk: &mut Desk, shared: &Shared) {
    let catalogue = &mut desk.catalogue;
    let search = ui.add(
        TextEdit::singleline(&mut catalogue.search)
            .hint_text(muted("Search, or type “4 sharks” and Enter"))
            .margin(7)
            .desired_width(f32::INFINITY),
    );
    if std::mem::take(&mut catalogue.wants_focus) {
        catalogue.search.clear();
        search.request_focus();
    }
    ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut catalogue.count).range(1..=100).speed(0.05).prefix("× "));
        ui.checkbox(&mut catalogue.shares_initiative, "One initiative");
        ui.checkbox(&mut catalogue.is_hidden, "Hidden");
    });
    let (count, name) = (catalogue.wanted().0, catalogue.wanted().1.to_owned());
    if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !name.is_empty() {
        let sheet = game.called(&shared.library, count, &name);
        add(shared, desk, &sheet, game.place_for(&sheet));
        // While building, one name follows another.
        desk.catalogue.wants_focus = desk.mode == Mode::Build;
        (desk.side, desk.catalogue.search) =
            (if desk.mode == Mode::Build { desk.side } else { Side::Card }, String::new());
    }
    ui.horizontal(|ui| {
        action_button(ui, desk, "Paste stat blocks…", Action::Paste);
        ui.menu_button("Blank", |ui| blank(ui, game, desk)).response.on_hover_text("A creature to fill in by hand");
    });
    let name = name.to_lowercase();
    let stem = name.strip_suffix('s').unwrap_or(&name);
    let matches = |sheet: &&Sheet| {
        [sheet.name(), &sheet.kind, if sheet.side.is_party() { "party adventurer" } else { "" }]
            .iter()
            .any(|text| text.to_lowercase().contains(stem))
    };
    let made = Some(made_for(game.battle().rules().name))
        .filter(|made| !std::ptr::eq(*made, &BESTIARY[..]))
        .unwrap_or_default();
    let mut shelves = [("BESTIARY", &BESTIARY[..]), ("ADVENTURERS", &ADVENTURERS[..])];
    if desk.mode == Mode::Build {
        shelves.reverse();
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let mut is_empty = true;
        for (title, sheets) in [("YOUR LIBRARY", &shared.library[..]), ("YOUR PARTY", &shared.party), ("MADE FOR THIS GAME", made), shelves[0], shelves[1]] {
            for (nth, sheet) in sheets.iter().filter(matches).enumerate() {
                if nth == 0 {
                    heading(ui, title);
                }
                is_empty = false;
                if entry(ui, sheet).clicked() {
                    add(shared, desk, sheet, game.place_for(sheet));
                }
            }
        }
        if is_empty {
            ui.label(muted("Nothing has that name. Enter adds a token with it, and asks for its numbers when they are first needed."));
        }
    });
}

fn emblem(painter: &Painter, sheet: &Sheet, centre: Pos2, radius: f32) {
    painter.circle(
        centre,
        radius,
        theme::INK,
        Stroke::new(2.0, if sheet.side.is_party() { theme::ACCENT } else { theme::DANGER }),
    );
    let texture = art::emblem(painter.ctx(), emblem_of(sheet), radius * 1.7 * painter.pixels_per_point());
    paint::picture(painter, texture, Rect::from_center_size(centre, Vec2::splat(radius * 1.7)), Color32::WHITE);
}

fn entry(ui: &mut Ui, sheet: &Sheet) -> Response {
    let (rect, response) = widgets::card(ui, 42.0, Sense::click_and_drag(), false);
    if ui.is_rect_visible(rect) {
        emblem(ui.painter(), sheet, rect.left_center() + vec2(22.0, 0.0), 14.0);
        let rating = sheet
            .notes
            .split(['.', ',', ';', '\n'])
            .next()
            .filter(|start| start.starts_with("CR "))
            .map(|rating| format!("{rating} · "));
        let detail =
            format!("{}{} · {} hp · AC {}", rating.unwrap_or_default(), capitalised(sheet.size), sheet.hp, sheet.ac);
        let at = |y: f32| (rect.left_top() + vec2(46.0, y), Align2::LEFT_CENTER);
        paint::line_of_text(ui.painter(), at(13.0), sheet.name(), theme::bold(13.5), theme::TEXT, rect.width() - 54.0);
        paint::line_of_text(ui.painter(), at(29.0), &detail, theme::regular(11.5), theme::MUTED, rect.width() - 54.0);
    }
    if response.drag_started() {
        DragAndDrop::set_payload(ui.ctx(), sheet.clone());
    }
    response.on_hover_text("Drag it onto the board, or click to add it")
}

/// A creature that is being dragged in follows the pointer, and lands at the party's depth or on the floor.
pub fn drop_on_board(
    ui: &Ui,
    sea: &Response,
    (lens, cutaway): (&Lens, Cutaway),
    game: &Game,
    desk: &mut Desk,
    shared: &Shared,
) {
    let Some((sheet, at)): Option<(Arc<Sheet>, _)> =
        DragAndDrop::payload(ui.ctx()).zip(ui.input(|input| input.pointer.latest_pos()))
    else {
        return;
    };
    emblem(&ui.ctx().layer_painter(LayerId::new(Order::Tooltip, "dragged".into())), &sheet, at, 18.0);
    let terrain = game.battle().terrain();
    if let Some(pointer) =
        Pointer::at(at, sea, lens, terrain, cutaway).filter(|_| sea.dnd_release_payload::<Sheet>().is_some())
    {
        let (floor, usual) =
            (terrain.column(pointer.hex).map_or(0, |column| cutaway.top(column)), game.place_for(&sheet).layer);
        let is_dry = floor < 0 && !sheet.is_sea_born();
        let layer = if is_dry { floor } else { usual.max(1) };
        add(shared, desk, &sheet, Cell { hex: pointer.hex, layer });
    }
}
