//! The examples in `docs`, run as they are written.

use std::fs;

use fathom::battle::Request;
use fathom::files::parse_scene;
use serde_json::Value;

use crate::command_line::{fathom, finish};
use crate::dive::Dive;

const COMMANDS: &str = include_str!("../docs/commands.md");
const EFFECTS: &str = include_str!("../docs/effects.md");
const RECORDINGS: &str = include_str!("../docs/recordings.md");
const SCENES: &str = include_str!("../docs/scenes.md");

/// A page's fenced blocks in one language, of which there must be some.
#[track_caller]
fn examples<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let found: Vec<&str> = fenced.filter_map(|block| block.strip_prefix(language)).map(str::trim).collect();
    assert!(!found.is_empty(), "the page has no example in {language}");
    found
}

/// The scene whose creatures the other examples name.
fn shrine() -> &'static str {
    examples(SCENES, "toml")[0]
}

#[test]
fn every_scene_opens_with_no_warning() {
    for text in [examples(SCENES, "toml"), examples(EFFECTS, "toml")].concat() {
        let loaded = parse_scene("example.toml", text).unwrap_or_else(|problems| panic!("{problems}\n{text}"));
        assert!(loaded.warnings.0.is_empty(), "{}\n{text}", loaded.warnings);
    }
}

#[test]
fn every_script_runs_in_the_example_scene() {
    for script in [examples(COMMANDS, "text"), examples(EFFECTS, "text")].concat() {
        let mut sea = Dive::of(shrine(), 1);
        for line in script.lines() {
            sea.run(line);
        }
    }
}

#[test]
fn the_json_is_what_run_prints() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("shrine.toml"), shrine()).unwrap();
    let args = ["run", "shrine.toml", "-", "--json"];
    let outcome = finish(fathom().current_dir(&folder).args(args), "dice ana swim 12\nstart\n");
    let parsed = |json: &str| serde_json::from_str::<Value>(json).unwrap();
    assert_eq!(outcome.out.lines().nth(1).map(parsed), Some(parsed(examples(COMMANDS, "json")[0])), "{}", outcome.err);
}

#[test]
fn a_fight_is_recorded_continued_checked_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("fight.txt"), "start\nwait 1\nwait 1\n").unwrap();
    fs::write(folder.path().join("more.txt"), "wait 1\nwait 1\n").unwrap();
    for line in examples(RECORDINGS, "sh").into_iter().flat_map(str::lines) {
        // A recap takes the same options as a film, and needs no graphics driver.
        let call = line.replace(".gif", ".md");
        let args = call.split_whitespace().skip(1).take_while(|&word| word != "#");
        let outcome = finish(fathom().current_dir(&folder).args(args), "");
        assert_eq!(outcome.status, Some(0), "{line}: {}", outcome.err);
    }
}

#[test]
fn the_lines_of_a_recording_are_the_fixtures() {
    let fixture = include_str!("fixtures/version-1.dive");
    for line in examples(RECORDINGS, "text")[0].lines() {
        assert!(fixture.lines().any(|entry| entry == line), "{line}");
    }
}

#[test]
fn every_command_is_listed() {
    let page = COMMANDS.replace("\\|", "|");
    let missing: Vec<_> = Request::forms().filter(|form| !page.contains(&format!("`{form}`"))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
