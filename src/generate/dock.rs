//! A harbour: a stone quay with warehouses, wooden piers on pilings, and boats beside them.

use hexx::Vec2;

use super::draft::{Draft, Wish};
use super::hull::Hull;
use super::luck::Luck;
use super::relief::{ramp, rolling_floor};
use crate::space::{Colour, Feet, Ground, Layer, PropKind, Span};

/// The layer in which someone on the quay or a pier stands. A swimmer's head fits under the planks.
const QUAY: Layer = -2;
const PLANKS: Span = Span::new(QUAY + 1, QUAY + 1);
/// In hexes, from one pier to the next.
const BERTH: f32 = 12.0;

pub(super) fn dock(draft: &mut Draft, luck: &mut Luck) {
    let stage = draft.frame.stage;
    let edge = -stage.y * 0.45 + 0.8;
    let first = (stage.x * luck.between(-0.55, -0.35)).round() + 0.1;
    draft.party = Wish { place: Vec2::new(first, edge - 1.5), layers: Span::new(QUAY, QUAY) };
    draft.foes.place = Vec2::new(first + BERTH * 0.65, stage.y * 0.7);
    rolling_floor(draft, luck, Ground::Sand, Ground::Kelp);
    build_quay(draft, luck, edge);

    let berths = (draft.frame.half.x / BERTH) as i32 + 1;
    for nth in -berths..=berths {
        let root = Vec2::new(first + nth as f32 * BERTH, edge);
        let length = stage.y * luck.between(0.8, 1.1);
        if draft.holds(draft.frame.hex(root)) {
            build_pier(draft, luck, root, length);
        }
        if length > 5.0 && luck.chance(0.8) {
            moor_boat(draft, root + Vec2::new(BERTH / 2.0, 2.2));
        }
    }
    let cargo = [PropKind::Barrel, PropKind::Barrel, PropKind::Barrel, PropKind::Chest];
    draft.strew(luck, &cargo, 0.07, |column| column.top() == QUAY && column.ground != Ground::Kelp);
    let lost = [PropKind::Barrel, PropKind::Bones, PropKind::Anchor];
    draft.strew(luck, &lost, 0.015, |column| column.top() > 0);
    let fairway = draft.places().into_iter().filter(|(_, place)| place.y > edge + 4.0).map(|(hex, _)| hex).collect();
    draft.stream(fairway, Vec2::X, Feet(20));
    draft.water.visibility = Some(Feet(50));
}

fn build_quay(draft: &mut Draft, luck: &mut Luck, edge: f32) {
    let (shift, hills) = (luck.between(0.0, 9.0), luck.noise(16.0));
    for (hex, place) in draft.places() {
        let inland = edge - place.y;
        if inland > 12.0 {
            let rise = ramp(12.0, 18.0, inland) * (hills.at(place) + 1.0) * 2.0 * draft.roughness;
            draft.lay(hex, QUAY - rise as Layer, Ground::Kelp);
        } else if (3.6..9.0).contains(&inland) && (place.x + shift).rem_euclid(9.0) < 6.0 {
            draft.raise(hex, QUAY - 3, Ground::Wreck);
        } else if inland > 0.0 {
            draft.raise(hex, QUAY, Ground::Rock);
        }
    }
}

/// Straight out from the quay, with a wider head where there is room.
fn build_pier(draft: &mut Draft, luck: &mut Luck, root: Vec2, length: f32) {
    let is_long = length > 5.0;
    let (stem, head) = if is_long { (1.5, luck.pick(&[1.5, 2.5, 3.5])) } else { (1.0, 1.0) };
    for (hex, _) in draft.disc(root, length + head) {
        let offset = draft.frame.place(hex) - root;
        let width = if offset.y > length - 1.8 { head } else { stem };
        if (0.0..length).contains(&offset.y) && offset.x.abs() < width {
            draft.fill(hex, PLANKS, Ground::Wreck);
        }
    }
    let sides: &[f32] = if is_long { &[-0.9, 0.9] } else { &[0.0] };
    for nth in 0..(length / 3.0).ceil() as i32 {
        for &side in sides {
            let hex = draft.frame.hex(root + Vec2::new(side, length - 0.7 - 3.0 * nth as f32));
            if draft.seabed.column(hex).is_some_and(|column| !column.solids.is_empty()) {
                draft.raise(hex, QUAY, Ground::Wreck);
            }
        }
    }
    draft.light(draft.frame.hex(root + Vec2::Y * (length - 1.0)), QUAY - 1, 20, Colour::default());
}

/// It lies along the quay, low in the water.
fn moor_boat(draft: &mut Draft, place: Vec2) {
    let middle = draft.frame.place(draft.frame.hex(place));
    let hull = Hull { middle, heading: Vec2::X, reach: 2.8, beam: 1.15 };
    if [hull.place(0.0, 0.0), middle + Vec2::X * hull.reach].iter().all(|&end| draft.holds(draft.frame.hex(end))) {
        for (hex, _, _) in hull.hexes(draft) {
            draft.fill(hex, Span::new(0, 0), Ground::Wreck);
        }
    }
}
