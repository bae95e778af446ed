//! The strip along the top: the scene, the menu, the water, the camera, undo, and the players' window.

use std::collections::BTreeSet;

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{Align, Button, Id, PopupCloseBehavior, Rect, RichText, Ui, vec2};
use egui_phosphor::bold as icon;
use strum::VariantArray;

use super::actions::Menu;
use super::widgets::{field, menu_item, muted, region, row, share_of_row, switch, tabs};
use super::{Action, Desk, Layout, Mode, Shared, table};
use crate::battle::{Command, Request, Roller, WaterState};
use crate::board::{paint, scripts, theme};
use crate::game::Game;

pub fn show(ui: &mut Ui, layout: &Layout, game: &Game, desk: &mut Desk, shared: &mut Shared, is_unsaved: bool) {
    let above = |panel: Rect| Rect::from_x_y_ranges(panel.x_range(), layout.top_bar.y_range());
    let mut title = row(ui, "title", above(layout.order).shrink2(vec2(10.0, 0.0)), Align::Min);
    let glyph = |glyph: &str| RichText::new(glyph).font(theme::icons(16.0));
    title.spacing_mut().button_padding.x = 7.0;
    title.menu_button(glyph(icon::LIST), |ui| menu(ui, desk)).response.on_hover_text("Menu");
    scripts::cover(ui.ctx(), [game.name(), &game.battle().setup().notes, &desk.command].into_iter());
    let name = format!("{}{}", if is_unsaved { "• " } else { "" }, game.name());
    let name =
        title.label(paint::one_line(ui.painter(), &name, theme::bold(15.0), theme::TEXT, title.available_width()));
    name.on_hover_text(if is_unsaved {
        "It has building that is not in a scene file yet. Ctrl+S saves that."
    } else {
        game.name()
    });
    let middle = above(layout.board);
    let mut left = row(ui, "menus", middle, Align::Min);
    left.spacing_mut().button_padding.x = 7.0;
    left.spacing_mut().item_spacing.x = 5.0;
    if let Some(mode) =
        tabs(&mut left, 186.0, desk.mode, &[(Mode::Build, "Build"), (Mode::Play, "Play"), (Mode::Replay, "Replay")])
    {
        desk.enter(game, mode);
    }
    let config = || MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new(glyph(icon::DICE_FIVE))
        .config(config())
        .ui(&mut left, |ui| dice(ui, game, desk))
        .0
        .on_hover_text("Who rolls the dice, and who plays each side");
    let notes = game.battle().setup().notes.trim();
    if !notes.is_empty() {
        let show_notes = |ui: &mut Ui| {
            ui.set_width(420.0);
            ui.vertical(|ui| ui.label(notes));
        };
        left.menu_button(glyph(icon::NOTE), show_notes).response.on_hover_text("The scene's notes");
    }
    let mut right = row(ui, "history", middle, Align::Max);
    history_and_camera(&mut right, game, desk);
    let between =
        middle.with_min_x(left.min_rect().right() + theme::GAP).with_max_x(right.min_rect().left() - theme::GAP);
    let view = desk.cinema.as_ref().map_or(game.gm_view(), |cinema| cinema.gm_view());
    let status = paint::one_line(ui.painter(), &view.status, theme::regular(13.0), theme::MUTED, between.width());
    let mut centred = row(
        ui,
        "status",
        Rect::from_center_size(between.center(), vec2(status.size().x + 2.0, between.height())),
        Align::Min,
    );
    centred.spacing_mut().button_padding.x = 0.0;
    let (status, _) =
        MenuButton::from_button(Button::new(status).frame(false)).config(config()).ui(&mut centred, |ui| {
            ui.set_width(260.0);
            water(ui, game, desk);
        });
    status.on_hover_text("Click to change the water");
    table::menu::button(&mut region(ui, "table", above(layout.card).shrink2(vec2(10.0, 9.0))), game, desk, shared);
}

fn menu(ui: &mut Ui, desk: &mut Desk) {
    let items = |ui: &mut Ui, desk: &mut Desk, menu: Menu| {
        ui.spacing_mut().item_spacing.y = 2.0;
        Action::VARIANTS
            .iter()
            .filter(|action| action.menu() == menu)
            .for_each(|&action| menu_item(ui, &mut desk.actions, action));
    };
    items(ui, desk, Menu::Scene);
    ui.separator();
    for &menu in Menu::VARIANTS.iter().filter(|menu| ![Menu::Scene, Menu::Other].contains(menu)) {
        ui.menu_button(menu.to_string(), |ui| items(ui, desk, menu));
    }
    menu_item(ui, &mut desk.actions, Action::Help);
}

/// From right to left.
fn history_and_camera(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    ui.spacing_mut().button_padding.x = 4.0;
    ui.add_space(theme::GAP);
    let word = |ui: &mut Ui, text: &str, is_lit: bool| {
        ui.add(Button::new(RichText::new(text).color(if is_lit { theme::TEXT } else { theme::FAINT })).frame(false))
    };
    for (action, command) in [(Action::Redo, game.next_redo()), (Action::Undo, game.next_undo())] {
        let hint = format!(
            "{}{}",
            action.hint(ui.ctx()),
            command.map(|command| format!(": {command:.80}")).unwrap_or_default()
        );
        if word(ui, action.label(), command.is_some()).on_hover_text(hint).clicked() {
            desk.actions.push(action);
        }
    }
    ui.add_space(4.0);
    for (name, is_3d) in [("3D", true), ("Top", false)] {
        if word(ui, name, desk.is_3d == is_3d).on_hover_text(Action::Perspective.hint(ui.ctx())).clicked() {
            desk.is_3d = is_3d;
        }
    }
}

/// Who rolls what, and what the table is shown of it.
fn dice(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let battle = game.battle();
    let sheets = || battle.sheets().filter(|sheet| !sheet.is_object());
    let sides: BTreeSet<_> = sheets().map(|sheet| sheet.side.name()).collect();
    for &side in &sides {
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
        desk.send_all(players().map(|sheet| Command::set(&sheet.id, "trusted", on)));
    }
    let holds = switch(ui, "Hold foes' rolls back", "The table sees them once you accept", game.holds_rolls());
    desk.outbox.extend(holds.map(Request::Holding));
    for side in sides.iter().filter(|_| game.gm_view().track.is_none()) {
        let hint = "It plays each of their turns. After an undo it waits for your next command.";
        if let Some(is_on) = switch(ui, &format!("Autopilot plays the {side}"), hint, desk.autopilot.plays(side)) {
            desk.autopilot.hand_over(side, is_on);
        }
    }
    if battle.numbers().turn_timer {
        ui.checkbox(&mut desk.timer.is_on, "Six-second timer")
            .on_hover_text("A player who does nothing in that time delays");
    }
    if ui.button("Ask every choice again").on_hover_text("Forgets each Always and Never").clicked() {
        desk.outbox.push(Request::Asking(true));
    }
}

pub fn water(ui: &mut Ui, game: &Game, desk: &mut Desk) {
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
    ui.horizontal(|ui| {
        switch(ui, "Murky", "It hinders Perception", water.murky)
            .into_iter()
            .for_each(|on| set("murky", on.to_string()));
        switch(ui, "No daylight", "As at night, or in a cave", water.dark)
            .into_iter()
            .for_each(|on| set("dark", on.to_string()));
    });
    ui.vertical(|ui| ui.label(muted("A temperature of “default” follows the oceanic zones.")));
}
