//! The plain numbers: initiative, armor class, hit points, saves, speeds, scores and skills.

use super::draft::Draft;
use super::fields::{Field, Label};
use super::phrases::{asides, group, items, kebab, number, number_in, pattern, without_asides};
use crate::battle::{Attack, Score, Sheet, Speeds};

/// What a swim or climb speed adds to its skill.
const BORN_TO_IT: i32 = 8;

pub fn read(draft: &mut Draft) {
    draft.sheet.init = bonus(draft, Label::Init, "Init").unwrap_or(0);
    draft.sheet.fort = bonus(draft, Label::Fort, "Fort").unwrap_or(0);
    draft.sheet.reflex = bonus(draft, Label::Ref, "Ref").unwrap_or(0);
    draft.sheet.will = bonus(draft, Label::Will, "Will").unwrap_or(0);
    draft.sheet.bab = bonus(draft, Label::Bab, "Base Atk").unwrap_or(0);
    draft.sheet.cmd = bonus(draft, Label::Cmd, "CMD").unwrap_or(draft.sheet.cmd);
    if let Some(field) = draft.core(Label::Ac, "AC") {
        armor_class(draft, field);
    }
    if let Some(field) = draft.core(Label::Hp, "hp") {
        hit_points(draft, field);
    }
    if let Some(field) = draft.core(Label::Speed, "Speed") {
        speeds(draft, field);
    }
    if let Some(field) = draft.core(Label::Scores, "line of ability scores") {
        scores(draft, field);
    }
    if let Some(field) = draft.field(Label::Skills) {
        skills(draft, field);
    }
    own_skills(draft);
}

/// After the attacks, since a grab accounts for a higher bonus to grapple.
pub fn read_cmb(draft: &mut Draft) {
    draft.sheet.cmb = bonus(draft, Label::Cmb, "CMB").unwrap_or(0);
}

/// What follows the CMB, less a bonus to grapple that the rules will arrive at by themselves.
fn without_grab(sheet: &Sheet, cmb: i16, rest: &str) -> String {
    let grapple = pattern!(r"([+-] ?\d+) (?:to |when )?grappl(?:e|ing)\b");
    let is_from_grab = sheet.attacks.iter().any(|attack| attack.is("grab"))
        && number_in::<i32>(grapple, rest) == Some(i32::from(cmb) + Attack::GRAB_BONUS);
    if is_from_grab { grapple.replace(rest, "").into_owned() } else { rest.to_owned() }
}

fn bonus(draft: &mut Draft, label: Label, what: &str) -> Option<i16> {
    let field = draft.core(label, what)?;
    // An M marks a mythic number. `defences` reads what cannot be tripped.
    let leading = pattern!(r"^\+? ?(-? ?\d+)(?:M\b)?(?: ?\(can(?:'t|not) be tripped\))?");
    let value = number_in(leading, &field.text);
    if let Some(value) = value {
        let rest = leading.replace(&field.text, "");
        let rest = if label == Label::Cmb { without_grab(&draft.sheet, value, &rest) } else { rest.into_owned() };
        draft.leave(field, &rest);
    } else {
        draft.doubt_field(field, "this gives no number to use, so the default stands");
    }
    value
}

fn armor_class(draft: &mut Draft, field: &Field) {
    let full = pattern!(r"^(\d+)");
    let touch = pattern!(r"\b(?:touch|t)(?: AC)?[ :]*(-?\d+)");
    let flat_footed = pattern!(r"\b(?:flat[- ]*foot(?:ed)?|ff)(?: AC)?[ :]*(-?\d+)");
    match number_in(full, &field.text) {
        Some(ac) => draft.sheet.ac = ac,
        None => draft.miss("AC"),
    }
    // A parenthesis may hold the numbers of another state, so it counts only if there are no others.
    let outside = without_asides(&field.text);
    let texts = [outside.as_str(), field.text.as_str()];
    draft.sheet.touch = texts.into_iter().find_map(|text| number_in(touch, text));
    draft.sheet.flat_footed = texts.into_iter().find_map(|text| number_in(flat_footed, text));
    if draft.sheet.touch.is_none() || draft.sheet.flat_footed.is_none() {
        draft.doubt_field(field, "the touch or flat-footed AC is missing, so it is worked out from Dex");
    }
    let rest = [full, touch, flat_footed].into_iter().fold(outside, |rest, part| part.replace(&rest, "").into_owned());
    draft.leave(field, &rest);
    // The first only breaks the total down.
    for aside in asides(&field.text).into_iter().skip(1) {
        draft.leave(field, aside);
    }
}

fn hit_points(draft: &mut Draft, field: &Field) {
    let total = pattern!(r"^(\d{1,3}(?:,\d{3})+|\d+)(?: each)?");
    let hp: Option<i32> = number_in(total, &field.text);
    draft.sheet.hp = hp.unwrap_or(Sheet::MOST_HP).clamp(1, Sheet::MOST_HP);
    if hp != Some(draft.sheet.hp) {
        draft.doubt_field(field, &format!("hp is from 1 to {}, so the nearest stands", Sheet::MOST_HP));
    }
    let hit_dice = pattern!(r"(\d+) ?d\d");
    let dice = asides(&field.text).into_iter().find(|aside| hit_dice.is_match(aside)).unwrap_or_default();
    let counts = hit_dice.captures_iter(dice).filter_map(|found| number::<i16>(group(&found, 1)));
    match number_in::<i16>(pattern!(r"(\d+) ?HD\b"), &field.text).or_else(|| counts.reduce(i16::saturating_add)) {
        Some(level) => draft.sheet.level = level.max(1),
        None => draft.doubt_field(field, "no Hit Dice were found, so its level is 1"),
    }
    let rest = total.replace(&field.text, "");
    for item in items(&rest) {
        if let Some(healing) = pattern!(r"(?:fast healing|regenerat).*").find(item) {
            draft.remind_of(field, healing.as_str());
        } else {
            draft.leave(field, &without_asides(item));
        }
    }
}

fn speeds(draft: &mut Draft, field: &Field) {
    let speed = pattern!(concat!(
        r"(?:([a-z]+?)(?: speed)?[ :]*)?(\d+)[ -]*(?:ft|feet|foot|')?\.?",
        r"(?: (swim|fly|climb|burrow)(?: speed)?$)?"
    ));
    let mut speeds = Speeds::default();
    for item in items(&field.text) {
        let outside = without_asides(item);
        for found in speed.captures_iter(&outside) {
            let mode = found.get(1).or(found.get(3)).map_or("land", |mode| mode.as_str()).to_lowercase();
            let slot = match mode.as_str() {
                "land" | "base" | "walk" => Some(&mut speeds.land),
                "swim" => Some(&mut speeds.swim),
                "fly" => Some(&mut speeds.fly),
                "climb" => Some(&mut speeds.climb),
                "burrow" => Some(&mut speeds.burrow),
                _ => None,
            };
            match (slot, number::<u16>(group(&found, 2))) {
                (Some(slot), Some(feet)) if *slot == 0 && feet <= Sheet::MOST_SPEED => *slot = feet,
                (None, Some(feet)) if mode == "jet" => draft.remind(field, "jet", &format!("{feet} ft.")),
                _ => draft.leave(field, group(&found, 0)),
            }
        }
        draft.leave(field, &speed.replace_all(&outside, ""));
        for aside in asides(item) {
            draft.leave(field, &pattern!(r"clumsy|poor|average|good|perfect|\d+ squares?").replace(aside, ""));
        }
    }
    draft.sheet.speed = speeds;
}

fn scores(draft: &mut Draft, field: &Field) {
    const NAMES: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];
    // A bare comma is what remains where a dash was lost in copying.
    let score = pattern!(r"\b(str|dex|con|int|wis|cha)[a-z]*[ :.]*(\d+|-+|none|n/a|,)");
    let source = field.source();
    let outside = without_asides(&source);
    let [strength, dex, con, int, wis, cha] = NAMES.map(|name| {
        let found = score.captures_iter(&outside).find(|found| group(found, 1).eq_ignore_ascii_case(name));
        let value = found.and_then(|found| match group(&found, 2) {
            digits if digits.starts_with(char::is_numeric) => number(digits).map(Some),
            _ => Some(None),
        });
        if value.is_none() {
            draft.doubt_field(field, &format!("no {name} score was found, so it is 10"));
        }
        Score(value.unwrap_or(Some(10)))
    });
    let sheet = &mut draft.sheet;
    (sheet.str, sheet.dex, sheet.con, sheet.int, sheet.wis, sheet.cha) = (strength, dex, con, int, wis, cha);
    draft.leave(field, &score.replace_all(&source, ""));
}

fn skills(draft: &mut Draft, field: &Field) {
    let skill = pattern!(r"([a-z][a-z' ]*?) ?(?:\(([^()]*)\))? ?([+-] ?\d+)(?: ?\(([^()]*)\))?");
    for found in skill.captures_iter(&field.text) {
        let Some(bonus) = number::<i16>(group(&found, 3)) else {
            draft.leave(field, group(&found, 0));
            continue;
        };
        for subject in group(&found, 2).split(',') {
            draft.sheet.skills.entry(kebab(&format!("{} {subject}", group(&found, 1)))).or_insert(bonus);
        }
        if found.get(4).is_some() {
            draft.doubt(field.line, group(&found, 0), "the bonus for a special case is left out");
        }
    }
    draft.leave(field, &skill.replace_all(&field.text, ""));
}

/// The three skills that have a key of their own.
fn own_skills(draft: &mut Draft) {
    let listed = draft.sheet.skills.remove("perception");
    draft.sheet.perception = match listed.filter(|_| draft.field(Label::Perception).is_none()) {
        Some(listed) => listed,
        None => bonus(draft, Label::Perception, "Perception").unwrap_or(0),
    };
    let speed = draft.sheet.speed;
    let [swim, climb] = [("Swim", speed.swim), ("Climb", speed.climb)].map(|(name, feet)| {
        let listed = draft.sheet.skills.remove(&kebab(name));
        let untrained = draft.sheet.str.modifier() + if feet > 0 { BORN_TO_IT } else { 0 };
        if listed.is_none() && untrained != 0 {
            draft.doubt_block(&format!("no {name} skill is listed, so Str and speeds make it {untrained:+}"));
        }
        listed.unwrap_or(untrained as i16)
    });
    (draft.sheet.swim, draft.sheet.climb) = (swim, climb);
}
