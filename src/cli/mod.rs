//! The command line.

mod check;
mod import;
mod new;
mod progress;
mod run;
mod simulate;

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::files::{Home, scene_schema};
use crate::game::{Game, Opened};
use crate::panels::Console;
use crate::{app, export};

/// A hex-map battle board for underwater tabletop combat.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// A scene, a recording, a map to import, or a bundled scene such as reef. Without one, the start screen opens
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
    /// Validates a scene or a recording, and lists every problem with its line
    Check(check::Args),
    /// Generates a scene with nobody in it
    New(new::Args),
    /// Makes a scene of a map or a picture, or creatures of stat blocks
    Import(import::Args),
    /// Makes a still, a film or a recap, with no window
    Export(export::Args),
    /// Plays a scene's fight many times by autopilot, and reports how it tends to end
    Simulate(simulate::Args),
    /// Prints a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Prints a JSON Schema of scene files, for an editor
    Schema,
}

/// Whether everything was accepted, or what went wrong.
type Outcome = Result<bool, Box<dyn Error>>;

/// Exits with 0 when done, 1 for refused or invalid input, and 2 for wrong usage.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match &cli.task {
        Some(Task::Run(args)) => run::run(args),
        Some(Task::Check(args)) => check::check(args),
        Some(Task::New(args)) => new::new(args),
        Some(Task::Import(args)) => import::import(args),
        Some(Task::Export(args)) => open(&args.file, Some(args.seed)).and_then(|opened| {
            let mut progress = progress::Progress::new(args.supervised);
            export::export(&opened.game, args, |done| progress.report(done)).map(|()| true)
        }),
        Some(Task::Simulate(args)) => simulate::simulate(args),
        Some(Task::Completions { shell }) => completions(*shell),
        Some(Task::Schema) => schema(),
        None => open_window(&cli),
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

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "fathom", &mut script);
    io::stdout().write_all(&script)?;
    Ok(true)
}

fn schema() -> Outcome {
    writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&scene_schema())?)?;
    Ok(true)
}

fn require_new(out: &Path, is_forced: bool) -> Result<(), String> {
    let is_taken = !is_forced && out.metadata().is_ok_and(|about| about.len() > 0);
    if is_taken {
        Err(format!("{} is there already; choose another name, or add --force", out.display()))
    } else {
        Ok(())
    }
}

fn open(file: &Path, seed: Option<u64>) -> Result<Opened, Box<dyn Error>> {
    let opened = Game::open(file, seed.unwrap_or_else(rand::random))?;
    opened.warnings.0.iter().for_each(|warning| complain(warning));
    Ok(opened)
}

fn open_window(cli: &Cli) -> Outcome {
    let mut console = Console::new(Some(Home::of_user()), cli.seed);
    if let Some(file) = &cli.file {
        console.open_now(file)?;
    }
    Ok(app::run(console, cli.json))
}
