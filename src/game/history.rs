//! The commands of a game: those that stand, those undone, and the whole story as a recording keeps it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::battle::{Battle, Change, Event, Fact, RuleSetName, Rules};
use crate::files::recording::{Bookmark, Entry, StoredEvent, Title};
use crate::files::usual_rules;
use crate::view::{self, Caption, LogLine};

pub type Events = Arc<[Event]>;

/// A command that was carried out, with all that came of it.
pub struct Record {
    pub command: String,
    pub events: Events,
    pub log: Vec<LogLine>,
    pub caption: Option<Caption>,
    /// Whether it changes what saving the scene would write.
    pub changes_setup: bool,
}

impl Record {
    /// The battle is as the events left it.
    pub(super) fn of(battle: &Battle, command: String, events: Events) -> Arc<Self> {
        let changes_setup = events.iter().any(Event::changes_setup);
        Arc::new(Self {
            command,
            changes_setup,
            log: view::gm_log(battle, &events),
            caption: Caption::of(battle, &events),
            events,
        })
    }

    /// Its events before a new round began, and the rest. The first are empty unless it played out the old round.
    pub fn either_side_of_new_round(&self) -> (&[Event], &[Event]) {
        let is_in_bulk = |event: &Event| matches!(event.fact, Fact::TimePassed { .. } | Fact::FightStarted);
        let new_round = self.events.iter().position(|event| matches!(event.fact, Fact::RoundBegan(_)));
        self.events.split_at(new_round.filter(|_| !self.events.iter().any(is_in_bulk)).unwrap_or(0))
    }
}

pub(super) fn stored(entry: Entry<Events>) -> Entry {
    let store = |event: &Event| -> StoredEvent {
        event.clone().with_changes(|changes| changes.iter().map(Change::stored).collect())
    };
    entry.map(|events| events.iter().map(store).collect())
}

#[derive(Clone, Default)]
pub struct History {
    pub title: Title,
    /// The text that the scene was read from.
    pub source: String,
    /// The first is the scene's setting up, which no undo takes back.
    pub done: Vec<Arc<Record>>,
    pub undone: Vec<Arc<Record>>,
    /// By how many commands stand before each.
    pub bookmarks: BTreeMap<usize, String>,
    /// Everything after the title, undone commands and all.
    pub(super) entries: Vec<Entry<Events>>,
}

impl History {
    /// Takes note of an entry. For a command, the battle is already as that left it.
    pub(super) fn follow(
        &mut self,
        battle: &mut Battle,
        entry: Entry<Events>,
        record: Option<Arc<Record>>,
    ) -> Result<(), String> {
        match &entry {
            Entry::Title(_) | Entry::Closed => return Ok(()),
            Entry::Source(text) => self.source = text.clone(),
            Entry::Setup(_) | Entry::Did(..) | Entry::Branch => {
                self.undone.clear();
                self.bookmarks.split_off(&self.done.len());
                self.done.extend(record);
            }
            Entry::Undo => {
                let can_undo = self.done.len() > 1;
                let record = self.done.pop_if(|_| can_undo).ok_or("there is nothing to undo")?;
                battle.revert(&record.events);
                self.undone.push(record);
            }
            Entry::Redo => {
                let record = self.undone.pop().ok_or("there is nothing to redo")?;
                battle.replay(&record.events);
                self.done.push(record);
            }
            Entry::Dice(who, kind, faces) if battle.everyone().any(|known| known == *who) => {
                battle.load_dice(*who, *kind, faces.clone())
            }
            Entry::Dice(..) => return Err("it loads the dice of nobody".into()),
            Entry::Bookmark(Bookmark { at, caption: Some(caption) }) => _ = self.bookmarks.insert(*at, caption.clone()),
            Entry::Bookmark(Bookmark { at, caption: None }) => _ = self.bookmarks.remove(at),
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Plays a recording's entries, running no rule. On failure it gives how many were sound, and the cause.
    pub(super) fn restored(entries: Vec<Entry>) -> Result<(Self, Battle), (usize, String)> {
        static STAND_IN: OnceLock<Rules> = OnceLock::new();
        let Some(Entry::Title(title)) = entries.first() else { return Err((0, "it has no title".into())) };
        let mut battle =
            Battle::unrestored(STAND_IN.get_or_init(|| usual_rules(RuleSetName::House)).clone(), title.seed);
        let (mut history, count) = (Self { title: title.clone(), ..Self::default() }, entries.len());
        for (index, entry) in entries.into_iter().enumerate() {
            history.restore(&mut battle, entry).map_err(|cause| (index, cause))?;
        }
        if history.done.is_empty() { Err((count, "it ends before its scene".into())) } else { Ok((history, battle)) }
    }

    fn restore(&mut self, battle: &mut Battle, entry: Entry) -> Result<(), String> {
        if matches!(entry, Entry::Setup(_)) != self.done.is_empty()
            && !matches!(entry, Entry::Title(_) | Entry::Source(_))
        {
            return Err("it is out of order".into());
        }
        let mut fault = None;
        let mut restore = |change| battle.restore(change).map_err(|cause| fault = Some(cause)).ok();
        let entry: Entry<Events> = entry.map(|events| {
            events
                .into_iter()
                .map(|event| event.with_changes(|changes| changes.into_iter().filter_map(&mut restore).collect()))
                .collect()
        });
        fault.map_or(Ok(()), Err)?;
        let (command, events) = match &entry {
            Entry::Setup(events) => (String::new(), events.clone()),
            Entry::Did(command, events) => (command.clone(), events.clone()),
            _ => return self.follow(battle, entry, None),
        };
        if !battle.is_whole_after(&events) {
            return Err("it names something that is not there".into());
        }
        let record = Record::of(battle, command, events);
        self.follow(battle, entry, Some(record))
    }
}
