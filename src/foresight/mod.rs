//! What will happen: forecasts of breath and drift, autopilot, and whole fights played many times over.
//! It learns the rules by asking them, or by trying commands and taking them back.

mod autopilot;
mod chance;
mod course;
mod descent;
mod escape;
mod forecast;
mod ghosts;
mod help;
mod powers;
mod report;
mod search;
mod simulation;
mod steering;
mod trying;
mod way;

pub use autopilot::{plan_turn, play_turn};
pub use descent::{Descent, descent, likely_goal};
pub use forecast::{Forecast, Hazard, air_warning, forecast};
pub use ghosts::ghosts;
pub use help::Help;
pub use report::{CreatureReport, Lengths, Report, SideReport, Unused};
pub use simulation::{MOST_ROUNDS, Progress, commands_of_run, is_decided, simulate, simulate_watched};
