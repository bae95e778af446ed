//! A window's egui, with no GPU. The benchmarks use it too.

use bevy_egui::egui::{Context, FullOutput, Pos2, RawInput, Rect, Vec2};
use fathom::board::theme;

pub fn context() -> Context {
    let ctx = Context::default();
    theme::install(&ctx);
    ctx
}

/// One frame of a window of so many pixels.
pub fn pass(ctx: &Context, pixels: [f32; 2], input: RawInput, mut draw: impl FnMut()) -> FullOutput {
    let screen = Rect::from_min_size(Pos2::ZERO, Vec2::from(pixels) / ctx.pixels_per_point());
    let mut output = ctx.run_ui(RawInput { screen_rect: Some(screen), ..input }, |_| draw());
    output.textures_delta.clear();
    output
}
