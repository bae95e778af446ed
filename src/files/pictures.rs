//! A scene's pictures, and the guards that keep a stranger's scene inside its own folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader};

use super::Problems;
use super::save::write_atomically;
use crate::battle::Scene;

const LARGEST_MB: u64 = 200;
const MOST_MEGAPIXELS: u64 = 200;
/// For all of a scene's pictures together.
const MOST_GB: u64 = 1;
pub(super) const EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Made from its content, so that a scene stores it once.
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// Width and height, the right way up.
    pub size: [u32; 2],
}

/// The pictures that a scene uses.
pub fn picture_names(scene: &Scene) -> BTreeSet<&str> {
    let backdrop = scene.terrain.seabed().backdrop.as_ref().map(|backdrop| backdrop.file.as_str());
    scene.creatures.iter().filter_map(|sheet| sheet.picture.as_deref()).chain(backdrop).collect()
}

pub fn read_picture(path: &Path) -> Result<Picture, Problems> {
    let picture = Allowance::default().read_file(path).and_then(picture_of);
    picture.map_err(|problem| Problems::one(&path.display().to_string(), None, problem))
}

/// It reads only the header. A problem reads on from the picture's name: "is not a PNG…".
pub fn picture_of(bytes: Vec<u8>) -> Result<Picture, String> {
    check_length(bytes.len() as u64)?;
    let (format, extension) = match image::guess_format(&bytes) {
        Ok(format @ ImageFormat::Png) => (format, "png"),
        Ok(format @ ImageFormat::Jpeg) => (format, "jpg"),
        Ok(format @ ImageFormat::WebP) => (format, "webp"),
        _ => return Err("is not a PNG, JPEG or WebP picture".into()),
    };
    let size = upright_size(&bytes, format)?;
    if u64::from(size[0]) * u64::from(size[1]) > MOST_MEGAPIXELS * 1_000_000 {
        return Err(format!("has more than the limit of {MOST_MEGAPIXELS} megapixels; scale it down"));
    }
    let name = format!("pictures/{:08x}-{:x}.{extension}", crc32fast::hash(&bytes), bytes.len());
    Ok(Picture { name, bytes: bytes.into(), size })
}

fn upright_size(bytes: &[u8], format: ImageFormat) -> Result<[u32; 2], String> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let mut decoder = decoder.map_err(|error| format!("is damaged: {error}"))?;
    let (width, height) = decoder.dimensions();
    let is_turned = matches!(decoder.orientation(), Ok(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH));
    Ok(if is_turned { [height, width] } else { [width, height] })
}

fn check_length(bytes: u64) -> Result<(), String> {
    if bytes > LARGEST_MB << 20 { Err(format!("is larger than the limit of {LARGEST_MB} MB")) } else { Ok(()) }
}

/// Counts the bytes that are really read, because a pack can understate its sizes.
#[derive(Default)]
pub(super) struct Allowance {
    spent: u64,
}

impl Allowance {
    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.spent += bytes as u64;
        if self.spent > MOST_GB << 30 {
            return Err(format!("takes the scene's pictures past the limit of {MOST_GB} GB"));
        }
        check_length(bytes as u64)
    }

    pub fn read(&mut self, stream: impl Read) -> Result<Vec<u8>, String> {
        let most = (MOST_GB << 30).saturating_sub(self.spent).min(LARGEST_MB << 20);
        let mut bytes = Vec::new();
        let outcome = stream.take(most + 1).read_to_end(&mut bytes);
        self.spend(bytes.len())?;
        outcome.map_err(|error| format!("cannot be read: {error}"))?;
        Ok(bytes)
    }

    fn read_file(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        // Opening a pipe would wait for ever.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err("is not a file".into());
        }
        self.read(File::open(path).map_err(|error| format!("cannot be opened: {error}"))?)
    }
}

/// Fills the scene's pictures from its folder, and says why each one that is left out is.
pub(super) fn load_pictures(scene: &mut Scene, folder: &Path) -> Vec<String> {
    fill_pictures(scene, |name, allowance| allowance.read_file(&path_inside(folder, name)?))
}

/// `fetch` is asked only for plain names.
pub(super) fn fill_pictures(
    scene: &mut Scene,
    mut fetch: impl FnMut(&str, &mut Allowance) -> Result<Vec<u8>, String>,
) -> Vec<String> {
    let names: Vec<String> = picture_names(scene).into_iter().map(String::from).collect();
    let (mut allowance, mut problems) = (Allowance::default(), Vec::new());
    for name in names {
        match check_name(&name).and_then(|()| fetch(&name, &mut allowance)).and_then(picture_of) {
            Ok(picture) => _ = scene.pictures.0.insert(name, picture.bytes),
            Err(problem) => problems.push(about(&name, &problem)),
        }
    }
    problems
}

/// The used pictures that the scene holds. One that was missing when it was opened stays missing.
pub(super) fn pictures_to_save(scene: &Scene) -> Result<Vec<(&str, &[u8])>, String> {
    let (mut allowance, mut pictures) = (Allowance::default(), Vec::new());
    for name in picture_names(scene) {
        let Some(bytes) = scene.pictures.0.get(name) else { continue };
        check_name(name).and_then(|()| allowance.spend(bytes.len())).map_err(|problem| about(name, &problem))?;
        pictures.push((name, &bytes[..]));
    }
    Ok(pictures)
}

/// Writes those of `pictures_to_save` that the folder lacks, or none if any of them has no safe place.
pub(super) fn store_pictures(pictures: &[(&str, &[u8])], folder: &Path) -> Result<(), String> {
    let mut lacking = Vec::new();
    for &(name, bytes) in pictures {
        let path = path_inside(folder, name).map_err(|problem| about(name, &problem))?;
        if !path.exists() {
            lacking.push((name, path, bytes));
        } else if Allowance::default().read_file(&path).map_err(|problem| about(name, &problem))? != bytes {
            return Err(about(name, "would overwrite a different file; move that file, or save to another folder"));
        }
    }
    for (name, path, bytes) in lacking {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.map_err(|error| about(name, &format!("cannot be written: {error}")))?;
        write_atomically(&path, bytes).map_err(|problems| problems.to_string())?;
    }
    Ok(())
}

fn about(name: &str, problem: &str) -> String {
    format!("the picture `{name}` {problem}")
}

/// The same names are refused on every system, so that a scene means the same on each.
fn check_name(name: &str) -> Result<(), String> {
    // Windows drops the dots and spaces that end a part. Refusing those refuses `..` too.
    let is_plain = |part: &str| !part.is_empty() && !part.ends_with(['.', ' ']);
    let is_known = |extension: &str| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
    if !name.split('/').all(is_plain) || name.contains(['\\', ':']) || name.contains(char::is_control) {
        Err("is not a plain path inside the scene's folder; write it like pictures/map.png".into())
    } else if !name.rsplit_once('.').is_some_and(|(_, extension)| is_known(extension)) {
        Err(format!("does not end in one of: {}", EXTENSIONS.join(", ")))
    } else {
        Ok(())
    }
}

/// Where the file of a plain name is or would be, unless a link on the way leads out of the folder.
fn path_inside(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let folder = folder.canonicalize().map_err(|error| format!("is in a folder that cannot be opened: {error}"))?;
    let mut path = folder.clone();
    for part in name.split('/') {
        path.push(part);
        if path.is_symlink() && !path.canonicalize().is_ok_and(|target| target.starts_with(&folder)) {
            return Err("is behind a link that leads out of the scene's folder, or nowhere".into());
        }
    }
    Ok(path)
}
