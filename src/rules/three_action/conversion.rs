//! Turning a Pathfinder stat block into this game's: size, weapons, types of damage, reduction and resistance.

use std::sync::Arc;

use super::cards::LOWEST_THREAT;
use crate::battle::{
    Attack, AttackKind, Battle, Cue, DamageType, Dice, Fact, Id, Planned, Power, Reduction, Refusal, Score, Sheet,
    Size, is_same_name,
};
use crate::rules::edit;

/// What each size, from Fine up, added to attacks and AC, and took from CMB and CMD.
const OLD_SIZE_MODIFIERS: [i16; 9] = [8, 4, 2, 1, 0, -1, -2, -4, -8];
/// The single dice that a weapon passes through as it grows.
const SIDES: [u32; 8] = [1, 2, 3, 4, 6, 8, 10, 12];
const COMMON: [&str; 7] = ["bludgeoning", "iron", "magic", "piercing", "slashing", "stone", "wood"];
const UNCOMMON: [&str; 9] =
    ["cold", "cold-iron", "darkwood", "electricity", "fire", "gold", "mithral", "mithril", "silver"];
/// A resistance above this is major.
const MINOR_RESISTANCE: u8 = 10;
/// A note with one of these tells of ability damage, drain or negative levels.
const DRAINS: [&str; 8] =
    ["drain", "negative level", "str damage", "dex damage", "con damage", "int damage", "wis damage", "cha damage"];

pub(super) fn convert(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    let old = Arc::clone(battle.sheet(who));
    if old.converted {
        return Err(Refusal::new(format!("{} has been converted already", battle.name(who))));
    }
    let new = converted(&old);
    let lines = changes(&old, &new);
    edit::restate(battle, who, new)?;
    let planned = battle.find::<Planned>(who).filter(|planned| !planned.0.converted).map(|old| converted(&old.0));
    if let Some(sheet) = planned {
        battle.set(who, Planned(Arc::new(sheet)));
    }
    for line in lines {
        battle.emit(who, Fact::Converted(line));
    }
    battle.emit(who, Fact::Cue(Cue::BeyondConversion));
    Ok(())
}

/// What its tier of resistance adds to saves against a type of damage.
pub fn save_bonus(sheet: &Sheet, kind: Option<DamageType>) -> i32 {
    match kind.filter(|_| sheet.converted).and_then(|kind| sheet.resist.get(&kind)) {
        None => 0,
        Some(&amount) if amount >= resistance(sheet, true) => 4,
        Some(_) => 2,
    }
}

fn level(sheet: &Sheet) -> u8 {
    sheet.level.clamp(0, 200) as u8
}

fn resistance(sheet: &Sheet, is_major: bool) -> u8 {
    if is_major { 10 + level(sheet) } else { 5 + level(sheet) / 2 }
}

fn converted(old: &Sheet) -> Sheet {
    let (sizes, removed) = (old.size as i16 - Size::Medium as i16, OLD_SIZE_MODIFIERS[old.size as usize]);
    let armor = |ac: i16| ac.saturating_add(2 * sizes - removed);
    let maneuver = |total: i16| total.saturating_add(2 * sizes + removed);
    let score = |score: Score, by: i16| Score(score.0.map(|score| (i16::from(score) + by).clamp(1, 255) as u8));
    let mut new = Sheet {
        converted: true,
        ac: armor(old.ac),
        touch: old.touch.map(armor),
        flat_footed: old.flat_footed.map(armor),
        cmb: maneuver(old.cmb),
        cmd: maneuver(old.cmd),
        str: score(old.str, 2 * sizes),
        dex: score(old.dex, -2 * sizes),
        reflex: old.reflex.saturating_sub(2 * sizes),
        attacks: old.attacks.iter().map(|attack| weapon(old, attack, sizes, removed)).collect(),
        spells: old.spells.iter().map(|spell| power(old, spell)).collect(),
        abilities: old.abilities.iter().map(|ability| power(old, ability)).collect(),
        dr: old.dr.as_ref().map(|dr| Reduction { amount: level(old) / 4 + reduction_bonus(&dr.unless), ..dr.clone() }),
        resist: (old.resist.iter())
            .map(|(&kind, &amount)| (typed(kind), resistance(old, amount > MINOR_RESISTANCE)))
            .collect(),
        vulnerable: old.vulnerable.iter().copied().map(typed).collect(),
        ..old.clone()
    };
    // Stealth lost 4 for each size, and now loses 2.
    if let Some(stealth) = new.skills.get_mut("stealth") {
        *stealth = stealth.saturating_add(2 * sizes);
    }
    let reach = 5 + 5 * sizes.max(0) as u8;
    if old.reach().0 < i32::from(reach) {
        new.reach = Some(reach);
    }
    let is_mindless = old.int.0.is_none() || old.is_immune_to("mind-affecting") || old.is_immune_to("dominated");
    let immunities = [
        (is_mindless, "mental"),
        (old.is_immune_to("negative"), "necrotic"),
        (old.is_immune_to("positive"), "radiant"),
    ];
    for (applies, kind) in immunities {
        if applies && !old.is_immune_to(kind) {
            new.immune.push(kind.into());
        }
    }
    new
}

const fn typed(kind: DamageType) -> DamageType {
    match kind {
        DamageType::Negative => DamageType::Necrotic,
        DamageType::Positive => DamageType::Radiant,
        DamageType::Untyped => DamageType::Force,
        kind => kind,
    }
}

/// The more common its weakness, the more it stops: 15, 10, 5, or 0 with none.
fn reduction_bonus(unless: &[String]) -> u8 {
    let is_in = |list: &[&str], name: &str| list.iter().any(|known| is_same_name(known, name));
    let degree = |name: &str| 1 + u8::from(is_in(&UNCOMMON, name)) + 2 * u8::from(is_in(&COMMON, name));
    let Some(rarest) = unless.iter().flat_map(|weakness| weakness.split(" and ")).map(degree).min() else { return 0 };
    let needs_two = unless.iter().any(|weakness| weakness.contains(" and "));
    5 * (rarest + u8::from(unless.len() > 1) - u8::from(needs_two)).min(3)
}

/// The same weapon's dice, one size smaller.
fn shrunk((count, sides): (u32, u32)) -> (u32, u32) {
    match (count, sides) {
        (1, _) => (1, SIDES.into_iter().rfind(|&fewer| fewer < sides).unwrap_or(1)),
        (2, _) => (1, (sides + 2).min(12)),
        _ => (count - 1 - count / 6, sides),
    }
}

fn grown((count, sides): (u32, u32)) -> (u32, u32) {
    (count, SIDES.into_iter().find(|&more| more > sides).unwrap_or(sides))
}

/// The dice that a weapon of so many sizes above Medium would have at Medium, in this game.
fn medium_dice(dice: Dice, sizes: i16) -> (u32, u32) {
    let resize = |dice: (u32, u32), _| if sizes > 0 { shrunk(dice) } else { grown(dice) };
    match (0..sizes.abs()).fold((dice.count, dice.sides), resize) {
        (1, 3) => (1, 4),
        (2, 4) => (1, 8),
        (2, 6) => (1, 12),
        other => other,
    }
}

fn weapon(owner: &Sheet, old: &Attack, sizes: i16, removed: i16) -> Attack {
    let (is_flat, larger) = (old.damage.count == 0, sizes.max(0));
    let (count, sides) = if is_flat { (0, 1) } else { medium_dice(old.damage, sizes) };
    let accuracy = if sides == 1 { 4 } else { 4 - sides.min(12) as i16 / 2 };
    let count = (count + u32::from(larger.unsigned_abs())).min(Dice::LIMIT);
    let is_exotic = old.threat <= 18
        || old.multiplier >= 4
        || (old.threat == 19 && old.multiplier == 3)
        || (old.hands == 1 && sides > 6);
    let mut qualities = old.qualities.clone();
    if is_exotic && old.kind != AttackKind::Natural && !old.is("exotic") {
        qualities.push("exotic".into());
    }
    Attack {
        bonus: old.bonus.saturating_add(accuracy - larger - removed),
        damage: if is_flat { old.damage } else { Dice { count, sides, ..old.damage } },
        damage_type: typed(old.damage_type),
        threat: old.threat.max(LOWEST_THREAT),
        qualities,
        riders: old.riders.iter().map(|rider| power(owner, rider)).collect(),
        ..old.clone()
    }
}

/// What the board cannot convert goes in the note, which is a cue whenever the power comes into play.
fn power(owner: &Sheet, old: &Power) -> Power {
    let lower = old.note.to_lowercase();
    let note = if is_same_name(&old.name, "spell resistance") {
        let amount = lower.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse::<i32>().ok());
        let bonus = if amount.is_some_and(|amount| amount > 11 + i32::from(owner.level)) { 4 } else { 2 };
        format!("In its place, +{bonus} on saves against spells.")
    } else if DRAINS.into_iter().any(|drain| lower.contains(drain)) {
        format!("{} In place of ability damage, drain or a negative level, use a poison or disease track.", old.note)
    } else {
        old.note.clone()
    };
    let damage_type = old.damage_type.or(old.damage.map(|_| DamageType::Untyped)).map(typed);
    Power { note, damage_type, ..old.clone() }
}

/// One line for each thing that differs.
fn changes(old: &Sheet, new: &Sheet) -> Vec<String> {
    let [before, after] = [old, new].map(|sheet| toml::Table::try_from(sheet).unwrap_or_default());
    let told_apart = ["converted", "attacks", "spells", "abilities"];
    let mut lines = vec![format!("level {}, so challenge rating {}", old.level, i32::from(old.level) * 3 / 4)];
    for (key, value) in &after {
        if before.get(key) != Some(value) && !told_apart.contains(&key.as_str()) {
            let usual = if key == "reach" { old.reach().0.to_string() } else { "none".to_owned() };
            let was = before.get(key).map_or(usual, toml::Value::to_string);
            lines.push(format!("{} {was} → {value}", key.replace('_', " ")).replace('"', ""));
        }
    }
    let written = |attack: &Attack| {
        let exotic = if attack.is("exotic") { ", exotic" } else { "" };
        format!("{:+} {} {}, threat {}{exotic}", attack.bonus, attack.damage, attack.damage_type, attack.threat)
    };
    for (was, is) in old.attacks.iter().zip(&new.attacks).filter(|(was, is)| was != is) {
        lines.push(format!("{} {} → {}", is.name, written(was), written(is)));
    }
    for (was, is) in old.spells.iter().zip(&new.spells).chain(old.abilities.iter().zip(&new.abilities)) {
        if let Some(kind) = is.damage_type.filter(|_| was.damage_type != is.damage_type) {
            lines.push(format!("{} deals {kind} damage", is.name));
        }
        if was.note != is.note {
            lines.push(format!("{}: {}", is.name, is.note.trim_end_matches('.')));
        }
    }
    lines
}
