//! The numbers and switches of a rule set. `assets/rules` explains each one.

use std::num::NonZeroU16;

use serde::Deserialize;

use super::{Dice, WaterState};

/// Narrow integer types keep a scene's overrides from overflowing any sum.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    pub round_seconds: NonZeroU16,
    pub calm_dc: u8,
    pub rough_dc: u8,
    pub stormy_dc: u8,
    pub swift_buoyancy_dc: u8,
    pub strong_current_dc: u8,
    pub drift_gain_feet: u8,
    pub drift_limit_feet: u8,
    pub long_swim_rounds: NonZeroU16,
    pub long_swim_dc: u8,
    pub long_swim_damage: Dice,
    pub climb_dc: u8,
    pub air_per_con: u8,
    pub breath_dc: u8,
    pub stabilize_dc: u8,
    pub pressure_rounds: NonZeroU16,
    pub pressure_dc: u8,
    pub pressure_band_feet: NonZeroU16,
    pub pressure_damage: Dice,
    pub pressure_saves_to_adapt: u8,
    pub cold_dc: u8,
    pub cold_bands: Vec<ColdBand>,
    pub endure_elements_down_to: i16,
    pub water_attack_penalty: u8,
    pub off_balance_bonus: u8,
    pub wounds: bool,
    pub critical_saves: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColdBand {
    /// Degrees Fahrenheit. The coldest band that the water is below applies.
    pub below: i16,
    pub rounds: NonZeroU16,
    pub damage: Dice,
    /// Lethal cold allows no save.
    pub lethal: bool,
}

impl Numbers {
    pub fn swim_dc(&self, state: WaterState) -> i32 {
        i32::from(match state {
            WaterState::Calm => self.calm_dc,
            WaterState::Rough => self.rough_dc,
            WaterState::Stormy => self.stormy_dc,
        })
    }

    pub fn seconds(&self, rounds: u32) -> u64 {
        u64::from(rounds) * u64::from(self.round_seconds.get())
    }
}
