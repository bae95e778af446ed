//! `fathom schema`, against the bundled files and the scene reader.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use fathom::files::parse_scene;
use serde_json::{Value, json};

use crate::command_line::{fathom, finish};

fn schema() -> Value {
    let outcome = finish(fathom().arg("schema"), "");
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    serde_json::from_str(&outcome.out).unwrap()
}

fn parsed(text: &str) -> Value {
    toml::from_str(text).unwrap()
}

/// The path of each key that is unknown or missing, and of each value that is not among its choices.
fn misfits(schema: &Value, value: &Value, path: &str) -> Vec<String> {
    let is_a_choice = schema["enum"].as_array().is_none_or(|choices| choices.contains(value));
    if !schema.is_object() || !is_a_choice {
        return vec![path.into()];
    }
    match value {
        Value::Array(items) => items.iter().flat_map(|item| misfits(&schema["items"], item, path)).collect(),
        Value::Object(table) => {
            let others = schema.get("additionalProperties").unwrap_or_else(|| panic!("`{path}` takes any key"));
            let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let missing = required.filter(|key| !table.contains_key(*key)).map(|key| format!("{path}.{key}"));
            let wrong = table.iter().flat_map(|(key, value)| {
                misfits(schema["properties"].get(key).unwrap_or(others), value, &format!("{path}.{key}"))
            });
            missing.chain(wrong).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn every_bundled_file_fits() {
    let (schema, mut checked) = (schema(), 0);
    for folder in ["scenes", "assets/bestiary", "assets/rules"] {
        let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
            let file = parsed(&fs::read_to_string(&path).unwrap());
            let is_numbers = folder == "assets/rules" && !path.ends_with("library.toml");
            let scene = if is_numbers { json!({ "overrides": file }) } else { file };
            let found = misfits(&schema, &scene, "");
            assert!(found.is_empty(), "{}: {found:?}", path.display());
            checked += 1;
        }
    }
    assert!(checked >= 14, "only {checked} files were read");
}

#[test]
fn what_the_reader_refuses_does_not_fit() {
    let schema = schema();
    for (text, path) in [
        ("nmae = 'Reef'", ".nmae"),
        ("rules = 'hose'", ".rules"),
        ("overrides.clam_dc = 5", ".overrides.clam_dc"),
        ("overrides.cone_degrees = 50", ".overrides.cone_degrees"),
        ("current = [{ toward = [2, 0, 0] }]", ".current.toward"),
        ("pin = [{ at = [0, 0] }]", ".pin.text"),
        ("creature = [{ speed.swm = 30 }]", ".creature.speed.swm"),
        ("creature = [{ resist.fier = 5 }]", ".creature.resist.fier"),
    ] {
        assert!(parse_scene("scene", text).is_err(), "{text}");
        assert_eq!(misfits(&schema, &parsed(text), ""), [path]);
    }
}

#[test]
fn the_sections_are_those_of_the_reader() {
    let complaint = parse_scene("scene", "zzz = 1").err().unwrap().to_string();
    let known: BTreeSet<&str> = complaint.split_once("use one of: ").unwrap().1.trim().split(", ").collect();
    let schema = schema();
    let described: BTreeSet<&str> = schema["properties"].as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(described, known);
}

#[test]
fn no_null_is_offered() {
    let schema = schema();
    assert_eq!(schema["properties"]["map"]["properties"]["radius"]["type"], "integer");
    assert!(!schema.to_string().contains("null"));
}
