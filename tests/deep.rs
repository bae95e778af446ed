//! Pressure, the zones, cold, and the long swim.

use fathom::battle::RollKind::{Cold, Hazard, Pressure, Swim};
use fathom::battle::Water;
use fathom::rules::cold::temperature;
use fathom::space::Feet;

use crate::dive::{FISH, GILLED, dive};

const ABYSS: &str = "map.floor = 25000";
const STRONG: &str = "swim = 20";

#[test]
fn pressure_comes_each_minute_with_a_die_for_each_hundred_feet_begun() {
    for (depth, dice) in [(105, "1d6"), (200, "1d6"), (205, "2d6"), (450, "4d6")] {
        let mut sea = dive(ABYSS, &[(&format!("0,0,{depth}"), &[GILLED, "fort = 3"])]);
        sea.run("dice a pressure 5; dice a hazard 1; start; wait 9").rolled(Pressure, &[]);
        sea.run("wait 11").rolled(Pressure, &["1d20+3/15", "1d20+3/16"]).rolled(Hazard, &[dice, dice]);
    }
    dive(ABYSS, &[("0,0,100", &[GILLED])]).run("wait 5m").rolled(Pressure, &[]);
}

#[test]
fn five_successes_in_any_order_move_the_band() {
    let mut sea = dive(ABYSS, &[("0,0,250", &[GILLED, "fort = 8"])]);
    sea.run("dice a pressure 19 2 19; dice a hazard 1; wait 5m").shows("a.native_depth", "[0,100]");
    sea.run("wait 1m").shows("a.native_depth", "[100,200]").run("wait 1m").rolled(Pressure, &["1d20+8/21"]);
    sea.run("place a 0,0,150; wait 1; place a 0,0,50; wait 1m").rolled(Pressure, &["1d20+8/15"]);
}

#[test]
fn a_natural_twenty_always_saves_and_a_natural_one_doubles_the_harm() {
    let mut sea = dive(ABYSS, &[("0,0,150", &[GILLED, "fort = -10"])]);
    sea.run("dice a pressure 20 1; dice a hazard 5; wait 1m").shows("a.hp", "100").run("wait 1m").shows("a.hp", "90");
}

#[test]
fn sea_creatures_are_native_to_a_zone_and_water_itself_to_all() {
    let deep = "native_zone = 'twilight'";
    let mut sea =
        dive(ABYSS, &[("0,0,660", &[FISH]), ("2,0,500", &[FISH, deep]), ("4,0,22000", &["subtypes = ['water']"])]);
    sea.shows("a.native_depth", "[0,660]").shows("b.native_depth", "[660,3300]");
    sea.run("dice b pressure 2; wait 1m").rolled(Pressure, &["1d20/15"]).rolled(Hazard, &["2d6"]);
}

#[test]
fn three_effects_exempt_from_pressure() {
    for effect in ["freedom-of-movement", "life-bubble", "pressure-adaptation"] {
        dive(ABYSS, &[("0,0,500", &[GILLED])]).run(&format!("grant a {effect}; wait 3m")).rolled(Pressure, &[]);
    }
}

#[test]
fn the_air_subtype_readapts_on_surfacing() {
    let mut sea = dive(ABYSS, &[("0,0,350", &[GILLED, "subtypes = ['air'], native_depth = [300, 400]"])]);
    sea.run("place a 0,0,5")
        .shows("a.native_depth", "[300,400]")
        .run("place a 0,0,0")
        .shows("a.native_depth", "[0,100]");
}

#[test]
fn a_boundary_belongs_to_the_shallower_zone() {
    let mut sea = dive(ABYSS, &[("0,0,0", &[FISH])]);
    for (depth, zone, degrees) in [
        (660, "sunlight", 80),
        (665, "twilight", 68),
        (2_485, "twilight", 48),
        (3_300, "twilight", 39),
        (13_000, "midnight", 39),
        (13_005, "abyssal", 37),
        (20_005, "abaddonian", 35),
    ] {
        sea.run(&format!("place a 0,0,{depth}")).shows("a.zone", &format!("\"{zone}\""));
        assert_eq!(temperature(&Water::default(), Feet(depth)), degrees);
    }
}

#[test]
fn chill_water_calls_for_saves_against_nonlethal_damage_and_fatigue() {
    for (degrees, rounds) in [(79, 600), (60, 600), (59, 100), (40, 100)] {
        let mut sea = dive(&format!("water.temperature = {degrees}"), &[("0,0,20", &[GILLED, STRONG])]);
        sea.run(&format!("dice a cold 15; dice a hazard 4; wait {}", rounds - 1)).rolled(Cold, &[]);
        sea.run("wait 1").rolled(Cold, &["1d20/15"]).is_not("a", "fatigued");
        sea.run(&format!("wait {rounds}")).rolled(Cold, &["1d20/16"]).shows("a.nonlethal", "4").is("a", "fatigued");
        sea.run("heal a 4").is_not("a", "fatigued");
    }
    dive("water.temperature = 80", &[("0,0,20", &[GILLED, STRONG])]).run("wait 2h").rolled(Cold, &[]);
}

#[test]
fn freezing_water_harms_each_minute_and_endure_elements_holds_to_32() {
    for (degrees, bare, warded) in [(39, &["1d6"], &[][..]), (32, &["1d6"], &[]), (31, &["2d6"], &["2d6"])] {
        let mut sea = dive(&format!("water.temperature = {degrees}"), &[("0,0,20", &[GILLED])]);
        sea.run("wait 1m").rolled(Hazard, bare).run("grant a endure-elements; wait 1m").rolled(Hazard, warded);
    }
}

#[test]
fn a_sea_creature_feels_cold_only_outside_its_zone() {
    let mut sea =
        dive("map.floor = 900\nwater.temperature = 35", &[("0,0,20", &[FISH, "effects = ['pressure-adaptation']"])]);
    sea.run("wait 1m").rolled(Hazard, &[]).run("place a 0,0,700; wait 1m").rolled(Hazard, &["1d6"]);
}

#[test]
fn an_hour_afloat_calls_for_a_dc_20_swim_check() {
    let mut sea = dive("", &[("0,0,20", &[GILLED]), ("2,0,150", &[FISH])]);
    sea.run("dice a swim 19; dice a hazard 2; wait 1h")
        .rolled(Swim, &["1d20/20"])
        .shows("a.nonlethal", "2")
        .is("a", "fatigued");
}

#[test]
fn a_scene_can_override_the_numbers() {
    let mut sea = dive("map.floor = 300\n[overrides]\npressure_rounds = 2\nair_per_con = 3", &[("0,0,150", &[GILLED])]);
    sea.shows("a.air", "30").run("wait 2").rolled(Pressure, &["1d20/15"]);
}
