//! Universal VTT files and plain pictures as maps.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use fathom::files::import::{aligned, backdrop_of_width, depths_from, picture_scene, read_uvtt, shape_covering};
use fathom::files::{Loaded, Picture, Problems, Severity, picture_of};
use fathom::space::{Backdrop, Colour, Feet, Hex, MapShape, Point, Seabed, Span, Tops};
use hexx::Vec2;
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma};
use serde_json::{Value, json};

const BOTH_TOPS: [Tops; 2] = [Tops::Pointy, Tops::Flat];

fn png(width: u32, height: u32, grey: impl Fn(u32, u32) -> u16) -> Vec<u8> {
    let image = DynamicImage::ImageLuma16(ImageBuffer::from_fn(width, height, |x, y| Luma([grey(x, y)])));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn blank(width: u32, height: u32) -> Picture {
    picture_of(png(width, height, |_, _| 0)).unwrap()
}

/// In hexes, with y down.
fn on_screen(point: Point, tops: Tops) -> Vec2 {
    let turn = if tops == Tops::Flat { 30_f32.to_radians() } else { 0.0 };
    let (q_axis, r_axis) = (Vec2::from_angle(turn), Vec2::from_angle(turn + 60_f32.to_radians()));
    (q_axis * point.q as f32 + r_axis * point.r as f32) / Point::PER_HEX as f32
}

#[track_caller]
fn assert_near(got: Vec2, x: f32, y: f32) {
    assert!(got.distance(Vec2::new(x, y)) < 0.03, "{got} for {x}, {y}");
}

fn xy(x: f64, y: f64) -> Value {
    json!({ "x": x, "y": y })
}

/// Ten squares by six, cropped from 20,30 of a larger map.
fn export(keys: &[(&str, Value)]) -> String {
    let mut map = json!({
        "resolution": { "map_origin": xy(20.0, 30.0), "map_size": xy(10.0, 6.0), "pixels_per_grid": 2 },
        "image": BASE64_STANDARD.encode(png(20, 12, |_, _| 0)),
    });
    for (key, value) in keys {
        map[*key] = value.clone();
    }
    map.to_string()
}

fn import(text: &str, tops: Tops) -> Result<Loaded, Problems> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Sunken Hall.dd2vtt");
    std::fs::write(&path, text).unwrap();
    read_uvtt(&path, 8, tops)
}

fn seabed_of(keys: &[(&str, Value)], tops: Tops) -> Seabed {
    import(&export(keys), tops).unwrap().scene.terrain.seabed().clone()
}

#[track_caller]
fn refusal(text: &str) -> String {
    let Err(problems) = import(text, Tops::Pointy) else { panic!("it was accepted") };
    problems.to_string()
}

/// In squares from the picture's top left corner.
fn on_picture(seabed: &Seabed, point: Point) -> Vec2 {
    on_screen(point - seabed.backdrop.as_ref().unwrap().left, seabed.shape.tops)
}

#[test]
fn an_export_with_only_a_picture_is_an_upright_flat_map() {
    for tops in BOTH_TOPS {
        let loaded = import(&format!("\u{feff}{}", export(&[("lights", Value::Null)])), tops).unwrap();
        let seabed = loaded.scene.terrain.seabed();
        let backdrop = seabed.backdrop.as_ref().unwrap();
        assert_eq!(loaded.scene.setup.name, "Sunken Hall");
        assert!(loaded.warnings.0.is_empty() && seabed.walls.is_empty());
        assert!(loaded.scene.pictures.0.contains_key(&backdrop.file));
        assert!(seabed.each_column().all(|(_, column)| column.floor == 8));
        assert_near(on_picture(seabed, backdrop.right), 10.0, 0.0);
    }
}

#[test]
fn walls_are_shifted_by_the_origin_and_those_off_the_picture_are_dropped() {
    let lines = json!([
        [xy(22.0, 31.0), xy(22.0, 31.0), xy(22.0, 35.0)],
        [xy(2.0, 1.0), xy(2.0, 5.0)],
        [xy(15.0, 33.0), xy(20.0, 33.0)],
        [],
    ]);
    for tops in BOTH_TOPS {
        let seabed = seabed_of(&[("line_of_sight", lines.clone())], tops);
        let [wall] = seabed.walls[..] else { panic!("{:?}", seabed.walls) };
        assert_eq!(wall.span, Span::ALL);
        assert_near(on_picture(&seabed, wall.ends()[0]), 2.0, 1.0);
        assert_near(on_picture(&seabed, wall.ends()[1]), 2.0, 5.0);
    }
}

#[test]
fn a_wall_across_the_picture_ends_just_past_the_outermost_hexes() {
    for tops in BOTH_TOPS {
        let seabed = seabed_of(&[("line_of_sight", json!([[xy(-100.0, 32.0), xy(100.0, 32.0)]]))], tops);
        for side in [-1.0, 1.0] {
            let reach = |point: Point| on_screen(point, tops).x * side;
            let walls = seabed.walls.iter().flat_map(|wall| wall.ends()).map(reach).fold(0.0, f32::max);
            let hexes = seabed.shape.hexes().map(Point::centre).map(reach).fold(0.0, f32::max);
            assert!((0.1..0.6).contains(&(walls - hexes)), "{walls} and {hexes}");
        }
    }
}

#[test]
fn an_objects_outline_is_closed_and_a_path_is_not() {
    let count = |line: Value| seabed_of(&[("objects_line_of_sight", json!([line]))], Tops::Pointy).walls.len();
    assert_eq!(count(json!([xy(22.0, 31.0), xy(23.0, 31.0), xy(23.0, 32.0), xy(22.0, 32.0)])), 4);
    assert_eq!(count(json!([xy(22.0, 31.0), xy(23.0, 31.0), xy(23.0, 32.0), xy(24.0, 32.0)])), 3);
}

#[test]
fn portals_on_the_picture_or_its_edge_become_doors() {
    let portal = |x: f64, closed: bool| json!({ "bounds": [xy(x, 32.0), xy(x, 33.0)], "closed": closed });
    let portals = json!([portal(5.0, false), portal(24.0, true), portal(30.0, false), portal(30.5, true), {}]);
    let scene = import(&export(&[("portals", portals)]), Tops::Pointy).unwrap().scene;
    let ids: Vec<&str> = scene.terrain.seabed().doors.iter().map(|door| door.id.as_str()).collect();
    assert_eq!(ids, ["door1", "door2"]);
    assert_eq!(scene.setup.open_doors, ["door2"]);
}

#[test]
fn lights_on_the_picture_keep_their_range_and_colour() {
    let lamp = |x: f64| json!({ "position": xy(x, 33.0), "range": 4.5, "color": "80102030" });
    let seabed = seabed_of(&[("lights", json!([lamp(25.0), lamp(19.0)]))], Tops::Flat);
    let [light] = seabed.lights[..] else { panic!("{:?}", seabed.lights) };
    assert_eq!((light.at.hex, light.at.layer), (Hex::ZERO, 7));
    assert_eq!((light.radius, light.colour), (23, Colour([0x10, 0x20, 0x30])));
}

#[test]
fn a_named_or_damaged_picture_is_a_warning() {
    for (image, words) in [("hall.png", "`hall.png`"), ("", "no picture"), ("@@", "base64"), ("AAAA", "cannot")] {
        let loaded = import(&export(&[("image", json!(image))]), Tops::Pointy).unwrap();
        let [warning] = &loaded.warnings.0[..] else { panic!("{}", loaded.warnings) };
        assert!(warning.severity == Severity::Warning && warning.message.contains(words), "{warning}");
        assert!(loaded.scene.pictures.0.is_empty() && loaded.scene.terrain.seabed().backdrop.is_none());
    }
}

#[test]
fn faulty_json_is_refused_with_its_line_and_cause() {
    assert!(refusal("{\n\"resolution\": {},\n\"portals\": 3}").contains(":3: error: this is not a Universal VTT map"));
    assert!(refusal("{}").contains("missing field `resolution`"));
    assert!(refusal("{\"resolution\": {").contains("cut short"));
}

#[test]
fn maps_past_the_limits_are_refused() {
    let sized = |x: f64| refusal(&export(&[("resolution", json!({ "map_size": xy(x, 6.0) }))]));
    assert!([300.0, 1e30].into_iter().all(|width| sized(width).contains("from 1 to 200")));
    assert!([0.0, -4.0, 1e300].into_iter().all(|width| sized(width).contains("map_size")));

    let many = |key: &str, one: Value, count: usize| refusal(&export(&[(key, Value::Array(vec![one; count]))]));
    let (short, long) = (json!([xy(22.0, 31.0), xy(22.0, 32.0)]), json!([xy(21.0, 31.0), xy(29.5, 31.0)]));
    assert!(many("lights", json!({ "position": xy(25.0, 33.0), "range": 1 }), 1_001).contains("1001 lights"));
    assert!(many("portals", json!({ "bounds": short }), 2_001).contains("2001 doors"));
    assert!(many("line_of_sight", short, 50_001).contains("50001 wall segments"));
    assert!(many("line_of_sight", long, 26_000).contains("hexes of wall"));
}

#[test]
fn huge_numbers_do_no_harm() {
    let line = json!([xy(-1e308, 1e308), xy(1e308, -1e308), xy(25.0, 33.0), xy(1e30, 33.0), xy(-1e30, 31.0)]);
    let keys = [
        ("portals", json!([{ "bounds": line }])),
        ("line_of_sight", json!([line])),
        ("lights", json!([{ "position": xy(25.0, 33.0), "range": 1e30, "color": "ééééa" }])),
    ];
    let seabed = seabed_of(&keys, Tops::Pointy);
    assert!(seabed.walls.iter().flat_map(|wall| wall.ends()).all(|end| end.hex().length() < 12));
    assert_eq!((seabed.lights[0].radius, seabed.lights[0].colour), (u8::MAX, Colour::default()));
}

#[test]
fn a_picture_is_centred_upright_and_covered_by_its_map() {
    for tops in BOTH_TOPS {
        let scene = picture_scene("Reef", blank(4, 2), Feet(100), 6, tops).unwrap();
        let seabed = scene.terrain.seabed();
        let backdrop = seabed.backdrop.as_ref().unwrap();
        assert_near(on_screen(backdrop.left, tops), -10.0, -5.0);
        assert_near(on_screen(backdrop.right, tops), 10.0, -5.0);
        assert_eq!(shape_covering(backdrop, [4, 2], tops), Ok(seabed.shape));
        assert!(seabed.shape.hexes().count() < 300);

        let lattice = (-130..130).flat_map(|q| (-130..130).map(move |r| Point { q: q * 11, r: r * 11 }));
        for point in lattice.filter(|&point| on_screen(point, tops).abs().cmplt(Vec2::new(9.95, 4.95)).all()) {
            assert!(seabed.column(point.hex()).is_some(), "{point:?} is bare");
        }
    }
    for width in [0, -5, 2_000, i32::MAX] {
        assert!(backdrop_of_width(&blank(4, 2), Feet(width), Tops::Pointy).is_err());
    }
}

#[test]
fn aligning_puts_both_clicks_on_centres_by_the_least_turn() {
    let (left, right) = (Point { q: -500, r: -300 }, Point { q: 700, r: -290 });
    let backdrop = Backdrop { file: "reef.png".into(), left, right };
    // With the corners for clicks, the result shows where the clicks land.
    let moved = aligned(&backdrop, [left, right], 20).unwrap();
    assert_eq!(moved.left, Point::centre(moved.left.hex()));
    assert_eq!(moved.right - moved.left, Point::centre(Hex::new(20, 0)));
    assert_eq!(aligned(&moved, [moved.right, moved.left], 20).as_ref(), Ok(&moved));

    for (clicks, apart) in [([left, left], 3), ([left, right], 0), ([left, right], u32::MAX)] {
        assert!(aligned(&backdrop, clicks, apart).is_err());
    }
}

#[test]
fn white_is_shallow_and_black_is_deep() {
    let picture = picture_of(png(2, 2, |x, y| if (x, y) == (1, 0) { u16::MAX } else { 0 })).unwrap();
    for tops in BOTH_TOPS {
        let floors = depths_from(&picture, MapShape::oblong(9, 9, tops), Span::new(2, 12)).unwrap();
        assert_eq!(floors.len(), 81);
        for (hex, floor) in floors {
            let spot = on_screen(Point::centre(hex), tops);
            if spot.abs().min_element() > 0.6 {
                assert_eq!(floor, if spot.x > 0.0 && spot.y < 0.0 { 2 } else { 12 }, "at {spot}");
            }
        }
    }
}

#[test]
fn depths_keep_all_sixteen_bits() {
    let picture = picture_of(png(1, 1, |_, _| u16::MAX - 82)).unwrap();
    assert_eq!(depths_from(&picture, MapShape::round(0), Span::new(0, 8_000)), Ok(vec![(Hex::ZERO, 10)]));
}
