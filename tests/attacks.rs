//! Melee attacks, and what the water does to them.

use fathom::battle::RollKind::{Attack, Confirm, Damage};

use crate::dive::{ARMED, DIVER, Dive, FISH, dive};

/// Both have had a turn, a hits on 15, and damage dice show 7.
fn duel(attacker: &[&str]) -> Dive {
    let mut sea =
        dive("", &[("0,0,20", &[attacker, &[ARMED]].concat()), ("1,0,20", &[DIVER, "ac = 15, flat_footed = 12"])]);
    sea.run("dice a attack 15; dice a damage 7; start; wait 1");
    sea
}

#[test]
fn a_swing_takes_two_and_deals_half_where_a_thrust_does_not() {
    duel(&[DIVER]).run("attack a b pike").rolled(Attack, &["1d20+6/15"]).shows("b.hp", "91");
    assert_eq!(
        duel(&[DIVER]).run("attack a b axe").shows("b.hp", "96").log(),
        [
            "a hits b with the axe for 4. | Attack 15 + 6 − 2 water = 19 against 15 · Damage 1d10 (7) + 2 = 9 · halved by the water"
        ]
    );
}

#[test]
fn only_freedom_and_a_sea_creatures_own_body_are_exempt() {
    for (attacker, weapon, hp) in [
        (FISH, "tail", "91"),
        (FISH, "axe", "96"),
        ("buoyancy = 'neutral', speed = { swim = 30 }", "tail", "96"),
        ("effects = ['freedom-of-movement']", "axe", "91"),
        ("effects = ['free-swim']", "axe", "96"),
    ] {
        duel(&[attacker]).run(&format!("attack a b {weapon}")).shows("b.hp", hp);
    }
}

#[test]
fn off_balance_halves_a_thrust_and_does_not_stack_with_the_water() {
    for weapon in ["pike", "axe"] {
        let mut sea = duel(&[DIVER]);
        sea.run(&format!("dice a swim 1; move a -1,0,20; attack a b {weapon}"))
            .rolled(Attack, &["1d20+4/15"])
            .shows("b.hp", "96");
    }
}

#[test]
fn an_off_balance_target_is_flat_footed_and_easier_to_hit() {
    duel(&[DIVER]).run("dice b swim 1; next; move b 2,0,20; next; attack a b pike").rolled(Attack, &["1d20+8/12"]);
}

#[test]
fn nobody_is_ready_before_their_first_turn() {
    duel(&[DIVER]).run("end; start; attack a b pike").rolled(Attack, &["1d20+6/12"]);
}

#[test]
fn a_confirmed_critical_multiplies_before_the_water_halves() {
    let mut sea = duel(&[DIVER]);
    sea.run("dice a attack 20; dice a confirm 11; attack a b axe").rolled(Confirm, &["1d20+4/15"]);
    sea.rolled(Damage, &["3d10+6"]).shows("b.hp", "87");
    sea.run("undo; dice a confirm 10; attack a b axe").shows("b.hp", "96");
}

#[test]
fn a_natural_one_misses_and_a_hit_deals_at_least_one() {
    duel(&[DIVER]).run("set b ac 2; dice a attack 1; attack a b pike").shows("b.hp", "100");
    duel(&[DIVER]).run("set a attacks.2.damage 1d4-3; attack a b axe").shows("b.hp", "99");
}

#[test]
fn reach_counts_depth_and_grows_with_size() {
    let mut sea = duel(&[FISH]);
    sea.run("place b 0,0,35").refuses("attack a b pike", "15 ft away, and the pike reaches 5 ft");
    sea.run("set a size large; attack a b pike").refuses("attack a b pike", "standard action");
}

#[test]
fn only_a_point_goes_through_the_surface() {
    let mut sea = duel(&["speed = { fly = 30 }"]);
    sea.run("place a 0,0,-5; place b 1,0,0; attack a b axe").rolled(Attack, &["1d20+6/23"]);
    sea.run("undo; attack a b pike").rolled(Attack, &["1d20+4/15"]);
    sea.run("undo; set a reach 10; place b 1,0,5").refuses("attack a b axe", "total cover").run("attack a b pike");
}

#[test]
fn the_gm_can_insist_on_a_refused_attack() {
    let mut sea = duel(&[DIVER]);
    sea.run("place b 9,0,20");
    let insistence = sea.game.send_line("attack a b pike").unwrap().unwrap_err().anyway.unwrap();
    sea.run(&insistence.to_string()).shows("b.hp", "91");
}

#[test]
fn a_full_attack_leaves_out_the_blows_that_total_cover_stops() {
    let jaws_and_claw = "reach = 10, attacks = [
        { name = 'bite', kind = 'natural', damage = '1d4', type = 'piercing' },
        { name = 'claw', kind = 'natural', damage = '1d4', type = 'slashing' },
    ]";
    let mut sea = dive("", &[("0,0,5", &[FISH, jaws_and_claw]), ("0,0,-5", &["speed = { fly = 30 }"])]);
    sea.run("dice a attack 15; start; full-attack a b").rolled(Attack, &["1d20-2/10"]);
}
