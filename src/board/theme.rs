//! Every colour, font and size of the interface.

use std::sync::Arc;

use bevy_egui::egui::epaint::text::VariationCoords;
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Shadow, Stroke, TextStyle,
    Vec2, ecolor,
};

use crate::view::{Allegiance, Meter};

pub const BACKGROUND: Color32 = Color32::from_rgb(11, 22, 30);
pub const CARD: Color32 = Color32::from_rgb(19, 35, 47);
pub const CARD_HOVERED: Color32 = Color32::from_rgb(25, 46, 61);
pub const CARD_CHOSEN: Color32 = Color32::from_rgb(29, 61, 80);
pub const TRACK: Color32 = Color32::from_rgb(37, 57, 70);
pub const INK: Color32 = Color32::from_rgb(10, 20, 28);
pub const TEXT: Color32 = Color32::from_rgb(232, 241, 245);
pub const MUTED: Color32 = Color32::from_rgb(142, 165, 179);
pub const FAINT: Color32 = Color32::from_rgb(88, 110, 124);
/// Whose turn it is, and the party.
pub const ACCENT: Color32 = Color32::from_rgb(255, 209, 102);
pub const DANGER: Color32 = Color32::from_rgb(255, 107, 97);
pub const WARNING: Color32 = Color32::from_rgb(255, 173, 66);
pub const WARNING_CARD: Color32 = Color32::from_rgb(58, 41, 16);
pub const HEALTH: Color32 = Color32::from_rgb(126, 220, 150);
pub const AIR: Color32 = Color32::from_rgb(110, 214, 255);
pub const ROPE: Color32 = Color32::from_rgb(222, 196, 140);
/// Cues, and areas with rules of their own.
pub const CUE: Color32 = Color32::from_rgb(196, 170, 255);
pub const BLOOD: Color32 = Color32::from_rgb(150, 18, 30);
pub const ICE: Color32 = Color32::from_rgb(214, 242, 255);
pub const TIMBER: Color32 = Color32::from_rgb(96, 66, 40);
pub const ROCK: Color32 = Color32::from_rgb(34, 42, 50);

pub const ROUNDING: u8 = 7;
pub const GAP: f32 = 8.0;
pub const MARGIN: f32 = 12.0;
pub const TOP_BAR_HEIGHT: f32 = 48.0;
pub const ORDER_WIDTH: f32 = 236.0;
pub const CARD_WIDTH: f32 = 296.0;
pub const GAUGE_WIDTH: f32 = 132.0;
pub const LOG_HEIGHT: f32 = 160.0;
/// Taller windows are scaled up to look as they would at these heights.
pub const GM_HEIGHT: f32 = 1080.0;
pub const TABLE_HEIGHT: f32 = 680.0;

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Icons have a family of their own, because the text font has other glyphs at their code points.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn side_colour(allegiance: Allegiance) -> Color32 {
    match allegiance {
        Allegiance::Party => ACCENT,
        Allegiance::Neutral => MUTED,
        Allegiance::Foe => DANGER,
    }
}

pub fn health_colour(hp: Meter) -> Color32 {
    if hp.share() > 0.5 { HEALTH } else { DANGER }
}

pub fn air_colour(air: Meter) -> Color32 {
    match air.now {
        ..=0 => DANGER,
        1..=6 => WARNING,
        _ => AIR,
    }
}

/// An opaque colour made translucent. Bevy blends in linear light, where egui's own fading goes muddy.
pub fn veil(colour: Color32, opacity: f32) -> Color32 {
    let opacity = opacity.clamp(0.0, 1.0);
    let [red, green, blue] = [colour.r(), colour.g(), colour.b()]
        .map(|part| ecolor::gamma_u8_from_linear_f32(ecolor::linear_f32_from_gamma_u8(part) * opacity));
    Color32::from_rgba_premultiplied(red, green, blue, (opacity * 255.0) as u8)
}

/// `BACKGROUND`, for Bevy.
pub fn surround() -> bevy::color::Color {
    bevy::color::Color::srgb_u8(BACKGROUND.r(), BACKGROUND.g(), BACKGROUND.b())
}

/// The backing of anything that floats over the sea.
pub fn glass() -> Color32 {
    veil(BACKGROUND, 0.985)
}

/// Sets the interface's scale from the target's size before any scaling.
pub fn scale_to(ctx: &egui::Context, scale_for: impl Fn(Vec2) -> f32) {
    let native = ctx.native_pixels_per_point().unwrap_or(1.0);
    let Some(pixels) = ctx.input(|input| input.raw.screen_rect).map(|rect| rect.size() * ctx.pixels_per_point()) else {
        return;
    };
    // In steps, so that resizing a window does not redraw every glyph at each frame.
    ctx.set_zoom_factor(((scale_for(pixels / native) * 8.0).round() / 8.0).max(0.5));
}

/// Fonts take effect from the context's next pass.
pub fn install(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let inter = |weight: f32| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let phosphor = FontData::from_static(egui_phosphor::Variant::Bold.font_bytes());
    for (name, font, data) in
        [("regular", regular(0.0), inter(430.0)), ("bold", bold(0.0), inter(680.0)), ("icons", icons(0.0), phosphor)]
    {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(font.family, std::iter::once(name.to_owned()).chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // One slow frame between a press and its release must not lose the click.
        options.input_options.max_click_duration = 3.0;
    });
    ctx.all_styles_mut(style);
}

fn style(style: &mut egui::Style) {
    for (text, font) in
        [(TextStyle::Body, regular(13.5)), (TextStyle::Button, regular(13.5)), (TextStyle::Small, regular(11.5))]
    {
        style.text_styles.insert(text, font);
    }
    style.spacing.item_spacing = Vec2::new(GAP, 6.0);
    style.spacing.button_padding = Vec2::new(10.0, 5.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.menu_margin = egui::Margin::same(8);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    style.animation_time = 0.0;

    let visuals = &mut style.visuals;
    // A blinking cursor would keep an idle window redrawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);
    visuals.window_fill = CARD;
    visuals.window_stroke = Stroke::new(1.0, FAINT);
    visuals.window_shadow = Shadow::NONE;
    visuals.popup_shadow = Shadow::NONE;
    visuals.extreme_bg_color = CARD_HOVERED;
    visuals.weak_text_color = Some(MUTED);
    visuals.selection.bg_fill = Color32::from_rgb(36, 84, 110);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, CARD),
        (&mut widgets.inactive, CARD_HOVERED),
        (&mut widgets.hovered, CARD_CHOSEN),
        (&mut widgets.active, CARD_CHOSEN),
        (&mut widgets.open, CARD_CHOSEN),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (TRACK, fill, Stroke::NONE);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.5, TEXT), CornerRadius::same(5), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, TRACK);
}
