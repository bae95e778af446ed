//! `fathom check`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::{Outcome, complain};
use crate::files::{self, Loaded};
use crate::view::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a bundled scene
    file: PathBuf,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub fn check(args: &Args) -> Outcome {
    let mut out = io::stdout().lock();
    let Loaded { scene, warnings, .. } = match files::open_scene(&args.file) {
        Ok(loaded) => loaded,
        Err(problems) if args.json => {
            writeln!(out, "{}", json!({ "valid": false, "problems": problems.0 }))?;
            return Ok(false);
        }
        Err(problems) => return Err(problems.into()),
    };
    let seabed = scene.terrain.seabed();
    let hexes = scene.terrain.columns().count();
    let walls = seabed.walls.iter().filter(|wall| wall.door.is_none()).count();
    let (doors, lights, creatures) = (seabed.doors.len(), seabed.lights.len(), scene.creatures.len());
    if args.json {
        let report = json!({
            "valid": true, "name": scene.setup.name, "hexes": hexes, "walls": walls, "doors": doors, "lights": lights,
            "creatures": creatures, "problems": warnings.0,
        });
        writeln!(out, "{report}")?;
    } else {
        warnings.0.iter().for_each(|warning| complain(warning));
        let parts = [(walls, "wall"), (doors, "door"), (lights, "light"), (creatures, "creature")];
        let parts = parts.map(|(count, noun)| counted(count as u32, noun)).join(", ");
        writeln!(out, "{} is valid: {hexes} hexes, {parts}", scene.setup.name)?;
    }
    Ok(true)
}
