//! The real windows, and the pictures that need a graphics driver.

use bevy_egui::egui::{Color32, Pos2, Rect, pos2, vec2};
use fathom::board::theme::{self, ACCENT, DANGER};
use fathom::panels::Layout;
use image::RgbImage;
use serde_json::json;

use crate::command_line::{fathom, finish};
use crate::desktop::{Desktop, GM, PLAYERS, eventually};
use crate::dive::{ARMED, FISH, scene};

const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1280.0, 720.0));

/// A diver, a foe four hexes east, and perhaps something hidden.
fn duel(folder: &tempfile::TempDir, secret: Option<&str>) -> String {
    let mut creatures: Vec<(&str, &[&str])> = vec![("-2,0,20", &[FISH, ARMED]), ("2,0,30", &[FISH])];
    creatures.extend(secret.map(|at| (at, &[FISH, "hidden = true, size = 'large'"][..])));
    let path = folder.path().join("duel.toml");
    std::fs::write(&path, scene("map = { radius = 6, floor = 50 }", &creatures)).unwrap();
    path.to_str().unwrap().into()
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
    let (board, table) =
        (layout.board.with_max_x(layout.gauge.left()), Rect::from_min_max(pos2(0.0, 100.0), pos2(1100.0, 620.0)));
    desktop.launch(&[&duel(&folder, Some("0,-3,20"))]);
    rings_apart(&desktop, GM, board, 4.0);
    desktop.xdotool("key m t");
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
    desktop.picture_where(GM, "it asks for the damage", |picture| ring(picture, board, ACCENT).is_none());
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
    desktop.enter("set c hidden true");
    desktop.enter("place c 3,2,40");
    desktop.picture_where(PLAYERS, "no trace of it is left", |picture| *picture == concealed);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bundled_scene_opens_from_the_start_screen_and_outlives_accidents() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    desktop.picture_where(GM, "the start screen is up", |picture| {
        pixels_of(picture, SCREEN, theme::CARD_CHOSEN).len() > 10_000
    });
    desktop.xdotool("key m");
    desktop.until_redrawn(|| desktop.point_at([200.0, 280.0]));
    desktop.xdotool("click 1");
    let button = Rect::from_min_max(pos2(0.0, 650.0), pos2(230.0, 720.0));
    desktop.picture_where(GM, "the scene is open", |picture| pixels_of(picture, button, ACCENT).len() > 5_000);
    desktop.xdotool("key f t");
    desktop.expect("start");

    desktop.close(PLAYERS);
    eventually("the players' window is gone", || desktop.find(PLAYERS).is_none().then_some(()));
    desktop.resize(180, 120);
    desktop.resize(1280, 720);
    desktop.close(GM);
    desktop.picture_where(GM, "it warns of the fight", |picture| {
        pixels_of(picture, SCREEN, theme::WARNING_CARD).len() > 5_000
    });
    desktop.close(GM);
    assert_eq!(eventually("it exits", || desktop.exit_status()), 0);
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
