//! Rolls and checks, written out as sums.

use std::fmt::{self, Write};

use super::{capitalised, signed, spaced};
use crate::battle::{Check, Dice, Modifier, Roll, RollKind, Source};

pub(super) fn title(check: &Check) -> String {
    match (check.title.as_deref(), check.kind) {
        (Some(title), _) => title.into(),
        (_, RollKind::Breath) => "Con".into(),
        (_, RollKind::Hazard) => "Damage".into(),
        (_, kind) => capitalised(spaced(kind)),
    }
}

/// Such as ` + 2 − 2 wounded`.
pub(super) fn terms(modifiers: &[Modifier]) -> String {
    modifiers.iter().fold(String::new(), |mut text, Modifier { reason, value }| {
        let gap = if reason.is_empty() { "" } else { " " };
        let _ = write!(text, " {} {}{gap}{reason}", if *value < 0 { '−' } else { '+' }, value.abs());
        text
    })
}

fn against(check: &Check) -> String {
    let Some(target) = check.target else { return String::new() };
    let usual = target - check.target_modifiers.iter().map(|modifier| modifier.value).sum::<i32>();
    match check.target_modifiers.as_slice() {
        _ if check.rolls_under => format!(", needing {target} or under"),
        [] => format!(" against {target}"),
        modifiers => format!(" against {target} ({usual}{})", terms(modifiers)),
    }
}

/// Such as `Swim 6 + 2 − 2 wounded = 6 against 10`.
pub(super) fn of_roll(roll: &Roll) -> String {
    let (check, natural) = (&roll.check, roll.natural());
    let dice = match roll.source {
        Source::TookTen => format!("takes {natural}"),
        _ if check.dice.sides == 20 && check.dice.count == 1 => natural.to_string(),
        _ => format!("{} ({natural})", check.dice),
    };
    let total =
        if check.modifiers.is_empty() { String::new() } else { format!(" = {}", roll.total()).replace('-', "−") };
    format!("{} {dice}{}{total}{}", title(check), terms(&check.modifiers), against(check))
}

/// Such as `Swim +2 (−2 wounded) against 10: 65%`, or `Damage 1d8+3`.
pub(super) fn odds(check: &Check) -> String {
    let reasons = reasons(check).map(|reasons| format!(" ({reasons})")).unwrap_or_default();
    match check.target {
        Some(_) if check.kind == RollKind::Miss => format!("Concealment: {}% to miss", 100 - check.percent()),
        Some(_) => {
            format!("{} {}{reasons}{}: {}%", title(check), signed(check.modifier()), against(check), check.percent())
        }
        None => format!("{} {}{reasons}", title(check), Dice { plus: check.modifier(), ..check.dice }),
    }
}

fn purpose(check: &Check) -> Option<&str> {
    check.purpose.as_deref().or(match check.kind {
        RollKind::Breath => Some("to keep from drowning"),
        RollKind::Pressure => Some("against the pressure"),
        RollKind::Cold => Some("against the cold"),
        RollKind::Massive => Some("to survive massive damage"),
        RollKind::Confirm => Some("a critical hit"),
        _ => None,
    })
}

/// Such as `Swim (to hold depth), DC 10, d20+2`.
pub(super) fn request(check: &Check) -> String {
    let dice = Dice { plus: check.modifier(), ..check.dice }.to_string();
    let target = check.target.map(|target| match check.kind {
        _ if check.rolls_under => format!(", {target} or under"),
        RollKind::Attack | RollKind::Confirm => format!(", AC {target}"),
        RollKind::Maneuver => format!(", CMD {target}"),
        _ => format!(", DC {target}"),
    });
    format!(
        "{}{}{}, {}",
        title(check),
        purpose(check).map(|purpose| format!(" ({purpose})")).unwrap_or_default(),
        target.unwrap_or_default(),
        dice.strip_prefix('1').filter(|rest| rest.starts_with('d')).unwrap_or(&dice)
    )
}

/// The named modifiers alone, such as `−2 water, +2 target off-balance`.
pub(super) fn reasons(check: &Check) -> Option<String> {
    let named = check.modifiers.iter().filter(|modifier| !modifier.reason.is_empty());
    let reasons: Vec<String> =
        named.map(|modifier| format!("{} {}", signed(modifier.value), modifier.reason)).collect();
    (!reasons.is_empty()).then(|| reasons.join(", "))
}

/// An attack from first roll to last. Chances run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttackOdds {
    /// Past concealment, and critical hits included.
    pub hit: f64,
    pub critical: f64,
    /// Of the weapon itself, with a miss as 0.
    pub mean_damage: f64,
}

impl fmt::Display for AttackOdds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (hit, critical) = (100.0 * self.hit, 100.0 * self.critical);
        let critical = if critical > 0.0 { format!(" · critical {critical:.1}%") } else { String::new() };
        write!(f, "Hits {hit:.0}%{critical} · mean damage {:.1}", self.mean_damage)
    }
}

/// For each sum that the dice can show, its chance and some faces that add up to it.
pub(super) fn sums(dice: Dice) -> Vec<(f64, Vec<u32>)> {
    let (sides, spread) = (dice.sides as usize, dice.sides.saturating_sub(1));
    let mut chances = vec![1.0_f64];
    for _ in 0..dice.count {
        let mut next = vec![0.0_f64; chances.len() + spread as usize];
        for (over, chance) in chances.iter().enumerate() {
            next[over..over + sides].iter_mut().for_each(|sum| *sum += chance / f64::from(dice.sides));
        }
        chances = next;
    }
    let faces = |over: u32| -> Vec<u32> {
        (0..dice.count).map(|die| 1 + over.saturating_sub(die * spread).min(spread)).collect()
    };
    chances.into_iter().zip((0..).map(faces)).collect()
}
