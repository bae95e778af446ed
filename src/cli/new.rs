//! `fathom new`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Outcome, require_new};
use crate::battle::{RuleSetName, parse_word};
use crate::files::{save_scene, usual_rules};
use crate::generate::{Landscape, Recipe, generate};
use crate::space::{Feet, MapShape, Tops};
use crate::view::{capitalised, spaced};

#[derive(clap::Args)]
pub struct Args {
    /// reef, kelp-forest, wreck, sea-cave, trench-wall, vent-field, shore, dock, ship, river or open-water
    #[arg(value_parser = |word: &str| parse_word::<Landscape>("a landscape", word))]
    landscape: Landscape,
    /// The scene file to write
    #[arg(short, long)]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Of the floor, in feet [default: one that suits the landscape]
    #[arg(long)]
    depth: Option<u16>,
    /// In hexes
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(i32).range(8..=MapShape::LONGEST_SIDE as i64))]
    width: i32,
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(i32).range(8..=MapShape::LONGEST_SIDE as i64))]
    height: i32,
    /// Which way the hexes point: pointy or flat
    #[arg(long, default_value = "pointy", value_parser = |word: &str| parse_word::<Tops>("a kind of top", word))]
    tops: Tops,
    /// Writes over a file that is there already
    #[arg(long)]
    force: bool,
}

pub fn new(args: &Args) -> Outcome {
    require_new(&args.out, args.force)?;
    let (usual, depths) = (Recipe::usual(args.landscape, args.seed), args.landscape.depths());
    let depth = args.depth.map_or(usual.depth, |feet| Feet(feet.into()));
    if !depths.contains(&depth) {
        return Err(format!(
            "the depth of a {} is from {} to {}",
            spaced(args.landscape),
            depths.start(),
            depths.end()
        )
        .into());
    }
    let site = generate(Recipe { shape: MapShape::oblong(args.width, args.height, args.tops), depth, ..usual });
    let places = format!("there is room for the party at {}, and for foes at {}", site.party, site.foes);
    save_scene(&site.scene(capitalised(spaced(args.landscape)), usual_rules(RuleSetName::House)), &args.out, None)?;
    writeln!(io::stdout(), "Wrote {}; {places}", args.out.display())?;
    Ok(true)
}
