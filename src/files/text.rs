//! Bytes to text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Problems;

const LARGEST_MB: u64 = 8;

pub fn read_text(path: &Path) -> Result<String, Problems> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| Problems::one(&name, None, format!("cannot be opened: {error}")))?;
    read_stream(&name, file)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn read_stream(name: &str, stream: impl Read) -> Result<String, Problems> {
    let mut bytes = Vec::new();
    let most = LARGEST_MB << 20;
    stream
        .take(most + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Problems::one(name, None, format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > most {
        return Err(Problems::one(name, None, format!("is larger than the limit of {LARGEST_MB} MB")));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let garbled =
        split_lines(&text).position(|line| line.contains('\0') || (is_malformed && line.contains('\u{fffd}')));
    match garbled {
        Some(line) => Err(Problems::one(name, Some(line + 1), "this is not UTF-8 text; save the file as UTF-8".into())),
        None => Ok(text.into_owned()),
    }
}

/// Lines that end in LF, CRLF or CR.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}
