//! The numbers of a creature that change in play, each value editable in place.

use bevy_egui::egui::{Id, Ui};
use strum::VariantArray;

use super::Desk;
use super::widgets::{choice, field, share_of_row};
use crate::battle::{Ability, Zone};
use crate::view::Card;

pub fn show(ui: &mut Ui, id: Id, card: &Card, desk: &mut Desk) {
    let (sheet, speed) = (&card.sheet, card.sheet.speed);
    let text = |value: &dyn ToString| value.to_string();
    let optional = |value: Option<i32>| value.map_or("default".into(), |value| value.to_string());
    let rows: [Vec<(&str, &str, String)>; 6] = [
        Ability::VARIANTS
            .iter()
            .map(|ability| (ability.as_ref(), ability.as_ref(), text(&sheet.score(*ability))))
            .collect(),
        vec![
            ("max hp", "max_hp", text(&sheet.hp)),
            ("nonlethal", "nonlethal", text(&card.vitals.nonlethal)),
            ("flat AC", "flat_footed", optional(sheet.flat_footed.map(i32::from))),
            ("reach", "reach", text(&sheet.reach().0)),
        ],
        vec![
            ("fort", "fort", text(&sheet.fort)),
            ("climb", "climb", text(&sheet.climb)),
            ("init bonus", "init", text(&sheet.init)),
            ("initiative", "initiative", optional(card.initiative.or(sheet.initiative.map(i32::from)))),
        ],
        vec![
            ("ref", "ref", text(&sheet.reflex)),
            ("will", "will", text(&sheet.will)),
            ("bab", "bab", text(&sheet.bab)),
            ("cmb", "cmb", text(&sheet.cmb)),
            ("cmd", "cmd", text(&sheet.cmd)),
            ("hero", "hero_points", text(&card.hero_points)),
        ],
        vec![
            ("land, ft", "speed.land", text(&speed.land)),
            ("swim, ft", "speed.swim", text(&speed.swim)),
            ("fly, ft", "speed.fly", text(&speed.fly)),
            ("climb, ft", "speed.climb", text(&speed.climb)),
        ],
        vec![
            ("side", "side", text(&sheet.side.name())),
            ("subtypes", "subtypes", if sheet.subtypes.is_empty() { "none".into() } else { sheet.subtypes.join(", ") }),
        ],
    ];
    ui.spacing_mut().item_spacing = [4.0, 4.0].into();
    for row in rows {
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
        ("load", choice(ui, "Load", sheet.load).map(|load| text(&load))),
        ("armor", choice(ui, "Armor", sheet.armor).map(|armor| text(&armor))),
        (
            "native_zone",
            sheet
                .is_sea_born()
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
