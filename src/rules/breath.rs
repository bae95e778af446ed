//! Held breath and drowning.

use super::conditions::{self, is_dead, is_helpless};
use super::vitals::{self, changing_health};
use crate::battle::{Battle, Breath, Breathes, Check, Drowning, Effect, Fact, Id, RollKind, Turn, Vitals};
use crate::space::{Body, Medium};

/// Full lungs, in rounds. `None` for a creature that needs no breath.
pub fn capacity(battle: &Battle, who: Id) -> Option<u32> {
    let sheet = battle.sheet(who);
    let con = sheet.con.0.filter(|_| sheet.breathes() != Breathes::None)?;
    Some(u32::from(con) * u32::from(battle.numbers().air_per_con))
}

pub fn can_breathe_at(battle: &Battle, who: Id, body: Body) -> bool {
    let (sheet, has) = (battle.sheet(who), |effect| battle.has(who, effect));
    let short_of_breath = match (sheet.breathes(), battle.terrain().immersion(body)) {
        (Breathes::Air, Medium::Water) => !has(Effect::WaterBreathing) && !has(Effect::AirBubble),
        (Breathes::Water, Medium::Air) => true,
        _ => false,
    };
    !short_of_breath || sheet.con.0.is_none() || has(Effect::LifeBubble)
}

pub fn is_holding(battle: &Battle, who: Id) -> bool {
    !is_dead(battle, who) && !can_breathe_at(battle, who, battle.body(who))
}

pub(super) fn full(battle: &Battle, who: Id) -> Breath {
    Breath { air: capacity(battle, who).unwrap_or(0), ..Breath::default() }
}

pub(super) fn refill(battle: &mut Battle, who: Id) {
    if !is_holding(battle, who) {
        take_breath(battle, who);
    }
}

pub(super) fn take_breath(battle: &mut Battle, who: Id) {
    let full = full(battle, who);
    if *battle.get::<Breath>(who) != full && !is_dead(battle, who) {
        changing_health(battle, who, |battle| {
            battle.set(who, full);
            battle.emit(who, Fact::Breathed);
        });
    }
}

pub(super) fn empty_lungs(battle: &mut Battle, who: Id) {
    if is_holding(battle, who) {
        battle.update(who, |breath: &mut Breath| breath.air = 0);
    }
}

fn spend(battle: &mut Battle, who: Id, rounds: u32) {
    let breath = *battle.get::<Breath>(who);
    if breath.air > 0 && is_holding(battle, who) {
        battle.set(who, Breath { air: breath.air.saturating_sub(rounds), ..breath });
        if breath.air <= rounds {
            battle.emit(who, Fact::RanOutOfAir);
        }
    }
}

pub(super) fn spend_round(battle: &mut Battle, who: Id) {
    // The unconscious cannot hold their breath, even if they fainted where they could breathe.
    if is_helpless(battle, who) { empty_lungs(battle, who) } else { spend(battle, who, 1) }
}

/// A standard action or a double move costs one more round of air, once a turn.
pub(super) fn exert(battle: &mut Battle, who: Id) {
    if !battle.get::<Turn>(who).extra_air_spent && is_holding(battle, who) {
        battle.update(who, |turn: &mut Turn| turn.extra_air_spent = true);
        spend(battle, who, 1);
    }
}

/// The next Con check with no air.
pub fn check(battle: &Battle, who: Id) -> Check {
    let dc = i32::from(battle.numbers().breath_dc) + battle.get::<Breath>(who).checks;
    conditions::con_check(battle, who, RollKind::Breath, dc)
}

pub(super) fn breathe_or_drown(battle: &mut Battle, who: Id) {
    if !is_holding(battle, who) {
        return take_breath(battle, who);
    }
    let breath = *battle.get::<Breath>(who);
    match breath.drowning {
        Some(Drowning::Dying) => changing_health(battle, who, |battle| {
            battle.update(who, |vitals: &mut Vitals| vitals.dead = true);
        }),
        Some(Drowning::Unconscious) => sink_to(battle, who, Drowning::Dying),
        None if breath.air == 0 => {
            let check = check(battle, who);
            battle.set(who, Breath { checks: breath.checks + 1, ..breath });
            match (battle.roll(check).passed(), is_helpless(battle, who)) {
                (true, _) => battle.emit(who, Fact::HeldOn),
                (false, false) => sink_to(battle, who, Drowning::Unconscious),
                (false, true) => sink_to(battle, who, Drowning::Dying),
            }
        }
        None => {}
    }
}

fn sink_to(battle: &mut Battle, who: Id, stage: Drowning) {
    changing_health(battle, who, |battle| {
        battle.update(who, |breath: &mut Breath| breath.drowning = Some(stage));
        if stage == Drowning::Dying {
            vitals::set_hp(battle, who, (battle.get::<Vitals>(who).hp - 1).min(-1));
        }
    });
}
