//! Small forms that write one command: an improvised spell, the GM's own effect, and a long dive.

use bevy_egui::egui::{self, Align2, Grid, TextEdit, Ui, Vec2};
use strum::VariantArray;
use toml::{Table, Value};

use super::widgets::muted;
use super::{Desk, card_actions};
use crate::battle::{Cost, DamageType, Nature, Request, Save, Shape, Stat, Touch};
use crate::game::Game;
use crate::view::{Aim, Card, Group, Offer, spaced};

struct Field {
    key: &'static str,
    label: &'static str,
    /// Empty for free text.
    choices: Vec<String>,
    /// Left empty, the key is left out.
    value: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Spell,
    Effect,
    Dive,
}

pub struct Form {
    purpose: Purpose,
    fields: Vec<Field>,
}

fn text(key: &'static str, label: &'static str, value: &str) -> Field {
    Field { key, label, choices: Vec::new(), value: value.into() }
}

fn one_of<T: VariantArray + ToString>(key: &'static str, label: &'static str) -> Field {
    Field { choices: T::VARIANTS.iter().map(T::to_string).collect(), ..text(key, label, "") }
}

impl Form {
    pub fn spell() -> Self {
        let fields = vec![
            text("name", "Name", "spell"),
            text("level", "Level", "1"),
            one_of::<Cost>("time", "Action"),
            text("range", "Range, ft", ""),
            one_of::<Touch>("attack", "Attack roll"),
            one_of::<Shape>("area", "Area"),
            text("size", "Its size, ft", ""),
            text("damage", "Damage", ""),
            one_of::<DamageType>("type", "Its type"),
            one_of::<Nature>("nature", "Made of"),
            one_of::<Save>("save", "Save"),
            text("dc", "Its DC", ""),
            Field { choices: vec!["true".into()], ..text("half", "Half on a save", "") },
            text("effect", "Effect", ""),
            text("duration", "Rounds, or 10m", ""),
        ];
        Self { purpose: Purpose::Spell, fields }
    }

    pub fn effect() -> Self {
        let fields = vec![
            text("name", "Name", ""),
            text("duration", "Rounds, or 10m", ""),
            one_of::<Stat>("stat", "It changes"),
            text("change", "By", ""),
            text("note", "Reminder", ""),
        ];
        Self { purpose: Purpose::Effect, fields }
    }

    pub fn dive() -> Self {
        let staged = Field { choices: vec!["staged".into()], ..text("staged", "Stop to adapt", "staged") };
        Self { purpose: Purpose::Dive, fields: vec![text("depth", "To depth, ft", ""), staged] }
    }

    fn value(&self, key: &str) -> &str {
        self.fields.iter().find(|field| field.key == key).map_or("", |field| field.value.trim())
    }

    fn line(&self, who: &str) -> String {
        let typed = |field: &Field| match field.value.trim().parse() {
            Ok(value @ (Value::Integer(_) | Value::Boolean(_))) if !["name", "damage"].contains(&field.key) => value,
            _ => field.value.trim().into(),
        };
        match self.purpose {
            Purpose::Spell => {
                let keys: Table = self
                    .fields
                    .iter()
                    .filter(|field| !field.value.trim().is_empty())
                    .map(|field| (field.key.into(), typed(field)))
                    .collect();
                format!("cast {who} @ {}", Value::Table(keys))
            }
            Purpose::Effect => {
                let modifiers = if self.value("stat").is_empty() {
                    String::new()
                } else {
                    format!("{} = {}", self.value("stat"), self.value("change"))
                };
                let (name, note) = (self.value("name").replace(' ', "-"), Value::from(self.value("note")));
                format!(
                    "grant {who} {name} {} {{ note = {note}, modifiers = {{ {modifiers} }} }}",
                    self.value("duration")
                )
            }
            Purpose::Dive => format!("descend {} {}", self.value("depth"), self.value("staged")),
        }
    }

    fn edit(&mut self, ui: &mut Ui) {
        Grid::new("fields").show(ui, |ui| {
            for Field { key, label, choices, value } in &mut self.fields {
                ui.label(muted(*label));
                if choices.is_empty() {
                    ui.add_sized([150.0, 22.0], TextEdit::singleline(value));
                } else {
                    egui::ComboBox::from_id_salt(key)
                        .width(150.0)
                        .height(340.0)
                        .selected_text(spaced(&*value))
                        .show_ui(ui, |ui| {
                            ui.selectable_value(value, String::new(), "–");
                            choices
                                .iter()
                                .for_each(|choice| _ = ui.selectable_value(value, choice.clone(), spaced(choice)));
                        });
                }
                ui.end_row();
            }
        });
    }
}

/// Shows the open form, if there is one, for the creature in focus.
pub fn show(ctx: &egui::Context, game: &Game, card: &Card, desk: &mut Desk) {
    let Some(mut form) = desk.form.take() else { return };
    let (title, verb) = match form.purpose {
        Purpose::Spell => (format!("A spell for {}", card.token.name), "Aim it"),
        Purpose::Effect => (format!("An effect on {}", card.token.name), "Grant it"),
        Purpose::Dive => ("A long dive".into(), "Go"),
    };
    let (mut is_open, mut is_done) = (true, false);
    let window = egui::Window::new(title).id("form".into()).collapsible(false).resizable(false).fade_in(false);
    window.anchor(Align2::CENTER_CENTER, Vec2::ZERO).open(&mut is_open).show(ctx, |ui| {
        form.edit(ui);
        is_done = ui.button(verb).clicked();
    });
    if is_done {
        let line = form.line(&card.sheet.id);
        if form.purpose == Purpose::Spell {
            let aim = if form.value("area").is_empty() { Aim::Creature } else { Aim::Anywhere };
            let offer =
                Offer { group: Group::Spells, label: form.value("name").into(), detail: String::new(), line, aim };
            return card_actions::take_up(game, card, &offer, desk);
        }
        match Request::parse(&line) {
            Some(Err(problem)) => desk.tell(problem),
            request => return desk.outbox.extend(request.and_then(Result::ok)),
        }
    }
    desk.form = is_open.then_some(form);
}
