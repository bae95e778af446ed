//! House rules in a file of their own. It is a scene with nothing in it but its name, game and overrides.

use std::path::Path;

use toml_edit::DocumentMut;

use super::keys::Keys;
use super::write_toml;
use crate::battle::{Command, Rules};
use crate::files::scene::FORMAT;
use crate::files::{Problems, open_scene, usual_rules};

pub fn save_rule_set(rules: &Rules, path: &Path) -> Result<(), Problems> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut table = Keys::default().with("format", FORMAT).with("name", name).with("rules", rules.name).into_table();
    table.insert("overrides", Keys::unlike(&rules.numbers, &usual_rules(rules.name).numbers).into_table().into());
    write_toml(path, &DocumentMut::from(table).to_string())
}

/// The commands that turn the rules in play into those of a rule set's file, or of any scene's.
pub fn adopting_rule_set(now: &Rules, path: &Path) -> Result<Vec<Command>, Problems> {
    let wanted = open_scene(path)?.scene.rules;
    let switch = (wanted.name != now.name).then_some(Command::Rules(wanted.name));
    let from = if switch.is_some() { &usual_rules(wanted.name) } else { now };
    let changes = Keys::unlike(&wanted.numbers, &from.numbers).into_pairs();
    Ok(switch.into_iter().chain(changes.map(|(key, value)| Command::Rule { key, value })).collect())
}
