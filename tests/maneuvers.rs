//! Combat maneuvers, grapples and social maneuvers.

use fathom::battle::RollKind::{Attack, Check, Maneuver, Swim};

use crate::dive::{ARMED, DIVER, Dive, FISH, command, dive};

const GRABBER: &str = "attacks = [{ name = 'arm', bonus = 6, damage = '1d10+2', type = 'bludgeoning', kind = 'natural', qualities = ['grab'] }]";

/// Both have had a turn, side by side. a has CMB 5 and rolls 10, which just meets b's CMD. Damage dice show 7.
fn pair(place: &str, depth: i32, a: &[&str], b: &[&str]) -> Dive {
    let (a, b) = ([&["cmb = 5"], a].concat(), [&["cmd = 15"], b].concat());
    let mut sea = dive(place, &[(&format!("0,0,{depth}"), &a), (&format!("1,0,{depth}"), &b)]);
    sea.run("dice a maneuver 10; dice a attack 15; dice b attack 15; dice a damage 7; dice b damage 7");
    sea.run("dice a swim 20; dice b swim 20; start; wait 1");
    sea
}

fn duel(a: &str, b: &str) -> Dive {
    pair("", 20, &[FISH, a], &[DIVER, b])
}

fn ashore(a: &str, b: &str) -> Dive {
    pair("[map]\nfloor = -5", -5, &[a], &[b])
}

/// a has held b since last round.
fn holding(a: &str, b: &str) -> Dive {
    let mut sea = duel(a, b);
    sea.run("dice b attack 1; grapple a b; next; next");
    sea
}

#[test]
fn a_trip_leaves_a_swimmer_off_balance_against_its_total() {
    let mut sea = duel(ARMED, "");
    sea.run("dice a maneuver 12; trip a b")
        .rolled(Maneuver, &["1d20+5/15"])
        .is("b", "off-balance")
        .is_not("b", "prone");
    sea.run("next").rolled(Swim, &["1d20/17"]);
    duel(ARMED, "").run("dice a maneuver 9; trip a b").is_not("b", "off-balance");
}

#[test]
fn a_holders_usual_attack_keeps_the_hold_and_any_other_warns_that_it_will_not() {
    let sea = holding(GRABBER, "");
    let tokens = &sea.game.gm_view().board.tokens;
    assert_eq!(sea.game.usual_attack(tokens[0].id, tokens[1].id), Some(command("grapple a b damage")));
    let warnings = |line: &str| sea.game.preview(&command(line)).unwrap().warnings;
    assert!(warnings("grapple a b damage").is_empty());
    assert_eq!(warnings("attack a b"), ["Does not keep hold: b is free when the turn ends"]);
}

#[test]
fn a_trip_on_land_leaves_its_target_prone() {
    ashore(ARMED, "").run("trip a b").is("b", "prone");
}

#[test]
fn a_maneuver_provokes_from_its_target_and_takes_the_damage_as_a_penalty() {
    duel(ARMED, ARMED).run("trip a b").shows("a.hp", "91").rolled(Maneuver, &["1d20-4/15"]);
}

#[test]
fn each_family_of_maneuvers_has_one_feat_that_stops_it_provoking() {
    for (feat, safe, risky) in [
        ("deft-maneuvers", "sunder", "shove"),
        ("powerful-maneuvers", "hamstring", "steal"),
        ("dirty-fighting", "dirty-trick", "grapple"),
        ("improved-unarmed-strike", "grapple", "trip"),
    ] {
        let mut sea = duel(&format!("feats = ['{feat}']"), ARMED);
        sea.run(&format!("{safe} a b")).shows("a.hp", "100").run(&format!("undo; {risky} a b")).shows("a.hp", "91");
    }
}

#[test]
fn a_deft_maneuver_depends_on_the_weapon() {
    duel("", "").run("trip a b").rolled(Maneuver, &["1d20+1/15"]);
    duel(ARMED, "").run("set a attacks.1.enhancement 1; trip a b").rolled(Maneuver, &["1d20+6/15"]);
    let breaker = "attacks = [{ name = 'hook', damage = '1d4', type = 'piercing', qualities = ['sunder'] }]";
    duel(breaker, "").run("sunder a b").rolled(Maneuver, &["1d20+7/15"]);
}

#[test]
fn a_deft_maneuver_may_replace_any_attack_and_the_others_may_not() {
    let mut sea = duel(ARMED, "");
    sea.run("set a bab 6; attack a b pike").refuses("shove a b", "standard action");
    sea.run("drag a b").rolled(Maneuver, &["1d20/15"]);
}

#[test]
fn failing_a_trip_by_ten_fells_the_tripper() {
    ashore(ARMED, "cmd = 24").run("trip a b").is_not("a", "prone");
    ashore(ARMED, "cmd = 25").run("trip a b").is("a", "prone");
    duel(ARMED, "cmd = 25").run("trip a b").is("a", "off-balance");
}

#[test]
fn a_tripping_weapon_is_dropped_instead() {
    let flail = "attacks = [{ name = 'flail', damage = '1d8', type = 'bludgeoning', qualities = ['trip'] }]";
    ashore(flail, "cmd = 25").run("trip a b").is_not("a", "prone").run("wait 1").refuses("attack a b flail", "dropped");
}

#[test]
fn a_disarm_knocks_a_weapon_away_and_failing_by_ten_loses_ones_own() {
    let mut sea = duel(ARMED, ARMED);
    sea.run("dice b attack 1; disarm a b axe; next").refuses("attack b a axe", "dropped").run("attack b a pike");
    let mut sea = duel(ARMED, ARMED);
    sea.run("set b cmd 25; dice b attack 1; disarm a b; wait 1").refuses("attack a b pike", "dropped");
}

#[test]
fn a_drag_moves_both_five_feet_and_five_more_for_each_five_over() {
    duel(ARMED, "").run("drag a b").shows("a.at", "[-1,0,20]").shows("b.at", "[0,0,20]");
    duel(ARMED, "cmd = 10").run("drag a b").shows("a.at", "[-2,0,20]").shows("b.at", "[-1,0,20]");
}

#[test]
fn a_reposition_goes_only_as_far_as_the_roll_allows() {
    duel(ARMED, "").run("reposition a b 1,0,30").shows("b.at", "[1,0,25]");
    duel(ARMED, "cmd = 10").run("reposition a b 1,0,30").shows("b.at", "[1,0,30]");
}

#[test]
fn a_shove_pushes_by_the_margin_and_unbalances_a_swimmer() {
    duel("", "cmd = 10").run("shove a b").shows("b.at", "[3,0,20]").is("b", "off-balance");
    ashore("", "").run("bull-rush a b").shows("b.at", "[2,0,-5]").is_not("b", "prone");
}

#[test]
fn an_overrun_passes_through_and_by_five_knocks_down() {
    duel("", "").run("overrun a b").shows("a.at", "[2,0,20]").is_not("b", "off-balance");
    duel("", "cmd = 10").run("overrun a b").is("b", "off-balance");
}

#[test]
fn hamstring_and_dirty_tricks_last_a_round_and_one_more_for_each_five_over() {
    for (line, condition) in [("hamstring a b", "entangled"), ("dirty-trick a b blinded", "blinded")] {
        duel("", "cmd = 14").run(line).run("next").is("b", condition).run("next").is_not("b", condition);
        duel("", "cmd = 10").run(line).run("wait 1").is("b", condition).run("wait 1").is_not("b", condition);
    }
}

#[test]
fn failing_a_powerful_maneuver_by_five_fells_the_attacker() {
    ashore("", "cmd = 19").run("shove a b").is_not("a", "prone");
    ashore("", "cmd = 20").run("shove a b").is("a", "prone");
}

#[test]
fn some_targets_are_proof_against_a_maneuver() {
    duel("", "size = 'huge', at = [2, 0, 20]").refuses("shove a b", "one size larger");
    duel("", "immune = ['critical']").refuses("hamstring a b", "no hamstring");
    duel("", "effects = ['freedom-of-movement']").refuses("grapple a b", "no grapple");
}

#[test]
fn a_charge_may_end_in_a_powerful_maneuver() {
    duel("", "at = [4, 0, 20]").run("charge a b shove").rolled(Maneuver, &["1d20+7/15"]).shows("b.at", "[5,0,20]");
}

#[test]
fn a_charge_cannot_end_in_a_grapple_or_a_theft() {
    duel("", "at = [4, 0, 20]").refuses("charge a b grapple", "charge").refuses("charge a b steal", "charge");
}

#[test]
fn without_the_rework_there_is_no_hamstring_and_a_trip_needs_no_weapon() {
    let mut sea = pair("[overrides]\nmaneuver_rework = false", 20, &[FISH], &[DIVER]);
    sea.refuses("hamstring a b", "maneuver_rework").run("trip a b").rolled(Maneuver, &["1d20+5/15"]);
}

#[test]
fn a_grapple_holds_both_in_place() {
    let mut sea = duel("", "");
    sea.run("grapple a b").rolled(Maneuver, &["1d20+5/15"]).is("a", "grappled").is("b", "grappled");
    sea.run("next").refuses("move b 2,0,20", "grappled");
}

#[test]
fn grappling_takes_two_without_a_swim_speed_and_four_with_a_weapon_in_hand() {
    pair("", 20, &[DIVER], &[DIVER]).run("grapple a b").rolled(Maneuver, &["1d20+3/15"]);
    ashore("", "").run("grapple a b").rolled(Maneuver, &["1d20+5/15"]);
    duel(ARMED, "").run("grapple a b").rolled(Maneuver, &["1d20+1/15"]);
}

#[test]
fn a_grapple_from_afar_pulls_its_target_alongside() {
    duel("reach = 15", "at = [3, 0, 20]").run("grapple a b").shows("b.at", "[1,0,20]");
}

#[test]
fn the_grappled_attack_at_minus_two_and_with_one_hand() {
    let mut sea = holding("", ARMED);
    sea.run("grapple a b; next; set b attacks.2.hands 2").refuses("attack b a axe", "two hands");
    sea.run("attack b a pike").rolled(Attack, &["1d20+4/8"]);
}

#[test]
fn a_hit_that_grabs_deals_full_damage_and_grapples_free_at_plus_four() {
    let mut sea = pair("", 20, &[DIVER, GRABBER], &[DIVER, ARMED]);
    sea.run("attack a b").shows("b.hp", "91").rolled(Maneuver, &["1d20+7/15"]).is("b", "grappled").shows("a.hp", "100");
    duel(GRABBER, "size = 'large'").run("attack a b").rolled(Maneuver, &[]);
}

#[test]
fn a_grab_adds_four_to_every_grapple_check() {
    duel(GRABBER, "").run("grapple a b").rolled(Maneuver, &["1d20+9/15"]);
    holding(GRABBER, "").run("grapple a b").rolled(Maneuver, &["1d20+14/13"]).shows("b.hp", "91");
}

#[test]
fn keeping_hold_is_at_plus_five_and_bare_hands_deal_full_nonlethal_damage() {
    holding("str = 14", "").run("grapple a b damage").rolled(Maneuver, &["1d20+10/13"]).shows("b.nonlethal", "5");
}

#[test]
fn a_grapple_ends_if_it_is_failed_neglected_released_or_its_holder_falls() {
    for ending in ["dice a maneuver 2; grapple a b", "next", "release a", "damage a 105"] {
        holding("", "").is("b", "grappled").run(ending).is_not("b", "grappled").is_not("a", "grappled");
    }
}

#[test]
fn the_pinned_can_only_try_to_escape() {
    let mut sea = holding("", ARMED);
    sea.run("grapple a b pin; next").is("b", "pinned").refuses("attack b a pike", "only a move");
    sea.run("dice b maneuver 20; escape b").is_not("b", "pinned").is_not("b", "grappled");
}

#[test]
fn strangling_doubles_the_air_spent() {
    holding("", "").run("grapple a b strangle; set b air 10; next; act b standard; next").shows("b.air", "6");
}

#[test]
fn a_holder_drags_its_victim_down_or_up_at_half_speed() {
    holding("", "").run("grapple a b down").shows("a.at", "[0,0,35]").shows("b.at", "[1,0,35]").is("b", "grappled");
    holding("", "").run("grapple a b up").shows("a.at", "[0,0,5]").shows("b.at", "[1,0,5]");
    let mut sea = holding("", "");
    sea.refuses("grapple a b move -4,0,20", "half its speed")
        .run("grapple a b move -3,0,20")
        .shows("b.at", "[-2,0,20]");
}

#[test]
fn dragging_leaves_the_holder_its_move_action() {
    holding("", "").run("grapple a b down; act a move").refuses("act a move", "0 of 2");
}

#[test]
fn an_escape_uses_the_better_of_a_maneuver_and_escape_artist() {
    for (keys, roll) in [("cmb = 4", "1d20+2/8"), ("skills = { escape-artist = 9 }", "1d20+7/8")] {
        let mut sea = duel("", keys);
        sea.run("grapple a b; next; dice b maneuver 6; escape b").rolled(Maneuver, &[roll]).is_not("b", "grappled");
    }
}

#[test]
fn a_reversal_makes_the_victim_the_holder() {
    let mut sea = duel("", "");
    sea.run("grapple a b; next; dice b maneuver 15; escape b reverse; next; next; grapple b a pin").is("a", "pinned");
}

#[test]
fn an_outsider_can_pile_on_for_two_or_wrench_the_victim_free_against_five_more() {
    let held = |side: &str| {
        let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH]), ("0,1,20", &[FISH, side])]);
        sea.run("dice a maneuver 15; dice c maneuver 13; start; wait 1; grapple a b; next; next");
        sea
    };
    held("side = 'party'").run("aid c a grapple; next; grapple a b").rolled(Maneuver, &["1d20+7/8"]);
    held("").run("wrench c b").rolled(Maneuver, &["1d20/13"]).is_not("b", "grappled");
}

#[test]
fn the_stuck_get_free_with_a_swim_check_of_twenty() {
    let mut sea = pair("", 20, &[DIVER, "effects = ['stuck']"], &[DIVER]);
    sea.run("dice a swim 19; escape a").rolled(Swim, &["1d20/20"]).is("a", "stuck");
    sea.run("dice a swim 20; wait 1; escape a").is_not("a", "stuck");
}

#[test]
fn a_feint_denies_dexterity_against_one_attack() {
    let mut sea = duel(ARMED, "ac = 15, flat_footed = 12, level = 3, wis = 14");
    sea.run("set a bab 6; dice a check 15; feint a b").rolled(Check, &["1d20/15"]);
    sea.run("wait 1; full-attack a b pike").rolled(Attack, &["1d20+6/12", "1d20+1/15"]);
}

#[test]
fn a_feint_opens_its_target_only_to_the_feinter() {
    let ally: &[&str] = &[FISH, ARMED, "side = 'party'"];
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, "ac = 13, dex = 16"]), ("0,1,20", ally)]);
    sea.run("dice a check 20; start; wait 1; feint a b; next; next; attack c b pike").rolled(Attack, &["1d20+6/13"]);
    sea.run("next; attack a b pike").rolled(Attack, &["1d20+6/10"]);
}

#[test]
fn a_feint_is_harder_against_beasts_and_useless_against_the_mindless() {
    duel("", "type = 'aberration'").run("feint a b").rolled(Check, &["1d20-4/11"]);
    duel("", "type = 'animal', int = 2").run("feint a b").rolled(Check, &["1d20-8/11"]);
    duel("", "int = 'none'").refuses("feint a b", "mindless");
}

#[test]
fn dirty_fighting_feints_as_a_move_action() {
    duel("feats = ['dirty-fighting']", "").run("feint a b; act a standard");
    duel("", "").run("feint a b").refuses("act a standard", "standard action");
}

#[test]
fn demoralizing_shakes_for_a_round_and_one_more_for_each_five_over() {
    let mut sea = duel("skills = { intimidate = 3 }", "size = 'small', skills = { sense-motive = 2 }");
    sea.run("dice a check 10; demoralize a b").rolled(Check, &["1d20+7/12"]);
    sea.run("wait 1").is("b", "shaken").run("wait 1").is_not("b", "shaken");
    duel("", "at = [7, 0, 20]").refuses("demoralize a b", "30 ft");
}

#[test]
fn demoralizing_again_extends_the_fear_and_does_not_deepen_it() {
    let mut sea = duel("", "");
    sea.run("dice a check 20 10; demoralize a b; wait 1; demoralize a b").is_not("b", "frightened");
    sea.run("wait 2").is("b", "shaken").run("wait 1").is_not("b", "shaken");
}

#[test]
fn demoralizing_does_not_cut_short_a_lasting_fear() {
    duel("", "effects = ['shaken']").run("dice a check 10; demoralize a b; wait 3").is("b", "shaken");
}

#[test]
fn the_other_social_maneuvers_roll_against_ten_plus_the_opposed_skill() {
    for (verb, roll) in [
        ("feign-harmless", "1d20+5/12"),
        ("challenge", "1d20-4/12"),
        ("request", "1d20-10/14"),
        ("truce", "1d20-10/14"),
    ] {
        let mut shore = ashore("size = 'small'", "skills = { sense-motive = 2, diplomacy = 4 }");
        shore.run(&format!("{verb} a b")).rolled(Check, &[roll]);
    }
}

#[test]
fn with_social_maneuvers_off_only_feint_and_demoralize_remain() {
    let mut sea = pair("[overrides]\nsocial_maneuvers = false", 20, &[FISH], &[DIVER]);
    sea.refuses("truce a b", "social_maneuvers").run("demoralize a b");
}

#[test]
fn a_finesse_weapon_puts_dexterity_into_a_deft_maneuver() {
    let rapier = "attacks = [{ name = 'rapier', damage = '1d6', type = 'piercing', qualities = ['finesse'] }]";
    let mut shore =
        dive("map.floor = -5", &[("0,0,-5", &[rapier, "cmb = 3, str = 12, dex = 18"]), ("1,0,-5", &["cmd = 15"])]);
    shore.run("start; sunder a b").rolled(Maneuver, &["1d20+6/15"]);
}

#[test]
fn a_nonlethal_weapon_stays_nonlethal_in_a_grapple() {
    let sap = "attacks = [{ name = 'sap', damage = '1d10', type = 'bludgeoning', qualities = ['nonlethal'] }]";
    let mut sea = duel(sap, "");
    sea.run("dice a maneuver 19; grapple a b; wait 1; grapple a b damage");
    sea.shows("b.hp", "100").shows("b.nonlethal", "7");
}
