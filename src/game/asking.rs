//! Carrying a command out, through any questions that it raises.

use std::collections::BTreeMap;

use super::{Game, Record, Reply};
use crate::battle::{Answer, Ask, Check, Command, Question, QuestionKey, Refusal, Roller, Sitting, Topic, Waiver};
use crate::foresight;
use crate::rules::{self, Halt};
use crate::view::Form;

/// A command that is waiting for answers.
pub(super) struct Waiting {
    command: Command,
    answers: BTreeMap<QuestionKey, Answer>,
    questions: Vec<Question>,
    pub form: Form,
}

impl Game {
    fn take_waiting(&mut self) -> Result<Waiting, Refusal> {
        self.waiting.take().ok_or_else(|| Refusal::new("no question is open"))
    }

    pub(super) fn answer(&mut self, given: &[Answer]) -> Result<Reply, Refusal> {
        let questions = self.waiting.iter().flat_map(|waiting| &waiting.questions);
        for (question, answer) in questions.zip(given) {
            let Ask::Roll(Check { dice, target, .. }) = &question.ask else { continue };
            match answer {
                Answer::Face(face) if !(dice.count..=dice.count * dice.sides).contains(face) => {
                    return Err(Refusal::new(format!("{dice} cannot show {face}; for a total, write ={face}")));
                }
                Answer::Faces { sum, count, highest } if *count != dice.count || *highest > dice.sides => {
                    return Err(Refusal::new(format!("{dice} cannot show those faces; for a total, write ={sum}")));
                }
                Answer::Pass | Answer::Fail if target.is_none() => {
                    return Err(Refusal::new(format!("this {dice} neither passes nor fails: give its number")));
                }
                _ => {}
            }
        }
        let Waiting { command, mut answers, questions, .. } = self.take_waiting()?;
        for (question, &answer) in questions.iter().zip(given.iter().chain(std::iter::repeat(&Answer::Roll))) {
            answers.insert(question.key, answer);
            if let (Ask::Choice { who, topic, .. }, Answer::Always | Answer::Never) = (&question.ask, answer) {
                self.standing_choices.insert((*who, *topic), answer == Answer::Always);
            }
        }
        self.attempt(&command, answers, true)
    }

    /// The table is still asked for its own rolls and choices, unless the turn is one of its own.
    pub(super) fn pilot(&mut self) -> Result<Reply, Refusal> {
        let turn = foresight::plan_turn(&self.battle).ok_or_else(|| Refusal::new("no fight is on"))?;
        let sheet = self.battle.active().map(|who| self.battle.sheet(who));
        let asks = self.asks && sheet.is_some_and(|sheet| sheet.dice == Roller::Board && !sheet.is_trusted());
        (self.waiting, self.is_piloting) = (None, true);
        self.attempt(&turn, BTreeMap::new(), asks)
    }

    pub(super) fn attempt(
        &mut self,
        command: &Command,
        answers: BTreeMap<QuestionKey, Answer>,
        asks: bool,
    ) -> Result<Reply, Refusal> {
        let mut standing = self.standing_choices.clone();
        if let Some(piloted) = self.battle.active().filter(|_| self.is_piloting) {
            standing.entry((piloted, Topic::Grab)).or_insert(true);
            standing.insert((piloted, Topic::DefensiveCasting), false);
        }
        let sitting = Sitting { asks, answers, standing, ..Sitting::default() };
        let actor = command.actor().and_then(|who| self.battle.named(who).ok());
        let is_trusted = self.asks && actor.is_some_and(|who| self.battle.sheet(who).is_trusted());
        match self.sit(command, sitting.clone()) {
            Err(Refusal { reason, waiver: Some(Waiver::Actions), .. }) if is_trusted => {
                Ok(Reply { warning: Some(reason), ..self.sit(command, Sitting { waives_actions: true, ..sitting })? })
            }
            // It planned with the board's dice. Where the table's fell otherwise, the turn ends early.
            Err(refusal) if self.is_piloting => match command {
                Command::Together(steps) if let [earlier @ .., _, last] = &steps[..] => self.attempt(
                    &Command::Together([earlier, std::slice::from_ref(last)].concat()),
                    sitting.answers,
                    asks,
                ),
                _ => Err(refusal),
            },
            outcome => outcome,
        }
    }

    fn sit(&mut self, command: &Command, sitting: Sitting) -> Result<Reply, Refusal> {
        let answers = sitting.answers.clone();
        match rules::execute(&mut self.battle, command, sitting) {
            Ok(events) => Ok(self.did(Record::of(&self.battle, command.to_string(), events.into()))),
            Err(Halt::Asked(questions, events)) => {
                let form = Form::of(&self.battle, &questions, &events);
                self.waiting = Some(Waiting { command: command.clone(), answers, questions, form: form.clone() });
                Ok(Reply { asked: Some(form), ..Reply::default() })
            }
            Err(Halt::Refused(refusal)) => Err(refusal),
        }
    }

    pub(super) fn skip(&mut self) -> Result<Reply, Refusal> {
        let Waiting { command, answers, .. } = self.take_waiting()?;
        self.attempt(&command, answers, false)
    }
}
