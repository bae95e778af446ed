//! The real windows, and the pictures that need a graphics driver.

use bevy_egui::egui::{Color32, Pos2, Rect, pos2, vec2};
use fathom::board::theme::{self, ACCENT, DANGER};
use fathom::panels::Layout;
use image::RgbImage;
use serde_json::json;

use crate::command_line::{fathom, finish};
use crate::desktop::{Desktop, GM, PLAYERS, eventually};
use crate::dive::{ARMED, FISH, scene};
use crate::leaks::Twins;

const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1280.0, 720.0));

/// A diver, a foe four hexes east, and perhaps something hidden.
fn duel(folder: &tempfile::TempDir, secret: Option<&str>) -> String {
    let mut creatures: Vec<(&str, &[&str])> = vec![("-2,0,20", &[FISH, ARMED]), ("2,0,30", &[FISH])];
    creatures.extend(secret.map(|at| (at, &[FISH, "hidden = true, size = 'large', emblem = 'shark'"][..])));
    let path = folder.path().join("duel.toml");
    std::fs::write(&path, scene("map = { radius = 6, floor = 50 }", &creatures)).unwrap();
    path.to_str().unwrap().into()
}

/// No motion and no thumbnail, and this much of a calibration for the test's display.
fn settings(desktop: &Desktop, calibration: &str) {
    let text = format!("motion = false\nshows_thumbnail = false\n[displays.\"screen, 2700×800\"]\n{calibration}");
    std::fs::write(desktop.home.path().join("settings.toml"), text).unwrap();
}

/// The board, less the gauge and the strip of tools.
fn playing_area(layout: &Layout) -> Rect {
    layout.board.with_min_x(layout.board.left() + 50.0).with_max_x(layout.gauge.left())
}

fn pixels_of(picture: &RgbImage, area: Rect, colour: Color32) -> Vec<Pos2> {
    let is_near = |pixel: &image::Rgb<u8>| (0..3).all(|part| pixel[part].abs_diff(colour[part]) < 8);
    let found =
        picture.enumerate_pixels().filter(|(.., pixel)| is_near(pixel)).map(|(x, y, _)| pos2(x as f32, y as f32));
    found.filter(|point| area.contains(*point)).collect()
}

/// The middle of the one ring of this colour. The depth badge hides its foot, so its top and width give its middle.
fn ring(picture: &RgbImage, area: Rect, colour: Color32) -> Option<Pos2> {
    let bounds = Rect::from_points(&pixels_of(picture, area, colour));
    (20.0..90.0).contains(&bounds.width()).then(|| bounds.center_top() + vec2(0.0, bounds.width() / 2.0))
}

/// Waits until the party's ring is this many hexes west of the foe's, and gives both.
#[track_caller]
fn rings_apart(desktop: &Desktop, title: &str, area: Rect, hexes: f32) -> (Pos2, Pos2) {
    let rings = |picture: &RgbImage| Some((ring(picture, area, ACCENT)?, ring(picture, area, DANGER)?));
    let holds = |picture: &RgbImage| {
        let hex = Rect::from_points(&pixels_of(picture, area, ACCENT)).width() / 0.92;
        rings(picture)
            .is_some_and(|(diver, foe)| ((foe.x - diver.x) / hex - hexes).abs() < 0.35 && (foe.y - diver.y).abs() < 8.0)
    };
    rings(&desktop.picture_where(title, "the tokens are where they belong", holds)).unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_gm_plays_a_turn_with_mouse_and_keys_and_the_table_follows() {
    let (folder, mut desktop, layout) =
        (tempfile::tempdir().unwrap(), Desktop::new(), Layout::of(SCREEN, theme::LOG_HEIGHT));
    let (board, table) = (playing_area(&layout), Rect::from_min_max(pos2(0.0, 100.0), pos2(1100.0, 620.0)));
    settings(&desktop, "");
    desktop.launch(&[&duel(&folder, Some("0,-3,20"))]);
    rings_apart(&desktop, GM, board, 4.0);
    desktop.xdotool("key t");
    desktop.arrange(PLAYERS, 1300);
    rings_apart(&desktop, PLAYERS, table, 4.0);
    desktop.xdotool("key f");
    desktop.expect("start");

    let (diver, foe) = rings_apart(&desktop, GM, board, 4.0);
    desktop.until_redrawn(|| desktop.point_at(diver.into()));
    desktop.xdotool("mousedown 1");
    desktop.until_redrawn(|| desktop.point_at(diver.lerp(foe, 0.5).into()));
    desktop.until_redrawn(|| desktop.point_at(diver.lerp(foe, 0.75).into()));
    // A synthetic wheel turns one notch on its press and another on its release.
    desktop.until_redrawn(|| desktop.xdotool("click 5"));
    desktop.until_redrawn(|| desktop.xdotool("key Up"));
    desktop.xdotool("mouseup 1");
    desktop.expect("move a 1,0,25");
    rings_apart(&desktop, PLAYERS, table, 1.0);

    desktop.until_redrawn(|| desktop.point_at(foe.into()));
    desktop.xdotool("click 1");
    desktop.expect("attack a b");
    desktop.picture_where(GM, "it asks for the damage", |picture| pixels_of(picture, layout.log, ACCENT).len() > 200);
    desktop.xdotool("key 8");
    desktop.xdotool("key Return");
    desktop.expect("answer 8");
    desktop.point_at([5.0, 5.0]);
    desktop.xdotool("key space");
    desktop.expect("next");
    let state = desktop.enter("show");
    assert_eq!(
        json!([state["active"], state["creatures"]["a"]["at"], state["creatures"]["b"]["hp"]]),
        json!(["b", [1, 0, 25], 92])
    );

    for _ in 0..3 {
        desktop.xdotool("key ctrl+z");
        desktop.expect("undo");
    }
    rings_apart(&desktop, GM, board, 4.0);
    rings_apart(&desktop, PLAYERS, table, 4.0);
    let state = desktop.enter("show");
    assert_eq!(
        json!([state["active"], state["creatures"]["a"]["at"], state["creatures"]["b"]["hp"]]),
        json!(["a", [-2, 0, 20], 100])
    );

    let concealed = desktop.picture_where(PLAYERS, "it is drawn", |_| true);
    desktop.enter("set c hidden false");
    desktop.picture_where(PLAYERS, "the revealed creature shows", |picture| ring(picture, table, DANGER).is_none());
    desktop.enter("undo");
    desktop.enter("place c 3,2,40");
    desktop.picture_where(PLAYERS, "no trace of it is left", |picture| *picture == concealed);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bundled_scene_opens_from_the_start_screen_and_outlives_accidents() {
    let mut desktop = Desktop::new();
    settings(&desktop, "");
    desktop.launch(&[]);
    desktop.picture_where(GM, "the start screen is up", |picture| {
        pixels_of(picture, SCREEN, theme::CARD_CHOSEN).len() > 1_000
    });
    desktop.until_redrawn(|| desktop.point_at([240.0, 210.0]));
    desktop.xdotool("click 1");
    let button = Rect::from_min_max(pos2(0.0, 650.0), pos2(230.0, 720.0));
    desktop.picture_where(GM, "the scene is open", |picture| pixels_of(picture, button, ACCENT).len() > 5_000);
    desktop.xdotool("key f t");
    desktop.expect("start");

    desktop.picture_where(PLAYERS, "it is drawn", |picture| !pixels_of(picture, SCREEN, ACCENT).is_empty());
    eventually("the GM has the keyboard back", || desktop.has_keyboard(GM).then_some(()));
    desktop.close(PLAYERS);
    eventually("the players' window is gone", || desktop.find(PLAYERS).is_none().then_some(()));
    desktop.resize(180, 120);
    desktop.resize(1280, 720);
    let before = desktop.enter("show");

    desktop.launch(&[]);
    let resume = Rect::from_min_max(pos2(0.0, 80.0), pos2(600.0, 150.0));
    desktop.picture_where(GM, "it offers to resume", |picture| pixels_of(picture, resume, ACCENT).len() > 10_000);
    desktop.until_redrawn(|| desktop.point_at(resume.center().into()));
    desktop.xdotool("click 1");
    desktop.picture_where(GM, "the fight is back", |picture| pixels_of(picture, button, ACCENT).len() > 5_000);
    assert_eq!(desktop.enter("show"), before);
    desktop.close(GM);
    assert_eq!(eventually("it exits", || desktop.exit_status()), 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn at_true_scale_a_hex_is_one_inch_across() {
    let (folder, mut desktop) = (tempfile::tempdir().unwrap(), Desktop::new());
    for inch in [52.0, 81.5] {
        settings(&desktop, &format!("pixels_per_inch = {inch}"));
        desktop.launch(&[&duel(&folder, None)]);
        rings_apart(&desktop, GM, playing_area(&Layout::of(SCREEN, theme::LOG_HEIGHT)), 4.0);
        desktop.xdotool("key t");
        desktop.arrange(PLAYERS, 1300);
        let (diver, foe) =
            rings_apart(&desktop, PLAYERS, Rect::from_min_max(pos2(0.0, 100.0), pos2(1100.0, 620.0)), 4.0);
        assert!((foe.x - diver.x - 4.0 * inch).abs() <= 1.0, "four hexes of {inch} pixels span {}", foe.x - diver.x);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_keystones_corners_are_where_they_were_set() {
    const CORNERS: [[f32; 2]; 4] = [[0.1, 0.15], [0.95, 0.05], [0.85, 0.9], [0.05, 0.95]];
    let (folder, mut desktop) = (tempfile::tempdir().unwrap(), Desktop::new());
    settings(&desktop, &format!("keystone = {CORNERS:?}"));
    desktop.launch(&[&duel(&folder, None)]);
    rings_apart(&desktop, GM, playing_area(&Layout::of(SCREEN, theme::LOG_HEIGHT)), 4.0);
    desktop.xdotool("key shift+t");
    desktop.arrange(PLAYERS, 1300);
    let white = |picture: &RgbImage| pixels_of(picture, Rect::EVERYTHING, Color32::WHITE);
    let card = desktop.picture_where(PLAYERS, "the test card is up", |picture| white(picture).len() > 5_000);
    for [across, down] in CORNERS {
        let (wanted, outward) = (
            pos2(across * card.width() as f32, down * card.height() as f32),
            vec2((across - 0.5).signum(), (down - 0.5).signum()),
        );
        let found =
            white(&card).into_iter().max_by(|a, b| a.to_vec2().dot(outward).total_cmp(&b.to_vec2().dot(outward)));
        assert!(
            found.is_some_and(|found| (found + vec2(0.5, 0.5)).distance(wanted) < 2.5),
            "{found:?} is not {wanted:?}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_scene_is_built_saved_opened_again_and_played() {
    let (folder, mut desktop) = (tempfile::tempdir().unwrap(), Desktop::new());
    let (path, board) = (duel(&folder, None), playing_area(&Layout::of(SCREEN, theme::LOG_HEIGHT)));
    let click = |desktop: &Desktop, at: [f32; 2]| {
        desktop.until_redrawn(|| desktop.point_at(at));
        desktop.xdotool("click 1");
    };
    settings(&desktop, "");
    desktop.launch(&[&path]);
    let (diver, foe) = rings_apart(&desktop, GM, board, 4.0);
    desktop.until_redrawn(|| desktop.xdotool("key F2"));
    let raise_tool = [36.0, 128.0];
    desktop.point_at(raise_tool);
    desktop.until_redrawn(|| desktop.xdotool("click 1"));
    click(&desktop, diver.lerp(foe, 0.5).into());
    desktop.expect("build raise");
    desktop.xdotool("key Return");
    desktop.xdotool("type 2");
    desktop.xdotool("key space");
    desktop.xdotool("type sharks");
    desktop.xdotool("key Return");
    desktop.expect("build summon 2");
    desktop.xdotool("key ctrl+s");
    let saved = eventually("it is saved", || {
        Some(fathom::files::open_scene(path.as_ref()).ok()?.scene).filter(|scene| scene.creatures.len() == 4)
    });
    assert!(saved.terrain.column(Default::default()).is_some_and(|column| column.floor < 10));

    desktop.launch(&[&path]);
    desktop.picture_where(GM, "the scene is open", |picture| ring(picture, board, ACCENT).is_some());
    desktop.xdotool("key f");
    desktop.expect("start");
    desktop.xdotool("key g");
    desktop.expect("auto");
    assert_eq!(desktop.enter("show")["order"].as_array().map(Vec::len), Some(4));
}

#[test]
#[ignore = "needs a graphics driver"]
fn games_that_differ_only_in_secrets_give_the_players_the_same_pixels() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..3 {
        let mut twins = Twins::new(seed);
        (0..12).for_each(|_| _ = twins.play());
        let stills = |view| {
            twins.games.each_ref().map(|game| {
                let [recording, out] = ["twin.dive", "twin.png"].map(|name| folder.path().join(name));
                std::fs::write(&recording, game.recording()).unwrap();
                let outcome = finish(
                    fathom().arg("export").arg(recording).args(["--size", "640x360", "--view", view, "-o"]).arg(&out),
                    "",
                );
                assert_eq!(outcome.status, Some(0), "{}", outcome.err);
                image::open(out).unwrap().to_rgb8()
            })
        };
        let ([ours, theirs], [gms, other_gms]) = (stills("players"), stills("gm"));
        assert!(ours == theirs && gms != other_gms, "seed {seed}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn an_exported_still_shows_hidden_creatures_to_the_gm_alone() {
    let folder = tempfile::tempdir().unwrap();
    let export = |secret, view| {
        let out = folder.path().join("still.png");
        let outcome = finish(
            fathom().args(["export", &duel(&folder, secret), "--size", "960x540", "--view", view, "-o"]).arg(&out),
            "",
        );
        assert_eq!(outcome.status, Some(0), "{}", outcome.err);
        image::open(out).unwrap().to_rgb8()
    };
    let bare = export(None, "players");
    let sea = bare.get_pixel(400, 150);
    assert!(bare.dimensions() == (960, 540) && sea[2] > sea[0] + 50 && !pixels_of(&bare, SCREEN, DANGER).is_empty());
    assert!(export(Some("0,-3,45"), "players") == bare);
    assert!(export(Some("0,-3,45"), "gm") != export(None, "gm"));
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_driver_it_says_what_to_install() {
    let desktop = Desktop::new();
    let mut command = fathom();
    command
        .env("DISPLAY", &desktop.display)
        .envs([("WGPU_BACKEND", "vulkan"), ("VK_ICD_FILENAMES", "/nonexistent.json")]);
    let outcome = finish(&mut command, "");
    assert!(
        outcome.status == Some(1) && outcome.err.contains("install a Vulkan driver") && !outcome.err.contains("panic"),
        "{}",
        outcome.err
    );
}
