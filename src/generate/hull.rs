//! The outline of a boat. Along it, places are told by rib: 0 at the stern, and `BOW` at the bow.

use hexx::{Hex, Vec2};

use super::draft::Draft;

/// The width at each rib, as a share of the greatest.
const WIDTHS: [f32; 13] = [0.68, 0.83, 0.93, 0.98, 1.0, 1.0, 1.0, 0.98, 0.92, 0.8, 0.62, 0.36, 0.0];
pub(super) const BOW: f32 = 12.0;

#[derive(Clone, Copy)]
pub(super) struct Hull {
    pub middle: Vec2,
    /// One hex long.
    pub heading: Vec2,
    /// From the middle to the bow, and to the side.
    pub reach: f32,
    pub beam: f32,
}

impl Hull {
    /// As large as leaves water all round it on the stage.
    pub fn staged(draft: &Draft, heading: Vec2) -> Self {
        let stage = draft.frame.stage;
        let room = stage * Vec2::new(0.72, 0.55) / heading.abs().max(Vec2::splat(0.01));
        let reach = room.min_element().min(9.5);
        let beam = (reach * 0.33).min(stage.y * 0.45).max(1.3);
        Self { middle: draft.frame.place(Hex::ZERO), heading, reach, beam }
    }

    /// Whether it has space for more than the bare essentials.
    pub fn is_roomy(self) -> bool {
        self.reach > 6.0 && self.beam > 2.0
    }

    /// From the keel to the side.
    pub fn width(self, rib: f32) -> f32 {
        let rib = rib.clamp(0.0, BOW);
        let aft = (rib as usize).min(WIDTHS.len() - 2);
        self.beam * (WIDTHS[aft] + (WIDTHS[aft + 1] - WIDTHS[aft]) * (rib - aft as f32))
    }

    /// The place that is `aside` hexes from the keel at a rib.
    pub fn place(self, rib: f32, aside: f32) -> Vec2 {
        self.middle + self.heading * (2.0 * rib / BOW - 1.0) * self.reach + self.heading.perp() * aside
    }

    /// On its side: `side` is 1 or -1.
    pub fn rail(self, rib: f32, side: f32) -> Vec2 {
        self.place(rib, side * self.width(rib))
    }

    /// The inverse of `place`.
    fn locate(self, place: Vec2) -> (f32, f32) {
        let offset = place - self.middle;
        ((self.heading.dot(offset) / self.reach + 1.0) * BOW / 2.0, self.heading.perp_dot(offset))
    }

    /// Roughly how many hexes a place is outside it.
    pub fn gap(self, place: Vec2) -> f32 {
        let (rib, aside) = self.locate(place);
        let past_ends = (rib - BOW).max(-rib) * 2.0 * self.reach / BOW;
        past_ends.max(aside.abs() - self.width(rib))
    }

    /// The map's hexes inside it, each with its rib and how far aside it is.
    pub fn hexes(self, draft: &Draft) -> Vec<(Hex, f32, f32)> {
        let inside = |(hex, _): (Hex, f32)| {
            let place = draft.frame.place(hex);
            let (rib, aside) = self.locate(place);
            (self.gap(place) < 0.0).then_some((hex, rib, aside))
        };
        draft.disc(self.middle, self.reach + self.beam).into_iter().filter_map(inside).collect()
    }
}
