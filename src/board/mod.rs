//! Draws one audience's `Board`. Shaders draw the sea, and egui paints the tokens and marks over it.

mod animation;
pub mod art;
mod cutaway;
pub mod effects;
pub mod gauge;
mod icons;
mod lens;
pub mod marks;
mod material;
mod mesh;
mod miniatures;
mod noise;
mod notes;
mod overlays;
pub mod paint;
mod palette;
mod pictures;
pub mod scripts;
mod seabed;
mod sprites;
mod stage;
mod table;
mod test_card;
mod textures;
pub mod theme;
pub mod tokens;
mod veil;
mod viewport;
mod warp;

pub use animation::Animator;
pub use cutaway::Cutaway;
pub use lens::{
    Lens, Orbit, Rig, cell_centre, centre_of, hex_at, hex_centre, hex_corners, point_at, point_position, underside,
};
pub use notes::Notes;
pub use overlays::{Facing, Overlays};
pub use pictures::wait_for_pictures;
pub use seabed::seabed_mesh;
pub use stage::{Audience, Shot, Stage, plugin};
pub use table::{Curtain, Direction, Level, Look, Table, direct};
pub use textures::prepare_textures;
pub use viewport::{Placement, Viewport};
pub use warp::{Calibration, Warp};
