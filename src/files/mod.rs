//! Reading users' files.

pub mod bundled;
mod map;
mod reader;
mod scene;
mod text;
mod walls;
mod waters;

pub use reader::{Problem, Problems, Severity};
pub use scene::{Loaded, open_scene, parse_scene, usual_rules};
pub use text::{read_stream, read_text, split_lines};
