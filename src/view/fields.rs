//! The numbers on a creature's card that its game uses, each with the key that `set` changes it by.

use strum::VariantArray;

use super::signed;
use crate::battle::{Ability, Battle, Id, Resources, RuleSetName, Turn, Vitals};
use crate::rules::segments::motion;

/// A label, a key and a value.
pub type Field = (&'static str, &'static str, String);

fn field(label: &'static str, key: &'static str, value: impl ToString) -> Field {
    (label, key, value.to_string())
}

fn optional(label: &'static str, key: &'static str, value: Option<impl ToString>) -> Field {
    (label, key, value.map_or_else(|| "default".to_owned(), |value| value.to_string()))
}

/// `set` splits a list at spaces too, so each name is one word.
fn list(key: &'static str, names: &[String]) -> Field {
    let words: Vec<String> = names.iter().map(|name| name.replace(' ', "-")).collect();
    (key, key, if words.is_empty() { "none".to_owned() } else { words.join(", ") })
}

/// The one that stands beside hit points, air, armor class and depth.
pub(super) fn tile(battle: &Battle, who: Id) -> Field {
    let sheet = battle.sheet(who);
    match battle.numbers().descending_armor {
        true => field("THAC0", "thac0", sheet.thac0),
        false => field("SWIM", "swim", signed(sheet.swim)),
    }
}

pub(super) fn rows(battle: &Battle, who: Id) -> Vec<Vec<Field>> {
    let (sheet, speed) = (battle.sheet(who), battle.sheet(who).speed);
    let score = |ability: &'static Ability| field(ability.as_ref(), ability.as_ref(), sheet.score(*ability));
    let (most_hp, reach) = (field("max hp", "max_hp", sheet.hp), field("reach", "reach", battle.reach(who).0));
    let initiative = battle.get::<Turn>(who).initiative.or(sheet.initiative.map(i32::from));
    let initiative = optional("initiative", "initiative", initiative);
    let speeds = vec![
        field("land, ft", "speed.land", speed.land),
        field("swim, ft", "speed.swim", speed.swim),
        field("fly, ft", "speed.fly", speed.fly),
        field("climb, ft", "speed.climb", speed.climb),
    ];
    let mut rows: Vec<Vec<Field>> = vec![Ability::VARIANTS.iter().map(score).collect()];
    match battle.rules().name {
        RuleSetName::Segments => rows.extend([
            vec![most_hp, reach, initiative],
            vec![
                field("dex mod", "dex_mod", sheet.dex_mod),
                field("open doors", "open_doors", sheet.open_doors),
                field("buoyancy", "buoyancy_class", motion::buoyancy_class(battle, who)),
            ],
            vec![list("weapons", &sheet.weapons)],
        ]),
        RuleSetName::Classic => rows.extend([
            vec![most_hp, reach, field("load, cn", "encumbrance", sheet.encumbrance), initiative],
            vec![
                optional("ancestry", "ancestry", sheet.ancestry),
                optional("background", "background", sheet.background),
            ],
            speeds,
        ]),
        name @ (RuleSetName::House | RuleSetName::Book | RuleSetName::ThreeAction) => {
            let nonlethal = field("nonlethal", "nonlethal", battle.get::<Vitals>(who).nonlethal);
            rows.push(vec![most_hp, nonlethal, optional("flat AC", "flat_footed", sheet.flat_footed), reach]);
            let (fort, climb) = (field("fort", "fort", sheet.fort), field("climb", "climb", sheet.climb));
            rows.extend([vec![fort, climb, field("init bonus", "init", sheet.init), initiative], combat(battle, who)]);
            if name == RuleSetName::ThreeAction {
                rows.push(vec![
                    field("level", "level", sheet.level),
                    field("perception", "perception", sheet.perception),
                    field("max mana", "mana", sheet.mana),
                    optional("role", "role", sheet.role),
                ]);
            }
            rows.push(speeds);
        }
    }
    rows.push(vec![field("side", "side", sheet.side.name()), list("subtypes", &sheet.subtypes)]);
    rows
}

fn combat(battle: &Battle, who: Id) -> Vec<Field> {
    let (sheet, numbers) = (battle.sheet(who), battle.numbers());
    let mut row = vec![
        field("ref", "ref", sheet.reflex),
        field("will", "will", sheet.will),
        field("bab", "bab", sheet.bab),
        field("cmb", "cmb", sheet.cmb),
        field("cmd", "cmd", sheet.cmd),
    ];
    if numbers.hero_points {
        let label = if numbers.surges { "surges" } else { "hero" };
        row.push(field(label, "hero_points", battle.get::<Resources>(who).hero_points));
    }
    row
}
