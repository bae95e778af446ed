//! Arrows, thrown weapons and bullets, through water and across the surface.

use super::defence::Defence;
use crate::battle::{Armor, Attack, AttackKind, Battle, Check, DamageType, Dice, Feat, Id, Refusal, Waiver};
use crate::space::{Body, Feet, Medium, Terrain};

const PER_INCREMENT: i32 = -2;
const USUAL_INCREMENT: u16 = 10;
/// The steps by which a die grows.
const DIE_SIDES: [u32; 7] = [2, 3, 4, 6, 8, 10, 12];

fn increment(weapon: &Attack) -> i32 {
    weapon.range.unwrap_or(USUAL_INCREMENT).max(1).into()
}

pub(super) fn longest_range(weapon: &Attack) -> Feet {
    Feet(increment(weapon) * if weapon.kind == AttackKind::Projectile { 10 } else { 5 })
}

/// The distance times the line's submerged share, rounded up to whole cells.
fn cells_of_water(terrain: &Terrain, from: Body, to: Body) -> i32 {
    if [from, to].iter().all(|&body| terrain.immersion(body) != Medium::Water) {
        return 0;
    }
    let (top, bottom) = (from.cell.layer.min(to.cell.layer), from.cell.layer.max(to.cell.layer));
    let cells = from.distance(to).cells();
    if top >= 0 { cells } else { (cells * bottom + bottom - top - 1) / (bottom - top) }
}

/// Adds the penalties for range and for water.
pub(super) fn aim(battle: &Battle, check: Check, target: Id, weapon: &Attack) -> Result<Check, Refusal> {
    let (from, to) = (battle.body(check.who), battle.body(target));
    let water = if weapon.underwater { 0 } else { cells_of_water(battle.terrain(), from, to) };
    if weapon.kind == AttackKind::Thrown && water > 0 {
        let is_above =
            from.span().bottom < to.cell.layer && from.hexes().any(|hex| to.hexes().any(|other| other == hex));
        let sinks_true = is_above && weapon.damage_type == DamageType::Piercing;
        battle.forbid(Waiver::Rule, !sinks_true, || {
            "in water a thrown weapon must be piercing, and go straight down".into()
        })?;
    }
    let increments = (from.distance(to).0 - 1).max(0) / increment(weapon);
    Ok(check
        .plus("range", increments * PER_INCREMENT)
        .plus("water in the way", -water * i32::from(battle.numbers().missile_penalty_per_cell)))
}

/// A bullet in its first increment ignores armor, unless the table's firearm rules say that the armor stops it.
pub(super) fn defence_met(battle: &Battle, who: Id, target: Id, weapon: &Attack) -> Defence {
    let sheet = battle.sheet(target);
    let is_bulletproof = sheet.has_feat(Feat::Bulletproof)
        || sheet
            .dr
            .as_ref()
            .is_some_and(|dr| dr.unless.iter().all(|weakness| ["adamantine", "epic"].contains(&weakness.as_str())));
    let needed = match sheet.armor {
        Armor::None | Armor::Light => 0,
        Armor::Medium => 1,
        Armor::Heavy => 2,
    };
    let is_stopped = battle.numbers().firearms && (is_bulletproof || weapon.enhancement < needed);
    let is_close = battle.body(who).distance(battle.body(target)).0 <= increment(weapon);
    if weapon.is("touch") || (weapon.kind == AttackKind::Firearm && is_close && !is_stopped) {
        Defence::Touch
    } else {
        Defence::Armor
    }
}

/// A firearm's die grows two steps on a critical hit.
pub(super) fn critical_dice(battle: &Battle, weapon: &Attack) -> Dice {
    let is_fatal = weapon.kind == AttackKind::Firearm && battle.numbers().firearms;
    let sides = if is_fatal {
        DIE_SIDES.into_iter().filter(|&sides| sides > weapon.damage.sides).take(2).last().unwrap_or(weapon.damage.sides)
    } else {
        weapon.damage.sides
    };
    Dice { sides, ..weapon.damage }.times(weapon.multiplier.into())
}
