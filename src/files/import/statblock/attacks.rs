//! The Melee, Ranged and Reach lines.

use regex::Captures;

use super::draft::Draft;
use super::fields::{Field, Label};
use super::phrases::{clip, group, kebab, mask, masked_aside, number, number_in, pattern, split, trim, without_asides};
use super::weapons::{self, Weapon, damage_types_in};
use crate::battle::{Attack, AttackKind, DamageType, Dice, Power};

/// In characters. It leaves room for the word that tells a thrown weapon from a held one.
const LONGEST_NAME: usize = 70;
const MOST_STRIKES: u8 = 20;

/// Words in a weapon's name, and the quality by which each overcomes damage reduction.
const MATERIALS: [(&str, &str); 8] = [
    ("adamantine", "adamantine"),
    ("anarchic", "chaotic"),
    ("axiomatic", "lawful"),
    ("cold-iron", "cold-iron"),
    ("holy", "good"),
    ("mithral", "silver"),
    ("silver", "silver"),
    ("unholy", "evil"),
];

pub fn read(draft: &mut Draft) {
    for label in [Label::Melee, Label::Ranged] {
        if let Some(field) = draft.field(label) {
            for item in split(&field.text, pattern!(r"[,;]|\b(?:or|and)\b")) {
                read_item(draft, field, item);
            }
        }
    }
    if let Some(field) = draft.field(Label::Melee) {
        mark_weaponless(&mut draft.sheet.attacks, &field.text);
    }
    if draft.sheet.attacks.is_empty() {
        draft.doubt_block("no attack was found");
    }
    if let Some(field) = draft.field(Label::Reach) {
        reach(draft, field);
    }
}

/// In `trident, bite or 2 claws, bite`, the claws are never listed beside a weapon, so they are made in its place.
fn mark_weaponless(attacks: &mut [Attack], melee: &str) {
    let melee = mask(melee).to_lowercase();
    let routines = split(&melee, pattern!(r"\bor\b"));
    let lists = |routine: &str, attack: &Attack| routine.contains(attack.name.as_str());
    let is_armed =
        |routine: &&str| attacks.iter().any(|attack| attack.kind == AttackKind::Melee && lists(routine, attack));
    let armed: Vec<&str> = routines.iter().copied().filter(is_armed).collect();
    if armed.is_empty() || armed.len() == routines.len() {
        return;
    }
    for attack in attacks.iter_mut().filter(|attack| attack.kind == AttackKind::Natural) {
        if !armed.iter().any(|routine| lists(routine, attack)) {
            attack.qualities.push(Attack::WEAPONLESS.into());
        }
    }
}

/// An item holds several attacks if the comma between them was lost.
fn read_item(draft: &mut Draft, field: &Field, item: &str) {
    let (masked, mut from) = (mask(item), 0);
    for found in masked_aside().captures_iter(&masked) {
        let (Some(whole), Some(inside)) = (found.get(0), found.get(1)) else { continue };
        let (head, damage) = (without_asides(&item[from..whole.start()]), trim(&item[inside.range()]));
        // Any other parenthesis is part of a name, as in `longbow (+2 Str) +7 (1d8+2)`.
        if let Some(head) = parts_of(&head)
            && (head.get(4).is_some() || damage.starts_with(char::is_numeric))
        {
            add(draft, field, trim(&item[from..whole.end()]), &head, damage);
            from = whole.end();
        }
    }
    let rest = trim(&item[from..]);
    match parts_of(rest).filter(|head| head.get(4).is_some()) {
        Some(head) => add(draft, field, rest, &head, ""),
        None => draft.leave(field, rest),
    }
}

/// Its groups are the count, enhancement, name, first bonus and `touch`.
fn parts_of(head: &str) -> Option<Captures<'_>> {
    let parts = pattern!(concat!(
        r"^(?:(\d+) )?(?:\+(\d+)(?:/\+\d+)? )?(?:(?:mwk|masterwork)\.? )?([a-z].*?)",
        r"(?: ?([+-] ?\d+)(?: ?/ ?[+-]? ?\d+)*(?: (?:melee|ranged|incorporeal))*( touch)?(?: attack)?)?$"
    ));
    parts.captures(head)
}

fn add(draft: &mut Draft, field: &Field, source: &str, head: &Captures, damage: &str) {
    let count: u8 = number(group(head, 1)).unwrap_or(1);
    let name = clip(&group(head, 3).to_lowercase(), LONGEST_NAME);
    let mut attack = Attack::plain(if count > 1 { singular(&name) } else { name });
    attack.enhancement = number(group(head, 2)).unwrap_or(0);
    match number(group(head, 4)) {
        Some(bonus) => attack.bonus = bonus,
        None => draft.doubt(field.line, source, "it gives no attack bonus, so it has +0; a swarm needs no roll"),
    }
    let words = format!("-{}", kebab(&attack.name));
    let materials = MATERIALS.iter().filter(|(word, _)| words.contains(&format!("-{word}")));
    attack.qualities.extend(materials.map(|&(_, quality)| quality.to_owned()));
    if head.get(5).is_some() || words.ends_with("-touch") {
        attack.qualities.push("touch".into());
    }
    attack.underwater = words.contains("-underwater");

    let stated = read_damage(draft, field, &mut attack, damage);
    let known = weapons::named(&attack.name);
    let is_armed = attack.enhancement > 0 || (count == 1 && draft.sheet.kind == "humanoid");
    let kind = if is_armed { AttackKind::Melee } else { AttackKind::Natural };
    let weapon = known.unwrap_or(Weapon { kind, damage_type: DamageType::Bludgeoning, hands: 1, range: 0 });
    arm(&mut attack, weapon, field.label == Label::Ranged);
    attack.damage_type = stated.unwrap_or(weapon.damage_type);
    if stated.is_none() {
        let ground = if known.is_some() { "by its name" } else { "as a guess, for its name is unknown" };
        draft.doubt(field.line, source, &format!("its damage is {}, {ground}", attack.damage_type));
    }
    if !attack.is_melee() && attack.range.is_none() {
        draft.doubt(field.line, source, "its range increment is unknown, so the default stands");
    }
    attack.count = if attack.kind == AttackKind::Natural { count.clamp(1, MOST_STRIKES) } else { 1 };
    if attack.count != count {
        draft.doubt(field.line, source, &format!("it is counted as {}, not {count}", attack.count));
    }
    enlist(draft, field, source, attack);
}

fn singular(name: &str) -> String {
    let name = name.replace("hooves", "hoof").replace("knives", "knife");
    pattern!(r"(ch|sh|ss)es$|([^s])s$").replace(&name, "${1}${2}").into_owned()
}

fn arm(attack: &mut Attack, weapon: Weapon, is_ranged: bool) {
    attack.kind = match (is_ranged, weapon.kind) {
        (true, AttackKind::Melee) => AttackKind::Thrown,
        (true, AttackKind::Natural) => AttackKind::Projectile,
        (false, AttackKind::Thrown | AttackKind::Projectile | AttackKind::Firearm) => AttackKind::Melee,
        (_, kind) => kind,
    };
    attack.hands = if attack.kind == AttackKind::Thrown { 1 } else { weapon.hands };
    attack.range = (is_ranged && weapon.range > 0).then_some(weapon.range);
}

/// Reads such as `2d6+4/19-20 plus 1d6 cold and grab`, and gives the type of the damage if the text settles it.
fn read_damage(draft: &mut Draft, field: &Field, attack: &mut Attack, text: &str) -> Option<DamageType> {
    let (threat, multiplier) = (pattern!(r"[/,] ?(1\d|[2-9]) ?- ?20|/20\b"), pattern!(r"/? ?\bx ?(10|[1-9])\b"));
    attack.threat = number_in(threat, text).unwrap_or(attack.threat);
    let text = threat.replace(text, " ");
    attack.multiplier = number_in(multiplier, &text).unwrap_or(attack.multiplier);
    let text = multiplier.replace(&text, " ");

    attack.damage = Dice::default();
    let mut stated = Some(DamageType::Untyped);
    let mut has_damage = false;
    for part in split(&text, pattern!(r"[,;]|\b(?:plus|and)\b")) {
        let (dice, words) = leading_dice(part);
        let kind = damage_types_in(words).first().copied();
        let is_bare = pattern!(r"^(?:non-?lethal)? ?(?:damage)?$").is_match(words);
        match dice {
            Some(dice) if !has_damage && (is_bare || kind.is_some() || !is_not_hit_points(words)) => {
                (attack.damage, stated, has_damage) = (dice, kind, true);
                if pattern!(r"non-?lethal").is_match(words) {
                    attack.qualities.push("nonlethal".into());
                } else if !is_bare && (kind.is_none() || words.contains(char::is_numeric)) {
                    draft.leave(field, words);
                }
            }
            Some(dice) if kind.is_some() && !is_not_hit_points(words) => {
                let name = clip(words, LONGEST_NAME);
                attack.riders.push(Power { name, damage: Some(dice), damage_type: kind, ..Power::default() });
            }
            None if pattern!(r"^[a-z][a-z' -]{0,40}$").is_match(part) => attack.qualities.push(kebab(part)),
            _ => {
                let name = clip(part, LONGEST_NAME);
                attack.riders.push(Power { name, note: part.to_owned(), ..Power::default() });
                draft.doubt(field.line, part, "the board does not apply this, and keeps it as a note on the attack");
            }
        }
    }
    if !has_damage {
        draft.doubt(field.line, &attack.name, "it gives no damage to hit points, so it deals none");
    }
    stated
}

fn leading_dice(part: &str) -> (Option<Dice>, &str) {
    let found = pattern!(r"^\d+ ?d\d+(?: ?[+-] ?\d+\b)?|^\d+(?:[+-]\d+)?\b").find(part);
    found.map_or((None, part), |dice| (dice.as_str().parse().ok(), trim(&part[dice.end()..])))
}

fn is_not_hit_points(words: &str) -> bool {
    pattern!(concat!(
        r"^(?:points? of )?(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|",
        r"bleed|(?:negative )?levels?)\b"
    ))
    .is_match(words)
}

/// Commands name an attack, so no two may share a name.
fn enlist(draft: &mut Draft, field: &Field, source: &str, mut attack: Attack) {
    let attacks = &mut draft.sheet.attacks;
    if attacks.iter().any(|held| held.name == attack.name && held.is_melee() != attack.is_melee()) {
        attack.name.insert_str(0, if attack.kind == AttackKind::Thrown { "thrown " } else { "ranged " });
    }
    let Some(twin) = attacks.iter_mut().find(|twin| twin.name == attack.name) else {
        attacks.push(attack);
        return;
    };
    let is_choice = pattern!(r"\bor\b").is_match(&mask(&field.text));
    if !is_choice && attack.kind == AttackKind::Natural {
        twin.count = (twin.count + attack.count).min(MOST_STRIKES);
        draft.doubt(field.line, source, "this attack is listed again, and is counted with the first");
    } else {
        if (attack.count, attack.bonus) > (twin.count, twin.bonus) {
            *twin = attack;
        }
        draft.doubt(field.line, source, "this attack is listed again, and only the best is kept");
    }
}

fn reach(draft: &mut Draft, field: &Field) {
    let own = pattern!(r"^(\d+) ?(?:ft|feet)?\.?");
    let longer = pattern!(r"(\d+) ?(?:ft|feet)?\.? with ([a-z ,-]+)");
    draft.sheet.reach = number_in(own, &field.text);
    if draft.sheet.reach.is_none() {
        draft.doubt_field(field, "this gives no reach to use, so its size decides");
    }
    for found in longer.captures_iter(&field.text) {
        let (feet, names) = (number::<u8>(group(&found, 1)), group(&found, 2).to_lowercase());
        let mut is_used = false;
        for attack in draft.sheet.attacks.iter_mut().filter(|attack| attack.is_melee()) {
            if names.contains(&singular(attack.name.rsplit(' ').next().unwrap_or_default())) {
                (attack.reach, is_used) = (feet, feet.is_some());
            }
        }
        if !is_used {
            draft.leave(field, group(&found, 0));
        }
    }
    draft.leave(field, &longer.replace_all(&own.replace(&field.text, ""), ""));
}
