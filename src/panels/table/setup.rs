//! Setting up a display: which one, its true scale, and a projector's keystone.

use bevy_egui::egui::{self, Align2, DragValue, Key, Rect, Sense, Shape, Slider, Stroke, Ui, Vec2, vec2};

use crate::board::{Calibration, theme};
use crate::panels::Shared;
use crate::panels::widgets::{self, choice_among, heading, muted};

pub struct Setup {
    pub shows_card: bool,
    /// The one that the arrow keys move.
    corner: usize,
}

impl Default for Setup {
    fn default() -> Self {
        Self { shows_card: true, corner: 0 }
    }
}

pub fn show(ctx: &egui::Context, shared: &mut Shared) {
    let Some(mut setup) = shared.projector.setup.take() else { return };
    let is_open = widgets::dialog(ctx, "Set up the table's display", |ui| {
        ui.set_width(560.0);
        let names: Vec<String> = shared.projector.displays.iter().map(|display| display.name.clone()).collect();
        let now = shared.display().and_then(|display| names.iter().position(|name| *name == display.name)).unwrap_or(0);
        if let Some(picked) = choice_among(ui, "Display. Each keeps its own settings.", now, 0..names.len(), |index| {
            names.get(index).cloned().unwrap_or_default()
        }) {
            shared.settings.display = names.get(picked).cloned();
        }
        let (mut calibration, pixels) =
            (shared.calibration(), shared.display().map_or([1920, 1080], |display| display.pixels));
        let pixels = vec2(pixels[0] as f32, pixels[1] as f32);
        ui.horizontal(|ui| {
            ui.checkbox(&mut calibration.full_screen, "Full screen");
            ui.checkbox(&mut setup.shows_card, "Show the test card");
        });
        ui.columns_const(|[left, right]| {
            // A column would justify its text.
            left.vertical(|ui| {
                scale(ui, &mut calibration, pixels);
                picture(ui, &mut calibration);
            });
            right.vertical(|ui| keystone(ui, &mut calibration, &mut setup.corner, pixels));
        });
        shared.calibrate(calibration);
    });
    shared.projector.setup = is_open.then_some(setup);
}

fn scale(ui: &mut Ui, calibration: &mut Calibration, pixels: Vec2) {
    const USUAL_DIAGONAL: f32 = 43.0;
    heading(ui, "TRUE SCALE");
    let mut is_true = calibration.pixels_per_inch.is_some();
    ui.checkbox(&mut is_true, "One hex is one inch");
    let across = (pixels * vec2(1.0, 1.0 / calibration.stretch)).length();
    let mut scale = calibration.pixels_per_inch.unwrap_or(across / USUAL_DIAGONAL);
    let mut diagonal = across / scale;
    ui.horizontal(|ui| {
        ui.label(muted("The picture's diagonal"));
        if ui
            .add(
                DragValue::new(&mut diagonal)
                    .range(10.0..=200.0)
                    .speed(0.05)
                    .max_decimals(1)
                    .suffix(" in")
                    .update_while_editing(false),
            )
            .changed()
        {
            (scale, is_true) = (across / diagonal, true);
        }
    });
    ui.label(muted("Or lay a ruler on the test card, and make its marks"));
    ui.horizontal(|ui| {
        for (label, factor) in [("−−", 0.97), ("closer", 0.998), ("wider", 1.002), ("++", 1.03)] {
            if ui.button(label).clicked() {
                (scale, is_true) = (scale * factor, true);
            }
        }
    });
    calibration.pixels_per_inch =
        is_true.then_some(scale.clamp(*Calibration::SCALES.start(), *Calibration::SCALES.end()));
}

fn picture(ui: &mut Ui, calibration: &mut Calibration) {
    heading(ui, "PICTURE");
    ui.horizontal(|ui| {
        if ui.button(format!("Turn: {}°", u32::from(calibration.quarter_turns) * 90)).clicked() {
            calibration.quarter_turns = (calibration.quarter_turns % 4 + 1) % 4;
        }
        ui.checkbox(&mut calibration.mirrored, "Mirror");
    });
    ui.spacing_mut().slider_width = 150.0;
    ui.add(Slider::new(&mut calibration.brightness, 0.0..=1.0).show_value(false).text("Brightness"));
    ui.add(Slider::new(&mut calibration.contrast, 0.0..=1.0).show_value(false).text("Contrast"));
    ui.add(
        Slider::new(&mut calibration.stretch, Calibration::STRETCHES)
            .step_by(0.005)
            .show_value(false)
            .text("Hexes' height"),
    )
    .on_hover_text("For when the upright ruler is out, and the level one is right");
}

fn keystone(ui: &mut Ui, calibration: &mut Calibration, chosen: &mut usize, pixels: Vec2) {
    heading(ui, "KEYSTONE");
    let (outer, _) = ui.allocate_exact_size(vec2(270.0, 170.0), Sense::hover());
    let screen =
        Rect::from_center_size(outer.center(), pixels * ((outer.size() - Vec2::splat(20.0)) / pixels).min_elem());
    let mut corners = calibration.keystone;
    let place = |corner: [f32; 2]| screen.lerp_inside(corner);
    ui.painter().rect_filled(screen, 2, theme::INK);
    ui.painter().add(Shape::convex_polygon(
        corners.map(place).into(),
        theme::CARD_CHOSEN,
        Stroke::new(1.5, theme::TEXT),
    ));
    let step = ui.input(|input| {
        let axis = |less, more| input.num_presses(more) as f32 - input.num_presses(less) as f32;
        vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown))
            * if input.modifiers.shift { 10.0 } else { 1.0 }
    });
    for (nth, corner) in corners.iter_mut().enumerate() {
        let handle = ui.interact(
            Rect::from_center_size(place(*corner), Vec2::splat(22.0)),
            ui.id().with(("corner", nth)),
            Sense::DRAG,
        );
        *chosen = if handle.is_pointer_button_down_on() { nth } else { *chosen };
        let by = handle.drag_delta() / screen.size()
            + if *chosen == nth && !ui.ctx().egui_wants_keyboard_input() { step / pixels } else { Vec2::ZERO };
        *corner = (Vec2::from(*corner) + by).clamp(Vec2::ZERO, Vec2::splat(1.0)).into();
        ui.painter().circle_filled(place(*corner), 9.0, if *chosen == nth { theme::ACCENT } else { theme::TEXT });
        ui.painter().text(place(*corner), Align2::CENTER_CENTER, nth + 1, theme::bold(11.0), theme::INK);
    }
    if Calibration::is_convex(corners) {
        calibration.keystone = corners;
    }
    ui.label(muted("Drag the corners until the card is square on the table. The arrow keys move one by a pixel."));
    if ui.button("Straighten everything").clicked() {
        *calibration = Calibration {
            full_screen: calibration.full_screen,
            pixels_per_inch: calibration.pixels_per_inch,
            ..Calibration::default()
        };
    }
}
