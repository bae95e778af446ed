//! Other programs' files: stat blocks, Universal VTT maps and pictures.

mod picture;
mod plane;
mod statblock;
mod uvtt;

use std::path::Path;

pub use picture::{aligned, backdrop_of_width, depths_from, picture_scene, shape_covering};
pub use statblock::{Doubt, Reading, read_stat_blocks};
pub use uvtt::read_uvtt;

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
    pub const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "webp"];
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
