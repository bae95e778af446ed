//! Draws one audience's `Board`. Shaders draw the sea, and egui paints the tokens and marks over it.

mod animation;
mod art;
pub mod gauge;
mod lens;
pub mod marks;
mod material;
mod mesh;
mod noise;
pub mod paint;
mod palette;
mod seabed;
mod sprites;
mod stage;
mod table;
mod textures;
pub mod theme;
pub mod tokens;

pub use animation::Animator;
pub use lens::{Lens, Orbit, Rig, cell_centre, centre_of, hex_corners, point_position, underside};
pub use seabed::{Cutaway, seabed_mesh};
pub use stage::{Audience, Shot, Stage, plugin};
pub use table::{Direction, Table};
pub use textures::prepare_textures;
