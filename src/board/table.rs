//! The players' picture. It draws into any egui context, on any clock, from their view alone.

use bevy::math::Vec3;
use bevy_egui::egui::{self, Color32, Rect};

use super::{
    Animator, Cutaway, Lens, Notes, Orbit, Overlays, Rig, Shot, Viewport, centre_of, effects, marks, miniatures,
    overlays, test_card, theme, tokens,
};
use crate::space::Layer;
use crate::view::{Allegiance, Beat, Board, PlayerView};

#[derive(Default)]
pub struct Table {
    animator: Animator,
    /// Where the director's camera is, and when it was there.
    director: Option<(Rig, f64)>,
}

/// The camera. Only `Map` uses the viewport, which the others leave exactly as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Look {
    #[default]
    Map,
    Overview,
    Slanted,
    /// It frames each action, in three dimensions.
    Director,
    /// The GM's own, and the height of the board that it was set up for.
    Camera(Rig, f32),
}

/// Which roofs come off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// For the creature whose turn it is, or else for any of the party that is under one.
    #[default]
    Automatic,
    Top,
    /// Those above this layer.
    At(Layer),
}

/// What covers the whole picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Curtain {
    #[default]
    Open,
    Black,
    TestCard,
}

/// How the table is asked to draw.
#[derive(Clone, Debug, Default)]
pub struct Direction {
    pub look: Look,
    pub level: Level,
    pub curtain: Curtain,
    pub overlays: Overlays,
    pub pixels_per_inch: Option<f32>,
    /// Miniatures are drawn as rings.
    pub has_figures: bool,
    pub notes: Notes,
    /// In seconds. `None` turns motion off.
    pub clock: Option<f64>,
    /// For pings, which ripple even with motion off.
    pub seconds: f64,
}

impl Table {
    /// With no view there is only the curtain.
    pub fn show(
        &mut self,
        ctx: &egui::Context,
        view: Option<&PlayerView>,
        viewport: &mut Viewport,
        direction: &Direction,
    ) -> Option<Shot> {
        theme::scale_to(ctx, |size| {
            (size.min_elem() / theme::TABLE_HEIGHT).min(size.max_elem() / theme::TABLE_HEIGHT * 0.75)
        });
        ctx.set_cursor_icon(egui::CursorIcon::None);
        let (screen, painter) = (ctx.viewport_rect(), ctx.layer_painter(egui::LayerId::background()));
        let inch = direction.pixels_per_inch.map(|pixels| pixels / ctx.pixels_per_point());
        let view = match (direction.curtain, view) {
            (Curtain::Open, Some(view)) => view,
            (Curtain::TestCard, _) => {
                test_card::paint(&painter, screen, inch.unwrap_or(48.0));
                return None;
            }
            _ => {
                painter.rect_filled(screen.expand(2.0), 0, Color32::BLACK);
                return None;
            }
        };
        let (board, room) = (view.board(), direction.overlays.room(screen));
        self.animator.advance(board, direction.clock);
        let map = viewport.rig(board, [screen, room], inch);
        let (rig, centre) = match direction.look {
            Look::Map => (map, screen.center()),
            Look::Overview => (overview(board, room), room.center()),
            Look::Slanted => (slanted(board, room), room.center()),
            Look::Director => (self.direct(board, room, direction.clock), room.center()),
            Look::Camera(rig, height) => (rig.zoomed(rig.zoom * screen.height() / height), room.center()),
        };
        let (lens, cutaway) = (Lens::new(rig, screen, screen, centre), cutaway_for(board, direction.level));
        marks::outline_surface(&painter, &board.terrain, &lens);
        direction.notes.paint_areas(&painter, &lens);
        marks::label_water(&painter, board, &lens, cutaway);
        marks::paint_areas(&painter, board, &self.animator, &lens);
        (0..board.terrain.seabed().doors.len())
            .for_each(|door| _ = marks::paint_door(&painter, &board.terrain, door, &lens));
        marks::paint_blips(&painter, board, &lens, self.animator.seconds());
        let mut spots = tokens::lay_out(board, &self.animator, &lens);
        let has_figures = direction.has_figures && direction.look == Look::Map;
        let stands =
            if has_figures { miniatures::stand_figures(&mut spots, board, &self.animator, &lens) } else { Vec::new() };
        tokens::paint_grounding(&painter, &spots, &board.terrain, &lens);
        effects::paint_puffs(&painter, &self.animator, &lens);
        if has_figures {
            miniatures::paint_stands(
                &painter,
                &stands,
                (&spots, direction.overlays.clear_room(screen)),
                board,
                &self.animator,
                &lens,
            );
        }
        tokens::paint_tokens(&painter, &spots, board, cutaway, &self.animator, None);
        direction.notes.paint_lines(&painter, &lens, direction.seconds);
        direction.overlays.paint(&painter, screen, view);
        if direction.look == Look::Map {
            overlays::point_off_screen(&painter, room, board, &lens);
        }
        Some(Shot::new(ctx, board, cutaway, lens, self.animator.seconds()))
    }

    fn direct(&mut self, board: &Board, room: Rect, clock: Option<f64>) -> Rig {
        let rig = direct(board, room, self.director, clock);
        self.director = clock.map(|now| (rig, now));
        rig
    }
}

/// Eases from where it was toward whoever is acting and being acted on, circling slowly.
pub fn direct(board: &Board, room: Rect, was: Option<(Rig, f64)>, clock: Option<f64>) -> Rig {
    let mut places: Vec<Vec3> = Vec::new();
    let place_of = |token| board.token(token).map(|token| centre_of(token.body));
    for beat in &board.beats {
        match beat {
            Beat::Glide { path, .. } => places.extend(path.iter().map(|&body| centre_of(body))),
            Beat::Lunge { token, at } | Beat::Bolt { token, at } => {
                places.extend([*token, *at].into_iter().filter_map(place_of))
            }
            Beat::Float { token, .. } | Beat::Puff { token, .. } => places.extend(place_of(*token)),
            Beat::Blast(..) => {}
        }
    }
    places.extend(board.active.and_then(place_of).filter(|_| places.is_empty()));
    let framed =
        if places.is_empty() { slanted(board, room) } else { Rig::framing(&board.terrain, places, room.size(), 5.0) };
    let orbit = Some(Orbit { yaw: 0.45 * (clock.unwrap_or(4.0) * 0.13).sin() as f32, pitch: 0.72 });
    let goal = Rig { orbit, ..framed.zoomed(framed.zoom.min(room.height() / 11.0)) };
    let Some(((old, then), now)) = was.zip(clock) else { return goal };
    let share = 1.0 - (-3.5 * (now - then).abs() as f32).exp();
    Rig { focus: old.focus.lerp(goal.focus, share), zoom: old.zoom + (goal.zoom - old.zoom) * share, ..goal }
}

/// All that the players know of.
fn overview(board: &Board, room: Rect) -> Rig {
    let known = board.terrain.columns().map(|(hex, _)| super::hex_centre(hex).extend(0.0));
    Rig::framing(&board.terrain, known.chain(board.tokens.iter().map(|token| centre_of(token.body))), room.size(), 1.5)
}

fn slanted(board: &Board, room: Rect) -> Rig {
    let everyone = Rig::on_everyone(board, room.size(), 5.0);
    Rig { orbit: Some(Orbit::default()), ..everyone.zoomed(everyone.zoom.min(52.0) * 0.9) }
}

fn cutaway_for(board: &Board, level: Level) -> Cutaway {
    let party = board.tokens.iter().filter(|token| token.allegiance == Allegiance::Party);
    match level {
        Level::Automatic => {
            Cutaway::showing(&board.terrain, board.active_token().into_iter().chain(party).map(|token| token.body.cell))
        }
        Level::Top => Cutaway::default(),
        Level::At(layer) => Cutaway::at(layer),
    }
}
