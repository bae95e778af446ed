//! `fathom run`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Outcome, complain, open};
use crate::files;
use crate::game::Reply;
use crate::view::{LogLine, Tone};

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a bundled scene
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
}

pub fn run(args: &Args) -> Outcome {
    let mut game = open(&args.scene, args.seed)?;
    let (name, script) = match args.script.as_path() {
        dash if dash == Path::new("-") => ("standard input".into(), files::read_stream("standard input", io::stdin())?),
        path => (path.display().to_string(), files::read_text(path)?),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    if !args.json {
        print_log(&mut out, game.log())?;
    }
    let mut all_accepted = true;
    for (number, line) in (1..).zip(files::split_lines(&script)) {
        let Some(result) = game.send_line(line) else { continue };
        let reply = result.unwrap_or_else(Reply::from);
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
    Ok(all_accepted)
}

fn print_log(out: &mut impl Write, lines: &[LogLine]) -> io::Result<()> {
    lines.iter().try_for_each(|LogLine { text, arithmetic, tone, .. }| match tone {
        Tone::Heading => writeln!(out, "{text}"),
        Tone::Cue => writeln!(out, "  Cue: {text}"),
        _ if arithmetic.is_empty() => writeln!(out, "  {text}"),
        _ => writeln!(out, "  {text:<52} {arithmetic}"),
    })
}
