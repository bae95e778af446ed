//! The table is frozen while the GM builds, so the players must not remember what a half-built scene laid open.

use super::sight;
use crate::battle::{Battle, Command, Fog, FogMode, Id, KnownInPlay, Refusal, Sighted};

/// Carries a command out. After a step of building, the players know what they did in play, and what they see now.
pub(super) fn guarding(
    battle: &mut Battle,
    command: &Command,
    carry_out: impl FnOnce(&mut Battle) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    if !command.is_building() {
        if battle.find::<KnownInPlay>(Id::SCENE).is_some() {
            battle.unset::<KnownInPlay>(Id::SCENE);
        }
        return carry_out(battle);
    }
    let known = known_in_play(battle);
    carry_out(battle)?;
    if battle.get::<Fog>(Id::SCENE).mode == FogMode::Sight {
        battle.set(Id::SCENE, Fog { mode: FogMode::Sight, ..known.fog.clone() });
    }
    for who in battle.everyone().collect::<Vec<_>>() {
        battle.update(who, |sighted: &mut Sighted| sighted.rank = sighted.rank.filter(|&rank| rank < known.ranked));
    }
    sight::look_around(battle);
    battle.set(Id::SCENE, known);
    Ok(())
}

fn known_in_play(battle: &Battle) -> KnownInPlay {
    let now = || KnownInPlay { fog: battle.get::<Fog>(Id::SCENE).clone(), ranked: sight::ranked(battle) };
    battle.find(Id::SCENE).cloned().unwrap_or_else(now)
}
