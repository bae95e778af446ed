//! Frames to films. Each is written beside its place, and takes that only once it is whole.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use bevy::math::UVec2;
use image::RgbImage;
use tempfile::NamedTempFile;

use crate::files::folder_of;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub trait Encoder {
    fn add(&mut self, frame: RgbImage) -> Outcome;
    fn finish(self: Box<Self>) -> Outcome;
}

struct Draft {
    file: NamedTempFile,
    out: PathBuf,
}

impl Draft {
    fn beside(out: &Path) -> Outcome<Self> {
        // Made as any other file is, so that it is not left readable by its owner alone.
        let file = tempfile::Builder::new().prefix(".fathom-").make_in(folder_of(out), |path| File::create_new(path));
        Ok(Self { file: file.map_err(|error| cannot_write(out, &error))?, out: out.into() })
    }

    fn keep(self) -> Outcome {
        Ok(self.file.persist(&self.out).map(drop).map_err(|error| cannot_write(&self.out, &error.error))?)
    }
}

fn cannot_write(out: &Path, error: &io::Error) -> String {
    format!("{}: cannot be written: {error}", out.display())
}

struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    draft: Draft,
    /// What the frames so far add up to.
    shown: Option<RgbImage>,
    /// In hundredths of a second.
    delay: u16,
}

pub fn gif(out: &Path, size: UVec2, frames_per_second: u16) -> Outcome<Box<dyn Encoder>> {
    let draft = Draft::beside(out)?;
    let mut encoder =
        gif::Encoder::new(BufWriter::new(draft.file.as_file().try_clone()?), size.x as u16, size.y as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    Ok(Box::new(Gif { encoder, draft, shown: None, delay: 100 / frames_per_second }))
}

impl Encoder for Gif {
    /// Only the pixels that have changed are written, and the rest are clear.
    fn add(&mut self, frame: RgbImage) -> Outcome {
        const UNNOTICED: u8 = 3;
        let is_first = self.shown.is_none();
        let shown = self.shown.get_or_insert_with(|| frame.clone());
        let mut pixels = vec![0; frame.pixels().len() * 4];
        for ((new, old), pixel) in frame.pixels().zip(shown.pixels_mut()).zip(pixels.chunks_exact_mut(4)) {
            if is_first || (0..3).any(|part| new[part].abs_diff(old[part]) > UNNOTICED) {
                pixel.copy_from_slice(&[new[0], new[1], new[2], u8::MAX]);
                *old = *new;
            }
        }
        let coded = quantised(frame.width() as u16, frame.height() as u16, &pixels);
        Ok(self.encoder.write_frame(&gif::Frame { delay: self.delay, dispose: gif::DisposalMethod::Keep, ..coded })?)
    }

    fn finish(self: Box<Self>) -> Outcome {
        self.encoder.into_inner()?.flush()?;
        self.draft.keep()
    }
}

/// The palette is chosen from the solid pixels alone, so a small change gets all of it.
fn quantised(width: u16, height: u16, pixels: &[u8]) -> gif::Frame<'static> {
    const CLEAR: u8 = u8::MAX;
    let solid: Vec<u8> = pixels.chunks_exact(4).filter(|pixel| pixel[3] > 0).flatten().copied().collect();
    let sampling = (solid.len() / 4 / 8_000).clamp(1, 30) as i32;
    let palette = color_quant::NeuQuant::new(sampling, CLEAR.into(), if solid.is_empty() { &[0; 4] } else { &solid });
    let indices: Vec<u8> =
        pixels.chunks_exact(4).map(|pixel| if pixel[3] > 0 { palette.index_of(pixel) as u8 } else { CLEAR }).collect();
    gif::Frame::from_palette_pixels(width, height, indices, [palette.color_map_rgb(), vec![0; 3]].concat(), Some(CLEAR))
}

struct Mp4 {
    ffmpeg: Ffmpeg,
    draft: Draft,
}

/// It is stopped if the film is given up.
struct Ffmpeg(Child);

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

impl Ffmpeg {
    fn end(&mut self) -> Outcome {
        drop(self.0.stdin.take());
        let complaint = self.0.stderr.take().map(io::read_to_string).transpose()?.unwrap_or_default();
        if self.0.wait()?.success() { Ok(()) } else { Err(format!("ffmpeg failed: {}", complaint.trim()).into()) }
    }
}

pub fn mp4(out: &Path, size: UVec2, frames_per_second: u16) -> Outcome<Box<dyn Encoder>> {
    let draft = Draft::beside(out)?;
    let input =
        format!("-loglevel error -y -f rawvideo -pix_fmt rgb24 -s {}x{} -r {frames_per_second} -i -", size.x, size.y);
    // Players want even sides, and this format of pixel.
    let output = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -movflags +faststart -f mp4";
    let mut command = Command::new("ffmpeg");
    command.args(input.split(' ')).args(output.split(' ')).arg(std::path::absolute(draft.file.path())?);
    let child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => "an MP4 needs ffmpeg, which is not on the PATH: install it, or export a .gif".into(),
        _ => format!("ffmpeg cannot be run: {error}"),
    })?;
    Ok(Box::new(Mp4 { ffmpeg: Ffmpeg(child), draft }))
}

impl Encoder for Mp4 {
    fn add(&mut self, frame: RgbImage) -> Outcome {
        match self.ffmpeg.0.stdin.as_mut().map(|input| input.write_all(&frame)) {
            Some(Ok(())) => Ok(()),
            _ => self.ffmpeg.end().and(Err("ffmpeg stopped early".into())),
        }
    }

    fn finish(mut self: Box<Self>) -> Outcome {
        self.ffmpeg.end()?;
        self.draft.keep()
    }
}
