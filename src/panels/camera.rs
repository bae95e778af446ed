//! The GM's camera.

use std::sync::Arc;

use bevy_egui::egui::{PointerButton, Rect, Response, Ui};

use super::{Desk, Mode};
use crate::board::{Animator, Cutaway, Lens, Orbit, Rig, Shot, centre_of, tokens};
use crate::view::Board;

/// Points across a hex when the board is first framed.
const FIRST_ZOOMS: [f32; 2] = [26.0, 62.0];
/// Depth takes up room on the screen too.
const ZOOM_IN_3D: f32 = 0.75;

/// Pans, zooms and orbits. While a tool has the left button, the right one pans and the middle one orbits.
pub fn steer(ui: &Ui, sea: &Response, room: Rect, board: &Board, desk: &mut Desk, has_tool: bool) -> Rig {
    let newcomer = desk.selected.and_then(|id| board.token(id)).filter(|_| std::mem::take(&mut desk.shows_newcomer));
    desk.rig.take_if(|&mut rig| newcomer.is_some_and(|token| !is_in_view(rig, room, centre_of(token.body))));
    let mut rig = desk.rig.unwrap_or_else(|| {
        let (whole, everyone) =
            (Rig::on_map(&board.terrain, room.size(), 0.5), Rig::on_everyone(board, room.size(), 3.2));
        if board.tokens.is_empty() || desk.mode == Mode::Build {
            return whole.zoomed(whole.zoom.min(FIRST_ZOOMS[1]));
        }
        let is_whole_enough = whole.zoom >= everyone.zoom.min(FIRST_ZOOMS[1]) * 0.85;
        let rig = if is_whole_enough { Rig { focus: whole.focus.with_z(everyone.focus.z), ..whole } } else { everyone };
        rig.zoomed(rig.zoom.clamp(FIRST_ZOOMS[0], FIRST_ZOOMS[1]))
    });
    if desk.rig.is_some() {
        // A larger window shows the same sea, larger.
        rig = rig.zoomed(rig.zoom * (room.height() / desk.board_height));
    }
    if rig.orbit.is_some() != desk.is_3d {
        rig = rig.zoomed(if desk.is_3d { rig.zoom * ZOOM_IN_3D } else { rig.zoom / ZOOM_IN_3D });
    }
    (rig.orbit, rig.turn) = (desk.is_3d.then_some(desk.orbit), Rig::turn_for(&board.terrain));
    let is_free = desk.carry.is_none();
    // The drag's first frame is left alone, because only then is it known whether it picks a token up.
    let has_left = is_free && !has_tool;
    let orbits = sea.dragged_by(PointerButton::Middle) || (sea.dragged_by(PointerButton::Primary) && has_left);
    if orbits && !sea.drag_started() && desk.is_3d {
        desk.orbit.yaw -= sea.drag_delta().x * 0.008;
        desk.orbit.pitch = (desk.orbit.pitch + sea.drag_delta().y * 0.006).clamp(0.08, 1.5);
    } else if sea.dragged() && !sea.drag_started() && (has_left || !sea.dragged_by(PointerButton::Primary)) {
        rig.pan(sea.drag_delta());
    }
    if let Some(pointer) = sea.hover_pos().filter(|_| is_free) {
        let factor = ui.input(|input| (input.smooth_scroll_delta.y * 0.003).exp() * input.zoom_delta());
        let from_centre = pointer - room.center();
        if factor != 1.0 {
            rig.pan(-from_centre);
            rig = rig.zoomed(rig.zoom * factor);
            rig.pan(from_centre);
        }
    }
    // A turn that begins off the screen brings the camera to it.
    if let Some(place) =
        board.active_token().map(|token| centre_of(token.body)).filter(|_| std::mem::take(&mut desk.follows_turn))
        && !is_in_view(rig, room, place)
    {
        rig.focus = place;
    }
    (desk.rig, desk.board_height) = (Some(rig), room.height());
    rig
}

fn is_in_view(rig: Rig, room: Rect, place: bevy::math::Vec3) -> bool {
    Lens::new(rig, room, room, room.center()).project(place).is_some_and(|at| room.shrink(20.0).contains(at))
}

/// A whole scene from a slowly swaying slant, to choose it by.
pub fn showcase(ui: &Ui, rect: Rect, board: &Arc<Board>, seconds: f64, is_slanted: bool) -> Shot {
    let relief = board.terrain.relief();
    let mut rig = Rig::on_map(&board.terrain, rect.size(), if is_slanted { 0.0 } else { 1.0 });
    let floor =
        board.tokens.iter().map(|token| token.body.cell.layer).max().unwrap_or(relief.top.midpoint(relief.bottom));
    rig.focus.z = -floor as f32;
    rig.orbit = is_slanted.then(|| Orbit { yaw: 0.25 + 0.2 * (seconds * 0.12).sin() as f32, pitch: 0.8 });
    let (lens, painter, animator) =
        (Lens::new(rig, ui.max_rect(), rect, rect.center()), ui.painter_at(rect), Animator::default());
    let cutaway =
        Cutaway::showing(&board.terrain, board.tokens.iter().map(|token| token.body.cell)).sparing_the_ground();
    let spots = tokens::lay_out(board, &animator, &lens);
    tokens::paint_grounding(&painter, &spots, &board.terrain, &lens);
    tokens::paint_tokens(&painter, &spots, board, cutaway, &animator, None);
    Shot::new(ui.ctx(), board, cutaway, lens, seconds)
}
