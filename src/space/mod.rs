//! Geometry in whole numbers: cells, bodies, terrain, lines of effect and path search.

mod body;
mod cell;
mod grid;
mod line;
mod path;
mod scenery;
mod terrain;
mod volume;
mod walk;
mod wall;

pub use body::{Body, Footprint};
pub use cell::{Cell, Feet, Layer, STEPS, Span, Step};
pub use grid::{Grid, MapShape};
pub use hexx::Hex;
pub use line::Line;
pub use path::{BLOCKED, Bounds, Flood, StepCosts};
pub use scenery::{Ground, Light, Prop, PropKind};
pub use terrain::{Column, Current, Medium, Seabed, Solid, Terrain};
pub use volume::{Template, Volume, straight_path};
pub use wall::{Door, Point, Wall};
