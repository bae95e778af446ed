//! A game and its recording: journaling it as it goes, and opening it again.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Game;
use super::history::{Events, History, stored};
use crate::files::journal::{Disk, Journal, JournalFile, Keeping};
use crate::files::recording::{self, Entry, Recording, Title};
use crate::files::{self, Home, Problems};

/// How long a frame waits for the disk. After that the window says that it is behind.
pub const FRAME_PATIENCE: Duration = Duration::from_millis(8);

pub(super) struct Keeper {
    journal: Journal,
    /// How many of the history's entries it has been given.
    given: usize,
    /// For a file that is still to be made.
    title: Option<Title>,
    patience: Duration,
    pub path: Option<PathBuf>,
}

/// A game that was opened from a file, and what was wrong with that.
pub struct Opened {
    pub game: Game,
    pub warnings: Problems,
    pub is_recording: bool,
}

impl Game {
    /// Opens a scene, a bundled scene's name or a recording. A recording keeps its own seed.
    pub fn open(path: &Path, seed: u64) -> Result<Opened, Problems> {
        let name = path.display().to_string();
        if recording::is_recording(path) {
            return Self::of_recording(&name, || recording::read_recording(path));
        }
        let loaded = files::open_scene(path)?;
        let game = Self::with_source(&loaded.scene, loaded.text, seed)
            .map_err(|refusal| Problems::one(&name, None, refusal.reason))?;
        Ok(Opened { game, warnings: loaded.warnings, is_recording: false })
    }

    /// Opens as much of a recording as is sound. It may have to read it twice.
    pub fn of_recording(name: &str, read: impl Fn() -> Result<Recording, Problems>) -> Result<Opened, Problems> {
        let Recording { entries, length, mut damage } = read()?;
        let restored = History::restored(entries).or_else(|(sound, cause)| {
            damage = damage.take().filter(|(line, _)| *line <= sound + 2).or(Some((sound + 2, cause)));
            let entries = read().map(|recording| recording.entries).unwrap_or_default();
            History::restored(entries.into_iter().take(sound).collect())
        });
        let (line, cause) = damage.clone().unwrap_or_default();
        let (history, battle) =
            restored.map_err(|_| Problems::one(name, Some(line), format!("the recording is damaged: {cause}")))?;
        let mut warnings = Problems::default();
        if damage.is_some() {
            let message = format!("this entry is damaged ({cause}); the recording opens as far as the one before");
            warnings.warn(name, Some(line), message);
        }
        Ok(Opened { game: Self { length_read: length, ..Self::of(battle, history) }, warnings, is_recording: true })
    }

    fn title(&self) -> Title {
        Title { name: self.name().into(), continues: None, ..self.history.title.clone() }
    }

    /// `None` until there is something in the recording.
    fn busy_keeper(&self) -> Option<&Keeper> {
        self.keeper.as_ref().filter(|keeper| keeper.title.is_none())
    }

    /// Journals everything so far, from the next change on, to a disk with nothing on it.
    pub fn record_to(&mut self, disk: impl Disk, patience: Duration) {
        let title = self.title();
        self.keeper =
            Some(Keeper { journal: Journal::new(disk, 0), given: 0, title: Some(title), patience, path: None });
    }

    pub fn record_to_file(&mut self, path: PathBuf, patience: Duration) {
        self.record_to(JournalFile::new(path.clone()), patience);
        self.keeper.iter_mut().for_each(|keeper| keeper.path = Some(path.clone()));
    }

    /// Goes on with the recording that it was opened from. It fails if another running copy has that.
    pub fn append_to(&mut self, path: &Path, patience: Duration) -> std::io::Result<()> {
        let ((file, length), given) = (JournalFile::existing(path)?, self.history.entries.len());
        if length != self.length_read {
            return Err(std::io::Error::other("it has changed since it was read"));
        }
        self.keeper =
            Some(Keeper { journal: Journal::new(file, length), given, title: None, patience, path: Some(path.into()) });
        Ok(())
    }

    /// Journals into the user's folder. Only a sound recording of that folder is added to; any other is left as it is.
    pub fn record_at_home(&mut self, home: &Home, opened_from: Option<(&Path, &Problems)>) {
        let own = opened_from.filter(|(path, _)| {
            path.canonicalize()
                .ok()
                .zip(home.recordings().canonicalize().ok())
                .is_some_and(|(path, folder)| path.starts_with(folder))
        });
        let is_sound = own.is_some_and(|(_, warnings)| warnings.0.is_empty());
        if !own.is_some_and(|(path, _)| is_sound && self.append_to(path, FRAME_PATIENCE).is_ok()) {
            self.record_to_file(home.new_recording(self.name()), FRAME_PATIENCE);
            let continues =
                own.filter(|_| !is_sound).and_then(|(path, _)| Some(path.file_name()?.to_string_lossy().into_owned()));
            self.keeper
                .iter_mut()
                .flat_map(|keeper| &mut keeper.title)
                .for_each(|title| title.continues = continues.clone());
        }
    }

    /// Gives the journal whatever it lacks, and waits a little for that to be written.
    pub fn keep(&mut self) {
        let Some(keeper) = &mut self.keeper else { return };
        let title = keeper.title.take().map(Entry::<Events>::Title);
        for entry in title.into_iter().chain(self.history.entries[keeper.given..].iter().cloned()) {
            keeper.journal.append(move || stored(entry));
        }
        keeper.given = self.history.entries.len();
        keeper.journal.wait(keeper.patience);
    }

    /// `None` while nothing is being recorded.
    pub fn keeping(&self) -> Option<Keeping> {
        Some(self.busy_keeper()?.journal.wait(Duration::ZERO))
    }

    /// The same, once everything is on the disk itself or this long has passed.
    pub fn settle(&self, patience: Duration) -> Option<Keeping> {
        Some(self.busy_keeper()?.journal.wait_for_sync(patience))
    }

    pub fn recording_path(&self) -> Option<&Path> {
        self.busy_keeper()?.path.as_deref()
    }

    /// Ends the recording in good order, and says how that went.
    pub fn close(&mut self, patience: Duration) -> Option<Keeping> {
        let mut keeper = self.keeper.take().filter(|keeper| keeper.title.is_none())?;
        keeper.journal.append(|| Entry::Closed);
        Some(keeper.journal.wait_for_sync(patience))
    }

    /// The whole recording, as its file holds it.
    pub fn recording(&self) -> Vec<u8> {
        let title = Entry::Title(self.title());
        let entries = std::iter::once(title).chain(self.history.entries.iter().cloned()).chain([Entry::Closed]);
        recording::first_line().into_iter().chain(entries.flat_map(|entry| stored(entry).line())).collect()
    }
}
