//! Bytes to text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Problems;

const LARGEST_MB: u64 = 8;

fn open(path: &Path) -> Result<File, Problems> {
    File::open(path)
        .map_err(|error| Problems::one(&path.display().to_string(), None, format!("cannot be opened: {error}")))
}

pub(super) fn read_bytes(path: &Path, most_mb: u64) -> Result<Vec<u8>, Problems> {
    let (name, file) = (path.display().to_string(), open(path)?);
    match file.metadata().is_ok_and(|about| about.len() > most_mb << 20) {
        true => Err(too_large(&name, most_mb)),
        false => read_at_most(&name, file, most_mb),
    }
}

fn too_large(name: &str, most_mb: u64) -> Problems {
    Problems::one(name, None, format!("is larger than the limit of {most_mb} MB"))
}

fn read_at_most(name: &str, stream: impl Read, most_mb: u64) -> Result<Vec<u8>, Problems> {
    let (mut bytes, most) = (Vec::new(), most_mb << 20);
    stream
        .take(most + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Problems::one(name, None, format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > most { Err(too_large(name, most_mb)) } else { Ok(bytes) }
}

pub fn read_text(path: &Path) -> Result<String, Problems> {
    read_stream(&path.display().to_string(), open(path)?)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn read_stream(name: &str, stream: impl Read) -> Result<String, Problems> {
    let bytes = read_at_most(name, stream, LARGEST_MB)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let garbled =
        split_lines(&text).position(|line| line.contains('\0') || (is_malformed && line.contains('\u{fffd}')));
    match garbled {
        Some(line) => Err(Problems::one(name, Some(line + 1), "this is not UTF-8 text; save the file as UTF-8".into())),
        None => Ok(text.into_owned()),
    }
}

/// The number, from 1, of the line that holds a byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Lines that end in LF, CRLF or CR.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}
