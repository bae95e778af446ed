//! The rules: one file a topic, and `house`, which puts their systems in order.

pub mod actions;
pub mod attack;
mod balance;
pub mod breath;
pub mod buoyancy;
pub mod cold;
pub mod conditions;
pub mod cover;
mod currents;
mod drift;
mod edit;
mod effects;
mod falling;
mod gait;
mod hand;
pub mod house;
pub mod movement;
mod order;
pub mod pressure;
pub mod route;
mod sight;
pub mod swim;
pub mod travel;
mod turns;
mod vitals;

use std::sync::Arc;

use crate::battle::{Battle, Command, Event, Id, Refusal, Scene};

/// Sets a scene up, and gives the events that did so.
pub fn set_up(scene: &Scene, seed: u64) -> Result<(Battle, Vec<Event>), Refusal> {
    let rules = Arc::new(house::rule_set(scene.numbers.clone()));
    let mut battle = Battle::new(scene.terrain.clone(), scene.water, rules, seed);
    for &door in &scene.open_doors {
        battle.set_door(door, true);
    }
    sight::roll_visibility(&mut battle);
    for sheet in &scene.creatures {
        hand::enlist(&mut battle, sheet.clone())?;
    }
    sight::look_around(&mut battle);
    let events = battle.take_events();
    Ok((battle, events))
}

/// Carries a command out whole, or refuses it and changes nothing.
pub fn execute(battle: &mut Battle, command: &Command) -> Result<Vec<Event>, Refusal> {
    let outcome = dispatch(battle, command);
    let events = battle.take_events();
    if outcome.is_err() {
        battle.revert(&events);
    }
    outcome.map(|()| events)
}

fn dispatch(battle: &mut Battle, command: &Command) -> Result<(), Refusal> {
    let other = |id: &Option<String>| id.as_ref().map(|id| battle.named(id)).transpose();
    match command {
        Command::Start => turns::start_fight(battle),
        Command::End => turns::end_fight(battle),
        Command::Next => turns::next(battle),
        Command::Wait(time) => turns::wait(battle, time.rounds(battle.numbers())),
        Command::Delay { who, after } => {
            let after = other(after)?;
            order::delay(battle, battle.named(who)?, after)
        }
        Command::Reorder { who, before } => {
            let before = other(before)?;
            order::reorder(battle, battle.named(who)?, before)
        }
        Command::Move { who, to } => {
            let mover = battle.named(who)?;
            match battle.fight() {
                Some(_) => movement::carry_out(battle, mover, *to),
                None => travel::carry_out(battle, mover, *to, travel::Company::Alone),
            }
        }
        Command::Lead { who, to } => travel::carry_out(battle, battle.named(who)?, *to, travel::Company::Allies),
        Command::Attack { who, target, weapon, anyway } => {
            attack::carry_out(battle, battle.named(who)?, battle.named(target)?, weapon.as_deref(), *anyway)
        }
        Command::Ride { who, on } => battle.named(who).map(|who| balance::order_to_ride(battle, who, *on)),
        Command::Recover { who, on } => battle.named(who).map(|who| balance::order_to_recover(battle, who, *on)),
        Command::Trim { who, to } => buoyancy::trim(battle, battle.named(who)?, *to),
        Command::Place { who, at } => hand::place(battle, battle.named(who)?, *at),
        Command::Damage { who, amount, nonlethal } => {
            battle.named(who).map(|who| vitals::harm(battle, who, *amount, *nonlethal, None))
        }
        Command::Heal { who, amount } => battle.named(who).map(|who| vitals::heal(battle, who, *amount)),
        Command::Set { who, key, value } => edit::set(battle, battle.named(who)?, key, value),
        Command::Grant { who, effect, lasting } => {
            let rounds = lasting.map(|time| time.rounds(battle.numbers()));
            battle.named(who).map(|who| effects::grant(battle, who, *effect, rounds))
        }
        Command::Dispel { who, effect } => effects::dispel(battle, battle.named(who)?, *effect),
        Command::Add { id, at, keys } => hand::add(battle, edit::new_sheet(id, *at, keys)?),
        Command::Copy { who } => hand::copy(battle, battle.named(who)?),
        Command::Remove { who } => battle.named(who).map(|who| hand::remove(battle, who)),
        Command::Door { id, open } => hand::swing_door(battle, id, *open),
        Command::Water { key, value } => edit::set_water(battle, key, value),
    }
}

/// Lets every rule that depends on where or what a creature is catch up with a change.
fn settle(battle: &mut Battle, who: Id) {
    for system in &battle.rules().clone().settle {
        system(battle, who);
    }
}
