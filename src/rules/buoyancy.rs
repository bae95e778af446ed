//! Five states of buoyancy, and the drift that they cause.

use std::sync::Arc;

use strum::VariantArray;

use super::swim::{self, Challenge, Prospect};
use super::{actions, balance, drift};
use crate::battle::{
    Armor, Balance, Battle, Breathes, Buoyancy, Cost, Fact, Id, Load, Motion, Refusal, Sheet, Stats, Subtype, Turn,
};
use crate::space::{Feet, Medium, Step};

/// By the book, failing by less than this does not start a drift.
const NARROW: i32 = 5;

pub fn of(battle: &Battle, who: Id) -> Buoyancy {
    let sheet = battle.sheet(who);
    let lift: i32 = battle.effects(who).map(|effect| i32::from(effect.lift)).sum();
    let index = sheet.buoyancy.unwrap_or_else(|| natural(sheet)) as i32 - lift;
    if sheet.is(Subtype::Water) { Buoyancy::Neutral } else { Buoyancy::VARIANTS[index.clamp(0, 4) as usize] }
}

fn natural(sheet: &Sheet) -> Buoyancy {
    let weighed_down = |load, armor| sheet.load >= load || sheet.armor >= armor;
    let unless = |is_heavy, otherwise| if is_heavy { Buoyancy::SwiftlySinking } else { otherwise };
    if sheet.is(Subtype::Air) {
        match sheet.load {
            Load::Light => Buoyancy::SwiftlyRising,
            Load::Medium => Buoyancy::Rising,
            Load::Heavy => Buoyancy::Sinking,
        }
    } else if sheet.is(Subtype::Aquatic) {
        unless(weighed_down(Load::Heavy, Armor::Heavy), Buoyancy::Neutral)
    } else if sheet.breathes() == Breathes::None {
        unless(weighed_down(Load::Medium, Armor::Medium), Buoyancy::Sinking)
    } else {
        unless(weighed_down(Load::Medium, Armor::Heavy), Buoyancy::Sinking)
    }
}

/// Whether it lies against the floor, roof or surface that it drifts toward.
pub fn is_resting(battle: &Battle, who: Id) -> bool {
    let (terrain, body) = (battle.terrain(), battle.body(who));
    let stops = |direction: i32| match direction.signum() {
        0 => true,
        1 => terrain.meets_rock(body, Step::DOWN),
        _ => terrain.immersion(body) != Medium::Water || terrain.meets_rock(body, Step::UP),
    };
    stops(of(battle, who).direction()) && stops(battle.get::<Balance>(who).drift.0)
}

/// The drift speed after one more turn of drifting.
pub fn next_drift(battle: &Battle, who: Id) -> Feet {
    let (buoyancy, numbers) = (of(battle, who), battle.numbers());
    let (gain, terminal) =
        (i32::from(numbers.drift_gain_feet), i32::from(numbers.drift_limit_feet) * buoyancy.direction());
    let Feet(speed) = battle.get::<Balance>(who).drift;
    Feet(if buoyancy.is_swift() { terminal } else { speed + (terminal - speed).clamp(-gain, gain) })
}

/// What it takes to hold depth.
pub fn challenge(battle: &Battle, who: Id) -> Challenge {
    let is_swift = of(battle, who).is_swift();
    if is_swift { Challenge::hard(battle.numbers().swift_buoyancy_dc) } else { Challenge::of_the_water(battle) }
}

pub(super) fn hold_or_drift(battle: &mut Battle, who: Id) {
    if is_resting(battle, who) || drift::resists(battle, who, challenge(battle, who), Fact::HeldDepth) {
        return battle.update(who, |balance: &mut Balance| balance.drift = Feet(0));
    }
    drift_on(battle, who);
}

/// Swift buoyancy moves a creature at once. Any other waits for the turn's end, and spares a narrow failure.
pub(super) fn hold_by_the_book(battle: &mut Battle, who: Id) {
    let challenge = challenge(battle, who);
    let holds = is_resting(battle, who) || drift::resists(battle, who, challenge, Fact::HeldDepth);
    let is_narrow = matches!(swim::prospect(battle, who, challenge), Prospect::Settled(roll) if challenge.dc - roll.total() < NARROW);
    if !holds && of(battle, who).is_swift() {
        drift_on(battle, who);
    } else if holds || (is_narrow && !battle.get::<Balance>(who).rides) {
        battle.update(who, |balance: &mut Balance| balance.drift = Feet(0));
        if !holds {
            battle.emit(who, Fact::Floundered);
        }
    } else {
        battle.update(who, |turn: &mut Turn| turn.drifts_at_end = true);
        battle.emit(who, Fact::Unbalanced);
    }
}

pub(super) fn drift_late(battle: &mut Battle, who: Id) {
    let is_wet = battle.terrain().immersion(battle.body(who)) != Medium::Air;
    if battle.get::<Turn>(who).drifts_at_end && is_wet && !drift::is_anchored(battle, who) && !is_resting(battle, who) {
        drift_on(battle, who);
    }
}

fn drift_on(battle: &mut Battle, who: Id) {
    let speed = next_drift(battle, who);
    battle.update(who, |balance: &mut Balance| balance.drift = speed);
    let (step, motion) = if speed.0 > 0 { (Step::DOWN, Motion::Sink) } else { (Step::UP, Motion::Rise) };
    drift::carry(battle, who, step, Feet(speed.0.abs()), motion);
    if of(battle, who).is_swift() && is_resting(battle, who) {
        balance::regain(battle, who);
    }
}

/// An aquatic creature turns neutral for free, and from neutral to rising or sinking with a move action.
pub(super) fn trim(battle: &mut Battle, who: Id, to: Buoyancy) -> Result<(), Refusal> {
    let sheet = battle.sheet(who).clone();
    let (name, now) = (battle.name(who), of(battle, who));
    if !sheet.is(Subtype::Aquatic) || sheet.is(Subtype::Water) {
        return Err(Refusal::new(format!("only aquatic creatures can trim, and {name} cannot")));
    }
    if now.is_swift() || to.is_swift() || (to == Buoyancy::Neutral) == (now == Buoyancy::Neutral) {
        return Err(Refusal::new(format!("{name} is {now}, and can trim only between neutral and rising or sinking")));
    }
    actions::take(battle, who, if to == Buoyancy::Neutral { Cost::Free } else { Cost::Move }, |battle| {
        let buoyancy = (to != natural(&sheet)).then_some(to);
        battle.set(who, Stats(Arc::new(Sheet { buoyancy, ..Sheet::clone(&sheet) })));
        battle.emit(who, Fact::Trimmed(to));
        Ok(())
    })
}
