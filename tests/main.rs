//! Every integration test, in one binary so that Bevy is linked once. Those in `windows` need a display
//! and are ignored by default: `.ci/run` shows how to run them.

mod actions;
mod attacks;
mod book;
mod breath;
mod command_line;
mod cues;
mod deep;
mod desktop;
mod dive;
mod drift;
mod effects;
mod generators;
mod hand;
mod hazards;
mod layering;
mod line_oracle;
mod long_dives;
mod magic;
mod maneuvers;
mod map_imports;
mod missiles;
mod movement;
mod properties;
mod saving;
mod scene_files;
mod secrets;
mod space;
mod statblocks;
mod table_dice;
mod turns;
mod variants;
mod vitals;
mod windows;
