//! Small forms that write one command: an improvised spell, the GM's own effect, a long dive, and a sketch's numbers.

use bevy_egui::egui::{self, Grid, Key, TextEdit, Ui};
use strum::VariantArray;
use toml::{Table, Value};

use super::widgets::{dialog, muted, type_over};
use super::{Desk, card_actions, dive};
use crate::battle::{Command, Cost, DamageType, Nature, Request, Save, Shape, Stat, Touch};
use crate::game::Game;
use crate::space::Feet;
use crate::view::{Aim, Card, Group, Offer, spaced};

#[derive(Clone)]
struct Field {
    key: &'static str,
    label: &'static str,
    /// Empty for free text. A single one is a box to tick.
    choices: Vec<String>,
    /// Left empty, the key is left out.
    value: String,
}

#[derive(Clone, PartialEq)]
enum Purpose {
    Spell,
    Effect,
    Dive,
    /// For every sketch of this name, before the command that needs them.
    Numbers(String, Request),
}

#[derive(Clone)]
pub struct Form {
    purpose: Purpose,
    fields: Vec<Field>,
    /// Its first field has not had the keyboard yet.
    is_fresh: bool,
}

fn text(key: &'static str, label: &'static str, value: &str) -> Field {
    Field { key, label, choices: Vec::new(), value: value.into() }
}

/// Ticked, its value is `word`.
fn flag(key: &'static str, label: &'static str, word: &str, is_ticked: bool) -> Field {
    Field { choices: vec![word.into()], ..text(key, label, if is_ticked { word } else { "" }) }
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
            flag("half", "Half on a save", "true", false),
            text("effect", "Effect", ""),
            text("duration", "Rounds, or 10m", ""),
        ];
        Self { purpose: Purpose::Spell, fields, is_fresh: true }
    }

    pub fn effect() -> Self {
        let fields = vec![
            text("name", "Name", ""),
            text("duration", "Rounds, or 10m", ""),
            one_of::<Stat>("stat", "It changes"),
            text("change", "By", ""),
            text("note", "Reminder", ""),
        ];
        Self { purpose: Purpose::Effect, fields, is_fresh: true }
    }

    pub fn numbers(name: &str, waiting: Request) -> Self {
        let fields = [
            ("hp", "Hit points", "20"),
            ("ac", "AC", "14"),
            ("saves", "Saves", "3"),
            ("bonus", "Attack bonus", "4"),
            ("damage", "Its damage", "1d8+2"),
            ("swim", "Swim speed, ft", "30"),
        ];
        Self {
            purpose: Purpose::Numbers(name.into(), waiting),
            is_fresh: true,
            fields: fields.map(|(key, label, value)| text(key, label, value)).into(),
        }
    }

    fn numbers_for(&self, who: &str) -> Vec<Command> {
        let attack = format!(
            "[{{ name = 'attack', bonus = {}, damage = {}, type = 'piercing', kind = 'natural' }}]",
            self.value("bonus"),
            Value::from(self.value("damage"))
        );
        let plain = [
            ("max_hp", "hp"),
            ("ac", "ac"),
            ("cmd", "ac"),
            ("cmb", "bonus"),
            ("fort", "saves"),
            ("ref", "saves"),
            ("will", "saves"),
            ("speed.swim", "swim"),
        ];
        let plain = plain.map(|(key, field)| Command::set(who, key, self.value(field)));
        plain.into_iter().chain([Command::set(who, "attacks", attack), Command::set(who, "sketch", false)]).collect()
    }

    pub fn dive(goal: Feet) -> Self {
        let fields = vec![
            text("depth", "To depth, ft", &goal.0.to_string()),
            flag("staged", "Stop to adapt", "staged", true),
            flag("anyway", "After damage, go on", "anyway", false),
        ];
        Self { purpose: Purpose::Dive, fields, is_fresh: true }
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
            Purpose::Numbers(..) => String::new(),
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
            Purpose::Dive => {
                format!("{} descend {} {}", self.value("anyway"), self.value("depth"), self.value("staged"))
            }
        }
    }

    fn edit(&mut self, ui: &mut Ui) {
        Grid::new("fields").show(ui, |ui| {
            let columns = if self.fields.len() > 8 { 2 } else { 1 };
            for (nth, Field { key, label, choices, value }) in (1..).zip(&mut self.fields) {
                ui.label(muted(*label));
                if choices.is_empty() {
                    let field = ui.add_sized([150.0, 22.0], TextEdit::singleline(value));
                    let is_idle = ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx());
                    if nth == 1 && is_idle && (std::mem::take(&mut self.is_fresh) || value.is_empty()) {
                        type_over(ui, field.id, value);
                    }
                } else if let [word] = &choices[..] {
                    let mut is_ticked = !value.is_empty();
                    if ui.checkbox(&mut is_ticked, "").changed() {
                        *value = if is_ticked { word.clone() } else { String::new() };
                    }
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
                if nth % columns == 0 {
                    ui.end_row();
                }
            }
        });
    }
}

/// Shows the open form, if there is one, for the creature in focus.
pub fn show(ctx: &egui::Context, game: &Game, card: &Card, desk: &mut Desk) {
    let Some(mut form) = desk.form.take() else { return };
    let (title, verb) = match &form.purpose {
        Purpose::Numbers(name, _) => (format!("{name} needs its numbers now"), "Go on (Enter)"),
        Purpose::Spell => (format!("A spell for {}", card.token.name), "Aim it"),
        Purpose::Effect => (format!("An effect on {}", card.token.name), "Grant it"),
        Purpose::Dive => ("A long dive".into(), "Go"),
    };
    let mut is_done = false;
    let is_open = dialog(ctx, &title, |ui| {
        form.edit(ui);
        if form.purpose == Purpose::Dive {
            if let Some(Ok(Request::Do(command))) = Request::parse(&form.line(&card.sheet.id)) {
                dive::prospects(ui, game, command, desk);
            }
            ui.label(muted(match form.value("anyway") {
                "" => "It stops when someone takes damage or is out of air.",
                _ => "It still stops when someone is at half hp, down or out of air.",
            }));
        }
        is_done = ui.button(verb).clicked() || ui.input(|input| input.key_pressed(Key::Enter));
    });
    if is_done && form.purpose == Purpose::Dive {
        desk.last_dive = Some(form.clone());
    }
    if let (true, Purpose::Numbers(name, waiting)) = (is_done, &form.purpose) {
        let sketches = game.battle().sheets().filter(|sheet| sheet.sketch && sheet.name() == name);
        desk.send_all(sketches.flat_map(|sheet| form.numbers_for(&sheet.id)));
        return desk.outbox.push(waiting.clone());
    }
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
