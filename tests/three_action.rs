//! The three-action game.

use fathom::battle::RollKind::{Attack, Check, Confirm, Hazard, Initiative, Maneuver, Save};
use fathom::view::Pips;

use crate::dive::{ARMED, DIVER, Dive, FISH, GILLED, card, dive};

const RULES: &str = "rules = 'three-action'";
const ZAP: &str = "cast a b { verbal = false, damage = '1' }";

/// a's attacks and maneuvers show 12, and its damage dice 1.
fn duel(attacker: &str, target: &str) -> Dive {
    let mut sea = dive(RULES, &[("0,0,20", &[FISH, ARMED, attacker]), ("1,0,20", &[FISH, target])]);
    sea.run("dice a attack 12; dice a maneuver 12; dice a damage 1; start");
    sea
}

#[test]
fn three_attacks_take_a_rising_penalty_that_ends_with_the_turn() {
    let mut sea = duel("", "");
    sea.run("attack a b pike").rolled(Attack, &["1d20+6/10"]);
    let pips = Pips { actions_left: 2, actions: 3, has_reaction: true, next_attack_penalty: -5 };
    assert_eq!(card(&sea).pips, Some(pips));
    sea.run("attack a b pike").rolled(Attack, &["1d20+1/10"]);
    sea.run("attack a b pike").rolled(Attack, &["1d20-4/10"]).refuses("attack a b pike", "0 of 3");
    sea.run("wait 1; full-attack a b pike").rolled(Attack, &["1d20+6/10", "1d20+1/10", "1d20-4/10"]);
}

#[test]
fn maneuvers_and_aimed_spells_share_the_penalty() {
    duel("", "").run("attack a b pike; shove a b").rolled(Maneuver, &["1d20-5/10"]);
    let mut sea = duel("", "");
    sea.run("attack a b pike; cast a b { attack = 'ray', damage = '1' }").rolled(Attack, &["1d20-5/10"]);
}

#[test]
fn a_swift_action_costs_one_a_spell_two_and_a_full_round_three() {
    duel("", "").run("act a swift").run(ZAP).refuses("act a move", "0 of 3");
    duel("", "").run("act a move").refuses("act a full", "takes 3");
    duel("", "").run("act a full; act a immediate").refuses("act a immediate", "immediate");
    duel("effects = ['staggered']", "").run("act a move; act a move").refuses("act a move", "0 of 2");
    duel("", "").refuses("move a -7,-7,80", "move actions").run("move a -15,0,20");
}

#[test]
fn an_activity_spans_turns_unless_something_comes_between() {
    let begun = || {
        let mut sea = duel("", "");
        sea.run("act a standard; prepare a; wait 1");
        sea
    };
    begun().run(ZAP).run(ZAP).refuses("act a move", "0 of 3");
    begun().run("act a move").run(ZAP).refuses("act a move", "0 of 3");
}

#[test]
fn an_attack_or_two_actions_cost_air() {
    let diver = || dive(RULES, &[("0,0,20", &[DIVER, ARMED]), ("1,0,20", &[FISH])]);
    diver().run("start; act a move; next").shows("a.air", "19");
    diver().run("start; act a move; act a swift; next").shows("a.air", "18");
    diver().run("start; attack a b pike; attack a b pike; next").shows("a.air", "18");
}

#[test]
fn initiative_is_perception_and_the_bonus() {
    let mut sea = dive(RULES, &[("0,0,20", &[FISH, "perception = 7, init = 2"])]);
    sea.run("set a initiative default; start").rolled(Initiative, &["1d20+9"]);
}

#[test]
fn a_twenty_maximises_with_no_confirmation_and_draws_cards() {
    let lance =
        "level = 4, attacks = [{ name = 'lance', damage = '1d8+3', type = 'piercing', multiplier = 3, threat = 15 }]";
    let mut sea = duel(lance, "");
    sea.run("dice a attack 20; attack a b lance").rolled(Confirm, &[]).shows("b.hp", "85");
    assert!(sea.log().iter().any(|line| line.contains("2 critical hit cards") && line.contains("major")));
    duel(lance, "").run("dice a attack 15; attack a b lance").rolled(Confirm, &[]).shows("b.hp", "96");
    duel(lance, "").run("dice a attack 16; dice a confirm 15; attack a b lance").shows("b.hp", "85");
}

#[test]
fn each_d6_of_the_environment_is_2d10() {
    let mut deep = dive("rules = 'three-action'\nmap.floor = 300", &[("0,0,220", &[GILLED])]);
    deep.run("dice a pressure 2; wait 10").rolled(Hazard, &["4d10"]);
    let mut shore = dive("rules = 'three-action'\nmap.floor = -5", &[("0,0,-5", &[])]);
    shore.run("place a 0,0,-25").rolled(Hazard, &["4d10"]);
}

#[test]
fn only_those_who_matter_live_below_zero() {
    duel("", "").run("damage b 100").is("b", "dead");
    duel("", "role = 'boss', level = 5").run("damage b 114").is_not("b", "dead").run("damage b 1").is("b", "dead");
}

#[test]
fn surges_add_dice_and_half_of_them_cheat_death() {
    let mut sea = duel("level = 3, hero_points = 9", "");
    sea.shows("a.hero_points", "7").run("surge a before").rolled(Check, &["1d12"]);
    sea.run("surge a after").rolled(Check, &["1d6"]);
    sea.run("damage a 500").shows("a.hp", "1").shows("a.hero_points", "3");
    duel("", "").run("damage a 500").shows("a.hp", "1").run("damage a 500").is("a", "dead");
}

#[test]
fn rests_give_back_mana_bruises_and_surges() {
    let keys = "level = 4, mana = 10, wounds = 20, bruises = 9";
    let mut shore = dive("rules = 'three-action'\nmap.floor = -5", &[("0,0,-5", &[keys])]);
    shore.run("mana a 9").refuses("mana a 2", "has 1 mana");
    shore.run("rest 15m").shows("a.mana", "5").shows("a.nonlethal", "5");
    shore.run("rest 1h").shows("a.mana", "5").run("rest 1h").shows("a.mana", "9");
    shore.run("rest 8h").shows("a.mana", "10").shows("a.nonlethal", "0").shows("a.hp", "84");
    shore.shows("a.hero_points", "2").run("rest 8h; rest 8h").shows("a.hp", "88");
}

#[test]
fn the_tiny_reach_five_feet() {
    duel("size = 'tiny'", "").run("attack a b pike").shows("b.hp", "97");
}

#[test]
fn converting_changes_size_weapons_reduction_and_resistance_once() {
    let brute = "size = 'large', level = 8, ac = 15, cmb = 9, str = 18, resist = { cold = 5, fire = 20 }, \
        dr = { amount = 5, unless = ['magic and silver'] }, \
        attacks = [{ name = 'greatsword', bonus = 9, damage = '3d6+6', type = 'slashing', hands = 2 }]";
    let mut sea = dive(RULES, &[("0,0,20", &[FISH, brute])]);
    sea.run("convert a").says("ac 15 → 18");
    let (sheet, planned) = (card(&sea).sheet, sea.game.scene().0.creatures.remove(0));
    assert_eq!((sheet.cmb, sheet.str.0, sheet.dex.0, sheet.reflex), (10, Some(20), Some(8), -2));
    assert_eq!((sheet.attacks[0].bonus, sheet.attacks[0].damage.to_string().as_str()), (7, "2d12+6"));
    assert_eq!(sheet.dr.as_ref().map(|dr| dr.amount), Some(7));
    assert_eq!(sheet.resist.values().copied().collect::<Vec<_>>(), [9, 18]);
    assert_eq!(planned, *sheet);
    sea.refuses("convert a", "already");
}

#[test]
fn resistance_helps_saves_and_reduction_stops_energy() {
    let mut sea = duel("", "converted = true, resist = { force = 5 }, dr = { amount = 3 }");
    sea.run("dice b save 2; cast a b { save = 'will', dc = 15, damage = '20', type = 'force' }");
    sea.rolled(Save, &["1d20+2/15"]).shows("b.hp", "88");
}
