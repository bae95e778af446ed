//! The game of segments.

use fathom::battle::RollKind::{Attack, Breath, Check, Confirm, Damage, Initiative};
use fathom::rules::movement::Reach;
use fathom::space::Cell;
use fathom::view::players_log;

use crate::dive::{Dive, FISH, dive};

const RULES: &str = "rules = 'segments'";
/// A d6 of 3 adds nothing to an attack's segment.
const ARMS: &str = "initiative = 3, thac0 = 18, ac = 6, \
    weapons = ['trident', 'dagger', 'barbed-dagger', 'javelin', 'crossbow', 'net']";

/// b is so many hexes from a. Attacks show 15, and damage dice 2.
fn duel(hexes: i32, a: &str, b: &str) -> Dive {
    let beside = format!("{hexes},0,20");
    let mut sea = dive(RULES, &[("0,0,20", &[FISH, ARMS, a]), (beside.as_str(), &[FISH, ARMS, b])]);
    sea.run("dice a attack 15; dice b attack 15; dice a damage 2; dice b damage 2; start");
    sea
}

fn nexts(count: usize) -> String {
    vec!["next"; count].join(";")
}

#[test]
fn an_attack_lands_on_its_speed_less_dexterity_plus_the_roll() {
    let mut sea = duel(1, "initiative = 1, dex_mod = 1", "initiative = 6, dex_mod = 2");
    sea.run("declare a attack b trident; attack b a dagger").shows("a.segment", "8").shows("b.segment", "1");
    sea.run("next").rolled(Attack, &["1d20/12"]).shows("a.hp", "98");
    sea.run(&nexts(6)).shows("b.hp", "100").run("next").shows("b.hp", "97");
    sea.run("next; next").shows("round", "2").shows("segment", "0").shows("seconds", "60");
}

#[test]
fn everyone_rolls_again_each_round() {
    let mut sea = dive(RULES, &[("0,0,20", &[FISH])]);
    sea.run("set a initiative default; start").rolled(Initiative, &["1d6"]);
    sea.run("wait 1").rolled(Initiative, &["1d6"]);
}

#[test]
fn ties_are_simultaneous() {
    let mut sea = duel(1, "hp = 2", "hp = 2");
    sea.run("attack a b dagger; attack b a dagger; wait 1").is("a", "dead").is("b", "dead");
    let mut sea = duel(1, "hp = 2", "hp = 2");
    sea.run("attack a b dagger; attack b a trident; wait 1").is_not("a", "dead");
}

#[test]
fn a_change_takes_a_dexterity_check_and_no_attack_comes_after_the_fifth() {
    let mut sea = duel(1, "dex = 13", "");
    sea.run("attack a b trident; dice a check 14; attack a b dagger").rolled(Check, &["1d20/13"]);
    sea.shows("a.segment", "7").run("dice a check 13; attack a b dagger").shows("a.segment", "2");
    sea.run("next; next").refuses("attack a b dagger", "1 action");
    sea.run(&nexts(3)).refuses("attack b a dagger", "after segment 5");
}

#[test]
fn each_rung_of_the_ladder_adds_the_dice_and_not_the_bonus() {
    let mut sea = duel(1, "", "");
    sea.run("dice a attack 20; dice a confirm 19 18 16; attack a b trident; wait 1");
    sea.rolled(Confirm, &["1d20/19", "1d20/18", "1d20/17"]).rolled(Damage, &["3d6+1"]);
    let mut sea = dive(RULES, &[("0,0,25", &[FISH, ARMS]), ("0,0,30", &[FISH, "size = 'large'"])]);
    sea.run("dice a attack 20; dice a confirm 20; start; attack a b trident; wait 1").rolled(Damage, &["57d4"]);
}

#[test]
fn a_fumbled_weapon_sinks() {
    let mut sea = duel(1, "", "");
    sea.run("dice a attack 1; dice a check 11; attack a b dagger; next; next; next").shows("thing.at", "[0,0,60]");
    sea.run("wait 1").refuses("attack a b dagger", "lost");
}

#[test]
fn a_barb_is_torn_out_in_the_tenth_segment_or_sticks() {
    let stab = "dice a attack 17; attack a b barbed-dagger";
    duel(1, "", "").run(stab).run("dice a check 6; wait 1").shows("b.hp", "92");
    let mut sea = duel(1, "dex_mod = 1", "");
    sea.run(stab).run("dice a check 7; attack b a trident; wait 1").rolled(Attack, &["1d20/12", "1d20/11"]);
    sea.shows("b.hp", "96").refuses("attack a b barbed-dagger", "lost").run("end; start; attack a b barbed-dagger");
}

#[test]
fn a_throw_carries_into_the_next_round_unless_the_thrower_is_ready() {
    let mut sea = duel(4, "", "");
    sea.run("attack a b javelin").shows("a.segment", "14").run("wait 1").shows("a.segment", "4").shows("b.hp", "100");
    sea.run("wait 1").rolled(Attack, &["1d20-2/12"]).shows("b.hp", "98");
    sea.run("declare a thrower; wait 1; attack a b javelin").shows("a.segment", "4");
    let mut sea = duel(2, "thrower_ready = true, str = 17, dex_mod = 2", "");
    sea.run("attack a b javelin; wait 1").rolled(Attack, &["1d20+3/12"]);
}

#[test]
fn a_crossbow_has_three_ranges() {
    duel(12, "", "").run("attack a b crossbow; wait 1").rolled(Attack, &["1d20-5/12"]);
    duel(13, "", "").run("attack a b crossbow; wait 1").rolled(Attack, &[]);
}

#[test]
fn a_net_traps_whoever_fails_to_dodge_until_it_works_free() {
    duel(2, "", "").run("dice b check 10; attack a b net; wait 1").rolled(Check, &["1d20/10"]).is_not("b", "netted");
    let mut sea = duel(1, "", "");
    sea.run("dice b check 6; dice b maneuver 2; attack a b net; attack b a dagger; wait 1").rolled(Check, &["1d20/5"]);
    sea.is("b", "netted").refuses("move b 5,0,20", "netted");
    sea.run("attack a b dagger; attack b a trident; wait 1").rolled(Attack, &["1d20/8", "1d20-4/12"]);
    sea.run("wait 1").is("b", "netted").run("wait 1").is_not("b", "netted");
}

#[test]
fn a_move_is_spread_over_the_segments_at_its_pace() {
    let mut sea = duel(1, "", "");
    sea.run("move a -8,0,20").shows("a.at", "[0,0,20]").run("next").shows("a.at", "[-3,0,20]");
    sea.run("next; next").shows("a.at", "[-8,0,20]");
    sea.refuses("declare a move -8,8,20 very-cautious", "40 ft").run("declare a move -8,7,20 very-cautious; next");
    sea.shows("a.at", "[-8,1,20]").run("wait 1").shows("a.at", "[-8,7,20]");
}

#[test]
fn reach_is_what_the_rest_of_the_round_allows() {
    let mut sea = duel(1, "", "");
    let battle = sea.run(&nexts(8)).game.battle();
    let reach = Reach::of(battle, battle.named("a").unwrap());
    assert!(reach.plan_to(Cell::new(-6, 0, 4)).is_some() && reach.plan_to(Cell::new(-7, 0, 4)).is_none());
}

#[test]
fn only_the_helpless_drift_and_by_their_class() {
    duel(1, "", "").run("grant b paralyzed; next").shows("a.at", "[0,0,20]").shows("b.at", "[1,0,30]");
    duel(1, "", "buoyancy_class = 'almost-solid'").run("damage b 100; next").shows("b.at", "[1,0,40]");
    duel(1, "", "buoyancy_class = 'very-buoyant'").run("damage b 100; next").shows("b.at", "[1,0,0]");
}

#[test]
fn visitors_hold_a_third_of_their_constitution_and_then_check_ever_harder() {
    let visitor = || dive(RULES, &[("0,0,20", &[ARMS, "con = 13"]), ("1,0,20", &[FISH])]);
    visitor().shows("a.air", "5").run("start; dice a attack 2; attack a b dagger; wait 1").shows("a.air", "3");
    let mut sea = visitor();
    sea.run("dice a breath 11; start; wait 6").rolled(Breath, &["1d20/13", "1d20/11"]);
    sea.run("wait 1").is("a", "drowning").run("wait 1").is("a", "dead");
}

#[test]
fn binding_takes_ten_segments_and_stops_the_bleeding() {
    let mut sea = duel(1, "", "buoyancy_class = 'even'");
    sea.run("rule deaths_door 10; damage b 102; next; declare a bind b").shows("a.segment", "11");
    sea.run("wait 1").shows("b.hp", "-3").run("wait 2").shows("b.hp", "-3").is("b", "stable");
}

#[test]
fn every_lamp_reaches_forty_feet() {
    let mut sea = dive("rules = 'segments'\nwater.dark = true", &[("0,0,20", &["light = 10"]), ("8,0,20", &[FISH])]);
    sea.shows("b.seen", "true").run("place b 9,0,20").shows("b.seen", "false");
}

#[test]
fn an_unseen_creatures_declaration_leaves_no_trace() {
    let mut sea = duel(1, "", "hidden = true");
    let before = sea.ask("show players");
    assert_eq!(sea.run("attack b a trident; move b 1,-1,20").ask("show players"), before);
    let track = sea.game.gm_view().track.clone().unwrap();
    assert_eq!((track.lanes[1].lands_on, track.lanes[1].d6), (Some(7), Some(3)));
}

#[test]
fn undo_takes_back_a_segment() {
    let mut sea = duel(1, "", "");
    let before = sea.run("attack a b dagger; move b 9,0,20").game.battle().snapshot();
    assert!(sea.run("next; undo").game.battle().snapshot() == before);
}

#[test]
fn mapping_and_memorising_are_cues_and_newer_rules_are_refused() {
    let mut sea = duel(1, "", "");
    assert!(sea.run("declare a pace searching").log().concat().contains("can map"));
    sea.refuses("trip a b", "do not use").refuses("delay a", "do not use");
    assert!(sea.run("end; rest 4h").log().concat().contains("memorised"));
}

#[test]
fn a_disguised_creatures_weapon_is_named_neither_when_declared_nor_when_fumbled() {
    let mut sea = duel(1, "public_name = 'Fisher'", "");
    sea.run("dice a attack 1; dice a check 11; attack a b dagger; next; next; next");
    let told: Vec<_> = sea.game.history().flat_map(|events| players_log(sea.game.battle(), events)).collect();
    assert!(told.iter().any(|line| line.text == "Fisher fumbles the weapon."), "{told:?}");
    assert!(told.iter().all(|line| !line.text.contains("dagger")), "{told:?}");
    assert!(!sea.ask("show players").to_string().contains("dagger"));
}

#[test]
fn an_attack_that_no_declared_move_brings_within_reach_is_marked() {
    let gap = |sea: &Dive| {
        let lanes = &sea.game.gm_view().track.as_ref().unwrap().lanes;
        lanes.iter().find(|lane| lane.id == "a").unwrap().out_of_reach.map(|feet| feet.0)
    };
    let mut sea = duel(4, "", "");
    assert_eq!(gap(sea.run("attack a b trident")), Some(20));
    assert_eq!(gap(sea.run("move b 1,0,20")), None);
}
