//! Who makes out whom: by light, through murk, by other senses, and by the GM's word.

use fathom::battle::{Detection, Emblem, RollKind};
use fathom::space::Cell;
use fathom::view::{Allegiance, Beat, Token};

use crate::dive::{ARMED, DIVER, Dive, FISH, dive};

const DARK: &str = "water.dark = true";
const DEEP: &str = "map.floor = 4000";
const DARK_WALL: &str = "water.dark = true\nwall = [{ points = [[1.5, -20], [1.5, 20]] }]";
const SILT: &str = "area = [{ name = 'silt', hexes = [[2, 0]], visibility = 10 }]";
const TIDE: &str = "current = [{ toward = [1, 0, 0], speed = 10 }]";

/// What the players make of a creature now.
fn state(sea: &Dive, who: &str) -> Detection {
    let battle = sea.game.battle();
    battle.get::<fathom::battle::Sighted>(battle.named(who).unwrap()).now
}

fn sees(sea: &Dive, who: &str) -> bool {
    state(sea, who).is_seen()
}

/// What a fish of the party, with these keys, makes of another so many hexes east at the same depth.
fn detects(place: &str, depth: i32, viewer: &str, hexes: i32, target: &str) -> Detection {
    let (here, there) = (format!("0,0,{depth}"), format!("{hexes},0,{depth}"));
    state(&dive(place, &[(here.as_str(), &[FISH, viewer]), (there.as_str(), &[FISH, target])]), "b")
}

/// The furthest, in feet, at which it is detected in this way. The map ends at 75.
fn range(place: &str, depth: i32, viewer: &str, target: &str, state: Detection) -> i32 {
    (1..=15).take_while(|&hexes| detects(place, depth, viewer, hexes, target) == state).count() as i32 * 5
}

fn sight(place: &str, depth: i32, viewer: &str, target: &str) -> i32 {
    range(place, depth, viewer, target, Detection::Observed)
}

fn tokens(sea: &Dive) -> &[Token] {
    &sea.game.player_view().board().tokens
}

fn pair(place: &str, foe: &str) -> Dive {
    dive(place, &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, ARMED, foe])])
}

#[test]
fn daylight_serves_everyone_down_to_660_ft_and_then_only_low_light_vision() {
    let keen = "senses.low_light = true";
    assert_eq!([660, 665].map(|depth| sight(DEEP, depth, "", "")), [75, 0]);
    assert_eq!([660, 665, 3300, 3305].map(|depth| sight(DEEP, depth, keen, "")), [75, 60, 60, 0]);
}

#[test]
fn dark_water_has_no_daylight_for_anyone() {
    assert_eq!(sight(DARK, 20, "senses.low_light = true", ""), 0);
    let mut sea = pair("", "");
    assert!(!sees(sea.run("water dark true"), "b"));
    assert!(sees(sea.run("undo"), "b"));
}

#[test]
fn a_lamp_lights_its_radius_and_twice_that_for_low_light_vision() {
    assert_eq!(sight(DEEP, 3500, "light = 20", ""), 20);
    assert_eq!(sight(DEEP, 3500, "effects = ['lamp']", ""), 20);
    assert_eq!(sight(DEEP, 3500, "light = 20, senses.low_light = true", ""), 40);
}

#[test]
fn sight_reaches_the_least_of_the_water_the_light_and_the_senses() {
    let murky = "water = { dark = true, visibility = 25 }";
    assert_eq!(sight(DARK, 20, "senses.darkvision = 60", ""), 60);
    assert_eq!(sight(murky, 20, "senses.darkvision = 60", ""), 25);
    assert_eq!(sight(murky, 20, "light = 60", ""), 25);
}

#[test]
fn a_glow_or_a_foes_lamp_shows_from_as_far_as_the_water_allows() {
    let murky = "water = { dark = true, visibility = 50 }";
    assert_eq!(["glow = 5", "light = 20"].map(|foe| sight(murky, 20, "", foe)), [50, 50]);
}

#[test]
fn a_placed_light_shows_what_is_near_it_and_not_behind_a_wall() {
    let place = "water.dark = true\nlight = [{ at = [8, 0, 20], radius = 10 }]";
    assert_eq!([5, 6, 10, 11].map(|hexes| detects(place, 20, "", hexes, "").is_seen()), [false, true, true, false]);
    assert!(!detects(&format!("{place}\nwall = [{{ around = [[8, 0]] }}]"), 20, "", 6, "").is_seen());
}

#[test]
fn what_a_foes_lamp_lit_is_lost_when_it_goes_out() {
    let mut sea = dive(DARK, &[("0,0,20", &[FISH]), ("6,0,20", &[FISH]), ("7,0,20", &[FISH])]);
    assert!(sees(sea.run("grant b lamp"), "c"));
    assert!(!sees(sea.run("dispel b lamp"), "c"));
    assert!(!sees(sea.run("grant b lamp 1; wait 2"), "c"));
}

#[test]
fn a_glowing_creature_is_seen_all_along_its_way() {
    let mut sea = dive(DARK, &[("0,0,20", &[FISH]), ("2,0,20", &[FISH, "glow = 5"])]);
    sea.run("start; next; move b 8,0,20");
    assert_eq!(sea.game.player_view().caption(), Some("b swims 30 ft."));
}

#[test]
fn murk_limits_sight_into_it_and_through_it_but_not_past_it() {
    assert_eq!(sight(SILT, 20, "", ""), 10);
    assert!(sees(&dive(SILT, &[("0,0,20", &[FISH]), ("0,9,20", &[FISH])]), "b"));
}

#[test]
fn what_murk_hid_is_seen_as_soon_as_it_clears() {
    let mut sea = dive(SILT, &[("0,0,20", &[FISH]), ("3,0,20", &[FISH])]);
    assert!(sees(sea.run("clear silt"), "b"));
}

#[test]
fn the_surface_does_not_block_sight_and_the_air_is_clear() {
    let creatures: [(&str, &[&str]); 4] =
        [("0,0,0", &[DIVER]), ("12,0,0", &[FISH]), ("12,0,20", &[FISH]), ("0,0,20", &[FISH])];
    let sea = dive("water.visibility = 20", &creatures);
    assert_eq!(["b", "c", "d"].map(|who| sees(&sea, who)), [true, false, true]);
}

#[test]
fn the_blind_and_the_unconscious_see_nothing_for_the_party() {
    let mut sea = pair("", "");
    assert!(!sees(sea.run("grant a blinded"), "b"));
    assert!(sees(sea.run("dispel a blinded"), "b"));
    assert!(!sees(sea.run("damage a 105"), "b"));
    assert!(sees(&sea, "a"));
}

#[test]
fn blindsight_observes_and_the_other_senses_only_locate() {
    assert_eq!(sight(DARK, 20, "senses.blindsight = 30", "effects = ['invisibility-bubble']"), 30);
    for sense in ["blindsense", "scent", "tremorsense"] {
        assert_eq!(range(DARK, 20, &format!("senses.{sense} = 30"), "", Detection::Located), 30, "{sense}");
    }
}

#[test]
fn only_tremorsense_passes_a_wall() {
    let behind = |sense| detects(DARK_WALL, 20, &format!("senses.{sense} = 30"), 3, "");
    assert_eq!(["blindsight", "blindsense", "scent"].map(behind), [Detection::Undetected; 3]);
    assert_eq!(behind("tremorsense"), Detection::Located);
}

#[test]
fn a_land_creature_smells_nothing_under_water_and_feels_only_the_ground() {
    let hound = "senses = { scent = 30, tremorsense = 30 }";
    let sea = dive(DARK, &[("0,0,150", &[DIVER, hound]), ("3,0,150", &[FISH]), ("3,1,140", &[FISH])]);
    assert_eq!(["b", "c"].map(|who| state(&sea, who)), [Detection::Located, Detection::Undetected]);
}

#[test]
fn keen_scent_tells_that_something_bleeds_but_not_where() {
    let shark = "senses.keen_scent = true";
    assert_eq!(detects(DARK, 20, shark, 12, "wounds = 1"), Detection::Detected);
    let mut sea = dive(DARK, &[("0,0,20", &[FISH, shark]), ("12,0,20", &[FISH])]);
    assert_eq!(state(&sea, "b"), Detection::Undetected);
    assert_eq!(state(sea.run("damage b 1"), "b"), Detection::Detected);
}

#[test]
fn under_water_plain_invisibility_leaves_a_hollow_and_only_the_bubble_hides() {
    let (plain, bubble) = ("effects = ['invisibility']", "effects = ['invisibility-bubble']");
    assert_eq!([plain, bubble].map(|foe| detects("", 20, "", 3, foe).is_seen()), [true, false]);
    assert_eq!([plain, bubble].map(|foe| detects("", 0, "", 3, foe).is_seen()), [false, true]);
    assert!(detects("", 20, "senses.see_invisible = true", 3, bubble).is_seen());
    assert!(sees(pair("", "").run("grant b invisibility-bubble 1; wait 2"), "b"));
}

#[test]
fn each_of_the_five_states_shows_no_more_than_it_knows() {
    let mut sea = pair("", "name = 'Eel'");
    let states = [
        ("undetected", None, 0),
        ("detected", None, 0),
        ("located", None, 1),
        ("unnoticed", Some(Allegiance::Neutral), 0),
        ("observed", Some(Allegiance::Foe), 0),
    ];
    for (word, side, blips) in states {
        sea.run(&format!("detect party b {word}")).shows("b.detection", &format!("\"{word}\""));
        assert_eq!(tokens(&sea).get(1).map(|token| token.allegiance), side, "{word}");
        assert_eq!(sea.game.player_view().board().blips.len(), blips, "{word}");
        assert_eq!(sea.ask("show players").to_string().contains("Eel"), side.is_some(), "{word}");
    }
}

#[test]
fn a_creature_once_seen_is_known_to_be_about() {
    let mut sea = dive("water.visibility = 20", &[("0,0,20", &[FISH]), ("9,0,20", &[FISH])]);
    assert_eq!(state(&sea, "b"), Detection::Undetected);
    assert_eq!(state(sea.run("place b 1,0,20; place b 9,0,20"), "b"), Detection::Detected);
}

#[test]
fn a_blip_follows_its_creature_with_no_name_turn_or_path() {
    let mut sea = dive(DARK, &[("0,0,20", &[FISH, "senses.blindsense = 60"]), ("3,0,20", &[FISH, "name = 'Eel'"])]);
    sea.run("start; next; move b 5,0,20");
    let board = sea.game.player_view().board().clone();
    assert_eq!(board.blips, [Cell::new(5, 0, 4)]);
    assert_eq!((board.active, board.beats.len()), (Some(board.tokens[0].id), 0));
    assert!(!sea.ask("show players").to_string().contains("Eel"));
}

#[test]
fn the_gms_word_is_for_one_viewer_and_stands_until_it_is_taken_back() {
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("3,0,20", &[FISH, "hidden = true"]), ("0,3,20", &[FISH])]);
    sea.run("detect c a located; detect a b observed; place b 4,0,20");
    assert_eq!(sea.ask("measure c a")["detection"], "located");
    assert_eq!(sea.ask("measure b a")["detection"], "observed");
    assert!(sees(&sea, "b"));
    assert!(!sees(sea.run("detect a b auto"), "b"));
}

#[test]
fn what_cannot_be_seen_in_the_dark_has_total_concealment() {
    let misses = |first: &str, expected: &[&str]| {
        pair(DARK, "").run(first).run("dice a attack 15; start; attack a b pike").rolled(RollKind::Miss, expected);
    };
    misses("set a senses.low_light true", &["1d100/51"]);
    misses("set a senses.blindsense 30", &["1d100/51"]);
    misses("set a light 20", &[]);
    misses("set b glow 5", &[]);
    misses("set a senses.darkvision 60", &[]);
    misses("set a senses.blindsight 30", &[]);
    misses("detect a b observed", &[]);
}

#[test]
fn what_the_gm_rules_observed_never_has_total_concealment() {
    let mut sea = pair("water.visibility = 0", "");
    sea.run("detect a b observed; dice a attack 15; start; attack a b pike").rolled(RollKind::Miss, &[]);
}

#[test]
fn a_disguise_hides_the_name_the_emblem_and_the_weapon_until_it_is_revealed() {
    let mut sea = pair("", "name = 'Hag', public_name = 'Fisherman', public_emblem = 'diver'");
    let shown = sea.run("dice b attack 15; start; next; attack b a pike").ask("show players").to_string();
    assert!(shown.contains("Fisherman") && !shown.to_lowercase().contains("hag") && !shown.contains("pike"), "{shown}");
    let hag = &tokens(sea.run("reveal b"))[1];
    assert_eq!((hag.name.as_str(), hag.emblem), ("Hag", Emblem::Hag));
}

#[test]
fn a_false_name_does_not_come_with_the_emblem_of_the_true_kind() {
    assert_ne!(tokens(&pair("", "public_name = 'Fisherman', type = 'undead'"))[1].emblem, Emblem::Skull);
}

#[test]
fn a_decoy_passes_for_a_creature_but_only_to_the_eye() {
    let (real, mut sea) = (pair("", ""), pair("", "decoy = true"));
    assert!(real.game.player_view() == sea.game.player_view());
    assert_eq!(detects(DARK, 20, "senses.blindsense = 60", 3, "decoy = true"), Detection::Undetected);
    assert_eq!(tokens(sea.run("reveal b")).len(), 1);
    assert_eq!(tokens(sea.run("undo")).len(), 2);
}

#[test]
fn a_decoy_is_added_in_one_step_and_does_nothing_by_itself() {
    let abilities = "abilities = [
        { name = 'sting', when = 'aura', range = 10, damage = '5' },
        { name = 'slime', when = 'reminder', note = 'It oozes.' },
    ]";
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH, ARMED, abilities])]);
    sea.run("decoy b").says("enters as a decoy.").run("remove b; start");
    assert!(sea.run("next").log().iter().all(|line| !line.contains("oozes")));
    sea.run("auto; move a -4,0,20").shows("a.hp", "100");
    sea.run("set b2 decoy false").says("is not a decoy.");
}

#[test]
fn an_illusion_stops_only_the_partys_sight_until_it_is_revealed() {
    for illusion in ["hexes = [[2, 0]]", "points = [[1.5, -9], [1.5, 9]]"] {
        let place = format!("illusion = [{{ id = 'mask', {illusion} }}]");
        let mut sea = dive(&place, &[("0,0,20", &[FISH]), ("4,0,20", &[FISH])]);
        assert!(!sees(&sea, "b"));
        assert_eq!(sea.ask("measure b a")["detection"], "observed");
        assert_eq!(sea.ask("measure a b")["line"], true);
        assert!(sees(sea.run("reveal mask"), "b"));
        assert!(!sees(sea.run("undo"), "b"));
    }
}

#[test]
fn a_new_illusion_is_believed_though_an_erased_one_was_revealed() {
    let (mut sea, raise) =
        (dive("", &[("0,0,20", &[FISH]), ("4,0,20", &[FISH])]), "build illusion { hexes = [[2, 0]] }");
    sea.run(raise).run("reveal illusion1; build erase { hexes = [[2, 0]], things = 'illusions' }");
    assert!(!sees(sea.run(raise), "b"));
}

#[test]
fn one_of_the_party_can_be_left_out_of_its_sight() {
    let creatures: [(&str, &[&str]); 3] =
        [("0,0,20", &[FISH]), ("8,0,20", &[FISH, "side = 'party'"]), ("10,0,20", &[FISH])];
    let mut sea = dive("water.visibility = 20", &creatures);
    assert!(sees(&sea, "c"));
    assert!(!sees(sea.run("set b shares_sight false"), "c"));
}

#[test]
fn the_table_is_shown_the_bare_d20_of_a_seen_attacker_and_no_other() {
    let dice = |foe| {
        let mut sea = pair("", foe);
        sea.run("dice b attack 15; start; next; attack b a pike");
        sea.game.player_view().dice().iter().map(|die| (die.face, die.passed)).collect::<Vec<_>>()
    };
    assert_eq!(dice(""), [(15, true)]);
    assert!(dice("hidden = true").is_empty());
}

fn trails(sea: &Dive) -> Vec<Cell> {
    sea.game.player_view().board().trails.iter().map(|&(_, from)| from).collect()
}

fn swept(keys: &str) -> Dive {
    let mut sea = dive(TIDE, &[("0,0,20", &[DIVER, keys]), ("0,3,20", &[FISH]), ("0,5,20", &[FISH])]);
    sea.run("dice a swim 1; start").shows("a.at", "[2, 0, 20]");
    sea
}

#[test]
fn a_miniature_that_the_water_moves_leaves_a_trail_until_the_next_turn_ends() {
    let mut sea = swept("miniature = true");
    assert!(matches!(sea.game.player_view().board().beats[..], [Beat::Glide { eases_in: true, .. }]));
    assert_eq!(trails(&sea), [Cell::new(0, 0, 4)]);
    assert_eq!(trails(sea.run("next")), [Cell::new(0, 0, 4)]);
    assert!(trails(sea.run("next")).is_empty());
}

#[test]
fn there_is_no_trail_for_a_plain_token_or_once_the_gm_has_moved_the_figure() {
    assert!(trails(&swept("")).is_empty());
    assert!(trails(swept("miniature = true").run("place a 5,0,20")).is_empty());
}
