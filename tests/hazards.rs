//! Snags, other liquids, vents, falls, and the things and bodies that go through the water with a swimmer.

use fathom::battle::RollKind::{Attack, Breath, Hazard, Save, Swim};

use crate::dive::{ARMED, DIVER, Dive, FISH, GILLED, OURS, dive};

const BODY: &str = "effects = ['paralyzed', 'water-breathing']";

fn alone(keys: &[&str]) -> Dive {
    dive("", &[("0,0,20", keys)])
}

fn in_liquid(liquid: &str, keys: &[&str]) -> Dive {
    dive(&format!("area = [{{ around = [0, 0], radius = 8, liquid = '{liquid}' }}]"), &[("0,0,20", keys)])
}

/// A diver on a cliff of this height, with the sea at hex 1,0.
fn on_a_cliff(height: i32, degrees: i32) -> Dive {
    let place = format!("water.temperature = {degrees}\nterrain = [{{ hexes = [[0, 0]], floor = -{height} }}]");
    dive(&place, &[(&format!("0,0,-{height}"), &[DIVER])])
}

fn was_told(sea: &Dive, words: &str) -> bool {
    sea.log().iter().any(|line| line.contains(words))
}

#[test]
fn the_stuck_neither_swim_nor_drift() {
    let mut sea = dive("current = [{ toward = [1, 0, 0], speed = 10 }]", &[("0,0,20", &["effects = ['stuck']"])]);
    sea.run("dice a swim 1; start; wait 2").shows("a.at", "[0,0,20]").refuses("move a 1,0,20", "stuck");
}

#[test]
fn getting_unstuck_is_a_swim_check_against_twenty_even_with_a_swim_speed() {
    let mut sea = alone(&[FISH, "swim = 8, effects = ['stuck']"]);
    sea.run("dice a swim 11; start; escape a").rolled(Swim, &["1d20+8/20"]).is("a", "stuck");
    sea.run("dice a swim 12; next; escape a").is_not("a", "stuck");
}

#[test]
fn the_obstacle_sets_the_dc_to_get_free() {
    alone(&[DIVER]).run("grant a stuck { dc = 28 }; start; escape a").rolled(Swim, &["1d20/28"]);
}

#[test]
fn thick_liquid_takes_half_a_swim_speeds_bonus_and_dangerous_liquid_all() {
    for (liquid, rolls) in [("waterlike", &[][..]), ("thick", &["1d20+8/10"]), ("dangerous", &["1d20+4/10"])] {
        in_liquid(liquid, &[FISH, "swim = 12"]).run("start; move a 1,0,20").rolled(Swim, rolls);
    }
}

#[test]
fn thick_liquid_is_difficult_terrain() {
    let mut sea = in_liquid("thick", &[FISH, "swim = 20"]);
    sea.run("start").refuses("move a 7,0,20", "ft").run("move a 6,0,20").shows("a.at", "[6,0,20]");
}

#[test]
fn gills_suffocate_in_thick_liquid_at_half_the_rate() {
    for (liquid, keys, air) in [("thick", FISH, "15"), ("thick", DIVER, "10"), ("waterlike", FISH, "20")] {
        in_liquid(liquid, &[keys]).run("start; wait 10").shows("a.air", air);
    }
}

#[test]
fn only_gills_are_exposed_to_what_is_in_foul_water() {
    assert!(was_told(in_liquid("waterlike", &[FISH]).run("start"), "inhaled"));
    assert!(!was_told(in_liquid("waterlike", &[DIVER]).run("start"), "inhaled"));
}

#[test]
fn a_vent_scalds_whoever_starts_a_turn_in_it() {
    let vent = "area = [{ name = 'vent', hexes = [[0, 0]], depth = [10, 30],
        power = { damage = '2d6', type = 'fire', save = 'fort', dc = 14, half = true } }]";
    let mut sea = dive(vent, &[("0,0,20", &[FISH]), ("0,0,35", &[FISH])]);
    sea.run("dice a hazard 5; dice a save 13 14; start").rolled(Save, &["1d20/14"]).shows("a.hp", "90");
    sea.run("next; next").shows("a.hp", "85").shows("b.hp", "100");
    sea.run("move a 1,0,20; next; next").shows("a.hp", "85");
}

#[test]
fn a_whirlpool_pulls_down_at_its_eye_and_inward_at_its_rim() {
    let whirlpool = "whirlpool = [{ around = [0, 0], radius = 4, speed = 10 }]";
    let mut sea = dive(whirlpool, &[("0,0,20", &[DIVER])]);
    sea.run("dice a swim 19; start").rolled(Swim, &["1d20/20"]).shows("a.at", "[0,0,30]");
    let mut sea = dive(whirlpool, &[("4,0,20", &[DIVER])]);
    assert_eq!(sea.run("dice a swim 19; start").ask("measure a 0,0,20")["distance"], 10);
    dive(whirlpool, &[("5,0,20", &[DIVER])]).run("start").rolled(Swim, &[]).shows("a.at", "[5,0,20]");
}

#[test]
fn a_jump_is_free_for_twenty_feet_bruises_for_twenty_more_and_then_wounds() {
    for (height, dice, at, nonlethal, hp) in [
        (10, &[][..], "[1,0,5]", "0", "100"),
        (20, &[], "[1,0,5]", "0", "100"),
        (30, &["1d3"], "[1,0,10]", "2", "100"),
        (60, &["2d3", "2d6"], "[1,0,20]", "4", "96"),
    ] {
        let mut sea = on_a_cliff(height, 85);
        sea.run("dice a hazard 2; jump a 1,0,0").rolled(Hazard, dice);
        sea.shows("a.at", at).shows("a.nonlethal", nonlethal).shows("a.hp", hp);
    }
}

#[test]
fn water_under_ten_feet_deep_does_not_break_a_fall() {
    let mut sea = dive("map.floor = 5\nterrain = [{ hexes = [[0, 0]], floor = -30 }]", &[("0,0,-30", &[DIVER])]);
    sea.run("jump a 1,0,0").rolled(Hazard, &["3d6"]);
}

#[test]
fn a_ten_foot_plunge_into_water_below_sixty_degrees_empties_the_lungs() {
    for (height, degrees, air) in [(30, 59, "0"), (30, 60, "20"), (25, 59, "20")] {
        on_a_cliff(height, degrees).run(&format!("place a 3,0,-{height}")).shows("a.air", air);
    }
    on_a_cliff(30, 59).run("place a 3,0,-30; start").rolled(Breath, &["1d20/10"]);
}

#[test]
fn someone_who_jumps_into_cold_water_does_not_gasp() {
    on_a_cliff(30, 45).run("jump a 1,0,0").shows("a.at", "[1,0,10]").shows("a.air", "20");
}

#[test]
fn strangling_doubles_the_cost_of_a_held_breath() {
    alone(&[DIVER]).run("grant a strangled; start; act a standard; next").shows("a.air", "16");
}

#[test]
fn strangling_costs_the_usual_air_of_one_who_could_otherwise_breathe() {
    for (at, keys) in [("0,0,20", FISH), ("0,0,0", DIVER), ("0,0,20", GILLED)] {
        dive("", &[(at, &[keys])]).run("grant a strangled; start; wait 3").shows("a.air", "17");
    }
}

#[test]
fn stolen_air_forces_con_checks_and_comes_back_whole() {
    let mut sea = alone(&[DIVER]);
    sea.run("dice a breath 19; grant a stolen-air; start").rolled(Breath, &["1d20/10"]);
    sea.run("next").rolled(Breath, &["1d20/11"]).refuses("speak a", "has 0");
    sea.run("dispel a stolen-air; next").rolled(Breath, &[]).shows("a.air", "19");
}

#[test]
fn speaking_costs_three_rounds_of_held_air_and_needs_as_many() {
    alone(&[DIVER, "air = 5"]).run("start; speak a").shows("a.air", "2").refuses("speak a", "3 rounds");
    alone(&[GILLED]).run("start; speak a").shows("a.air", "20");
}

#[test]
fn a_potion_needs_air_a_sponge_or_a_bubble() {
    alone(&[GILLED]).run("start").refuses("drink a", "potion sponge");
    for aid in ["grant a potion-sponge", "grant a life-bubble", "place a 0,0,0"] {
        assert!(was_told(alone(&[DIVER]).run(&format!("{aid}; start; drink a")), "drinks a potion"), "{aid}");
    }
}

#[test]
fn drinking_is_a_standard_action_that_provokes() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, "effects = ['potion-sponge']"]), ("1,0,20", &[FISH, ARMED])]);
    sea.run("dice b attack 2; start; next; next; drink a").rolled(Attack, &["1d20+6/10"]);
    sea.shows("a.air", "18").refuses("drink a", "standard action");
}

#[test]
fn a_dropped_thing_sinks_ever_faster_to_the_floor() {
    let mut sea = alone(&[FISH]);
    sea.run("start; drop a lantern");
    for depth in [30, 50, 80, 110, 140, 150] {
        sea.run("wait 1").shows("thing.at", &format!("[0,0,{depth}]"));
    }
}

#[test]
fn a_buoyant_thing_rises_to_the_surface_and_a_neutral_one_stays() {
    alone(&[FISH]).run("drop a cork rising; wait 3").shows("thing.at", "[0,0,0]");
    alone(&[FISH]).run("drop a bottle neutral; wait 3").shows("thing.at", "[0,0,20]");
}

#[test]
fn a_dropped_weapon_is_lost_until_taken_up_from_within_reach() {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH])]);
    sea.run("start; drop a pike").refuses("attack a b pike", "pike");
    sea.run("place thing 0,0,40").refuses("take a thing", "20 ft");
    sea.run("place thing 0,0,25; take a thing; dice a attack 2; attack a b pike").rolled(Attack, &["1d20+6/10"]);
}

#[test]
fn a_rope_stops_a_swimmer_and_a_sinking_body_at_its_length() {
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("0,0,25", &[OURS, BODY])]);
    sea.run("rope a b 20; start; wait 4").shows("b.at", "[0,0,40]").refuses("move a 0,0,15", "rope");
    sea.run("rope a b off; move a 0,0,15").shows("a.at", "[0,0,15]");
}

#[test]
fn each_move_action_hauls_in_ten_feet() {
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("0,0,60", &[OURS, DIVER])]);
    sea.refuses("rope a b 35", "40 ft").run("rope a b 50; start; haul a").shows("b.at", "[0,0,50]");
    sea.run("haul a").shows("b.at", "[0,0,40]").refuses("haul a", "0 of 2");
}

#[test]
fn a_carried_body_goes_with_its_carrier_and_sinks_when_let_go() {
    let mut sea = dive("", &[("0,0,60", &[FISH]), ("1,0,60", &[BODY])]);
    sea.run("start; carry a b; move a 0,0,45; next; next").shows("b.at", "[1,0,45]");
    sea.run("release a; next").shows("b.at", "[1,0,55]");
}

#[test]
fn a_body_of_the_carriers_size_halves_its_speed() {
    let carrying = |size| dive("", &[("0,0,60", &[FISH]), ("1,0,60", &[BODY, size])]);
    carrying("size = 'medium'").run("start; carry a b").refuses("move a 0,0,40", "ft");
    carrying("size = 'small'").run("start; carry a b; move a 0,0,30").shows("b.at", "[1,0,30]");
}

#[test]
fn a_body_carried_to_the_surface_stops_drowning() {
    let mut sea = dive("", &[("0,0,10", &[FISH]), ("1,0,10", &[OURS, DIVER, "air = 0"])]);
    sea.run("dice b breath 1; start; next; next").is("b", "drowning");
    sea.run("carry a b; move a 0,0,0").is_not("b", "drowning").shows("b.air", "20");
}

#[test]
fn a_foe_that_can_resist_cannot_be_carried() {
    dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH])]).run("start").refuses("carry a b", "grapple");
}

#[test]
fn a_mount_acts_on_its_riders_initiative_and_takes_the_rider_along() {
    let mut sea = dive("", &[("0,0,20", &[GILLED]), ("9,0,20", &[FISH]), ("0,0,25", &[FISH, OURS])]);
    sea.run("mount a c; start").shows("order", r#"["a","c","b"]"#);
    sea.run("next; move c 4,0,25").shows("a.at", "[4,0,20]");
}

#[test]
fn a_rider_cannot_also_be_a_mount() {
    let mut sea = dive("", &[("0,0,20", &[GILLED]), ("0,0,25", &[FISH, OURS]), ("0,0,15", &[GILLED, OURS])]);
    sea.run("mount a b").refuses("mount c a", "already");
}

#[test]
fn a_rider_who_is_moved_without_the_mount_falls_off() {
    let mut sea = dive("", &[("0,0,20", &[GILLED]), ("0,0,25", &[FISH, OURS]), ("1,0,20", &[FISH])]);
    sea.run("mount a b; dice c maneuver 12; start; next; next; shove c a").shows("a.at", "[-1,0,20]");
    sea.run("next; next; move b 0,3,25").shows("a.at", "[-1,0,20]");
}

#[test]
fn shedding_a_load_down_to_light_ends_swift_sinking() {
    let mut sea = dive("", &[("0,0,150", &["load = 'heavy'"])]);
    sea.run("start; shed a load").shows("a.buoyancy", r#""swiftly-sinking""#);
    sea.run("shed a load").shows("a.buoyancy", r#""sinking""#).refuses("shed a load", "no load");
}

#[test]
fn heavy_armor_takes_many_turns_to_shed_in_a_fight() {
    let armored = || dive("", &[("0,0,150", &["armor = 'heavy', effects = ['life-bubble']"])]);
    armored().run("shed a armor").shows("a.buoyancy", r#""sinking""#);
    let mut sea = armored();
    sea.run(&format!("start{}", "; shed a armor; next".repeat(29))).shows("a.buoyancy", r#""swiftly-sinking""#);
    sea.run("shed a armor").shows("a.buoyancy", r#""sinking""#);
}
