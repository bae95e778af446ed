//! One open game: its battle, history and open questions. It takes requests, and gives views and previews.

mod adding;
mod asking;
mod history;
mod keeping;
mod looking;
mod reel;
mod replay;

use std::collections::BTreeMap;
use std::sync::Arc;

use asking::Waiting;
pub use history::Record;
use history::{Events, History};
use keeping::Keeper;
pub use keeping::Opened;
pub use reel::{Cut, Eyes};
pub use replay::{Milestone, MilestoneKind, Replay, Sounding};
use serde::Serialize;

use crate::battle::{Battle, Check, Command, Event, Id, Planned, Refusal, Request, RollKind, Scene, Sheet, Topic};
use crate::files::recording::{Bookmark, Entry, Title};
use crate::foresight;
use crate::rules::{self, building, conditions};
use crate::view::{self, Charter, Form, GmView, LogLine, PlayerView, RollReport, Tone};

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

/// What each audience is shown of a battle.
#[derive(Clone)]
struct Views {
    gm: Arc<GmView>,
    players: Arc<PlayerView>,
    charter: Charter,
}

impl Views {
    fn of(battle: &Battle, done: &[Arc<Record>]) -> Self {
        let mut charter = Charter::default();
        Self {
            gm: GmView::of(battle, &[]).into(),
            players: Self::for_players(battle, done, &[], &mut charter),
            charter,
        }
    }

    fn for_players(battle: &Battle, done: &[Arc<Record>], latest: &[Event], charter: &mut Charter) -> Arc<PlayerView> {
        PlayerView::of(battle, latest, done.iter().skip(1).rev().filter_map(|record| record.caption.as_ref()), charter)
            .into()
    }

    /// With `animates`, the last of `done` is shown happening.
    fn refresh(&mut self, battle: &Battle, done: &[Arc<Record>], animates: bool, shows_players: bool) {
        let latest = done.last().filter(|_| animates).map_or(&[][..], |record| &record.events);
        self.gm = GmView::of(battle, latest).into();
        if shows_players {
            self.players = Self::for_players(battle, done, latest, &mut self.charter);
        }
    }
}

pub struct Game {
    battle: Battle,
    history: History,
    keeper: Option<Keeper>,
    /// Of the recording that it was opened from, in bytes.
    length_read: u64,
    /// The lines of everything that stands.
    log: Vec<LogLine>,
    views: Views,
    /// Someone is there to answer questions. Scripts take the defaults.
    asks: bool,
    standing_choices: BTreeMap<(Id, Topic), bool>,
    waiting: Option<Waiting>,
    /// The latest command is a turn that autopilot planned.
    is_piloting: bool,
    holds_rolls: bool,
    /// While a foe's roll is held back, how many commands the players' view shows.
    held_at: Option<usize>,
}

impl Game {
    pub fn new(scene: &Scene, seed: u64) -> Result<Self, Refusal> {
        Self::with_source(scene, String::new(), seed)
    }

    /// `source` is the text that the scene was read from.
    pub fn with_source(scene: &Scene, source: String, seed: u64) -> Result<Self, Refusal> {
        let (mut battle, events) = rules::set_up(scene, seed)?;
        let title = Title { name: scene.setup.name.clone(), seed, continues: None };
        let (mut history, record) =
            (History { title, ..History::default() }, Record::of(&battle, String::new(), events.into()));
        history.follow(&mut battle, Entry::Source(source), None)?;
        history.follow(&mut battle, Entry::Setup(record.events.clone()), Some(record))?;
        Ok(Self::of(battle, history))
    }

    fn of(battle: Battle, history: History) -> Self {
        Self {
            log: history.done.iter().flat_map(|record| record.log.iter().cloned()).collect(),
            views: Views::of(&battle, &history.done),
            battle,
            history,
            keeper: None,
            length_read: 0,
            asks: false,
            standing_choices: BTreeMap::new(),
            waiting: None,
            is_piloting: false,
            holds_rolls: false,
            held_at: None,
        }
    }

    /// For a game that someone is sitting at.
    pub fn asking(self) -> Self {
        Self { asks: true, ..self }
    }

    pub fn name(&self) -> &str {
        &self.battle.setup().name
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// What saving would write, and the text that the scene was opened from.
    pub fn scene(&self) -> (Scene, &str) {
        (building::scene_of(&self.battle), &self.history.source)
    }

    /// The scene, with anyone who was added in play where they stand.
    pub fn scene_to_rehearse(&self) -> Scene {
        let (mut scene, battle) = (building::scene_of(&self.battle), &self.battle);
        for (who, body) in battle.bodies().filter(|&(who, _)| battle.find::<Planned>(who).is_none()) {
            let sheet = battle.sheet(who);
            if !sheet.is_object() && scene.creatures.iter().all(|other| other.id != sheet.id) {
                scene.creatures.push(Sheet { at: body.cell, ..Sheet::clone(sheet) });
            }
        }
        scene
    }

    /// The living of the party as they are now, to start another scene with.
    pub fn party(&self) -> Vec<Sheet> {
        let is_member = |&who: &Id| {
            self.battle.sheet(who).side.is_party()
                && !self.battle.sheet(who).is_object()
                && !conditions::is_dead(&self.battle, who)
        };
        self.battle
            .creatures()
            .into_iter()
            .filter(is_member)
            .map(|who| building::carried_over(&self.battle, who))
            .collect()
    }

    pub fn gm_view(&self) -> &Arc<GmView> {
        &self.views.gm
    }

    pub fn player_view(&self) -> &Arc<PlayerView> {
        &self.views.players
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

    /// The commands that stand, oldest first.
    pub fn records(&self) -> &[Arc<Record>] {
        &self.history.done[1..]
    }

    /// The events of each command that stands, oldest first.
    pub fn history(&self) -> impl Iterator<Item = &[Event]> {
        self.records().iter().map(|record| &*record.events)
    }

    pub fn bookmarks(&self) -> &BTreeMap<usize, String> {
        &self.history.bookmarks
    }

    /// Marks the moment after so many commands. No caption takes the mark away.
    pub fn bookmark(&mut self, at: usize, caption: Option<String>) {
        // A bookmark is never out of place.
        let _ = self.follow(Entry::Bookmark(Bookmark { at, caption }), None);
    }

    pub fn next_undo(&self) -> Option<&str> {
        Some(&self.records().last()?.command)
    }

    pub fn next_redo(&self) -> Option<&str> {
        Some(&self.history.undone.last()?.command)
    }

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
                    let Views { players, charter, .. } = &mut self.views;
                    let latest = self.history.done.last().map_or(&[][..], |record| &record.events);
                    *players = Views::for_players(&self.battle, &self.history.done, latest, charter);
                }
            }
        }
        Ok(Reply::default())
    }

    /// Every change goes through here, and so is journaled before it is shown.
    fn follow(&mut self, entry: Entry<Events>, record: Option<Arc<Record>>) -> Result<(), Refusal> {
        self.history.follow(&mut self.battle, entry, record)?;
        self.keep();
        Ok(())
    }

    fn did(&mut self, record: Arc<Record>) -> Reply {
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
