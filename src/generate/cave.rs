//! A sea cave: a mouth in a cliff, and chambers joined by winding tunnels.

use std::f32::consts::{PI, TAU};

use hexx::{Hex, Vec2};

use super::deep::GLOWS;
use super::draft::Draft;
use super::luck::{Luck, Noise};
use super::relief::{layers, living, rolling_floor};
use crate::space::{Colour, Column, Feet, Ground, PropKind, Span};

/// Layers above the floor. The ceiling is level, so that one cutaway lifts the whole roof.
const HEADROOM: i32 = 3;
const CLIFF: i32 = 7;
const DAYLIGHT: Colour = Colour([0xb8, 0xf0, 0xff]);

#[derive(Clone, Copy)]
struct Chamber {
    centre: Vec2,
    radius: f32,
}

pub(super) fn sea_cave(draft: &mut Draft, luck: &mut Luck) {
    let stage = draft.frame.stage;
    let chamber = |x: f32, y: f32, size: f32| Chamber {
        centre: draft.frame.place(draft.nearest(stage * Vec2::new(x, y))),
        radius: (stage.y * size).max(1.2),
    };
    let porch = chamber(-0.42, luck.between(0.0, 0.35), 0.3);
    let hall = chamber(0.36, luck.between(-0.4, -0.2), 0.44);
    let grotto = chamber(luck.between(0.55, 0.75), 0.6, 0.25);
    let face = porch.centre.x - porch.radius - stage.x * 0.06;
    draft.party.place = porch.centre;
    draft.foes.place = hall.centre;
    draft.party.layers.top = draft.floor - HEADROOM;
    draft.foes.layers = draft.party.layers;
    raise_cliff(draft, luck, face);

    let mut chambers = vec![porch, hall, grotto];
    let spacing = draft.frame.spacing(7.0, 80.0);
    let mut sites = draft.scatter(luck, spacing);
    // Working outward keeps every tunnel short.
    sites.sort_by_key(|site| site.length() as i32);
    for centre in sites {
        let radius = spacing * luck.between(0.22, 0.36);
        let is_apart = |other: &Chamber| other.centre.distance(centre) > other.radius + radius + 2.0;
        if centre.x > face + radius + 3.0 && chambers.iter().all(is_apart) {
            chambers.push(Chamber { centre, radius });
        }
    }

    let (lumps, outside) = (luck.noise(6.0), Vec2::new(face - 3.0, porch.centre.y));
    let mouth = tunnel(draft, luck, &lumps, [outside, porch.centre], 1.6);
    for (nth, chamber) in chambers.iter().enumerate() {
        hollow(draft, &lumps, *chamber);
        let mut earlier = chambers[..nth].to_vec();
        earlier.sort_by_key(|other| other.centre.distance(chamber.centre) as i32);
        // A second way in lets either side flank.
        let ways = if nth > 2 && luck.chance(0.6) { 2 } else { 1 };
        for other in earlier.into_iter().take(ways) {
            tunnel(draft, luck, &lumps, [other.centre, chamber.centre], 1.05);
        }
    }
    trap_air(draft, grotto);
    for chamber in &chambers {
        draft.light(draft.frame.hex(chamber.centre), draft.floor, 25, luck.pick(&GLOWS));
    }
    draft.light(draft.nearest(outside), draft.floor - HEADROOM, 35, DAYLIGHT);
    draft.stream(mouth, Vec2::X, Feet(20));

    let is_inside = |column: &Column| !column.solids.is_empty();
    draft.strew(luck, &[PropKind::SeaPen, PropKind::Anemone, PropKind::Sponge], 0.15 * draft.growth, is_inside);
    draft.strew(luck, &[PropKind::Boulder, PropKind::Boulder, PropKind::Bones], 0.05, is_inside);
    draft.water.visibility = Some(Feet(80));
    draft.water.dark = true;
}

/// Solid rock everywhere past `face`.
fn raise_cliff(draft: &mut Draft, luck: &mut Luck, face: f32) {
    let weed = living(Ground::Kelp, draft.floor);
    rolling_floor(draft, luck, Ground::Sand, weed);
    let (bays, crags) = (luck.noise(11.0), luck.noise(12.0));
    for (hex, place) in draft.places() {
        if place.x > face + bays.along(place.y) {
            let top = draft.floor - CLIFF - layers((crags.at(place) + 1.0) * draft.roughness);
            draft.raise(hex, top.max(1), Ground::Rock);
        }
    }
}

/// Digs out a chamber, and gives its hexes. Its middle hex and the six around are always among them.
fn hollow(draft: &mut Draft, lumps: &Noise, chamber: Chamber) -> Vec<Hex> {
    let mut dug = Vec::new();
    let ragged = 0.15 + 0.3 * draft.roughness;
    for (hex, _) in draft.disc(chamber.centre, chamber.radius * (1.0 + ragged)) {
        let place = draft.frame.place(hex);
        let lump = lumps.at(place);
        if place.distance(chamber.centre) < (chamber.radius * (1.0 + ragged * lump)).max(1.01) {
            let span = Span::new(draft.floor - HEADROOM, draft.floor + i32::from(lump > 1.0 - draft.roughness));
            draft.edit(hex, |column| {
                column.carve(span);
                column.ground = Ground::Sand;
            });
            dug.push(hex);
        }
    }
    dug
}

fn tunnel(draft: &mut Draft, luck: &mut Luck, lumps: &Noise, [from, to]: [Vec2; 2], radius: f32) -> Vec<Hex> {
    let (bow, wiggle) = (luck.between(-0.12, 0.12), luck.sign() * luck.between(0.08, 0.16));
    let steps = (from.distance(to) * 2.0) as i32 + 1;
    let mut dug = Vec::new();
    for step in 0..=steps {
        let gone = step as f32 / steps as f32;
        let swerve = (to - from).perp() * (bow * (gone * PI).sin() + wiggle * (gone * TAU).sin());
        let centre = draft.frame.place(draft.nearest(from.lerp(to, gone) + swerve));
        dug.extend(hollow(draft, lumps, Chamber { centre, radius }));
    }
    dug
}

/// A dome above the ceiling. It overshoots the chamber, which leaves a ledge to rest on.
fn trap_air(draft: &mut Draft, grotto: Chamber) {
    let air = Span::new(draft.floor - HEADROOM - 2, draft.floor - HEADROOM - 1);
    let mut hoard = draft.frame.hex(grotto.centre);
    for (hex, _) in draft.disc(grotto.centre + Vec2::X * 0.8, grotto.radius + 0.3) {
        draft.edit(hex, |column| {
            column.carve(air);
            column.pockets.push(air);
        });
        if draft.floor_at(hex) == air.bottom {
            hoard = hex;
        }
    }
    draft.prop(hoard, PropKind::Chest);
}
