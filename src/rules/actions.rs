//! What a turn allows: a standard action and a move, or two moves, or one full-round action; and one swift.

use super::conditions::{self, is_helpless};
use super::three_action::pips;
use super::{breath, order, sets, vitals};
use crate::battle::{Battle, Condition, Cost, Danger, Guard, Id, Pace, Refusal, Trait, Turn, Waiver};

/// The actions of a creature that nothing hinders.
pub(super) fn in_a_full_turn(battle: &Battle) -> u8 {
    if battle.numbers().action_pips { pips::ACTIONS } else { 2 }
}

/// How many of a turn's actions may go on moving.
pub(super) fn most_moves(battle: &Battle) -> u8 {
    if battle.numbers().double_moves { u8::MAX } else { 1 }
}

/// What a refusal calls an action. A game of one move and one attack a turn has no other words for them.
pub(super) fn name_of(battle: &Battle, cost: Cost) -> &'static str {
    match (cost, battle.numbers().double_moves) {
        (Cost::Standard, true) => "standard action",
        (Cost::Standard, false) => "attack",
        (Cost::Move, true) => "move action",
        (Cost::Move, false) => "move",
        (Cost::Full, true) => "full-round action",
        (Cost::Full, false) => "whole turn's action",
        (Cost::Swift, _) => "swift action",
        (Cost::Immediate, _) => "immediate action",
        (Cost::Free, _) => "free action",
    }
}

/// In a game with no turns, everyone has one all through the fight.
pub(super) fn has_the_turn(battle: &Battle, who: Id) -> bool {
    battle.active() == Some(who) || (battle.fight().is_some() && !sets::of(battle).takes_turns)
}

pub fn per_turn(battle: &Battle, who: Id) -> u8 {
    let has = |condition| conditions::has(battle, who, condition);
    let is_surprise = battle.fight().is_some_and(|fight| fight.round == 0);
    if is_helpless(battle, who) || battle.has(who, Trait::NoActions) {
        0
    } else if has(Condition::Disabled) || has(Condition::Staggered) || battle.has(who, Trait::OneAction) || is_surprise
    {
        in_a_full_turn(battle) - 1
    } else {
        in_a_full_turn(battle)
    }
}

pub fn left(battle: &Battle, who: Id) -> u8 {
    per_turn(battle, who).saturating_sub(battle.get::<Turn>(who).actions_spent)
}

/// The actions of a whole turn that may go on moving.
pub fn moves_per_turn(battle: &Battle, who: Id) -> u8 {
    per_turn(battle, who).min(most_moves(battle))
}

pub(super) fn require_able(battle: &Battle, who: Id) -> Result<(), Refusal> {
    battle.forbid(Waiver::Rule, per_turn(battle, who) == 0, || {
        let stops = |traits: &[Trait]| {
            traits.iter().any(|has| matches!(has, Trait::Helpless | Trait::NoActions | Trait::Unconscious))
        };
        let by_effect = battle.effects(who).find(|effect| stops(&effect.traits)).map(|effect| effect.name.clone());
        let cause = by_effect.or(conditions::all(battle, who).first().map(Condition::to_string));
        format!("{} is {}", battle.name(who), cause.unwrap_or("only a thing".into()))
    })
}

pub(super) fn require_turn(battle: &Battle, who: Id) -> Result<(), Refusal> {
    battle.forbid(Waiver::Rule, !has_the_turn(battle, who), || match battle.active() {
        None => "no fight has started".into(),
        Some(active) => format!("it is {}'s turn, not {}'s", battle.name(active), battle.name(who)),
    })?;
    require_able(battle, who)
}

fn acts_from_readiness(battle: &Battle, who: Id) -> bool {
    battle.active().is_some_and(|active| active != who) && battle.get::<Guard>(who).is_ready
}

/// Whether an immediate action now would be apart from the actions of its turn.
fn is_reaction(battle: &Battle, who: Id) -> bool {
    battle.active() != Some(who) || battle.numbers().action_pips
}

/// Between fights nothing costs an action.
pub fn require(battle: &Battle, who: Id, cost: Cost) -> Result<(), Refusal> {
    let (name, turn, left) = (battle.name(who), battle.get::<Turn>(who), left(battle, who));
    let is_big = matches!(cost, Cost::Standard | Cost::Full);
    require_able(battle, who)?;
    battle.forbid(Waiver::Rule, is_big && battle.has(who, Trait::MoveOnly), || {
        format!("{name} can take only a {}", name_of(battle, Cost::Move))
    })?;
    let is_airless = cost == Cost::Full && breath::air_left(battle, who) == Some(0);
    battle.forbid(Waiver::Rule, is_airless, || {
        format!("{name} has 0 air, and cannot take a {}", name_of(battle, cost))
    })?;
    if battle.fight().is_none() || cost == Cost::Free || (acts_from_readiness(battle, who) && cost != Cost::Full) {
        return Ok(());
    }
    let lacks =
        |is_lacking, reason: &str| battle.forbid(Waiver::Actions, is_lacking, || format!("{name} has {reason}"));
    if cost == Cost::Immediate && is_reaction(battle, who) {
        battle.forbid(Waiver::Rule, conditions::has(battle, who, Condition::FlatFooted), || {
            format!("{name} is flat-footed")
        })?;
        return lacks(battle.get::<Guard>(who).owes_swift, "used its 1 immediate action");
    }
    require_turn(battle, who)?;
    match cost {
        Cost::Free => Ok(()),
        _ if battle.numbers().action_pips => pips::require(battle, who, pips::price(battle, who, cost)),
        Cost::Swift | Cost::Immediate => lacks(turn.swift_spent, "used this turn's 1 swift action"),
        Cost::Standard if turn.standard_spent => lacks(true, &format!("used this turn's 1 {}", name_of(battle, cost))),
        Cost::Move | Cost::Standard => lacks(left == 0, &format!("0 of {} actions left", per_turn(battle, who))),
        Cost::Full => lacks(left < 2, &format!("{left} of the 2 actions that this takes")),
    }
}

/// Spends actions on movement, which later moves of this turn can go on drawing from.
pub(super) fn spend_moving(battle: &mut Battle, who: Id, actions: u8, pace: Pace) {
    battle.update(who, |turn: &mut Turn| {
        turn.actions_spent = turn.actions_spent.saturating_add(actions);
        turn.moving_actions = turn.moving_actions.saturating_add(actions);
        turn.pace = pace;
    });
    if actions > 0 {
        pips::interrupt(battle, who);
    }
    if battle.get::<Turn>(who).actions_spent > 1 {
        breath::exert(battle, who);
    }
}

/// Spends a move action on something else, which ends any move under way.
pub(super) fn spend_move(battle: &mut Battle, who: Id) {
    spend_moving(battle, who, 1, Pace::default());
    battle.update(who, |turn: &mut Turn| turn.moving_actions = 0);
}

fn spend(battle: &mut Battle, who: Id, cost: Cost) {
    let (is_own_turn, has_pips) = (has_the_turn(battle, who), battle.numbers().action_pips);
    let price = if has_pips { pips::price(battle, who, cost) } else { 1 + u8::from(cost == Cost::Full) };
    if cost != Cost::Free {
        pips::interrupt(battle, who);
    }
    match cost {
        Cost::Free => {}
        Cost::Immediate if is_reaction(battle, who) => battle.update(who, |guard: &mut Guard| guard.owes_swift = true),
        _ if acts_from_readiness(battle, who) => {
            battle.update(who, |guard: &mut Guard| guard.is_ready = false);
            order::step_in(battle, who);
        }
        _ if !is_own_turn => {}
        Cost::Swift if has_pips => spend_move(battle, who),
        Cost::Swift | Cost::Immediate => battle.update(who, |turn: &mut Turn| turn.swift_spent = true),
        Cost::Move => spend_move(battle, who),
        Cost::Standard | Cost::Full => battle.update(who, |turn: &mut Turn| {
            let actions_spent = turn.actions_spent.saturating_add(price);
            *turn = Turn { actions_spent, standard_spent: true, moving_actions: 0, pace: Pace::default(), ..*turn };
        }),
    }
}

/// Spends an action on `deed`. A standard or full-round one is strenuous.
pub(super) fn take(
    battle: &mut Battle,
    who: Id,
    cost: Cost,
    deed: impl FnOnce(&mut Battle) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    require(battle, who, cost)?;
    spend(battle, who, cost);
    if matches!(cost, Cost::Standard | Cost::Full) { strenuously(battle, who, deed) } else { deed(battle) }
}

/// `deed` costs air afterwards, and the disabled a hit point.
pub(super) fn strenuously(
    battle: &mut Battle,
    who: Id,
    deed: impl FnOnce(&mut Battle) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let was_disabled = conditions::has(battle, who, Condition::Disabled);
    deed(battle)?;
    breath::exert(battle, who);
    if was_disabled && conditions::has(battle, who, Condition::Disabled) {
        vitals::harm(battle, who, 1, false, Danger::Strain);
    }
    Ok(())
}
