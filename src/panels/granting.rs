//! The card's "+ Effect": every ready-made effect on one sheet, with how long it lasts and who gets it.

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{PopupCloseBehavior, TextWrapMode, Ui};

use super::Desk;
use super::forms::Form;
use super::widgets::{heading, muted};
use crate::battle::{Command, Duration, EffectKind};
use crate::board::theme;
use crate::game::Game;
use crate::view::{Card, spaced};

const DURATIONS: [(&str, Option<Duration>); 9] = [
    ("until ended", None),
    ("1 round", Some(Duration::Rounds(1))),
    ("1 min", Some(Duration::Minutes(1))),
    ("10 min", Some(Duration::Minutes(10))),
    ("1 h", Some(Duration::Hours(1))),
    ("2 h", Some(Duration::Hours(2))),
    ("4 h", Some(Duration::Hours(4))),
    ("8 h", Some(Duration::Hours(8))),
    ("24 h", Some(Duration::Hours(24))),
];
const KINDS: [(&str, EffectKind); 3] =
    [("CONDITIONS", EffectKind::Condition), ("SPELLS", EffectKind::Spell), ("GEAR", EffectKind::Gear)];
const COLUMN_LENGTH: usize = 15;

/// What is chosen on the open sheet.
#[derive(Default)]
pub struct Terms {
    lasting: Option<Duration>,
    is_for_side: bool,
}

pub fn menu(ui: &mut Ui, game: &Game, card: &Card, desk: &mut Desk) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let button = MenuButton::new(muted("+ Effect").color(theme::TEXT)).config(config);
    let (_, open) = button.ui(ui, |ui| sheet(ui, game, card, desk));
    if open.is_none() {
        desk.terms = Terms::default();
    }
}

fn sheet(ui: &mut Ui, game: &Game, card: &Card, desk: &mut Desk) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().button_padding.y = 2.0;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        for (label, lasting) in DURATIONS {
            ui.selectable_value(&mut desk.terms.lasting, lasting, label);
        }
    });
    ui.checkbox(&mut desk.terms.is_for_side, "To its whole side");
    if let Some(effect) = ui.horizontal_top(|ui| columns(ui, game)).inner {
        let Terms { lasting, is_for_side } = desk.terms;
        let mut sheets: Vec<_> = game.battle().sheets().collect();
        sheets.retain(|sheet| {
            sheet.id == card.sheet.id || (is_for_side && sheet.side == card.sheet.side && !sheet.is_object())
        });
        desk.send_all(sheets.into_iter().map(|sheet| Command::grant(&sheet.id, &effect, lasting)));
        ui.close();
    }
    if ui.button("Your own…").clicked() {
        desk.form = Some(Form::effect());
        ui.close();
    }
}

/// Gives the name of the effect that was clicked.
fn columns(ui: &mut Ui, game: &Game) -> Option<String> {
    let mut clicked = None;
    for (title, kind) in KINDS {
        let effects: Vec<_> = game.battle().library().effects.iter().filter(|effect| effect.kind == kind).collect();
        for (nth, column) in effects.chunks(COLUMN_LENGTH).enumerate() {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                heading(ui, if nth == 0 { title } else { " " });
                for effect in column {
                    if ui.button(spaced(&effect.name)).clicked() {
                        clicked = Some(effect.name.clone());
                    }
                }
            });
        }
    }
    clicked
}
