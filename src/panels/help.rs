//! The sheet of gestures, keys and commands.

use bevy_egui::egui::{self, Grid, Ui, Vec2};
use strum::VariantArray;

use super::actions::Menu;
use super::widgets::{dialog, heading, muted};
use super::{Action, Desk};
use crate::battle::Request;
use crate::board::theme;

const GESTURES: [(&str, &str); 15] = [
    ("Drag a token", "Move it"),
    ("Wheel or ↑ ↓, meanwhile", "Change depth"),
    ("Shift and drag", "Place it, at no cost"),
    ("Drag in the gauge", "Go straight up or down"),
    ("Ctrl and drag", "Move one of the party alone"),
    ("Click a door", "Open or shut it"),
    ("Click a log line", "Correct it, or in Replay go there"),
    ("Click a foe", "Attack it"),
    ("Right-click a token", "Show its card"),
    ("1 to 9", "Choose a card's action"),
    ("Drag the sea", "Pan, or orbit in 3D"),
    ("Right-drag, wheel", "Pan, zoom"),
    ("Middle-drag", "Orbit, with a tool in hand"),
    ("Drag in the turn order", "Reorder"),
    ("Arrow keys", "Pan the table, or step a replay"),
];

pub fn show(ctx: &egui::Context, desk: &mut Desk) {
    let keys = |ui: &mut Ui, menus: &[Menu]| {
        ui.vertical(|ui| {
            for menu in menus {
                let rows = Action::VARIANTS
                    .iter()
                    .filter(|action| action.menu() == *menu)
                    .map(|action| (action.keys(ctx), action.label()));
                table(ui, &menu.to_string().to_uppercase(), rows.filter(|(keys, _)| !keys.is_empty()));
            }
        });
    };
    desk.shows_help = dialog(ctx, "Keys and commands", |ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing = Vec2::new(2.0 * theme::GAP, 2.0);
        ui.horizontal_top(|ui| {
            keys(ui, &[Menu::Fight, Menu::Creature, Menu::Scene]);
            keys(ui, &[Menu::Table, Menu::View, Menu::Other]);
            ui.vertical(|ui| {
                table(ui, "MOUSE", GESTURES.iter().map(|&(gesture, effect)| (gesture.into(), effect)));
                let commands = Request::forms().map(|form| (form.into(), ""));
                egui::ScrollArea::vertical()
                    .min_scrolled_height(220.0)
                    .max_height(220.0)
                    .show(ui, |ui| table(ui, "COMMANDS", commands));
            });
        });
    });
}

fn table<'a>(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (String, &'a str)>) {
    ui.vertical(|ui| {
        heading(ui, title);
        Grid::new(title).show(ui, |ui| {
            for (what, effect) in rows {
                ui.label(muted(what).color(theme::TEXT));
                if !effect.is_empty() {
                    ui.label(muted(effect));
                }
                ui.end_row();
            }
        });
    });
}
