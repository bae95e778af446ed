//! Where land meets water: a shore and a river. On dry land, kelp's green stands for turf.

use std::f32::consts::TAU;

use hexx::{Hex, Vec2};

use super::draft::{Draft, Wish};
use super::luck::Luck;
use super::relief::{Mound, layers, outcrops, ramp};
use crate::space::{Feet, Ground, PropKind, Span};

/// A beach along a bay, with shallows and rocks. The party starts on the sand.
pub(super) fn shore(draft: &mut Draft, luck: &mut Luck) {
    let stage = draft.frame.stage;
    let (bays, swells, beds) = (luck.noise(30.0), luck.noise(11.0), luck.noise(10.0));
    let waterline = |x: f32| stage.y * (0.22 * bays.along(x) - 0.25);
    // As a share of the stage: negative on land.
    let offshore = |place: Vec2| (place.y - waterline(place.x)) / stage.y;
    let (party, foes) = (draft.party.place.x, draft.foes.place.x * 0.6);
    draft.party = Wish { place: Vec2::new(party, waterline(party) - 2.0), layers: Span::new(-2, -1) };
    draft.foes.place = Vec2::new(foes, waterline(foes) + stage.y * 0.7);

    let mut longshore = Vec::new();
    for (hex, place) in draft.places() {
        let (out, swell) = (offshore(place), swells.at(place) * draft.roughness);
        let is_overgrown = beds.at(place) > 1.0 - 1.3 * draft.growth;
        let inland = -out * stage.y + 1.5 * swell;
        let (floor, ground) = if out < 0.0 {
            let is_turf = inland > 4.0 && beds.at(place) > 0.3 - 2.0 * draft.growth;
            let dunes = layers(ramp(3.0, 10.0, inland) * (2.0 + swell));
            (-1 - dunes, if is_turf { Ground::Kelp } else { Ground::Sand })
        } else if out < 0.28 {
            (0, Ground::Sand)
        } else {
            let floor = 1 + layers(ramp(0.28, 1.1, out) * ((draft.floor - 1) as f32 + 1.5 * swell));
            (floor.max(1), if is_overgrown && out > 0.45 { Ground::Kelp } else { Ground::Sand })
        };
        draft.lay(hex, floor, ground);
        if out > 0.8 {
            longshore.push(hex);
        }
        draft.edit(hex, |column| column.shallows = (0.0..0.14).contains(&out));
    }
    outcrops(draft, luck, -3, |place| offshore(place) > -0.3);
    // A spit of rock closes one end of the bay.
    let root = stage.x * luck.between(0.7, 0.9);
    for nth in 0..3 {
        let centre = Vec2::new(root, waterline(root) + nth as f32 * stage.y * 0.22) + luck.offset(0.7);
        let radius = stage.y * luck.between(0.18, 0.28);
        Mound { radius, height: 2.5, ground: Ground::Rock, highest: -3 }.build(draft, luck, centre);
    }
    for (hex, _) in draft.places() {
        draft.edit(hex, |column| column.shallows &= column.floor == 0);
    }
    draft.stream(longshore, Vec2::X, Feet(25));
    draft.strew(luck, &[PropKind::Boulder], 0.2, |column| column.ground == Ground::Rock);
    let flotsam = [PropKind::Shell, PropKind::Shell, PropKind::Starfish, PropKind::Barrel];
    draft.strew(luck, &flotsam, 0.04, |column| column.floor == -1 && column.ground == Ground::Sand);
    draft.water.visibility = Some(Feet(80));
}

/// A channel that meanders between banks, with a current that follows each bend.
pub(super) fn river(draft: &mut Draft, luck: &mut Luck) {
    let stage = draft.frame.stage;
    let scale = (draft.frame.half.y / stage.y).clamp(1.0, 4.0);
    let (wander, swells, beds) = (luck.noise(40.0 * scale), luck.noise(12.0), luck.noise(8.0));
    let (wavelength, phase) = (luck.between(22.0, 28.0) * scale, luck.angle());
    let course = |x: f32| stage.y * scale * (0.42 * (x * TAU / wavelength + phase).sin() + 0.12 * wander.along(x));
    let downstream = |x: f32| Vec2::new(1.0, course(x + 0.5) - course(x - 0.5)).normalize();
    let width = (stage.y * 0.34 * scale.sqrt()).max(1.7);
    // In widths of the channel, measured square to the flow.
    let aside = |place: Vec2| (place.y - course(place.x)).abs() * downstream(place.x).x / width;
    let start = |x: f32| Wish { place: Vec2::new(x, course(x)), layers: Span::new(1, draft.floor - 1) };
    let (party, foes) = (start(-stage.x.min(5.0)), start(stage.x.min(5.0)));
    (draft.party, draft.foes) = (party, foes);

    let mut reaches: Vec<(Hex, Vec<Hex>)> = Hex::NEIGHBORS_COORDS.map(|step| (step, Vec::new())).into();
    for (hex, place) in draft.places() {
        let (out, swell) = (aside(place), swells.at(place) * draft.roughness);
        let is_overgrown = beds.at(place) > 0.6 - 2.0 * draft.growth;
        let bank = out + 0.3 * swell;
        let (floor, ground) = if out < 1.0 {
            let floor = 1 + layers((1.0 - out * out) * ((draft.floor - 1) as f32 + swell));
            (floor.max(1), if swell > 0.2 { Ground::Rock } else { Ground::Sand })
        } else if bank < 1.3 {
            (0, if beds.at(place) > 1.0 - draft.growth { Ground::Kelp } else { Ground::Sand })
        } else {
            let rise = layers(ramp(1.6, 3.5, bank) * (1.2 + 2.0 * swell).max(0.0));
            (-1 - rise, if is_overgrown && bank > 1.6 { Ground::Kelp } else { Ground::Sand })
        };
        draft.lay(hex, floor, ground);
        draft.edit(hex, |column| column.shallows = floor == 0 && bank > 1.15);
        let step = draft.frame.step(downstream(place.x));
        if let Some((_, hexes)) = reaches.iter_mut().find(|reach| reach.0 == step && floor > 0) {
            hexes.push(hex);
        }
    }
    outcrops(draft, luck, -4, |place| aside(place) > 1.0 + 2.5 / width);
    // Single rocks break the stream, and can never dam it.
    for place in draft.scatter(luck, 4.0) {
        if aside(place) < 1.0 && draft.clearance(place) > 3.0 && luck.chance(draft.roughness) {
            let hex = draft.frame.hex(place);
            draft.raise(hex, -1, Ground::Rock);
            draft.edit(hex, |column| column.shallows = false);
            draft.prop(hex, PropKind::Boulder);
        }
    }
    for (step, hexes) in reaches {
        draft.stream(hexes, draft.frame.direction(step), Feet(35));
    }
    draft.strew(luck, &[PropKind::Boulder], 0.025, |column| column.floor < 0);
    draft.water.visibility = Some(Feet(30));
    draft.water.murky = true;
    draft.water.temperature = Some(60);
}
