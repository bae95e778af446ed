//! The numbers of a creature that change in play, each value editable in place.

use bevy_egui::egui::{Id, Ui};

use super::Desk;
use super::widgets::{choice, field, share_of_row};
use crate::battle::Zone;
use crate::view::Card;

pub fn show(ui: &mut Ui, id: Id, card: &Card, desk: &mut Desk) {
    let sheet = &card.sheet;
    let text = |value: &dyn ToString| value.to_string();
    ui.spacing_mut().item_spacing = [4.0, 4.0].into();
    for row in &card.numbers {
        ui.horizontal(|ui| {
            let width = share_of_row(ui, row.len());
            for (label, key, value) in row {
                field(ui, width, id, label, value).into_iter().for_each(|value| desk.set(&sheet.id, key, value));
            }
        });
    }
    let choices = [
        ("size", choice(ui, "Size", sheet.size).map(|size| text(&size))),
        ("breathes", choice(ui, "Breathes", sheet.breathes()).map(|breathes| text(&breathes))),
        ("load", card.has_swim_checks.then(|| choice(ui, "Load", sheet.load)).flatten().map(|load| text(&load))),
        ("armor", card.has_swim_checks.then(|| choice(ui, "Armor", sheet.armor)).flatten().map(|armor| text(&armor))),
        (
            "native_zone",
            (sheet.is_sea_born() && card.has_swim_checks)
                .then(|| choice(ui, "Native zone", sheet.native_zone.unwrap_or(Zone::Sunlight)))
                .flatten()
                .map(|zone| text(&zone)),
        ),
        ("dice", choice(ui, "Dice", sheet.dice).map(|dice| text(&dice))),
        ("emblem", choice(ui, "Emblem", card.token.emblem).map(|emblem| text(&emblem))),
    ];
    for (key, value) in choices {
        value.into_iter().for_each(|value| desk.set(&sheet.id, key, value));
    }
    if ui.button("Restore its uses").clicked() {
        desk.set(&sheet.id, "uses", "full");
    }
}
