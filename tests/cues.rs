//! Rules that need judgement are put to the GM when they apply.

use crate::dive::{ARMED, Dive, FISH, GILLED, dive};

#[track_caller]
fn says(sea: &mut Dive, script: &str, words: &str) {
    let log = sea.run(script).log();
    assert!(log.iter().any(|line| line.contains(words)), "no `{words}` in {log:#?}");
}

#[test]
fn a_rider_is_reminded_of_high_ground_of_a_fallen_mount_and_of_fainting() {
    let mut shore = dive("map.floor = -5", &[("0,0,-5", &[]), ("1,0,-5", &[])]);
    says(&mut shore, "mount a b", "high ground");
    says(&mut shore, "grant b prone", "Ride DC 25");
    says(&mut shore, "grant a sleeping", "military saddle");
}

#[test]
fn a_grappled_caster_is_reminded_of_gestures() {
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH])]);
    says(&mut sea, "start; dice a maneuver 20; grapple a b; next; cast b b cure light wounds", "needs gestures");
}

#[test]
fn a_natural_one_against_an_effect_forbids_later_saves() {
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH])]);
    says(&mut sea, "dice b save 1; cast a b { save = 'will', effect = 'paralyzed' }", "no later save");
}

#[test]
fn pressure_that_hurts_ruins_fragile_gear() {
    says(&mut dive("", &[("0,0,140", &[GILLED])]), "dice a pressure 2; wait 10", "fragile gear");
}

#[test]
fn rolls_name_what_they_leave_out() {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, "speed = { swim = 30, fly = 30 }"])]);
    says(&mut sea, "check a perception", "keen scent");
    says(&mut sea, "start; demoralize a b", "each failed try");
    says(&mut sea, "next; next; hamstring a b", "flies by magic");
}

#[test]
fn a_bullet_that_meets_touch_ac_asks_about_shields() {
    let gun = "attacks = [{ name = 'gun', damage = '1d8', type = 'piercing', kind = 'firearm', range = 20 }]";
    let mut shore = dive("map.floor = -5", &[("0,0,-5", &[gun]), ("2,0,-5", &[])]);
    says(&mut shore, "start; dice a attack 19; attack a b", "tower shield");
}
