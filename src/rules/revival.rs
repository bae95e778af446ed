//! Breath of life, on the drowning and the newly dead.

use super::breath;
use super::conditions::is_down;
use super::vitals::{self, changing_health};
use crate::battle::{Battle, Breath, Drowning, Fact, Id, Vitals};

pub(super) fn revive(battle: &mut Battle, who: Id, amount: i32) {
    let (before, was_drowning) = (*battle.get::<Vitals>(who), battle.get::<Breath>(who).drowning.is_some());
    let dead_at = vitals::dead_at(battle, who);
    if !before.dead {
        vitals::heal(battle, who, amount);
    } else {
        // The drowned count as having taken just enough damage to die.
        let hp = (before.hp.min(dead_at) + amount).min(vitals::full_hp(battle, who));
        if hp <= dead_at || battle.clock().rounds > before.died_in_round + 1 || battle.sheet(who).is_object() {
            return battle.emit(who, Fact::BeyondHealing);
        }
        changing_health(battle, who, |battle| {
            vitals::set_hp(battle, who, hp);
            battle.update(who, |breath: &mut Breath| breath.air = 0);
            battle.emit(who, Fact::Revived);
        });
    }
    if !breath::is_holding(battle, who) {
        breath::take_breath(battle, who);
    } else if is_down(battle, who) {
        if before.dead && was_drowning {
            breath::sink_to(battle, who, Drowning::Dying);
        }
    } else if was_drowning || before.dead {
        changing_health(battle, who, |battle| battle.update(who, |breath: &mut Breath| breath.drowning = None));
        breath::breathe_or_drown(battle, who);
    }
}
