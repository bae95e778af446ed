//! Users' files: scenes, imports, recordings, and the user's own folder.

pub mod bundled;
mod home;
pub mod import;
pub mod journal;
pub mod library;
mod map;
mod pack;
mod pictures;
mod reader;
pub mod recording;
mod save;
mod scene;
mod schema;
mod text;
mod walls;
mod waters;

use std::path::Path;

pub use home::{Home, Kept};
pub use pictures::{Picture, picture_names, picture_of, read_picture};
pub use reader::{Problem, Problems, Severity};
pub use save::{
    adopting_rule_set, creatures_text, save_creatures, save_rule_set, save_scene, scene_text, write_atomically,
};
pub use scene::{Loaded, open_scene, parse_scene, usual_rules};
pub use schema::scene_schema;
pub use text::{read_stream, read_text, split_lines};

/// The folder that a file is in. A bare name's parent is the empty path, which cannot be opened.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
