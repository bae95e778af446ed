//! The GM's hand on numbers: any key of a creature or of the water, typed as in a scene file.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::route::room_for;
use super::vitals::{self, changing_health};
use super::{breath, effects, hand, hero, order, pressure, settle, sight};
use crate::battle::{
    Active, Battle, Breath, Effect, Effects, Fact, Id, Position, Power, Refusal, Resources, Sheet, Stats, Vitals,
    Waiver, Water, explain, id_from,
};
use crate::space::Cell;

/// Keys whose values are taken as typed.
const FREE_TEXT: [&str; 8] = ["id", "name", "notes", "note", "damage", "public_name", "picture", "group"];

/// A TOML value, or else plain text; so `heavy` needs no quotes.
fn value_of(text: &str) -> Value {
    text.replace(['–', '−'], "-").parse().unwrap_or_else(|_| Value::String(text.into()))
}

fn parsed<T: DeserializeOwned>(key: &str, value: Value) -> Result<T, Refusal> {
    value.try_into().map_err(|error: toml::de::Error| Refusal::new(format!("{key}: {}", explain(error.message()))))
}

/// A copy of `old` with one key set from text. A dotted key goes into tables, and into lists by number from 1.
pub(super) fn patched<T: Serialize + DeserializeOwned>(old: &T, key: &str, text: &str) -> Result<T, Refusal> {
    let mut root = Value::try_from(old).map_err(|error| Refusal::new(error.to_string()))?;
    let (path, leaf) = key.rsplit_once('.').unwrap_or(("", key));
    let inner = path.split_terminator('.').try_fold(&mut root, |outer, part| match part.parse::<usize>() {
        Ok(number) => outer.get_mut(number.checked_sub(1)?),
        Err(_) => outer.get_mut(part),
    });
    let inner = inner.ok_or_else(|| Refusal::new(format!("there is no table `{path}`")))?;
    if let Some(item) = leaf.parse::<usize>().ok().and_then(|number| inner.get_mut(number.checked_sub(1)?)) {
        *item = value_of(text);
        return parsed(key, root);
    }
    let table = inner.as_table_mut().ok_or_else(|| Refusal::new(format!("there is no table `{path}`")))?;
    let words = |text: &str| text.split([',', ' ']).filter(|word| !["", "none"].contains(word)).map(value_of).collect();
    let value = match (table.get(leaf), value_of(text)) {
        (Some(Value::Array(_)), Value::String(text)) => Value::Array(words(&text.to_lowercase())),
        (_, Value::String(text)) if FREE_TEXT.contains(&leaf) => Value::String(text),
        _ if FREE_TEXT.contains(&leaf) => Value::String(text.into()),
        (_, Value::String(word)) => Value::String(word.to_lowercase()),
        (_, value) => value,
    };
    if matches!((leaf, value.as_str()), (_, Some("default")) | ("buoyancy", Some("natural"))) {
        table.remove(leaf);
    } else {
        table.insert(leaf.into(), value);
    }
    parsed(key, root)
}

pub(super) fn require_playable(battle: &Battle, sheet: Sheet) -> Result<Sheet, Refusal> {
    let fault = sheet.faults(battle.library()).into_iter().next().map(|(_, rule)| rule);
    fault.or_else(|| sheet.weapon_fault(battle.numbers())).map_or(Ok(sheet), |rule| Err(Refusal::new(rule)))
}

pub(super) fn new_sheet(battle: &Battle, id: &str, at: Cell, keys: &str) -> Result<Sheet, Refusal> {
    let sheet = if keys.is_empty() { Sheet::default() } else { parsed("the new creature", value_of(keys))? };
    let id = [id, &sheet.id].into_iter().find(|id| !id.is_empty()).map_or_else(|| id_from(&sheet.name), String::from);
    require_playable(battle, Sheet { id, at, ..sheet })
}

/// The library's effect of this name, or the GM's own if there are keys, even none, to define it.
pub(super) fn effect(battle: &Battle, name: &str, keys: &str) -> Result<Arc<Effect>, Refusal> {
    let known = battle.library().effect(name);
    if keys.is_empty() && !(known.is_err() && battle.is_overruled()) {
        return known.cloned().map_err(|reason| Refusal { waiver: Some(Waiver::Rule), ..Refusal::new(reason) });
    }
    let mut table =
        Table::try_from(known.map_or_else(|_| Effect::named(name), |known| Effect::clone(known))).unwrap_or_default();
    table.extend(if keys.is_empty() { Table::new() } else { parsed("the effect", value_of(keys))? });
    let effect: Effect = parsed("the effect", table.into())?;
    effect.fault().map_or(Ok(effect.into()), |fault| Err(Refusal::new(fault)))
}

/// An improvised spell.
pub(super) fn power(battle: &Battle, keys: &str) -> Result<Power, Refusal> {
    let power: Power = parsed("the spell", value_of(keys))?;
    let power = if power.name.is_empty() { Power { name: "spell".into(), ..power } } else { power };
    power.effect.iter().try_for_each(|name| effect(battle, name, "").map(drop))?;
    power.fault().map_or(Ok(power), |fault| Err(Refusal::new(fault)))
}

pub(super) fn set(battle: &mut Battle, who: Id, key: &str, text: &str) -> Result<(), Refusal> {
    let mut outcome = Ok(());
    changing_health(battle, who, |battle| {
        outcome = change(battle, who, key, text);
        // Sight comes first, so that the event records whether the players saw it.
        sight::look_around(battle);
        battle.emit(who, Fact::Edited { key: key.into(), value: text.trim_matches('"').into() });
    });
    // Setting the air of a creature that can breathe would otherwise be taken back at once.
    if key != "air" {
        settle(battle, who);
    }
    outcome
}

fn change(battle: &mut Battle, who: Id, key: &str, text: &str) -> Result<(), Refusal> {
    let (old, full) = (battle.sheet(who).clone(), vitals::full_hp(battle, who));
    match key {
        "air" => {
            let air = parsed::<u16>(key, value_of(text))?.into();
            battle.update(who, |breath: &mut Breath| {
                *breath = Breath { air, drowning: breath.drowning.filter(|_| air == 0), ..*breath };
            });
        }
        "hp" => {
            let hp = parsed::<i32>(key, value_of(text))?.max(-Sheet::MOST_HP);
            let excess = hp.saturating_sub(full).max(0);
            restate(battle, who, Sheet { hp: old.hp.saturating_add(excess), ..Sheet::clone(&old) })?;
            let was_dead = battle.get::<Vitals>(who).dead;
            vitals::set_hp(battle, who, hp);
            if was_dead {
                battle.update(who, |breath: &mut Breath| breath.drowning = None);
            }
        }
        "max_hp" => {
            restate(battle, who, patched(&*old, "hp", text)?)?;
            let most = vitals::full_hp(battle, who);
            battle.update(who, |vitals: &mut Vitals| {
                vitals.hp = if vitals.hp == full { most } else { vitals.hp.min(most) }
            });
        }
        "nonlethal" => {
            let nonlethal = i32::from(parsed::<u16>(key, value_of(text))?).min(full).max(0);
            battle.update(who, |vitals: &mut Vitals| vitals.nonlethal = nonlethal);
        }
        "hero_points" => {
            let points = parsed::<u8>(key, value_of(text))?.min(hero::most(battle, who));
            battle.update(who, |resources: &mut Resources| resources.hero_points = points);
        }
        "uses" if text.eq_ignore_ascii_case("full") => {
            battle.update(who, |resources: &mut Resources| resources.uses_spent.clear())
        }
        "native_depth" => {
            battle.set(who, pressure::adapted(battle, who, patched(&*old, key, text)?.native_depth));
        }
        "initiative" if battle.fight().is_some() => {
            let initiative: i16 = parsed(key, value_of(text))?;
            // A rolled result holds for this fight only; a fixed one stays fixed.
            restate(battle, who, Sheet { initiative: old.initiative.and(Some(initiative)), ..Sheet::clone(&old) })?;
            order::set_initiative(battle, who, initiative.into());
        }
        "at" => hand::place(battle, who, patched(&*old, key, text)?.at)?,
        "effects" => {
            let wanted = require_playable(battle, patched(&*old, key, text)?)?.effects;
            let lasting = |name: &String| Active { effect: effects::by_name(battle, name), left: None, clock: who };
            let all = Effects(wanted.iter().map(lasting).collect());
            vitals::following_con(battle, who, |battle| battle.set(who, all));
        }
        _ => restate(battle, who, patched(&*old, key, text)?)?,
    }
    Ok(())
}

/// Swaps a creature's sheet, and brings what depends on it into line.
pub(super) fn restate(battle: &mut Battle, who: Id, sheet: Sheet) -> Result<(), Refusal> {
    let (sheet, old) = (require_playable(battle, sheet)?, battle.sheet(who).clone());
    if sheet.id.to_lowercase() != old.id.to_lowercase() {
        hand::require_unused(battle, &sheet.id)?;
    }
    let cell = battle.body(who).cell;
    if sheet.body_at(cell) != old.body_at(cell) {
        battle.set(who, Position(room_for(battle.terrain(), sheet.name(), sheet.body_at(cell))?));
    }
    let (home, lungs) = (pressure::native(battle, who), breath::full(battle, who));
    battle.set(who, Stats(Arc::new(sheet)));
    if pressure::native(battle, who) != home {
        battle.set(who, pressure::native(battle, who));
    }
    breath::resize(battle, who, lungs.air);
    Ok(())
}

pub(super) fn set_water(battle: &mut Battle, key: &str, text: &str) -> Result<(), Refusal> {
    let water: Water = patched(battle.water(), key, text)?;
    if let Some(fault) = water.fault() {
        return Err(Refusal::new(fault));
    }
    battle.set(Id::SCENE, water);
    sight::roll_visibility(battle);
    sight::look_around(battle);
    battle.emit(Id::SCENE, Fact::Edited { key: key.into(), value: text.into() });
    Ok(())
}
