//! Descending, surfacing and resting as a party.

use fathom::battle::RollKind::{Breath, Cold, Hazard, Pressure};
use fathom::foresight::{Descent, descent, likely_goal};

use crate::dive::{DIVER, Dive, FISH, GILLED, OURS, command, dive};

const DEEP: &str = "map.floor = 1000";
/// It covers 60 ft a round, and rolls no Swim check to do so.
const SWIMMER: &str = "speed = { land = 30, swim = 30 }, swim = 20";

fn diver_at(depth: i32, keys: &str) -> Dive {
    dive(DEEP, &[(&format!("0,0,{depth}"), &[GILLED, SWIMMER, keys])])
}

fn depth(sea: &mut Dive, who: &str) -> i64 {
    sea.ask("show")["creatures"][who]["at"][2].as_i64().unwrap()
}

#[test]
fn a_descent_takes_the_party_at_its_slowest_pace_and_leaves_foes_behind() {
    let slow: &[&str] = &[GILLED, OURS, "swim = 20"];
    let mut sea = dive(DEEP, &[("0,0,10", &[GILLED, SWIMMER]), ("1,0,10", slow), ("5,0,10", &[FISH])]);
    // Land speed 30 swims 15 ft a round, so 90 ft take six.
    sea.run("descend 100").shows("seconds", "36");
    assert_eq!(["a", "b", "c"].map(|who| depth(&mut sea, who)), [100, 100, 10]);
}

#[test]
fn a_dive_that_stops_on_the_way_finds_the_party_level_and_says_why() {
    let slow: &[&str] = &[GILLED, OURS, "swim = 20"];
    let mut sea = dive(DEEP, &[("0,0,10", &[GILLED, SWIMMER]), ("1,0,10", slow)]);
    let log = sea.run("grant b endure-elements 3; descend 100").log();
    assert_eq!(log.last().unwrap(), "It stops because b has had an effect run out.");
    assert_eq!(["a", "b"].map(|who| depth(&mut sea, who)), [55, 55]);
}

#[test]
fn a_dive_stops_for_one_who_cannot_follow() {
    let mut sea = dive(DEEP, &[("0,0,10", &[GILLED, SWIMMER]), ("1,0,10", &[GILLED, OURS])]);
    let log = sea.run("grant b stuck; descend 300 staged").log();
    assert_eq!(log.last().unwrap(), "It stops because b cannot follow.");
    sea.shows("a.at", "[0,0,200]");
}

#[test]
fn a_straight_descent_outruns_the_first_pressure_save() {
    let mut sea = diver_at(100, "");
    sea.run("descend 400").rolled(Pressure, &[]).shows("a.at", "[0,0,400]").shows("seconds", "30");
    sea.shows("a.native_depth", "[0,100]");
}

#[test]
fn a_descent_stops_at_the_first_harm() {
    let mut sea = diver_at(100, "");
    // After a minute it is 600 ft past its band.
    sea.run("dice a pressure 2; dice a hazard 1; descend 1000").rolled(Pressure, &["1d20/15"]).rolled(Hazard, &["6d6"]);
    sea.shows("a.at", "[0,0,700]").shows("a.hp", "94").shows("seconds", "60");
}

#[test]
fn a_descent_that_the_gm_insists_on_goes_on_through_damage() {
    diver_at(100, "")
        .run("dice a pressure 2; dice a hazard 1; anyway descend 1000")
        .shows("a.at", "[0,0,1000]")
        .shows("a.hp", "94");
}

#[test]
fn a_staged_descent_adapts_to_each_hundred_feet_before_the_next() {
    let mut sea = diver_at(100, "fort = 10");
    let stage = ["1d20+10/15", "1d20+10/16", "1d20+10/17", "1d20+10/18", "1d20+10/19"];
    sea.run("dice a pressure 15; descend 300 staged").rolled(Pressure, &[stage, stage].concat());
    sea.shows("a.at", "[0,0,300]").shows("a.native_depth", "[200,300]").shows("a.hp", "100");
}

#[test]
fn a_failed_save_in_stages_costs_one_die_and_stops_there() {
    let mut sea = diver_at(100, "");
    sea.run("dice a pressure 19 2; dice a hazard 4; descend 900 staged").rolled(Hazard, &["1d6"]);
    sea.shows("a.at", "[0,0,200]").shows("a.hp", "96").shows("seconds", "120");
}

#[test]
fn those_proof_against_pressure_need_no_stages() {
    let mut sea = diver_at(0, "");
    sea.run("grant a pressure-adaptation; descend 900 staged").shows("a.at", "[0,0,900]").shows("seconds", "90");
}

#[test]
fn surfacing_refills_the_lungs() {
    let mut sea = dive("", &[("0,0,60", &[SWIMMER, "buoyancy = 'neutral', con = 12, air = 9"])]);
    sea.run("surface").shows("a.at", "[0,0,0]").shows("a.air", "24").shows("seconds", "6");
}

#[test]
fn surfacing_in_stages_moves_the_band_back_up() {
    let mut sea = diver_at(300, "fort = 10, native_depth = [200, 300]");
    sea.run("dice a pressure 15; surface staged").shows("a.at", "[0,0,0]").shows("a.native_depth", "[0,100]");
    assert_eq!(sea.totals(Pressure).len(), 10);
}

#[test]
fn a_descent_stops_when_a_spell_runs_out() {
    let mut sea = diver_at(0, "");
    sea.run("grant a pressure-adaptation 3; descend 900").shows("a.at", "[0,0,180]").shows("seconds", "18");
}

#[test]
fn a_rest_rolls_routine_saves_until_one_fails() {
    let mut sea = dive("water.temperature = 50", &[("0,0,20", &[GILLED])]);
    sea.run("dice a cold 19 19 2; dice a hazard 3; rest 50m").rolled(Cold, &["1d20/15", "1d20/16", "1d20/17"]);
    sea.shows("seconds", "1800").shows("a.nonlethal", "3");
}

#[test]
fn a_rest_stops_when_a_spell_runs_out_but_a_wait_does_not() {
    diver_at(20, "").run("grant a endure-elements 2m; rest 10m").shows("seconds", "120");
    diver_at(20, "").run("grant a endure-elements 2m; wait 10m").shows("seconds", "600");
}

#[test]
fn a_rest_stops_when_the_air_is_gone_and_before_anyone_drowns() {
    let mut sea = dive("", &[("0,0,20", &["buoyancy = 'neutral', con = 10"])]);
    sea.run("rest 10m").shows("a.air", "0").shows("seconds", "120").rolled(Breath, &[]);
}

#[test]
fn harm_to_a_foe_does_not_disturb_a_rest() {
    let mut sea = dive(DEEP, &[("0,0,20", &[GILLED]), ("0,0,150", &[GILLED])]);
    sea.run("dice b pressure 2; dice b hazard 1; rest 3m").shows("b.hp", "97").shows("seconds", "180");
}

#[test]
fn a_long_dive_is_summed_up_in_a_few_lines() {
    let log = diver_at(100, "fort = 10").run("dice a pressure 15; descend 300 staged").log();
    assert_eq!(log.last().unwrap(), "The party is safe at 300 ft, after 10 saves.");
    assert!(log.len() <= 5, "{log:#?}");
}

#[test]
fn one_undo_takes_back_a_whole_dive() {
    let mut sea = diver_at(100, "");
    let before = sea.ask("show");
    let after = sea.run("dice a pressure 19 19 2; descend 900 staged").ask("show");
    assert_ne!(after, before);
    assert_eq!(sea.run("undo").ask("show"), before);
    assert_eq!(sea.run("redo").ask("show"), after);
}

#[test]
fn a_long_dive_asks_nothing_of_those_who_roll_their_own_dice() {
    let mut sea = diver_at(150, "fort = 30, dice = 'table'");
    sea.run("ask on; rest 1m").rolled(Pressure, &["1d20+30/15"]);
    assert_eq!(sea.game.form(), None);
}

#[test]
fn a_dive_is_refused_in_a_fight_below_the_floor_or_to_where_the_party_is() {
    let mut sea = dive("", &[("0,0,20", &[GILLED, SWIMMER])]);
    sea.refuses("descend 200", "150 ft").refuses("descend 20", "already").shows("seconds", "0");
    sea.run("start").refuses("descend 50", "between fights").refuses("rest 1m", "between fights");
}

fn foreseen(sea: &Dive, line: &str) -> Descent {
    let dive = command(line);
    descent(sea.game.battle(), &dive, dive.dive_goal().unwrap()).unwrap()
}

#[test]
fn a_divers_chance_counts_every_save_of_the_way() {
    let sea = diver_at(100, "fort = 10");
    // Each of two stages is 80% × 75% × 70% × 65% × 60%.
    assert_eq!(foreseen(&sea, "descend 300 staged").odds, ["a: 3% to get there unharmed, with 10 saves"]);
    assert_eq!(foreseen(&sea, "descend 400").odds, ["a: no save on the way · then saves each minute, or 3d6"]);
}

#[test]
fn a_dive_that_must_stop_says_so_and_offers_what_the_party_lacks() {
    let mut sea = dive(DEEP, &[("0,0,10", &[DIVER, SWIMMER])]);
    let bare = foreseen(&sea, "descend 900 staged");
    assert!(bare.stop.unwrap().ends_with("a has no air left."));
    assert_eq!(bare.remedies.len(), 2);
    bare.remedies.iter().for_each(|(_, grant)| _ = sea.run(&grant.to_string()));
    let length = "At best it takes 15 rounds (1:30), with no stops.".to_owned();
    let safe = Descent { length, odds: vec!["a: no save on the way".into()], ..Descent::default() };
    assert_eq!(foreseen(&sea, "descend 900 staged"), safe);
}

#[test]
fn a_dive_that_stopped_short_can_be_taken_up_until_the_party_arrives() {
    let mut sea = diver_at(100, "");
    sea.run("dice a pressure 19 19 2; dice a hazard 1; descend 900 staged");
    assert!(foreseen(&sea, "descend 900 staged").odds[0].ends_with("has 2 of 5 saves to adapt"));
    sea.run("grant a pressure-adaptation; rest 1m");
    assert_eq!(sea.game.unfinished_dive(), Some(command("descend 900 staged")));
    assert_eq!(sea.run("descend 900 staged").game.unfinished_dive(), None);
}

#[test]
fn a_dive_is_offered_to_the_foes_or_the_seabed_and_counts_its_stops() {
    let mut sea = dive(DEEP, &[("0,0,100", &[GILLED, SWIMMER]), ("5,0,300", &[FISH])]);
    assert_eq!(foreseen(&sea, "descend 300 staged").length, "At best it takes 10 minutes, with 2 stops to adapt.");
    let mut goal_after = |line: &str| likely_goal(sea.run(line).game.battle()).0;
    assert_eq!([goal_after("place b 5,0,900"), goal_after("remove b"), goal_after("place a 0,0,1000")], [900, 1000, 0]);
}
