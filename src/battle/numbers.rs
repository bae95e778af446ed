//! The numbers and switches of a rule set. `assets/rules` explains each one.

use std::num::NonZeroU16;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use toml::Table;

use super::words::word_enum;
use super::{Dice, WaterState, Weapon};

word_enum! { Criticals { Confirmed, Cards, Off } }

/// Narrow integer types keep a scene's overrides from overflowing any sum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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

    pub air_by_the_round: bool,
    pub air_ends_drowning: bool,
    pub water_pressure: bool,
    pub hazard_dice: Dice,
    pub light_feet: u8,
    pub action_pips: bool,
    pub double_moves: bool,
    pub opportunities: bool,
    pub descending_armor: bool,
    pub criticals: Criticals,
    pub reduction_stops_energy: bool,
    pub least_reach_feet: u8,
    pub surges: bool,

    pub initiative_modifiers: [i8; 6],
    pub last_attack_segment: u8,
    pub paces: [u8; 5],
    pub buoyancy_layers: [u8; 3],
    pub con_per_round_of_air: NonZeroU16,
    pub breath_penalty: u8,
    pub deaths_door: u8,
    pub binding_segments: u8,
    pub ladder_start: u8,
    pub fumbles: bool,
    pub barb_sticks_from: u8,
    pub thrower_segments: u8,
    pub range_penalties: [u8; 3],
    pub net_penalty: u8,
    pub weapons: Vec<Weapon>,

    pub running_factor: u8,
    pub swimming_divisor: NonZeroU16,
    pub sprint_rounds: Dice,
    pub drag_above_cn: u16,
    pub sturdy_drag_above_cn: u16,
    pub drag_feet: u8,
    pub drag_modifier: u8,
    pub pearl_diver_grace: u8,
    pub twilight_divisor: NonZeroU16,
    pub ice_twilight_divisor: NonZeroU16,
    pub ambush_chance: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u8")]
#[schemars(extend("enum" = ConeAngle::KNOWN.map(|known| known.0)))]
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
    /// The house's file, and the two that bring keys of their own. Between them they give every key.
    pub const FILES: [&str; 3] = [
        include_str!("../../assets/rules/house.toml"),
        include_str!("../../assets/rules/segments.toml"),
        include_str!("../../assets/rules/classic.toml"),
    ];

    /// The keys of `table`, and for each that it lacks, the value in the first of `files` to give one.
    pub fn filled(mut table: Table, files: &[&str]) -> Result<Self, toml::de::Error> {
        for file in files {
            for (key, value) in file.parse::<Table>()? {
                table.entry(key).or_insert(value);
            }
        }
        toml::Value::Table(table).try_into()
    }

    /// An older recording lacks the keys that have been added since.
    pub(super) fn recorded<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Self>, D::Error> {
        Self::filled(Table::deserialize(deserializer)?, &Self::FILES).map(Arc::new).map_err(serde::de::Error::custom)
    }

    /// What a player's points are called, in the singular.
    pub const fn points_name(&self) -> &'static str {
        if self.surges { "surge" } else { "hero point" }
    }

    /// Dice of the environment's, as this game rolls them.
    pub fn hazard(&self, dice: Dice) -> Dice {
        let each = self.hazard_dice.times(dice.count);
        if dice.sides == 6 { Dice { plus: each.plus + dice.plus, ..each } } else { dice }
    }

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
