//! The embedded drawings: token emblems and seabed props.

use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, TextureId, TextureOptions};
use image::RgbaImage;
use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::theme::veil;
use crate::space::PropKind;
use crate::view::Emblem;

static EMBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/emblems");
static PROPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/props");

/// With premultiplied alpha.
fn rasterise(folder: &Dir, name: &str, side: u32) -> Option<RgbaImage> {
    let tree =
        usvg::Tree::from_data(folder.get_file(format!("{name}.svg"))?.contents(), &usvg::Options::default()).ok()?;
    let (mut pixmap, scale) = (Pixmap::new(side, side)?, side as f32 / tree.size().width());
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    RgbaImage::from_raw(side, side, pixmap.take())
}

pub fn prop(kind: PropKind, side: u32) -> RgbaImage {
    rasterise(&PROPS, kind.into(), side).unwrap_or_else(|| RgbaImage::new(side, side))
}

/// A white emblem for drawing about `pixels` wide. egui has no mipmaps, so each size class is drawn once and kept.
pub fn emblem(ctx: &egui::Context, emblem: Emblem, pixels: f32) -> TextureId {
    let side = [24, 36, 54, 80, 120, 180].into_iter().find(|&side| side as f32 >= pixels).unwrap_or(270);
    let key = egui::Id::new((emblem as u8, side));
    if let Some(texture) = ctx.data(|data| data.get_temp::<TextureHandle>(key)) {
        return texture.id();
    }
    let picture = rasterise(&EMBLEMS, emblem.as_ref(), side).unwrap_or_else(|| RgbaImage::new(side, side));
    let pixels = picture.pixels().map(|pixel| veil(Color32::WHITE, (f32::from(pixel[3]) / 255.0).powf(1.5))).collect();
    let texture =
        ctx.load_texture(emblem.as_ref(), ColorImage::new([side as usize; 2], pixels), TextureOptions::LINEAR);
    ctx.data_mut(|data| data.insert_temp(key, texture.clone()));
    texture.id()
}

/// One of the program's own small pictures.
pub fn thumbnail(ctx: &egui::Context, name: &str, bytes: &[u8]) -> Option<TextureId> {
    let key = egui::Id::new(("thumbnail", name));
    let texture = ctx.data(|data| data.get_temp::<TextureHandle>(key)).or_else(|| {
        let picture = image::load_from_memory(bytes).ok()?.into_rgb8();
        let picture = ColorImage::from_rgb([picture.width() as usize, picture.height() as usize], &picture);
        let texture = ctx.load_texture(name, picture, TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(key, texture.clone()));
        Some(texture)
    });
    texture.map(|texture| texture.id())
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_emblem_and_prop_has_a_drawing() {
        let emblems = Emblem::VARIANTS.iter().map(|emblem| (&EMBLEMS, emblem.as_ref()));
        for (folder, name) in emblems.chain(PropKind::VARIANTS.iter().map(|&kind| (&PROPS, kind.into()))) {
            let picture = rasterise(folder, name, 32).unwrap_or_else(|| panic!("{name} is missing"));
            assert!(picture.pixels().filter(|pixel| pixel[3] > 128).count() > 50, "{name} is blank");
        }
    }
}
