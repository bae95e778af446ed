//! What makes a stat block unplayable.

use super::words::is_label;
use super::{Library, Numbers, Power, Sheet, Speeds, did_you_mean, is_id, is_same_name};

/// In feet.
const TALLEST: u8 = 60;

impl Sheet {
    /// What is wrong with its `weapons`, if the table lacks one.
    pub fn weapon_fault(&self, numbers: &Numbers) -> Option<String> {
        let known = || numbers.weapons.iter().map(|row| &row.name);
        let name = self.weapons.iter().find(|name| !known().any(|row| is_same_name(row, name)))?;
        Some(format!("the table of weapons has no `{name}`{}", did_you_mean(name, known())))
    }

    /// Each key whose value Fathom cannot play with, and why.
    pub fn faults(&self, library: &Library) -> Vec<(&'static str, String)> {
        let Speeds { land, swim, fly, climb, burrow } = self.speed;
        let unless = |holds: bool, rule: String| (!holds).then_some(rule);
        let name_fault = |name: &str| unless(is_label(name), "a name is one line of at most 80 characters".into());
        let power_fault = |power: &Power| power.fault_with(library);
        let faults = [
            ("id", unless(is_id(&self.id), "an id is one word of letters, digits, - and _".into())),
            ("name", name_fault(&self.name)),
            ("public_name", self.public_name.as_deref().and_then(name_fault)),
            (
                "wounds",
                unless(
                    self.wounds.max(self.bruises) <= Self::MOST_HP as u32,
                    format!("damage is at most {}", Self::MOST_HP),
                ),
            ),
            ("hp", unless((1..=Self::MOST_HP).contains(&self.hp), format!("hp is from 1 to {}", Self::MOST_HP))),
            ("height", unless(self.height <= Some(TALLEST), format!("height is at most {TALLEST} ft"))),
            (
                "speed",
                unless(
                    land.max(swim).max(fly).max(climb).max(burrow) <= Self::MOST_SPEED,
                    format!("a speed is at most {} ft", Self::MOST_SPEED),
                ),
            ),
            ("effects", self.effects.iter().find_map(|name| library.effect(name).err())),
            (
                "attacks",
                self.attacks
                    .iter()
                    .find_map(|attack| attack.fault().or_else(|| attack.riders.iter().find_map(power_fault))),
            ),
            ("spells", self.spells.iter().find_map(power_fault)),
            ("abilities", self.abilities.iter().find_map(power_fault)),
        ];
        faults.into_iter().filter_map(|(key, fault)| Some((key, fault?))).collect()
    }
}
