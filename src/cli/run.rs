//! `fathom run`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Outcome, complain, open};
use crate::files;
use crate::files::journal::Keeping;
use crate::game::{Game, Opened, Reply};
use crate::view::{LogLine, Tone};

#[derive(clap::Args)]
pub struct Args {
    /// A scene, a bundled scene's name, or a recording to go on from
    scene: PathBuf,
    /// A file of commands, one a line, or - for standard input
    script: PathBuf,
    /// Makes the dice repeatable
    #[arg(long)]
    seed: Option<u64>,
    /// Prints one JSON object for each command, in place of the log
    #[arg(long)]
    json: bool,
    /// Goes on after a refused command. The exit status is still 1
    #[arg(long)]
    keep_going: bool,
    /// Writes a recording as it plays. It may be SCENE itself, and otherwise must be a new file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let Opened { mut game, warnings, is_recording } = open(&args.scene, args.seed)?;
    let (name, script) = match args.script.as_path() {
        dash if dash == Path::new("-") => ("standard input".into(), files::read_stream("standard input", io::stdin())?),
        path => (path.display().to_string(), files::read_text(path)?),
    };
    if let Some(path) = &args.record {
        let is_sound_source =
            is_recording && warnings.0.is_empty() && path.canonicalize().ok() == args.scene.canonicalize().ok();
        record(&mut game, path, is_sound_source)?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if !args.json && !is_recording {
        print_log(&mut out, game.log())?;
    }
    let mut all_accepted = true;
    for (number, line) in (1..).zip(files::split_lines(&script)) {
        let Some(result) = game.send_line(line) else { continue };
        let reply = result.unwrap_or_else(Reply::from);
        require_kept(game.keeping(), args)?;
        if args.json {
            writeln!(out, "{}", serde_json::to_string(&reply)?)?;
        } else {
            print_log(&mut out, &reply.log)?;
            reply
                .asked
                .iter()
                .flat_map(|form| &form.prompts)
                .try_for_each(|prompt| writeln!(out, "? {}", prompt.text))?;
            reply.answer.iter().try_for_each(|answer| writeln!(out, "{answer}"))?;
        }
        if args.record.is_some() {
            out.flush()?;
        }
        if let Some(reason) = &reply.refused {
            out.flush()?;
            complain(&format_args!("{name}:{number}: refused: {reason}"));
            all_accepted = false;
            if !args.keep_going {
                break;
            }
        }
    }
    out.flush()?;
    require_kept(game.close(PATIENCE), args)?;
    Ok(all_accepted)
}

/// A script can wait for the disk, so nothing is printed before it is written.
const PATIENCE: Duration = Duration::from_secs(600);

fn record(game: &mut Game, path: &Path, is_its_own: bool) -> Result<(), String> {
    if is_its_own {
        return game
            .append_to(path, PATIENCE)
            .map_err(|error| format!("{}: cannot be added to: {error}", path.display()));
    }
    if path.symlink_metadata().is_ok_and(|about| about.len() > 0 || !about.is_file()) {
        return Err(format!(
            "{} is there already, and a recording is never written over; choose another name",
            path.display()
        ));
    }
    // An empty file holds nothing to lose. If it cannot be removed, the first write says why.
    let _ = std::fs::remove_file(path);
    game.record_to_file(path.into(), PATIENCE);
    game.keep();
    Ok(())
}

fn require_kept(keeping: Option<Keeping>, args: &Args) -> Result<(), String> {
    match keeping.zip(args.record.as_ref()) {
        Some((Keeping::Failing(cause), path)) => Err(format!("{}: cannot be written: {cause}", path.display())),
        Some((Keeping::Behind(_), path)) => Err(format!("{}: the disk does not answer", path.display())),
        _ => Ok(()),
    }
}

fn print_log(out: &mut impl Write, lines: &[LogLine]) -> io::Result<()> {
    lines.iter().try_for_each(|LogLine { text, arithmetic, tone, .. }| match tone {
        Tone::Heading => writeln!(out, "{text}"),
        Tone::Cue => writeln!(out, "  Cue: {text}"),
        _ if arithmetic.is_empty() => writeln!(out, "  {text}"),
        _ => writeln!(out, "  {text:<52} {arithmetic}"),
    })
}
