//! Hands each command to the rule that carries it out.

use super::three_action::{pips, surges};
use super::travel::Company;
use super::{
    areas, balance, breath, building, buoyancy, checks, dives, edit, effects, falling, fog, gear, grapple, hand, hero,
    house_rules, links, magic, maneuvers, movement, not_played, order, rebuilding, routine, sets, sight, social,
    tactics, travel, turns, vitals,
};
use crate::battle::{Battle, Command, Deed, Id, Refusal};

pub(super) fn command(battle: &mut Battle, command: &Command) -> Result<(), Refusal> {
    (sets::of(battle).command)(battle, command)
}

/// What a command does in a game that has no way of its own with it.
pub(super) fn usual(battle: &mut Battle, command: &Command) -> Result<(), Refusal> {
    let other = |id: &Option<String>| id.as_ref().map(|id| battle.named(id)).transpose();
    match command {
        Command::Start => turns::start_fight(battle, Vec::new()),
        Command::Surprise(names) => {
            let groups: Result<Vec<_>, _> = names.iter().map(|name| hand::creature_or_side(battle, name)).collect();
            turns::start_fight(battle, groups?.concat())
        }
        Command::End => turns::end_fight(battle),
        Command::Next => turns::next(battle),
        Command::Wait(time) => turns::wait(battle, time.rounds(battle.numbers())),
        Command::Rest(time) => dives::rest(battle, time.rounds(battle.numbers())),
        Command::Descend { depth, staged } => dives::descend(battle, *depth, *staged),
        Command::Anyway(inner) => battle.overruled(|battle| self::command(battle, inner)),
        Command::Together(all) => all.iter().try_for_each(|one| self::command(battle, one)),
        Command::Build(inner) => building::build(battle, inner),
        Command::Work(work) => rebuilding::carry_out(battle, work),
        Command::Summon { count, near, keys } => {
            hand::summon(battle, &edit::new_sheet(battle, "", *near, keys)?, *count)
        }
        Command::Fog(order) => fog::order(battle, order),
        Command::Detect { viewer, target, state } => sight::rule(battle, viewer, battle.named(target)?, *state),
        Command::Reveal(id) => sight::reveal(battle, id),
        Command::Delay { who, after } => {
            let after = other(after)?;
            order::delay(battle, battle.named(who)?, after)
        }
        Command::Reorder { who, before } => {
            let before = other(before)?;
            order::reorder(battle, battle.named(who)?, before)
        }
        Command::Move { who, to } if battle.fight().is_some() => movement::carry_out(battle, battle.named(who)?, *to),
        Command::Move { who, to } => travel::carry_out(battle, battle.named(who)?, *to, Company::Alone),
        Command::Lead { who, to } => travel::carry_out(battle, battle.named(who)?, *to, Company::InFormation),
        Command::Attack { who, target, weapon, nonlethal } => {
            routine::carry_out(battle, battle.named(who)?, battle.named(target)?, weapon.as_deref(), *nonlethal)
        }
        Command::Deed { who, deed: what, .. } => deed(battle, battle.named(who)?, what),
        Command::Ride { who, on } => battle.named(who).map(|who| balance::order_to_ride(battle, who, *on)),
        Command::Recover { who, on } => battle.named(who).map(|who| balance::order_to_recover(battle, who, *on)),
        Command::Trim { who, to } => buoyancy::trim(battle, battle.named(who)?, *to),
        Command::Place { who, at } => hand::place(battle, battle.named(who)?, *at),
        Command::Damage { who, amount, nonlethal } => {
            battle.named(who).map(|who| vitals::deal(battle, who, *amount, *nonlethal))
        }
        Command::Heal { who, amount } => battle.named(who).map(|who| vitals::heal(battle, who, *amount)),
        Command::Correct { who, from, to, nonlethal } => {
            battle.named(who).map(|who| vitals::correct(battle, who, [*from, *to], *nonlethal))
        }
        Command::Set { who, key, value } => edit::set(battle, battle.named(who)?, key, value),
        Command::Rolls { who, by } => hand::creature_or_side(battle, who)?
            .into_iter()
            .try_for_each(|who| edit::set(battle, who, "dice", by.as_ref())),
        Command::Grant { who, effect, lasting, keys } => {
            let (who, rounds) = (battle.named(who)?, lasting.map(|time| time.rounds(battle.numbers())));
            let effect = edit::effect(battle, effect, keys)?;
            effects::grant_by_hand(battle, who, effect, rounds)
        }
        Command::Dispel { who, effect } => effects::dispel(battle, battle.named(who)?, effect),
        Command::Clear { area } => areas::clear(battle, area),
        Command::Add { id, at, keys } => hand::add(battle, edit::new_sheet(battle, id, *at, keys)?),
        Command::Copy { who } => hand::copy(battle, battle.named(who)?, false),
        Command::Decoy { who } => hand::copy(battle, battle.named(who)?, true),
        Command::Remove { who } => battle.named(who).map(|who| hand::remove(battle, who)),
        Command::Door { id, open } => hand::swing_door(battle, id, *open),
        Command::Water { key, value } => edit::set_water(battle, key, value),
        Command::Rule { key, value } => house_rules::change(battle, key, value),
        Command::Rules(name) => house_rules::switch(battle, *name),
    }
}

fn deed(battle: &mut Battle, who: Id, deed: &Deed) -> Result<(), Refusal> {
    let other = |battle: &Battle, id: &str| match battle.named(id)? {
        same if same == who => Err(Refusal::new(format!("{} needs another creature for that", battle.name(who)))),
        other => Ok(other),
    };
    match deed {
        Deed::FullAttack { target, weapon } => {
            routine::full_attack(battle, who, other(battle, target)?, weapon.as_deref())
        }
        Deed::Charge { target, with } => tactics::charge(battle, who, other(battle, target)?, with.as_deref()),
        Deed::Run(to) => tactics::run(battle, who, *to),
        Deed::Withdraw(to) => tactics::withdraw(battle, who, *to),
        Deed::Step(to) => tactics::step(battle, who, *to),
        Deed::Stand => tactics::stand(battle, who),
        Deed::Ready(trigger) => tactics::ready(battle, who, trigger),
        Deed::Aid { ally, with } => tactics::aid(battle, who, other(battle, ally)?, *with),
        Deed::Stance(stance) => tactics::take_stance(battle, who, *stance),
        Deed::Act { cost, what } => tactics::act(battle, who, *cost, what),
        Deed::Maneuver { kind, target, detail } => {
            maneuvers::carry_out(battle, who, other(battle, target)?, *kind, detail.as_deref())
        }
        Deed::Grapple { target, hold, to } => grapple::carry_out(battle, who, other(battle, target)?, *hold, *to),
        Deed::Escape { reverses } => grapple::escape(battle, who, *reverses),
        Deed::Wrench { target } => grapple::wrench(battle, who, other(battle, target)?),
        Deed::Release => links::release(battle, who),
        Deed::Social { kind, target } => social::carry_out(battle, who, other(battle, target)?, *kind),
        Deed::Cast { target, power, manner } => magic::cast(battle, who, target, power, *manner),
        Deed::Speak => breath::speak(battle, who),
        Deed::Scream => breath::scream(battle, who),
        Deed::Drink => gear::drink(battle, who),
        Deed::Fetch => gear::fetch(battle, who),
        Deed::Drop { name, buoyancy } => gear::drop_object(battle, who, name, *buoyancy),
        Deed::Take { object } => gear::take(battle, who, other(battle, object)?),
        Deed::Shed(burden) => gear::shed(battle, who, *burden),
        Deed::Jump(to) => falling::jump(battle, who, *to),
        Deed::Carry { target } => links::carry(battle, who, other(battle, target)?),
        Deed::Mount { target } => links::mount(battle, who, other(battle, target)?),
        Deed::Rope { other: end, length } => links::rope(battle, who, other(battle, end)?, *length),
        Deed::Haul => links::haul(battle, who),
        Deed::Check { name, dc } => checks::roll(battle, who, name, *dc),
        Deed::Treat { target, deadly } => checks::treat(battle, who, battle.named(target)?, *deadly),
        Deed::Expose { track, dc } => checks::expose(battle, who, *track, *dc),
        Deed::Hero(heroics) => hero::spend(battle, who, *heroics),
        Deed::Prepare(actions) => pips::prepare(battle, who, *actions),
        Deed::Surge { is_before } => surges::spend(battle, who, *is_before),
        Deed::Mana(_) | Deed::Convert | Deed::Declare(_) | Deed::Sprint | Deed::FindAir | Deed::Ambush => {
            Err(not_played(battle))
        }
    }
}
