//! Held breath and drowning.

use fathom::battle::RollKind::Breath;

use crate::dive::{ARMED, DIVER, FISH, dive};

#[test]
fn air_is_twice_con_and_effort_costs_one_more_once_a_turn() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, ARMED, "con = 15, swim = 10"]), ("2,0,20", &[FISH])]);
    sea.run("start")
        .shows("a.air", "30")
        .run("move a 1,0,20; attack a b")
        .shows("a.air", "29")
        .run("next")
        .shows("a.air", "28");
}

#[test]
fn with_no_air_each_con_check_is_harder_and_a_failure_kills_in_two_turns() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, "con = 14, air = 1"])]);
    sea.run("dice a breath 9; start; wait 2").rolled(Breath, &["1d20+2/10", "1d20+2/11"]).is_not("a", "drowning");
    sea.run("next").is("a", "drowning").is("a", "unconscious").shows("a.hp", "100");
    sea.run("next").rolled(Breath, &[]).shows("a.hp", "-1").is("a", "dying").run("next").is("a", "dead");
}

#[test]
fn fainting_empties_the_lungs_and_skips_the_first_step_of_drowning() {
    let mut sea = dive("", &[("0,0,20", &[DIVER])]);
    sea.run("dice a breath 1; start; damage a 104").shows("a.air", "0");
    sea.run("next").shows("a.hp", "-5").is("a", "drowning").run("next").is("a", "dead");
}

#[test]
fn air_ends_drowning_and_healing_does_not() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, "air = 0"])]);
    sea.run("dice a breath 1; start; heal a 10").is("a", "drowning");
    sea.run("place a 0,0,0").is_not("a", "unconscious").shows("a.air", "20");
    sea.run("place a 0,0,20; set a air 0; next").rolled(Breath, &["1d20/10"]);
}

#[test]
fn a_pocket_of_air_refills_whoever_passes_through_it() {
    let place = "terrain = [{ hexes = [[1, 0]], solid = [20, 20], air = [25, 30] }]";
    let mut sea = dive(place, &[("0,0,30", &[DIVER, "air = 3, swim = 10"])]);
    sea.run("start; move a 2,0,30").shows("a.air", "19");
}

#[test]
fn a_water_breather_runs_the_same_clock_in_air() {
    let mut sea = dive("terrain = [{ hexes = [[1, 0]], floor = -5 }]", &[("0,0,0", &[FISH])]);
    sea.run("wait 3").shows("a.air", "20").run("place a 1,0,-5; wait 3").shows("a.air", "17");
}

#[test]
fn those_who_can_breathe_or_need_not_keep_no_clock() {
    for keys in
        ["breathes = 'both'", "effects = ['water-breathing']", "effects = ['life-bubble']", "effects = ['air-bubble']"]
    {
        dive("", &[("0,0,20", &[DIVER, keys])]).run("wait 30").shows("a.air", "20");
    }
    dive("", &[("0,0,20", &[DIVER, "con = 'none'"])]).run("wait 30").shows("a.air", "null").is_not("a", "drowning");
}

#[test]
fn the_clock_starts_when_a_spell_runs_out() {
    let mut sea = dive("", &[("0,0,20", &[DIVER])]);
    sea.run("start; grant a water-breathing 1m; wait 9").shows("a.effects", "[\"water-breathing\"]");
    sea.run("wait 1").shows("a.effects", "[]").shows("a.air", "20").run("wait 2").shows("a.air", "18");
}
