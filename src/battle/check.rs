//! A check as data. The roll, its odds and the log's arithmetic all read the same value.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::dice::Faces;
use super::{Dice, Id, RollKind};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    /// Empty for the creature's own bonus.
    pub reason: Cow<'static, str>,
    pub value: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub who: Id,
    pub kind: RollKind,
    /// What to call it, if not by its kind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<Cow<'static, str>>,
    /// Why it is rolled, such as "to hold depth", where its kind does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub purpose: Option<Cow<'static, str>>,
    /// Any flat bonus is among the modifiers.
    pub dice: Dice,
    pub modifiers: Vec<Modifier>,
    pub target: Option<i32>,
    /// What has moved `target` from its usual value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub target_modifiers: Vec<Modifier>,
    /// A natural 20 always passes and a natural 1 always fails, as on attacks and saves; or the reverse, rolling under.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub naturals_decide: bool,
    /// It passes at or under the target, and a 20 always fails.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rolls_under: bool,
}

impl Check {
    pub fn new(who: Id, kind: RollKind, dice: Dice) -> Self {
        let (modifiers, target_modifiers) = (Vec::new(), Vec::new());
        Self {
            who,
            kind,
            dice: dice.without_plus(),
            modifiers,
            target: None,
            target_modifiers,
            naturals_decide: false,
            rolls_under: false,
            title: None,
            purpose: None,
        }
        .plus("", dice.plus)
    }

    pub fn d20(who: Id, kind: RollKind, bonus: i32, target: i32) -> Self {
        Self { target: Some(target), ..Self::new(who, kind, Dice { plus: bonus, ..Dice::D20 }) }
    }

    /// Adds a modifier, unless it is 0.
    pub fn plus(mut self, reason: impl Into<Cow<'static, str>>, value: i32) -> Self {
        if value != 0 {
            self.modifiers.push(Modifier { reason: reason.into(), value });
        }
        self
    }

    /// Raises the target, unless by 0.
    pub fn harder(mut self, reason: impl Into<Cow<'static, str>>, value: i32) -> Self {
        if value != 0 {
            self.target = self.target.map(|target| target + value);
            self.target_modifiers.push(Modifier { reason: reason.into(), value });
        }
        self
    }

    pub fn titled(self, title: &'static str) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub fn with_purpose(self, purpose: impl Into<Cow<'static, str>>) -> Self {
        Self { purpose: Some(purpose.into()), ..self }
    }

    pub fn with_naturals(self) -> Self {
        Self { naturals_decide: true, ..self }
    }

    pub fn modifier(&self) -> i32 {
        self.modifiers.iter().map(|modifier| modifier.value).sum()
    }

    /// What the dice must show to just pass.
    pub fn needed(&self) -> i32 {
        self.target.unwrap_or(0) - self.modifier()
    }

    /// Whether dice that add up to `natural` pass.
    pub fn passes_on(&self, natural: u32) -> bool {
        match natural {
            1 | 20 if self.naturals_decide => (natural == 20) != self.rolls_under,
            _ if self.rolls_under => natural < 20 && natural as i32 <= self.needed(),
            _ => self.target.is_none() || natural as i32 >= self.needed(),
        }
    }

    /// Whether a check of one die passes, if that is the same on every face.
    pub fn foregone(&self) -> Option<bool> {
        let on_lowest = self.passes_on(1);
        (2..=self.dice.sides).all(|face| self.passes_on(face) == on_lowest).then_some(on_lowest)
    }

    /// The chance in a hundred that a check of one die passes.
    pub fn percent(&self) -> u32 {
        (1..=self.dice.sides).filter(|&face| self.passes_on(face)).count() as u32 * 100 / self.dice.sides.max(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Rolled,
    /// The turn's one Swim roll, compared with a further DC.
    Reused,
    TookTen,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub check: Check,
    pub faces: Faces,
    pub source: Source,
}

impl Roll {
    /// As if the dice added up to `natural`. What they could not show counts as a modifier, and brings no critical.
    pub fn showing(check: Check, natural: i32, source: Source) -> Self {
        let (least, most) = (check.dice.count as i32, (check.dice.count * check.dice.sides) as i32);
        let margin = i32::from(check.dice == Dice::D20 && !(least..=most).contains(&natural));
        let face = natural.clamp(least + margin, most - margin);
        Self { check: check.plus("at the table", natural - face), faces: [face as u32].into_iter().collect(), source }
    }

    pub fn natural(&self) -> u32 {
        self.faces.iter().sum()
    }

    pub fn total(&self) -> i32 {
        self.natural() as i32 + self.check.modifier()
    }

    pub fn passed(&self) -> bool {
        self.check.passes_on(self.natural())
    }
}
