//! Critical hits that maximise the dice and draw cards, in place of multiplying.

use crate::battle::{Battle, Check, Criticals, Cue, Dice, Fact, Id, Power, Roll, Source};

pub const LOWEST_THREAT: u8 = 16;

pub fn are_drawn(battle: &Battle, is_critical: bool) -> bool {
    is_critical && battle.numbers().criticals == Criticals::Cards
}

const fn highest(dice: Dice) -> i32 {
    (dice.count * dice.sides) as i32
}

/// Every die at its highest, and the attacker's level for each step of the multiplier past 2.
pub fn damage(battle: &mut Battle, check: Check, multiplier: u8) -> i32 {
    let (level, most) = (i32::from(battle.sheet(check.who).level.max(0)), highest(check.dice));
    let check = check.plus("critical", level * i32::from(multiplier.saturating_sub(2)));
    battle.note(Roll::showing(check, most, Source::TookTen)).total()
}

/// The extra dice that ride on a critical hit are maximised with it.
pub fn maximised_if(is_critical: bool, power: &Power) -> Power {
    let flat = |dice: Dice| Dice { plus: highest(dice) + dice.plus, ..Dice::default() };
    Power { damage: if is_critical { power.damage.map(flat) } else { power.damage }, ..power.clone() }
}

pub fn draw(battle: &mut Battle, who: Id, multiplier: u8, natural: u32) {
    if multiplier > 1 {
        battle.emit(who, Fact::Cue(Cue::CriticalCards { count: multiplier - 1, natural }));
    }
}
