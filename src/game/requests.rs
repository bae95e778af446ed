//! Taking a request, and showing what came of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::history::Events;
use super::{Game, Record};
use crate::battle::{Check, Command, Id, Refusal, Request, RollKind};
use crate::files::recording::Entry;
use crate::foresight;
use crate::view::{self, Form, LogLine, RollReport, Tone};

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

impl Game {
    /// Reads and sends one line of the command language. `None` for a blank line or a comment.
    pub fn send_line(&mut self, line: &str) -> Option<Result<Reply, Refusal>> {
        Some(Request::parse(line)?.map_err(Refusal::new).and_then(|request| self.send(&request)))
    }

    /// A refusal changes nothing. Any command, or an undo, drops a command that was waiting for answers.
    pub fn send(&mut self, request: &Request) -> Result<Reply, Refusal> {
        match request {
            Request::Do(command) => {
                (self.waiting, self.is_piloting) = (None, false);
                return self.attempt(command, BTreeMap::new(), self.asks);
            }
            Request::Call { count, name } => {
                let sheet = self.called(&[], *count, name);
                return self.send(&Request::Do(Command::summon(&sheet, *count, self.place_for(&sheet))));
            }
            Request::Answer(answers) => return self.answer(answers),
            Request::Skip => return self.skip(),
            Request::Undo if self.waiting.is_some() => self.waiting = None,
            Request::Undo => return self.undo(),
            Request::Redo => {
                self.follow(Entry::Redo, None)?;
                self.waiting = None;
                return Ok(self.show_latest());
            }
            Request::Ask(query) => {
                let answer = view::answer(&self.battle, &self.views.players, query)?;
                return Ok(Reply { answer: Some(answer), ..Reply::default() });
            }
            Request::Forecast(who) => {
                let answer = serde_json::json!(foresight::forecast(&self.battle, self.battle.named(who)?));
                return Ok(Reply { answer: Some(answer), ..Reply::default() });
            }
            Request::Autopilot => return self.pilot(),
            Request::LoadDice { who, kind, faces } => {
                self.follow(Entry::Dice(self.battle.named(who)?, *kind, faces.clone()), None)?
            }
            Request::Asking(on) => {
                self.asks = *on;
                self.standing_choices.clear();
            }
            Request::Holding(true) => self.holds_rolls = true,
            Request::Holding(false) | Request::Accept => {
                self.holds_rolls &= *request == Request::Accept;
                if self.held_at.take().is_some() {
                    self.views.catch_players_up(&self.battle, &self.history.done);
                }
            }
        }
        Ok(Reply::default())
    }

    /// Every change goes through here, and so is journaled before it is shown.
    pub(super) fn follow(&mut self, entry: Entry<Events>, record: Option<Arc<Record>>) -> Result<(), Refusal> {
        self.history.follow(&mut self.battle, entry, record)?;
        self.keep();
        Ok(())
    }

    pub(super) fn did(&mut self, record: Arc<Record>) -> Reply {
        // A command that was carried out is never out of place.
        let _ = self.follow(Entry::Did(record.command.clone(), record.events.clone()), Some(record));
        self.show_latest()
    }

    fn undo(&mut self) -> Result<Reply, Refusal> {
        self.follow(Entry::Undo, None)?;
        let record = &self.history.undone[self.history.undone.len() - 1];
        self.log.truncate(self.log.len() - record.log.len());
        let line = LogLine::plain(format!("Undone: {}", record.command), Tone::Routine);
        self.held_at = self.held_at.filter(|&shown| shown < self.records().len());
        self.views.refresh(&self.battle, &self.history.done, false, self.held_at.is_none());
        Ok(Reply { log: vec![line], ..Reply::default() })
    }

    fn show_latest(&mut self) -> Reply {
        let record = &self.history.done[self.history.done.len() - 1];
        let mut checks = record.events.iter().flat_map(|event| &event.rolls).map(|roll| &roll.check);
        let is_foes = |check: &Check| {
            matches!(check.kind, RollKind::Attack | RollKind::Maneuver | RollKind::Save | RollKind::Damage)
                && check.who != Id::SCENE
                && !self.battle.sheet(check.who).side.is_party()
        };
        if self.holds_rolls && checks.any(is_foes) {
            self.held_at.get_or_insert(self.history.done.len() - 2);
        }
        self.log.extend_from_slice(&record.log);
        self.views.refresh(&self.battle, &self.history.done, true, self.held_at.is_none());
        Reply { rolls: RollReport::all(&self.battle, &record.events), log: record.log.clone(), ..Reply::default() }
    }
}
