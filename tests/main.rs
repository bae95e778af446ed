//! Every integration test, in one binary so that Bevy is linked once. Those in `windows` need a display
//! and are ignored by default: `.ci/run` shows how to run them.

mod attacks;
mod breath;
mod command_line;
mod deep;
mod desktop;
mod dive;
mod drift;
mod hand;
mod layering;
mod line_oracle;
mod movement;
mod properties;
mod scene_files;
mod secrets;
mod space;
mod turns;
mod vitals;
mod windows;
