//! Senses, feats, spells, and the special abilities that become reminders.

use regex::Captures;

use super::draft::Draft;
use super::fields::{Field, Label};
use super::phrases::{flatten, group, items, kebab, number, number_in, pattern, without_asides};

/// In feet, for a sense that gives no range.
const USUAL_RANGE: u16 = 60;
const SCENT: u16 = 30;
const KEEN_SCENT: u16 = 180;

pub fn read(draft: &mut Draft) {
    if let Some(field) = draft.field(Label::Senses) {
        senses(draft, field);
    }
    if let Some(field) = draft.field(Label::Feats) {
        feats(draft, field);
    }
    for label in [Label::Aura, Label::Defences, Label::SpecialAttacks, Label::Qualities] {
        if let Some(field) = draft.field(label) {
            abilities(draft, field);
        }
    }
    for field in draft.fields(Label::Spells) {
        draft.remind(field, &field.name, &field.wrapped.replace('\n', " "));
        let sheet = &mut draft.sheet;
        // The sheet has room for one caster, so the strongest stands.
        sheet.caster_level = sheet.caster_level.max(number_in(pattern!(r"\b(?:CL|caster level) ?(\d+)"), &field.text));
        sheet.concentration = sheet.concentration.max(number_in(pattern!(r"concentration ?([+-]\d+)"), &field.text));
    }
}

fn senses(draft: &mut Draft, field: &Field) {
    let sense = pattern!(concat!(
        r"\b(dark ?vision|blind ?sight|blind ?sense|tremor ?sense|(?:keen )?scent|low[- ]*light|see invisib[a-z]+|",
        r"true seeing|dragon senses)(?: vision)?(?: ?\(?(\d+)[ -]*(?:ft|feet|foot)?\.?\)?)?"
    ));
    for found in sense.captures_iter(&field.text) {
        let given: Option<u16> = number(group(&found, 2));
        let (senses, feet) = (&mut draft.sheet.senses, given.unwrap_or(USUAL_RANGE));
        let name = kebab(group(&found, 1)).replace('-', "");
        match name.as_str() {
            "darkvision" => senses.darkvision = feet,
            "blindsight" => senses.blindsight = feet,
            "blindsense" => senses.blindsense = feet,
            "tremorsense" => senses.tremorsense = feet,
            "scent" => senses.scent = senses.scent.max(given.unwrap_or(SCENT)),
            "keenscent" => (senses.keen_scent, senses.scent) = (true, given.unwrap_or(KEEN_SCENT)),
            "lowlight" => senses.low_light = true,
            "dragonsenses" => (senses.low_light, senses.darkvision, senses.blindsense) = (true, 120, 60),
            _ => senses.see_invisible = true,
        }
        if name == "dragonsenses" {
            let reason = "this is taken as low-light vision, darkvision 120 ft and blindsense 60 ft";
            draft.doubt(field.line, group(&found, 0), reason);
        } else if given.is_none() && pattern!(r"^(?:dark|blind|tremor)").is_match(&name) {
            draft.doubt(field.line, group(&found, 0), &format!("it gives no range, so it reaches {USUAL_RANGE} ft"));
        }
    }
    for other in items(&sense.replace_all(&field.text, ",")) {
        draft.leave(field, other);
    }
}

fn feats(draft: &mut Draft, field: &Field) {
    // Superscripts such as B for a bonus feat come out glued to the name.
    let text = pattern!(r"(?-i:([a-z)])[A-Z]{1,4}\b)").replace_all(&field.wrapped, "$1");
    let text = if text.contains(",\n") { flatten(&text) } else { restore_commas(&text) };
    for item in items(&text) {
        let feat = kebab(&without_asides(item));
        if feat.len() > 2 && feat != "none" {
            add_feat(draft, feat);
        }
    }
}

/// Text copied from a PDF may lose the comma at the end of each line, so the words around a break must tell.
fn restore_commas(wrapped: &str) -> String {
    let unfinished = pattern!(concat!(
        r"^(?:improved|greater|great|combat|weapon|skill|power|iron|lightning|bull|vital|unarmed|deadly|precise|",
        r"rapid|spring|flyby|awesome|ability|craft|point-blank|two-weapon|spell-like|extra|martial|exotic|of|the|.*-)$"
    ));
    let unbegun = pattern!(concat!(
        r"^(?:\(.*|focus|reflexes|attack|strike|rush|will|finesse|initiative|fortitude|casting|expertise|shot|",
        r"fighting|materials|proficiency|penetration|ability|item|up|moves|steps|of|and|(?:spell|critical)[,;]+)$"
    ));
    let mended = pattern!(r"(\S+)\n(\S+)").replace_all(wrapped, |found: &Captures| {
        let (last, next) = (group(found, 1), group(found, 2));
        let is_one_feat =
            unfinished.is_match(last) || unbegun.is_match(next) || unbegun.is_match(next.trim_end_matches([',', ';']));
        format!("{last}{} {next}", if is_one_feat { "" } else { "," })
    });
    flatten(&mended)
}

fn add_feat(draft: &mut Draft, feat: String) {
    if !draft.sheet.feats.contains(&feat) {
        draft.sheet.feats.push(feat);
    }
}

fn abilities(draft: &mut Draft, field: &Field) {
    let text = flatten(&field.wrapped.replace(")\n", "), "));
    for item in items(&text) {
        draft.remind_of(field, item);
        if pattern!(r"^(?:improved )?evasion\b").is_match(item) {
            add_feat(draft, "evasion".into());
        }
        if let Some(bonus) = number_in(pattern!(r"^bravery \+?(\d+)"), item) {
            draft.sheet.skills.insert("bravery".into(), bonus);
        }
    }
}
