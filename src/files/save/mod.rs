//! Saving a scene. `fresh` writes one from nothing, and `patch` carries the difference between two fresh texts over
//! to the text that the GM wrote.

mod comments;
mod creatures;
mod fresh;
mod keys;
mod lists;
mod patch;
mod region;
mod rule_set;
mod shelf;
mod terrain;
mod walls;
mod waters;

use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::pack::{is_pack, pack_bytes};
use super::pictures::{pictures_to_save, store_pictures};
use super::recording::is_recording;
use super::{Problems, Severity, folder_of, parse_scene, read_stream};
use crate::battle::{Scene, Sheet};
use fresh::Version;
pub use rule_set::{adopting_rule_set, save_rule_set};
pub(super) use shelf::creatures_text_over;

/// A patch can change what the keys that it left out imply, such as an id or a DC, and the next one mends that.
const MOST_PATCHES: usize = 4;

/// Only `[[creature]]` tables.
pub fn creatures_text(sheets: &[Sheet]) -> String {
    keys::section_text("creature", keys::list(creatures::tables(sheets)))
}

pub fn save_creatures(sheets: &[Sheet], path: &Path) -> Result<(), Problems> {
    write_toml(path, &creatures_text(sheets))
}

/// For a text that is never packed.
fn write_toml(path: &Path, text: &str) -> Result<(), Problems> {
    require_no_recording(path)?;
    if is_pack(path) {
        return Err(not_saved(path, "only a scene can be a pack; use a name that ends in .toml"));
    }
    write_atomically(path, text.as_bytes())
}

fn require_no_recording(path: &Path) -> Result<(), Problems> {
    if is_recording(path) {
        return Err(not_saved(path, "that name is a recording's; use another that ends in .toml"));
    }
    Ok(())
}

fn not_saved(path: &Path, cause: &str) -> Problems {
    Problems::one(&path.display().to_string(), None, format!("was not saved: {cause}"))
}

/// Writes a pack, or a scene file with its pictures beside it, and gives the scene's text.
pub fn save_scene(scene: &Scene, path: &Path, original: Option<&str>) -> Result<String, Problems> {
    require_no_recording(path)?;
    let file = path.display().to_string();
    let refusal = |cause: String| not_saved(path, &cause);
    let text = scene_text(&file, scene, original);
    if let Err(problems) = read_stream(&file, text.as_bytes()).and_then(|text| parse_scene(&file, &text)) {
        let errors = problems.0.into_iter().filter(|problem| problem.severity == Severity::Error);
        let causes = errors.flat_map(|error| refusal(format!("it would not open again: {}", error.message)).0);
        return Err(Problems(causes.collect()));
    }
    let pictures = pictures_to_save(scene).map_err(refusal)?;
    if is_pack(path) {
        write_atomically(path, &pack_bytes(&text, &pictures).map_err(|error| refusal(error.to_string()))?)?;
    } else {
        // Pictures first, so that a failure leaves the old scene whole.
        store_pictures(&pictures, folder_of(path)).map_err(refusal)?;
        write_atomically(path, text.as_bytes())?;
    }
    Ok(text)
}

/// Whatever happens, the file holds either all of its old bytes or all of these.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Problems> {
    let written = AtomicWriteFile::open(path).and_then(|mut file| {
        file.write_all(bytes)?;
        file.commit()
    });
    written.map_err(|error| Problems::one(&path.display().to_string(), None, format!("cannot be written: {error}")))
}

/// `original` is the text that the scene was opened from. Only what has changed in it is touched. A text with no `name`
/// takes that of its `file`.
pub fn scene_text(file: &str, scene: &Scene, original: Option<&str>) -> String {
    let new = Version::of(scene.clone());
    let Some(original) = original else { return new.text };
    // No text reads back closer to the scene than the fresh one does, so that is what a patch has to match.
    let new = Version::read(file, &new.text).unwrap_or(new);
    let text = patched(file, original, &new).unwrap_or_else(|| new.text.clone());
    if text == original {
        return text;
    }
    let text = comments::with_lost_on_top(original, text);
    if !original.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) {
        return text;
    }
    // A line ending inside a string is part of its value.
    let throughout = text.replace("\r\n", "\n").replace('\n', "\r\n");
    if new.is_in(file, &throughout) { throughout } else { comments::crlf_outside_strings(&text) }
}

/// `None` unless it reads back as the new scene.
fn patched(file: &str, original: &str, new: &Version) -> Option<String> {
    let mut text = original.to_owned();
    for patches in 0..=MOST_PATCHES {
        let old = Version::read(file, &text)?;
        if old.text == new.text {
            return Some(text);
        }
        text = patch::patch(&text, &old, new, patches > 0)?;
    }
    None
}
