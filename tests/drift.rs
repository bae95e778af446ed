//! Buoyancy, currents and balance.

use fathom::battle::RollKind::Swim;

use crate::dive::{DIVER, FISH, dive};

const EAST: &str = "current = [{ toward = [1, 0, 0], speed = 15 }]";

#[test]
fn natural_buoyancy_follows_kind_load_and_armor() {
    for (keys, buoyancy) in [
        ("subtypes = ['water'], buoyancy = 'rising'", "neutral"),
        ("subtypes = ['air']", "swiftly-rising"),
        ("subtypes = ['air'], load = 'medium'", "rising"),
        ("subtypes = ['air'], load = 'heavy'", "sinking"),
        ("subtypes = ['aquatic'], load = 'medium', armor = 'medium'", "neutral"),
        ("subtypes = ['aquatic'], armor = 'heavy'", "swiftly-sinking"),
        ("armor = 'medium'", "sinking"),
        ("load = 'medium'", "swiftly-sinking"),
        ("breathes = 'none', armor = 'light'", "sinking"),
        ("con = 'none', armor = 'medium'", "swiftly-sinking"),
        ("armor = 'heavy', buoyancy = 'rising'", "rising"),
    ] {
        dive("", &[("0,0,20", &[keys])]).shows("a.buoyancy", &format!("\"{buoyancy}\""));
    }
}

#[test]
fn drift_gains_ten_feet_a_turn_up_to_thirty() {
    let mut sea = dive("", &[("0,0,5", &[])]);
    sea.run("dice a swim 3; start").shows("a.at", "[0,0,15]").is("a", "off-balance");
    for depth in [35, 65, 95] {
        sea.run("next").rolled(Swim, &["1d20/10"]).shows("a.at", &format!("[0,0,{depth}]"));
    }
}

#[test]
fn drift_slows_and_turns_round_when_buoyancy_changes() {
    let mut sea = dive("", &[("0,0,5", &[])]);
    sea.run("dice a swim 3; start; next; set a buoyancy rising").shows("a.at", "[0,0,35]");
    for depth in [45, 45, 35, 15, 0] {
        sea.run("next").shows("a.at", &format!("[0,0,{depth}]"));
    }
}

#[test]
fn drift_stops_before_a_creature() {
    dive("", &[("0,0,10", &["armor = 'heavy'"]), ("0,0,30", &[FISH])])
        .run("dice a swim 1; start")
        .shows("a.at", "[0,0,25]");
}

#[test]
fn swift_buoyancy_is_dc_20_and_ends_on_its_feet() {
    let mut sea = dive("map.floor = 50", &[("0,0,10", &["load = 'heavy', swim = 4"])]);
    sea.run("dice a swim 15; start").rolled(Swim, &["1d20+4/20"]).shows("a.at", "[0,0,40]").is("a", "off-balance");
    sea.run("next").shows("a.at", "[0,0,50]").is_not("a", "off-balance").run("next").rolled(Swim, &[]);
}

#[test]
fn the_water_sets_the_dc() {
    for (state, roll) in [("calm", "1d20/10"), ("rough", "1d20/15"), ("stormy", "1d20/20")] {
        dive(&format!("water.state = '{state}'"), &[("0,0,20", &[])]).run("start").rolled(Swim, &[roll]);
    }
}

#[test]
fn a_natural_one_or_twenty_means_nothing_to_a_swim_check() {
    dive("", &[("0,0,20", &["swim = 9"])]).run("dice a swim 1; start").shows("a.at", "[0,0,20]");
    dive("", &[("0,0,20", &["swim = -11"])]).run("dice a swim 20; start").shows("a.at", "[0,0,30]");
}

#[test]
fn one_roll_meets_every_dc_of_the_turn() {
    let mut sea = dive(EAST, &[("0,0,20", &[])]);
    sea.run("dice a swim 12 20; start").rolled(Swim, &["1d20/10"]).shows("a.at", "[3,0,20]");
    sea.run("move a 3,1,20").rolled(Swim, &[]).shows("a.at", "[3,1,20]").is("a", "off-balance");
}

#[test]
fn the_current_where_the_turn_began_acts_after_buoyancy() {
    let place = "current = [{ depth = [0, 20], toward = [0, 1, 0], speed = 10 }]";
    dive(place, &[("0,0,20", &[])])
        .run("dice a swim 1; start")
        .shows("a.at", "[0,2,30]")
        .run("next")
        .shows("a.at", "[0,2,50]");
}

#[test]
fn a_current_stops_at_the_edge_of_the_map_and_at_the_surface() {
    dive(EAST, &[("14,0,20", &[DIVER])]).run("dice a swim 1; start").shows("a.at", "[15,0,20]");
    let geyser = "current = [{ toward = [0, 0, -1], speed = 30 }]";
    dive(geyser, &[("0,0,10", &[DIVER])]).run("dice a swim 1; start").shows("a.at", "[0,0,0]");
}

#[test]
fn a_swim_speed_rolls_only_against_a_strong_current_and_takes_ten_if_it_can() {
    let torrent = "current = [{ toward = [1, 0, 0], speed = 60 }]";
    dive(EAST, &[("0,0,20", &[FISH])]).run("start").rolled(Swim, &[]).shows("a.at", "[0,0,20]");
    dive(torrent, &[("0,0,20", &[FISH, "swim = 10"])]).run("start").rolled(Swim, &[]).shows("a.at", "[0,0,20]");
    dive(torrent, &[("0,0,20", &[FISH, "swim = 9"])]).run("dice a swim 10; start").shows("a.at", "[12,0,20]");
}

#[test]
fn freedom_passes_and_the_helpless_fail_with_no_roll() {
    for effect in ["freedom-of-movement", "free-swim"] {
        let mut sea = dive(EAST, &[("0,0,20", &[&format!("armor = 'heavy', effects = ['{effect}']")])]);
        sea.run("start").rolled(Swim, &[]).shows("a.at", "[0,0,20]");
    }
    dive(EAST, &[("0,0,20", &["swim = 30"])]).run("damage a 200; start").rolled(Swim, &[]).shows("a.at", "[3,0,30]");
}

#[test]
fn recovering_costs_a_move_and_meets_the_dc_that_was_failed() {
    let mut sea = dive(EAST, &[("0,0,20", &[DIVER])]);
    sea.run("dice a swim 2 14 15; start; next").rolled(Swim, &["1d20/15"]).is("a", "off-balance");
    sea.run("next").is_not("a", "off-balance").shows("a.at", "[6,0,20]").refuses("move a 8,0,20", "has 1 left");
}

#[test]
fn a_creature_may_keep_its_action_and_stay_off_balance() {
    let mut sea = dive("", &[("0,0,20", &[])]);
    sea.run("dice a swim 2 15; recover a off; start; next; move a 3,0,30").is("a", "off-balance");
}

#[test]
fn a_rider_drifts_with_no_roll_and_recovers_by_swimming_on() {
    let mut sea = dive(EAST, &[("0,0,20", &[DIVER])]);
    sea.run("ride a on; start").rolled(Swim, &[]).shows("a.at", "[3,0,20]").is("a", "off-balance");
    sea.run("next").rolled(Swim, &[]).run("dice a swim 10; move a 9,0,20").is_not("a", "off-balance");
}

#[test]
fn an_aquatic_creature_trims_with_a_move_action() {
    let mut sea = dive("", &[("0,0,50", &[FISH]), ("3,0,50", &[DIVER])]);
    sea.run("start; trim a rising").shows("a.buoyancy", "\"rising\"").refuses("move a -7,0,50", "has 1 left");
    sea.run("trim a neutral; move a -6,0,50").refuses("trim b rising", "only aquatic");
}
