//! The players' map: what they see of it now, what they remember, and what the GM lifts by hand.

use fathom::space::{Cell, Ground, Hex, HexSet, Terrain};
use fathom::view::{Veil, players_log};

use crate::dive::{Dive, FISH, dive};

/// A closet three hexes east, with its door toward the middle.
const CLOSET: &str = "wall = [{ around = [[3, 0], [4, 0]] }]\ndoor = [{ id = 'gate', between = [[2, 0], [3, 0]] }]";
/// A box on the bottom, with a chest in it.
const HOLD: &str = "
    terrain = [{ hexes = [[2, 0]], solid = [130, 130], solid_ground = 'wreck' }]
    wall = [{ around = [[2, 0]], depth = [130, 150] }]
    prop = [{ kind = 'chest', hexes = [[2, 0]] }]
";

/// With one fish of the party, 10 ft off the bottom.
fn alone(place: &str, keys: &str) -> Dive {
    dive(place, &[("0,0,140", &[FISH, keys])])
}

fn veil(sea: &Dive) -> &Veil {
    sea.game.player_view().board().veil.as_ref().unwrap()
}

fn chart(sea: &Dive) -> &Terrain {
    &sea.game.player_view().board().terrain
}

/// Of the hex so far east.
fn is_explored(sea: &Dive, q: i32) -> bool {
    let hex = Hex::new(q, 0);
    assert_eq!(veil(sea).explored.contains(hex), chart(sea).column(hex).is_some());
    veil(sea).explored.contains(hex)
}

fn within(hexes: u32) -> HexSet {
    Hex::ZERO.range(hexes).collect()
}

fn reach(sea: &Dive) -> Vec<Cell> {
    sea.game.reach_for_players(|hex| Cell { hex, layer: 28 }).into_iter().map(|(cell, _)| cell).collect()
}

#[test]
fn a_party_placed_while_building_has_not_seen_where_it_stood_before() {
    let mut sea = alone(CLOSET, "");
    assert!(is_explored(sea.run("build place a 4,0,140"), 3));
    assert!(!is_explored(sea.run("build place a 0,0,140"), 3));
}

#[test]
fn foes_that_passed_through_sight_while_building_are_not_counted() {
    let mut sea = alone(CLOSET, "");
    sea.run(
        "build add s1 1,0,140 { name = 'Shark' }; build add s2 -1,0,140 { name = 'Shark' }; build place s1 4,0,140",
    );
    let names: Vec<_> = sea.game.player_view().board().tokens.iter().map(|token| token.name.clone()).collect();
    assert_eq!(names, ["a", "Shark"]);
    assert!(sea.game.history().all(|events| players_log(sea.game.battle(), events).is_empty()));
}

#[test]
fn building_in_mid_play_keeps_what_was_explored_and_nothing_that_it_laid_open() {
    let mut sea = alone(CLOSET, "");
    sea.run("wait 1; build door gate open; build door gate shut");
    assert!(!is_explored(&sea, 3));
    sea.run("door gate open; door gate shut; build place a -1,0,140; build place a -2,0,140");
    assert!(is_explored(&sea, 3));
}

#[test]
fn the_fog_lifts_as_far_as_the_party_sees() {
    let sea = alone("water.visibility = 30", "");
    assert_eq!((&*veil(&sea).explored, &*veil(&sea).in_view), (&within(6), &within(6)));
    assert_eq!(chart(&sea).columns().map(|(hex, _)| hex).collect::<HexSet>(), within(6));
    assert_eq!(sea.game.field_of_view(sea.game.gm_view().board.tokens[0].id), within(6));
}

#[test]
fn in_the_dark_it_lifts_as_far_as_the_lamp_or_the_senses_reach() {
    for keys in ["light = 20", "senses.darkvision = 20", "senses.blindsight = 20"] {
        assert_eq!(*veil(&alone("water.dark = true", keys)).in_view, within(4), "{keys}");
    }
}

#[test]
fn blindsight_maps_what_murk_hides_from_the_eye() {
    assert_eq!(*veil(&alone("water.visibility = 10", "senses.blindsight = 30")).in_view, within(6));
}

#[test]
fn only_the_party_lifts_it() {
    let others: [&[&str]; 3] =
        [&[FISH], &[FISH, "side = 'party', shares_sight = false"], &[FISH, "side = 'party', decoy = true"]];
    for other in others {
        let sea = dive("water.visibility = 20", &[("0,0,140", &[FISH]), ("10,0,140", other)]);
        assert_eq!(*veil(&sea).explored, within(4));
    }
}

#[test]
fn what_was_explored_is_remembered_until_an_undo() {
    let mut sea = alone("water.visibility = 20", "");
    sea.run("place a 10,0,140");
    assert_eq!([0, 5, 10].map(|q| is_explored(&sea, q)), [true, false, true]);
    assert_eq!([0, 10].map(|q| veil(&sea).in_view.contains(Hex::new(q, 0))), [false, true]);
    assert_eq!(*veil(sea.run("undo")).explored, within(4));
    assert!(is_explored(sea.run("redo"), 10));
}

#[test]
fn what_is_passed_on_the_way_is_explored() {
    for script in ["start; move a 12,0,140", "move a 12,0,140"] {
        assert!(is_explored(alone("water.visibility = 15", "").run(script), 6), "{script}");
    }
}

#[test]
fn a_lamp_explores_the_way_as_it_is_carried() {
    assert!(is_explored(alone("water.dark = true", "light = 15").run("start; move a 12,0,140"), 6));
}

#[test]
fn a_room_is_unknown_until_its_door_opens() {
    let mut sea = alone(CLOSET, "");
    assert_eq!([2, 3, 4].map(|q| is_explored(&sea, q)), [true, false, false]);
    assert!(is_explored(sea.run("door gate open"), 4));
    assert!(is_explored(sea.run("door gate shut"), 4));
    assert!(!veil(&sea).in_view.contains(Hex::new(4, 0)));
}

#[test]
fn a_door_is_remembered_as_it_was_last_seen() {
    let mut sea = alone(&format!("water.visibility = 20\n{CLOSET}"), "");
    sea.run("door gate open; place a -10,0,140");
    let caption = sea.game.player_view().caption().map(String::from);
    assert!(chart(sea.run("door gate shut")).is_door_open(0));
    assert_eq!(sea.game.player_view().caption(), caption.as_deref());
    assert!(!chart(sea.run("place a 0,0,140")).is_door_open(0));
}

#[test]
fn a_roof_is_taken_for_the_bottom_until_someone_looks_under_it() {
    let (mut sea, hex) = (dive(HOLD, &[("0,0,110", &[FISH])]), Hex::new(2, 0));
    let column = chart(&sea).column(hex).unwrap();
    assert_eq!((column.floor * 5, column.ground, column.solids.len()), (125, Ground::Wreck, 0));
    assert!(chart(&sea).seabed().props.is_empty());
    sea.run("place a 2,0,145");
    assert_eq!(chart(&sea).column(hex), sea.game.battle().terrain().column(hex));
    assert_eq!(chart(&sea).seabed().props.len(), 1);
}

#[test]
fn a_bottom_that_is_out_of_sight_is_only_deep() {
    let over = |floor: i32| dive(&format!("map.floor = {floor}\nwater.visibility = 30"), &[("0,0,20", &[FISH])]);
    let (mut sea, deeper) = (over(300), over(900));
    assert!(chart(&sea).columns().all(|(_, column)| column.ground == Ground::Deep));
    assert!(chart(&sea) == chart(&deeper));
    let column = chart(sea.run("place a 0,0,280")).column(Hex::ZERO).unwrap();
    assert_eq!((column.floor * 5, column.ground), (300, Ground::Sand));
}

#[test]
fn manual_fog_lifts_and_drops_only_under_the_brush() {
    let mut sea = dive("fog = 'manual'", &[("0,0,140", &[FISH]), ("3,0,140", &[FISH])]);
    assert!(veil(sea.run("place a 1,0,140")).explored.is_empty());
    sea.shows("a.seen", "true").shows("b.seen", "false").run("fog lift [[3, 0], [99, 0]]").shows("b.seen", "true");
    assert_eq!(veil(&sea).explored.iter().collect::<Vec<_>>(), [Hex::new(3, 0)]);
    assert_eq!(*veil(sea.run("fog lift all")).explored, within(15));
    assert!(!is_explored(sea.run("fog drop [[3, 0]]").shows("b.seen", "false"), 3));
    assert!(is_explored(sea.run("undo"), 3));
}

#[test]
fn a_room_is_lifted_up_to_its_walls_and_doors_even_open_ones() {
    let mut sea = alone(&format!("fog = 'manual'\n{CLOSET}"), "");
    sea.run("door gate open; fog lift 3,0,140");
    assert_eq!(veil(&sea).explored.iter().collect::<Vec<_>>(), [Hex::new(3, 0), Hex::new(4, 0)]);
    assert!(veil(sea.run("fog drop 4,0,140")).explored.is_empty());
    sea.refuses("fog lift 0,0,500", "in rock");
}

#[test]
fn lifting_the_open_sea_spares_what_is_under_its_roofs() {
    let mut sea = alone(&format!("fog = 'manual'\n{HOLD}"), "");
    assert!(is_explored(sea.run("fog lift 0,0,20"), 2));
    assert!(chart(&sea).seabed().props.is_empty());
    assert_eq!(chart(sea.run("fog lift 2,0,145")).seabed().props.len(), 1);
}

#[test]
fn with_no_fog_the_map_is_whole_but_creatures_and_pins_are_still_secret() {
    let place = "fog = 'none'\nwater.visibility = 20\npin = [{ at = [1, 0], text = 'trap' }]";
    let mut sea = dive(place, &[("0,0,140", &[FISH]), ("10,0,140", &[FISH])]);
    assert!(sea.game.player_view().board().veil.is_none() && chart(&sea).seabed().pins.is_empty());
    assert_eq!(chart(&sea).columns().map(|(hex, _)| hex).collect::<HexSet>(), within(15));
    assert_eq!(*veil(sea.shows("b.seen", "false").run("fog sight")).explored, within(4));
}

#[test]
fn the_reach_shown_to_the_players_goes_round_nothing_that_they_do_not_know_of() {
    let lurker: &[&str] = &[FISH, "hidden = true"];
    let mut plain = alone("water.visibility = 20", "");
    let mut haunted = dive(
        "water.visibility = 20\nterrain = [{ hexes = [[7, 0]], floor = 0 }]",
        &[("0,0,140", &[FISH]), ("2,0,140", lurker)],
    );
    let shown = reach(haunted.run("start"));
    assert_eq!(shown, reach(plain.run("start")));
    assert!(shown.contains(&Cell::new(2, 0, 28)) && shown.iter().all(|cell| within(4).contains(cell.hex)));
}

#[test]
fn the_players_are_shown_no_reach_on_a_foes_turn() {
    assert!(reach(dive("", &[("0,0,140", &[FISH]), ("2,0,140", &[FISH])]).run("start; next")).is_empty());
}

#[test]
fn a_diver_who_has_explored_nothing_is_shown_no_reach() {
    for place in ["water.dark = true", "fog = 'manual'"] {
        assert!(reach(alone(place, "").run("start")).is_empty(), "{place}");
    }
}

#[test]
fn props_on_a_deck_are_known_to_those_who_stand_on_it() {
    let game = fathom::game::Game::open("ship".as_ref(), 1).unwrap().game;
    let (chart, terrain) = (&game.player_view().board().terrain, game.battle().terrain());
    let is_on_deck = |prop: &&fathom::space::Prop| terrain.column(prop.hex).is_some_and(|column| column.top() < 0);
    assert!(chart.seabed().props.iter().filter(is_on_deck).count() >= 3);
}
