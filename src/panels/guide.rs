//! The guided first dive: one thing to try at a time, each ticked off when the GM has done it.

use bevy_egui::egui::{self, Align2, Rect, RichText, vec2};

use super::widgets::{floating, muted};
use super::{Desk, Mode, Shared, Side};
use crate::board::theme;
use crate::game::Game;

/// The bundled scene that it is given in.
pub const SCENE: &str = "reef";

type IsDone = fn(&Game, &Desk, &Shared) -> bool;

fn last_was(game: &Game, verb: &str) -> bool {
    game.next_undo().is_some_and(|command| command.split(' ').next() == Some(verb))
}

const STEPS: [(&str, &str, IsDone); 9] = [
    ("Start the fight", "Press F, or the gold button. Fathom rolls initiative.", |game, _, _| {
        game.gm_view().board.round.is_some()
    }),
    (
        "Swim",
        "Drag the glowing token. Roll the wheel as you drag to rise or dive. The cost and odds show before you let go.",
        |game, _, _| last_was(game, "move"),
    ),
    (
        "End the turn",
        "Press Space. Breath, drift and the current are kept for you, and the log shows the arithmetic.",
        |game, _, _| last_was(game, "next"),
    ),
    (
        "Attack",
        "Point at an enemy for the odds, and click to strike. If none is in reach, G plays a turn for you.",
        |game, _, _| last_was(game, "attack") || last_was(game, "together"),
    ),
    ("Take it back", "Ctrl+Z undoes anything, and the dice fall the same way again.", |game, _, _| {
        game.next_redo().is_some()
    }),
    ("See the depths", "Press V for three dimensions, and drag the sea to orbit. V again goes back.", |_, desk, _| {
        desk.is_3d
    }),
    ("Look ahead", "Press J for everyone's air, and the last round in which each can turn back.", |_, desk, _| {
        desk.side == Side::Ahead
    }),
    (
        "Show the players",
        "Press T. Their window shows only what the party sees; drag it to your TV or projector.",
        |_, _, shared| shared.projector.is_open,
    ),
    (
        "Watch it again",
        "Press F4 for Replay, then Space. Every fight is recorded as you play. F1 lists all the keys.",
        |_, desk, _| desk.mode == Mode::Replay,
    ),
];

pub fn show(ctx: &egui::Context, room: Rect, game: &Game, desk: &mut Desk, shared: &Shared) {
    let Some((step, &(title, text, is_done))) = desk.guide_step.and_then(|step| Some((step, STEPS.get(step)?))) else {
        return;
    };
    let mut next = step + usize::from(is_done(game, desk, shared));
    floating(ctx, "guide", (room.center_top() + vec2(0.0, 44.0), Align2::CENTER_TOP), |ui| {
        egui::Frame::new().inner_margin(6).show(ui, |ui| {
            ui.set_width(360.0);
            ui.horizontal(|ui| {
                ui.label(RichText::new(title).font(theme::bold(15.0)).color(theme::ACCENT));
                ui.label(muted(format!("{} of {}", step + 1, STEPS.len())));
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    if ui.button("Close").clicked() {
                        next = STEPS.len();
                    }
                    next += usize::from(ui.button("Skip").clicked());
                });
            });
            ui.label(text);
        });
    });
    if next != step {
        desk.guide_step = Some(next);
        ctx.request_repaint();
    }
}
