//! The reach of a 120 ft swim in three dimensions, against hexx's flat field of movement.

use fathom::files::parse_scene;
use fathom::game::Game;
use fathom::rules::movement::Reach;
use hexx::Hex;
use hexx::algorithms::field_of_movement;

use crate::median;

const OPEN_WATER: &str = "
    map = { radius = 50, floor = 600 }
    creature = [{ id = 'shark', at = [0, 0, 300], subtypes = ['aquatic'], speed = { swim = 60 } }]";

pub fn measure() {
    let mut game =
        Game::new(&parse_scene("open water", OPEN_WATER).expect("it is valid").scene, 1).expect("it is valid");
    game.send_line("start");
    let shark = game.battle().active().expect("the fight has begun");
    let (ours, flat) = (|| Reach::of(game.battle(), shark), || field_of_movement(Hex::ZERO, 24, |_| Some(0)));
    let (time, cells) = (median(51, ours), ours().flood.cells_reached());
    let [rate, baseline] =
        [(cells, time), (flat().len(), median(201, flat))].map(|(cells, time)| cells as f64 / time.as_secs_f64() / 1e6);
    println!(
        "reach: {cells} cells in {time:.2?} (target 8 ms), {rate:.1} M cells/s, hexx {baseline:.1} M: {:.1}x, target 2x",
        rate / baseline
    );
}
