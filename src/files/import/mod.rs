//! Other programs' files: stat blocks, Universal VTT maps and pictures.

mod picture;
mod plane;
mod statblock;
mod uvtt;

use std::path::Path;

pub use picture::{aligned, backdrop_of_width, depths_from, picture_scene, shape_covering};
pub use statblock::{Doubt, Reading, read_stat_blocks};
pub use uvtt::read_uvtt;

use super::{Loaded, Problems, pictures, read_picture};
use crate::space::{Feet, Layer, Tops};

/// For a picture whose width nobody has given yet.
pub const USUAL_WIDTH: Feet = Feet(150);

/// A Universal VTT map, or a picture so many feet wide.
pub fn read_map(path: &Path, width: Feet, floor: Layer, tops: Tops) -> Result<Loaded, Problems> {
    if FileKind::of(path) == FileKind::Map {
        return read_uvtt(path, floor, tops);
    }
    let scene =
        picture_scene(&path.file_stem().unwrap_or_default().to_string_lossy(), read_picture(path)?, width, floor, tops);
    let scene = scene.map_err(|cause| Problems::one(&path.display().to_string(), None, cause))?;
    Ok(Loaded { scene, warnings: Problems::default(), text: String::new() })
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.text.is_empty() { self.reason.fmt(f) } else { write!(f, "`{}`: {}", self.text, self.reason) }
    }
}

/// What a file is, by its ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Map,
    Picture,
    Text,
    Other,
}

impl FileKind {
    pub const MAPS: [&str; 4] = ["dd2vtt", "uvtt", "df2vtt", "json"];
    pub const PICTURES: [&str; 4] = pictures::EXTENSIONS;
    pub const TEXTS: [&str; 3] = ["txt", "md", "text"];

    pub fn of(path: &Path) -> Self {
        let is = |endings: &[&str]| {
            path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
        };
        [(&Self::MAPS[..], Self::Map), (&Self::PICTURES, Self::Picture), (&Self::TEXTS, Self::Text)]
            .into_iter()
            .find(|(endings, _)| is(endings))
            .map_or(Self::Other, |(_, kind)| kind)
    }
}
