//! Rounds and turns. Each creature's turn-start and turn-end systems run exactly once a round.

use std::sync::Arc;

use super::conditions::is_dead;
use super::{morale, order, sets};
use crate::battle::{Battle, Clock, Encounter, Fact, Fight, Guard, Id, Phase, Refusal, Turn};

/// 24 hours of six-second rounds.
const LONGEST_WAIT: u32 = 14_400;
/// Rounds times creatures, which bounds the time and memory of one command.
const MOST_TURNS: usize = 300_000;

pub(super) fn require_fight(battle: &Battle) -> Result<&Fight, Refusal> {
    battle.fight().ok_or_else(|| Refusal::new("no fight has started"))
}

pub(super) fn is_surprised(battle: &Battle, who: Id) -> bool {
    battle.fight().is_some_and(|fight| fight.round == 0 && !fight.surprisers.contains(&who))
}

fn is_idle(battle: &Battle, who: Id) -> bool {
    is_dead(battle, who) || is_surprised(battle, who)
}

fn phase(battle: &Battle, who: Id) -> Phase {
    battle.get::<Turn>(who).phase
}

pub(super) fn start_fight(battle: &mut Battle, surprisers: Vec<Id>) -> Result<(), Refusal> {
    if let Some(fight) = battle.fight() {
        return Err(Refusal::new(format!("a fight is already in round {}", fight.round)));
    }
    let mut creatures = battle.creatures();
    if creatures.is_empty() {
        return Err(Refusal::new("nobody is on the board"));
    }
    battle.set(
        Id::SCENE,
        Fight {
            round: surprisers.is_empty().into(),
            surprisers: surprisers.into(),
            order: Arc::default(),
            active: None,
            last_seen_turn: None,
        },
    );
    // Companions join after their owners, to share their initiative.
    creatures.sort_by_key(|&who| battle.sheet(who).owner.is_some());
    battle.emit(Id::SCENE, Fact::FightStarted);
    for who in creatures {
        battle.set(who, Encounter::default());
        order::join(battle, who);
    }
    advance(battle);
    Ok(())
}

/// A turn that has begun stays begun, so its clocks do not run again when play goes on.
pub(super) fn end_fight(battle: &mut Battle) -> Result<(), Refusal> {
    require_fight(battle)?;
    battle.unset::<Fight>(Id::SCENE);
    for who in battle.creatures() {
        morale::rally(battle, who);
        battle.set(who, Encounter::default());
        battle.set(who, Guard::default());
        battle.update(who, |turn: &mut Turn| {
            *turn = match turn.phase {
                Phase::Begun => Turn {
                    phase: Phase::Begun,
                    swim_face: turn.swim_face,
                    extra_air_spent: turn.extra_air_spent,
                    drifts_at_end: turn.drifts_at_end,
                    has_held: turn.has_held,
                    ..Turn::default()
                },
                _ => Turn::default(),
            };
        });
    }
    battle.emit(Id::SCENE, Fact::FightEnded);
    Ok(())
}

pub(super) fn next(battle: &mut Battle) -> Result<(), Refusal> {
    let active = require_fight(battle)?.active.ok_or_else(|| Refusal::new("nobody is on the board"))?;
    finish_turn(battle, active);
    advance(battle);
    Ok(())
}

/// Begins the next turn. The dead and the surprised only drift, so their turns pass by themselves while anyone lives.
pub(super) fn advance(battle: &mut Battle) {
    if !sets::of(battle).takes_turns {
        return;
    }
    while let Some(who) = choose_next(battle) {
        begin_active_turn(battle, who);
        if !is_idle(battle, who) || battle.bodies().all(|(other, _)| is_dead(battle, other)) {
            return;
        }
        finish_turn(battle, who);
    }
}

/// Makes active the first in the order who has a turn to take, in a new round if need be.
fn choose_next(battle: &mut Battle) -> Option<Id> {
    let mut fight = battle.fight()?.clone();
    let waiting = fight.order.iter().copied().find(|&who| phase(battle, who) != Phase::Done);
    let is_new_round = waiting.is_none() && !fight.order.is_empty();
    fight.active = waiting.or(fight.order.first().copied());
    fight.round += u32::from(is_new_round);
    let round = fight.round;
    battle.set(Id::SCENE, fight);
    if is_new_round {
        close_round(battle);
        battle.emit(Id::SCENE, Fact::RoundBegan(round));
        (sets::of(battle).new_round)(battle);
        battle.update(Id::SCENE, |fight: &mut Fight| fight.active = fight.order.first().copied());
    }
    battle.active()
}

pub(super) fn close_round(battle: &mut Battle) {
    battle.update(Id::SCENE, |clock: &mut Clock| clock.rounds = clock.rounds.saturating_add(1));
    for who in battle.creatures() {
        battle.update(who, |turn: &mut Turn| {
            *turn = Turn { initiative: turn.initiative, caught_unready: turn.caught_unready, ..Turn::default() }
        });
    }
}

fn begin_active_turn(battle: &mut Battle, who: Id) {
    if !is_idle(battle, who) {
        battle.emit(who, Fact::TurnBegan);
    }
    begin_turn(battle, who);
}

pub(super) fn begin_turn(battle: &mut Battle, who: Id) {
    let is_fresh = phase(battle, who) == Phase::Waiting;
    let caught_unready = is_surprised(battle, who);
    battle.update(who, |turn: &mut Turn| *turn = Turn { phase: Phase::Begun, caught_unready, ..*turn });
    if is_fresh {
        let swift_spent = battle.get::<Guard>(who).owes_swift;
        battle.update(who, |turn: &mut Turn| turn.swift_spent = swift_spent);
        battle.set(who, Guard::default());
        for system in sets::of(battle).turn_start.iter().copied().flatten() {
            system(battle, who);
        }
    }
    if battle.active() == Some(who) && battle.is_seen(who) && !is_idle(battle, who) {
        battle.update(Id::SCENE, |fight: &mut Fight| fight.last_seen_turn = Some((fight.round, who)));
    }
}

pub(super) fn finish_turn(battle: &mut Battle, who: Id) {
    for system in sets::of(battle).turn_end.iter().copied().flatten() {
        system(battle, who);
    }
    battle.update(who, |turn: &mut Turn| turn.phase = Phase::Done);
}

/// One round between fights, in which `act` is each creature's turn.
pub(super) fn pass_round(battle: &mut Battle, mut act: impl FnMut(&mut Battle, Id)) {
    for who in battle.creatures() {
        begin_turn(battle, who);
        act(battle, who);
        finish_turn(battle, who);
    }
    close_round(battle);
}

pub(super) fn require_short_enough(battle: &Battle, rounds: u32) -> Result<(), Refusal> {
    let most = LONGEST_WAIT.min((MOST_TURNS / battle.bodies().count().max(1)) as u32);
    if rounds > most {
        return Err(Refusal::new(format!("that is {rounds} rounds, and one command passes at most {most} here")));
    }
    Ok(())
}

pub(super) fn wait(battle: &mut Battle, rounds: u32) -> Result<(), Refusal> {
    require_short_enough(battle, rounds)?;
    let Some(waiter) = battle.active() else {
        battle.batched(|battle| (0..rounds).for_each(|_| pass_round(battle, |_, _| {})));
        battle.emit(Id::SCENE, Fact::TimePassed { rounds });
        return Ok(());
    };
    battle.batched(|battle| {
        for turns_to_go in (0..rounds).rev() {
            finish_turn(battle, waiter);
            while let Some(other) = choose_next(battle).filter(|&who| who != waiter) {
                begin_turn(battle, other);
                finish_turn(battle, other);
            }
            if turns_to_go > 0 {
                begin_turn(battle, waiter);
            }
        }
    });
    battle.emit(Id::SCENE, Fact::TimePassed { rounds });
    begin_active_turn(battle, waiter);
    Ok(())
}
