//! The start screen: the open and bundled scenes, with a live picture of the one under the pointer.

use std::path::PathBuf;

use bevy_egui::egui::{Align2, Key, Rect, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::widgets::{self, heading, muted, region};
use super::{Console, Session};
use crate::board::{Animator, Cutaway, Lens, Orbit, Rig, Shot, centre_of, marks, paint, theme, tokens};
use crate::files::bundled;

const LIST_WIDTH: f32 = 420.0;

#[derive(Default)]
pub struct StartScreen {
    pub problem: Option<String>,
    shown: usize,
    path: String,
    /// The session whose restart has been asked for once. It drops a fight, so it takes a second click.
    doubted: Option<usize>,
}

impl StartScreen {
    pub fn on(shown: usize) -> Self {
        Self { shown, ..Self::default() }
    }
}

enum Choice {
    Play(usize),
    Restart(usize),
    Open(PathBuf),
}

pub fn show(console: &mut Console, ui: &mut Ui, clock: Option<f64>) -> Option<Shot> {
    let (screen, start) = (ui.max_rect(), console.start.as_mut()?);
    let (list, picture) = screen.split_left_right_at_x(screen.left() + LIST_WIDTH);
    let mut choice = None;
    ScrollArea::vertical().auto_shrink(false).show(&mut region(ui, "scenes", list.shrink2(vec2(32.0, 28.0))), |ui| {
        ui.label(RichText::new("Fathom").font(theme::bold(40.0)).color(theme::TEXT));
        ui.label(RichText::new("The battle board that keeps the water's rules.").size(15.0).color(theme::MUTED));
        ui.add_space(18.0);
        heading(ui, "CHOOSE A DIVE");
        for (index, session) in console.sessions.iter().enumerate() {
            choice = scene_card(ui, start, index, session).or(choice.take());
        }
        ui.add_space(12.0);
        heading(ui, "OR YOUR OWN");
        let path = TextEdit::singleline(&mut start.path)
            .hint_text(muted("Drop a scene file here, or type its path"))
            .margin(9);
        let is_entered =
            ui.add(path.desired_width(f32::INFINITY)).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered && !start.path.trim().is_empty() {
            choice = Some(Choice::Open(start.path.trim().into()));
        }
        start.problem.iter().for_each(|problem| _ = ui.label(muted(problem).color(theme::WARNING)));
    });
    let shot = console.sessions.get(start.shown).map(|session| show_picture(ui, picture, session, clock));
    if choice.is_some() {
        ui.ctx().request_repaint();
    }
    match choice {
        Some(Choice::Play(index)) => console.play(index),
        Some(Choice::Restart(index)) => console.restart(index),
        Some(Choice::Open(path)) => console.open(&path),
        None => {}
    }
    shot
}

fn scene_card(ui: &mut Ui, start: &mut StartScreen, index: usize, session: &Session) -> Option<Choice> {
    let (game, is_begun) = (&session.game, session.game.next_undo().is_some());
    let (rect, response) = widgets::card(ui, if is_begun { 112.0 } else { 88.0 }, Sense::click(), start.shown == index);
    let (inside, painter) = (rect.shrink2(vec2(16.0, 12.0)), ui.painter().clone());
    paint::line_of_text(
        &painter,
        (inside.left_top(), Align2::LEFT_TOP),
        game.name(),
        theme::bold(17.0),
        theme::TEXT,
        inside.width(),
    );
    let pitch = bundled::SCENES
        .iter()
        .find(|scene| scene.key == session.source)
        .map_or(session.source.as_str(), |scene| scene.pitch);
    let pitch = painter.layout(pitch.into(), theme::regular(13.0), theme::MUTED, inside.width());
    painter.with_clip_rect(inside.with_max_y(inside.top() + 62.0)).galley(
        inside.min + vec2(0.0, 27.0),
        pitch,
        theme::MUTED,
    );
    if response.hovered() {
        start.shown = index;
    }
    if is_begun {
        let state = game.gm_view().board.round.map_or("Resume".into(), |round| format!("Resume round {round}"));
        painter.text(inside.left_bottom(), Align2::LEFT_BOTTOM, state, theme::bold(13.0), theme::ACCENT);
        let is_doubted = start.doubted == Some(index);
        let (label, colour) =
            if is_doubted { ("Drop this fight?", theme::DANGER) } else { ("Start afresh", theme::MUTED) };
        let place = painter.text(inside.right_bottom(), Align2::RIGHT_BOTTOM, label, theme::regular(13.0), colour);
        if ui.interact(place.expand(6.0), response.id.with("restart"), Sense::click()).clicked() {
            start.doubted = (!is_doubted).then_some(index);
            return is_doubted.then_some(Choice::Restart(index));
        }
    }
    response.clicked().then_some(Choice::Play(index))
}

fn show_picture(ui: &Ui, rect: Rect, session: &Session, clock: Option<f64>) -> Shot {
    let (board, seconds) = (&session.game.gm_view().board, clock.unwrap_or(0.0));
    let (least, most) = marks::extent(&board.terrain);
    let depth = Rig::framing(board.tokens.iter().map(|token| centre_of(token.body)), rect.size(), 0.0).focus.z;
    let mut rig = Rig::framing([least, most].map(|corner| corner.extend(depth - 2.0)), rect.size(), -1.0);
    rig.orbit = Some(Orbit { yaw: 0.25 + 0.2 * (seconds * 0.12).sin() as f32, pitch: 0.75 });
    let (lens, painter, animator) =
        (Lens::new(rig, ui.max_rect(), rect, rect.center()), ui.painter_at(rect), Animator::default());
    let spots = tokens::lay_out(board, &animator, &lens);
    tokens::paint_grounding(&painter, &spots, &board.terrain, &lens);
    tokens::paint_tokens(&painter, &spots, board, Cutaway::default(), &animator, None);
    Shot::new(ui.ctx(), board, Cutaway::default(), lens, seconds)
}
