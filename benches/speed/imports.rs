//! Reading stat blocks and Universal VTT maps: a small lot, a large one, and ten times that.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use fathom::files::import::{read_stat_blocks, read_uvtt};
use fathom::game::Game;
use fathom::space::Tops;
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use crate::{scratch_folder, typical};

const STAT_BLOCK: &str = include_str!("../../tests/fixtures/lurker.txt");
const PIXELS_PER_SQUARE: u32 = 50;

pub fn measure_stat_blocks() {
    for count in [2, 20, 200] {
        let text = STAT_BLOCK.repeat(count);
        let time = typical(|| assert_eq!(read_stat_blocks(&text).expect("they are read").len(), count));
        println!("importing {count} stat blocks: {time:.2?}");
    }
}

/// Rooms of five squares by five, each with a door and a light.
fn export(width: u32, height: u32) -> String {
    let picture = RgbImage::from_fn(width * PIXELS_PER_SQUARE, height * PIXELS_PER_SQUARE, |x, y| {
        Rgb([(x ^ y) as u8, (x / 3) as u8, (y / 3) as u8])
    });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).expect("it is written to memory");
    let (mut walls, mut doors, mut lights) = (Vec::<Value>::new(), Vec::<Value>::new(), Vec::<Value>::new());
    for (left, top) in (0..width).step_by(5).flat_map(|left| (0..height).step_by(5).map(move |top| (left, top))) {
        let at = |x: u32, y: u32| json!({ "x": left + x, "y": top + y });
        walls.push(json!([at(0, 5), at(0, 0), at(4, 0)]));
        doors.push(json!({ "bounds": [at(4, 0), at(5, 0)], "closed": true }));
        lights.push(json!({ "position": at(2, 2), "range": 4 }));
    }
    let map = json!({
        "resolution": { "map_size": { "x": width, "y": height }, "pixels_per_grid": PIXELS_PER_SQUARE },
        "line_of_sight": walls,
        "portals": doors,
        "lights": lights,
        "image": BASE64_STANDARD.encode(png.into_inner()),
    });
    map.to_string()
}

pub fn measure_maps() {
    let folder = scratch_folder();
    for (width, height) in [(20, 15), (40, 30), (125, 95)] {
        let (path, text) = (folder.path().join("halls.dd2vtt"), export(width, height));
        std::fs::write(&path, &text).expect("the folder is writable");
        let time = typical(|| {
            let scene = read_uvtt(&path, 8, Tops::Pointy).expect("the map is read").scene;
            Game::new(&scene, 1).expect("the scene is valid")
        });
        println!("importing a map of {width} by {height} squares, {} kB: {time:.1?}", text.len() >> 10);
    }
}
