//! The landscapes of the deep: a trench's wall, a field of vents and open water, and lights to see them by.

use hexx::{Hex, Vec2};

use super::draft::Draft;
use super::luck::Luck;
use super::relief::{Mound, layers, living, outcrops, rolling_floor};
use crate::battle::{Area, DamageType, Dice, Power, Save, Zone};
use crate::space::{Cell, Colour, Feet, Ground, Layer, PropKind, Span, Step};

/// The colours of living light.
pub(super) const GLOWS: [Colour; 3] =
    [Colour([0x5c, 0xf2, 0xd9]), Colour([0x6f, 0xb8, 0xff]), Colour([0xb9, 0x8c, 0xff])];
const EMBER: Colour = Colour([0xff, 0x8a, 0x3c]);

/// Ledges that step down from a plateau into the trench. The fight is on the widest, where water pours over its lip.
pub(super) fn trench_wall(draft: &mut Draft, luck: &mut Luck) {
    /// Where each ledge ends, as a share of the stage, and how far below the fight it lies.
    const LEDGES: [(f32, Layer); 5] = [(-0.7, -9), (-0.38, -5), (0.18, 0), (0.45, 7), (0.7, 15)];
    const BOTTOM: Layer = 28;
    let stage = draft.frame.stage;
    let (bays, swells, beds) = (luck.noise(30.0), luck.noise(12.0), luck.noise(7.0));
    let lips = LEDGES.map(|_| luck.noise(10.0));
    let bay = |x: f32| bays.along(x) * stage.y * 0.25;
    let chute = luck.between(-0.15, 0.15) * stage.x;
    draft.party.place.y = bay(draft.party.place.x) - stage.y * 0.1;
    draft.foes.place.y = bay(draft.foes.place.x) + stage.y * 0.2;

    let mut sinking = Vec::new();
    for (hex, place) in draft.places() {
        // A map that is wide enough shows the far wall too.
        let out = place.y - bay(place.x);
        let out = out.min(2.0 * stage.y + 16.0 - out) / stage.y;
        let wander = 0.06 + 0.16 * draft.roughness;
        let lip = |nth: usize| LEDGES[nth].0 + lips[nth].along(place.x) * wander;
        let ledge = (0..LEDGES.len()).find(|&nth| out < lip(nth));
        let below = ledge.map_or(BOTTOM, |nth| LEDGES[nth].1);
        let floor = draft.floor + below + layers(swells.at(place) * 1.2 * draft.roughness);
        let is_at_lip = ledge.is_some_and(|nth| out > lip(nth) - 0.2);
        let ground = if is_at_lip && beds.at(place) > 1.0 - 1.2 * draft.growth {
            living(Ground::Coral, floor)
        } else if is_at_lip || below > 0 {
            Ground::Rock
        } else {
            Ground::Sand
        };
        draft.lay(hex, floor, ground);
        if below == 0 && out < lip(1) + 0.2 && beds.at(place) < -0.3 {
            draft.fill(hex, Span::new(draft.floor - 4, draft.floor - 4), Ground::Rock);
        }
        if below > 0 && ((place.x - chute + 20.0).rem_euclid(40.0) - 20.0).abs() < stage.x * 0.22 {
            sinking.push(hex);
        }
    }
    draft.current(sinking, Span::new(draft.floor - 6, draft.floor + BOTTOM + 2), Step::DOWN, Feet(40));
    draft
        .strew(luck, &[PropKind::SeaPen, PropKind::Sponge], 0.1 * draft.growth, |column| column.ground == Ground::Rock);
    draft.strew(luck, &[PropKind::Boulder, PropKind::Bones], 0.025, |column| column.ground == Ground::Sand);
    draft.water.visibility = Some(Feet(90));
}

/// Chimneys on mounds of their own making, each in a rising plume that scalds.
pub(super) fn vent_field(draft: &mut Draft, luck: &mut Luck) {
    rolling_floor(draft, luck, Ground::Rock, Ground::Rock);
    let fissures = luck.noise(24.0);
    for (hex, place) in draft.places() {
        let off_fissure = fissures.at(place).abs();
        if off_fissure < 0.1 {
            draft.lay(hex, draft.floor_at(hex) + 1, Ground::Vent);
        } else if off_fissure > 0.6 {
            draft.lay(hex, draft.floor_at(hex), Ground::Sand);
        }
    }
    let mut chimneys = draft.scatter(luck, draft.frame.spacing(7.0, 120.0));
    chimneys.retain(|&place| draft.clearance(place) > 4.0 && place.length() > 4.5 && luck.chance(0.75));
    chimneys.push(Vec2::ZERO);

    let mut plumes = Vec::new();
    for place in chimneys {
        let hex = draft.nearest(place);
        let (centre, radius) = (draft.frame.place(hex), luck.between(1.8, 2.9).min(draft.frame.stage.y * 0.6));
        let top = (draft.floor - layers(luck.between(4.0, 5.0 + 4.0 * draft.roughness))).max(2);
        Mound { radius, height: 1.8, ground: Ground::Vent, highest: top + 1 }.build(draft, luck, centre);
        draft.raise(hex, top, Ground::Vent);
        draft.prop(hex, PropKind::Vent);
        draft.light(hex, top, 35, EMBER);
        plumes.extend(hex.range(1).filter(|&hex| draft.holds(hex)));
    }
    let (name, span) = ("scalding water", Span::new((draft.floor - 12).max(1), draft.floor + 4));
    let scald = Power {
        name: name.into(),
        damage: Some(Dice::new(2, 6)),
        damage_type: Some(DamageType::Fire),
        save: Some(Save::Fort),
        dc: Some(15),
        half: true,
        ..Power::default()
    };
    let rules = Area { temperature: Some(180), power: Some(scald.into()), ..Area::default() };
    draft.area(name, plumes.clone(), span, rules);
    draft.current(plumes, span, Step::UP, Feet(40));
    draft.strew(luck, &[PropKind::Tubeworms], 0.3 * draft.growth, |column| column.ground == Ground::Vent);
    draft.water.visibility = Some(Feet(70));
}

/// The fight is in mid-water, high above the floor.
pub(super) fn open_water(draft: &mut Draft, luck: &mut Luck) {
    let level = (draft.floor - 24).max(draft.floor / 4);
    draft.party.layers = Span::new(level, level);
    draft.foes.layers = Span::new(level + 2, level + 2);
    let weed = living(Ground::Kelp, draft.floor);
    rolling_floor(draft, luck, Ground::Sand, weed);
    outcrops(draft, luck, level + 5, |_| true);
    draft.drift(Vec2::from_angle(luck.angle()));
    if is_sunless(level) {
        scatter_glows(draft, luck, level);
    }
    draft.water.visibility = Some(Feet(160));
}

/// Below the sunlight, sees that both sides are lit, and the floor too if the landscape has few lights of its own.
pub(super) fn light_the_dark(draft: &mut Draft, luck: &mut Luck, starts: [Cell; 2]) {
    if is_sunless(draft.floor) && draft.seabed.lights.len() < 3 {
        scatter_glows(draft, luck, Span::ALL.bottom);
    }
    for start in starts {
        let is_lit = draft.seabed.lights.iter().any(|light| light.at.distance(start) <= Feet(15));
        if is_sunless(start.layer) && !is_lit {
            draft.light(start.hex, start.layer + 1, 30, GLOWS[0]);
        }
    }
}

fn is_sunless(layer: Layer) -> bool {
    Zone::at(Feet::of_cells(layer)) != Zone::Sunlight
}

/// About this layer, or on the floor where that is higher.
fn scatter_glows(draft: &mut Draft, luck: &mut Luck, layer: Layer) {
    let mut hexes: Vec<Hex> = vec![Hex::ZERO];
    hexes.extend(draft.scatter(luck, draft.frame.spacing(9.0, 100.0)).into_iter().map(|place| draft.frame.hex(place)));
    for hex in hexes {
        draft.light(hex, layer + layers(luck.between(-3.0, 3.0)), 30, luck.pick(&GLOWS));
    }
}
