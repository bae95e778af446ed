//! Seeded damage to sound input, for each of our own parsers.
//! `FUZZ=100` makes these and `clicks` run 100 times as long.

use std::panic::{self, AssertUnwindSafe};

use fathom::battle::{Dice, Library, Request};
use fathom::files::import::read_stat_blocks;
use fathom::files::{Problems, Severity, bundled, parse_scene};
use fathom::game::Game;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::properties::{command, crowd};
use crate::recordings::{fixture_entries, is_harmless, open, sealed};
use crate::statblocks::LURKER;

/// Each is at or just past the edge of some type.
const NUMBERS: &str =
    "0 1 7 -1 -5 255 256 32767 -32768 65536 2147483647 -2147483648 4294967296 99999999999999999999 0.5 1e99";
const JUNK: &[&str] = &[
    "", " ", "\n", "\r", "\0", "\"", "'", "\\", "#", ";", ",", ".", "=", "+", "-", "/", "(", ")", "[", "]", "{", "}",
    "[]", "{}", "d", "nan", "inf", "true", "null", "−", "İ", "ß", "🦈", "\u{a0}",
];
/// What `properties::command` lacks: keys, lists and quotes.
const KEYED_COMMANDS: &[&str] = &[
    "add e 2,0,20 { name = \"Eel\", hp = 18, size = 'large', speed = { swim = 30 } }",
    "summon 3 0,0,30 { attacks = [{ name = 'bite', bonus = 4, damage = '2d6+3', type = 'piercing' }] }",
    "together damage a 3; heal a 2 # a remark",
    "4 sharks",
    "dice a swim 2 19 7",
    "water visibility 30",
    "fog lift [[0, 0], [1, 0]]",
    "detect party c located",
    "build raise { hexes = [[2, 1], [2, 2]], by = 10 }",
    "build level { hexes = [[2, 1], [2, 2]], floors = [20, 35] }",
    "build roof { hexes = [[1, 1]], depth = [10, 15] }",
    "build wall { points = [[-1.5, 2], [1.25, 2]], depth = [0, 40] }",
    "build current { hexes = [[1, 1]], toward = [1, 0, 0], speed = 10 }",
    "build area { name = 'Silt', hexes = [[1, 1]], visibility = 5, temperature = 40 }",
    "build light { at = [0, 1, 20], radius = 20, color = \"#ffd9a0\" }",
    "build shift { hexes = [[0, 3], [0, 4]], by = [1, 0], copy = true }",
    "build resize { width = 12, height = 9 }",
];

/// The seeds of so many cases. A longer run begins with the same ones.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("FUZZ").map_or(1, |factor| factor.parse::<u64>().expect("FUZZ is a number"))
}

/// `None` if it panics, so that one run finds every fault.
pub fn survived<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Lines for the creatures of `properties::crowd`.
pub fn command_lines() -> Vec<String> {
    let (plain, mut runner) = (command(), TestRunner::deterministic());
    let plain = (0..60).map(|_| plain.new_tree(&mut runner).unwrap().current());
    plain.chain(KEYED_COMMANDS.iter().map(|&line| line.to_owned())).collect()
}

/// Changes one number or word, as most changes to a single letter would only test the tokenizer. Says what it did.
fn mutate(text: &mut String, luck: &mut ChaCha8Rng) -> String {
    let letters: Vec<char> = text.chars().collect();
    let is_one_word =
        |a: &char, b: &char| (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_alphabetic() && b.is_alphabetic());
    let mut words: Vec<String> = letters.chunk_by(is_one_word).map(|word| word.iter().collect()).collect();
    // So that there is an end to add to.
    words.push(String::new());
    let numbers: Vec<usize> = (0..words.len()).filter(|&nth| words[nth].parse::<u64>().is_ok()).collect();
    let (at, junk) = (luck.random_range(0..words.len()), *JUNK.choose(luck).unwrap());
    let run = at..(at + luck.random_range(1..8_usize)).min(words.len());
    let (span, new) = match (luck.random_range(0..10), numbers.choose(luck)) {
        (0..4, Some(&nth)) => (nth..nth + 1, NUMBERS.split(' ').collect::<Vec<_>>().choose(luck).unwrap().to_string()),
        (4, _) => (at..at, junk.to_owned()),
        (5, _) => (at..at + 1, words.choose(luck).unwrap().clone()),
        (6, _) => (at..at, words[run].concat()),
        (7, _) => (run, String::new()),
        (8, _) => (at..words.len(), String::new()),
        _ => (at..at + 1, junk.to_owned()),
    };
    let [before, old, after] =
        [&words[..span.start], &words[span.clone()], &words[span.end..]].map(|part| part.concat());
    *text = format!("{before}{new}{after}");
    let lead = words[span.start.saturating_sub(12)..span.start].concat();
    let old: String = old.chars().take(40).collect();
    format!("after {lead:?} at byte {}, {old:?} became {new:?}", before.len())
}

/// `read` takes a sample's index and its damaged text, and gives whether that was taken with no complaint.
#[track_caller]
fn fuzz(cases: u64, samples: &[impl AsRef<str>], read: impl Fn(usize, &str) -> bool) {
    let (mut faults, mut verdicts) = (Vec::new(), Vec::new());
    for seed in seeds(cases) {
        let mut luck = ChaCha8Rng::seed_from_u64(seed);
        let nth = luck.random_range(0..samples.len());
        let sample: &str = samples[nth].as_ref();
        let (mut text, count) = (sample.to_owned(), [1, 1, 2, 3][seed as usize % 4]);
        let changes: Vec<String> = (0..count).map(|_| mutate(&mut text, &mut luck)).collect();
        match survived(|| read(nth, &text)) {
            Some(is_taken) => verdicts.push(is_taken),
            None => faults.push(format!("seed {seed}, in sample {nth} `{sample:.60}`: {}", changes.join("; "))),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(
        verdicts.contains(&true) && verdicts.contains(&false),
        "the damage is too gentle or too harsh to test much"
    );
}

/// In words, and not as Rust prints its own values.
#[track_caller]
fn assert_names_a_cause(message: &str) {
    let is_raw = ["Some(", "Err(", "Error {", "Error("].iter().any(|mark| message.contains(mark));
    assert!(message.split_whitespace().count() >= 2 && !is_raw, "{message:?} names no cause");
}

#[track_caller]
fn assert_each_has_a_cause_and_a_line(problems: &Problems, lines: std::ops::RangeInclusive<usize>) {
    for problem in &problems.0 {
        assert_names_a_cause(&problem.message);
        assert!(problem.line.is_some_and(|line| lines.contains(&line)), "{problem} is not within {lines:?}");
    }
}

fn lines_of(text: &str) -> std::ops::RangeInclusive<usize> {
    1..=text.split(['\n', '\r']).count()
}

fn play_a_little(game: &mut Game) {
    ["start", "next", "wait 1", "show", "undo"].into_iter().for_each(|line| _ = game.send_line(line));
}

#[test]
fn a_damaged_scene_is_playable_or_each_problem_has_its_cause_and_line() {
    let samples: Vec<&str> =
        bundled::SCENES.iter().map(|scene| scene.text).chain([include_str!("fixtures/version-1.toml")]).collect();
    fuzz(300, &samples, |_, text| match parse_scene("fuzz.toml", text) {
        Ok(loaded) => {
            assert_each_has_a_cause_and_a_line(&loaded.warnings, lines_of(text));
            play_a_little(&mut Game::new(&loaded.scene, 1).unwrap());
            true
        }
        Err(problems) => {
            assert!(problems.0.iter().any(|problem| problem.severity == Severity::Error), "no error among: {problems}");
            assert_each_has_a_cause_and_a_line(&problems, lines_of(text));
            false
        }
    });
}

#[test]
fn a_damaged_command_is_carried_out_or_refused_with_a_cause_and_no_change() {
    let scene = crowd(0).game.scene().0;
    fuzz(1_500, &command_lines(), |nth, line| {
        if let Some(Err(problem)) = Request::parse(line) {
            assert!(problem.contains("the form is") || problem.contains("is not a command"), "{problem}");
            return false;
        }
        let mut game = Game::new(&scene, 1).unwrap();
        if nth % 2 == 0 {
            game.send_line("start");
        }
        let before = game.battle().snapshot();
        let Some(Err(refusal)) = game.send_line(line) else {
            play_a_little(&mut game);
            return true;
        };
        assert_names_a_cause(&refusal.reason);
        assert!(game.battle().snapshot() == before, "`{line}` was refused, but changed something");
        false
    });
}

#[test]
fn damaged_dice_are_within_their_limits_or_quoted_in_the_refusal() {
    fuzz(3_000, &["1d8+3", "2D6 − 1", "d20", "7", "1000d1000-1000"], |_, text| match text.parse::<Dice>() {
        Ok(dice) => {
            assert!(dice.count.max(dice.sides).max(dice.plus.unsigned_abs()) <= Dice::LIMIT);
            assert!(dice.count == 0 || dice.sides > 0, "{dice} cannot be thrown");
            assert_eq!(dice.to_string().parse::<Dice>().map(String::from), Ok(dice.to_string()));
            true
        }
        Err(problem) => {
            assert!(problem.contains(&format!("`{text}`")), "{problem}");
            false
        }
    });
}

#[test]
fn a_damaged_stat_block_is_playable_and_each_doubt_has_its_cause_and_line() {
    let usual_doubts = read_stat_blocks(LURKER).unwrap()[0].doubts.len();
    fuzz(600, &[LURKER.to_owned(), LURKER.replace('\n', " "), LURKER.repeat(2)], |_, text| {
        let Ok(readings) = read_stat_blocks(text).inspect_err(|problem| assert_names_a_cause(problem)) else {
            return false;
        };
        for reading in &readings {
            let faults = reading.sheet.faults(&Library::default());
            assert!(faults.is_empty(), "{faults:?}");
            for doubt in &reading.doubts {
                assert_names_a_cause(&doubt.reason);
                assert!(lines_of(text).contains(&doubt.line), "{doubt:?}");
            }
        }
        readings.iter().all(|reading| reading.doubts.len() <= usual_doubts)
    });
}

#[test]
fn a_damaged_entry_with_a_true_checksum_is_harmless_and_never_blamed_on_an_earlier_one() {
    let sound = fixture_entries();
    fuzz(200, &sound, |nth, json| {
        let mut entries = sound.clone();
        // A line end would leave the checksum wrong.
        entries[nth] = json.replace('\n', " ").trim_end().to_owned();
        let problems = open(&sealed(&entries)).map_or_else(|problems| problems, |opened| opened.warnings);
        assert_each_has_a_cause_and_a_line(&problems, nth + 2..=entries.len() + 2);
        assert!(!problems.to_string().contains("checksum"), "{problems}");
        assert!(is_harmless(&entries));
        problems.0.is_empty()
    });
}
