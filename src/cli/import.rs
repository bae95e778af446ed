//! `fathom import`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Outcome, complain, require_new};
use crate::battle::parse_word;
use crate::files::import::{self, FileKind};
use crate::files::{self, Problems};
use crate::space::{Feet, Layer, Tops};
use crate::view::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A Universal VTT map, a PNG, JPEG or WebP picture, or a text of stat blocks
    file: PathBuf,
    /// The TOML file to write. A map may also go into a .fathom pack
    #[arg(short, long)]
    out: PathBuf,
    /// The depth of a map's floor, in feet
    #[arg(long, default_value = "40", value_parser = depth, allow_negative_numbers = true)]
    floor: Layer,
    /// How many feet wide a picture is
    #[arg(long, default_value_t = import::USUAL_WIDTH.0)]
    width: i32,
    /// Which way the hexes point: pointy or flat
    #[arg(long, default_value = "pointy", value_parser = |word: &str| parse_word::<Tops>("a kind of top", word))]
    tops: Tops,
    /// Writes over a file that is there already
    #[arg(long)]
    force: bool,
}

fn depth(text: &str) -> Result<Layer, String> {
    Feet(text.parse().map_err(|_| "a depth is a whole number of feet")?).layer()
}

pub fn import(args: &Args) -> Outcome {
    let name = args.file.display().to_string();
    require_new(&args.out, args.force)?;
    let summary = if matches!(FileKind::of(&args.file), FileKind::Map | FileKind::Picture) {
        let loaded = import::read_map(&args.file, Feet(args.width), args.floor, args.tops)?;
        loaded.warnings.0.iter().for_each(|warning| complain(warning));
        files::save_scene(&loaded.scene, &args.out, None)?;
        format!("a scene of {} hexes", loaded.scene.terrain.columns().count())
    } else {
        let readings = import::read_stat_blocks(&files::read_text(&args.file)?)
            .map_err(|cause| Problems::one(&name, None, cause))?;
        for reading in &readings {
            reading
                .doubts
                .iter()
                .for_each(|doubt| complain(&format_args!("{name}:{}: {}: {doubt}", doubt.line, reading.sheet.name())));
        }
        let sheets: Vec<_> = readings.into_iter().map(|reading| reading.sheet).collect();
        files::save_creatures(&sheets, &args.out)?;
        counted(sheets.len() as u32, "creature")
    };
    writeln!(io::stdout(), "Wrote {summary} to {}", args.out.display())?;
    Ok(true)
}
