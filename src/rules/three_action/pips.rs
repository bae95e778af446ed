//! Three actions to spend as one likes: what each deed costs, the rising penalty, and activities across turns.

use crate::battle::{Battle, Cost, Cue, Encounter, Fact, Id, Refusal, Trait, Turn, Waiver};
use crate::rules::routine::LATER_ATTACK;
use crate::rules::{actions, require_variant};

pub const ACTIONS: u8 = 3;
/// The penalty stops growing after this many attacks.
const MOST_COUNTED: u8 = 2;

/// Whether it is acting on its own turn, under this rule.
pub fn are_counted(battle: &Battle, who: Id) -> bool {
    battle.numbers().action_pips && battle.active() == Some(who)
}

/// What a deed takes out of this turn, less what has been prepared for it.
pub fn price(battle: &Battle, who: Id, cost: Cost) -> u8 {
    let still_due = |whole: u8| whole.saturating_sub(battle.get::<Encounter>(who).actions_prepared).max(1);
    match cost {
        Cost::Free | Cost::Immediate => 0,
        Cost::Swift | Cost::Move => 1,
        Cost::Standard => still_due(2),
        Cost::Full => still_due(ACTIONS),
    }
}

pub fn require(battle: &Battle, who: Id, price: u8) -> Result<(), Refusal> {
    let left = actions::left(battle, who);
    battle.forbid(Waiver::Actions, left < price, || {
        format!(
            "{} has {left} of {} actions left, and that takes {price}",
            battle.name(who),
            actions::per_turn(battle, who)
        )
    })
}

pub fn next_attack_penalty(battle: &Battle, who: Id) -> i32 {
    let made = if are_counted(battle, who) { battle.get::<Turn>(who).strikes } else { 0 };
    LATER_ATTACK * i32::from(made.min(MOST_COUNTED))
}

/// Counts an attack of any kind, and gives the penalty that it takes.
pub(in crate::rules) fn count_attack(battle: &mut Battle, who: Id) -> i32 {
    let penalty = next_attack_penalty(battle, who);
    if are_counted(battle, who) {
        battle.update(who, |turn: &mut Turn| {
            *turn = Turn { strikes: turn.strikes.saturating_add(1), standard_spent: true, ..*turn };
        });
    }
    penalty
}

/// Spends one action on `deed`, which is told its penalty.
pub(in crate::rules) fn take_attack(
    battle: &mut Battle,
    who: Id,
    deed: impl FnOnce(&mut Battle, i32) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    battle.forbid(Waiver::Rule, battle.has(who, Trait::MoveOnly), || format!("{} can only move", battle.name(who)))?;
    actions::take(battle, who, Cost::Move, |battle| {
        let penalty = count_attack(battle, who);
        actions::strenuously(battle, who, |battle| deed(battle, penalty))
    })
}

/// Spends actions on an activity that a later turn finishes.
pub(in crate::rules) fn prepare(battle: &mut Battle, who: Id, count: Option<u32>) -> Result<(), Refusal> {
    require_variant(battle.numbers().action_pips, "action_pips")?;
    actions::require_turn(battle, who)?;
    let count = count.map_or(actions::left(battle, who).max(1), |count| count as u8);
    require(battle, who, count)?;
    let so_far = battle.get::<Encounter>(who).actions_prepared.saturating_add(count);
    (0..count).for_each(|_| actions::spend_move(battle, who));
    battle.update(who, |encounter: &mut Encounter| encounter.actions_prepared = so_far);
    battle.emit(who, Fact::Acted(format!("works at a long activity, with {so_far} of its actions done")));
    Ok(())
}

/// Any other action or reaction ends an activity, as finishing it does.
pub(in crate::rules) fn interrupt(battle: &mut Battle, who: Id) {
    battle.update(who, |encounter: &mut Encounter| encounter.actions_prepared = 0);
}

pub(super) fn remind(battle: &mut Battle, who: Id) {
    if battle.get::<Encounter>(who).actions_prepared > 0 && !battle.is_batching() {
        battle.emit(who, Fact::Cue(Cue::LongActivity));
    }
}
