//! `fathom check`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::{Outcome, complain};
use crate::game::{Game, Opened};
use crate::view::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A scene, a bundled scene's name, or a recording
    file: PathBuf,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub fn check(args: &Args) -> Outcome {
    let mut out = io::stdout().lock();
    let opened =
        Game::open(&args.file, 0).and_then(|opened| match opened.is_recording && !opened.warnings.0.is_empty() {
            true => Err(opened.warnings),
            false => Ok(opened),
        });
    let Opened { game, warnings, is_recording } = match opened {
        Ok(opened) => opened,
        Err(problems) if args.json => {
            writeln!(out, "{}", json!({ "valid": false, "problems": problems.0 }))?;
            return Ok(false);
        }
        Err(problems) => return Err(problems.into()),
    };
    let ((scene, _), commands) = (game.scene(), is_recording.then(|| game.records().len()));
    let seabed = scene.terrain.seabed();
    let hexes = scene.terrain.columns().count();
    let walls = seabed.walls.iter().filter(|wall| wall.door.is_none()).count();
    let (doors, lights, creatures) = (seabed.doors.len(), seabed.lights.len(), scene.creatures.len());
    if args.json {
        let report = json!({
            "valid": true, "name": scene.setup.name, "hexes": hexes, "walls": walls, "doors": doors, "lights": lights,
            "creatures": creatures, "commands": commands, "problems": warnings.0,
        });
        writeln!(out, "{report}")?;
    } else {
        warnings.0.iter().for_each(|warning| complain(warning));
        let parts = [(walls, "wall"), (doors, "door"), (lights, "light"), (creatures, "creature")];
        let parts = parts.into_iter().chain(commands.map(|count| (count, "command")));
        let parts = parts.map(|(count, noun)| counted(count as u32, noun)).collect::<Vec<_>>().join(", ");
        writeln!(out, "{} is valid: {hexes} hexes, {parts}", scene.setup.name)?;
    }
    Ok(true)
}
