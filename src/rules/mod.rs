//! The rules: one file a topic, and `sets`, which puts their systems in order.

pub mod actions;
pub mod aiming;
mod areas;
pub mod attack;
mod balance;
pub mod breath;
pub mod building;
pub mod buoyancy;
mod checks;
pub mod classic;
pub mod cold;
pub mod conditions;
pub mod cover;
mod currents;
pub mod defence;
mod dispatch;
mod dives;
pub mod drift;
mod edit;
mod effects;
pub mod falling;
pub mod fog;
mod gait;
mod gear;
mod glimpses;
mod grapple;
mod hand;
mod hero;
mod house_rules;
pub mod lights;
mod links;
pub mod magic;
mod maneuvers;
mod missiles;
mod morale;
pub mod movement;
mod old_school;
mod opportunity;
mod order;
mod powers;
pub mod pressure;
mod rebuilding;
mod revival;
pub mod route;
mod routine;
pub mod segments;
pub mod senses;
pub mod sets;
mod shaping;
pub mod sight;
mod social;
pub mod swim;
mod tactics;
mod thac0;
pub mod three_action;
mod travel;
pub mod treachery;
mod turns;
pub mod vitals;
mod water_magic;

use std::sync::Arc;

use crate::battle::{Battle, Command, Event, Id, KnownInPlay, Planned, Question, Refusal, Scene, Sitting};
use crate::space::Terrain;

/// Why a command changed nothing.
#[derive(Debug)]
pub enum Halt {
    Refused(Refusal),
    /// With the events up to the first question.
    Asked(Vec<Question>, Vec<Event>),
}

/// The terrain with the doors of these ids open.
pub fn with_doors_open(terrain: &Terrain, ids: &[String]) -> Terrain {
    let mut opened = terrain.clone();
    for (index, door) in terrain.seabed().doors.iter().enumerate() {
        if ids.contains(&door.id) {
            opened.set_door(index, true);
        }
    }
    opened
}

/// Sets a scene up, and gives the events that did so.
pub fn set_up(scene: &Scene, seed: u64) -> Result<(Battle, Vec<Event>), Refusal> {
    let mut battle = Battle::new(scene, seed);
    battle.set_terrain(with_doors_open(&scene.terrain, &scene.setup.open_doors));
    sight::roll_visibility(&mut battle);
    for sheet in &scene.creatures {
        let who = hand::enlist(&mut battle, sheet.clone())?;
        battle.set(who, Planned(Arc::clone(battle.sheet(who))));
    }
    sight::look_around(&mut battle);
    fog::refresh(&mut battle);
    battle.set(Id::SCENE, KnownInPlay::default());
    let events = battle.take_events();
    Ok((battle, events))
}

/// Carries a command out whole, or changes nothing.
pub fn execute(battle: &mut Battle, command: &Command, sitting: Sitting) -> Result<Vec<Event>, Halt> {
    let (outcome, questions) = battle.sit(sitting, |battle| {
        let old_signs = sight::Signs::of(battle);
        let before = fog::Outlook::of(battle, &old_signs);
        glimpses::guarding(battle, command, |battle| dispatch::command(battle, command))?;
        treachery::notice(battle);
        let signs = sight::Signs::of(battle);
        if signs != old_signs {
            sight::look_around(battle);
        }
        if fog::Outlook::of(battle, &signs) != before {
            fog::refresh(battle);
        }
        Ok::<(), Refusal>(())
    });
    let mut events = battle.take_events();
    if outcome.is_ok() && questions.is_empty() {
        return Ok(events);
    }
    battle.revert(&events);
    match outcome {
        Err(refusal) if refusal.waiver.is_some() => {
            Err(Halt::Refused(refusal.or_else(Command::Anyway(command.clone().into()))))
        }
        Err(refusal) => Err(Halt::Refused(refusal)),
        Ok(()) => {
            events.truncate(questions.first().map_or(0, |first| first.after));
            Err(Halt::Asked(questions, events))
        }
    }
}

/// Lets every rule that depends on where or what a creature is catch up with a change.
fn settle(battle: &mut Battle, who: Id) {
    for system in sets::of(battle).settle {
        system(battle, who);
    }
}

/// For a command of some other game.
fn not_played(battle: &Battle) -> Refusal {
    Refusal::new(format!("the {} rules do not use that", battle.rules().name))
}

/// Refuses a variant rule that this game does not use.
fn require_variant(is_on: bool, key: &str) -> Result<(), Refusal> {
    is_on.then_some(()).ok_or_else(|| {
        Refusal::new(format!("these rules do not use that; a scene turns it on with `{key} = true` under [overrides]"))
    })
}
