//! What the players are shown, and what they are not.

use fathom::view::Beat;

use crate::dive::{ARMED, DIVER, Dive, FISH, OURS, dive};

const LURKER: &[&str] = &[FISH, ARMED, "name = 'Lurker', hidden = true"];

fn table(dive: &mut Dive) -> String {
    dive.ask("show players").to_string()
}

#[test]
fn a_hidden_creature_leaves_no_trace_even_on_its_own_turn() {
    let mut with = dive("", &[("0,0,20", &[FISH]), ("3,0,20", LURKER)]);
    let mut without = dive("", &[("0,0,20", &[FISH])]);
    with.run("start; next; move b 5,0,40");
    without.run("start");
    assert_eq!(with.ask("show players")["creatures"], without.ask("show players")["creatures"]);
    assert_eq!(with.game.player_view().board().active, without.game.player_view().board().active);
    assert_eq!(with.game.player_view().board().beats, []);
    assert!(table(with.run("set b hidden false")).contains("Lurker"));
}

#[test]
fn a_blow_from_hiding_shows_only_the_wound() {
    let mut sea = dive("", &[("0,0,20", &[DIVER]), ("1,0,20", LURKER)]);
    sea.run("dice b attack 15; dice b damage 3; start; next; attack b a pike");
    assert_eq!(sea.game.player_view().caption(), Some("a takes 5 damage."));
    assert!(matches!(sea.game.player_view().board().beats[..], [Beat::Float { .. }]));
}

#[test]
fn the_players_see_as_far_as_the_water_and_the_rock_allow() {
    let place = "water.visibility = 30\nterrain = [{ hexes = [[0, 2]], floor = 0 }]";
    let mut sea = dive(place, &[("0,0,20", &[DIVER]), ("7,0,20", &[FISH])]);
    sea.shows("b.seen", "false").run("place a 1,0,20").shows("b.seen", "true");
    sea.run("place a 0,0,20; place b 0,4,20").shows("b.seen", "false").run("undo").shows("b.seen", "false");
}

#[test]
fn a_move_is_shown_only_where_it_was_seen() {
    let mut sea = dive("water.visibility = 20", &[("0,0,20", &[DIVER]), ("9,0,20", &[FISH])]);
    sea.run("start; next; move b 2,0,20");
    let [Beat::Glide { path, .. }] = &sea.game.player_view().board().beats[..] else { panic!("no glide") };
    assert_eq!(path.iter().map(|body| body.cell.hex.x).collect::<Vec<_>>(), [4, 3, 2]);
    assert_eq!(sea.game.player_view().caption(), Some("b swims 10 ft."));
}

#[test]
fn namesakes_are_numbered_as_they_are_seen() {
    let shark = |keys| [FISH, "name = 'Shark'", keys];
    let mut sea =
        dive("", &[("0,0,20", &[DIVER]), ("2,0,20", &shark("hidden = true")), ("4,0,20", &shark("hidden = false"))]);
    let names = |dive: &Dive| -> Vec<String> {
        dive.game.player_view().board().tokens.iter().map(|token| token.name.clone()).collect()
    };
    assert_eq!(names(&sea), ["a", "Shark"]);
    assert_eq!(names(sea.run("set b hidden false")), ["a", "Shark 1", "Shark 2"]);
    assert_eq!(sea.game.player_view().board().tokens[2].body.cell.hex.x, 2);
}

#[test]
fn a_blip_does_not_give_away_its_size() {
    let blips = |size: &str| {
        let mut sea = dive("", &[("0,0,20", &[DIVER]), ("5,0,20", &[FISH, size])]);
        sea.run("detect party b located").game.player_view().board().blips.clone()
    };
    assert_eq!(blips("size = 'huge'"), blips("size = 'small'"));
}

#[test]
fn a_foes_numbers_and_id_stay_with_the_gm() {
    let mut sea =
        dive("", &[("0,0,20", &[DIVER]), ("3,0,20", &[DIVER, "id = 'traitor', name = 'Guide', hp = 8642, con = 77"])]);
    let shown = table(sea.run("start; damage traitor 1; set traitor ac 9753"));
    assert!(shown.contains("Guide") && shown.contains("hurt"));
    assert!(["traitor", "864", "154", "9753"].iter().all(|secret| !shown.contains(secret)), "{shown}");
}

#[test]
fn an_areas_name_does_not_give_away_its_rules() {
    let place = "area = [
        { name = 'water at 150 °F', hexes = [[1, 0]], temperature = 150 },
        { name = 'kelp', hexes = [[0, 1]], conceals = true },
    ]";
    let sea = dive(place, &[("0,0,20", &[DIVER])]);
    let names: Vec<_> = sea.game.player_view().board().areas.iter().map(|area| area.name.as_str()).collect();
    assert_eq!(names, ["strange water", "kelp"]);
}

#[test]
fn the_players_are_told_that_one_of_their_own_is_dying_but_not_a_foe() {
    let mut sea =
        dive("", &[("0,0,20", &[DIVER, "air = 0"]), ("1,0,20", &[DIVER, "air = 0"]), ("2,0,20", &[FISH, OURS])]);
    sea.run("dice a breath 1; dice b breath 1; start; next; next; next");
    assert!(sea.game.player_view().caption().unwrap().contains("a is dying."));
    assert!(!table(sea.run("next").says("b is dying.")).contains("b is dying"));
}

#[test]
fn a_creature_appears_only_if_it_comes_into_sight() {
    let caption = |at: &str, keys: &[&str]| {
        let mut sea = dive("water.visibility = 20", &[("0,0,20", &[DIVER]), (at, keys)]);
        sea.run("set b hidden false").game.player_view().caption().map(str::to_owned)
    };
    assert_eq!(caption("2,0,20", LURKER).as_deref(), Some("Lurker appears."));
    assert_eq!(caption("12,0,20", LURKER), None);
    assert_eq!(caption("2,0,20", &[FISH]), None);
}

#[test]
fn look_alikes_show_the_initials_of_the_names_that_the_players_know() {
    let spy = [FISH, "name = 'Spy', public_name = 'Guide', emblem = 'fish'"];
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("2,0,20", &spy), ("4,0,20", LURKER)]);
    let initials = |sea: &Dive| -> Vec<Option<char>> {
        sea.game.player_view().board().tokens.iter().map(|token| token.initial).collect()
    };
    assert_eq!(initials(&sea), [None, None]);
    assert_eq!(initials(sea.run("set c hidden false")), [None, Some('G'), Some('L')]);
}

#[test]
fn a_foes_ray_that_misses_is_not_named() {
    let ray = "spells = [{ name = 'withering', level = 1, damage = '1d6', type = 'force', attack = 'ray' }]";
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("2,0,20", &[FISH, ray])]);
    sea.run("dice b attack 1; start; next; cast b a withering");
    assert_eq!(sea.game.player_view().caption(), Some("b uses a power on a. b misses a with the power."));
}
