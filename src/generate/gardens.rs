//! The living landscapes: a coral reef and a kelp forest.

use hexx::{Hex, Vec2};

use super::draft::Draft;
use super::luck::Luck;
use super::relief::{Mound, layers, outcrops, ramp, rolling_floor};
use crate::battle::Area;
use crate::space::{Feet, Ground, PropKind, Span};

/// Coral heads on a shelf. Sand channels run between them to a drop-off, and an arch spans the widest.
pub(super) fn reef(draft: &mut Draft, luck: &mut Luck) {
    let stage = draft.frame.stage;
    let (bends, brink, grooves, swells) = (luck.noise(26.0), luck.noise(14.0), luck.noise(13.0), luck.noise(15.0));
    let lean = luck.between(-0.35, 0.35);
    let channel = |x: f32| Vec2::new(x, bends.along(x) * stage.y * 0.3);
    let off_channel = |place: Vec2| place.distance(channel(place.x));
    let past_brink = |place: Vec2| place.x - stage.x * (0.58 + 0.12 * brink.along(place.y)) - lean * place.y;
    let is_groove = |place: Vec2| grooves.at(place * Vec2::new(0.3, 1.0)).abs() < 0.16;
    let width = (stage.y * 0.3).min(1.7);
    let arch = channel(luck.between(-0.15, 0.15) * stage.x);
    draft.party.place = channel(draft.party.place.x);
    draft.foes.place = channel(draft.foes.place.x);

    let mut washed = Vec::new();
    for (hex, place) in draft.places() {
        let (past, swell) = (past_brink(place), swells.at(place));
        let fall = ramp(0.0, stage.x * 0.35, past) * (9.0 + 8.0 * draft.roughness);
        let shelf = draft.floor - 1 - layers(swell * 1.3 * draft.roughness);
        let (floor, ground) = if past > 0.0 {
            (shelf + 1 + layers(fall), if past < stage.x * 0.35 { Ground::Rock } else { Ground::Sand })
        } else if off_channel(place) < width || is_groove(place) {
            (draft.floor, Ground::Sand)
        } else if past > -1.5 || swell > 1.1 - draft.growth {
            (shelf, Ground::Coral)
        } else {
            (shelf, Ground::Sand)
        };
        draft.lay(hex, floor, ground);
        if off_channel(place) < width && place.x > arch.x {
            washed.push(hex);
        }
    }
    for centre in draft.scatter(luck, 5.2) {
        let radius = luck.between(1.4, 2.7);
        let ground = if luck.chance(0.3 + draft.growth) { Ground::Coral } else { Ground::Rock };
        if off_channel(centre) > width + radius * 0.8 && past_brink(centre) < -0.5 && !is_groove(centre) {
            let height = radius * (0.6 + 1.2 * draft.roughness);
            Mound { radius, height, ground, highest: 1 }.build(draft, luck, centre);
        }
    }
    build_arch(draft, arch, width);
    draft.stream(washed, Vec2::X, Feet(30));
    draft.strew(luck, &[PropKind::CoralFan, PropKind::CoralBrain], 0.06, |column| column.ground == Ground::Coral);
    draft.water.visibility = Some(Feet(120));
}

/// Across a channel that runs along x, with `gap` open on each side of the middle.
fn build_arch(draft: &mut Draft, middle: Vec2, gap: f32) {
    let crown = draft.floor - 3;
    for (hex, _) in draft.disc(middle, gap * 2.2) {
        let offset = (draft.frame.place(hex) - middle).abs();
        if offset.x < 1.0 && offset.y < gap {
            draft.lay(hex, draft.floor, Ground::Sand);
            draft.fill(hex, Span::new(crown, crown), Ground::Rock);
        } else if offset.x < 1.0 {
            draft.raise(hex, crown - 1, Ground::Rock);
        }
    }
}

/// Stands of kelp that are tallest at their hearts, with clearings of sand and boulders between.
pub(super) fn kelp_forest(draft: &mut Draft, luck: &mut Luck) {
    const STANDS: [(&str, i32); 3] = [("low kelp", 2), ("kelp", 5), ("giant kelp", 9)];
    rolling_floor(draft, luck, Ground::Sand, Ground::Sand);
    let (thickets, fringes) = (luck.noise(15.0), luck.noise(5.0));
    let glade = draft.frame.stage.y * 0.4;
    let slant = Vec2::new(0.0, luck.between(-glade, glade));
    draft.party.place += slant;
    draft.foes.place -= slant;
    outcrops(draft, luck, 2, |_| true);

    let mut stands: [Vec<Hex>; 3] = Default::default();
    for (hex, place) in draft.places() {
        // Something always grows between the two sides, and nothing where they start.
        let screen = 1.2 * ramp(glade * 1.2, 0.0, place.length());
        let clearing = 3.0 * ramp(glade * 1.3, glade * 0.4, draft.clearance(place));
        let vigour = thickets.at(place) + 0.25 * fringes.at(place) + draft.growth - 0.15 + screen - clearing;
        let is_rocky = draft.seabed.column(hex).is_some_and(|column| column.ground == Ground::Rock);
        if vigour > 0.6 || (vigour > 0.0 && !is_rocky) {
            let stand = ((vigour * 2.0) as usize).min(2);
            stands[stand].push(hex);
            draft.edit(hex, |column| column.ground = Ground::Kelp);
            if luck.chance(0.25 * stand as f32) {
                draft.prop(hex, PropKind::KelpTall);
            }
        }
    }
    for ((name, height), hexes) in STANDS.into_iter().zip(stands) {
        let span = Span::new((draft.floor - height).max(1), draft.floor + 3);
        draft.area(name, hexes, span, Area { conceals: true, ..Area::default() });
    }
    draft.strew(luck, &[PropKind::Boulder], 0.2, |column| column.ground == Ground::Rock);
    draft.strew(luck, &[PropKind::Boulder, PropKind::Starfish], 0.03, |column| column.ground == Ground::Sand);
    draft.drift(Vec2::X);
    draft.water.visibility = Some(Feet(70));
}
