//! What a turn allows, the special actions, attacks of opportunity and stances.

use fathom::battle::RollKind::{Attack, Check, Damage, Swim};

use crate::dive::{ARMED, DIVER, Dive, FISH, dive};

const BESIDE: &str = "1,0,20";
const FAR: &str = "9,0,20";

/// Two armed swimmers, of whom a is at 0,0,20. Attacks roll 15, and damage dice show 7.
fn waiting(place: &str, a: &str, at: &str, b: &str) -> Dive {
    let mut sea = dive(place, &[("0,0,20", &[FISH, ARMED, a]), (at, &[FISH, ARMED, "ac = 15, flat_footed = 12", b])]);
    sea.run("dice a attack 15; dice b attack 15; dice a damage 7; dice b damage 7; dice a swim 15");
    sea
}

/// `waiting`, after both have had a turn.
fn duel(a: &str, at: &str, b: &str) -> Dive {
    let mut sea = waiting("", a, at, b);
    sea.run("start; wait 1");
    sea
}

fn visitor(at: &str) -> Dive {
    let mut sea = dive("", &[("0,0,20", &[DIVER, ARMED]), (at, &[FISH])]);
    sea.run("dice a swim 15; start; wait 1");
    sea
}

/// a and c are allies on the same side of b.
fn trio() -> Dive {
    let mut sea =
        dive("", &[("0,0,20", &[FISH, ARMED]), (BESIDE, &[FISH, ARMED]), ("0,1,20", &[FISH, ARMED, "side = 'party'"])]);
    sea.run("dice a attack 4; dice b attack 2; dice c attack 2; start; wait 1");
    sea
}

#[test]
fn a_turn_has_a_standard_and_a_move_or_two_moves_or_a_full_round_action() {
    for actions in ["act a standard; act a move", "act a move; act a standard", "act a move; act a move", "act a full"]
    {
        duel("", FAR, "").run(actions).refuses("act a move", "0 of 2").run("act a free; act a swift");
    }
    duel("", FAR, "").run("act a standard").refuses("act a standard", "standard action");
    duel("", FAR, "").run("act a move").refuses("act a full", "1 of the 2");
}

#[test]
fn a_turn_has_one_swift_action_which_an_immediate_one_uses_up() {
    duel("", FAR, "").run("act a swift").refuses("act a swift", "swift").refuses("act a immediate", "swift");
    let mut sea = duel("", FAR, "");
    sea.refuses("act b swift", "a's turn").run("act b immediate").refuses("act b immediate", "immediate");
    sea.run("next").refuses("act b swift", "swift").run("next; next; act b swift");
}

#[test]
fn the_flat_footed_have_no_immediate_action() {
    waiting("", "", FAR, "").run("start").refuses("act b immediate", "flat-footed");
}

#[test]
fn conditions_take_actions_away() {
    duel("", FAR, "").run("grant a staggered; act a standard").refuses("act a move", "0 of 1");
    duel("", FAR, "").run("grant a nauseated").refuses("act a standard", "only a move").run("act a move");
    duel("", FAR, "").run("grant a stunned").refuses("act a move", "stunned");
}

#[test]
fn with_no_air_there_is_no_full_round_action() {
    visitor(FAR).run("set a air 0").refuses("act a full", "0 air").run("act a move; act a standard");
}

#[test]
fn a_full_attack_adds_a_blow_at_minus_five_for_each_five_of_base_attack() {
    let blows = ["1d20+6/15", "1d20+1/15", "1d20-4/15"];
    for (bab, count) in [(5, 1), (6, 2), (11, 3)] {
        let mut sea = duel(&format!("bab = {bab}"), BESIDE, "");
        sea.run("full-attack a b pike").rolled(Attack, &blows[..count]);
    }
}

#[test]
fn a_full_attack_takes_the_whole_turn() {
    duel("bab = 6", BESIDE, "").run("full-attack a b pike").refuses("act a move", "0 of 2");
    duel("bab = 6", BESIDE, "").run("act a move").refuses("full-attack a b pike", "1 of the 2");
}

#[test]
fn a_second_attack_makes_the_first_into_a_full_attack() {
    let mut sea = duel("bab = 6", BESIDE, "");
    sea.run("attack a b pike; attack a b pike").rolled(Attack, &["1d20+1/15"]).refuses("act a move", "0 of 2");
    duel("bab = 6", BESIDE, "").run("act a move; attack a b pike").refuses("attack a b pike", "no further attack");
}

#[test]
fn natural_attacks_all_strike_at_full_bonus_unless_beside_a_weapon() {
    duel("", BESIDE, "").run("set a attacks.3.count 2; full-attack a b tail").rolled(Attack, &["1d20+6/15"; 2]);
    duel("", BESIDE, "").run("attack a b pike; attack a b tail").rolled(Attack, &["1d20+1/15"]);
}

#[test]
fn a_full_attack_stops_when_the_target_falls() {
    duel("bab = 11", BESIDE, "hp = 5").run("full-attack a b pike").rolled(Attack, &["1d20+6/15"]);
}

#[test]
fn a_charge_gains_two_to_hit_and_loses_two_of_armor_until_the_next_turn() {
    let mut sea = duel("", FAR, "");
    sea.run("charge a b pike").rolled(Attack, &["1d20+8/15"]).shows("a.at", "[8,0,20]").refuses("act a move", "0 of 2");
    sea.run("next; attack b a pike").rolled(Attack, &["1d20+6/8"]);
    sea.run("next; next; attack b a pike").rolled(Attack, &["1d20+6/10"]);
}

#[test]
fn a_charge_covers_from_ten_feet_to_twice_the_speed() {
    duel("", "2,0,20", "").refuses("charge a b", "10 ft").run("place b 3,0,20; charge a b").shows("a.at", "[2,0,20]");
    duel("", "14,0,20", "").refuses("charge a b", "most is 2").run("place b 13,0,20; charge a b");
}

#[test]
fn a_charge_needs_a_clear_way_and_easy_water() {
    duel("", FAR, "").run("add c 4,0,20").refuses("charge a b", "clear way");
    duel("", FAR, "").run("grant a fatigued").refuses("charge a b", "no state");
    duel("", FAR, "").refuses("charge a b reposition", "cannot end in a reposition");
    let mut stream = waiting("[[current]]\ntoward = [-1, 0, 0]\nspeed = 5", "", "4,0,20", "");
    stream.run("start").refuses("charge a b", "against the water");
}

#[test]
fn with_one_action_a_charge_covers_only_the_speed() {
    let mut sea = duel("", "8,0,20", "");
    sea.run("grant a staggered").refuses("charge a b", "most is 1");
    sea.run("place b 7,0,20; charge a b").shows("b.hp", "91");
}

#[test]
fn running_charging_and_stepping_need_a_swim_speed() {
    for line in ["run a 2,0,20", "charge a b", "step a 1,0,20"] {
        visitor("3,0,20").refuses(line, "swim speed");
    }
}

#[test]
fn a_run_is_four_times_the_speed_and_gives_up_dexterity() {
    let mut sea = duel("at = [-12, 0, 20], ac = 13, dex = 16", "13,-1,20", "");
    sea.refuses("run a 13,0,20", "most is 4").run("run a 12,0,20").shows("a.at", "[12,0,20]");
    sea.run("next; attack b a pike").rolled(Attack, &["1d20+6/10"]);
}

#[test]
fn heavy_armor_runs_at_three_times_the_speed() {
    let mut shore = dive("[map]\nfloor = -5", &[("-9,0,-5", &["armor = 'heavy'"])]);
    shore.run("start").refuses("run a 10,0,-5", "most is 3").run("run a 9,0,-5");
}

#[test]
fn withdrawing_spares_only_the_first_cell() {
    let mut sea = duel("", BESIDE, "");
    sea.run("withdraw a -12,0,20").shows("a.at", "[-12,0,20]").shows("a.hp", "100").refuses("act a move", "0 of 2");
    duel("", BESIDE, "reach = 10").run("withdraw a -4,0,20").shows("a.hp", "91");
}

#[test]
fn a_withdrawal_is_at_most_a_double_move() {
    duel("", BESIDE, "").refuses("withdraw a -13,0,20", "65 ft");
}

#[test]
fn a_step_is_free_and_safe_but_is_the_turns_only_movement() {
    let mut sea = duel("", BESIDE, "");
    sea.run("step a -1,0,20").shows("a.hp", "100").refuses("step a -2,0,20", "already moved");
    sea.refuses("move a -2,0,20", "step").run("act a full");
    duel("", FAR, "").refuses("step a 2,0,20", "one open step").run("move a 1,0,20").refuses("step a 2,0,20", "moved");
}

#[test]
fn a_readied_action_comes_once_in_anothers_turn_and_moves_the_initiative() {
    let mut sea = trio();
    sea.run("ready a; next; next; attack a b pike").rolled(Attack, &["1d20+6/10"]).refuses("attack a b", "c's turn");
    sea.run("next").shows("active", r#""b""#).run("next").shows("active", r#""a""#);
}

#[test]
fn readiness_lapses_at_the_next_turn() {
    duel("", BESIDE, "").run("ready a; next; next; next").refuses("attack a b", "b's turn");
}

#[test]
fn a_readied_charge_is_a_partial_one() {
    let mut sea = duel("", "8,0,20", "");
    sea.run("ready a; next").refuses("charge a b", "most is 1").run("move b 7,0,20; charge a b").shows("b.hp", "91");
}

#[test]
fn aid_that_hits_ten_adds_two_to_one_attack() {
    let mut sea = trio();
    sea.run("aid a c attack").rolled(Attack, &["1d20+6/10"]);
    sea.run("set c bab 6; next; next; full-attack c b pike").rolled(Attack, &["1d20+8/10", "1d20+1/10"]);
    trio().run("dice a attack 3; aid a c attack; next; next; attack c b pike").rolled(Attack, &["1d20+6/10"]);
}

#[test]
fn aid_can_add_two_to_armor_and_needs_a_foe_in_reach() {
    trio().run("aid a c ac; next; attack b c pike").rolled(Attack, &["1d20+6/12"]);
    trio().run("place b 9,0,20").refuses("aid a c ac", "not placed");
}

#[test]
fn aid_can_add_two_to_a_swim_check() {
    let mut sea = dive("", &[("0,0,20", &[DIVER]), (BESIDE, &[DIVER, "side = 'party'"])]);
    sea.run("dice a check 10; start; aid a b swim").rolled(Check, &["1d20/10"]);
    sea.run("next; move b 2,0,20").rolled(Swim, &["1d20+2/10"]);
}

#[test]
fn standing_takes_a_move_and_provokes_while_still_prone() {
    let mut shore = dive("[map]\nfloor = -5", &[("0,0,-5", &[]), ("1,0,-5", &[ARMED])]);
    shore.run("start; wait 1").refuses("stand a", "not prone");
    shore.run("grant a prone; stand a").rolled(Attack, &["1d20+6/6"]).is_not("a", "prone");
    shore.refuses("act a full", "1 of the 2");
}

#[test]
fn a_surprise_round_gives_one_action_and_only_to_the_surprisers() {
    let mut sea = waiting("", "", BESIDE, "");
    sea.run("start surprise b").shows("active", r#""b""#).is("a", "flat-footed");
    sea.run("attack b a pike").refuses("act b move", "0 of 1");
    sea.run("next").shows("round", "1").shows("active", r#""a""#).is_not("a", "flat-footed").run("act a full");
}

#[test]
fn leaving_a_threatened_cell_provokes_and_entering_one_does_not() {
    duel("", BESIDE, "").run("move a -1,0,20").rolled(Attack, &["1d20+6/10"]).shows("a.hp", "91");
    duel("", "3,0,20", "").run("move a 2,0,20").rolled(Attack, &[]);
}

#[test]
fn the_unready_the_unarmed_and_allies_take_no_opportunity() {
    waiting("", "", BESIDE, "").run("start; move a -1,0,20").shows("a.hp", "100");
    for other in ["attacks = []", "side = 'party'", "effects = ['stunned']"] {
        duel("", BESIDE, other).run("move a -1,0,20").shows("a.hp", "100");
    }
}

#[test]
fn there_is_one_opportunity_a_round_and_more_with_combat_reflexes() {
    for (keys, hp) in [("dex = 12", "91"), ("dex = 12, feats = ['combat-reflexes']", "82")] {
        let mut sea = duel("", BESIDE, keys);
        sea.run("dice a maneuver 20; steal a b; move a -1,0,20").shows("a.hp", hp);
    }
}

#[test]
fn combat_reflexes_work_flat_footed_but_one_move_is_one_opportunity() {
    let mut sea = waiting("", "", BESIDE, "dex = 18, reach = 15, feats = ['combat-reflexes']");
    sea.run("start; move a -5,0,20").rolled(Attack, &["1d20+6/10"]);
}

#[test]
fn a_blow_that_fells_the_mover_ends_the_move() {
    duel("hp = 5", BESIDE, "").run("move a -4,0,20").shows("a.at", "[0,0,20]").is("a", "dying");
}

#[test]
fn sinking_past_a_foe_provokes() {
    let mut sea = dive("", &[("0,0,20", &[]), (BESIDE, &[FISH, ARMED])]);
    sea.run("dice a swim 20; dice b attack 15; dice b damage 7; start; next; dice a swim 1; next");
    sea.shows("a.at", "[0,0,30]").shows("a.hp", "91");
}

#[test]
fn a_current_provokes_only_from_those_that_it_does_not_sweep() {
    for (rides, hp) in [("off", "91"), ("on", "100")] {
        let current = "[[current]]\ntoward = [1, 0, 0]\nspeed = 20";
        let mut sea = dive(current, &[("0,0,20", &[DIVER]), ("0,1,20", &[FISH, ARMED, "feats = ['combat-reflexes']"])]);
        sea.run(&format!("dice a swim 20; dice b attack 15; dice b damage 7; ride b {rides}; start; next"));
        sea.run("place b 0,1,20; dice a swim 1; next").shows("a.at", "[4,0,20]").shows("a.hp", hp);
    }
}

#[test]
fn the_power_stance_trades_one_of_attack_for_two_of_damage_or_three_in_both_hands() {
    for (bab, hands, attack, damage) in
        [(1, 1, "1d20+5/15", "1d10+4"), (4, 1, "1d20+4/15", "1d10+6"), (8, 2, "1d20+3/15", "1d10+11")]
    {
        let mut sea = duel(&format!("bab = {bab}"), BESIDE, "");
        sea.run(&format!("set a attacks.1.hands {hands}; stance a power; attack a b pike"));
        sea.rolled(Attack, &[attack]).rolled(Damage, &[damage]);
    }
}

#[test]
fn the_defensive_stance_trades_attack_for_armor_until_the_next_turn() {
    let mut sea = duel("bab = 4", BESIDE, "");
    sea.run("stance a defensive; attack a b pike").rolled(Attack, &["1d20+4/15"]);
    sea.run("next; attack b a pike").rolled(Attack, &["1d20+6/12"]);
    sea.run("next; next; attack b a pike").rolled(Attack, &["1d20+6/10"]);
}

#[test]
fn a_stance_needs_training_and_comes_once_before_any_attack() {
    duel("", BESIDE, "").refuses("stance a power", "+1").refuses("stance a defensive", "+1");
    duel("bab = 1", BESIDE, "").run("stance a power").refuses("stance a defensive", "1 stance");
    duel("bab = 1", BESIDE, "").run("attack a b pike").refuses("stance a power", "1 stance");
}

#[test]
fn total_defense_is_a_standard_action_for_four_of_armor_or_six_with_acrobatics() {
    for (keys, roll) in [("", "1d20+6/14"), ("skills = { acrobatics = 3 }", "1d20+6/16")] {
        let mut sea = duel(keys, BESIDE, "");
        sea.run("stance a total-defense").refuses("act a standard", "standard action");
        sea.run("next; attack b a pike").rolled(Attack, &[roll]);
    }
}

#[test]
fn total_defense_leaves_the_first_cell_safely_and_takes_no_opportunities() {
    duel("", BESIDE, "").run("stance a total-defense; move a -3,0,20").rolled(Attack, &[]);
    duel("", BESIDE, "reach = 10").run("stance a total-defense; move a -3,0,20").rolled(Attack, &["1d20+6/14"]);
    duel("", BESIDE, "").run("stance a total-defense; next; move b 4,0,20").rolled(Attack, &[]);
}

#[test]
fn with_stances_off_only_total_defense_remains() {
    let mut sea = waiting("[overrides]\nstances = false", "bab = 1", BESIDE, "");
    sea.run("start").refuses("stance a power", "stances").run("stance a total-defense");
}
