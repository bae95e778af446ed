//! One open game: its battle, history and open questions. It takes requests, and gives views and previews.

mod adding;
mod asking;
mod history;
mod keeping;
mod looking;
mod reel;
mod replay;
mod requests;
mod scenes;
mod views;

use std::collections::BTreeMap;
use std::sync::Arc;

use asking::Waiting;
use history::History;
pub use history::Record;
use keeping::Keeper;
pub use keeping::Opened;
pub use reel::{Cut, Eyes};
pub use replay::{Milestone, MilestoneKind, Replay, Sounding};
pub use requests::Reply;
use views::Views;

use crate::battle::{Battle, Event, Id, Refusal, Scene, Topic};
use crate::files::recording::{Bookmark, Entry, Title};
use crate::rules;
use crate::space::Cell;
use crate::view::{Form, GmView, LogLine, PlayerView};

pub struct Game {
    battle: Battle,
    history: History,
    keeper: Option<Keeper>,
    /// Where the first of the party, and of its foes, go in a scene that has just been generated.
    pub starts: Option<[Cell; 2]>,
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
            starts: None,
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
}
