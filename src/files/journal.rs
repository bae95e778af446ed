//! Appends to a recording as play goes on. Threads do the writing and the syncing, so no disk can stall a frame.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use super::folder_of;
use super::recording::{self, Entry};

const RETRY_AFTER: Duration = Duration::from_millis(500);
/// Between syncs, which leaves the rest of 100 ms for the disk.
const SYNC_PAUSE: Duration = Duration::from_millis(20);

/// Where a journal's bytes go. Writes come one at a time, and a sync may overlap them.
pub trait Disk: Send + Sync + 'static {
    /// Puts these bytes after the first `kept`, in place of anything that a failed write left there.
    fn write_after(&self, kept: u64, bytes: &[u8]) -> io::Result<()>;
    fn sync(&self) -> io::Result<()>;
}

/// A file that only this journal writes. One that is new is made at the first write.
pub struct JournalFile {
    path: PathBuf,
    file: OnceLock<File>,
}

impl JournalFile {
    /// It never takes the place of another file.
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: OnceLock::new() }
    }

    /// Gives its length too. It fails if another running copy has the file.
    pub fn existing(path: &Path) -> io::Result<(Self, u64)> {
        let file = OpenOptions::new().write(true).open(path)?;
        file.try_lock()?;
        let length = file.metadata()?.len();
        Ok((Self { path: path.into(), file: file.into() }, length))
    }

    fn open(&self) -> io::Result<&File> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let folder = folder_of(&self.path);
        fs::create_dir_all(folder)?;
        let file = File::create_new(&self.path)?;
        // Not every file system has locks, or can sync a folder.
        let _ = (file.try_lock(), File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(self.file.get_or_init(|| file))
    }
}

impl Disk for JournalFile {
    fn write_after(&self, kept: u64, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.open()?;
        file.seek(SeekFrom::Start(kept))?;
        file.write_all(bytes)
    }

    fn sync(&self) -> io::Result<()> {
        self.open()?.sync_data()
    }
}

/// After a failed sync the system may drop what was waiting, and call the next sync a success. This writes it again.
struct Rewriting<D> {
    disk: D,
    /// It is held through each write.
    unsynced: Mutex<Unsynced>,
}

#[derive(Default)]
struct Unsynced {
    from: u64,
    bytes: Vec<u8>,
    must_be_rewritten: bool,
}

impl<D> Rewriting<D> {
    fn unsynced(&self) -> MutexGuard<'_, Unsynced> {
        self.unsynced.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<D: Disk> Disk for Rewriting<D> {
    fn write_after(&self, kept: u64, bytes: &[u8]) -> io::Result<()> {
        let mut unsynced = self.unsynced();
        self.disk.write_after(kept, bytes)?;
        unsynced.bytes.extend(bytes);
        Ok(())
    }

    fn sync(&self) -> io::Result<()> {
        let unsynced = self.unsynced();
        if unsynced.must_be_rewritten {
            self.disk.write_after(unsynced.from, &unsynced.bytes)?;
        }
        let length = unsynced.bytes.len();
        // Writing goes on meanwhile.
        drop(unsynced);
        let (outcome, mut unsynced) = (self.disk.sync(), self.unsynced());
        unsynced.must_be_rewritten = outcome.is_err();
        outcome?;
        unsynced.bytes.drain(..length);
        unsynced.from += length as u64;
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keeping {
    Written,
    /// The disk is slow, and so many entries are waiting for it.
    Behind(usize),
    /// Nothing is dropped, and the journal keeps trying.
    Failing(String),
}

#[derive(Default)]
struct Progress {
    written: usize,
    synced: usize,
    write_error: Option<String>,
    sync_error: Option<String>,
    is_over: bool,
}

#[derive(Default)]
struct Shared {
    progress: Mutex<Progress>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn wait_while(
        &self,
        patience: Duration,
        is_waiting: impl FnMut(&mut Progress) -> bool,
    ) -> MutexGuard<'_, Progress> {
        self.changed.wait_timeout_while(self.lock(), patience, is_waiting).unwrap_or_else(PoisonError::into_inner).0
    }
}

/// The entry is made on the writer's thread, as one with a picture in it takes a while.
type Job = Box<dyn FnOnce() -> Entry + Send>;

pub struct Journal {
    jobs: Sender<Job>,
    sent: usize,
    shared: Arc<Shared>,
}

impl Journal {
    /// The disk holds `kept` bytes of the recording already.
    pub fn new(disk: impl Disk, mut kept: u64) -> Self {
        let disk = Rewriting { disk, unsynced: Mutex::new(Unsynced { from: kept, ..Unsynced::default() }) };
        let ((jobs, inbox), shared, disk) = (mpsc::channel::<Job>(), Arc::new(Shared::default()), Arc::new(disk));
        let (for_writer, writer_disk, for_syncer) = (shared.clone(), disk.clone(), shared.clone());
        thread::spawn(move || {
            let (mut pending, mut made) = (if kept == 0 { recording::first_line() } else { Vec::new() }, 0);
            let mut is_open = true;
            while is_open {
                let has_failed = for_writer.lock().write_error.is_some();
                let next = if has_failed { inbox.recv_timeout(RETRY_AFTER) } else { inbox.recv().map_err(Into::into) };
                is_open = !matches!(next, Err(RecvTimeoutError::Disconnected));
                for job in next.into_iter().chain(inbox.try_iter()) {
                    pending.extend(job().line());
                    made += 1;
                }
                if made > for_writer.lock().written {
                    let outcome = writer_disk.write_after(kept, &pending);
                    kept += outcome.as_ref().map_or(0, |()| std::mem::take(&mut pending).len() as u64);
                    for_writer.update(|progress| {
                        progress.written = if outcome.is_ok() { made } else { progress.written };
                        progress.write_error = outcome.err().map(|error| error.to_string());
                    });
                }
            }
            for_writer.update(|progress| progress.is_over = true);
        });
        thread::spawn(move || keep_synced(&*disk, &for_syncer));
        Self { jobs, sent: 0, shared }
    }

    pub fn append(&mut self, entry: impl FnOnce() -> Entry + Send + 'static) {
        self.sent += 1;
        // The writer outlives this end of the channel.
        let _ = self.jobs.send(Box::new(entry));
    }

    /// Waits, for no longer than this, until everything is with the operating system, where it outlives a crash.
    pub fn wait(&self, patience: Duration) -> Keeping {
        self.keeping(
            &self
                .shared
                .wait_while(patience, |progress| progress.written < self.sent && progress.write_error.is_none()),
        )
    }

    /// The same, until everything is on the disk itself.
    pub fn wait_for_sync(&self, patience: Duration) -> Keeping {
        let is_waiting = |progress: &mut Progress| {
            progress.synced < self.sent && progress.write_error.is_none() && progress.sync_error.is_none()
        };
        let progress = self.shared.wait_while(patience, is_waiting);
        match self.keeping(&progress) {
            Keeping::Written if progress.synced < self.sent => Keeping::Behind(self.sent - progress.synced),
            keeping => keeping,
        }
    }

    fn keeping(&self, progress: &Progress) -> Keeping {
        match progress.write_error.as_ref().or(progress.sync_error.as_ref()) {
            Some(error) => Keeping::Failing(error.clone()),
            None if progress.written < self.sent => Keeping::Behind(self.sent - progress.written),
            None => Keeping::Written,
        }
    }
}

fn keep_synced(disk: &impl Disk, shared: &Shared) {
    loop {
        let is_idle = |progress: &mut Progress| progress.synced == progress.written && !progress.is_over;
        let progress = shared.changed.wait_while(shared.lock(), is_idle).unwrap_or_else(PoisonError::into_inner);
        let (written, is_due, is_over) = (progress.written, progress.synced < progress.written, progress.is_over);
        drop(progress);
        let error = is_due.then(|| disk.sync().err()).flatten().map(|error| error.to_string());
        let pause = if error.is_some() { RETRY_AFTER } else { SYNC_PAUSE };
        shared.update(|progress| {
            (progress.synced, progress.sync_error) = (if error.is_none() { written } else { progress.synced }, error)
        });
        if is_over {
            return;
        }
        thread::sleep(pause);
    }
}
