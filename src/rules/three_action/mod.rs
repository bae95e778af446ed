//! The three-action game: the house rules, with the switches of `three-action.toml` and what is here.

pub(super) mod cards;
pub(super) mod conversion;
pub mod pips;
mod rests;
pub(super) mod surges;

use super::sets::{BY_THE_HOUSE, SURROUNDINGS, Systems, WAKING};
use super::{balance, conditions, dispatch, drift, order};
use crate::battle::{Ability, Battle, Check, Command, Cue, Deed, Dice, Fact, Id, Refusal, Role, RollKind, Stat};

pub(super) const SYSTEMS: Systems = Systems {
    turn_start: &[WAKING, &[balance::recover, drift::hold_or_drift], SURROUNDINGS, &[pips::remind]],
    command,
    join,
    dead_at,
    rested: rests::reward,
    ..BY_THE_HOUSE
};

fn command(battle: &mut Battle, command: &Command) -> Result<(), Refusal> {
    match command {
        Command::Deed { who, deed: Deed::Convert, .. } => conversion::convert(battle, battle.named(who)?),
        Command::Deed { who, deed: Deed::Mana(amount), .. } => rests::spend_mana(battle, battle.named(who)?, *amount),
        _ => dispatch::usual(battle, command),
    }
}

fn join(battle: &mut Battle, who: Id) {
    let sheet = battle.sheet(who);
    let is_sneaking = sheet.hidden && sheet.initiative.is_none();
    let check = Check::new(who, RollKind::Initiative, Dice { plus: sheet.init.into(), ..Dice::D20 })
        .plus("Perception", sheet.perception.into());
    let check = conditions::affected(battle, check, &[Stat::Init, Stat::Perception, Stat::Checks], Some(Ability::Wis));
    order::join_with(battle, who, check);
    if is_sneaking {
        battle.emit(who, Fact::Cue(Cue::SneakingInitiative));
    }
}

/// Only those who matter to the story live on below 0.
fn dead_at(battle: &Battle, who: Id) -> i32 {
    let sheet = battle.sheet(who);
    let matters = sheet.is_player() || matches!(sheet.role, Some(Role::Boss | Role::Recurring));
    let con = conditions::score(battle, who, Ability::Con).unwrap_or(0);
    if matters { -(con + i32::from(sheet.level.max(0))) } else { 0 }
}
