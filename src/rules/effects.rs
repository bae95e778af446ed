//! Effects beginning, lasting and ending.

use std::sync::Arc;

use super::conditions::is_dead;
use super::swim::Challenge;
use super::vitals::{self, changing_effects};
use super::{balance, links, settle, swim};
use crate::battle::{Active, Battle, Cue, Effect, Effects, Fact, Id, Refusal, Trait, is_same_name};

fn is_proof_against(battle: &Battle, who: Id, effect: &Effect) -> bool {
    let sheet = battle.sheet(who);
    sheet.is_immune_to(&effect.name)
        || (effect.traits.contains(&Trait::Fear) && (sheet.is_immune_to("fear") || sheet.int.0.is_none()))
        || battle.effects(who).any(|has| has.replaces.iter().any(|name| is_same_name(name, &effect.name)))
}

/// Begins an effect, in place of any of the same name. `source` is whoever put it there.
pub(super) fn grant(battle: &mut Battle, who: Id, mut effect: Arc<Effect>, rounds: Option<u32>, source: Option<Id>) {
    if is_proof_against(battle, who, &effect) {
        return;
    }
    if effect.traits.contains(&Trait::Prone) && swim::is_in_water(battle, who) {
        return balance::knock(battle, who, Challenge::of_the_water(battle).dc);
    }
    if effect.side.as_ref().is_some_and(|side| side.name() == "caster") {
        let other_side = || String::from(if battle.sheet(who).side.is_party() { "foes" } else { "party" }).into();
        Arc::make_mut(&mut effect).side = Some(source.map_or_else(other_side, |source| battle.side(source).clone()));
    }
    if effect.traits.contains(&Trait::Prone) {
        links::borne(battle, who).into_iter().for_each(|rider| battle.emit(rider, Fact::Cue(Cue::MountDown)));
    }
    let clock = battle.active().unwrap_or(who);
    changing_effects(battle, who, |battle| {
        battle.update(who, |Effects(effects)| {
            let is_replaced = |old: &Active| {
                effect.replaces.iter().chain([&effect.name]).any(|name| is_same_name(name, &old.effect.name))
            };
            effects.retain(|old| !is_replaced(old));
            effects.push(Active { effect: effect.clone(), left: rounds, clock });
        });
        battle.emit(who, Fact::EffectBegan { effect, rounds });
    });
    settle(battle, who);
}

/// Grants one of the library's effects, or a plain marker if it has none of that name.
pub(super) fn inflict(battle: &mut Battle, who: Id, name: &str, rounds: Option<u32>) {
    grant(battle, who, by_name(battle, name), rounds, None);
}

pub(super) fn by_name(battle: &Battle, name: &str) -> Arc<Effect> {
    battle.library().effect(name).cloned().unwrap_or_else(|_| Effect::named(name).into())
}

pub(super) fn grant_by_hand(
    battle: &mut Battle,
    who: Id,
    effect: Arc<Effect>,
    rounds: Option<u32>,
) -> Result<(), Refusal> {
    if is_proof_against(battle, who, &effect) {
        return Err(Refusal::new(format!("{} is proof against being {}", battle.name(who), effect.name)));
    }
    grant(battle, who, effect, rounds, None);
    Ok(())
}

pub(super) fn dispel(battle: &mut Battle, who: Id, name: &str) -> Result<(), Refusal> {
    if name.eq_ignore_ascii_case("off-balance") {
        balance::regain(battle, who);
    } else if battle.is(who, name) {
        end(battle, who, name);
    } else {
        return Err(Refusal::new(format!("{} has no {name}", battle.name(who))));
    }
    Ok(())
}

pub(super) fn end(battle: &mut Battle, who: Id, name: &str) {
    end_where(battle, who, |active| is_same_name(&active.effect.name, name));
}

pub(super) fn end_with_trait(battle: &mut Battle, who: Id, doomed: Trait) {
    end_where(battle, who, |active| active.effect.traits.contains(&doomed));
}

fn end_where(battle: &mut Battle, who: Id, is_over: impl Fn(&Active) -> bool) {
    while let Some(index) = battle.get::<Effects>(who).0.iter().position(&is_over) {
        let effect = battle.get::<Effects>(who).0[index].effect.clone();
        changing_effects(battle, who, |battle| {
            battle.update(who, |Effects(effects)| _ = effects.remove(index));
            battle.emit(who, Fact::EffectEnded(effect));
        });
        settle(battle, who);
    }
}

/// Counts down every effect, on anyone, that runs by this creature's turns.
pub(super) fn expire(battle: &mut Battle, clock: Id) {
    let is_timed = |active: &Active| active.clock == clock && active.left.is_some();
    let bearers: Vec<Id> = battle
        .involved()
        .map(|(who, _)| who)
        .filter(|&who| battle.get::<Effects>(who).0.iter().any(is_timed))
        .collect();
    for who in bearers {
        battle.update(who, |Effects(effects)| {
            effects
                .iter_mut()
                .filter(|active| is_timed(active))
                .for_each(|active| active.left = active.left.map(|left| left.saturating_sub(1)));
        });
        end_where(battle, who, |active| active.left == Some(0));
    }
}

/// The effects that ran by the turns of a creature that has left go on by their bearers' own.
pub(super) fn rehome(battle: &mut Battle, gone: Id) {
    for who in battle.creatures() {
        battle.update(who, |Effects(effects)| {
            effects.iter_mut().filter(|active| active.clock == gone).for_each(|active| active.clock = who)
        });
    }
}

/// Deals the damage that effects deal each turn.
pub(super) fn bite(battle: &mut Battle, who: Id) {
    let bites: Vec<_> = battle.effects(who).filter_map(|effect| Some((effect.name.clone(), effect.damage?))).collect();
    for (by, dice) in bites {
        if !is_dead(battle, who) {
            let amount = vitals::roll_hazard(battle, who, dice);
            vitals::hurt(battle, who, amount, false, (who, Fact::Struck { amount, by, absorbed: 0 }));
        }
    }
}
