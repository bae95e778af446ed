//! The sheet of gestures, keys and commands.

use bevy_egui::egui::{self, Align2, Grid, Ui, Vec2};
use strum::VariantArray;

use super::widgets::{heading, muted};
use super::{Action, Desk};
use crate::battle::Request;
use crate::board::theme;

const GESTURES: [(&str, &str); 13] = [
    ("Drag a token", "Move it"),
    ("Wheel or ↑ ↓, meanwhile", "Change depth"),
    ("Shift and drag", "Place it, at no cost"),
    ("Drag in the gauge", "Go straight up or down"),
    ("Ctrl and drag", "Move one of the party alone"),
    ("Click a door", "Open or shut it"),
    ("Click a log line", "Correct it"),
    ("Click a foe", "Attack it"),
    ("Right-click a token", "Show its card"),
    ("1 to 9", "Choose a card's action"),
    ("Drag the sea", "Pan, or orbit in 3D"),
    ("Right-drag, wheel", "Pan, zoom"),
    ("Drag in the turn order", "Reorder"),
];

pub fn show(ctx: &egui::Context, desk: &mut Desk) {
    let window = egui::Window::new("Keys and commands").collapsible(false).resizable(false).fade_in(false);
    window.anchor(Align2::CENTER_CENTER, Vec2::ZERO).open(&mut desk.shows_help).show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing = Vec2::new(2.0 * theme::GAP, 3.0);
        ui.horizontal_top(|ui| {
            table(ui, "MOUSE", GESTURES.iter().map(|&(gesture, effect)| (gesture.into(), effect)));
            table(ui, "KEYS", Action::VARIANTS.iter().map(|action| (action.keys(ctx), action.label())));
            let commands = Request::forms().map(|form| (form.into(), ""));
            ui.vertical(|ui| {
                egui::ScrollArea::vertical()
                    .min_scrolled_height(440.0)
                    .max_height(440.0)
                    .show(ui, |ui| table(ui, "COMMANDS", commands))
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
