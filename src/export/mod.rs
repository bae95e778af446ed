//! `fathom export`: a still, a film or a recap of a scene or a recording, made with no window.

mod encoders;
mod recap;
mod studio;

use std::error::Error;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use bevy::math::UVec2;
use clap::ValueEnum;
pub use recap::recap;
use studio::Studio;

use crate::board::Look;
use crate::files::write_atomically;
use crate::game::{Cut, Eyes, Game, Replay};

const SIDES: std::ops::RangeInclusive<u32> = 200..=8_192;
/// An hour.
const LONGEST_FILM: f32 = 3_600.0;

#[derive(clap::Args)]
pub struct Args {
    /// A scene, a bundled scene's name, or a recording
    pub file: PathBuf,
    /// What to write: a .png still, a .gif or .mp4 film, or a .md recap
    #[arg(short, long, value_parser = output)]
    out: (PathBuf, Format),
    /// Whose view to show. The GM's shows hidden creatures, and no fog
    #[arg(long, value_enum, default_value_t = View::Players)]
    view: View,
    #[arg(long, value_enum, default_value_t = Camera::Top)]
    camera: Camera,
    /// In pixels [default: 1920x1080 for a still, 1280x720 for MP4, 800x450 for GIF]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<UVec2>,
    /// One round, or such as 2-4, of the latest fight. A still shows the end of the last
    #[arg(long, value_name = "FIRST-LAST", value_parser = span)]
    rounds: Option<[u32; 2]>,
    /// The same by how many commands stand, as Replay counts them
    #[arg(long, value_name = "FIRST-LAST", value_parser = span, conflicts_with = "rounds")]
    moments: Option<[u32; 2]>,
    /// For the visibility roll, if a scene leaves it to chance
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// For another program: prints the percentage done, and gives up when standard input closes
    #[arg(long, hide = true)]
    pub supervised: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    Players,
    Gm,
}

#[derive(Clone, Copy, ValueEnum)]
enum Camera {
    /// From above, as the table frames it
    Top,
    /// From above, with all that is explored in view
    Overview,
    #[value(name = "3d")]
    Slanted,
    /// In three dimensions, following each action
    Director,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Png,
    Gif,
    Mp4,
    Md,
}

fn output(text: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = Path::new(text).extension().and_then(|ending| Format::from_str(ending.to_str()?, true).ok());
    Ok((text.into(), format.ok_or("the name must end in .png, .gif, .mp4 or .md")?))
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| side.parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| format!("write it like 1920x1080, with each side from {} to {}", SIDES.start(), SIDES.end()))
}

fn span(text: &str) -> Result<[u32; 2], &'static str> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let ends = first.trim().parse().ok().zip(last.trim().parse().ok()).filter(|(first, last)| first <= last);
    ends.map(Into::into).ok_or("write one number, or two such as 2-4")
}

/// `goes_on` is told the share that is done, and cancels by saying no. Nothing is written unless it is finished.
pub fn export(game: &Game, args: &Args, mut goes_on: impl FnMut(f32) -> bool) -> Result<(), Box<dyn Error>> {
    let (mut replay, (out, format)) = (Replay::of(game), &args.out);
    let eyes = if matches!(args.view, View::Gm) { Eyes::Gm } else { Eyes::Players };
    let [from, to] = match (args.rounds, args.moments) {
        (Some(rounds), _) => {
            replay.moments_of(rounds).ok_or_else(|| format!("no fight in it has a round {}", rounds[0]))?
        }
        (_, Some([_, last])) if last as usize > replay.end() => {
            return Err(format!("its last moment is {}", replay.end()).into());
        }
        (_, Some(moments)) => moments.map(|at| at as usize),
        _ if *format == Format::Md => [0, replay.end()],
        _ => [replay.start_of_play(), replay.end()],
    };
    let look = [Look::Map, Look::Overview, Look::Slanted, Look::Director][args.camera as usize];
    let (usual_size, frames_per_second) = match format {
        Format::Md => return Ok(write_atomically(out, recap(&mut replay, [from, to], eyes).as_bytes())?),
        Format::Png => {
            let view = replay.cut_to(&Cut { at: to, seconds: 0.0, caption: None }, eyes);
            let (picture, mut png) =
                (Studio::new(args.size.unwrap_or(UVec2::new(1920, 1080)), look).still(view)?, Cursor::new(Vec::new()));
            picture.write_to(&mut png, image::ImageFormat::Png)?;
            return Ok(write_atomically(out, png.get_ref())?);
        }
        Format::Gif => (UVec2::new(800, 450), 10),
        Format::Mp4 => (UVec2::new(1280, 720), 24),
    };
    let (size, reel) = (args.size.unwrap_or(usual_size), replay.reel(from, to, eyes));
    let length: f32 = reel.iter().map(|cut| cut.seconds).sum();
    if length > LONGEST_FILM {
        return Err(format!(
            "that film would last {:.0} minutes, past the limit of 60; choose some --rounds",
            length / 60.0
        )
        .into());
    }
    let mut encoder = if *format == Format::Gif {
        encoders::gif(out, size, frames_per_second)
    } else {
        encoders::mp4(out, size, frames_per_second)
    }?;
    let mut studio = Studio::new(size, look);
    // Water that held still is what keeps a GIF small.
    studio.water_moves = *format == Format::Mp4;
    let mut frames = 0;
    for cut in &reel {
        let view = replay.cut_to(cut, eyes);
        for _ in 0..(cut.seconds * frames_per_second as f32).round() as u32 {
            frames += 1;
            let seconds = frames as f32 / frames_per_second as f32;
            if !goes_on((seconds / length).min(1.0)) {
                return Err("the export was cancelled".into());
            }
            studio.shoot(view.clone(), seconds.into()).try_for_each(|frame| encoder.add(frame))?;
        }
    }
    studio.finish()?.into_iter().try_for_each(|frame| encoder.add(frame))?;
    encoder.finish()
}
