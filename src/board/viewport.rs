//! Which part of the map the table shows. Under miniatures it moves only when told to, and by whole hexes.

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::Rect;
use serde::{Deserialize, Serialize};

use super::lens::{hex_at, hex_centre};
use super::{Lens, Rig, centre_of};
use crate::space::{MapShape, Terrain};
use crate::view::{Allegiance, Board};

/// Below this many points across a hex, tokens no longer read from across a room.
const SMALLEST_HEX: f32 = 34.0;
const LARGEST_HEX: f32 = 64.0;
/// How near the edge a creature may come before the view follows it, in points.
const MARGIN: f32 = 80.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    pub is_locked: bool,
    pub follows: bool,
    /// The GM has moved or zoomed it, so it no longer frames the action by itself.
    is_placed: bool,
    /// As last shown, something kept it from moving by itself.
    is_still: bool,
    was_true_scale: bool,
    /// As last shown, with the size of the screen and the map that it was for.
    shown: Option<(Rig, Rect, MapShape)>,
}

/// As much of a viewport as brings the map back to the same place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    focus: [f32; 3],
    zoom: f32,
    is_locked: bool,
    follows: bool,
}

impl Viewport {
    /// `None` until it has been shown, and while it frames the action by itself.
    pub fn placement(&self) -> Option<Placement> {
        let (rig, ..) = self.shown.filter(|_| self.is_still)?;
        Some(Placement { focus: rig.focus.into(), zoom: rig.zoom, is_locked: self.is_locked, follows: self.follows })
    }

    pub fn at(Placement { focus, zoom, is_locked, follows }: Placement, terrain: &Terrain) -> Self {
        let rig = Rig { focus: focus.into(), zoom, orbit: None, turn: Rig::turn_for(terrain) }.zoomed(zoom);
        let shown = (rig.focus.is_finite() && zoom.is_finite()).then_some((rig, Rect::ZERO, terrain.seabed().shape));
        Self { is_locked, follows, is_placed: true, is_still: true, was_true_scale: false, shown }
    }

    /// Its corners on the map, clockwise from the top left.
    pub fn corners(&self) -> Option<[Vec3; 4]> {
        let (rig, screen, _) = self.shown.filter(|(_, screen, _)| screen.is_positive())?;
        let lens = Lens::new(rig, screen, screen, screen.center());
        let corners = [screen.left_top(), screen.right_top(), screen.right_bottom(), screen.left_bottom()];
        Some(corners.map(|corner| lens.place_under(corner, rig.focus.z).unwrap_or_default()))
    }

    pub fn middle(&self) -> Option<Vec2> {
        Some(self.shown?.0.focus.truncate())
    }

    /// As near as whole hexes allow, so that the grid stays where it is on the table.
    pub fn centre_on(&mut self, place: Vec2) {
        if let Some((rig, ..)) = self.shown.as_mut().filter(|_| !self.is_locked) {
            rig.focus += hex_centre(hex_at(place - rig.focus.truncate())).extend(0.0);
            self.is_placed = true;
        }
    }

    /// Two hexes toward the right and top of the picture, which is the shortest step that is straight both ways.
    pub fn nudge(&mut self, toward: Vec2) {
        if let Some((rig, ..)) = self.shown {
            self.centre_on(rig.focus.truncate() + Vec2::from_angle(rig.turn).rotate(toward) * 1.9);
        }
    }

    pub fn zoom_by(&mut self, factor: f32) {
        if let Some((rig, ..)) = self.shown.as_mut().filter(|_| !self.is_locked) {
            (*rig, self.is_placed) = (rig.zoomed(rig.zoom * factor), true);
        }
    }

    /// It frames the action afresh.
    pub fn release(&mut self) {
        if !self.is_locked {
            (self.is_placed, self.shown) = (false, None);
        }
    }

    /// `true_scale` is the points across one inch. `room` is the part of the screen that no overlay covers.
    pub(super) fn rig(&mut self, board: &Board, [screen, room]: [Rect; 2], true_scale: Option<f32>) -> Rig {
        let shape = board.terrain.seabed().shape;
        let first_of_party = || board.tokens.iter().find(|token| token.allegiance == Allegiance::Party);
        let lead = board.active_token().or_else(first_of_party).map(|token| centre_of(token.body));
        let has_in_view = |rig: Rig| {
            let lens = Lens::new(rig, screen, screen, screen.center());
            lead.is_none_or(|lead| lens.project(lead).is_some_and(|at| room.shrink(MARGIN).contains(at)))
        };
        let is_still = self.is_locked
            || self.is_placed
            || true_scale.is_some()
            || board.tokens.iter().any(|token| token.is_miniature);
        // True scale shows far less, so the old middle may have nobody near it.
        if !std::mem::replace(&mut self.was_true_scale, true_scale.is_some()) && true_scale.is_some() && !self.is_placed
        {
            self.release();
        }
        let kept = self.shown.filter(|&(rig, old_screen, old_shape)| {
            old_shape.tops == shape.tops
                && (is_still
                    || ((old_screen, old_shape) == (screen, shape)
                        && (has_in_view(rig) || is_whole(rig, board, screen))))
        });
        let rig = kept.map_or_else(|| framed(board, [screen, room], lead, true_scale, has_in_view), |(rig, ..)| rig);
        let rig = Rig { zoom: true_scale.unwrap_or(rig.zoom), ..rig };
        (self.shown, self.is_still) = (Some((rig, screen, shape)), is_still);
        if let Some(lead) = lead.filter(|_| is_still && self.follows && !has_in_view(rig)) {
            self.centre_on(lead.truncate());
        }
        self.shown.map_or(rig, |(rig, ..)| rig)
    }
}

fn is_whole(rig: Rig, board: &Board, screen: Rect) -> bool {
    let lens = Lens::new(rig, screen, screen, screen.center());
    let corners = board.terrain.seabed().shape.corners();
    corners.into_iter().all(|hex| lens.project(hex_centre(hex).extend(0.0)).is_some_and(|at| screen.contains(at)))
}

/// The whole map if it fits. Otherwise everyone, or else the one who leads.
fn framed(
    board: &Board,
    [screen, room]: [Rect; 2],
    lead: Option<Vec3>,
    true_scale: Option<f32>,
    has_in_view: impl Fn(Rig) -> bool,
) -> Rig {
    let in_room = |rig: Rig| {
        let mut rig = Rig { zoom: true_scale.unwrap_or(rig.zoom.clamp(SMALLEST_HEX, LARGEST_HEX)), ..rig };
        rig.pan(room.center() - screen.center());
        rig
    };
    let (whole, everyone) = (Rig::on_map(&board.terrain, room.size(), 0.3), Rig::on_everyone(board, room.size(), 3.0));
    if whole.zoom >= true_scale.unwrap_or(SMALLEST_HEX) {
        return in_room(whole);
    }
    Some(in_room(everyone))
        .filter(|&rig| has_in_view(rig))
        .unwrap_or_else(|| in_room(Rig { focus: lead.unwrap_or_default(), ..everyone }))
}
