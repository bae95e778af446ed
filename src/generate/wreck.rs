//! A sunken ship, upright on the seabed, with a breach in her side and air under her cabin's roof.

use hexx::Vec2;

use super::draft::Draft;
use super::hull::{BOW, Hull};
use super::luck::Luck;
use super::relief::{living, outcrops, rolling_floor};
use crate::space::{Colour, Door, Feet, Ground, PropKind, Span};

/// The ribs where the cabin ends, where the breach starts and ends, and where the deck that is left begins.
const BULKHEAD: f32 = 3.0;
const BREACH: [f32; 2] = [5.0, 7.0];
const FOREDECK: f32 = 9.0;
const GHOST_LIGHT: Colour = Colour([0x9d, 0xff, 0xc8]);

pub(super) fn wreck(draft: &mut Draft, luck: &mut Luck) {
    let hull = Hull::staged(draft, Vec2::from_angle(luck.between(-0.4, 0.4)));
    draft.party.place = hull.place(2.0, hull.beam + 3.0);
    draft.foes.place = hull.place(9.0, -hull.beam - 2.0);
    let weed = living(Ground::Kelp, draft.floor);
    rolling_floor(draft, luck, Ground::Sand, weed);
    outcrops(draft, luck, 2, |place| hull.gap(place) > 3.5);
    // The current has scoured a moat, which keeps the sand from burying the breach.
    for (hex, place) in draft.places() {
        if hull.gap(place) < 0.0 {
            draft.lay(hex, draft.floor, Ground::Wreck);
        } else if hull.gap(place) < 1.5 {
            draft.lay(hex, draft.floor + 1, Ground::Sand);
        }
    }
    build_sides(draft, hull);
    build_cabin(draft, hull);
    spill_cargo(draft, luck, hull);
    draft.drift(Vec2::Y);
    draft.water.visibility = Some(Feet(60));
}

fn wall(draft: &mut Draft, ends: [Vec2; 2], span: Span) {
    let ends = ends.map(|end| draft.frame.point(end));
    draft.seabed.add_wall(ends, span);
}

/// From the cabin's roof to the floor of the moat.
fn cabin_walls(draft: &Draft) -> Span {
    Span::new(draft.floor - 4, draft.floor + 1)
}

fn build_sides(draft: &mut Draft, hull: Hull) {
    let tall = cabin_walls(draft);
    let low = Span::new(draft.floor - 2, tall.bottom);
    wall(draft, [hull.rail(0.0, -1.0), hull.rail(0.0, 1.0)], tall);
    for rib in (0..BOW as i32).map(|rib| rib as f32) {
        for side in [-1.0, 1.0] {
            if side < 0.0 || !(BREACH[0]..BREACH[1]).contains(&rib) {
                wall(
                    draft,
                    [hull.rail(rib, side), hull.rail(rib + 1.0, side)],
                    if rib < BULKHEAD { tall } else { low },
                );
            }
        }
    }
    for (hex, rib, _) in hull.hexes(draft) {
        if rib > FOREDECK {
            draft.fill(hex, Span::new(low.top, low.top), Ground::Wreck);
        }
    }
}

fn build_cabin(draft: &mut Draft, hull: Hull) {
    let walls = cabin_walls(draft);
    let doorway = Span::new(draft.floor - 1, walls.bottom);
    let posts = [hull.place(BULKHEAD, -0.75), hull.place(BULKHEAD, 0.75)];
    wall(draft, [hull.rail(BULKHEAD, -1.0), posts[0]], walls);
    wall(draft, [posts[1], hull.rail(BULKHEAD, 1.0)], walls);
    wall(draft, posts, Span::new(walls.top, doorway.top - 1));
    let ends = posts.map(|post| draft.frame.point(post));
    draft.seabed.add_door(Door { id: "cabin".into(), ends, span: doorway });

    // One corner of the roof has fallen in, and the air has gone from around the hole.
    let hole = hull.rail(BULKHEAD, -1.0);
    for (hex, rib, _) in hull.hexes(draft) {
        let from_hole = if hull.is_roomy() { draft.frame.place(hex).distance(hole) } else { f32::MAX };
        if rib < BULKHEAD && from_hole > 2.2 {
            draft.fill(hex, Span::new(walls.top, walls.top), Ground::Wreck);
        }
        if rib < BULKHEAD && from_hole > 3.3 {
            draft.edit(hex, |column| column.pockets.push(Span::new(walls.top + 1, doorway.top - 1)));
        }
    }
    let middle = draft.frame.hex(hull.place(BULKHEAD / 2.0, 0.0));
    draft.prop(middle, PropKind::Chest);
    draft.prop(draft.frame.hex(hull.place(1.0, hull.beam * 0.45)), PropKind::Bell);
    draft.light(middle, draft.floor - 1, 20, GHOST_LIGHT);
}

fn spill_cargo(draft: &mut Draft, luck: &mut Luck, hull: Hull) {
    use PropKind::{Anchor, Barrel, Bones, Cannon, Chest};
    draft.prop(draft.nearest(hull.place(BOW + 1.0, -1.5)), Anchor);
    for (hex, rib, aside) in hull.hexes(draft) {
        let is_by_side = aside.abs() > hull.width(rib) - 1.0;
        if rib > BULKHEAD && luck.chance(if is_by_side { 0.25 } else { 0.12 }) {
            draft.prop(hex, luck.pick(if is_by_side { &[Cannon, Cannon, Barrel] } else { &[Barrel, Barrel, Bones] }));
        }
    }
    let spill = hull.rail(BREACH[0].midpoint(BREACH[1]), 1.0) + hull.heading.perp() * hull.beam * 0.7;
    for (hex, share) in draft.disc(spill, hull.beam * 1.4) {
        if luck.chance(0.5 - 0.45 * share) {
            draft.prop(hex, luck.pick(&[Barrel, Barrel, Barrel, Chest, Cannon, Bones]));
        }
    }
    // Her mast lies where it fell.
    let foot = hull.place(5.0, -hull.beam - 1.5);
    let tip = foot - hull.heading.rotate(Vec2::from_angle(luck.between(0.3, 0.8))) * hull.reach * 0.6;
    for hex in draft.frame.hex(foot).line_to(draft.frame.hex(tip)) {
        draft.edit(hex, |column| column.ground = Ground::Wreck);
    }
    draft.strew(luck, &[Barrel, Bones], 0.006, |column| column.ground == Ground::Sand);
}
