//! The GM's control of the table: what it is shown, and how.

pub mod frame;
pub mod menu;
pub mod setup;
pub mod tools;

use std::sync::Arc;

use bevy_egui::egui::{self, TextureId};

use super::replay::Screening;
use super::{Mode, Session, Shared};
use crate::board::{Curtain, Direction, Level, Look, Notes, Shot, Table, Viewport};
use crate::view::PlayerView;

#[derive(Clone, Debug, PartialEq)]
pub struct Display {
    pub name: String,
    pub pixels: [u32; 2],
    pub is_primary: bool,
}

#[derive(Default)]
pub struct Projector {
    pub is_open: bool,
    pub displays: Vec<Display>,
    /// The table's own picture, small, with its height over its width.
    pub thumbnail: Option<(TextureId, f32)>,
    pub(super) is_black: bool,
    pub(super) is_frozen: bool,
    pub(super) look: Look,
    pub(super) level: Level,
    pub(super) shows_reach: bool,
    pub(super) shows_aim: bool,
    pub(super) setup: Option<setup::Setup>,
    /// The last round, while play waits.
    pub(super) screening: Option<Screening>,
    table: Table,
    /// What it last showed live, and goes on showing while it is frozen.
    held: Option<(Arc<PlayerView>, Viewport, Notes)>,
}

/// Draws one frame of the players' picture.
pub(super) fn show(
    ctx: &egui::Context,
    shared: &mut Shared,
    session: Option<&mut Session>,
    seconds: f64,
) -> Option<Shot> {
    let (pixels_per_inch, settings) = (shared.calibration().pixels_per_inch, &shared.settings);
    let projector = &mut shared.projector;
    let curtain = match &projector.setup {
        Some(setup) if setup.shows_card => Curtain::TestCard,
        _ if projector.is_black => Curtain::Black,
        _ => Curtain::Open,
    };
    let mut direction = Direction {
        look: projector.look,
        level: projector.level,
        curtain,
        overlays: settings.overlays,
        pixels_per_inch,
        has_figures: true,
        notes: Notes::default(),
        clock: settings.motion.then_some(seconds),
        seconds,
    };
    projector.screening.take_if(|screening| !screening.advance(seconds));
    let Some(Session { game, desk, .. }) =
        session.filter(|session| session.desk.mode != Mode::Build && !projector.is_frozen)
    else {
        let (view, viewport, notes) = match &mut projector.held {
            Some((view, viewport, notes)) => (Some(&**view), viewport, Notes { pings: Vec::new(), ..notes.clone() }),
            None => (None, &mut Viewport::default(), Notes::default()),
        };
        return projector.table.show(ctx, view, viewport, &Direction { notes, ..direction });
    };
    let in_replay = desk.cinema.as_ref().and_then(|cinema| cinema.on_table()).filter(|_| !game.is_table_held());
    if let Some(screening) = projector.screening.as_ref().or(in_replay) {
        ctx.request_repaint();
        direction.look = if screening.has_director { Look::Director } else { direction.look };
        let direction =
            Direction { has_figures: false, clock: direction.clock.and(Some(screening.clock())), ..direction };
        // A copy, so that the map is where the miniatures are when play goes on.
        let mut viewport = desk.viewport;
        return projector.table.show(ctx, Some(screening.view()), &mut viewport, &direction);
    }
    direction.notes = tools::notes_for_table(game, desk, projector.shows_reach, projector.shows_aim);
    let shot = projector.table.show(ctx, Some(game.player_view()), &mut desk.viewport, &direction);
    projector.held = Some((game.player_view().clone(), desk.viewport, direction.notes));
    shot
}
