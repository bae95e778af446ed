//! The order of turns, and that every clock ticks once a round whatever happens to it.

use fathom::battle::RollKind::{Breath, Initiative, Swim};

use crate::dive::{DIVER, Dive, dive, scene};

fn three() -> Dive {
    dive("", &[("0,0,20", &[DIVER]), ("2,0,20", &[DIVER]), ("4,0,20", &[DIVER])])
}

#[track_caller]
fn turns_go(dive: &mut Dive, order: &str) {
    for who in order.chars() {
        dive.run("next").shows("active", &format!("\"{who}\""));
    }
}

#[test]
fn ties_go_to_the_higher_bonus_and_then_to_the_scenes_order() {
    let mut sea = three();
    sea.run("set a initiative default; set b initiative default; set c initiative 12; set b init 2");
    sea.run("dice a initiative 12; dice b initiative 10; start").rolled(Initiative, &["1d20", "1d20+2"]);
    sea.shows("order", r#"["b","a","c"]"#);
}

#[test]
fn a_delayed_turn_goes_on_later_without_running_its_clocks_again() {
    let mut sea = three();
    sea.run("set a air 0; dice a breath 20; start")
        .rolled(Breath, &["1d20/10"])
        .run("delay a b")
        .shows("active", "\"b\"");
    sea.run("next").shows("active", "\"a\"").rolled(Breath, &[]);
    turns_go(&mut sea, "cba");
    sea.rolled(Breath, &["1d20/11"]).refuses("delay a b", "no turn to come");
}

#[test]
fn whoever_has_acted_cannot_delay() {
    three().run("dice a swim 20; start; move a 1,0,20").refuses("delay a", "already acted");
}

#[test]
fn a_creature_that_joins_mid_round_gets_one_turn_in_it() {
    let mut sea = three();
    sea.run("start; next; add d 6,0,20 { initiative = 30, buoyancy = 'neutral' }").shows("active", "\"b\"");
    turns_go(&mut sea, "dcd");
    sea.shows("round", "2").shows("d.air", "19").shows("a.air", "19");
}

#[test]
fn reordering_neither_grants_nor_takes_a_turn() {
    let mut sea = three();
    sea.run("start; next; reorder a; reorder c b");
    turns_go(&mut sea, "ccba");
    sea.shows("a.air", "19").shows("c.air", "18");
}

#[test]
fn removing_the_active_creature_begins_the_next_turn() {
    let mut sea = three();
    sea.run("start; remove a").shows("active", "\"b\"").run("remove c; remove b").shows("active", "null");
    sea.refuses("next", "nobody").run("add d 0,0,0").shows("active", "\"d\"");
}

#[test]
fn the_dead_drift_without_holding_up_the_table() {
    let mut sea = dive("", &[("0,0,20", &[DIVER]), ("2,0,20", &[]), ("4,0,20", &[DIVER])]);
    sea.run("start; damage b 500; next").shows("active", "\"c\"").shows("b.at", "[2,0,30]");
}

#[test]
fn waiting_comes_back_to_the_same_turn() {
    let mut sea = three();
    sea.run("start; next; wait 1m").shows("active", "\"b\"").shows("round", "11");
    sea.shows("a.air", "9").shows("b.air", "10").shows("c.air", "10").refuses("wait 25h", "at most 14400");
}

#[test]
fn starting_and_ending_fights_resets_and_repeats_nothing() {
    let mut sea = dive("", &[("0,0,20", &[])]);
    sea.run("dice a swim 1 20; start").shows("a.at", "[0,0,30]");
    sea.run("end; start; end; start").rolled(Swim, &[]).shows("a.at", "[0,0,30]").shows("a.air", "20");
    sea.run("wait 3; end; wait 4; start").shows("a.air", "13").shows("round", "1").shows("seconds", "42");
    sea.refuses("start", "already").run("end").refuses("next", "no fight");
}

#[test]
fn only_the_active_creature_acts() {
    three().run("start").refuses("move b 3,0,20", "it is a's turn");
}

#[test]
fn doing_the_same_again_after_an_undo_rolls_the_same_dice() {
    let mut sea = dive("", &[("0,0,20", &[])]);
    let first = sea.run("start; wait 8").totals(Swim);
    assert_eq!(sea.run("undo; wait 8").totals(Swim), first);
    assert_eq!(sea.run("undo; redo").totals(Swim), first);
    assert_ne!(sea.run("wait 8").totals(Swim), first);
}

#[test]
fn loaded_dice_start_from_their_first_face_after_an_undo() {
    let mut sea = dive("", &[("0,0,20", &[])]);
    assert_eq!(sea.run("wait 3; dice a swim 11 12 13; undo; wait 4").totals(Swim), [11, 12, 13, 13]);
}

#[test]
fn a_seed_gives_the_same_dice_in_every_release() {
    let mut sea = Dive::of(&scene("", &[("0,0,20", &[])]), 1);
    assert_eq!(sea.run("wait 5").totals(Swim), [15, 6, 2, 7, 15]);
}
