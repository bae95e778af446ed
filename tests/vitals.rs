//! Hit points, from a scratch to death.

use fathom::battle::RollKind::{Stabilize, Swim};

use crate::dive::{ARMED, FISH, GILLED, dive};

#[test]
fn at_half_hit_points_checks_take_two() {
    let mut sea = dive("", &[("0,0,20", &["swim = 15"])]);
    sea.run("damage a 49").is_not("a", "wounded").run("damage a 1; start").rolled(Swim, &["1d20+13/10"]);
    sea.says("+ 15 − 2 wounded = ");
}

#[test]
fn a_creature_is_disabled_to_minus_its_con_modifier_and_dead_at_minus_con() {
    let mut sea = dive("", &[("0,0,20", &[GILLED, "con = 14"])]);
    sea.run("damage a 102").is("a", "disabled").run("damage a 1").is("a", "dying");
    sea.run("damage a 10").is_not("a", "dead").run("damage a 1").is("a", "dead");
    sea.run("heal a 50").is("a", "dead").run("set a hp 5").is_not("a", "dead");
}

#[test]
fn the_disabled_get_one_action_and_pay_for_an_attack() {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH])]);
    sea.run("start; damage a 100").refuses("move a -4,0,20", "has 1 left");
    sea.run("attack a b").shows("a.hp", "-1").is("a", "dying");
}

#[test]
fn the_dying_bleed_until_they_stabilise() {
    let mut sea = dive("", &[("0,0,20", &[GILLED])]);
    sea.run("damage a 103; dice a stabilize 14 16; start").rolled(Stabilize, &["1d20-5/10"]).shows("a.hp", "-4");
    sea.run("next").is("a", "stable").run("wait 5").rolled(Stabilize, &[]).run("damage a 1").is("a", "dying");
    sea.run("heal a 1").is("a", "stable");
}

#[test]
fn a_creature_with_no_con_is_destroyed_at_zero() {
    dive("", &[("0,0,20", &["con = 'none'"])]).run("damage a 100").is("a", "dead");
}

#[test]
fn nonlethal_damage_staggers_then_knocks_out_then_wounds() {
    let mut sea = dive("", &[("0,0,20", &[GILLED])]);
    sea.run("damage a 10; damage a 90 nonlethal")
        .is("a", "staggered")
        .run("damage a 1 nonlethal")
        .is("a", "unconscious");
    sea.run("damage a 14 nonlethal").shows("a.nonlethal", "100").shows("a.hp", "85");
    sea.run("heal a 20").shows("a.hp", "100").shows("a.nonlethal", "80").is_not("a", "unconscious");
}

#[test]
fn full_hit_points_follow_a_con_effect_from_the_start_of_the_scene() {
    let place = "effect = [{ name = 'brew', modifiers = { con = 4 } }]";
    let mut sea = dive(place, &[("0,0,20", &[FISH, "level = 5, effects = ['brew']"])]);
    sea.shows("a.hp", "110").run("damage a 55").is("a", "wounded");
    assert_eq!(sea.game.gm_view().board.tokens[0].hp.map(|hp| hp.full), Some(110));
    sea.run("set a hp 110; dispel a brew").shows("a.hp", "100").run("set a effects brew").shows("a.hp", "110");
}

#[test]
fn held_air_shrinks_with_con() {
    dive("", &[("0,0,20", &["con = 14"])]).shows("a.air", "28").run("grant a slimed").shows("a.air", "20");
}
