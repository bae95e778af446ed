//! Fathom, a hex-map battle board for underwater tabletop combat. `docs/architecture.md` maps these modules.

pub mod app;
pub mod battle;
pub mod board;
pub mod cli;
pub mod export;
pub mod files;
pub mod foresight;
pub mod game;
pub mod generate;
pub mod panels;
pub mod rules;
pub mod space;
pub mod view;
