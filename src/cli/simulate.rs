//! `fathom simulate`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::progress::Progress;
use super::{Outcome, open};
use crate::foresight;

#[derive(clap::Args)]
pub struct Args {
    /// A scene, or a bundled scene's name
    scene: PathBuf,
    /// How many times to play it
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// The same seed gives the same report
    #[arg(long)]
    seed: Option<u64>,
    /// Prints the report as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn simulate(args: &Args) -> Outcome {
    let (scene, _) = open(&args.scene, None)?.game.scene();
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let mut bar = Progress::new(false);
    let report = foresight::simulate_watched(&scene, args.runs, seed, |done| bar.report(done));
    drop(bar);
    let report = report.map_err(|refusal| format!("{}: {}", args.scene.display(), refusal.reason))?;
    writeln!(io::stdout(), "{}", if args.json { serde_json::to_string(&report)? } else { report.to_string() })?;
    Ok(true)
}
