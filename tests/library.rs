//! Adding creatures by name, the GM's shelves, and the party that moves from scene to scene.

use fathom::battle::{Breathes, Pictures, Scene, Sheet};
use fathom::files::library::{ADVENTURERS, BESTIARY, Shelf, called, shelved_picture};
use fathom::files::{Home, scene_text};
use tempfile::tempdir;

use crate::building::{built, saved};
use crate::dive::{DIVER, Dive, FISH, dive};

fn names(sea: &Dive) -> Vec<&str> {
    sea.game.gm_view().board.tokens.iter().map(|token| token.name.as_str()).collect()
}

/// The same place with only the party, as it is now.
fn next_scene(sea: &Dive) -> Dive {
    Dive::of(&scene_text("test.toml", &Scene { creatures: sea.game.party(), ..saved(sea) }, None), 7)
}

#[test]
fn a_summoned_band_is_numbered_spread_out_and_shares_one_initiative() {
    let mut sea = built("summon 6 0,0,20 { name = 'Sahuagin', group = 'raid' }");
    assert_eq!(names(&sea)[2..], (1..=6).map(|number| format!("Sahuagin {number}")).collect::<Vec<_>>());
    let bodies: Vec<_> = sea.game.battle().bodies().collect();
    assert!(bodies.iter().all(|(who, body)| bodies.iter().all(|(other, near)| who == other || !body.overlaps(*near))));
    assert_eq!(sea.run("start").totals(fathom::battle::RollKind::Initiative).len(), 1);
    let state = sea.run("copy sahuagin").ask("show");
    assert_eq!(state["creatures"]["sahuagin"]["initiative"], state["creatures"]["sahuagin7"]["initiative"]);
}

#[test]
fn typing_4_sharks_adds_them_and_an_unknown_name_adds_bare_tokens() {
    let mut sea = built("start; 4 sharks; 2 grues");
    let mut added = names(&sea);
    added.sort();
    assert_eq!(added, ["Grue 1", "Grue 2", "Shark 1", "Shark 2", "Shark 3", "Shark 4", "a", "b"]);
    let sheet = |id| sea.game.battle().sheet(sea.game.battle().named(id).unwrap());
    assert!(!sheet("shark4").attacks.is_empty() && !sheet("shark4").sketch && sheet("grue2").sketch);
    assert_eq!(names(sea.run("undo; undo")), ["a", "b"]);
}

#[test]
fn typed_sharks_go_in_the_water_in_every_bundled_scene() {
    for scene in fathom::files::bundled::SCENES {
        let mut sea = Dive::of(scene.text, 1);
        sea.run("2 sharks");
        let battle = sea.game.battle();
        let (_, shark) = battle.bodies().last().unwrap();
        assert_eq!(battle.terrain().immersion(shark), fathom::space::Medium::Water, "{}", scene.key);
        assert_eq!(sea.game.scene_to_rehearse().creatures.len(), sea.game.scene().0.creatures.len() + 2);
    }
}

#[test]
fn a_name_finds_the_gms_own_creature_before_the_bestiarys() {
    let own = [Sheet { name: "Shark".into(), hp: 77, ..Sheet::default() }];
    assert_eq!(called(&own, Default::default(), "SHARKS").map(|sheet| sheet.hp), Some(77));
    let found =
        ["octopuses", "sahuagin", "hags", "grue"].map(|name| called(&[], Default::default(), name).map(Sheet::name));
    assert_eq!(found, [Some("Octopus"), Some("Sahuagin"), Some("Sea hag"), None]);
}

#[test]
fn every_bundled_creature_can_be_added_and_make_each_of_its_attacks() {
    assert!(BESTIARY.len() >= 30 && ADVENTURERS.len() >= 6);
    assert_eq!(called(&[], Default::default(), "dolphin").map(Sheet::breathes), Some(Breathes::Air));
    for sheet in BESTIARY.iter().chain(ADVENTURERS.iter()) {
        let mut sea = dive("map.radius = 8", &[("0,0,20", &[FISH, "hp = 9000"])]);
        sea.run(&format!("1 {}; start; wait 1", sheet.name()));
        for attack in &sheet.attacks {
            sea.run(&format!("anyway attack {} a \"{}\"; undo", sheet.id, attack.name));
        }
    }
}

#[test]
fn the_party_moves_on_with_its_wounds_air_adaptation_and_gear() {
    let mut sea = dive("", &[("0,0,20", &[DIVER]), ("5,0,20", &[FISH])]);
    sea.run("wait 3; damage a 30; damage a 4 nonlethal; set a native_depth [100, 200]; grant a lamp; drop a sack");
    let mut next = next_scene(&sea);
    assert_eq!(names(&next), ["a"]);
    for key in ["hp", "nonlethal", "air", "native_depth", "effects"] {
        assert_eq!(next.ask("show")["creatures"]["a"][key], sea.ask("show")["creatures"]["a"][key], "{key}");
    }
}

#[test]
fn a_passing_effect_does_not_become_lasting_in_the_next_scene() {
    next_scene(&built("grant a dazed 1")).run("wait 2").is_not("a", "dazed");
}

#[test]
fn the_drowned_do_not_come_back_to_life_in_the_next_scene() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, "air = 0"]), ("5,0,20", &[FISH, "side = 'party'"])]);
    let next = next_scene(sea.run("dice a breath 1; wait 5").is("a", "dead"));
    assert_eq!(names(&next), ["b"]);
}

#[test]
fn the_library_gathers_creatures_and_the_party_is_replaced_whole() {
    let folder = tempdir().unwrap();
    let home = Home(folder.path().join("new"));
    let sheet = |name: &str, hp| Sheet { id: name.to_lowercase(), name: name.into(), hp, ..Sheet::default() };
    for shelf in [Shelf::Library, Shelf::Party] {
        assert!(shelf.read(&home).unwrap().is_empty());
        shelf.keep(&home, vec![sheet("Eel", 5), sheet("Hag", 6)], &Pictures::default()).unwrap();
        shelf.keep(&home, vec![sheet("Eel", 7)], &Pictures::default()).unwrap();
    }
    assert_eq!(Shelf::Library.read(&home).unwrap(), [sheet("Hag", 6), sheet("Eel", 7)]);
    assert_eq!(Shelf::Party.read(&home).unwrap(), [sheet("Eel", 7)]);
}

#[test]
fn a_shelf_keeps_the_comments_that_were_written_in_it() {
    let (folder, text) = (tempdir().unwrap(), "# Mine\n[[creature]]\nname = 'Hag' # of the reef\n");
    let (home, file) = (Home(folder.path().into()), folder.path().join("library.toml"));
    std::fs::write(&file, text).unwrap();
    let eel = Sheet { id: "eel".into(), name: "Eel".into(), ..Sheet::default() };
    Shelf::Library.keep(&home, vec![eel], &Pictures::default()).unwrap();
    assert!(std::fs::read_to_string(file).unwrap().contains(text));
    assert_eq!(Shelf::Library.read(&home).unwrap().len(), 2);
}

#[test]
fn a_shelf_keeps_every_number_of_a_creature() {
    let folder = tempdir().unwrap();
    let home = Home(folder.path().into());
    Shelf::Library.keep(&home, BESTIARY.to_vec(), &Pictures::default()).unwrap();
    assert!(Shelf::Library.read(&home).unwrap() == *BESTIARY);
}

#[test]
fn shelved_creatures_keep_their_own_pictures_though_their_scenes_named_them_alike() {
    let folder = tempdir().unwrap();
    let (home, name) = (Home(folder.path().into()), String::from("pictures/face.png"));
    let faces = [("Eel", 2), ("Hag", 3)].map(|(who, width)| {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(width, 2).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let sheet = Sheet { name: who.into(), picture: Some(name.clone()), ..Sheet::default() };
        let pictures = Pictures([(name.clone(), png.get_ref().as_slice().into())].into());
        Shelf::Library.keep(&home, vec![sheet], &pictures).unwrap();
        png.into_inner()
    });
    let shelved = Shelf::Library.read(&home).unwrap();
    let found: Vec<Vec<u8>> = shelved.iter().map(|sheet| shelved_picture(&home, sheet).unwrap().1.to_vec()).collect();
    assert_eq!(found, faces);
}

#[test]
fn a_damaged_shelf_is_reported_by_line_and_left_as_it_is() {
    let (folder, text) = (tempdir().unwrap(), "[[creature]]\nhp = 'lots'\n");
    let (home, file) = (Home(folder.path().into()), folder.path().join("library.toml"));
    std::fs::write(&file, text).unwrap();
    let problems = Shelf::Library.keep(&home, vec![Sheet::default()], &Pictures::default()).unwrap_err();
    assert_eq!(problems.0[0].line, Some(2));
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}
