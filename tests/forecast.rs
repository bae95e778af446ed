//! Forecasts of breath and drift, and stated odds against the frequencies of real play.

use fathom::battle::{Battle, Command, Event, Fact, Id, Outcome, RuleSetName, Sitting};
use fathom::foresight::{Forecast, air_warning, forecast, ghosts, play_turn};
use fathom::rules::{self, conditions};
use strum::VariantArray;

use crate::dive::{ARMED, DIVER, Dive, FISH, GILLED, command, dive};

const A: Id = Id::from_index(1);
const SWIMMER: &str = "speed = { land = 30, swim = 30 }";

fn of(place: &str, at: &str, keys: &[&str]) -> Forecast {
    forecast(dive(place, &[(at, keys)]).game.battle(), A)
}

fn rounds(place: &str, at: &str, keys: &[&str]) -> Option<u32> {
    of(place, at, keys).rounds_to_air
}

#[test]
fn rounds_are_whole_and_buoyancy_counts() {
    let sinker = of("", "0,0,60", &[]);
    assert_eq!((sinker.rounds_of_air, sinker.rounds_to_air, sinker.turn_back_in), (Some(10), Some(12), Some(-2)));
    assert_eq!(sinker.outlook()[0].title, "2 rounds short of air");
    assert_eq!(rounds("", "0,0,60", &[DIVER]), Some(4));
    assert_eq!(rounds("", "0,0,60", &[SWIMMER]), Some(2));
    assert_eq!(rounds("", "0,0,0", &[]), Some(0));
    assert_eq!(of("", "0,0,60", &["air = 7"]).rounds_of_air, Some(4));
    let abyssal = of("map.floor = 13000", "0,0,13000", &[]);
    assert_eq!((abyssal.rounds_to_air, abyssal.chance), (Some(2_600), Some(0)));
}

#[test]
fn a_poor_chance_is_the_headline_whatever_the_rounds_in_hand() {
    let headline = |swim: &str| of("", "0,0,30", &[swim]).outlook().remove(0).title;
    assert_eq!(headline("swim = -8"), "Unlikely to reach air alone");
    assert_eq!(headline("swim = 20"), "Must turn back in 4 rounds");
}

#[test]
fn whoever_breathes_water_has_no_forecast_of_air() {
    for keys in [FISH, GILLED] {
        let forecast = of("", "0,0,60", &[keys]);
        assert_eq!((forecast.rounds_of_air, forecast.rounds_to_air, forecast.chance), (None, None, None));
        assert!(forecast.outlook().is_empty());
    }
}

#[test]
fn the_way_goes_round_roofs_and_into_pockets_and_up_slopes() {
    assert_eq!(rounds("terrain = [{ around = [0, 0], radius = 2, solid = [10, 10] }]", "0,0,15", &[DIVER]), Some(2));
    let pocket = "terrain = [{ hexes = [[3, 0]], solid = [50, 50], air = [55, 55] }]";
    assert_eq!(rounds(pocket, "0,0,60", &[DIVER]), Some(1));
    let beach = "map.floor = 20
        terrain = [
            { hexes = [[1, 0]], floor = 15 },
            { hexes = [[2, 0]], floor = 10 },
            { hexes = [[3, 0]], floor = 5 },
            { hexes = [[4, 0]], floor = 0 },
        ]";
    assert_eq!(rounds(beach, "0,0,20", &["armor = 'heavy'"]), Some(1));
    let ice = "map = { radius = 4, floor = 40 }\nterrain = [{ around = [0, 0], radius = 4, solid = [10, 10] }]";
    let trapped = of(ice, "0,0,30", &[DIVER]);
    assert_eq!((trapped.rounds_of_air, trapped.rounds_to_air, trapped.chance), (Some(10), None, Some(0)));
}

#[test]
fn a_current_hinders_or_helps() {
    let (down, up) =
        ("current = [{ toward = [0, 0, 1], speed = 10 }]", "current = [{ toward = [0, 0, -1], speed = 10 }]");
    assert_eq!(rounds(down, "0,0,20", &[DIVER]), Some(4));
    let lifted = of(up, "0,0,60", &[DIVER]);
    assert_eq!((lifted.rounds_to_air, lifted.rides), (Some(3), true));
    // By the book nobody holds against a current, and this one is the faster.
    assert_eq!(rounds(&format!("rules = 'book'\n{down}"), "0,0,20", &[DIVER]), None);
}

/// In real play, for a creature that is short enough of air for autopilot to make straight for it.
fn rounds_taken_to_air(battle: &mut Battle) -> Option<u32> {
    rules::execute(battle, &Command::Start, Sitting::default()).unwrap();
    for _ in 0..500 {
        let round = battle.fight().unwrap().round;
        if conditions::is_unconscious(battle, A) {
            return None;
        }
        if play_turn(battle).iter().flat_map(|(_, events)| events).any(|event| event.fact == Fact::Breathed) {
            return Some(round);
        }
    }
    panic!("it neither drowned nor got to air");
}

#[test]
fn the_rounds_to_air_are_those_of_real_play_in_every_rule_set() {
    for name in RuleSetName::VARIANTS {
        let place = format!("rules = '{name}'\nmap.floor = 300");
        let mut sea = dive(&place, &[("0,0,300", &[DIVER, SWIMMER, "con = 100, air = 1"])]);
        let mut battle = sea.run("dice a breath 10").game.battle().clone();
        let stated = forecast(&battle, A).rounds_to_air;
        assert!(stated.is_some(), "{name}");
        assert_eq!(stated, rounds_taken_to_air(&mut battle), "{name}");
    }
}

#[test]
fn the_chance_of_reaching_air_is_that_of_real_play() {
    const SWIMS: u32 = 600;
    for (place, at, keys) in [
        ("", "0,0,60", "buoyancy = 'neutral', swim = 2, air = 8"),
        ("", "0,0,20", "swim = 5, air = 10"),
        ("rules = 'book'", "0,0,20", "swim = 3, air = 8"),
    ] {
        let sea = dive(place, &[(at, &[keys])]);
        let stated = forecast(sea.game.battle(), A).chance.unwrap();
        let survives = |&seed: &u32| {
            let mut battle = sea.game.battle().clone();
            battle.reseed(seed.into());
            rounds_taken_to_air(&mut battle).is_some()
        };
        let seen = (0..SWIMS).filter(survives).count() as u32 * 100 / SWIMS;
        assert!((5..=95).contains(&stated) && stated.abs_diff(seen) <= 7, "{keys}: {stated}% stated, {seen}% seen");
    }
}

#[test]
fn the_con_check_comes_before_the_drift_that_ends_in_air() {
    // It rises 30 ft a turn, and its third turn begins with no air.
    assert_eq!(of("", "0,0,80", &["buoyancy = 'swiftly-rising', swim = -20, air = 2, con = 14"]).chance, Some(65));
}

#[test]
fn the_chance_knows_nothing_of_the_dice_to_come() {
    let mut sea = dive("", &[("0,0,20", &["swim = 5, air = 10"])]);
    let before = forecast(sea.game.battle(), A);
    sea.run("dice a swim 1; dice a breath 1");
    assert_eq!(forecast(sea.game.battle(), A), before);
}

#[test]
fn the_held_are_promised_no_way_to_air_until_they_are_free() {
    let mut sea = dive("", &[("0,0,60", &[DIVER, "load = 'medium'"]), ("1,0,60", &[FISH])]);
    let held = forecast(sea.run("dice b maneuver 19; start; next; grapple b a").game.battle(), A);
    assert_eq!((held.chance, held.help.len(), held.outlook()[0].title.as_str()), (None, 0, "Must get free first"));
    assert!(forecast(sea.run("release b").game.battle(), A).chance.is_some());
}

#[test]
fn help_comes_with_its_command_and_what_it_gains() {
    let laden = of("", "0,0,30", &["load = 'medium', swim = 7"]);
    assert_eq!(laden.help[0].command, Some(command("shed a load")));
    assert!(laden.help[0].chance > laden.chance);

    let friend = [FISH, "side = 'party', spells = [{ name = 'water breathing' }]"];
    let sea = dive("", &[("0,0,100", &[]), ("3,0,100", &friend)]);
    let help = forecast(sea.game.battle(), A).help;
    let commands: Vec<String> = help.iter().flat_map(|help| &help.command).map(Command::to_string).collect();
    assert_eq!(commands, ["cast b a \"water breathing\"", "carry b a"]);
    assert_eq!((help[0].rounds, help[0].chance), (1, Some(100)));
}

#[test]
fn floating_is_offered_where_swimming_would_waste_the_air() {
    let cork = of("", "0,0,150", &["buoyancy = 'swiftly-rising', speed = { land = 20 }, swim = 20, air = 5"]);
    assert_eq!(cork.chance, Some(55));
    assert_eq!((cork.help[0].words.as_str(), cork.help[0].chance), ("Float without swimming", Some(100)));
}

#[test]
fn pressure_and_cold_come_with_their_saves() {
    let forecast = of("map.floor = 300\nwater.temperature = 35", "0,0,220", &[GILLED]);
    let (pressure, cold) = (forecast.pressure.unwrap(), forecast.cold.unwrap());
    assert_eq!((pressure.rounds, pressure.dc, pressure.dice.to_string().as_str()), (10, Some(15), "2d6"));
    assert_eq!((cold.rounds, cold.dc, cold.dice.to_string().as_str()), (10, None, "1d6"));
}

#[test]
fn only_the_move_that_passes_the_point_of_no_return_is_warned_of() {
    let mut sea = dive("", &[("0,0,60", &[DIVER, "air = 8"])]);
    sea.run("start");
    let warning = |sea: &Dive, line: &str| air_warning(sea.game.battle(), &command(line));
    assert_eq!(warning(&sea, "move a 0,0,75").unwrap(), "Past the point of no return: 2 rounds short of air");
    assert_eq!(warning(&sea, "move a 0,0,45"), None);
    sea.run("set a air 2");
    assert_eq!(warning(&sea, "move a 0,0,75"), None);
}

#[test]
fn an_attack_that_passes_the_point_of_no_return_is_warned_of() {
    let mut sea = dive("", &[("0,0,60", &[DIVER, ARMED, "air = 8"]), ("1,0,60", &[FISH])]);
    let warnings = |sea: &Dive| sea.game.preview(&command("attack a b pike")).unwrap().warnings;
    assert_eq!(warnings(sea.run("start")), ["Past the point of no return: 1 round short of air"]);
    assert!(warnings(sea.run("set a air 20")).is_empty());
}

#[test]
fn a_poor_swimmer_is_warned_before_it_goes_under() {
    let warning = |keys: &[&str]| air_warning(dive("", &[("0,0,0", keys)]).game.battle(), &command("move a 0,0,10"));
    assert!(warning(&["swim = -5"]).unwrap().ends_with("% to make it back to air"));
    assert_eq!(warning(&[DIVER, "swim = 20"]), None);
}

#[test]
fn ghosts_gather_speed_and_stop_on_the_floor() {
    let depths = |place: &str, keys: &[&str]| -> Vec<i32> {
        ghosts(dive(place, &[("0,0,10", keys)]).game.battle(), A).iter().map(|body| body.cell.depth().0).collect()
    };
    assert_eq!(depths("", &[]), [20, 40, 70]);
    assert_eq!(depths("map.floor = 30", &[]), [20, 30, 30]);
    assert!(depths("", &[DIVER]).is_empty());
}

/// The mean of `score` over the same command with many seeds.
fn mean(battle: &Battle, command: &Command, score: impl Fn(&Fact) -> f64) -> f64 {
    const THROWS: u32 = 6_000;
    let (mut battle, mut total) = (battle.clone(), 0.0);
    for seed in 0..THROWS {
        battle.reseed(seed.into());
        let events: Vec<Event> = rules::execute(&mut battle, command, Sitting::default()).unwrap();
        total += events.iter().map(|event| score(&event.fact)).sum::<f64>();
        battle.revert(&events);
    }
    total / f64::from(THROWS)
}

#[test]
fn the_odds_of_an_attack_are_those_of_real_play() {
    let foe = [FISH, "ac = 13, effects = ['blur'], dr = { amount = 2 }"];
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &foe)]);
    sea.run("start");
    for attack in ["attack a b pike", "attack a b axe"].map(command) {
        let odds = sea.game.preview(&attack).unwrap().odds.unwrap();
        let seen = |score: fn(i32, bool) -> f64| {
            mean(sea.game.battle(), &attack, |fact| match *fact {
                Fact::Attacked { outcome: Outcome::Hit { damage, critical, .. }, .. } => score(damage, critical),
                _ => 0.0,
            })
        };
        assert!((odds.hit - seen(|_, _| 1.0)).abs() < 0.03, "{attack}: {odds}");
        assert!((odds.critical - seen(|_, critical| f64::from(critical))).abs() < 0.01, "{attack}: {odds}");
        assert!((odds.mean_damage - seen(|damage, _| f64::from(damage))).abs() < 0.25, "{attack}: {odds}");
    }
}

#[test]
fn the_odds_of_checks_and_saves_are_those_of_real_play() {
    let sea = dive("", &[("0,0,20", &[FISH, "swim = 3, fort = 2"])]);
    for check in ["check a swim 15", "check a fort 12", "check a fort 30"].map(command) {
        let details = sea.game.preview(&check).unwrap().details;
        let stated = details.iter().find_map(|line| line.strip_suffix('%')?.rsplit(' ').next()?.parse::<f64>().ok());
        let passes = |fact: &Fact| f64::from(matches!(fact, Fact::Checked { success: Some(true), .. }));
        let seen = 100.0 * mean(sea.game.battle(), &check, passes);
        assert!((stated.unwrap() - seen).abs() < 3.0, "{check}: {details:?}, and {seen}% seen");
    }
}

#[test]
fn a_rescuer_moves_and_casts_in_one_turn_and_the_drowning_make_no_more_checks() {
    let rescue = |from: &str| {
        let friend = [FISH, "side = 'party', spells = [{ name = 'water breathing' }]"];
        let mut sea = dive("", &[("0,0,150", &["air = 0"]), (from, &friend)]);
        let help = forecast(sea.run("dice a breath 1; start").game.battle(), A).help.remove(0);
        (help.rounds, help.chance)
    };
    assert_eq!(rescue("7,0,150"), (1, Some(100)));
    assert_eq!(rescue("8,0,150"), (2, Some(100)));
}
