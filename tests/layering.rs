//! Imports run one way only, as `docs/architecture.md` sets out.

use std::fs;
use std::path::Path;

const LAYERS: [(&str, &[&str]); 12] = [
    ("space", &[]),
    ("battle", &["space"]),
    ("generate", &["space", "battle"]),
    ("rules", &["space", "battle"]),
    ("view", &["space", "battle", "rules"]),
    ("foresight", &["space", "battle", "rules", "view"]),
    ("files", &["space", "battle", "rules", "view"]),
    ("game", &["space", "battle", "rules", "view", "foresight", "files"]),
    ("board", &["space", "view"]),
    ("panels", &["space", "battle", "view", "foresight", "files", "generate", "game", "board"]),
    ("app", &["board", "files", "game", "panels"]),
    ("export", &["view", "files", "app", "board", "game"]),
];
/// It may use anything.
const TOP: &str = "cli";
const DRAWING: [&str; 4] = ["board", "panels", "app", "export"];

/// The first name after each `prefix`, and each name of a braced list there.
fn names_after<'a>(source: &'a str, prefix: &str) -> Vec<&'a str> {
    let name = |text: &'a str| {
        text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or("")
    };
    let names = |rest: &'a str| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap_or("").split(',').map(name).collect(),
        None => vec![name(rest)],
    };
    source.split(prefix).skip(1).flat_map(names).filter(|name| !name.is_empty()).collect()
}

fn breaches(layer: &str, source: &str) -> Vec<String> {
    let Some((_, allowed)) = LAYERS.iter().find(|(name, _)| *name == layer) else {
        return vec!["a layer that is not in the table".into()];
    };
    let is_layer = |name: &&str| *name == TOP || LAYERS.iter().any(|(layer, _)| layer == name);
    let mut used = names_after(source, "crate::");
    used.extend(names_after(source, "super::super::"));
    let mut found: Vec<String> = used
        .into_iter()
        .filter(is_layer)
        .filter(|name| *name != layer && !allowed.contains(name))
        .map(String::from)
        .collect();
    if !DRAWING.contains(&layer) {
        found.extend(
            names_after(source, "bevy::")
                .into_iter()
                .filter(|&part| (layer, part) != ("battle", "ecs"))
                .map(|part| format!("bevy::{part}")),
        );
        found.extend(source.contains("egui").then(|| "egui".into()));
    }
    if ["space", "battle", "rules"].contains(&layer) {
        found.extend(["f32", "std::time"].into_iter().filter(|word| source.contains(word)).map(String::from));
    }
    // The players' picture is drawn from here, so it must not even be able to name the GM's view.
    found.extend((layer == "board" && source.contains("GmView")).then(|| "GmView".into()));
    found
}

fn sources(folder: &Path) -> Vec<std::path::PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_import_runs_against_the_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut checked = 0;
    for path in sources(&root).iter().filter(|path| path.parent() != Some(&root)) {
        let layer = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let found = if layer == TOP { Vec::new() } else { breaches(layer, &fs::read_to_string(path).unwrap()) };
        assert!(found.is_empty(), "{} uses {found:?}", path.display());
        checked += 1;
    }
    assert!(checked > 50, "only {checked} files were read");
}

#[test]
fn a_breach_would_be_noticed() {
    assert_eq!(breaches("board", "use crate::{view, game};"), ["game"]);
    assert_eq!(breaches("rules", "let x = crate::view::counted(); use bevy::math::Vec2;"), ["view", "bevy::math"]);
}
