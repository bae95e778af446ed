//! Reading scenes: defaults, files as people save them, and problems that name their line.

use fathom::files::{Severity, bundled, parse_scene, read_stream};
use fathom::space::Hex;

use crate::dive::Dive;

#[track_caller]
fn problems(text: &str) -> Vec<(usize, String)> {
    let Err(problems) = parse_scene("cove.toml", text) else { panic!("it was accepted") };
    problems.0.into_iter().map(|problem| (problem.line.unwrap(), problem.message)).collect()
}

#[test]
fn everything_has_a_default() {
    let scene =
        parse_scene("cove.toml", "[[creature]]\nname = 'Old Tom'\n[[creature]]\nname = 'Old Tom'").unwrap().scene;
    assert_eq!((scene.setup.name.as_str(), scene.terrain.columns().count()), ("cove", 469));
    assert_eq!(scene.creatures.iter().map(|sheet| sheet.id.as_str()).collect::<Vec<_>>(), ["old-tom", "old-tom2"]);
}

#[test]
fn later_terrain_wins_over_the_rows_of_the_map() {
    let text = "[map]\nwidth = 3\nheight = 2\nfloors = '''\n10 15 20\n\n25 30 35\n'''\n[[terrain]]\nhexes = [[1, 0]]\nfloor = 5";
    let terrain = parse_scene("cove.toml", text).unwrap().scene.terrain;
    assert_eq!(terrain.columns().map(|(_, column)| column.floor).collect::<Vec<_>>(), [2, 3, 4, 5, 6, 1]);
    assert_eq!(terrain.column(Hex::ZERO).unwrap().floor, 6);
}

#[test]
fn every_problem_is_reported_with_its_line_and_a_mend() {
    let text = "\
nmae = 'Cove'
[water]
state = 'clam'
[[creature]]
id = 'eel'
at = [0, 0, 22]
sped = { swim = 30 }
[[creature]]
id = 'Eel'
at = [0, 0, 65]
[[creature]]
[[creature.attacks]]
name = 'bite'
damage = '1e6'
type = 'piercing'
";
    let expected = [
        (1, "did you mean `name`"),
        (3, "did you mean `calm`"),
        (6, "use 20 or 25"),
        (7, "did you mean `speed`"),
        (9, "is taken"),
        (10, "the floor there is at 60 ft"),
        (14, "like 1d8+3"),
    ];
    let found = problems(text);
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for ((line, message), (expected_line, mend)) in found.iter().zip(expected) {
        assert!(*line == expected_line && message.contains(mend), "{line}: {message}");
    }
}

#[test]
fn one_fault_gives_one_clear_problem() {
    for (text, mend) in [
        ("format = 2\nfuture = true", "update Fathom"),
        ("rules = 'chess'", "unknown value `chess`"),
        ("My cove\nname = 'x'", "start the line with #"),
        ("name = “Cove”", "straight quotes"),
        ("[map]\nradius = 101", "at most 100"),
        ("[map]\nwidth = 9", "both a width and a height"),
        ("[map]\nfloor = 40005", "past the limits"),
        ("[map]\nradius = 0\nfloors = '10 10'", "row 1 has 2 entries"),
        ("[creature]\nid = 'a'", "double brackets"),
        ("[[creature]]\nid = 'two words'", "one word"),
        ("[[creature]]\nac = 'high'", "whole number"),
        ("[[creature]]\nattacks = [{ name = 'x', damage = '9999d6', type = 'piercing' }]", "limit of 1000"),
        ("[[terrain]]\nhexes = [[1, 2, 30]]", "two numbers"),
        ("[[current]]\ntoward = [1, 1, 0]", "one step"),
        ("[[current]]\nspeed = 10", "`toward` is missing"),
        ("[[wall]]\nbetween = [[0, 0], [2, 0]]", "neighbours"),
        ("[[wall]]\npoints = [[0, 0], [nan, 1]]", "a point is two numbers"),
        ("[overrides]\npressure_round = 3", "did you mean `pressure_rounds`"),
        ("[overrides]\nround_seconds = 0", "from 1 to"),
    ] {
        let found = problems(text);
        assert!(found.len() == 1 && found[0].1.contains(mend), "{text}: {found:?}");
    }
}

#[test]
fn terrain_off_the_map_is_only_a_warning() {
    let warnings = parse_scene("cove.toml", "[[terrain]]\nhexes = [[0, 0], [40, 0]]\nfloor = 5").unwrap().warnings.0;
    assert_eq!(
        warnings.iter().map(|warning| (warning.line, warning.severity)).collect::<Vec<_>>(),
        [(Some(2), Severity::Warning)]
    );
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let clean = bundled::SCENES[0].text.replace("Maren", "Märén");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let state = |bytes: &[u8]| Dive::of(&read_stream("reef", bytes).unwrap(), 1).game.battle().snapshot();
    for bytes in [format!("\u{feff}{clean}").as_bytes(), clean.replace('\n', "\r\n").as_bytes(), &utf16] {
        assert!(state(bytes) == state(clean.as_bytes()));
    }
    assert_eq!(read_stream("reef", &b"a = 1\nname = 'M\xe4r'"[..]).unwrap_err().0[0].line, Some(2));
    assert!(read_stream("reef", std::io::repeat(b' ')).unwrap_err().to_string().contains("limit of 8 MB"));
}

#[test]
fn each_bundled_scene_opens_cleanly_and_survives_ten_minutes() {
    for scene in bundled::SCENES {
        assert_eq!(parse_scene(scene.key, scene.text).unwrap().warnings.0, []);
        Dive::of(scene.text, 1).run("start; wait 100").shows("round", "101");
    }
}

#[test]
fn an_empty_file_is_no_scene() {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    assert!(fathom::files::open_scene(file.path()).is_err_and(|problems| problems.to_string().contains("is empty")));
}

#[test]
fn too_wide_a_whirlpool_and_an_areas_unknown_effect_are_warned_of() {
    let text = "[[whirlpool]]\naround = [0, 0]\nradius = 101\n[[area]]\npower = { effect = 'sikened' }";
    let warnings = parse_scene("cove.toml", text).unwrap().warnings.0;
    assert_eq!(warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [Some(3), Some(5)]);
    assert!(warnings[0].message.contains("at most 100") && warnings[1].message.contains("sickened"));
}
