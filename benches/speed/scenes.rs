//! The benchmarks' scenes, generated from a seed.

use std::path::{Path, PathBuf};

use fathom::battle::Scene;
use fathom::files::parse_scene;
use fathom::game::Game;
use fathom::space::{Hex, MapShape};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Plan {
    pub name: &'static str,
    pub radius: i32,
    creatures: usize,
    walls: usize,
    lights: usize,
    /// Layers from the highest floor to the deepest.
    relief: f32,
    is_dark: bool,
    has_sharks: bool,
}

pub const TABLE: Plan = Plan {
    name: "Table",
    radius: 20,
    creatures: 20,
    walls: 40,
    lights: 6,
    relief: 14.0,
    is_dark: false,
    has_sharks: true,
};
pub const ARMADA: Plan =
    Plan { name: "Armada", radius: 50, creatures: 200, walls: 1_000, lights: 100, relief: 50.0, ..TABLE };
/// By day the sun outshines every light, so only here do they decide what is seen.
pub const NIGHT: Plan = Plan { name: "Armada at night", is_dark: true, ..ARMADA };
/// Ten times Armada, on the widest map there is. Among so many walls, some large body would not fit.
pub const OCEAN: Plan = Plan {
    name: "Ocean",
    radius: MapShape::WIDEST_RADIUS,
    creatures: 2_000,
    walls: 10_000,
    lights: 1_000,
    has_sharks: false,
    ..ARMADA
};
const PARTY: usize = 6;
const WALL_RUN: usize = 5;

/// Set `SEED` to try terrain that nothing was tuned on.
pub fn generator() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number")))
}

impl Plan {
    pub fn text(&self) -> String {
        let mut luck = generator();
        let shape = MapShape::round(self.radius);
        let waves: Vec<[f32; 3]> =
            (0..6).map(|_| [0.16, 0.16, 3.0].map(|most: f32| luck.random_range(-most..most))).collect();
        let swell = |hex: Hex| {
            waves.iter().map(|[q, r, phase]| (q * hex.x as f32 + r * hex.y as f32 + phase).sin()).sum::<f32>()
        };
        let (low, high) =
            shape.hexes().map(swell).fold((f32::MAX, f32::MIN), |(low, high), next| (low.min(next), high.max(next)));
        let floor = |hex| 5 * (4.0 + (swell(hex) - low) / (high - low) * self.relief).round() as i32;
        let ground = |hex| ["c", "s", "k", "s", "s", "r", "s"][((swell(hex) - low) / (high - low) * 6.99) as usize];
        let block = |word: &dyn Fn(Hex) -> String| {
            shape
                .rows()
                .into_iter()
                .map(|row| row.into_iter().map(word).collect::<Vec<_>>().join(" ") + "\n")
                .collect::<String>()
        };
        let (floors, grounds) = (block(&|hex| floor(hex).to_string()), block(&|hex| ground(hex).into()));
        let mut text = format!(
            "name = '{}'\n[map]\nradius = {}\nfloors = '''\n{floors}'''\ngrounds = '''\n{grounds}'''\n[water]\nvisibility = 120\n\
             dark = {}\n[[current]]\naround = [0, 0]\nradius = {}\ndepth = [0, 20]\ntoward = [1, 0, 0]\n\
             [[door]]\nid = 'gate'\nbetween = [[0, 8], [1, 8]]\n",
            self.name,
            self.radius,
            self.is_dark,
            self.radius / 3,
        );

        let mut hexes: Vec<Hex> = Hex::ZERO.range(self.radius as u32 - 3).collect();
        for _ in 0..self.walls / WALL_RUN {
            let hex = *hexes.choose(&mut luck).expect("the map has hexes");
            let (mut point, heading) = ([hex.x as f32 + 0.4, hex.y as f32 + 0.3], luck.random_range(0.0..6.3_f32));
            let mut points = vec![point];
            for _ in 0..WALL_RUN {
                let turn = heading + luck.random_range(-0.5..0.5);
                point = [point[0] + turn.cos(), point[1] + turn.sin()];
                points.push(point);
            }
            text += &format!("[[wall]]\npoints = {points:?}\ndepth = [{}, {}]\n", floor(hex) - 15, floor(hex) + 30);
        }
        hexes.shuffle(&mut luck);
        for hex in &hexes[..self.lights] {
            text += &format!("[[light]]\nat = [{}, {}, {}]\n", hex.x, hex.y, floor(*hex) - 10);
        }
        let others = hexes.iter().copied().filter(|hex| hex.length() > 3);
        for (number, hex) in Hex::ZERO.ring(2).step_by(2).take(PARTY).chain(others).take(self.creatures).enumerate() {
            let (kind, depth) = match number {
                ..PARTY => ("side = 'party'\nswim = 8\neffects = ['water-breathing']", floor(hex) - 10),
                _ if self.has_sharks && number % 10 == 0 => (
                    "name = 'Shark'\nsize = 'large'\nsubtypes = ['aquatic']\nspeed = { swim = 60 }",
                    (floor(hex) - 45).max(0),
                ),
                _ if number % 4 == 0 => ("name = 'Pirate'\nswim = 5\neffects = ['life-bubble']", floor(hex) - 15),
                _ => ("name = 'Sahuagin'\nsubtypes = ['aquatic']\nspeed = { land = 30, swim = 60 }", floor(hex) - 10),
            };
            text += &format!(
                "[[creature]]\nid = 'c{number}'\nat = [{}, {}, {depth}]\nhp = 5000\n{kind}\n\
                 attacks = [{{ name = 'spear', bonus = 5, damage = '1d8+2', type = 'piercing' }}]\n",
                hex.x, hex.y,
            );
        }
        text
    }

    pub fn write_into(&self, folder: &Path) -> PathBuf {
        let path = folder.join(self.name).with_extension("toml");
        std::fs::write(&path, self.text()).expect("the folder is writable");
        path
    }

    pub fn scene(&self) -> Scene {
        parse_scene(self.name, &self.text()).unwrap_or_else(|problems| panic!("{problems}")).scene
    }

    pub fn game(&self) -> Game {
        Game::new(&self.scene(), 1).expect("the scene is valid")
    }
}
