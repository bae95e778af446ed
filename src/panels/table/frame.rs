//! On the GM's board: the frame of what the table shows, and the table's own picture, small.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, CursorIcon, Id, Key, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, vec2};
use egui_phosphor::bold as icon;

use crate::board::{Lens, paint, theme};
use crate::panels::{Desk, Shared};

pub fn show(ui: &Ui, room: Rect, lens: &Lens, desk: &mut Desk, shared: &Shared) {
    let Some((corners, middle)) =
        desk.viewport.corners().zip(desk.viewport.middle()).filter(|_| shared.projector.is_open)
    else {
        return;
    };
    let (painter, height) = (ui.painter_at(room), lens.rig.focus.z);
    let Some(mut outline) =
        corners.iter().map(|corner| lens.project(corner.with_z(height))).collect::<Option<Vec<Pos2>>>()
    else {
        return;
    };
    let tab = Align2::CENTER_TOP.anchor_size(
        room.shrink2(vec2(130.0, 38.0)).union(Rect::from_pos(room.center())).clamp(outline[0].lerp(outline[1], 0.5)),
        vec2(146.0, 24.0),
    );
    outline.push(outline[0]);
    if outline.iter().all(|corner| room.expand(20_000.0).contains(*corner)) {
        painter.extend(Shape::dashed_line(&outline, Stroke::new(1.5, theme::HEALTH), 9.0, 6.0));
    }
    let is_locked = desk.viewport.is_locked;
    let grip = ui.interact(tab.with_max_x(tab.left() + 62.0), Id::new("table frame"), Sense::click_and_drag());
    let grip = grip
        .on_hover_cursor(if is_locked { CursorIcon::NotAllowed } else { CursorIcon::Grab })
        .on_hover_text("What the table shows. Drag it, or use the arrow keys; double-click to frame the action.");
    painter.rect_filled(tab, 6, theme::glass());
    painter.text(tab.left_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, "Table", theme::bold(12.5), theme::HEALTH);
    let under = |point| Some(lens.place_under(point, height)?.truncate());
    if let Some(pointer) = grip.interact_pointer_pos().and_then(under).filter(|_| grip.dragged()) {
        let offset = ui.data_mut(|data| {
            if grip.drag_started() {
                data.insert_temp(grip.id, middle - pointer);
            }
            data.get_temp::<Vec2>(grip.id).unwrap_or_default()
        });
        desk.viewport.centre_on(pointer + offset);
    }
    if grip.double_clicked() {
        desk.viewport.release();
    }
    let can_zoom = !is_locked && shared.calibration().pixels_per_inch.is_none();
    let lock = if is_locked { icon::LOCK_SIMPLE } else { icon::LOCK_SIMPLE_OPEN };
    for (nth, (glyph, hint, is_lit)) in
        [(icon::MINUS, "Show more", can_zoom), (icon::PLUS, "Show less", can_zoom), (lock, "Lock the map (K)", true)]
            .into_iter()
            .enumerate()
    {
        let place = Rect::from_min_size(tab.min + vec2(66.0 + 26.0 * nth as f32, 0.0), vec2(26.0, 24.0));
        let colour = if nth == 2 && is_locked {
            theme::ACCENT
        } else if is_lit {
            theme::TEXT
        } else {
            theme::FAINT
        };
        painter.text(place.center(), Align2::CENTER_CENTER, glyph, theme::icons(14.0), colour);
        match (ui.interact(place, grip.id.with(hint), Sense::CLICK).on_hover_text(hint).clicked() && is_lit, nth) {
            (false, _) => {}
            (_, 2) => desk.viewport.is_locked ^= true,
            _ => desk.viewport.zoom_by(if nth == 0 { 1.0 / 1.15 } else { 1.15 }),
        }
    }
    if desk.carry.is_none() && shared.projector.setup.is_none() && !ui.ctx().egui_wants_keyboard_input() {
        for (key, toward) in [
            (Key::ArrowLeft, Vec2::NEG_X),
            (Key::ArrowRight, Vec2::X),
            (Key::ArrowUp, Vec2::Y),
            (Key::ArrowDown, Vec2::NEG_Y),
        ] {
            (0..ui.input(|input| input.num_presses(key))).for_each(|_| desk.viewport.nudge(toward));
        }
    }
}

pub fn thumbnail(ui: &Ui, room: Rect, desk: &mut Desk, shared: &Shared) {
    let Some((texture, aspect)) = shared.projector.thumbnail.filter(|_| shared.settings.shows_thumbnail) else {
        return;
    };
    let size = vec2(1.0, aspect) / aspect.max(1.0)
        * if desk.has_large_thumbnail { 440.0 } else { (room.width() * 0.24).clamp(150.0, 280.0) };
    let rect = Align2::RIGHT_BOTTOM.anchor_size(room.right_bottom() - vec2(8.0, theme::MARGIN), size);
    paint::picture(ui.painter(), texture, rect, Color32::WHITE);
    ui.painter().rect_stroke(rect, 0, Stroke::new(1.5, theme::HEALTH), StrokeKind::Outside);
    desk.has_large_thumbnail ^= ui
        .interact(rect, Id::new("thumbnail"), Sense::CLICK)
        .on_hover_text("What the players see now. Click to resize it.")
        .clicked();
}
