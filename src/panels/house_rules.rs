//! The rules panel: which game is played, and each of its switches and numbers.

use bevy_egui::egui::{self, Align, Id, Layout, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::errands::{Errand, Purpose};
use super::widgets::{Editable, choice, dialog, muted};
use super::{Desk, Shared};
use crate::battle::Command;
use crate::board::theme;
use crate::game::Game;
use crate::view::{RuleRow, capitalised, rule_rows};

const WIDTH: f32 = 640.0;

pub fn show(ctx: &egui::Context, game: &Game, desk: &mut Desk, shared: &mut Shared) {
    let rows = desk.rule_rows.get(game, (), |()| rule_rows(game.battle()).into()).clone();
    desk.shows_rules = dialog(ctx, "House rules", |ui| {
        ui.set_width(WIDTH);
        choice(ui, "The game", game.battle().rules().name).into_iter().for_each(|name| desk.send(Command::Rules(name)));
        ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(&mut desk.rule_search).hint_text(muted("Search")).margin(6).desired_width(260.0),
            );
            for (label, purpose) in [("Save as a rule set…", Purpose::SaveRules), ("Use a rule set…", Purpose::Rules)]
            {
                shared.errands.extend(ui.button(label).clicked().then_some(Errand::Pick(purpose)));
            }
        });
        ui.label(muted("Changes apply at once, can be undone, and are saved with the scene."));
        let search = desk.rule_search.to_lowercase();
        let is_sought =
            |rule: &&RuleRow| format!("{} {}", title(rule), rule.explanation).to_lowercase().contains(&search);
        let height = (ctx.viewport_rect().height() - 260.0).max(120.0);
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
            for rule in rows.iter().filter(is_sought) {
                row(ui, rule).into_iter().for_each(|value| desk.send(Command::Rule { key: rule.key.clone(), value }));
            }
        });
    });
}

fn title(rule: &RuleRow) -> String {
    capitalised(rule.key.replace('_', " ").replace(" dc", " DC").replace(" hp", " HP"))
}

/// Gives the new value, if the GM changes it.
fn row(ui: &mut Ui, rule: &RuleRow) -> Option<String> {
    let (mut new, is_usual) = (None, rule.value == rule.usual);
    ui.separator();
    ui.horizontal(|ui| {
        ui.vertical(|ui| {
            ui.set_width(WIDTH - 210.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(title(rule)).font(theme::bold(13.0)).color(if is_usual {
                theme::TEXT
            } else {
                theme::ACCENT
            }));
            ui.add(egui::Label::new(muted(&rule.explanation)).wrap());
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(theme::MARGIN);
            if let Some(mut is_on) = rule.value.as_bool() {
                new = ui.checkbox(&mut is_on, "").changed().then(|| is_on.to_string());
            } else {
                let (rect, _) = ui.allocate_exact_size(vec2(120.0, 26.0), Sense::hover());
                let text = rule.value.as_str().map_or_else(|| rule.value.to_string(), String::from);
                ui.painter().rect_filled(rect, 5, theme::TRACK);
                new = Editable { hint: &text, ..Editable::new(Id::new(("rule", &rule.key)), &text) }
                    .show(ui, rect.shrink(2.0));
            }
            if !is_usual && ui.button("Reset").on_hover_text(format!("To {}", rule.usual)).clicked() {
                new = Some("default".into());
            }
        });
    });
    new
}
