//! The landforms that many landscapes share.

use hexx::Vec2;

use super::draft::Draft;
use super::luck::Luck;
use crate::space::{Feet, Ground, Layer};

/// Below this, too little light arrives for kelp or a coral garden.
const DEEPEST_GARDEN: Layer = Feet(300).cells();

/// From 0 to 1 as `value` goes from `from` to `to`.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// To the nearest whole layer.
pub(super) fn layers(height: f32) -> Layer {
    height.round() as Layer
}

/// What grows at a depth: `garden` where it can, and otherwise nothing on bare rock.
pub(super) fn living(garden: Ground, floor: Layer) -> Ground {
    if floor <= DEEPEST_GARDEN { garden } else { Ground::Rock }
}

/// Covers the map with low swells, rocky on their crests, and with patches of `patches` as growth allows.
pub(super) fn rolling_floor(draft: &mut Draft, luck: &mut Luck, plain: Ground, patches: Ground) {
    let (swells, ripples, beds) = (luck.noise(24.0), luck.noise(9.0), luck.noise(13.0));
    for (hex, place) in draft.places() {
        let rise = swells.at(place) + 0.3 * ripples.at(place);
        let floor = draft.floor - layers(rise * (0.5 + 2.0 * draft.roughness));
        let ground = if beds.at(place) > 1.0 - draft.growth {
            patches
        } else if rise > 1.0 - 0.6 * draft.roughness {
            Ground::Rock
        } else {
            plain
        };
        draft.lay(hex, floor.max(2), ground);
    }
}

/// A dome on the floor.
pub(super) struct Mound {
    pub radius: f32,
    /// In layers.
    pub height: f32,
    pub ground: Ground,
    /// It is flattened at this layer.
    pub highest: Layer,
}

impl Mound {
    pub fn build(&self, draft: &mut Draft, luck: &mut Luck, centre: Vec2) {
        let base = draft.floor_at(draft.frame.hex(centre));
        for (hex, share) in draft.disc(centre, self.radius) {
            let rise = self.height * (1.0 - share * share) + luck.between(0.1, 0.7);
            draft.raise(hex, (base - layers(rise)).max(self.highest), self.ground);
        }
    }
}

/// Knolls of rock to hide behind, as many and as tall as the roughness asks, clear of the starts.
pub(super) fn outcrops(draft: &mut Draft, luck: &mut Luck, highest: Layer, suits: impl Fn(Vec2) -> bool) {
    for centre in draft.scatter(luck, 7.0) {
        let radius = luck.between(1.2, 2.5);
        let height = radius * (0.6 + 1.4 * draft.roughness);
        if luck.chance(1.3 * draft.roughness) && draft.clearance(centre) > radius + 2.0 && suits(centre) {
            Mound { radius, height, ground: Ground::Rock, highest }.build(draft, luck, centre);
        }
    }
}
