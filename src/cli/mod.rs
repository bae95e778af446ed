//! The command line.

mod check;
mod run;

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::files::{self, Problems};
use crate::game::Game;
use crate::{app, export};

/// A hex-map battle board for underwater tabletop combat.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// A scene file, or a bundled scene: reef, wreck or trench. Without one, the start screen opens
    file: Option<PathBuf>,
    /// Makes the dice repeatable
    #[arg(long)]
    seed: Option<u64>,
    /// Prints one JSON object for each command given in the window
    #[arg(long)]
    json: bool,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Plays a script with no window, and prints the log
    Run(run::Args),
    /// Validates a scene, and lists every problem with its line
    Check(check::Args),
    /// Draws a scene as a picture, with no window
    Export(export::Args),
}

/// Whether everything was accepted, or what went wrong.
type Outcome = Result<bool, Box<dyn Error>>;

/// Exits with 0 when done, 1 for refused or invalid input, and 2 for wrong usage.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.task {
        Some(Task::Run(args)) => run::run(&args),
        Some(Task::Check(args)) => check::check(&args),
        Some(Task::Export(args)) => {
            open(&args.file, Some(args.seed)).and_then(|game| export::still(game, &args)).map(|()| true)
        }
        None => {
            let first =
                cli.file.map(|file| open(&file, cli.seed).map(|game| (game, file.to_string_lossy().into_owned())));
            first.transpose().map(|first| app::run(first, cli.seed, cli.json))
        }
    };
    match outcome {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) => {}
        Err(error) => complain(&error),
    }
    ExitCode::FAILURE
}

/// Unlike `eprintln!`, it does not panic when nobody is listening.
fn complain(message: &dyn std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn open(file: &Path, seed: Option<u64>) -> Result<Game, Box<dyn Error>> {
    let loaded = files::open_scene(file)?;
    if loaded.warnings != Problems::default() {
        complain(&loaded.warnings);
    }
    Ok(Game::new(&loaded.scene, seed.unwrap_or_else(rand::random))?)
}
