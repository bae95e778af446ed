//! Users' pictures, decoded on other threads so that no frame waits for them.

use std::collections::{HashMap, VecDeque};
use std::io::Cursor;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, TextureId, TextureOptions};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, imageops};

use super::theme::veil;
use crate::view::{Board, Picture};

/// The least that any graphics card of the last decade takes.
const LONGEST_SIDE: u32 = 8_192;
const MOST_PIXELS: f32 = 40e6;
const PORTRAIT_SIDE: u32 = 192;
const PORTRAITS_KEPT: usize = 256;

/// Each size half the one before. Empty if the file cannot be decoded.
pub type Levels = Vec<RgbaImage>;
pub type Decoding = Arc<OnceLock<Levels>>;

struct Cache {
    entries: Mutex<VecDeque<(Picture, Decoding)>>,
    most: usize,
    prepare: fn(DynamicImage) -> Levels,
}

static BACKDROPS: Cache = Cache { entries: Mutex::new(VecDeque::new()), most: 2, prepare: fit_for_the_card };
static PORTRAITS: Cache = Cache { entries: Mutex::new(VecDeque::new()), most: PORTRAITS_KEPT, prepare: crop_square };

impl Cache {
    fn get(&'static self, picture: &Picture) -> Decoding {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, decoding)) = entries.iter().find(|(known, _)| known == picture) {
            return decoding.clone();
        }
        let (decoding, bytes) = (Decoding::default(), picture.bytes.clone());
        entries.push_front((picture.clone(), decoding.clone()));
        entries.truncate(self.most);
        let result = decoding.clone();
        std::thread::spawn(move || result.set(decode(&bytes).map(self.prepare).unwrap_or_default()));
        decoding
    }
}

fn decode(bytes: &[u8]) -> Option<DynamicImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let mut limits = image::Limits::default();
    // 200 megapixels at 16 bits a channel.
    limits.max_alloc = Some(2 << 30);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder().ok()?;
    limits.reserve(decoder.total_bytes()).ok()?;
    let orientation = decoder.orientation().ok();
    let mut picture = DynamicImage::from_decoder(decoder).ok()?;
    orientation.into_iter().for_each(|orientation| picture.apply_orientation(orientation));
    Some(picture)
}

fn fit_for_the_card(picture: DynamicImage) -> Levels {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let scale = (LONGEST_SIDE as f32 / width.max(height)).min((MOST_PIXELS / (width * height)).sqrt());
    let fitted = if scale < 1.0 {
        picture.thumbnail_exact(((width * scale) as u32).max(1), ((height * scale) as u32).max(1))
    } else {
        picture
    };
    let halved = |level: &RgbaImage| {
        (level.width().min(level.height()) > 64)
            .then(|| imageops::thumbnail(level, level.width() / 2, level.height() / 2))
    };
    std::iter::successors(Some(fitted.into_rgba8()), halved).collect()
}

fn crop_square(picture: DynamicImage) -> Levels {
    let side = picture.width().min(picture.height());
    // A portrait's face is nearer its top than its middle.
    let square = picture.crop_imm((picture.width() - side) / 2, (picture.height() - side) / 4, side, side);
    vec![square.thumbnail_exact(PORTRAIT_SIDE, PORTRAIT_SIDE).into_rgba8()]
}

pub fn backdrop(picture: &Picture) -> Decoding {
    BACKDROPS.get(picture)
}

/// For a picture that must be whole at once.
pub fn wait_for_pictures(board: &Board) {
    let portraits = board.tokens.iter().filter_map(|token| Some(PORTRAITS.get(token.picture.as_ref()?)));
    portraits.chain(board.backdrop.as_ref().map(backdrop)).for_each(|decoding| _ = decoding.wait());
}

/// One egui context's portraits, each with the pass in which it was last painted.
#[derive(Clone, Default)]
struct Uploaded(HashMap<egui::Id, (TextureHandle, u64)>);

impl Uploaded {
    const IDLE_PASSES: u64 = 600;

    fn with<T>(ctx: &egui::Context, work: impl FnOnce(&mut Self) -> T) -> T {
        ctx.data_mut(|data| work(data.get_temp_mut_or_default::<Self>(egui::Id::new("portraits"))))
    }

    fn get(&mut self, key: egui::Id, pass: u64) -> Option<TextureId> {
        let (texture, last_painted) = self.0.get_mut(&key)?;
        *last_painted = pass;
        Some(texture.id())
    }

    /// Dropping an idle one's handle frees its texture.
    fn add(&mut self, key: egui::Id, texture: TextureHandle, pass: u64) {
        self.0.retain(|_, (_, last_painted)| *last_painted + Self::IDLE_PASSES >= pass);
        self.0.insert(key, (texture, pass));
    }
}

/// Cropped round, about `pixels` wide. `None` until it is ready.
pub fn portrait(ctx: &egui::Context, picture: &Picture, pixels: f32) -> Option<TextureId> {
    let side = [48, 96].into_iter().find(|&side| side as f32 >= pixels).unwrap_or(PORTRAIT_SIDE);
    let (key, pass) = (egui::Id::new((picture.key(), side)), ctx.cumulative_pass_nr());
    if let Some(texture) = Uploaded::with(ctx, |uploaded| uploaded.get(key, pass)) {
        return Some(texture);
    }
    let decoding = PORTRAITS.get(picture);
    let Some(levels) = decoding.get() else {
        ctx.request_repaint();
        return None;
    };
    let (square, radius) = (imageops::thumbnail(levels.first()?, side, side), side as f32 / 2.0);
    let rounded = square.enumerate_pixels().map(|(x, y, pixel)| {
        let inside = radius - (x as f32 + 0.5 - radius).hypot(y as f32 + 0.5 - radius);
        veil(Color32::from_rgb(pixel[0], pixel[1], pixel[2]), inside.min(f32::from(pixel[3]) / 255.0))
    });
    let texture =
        ctx.load_texture(&picture.name, ColorImage::new([side as usize; 2], rounded.collect()), TextureOptions::LINEAR);
    Uploaded::with(ctx, |uploaded| uploaded.add(key, texture.clone(), pass));
    Some(texture.id())
}
