//! The numbers and switches of a rule set. `assets/rules` explains each one.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::{Dice, WaterState};

/// Narrow integer types keep a scene's overrides from overflowing any sum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub missile_penalty_per_cell: u8,
    pub cone_degrees: ConeAngle,
    pub breath_concentration_dc: u8,
    pub steam_dc: u8,
    pub gasp_below: i16,

    pub off_balance_is_flat_footed: bool,
    pub swimming_recovers: bool,
    pub trip_allows_swim_check: bool,
    pub freedom_swims_at_full_speed: bool,
    pub drowning_zeroes_hp: bool,
    pub surface_stops_every_spell: bool,
    pub lightning_can_be_identified: bool,
    pub sonic_can_widen: bool,
    pub nonlethal_penalty: u8,

    pub stances: bool,
    pub maneuver_rework: bool,
    pub wounds: bool,
    pub critical_saves: bool,
    pub massive_damage: bool,
    pub morale: bool,
    pub hero_points: bool,
    pub mental_checks: bool,
    pub social_maneuvers: bool,
    pub companions: bool,
    pub firearms: bool,
    pub treat_wounds: bool,
    pub tracks: bool,
    pub turn_timer: bool,
    pub story_cues: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColdBand {
    /// Degrees Fahrenheit. The coldest band that the water is below applies.
    pub below: i16,
    pub rounds: NonZeroU16,
    pub damage: Dice,
    /// Lethal cold allows no save.
    pub lethal: bool,
}

/// In degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct ConeAngle(u8);

impl ConeAngle {
    const KNOWN: [(u8, i64); 5] = [(30, 9_330), (45, 8_535), (60, 7_500), (90, 5_000), (120, 2_500)];

    /// The square of the cosine of half of it, in ten-thousandths.
    pub fn cos_squared(self) -> i64 {
        Self::KNOWN.into_iter().find(|(degrees, _)| *degrees == self.0).map_or(0, |(_, cos_squared)| cos_squared)
    }
}

impl TryFrom<u8> for ConeAngle {
    type Error = &'static str;

    fn try_from(degrees: u8) -> Result<Self, Self::Error> {
        Some(Self(degrees)).filter(|angle| angle.cos_squared() > 0).ok_or("a cone is 30, 45, 60, 90 or 120 degrees")
    }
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
