//! Build mode: its tools, and what it keeps apart from play.

use fathom::battle::{Command, FogMode, Request, Scene, Sheet, Work};
use fathom::files::{parse_scene, scene_text};
use fathom::space::{Cell, Column, Feet, Ground, Hex, Medium, Pin, PropKind, Seabed, Span, Tops};

use crate::dive::{Dive, FISH, dive};
use crate::leaks::Luck;

const GATE: &str = "door = [{ id = 'gate', between = [[2, 0], [3, 0]] }]";
const SILT: &str = "area = [{ name = 'silt', hexes = [[2, 0]], visibility = 10 }]";
/// The edge between 2,0 and 3,0.
const EDGE: &str = "points = [[2.667, -0.333], [2.333, 0.333]]";

/// One of each kind of building, with choices for `Luck`.
const BUILDING: &[&str] = &[
    "build raise { hexes = [[<-1|0|1>, <0|1>], [2, 0]], by = <-20|10|45> }",
    "build level { hexes = [[<-1|0|1>, 0], [1, 1]], floors = <[-5]|[0, 30]|[90]> }",
    "build smooth { hexes = [[<-1|0|1>, <0|1>]] }",
    "build paint { hexes = [[<-1|0|1>, <0|1>]], ground = '<kelp|coral|deep>' }",
    "build carve { hexes = [[<-1|0|1>, <0|1>]], depth = <[10, 20]|[70, 80]|[55, 100]> }",
    "build roof { hexes = [[<-1|0|1>, <0|1>]], depth = <[10, 25]|[30, 30]|[50, 70]><|, ground = 'wreck'> }",
    "build air { hexes = [[<-1|0|1>, <0|1>]], depth = <[15, 20]|[35, 45]> }",
    "build wall { points = [[2.667, -0.333], [2.333, 0.333]<|, [-2, 0.333]|, [3, 3]>]<|, depth = [10, 40]> }",
    "build door { points = <[[2.667, -0.333], [2.333, 0.333]]|[[-1.5, 2], [-1.5, 3]]><|, depth = [20, 30]> }",
    "build current { hexes = [[<-1|0|1>, 0], [2, 0]], toward = <[1, 0, 0]|[0, 0, 1]>, speed = <10|60><|, depth = [0, 20]> }",
    "build area { name = '<silt|hot spring>', hexes = [[<-1|0|1>, 0]], <visibility = 10|temperature = 120|conceals = true|depth = [5, 15]|power = { damage = '1d6', type = 'fire' }> }",
    "build light { at = [<-1|0|4>, 0, <10|30>], radius = <10|40><|, color = \"#40e0ff\"> }",
    "build prop { hexes = [[<-1|0|4>, <0|1>]], kind = '<chest|kelp>' }",
    "build pin { at = [<-1|0|4>, 0], text = \"<|a key; room #3|it's\\ntwo lines>\" }",
    "build illusion { <hexes = [[1, 1]]|points = [[0.5, -2], [0.5, 2]]><|, depth = [10, 30]> }",
    "build erase { hexes = [[<-1|0|1|2>, 0]], things = '<all|walls|currents|areas|air|roofs|lights|props|pins|illusions>' }",
    "build shift { hexes = [[<-1|0>, 0], [2, 0]], by = <[1, 0]|[0, 1]>, copy = <true|false> }",
    "build resize { <radius = 3|radius = 6|width = 9, height = 7|tops = 'flat'> }",
    "build backdrop { <|picture = { file = 'map.png', left = [-4.5, -4], right = [8.25, -4] }> }",
    "build scene { <name = 'Cove'|notes = \"Low tide.\\nNo moon.\"> }",
    "build place <a|b> <-1|0|1>,<0|1>,<0|20|40>",
    "build set <a|b> <hp 7|name Old Tom|hidden true|senses.darkvision 60|speed.swim 10|side neutral>",
    "build add <c|d> 0,<-1|-2>,20 { hp = 30 }",
    "build summon <1|3> -2,0,20 { name = 'Eel', group = 'eels' }",
    "build <copy|remove> <a|b|eel>",
    "build <grant|dispel> <a|b> <lamp|water-breathing>",
    "build door <door1|door2> <open|open|shut>",
    "build water <dark true|state rough|visibility 40>",
    "build fog <sight|manual|none>",
    "build clear silt",
];
const PLAY: &[&str] =
    &["start", "next", "undo", "damage b 5", "place a -2,2,10", "copy b", "remove b", "door door1 open"];

fn pair(place: &str) -> Dive {
    dive(place, &[("0,0,20", &[FISH]), ("5,0,20", &[FISH])])
}

pub fn built(script: &str) -> Dive {
    let mut sea = pair("");
    sea.run(script);
    sea
}

fn seabed(sea: &Dive) -> &Seabed {
    sea.game.battle().terrain().seabed()
}

/// Of the hex so far east.
fn column(sea: &Dive, q: i32) -> &Column {
    seabed(sea).column(Hex::new(q, 0)).unwrap()
}

fn floors<const N: usize>(sea: &Dive, hexes: [i32; N]) -> [i32; N] {
    hexes.map(|q| column(sea, q).floor * 5)
}

pub fn saved(sea: &Dive) -> Scene {
    sea.game.scene().0
}

#[test]
fn the_seabed_is_raised_lowered_levelled_smoothed_and_painted() {
    let mut sea =
        built("build raise { hexes = [[1, 0], [1, 0]], by = 70 }; build raise { hexes = [[8, 0]], by = -10 }");
    assert_eq!(floors(&sea, [1, 2, 8]), [80, 150, 160]);
    assert_eq!(floors(sea.run("build smooth { hexes = [[1, 0], [2, 0]] }"), [1, 2, 3]), [140, 140, 150]);
    assert_eq!(floors(sea.run("build level { hexes = [[1, 0], [2, 0]], floors = [60] }"), [1, 2]), [60, 60]);
    assert_eq!(floors(sea.run("build level { hexes = [[2, 0], [1, 0]], floors = [-5, 0] }"), [1, 2]), [0, -5]);
    sea.run("build paint { hexes = [[1, 0]], ground = 'kelp' }");
    assert_eq!([1, 2].map(|q| column(&sea, q).ground), [Ground::Kelp, Ground::Sand]);
}

#[test]
fn a_tunnel_keeps_the_seabed_for_its_roof_and_a_roof_can_trap_air() {
    let mut sea = built("build carve { hexes = [[1, 0]], depth = [170, 180] }");
    let is_open = |sea: &Dive, depth: i32| column(sea, 1).is_open(Span::new(depth / 5, depth / 5));
    assert_eq!(
        [150, 155, 165, 170, 180, 185].map(|depth| is_open(&sea, depth)),
        [true, false, false, true, true, false]
    );
    sea.run("build roof { hexes = [[1, 0]], depth = [50, 55] }; build air { hexes = [[1, 0]], depth = [60, 65] }");
    assert_eq!([45, 50, 55, 60].map(|depth| is_open(&sea, depth)), [true, false, false, true]);
    assert_eq!([12, 13, 14].map(|layer| column(&sea, 1).medium(layer)), [Medium::Air, Medium::Surface, Medium::Water]);
    assert!(is_open(sea.run("build erase { hexes = [[1, 0]], things = 'roofs' }"), 50));
}

#[test]
fn a_wall_stops_lines_within_its_depths_and_a_door_cuts_its_own_gap() {
    let mut sea = built(&format!("build wall {{ {EDGE}, depth = [10, 30] }}"));
    assert_eq!(sea.ask("measure a b")["line"], false);
    assert_eq!(sea.ask("measure 0,0,40 5,0,40")["line"], true);
    assert_eq!(sea.run(&format!("build door {{ {EDGE} }}")).ask("measure a b")["line"], false);
    assert_eq!(sea.run("door door1 open").ask("measure a b")["line"], true);
    assert!(seabed(sea.run("build erase { hexes = [[2, 0]], things = 'walls' }")).walls.is_empty());
}

#[test]
fn a_painted_current_replaces_the_one_under_it_and_joins_its_like() {
    let stroke = |q, speed| format!("build current {{ hexes = [[{q}, 0]], toward = [0, 1, 0], speed = {speed} }}");
    let sea = built(&[stroke(1, 10), stroke(2, 10), stroke(3, 10), stroke(3, 60)].join(";"));
    let flow = |q| {
        let current = &seabed(&sea).currents[sea.game.battle().terrain().current_index(Cell::new(q, 0, 4))?];
        Some((current.speed.0, current.dc))
    };
    assert_eq!([1, 2, 3, 4].map(flow), [Some((10, 15)), Some((10, 15)), Some((60, 20)), None]);
    assert_eq!(seabed(&sea).currents.len(), 2);
}

#[test]
fn painted_murk_and_placed_lights_change_sight_at_once() {
    let mut sea = built("build area { name = 'silt', hexes = [[2, 0]], visibility = 10 }");
    sea.shows("b.seen", "false").run("build erase { hexes = [[2, 0]], things = 'areas' }").shows("b.seen", "true");
    sea.run("water dark true").shows("b.seen", "false").run("build light { at = [6, 0, 20] }").shows("b.seen", "true");
}

#[test]
fn props_and_pins_are_one_to_a_hex_and_can_be_moved_copied_and_erased() {
    let mut sea =
        built("build prop { hexes = [[1, 0]], kind = 'kelp' }; build prop { hexes = [[1, 0]], kind = 'chest' }");
    sea.run("build pin { at = [1, 0], text = 'old' }; build pin { at = [1, 0], text = 'key' }");
    sea.run(
        "build shift { hexes = [[1, 0]], by = [1, 0] }; build shift { hexes = [[2, 0]], by = [2, 0], copy = true }",
    );
    let props: Vec<_> = seabed(&sea).props.iter().map(|prop| (prop.hex.x, prop.kind)).collect();
    assert_eq!(props, [(2, PropKind::Chest), (4, PropKind::Chest)]);
    sea.run("build pin { at = [2, 0], text = '' }");
    assert_eq!(seabed(&sea).pins, [Pin { at: Hex::new(4, 0), text: "key".into() }]);
    assert!(saved(sea.run("build erase { hexes = [[2, 0], [4, 0]], things = 'all' }")) == saved(&pair("")));
}

#[test]
fn a_moved_door_keeps_its_id_and_stays_open() {
    let mut sea = pair(GATE);
    sea.run("door gate open; build shift { hexes = [[2, 0]], by = [1, 0] }");
    assert_eq!(sea.ask("measure a b")["line"], true);
    assert_eq!(sea.run("door gate shut").ask("measure 3,0,20 4,0,20")["line"], false);
    assert_eq!(sea.ask("measure 2,0,20 3,0,20")["line"], true);
}

#[test]
fn a_map_grows_from_its_rim_and_shrinks_without_losing_anyone() {
    let mut sea = built("build level { hexes = [[15, 0]], floors = [40] }; build resize { radius = 17 }");
    assert_eq!(floors(&sea, [17, -17]), [40, 150]);
    sea.run("build light { at = [9, 0, 20] }; build resize { radius = 3, tops = 'flat' }").shows("b.at", "[3, 0, 20]");
    assert_eq!((seabed(&sea).each_column().count(), seabed(&sea).shape.tops), (37, Tops::Flat));
    assert!(seabed(&sea).lights.is_empty());
}

#[test]
fn a_scene_is_named_and_given_notes_and_a_picture() {
    let mut sea = built("build scene { name = 'Cove' }; build scene { notes = 'Low tide.' }");
    assert_eq!((sea.game.name(), saved(&sea).setup.notes.as_str()), ("Cove", "Low tide."));
    let picture = Work::Picture { name: "map.png".into(), bytes: Some(vec![1, 2, 3].into()) };
    sea.game.send(&Request::Do(Command::Work(picture))).unwrap();
    sea.run("build backdrop { picture = { file = 'map.png', left = [-5, -5], right = [5, -5] } }");
    assert!(sea.game.gm_view().board.backdrop.is_some());
    assert!(sea.run("build backdrop {}").game.gm_view().board.backdrop.is_none());
}

#[test]
fn the_gms_hand_changes_the_saved_scene_only_when_it_builds() {
    let place = format!("{GATE}\n{SILT}");
    for line in [
        "place b 1,1,40",
        "set b ac 17",
        "add c 1,1,20",
        "summon 2 1,1,20 { name = 'Eel' }",
        "copy b",
        "remove b",
        "grant b lamp",
        "door gate open",
        "water state rough",
        "clear silt",
        "fog none",
    ] {
        let (mut playing, mut building, before) = (pair(&place), pair(&place), saved(&pair(&place)));
        assert!(saved(playing.run(line)) == before, "{line}");
        assert!(saved(building.run(&format!("build {line}"))) != before, "{line}");
        assert_eq!(building.ask("show"), playing.ask("show"), "{line}");
        assert!(saved(building.run("undo")) == before, "{line}");
    }
}

#[test]
fn building_in_a_fight_saves_what_was_built_and_nothing_that_was_played() {
    let mut sea = pair(GATE);
    sea.run("start; move a 1,1,20; damage b 30; set b ac 3; door gate open; water dark true; next");
    sea.run("build set b hp 120; build water state rough; build fog manual; build raise { hexes = [[9, 0]], by = 5 }");
    sea.shows("active", "\"b\"").shows("a.at", "[1, 1, 20]").shows("b.hp", "70");
    let (scene, before) = (saved(&sea), saved(&pair(GATE)));
    assert_eq!(scene.creatures, [before.creatures[0].clone(), Sheet { hp: 120, ..before.creatures[1].clone() }]);
    assert!(scene.setup.open_doors.is_empty() && !scene.setup.water.dark && scene.setup.fog == FogMode::Manual);
    assert_eq!(sea.ask("measure 2,0,20 3,0,20")["line"], true);
}

#[test]
fn an_area_cleared_in_play_stays_cleared_when_another_is_built() {
    let mut sea = pair(SILT);
    sea.run("clear silt; build area { name = 'ink', hexes = [[5, 5]] }");
    assert_eq!(sea.game.battle().areas().iter().map(|area| area.name.as_str()).collect::<Vec<_>>(), ["ink"]);
    assert_eq!(saved(&sea).setup.areas.len(), 2);
}

#[test]
fn whoever_is_in_new_rock_is_lifted_out_in_play_and_in_the_scene() {
    let mut sea = built("place b 5,0,140; build level { hexes = [[0, 0], [5, 0]], floors = [10, 100] }");
    sea.shows("a.at", "[0, 0, 10]").shows("b.at", "[5, 0, 100]");
    assert_eq!(saved(&sea).creatures.iter().map(|sheet| sheet.at.depth()).collect::<Vec<_>>(), [Feet(10), Feet(20)]);
    sea.run("undo").shows("a.at", "[0, 0, 20]").shows("b.at", "[5, 0, 140]");
}

#[test]
fn two_creatures_are_not_lifted_into_one_cell() {
    let state = built("place a 5,0,140; place b 5,0,150; build level { hexes = [[5, 0]], floors = [100] }").ask("show");
    assert_ne!(state["creatures"]["a"]["at"], state["creatures"]["b"]["at"]);
}

#[test]
fn bad_building_is_refused_with_its_cause_and_changes_nothing() {
    let mut sea = pair("");
    let before = sea.game.battle().snapshot();
    for (line, because) in [
        ("build next", "no part of how a scene starts"),
        ("build flood {}", "use one of: raise"),
        ("build raise { hexes = [[0, 0]], bi = 5 }", "unknown key `bi`"),
        ("build level { hexes = [[0, 0]], floors = [7] }", "multiple of 5"),
        ("build level { hexes = [[0, 0]], floors = [5, 10] }", "one for each hex"),
        ("build wall { points = [[0, 0]] }", "two points"),
        ("build light { at = [99, 0, 0] }", "on the map"),
        ("build illusion {}", "needs `hexes`"),
        ("build resize { radius = 101 }", "at most 100"),
        ("build resize { radius = 5, width = 5 }", "either"),
        ("build picture { name = 'map.png' }", "only the window"),
        ("summon 101 0,0,20 {}", "from 1 to 100"),
    ] {
        assert!(sea.refuses(line, because).game.battle().snapshot() == before, "{line}");
    }
}

#[test]
fn building_stops_at_the_limits_of_a_scene_file() {
    let mut sea = dive("map = { radius = 1, floor = 400 }", &[("0,0,20", &[FISH])]);
    let roof = |nth: usize| format!("build roof {{ hexes = [[1, 0]], depth = [{0}, {0}] }}", 10 + nth * 10);
    let area = |nth: usize| format!("build area {{ name = 'pool {nth}', hexes = [[1, 0]] }}");
    (0..16).map(roof).chain((0..200).map(area)).for_each(|line| _ = sea.run(&line));
    sea.refuses(&roof(16), "at most 16").refuses(&area(200), "at most 200");
    assert!(parse_scene("full.toml", &scene_text("test.toml", &saved(&sea), None)).is_ok());
}

#[test]
fn commands_sent_together_stand_fall_and_are_undone_as_one() {
    let mut sea = pair("");
    sea.refuses("together damage a 1; damage nobody 1", "nobody").shows("a.hp", "100");
    sea.game.send_line("together damage a 1; damage b 2").unwrap().unwrap();
    sea.shows("a.hp", "99").shows("b.hp", "98").run("undo").shows("a.hp", "100").shows("b.hp", "100");
}

#[test]
fn whatever_is_built_is_undone_exactly_and_opens_as_it_was_saved() {
    for seed in 0..40 {
        let text = crate::dive::scene("map = { radius = 5, floor = 60 }", &[("0,0,20", &[FISH]), ("1,0,40", &[FISH])]);
        let (mut game, mut luck, mut script) = (Dive::of(&text, seed).game, Luck(seed), Vec::new());
        for step in 0..40 {
            let (line, before) = (luck.one_of(if step % 5 == 4 { PLAY } else { BUILDING }), game.battle().snapshot());
            if game.send_line(&line).unwrap().is_ok() && line.starts_with("build") {
                game.send(&Request::Undo).unwrap();
                assert!(game.battle().snapshot() == before, "seed {seed}: {line}");
                game.send(&Request::Redo).unwrap();
            }
            script.push(line);
        }
        // The order in which doors were opened means nothing.
        let tidied = |mut scene: Scene| {
            scene.setup.open_doors.sort();
            scene
        };
        for original in [None, Some(text.as_str())] {
            let written = scene_text("test.toml", &game.scene().0, original);
            let opened =
                parse_scene("test.toml", &written).unwrap_or_else(|problems| panic!("{problems}\n{script:#?}"));
            assert!(tidied(opened.scene) == tidied(game.scene().0), "seed {seed}: {script:#?}\n{written}");
        }
    }
}

#[test]
fn a_scene_with_a_big_creature_in_an_open_doorway_opens_again() {
    let mut sea = pair(GATE);
    sea.run("build door gate open; build set b size huge; build place b 2,0,20");
    parse_scene("test.toml", &scene_text("test.toml", &saved(&sea), None))
        .unwrap_or_else(|problems| panic!("{problems}"));
}

#[track_caller]
fn reads_back(line: &str) {
    let request = Request::parse(line).unwrap().unwrap_or_else(|problem| panic!("{line}: {problem}"));
    assert_eq!(Request::parse(&request.to_string()), Some(Ok(request)), "{line}");
}

#[test]
fn the_commands_of_building_and_of_sight_read_back_as_they_are_written() {
    const OTHERS: &[&str] = &[
        "fog <lift|drop> <all|1,-2,30|[[1, 2], [-3, 4]]>",
        "detect <party|a> b <undetected|detected|located|unnoticed|observed|auto>",
        "reveal mask",
        "4 dire sharks",
        "together <next|build remove a|anyway attack a b>; build pin { at = [0, 0], text = \"a; b\" }",
    ];
    let mut luck = Luck(0);
    for _ in 0..20 {
        BUILDING.iter().chain(OTHERS).for_each(|line| reads_back(&luck.fill(line)));
    }
}

#[test]
fn any_toml_string_may_hold_a_hash_or_a_semicolon() {
    reads_back(r#"build pin { at = [0, 0], text = "the \"key\" is in #3" }"#);
    reads_back("build light { at = [0, 0, 20], color = '#ff0000' }");
    reads_back("together next; build pin { at = [0, 0], text = 'a; b' }");
}

#[test]
fn an_area_needs_a_name_and_a_known_effect() {
    pair("")
        .refuses("build area { name = '', hexes = [[2, 0]] }", "needs a name")
        .refuses("build area { name = 'ooze', hexes = [[2, 0]], power = { effect = 'sikened' } }", "sickened");
}

#[test]
fn pictures_of_one_name_and_length_are_told_apart() {
    let backdrop = |byte: u8| {
        let (mut sea, bytes) = (pair(""), Some(vec![1, byte, 3].into()));
        sea.game.send(&Request::Do(Command::Work(Work::Picture { name: "map.png".into(), bytes }))).unwrap();
        sea.run("build backdrop { picture = { file = 'map.png', left = [-5, -5], right = [5, -5] } }");
        sea.game.gm_view().board.backdrop.clone().unwrap()
    };
    assert_eq!(backdrop(2), backdrop(2));
    assert_ne!(backdrop(2), backdrop(9));
}
