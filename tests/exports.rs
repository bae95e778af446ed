//! `fathom export` and `fathom import`.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::command_line::{Outcome, fathom, finish};
use crate::dive::{ARMED, FISH, dive};

const FIGHT: &str = "start; damage b 11; next; next; next; damage b 12; next; next; next; damage b 13";
const DIVER: (&str, &[&str]) = ("0,0,20", &[FISH, "name = 'Ana'"]);
const CARP: (&str, &[&str]) = ("1,0,20", &[FISH, "name = 'Aboleth', public_name = 'Old carp'"]);
const KRAKEN: (&str, &[&str]) = ("-2,0,60", &[FISH, "name = 'Kraken', hidden = true"]);

/// A folder with only `fight.dive` in it.
fn recorded(creatures: &[(&str, &[&str])], script: &str) -> TempDir {
    let (folder, mut sea) = (tempfile::tempdir().unwrap(), dive("name = 'The ambush'\nmap.radius = 3", creatures));
    fs::write(folder.path().join("fight.dive"), sea.run(script).game.recording()).unwrap();
    folder
}

fn run_in(folder: &TempDir, args: &str) -> Outcome {
    finish(fathom().current_dir(folder).args(args.split_whitespace()), "")
}

#[track_caller]
fn succeeds(folder: &TempDir, args: &str) {
    let outcome = run_in(folder, args);
    assert_eq!(outcome.status, Some(0), "{args}: {}", outcome.err);
}

#[track_caller]
fn recap(folder: &TempDir, options: &str) -> String {
    succeeds(folder, &format!("export fight.dive -o recap.md {options}"));
    fs::read_to_string(folder.path().join("recap.md")).unwrap()
}

fn files_in(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn names_stay_plain_text_in_a_recap() {
    let folder = recorded(&[("0,0,20", &[FISH, "name = '# [x](y) <b>*z*</b> | `w`'"])], "damage a 5");
    let (text, name) = (recap(&folder, ""), r"\# \[x\]\(y\) \<b\>\*z\*\<\/b\> \| \`w\`");
    assert!(text.contains(&format!("- {name} takes 5 damage.\n")), "{text}");
    assert!(text.contains(&format!("| {name} | 20 ft | hurt |\n")), "{text}");
}

#[test]
fn the_players_recap_is_the_default_and_leaks_nothing() {
    let with = recorded(
        &[DIVER, CARP, KRAKEN],
        "start; damage b 11; next; next; move c -2,0,70; damage c 44; next; damage b 2",
    );
    let without = recorded(&[DIVER, CARP], "start; damage b 11; next; next; damage b 2");
    let (players, gm) = (recap(&with, ""), recap(&with, "--view gm"));
    assert_eq!(players, recap(&without, "--view players"));
    assert!(players.contains("Old carp takes 11 damage."), "{players}");
    for secret in ["Kraken takes 44 damage.", "Aboleth", "ambush"] {
        assert!(gm.contains(secret) && !players.contains(secret), "{secret}");
    }
}

#[test]
fn a_recap_tells_the_rounds_that_are_asked_for_and_nothing_undone() {
    let folder = recorded(&[DIVER, CARP, KRAKEN], &format!("{FIGHT}; damage b 14; undo"));
    let told = |options: &str| {
        let text = recap(&folder, options);
        (11..=14).filter(|amount| text.contains(&format!("takes {amount} damage"))).collect::<Vec<_>>()
    };
    assert_eq!(told(""), [11, 12, 13]);
    assert_eq!(told("--rounds 2"), [12]);
    assert_eq!(told("--rounds 2-9"), [12, 13]);
    assert_eq!(told("--moments 2-6"), [11, 12]);
    assert!(recap(&folder, "").contains("## Round 2\n\n- Old carp takes 12 damage.\n"));
}

#[test]
fn a_bad_export_says_why_and_writes_nothing() {
    let folder = recorded(&[DIVER, CARP, KRAKEN], FIGHT);
    for (args, status, because) in [
        ("-o x.avi", 2, ".png, .gif, .mp4 or .md"),
        ("-o x.gif --size 5x5", 2, "from 200 to 8192"),
        ("-o x.md --rounds 3-2", 2, "such as 2-4"),
        ("-o x.md --rounds 1 --moments 1", 2, "--moments"),
        ("-o x.md --view fish", 2, "players, gm"),
        ("-o x.gif --rounds 4", 1, "round 4"),
        ("-o x.png --moments 99", 1, "its last moment is 10"),
        ("-o nowhere/x.md", 1, "cannot be written"),
        ("-o nowhere/x.gif", 1, "cannot be written"),
    ] {
        let outcome = run_in(&folder, &format!("export fight.dive {args}"));
        assert!(outcome.status == Some(status) && outcome.err.contains(because), "{args}: {}", outcome.err);
    }
    assert_eq!(files_in(&folder), 1);
}

#[test]
fn without_ffmpeg_an_mp4_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = finish(fathom().current_dir(&folder).env("PATH", "").args(["export", "reef", "-o", "x.mp4"]), "");
    assert_eq!((outcome.status, files_in(&folder)), (Some(1), 0));
    assert!(outcome.err.contains("needs ffmpeg") && outcome.err.contains(".gif"), "{}", outcome.err);
}

#[test]
fn import_makes_creatures_of_stat_blocks_and_writes_over_nothing_unless_forced() {
    const EEL: &str = "Silt Eel CR 1\nN Medium animal (aquatic)\nAC 14\nhp 19 (3d8+6)\nSpeed swim 40 ft.\n";
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let written = || fs::read_to_string(folder.path().join("out.toml")).unwrap();
    write("eel.txt", EEL);
    write("letter.txt", "Dear all,");
    succeeds(&folder, "import eel.txt -o out.toml");
    succeeds(&folder, "check out.toml");
    assert!(["name = \"Silt Eel\"", "hp = 19", "ac = 14", "swim = 40"].iter().all(|part| written().contains(part)));

    write("out.toml", "# mine");
    for (args, because) in [("eel.txt", "--force"), ("letter.txt --force", "no stat block")] {
        let outcome = run_in(&folder, &format!("import {args} -o out.toml"));
        assert!(outcome.status == Some(1) && outcome.err.contains(because), "{}", outcome.err);
        assert_eq!(written(), "# mine");
    }
    succeeds(&folder, "import eel.txt -o out.toml --force");
    assert!(written().contains("Silt Eel"));
}

#[test]
#[ignore = "needs a graphics driver"]
fn ffprobe_accepts_both_films() {
    const PROBE: &str = "-v error -count_frames -show_entries stream=width,height,nb_read_frames -of json";
    let folder = recorded(&[DIVER, CARP], "move a -2,0,30");
    for name in ["film.gif", "film.mp4"] {
        succeeds(&folder, &format!("export fight.dive -o {name} --size 320x200"));
        let probe = finish(Command::new("ffprobe").current_dir(&folder).args(PROBE.split(' ')).arg(name), "");
        assert_eq!((probe.status, probe.err.as_str()), (Some(0), ""), "{name}");
        let report: Value = serde_json::from_str(&probe.out).unwrap();
        let stream = &report["streams"][0];
        assert_eq!((stream["width"].as_u64(), stream["height"].as_u64()), (Some(320), Some(200)), "{name}");
        assert!(stream["nb_read_frames"].as_str().unwrap().parse::<u32>().unwrap() > 1, "{name}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_cancelled_export_leaves_no_file_and_spares_the_old_one() {
    let folder = recorded(&[DIVER, CARP, KRAKEN], FIGHT);
    fs::write(folder.path().join("old.mp4"), "an older film").unwrap();
    for name in ["new.gif", "old.mp4"] {
        // The window cancels by closing standard input, as `finish` does at once.
        let outcome = run_in(&folder, &format!("export fight.dive -o {name} --size 320x200 --supervised"));
        assert!(outcome.status == Some(1) && outcome.err.contains("cancelled"), "{name}: {}", outcome.err);
    }
    assert_eq!(files_in(&folder), 2);
    assert_eq!(fs::read_to_string(folder.path().join("old.mp4")).unwrap(), "an older film");
}

#[test]
fn a_rounds_last_turn_on_autopilot_stays_under_its_round() {
    let folder = recorded(&[DIVER, ("1,0,20", &[FISH, ARMED])], "dice b attack 1; start; next; auto; damage b 12");
    for options in ["", "--view gm"] {
        let text = recap(&folder, options);
        let (first, second) = text.split_once("## Round 2").unwrap();
        assert!(first.contains("b misses Ana") && !second.contains("b misses Ana"), "{text}");
    }
    assert!(recap(&folder, "--rounds 1").contains("b misses Ana"));
}
