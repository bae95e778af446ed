//! What a turn allows: a standard action and a move, or two moves.

use super::conditions::{self, is_helpless};
use super::{breath, vitals};
use crate::battle::{Battle, Condition, Danger, Id, Pace, Refusal, Turn};

pub(super) fn per_turn(battle: &Battle, who: Id) -> u8 {
    let has = |condition| conditions::has(battle, who, condition);
    match is_helpless(battle, who) {
        true => 0,
        false if has(Condition::Disabled) || has(Condition::Staggered) => 1,
        false => 2,
    }
}

pub fn left(battle: &Battle, who: Id) -> u8 {
    per_turn(battle, who).saturating_sub(battle.get::<Turn>(who).actions_spent)
}

pub fn has_standard(battle: &Battle, who: Id) -> bool {
    left(battle, who) > 0 && !battle.get::<Turn>(who).standard_spent
}

pub(super) fn require_able(battle: &Battle, who: Id) -> Result<(), Refusal> {
    match conditions::all(battle, who).first() {
        Some(gravest) if is_helpless(battle, who) => Err(Refusal::new(format!("{} is {gravest}", battle.name(who)))),
        _ => Ok(()),
    }
}

pub(super) fn require_turn(battle: &Battle, who: Id) -> Result<(), Refusal> {
    match battle.active() {
        None => Err(Refusal::new("no fight has started")),
        Some(active) if active != who => {
            Err(Refusal::new(format!("it is {}'s turn, not {}'s", battle.name(active), battle.name(who))))
        }
        Some(_) => require_able(battle, who),
    }
}

pub(super) fn require_action(battle: &Battle, who: Id) -> Result<(), Refusal> {
    match left(battle, who) {
        0 => Err(Refusal::new(format!("{} has 0 of {} actions left", battle.name(who), per_turn(battle, who)))),
        _ => Ok(()),
    }
}

pub(super) fn require_standard(battle: &Battle, who: Id) -> Result<(), Refusal> {
    require_turn(battle, who)?;
    if battle.get::<Turn>(who).standard_spent {
        return Err(Refusal::new(format!("{} has used this turn's 1 standard action", battle.name(who))));
    }
    require_action(battle, who)
}

/// Spends actions on movement, which later moves of this turn can go on drawing from.
pub(super) fn spend_moving(battle: &mut Battle, who: Id, actions: u8, pace: Pace) {
    battle.update(who, |turn: &mut Turn| {
        turn.actions_spent += actions;
        turn.moving_actions += actions;
        turn.pace = pace;
    });
    if battle.get::<Turn>(who).actions_spent > 1 {
        breath::exert(battle, who);
    }
}

/// Spends a move action on something else, which ends any move under way.
pub(super) fn spend_move(battle: &mut Battle, who: Id) {
    spend_moving(battle, who, 1, Pace::default());
    battle.update(who, |turn: &mut Turn| turn.moving_actions = 0);
}

/// Spends the standard action on `deed`. The effort costs the disabled a hit point afterwards.
pub(super) fn spend_standard(battle: &mut Battle, who: Id, deed: impl FnOnce(&mut Battle)) {
    spend_move(battle, who);
    battle.update(who, |turn: &mut Turn| turn.standard_spent = true);
    deed(battle);
    breath::exert(battle, who);
    if conditions::has(battle, who, Condition::Disabled) {
        vitals::harm(battle, who, 1, false, Some(Danger::Strain));
    }
}
