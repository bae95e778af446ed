//! Dice rolled at the table, and choices. A command that meets a question runs on with the default
//! and is then rolled back; the caller sends it again with the answers.

use std::collections::BTreeMap;
use std::fmt;

use super::words::word_enum;
use super::{Battle, Check, Id, Roll, RollKind, Roller, Source, Stats};

word_enum! {
    /// A kind of choice.
    Topic { Opportunity, Grab, CheatDeath, DefensiveCasting }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Roll(RollKind),
    Choice(Topic),
    Word,
}

/// Whose, about what, and the how-manyth such in its command. It is the same each time the command is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuestionKey(Id, Subject, u32);

#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    Roll(Check),
    Choice {
        who: Id,
        topic: Topic,
        target: Option<Id>,
        grounds: Option<Grounds>,
        default: bool,
    },
    /// The final damage of an attack that a player works out alone.
    Word(Blow),
}

/// What helps to make a choice.
#[derive(Clone, Debug, PartialEq)]
pub enum Grounds {
    /// What the target is doing to raise the question, such as "sinking".
    Doing(&'static str),
    /// What a yes would have it roll.
    Risk(Check),
}

/// An attack that is about to be made.
#[derive(Clone, Debug, PartialEq)]
pub struct Blow {
    pub to_hit: Check,
    pub weapon: String,
    pub target: Id,
    pub finds_flat_footed: bool,
    pub halved: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub key: QuestionKey,
    pub ask: Ask,
    /// How many of the command's events came before it.
    pub after: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// What the dice show, with nothing added.
    Face(u32),
    /// The same die by die, with what is needed to tell whether the dice could show it.
    Faces {
        sum: u32,
        count: u32,
        highest: u32,
    },
    Total(i32),
    /// Also yes and no.
    Pass,
    Fail,
    /// The board rolls, or takes the default.
    Roll,
    Always,
    Never,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Face(face) | Self::Faces { sum: face, .. } => write!(f, "{face}"),
            Self::Total(total) => write!(f, "={total}"),
            word => write!(f, "{}", format!("{word:?}").to_lowercase()),
        }
    }
}

/// How one command is to be played.
#[derive(Clone, Debug, Default)]
pub struct Sitting {
    /// Someone is there to answer questions.
    pub asks: bool,
    pub answers: BTreeMap<QuestionKey, Answer>,
    /// Choices that are not to be asked again.
    pub standing: BTreeMap<(Id, Topic), bool>,
    /// A trusted player is going past its actions. Every other rule still holds.
    pub waives_actions: bool,
    /// For a preview: no die is thrown. This creature's checks pass and others' fail, so all of a deed is seen.
    pub rehearses: Option<Id>,
}

/// A sitting in progress.
#[derive(Default)]
pub(super) struct Asker {
    pub sitting: Sitting,
    asked: BTreeMap<(Id, Subject), u32>,
    open: Vec<Question>,
}

impl Battle {
    /// Runs `work`, and gives the questions that must be answered first: one, or several saves that can share a form.
    pub fn sit<R>(&mut self, sitting: Sitting, work: impl FnOnce(&mut Self) -> R) -> (R, Vec<Question>) {
        self.asker = Asker { sitting, ..Asker::default() };
        let result = work(self);
        let mut open = std::mem::take(&mut self.asker).open;
        let first = open.first().map(|first| first.key);
        let shares_form = |QuestionKey(_, subject, nth): QuestionKey| {
            matches!(subject, Subject::Roll(RollKind::Save | RollKind::Initiative))
                && first.is_some_and(|first| (first.1, first.2) == (subject, nth))
        };
        open.retain(|question| Some(question.key) == first || shares_form(question.key));
        (result, open)
    }

    /// While time passes in bulk, nobody is asked anything.
    fn answer(&mut self, who: Id, subject: Subject, ask: impl FnOnce() -> Ask) -> Answer {
        if self.is_batching {
            return Answer::Roll;
        }
        let nth = self.asker.asked.entry((who, subject)).or_default();
        let key = QuestionKey(who, subject, std::mem::replace(nth, *nth + 1));
        self.asker.sitting.answers.get(&key).copied().unwrap_or_else(|| {
            self.asker.open.extend(self.asker.sitting.asks.then(|| Question {
                key,
                ask: ask(),
                after: self.events.len(),
            }));
            Answer::Roll
        })
    }

    pub fn choose(
        &mut self,
        who: Id,
        topic: Topic,
        target: Option<Id>,
        grounds: Option<Grounds>,
        default: bool,
    ) -> bool {
        self.asker.sitting.standing.get(&(who, topic)).copied().unwrap_or_else(|| {
            match self.answer(who, Subject::Choice(topic), || Ask::Choice { who, topic, target, grounds, default }) {
                Answer::Pass | Answer::Always => true,
                Answer::Fail | Answer::Never => false,
                _ => default,
            }
        })
    }

    /// The damage that a trusted player says an attack dealt, 0 for a miss. `None` if the board is to roll it.
    pub fn take_word(&mut self, who: Id, blow: impl FnOnce(&Self) -> Blow) -> Option<i32> {
        if !self.sheet(who).is_trusted() {
            return None;
        }
        let blow = blow(self);
        match self.answer(who, Subject::Word, || Ask::Word(blow)) {
            Answer::Face(damage) | Answer::Faces { sum: damage, .. } => Some(damage as i32),
            Answer::Total(damage) => Some(damage.max(0)),
            Answer::Fail => Some(0),
            _ => None,
        }
    }

    /// Whether this creature's next die would be a real one.
    pub fn rolls_at_table(&self, who: Id) -> bool {
        let has_dice = self.find::<Stats>(who).is_some_and(|stats| stats.0.dice == Roller::Table);
        has_dice && !self.is_batching && !self.is_rehearsing()
    }

    /// The result of a check that the board's own dice are not to decide.
    pub(super) fn told(&mut self, check: &Check) -> Option<Roll> {
        let Check { who, kind, dice, .. } = *check;
        let answer = match self.asker.sitting.rehearses {
            Some(_) if check.target.is_none() => Answer::Face(dice.count * (dice.sides + 1) / 2),
            Some(_) if kind == RollKind::Confirm => Answer::Fail,
            Some(actor) if who == actor || !matches!(kind, RollKind::Attack | RollKind::Save | RollKind::Maneuver) => {
                Answer::Pass
            }
            Some(_) => Answer::Fail,
            None => {
                if !self.rolls_at_table(who) || !is_worth_asking(check) {
                    return None;
                }
                self.answer(who, Subject::Roll(kind), || Ask::Roll(check.clone()))
            }
        };
        let (least, most) = (dice.count, dice.count * dice.sides);
        // A word for the result picks the plainest face that gives it, so that it brings no critical with it.
        let plainest = |passes: bool| {
            let faces = (least..=most).filter(|&face| check.passes_on(face) == passes);
            let face = faces.min_by_key(|&face| {
                (face == least || face == most, face.abs_diff(check.needed().clamp(0, 1_000) as u32))
            });
            face.map_or(
                if passes != check.rolls_under { check.needed().max(21) } else { check.needed().min(1) - 1 },
                |face| face as i32,
            )
        };
        let natural = match answer {
            Answer::Face(face) | Answer::Faces { sum: face, .. } => face as i32,
            Answer::Total(total) => total - check.modifier(),
            Answer::Pass => plainest(true),
            Answer::Fail => plainest(false),
            Answer::Roll | Answer::Always | Answer::Never => return None,
        };
        Some(Roll::showing(check.clone(), natural, Source::Rolled))
    }
}

fn is_worth_asking(check: &Check) -> bool {
    use RollKind::{Breath, CasterLevel, Concentration, Hazard, Miss, Morale, Stabilize};
    match check.kind {
        Hazard | Miss => false,
        // No rule reads the face or the margin of these.
        Breath | Stabilize | Concentration | CasterLevel | Morale => check.foregone().is_none(),
        _ => check.dice.count > 0,
    }
}
