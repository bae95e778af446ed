//! House rules in a file of their own. It is a scene with nothing in it but its name, game and overrides.

use std::path::Path;

use super::{Problems, open_scene, save};
use crate::battle::{Command, Rules};

pub fn save_rule_set(rules: &Rules, path: &Path) -> Result<(), Problems> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut table = toml::Table::new();
    table.insert("format".into(), 1.into());
    table.insert("name".into(), name.as_ref().into());
    table.insert("rules".into(), rules.name.as_ref().into());
    table.insert("overrides".into(), differences(rules, &super::usual_rules(rules.name)).into());
    save::write_atomically(path, table.to_string().as_bytes())
}

/// The commands that turn the rules in play into those of a rule set's file, or of any scene's.
pub fn adopting_rule_set(now: &Rules, path: &Path) -> Result<Vec<Command>, Problems> {
    let wanted = open_scene(path)?.scene.rules;
    let switch = (wanted.name != now.name).then_some(Command::Rules(wanted.name));
    let from = if switch.is_some() { &super::usual_rules(wanted.name) } else { now };
    let changes = differences(&wanted, from).into_iter();
    Ok(switch.into_iter().chain(changes.map(|(key, value)| Command::Rule { key, value: value.to_string() })).collect())
}

fn differences(rules: &Rules, from: &Rules) -> toml::Table {
    let [mut own, other] = [rules, from].map(|rules| toml::Table::try_from(&*rules.numbers).unwrap_or_default());
    own.retain(|key, value| other.get(key) != Some(value));
    own
}
