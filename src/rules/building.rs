//! Building: commands that change how the scene starts, as well as the fight.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::vitals::full_hp;
use super::{breath, dispatch, edit, hand, pressure};
use crate::battle::{
    Battle, Breath, Command, Effects, FogOrder, Id, Pictures, Planned, Pressure, Refusal, Scene, Setup, Sheet, Vitals,
    is_same_name,
};
use crate::space::{Span, Terrain};

/// The scene as it starts, with all that has been built, and nothing that has been played.
pub fn scene_of(battle: &Battle) -> Scene {
    let mut ids = BTreeSet::new();
    let planned = battle.everyone().filter_map(|who| battle.find::<Planned>(who));
    let creatures = planned.map(|Planned(sheet)| {
        // An id is free again once its creature has left the board.
        let mut candidates =
            std::iter::once(sheet.id.clone()).chain((2..).map(|number| format!("{}-{number}", sheet.id)));
        Sheet { id: candidates.find(|id| ids.insert(id.to_lowercase())).unwrap_or_default(), ..Sheet::clone(sheet) }
    });
    let mut terrain: Terrain = battle.terrain().clone();
    battle.terrain().open_doors().for_each(|door| terrain.set_door(door, false));
    Scene {
        setup: battle.setup().clone(),
        rules: battle.rules().clone(),
        terrain,
        pictures: battle.get::<Pictures>(Id::SCENE).clone(),
        creatures: creatures.collect(),
    }
}

/// A creature as it is now, to start another scene with: its wounds, air, adaptation and lasting effects.
pub fn carried_over(battle: &Battle, who: Id) -> Sheet {
    let (sheet, vitals, [top, bottom]) =
        (battle.sheet(who), battle.get::<Vitals>(who), battle.get::<Pressure>(who).band);
    let lasting = battle.get::<Effects>(who).0.iter().filter(|active| active.left.is_none());
    let effects = lasting.map(|active| &active.effect).filter(|effect| battle.library().effect(&effect.name).is_ok());
    let (air, is_adapted) = (battle.get::<Breath>(who).air, [top, bottom] != pressure::native(battle, who).band);
    Sheet {
        wounds: (full_hp(battle, who) - vitals.hp).max(0) as u32,
        bruises: vitals.nonlethal.max(0) as u32,
        air: (Some(air) < breath::capacity(battle, who)).then_some(air as u16),
        native_depth: is_adapted.then(|| Span::new(top.cells(), bottom.cells())),
        effects: effects.map(|effect| effect.name.clone()).collect(),
        ..Sheet::clone(sheet)
    }
}

fn replan(battle: &mut Battle, who: Id, change: impl FnOnce(Sheet) -> Result<Sheet, Refusal>) -> Result<(), Refusal> {
    let as_it_stands = || Sheet { at: battle.body(who).cell, ..Sheet::clone(battle.sheet(who)) };
    let sheet = change(battle.find::<Planned>(who).map_or_else(as_it_stands, |planned| Sheet::clone(&planned.0)))?;
    let sheet = edit::require_playable(battle, sheet)?;
    let at = hand::nearest_room(battle.terrain(), sheet.name(), sheet.body_at(sheet.at))?.cell;
    battle.set(who, Planned(Arc::new(Sheet { at, ..sheet })));
    Ok(())
}

pub(super) fn build(battle: &mut Battle, command: &Command) -> Result<(), Refusal> {
    let known = battle.everyone().count();
    let subject = match command {
        Command::Place { who, .. }
        | Command::Set { who, .. }
        | Command::Remove { who }
        | Command::Grant { who, .. }
        | Command::Dispel { who, .. } => battle.named(who)?,
        _ => Id::SCENE,
    };
    match command {
        // A scene's `hp` is the most that the creature has.
        Command::Set { key, value, .. } if key == "hp" => edit::set(battle, subject, "max_hp", value),
        _ => dispatch::command(battle, command),
    }?;
    for who in battle.everyone().skip(known).collect::<Vec<_>>() {
        replan(battle, who, Ok)?;
    }
    let mut setup = battle.setup().clone();
    match command {
        Command::Place { at, .. } => replan(battle, subject, |sheet| Ok(Sheet { at: *at, ..sheet }))?,
        Command::Set { key, value, .. } => {
            let key = [("max_hp", "hp"), ("nonlethal", "bruises")]
                .into_iter()
                .find(|pair| pair.0 == key)
                .map_or(key.as_str(), |pair| pair.1);
            replan(battle, subject, |sheet| if key == "uses" { Ok(sheet) } else { edit::patched(&sheet, key, value) })?;
        }
        Command::Grant { effect, .. } | Command::Dispel { effect, .. } => {
            let granted = battle
                .library()
                .effect(effect)
                .ok()
                .filter(|_| battle.is(subject, effect))
                .map(|known| known.name.clone());
            replan(battle, subject, |mut sheet| {
                sheet.effects.retain(|old| !is_same_name(old, effect));
                sheet.effects.extend(granted);
                Ok(sheet)
            })?;
        }
        Command::Remove { .. } => battle.unset::<Planned>(subject),
        Command::Water { key, value } => setup.water = edit::patched(&setup.water, key, value)?,
        Command::Fog(FogOrder::Mode(mode)) => setup.fog = *mode,
        Command::Clear { area } => setup.areas.retain(|old| !is_same_name(&old.name, area)),
        Command::Door { id, open } => {
            let stays_open = |door: &String| {
                if door.eq_ignore_ascii_case(id) { *open } else { battle.setup().open_doors.contains(door) }
            };
            setup.open_doors =
                battle.terrain().seabed().doors.iter().map(|door| door.id.clone()).filter(stays_open).collect();
        }
        _ => {}
    }
    battle.set::<Setup>(Id::SCENE, setup);
    Ok(())
}
