//! A long dive's prospects in its form, and the button that takes one up again where it stopped.

use bevy_egui::egui::{Button, Label, Rect, RichText, Ui};

use super::Desk;
use super::widgets::region;
use crate::battle::Command;
use crate::board::theme;
use crate::foresight;
use crate::game::Game;
use crate::view::capitalised;

const MOST_DIVERS: usize = 10;
const BUTTON_HEIGHT: f32 = 32.0;

pub fn prospects(ui: &mut Ui, game: &Game, dive: Command, desk: &mut Desk) {
    let Some(goal) = dive.dive_goal() else { return };
    let warn = |ui: &mut Ui, text: String| _ = ui.label(RichText::new(text).color(theme::WARNING));
    let descent = match desk.descents.get(game, dive, |dive| foresight::descent(game.battle(), dive, goal)).clone() {
        Ok(descent) => descent,
        Err(refusal) => return warn(ui, capitalised(refusal.reason)),
    };
    descent.stop.into_iter().for_each(|stop| warn(ui, stop));
    ui.add(Label::new(descent.length).extend());
    descent.odds.into_iter().take(MOST_DIVERS).for_each(|line| _ = ui.add(Label::new(line).extend()));
    for (label, grant) in descent.remedies {
        if ui.button(label).on_hover_text("Until you end it").clicked() {
            desk.send(grant);
        }
    }
}

/// At the foot of `room`, if a dive has stopped short. Gives the room that is left.
pub fn offer_to_go_on(ui: &mut Ui, room: Rect, game: &Game, desk: &mut Desk) -> Rect {
    let dive = desk.unfinished_dive.get(game, (), |_| game.unfinished_dive()).clone();
    let Some((goal, dive)) = dive.as_ref().and_then(Command::dive_goal).zip(dive) else { return room };
    let strip = room.with_min_y(room.bottom() - BUTTON_HEIGHT);
    let label = RichText::new(format!("Go on to {goal}")).font(theme::bold(14.0)).color(theme::ACCENT);
    let button = Button::new(label).stroke((1.2, theme::ACCENT));
    if region(ui, "going on", strip).add_sized(strip.size(), button).clicked() {
        desk.send(dive);
    }
    room.with_max_y(strip.top() - theme::GAP)
}
