//! Swimming, walking, flying, climbing and falling, in a fight and between fights.

use fathom::battle::RollKind::{Check, Hazard, Swim};

use crate::dive::{DIVER, FISH, GILLED, dive};

const SHORE: &str = "terrain = [{ around = [-8, 0], radius = 7, floor = -5 }]";

#[test]
fn a_turns_feet_are_pooled_and_the_rest_is_lost() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, "swim = 10"])]);
    sea.run("start; move a 1,0,20").shows("a.air", "20").run("move a 3,0,20").shows("a.air", "19");
    sea.refuses("move a 4,0,20", "has 0 left").run("next").refuses("move a 7,0,20", "counts as 20 ft");
}

#[test]
fn slanting_steps_count_one_and_a_half_rounded_down_over_the_turn() {
    let mut sea = dive("", &[("0,0,20", &[FISH, "speed = { swim = 10 }"])]);
    sea.run("start; move a 1,0,25; move a 2,0,30; move a 3,0,35").refuses("move a 4,0,35", "has 0 left");
}

#[test]
fn a_step_against_both_buoyancy_and_current_is_doubled_once() {
    let place = "current = [{ toward = [0, 0, 1], speed = 5 }]";
    let mut sea = dive(place, &[("0,0,100", &[FISH, "buoyancy = 'sinking'"])]);
    sea.run("start").refuses("move a 0,0,65", "counts as 70 ft").run("move a 0,0,70");
}

#[test]
fn one_cell_is_always_allowed_for_the_whole_turn() {
    let mut sea = dive("", &[("0,0,50", &["speed = { land = 10 }, swim = 10"])]);
    sea.run("start; move a 1,0,45").refuses("move a 2,0,45", "0 left");
}

#[test]
fn a_failed_check_wastes_one_action() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, crate::dive::ARMED]), ("0,1,20", &[FISH])]);
    sea.run("dice a swim 9; start; move a 3,0,20").rolled(Swim, &["1d20/10"]).shows("a.at", "[0,0,20]");
    sea.is("a", "off-balance").shows("a.air", "20").run("attack a b pike");
}

#[test]
fn the_heavy_walk_the_floor_at_half_speed_and_the_free_at_full() {
    let mut heavy = dive("map.floor = 40", &[("0,0,40", &["armor = 'heavy'"])]);
    heavy.run("start").refuses("move a 7,0,40", "3 move actions").run("move a 6,0,40").rolled(Swim, &[]);
    let mut free = dive("map.floor = 40", &[("0,0,40", &["effects = ['freedom-of-movement']"])]);
    free.run("start; move a 12,0,40; next").refuses("move a 12,0,20", "20 ft").run("move a 12,0,25");
}

#[test]
fn freedom_of_movement_flies_under_water_and_free_swim_does_not() {
    let flier = |effect: &str| dive("", &[("0,0,40", &[&format!("speed = {{ fly = 40 }}, effects = ['{effect}']")])]);
    flier("freedom-of-movement").run("start; move a 14,0,40");
    flier("free-swim").run("start").refuses("move a 5,0,40", "25 ft").run("move a 4,0,40").rolled(Swim, &[]);
}

#[test]
fn a_path_goes_round_or_over_whichever_is_cheaper() {
    let ridge = "terrain = [{ hexes = [[1, -2], [1, -1], [1, 0], [1, 1], [1, 2]], floor = 45 }]";
    let mut sea = dive(ridge, &[("0,0,50", &[FISH])]);
    assert_eq!(sea.run("start; move a 2,0,50").log(), ["a swims 15 ft."]);
    assert_eq!(sea.run("undo; place a 0,0,100; move a 2,0,100").log(), ["a swims 35 ft."]);
}

#[test]
fn allies_and_the_helpless_can_be_passed_but_not_stopped_in() {
    let tunnel = "map.floor = -5\nterrain = [{ hexes = [[0, 0], [1, 0], [2, 0]], floor = 20, solid = [-5, 15] }]";
    let mut sea = dive(tunnel, &[("0,0,20", &[FISH]), ("1,0,20", &[FISH])]);
    sea.run("start").refuses("move a 2,0,20", "no way");
    sea.run("set b side party").refuses("move a 1,0,20", "b is in the way").run("move a 2,0,20");
    sea.run("set b side foes; damage b 105; move a 0,0,20; set b size tiny; move a 1,0,20");
}

#[test]
fn land_is_walked_at_full_speed_and_the_swim_begins_at_the_shore() {
    let mut sea = dive(SHORE, &[("-13,0,-5", &[])]);
    sea.run("dice a swim 1; start; move a -1,0,-5").rolled(Swim, &[]).shows("a.air", "20");
    sea.run("next; move a -3,0,-5; move a 0,0,0").rolled(Swim, &["1d20/10"]).shows("a.at", "[-1,0,-5]");
    sea.is_not("a", "off-balance");
}

#[test]
fn a_cliff_takes_a_climb_check() {
    let cliff = "map.floor = -5\nterrain = [{ around = [3, 0], radius = 2, floor = -15 }]";
    let mut sea = dive(cliff, &[("0,0,-5", &["climb = 3"])]);
    sea.run("dice a check 11 12; start; move a 1,0,-15").rolled(Check, &["1d20+3/15"]).shows("a.at", "[0,0,-5]");
    sea.run("next; move a 1,0,-15").shows("a.at", "[1,0,-15]");
}

#[test]
fn fliers_hover_and_others_fall() {
    let mut sea = dive("", &[("0,0,-20", &["speed = { fly = 30 }"]), ("3,0,0", &[DIVER])]);
    sea.run("start").shows("a.at", "[0,0,-20]").run("place b 3,0,-20").rolled(Hazard, &[]).shows("b.at", "[3,0,5]");
}

#[test]
fn deep_water_breaks_a_fall_and_ground_does_not() {
    let mut sea = dive(SHORE, &[("3,0,0", &[DIVER])]);
    sea.run("dice a hazard 3; place a 3,0,-60").rolled(Hazard, &["2d3", "2d6"]).shows("a.at", "[3,0,20]");
    sea.shows("a.hp", "94").shows("a.nonlethal", "6");
    sea.run("place a -8,0,-35").rolled(Hazard, &["3d6"]).shows("a.at", "[-8,0,-5]");
}

#[test]
fn between_fights_a_move_has_no_limit_and_takes_game_time() {
    let mut sea = dive("", &[("0,0,20", &[DIVER]), ("0,5,20", &[DIVER])]);
    sea.run("dice a swim 1; move a 12,0,20").shows("a.at", "[12,0,20]").shows("seconds", "24");
    sea.shows("a.air", "12").shows("b.air", "16");
    assert_eq!(sea.log(), ["a swims 60 ft.", "Time passes: 4 rounds."]);
}

#[test]
fn the_party_follows_its_leader_in_formation() {
    let party: &[&str] = &[GILLED, "side = 'party'"];
    let mut sea = dive("", &[("0,0,20", party), ("-1,0,20", party), ("0,1,25", party), ("0,-5,20", &[FISH])]);
    sea.run("lead a 6,0,20").shows("b.at", "[5,0,20]").shows("c.at", "[6,1,25]").shows("d.at", "[0,-5,20]");
    sea.shows("seconds", "12").run("start").refuses("lead a 0,0,20", "between fights");
}

#[test]
fn a_journey_stops_when_someone_faints() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, "air = 4"])]);
    sea.run("dice a breath 1; move a 15,0,20").shows("a.at", "[6,0,20]").is("a", "drowning").is_not("a", "dying");
}
