//! Playing a scene many times, and opening one of those runs.

use std::path::Path;
use std::sync::atomic::Ordering;

use fathom::battle::{Command, Request, Scene};
use fathom::files::{open_scene, parse_scene};
use fathom::foresight::{MOST_ROUNDS, Progress, Report, commands_of_run, is_decided, simulate};
use fathom::game::Game;

use crate::dive::{ARMED, FISH, scene};

fn reef() -> Scene {
    open_scene(Path::new("reef")).unwrap_or_else(|problems| panic!("{problems}")).scene
}

fn short(place: &str, creatures: &[(&str, &[&str])]) -> Scene {
    parse_scene("test.toml", &scene(place, creatures)).unwrap_or_else(|problems| panic!("{problems}")).scene
}

fn report(scene: &Scene, runs: u32) -> Report {
    simulate(scene, runs, 1, &Progress::default()).unwrap()
}

#[test]
fn a_seed_gives_one_report_however_many_threads_play_it() {
    let (reef, progress) = (reef(), Progress::default());
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| simulate(&reef, 12, 5, &progress)).unwrap()
    };
    let report = on(1);
    assert_eq!(report, on(3));
    assert_eq!(progress.done.load(Ordering::Relaxed), 24);
    assert_eq!(report.sides.iter().map(|side| side.wins).sum::<u32>() + report.draws, 12);
    assert_eq!(report.rounds.histogram.iter().sum::<u32>(), 12);
    let text = report.to_string();
    assert!(text.contains("Not used by Octopus: ink.") && text.contains("rough stand-in for players"), "{text}");
}

#[test]
fn a_run_can_be_played_again_in_a_game() {
    let reef = reef();
    let report = report(&reef, 1);
    let commands = commands_of_run(&reef, report.typical_seed).unwrap();
    assert_eq!(commands[..2], [Command::Reveal("octopus".into()), Command::Start]);
    let mut game = Game::new(&reef, report.typical_seed).unwrap();
    for command in commands {
        game.send(&Request::Do(command)).unwrap();
    }
    let battle = game.battle();
    assert!(is_decided(battle) || report.rounds.median == MOST_ROUNDS);
    for creature in &report.creatures {
        let is_dead = fathom::rules::conditions::is_dead(battle, battle.named(&creature.id).unwrap());
        assert_eq!(u32::from(is_dead), creature.deaths, "{}", creature.id);
    }
}

#[test]
fn each_fall_is_put_down_to_its_cause() {
    let falls = |place: &str, at: &str, keys: &[&str], foe: &[&str]| {
        let report = report(&short(place, &[(at, keys), ("9,0,100", foe)]), 10);
        let victim = &report.creatures[0];
        [victim.wounds, victim.drowning, victim.pressure, victim.cold]
    };
    let harmless = [FISH, "hp = 100000"];
    assert_eq!(falls("", "0,0,100", &[FISH, "hp = 1"], &[FISH, ARMED, "hp = 100000"]), [10, 0, 0, 0]);
    assert_eq!(falls("", "0,0,150", &["air = 0"], &harmless), [0, 10, 0, 0]);
    let gilled = "effects = ['water-breathing', 'free-swim'], hp = 1, con = 1, fort = -20";
    assert_eq!(falls("water.temperature = 35", "0,0,100", &[gilled, "effects = ['life-bubble']"], &harmless), [0; 4]);
    let cold = falls("water.temperature = 35", "0,0,100", &[gilled, "native_depth = [0, 500]"], &harmless);
    assert_eq!(cold, [0, 0, 0, 10]);
    assert_eq!(falls("", "0,0,100", &[gilled, "native_depth = [1000, 1100]"], &harmless), [0, 0, 10, 0]);
}

#[test]
fn a_sure_thing_still_has_a_margin() {
    let report = report(&short("", &[("0,0,20", &[FISH, ARMED]), ("3,0,20", &[FISH, "hp = 1"])]), 100);
    let party = &report.sides[0];
    assert_eq!((party.side.as_str(), party.wins), ("party", 100));
    assert!((party.margin - 1.85).abs() < 0.01, "{}", party.margin);
}

#[test]
fn sides_that_cannot_see_each_other_still_meet() {
    let murk = short("water.visibility = 15", &[("-12,0,20", &[FISH, ARMED]), ("12,0,120", &[FISH, "hp = 1"])]);
    assert_eq!(report(&murk, 5).draws, 0);
}

#[test]
fn it_needs_two_sides_and_can_be_cancelled() {
    let refusal = |scene: &Scene, progress: &Progress| simulate(scene, 5, 1, progress).unwrap_err().reason;
    assert!(refusal(&short("", &[("0,0,20", &[FISH])]), &Progress::default()).contains("two sides"));
    let cancelled = Progress { is_cancelled: true.into(), ..Progress::default() };
    assert!(refusal(&reef(), &cancelled).contains("cancelled"));
}
