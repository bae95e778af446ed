//! Saving scenes: nothing is lost, only what changed is touched, and pictures stay inside the scene's folder.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use fathom::battle::{Scene, Sheet};
use fathom::files::{
    Picture, bundled, creatures_text, open_scene, parse_scene, picture_names, picture_of, read_picture, save_creatures,
    save_scene, scene_text,
};
use fathom::space::{
    Cell, Colour, Current, Door, Feet, Ground, Hex, Illusion, Light, Pin, Point, Prop, PropKind, STEPS, Seabed, Span,
    Terrain,
};
use image::{ImageFormat, RgbImage};
use proptest::collection::vec;
use proptest::prelude::*;
use strum::VariantArray;
use tempfile::tempdir;

use crate::properties::config;

/// Every kind of table, in the ways that people write them, with a comment in every kind of place.
const SHRINE: &str = r##"# By Tam.
name = "Shrine" # a working title
fog = "manual"
notes = """
Room #1 is "dry".
"""

[overrides]
calm_dc = 12 # harder

[map]
radius = 4
floor = 50 # all sand

[picture]
file = "map.png"
left = [-4.5, -4]
right = [8.25, -4]

# A hill.
[[terrain]]
around = [1, 0]
radius = 2
floor = 40

# The roof.
[[terrain]]
around = [1, 0]
radius = 1
solid = [15, 15]
air = [20, 25]

# The tide.
[[current]]
toward = [1, 0, 0]

# The drain.
[[whirlpool]]
around = [-3, 3]

# The cell.
[[wall]]
around = [[1, 0], [2, 0]]
depth = [15, 50]

# The gate.
[[door]]
between = [[2, 0], [3, 0]]
depth = [30, 40]
open = true

[[area]]
name = "smoker"
hexes = [[0, 2], [-1, 2]] # hot
depth = [30, 50]
visibility = 10
power = { damage = "2d6", type = "fire" }

# Weed.
[[prop]]
kind = "kelp"
hexes = [[0, 1], [0, 2]]

[[effect]]
name = "inked"
modifiers = { attack = -2 }

[[spell]]
name = "ink"
effect = "inked"
duration = "2m"

# The elder.
[[creature]]
name = "Old Tom"
hp = 12 # tough
speed.swim = 20

# His hook.
[[creature.attacks]]
name = "hook"
damage = "1d6"
type = "piercing"

# The younger.
[[creature]]
name = "Old Tom"
at = [1, 1, 0]
hp = 9 # frail
# The end.
"##;

#[track_caller]
fn parsed(text: &str) -> Scene {
    parse_scene("cove.toml", text).unwrap_or_else(|problems| panic!("{problems}\n{text}")).scene
}

/// The text, once it is known to read back as the scene.
#[track_caller]
fn written(scene: &Scene, original: Option<&str>) -> String {
    let text = scene_text("cove.toml", scene, original);
    assert!(parsed(&text) == *scene, "this reads back as another scene:\n{text}");
    text
}

#[track_caller]
fn edited(original: &str, edit: impl FnOnce(&mut Scene)) -> String {
    let mut scene = parsed(original);
    edit(&mut scene);
    written(&scene, Some(original))
}

fn rebuild(scene: &mut Scene, edit: impl FnOnce(&mut Seabed)) {
    let mut seabed = scene.terrain.seabed().clone();
    edit(&mut seabed);
    scene.terrain = Terrain::new(seabed);
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> = text.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect();
    comments.sort_unstable();
    comments
}

/// What to do, where, at which layers, and with what words.
type Edit = (usize, (i32, i32), (i32, i32), String);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let letters = vec(proptest::sample::select(vec!['a', '#', '"', '\'', '\\', '\n', '\r', '\0', '[', 'é']), 0..8);
    vec((0..20usize, (-2..3, -2..3), (2..9, 0..4), letters.prop_map(String::from_iter)), 0..14)
}

/// Creatures stay at the surface and rock stays under it, so that every scene opens.
fn apply(scene: &mut Scene, (what, (q, r), (top, more), words): Edit) {
    let (hex, span, pick) = (Hex::new(q, r), Span::new(top, top + more), (top + more) as usize);
    let (ground, edge) = (Ground::VARIANTS[pick % 6], Point::edge(hex, hex + Hex::X).unwrap());
    let mut seabed = scene.terrain.seabed().clone();
    let has_door = seabed.doors.iter().any(|door| door.ends == edge || door.ends == [edge[1], edge[0]]);
    let (id, column) = (format!("x{q}_{r}"), seabed.column_mut(hex).unwrap());
    match what {
        0 => column.fill(span, ground),
        1 => column.carve(Span::new(top, top + 3 * more)),
        2 => column.pockets.push(span),
        3 => (column.shallows, column.ground) = (true, ground),
        4 if !has_door => seabed.add_wall(edge, span),
        5 => seabed.add_wall([Point::centre(hex).shifted(-7, 0), Point::centre(hex).shifted(200, 0)], span),
        6 if !has_door => {
            scene.setup.open_doors.extend((more > 1).then(|| id.clone()));
            seabed.add_door(Door { id, ends: edge, span });
        }
        7 => {
            seabed.retain_doors(|door| door.id != "door1");
            scene.setup.open_doors.retain(|id| id != "door1");
        }
        8 => {
            let hexes = (more > 0).then(|| Hex::ZERO.range(more as u32).chain([hex]).collect());
            seabed.currents.push(Current { hexes, span, toward: STEPS[pick], speed: Feet(top * 10), dc: 15 });
        }
        9 => seabed.currents[0].speed = Feet(top * 10),
        10 => seabed.props.insert(pick % (seabed.props.len() + 1), Prop { hex, kind: PropKind::VARIANTS[pick] }),
        11 => seabed.lights.push(Light { at: Cell { hex, layer: top }, radius: 5, colour: Colour([1, 2, 3]) }),
        12 => seabed.pins.push(Pin { at: hex, text: words }),
        13 => seabed.add_illusion(Illusion { hexes: vec![hex], depth: span, ..Illusion::default() }).unwrap(),
        14 => (scene.setup.name, scene.setup.notes) = (words.clone(), words),
        15 if scene.creatures.iter().all(|sheet| sheet.id != id) => {
            scene.creatures.push(Sheet { id, notes: words, hp: top, ..Sheet::default() });
        }
        16 if !scene.creatures.is_empty() => _ = scene.creatures.remove(pick % scene.creatures.len()),
        17 => scene.creatures.reverse(),
        18 => Arc::make_mut(&mut scene.rules.numbers).calm_dc = 8 + top as u8,
        19 => _ = seabed.walls.pop_if(|wall| wall.door.is_none()),
        _ => {}
    }
    scene.terrain = Terrain::new(seabed);
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn any_edits_read_back_and_keep_every_comment(first in edits(), second in edits(), is_crlf: bool) {
        let mut text = if is_crlf { SHRINE.replace('\n', "\r\n") } else { SHRINE.to_owned() };
        let mut scene = parsed(&text);
        for edits in [first, second] {
            edits.into_iter().for_each(|edit| apply(&mut scene, edit));
            written(&scene, None);
            text = written(&scene, Some(&text));
            prop_assert_eq!(comments(&text), comments(SHRINE));
            prop_assert!(!text.contains("format = 1"), "it was written fresh:\n{}", text);
        }
    }
}

#[test]
fn an_unchanged_scene_is_its_original_byte_for_byte() {
    for text in bundled::SCENES.iter().map(|scene| scene.text).chain([SHRINE, "map.radius = 2 # no name", ""]) {
        for text in [text.to_owned(), text.replace('\n', "\r\n")] {
            assert_eq!(edited(&text, |_| {}), text);
        }
    }
}

#[test]
fn the_bundled_scenes_written_fresh_have_the_same_blocks_and_short_lists() {
    for scene in bundled::SCENES {
        let text = written(&parsed(scene.text), None);
        let blocks = &scene.text[scene.text.find("[map]").unwrap()..scene.text.find("[water]").unwrap()];
        assert!(text.contains(blocks), "{text}");
        assert!(text.lines().filter(|line| line.starts_with("    [")).all(|line| line.len() <= 110), "{text}");
    }
}

#[test]
fn flat_tops_the_book_and_whirlpools_read_back() {
    let flat = "rules = 'book'\n[map]\nwidth = 3\nheight = 2\ntops = 'flat'\nfloors = '''\n5 0 -5\n5 5 5\n'''";
    written(&parsed(flat), None);
    assert!(written(&parsed(SHRINE), None).contains("[[whirlpool]]\naround = [-3, 3]\nradius = 3\n"));
}

#[test]
fn one_change_touches_one_line() {
    assert_eq!(edited(SHRINE, |scene| scene.creatures[1].hp = 7), SHRINE.replace("hp = 9", "hp = 7"));
    assert_eq!(edited(SHRINE, |scene| scene.setup.open_doors.clear()), SHRINE.replace("open = true\n", ""));
    let crlf = SHRINE.replace('\n', "\r\n");
    assert_eq!(edited(&crlf, |scene| scene.setup.name = "Altar".into()), crlf.replace("Shrine", "Altar"));
    let wreck = bundled::SCENES[1].text;
    let sharper = wreck.replace("\"cutlass\", bonus = 9", "\"cutlass\", bonus = 11");
    assert_eq!(edited(wreck, |scene| scene.creatures[0].attacks[1].bonus = 11), sharper);
}

#[test]
fn what_a_left_out_key_implied_is_written_once_it_no_longer_follows() {
    let text = edited(SHRINE, |scene| _ = scene.creatures.remove(0));
    assert!(text.contains("# The younger.\n[[creature]]") && text.contains("id = \"old-tom2\""), "{text}");
    let text = edited(SHRINE, |scene| rebuild(scene, |seabed| seabed.currents[0].speed = Feet(60)));
    assert!(text.contains("# The tide.\n[[current]]\ntoward = [1, 0, 0]\nspeed = 60\ndc = 15\n"), "{text}");
}

#[test]
fn comments_stay_with_tables_that_are_narrowed_or_written_again() {
    let text = edited(SHRINE, |scene| {
        rebuild(scene, |seabed| {
            seabed.column_mut(Hex::new(1, 0)).unwrap().solids.clear();
            seabed.walls.remove(3);
            seabed.currents.push(seabed.currents[0].clone());
        });
    });
    let hill = "# A hill.\n[[terrain]]\naround = [1, 0]\nradius = 2\n";
    for part in [hill, "# The roof.\n[[terrain]]", "# The cell.\n[[wall]]", "# The drain.\n[[current]]"] {
        assert!(text.contains(part), "no {part} in\n{text}");
    }
}

#[test]
fn an_original_that_cannot_be_patched_leaves_its_comments_on_top() {
    let text = written(&parsed(SHRINE), Some("# One.\nname = '#' # Two.\n[[[\n"));
    assert!(text.starts_with("# One.\n# Two.\n\nformat = 1\n"), "{text}");
}

#[test]
fn a_creature_is_written_without_its_defaults() {
    let text = r#"[[creature]]
id = "eel"
con = "none"
speed = { land = 30, swim = 20 }
senses = { scent = 30 }
attacks = [
    { name = "bite", damage = "1d6", type = "piercing", riders = [{ name = "venom", dc = 12 }] },
    { name = "tail", bonus = 2, damage = "1d4", type = "bludgeoning" },
]
dr = { amount = 5 }

[[creature]]
id = "clam"
at = [1, 0, 5]
speed = {}
"#;
    assert_eq!(creatures_text(&parsed(text).creatures), text);
}

fn encoded(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::new(width, height).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(width: u32) -> Picture {
    picture_of(encoded(width, 2, ImageFormat::Png)).unwrap()
}

fn pictured(name: &str, picture: &Picture) -> Scene {
    let mut scene = parsed("map.radius = 1\n[[creature]]\nid = 'ana'");
    scene.creatures[0].picture = Some(name.into());
    scene.pictures.0.insert(name.into(), picture.bytes.clone());
    scene
}

/// The one warning of a scene whose one picture is left out.
#[track_caller]
fn warning_for(folder: &Path, name: &str) -> String {
    let path = folder.join("stranger.toml");
    fs::write(&path, scene_text("stranger.toml", &pictured(name, &png(1)), None)).unwrap();
    let loaded = open_scene(&path).unwrap();
    assert!(loaded.scene.pictures.0.is_empty() && loaded.warnings.0.len() == 1, "{name}: {}", loaded.warnings);
    loaded.warnings.to_string()
}

#[test]
fn a_picture_is_told_by_its_content_and_stands_the_right_way_up() {
    for (format, ending) in [(ImageFormat::Png, ".png"), (ImageFormat::Jpeg, ".jpg"), (ImageFormat::WebP, ".webp")] {
        let picture = picture_of(encoded(3, 2, format)).unwrap();
        assert!(picture.name.starts_with("pictures/") && picture.name.ends_with(ending) && picture.size == [3, 2]);
    }
    let quarter_turn = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let upright = encoded(3, 2, ImageFormat::Jpeg);
    assert_eq!(picture_of([&upright[..2], &quarter_turn[..], &upright[2..]].concat()).unwrap().size, [2, 3]);
    assert!(picture_of(b"GIF89a".to_vec()).unwrap_err().contains("not a PNG"));
    assert!(picture_of(png(1).bytes[..20].to_vec()).unwrap_err().contains("damaged"));
    assert!(read_picture(tempdir().unwrap().path()).is_err());
}

#[test]
fn a_scene_and_its_used_pictures_open_again_from_a_folder_or_a_pack() {
    let (folder, picture, unused) = (tempdir().unwrap(), png(3), png(4));
    let scene = pictured(&picture.name, &picture);
    let mut cluttered = scene.clone();
    cluttered.pictures.0.insert(unused.name.clone(), unused.bytes);
    assert_eq!(Vec::from_iter(picture_names(&cluttered)), [picture.name.as_str()]);
    for file in ["cove.fathom", "cove.toml", "cove.toml"] {
        let path = folder.path().join(file);
        let text = save_scene(&cluttered, &path, None).unwrap();
        let loaded = open_scene(&path).unwrap();
        assert!(loaded.scene == scene && loaded.text == text && loaded.warnings.0.is_empty(), "{file}");
        assert_eq!(folder.path().join(&picture.name).exists(), file == "cove.toml");
    }
    assert!(!folder.path().join(unused.name).exists());
}

#[test]
fn a_name_that_came_from_the_file_is_written_only_where_the_file_would_not_give_it() {
    let (folder, original) = (tempdir().unwrap(), "map.radius = 1\n");
    let saved_as = |file: &str| save_scene(&parsed(original), &folder.path().join(file), Some(original)).unwrap();
    assert_eq!(saved_as("cove.toml"), original);
    assert!(saved_as("bay.toml").contains("name = \"cove\""));
}

#[test]
fn a_refused_save_leaves_the_old_files_whole() {
    let folder = tempdir().unwrap();
    let (path, picture) = (folder.path().join("cove.toml"), png(1));
    let old = save_scene(&pictured("ana.png", &picture), &path, None).unwrap();
    let (mut buried, mut wordy) = (parsed("[[creature]]"), parsed(""));
    buried.creatures[0].at.layer = 100;
    wordy.setup.notes = "a".repeat(9 << 20);
    let clashing = pictured("ana.png", &png(2));
    for (scene, cause) in [(clashing, "a different file"), (buried, "would not open again"), (wordy, "8 MB")] {
        let problems = save_scene(&scene, &path, None).unwrap_err().to_string();
        assert!(problems.contains(cause), "{problems}");
    }
    assert_eq!(fs::read_to_string(path).unwrap(), old);
    assert_eq!(read_picture(&folder.path().join("ana.png")).unwrap(), picture);
}

#[test]
fn nothing_is_saved_over_a_recording_or_under_a_name_that_would_not_open() {
    let (folder, recording) = (tempdir().unwrap(), "fathom recording 1\n");
    let path = |name: &str| folder.path().join(name);
    fs::write(path("fight"), recording).unwrap();
    for name in ["fight", "new.dive"] {
        assert!(save_scene(&parsed(""), &path(name), None).is_err(), "{name}");
    }
    for name in ["fight", "new.dive", "new.fathom"] {
        assert!(save_creatures(&[Sheet::default()], &path(name)).is_err(), "{name}");
    }
    assert_eq!(fs::read_to_string(path("fight")).unwrap(), recording);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_picture_name_cannot_leave_the_folder() {
    let (outer, picture) = (tempdir().unwrap(), png(1));
    let (folder, secret) = (outer.path().join("scene"), outer.path().join("secret.png"));
    fs::create_dir(&folder).unwrap();
    fs::write(&secret, &picture.bytes).unwrap();
    for name in ["../secret.png", "a/../../secret.png", secret.to_str().unwrap(), "..\\secret.png", "C:secret.png"] {
        assert!(warning_for(&folder, name).contains("not a plain path"), "{name}");
        for file in ["cove.toml", "cove.fathom"] {
            assert!(save_scene(&pictured(name, &picture), &folder.join(file), None).is_err(), "{name}");
        }
    }
    assert!(warning_for(&folder, "stranger.toml").contains("does not end in"));
    assert!(warning_for(&folder, "missing.png").contains("cannot be opened"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_out_of_the_folder() {
    use std::os::unix::fs::symlink;

    let (folder, outside, picture) = (tempdir().unwrap(), tempdir().unwrap(), png(1));
    let (folder, outside) = (folder.path(), outside.path());
    fs::write(outside.join("secret.png"), &picture.bytes).unwrap();
    symlink(outside, folder.join("pictures")).unwrap();
    symlink(outside.join("secret.png"), folder.join("file.png")).unwrap();
    symlink(outside.join("new.png"), folder.join("dangling.png")).unwrap();
    for name in ["pictures/secret.png", "pictures/deeper/new.png", "file.png", "dangling.png"] {
        assert!(warning_for(folder, name).contains("leads out"), "{name}");
        assert!(save_scene(&pictured(name, &picture), &folder.join("cove.toml"), None).is_err(), "{name}");
    }
    assert_eq!(fs::read_dir(outside).unwrap().count(), 1);
}

#[test]
fn a_faulty_pack_says_what_is_wrong_with_it() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("cove.fathom");
    let opened = |name: &str, text: &str| {
        let mut pack = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        pack.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        pack.write_all(text.as_bytes()).unwrap();
        pack.finish().unwrap();
        open_scene(&path).map_or_else(|problems| problems, |loaded| loaded.warnings).to_string()
    };
    assert!(opened("other.toml", "").contains("has no scene.toml"));
    assert!(opened("scene.toml", &" ".repeat(9 << 20)).contains("8 MB"));
    assert!(opened("scene.toml", SHRINE).contains("warning: the picture `map.png` cannot be opened"));
    fs::write(&path, "name = 'Cove'").unwrap();
    assert!(open_scene(&path).is_err_and(|problems| problems.to_string().contains("not a scene pack")));
}
