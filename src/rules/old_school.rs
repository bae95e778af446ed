//! What `segments` and `classic` share: checks that roll under, their way of drowning, and the commands that they lack.

use super::conditions::{self, is_dead};
use super::sets::System;
use super::{areas, balance, breath, dispatch, effects, falling, not_played, vitals};
use crate::battle::{Ability, Battle, Breath, Check, Command, Deed, Drowning, Fact, Id, Refusal, RollKind, parse_word};

/// These games have no Swim check to recover balance with, so it comes back by itself.
pub(super) const WAKING: &[System] = &[effects::expire, areas::expire, falling::fall, balance::regain];

/// At or under an ability score.
pub(super) fn under(battle: &Battle, who: Id, kind: RollKind, ability: Ability) -> Check {
    const TITLES: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];
    let score = conditions::score(battle, who, ability).unwrap_or(0);
    Check { rolls_under: true, ..Check::d20(who, kind, 0, score) }.titled(TITLES[ability as usize])
}

/// Rolls a check, tells of it by this name, and gives whether it passed.
pub(super) fn passes(battle: &mut Battle, check: Check, name: &str) -> bool {
    let roll = battle.roll(check);
    battle.emit(roll.check.who, Fact::Checked { name: name.into(), success: Some(roll.passed()) });
    roll.passed()
}

/// A turn's breath: the check with no air, or one more of the `twilight` rounds between drowning and death.
/// Gives whether it began to drown.
pub(super) fn breathe_or_drown(battle: &mut Battle, who: Id, twilight: u32) -> bool {
    breath::refill(battle, who);
    let so_far = *battle.get::<Breath>(who);
    if so_far.drowning.is_some() && !is_dead(battle, who) {
        let rounds_drowned = so_far.rounds_drowned.saturating_add(1);
        battle.set(who, Breath { rounds_drowned, ..so_far });
        if rounds_drowned >= twilight {
            vitals::kill(battle, who);
        }
    } else if breath::air_left(battle, who) == Some(0) {
        let check = breath::check(battle, who);
        battle.set(who, Breath { checks: so_far.checks + 1, rounds_drowned: 0, ..so_far });
        if !battle.roll(check).passed() {
            breath::sink_to(battle, who, Drowning::Unconscious);
            return true;
        }
        battle.emit(who, Fact::HeldOn);
    }
    false
}

const fn is_played(deed: &Deed) -> bool {
    use Deed::*;
    !matches!(
        deed,
        Charge { .. }
            | Run(_)
            | Withdraw(_)
            | Step(_)
            | Ready(_)
            | Aid { .. }
            | Stance(_)
            | Maneuver { .. }
            | Grapple { .. }
            | Wrench { .. }
            | Social { .. }
            | Shed(_)
            | Mount { .. }
    )
}

/// Refuses what only the newer games have. `check` is how this game rolls against an ability.
pub(super) fn command(
    battle: &mut Battle,
    command: &Command,
    check: fn(&Battle, Id, RollKind, Ability) -> Check,
) -> Result<(), Refusal> {
    match command {
        Command::Trim { .. } | Command::Recover { .. } => Err(not_played(battle)),
        Command::Deed { deed, .. } if !is_played(deed) => Err(not_played(battle)),
        Command::Deed { who, deed: Deed::Check { name, .. }, .. } => match parse_word::<Ability>("", name) {
            Ok(ability) => {
                let check = check(battle, battle.named(who)?, RollKind::Check, ability);
                passes(battle, check, name);
                Ok(())
            }
            Err(_) => dispatch::usual(battle, command),
        },
        _ => dispatch::usual(battle, command),
    }
}
