//! What a creature breathes and how it floats, which no stat block says outright.

use super::draft::Draft;
use super::fields::Label;
use super::phrases::kebab;
use crate::battle::{Breathes, Buoyancy, Subtype};

/// `line` is that of its type.
pub fn infer(draft: &mut Draft, line: usize) {
    let lists = [Label::Defences, Label::Qualities].into_iter().filter_map(|label| draft.field(label));
    let qualities = lists.map(|field| kebab(&field.text)).collect::<Vec<_>>().join(" ");
    let sheet = &mut draft.sheet;
    let is_elemental = sheet.kind == "elemental" || sheet.subtypes.iter().any(|subtype| subtype == "elemental");
    let swims = sheet.speed.swim > 0;
    let rules = [
        (matches!(sheet.kind.as_str(), "construct" | "undead"), sheet.kind.as_str(), Breathes::None),
        (sheet.con.0.is_none(), "Con -", Breathes::None),
        (is_elemental, "elemental", Breathes::None),
        (qualities.contains("no-breath"), "no breath", Breathes::None),
        (sheet.is(Subtype::Amphibious) || qualities.contains("amphibious"), "amphibious", Breathes::Both),
        (qualities.contains("water-breathing"), "water breathing", Breathes::Both),
        (qualities.contains("hold-breath"), "hold breath", Breathes::Air),
        (sheet.is(Subtype::Aquatic), "aquatic", Breathes::Water),
        (sheet.is(Subtype::Water), "water", Breathes::Both),
        (swims, "swim", Breathes::Air),
    ];
    let Some((_, sign, breathes)) = rules.into_iter().find(|rule| rule.0) else { return };
    let sign = sign.to_owned();
    let floats = swims && matches!(breathes, Breathes::Air | Breathes::Both) && !sheet.is_sea_born();
    sheet.breathes = Some(breathes);
    sheet.buoyancy = floats.then_some(Buoyancy::Neutral);
    let reason = match breathes {
        Breathes::None => "it is taken not to breathe",
        Breathes::Both => "it is taken to breathe both air and water",
        Breathes::Water => "it is taken to breathe only water",
        Breathes::Air => "it is taken to breathe only air",
    };
    draft.doubt(line, &sign, reason);
    if floats {
        draft.doubt(line, "swim", "it has a swim speed, so it is taken to have neutral buoyancy");
    }
}
