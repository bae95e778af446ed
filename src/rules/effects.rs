//! Spells and gear that last.

use super::settle;
use crate::battle::{Battle, Effect, Effects, Fact, Id, Refusal};

pub(super) fn grant(battle: &mut Battle, who: Id, effect: Effect, rounds: Option<u32>) {
    battle.update(who, |effects: &mut Effects| _ = effects.0.insert(effect, rounds));
    battle.emit(who, Fact::EffectBegan { effect, rounds });
    settle(battle, who);
}

pub(super) fn dispel(battle: &mut Battle, who: Id, effect: Effect) -> Result<(), Refusal> {
    if !battle.has(who, effect) {
        return Err(Refusal::new(format!("{} has no {effect}", battle.name(who))));
    }
    end(battle, who, effect);
    Ok(())
}

fn end(battle: &mut Battle, who: Id, effect: Effect) {
    battle.update(who, |effects: &mut Effects| _ = effects.0.remove(&effect));
    battle.emit(who, Fact::EffectEnded(effect));
    settle(battle, who);
}

pub(super) fn expire(battle: &mut Battle, who: Id) {
    let effects = &battle.get::<Effects>(who).0;
    let timed: Vec<(Effect, u32)> = effects.iter().filter_map(|(&effect, &left)| Some((effect, left?))).collect();
    for (effect, left) in timed {
        match left {
            0 | 1 => end(battle, who, effect),
            _ => battle.update(who, |effects: &mut Effects| _ = effects.0.insert(effect, Some(left - 1))),
        }
    }
}
