//! Damage reduction, resistances, immunities, weaknesses and armor.

use super::draft::Draft;
use super::fields::{Field, Label};
use super::phrases::{group, items, kebab, number, pattern, split, without_asides};
use super::weapons::damage_types_in;
use crate::battle::{Armor, Reduction, Subtype};

/// The start of a word in a stat block, and the rules' name for what it stops.
const IMMUNITIES: [(&str, &str); 15] = [
    ("bleed", "bleeding"),
    ("blind", "blinded"),
    ("confus", "confused"),
    ("critical", "critical"),
    ("daze", "dazed"),
    ("deaf", "deafened"),
    ("exhaust", "exhausted"),
    ("fatigue", "fatigued"),
    ("fear", "fear"),
    ("nause", "nauseated"),
    ("paraly", "paralyzed"),
    ("sicken", "sickened"),
    ("sleep", "sleeping"),
    ("stagger", "staggered"),
    ("stun", "stunned"),
];

const MINDLESS: &str = "confused dominated fascinated fear";
const LIFELESS: &str = "bleeding confused dominated exhausted fascinated fatigued fear paralyzed sleeping stunned";

/// Phrases that stand for several immunities.
const BUNDLES: [(&str, &str); 8] = [
    ("amorphous", "critical"),
    ("construct-traits", LIFELESS),
    ("elemental-traits", "bleeding critical paralyzed sleeping stunned"),
    ("mind-affecting", MINDLESS),
    ("ooze-traits", "critical paralyzed sleeping stunned"),
    ("plant-traits", "confused dominated fascinated fear paralyzed sleeping stunned"),
    ("swarm-traits", SWARMING),
    ("undead-traits", LIFELESS),
];
const SWARMING: &str = "critical grapple shove trip";

pub fn read(draft: &mut Draft) {
    if let Some(field) = draft.field(Label::Dr) {
        reduction(draft, field);
    }
    if let Some(field) = draft.field(Label::Resist) {
        resistances(draft, field);
    }
    if let Some(field) = draft.field(Label::Sr) {
        draft.remind(field, "spell resistance", &field.text);
    }
    if let Some(field) = draft.field(Label::Weaknesses) {
        weaknesses(draft, field);
    }
    immunities(draft);
    armor(draft);
}

fn reduction(draft: &mut Draft, field: &Field) {
    let reduction = pattern!(r"^(\d+) ?/ ?([a-z ]*(?:, (?:or |and )?[a-z][a-z ]*)*)");
    let parts = reduction.captures(&field.text).and_then(|found| Some((number(group(&found, 1))?, group(&found, 2))));
    let Some((amount, weaknesses)) = parts else {
        draft.leave(field, &field.text);
        return;
    };
    let weaknesses = weaknesses.to_lowercase();
    let unless = split(&weaknesses, pattern!(r",|\b(?:or|and|none|dr)\b")).into_iter().map(kebab).collect();
    draft.sheet.dr = Some(Reduction { amount, unless });
    if weaknesses.contains(" and ") {
        draft.doubt_field(field, "any one of these overcomes it here, though the block asks for all");
    }
    draft.leave(field, &reduction.replace(&field.text, ""));
}

fn resistances(draft: &mut Draft, field: &Field) {
    // `acid and cold 10` gives both.
    let resistance = pattern!(r"([a-z][a-z ,]*)(\d+)");
    for found in resistance.captures_iter(&field.text) {
        let kinds = damage_types_in(group(&found, 1));
        match number::<u8>(group(&found, 2)).filter(|_| !kinds.is_empty()) {
            Some(amount) => draft.sheet.resist.extend(kinds.into_iter().map(|kind| (kind, amount))),
            None => draft.leave(field, group(&found, 0)),
        }
    }
    draft.leave(field, &resistance.replace_all(&field.text, ""));
}

fn weaknesses(draft: &mut Draft, field: &Field) {
    let mut is_in_list = false;
    for item in items(&field.text) {
        let kinds = damage_types_in(&without_asides(item));
        // The list may run on, as in `vulnerable to cold, fire`.
        is_in_list = !kinds.is_empty() && (is_in_list || pattern!(r"vulnerab").is_match(item));
        if is_in_list {
            draft.sheet.vulnerable.extend(kinds);
        } else {
            draft.remind_of(field, item);
        }
    }
}

fn immunities(draft: &mut Draft) {
    let mut immune: Vec<String> = Vec::new();
    if let Some(field) = draft.field(Label::Immune) {
        for item in items(&without_asides(&field.text)) {
            let name = kebab(item);
            let mut known: Vec<String> = damage_types_in(item).iter().map(ToString::to_string).collect();
            let named = IMMUNITIES.iter().filter(|(stem, _)| name.split('-').any(|word| word.starts_with(*stem)));
            known.extend(named.map(|&(_, immunity)| immunity.to_owned()));
            // One that no rule reads stays on the sheet for the GM.
            immune.extend(if known.is_empty() { vec![name] } else { known });
        }
        if field.text.contains('(') {
            draft.doubt_field(field, "the immunities hold always here, whatever the parentheses say");
        }
    }
    for field in [Label::Defences, Label::Immune].into_iter().flat_map(|label| draft.fields(label)).collect::<Vec<_>>()
    {
        let text = kebab(&field.text);
        for (phrase, names) in BUNDLES.into_iter().filter(|&(phrase, _)| text.contains(phrase)) {
            immune.extend(names.split(' ').map(String::from));
            let reason = format!("this is taken as immunity to: {}", names.replace(' ', ", "));
            draft.doubt(field.line, &phrase.replace("-traits", " traits"), &reason);
        }
    }
    if draft.field(Label::Cmd).is_some_and(|cmd| pattern!(r"can(?:'t|not) be tripped").is_match(&cmd.text)) {
        immune.push("trip".into());
    }
    if draft.sheet.is(Subtype::Swarm) && !immune.iter().any(|name| name == "grapple") {
        immune.extend(SWARMING.split(' ').map(String::from));
        draft.doubt_block(&format!("as a swarm, it is taken to be immune to: {}", SWARMING.replace(' ', ", ")));
    }
    immune.retain(|name| !name.is_empty());
    immune.sort();
    immune.dedup();
    draft.sheet.immune = immune;
}

fn armor(draft: &mut Draft) {
    let suit = pattern!(concat!(
        r"\b(mithral )?(?:((?:full|half|field)[- ]plate|(?:splint|banded|plate) ?mail|stoneplate|o-yoroi)|",
        r"(breastplate|(?:chain|scale) ?mail|hide armor|armored coat)|",
        r"(chain shirt|elven chain|studded leather|(?:leather|padded|leaf|wooden) armor|(?:quilted|lamellar) cuirass))"
    ));
    let mut fields = draft.fields(Label::Gear);
    // Treasure may be a hoard, so it is worn only if the AC says so.
    if draft.field(Label::Ac).is_some_and(|ac| pattern!(r"\d armor").is_match(&ac.text)) {
        fields.extend(draft.field(Label::Treasure));
    }
    if let Some((line, found)) = fields.into_iter().find_map(|field| Some((field.line, suit.captures(&field.text)?))) {
        let armor = match (found.get(1).is_some(), found.get(2).is_some(), found.get(3).is_some()) {
            (false, true, _) => Armor::Heavy,
            (true, true, _) | (false, _, true) => Armor::Medium,
            _ => Armor::Light,
        };
        draft.sheet.armor = armor;
        draft.doubt(line, group(&found, 0), &format!("it is taken to wear this, as {armor} armor"));
    }
}
