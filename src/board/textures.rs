//! The two texture arrays of the board, made once at start-up: grounds with caustics, and sprites.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::image::{Image, ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::math::{IVec2, Vec2, Vec3, Vec4};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::{Rgba, RgbaImage, imageops};
use strum::{EnumCount, VariantArray};

use super::art;
use super::noise::{hash, mosaic, ramp, rough, smooth, warped};
use crate::space::{Ground, PropKind};

/// Hexes across one tile of ground.
pub const TILE: f32 = 4.0;
const GROUND_SIDE: u32 = 256;
const SPRITE_SIDE: u32 = 128;
const MIP_LEVELS: usize = 5;

/// The layers after the grounds, and after the props.
pub const CAUSTICS_LAYER: usize = Ground::COUNT;
pub const GLOW_LAYER: usize = PropKind::COUNT;
pub const STREAK_LAYER: usize = PropKind::COUNT + 1;
pub const BUBBLE_LAYER: usize = PropKind::COUNT + 2;

pub static GROUNDS: LazyLock<Image> = LazyLock::new(|| {
    let grounds = Ground::VARIANTS.iter().map(|&ground| painted(GROUND_SIDE, |at| ground_colour(ground, at)));
    array(grounds.chain([painted(GROUND_SIDE, caustics)]), ImageAddressMode::Repeat)
});

pub static SPRITES: LazyLock<Image> = LazyLock::new(|| {
    let shapes: [fn(Vec2) -> f32; 3] = [
        |at| ramp(1.0, 0.03, at.length()).powi(2),
        |at| ramp(0.34, 0.0, (at.y - 0.5 * (at.x * 3.4).sin()).abs()) * ramp(-1.0, 0.6, at.x) * ramp(1.0, 0.7, at.x),
        |at| ramp(0.95, 0.8, at.length()) * (0.15 + 0.85 * ramp(0.45, 0.8, at.length())),
    ];
    let shapes = shapes.map(|shape| painted(SPRITE_SIDE, |at| Vec4::splat(shape(at * 2.0 - 1.0))));
    array(
        PropKind::VARIANTS.iter().map(|&kind| art::prop(kind, SPRITE_SIDE)).chain(shapes),
        ImageAddressMode::ClampToEdge,
    )
});

/// Starts making the textures, so that they are ready by the time the graphics driver is.
pub fn prepare_textures() {
    for texture in [&GROUNDS, &SPRITES] {
        std::thread::spawn(|| LazyLock::force(texture));
    }
}

fn painted(side: u32, colour: impl Fn(Vec2) -> Vec4) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32;
        Rgba((colour(at) * 255.0).to_array().map(|part| part as u8))
    })
}

fn array(layers: impl Iterator<Item = RgbaImage>, address_mode: ImageAddressMode) -> Image {
    let halved = |level: &RgbaImage| Some(imageops::thumbnail(level, level.width() / 2, level.height() / 2));
    let layers: Vec<Vec<_>> =
        layers.map(|layer| std::iter::successors(Some(layer), halved).take(MIP_LEVELS).collect()).collect();
    mipmapped(&layers, address_mode)
}

/// Each layer has the same sizes, from the largest down.
pub(super) fn mipmapped(layers: &[Vec<RgbaImage>], address_mode: ImageAddressMode) -> Image {
    let (width, height) = layers[0][0].dimensions();
    let size = Extent3d { width, height, depth_or_array_layers: layers.len() as u32 };
    let bytes = layers.iter().flatten().map(|level| level.as_raw().as_slice()).collect::<Vec<_>>().concat();
    // Not an sRGB format: the shaders mix colours as a painter would, and convert once at the end.
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(bytes);
    image.texture_descriptor.mip_level_count = layers[0].len() as u32;
    let mut sampler =
        ImageSamplerDescriptor { mipmap_filter: ImageFilterMode::Nearest, ..ImageSamplerDescriptor::linear() };
    sampler.set_address_mode(address_mode);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// Three webs of light, one in each colour channel, each a slightly different warp of the same mosaic.
fn caustics(at: Vec2) -> Vec4 {
    let rippled = warped(at, 12, 0.045, 40);
    let web = |salt| {
        let edge = mosaic(warped(rippled, 5, 0.06, salt), 7, 3).from_edge;
        0.7 * ramp(0.1, 0.0, edge) + 0.3 * ramp(0.4, 0.0, edge)
    };
    (Vec3::new(web(50), web(60), web(70)) * (0.45 + 0.55 * smooth(at, IVec2::splat(4), 9))).extend(0.0)
}

/// Its colour in daylight, and in alpha how much it glows.
fn ground_colour(ground: Ground, at: Vec2) -> Vec4 {
    let grain = 0.96 + 0.08 * hash((at.x * 256.0) as i32, (at.y * 256.0) as i32, 1);
    let patches = rough(at, 6, 2);
    let colour = match ground {
        Ground::Sand => {
            let ripple = ((at.y * 19.0 + at.x * 6.0 + 2.4 * smooth(at, IVec2::splat(6), 3)) * TAU).sin();
            Vec3::new(0.90, 0.85, 0.70) * (0.9 + 0.05 * ripple * ramp(0.25, 0.6, patches) + 0.14 * patches)
        }
        Ground::Rock => {
            let slab = mosaic(warped(at, 16, 0.035, 4), 9, 5);
            Vec3::new(0.62, 0.63, 0.64)
                * (0.72 + 0.2 * slab.shade + 0.36 * patches)
                * (0.76 + 0.24 * ramp(0.0, 0.14, slab.from_edge))
        }
        Ground::Coral => {
            let head = mosaic(warped(at, 24, 0.02, 6), 26, 7);
            let polyp = Vec3::new(1.0, 0.70, 0.58).lerp(Vec3::new(0.98, 0.86, 0.60), head.shade)
                * (1.04 - 0.3 * head.from_middle);
            Vec3::new(0.80, 0.70, 0.58).lerp(polyp, 0.8 * ramp(0.62, 0.3, head.from_middle)) * (0.86 + 0.24 * patches)
        }
        Ground::Kelp => {
            let blades = smooth(warped(at, 8, 0.07, 8), IVec2::new(72, 12), 9);
            Vec3::new(0.80, 0.79, 0.60).lerp(Vec3::new(0.52, 0.62, 0.40), ramp(0.2, 0.8, 0.5 * blades + 0.6 * patches))
        }
        Ground::Wreck => {
            let (row, across) = ((at.y * 18.0) as i32, (at.y * 18.0).fract());
            let along = at.x * 3.0 + hash(row, 0, 10);
            let seam =
                ramp(0.0, 0.16, across.min(1.0 - across)) * ramp(0.0, 0.014, along.fract().min(1.0 - along.fract()));
            let wood = 0.72 + 0.26 * hash(row, along as i32 % 3, 11) + 0.2 * smooth(at, IVec2::new(8, 128), 12);
            (Vec3::new(0.74, 0.50, 0.29) * wood).lerp(Vec3::new(0.36, 0.48, 0.30), 0.6 * ramp(0.58, 0.8, patches))
                * (0.45 + 0.55 * seam)
        }
        Ground::Deep => return (Vec3::splat(0.3) + 0.1 * rough(at, 2, 15)).extend(0.0),
        Ground::Vent => {
            let crust = mosaic(warped(at, 16, 0.04, 13), 10, 14);
            let heat = ramp(0.13, 0.0, crust.from_edge) * ramp(0.38, 0.7, patches);
            let basalt = Vec3::new(0.36, 0.31, 0.32) * (0.7 + 0.5 * crust.shade);
            return basalt.lerp(Vec3::new(1.0, 0.48, 0.16), heat).extend(0.6 * heat);
        }
    };
    (colour * grain).extend(0.0)
}
