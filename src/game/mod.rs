//! One open game: its battle, history and open questions. It takes requests, and gives views and previews.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::battle::{
    Answer, Ask, Battle, Check, Command, Event, Id, Question, QuestionKey, Refusal, Request, RollKind, Scene, Sitting,
    Topic, Waiver,
};
use crate::rules::movement::Reach;
use crate::rules::{self, Halt};
use crate::space::{Cell, Hex};
use crate::view::{self, Caption, Card, Form, GmView, LogLine, PlayerView, Preview, RollReport, TokenId, Tone};

/// A command that was carried out, with all that came of it.
struct Record {
    command: Command,
    events: Vec<Event>,
    log: Vec<LogLine>,
    caption: Option<Caption>,
}

/// A command that is waiting for answers.
struct Waiting {
    command: Command,
    answers: BTreeMap<QuestionKey, Answer>,
    questions: Vec<Question>,
    form: Form,
}

/// What a request came to, in the form that `--json` prints.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Reply {
    pub refused: Option<String>,
    pub rolls: Vec<RollReport>,
    pub answer: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asked: Option<Form>,
    /// An action limit that a trusted player went past.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    #[serde(skip)]
    pub log: Vec<LogLine>,
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self { refused: Some(refusal.reason), ..Self::default() }
    }
}

pub struct Game {
    pub name: String,
    /// For the GM only.
    pub notes: String,
    battle: Battle,
    done: Vec<Record>,
    undone: Vec<Record>,
    /// The lines of the setup and of everything in `done`.
    log: Vec<LogLine>,
    gm_view: Arc<GmView>,
    player_view: Arc<PlayerView>,
    /// Someone is there to answer questions. Scripts take the defaults.
    asks: bool,
    standing_choices: BTreeMap<(Id, Topic), bool>,
    waiting: Option<Waiting>,
    holds_rolls: bool,
    /// While a foe's roll is held back, how many of `done` the players' view shows.
    held_at: Option<usize>,
}

impl Game {
    pub fn new(scene: &Scene, seed: u64) -> Result<Self, Refusal> {
        let (battle, events) = rules::set_up(scene, seed)?;
        Ok(Self {
            name: scene.name.clone(),
            notes: scene.notes.clone(),
            done: Vec::new(),
            undone: Vec::new(),
            log: view::gm_log(&battle, &events),
            gm_view: GmView::of(&battle, &[]).into(),
            player_view: PlayerView::of(&battle, &[], None).into(),
            battle,
            asks: false,
            standing_choices: BTreeMap::new(),
            waiting: None,
            holds_rolls: false,
            held_at: None,
        })
    }

    /// For a game that someone is sitting at.
    pub fn asking(self) -> Self {
        Self { asks: true, ..self }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn gm_view(&self) -> &Arc<GmView> {
        &self.gm_view
    }

    pub fn player_view(&self) -> &Arc<PlayerView> {
        &self.player_view
    }

    pub fn log(&self) -> &[LogLine] {
        &self.log
    }

    pub fn form(&self) -> Option<&Form> {
        Some(&self.waiting.as_ref()?.form)
    }

    pub const fn holds_rolls(&self) -> bool {
        self.holds_rolls
    }

    /// Whether the table is waiting for the GM to accept a roll.
    pub const fn is_table_held(&self) -> bool {
        self.held_at.is_some()
    }

    /// The events of each command that stands, oldest first.
    pub fn history(&self) -> impl Iterator<Item = &[Event]> {
        self.done.iter().map(|record| record.events.as_slice())
    }

    pub fn next_undo(&self) -> Option<&Command> {
        Some(&self.done.last()?.command)
    }

    pub fn next_redo(&self) -> Option<&Command> {
        Some(&self.undone.last()?.command)
    }

    pub fn card(&self, token: TokenId) -> Option<Card> {
        Card::of(&self.battle, token.in_battle())
    }

    pub fn preview(&self, command: &Command) -> Result<Preview, Refusal> {
        Preview::of(&self.battle, command, self.asks)
    }

    /// Of the cells that `cell_in` picks, those that the active creature can still stop in, with the actions that each takes.
    pub fn reach(&self, cell_in: impl Fn(Hex) -> Cell) -> Vec<(Cell, u8)> {
        self.battle.active().map(|who| Reach::of(&self.battle, who).cells(cell_in)).unwrap_or_default()
    }

    /// Reads and sends one line of the command language. `None` for a blank line or a comment.
    pub fn send_line(&mut self, line: &str) -> Option<Result<Reply, Refusal>> {
        Some(Request::parse(line)?.map_err(Refusal::new).and_then(|request| self.send(&request)))
    }

    /// A refusal changes nothing. Any command, or an undo, drops a command that was waiting for answers.
    pub fn send(&mut self, request: &Request) -> Result<Reply, Refusal> {
        match request {
            Request::Do(command) => {
                self.waiting = None;
                return self.attempt(command, BTreeMap::new(), self.asks);
            }
            Request::Answer(answers) => return self.answer(answers),
            Request::Skip => {
                let Waiting { command, answers, .. } = self.take_waiting()?;
                return self.attempt(&command, answers, false);
            }
            Request::Undo if self.waiting.is_some() => self.waiting = None,
            Request::Undo => return self.undo(),
            Request::Redo => {
                let record = self.undone.pop().ok_or_else(|| Refusal::new("there is nothing to redo"))?;
                self.waiting = None;
                self.battle.replay(&record.events);
                return Ok(self.commit(record));
            }
            Request::Ask(query) => {
                return Ok(Reply {
                    answer: Some(view::answer(&self.battle, &self.player_view, query)?),
                    ..Reply::default()
                });
            }
            Request::LoadDice { who, kind, faces } => {
                self.battle.load_dice(self.battle.named(who)?, *kind, faces.clone())
            }
            Request::Asking(on) => {
                self.asks = *on;
                self.standing_choices.clear();
            }
            Request::Holding(true) => self.holds_rolls = true,
            Request::Holding(false) | Request::Accept => {
                self.holds_rolls &= *request == Request::Accept;
                if self.held_at.take().is_some() {
                    self.refresh_players(true);
                }
            }
        }
        Ok(Reply::default())
    }

    fn take_waiting(&mut self) -> Result<Waiting, Refusal> {
        self.waiting.take().ok_or_else(|| Refusal::new("no question is open"))
    }

    fn answer(&mut self, given: &[Answer]) -> Result<Reply, Refusal> {
        let questions = self.waiting.iter().flat_map(|waiting| &waiting.questions);
        for (question, answer) in questions.zip(given) {
            let Ask::Roll(Check { dice, target, .. }) = &question.ask else { continue };
            match answer {
                Answer::Face(face) if !(dice.count..=dice.count * dice.sides).contains(face) => {
                    return Err(Refusal::new(format!("{dice} cannot show {face}; for a total, write ={face}")));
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

    fn attempt(
        &mut self,
        command: &Command,
        answers: BTreeMap<QuestionKey, Answer>,
        asks: bool,
    ) -> Result<Reply, Refusal> {
        let sitting = Sitting { asks, answers, standing: self.standing_choices.clone(), ..Sitting::default() };
        let actor = command.actor().and_then(|who| self.battle.named(who).ok());
        let is_trusted = self.asks && actor.is_some_and(|who| self.battle.sheet(who).is_trusted());
        match self.sit(command, sitting.clone()) {
            Err(Refusal { reason, waiver: Some(Waiver::Actions), .. }) if is_trusted => {
                Ok(Reply { warning: Some(reason), ..self.sit(command, Sitting { waives_actions: true, ..sitting })? })
            }
            outcome => outcome,
        }
    }

    fn sit(&mut self, command: &Command, sitting: Sitting) -> Result<Reply, Refusal> {
        let answers = sitting.answers.clone();
        match rules::execute(&mut self.battle, command, sitting) {
            Ok(events) => {
                let (log, caption) = (view::gm_log(&self.battle, &events), Caption::of(&self.battle, &events));
                self.undone.clear();
                Ok(self.commit(Record { command: command.clone(), events, log, caption }))
            }
            Err(Halt::Asked(questions, events)) => {
                let form = Form::of(&self.battle, &questions, &events);
                self.waiting = Some(Waiting { command: command.clone(), answers, questions, form: form.clone() });
                Ok(Reply { asked: Some(form), ..Reply::default() })
            }
            Err(Halt::Refused(refusal)) => Err(refusal),
        }
    }

    fn undo(&mut self) -> Result<Reply, Refusal> {
        let record = self.done.pop().ok_or_else(|| Refusal::new("there is nothing to undo"))?;
        self.battle.revert(&record.events);
        self.log.truncate(self.log.len() - record.log.len());
        let line = LogLine::plain(format!("Undone: {}", record.command), Tone::Routine);
        self.undone.push(record);
        self.held_at = self.held_at.filter(|&shown| shown < self.done.len());
        self.gm_view = GmView::of(&self.battle, &[]).into();
        self.refresh_players(false);
        Ok(Reply { log: vec![line], ..Reply::default() })
    }

    fn commit(&mut self, record: Record) -> Reply {
        let reply =
            Reply { rolls: RollReport::all(&self.battle, &record.events), log: record.log.clone(), ..Reply::default() };
        let mut checks = record.events.iter().flat_map(|event| &event.rolls).map(|roll| &roll.check);
        let is_foes = |check: &Check| {
            matches!(check.kind, RollKind::Attack | RollKind::Maneuver | RollKind::Save | RollKind::Damage)
                && check.who != Id::SCENE
                && !self.battle.sheet(check.who).side.is_party()
        };
        if self.holds_rolls && checks.any(is_foes) {
            self.held_at.get_or_insert(self.done.len());
        }
        self.log.extend_from_slice(&record.log);
        self.gm_view = GmView::of(&self.battle, &record.events).into();
        self.done.push(record);
        self.refresh_players(true);
        reply
    }

    fn refresh_players(&mut self, animate: bool) {
        if self.held_at.is_none() {
            let latest = self.done.last().filter(|_| animate).map_or(&[][..], |record| &record.events);
            let caption = self.done.iter().rev().find_map(|record| record.caption.as_ref());
            self.player_view = PlayerView::of(&self.battle, latest, caption).into();
        }
    }
}
