//! The water's temperature, and what cold does.

use super::conditions::{self, is_dead};
use super::{defence, vitals};
use crate::battle::{
    Battle, Check, Cold, ColdBand, DamageType, Danger, Fact, Id, RollKind, Save, Subtype, Trait, Water, Zone,
};
use crate::space::{Cell, Feet, Medium};

/// In degrees Fahrenheit.
pub fn temperature(water: &Water, depth: Feet) -> i16 {
    water.temperature.unwrap_or_else(|| match Zone::at(depth) {
        Zone::Sunlight => 80,
        Zone::Twilight => {
            let [Feet(top), Feet(bottom)] = Zone::Twilight.band();
            let (warmest, coldest) = (68, 39);
            (warmest - ((warmest - coldest) * (depth.0 - top) + (bottom - top) / 2) / (bottom - top)) as i16
        }
        Zone::Midnight => 39,
        Zone::Abyssal => 37,
        Zone::Abaddonian => 35,
    })
}

pub fn temperature_at(battle: &Battle, cell: Cell) -> i16 {
    let local = battle.areas().iter().rev().find_map(|area| area.temperature.filter(|_| area.volume.contains(cell)));
    local.unwrap_or_else(|| temperature(battle.water(), cell.depth()))
}

/// The cold that a creature suffers where it is, if any.
pub fn exposure(battle: &Battle, who: Id) -> Option<ColdBand> {
    let (body, sheet, numbers) = (battle.body(who), battle.sheet(who), battle.numbers());
    let degrees = temperature_at(battle, body.cell);
    let band = numbers.cold_bands.iter().filter(|band| degrees < band.below).min_by_key(|band| band.below)?;
    let is_home = Zone::at(body.cell.depth()) == sheet.native_zone.unwrap_or(Zone::Sunlight);
    let is_warded = battle.has(who, Trait::ColdProof);
    let is_safe = battle.terrain().immersion(body) == Medium::Air
        || sheet.is(Subtype::Water)
        || (sheet.is(Subtype::Aquatic) && is_home)
        || (is_warded && degrees >= numbers.endure_elements_down_to)
        || (sheet.con.0.is_none() && !band.lethal)
        || sheet.is_immune_to("cold")
        || is_dead(battle, who);
    (!is_safe).then_some(*band)
}

fn exposure_per_round(band: ColdBand) -> u32 {
    Cold::DUE.div_ceil(band.rounds.get().into())
}

pub fn rounds_until_due(battle: &Battle, who: Id, band: ColdBand) -> u32 {
    (Cold::DUE - battle.get::<Cold>(who).exposure).div_ceil(exposure_per_round(band))
}

pub fn save(battle: &Battle, who: Id) -> Check {
    let dc = i32::from(battle.numbers().cold_dc) + battle.get::<Cold>(who).saves;
    conditions::save(battle, who, RollKind::Cold, Save::Fort, dc)
}

pub(super) fn bear(battle: &mut Battle, who: Id) {
    let Some(band) = exposure(battle, who) else { return battle.set(who, Cold::default()) };
    let cold = *battle.get::<Cold>(who);
    if rounds_until_due(battle, who, band) > 1 {
        return battle.set(who, Cold { exposure: cold.exposure + exposure_per_round(band), ..cold });
    }
    let times = if band.lethal { 1 } else { conditions::roll_save(battle, save(battle, who)).times() };
    battle.set(who, Cold { exposure: 0, saves: cold.saves + i32::from(!band.lethal) });
    if times == 0 {
        return battle.emit(who, Fact::Withstood(Danger::Cold));
    }
    let rolled = vitals::roll_hazard(battle, who, band.damage) * times;
    let amount = defence::let_through(battle, who, rolled, DamageType::Cold, None);
    if amount == 0 {
        battle.emit(who, Fact::Withstood(Danger::Cold));
    } else if band.lethal {
        vitals::harm(battle, who, amount, false, Danger::Cold);
    } else {
        vitals::exhaust(battle, who, amount, Danger::Cold);
    }
}
