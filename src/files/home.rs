//! The user's own folder: settings, the library, the party and recordings.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::recording::{self, ENDING};
use super::text::line_at;
use super::{Problems, read_text, write_atomically};
use crate::battle::{explain, id_from};

#[derive(Clone, Debug)]
pub struct Home(pub PathBuf);

/// One of the recordings in the folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Kept {
    pub path: PathBuf,
    pub name: String,
    /// Such as "Sat 2 Jan, 21:40".
    pub when: String,
    /// The program ended without closing it.
    pub was_cut_off: bool,
}

impl Home {
    /// `FATHOM_HOME`, or `fathom` in the system's folder for users' data.
    pub fn of_user() -> Self {
        let usual = || dirs::data_dir().unwrap_or_else(std::env::temp_dir).join("fathom");
        Self(std::env::var_os("FATHOM_HOME").map_or_else(usual, PathBuf::from))
    }

    pub fn recordings(&self) -> PathBuf {
        self.0.join("recordings")
    }

    /// A name that no other running copy will pick.
    pub fn new_recording(&self, scene: &str) -> PathBuf {
        let (date, scene) = (jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M").to_string(), id_from(scene));
        let scene: String = scene.chars().take(40).collect();
        self.recordings().join(format!("{date}-{scene}-{:06x}.{ENDING}", rand::random::<u32>() >> 8))
    }

    /// The newest so many, less those that a later one continues or that another running copy is writing.
    pub fn kept(&self, most: usize) -> Vec<Kept> {
        let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut files: Vec<(SystemTime, PathBuf)> =
            fs::read_dir(self.recordings()).into_iter().flatten().flatten().filter_map(dated).collect();
        files.sort_by(|a, b| b.cmp(a));
        let mut continued = Vec::new();
        let describe = |(time, path): (SystemTime, PathBuf)| {
            let (title, is_closed) = recording::peek(&path)?;
            continued.extend(title.continues);
            let is_in_use = fs::File::open(&path)
                .is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)));
            let is_listed = !is_in_use && !continued.iter().any(|name| path.file_name() == Some(name.as_ref()));
            let when = jiff::ZonedDateTime::try_from(time).ok()?.strftime("%a %-d %b, %H:%M").to_string();
            is_listed.then_some(Kept { path, name: title.name, when, was_cut_off: !is_closed })
        };
        files.into_iter().filter_map(describe).take(most).collect()
    }

    /// The defaults if there is no such file yet.
    pub fn load<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, Problems> {
        let path = self.0.join(name);
        if !path.exists() {
            return Ok(T::default());
        }
        let text = read_text(&path)?;
        toml::from_str(&text).map_err(|error| {
            let line = error.span().map(|span| line_at(&text, span.start));
            Problems::one(&path.display().to_string(), line, explain(error.message()))
        })
    }

    pub fn store(&self, name: &str, value: &impl Serialize) -> Result<(), Problems> {
        let text = toml::to_string(value).map_err(|error| Problems::one(name, None, error.to_string()))?;
        self.write(Path::new(name), text.as_bytes())
    }

    pub fn write(&self, name: &Path, bytes: &[u8]) -> Result<(), Problems> {
        let path = self.0.join(name);
        // If this fails, so does the write, with the cause.
        let _ = fs::create_dir_all(path.parent().unwrap_or(&self.0));
        write_atomically(&path, bytes)
    }
}
