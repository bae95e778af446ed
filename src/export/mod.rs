//! `fathom export`: a still picture of a scene, drawn with no window.

use std::error::Error;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;
use bevy::prelude::*;
use bevy_egui::EguiContext;
use clap::ValueEnum;

use crate::app::{Offscreen, Pass};
use crate::board::{Audience, Direction, Stage, Table};
use crate::game::Game;

const SIDES: std::ops::RangeInclusive<u32> = 200..=8_192;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a bundled scene
    pub file: PathBuf,
    /// The picture to write, ending in .png
    #[arg(short, long, value_parser = png_path)]
    out: PathBuf,
    /// Whose view to draw. The GM's shows hidden creatures
    #[arg(long, value_enum, default_value_t = View::Players)]
    view: View,
    /// In pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1920x1080", value_parser = size)]
    size: UVec2,
    /// For the visibility roll, if the scene leaves it to chance
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    Players,
    Gm,
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_png = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    is_png.then_some(path).ok_or("the name must end in .png")
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| side.parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| format!("write it like 1920x1080, with each side from {} to {}", SIDES.start(), SIDES.end()))
}

pub fn still(game: Game, args: &Args) -> Result<(), Box<dyn Error>> {
    let cannot_write = |error: std::io::Error| format!("{}: cannot be written: {error}", args.out.display());
    let (players, gm, view) = (game.player_view().clone(), game.gm_view().board.clone(), args.view);
    let draw = move |camera: Single<(&mut EguiContext, &mut Stage)>| {
        let (mut context, mut stage) = camera.into_inner();
        let (ctx, mut table) = (context.get_mut(), Table::default());
        stage.shot = Some(match view {
            View::Players => table.show(ctx, &players, Direction::default()),
            View::Gm => table.show_board(ctx, &gm, None, Direction::default()),
        });
    };
    let audience = match view {
        View::Players => Audience::Players,
        View::Gm => Audience::Gm,
    };
    let mut studio = Offscreen::new(move |app| _ = app.add_systems(Pass(audience), draw.clone()));
    let target = studio.add_camera(audience, args.size);
    studio.warm_up();
    let picture = studio.capture(&target).ok_or("the graphics driver drew nothing; try a smaller --size")?;

    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    let mut file = AtomicWriteFile::open(&args.out).map_err(cannot_write)?;
    Ok(file.write_all(png.get_ref()).and_then(|()| file.commit()).map_err(cannot_write)?)
}
