//! Dice rolled at the table, the player's word, and what the GM holds back.

use fathom::battle::Answer;
use fathom::battle::RollKind::{Attack, Damage, Save, Swim};
use fathom::view::Beat;

use crate::dive::{ARMED, DIVER, Dive, FISH, dive};

const LURKER: &[&str] = &[FISH, ARMED, "name = 'Lurker', hidden = true, morale = false"];

fn asked(sea: &Dive) -> Vec<&str> {
    sea.game.form().iter().flat_map(|form| &form.prompts).map(|prompt| prompt.text.as_str()).collect()
}

/// Dave's move waits for his Swim check.
fn swimming() -> Dive {
    let mut sea = dive("", &[("0,0,20", &[DIVER, "name = 'Dave', swim = 2"])]);
    sea.run("rolls a table; ask on; start; move a 1,0,20");
    sea
}

/// Both have had a turn, and it is a's again.
fn duel(keys: &str) -> Dive {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED, keys]), ("1,0,20", &[FISH, ARMED, "ac = 15"])]);
    sea.run("dice b attack 15; dice b damage 3; start; next; next; ask on");
    sea
}

#[test]
fn a_table_roll_is_asked_for_and_nothing_happens_until_it_is_answered() {
    let mut sea = swimming();
    assert_eq!(asked(&sea), ["Dave: Swim (to move), DC 10, d20+2"]);
    sea.shows("a.at", "[0,0,20]").run("answer 8").shows("a.at", "[1,0,20]").refuses("answer 8", "no question");
}

#[test]
fn an_answer_is_a_face_a_total_or_just_the_result() {
    for (passes, fails) in [("8", "7"), ("=10", "=9"), ("pass", "fail"), ("=35", "=0")] {
        swimming().run(&format!("answer {passes}")).shows("a.at", "[1,0,20]");
        swimming().run(&format!("answer {fails}")).shows("a.at", "[0,0,20]").is("a", "off-balance");
    }
}

#[test]
fn a_face_that_the_die_lacks_is_refused_and_the_question_stays() {
    swimming().refuses("answer 21", "=21").run("answer 20").shows("a.at", "[1,0,20]");
}

#[test]
fn the_board_rolls_when_told_to_or_when_the_question_is_skipped() {
    for reply in ["answer roll", "skip"] {
        assert_eq!(swimming().run(&format!("dice a swim 13; {reply}")).totals(Swim), [15]);
    }
}

#[test]
fn no_die_is_asked_for_a_check_that_it_cannot_decide() {
    for (swim, at) in [(9, "[1,0,20]"), (-11, "[0,0,20]")] {
        let mut sea = dive("", &[("0,0,20", &[DIVER, &format!("swim = {swim}")])]);
        assert!(asked(sea.run("rolls a table; ask on; start; move a 1,0,20")).is_empty());
        sea.shows("a.at", at);
    }
    let mut sea = dive("", &[("0,0,20", &[DIVER, "con = 28, air = 0"])]);
    assert!(asked(sea.run("rolls a table; ask on; start")).is_empty());
}

#[test]
fn the_turns_swim_die_is_asked_for_at_the_first_check_in_doubt() {
    let mut sea = dive("current = [{ toward = [1, 0, 0], speed = 10 }]", &[("0,0,20", &["swim = 12"])]);
    assert_eq!(asked(sea.run("rolls a table; ask on; start")), ["a: Swim (against the current), DC 15, d20+12"]);
}

#[test]
fn a_question_says_why_it_is_asked() {
    let mut sea = dive("", &[("0,0,20", &["air = 0"])]);
    assert_eq!(asked(sea.run("rolls a table; ask on; start")), ["a: Con (to keep from drowning), DC 10, d20"]);
    assert_eq!(asked(sea.run("answer pass")), ["a: Swim (to hold depth), DC 10, d20"]);
}

#[test]
fn board_dice_and_scripts_ask_nothing() {
    for setting in ["rolls party board", "ask off"] {
        swimming().run(&format!("{setting}; move a 1,0,20")).rolled(Swim, &["1d20+2/10"]);
    }
}

#[test]
fn an_open_question_never_locks_the_board() {
    let mut sea = swimming();
    sea.run("damage a 4").shows("a.hp", "96").shows("a.at", "[0,0,20]").run("next").shows("round", "2");
    assert_eq!(sea.game.form(), None);
}

#[test]
fn undo_drops_an_open_question_and_nothing_more() {
    let mut sea = swimming();
    sea.run("undo").shows("round", "1").refuses("answer 8", "no question").run("undo").shows("round", "0");
}

#[test]
fn a_command_with_several_answers_is_undone_as_one() {
    let mut sea = duel("dice = 'table', trusted = false");
    assert_eq!(asked(sea.run("attack a b pike")), ["a: Attack, AC 15, d20+6"]);
    assert_eq!(asked(sea.run("answer 9")), ["a: Damage, d10+2"]);
    sea.run("answer 7").shows("b.hp", "91").run("undo").shows("b.hp", "100").shows("round", "2");
}

#[test]
fn several_dice_may_be_given_one_by_one() {
    for typed in ["3 4 2", "3, 4, 2", "3 + 4+2"] {
        assert_eq!(typed.parse::<Answer>(), Ok(Answer::Faces { sum: 9, count: 3, highest: 4 }));
    }
    let mut sea = duel("dice = 'table', abilities = [{ name = 'shock', damage = '3d6' }]");
    sea.run("use a b shock").refuses("answer 3+4", "=7").refuses("answer 7+1+1", "3d6");
    sea.run("answer 3+4+2").shows("b.hp", "91");
}

#[test]
fn a_plain_pass_brings_no_critical() {
    duel("dice = 'table', trusted = false").run("attack a b pike; answer pass; answer 7").shows("b.hp", "91");
}

#[test]
fn several_saves_share_one_form() {
    let caster = "abilities = [{ name = 'shock', range = 60, area = 'burst', size = 10, damage = '2d6', save = 'ref', dc = 14, half = true }]";
    let mut sea =
        dive("", &[("0,0,20", &[FISH, caster]), ("6,0,20", &[FISH]), ("6,1,20", &[FISH]), ("6,0,25", &[FISH])]);
    sea.run("rolls foes table; ask on; dice a damage 5; dice d save 2; start; use a 6,0,20 shock");
    assert_eq!(asked(&sea).len(), 3);
    assert_eq!(sea.run("answer 14 =13").totals(Save), [14, 13, 2]);
    sea.shows("b.hp", "95").shows("c.hp", "90").shows("d.hp", "90");
}

#[test]
fn a_choice_is_asked_each_time_until_always_or_never_settles_it() {
    for (answer, hp, asks_again) in [("pass", "95", 1), ("fail", "100", 1), ("always", "95", 0), ("never", "100", 0)] {
        let mut sea = duel("");
        assert_eq!(asked(sea.run("fetch a")), ["b: take an attack of opportunity on a, who is getting something out?"]);
        sea.run(&format!("answer {answer}")).shows("a.hp", hp);
        assert_eq!(asked(sea.run("next; next; fetch a")).len(), asks_again, "{answer}");
    }
    duel("").run("fetch a; answer always; next; next; fetch a").shows("a.hp", "90");
    duel("").run("fetch a; answer never; next; next; fetch a").shows("a.hp", "100");
}

#[test]
fn a_players_attack_shows_the_waters_toll_and_takes_only_the_final_damage() {
    let mut sea = duel("");
    assert_eq!(
        asked(sea.run("attack a b axe")),
        ["a attacks b with the axe, AC 15: −2 water, half damage. Final damage?"]
    );
    sea.run("answer 13").rolled(Attack, &[]).rolled(Damage, &[]).shows("b.hp", "87");
}

#[test]
fn a_player_may_report_a_miss_or_leave_the_attack_to_the_board() {
    for miss in ["0", "fail"] {
        duel("").run(&format!("attack a b axe; answer {miss}")).shows("b.hp", "100");
    }
    duel("").run("dice a attack 15; dice a damage 7; attack a b axe; answer roll").shows("b.hp", "96");
}

#[test]
fn action_limits_only_warn_a_trusted_player() {
    let mut sea = duel("");
    sea.run("attack a b pike; answer 5; attack a b pike; answer 6").shows("b.hp", "89");
    let reply = sea.game.send_line("act a standard").unwrap().unwrap();
    assert!(reply.warning.unwrap().contains("standard action"));
    duel("trusted = false").run("act a standard").refuses("act a standard", "standard action");
    duel("").run("ask off; act a standard").refuses("act a standard", "standard action");
}

#[test]
fn going_past_an_action_limit_waives_no_other_rule() {
    let mut sea = duel("");
    sea.run("place b 9,0,20").refuses("attack a b pike", "45 ft");
    sea.run("act a standard").refuses("attack a b pike", "45 ft");
}

#[test]
fn a_name_con_swim_and_speed_are_enough_for_the_waters_bookkeeping() {
    let scene = "map = { radius = 5, floor = 300 }\nwater.temperature = 85
        creature = [{ id = 'dave', name = 'Dave', side = 'party', at = [0, 0, 150], con = 14, swim = 3, speed = { land = 30 } }]";
    let mut sea = Dive::of(scene, 7);
    sea.run("dice dave swim 6 7; start").rolled(Swim, &["1d20+3/10"]).shows("dave.at", "[0,0,160]");
    sea.run("dice dave pressure 2; dice dave hazard 3; wait 10").shows("dave.air", "18").shows("dave.hp", "7");
}

#[test]
fn a_player_with_no_listed_attack_can_still_report_damage() {
    let mut sea = dive("", &[("0,0,20", &[DIVER]), ("1,0,20", &[FISH])]);
    sea.run("ask on; start; attack a b; answer 9").shows("b.hp", "91").shows("a.air", "19");
}

#[test]
fn a_correction_changes_old_damage_and_keeps_the_turns_since() {
    let mut sea = duel("");
    sea.run("damage b 12; next; next; damage b 1; correct b 12 7").shows("b.hp", "92").shows("round", "3");
    sea.run("correct b 7 20").shows("b.hp", "79").run("undo").shows("b.hp", "92");
    sea.run("damage a 9 nonlethal; correct a 9 4 nonlethal").shows("a.nonlethal", "4").shows("a.hp", "100");
}

#[test]
fn a_correction_brings_back_one_whom_the_mistake_killed() {
    let mut sea = duel("");
    sea.run("damage b 120").is("b", "dead").run("correct b 120 12").shows("b.hp", "88").is_not("b", "dead");
    sea.is_not("b", "unconscious");
}

#[test]
fn a_foes_roll_is_held_from_the_players_until_accepted() {
    let mut sea = duel("");
    let before = sea.run("hold on; next").ask("show players");
    assert_eq!(sea.run("attack b a pike; next").shows("a.hp", "95").ask("show players"), before);
    assert_eq!(sea.run("accept").ask("show players")["creatures"][0]["hp"]["now"], 95);
    assert!(sea.run("next; attack b a pike").game.is_table_held());
    assert_eq!(sea.run("hold off").ask("show players")["creatures"][0]["hp"]["now"], 90);
}

#[test]
fn a_held_roll_that_is_undone_was_never_seen() {
    let mut sea = duel("");
    let before = sea.run("hold on; next").ask("show players");
    assert_eq!(sea.run("attack b a pike; undo").ask("show players"), before);
    assert!(!sea.game.is_table_held());
}

#[test]
fn the_partys_own_rolls_are_never_held() {
    let mut sea = duel("trusted = false");
    sea.run("hold on; dice a attack 15; attack a b pike");
    assert_eq!(sea.ask("show players")["creatures"][1]["health"], "hurt");
}

/// The lurker has the turn, and has had one before.
fn ambush(at: &str, keys: &str) -> Dive {
    let mut sea = dive("water.visibility = 30", &[("0,0,20", &[FISH]), (at, &[LURKER, &[keys]].concat())]);
    sea.run("start; next; next; next");
    sea
}

#[track_caller]
fn assert_unnoticed(sea: &mut Dive) {
    let shown = sea.ask("show players");
    assert!(!shown.to_string().contains("Lurker"), "{shown}");
    assert_eq!(shown["creatures"].as_array().unwrap().len(), 1, "{shown}");
    assert!(["ropes", "grapples"].iter().all(|links| shown[links].as_array().unwrap().is_empty()), "{shown}");
    let beats = &sea.game.player_view().board().beats;
    assert!(beats.iter().all(|beat| matches!(beat, Beat::Float { .. })), "{beats:?}");
}

#[test]
fn a_hidden_casters_spells_show_only_the_wound() {
    for shape in ["range = 30", "range = 30, attack = 'ray', bonus = 20", "area = 'line', size = 30"] {
        let mut sea = ambush("3,0,20", &format!("spells = [{{ name = 'Lurker bolt', damage = '1d6', {shape} }}]"));
        assert_unnoticed(sea.run("dice b attack 10; dice b damage 4; cast b a Lurker bolt").shows("a.hp", "96"));
    }
}

#[test]
fn a_hidden_creatures_aura_shows_only_the_wound() {
    let mut sea =
        ambush("5,0,20", "abilities = [{ name = 'Lurker slime', when = 'aura', range = 10, damage = '1d6' }]");
    assert_unnoticed(sea.run("dice b damage 4; move b 2,0,20; next").shows("a.hp", "96"));
}

const INK: &str =
    "abilities = [{ name = 'Lurker ink', range = 0, area = 'burst', size = 10, lasts = true, conceals = true }]";

#[test]
fn a_hidden_creatures_area_does_not_carry_its_name() {
    assert_unnoticed(ambush("4,0,20", INK).run("use b b Lurker ink"));
}

#[test]
fn a_hidden_creatures_area_beyond_the_partys_sight_is_not_shown() {
    assert_eq!(ambush("14,0,20", INK).run("use b b Lurker ink").game.player_view().board().areas, []);
}

#[test]
fn a_rope_or_a_grapple_does_not_lead_to_a_hidden_creature() {
    assert_unnoticed(ambush("3,0,20", "").run("rope b a 30"));
    let mut sea = ambush("1,0,20", "");
    assert_unnoticed(sea.run("dice b maneuver 19; grapple b a").is("a", "grappled"));
    assert_unnoticed(sea.run("next; dice a maneuver 19; escape a").is_not("a", "grappled"));
}

#[test]
fn what_a_hidden_creature_drops_does_not_mark_its_place() {
    assert_unnoticed(ambush("3,0,20", "").run("drop b pike").shows("thing.at", "[3,0,20]"));
}

#[test]
fn what_a_foe_drops_out_of_sight_is_seen_once_it_is_near() {
    let mut sea = dive("water.visibility = 30", &[("0,0,80", &[FISH]), ("1,0,20", &[FISH])]);
    sea.run("drop b lantern").shows("thing.seen", "false").run("wait 3").shows("thing.seen", "true");
}

#[test]
fn a_hidden_creature_takes_an_opportunity_only_if_the_gm_says_so_and_stays_unseen() {
    let mut sea = ambush("1,0,20", "");
    assert_unnoticed(sea.run("next; fetch a").rolled(Attack, &[]));
    assert_unnoticed(sea.run("dice b attack 15; dice b damage 3; ask on; fetch a"));
    assert_unnoticed(sea.run("answer pass").shows("a.hp", "95"));
}

#[test]
fn a_roll_with_no_target_cannot_be_answered_with_pass_or_fail() {
    let mut sea = dive("", &[("0,0,20", &[FISH])]);
    sea.run("ask on; rolls a table; check a stealth").refuses("answer fail", "give its number").run("answer 7");
}

#[test]
fn autopilot_still_asks_the_table_and_ends_its_turn_if_the_answer_spoils_the_plan() {
    let archer = "attacks = [{ name = 'bow', kind = 'projectile', range = 60, underwater = true, damage = '1d6', type = 'piercing' }]";
    let foe = [FISH, archer, "initiative = 30, hp = 5, morale = false"];
    let mut sea = dive("", &[("0,0,20", &[DIVER, "name = 'Dave', swim = 2, buoyancy = 'sinking'"]), ("4,0,20", &foe)]);
    sea.run("rolls a table; ask on; start; auto");
    assert!(asked(&sea).iter().any(|question| question.starts_with("Dave: Swim")), "{:?}", asked(&sea));
    sea.run("answer 20").shows("active", "\"a\"").run("undo").shows("active", "\"b\"");

    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED, "reach = 10"]), ("5,0,20", &[FISH, ARMED])]);
    sea.run("start; next; ask on; auto; answer yes; answer 200").is("b", "dead").shows("active", "\"a\"");
}

#[test]
fn autopilot_grabs_without_asking() {
    let arm =
        "attacks = [{ name = 'arm', damage = '1d4', type = 'bludgeoning', kind = 'natural', qualities = ['grab'] }]";
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH, arm])]);
    assert!(asked(sea.run("dice b attack 15; dice b maneuver 19; start; next; ask on; auto")).is_empty());
    sea.is("a", "grappled");
}

#[test]
fn with_descending_armor_the_question_gives_the_armor_class_and_the_roll_needed() {
    let mut sea = dive("rules = 'classic'", &[("0,0,0", &[FISH, ARMED, "thac0 = 19"]), ("1,0,0", &[FISH, "ac = 5"])]);
    sea.run("dice a initiative 6; dice b initiative 1; start; ask on; attack a b");
    assert!(asked(&sea)[0].contains("AC 5, needing 14"), "{:?}", asked(&sea));
}

#[test]
fn a_question_of_opportunity_knows_where_the_mover_has_got_to() {
    let mut sea = dive("", &[("-3,0,20", &[FISH]), ("0,0,20", &[FISH, ARMED])]);
    sea.run("start; next; next; ask on; move a 2,0,20").shows("a.at", "[-3,0,20]");
    let tokens = &sea.game.gm_view().board.tokens;
    let path = &sea.game.form().unwrap().paths[&tokens[0].id];
    assert_eq!(path[0], tokens[0].body);
    assert_eq!(path[path.len() - 1].distance(tokens[1].body).0, 5);
}

#[test]
fn a_question_says_how_its_target_moves_or_that_it_is_flat_footed() {
    assert_eq!(asked(duel("").run("move a -3,0,20")), ["b: take an attack of opportunity on a, who is swimming?"]);
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH])]);
    sea.run("start; ask on; attack a b pike");
    assert_eq!(asked(&sea), ["a attacks b (flat-footed) with the pike, AC 10: no modifiers. Final damage?"]);
}
