//! The recording: a line that names the format, then one entry a line, each as JSON after its checksum.
//! `docs/recordings.md` documents it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Problems;
use crate::battle::{Event, Id, RollKind, Stored};

pub const ENDING: &str = "dive";
const MAGIC: &str = "fathom recording ";
const VERSION: u32 = 1;
const LARGEST_MB: u64 = 2_000;

pub type StoredEvent = Event<(Id, Stored)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Title {
    pub name: String,
    pub seed: u64,
    /// The file name of a recording that this one takes the place of.
    pub continues: Option<String>,
}

/// A moment worth coming back to, by how many commands stand before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub at: usize,
    /// `None` takes the bookmark away.
    pub caption: Option<String>,
}

/// `Events` is a command's events, in whatever form suits the reader or the writer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry<Events = Vec<StoredEvent>> {
    Title(Title),
    /// The text of the scene's file, so that saving after a resume keeps its comments.
    Source(String),
    Setup(Events),
    Did(String, Events),
    Undo,
    Redo,
    /// What was undone can no longer be redone.
    Branch,
    Dice(Id, RollKind, Vec<u32>),
    Bookmark(Bookmark),
    /// The program was closed in good order.
    Closed,
}

impl<Events> Entry<Events> {
    pub fn map<Other>(self, convert: impl FnOnce(Events) -> Other) -> Entry<Other> {
        match self {
            Self::Title(title) => Entry::Title(title),
            Self::Source(text) => Entry::Source(text),
            Self::Setup(events) => Entry::Setup(convert(events)),
            Self::Did(command, events) => Entry::Did(command, convert(events)),
            Self::Undo => Entry::Undo,
            Self::Redo => Entry::Redo,
            Self::Branch => Entry::Branch,
            Self::Dice(who, kind, faces) => Entry::Dice(who, kind, faces),
            Self::Bookmark(bookmark) => Entry::Bookmark(bookmark),
            Self::Closed => Entry::Closed,
        }
    }
}

pub fn first_line() -> Vec<u8> {
    format!("{MAGIC}{VERSION}\n").into_bytes()
}

impl Entry {
    pub fn line(&self) -> Vec<u8> {
        let json = serde_json::to_string(self).unwrap_or_else(|error| unreachable!("every key is text: {error}"));
        format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())).into_bytes()
    }

    fn of_line(line: &[u8]) -> Result<Self, String> {
        let whole = line.strip_suffix(b"\n").map(<[u8]>::trim_ascii_end);
        let (sum, json) = whole.and_then(|line| line.split_at_checked(9)).ok_or("it is cut short")?;
        let sum = str::from_utf8(&sum[..8]).ok().and_then(|digits| u32::from_str_radix(digits, 16).ok());
        if sum != Some(crc32fast::hash(json)) {
            return Err("it does not match its checksum".into());
        }
        serde_json::from_str(str::from_utf8(json).map_err(|error| error.to_string())?)
            .map_err(|error| error.to_string())
    }
}

pub struct Recording {
    pub entries: Vec<Entry>,
    /// In bytes.
    pub length: u64,
    /// The line of the first entry that cannot be read, and why. Nothing after it is among the entries.
    pub damage: Option<(usize, String)>,
}

pub fn is_recording(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    // What is read from a pipe is gone.
    let has_magic = path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MAGIC.as_bytes();
    has_magic || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING))
}

pub fn read_recording(path: &Path) -> Result<Recording, Problems> {
    parse_recording(&path.display().to_string(), &super::text::read_bytes(path, LARGEST_MB)?)
}

pub fn parse_recording(file: &str, bytes: &[u8]) -> Result<Recording, Problems> {
    let (head, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |end| end + 1));
    let version = str::from_utf8(head).ok().and_then(|head| head.trim_end().strip_prefix(MAGIC)?.parse::<u32>().ok());
    match version {
        Some(..=VERSION) => {}
        Some(newer) => {
            return Err(Problems::one(
                file,
                Some(1),
                format!("format {newer} is newer than this Fathom reads; update Fathom"),
            ));
        }
        None => return Err(Problems::one(file, Some(1), "this is not a Fathom recording".into())),
    }
    let lines: Vec<&[u8]> = rest.par_split_inclusive(|&byte| byte == b'\n').collect();
    let read: Vec<_> = lines.into_par_iter().map(Entry::of_line).collect();
    let mut recording = Recording { entries: Vec::with_capacity(read.len()), length: bytes.len() as u64, damage: None };
    for (number, entry) in (2..).zip(read) {
        match entry {
            Ok(entry) => recording.entries.push(entry),
            Err(cause) => return Ok(Recording { damage: Some((number, cause)), ..recording }),
        }
    }
    Ok(recording)
}

/// A recording's title, and whether it was closed in good order, from its two ends alone.
pub fn peek(path: &Path) -> Option<(Title, bool)> {
    let (mut file, closing) = (File::open(path).ok()?, <Entry>::Closed.line());
    let second = [BufReader::new((&file).take(1 << 16)).split(b'\n').nth(1)?.ok()?, vec![b'\n']].concat();
    let Ok(Entry::Title(title)) = Entry::of_line(&second) else { return None };
    let mut end = vec![0; closing.len()];
    let has_end = file.seek(SeekFrom::End(-(closing.len() as i64))).and_then(|_| file.read_exact(&mut end)).is_ok();
    Some((title, has_end && end == closing))
}
