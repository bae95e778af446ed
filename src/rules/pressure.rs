//! Pressure outside a creature's native depth, and adapting to it.

use super::conditions::{self, is_dead};
use super::vitals;
use crate::battle::{Battle, Check, Cue, Danger, Dice, Fact, Id, Pressure, RollKind, Save, Subtype, Trait, Zone};
use crate::space::{Feet, Span};

fn native_band(battle: &Battle, who: Id) -> [Feet; 2] {
    let sheet = battle.sheet(who);
    match sheet.native_zone {
        _ if sheet.is(Subtype::Water) => [Feet(0), Feet::DEEPEST],
        Some(zone) => zone.band(),
        None if sheet.is(Subtype::Aquatic) => Zone::Sunlight.band(),
        None => [Feet(0), Feet(battle.numbers().pressure_band_feet.get().into())],
    }
}

pub(super) fn native(battle: &Battle, who: Id) -> Pressure {
    Pressure { band: native_band(battle, who), rounds_outside: 0, saves: 0, successes: 0, has_lost_gear: false }
}

/// Already used to these depths.
pub(super) fn adapted(battle: &Battle, who: Id, depths: Option<Span>) -> Pressure {
    let band = depths.map(|depths| <[Feet; 2]>::from(depths).map(|edge| edge.max(Feet(0))));
    Pressure { band: band.unwrap_or_else(|| native_band(battle, who)), ..native(battle, who) }
}

/// Whatever has no Constitution has nothing for pressure to harm.
pub fn is_exempt(battle: &Battle, who: Id) -> bool {
    battle.has(who, Trait::PressureProof) || battle.sheet(who).con.0.is_none() || !battle.numbers().water_pressure
}

/// How far a depth is below the band, or above it if negative.
fn outside([top, bottom]: [Feet; 2], depth: Feet) -> i32 {
    let depth = depth.max(Feet(0));
    depth.0 - depth.clamp(top, bottom).0
}

/// What a failed save would cost at this depth. `None` where the creature is safe.
pub fn damage_at(battle: &Battle, who: Id, depth: Feet) -> Option<Dice> {
    let feet = outside(battle.get::<Pressure>(who).band, depth).unsigned_abs();
    let steps = feet.div_ceil(battle.numbers().pressure_band_feet.get().into()).min(Dice::LIMIT);
    (steps > 0 && !is_exempt(battle, who)).then(|| battle.numbers().pressure_damage.times(steps))
}

pub fn rounds_until_due(battle: &Battle, who: Id) -> u32 {
    u32::from(battle.numbers().pressure_rounds.get()).saturating_sub(battle.get::<Pressure>(who).rounds_outside)
}

pub fn save(battle: &Battle, who: Id) -> Check {
    let dc = i32::from(battle.numbers().pressure_dc) + battle.get::<Pressure>(who).saves;
    conditions::save(battle, who, RollKind::Pressure, Save::Fort, dc)
}

pub(super) fn bear(battle: &mut Battle, who: Id) {
    let depth = battle.body(who).cell.depth();
    let mut pressure = *battle.get::<Pressure>(who);
    pressure.has_lost_gear &= depth > Feet(0);
    if outside(pressure.band, depth) == 0 {
        return battle.set(who, Pressure { rounds_outside: 0, saves: 0, ..pressure });
    }
    let Some(dice) = damage_at(battle, who, depth).filter(|_| !is_dead(battle, who)) else { return };
    pressure.rounds_outside += 1;
    if pressure.rounds_outside < battle.numbers().pressure_rounds.get().into() {
        return battle.set(who, pressure);
    }
    let times = conditions::roll_save(battle, save(battle, who)).times();
    let successes = pressure.successes + u32::from(times == 0);
    battle.set(who, Pressure { rounds_outside: 0, saves: pressure.saves + 1, successes, ..pressure });
    if times > 0 {
        let amount = vitals::roll_hazard(battle, who, dice) * times;
        vitals::harm(battle, who, amount, false, Danger::Pressure);
        if battle.numbers().story_cues && battle.sheet(who).is_player() && !pressure.has_lost_gear {
            battle.update(who, |pressure: &mut Pressure| pressure.has_lost_gear = true);
            battle.emit(who, Fact::Cue(Cue::CrushedGear));
        }
        return;
    }
    battle.emit(who, Fact::Withstood(Danger::Pressure));
    if successes >= battle.numbers().pressure_saves_to_adapt.into() {
        adapt(battle, who, depth);
    }
}

fn adapt(battle: &mut Battle, who: Id, depth: Feet) {
    let (pressure, home) = (*battle.get::<Pressure>(who), native_band(battle, who));
    let step = i32::from(battle.numbers().pressure_band_feet.get());
    let shift = (step * outside(pressure.band, depth).signum()).max(-pressure.band[0].0);
    let is_back_home = battle.sheet(who).is(Subtype::Aquatic) && outside(home, depth) == 0;
    let band = if is_back_home { home } else { pressure.band.map(|edge| Feet(edge.0 + shift)) };
    let saves = if outside(band, depth) == 0 { 0 } else { pressure.saves };
    battle.set(who, Pressure { band, saves, successes: 0, ..pressure });
    battle.emit(who, Fact::Adapted(band));
}

pub(super) fn readapt_at_surface(battle: &mut Battle, who: Id) {
    if battle.body(who).cell.layer <= 0 && battle.sheet(who).is(Subtype::Air) {
        let (before, home) = (battle.get::<Pressure>(who).band, native(battle, who));
        if before != home.band {
            battle.set(who, home);
            battle.emit(who, Fact::Adapted(home.band));
        }
    }
}
