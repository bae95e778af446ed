//! Rolls and checks, written out as sums.

use std::fmt::Write;

use super::{capitalised, signed, spaced};
use crate::battle::{Check, Modifier, Roll, RollKind, Source};

fn title(check: &Check) -> String {
    match check.kind {
        RollKind::Breath => "Con".into(),
        RollKind::Pressure | RollKind::Cold => "Fortitude".into(),
        RollKind::Hazard => "Damage".into(),
        kind => capitalised(spaced(kind)),
    }
}

/// Such as ` + 2 − 2 wounded`.
fn terms(modifiers: &[Modifier]) -> String {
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

/// Such as `Swim +2 against 10: 65%`.
pub(super) fn odds(check: &Check) -> String {
    format!("{} {}{}: {}%", title(check), signed(check.modifier()), against(check), check.percent())
}

/// The named modifiers alone, such as `−2 water, +2 target off-balance`.
pub(super) fn reasons(check: &Check) -> Option<String> {
    let named = check.modifiers.iter().filter(|modifier| !modifier.reason.is_empty());
    let reasons: Vec<String> =
        named.map(|modifier| format!("{} {}", signed(modifier.value), modifier.reason)).collect();
    (!reasons.is_empty()).then(|| reasons.join(", "))
}
