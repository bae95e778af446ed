//! The whole of a creature, each key editable. Every change is a `set` command.

use bevy_egui::egui::{self, Id, ScrollArea, Ui, Vec2};
use strum::VariantArray;
use toml::Value;

use super::errands::{Errand, Purpose};
use super::widgets::{self, choice_among, field, heading, muted, share_of_row, switch, tabs};
use super::{Desk, Shared};
use crate::battle::{
    Armor, Attack, AttackKind, Breathes, Buoyancy, Cost, DamageType, Emblem, Library, Load, Nature, Power, Role,
    Roller, Save, Shape, Size, Touch, Trigger, Zone,
};
use crate::board::theme;
use crate::files::library::Shelf;
use crate::view::{Card, spaced};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Numbers,
    Body,
    Attacks,
    Powers,
    Seeming,
}

/// One table of the sheet, and the dotted path to it.
struct Keys<'a> {
    who: &'a str,
    path: String,
    table: &'a Value,
    desk: &'a mut Desk,
}

/// As it would be typed.
fn typed(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) if !text.is_empty() => text.clone(),
        Some(Value::Array(items)) if !items.is_empty() => {
            items.iter().map(|item| typed(Some(item))).collect::<Vec<_>>().join(", ")
        }
        Some(Value::Table(pairs)) if !pairs.is_empty() => {
            pairs.iter().map(|(key, value)| format!("{key} {value}")).collect::<Vec<_>>().join(", ")
        }
        Some(value @ (Value::Integer(_) | Value::Boolean(_))) => value.to_string(),
        _ => "–".into(),
    }
}

impl Keys<'_> {
    fn get(&self, key: &str) -> Option<&Value> {
        key.split('.').try_fold(self.table, |outer, part| outer.get(part))
    }

    fn set(&mut self, key: &str, value: impl ToString) {
        // On the sheet, `hp` is the most that it has.
        let key = if self.path.is_empty() && key == "hp" { "max_hp".into() } else { format!("{}{key}", self.path) };
        self.desk.set(self.who, &key, value);
    }

    /// A row of fields. A dash clears one, and a table is typed as `cold 10, fire 5`.
    fn fields(&mut self, ui: &mut Ui, keys: &[&str]) {
        ui.horizontal(|ui| {
            let width = share_of_row(ui, keys.len());
            for key in keys {
                let label = key.rsplit('.').next().unwrap_or(key).replace('_', " ");
                let Some(text) =
                    field(ui, width, Id::new(("editor", self.who, &self.path, key)), &label, typed(self.get(key)))
                else {
                    continue;
                };
                let pair = |pair: &str| {
                    pair.trim()
                        .rsplit_once(' ')
                        .map(|(name, number)| format!("{} = {number}", Value::from(name.to_lowercase())))
                };
                match self.get(key) {
                    _ if ["-", "–"].contains(&text.as_str()) => self.set(key, "default"),
                    Some(Value::Table(_)) => self
                        .set(key, format!("{{ {} }}", text.split(',').filter_map(pair).collect::<Vec<_>>().join(", "))),
                    _ => self.set(key, text),
                }
            }
        });
    }

    fn switches(&mut self, ui: &mut Ui, keys: &[(&str, &str)]) {
        ui.horizontal_wrapped(|ui| {
            for &(key, hint) in keys {
                let label = key.rsplit('.').next().unwrap_or(key).replace('_', " ");
                switch(ui, &label, hint, self.get(key).and_then(Value::as_bool).unwrap_or(false))
                    .into_iter()
                    .for_each(|on| self.set(key, on));
            }
        });
    }

    fn choices(&mut self, ui: &mut Ui, keys: &[(&str, Vec<String>)]) {
        for row in keys.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, (key, words)) in columns.iter_mut().zip(row) {
                    let now = words.iter().position(|word| self.get(key).and_then(Value::as_str) == Some(word));
                    let (options, name) =
                        ([None].into_iter().chain((0..words.len()).map(Some)), |nth: Option<usize>| {
                            nth.map_or("–".into(), |nth| spaced(&words[nth]))
                        });
                    let chosen = ui
                        .push_id((&self.path, key), |ui| choice_among(ui, &key.replace('_', " "), now, options, name))
                        .inner;
                    chosen.into_iter().for_each(|nth| self.set(key, nth.map_or("default", |nth| &words[nth])));
                }
            });
        }
    }

    /// Each table of a list, with buttons to delete it and to add another.
    fn list(&mut self, ui: &mut Ui, key: &str, noun: &str, blank: impl serde::Serialize, edit: fn(&mut Ui, &mut Keys)) {
        let items = self.table.get(key).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        for (index, item) in items.iter().enumerate() {
            let path = format!("{}{key}.{}.", self.path, index + 1);
            egui::CollapsingHeader::new(typed(item.get("name"))).id_salt(&path).default_open(items.len() == 1).show(
                ui,
                |ui| {
                    edit(ui, &mut Keys { who: self.who, path, table: item, desk: self.desk });
                    if ui.button(format!("Delete this {noun}")).clicked() {
                        self.set(key, Value::Array([&items[..index], &items[index + 1..]].concat()));
                    }
                },
            );
        }
        if ui.button(format!("+ {noun}")).clicked() {
            self.append(key, blank);
        }
    }

    fn append(&mut self, key: &str, item: impl serde::Serialize) {
        let items = self.table.get(key).and_then(Value::as_array).into_iter().flatten().cloned();
        self.set(key, Value::Array(items.chain(Value::try_from(item)).collect()));
    }
}

fn words<T: VariantArray + ToString>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}

fn blank_power(name: &str) -> Power {
    Power { name: name.into(), ..Power::default() }
}

fn numbers(ui: &mut Ui, keys: &mut Keys) {
    keys.fields(ui, &["name", "id", "side", "group", "owner"]);
    keys.fields(ui, &["level", "hp", "ac", "touch", "flat_footed", "init"]);
    keys.fields(ui, &["str", "dex", "con", "int", "wis", "cha"]);
    keys.fields(ui, &["fort", "ref", "will", "bab", "cmb", "cmd"]);
    keys.fields(ui, &["swim", "climb", "perception", "caster_level", "concentration"]);
    keys.fields(ui, &["skills", "feats"]);
    keys.fields(ui, &["resist", "immune", "vulnerable"]);
    match keys.get("dr") {
        Some(_) => keys.fields(ui, &["dr.amount", "dr.unless"]),
        None if ui.button("+ damage reduction").clicked() => keys.set("dr", "{ amount = 5 }"),
        None => {}
    }
    keys.choices(ui, &[("role", words::<Role>()), ("dice", words::<Roller>())]);
    keys.switches(ui, &[("morale", "It makes morale checks"), ("leader", "Its death tests its side's morale")]);
}

fn body(ui: &mut Ui, keys: &mut Keys) {
    keys.fields(ui, &["type", "subtypes"]);
    keys.fields(ui, &["height", "reach", "lungs", "light", "glow"]);
    keys.choices(
        ui,
        &[
            ("size", words::<Size>()),
            ("breathes", words::<Breathes>()),
            ("load", words::<Load>()),
            ("armor", words::<Armor>()),
            ("buoyancy", words::<Buoyancy>()),
            ("native_zone", words::<Zone>()),
        ],
    );
    heading(ui, "SPEEDS, IN FEET");
    keys.fields(ui, &["speed.land", "speed.swim", "speed.fly", "speed.climb", "speed.burrow"]);
    heading(ui, "SENSES, IN FEET");
    keys.fields(
        ui,
        &["senses.darkvision", "senses.blindsight", "senses.blindsense", "senses.tremorsense", "senses.scent"],
    );
    keys.switches(
        ui,
        &[
            ("senses.low_light", "It sees in the twilight zone, and twice as far by a lamp"),
            ("senses.keen_scent", "It smells blood at any range"),
            ("senses.see_invisible", ""),
        ],
    );
}

fn attack(ui: &mut Ui, keys: &mut Keys) {
    keys.fields(ui, &["name", "bonus", "damage", "count", "qualities"]);
    keys.fields(ui, &["threat", "multiplier", "reach", "range", "hands", "enhancement"]);
    keys.choices(ui, &[("type", words::<DamageType>()), ("kind", words::<AttackKind>())]);
    keys.switches(ui, &[("underwater", "Water does not hinder it")]);
    keys.list(ui, "riders", "effect on a hit", blank_power("rider"), power);
}

fn power(ui: &mut Ui, keys: &mut Keys) {
    keys.fields(ui, &["name", "level", "uses", "range", "size", "dc"]);
    keys.fields(ui, &["damage", "dice_per_level", "heals", "effect", "duration"]);
    keys.fields(ui, &["note"]);
    keys.choices(
        ui,
        &[
            ("when", words::<Trigger>()),
            ("time", words::<Cost>()),
            ("attack", words::<Touch>()),
            ("save", words::<Save>()),
            ("type", words::<DamageType>()),
            ("nature", words::<Nature>()),
        ],
    );
    // An area is nothing without its size, so the two are set together.
    let (now, shapes) = (keys.get("area").and_then(Value::as_str).map(String::from), words::<Shape>());
    let (options, name) = ([None].into_iter().chain((0..shapes.len()).map(Some)), |nth: Option<usize>| {
        nth.map_or("–".into(), |nth| shapes[nth].clone())
    });
    if let Some((chosen, mut table)) =
        choice_among(ui, "area", shapes.iter().position(|shape| Some(shape) == now.as_ref()), options, name)
            .zip(keys.table.as_table().cloned())
    {
        let size = table.remove("size").unwrap_or(20.into());
        table.remove("area");
        table.extend(
            chosen
                .into_iter()
                .flat_map(|nth| [("area".into(), shapes[nth].clone().into()), ("size".into(), size.clone())]),
        );
        keys.desk.set(keys.who, keys.path.trim_end_matches('.'), Value::Table(table));
    }
    keys.switches(
        ui,
        &[
            ("half", "A save halves it"),
            ("breath", "A breath weapon"),
            ("lasts", "Its area stays"),
            ("conceals", ""),
            ("per_level", "The duration is for each caster level"),
        ],
    );
}

/// One that the rules know needs only its name.
fn known_spells(ui: &mut Ui, keys: &mut Keys, library: &Library) {
    ui.menu_button("+ spell from the rules", |ui| {
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for spell in &library.spells {
                if ui.button(&spell.name).clicked() {
                    keys.append("spells", blank_power(&spell.name));
                }
            }
        });
    });
    ui.label(muted("A spell from the rules keeps their values wherever you leave a dash."));
}

fn seeming(ui: &mut Ui, keys: &mut Keys, shared: &mut Shared) {
    keys.choices(ui, &[("emblem", words::<Emblem>()), ("public_emblem", words::<Emblem>())]);
    ui.horizontal(|ui| {
        shared
            .errands
            .extend(ui.button("Use a picture…").clicked().then(|| Errand::Pick(Purpose::Portrait(keys.who.into()))));
        if keys.get("picture").is_some() && ui.button("Back to its emblem").clicked() {
            keys.set("picture", "default");
        }
    });
    keys.fields(ui, &["public_name"]);
    ui.label(muted("The players are shown the public name and emblem, until the card's button drops the disguise."));
    keys.switches(
        ui,
        &[
            ("hidden", "The players know nothing of it"),
            ("decoy", "An illusion that passes for a creature"),
            ("miniature", "A real figure stands for it"),
        ],
    );
    keys.fields(ui, &["notes"]);
}

pub fn show(ctx: &egui::Context, card: &Card, library: &Library, desk: &mut Desk, shared: &mut Shared) {
    let Some(table) = Value::try_from(&*card.sheet).ok().filter(|_| desk.shows_editor) else { return };
    desk.shows_editor = widgets::dialog(ctx, "Edit the creature", |ui| {
        ui.set_width(620.0);
        let page = ui.data(|data| data.get_temp::<Page>(ui.id())).unwrap_or_default();
        let pages = [
            (Page::Numbers, "Numbers"),
            (Page::Body, "Body and senses"),
            (Page::Attacks, "Attacks"),
            (Page::Powers, "Spells and abilities"),
            (Page::Seeming, "To the players"),
        ];
        tabs(ui, 620.0, page, &pages)
            .into_iter()
            .for_each(|page| _ = ui.data_mut(|data| data.insert_temp(ui.id(), page)));
        let keys = &mut Keys { who: &card.sheet.id, path: String::new(), table: &table, desk };
        ScrollArea::vertical().min_scrolled_height(420.0).max_height(420.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(5.0);
            egui::Frame::new().fill(theme::BACKGROUND).corner_radius(theme::ROUNDING).inner_margin(8).show(ui, |ui| {
                ui.set_min_size(egui::vec2(590.0, 400.0));
                match page {
                    Page::Numbers => numbers(ui, keys),
                    Page::Body => body(ui, keys),
                    Page::Attacks => keys.list(
                        ui,
                        "attacks",
                        "attack",
                        Attack::plain(format!("attack {}", card.sheet.attacks.len() + 1)),
                        attack,
                    ),
                    Page::Powers => {
                        keys.list(ui, "spells", "spell", blank_power("spell"), power);
                        known_spells(ui, keys, library);
                        keys.list(ui, "abilities", "ability", blank_power("ability"), power);
                    }
                    Page::Seeming => seeming(ui, keys, shared),
                }
            });
        });
        ui.horizontal(|ui| {
            shared.errands.extend(
                ui.button("Keep in my library")
                    .clicked()
                    .then(|| Errand::Shelve(Shelf::Library, vec![(*card.sheet).clone()])),
            );
            ui.label(muted("Click a value to change it, and Tab to the next. A dash clears it."));
        });
    });
}
