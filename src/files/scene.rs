//! The scene file: its heading, rules, water and creatures. `map` reads the place.

use std::collections::BTreeSet;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::reader::{Node, Reader};
use super::{Problems, bundled, folder_of, map, pack, pictures, read_text};
use crate::battle::{
    Effect, FogMode, Library, Numbers, Pictures, Power, RuleSetName, Rules, Scene, Setup, Sheet, Water, id_from,
    nearest,
};
use crate::rules::{route, sets, with_doors_open};
use crate::space::Terrain;

pub(super) const FORMAT: u32 = 1;
const SECTIONS: [&str; 22] = [
    "format",
    "name",
    "notes",
    "rules",
    "fog",
    "overrides",
    "map",
    "water",
    "terrain",
    "current",
    "wall",
    "door",
    "light",
    "prop",
    "creature",
    "effect",
    "spell",
    "area",
    "whirlpool",
    "pin",
    "illusion",
    "picture",
];

pub struct Loaded {
    pub scene: Scene,
    pub warnings: Problems,
    /// What the scene was read from, so that saving can keep its comments.
    pub text: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Heading {
    format: Option<u32>,
    name: Option<String>,
    #[serde(default)]
    notes: String,
    #[serde(default)]
    rules: RuleSetName,
    #[serde(default)]
    fog: FogMode,
}

/// Opens a scene file, or the bundled scene of that name if there is no such file.
pub fn open_scene(path: &Path) -> Result<Loaded, Problems> {
    match bundled::SCENES.iter().find(|scene| path == Path::new(scene.key) && !path.is_file()) {
        Some(scene) => parse_scene(scene.key, scene.text),
        None if pack::is_pack(path) => pack::read_pack(path),
        None => {
            let file = path.display().to_string();
            let text = read_text(path)?;
            if text.trim().is_empty() {
                return Err(Problems::one(&file, None, "the file is empty".into()));
            }
            let mut loaded = parse_scene(&file, &text)?;
            for message in pictures::load_pictures(&mut loaded.scene, folder_of(path)) {
                loaded.warnings.warn(&file, None, message);
            }
            Ok(loaded)
        }
    }
}

/// `file` names the text in problems.
pub fn parse_scene(file: &str, text: &str) -> Result<Loaded, Problems> {
    // TOML would keep the other line end inside a text of several lines.
    let plain = text.replace("\r\n", "\n");
    let (mut reader, mut root) = Reader::parse(file, &plain)?;
    let heading = read_heading(&mut reader, &mut root);
    // The rest of a newer file would only give misleading errors.
    if heading.as_ref().is_some_and(|heading| heading.format > Some(FORMAT)) {
        return reader.finish().and(Err(Problems::default()));
    }
    for key in root.keys().filter(|key| !SECTIONS.contains(&key.get_ref().as_ref())) {
        let hint = nearest(key.get_ref(), SECTIONS)
            .map_or(format!("use one of: {}", SECTIONS.join(", ")), |near| format!("did you mean `{near}`?"));
        reader.error(key.span().start, format!("unknown key `{}`; {hint}", key.get_ref()));
    }
    let rules = heading.as_ref().map(|heading| heading.rules).unwrap_or_default();
    let numbers = read_numbers(&mut reader, rules, root.remove("overrides"));
    let library = read_library(&mut reader, &mut root);
    let water = root.remove("water").and_then(|node| reader.table::<Water>(node));
    if let Some((water, fault)) = water.as_ref().and_then(|water| Some((water, water.value.fault()?))) {
        reader.error(water.at("visibility"), fault);
    }
    let (seabed, open_doors, areas) = map::read(&mut reader, &mut root, &library);
    let terrain = Terrain::new(seabed);
    let at_the_start = with_doors_open(&terrain, &open_doors);
    let creatures = read_creatures(&mut reader, &mut root, &at_the_start, &library, numbers.as_ref());
    let warnings = reader.finish()?;

    let (Some(heading), Some(numbers)) = (heading, numbers) else { return Err(warnings) };
    let stem = || Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (name, water) = (heading.name.unwrap_or_else(stem), water.map(|water| water.value).unwrap_or_default());
    let setup = Setup { name, notes: heading.notes, fog: heading.fog, water, areas, open_doors };
    let rules = Rules { name: rules, numbers: numbers.into(), library: library.into() };
    Ok(Loaded {
        scene: Scene { setup, rules, terrain, pictures: Pictures::default(), creatures },
        warnings,
        text: text.into(),
    })
}

/// A rule set with no changes.
pub fn usual_rules(name: RuleSetName) -> Rules {
    let scene = parse_scene("the rules", &format!("rules = '{name}'\nmap.radius = 0"));
    scene.unwrap_or_else(|problems| unreachable!("the built-in rules are tested: {problems}")).scene.rules
}

fn read_heading(reader: &mut Reader, root: &mut DeTable) -> Option<Heading> {
    let keys: DeTable =
        ["format", "name", "notes", "rules", "fog"].iter().filter_map(|&key| root.remove_entry(key)).collect();
    let entry = reader.table::<Heading>(Spanned::new(0..0, DeValue::Table(keys)))?;
    match entry.value.format {
        None | Some(FORMAT) => {}
        Some(0) => reader.error(entry.at("format"), format!("there is no format 0; write format = {FORMAT}")),
        Some(newer) => {
            reader.error(entry.at("format"), format!("format {newer} is newer than this Fathom reads; update Fathom"))
        }
    }
    Some(entry.value)
}

/// The rule set's numbers, under the scene's overrides.
fn read_numbers(reader: &mut Reader, rules: RuleSetName, overrides: Option<Node>) -> Option<Numbers> {
    let mut overrides = overrides.unwrap_or_else(|| Spanned::new(0..0, DeValue::Table(DeTable::new())));
    let defaults: Result<Vec<_>, _> = sets::number_files(rules).iter().map(|text| DeTable::parse(text)).collect();
    let defaults = reader.require(0, defaults.map_err(|error| error.to_string()))?;
    if let DeValue::Table(table) = overrides.get_mut() {
        for (key, value) in defaults.into_iter().flat_map(Spanned::into_inner) {
            if !table.contains_key(&key) {
                // These come from another text, so their spans must not claim any of the scene's.
                table.insert(Spanned::new(0..0, key.into_inner()), unplaced(value));
            }
        }
    }
    Some(reader.table(overrides)?.value)
}

/// The built-in effects and spells, then the scene's own.
fn read_library(reader: &mut Reader, root: &mut DeTable) -> Library {
    const MOST: usize = 1_000;
    let mut library: Library =
        reader.require(0, toml::from_str(sets::LIBRARY).map_err(|error| error.to_string())).unwrap_or_default();
    for entry in reader.tables::<Effect>(root, "effect", MOST) {
        entry.value.fault().into_iter().for_each(|fault| reader.error(entry.at("name"), fault));
        library.effects.push(entry.value.into());
    }
    for entry in reader.tables::<Power>(root, "spell", MOST) {
        let fault = entry.value.fault_with(&library);
        fault.into_iter().for_each(|fault| reader.error(entry.at("name"), fault));
        library.spells.push(entry.value);
    }
    library
}

fn unplaced(node: Node) -> Node {
    let value = match node.into_inner() {
        DeValue::Array(nodes) => DeValue::Array(nodes.into_iter().map(unplaced).collect()),
        DeValue::Table(table) => DeValue::Table(
            table.into_iter().map(|(key, value)| (Spanned::new(0..0, key.into_inner()), unplaced(value))).collect(),
        ),
        plain => plain,
    };
    Spanned::new(0..0, value)
}

fn read_creatures(
    reader: &mut Reader,
    root: &mut DeTable,
    terrain: &Terrain,
    library: &Library,
    numbers: Option<&Numbers>,
) -> Vec<Sheet> {
    let mut entries = reader.tables::<Sheet>(root, "creature", Scene::MOST_CREATURES);
    let mut ids = BTreeSet::new();
    for entry in entries.iter().filter(|entry| !entry.value.id.is_empty()) {
        if !ids.insert(entry.value.id.to_lowercase()) {
            reader.error(entry.at("id"), format!("the id `{}` is taken; give each creature its own", entry.value.id));
        }
    }
    for entry in &mut entries {
        if entry.value.id.is_empty() {
            entry.value.id = unused_id(&entry.value.name, &mut ids);
        }
        let sheet = &entry.value;
        for (key, rule) in sheet.faults(library) {
            reader.error(entry.at(key), rule);
        }
        if let Some(fault) = numbers.and_then(|numbers| sheet.weapon_fault(numbers)) {
            reader.error(entry.at("weapons"), fault);
        }
        if let Err(problem) = route::room_for(terrain, sheet.name(), sheet.body_at(sheet.at))
            && !entry.is_partial
        {
            let mend = if entry.has("at") { "move it" } else { "give it `at = [q, r, depth]`" };
            reader.error(entry.at("at"), format!("{problem}; {mend}"));
        }
    }
    entries.into_iter().map(|entry| entry.value).collect()
}

/// An id made from a name, numbered if need be.
pub(super) fn unused_id(name: &str, taken: &mut BTreeSet<String>) -> String {
    let stem = id_from(name);
    let mut candidates = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}{number}")));
    candidates.find(|id| taken.insert(id.clone())).unwrap_or(stem)
}
