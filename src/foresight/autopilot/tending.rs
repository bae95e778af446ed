//! Autopilot's care for its own side: air for those who are running out, and healing for the fallen.

use super::{Pilot, knowing};
use crate::battle::{Battle, Breath, Id, Trait, Vitals};
use crate::foresight::powers::Use;
use crate::rules::treachery::takes_for_ally;
use crate::rules::{breath, conditions, route};
use crate::space::{Feet, Medium};

/// In rounds.
const LITTLE_AIR: u32 = 6;

fn could_use_air(battle: &Battle, who: Id) -> bool {
    breath::is_holding(battle, who)
        && battle.terrain().immersion(battle.body(who)) == Medium::Water
        && !battle.has(who, Trait::BreathesWater)
        && !battle.has(who, Trait::BreathesAnywhere)
}

/// Healing does not end drowning.
fn has_fallen(battle: &Battle, who: Id) -> bool {
    let vitals = battle.get::<Vitals>(who);
    !vitals.dead && vitals.hp <= vitals.nonlethal && battle.get::<Breath>(who).drowning.is_none()
}

impl Pilot<'_> {
    pub(super) fn give_air(&mut self, foes: &[Id]) -> bool {
        let (who, is_short) = (self.who, self.air.is_short());
        self.tend(Use::Air, foes, |battle, other| {
            could_use_air(battle, other)
                && if other == who { is_short } else { breath::air_left(battle, other) <= Some(LITTLE_AIR) }
        })
    }

    pub(super) fn heal(&mut self, foes: &[Id]) -> bool {
        self.tend(Use::Healing, foes, has_fallen)
    }

    /// Casts on itself or on the nearest ally in need, and goes to one that is within a move.
    fn tend(&mut self, purpose: Use, foes: &[Id], is_in_need: impl Fn(&Battle, Id) -> bool) -> bool {
        let powers = self.powers_for(purpose);
        let Some(power) = powers.iter().max_by_key(|power| power.heals.map(|dice| dice.count * dice.sides)) else {
            return false;
        };
        let (battle, who) = (&*self.battle, self.who);
        let distance = |other: Id| battle.body(who).distance(battle.body(other));
        let is_patient = |other: Id| {
            takes_for_ally(battle, who, other) && !conditions::is_dead(battle, other) && is_in_need(battle, other)
        };
        let nearest = || knowing::placed(battle, who, is_patient).into_iter().min_by_key(|&other| distance(other));
        let Some(patient) = is_patient(who).then_some(who).or_else(nearest) else { return false };
        let gap = distance(patient).0 - Feet::CELL.0;
        let may_go = (1..=route::open_water_range(battle, who, 1).0).contains(&gap) && !self.air.is_short();
        if self.casting(power, patient, foes).is_some_and(|cast| self.carry_out(cast)) {
            // Its plan for air may be out of date now.
            self.stays |= patient == who;
            return true;
        }
        may_go && self.close_with(patient, Feet::CELL, None)
    }
}
