//! The GM's hand.

use crate::dive::{DIVER, FISH, dive};

#[test]
fn placing_ignores_turns_and_distance_but_not_rock() {
    let mut sea = dive("terrain = [{ hexes = [[3, 0]], floor = 10 }]", &[("0,0,20", &[DIVER]), ("1,0,20", &[FISH])]);
    sea.run("start; place b -9,0,120").shows("b.at", "[-9,0,120]").shows("active", "\"a\"");
    sea.refuses("place b 3,0,15", "the floor there is at 10 ft").refuses("place b 16,0,15", "off the map");
    sea.refuses("place b 0,0,12", "use 10 or 15");
}

#[test]
fn set_takes_values_as_a_gm_would_type_them() {
    let mut sea = dive("", &[("0,0,20", &[])]);
    sea.run("SET A Armor Heavy").shows("a.buoyancy", "\"swiftly-sinking\"");
    sea.run("set a buoyancy rising; set a buoyancy natural").shows("a.buoyancy", "\"swiftly-sinking\"");
    sea.run("set a effects free-swim, water-breathing").shows("a.effects", r#"["free-swim","water-breathing"]"#);
    sea.run("set a con 16").shows("a.air", "32").run("set a at 1, 2, 30").shows("a.at", "[1,2,30]");
    sea.run("set a speed.swim 60; set a name Old Tom; set a swim −2");
    let sheet = sea.game.battle().sheet(sea.game.battle().named("a").unwrap());
    assert_eq!((sheet.speed.swim, sheet.speed.land, sheet.name(), sheet.swim), (60, 30, "Old Tom", -2));
}

#[test]
fn a_wrong_key_or_value_is_refused_with_a_suggestion() {
    let mut sea = dive("", &[("0,0,20", &[]), ("1,0,20", &[])]);
    sea.refuses("set a armour heavy", "did you mean `armor`").refuses("set a size larg", "did you mean `large`");
    sea.refuses("set a ac tall", "whole number").refuses("set a id B", "taken").refuses("set a max_hp 0", "from 1 to");
    sea.refuses("mvoe a 0,0,5", "did you mean `move`").refuses("damage a", "damage WHO N");
}

#[test]
fn a_copy_is_fresh_numbered_and_nearby() {
    let mut sea = dive("", &[("0,0,20", &[DIVER]), ("5,0,20", &[FISH, "name = 'Eel'"])]);
    sea.run("damage b 30; copy b").shows("b2.hp", "100");
    assert_eq!(sea.ask("measure b b2")["distance"], 5);
    let names: Vec<_> = sea.game.gm_view().board.tokens.iter().map(|token| token.name.clone()).collect();
    assert_eq!(names, ["a", "Eel 1", "Eel 2"]);
}

#[test]
fn the_water_can_change_mid_fight() {
    let mut sea = dive("", &[("0,0,20", &[])]);
    sea.run("dice a swim 14; start; water state rough; next")
        .shows("a.at", "[0,0,30]")
        .refuses("water visibility -5", "0 ft or more");
}
