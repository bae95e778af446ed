//! Geometry in whole numbers: cells, bodies, terrain, lines of effect and path search.

mod body;
mod cell;
mod clutter;
mod grid;
mod hexes;
mod line;
mod path;
mod scenery;
mod seabed;
mod terrain;
mod volume;
mod walk;
mod wall;

pub use body::{Body, Footprint};
pub use cell::{Cell, Feet, Layer, STEPS, Span, Step};
pub use grid::{Grid, MapShape, Outline, Tops};
pub use hexes::{HexPair, HexSet, HexValues, hex_list, hex_pair};
pub use hexx::Hex;
pub use line::Line;
pub use path::{BLOCKED, Bounds, Flood, StepCosts};
pub use scenery::{Backdrop, Colour, Ground, Illusion, Light, Pin, Prop, PropKind};
pub use seabed::{Column, Current, Medium, Seabed, Solid};
pub use terrain::Terrain;
pub use volume::{Template, Volume, straight_path};
pub use wall::{Door, Point, Wall};
