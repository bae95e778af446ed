//! The strip along the top: the scene, the menu, the water, the camera, undo, and the players' window.

use std::collections::BTreeSet;

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{self, Align, Align2, Button, Id, PopupCloseBehavior, Rect, RichText, Sense, Ui, vec2};
use strum::VariantArray;

use super::widgets::{self, field, muted, region, row, share_of_row, switch};
use super::{Action, Desk, Layout, Settings};
use crate::battle::{Command, Request, Roller, WaterState};
use crate::board::{paint, theme};
use crate::game::Game;

pub fn show(ui: &mut Ui, layout: &Layout, game: &Game, desk: &mut Desk, settings: Settings) {
    let above = |panel: Rect| Rect::from_x_y_ranges(panel.x_range(), layout.top_bar.y_range());
    let title = above(layout.order).shrink2(vec2(16.0, 0.0));
    paint::line_of_text(
        ui.painter(),
        (title.left_center(), Align2::LEFT_CENTER),
        game.name(),
        theme::bold(16.0),
        theme::TEXT,
        title.width(),
    );

    let middle = above(layout.board);
    let mut left = row(ui, "menus", middle, Align::Min);
    left.menu_button("Menu", |ui| menu(ui, desk));
    let config = || MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Dice").config(config()).ui(&mut left, |ui| dice(ui, game, desk));
    if !game.battle().setup().notes.is_empty() {
        left.menu_button("Notes", |ui| {
            ui.set_width(420.0);
            ui.vertical(|ui| ui.label(game.battle().setup().notes.trim()));
        });
    }
    let mut right = row(ui, "history", middle, Align::Max);
    history_and_camera(&mut right, game, desk);

    let between =
        middle.with_min_x(left.min_rect().right() + theme::GAP).with_max_x(right.min_rect().left() - theme::GAP);
    let status =
        paint::one_line(ui.painter(), &game.gm_view().status, theme::regular(13.5), theme::MUTED, between.width());
    let mut centred = row(
        ui,
        "status",
        Rect::from_center_size(between.center(), vec2(status.size().x + 2.0, between.height())),
        Align::Min,
    );
    centred.spacing_mut().button_padding.x = 0.0;
    let (status, _) = MenuButton::from_button(Button::new(status).frame(false))
        .config(config())
        .ui(&mut centred, |ui| water(ui, game, desk));
    status.on_hover_text("Click to change the water");

    table_button(&mut region(ui, "table", above(layout.card).shrink2(vec2(10.0, 9.0))), desk, settings);
}

fn menu(ui: &mut Ui, desk: &mut Desk) {
    for &action in Action::VARIANTS.iter().filter(|action| !matches!(action, Action::Cancel | Action::Anyway)) {
        if matches!(action, Action::Hide | Action::Perspective | Action::Table | Action::CommandBar) {
            ui.separator();
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        menu_item(ui, desk, action);
    }
}

/// From right to left.
fn history_and_camera(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    ui.spacing_mut().button_padding.x = 4.0;
    ui.add_space(theme::GAP);
    let word = |ui: &mut Ui, text: &str, is_lit: bool| {
        ui.add(Button::new(RichText::new(text).color(if is_lit { theme::TEXT } else { theme::FAINT })).frame(false))
    };
    for (action, command) in [(Action::Redo, game.next_redo()), (Action::Undo, game.next_undo())] {
        let hint =
            format!("{}{}", action.hint(ui.ctx()), command.map(|command| format!(": {command}")).unwrap_or_default());
        if word(ui, action.label(), command.is_some()).on_hover_text(hint).clicked() {
            desk.actions.push(action);
        }
    }
    ui.add_space(theme::MARGIN);
    for (name, is_3d) in [("3D", true), ("Top", false)] {
        if word(ui, name, desk.is_3d == is_3d).on_hover_text(Action::Perspective.hint(ui.ctx())).clicked() {
            desk.is_3d = is_3d;
        }
    }
}

/// Who rolls what, and what the table is shown of it.
fn dice(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let battle = game.battle();
    let sheets = || battle.bodies().map(|(who, _)| battle.sheet(who)).filter(|sheet| !sheet.is_object());
    for side in sheets().map(|sheet| sheet.side.name()).collect::<BTreeSet<_>>() {
        let is_at_table = sheets().filter(|sheet| sheet.side.name() == side).all(|sheet| sheet.dice == Roller::Table);
        if let Some(on) = switch(ui, &format!("Real dice for the {side}"), "The board asks for each roll", is_at_table)
        {
            desk.send(Command::Rolls { who: side.into(), by: if on { Roller::Table } else { Roller::Board } });
        }
    }
    ui.separator();
    let players = || sheets().filter(|sheet| sheet.is_player());
    let hint = "Their attacks ask only for the final damage, and their action limits are warnings";
    if let Some(on) = switch(ui, "Take the players' word", hint, players().all(|sheet| sheet.is_trusted())) {
        players().for_each(|sheet| desk.set(&sheet.id, "trusted", on));
    }
    let holds = switch(ui, "Hold foes' rolls back", "The table sees them once you accept", game.holds_rolls());
    desk.outbox.extend(holds.map(Request::Holding));
    if battle.numbers().turn_timer {
        ui.checkbox(&mut desk.timer.is_on, "Six-second timer")
            .on_hover_text("A player who does nothing in that time delays");
    }
    if ui.button("Ask every choice again").on_hover_text("Forgets each Always and Never").clicked() {
        desk.outbox.push(Request::Asking(true));
    }
}

fn water(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    ui.set_width(260.0);
    let water = game.gm_view().board.water;
    let mut set = |key: &str, value: String| desk.send(Command::Water { key: key.into(), value });
    ui.horizontal(|ui| {
        for &state in WaterState::VARIANTS {
            if ui.selectable_label(water.state == state, state.to_string()).clicked() {
                set("state", state.to_string());
            }
        }
    });
    ui.horizontal(|ui| {
        let (width, id) = (share_of_row(ui, 2), Id::new("water"));
        let degrees = water.temperature.map_or("default".into(), |degrees| degrees.to_string());
        field(ui, width, id, "temperature, °F", degrees).into_iter().for_each(|value| set("temperature", value));
        field(ui, width, id, "sight, ft", water.visibility.unwrap_or_default().0)
            .into_iter()
            .for_each(|value| set("visibility", value));
    });
    ui.vertical(|ui| ui.label(muted("A temperature of “default” follows the oceanic zones.")));
}

fn table_button(ui: &mut Ui, desk: &mut Desk, settings: Settings) {
    let (rect, response) = widgets::card(ui, 30.0, Sense::click(), false);
    let (text, dot) = match (settings.table_is_open, desk.table_camera.is_some()) {
        (false, _) => ("Open the players' window", theme::FAINT),
        (true, false) => ("Players' window: open", theme::HEALTH),
        (true, true) => ("Players' window: your camera", theme::HEALTH),
    };
    ui.painter().circle_filled(rect.left_center() + vec2(16.0, 0.0), 5.0, dot);
    ui.painter().text(
        rect.left_center() + vec2(30.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        theme::regular(13.5),
        theme::TEXT,
    );
    if !settings.table_is_open {
        if response.on_hover_text(Action::Table.hint(ui.ctx())).clicked() {
            desk.actions.push(Action::Table);
        }
        return;
    }
    egui::Popup::menu(&response).show(|ui| {
        [Action::TableFullScreen, Action::TableCamera, Action::Table]
            .into_iter()
            .for_each(|action| menu_item(ui, desk, action));
    });
}

fn menu_item(ui: &mut Ui, desk: &mut Desk, action: Action) {
    if ui.add(Button::new(action.label()).shortcut_text(action.keys(ui.ctx()))).clicked() {
        desk.actions.push(action);
    }
}
