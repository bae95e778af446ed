//! A pack: a scene and its pictures in one zip file, to hand to someone else.

use std::fs::File;
use std::io::{BufReader, Cursor, Write};
use std::path::Path;

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::pictures::fill_pictures;
use super::{Loaded, Problems, parse_scene, read_stream};

const SCENE: &str = "scene.toml";

pub(super) fn is_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fathom"))
}

/// Only the scene and the pictures that it names are inflated, and only into memory.
pub(super) fn read_pack(path: &Path) -> Result<Loaded, Problems> {
    let file = path.display().to_string();
    let problem = |message: String| Problems::one(&file, None, message);
    let stream = File::open(path).map_err(|error| problem(format!("cannot be opened: {error}")))?;
    let mut pack =
        ZipArchive::new(BufReader::new(stream)).map_err(|error| problem(format!("is not a scene pack: {error}")))?;
    let text = read_stream(&file, pack.by_name(SCENE).map_err(|error| problem(format!("has no {SCENE}: {error}")))?)?;
    let mut loaded = parse_scene(&file, &text)?;
    let left_out = fill_pictures(&mut loaded.scene, |name, allowance| {
        allowance.read(pack.by_name(name).map_err(|error| format!("cannot be opened: {error}"))?)
    });
    left_out.into_iter().for_each(|message| loaded.warnings.warn(&file, None, message));
    Ok(loaded)
}

pub(super) fn pack_bytes(text: &str, pictures: &[(&str, &[u8])]) -> ZipResult<Vec<u8>> {
    let options = |method| SimpleFileOptions::default().compression_method(method);
    let mut pack = ZipWriter::new(Cursor::new(Vec::new()));
    pack.start_file(SCENE, options(CompressionMethod::Deflated))?;
    pack.write_all(text.as_bytes())?;
    for &(name, bytes) in pictures {
        // Pictures are compressed already.
        pack.start_file(name, options(CompressionMethod::Stored))?;
        pack.write_all(bytes)?;
    }
    Ok(pack.finish()?.into_inner())
}
