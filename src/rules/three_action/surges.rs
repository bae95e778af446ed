//! Surges, which take the place of hero points.

use crate::battle::{Battle, Breath, Check, Cue, Dice, Fact, Id, Refusal, Resources, RollKind, Sheet, Vitals};
use crate::rules::{hero, require_variant};

const BEFORE_THE_ROLL: Dice = Dice::new(1, 12);
const AFTER_THE_ROLL: Dice = Dice::new(1, 6);

pub fn most(sheet: &Sheet) -> u8 {
    5 + (sheet.level.clamp(0, 200) as u8).div_ceil(2)
}

/// Rolls the die that a surge adds to a roll.
pub fn spend(battle: &mut Battle, who: Id, is_before: bool) -> Result<(), Refusal> {
    require_variant(battle.numbers().surges, "surges")?;
    hero::require_point(battle, who)?;
    let dice = if is_before { BEFORE_THE_ROLL } else { AFTER_THE_ROLL };
    let bonus = battle.roll(Check::new(who, RollKind::Check, dice).titled("Surge")).total();
    hero::pay(battle, who, 1);
    battle.emit(who, Fact::Cue(Cue::SurgeBonus(bonus)));
    Ok(())
}

/// A creature that has just died with surges loses half of them instead, and has 1 hit point.
pub fn cheat_death(battle: &mut Battle, who: Id) {
    let held = battle.get::<Resources>(who).hero_points;
    if held > 0 && !battle.sheet(who).is_object() {
        battle.update(who, |vitals: &mut Vitals| *vitals = Vitals { hp: 1, dead: false, ..*vitals });
        battle.update(who, |breath: &mut Breath| breath.drowning = None);
        hero::pay(battle, who, (held / 2).max(1));
        battle.emit(who, Fact::Cue(Cue::MythicBlow));
    }
}
