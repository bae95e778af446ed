//! Recordings: what they keep, and how they open when cut or damaged.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fathom::battle::{Request, Snapshot};
use fathom::export::recap;
use fathom::files::Problems;
use fathom::files::recording::parse_recording;
use fathom::game::{Eyes, Game, Opened, Replay};
use fathom::view::{GmView, PlayerView};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::dive::{ARMED, Dive, FISH, scene};
use crate::fuzz::survived;
use crate::properties::{command, config, crowd};

pub const PLACE: &str = "name = 'Duel'\nmap.radius = 3";

pub fn duel_text() -> String {
    scene(PLACE, &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, ARMED])])
}

pub fn duel() -> Game {
    Dive::of(&duel_text(), 7).game
}

/// Commands with `;` between them. Each must be accepted.
#[track_caller]
pub fn play(game: &mut Game, script: &str) {
    for line in script.split(';') {
        if let Err(refusal) = game.send_line(line).unwrap() {
            panic!("`{line}` was refused: {refusal}");
        }
    }
}

pub fn open(bytes: &[u8]) -> Result<Opened, Problems> {
    Game::of_recording("test.dive", || parse_recording("test.dive", bytes))
}

#[track_caller]
pub fn reopened(bytes: &[u8]) -> Game {
    let Opened { game, warnings, .. } = open(bytes).unwrap();
    assert!(warnings.0.is_empty(), "{warnings}");
    game
}

/// In state, history and what each audience is shown.
#[track_caller]
pub fn assert_same(one: &Game, other: &Game) {
    assert_eq!(one.log(), other.log());
    assert_eq!((one.next_undo(), one.next_redo()), (other.next_undo(), other.next_redo()));
    assert_eq!(one.bookmarks(), other.bookmarks());
    assert!(one.history().eq(other.history()), "the events differ");
    assert!(shown(&Replay::of(one)) == shown(&Replay::of(other)), "the state or a view differs");
}

pub type Moment = (Snapshot, Arc<GmView>, Arc<PlayerView>);

pub fn shown(replay: &Replay) -> Moment {
    (replay.battle().snapshot(), replay.gm_view().clone(), replay.player_view().clone())
}

pub fn fixture(ending: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1").with_extension(ending)
}

/// The JSON of each entry of the fixture.
pub fn fixture_entries() -> Vec<String> {
    fs::read_to_string(fixture("dive")).unwrap().lines().skip(1).map(|line| line[9..].to_owned()).collect()
}

/// A recording of these entries, each with a true checksum.
pub fn sealed(entries: &[String]) -> Vec<u8> {
    let lines = entries.iter().map(|json| format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())));
    std::iter::once("fathom recording 1\n".to_owned()).chain(lines).flat_map(String::into_bytes).collect()
}

fn answer(game: &mut Game, query: &str) -> Value {
    game.send_line(query).unwrap().unwrap().answer.unwrap()
}

pub fn first_total(game: &mut Game, line: &str) -> i32 {
    game.send_line(line).unwrap().unwrap().rolls[0].total
}

#[test]
fn the_version_1_scene_always_opens() {
    let Opened { mut game, warnings, .. } = Game::open(&fixture("toml"), 1).unwrap();
    assert!(warnings.0.is_empty(), "{warnings}");
    let (terrain, numbers) = (game.battle().terrain(), game.battle().numbers());
    let seabed = terrain.seabed();
    assert_eq!((game.name(), numbers.calm_dc, terrain.columns().count()), ("The Old Lagoon", 11, 61));
    let counts =
        [seabed.doors.len(), seabed.lights.len(), seabed.props.len(), seabed.pins.len(), seabed.illusions.len()];
    assert_eq!((counts, game.battle().areas().len()), ([1; 5], 1));
    assert!(!seabed.walls.is_empty() && !seabed.currents.is_empty() && game.gm_view().board.backdrop.is_some());
    let creatures = answer(&mut game, "show")["creatures"].take();
    assert_eq!(creatures["ana"]["at"], json!([-1, 0, 20]));
    assert_eq!((&creatures["eel"]["hp"], &creatures["lurker"]["seen"]), (&json!(18), &json!(false)));
    play(&mut game, "grant eel inked; cast bo eel ink jet");
}

#[test]
fn the_version_1_recording_always_opens() {
    let mut game = reopened(&fs::read(fixture("dive")).unwrap());
    assert_eq!((game.name(), game.records().len()), ("The Old Lagoon", 30));
    assert_eq!((game.next_undo(), game.next_redo()), (Some("heal ana 4"), Some("damage bo 7")));
    assert!(game.log().iter().any(|line| line.text == "Ana critically hits Moray eel with the spear for 14."));
    assert!(game.scene().1.starts_with("# A scene of format 1") && game.gm_view().board.backdrop.is_some());
    let state = answer(&mut game, "show");
    let (ana, eel) = (&state["creatures"]["ana"], &state["creatures"]["eel"]);
    assert_eq!(
        json!([state["seconds"], ana["at"], ana["hp"], ana["air"], eel["hp"]]),
        json!([24, [0, 0, 20], 25, 22, 4])
    );
    // A loaded 13, and a seeded 18.
    assert_eq!([first_total(&mut game, "check bo swim"), first_total(&mut game, "check ana swim")], [25, 30]);
    while game.send(&Request::Undo).is_ok() {}
    assert_eq!(answer(&mut game, "show")["creatures"]["ana"]["at"], json!([-1, 0, 20]));
}

#[test]
fn a_recording_cut_at_any_byte_opens_to_its_last_whole_command() {
    /// The format, the title, the source and the setting up.
    const HEAD: usize = 4;
    let mut game = duel();
    let mut states = vec![game.battle().snapshot()];
    for line in ["damage b 5", "undo", "redo", "dice a attack 3", "heal b 2"] {
        play(&mut game, line);
        states.push(game.battle().snapshot());
    }
    let (bytes, mut whole_lines) = (game.recording(), 0_usize);
    for length in 1..=bytes.len() {
        let is_torn = bytes[length - 1] != b'\n';
        whole_lines += usize::from(!is_torn);
        // The setting up is one line of tens of thousands of bytes, so it is only sampled.
        if whole_lines == HEAD - 1 && !length.is_multiple_of(31) {
            continue;
        }
        match open(&bytes[..length]) {
            Ok(Opened { game, warnings, .. }) => {
                let expected = &states[(whole_lines - HEAD).min(states.len() - 1)];
                assert!(game.battle().snapshot() == *expected, "cut at {length}");
                assert_eq!(warnings.0.len(), usize::from(is_torn), "cut at {length}");
            }
            Err(problems) => assert!(whole_lines < HEAD, "cut at {length}: {problems}"),
        }
    }
}

#[test]
fn a_recording_needs_neither_its_scene_nor_its_pictures() {
    let folder = tempfile::tempdir().unwrap();
    for ending in ["toml", "png"] {
        fs::copy(fixture(ending), folder.path().join("version-1").with_extension(ending)).unwrap();
    }
    let mut game = Game::open(&folder.path().join("version-1.toml"), 1).unwrap().game;
    play(&mut game, "start; move ana 0,0,20; attack ana eel");
    folder.close().unwrap();
    let copy = reopened(&game.recording());
    assert_same(&copy, &game);
    assert_eq!(copy.gm_view().board.backdrop.as_ref().unwrap().bytes[..], fs::read(fixture("png")).unwrap()[..]);
    assert_eq!(copy.battle().numbers().calm_dc, 11);
}

#[test]
fn the_past_stays_the_same_when_the_scene_or_a_rule_changes() {
    let change = |json: &String| json.replace("\"calm_dc\":11", "\"calm_dc\":99").replace("hp = 18", "hp = 1");
    let entries = fixture_entries();
    let mut original = reopened(&sealed(&entries));
    let mut changed = reopened(&sealed(&entries.iter().map(change).collect::<Vec<_>>()));
    assert_eq!(changed.battle().numbers().calm_dc, 99);
    assert_eq!(changed.log(), original.log());
    assert_eq!(answer(&mut changed, "show"), answer(&mut original, "show"));
}

/// Random play, with undo, loaded dice and building among it.
pub fn evening() -> impl Strategy<Value = Vec<String>> {
    const OTHERS: &[&str] = &[
        "undo",
        "undo",
        "redo",
        "dice a swim 2 19 7",
        "dice b attack 20 1",
        "build raise { hexes = [[2, 1], [2, 2]], by = 10 }",
        "build wall { points = [[-1.5, 2], [1.25, 2]] }",
        "build illusion { id = 'reef', hexes = [[3, 0]] }",
        "reveal reef",
        "fog drop all",
        "detect party c located",
        "2 sharks",
    ];
    vec(prop_oneof![3 => command(), 1 => select(OTHERS).prop_map(String::from)], 1..50)
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn a_reopened_recording_equals_the_game_and_plays_on_alike(seed: u64, script in evening(), later in evening()) {
        let mut game = crowd(seed).game;
        script.iter().for_each(|line| _ = game.send_line(line));
        let mut copy = reopened(&game.recording());
        assert_same(&copy, &game);
        later.iter().for_each(|line| _ = (game.send_line(line), copy.send_line(line)));
        assert_same(&copy, &game);
    }
}

/// Whether a recording can be opened, watched, played on and undone, as far as it opens, with no panic.
pub fn is_harmless(entries: &[String]) -> bool {
    let use_it = || {
        let Ok(Opened { mut game, .. }) = open(&sealed(entries)) else { return };
        let mut replay = Replay::of(&game);
        let span = [0, replay.end()];
        recap(&mut replay, span, Eyes::Players);
        replay.profile();
        for line in "next; next; next; next; wait 2; anyway attack ana eel; end; start".split(';') {
            let _ = game.send_line(line);
        }
        while game.send(&Request::Undo).is_ok() {}
    };
    survived(use_it).is_some()
}

#[test]
fn an_entry_that_makes_no_sense_is_named_and_the_rest_opens() {
    let changing = |change: &str| {
        format!(
            r#"{{"did":["x",[{{"who":0,"fact":"Bookkeeping","changes":[{change}],"seen":true,"target_seen":false}}]]}}"#
        )
    };
    let changes = [
        r#"[9,{"Vitals":{}}]"#,
        r#"[0,{"Gone":"Map"}]"#,
        r#"[1,{"Gone":"Position"}]"#,
        r#"[1,{"Links":{"holds":99}}]"#,
        r#"[1,{"Vitals":{"hp":-2147483648}}]"#,
        r#"[1,{"Pressure":{"band":[100,0],"rounds_outside":0,"saves":0,"successes":0}}]"#,
        r#"[1,{"RollCounts":[0,4294967295,0,0,0,0,4294967295,0,0,0,0,0,0,0,0,0,0,0]}]"#,
        r#"[0,{"Fight":{"round":4294967295,"surprisers":[],"order":[1,2,3,4],"active":4,"last_seen_turn":null}}]"#,
    ];
    let others = [r#""redo""#, r#""dance""#, r#"{"dice":[99,"swim",[1]]}"#, r#"{"setup":[]}"#].map(String::from);
    // As far as the eel's first turn.
    let sound = &fixture_entries()[..20];
    let is_let_through = |entry: &String| {
        let bytes = sealed(&[sound, std::slice::from_ref(entry)].concat());
        let lines = || open(&bytes).unwrap().warnings.0.iter().map(|warning| warning.line).collect::<Vec<_>>();
        survived(lines) != Some(vec![Some(22)])
    };
    let let_through: Vec<_> = changes.map(changing).into_iter().chain(others).filter(is_let_through).collect();
    assert!(let_through.is_empty(), "{let_through:#?}");
}

#[test]
fn neither_a_vast_modifier_nor_a_change_made_twice_makes_a_recording_panic() {
    let (entries, leaves) = (fixture_entries(), r#"[6,{"Gone":"Position"}]"#);
    for (old, new) in [(r#""value":6}"#, r#""value":-2147483648}"#.to_owned()), (leaves, format!("{leaves},{leaves}"))]
    {
        assert!(entries.iter().any(|json| json.contains(old)));
        assert!(is_harmless(&entries.iter().map(|json| json.replace(old, &new)).collect::<Vec<_>>()), "{new}");
    }
}

/// The JSON pointer of every part of a value, but for the library, which would swamp the rest.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(nth, item)| (nth.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let inner = parts.into_iter().filter(|(key, _)| key != "library");
    inner.flat_map(|(key, part)| pointers(part, &format!("{at}/{key}"))).chain([at.to_owned()]).collect()
}

#[test]
fn no_change_to_an_entry_makes_a_recording_panic() {
    const NUMBERS: [i64; 10] = [0, 1, 2, 5, 99, -1, 32_767, -2_147_483_648, 2_147_483_647, 4_294_967_295];
    let (sound, mut luck, mut harmful) = (fixture_entries(), ChaCha8Rng::seed_from_u64(6), Vec::new());
    for _ in 0..400 {
        let (nth, mut entries) = (luck.random_range(0..sound.len()), sound.clone());
        let mut entry: Value = serde_json::from_str(&sound[nth]).unwrap();
        let all = pointers(&entry, "");
        let pointer = &all[luck.random_range(0..all.len())];
        let part = entry.pointer_mut(pointer).unwrap();
        let nonsense = match &*part {
            Value::Bool(flag) => json!(!flag),
            Value::Array(items) if !items.is_empty() => {
                let gap = luck.random_range(0..items.len());
                Value::Array([&items[..gap], &items[gap + 1..]].concat())
            }
            Value::Number(_) | Value::Null => json!(NUMBERS[luck.random_range(0..NUMBERS.len())]),
            Value::String(_) => json!(""),
            _ => json!({}),
        };
        let report = format!("entry {nth}, {pointer} = {:.60}", nonsense.to_string());
        *part = nonsense;
        entries[nth] = entry.to_string();
        harmful.extend((!is_harmless(&entries)).then_some(report));
    }
    assert!(harmful.is_empty(), "{harmful:#?}");
}
