//! Seeded chance: single draws, and noise that varies smoothly over the map.

use fastnoise_lite::FastNoiseLite;
use hexx::Vec2;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(super) struct Luck(ChaCha8Rng);

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.0.random::<f32>()
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn sign(&mut self) -> f32 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, std::f32::consts::TAU)
    }

    /// Up to `most` each way.
    pub fn offset(&mut self, most: f32) -> Vec2 {
        Vec2::new(self.between(-most, most), self.between(-most, most))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    /// Its crests are about `wavelength` hexes apart.
    pub fn noise(&mut self, wavelength: f32) -> Noise {
        let mut source = FastNoiseLite::with_seed(self.0.random_range(0..1_000_000));
        source.set_frequency(Some(1.0 / wavelength));
        Noise { source, shift: self.offset(100.0) }
    }
}

pub(super) struct Noise {
    source: FastNoiseLite,
    /// Without it, every seed would give 0 at the middle of the map.
    shift: Vec2,
}

impl Noise {
    /// From -1 to 1.
    pub fn at(&self, place: Vec2) -> f32 {
        self.source.get_noise_2d(place.x + self.shift.x, place.y + self.shift.y)
    }

    pub fn along(&self, distance: f32) -> f32 {
        self.at(Vec2::new(distance, 0.0))
    }
}
