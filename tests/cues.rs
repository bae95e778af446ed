//! Rules that need judgement are put to the GM when they apply.

use crate::dive::{ARMED, FISH, GILLED, dive};

#[test]
fn a_rider_is_reminded_of_high_ground_of_a_fallen_mount_and_of_fainting() {
    let mut shore = dive("map.floor = -5", &[("0,0,-5", &[]), ("1,0,-5", &[])]);
    shore.run("mount a b").says("high ground");
    shore.run("grant b prone").says("Ride DC 25");
    shore.run("grant a sleeping").says("military saddle");
}

#[test]
fn a_grappled_caster_is_reminded_of_gestures() {
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH])]);
    sea.run("start; dice a maneuver 20; grapple a b; next; cast b b cure light wounds").says("needs gestures");
}

#[test]
fn a_natural_one_against_an_effect_forbids_later_saves() {
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH])]);
    sea.run("dice b save 1; cast a b { save = 'will', effect = 'paralyzed' }").says("no later save");
}

#[test]
fn pressure_that_hurts_ruins_fragile_gear_once_a_dive() {
    let mut sea = dive("", &[("0,0,140", &[GILLED, "swim = 20"])]);
    sea.run("dice a pressure 2; wait 10").says("fragile gear").run("wait 20").says("from pressure");
    assert!(sea.log().iter().all(|line| !line.contains("fragile gear")));
    sea.run("place a 0,0,0; wait 1; place a 0,0,140; wait 10").says("fragile gear");
}

#[test]
fn rolls_name_what_they_leave_out() {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, "speed = { swim = 30, fly = 30 }"])]);
    sea.run("check a perception").says("keen scent");
    sea.run("start; demoralize a b").says("each failed try");
    sea.run("next; next; hamstring a b").says("flies by magic");
}

#[test]
fn a_bullet_that_meets_touch_ac_asks_about_shields() {
    let gun = "attacks = [{ name = 'gun', damage = '1d8', type = 'piercing', kind = 'firearm', range = 20 }]";
    let mut shore = dive("map.floor = -5", &[("0,0,-5", &[gun]), ("2,0,-5", &[])]);
    shore.run("start; dice a attack 19; attack a b").says("tower shield");
}
