//! One open game: its battle and history. It takes requests, and gives views and previews.

use std::sync::Arc;

use serde::Serialize;

use crate::battle::{Battle, Command, Event, Refusal, Request, Scene};
use crate::rules;
use crate::rules::movement::Reach;
use crate::space::{Cell, Hex};
use crate::view::{self, Caption, Card, GmView, LogLine, PlayerView, Preview, RollReport, TokenId};

/// A command that was carried out, with all that came of it.
struct Record {
    command: Command,
    events: Vec<Event>,
    log: Vec<LogLine>,
    caption: Option<Caption>,
}

/// What a request came to, in the form that `--json` prints.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Reply {
    pub refused: Option<String>,
    pub rolls: Vec<RollReport>,
    pub answer: Option<serde_json::Value>,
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
        })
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
        Preview::of(&self.battle, command)
    }

    /// Of the cells that `cell_in` picks, those that the active creature can still stop in, with the actions that each takes.
    pub fn reach(&self, cell_in: impl Fn(Hex) -> Cell) -> Vec<(Cell, u8)> {
        self.battle.active().map(|who| Reach::of(&self.battle, who).cells(cell_in)).unwrap_or_default()
    }

    /// Reads and sends one line of the command language. `None` for a blank line or a comment.
    pub fn send_line(&mut self, line: &str) -> Option<Result<Reply, Refusal>> {
        Some(Request::parse(line)?.map_err(Refusal::new).and_then(|request| self.send(&request)))
    }

    /// A refusal changes nothing.
    pub fn send(&mut self, request: &Request) -> Result<Reply, Refusal> {
        match request {
            Request::Do(command) => {
                let events = rules::execute(&mut self.battle, command)?;
                let (log, caption) = (view::gm_log(&self.battle, &events), Caption::of(&self.battle, &events));
                self.undone.clear();
                Ok(self.commit(Record { command: command.clone(), events, log, caption }))
            }
            Request::Redo => {
                let record = self.undone.pop().ok_or_else(|| Refusal::new("there is nothing to redo"))?;
                self.battle.replay(&record.events);
                Ok(self.commit(record))
            }
            Request::Undo => {
                let record = self.done.pop().ok_or_else(|| Refusal::new("there is nothing to undo"))?;
                self.battle.revert(&record.events);
                self.log.truncate(self.log.len() - record.log.len());
                let text = format!("Undone: {}", record.command);
                self.undone.push(record);
                self.refresh_views(false);
                let line = LogLine { text, arithmetic: String::new(), tone: view::Tone::Routine };
                Ok(Reply { log: vec![line], ..Reply::default() })
            }
            Request::LoadDice { who, kind, faces } => {
                self.battle.load_dice(self.battle.named(who)?, *kind, faces.clone());
                Ok(Reply::default())
            }
            Request::Ask(query) => {
                Ok(Reply { answer: Some(view::answer(&self.battle, &self.player_view, query)?), ..Reply::default() })
            }
        }
    }

    fn commit(&mut self, record: Record) -> Reply {
        let reply =
            Reply { rolls: RollReport::all(&self.battle, &record.events), log: record.log.clone(), ..Reply::default() };
        self.log.extend_from_slice(&record.log);
        self.done.push(record);
        self.refresh_views(true);
        reply
    }

    fn refresh_views(&mut self, animate: bool) {
        let latest = self.done.last().filter(|_| animate).map_or(&[][..], |record| &record.events);
        let caption = self.done.iter().rev().find_map(|record| record.caption.as_ref());
        self.gm_view = GmView::of(&self.battle, latest).into();
        self.player_view = PlayerView::of(&self.battle, latest, caption).into();
    }
}
