//! Creatures and powers as tables, with every key that has its default left out.

use toml_edit::{Array, Table};

use super::keys::Keys;
use crate::battle::{Attack, Power, Sheet, Speeds};

pub(super) fn tables(sheets: &[Sheet]) -> Vec<Table> {
    let usual = Sheet::default();
    let usual_keys = Keys::of(&usual);
    let table = |sheet: &Sheet| {
        let dr = sheet
            .dr
            .as_ref()
            .map(|dr| Keys::default().with("amount", dr.amount).with_unless("unless", dr.unless.as_slice(), &[]));
        Keys::of(sheet)
            .beyond(&usual_keys)
            // A speed that the table leaves out is one that the creature lacks.
            .shortened("speed", Keys::unlike(&sheet.speed, &Speeds::default()))
            .shortened("senses", Keys::unlike(&sheet.senses, &usual.senses))
            .shortened("attacks", sheet.attacks.iter().map(attack).collect::<Array>())
            .shortened("spells", powers(&sheet.spells))
            .shortened("abilities", powers(&sheet.abilities))
            .shortened("dr", dr.unwrap_or_default())
            .into_table()
    };
    sheets.iter().map(table).collect()
}

fn attack(attack: &Attack) -> Keys {
    let optional = Keys::of(&Attack::plain(String::new())).without(&["name", "damage", "type"]);
    Keys::of(attack).beyond(&optional).shortened("riders", powers(&attack.riders))
}

pub(super) fn power(power: &Power) -> Keys {
    Keys::unlike(power, &Power::default())
}

fn powers(powers: &[Power]) -> Array {
    powers.iter().map(power).collect()
}
