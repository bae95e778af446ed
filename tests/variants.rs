//! The table's variants, and the switches that turn them off.

use fathom::battle::RollKind::{Attack, Check, Initiative, Massive, Morale, Save};

use crate::dive::{ARMED, Dive, FISH, dive};

const MASSIVE: &str = "massive_damage = true";
const MORALE: &str = "morale = true";
/// A spell of 10 damage, with a Reflex save for half.
const CASTER: &str =
    "spells = [{ name = 'jolt', level = 1, damage = '10', type = 'force', range = 30, save = 'ref', half = true }]";

/// Side by side, before any fight.
fn pair(overrides: &str, a: &str, b: &str) -> Dive {
    dive(&format!("[overrides]\n{overrides}"), &[("0,0,20", &[FISH, a]), ("1,0,20", &[FISH, b])])
}

/// A fight against b, c, d and e, who fail every morale check. b has the extra keys.
fn band(b: &str) -> Dive {
    let mut sea = dive(
        "[overrides]\nmorale = true",
        &[("0,0,20", &[FISH]), ("2,0,20", &[FISH, b]), ("3,0,20", &[FISH]), ("4,0,20", &[FISH]), ("5,0,20", &[FISH])],
    );
    sea.run("dice b morale 20; dice c morale 20; dice d morale 20; dice e morale 20; start");
    sea
}

#[test]
fn massive_damage_kills_on_a_failed_fortitude_save() {
    let mut sea = pair(MASSIVE, "", "hp = 130, fort = 4");
    sea.run("dice b massive 15; damage b 70").rolled(Massive, &["1d20+2/17"]).is_not("b", "dead");
    sea.run("undo; dice b massive 14; damage b 70").is("b", "dead");
}

#[test]
fn massive_damage_is_more_than_fifty_and_more_than_half_in_one_blow() {
    pair(MASSIVE, "", "hp = 80").run("damage b 50").rolled(Massive, &[]).run("damage b 20").rolled(Massive, &[]);
    pair(MASSIVE, "", "hp = 120").run("damage b 60").rolled(Massive, &[]);
    pair(MASSIVE, "", "").run("damage b 51").rolled(Massive, &["1d20-2/15"]);
    pair("massive_damage = false", "", "").run("damage b 90").rolled(Massive, &[]);
}

#[test]
fn at_half_hit_points_attacks_armor_saves_and_skills_take_two() {
    let mut sea = pair("", ARMED, "");
    sea.run("start; wait 1; damage a 49").is_not("a", "wounded").run("damage a 1; damage b 50").is("a", "wounded");
    sea.run("attack a b pike").rolled(Attack, &["1d20+4/8"]);
    sea.run("check a will 12").rolled(Save, &["1d20-2/12"]).run("check a stealth 12").rolled(Check, &["1d20-2/12"]);
}

#[test]
fn the_disabled_have_one_action_and_a_standard_one_costs_a_hit_point() {
    let mut sea = pair("", "con = 14", "");
    sea.run("start; damage a 100; act a standard").shows("a.hp", "-1").refuses("act a move", "0 of 1");
    sea.run("wait 1; act a move").shows("a.hp", "-1");
}

#[test]
fn with_wounds_off_nobody_is_wounded_and_below_zero_is_dying() {
    let mut sea = pair("wounds = false", "con = 14", "");
    sea.run("damage a 100").is_not("a", "wounded").is("a", "disabled").run("damage a 1").is("a", "dying");
}

#[test]
fn becoming_wounded_calls_for_a_roll_at_or_under_wisdom() {
    let mut sea = band("wis = 12");
    sea.run("damage b 49").rolled(Morale, &[]);
    sea.run("dice b morale 12; damage b 1").rolled(Morale, &["1d20/12"]).is_not("b", "shaken");
    sea.run("undo; dice b morale 13; damage b 1").is("b", "shaken");
}

#[test]
fn becoming_disabled_calls_for_another_morale_check() {
    let mut sea = band("");
    sea.run("dice b morale 1; damage b 50; damage b 49").rolled(Morale, &[]);
    sea.run("damage b 1").rolled(Morale, &["1d20/10"]);
}

#[test]
fn bravery_adds_to_wisdom_but_twenty_always_fails() {
    band("wis = 19, skills = { bravery = 3 }").run("damage b 50").rolled(Morale, &["1d20/22"]).is("b", "shaken");
}

#[test]
fn bravery_counts_when_the_gm_calls_for_morale_too() {
    pair("", "skills = { bravery = 3 }", "").run("check a morale").rolled(Morale, &["1d20/13"]);
}

#[test]
fn the_mindless_the_fearless_and_those_who_fight_to_the_death_roll_no_morale() {
    for keys in ["int = 'none'", "immune = ['fear']", "morale = false", "type = 'undead'"] {
        band(keys).run("damage b 50").rolled(Morale, &[]);
    }
}

#[test]
fn morale_is_rolled_only_in_a_fight_and_with_the_switch_on() {
    pair(MORALE, "", "").run("damage b 50").rolled(Morale, &[]);
    pair("morale = false", "", "").run("start; damage b 50").rolled(Morale, &[]);
}

#[test]
fn a_leaders_death_tests_the_rest() {
    band("leader = true").run("damage b 200").rolled(Morale, &["1d20/10"; 3]).is("e", "shaken");
}

#[test]
fn a_player_characters_death_tests_its_friends() {
    let mut sea = pair(MORALE, "", "side = 'party'");
    sea.run("dice b morale 20; start; damage a 200").is("b", "shaken");
}

#[test]
fn a_leaderless_side_is_tested_when_more_than_half_are_slain() {
    band("").run("damage c 200; damage d 200").is_not("b", "shaken").run("damage e 200").is("b", "shaken");
    band("leader = true").run("damage c 200; damage d 200; damage e 200").is_not("b", "shaken");
}

#[test]
fn healing_out_of_wounded_allows_a_roll_to_rally_and_full_health_needs_none() {
    let mut sea = band("");
    sea.run("damage b 60; heal b 5")
        .rolled(Morale, &[])
        .run("heal b 10")
        .rolled(Morale, &["1d20/10"])
        .is("b", "shaken");
    sea.run("undo; dice b morale 10; heal b 10").is_not("b", "shaken");
    band("").run("damage b 60; heal b 60").rolled(Morale, &[]).is_not("b", "shaken");
}

#[test]
fn lost_nerve_lasts_until_the_fight_ends() {
    band("").run("damage b 50; wait 20").is("b", "shaken").run("end").is_not("b", "shaken");
}

#[test]
fn only_players_have_a_hero_point() {
    pair("", "", "role = 'boss'").shows("a.hero_points", "1").refuses("hero b story", "0 hero points");
    pair("hero_points = false", "", "").shows("a.hero_points", "0").refuses("hero a story", "hero_points");
}

#[test]
fn one_hero_point_may_be_spent_in_each_fight() {
    let mut sea = pair("", "hero_points = 3", "");
    sea.run("start; hero a story").shows("a.hero_points", "2").refuses("hero a story", "this fight");
    sea.run("end; start; hero a story").shows("a.hero_points", "1");
}

#[test]
fn a_hero_point_buys_one_standard_action_out_of_turn() {
    let mut sea = pair("", ARMED, "initiative = 30");
    sea.run("start").refuses("attack a b", "b's turn").run("hero a act; attack a b pike");
    sea.rolled(Attack, &["1d20+6/10"]).refuses("attack a b", "b's turn");
}

#[test]
fn a_hero_point_lowers_fear_by_one_step() {
    let mut sea = pair("", "hero_points = 2, effects = ['frightened']", "");
    sea.run("hero a rally").is_not("a", "frightened").is("a", "shaken").run("hero a rally").is_not("a", "shaken");
}

#[test]
fn a_hero_point_rolls_the_last_die_again() {
    let mut sea = pair("", "", "");
    let rolls = |sea: &mut Dive| [(); 4].map(|()| sea.run("check a stealth").totals(Check)[0]);
    let before = rolls(&mut sea);
    assert_eq!(rolls(sea.run("undo; undo; undo; undo")), before);
    assert_ne!(rolls(sea.run("undo; undo; undo; undo; hero a reroll")), before);
}

#[test]
fn three_hero_points_cheat_death() {
    pair("", "hero_points = 3", "")
        .run("damage a 200")
        .is_not("a", "dead")
        .shows("a.hp", "0")
        .shows("a.hero_points", "0");
    pair("", "hero_points = 3", "").run("damage a 105; damage a 50").shows("a.hp", "-5").is("a", "stable");
    pair("", "hero_points = 2", "").run("damage a 200").is("a", "dead");
}

#[test]
fn a_save_of_twenty_stops_everything_and_a_one_doubles_it() {
    for (on, face, hp) in
        [(true, 20, "100"), (true, 19, "95"), (true, 2, "90"), (true, 1, "80"), (false, 20, "95"), (false, 1, "90")]
    {
        let mut sea = pair(&format!("critical_saves = {on}"), CASTER, "");
        sea.run(&format!("dice b save {face}; start; cast a b jolt")).shows("b.hp", hp);
    }
}

#[test]
fn a_companion_acts_on_its_owners_initiative() {
    for (on, second) in [(true, r#""c""#), (false, r#""b""#)] {
        let pet: &[&str] = &[FISH, "side = 'party', owner = 'a'"];
        let place = format!("[overrides]\ncompanions = {on}");
        let mut sea = dive(&place, &[("0,0,20", &[FISH]), ("5,0,20", &[FISH]), ("1,0,20", pet)]);
        sea.run("start").rolled(Initiative, &[]).run("next").shows("active", second);
    }
}

#[test]
fn a_mount_acts_on_its_riders_initiative() {
    let mount: &[&str] = &[FISH, "side = 'party', size = 'large'"];
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("9,0,20", &[FISH]), ("0,0,25", mount)]);
    sea.run("mount a c; start").shows("c.initiative", "20");
}

#[test]
fn treating_wounds_heals_a_point_a_level_up_to_con_and_deadly_wounds_twice_that() {
    for (keys, how, face, roll, hp) in [
        ("level = 6", "", 11, "1d20+4/15", "66"),
        ("level = 6", "", 10, "1d20+4/15", "60"),
        ("level = 12, con = 8", "", 11, "1d20+4/15", "68"),
        ("level = 6", "deadly", 16, "1d20+4/20", "72"),
    ] {
        let mut sea = pair("", "skills = { heal = 4 }", keys);
        sea.run("dice a swim 20; dice b swim 20; set a swim 10; set b swim 10; damage b 40");
        sea.run(&format!("dice a check {face}; treat a b {how}")).rolled(Check, &[roll]).shows("b.hp", hp);
    }
}

#[test]
fn a_patient_is_treated_once_an_hour() {
    let mut shore = dive("[map]\nfloor = -5", &[("0,0,-5", &[]), ("1,0,-5", &[])]);
    shore.run("damage b 40; treat a b; wait 40m").refuses("treat a b", "within the hour").run("wait 20m; treat a b");
    pair("treat_wounds = false", "", "").refuses("treat a b", "treat_wounds");
}

#[test]
fn each_failed_save_is_a_step_along_the_track_and_a_one_is_two() {
    let mut sea = pair("", "fort = 3", "");
    sea.run("dice a save 11; expose a poison 14").rolled(Save, &["1d20+3/14"]).shows("a.effects", "[]");
    sea.run("dice a save 10; expose a poison 14").shows("a.effects", r#"["poison step 1"]"#);
    sea.run("dice a save 1; expose a poison 14").shows("a.effects", r#"["poison step 3"]"#);
    pair("tracks = false", "", "").refuses("expose a disease 14", "tracks");
}

#[test]
fn mental_checks_roll_against_the_score_whatever_the_wounds() {
    let mut sea = pair("", "int = 14, wis = 8, cha = 17", "");
    sea.run("damage a 60; check a memory").rolled(Check, &["1d20/14"]);
    sea.run("check a morale").rolled(Morale, &["1d20/8"]).run("check a chat").rolled(Check, &["1d20/17"]);
    pair("mental_checks = false", "", "").refuses("check a memory", "mental_checks");
}
