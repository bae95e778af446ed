//! A stroke of the raising brush, and the generators.

use fathom::battle::{Command, Request, Work};
use fathom::game::Game;
use fathom::generate::{Landscape, Recipe, generate};
use fathom::space::{Hex, MapShape, Tops};
use strum::VariantArray;

use crate::scenes::{ARMADA, OCEAN, TABLE};
use crate::{percentile, timed, typical};

/// Raises the middle of the map by so many feet. A long stroke would not fit in a typed line.
pub fn raise(game: &mut Game, radius: u32, by: i16) {
    let stroke = Work::Raise { hexes: Hex::ZERO.range(radius).collect(), by };
    game.send(&Request::Do(Command::Work(stroke))).expect("the stroke is accepted");
}

pub fn measure_brush() {
    for plan in [TABLE, ARMADA, OCEAN] {
        let (mut game, radius, mut by) = (plan.game(), plan.radius as u32 / 5, -5);
        let time = typical(|| {
            by = -by;
            raise(&mut game, radius, by);
        });
        println!("raising {} hexes on {}: {time:.2?}", Hex::ZERO.range(radius).len(), plan.name);
    }
}

/// The usual size, a large one, and ten times that.
pub fn measure_generators() {
    for (width, height) in [(30, 20), (60, 40), (190, 126)] {
        let shape = MapShape::oblong(width, height, Tops::Pointy);
        let time_of = |landscape| timed(|| generate(Recipe { shape, ..Recipe::usual(landscape, 1) })).1;
        let times: Vec<_> = Landscape::VARIANTS.iter().copied().map(time_of).collect();
        let (worst, slowest) =
            times.iter().zip(Landscape::VARIANTS).max_by_key(|(time, _)| **time).expect("there are some");
        let usual = percentile(times.clone(), 50);
        println!("generating {width} by {height} hexes: {usual:.2?}, at worst {worst:.2?} for {slowest}");
    }
}
