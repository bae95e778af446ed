//! Fonts from the system, for names in scripts that the built-in ones lack.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, FontData, Id};
use skrifa::MetadataProvider;

use super::theme;

/// It is read only once a letter is missing.
static SYSTEM: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

/// Adds a font for the first letter that none has. It takes effect from the context's next pass.
pub fn cover<'a>(ctx: &egui::Context, texts: impl Iterator<Item = &'a str>) {
    let is_new = |&letter: &char| {
        ctx.data_mut(|data| data.get_temp_mut_or_default::<BTreeSet<char>>(Id::new("letters")).insert(letter))
    };
    let is_missing = |&letter: &char| !ctx.fonts_mut(|fonts| fonts.has_glyph(&theme::regular(12.0), letter));
    let letters = texts.filter(|text| !text.is_ascii()).flat_map(str::chars).filter(|letter| !letter.is_ascii());
    if let Some((name, data)) = letters.filter(is_new).filter(is_missing).find_map(font_with) {
        let families = [theme::regular(0.0), theme::bold(0.0)]
            .map(|font| InsertFontFamily { family: font.family, priority: FontPriority::Lowest });
        ctx.add_font(FontInsert::new(&name, data, families.into()));
        ctx.request_repaint();
    }
}

fn font_with(letter: char) -> Option<(String, FontData)> {
    let mut faces: Vec<_> = SYSTEM.faces().collect();
    faces.sort_by_key(|face| {
        (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), !face.post_script_name.contains("Sans"))
    });
    faces.into_iter().find_map(|face| {
        let read = |bytes: &[u8], index| {
            let font = skrifa::FontRef::from_index(bytes, index).ok()?;
            font.outline_glyphs().get(font.charmap().map(letter)?)?;
            Some((face.post_script_name.clone(), FontData { index, ..FontData::from_owned(bytes.to_vec()) }))
        };
        SYSTEM.with_face_data(face.id, read)?
    })
}
