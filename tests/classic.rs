//! The classic game and its drowning clock.

use fathom::battle::RollKind::{Attack, Breath, Check, Confirm, Initiative};
use fathom::view::DrowningStage;

use crate::dive::{ARMED, Dive, FISH, dive};

const RULES: &str = "rules = 'classic'";
const ROUGH: &str = "rules = 'classic'\nwater.state = 'rough'";

fn alone(place: &str, at: &str, keys: &str) -> Dive {
    dive(place, &[(at, &["con = 12", keys])])
}

fn swimmer(keys: &str) -> Dive {
    alone(RULES, "0,0,40", keys)
}

#[test]
fn the_clock_runs_from_the_breath_to_the_end() {
    let mut sea = swimmer("");
    sea.run("dice a breath 12; start").shows("a.air", "12").shows("a.clock", "\"breath\"");
    sea.run("wait 12").rolled(Breath, &["1d20/12"]).shows("a.clock", "\"struggle\"");
    sea.run("wait 1").rolled(Breath, &["1d20+1/12"]).is("a", "drowning").shows("a.clock", "\"twilight\"");
    sea.run("wait 3").is_not("a", "dead").run("wait 1").is("a", "dead").shows("a.clock", "\"end\"");
}

#[test]
fn fighting_and_panic_cost_two_at_the_turns_end() {
    let mut sea = dive(RULES, &[("0,0,20", &[ARMED]), ("1,0,20", &[FISH])]);
    sea.run("start; attack a b pike").shows("a.air", "10").run("next").shows("a.air", "8");
    swimmer("effects = ['panicked']").run("start; next").shows("a.air", "10");
    swimmer("effects = ['panicked'], ancestry = 'halfling'").run("start; next").shows("a.air", "11");
}

#[test]
fn a_one_always_passes_and_pearl_divers_have_grace() {
    swimmer("air = 0").run("dice a breath 1; wait 30").is_not("a", "drowning");
    let mut sea = swimmer("air = 0, background = 'pearl-diver'");
    sea.run("dice a breath 2; wait 5").rolled(Breath, &["1d20/12", "1d20/12", "1d20/12", "1d20+1/12", "1d20+2/12"]);
}

#[test]
fn the_ice_lengthens_the_twilight() {
    let mut sea = swimmer("air = 0, background = 'ice-floe-survivor'");
    sea.run("dice a breath 20; start; wait 5").is_not("a", "dead").run("wait 1").is("a", "dead");
}

#[test]
fn rescue_needs_air_and_healing_and_leaves_one_hit_point() {
    let drowned = || {
        let mut sea = dive(RULES, &[("0,0,20", &["air = 0"]), ("1,0,0", &["skills = { healing = 0 }"])]);
        sea.run("dice a breath 20; dice b check 5; start; next");
        sea
    };
    let mut sea = drowned();
    sea.run("heal a 5").is("a", "drowning").refuses("treat b a", "to air");
    sea.run("place a 0,0,0").is("a", "drowning").run("treat b a").is_not("a", "drowning").shows("a.hp", "1");
    drowned().run("place a 0,0,0; heal a 5").is_not("a", "drowning").shows("a.hp", "1");
}

#[test]
fn a_load_drags_but_a_dwarf_bears_more() {
    swimmer("encumbrance = 400").run("start").rolled(Check, &[]);
    swimmer("encumbrance = 401").run("dice a check 11; start").rolled(Check, &["1d20/10"]).shows("a.at", "[0,0,50]");
    swimmer("encumbrance = 600, ancestry = 'dwarf'").run("start").rolled(Check, &[]);
    let sewer = "rules = 'classic'\narea = [{ liquid = 'thick' }]";
    alone(sewer, "0,0,40", "encumbrance = 600, background = 'sewer-shambler'").run("start").rolled(Check, &[]);
}

#[test]
fn rough_water_drags_by_ancestry_and_background() {
    alone(ROUGH, "0,0,0", "ancestry = 'dwarf'").run("start").rolled(Check, &["1d20+4/10"]);
    alone(ROUGH, "0,0,0", "background = 'river-guard'").run("start").rolled(Check, &["1d20-4/10"]);
    let mut sea = alone(ROUGH, "0,0,0", "ancestry = 'halfling'");
    sea.run("dice a check 5; start").rolled(Check, &["1d20-4/10"]).run("next").rolled(Check, &["1d20/10"]);
    sea.shows("a.clock", "\"drag\"");
}

#[test]
fn swimming_is_in_feet_below_and_in_yards_above_or_for_elves() {
    swimmer("").run("start").refuses("move a 5,0,40", "25 ft").run("move a 4,0,40").refuses("move a 5,0,40", "0 left");
    alone(RULES, "0,0,0", "").run("start").refuses("move a 15,0,0", "75 ft").run("move a 14,0,0");
    swimmer("ancestry = 'elf'").run("start; move a 14,0,40");
}

#[test]
fn lizardfolk_have_twice_the_air_and_one_sprint() {
    let mut sea = alone(RULES, "-12,0,40", "ancestry = 'lizardfolk'");
    sea.shows("a.air", "24").run("dice a check 1; start; sprint a; move a 12,0,40; next");
    sea.refuses("move a 7,0,40", "25 ft").refuses("sprint a", "1 sprint");
    swimmer("").run("start").refuses("sprint a", "only lizardfolk");
}

#[test]
fn attacks_use_thac0_and_zero_is_dead() {
    let mut sea = dive(RULES, &[("0,0,20", &[ARMED, "thac0 = 19"]), ("1,0,20", &[FISH, "ac = 4, hp = 9"])]);
    sea.run("dice a attack 20; dice a damage 7; start; attack a b axe");
    sea.rolled(Attack, &["1d20+6/15"]).rolled(Confirm, &[]).is("b", "dead").refuses("charge a b", "do not use");
}

#[test]
fn each_side_rolls_one_die_each_round() {
    let mut sea = dive(RULES, &[("0,0,0", &[]), ("2,0,0", &[]), ("4,0,0", &[])]);
    sea.run("set a initiative default; set b initiative default; set c initiative default");
    sea.run("dice a initiative 2 6; dice b initiative 5; start").rolled(Initiative, &["1d6", "1d6"]);
    sea.shows("order", "[\"b\",\"c\",\"a\"]").run("next; next; next").shows("order", "[\"a\",\"b\",\"c\"]");
    sea.shows("active", "\"a\"");
}

#[test]
fn athletics_keeps_a_carried_ally_from_dragging() {
    let carrier = |keys: &str| {
        let mut sea = dive(RULES, &[("0,0,20", &[keys]), ("1,0,20", &["side = 'party'"])]);
        sea.run("dice a check 3; carry a b; start");
        sea
    };
    carrier("").rolled(Check, &["1d20/10"]);
    carrier("skills = { athletics = 0 }").rolled(Check, &[]);
}

#[test]
fn a_fisher_finds_air_under_a_roof() {
    let cave = "rules = 'classic'\nterrain = [{ hexes = [[0, 0]], solid = [30, 30] }]";
    let fisher = "air = 2, skills = { fishing = 0 }";
    alone(cave, "0,0,40", fisher).run("dice a check 3; find-air a").shows("a.air", "12");
    alone(cave, "3,0,40", fisher).refuses("find-air a", "under a roof");
    alone(cave, "0,0,40", "").refuses("find-air a", "fishing or nature-lore");
}

#[test]
fn a_submerged_ambush_surprises_on_four_in_six() {
    let lurker = || dive(RULES, &[("0,0,20", &["skills = { military-tactics = 0 }"]), ("3,0,0", &[])]);
    lurker().run("dice a check 4; ambush a").shows("round", "0").shows("active", "\"a\"");
    lurker().run("dice a check 5; ambush a").shows("round", "1");
}

#[test]
fn the_players_see_only_their_own_clocks() {
    let sea = dive(RULES, &[("0,0,20", &[]), ("1,0,20", &[])]);
    let clocks: Vec<_> = sea.game.player_view().board().tokens.iter().map(|token| token.clock).collect();
    assert_eq!(clocks, [Some(DrowningStage::Breath), None]);
}
