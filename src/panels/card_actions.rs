//! The actions on a creature's card. Hovering over one, or over its target, says what it will cost and its odds.

use bevy_egui::egui::{self, Align2, Key, Response, ScrollArea, Sense, Ui, vec2};
use strum::VariantArray;

use super::drag::{Carry, Grip};
use super::widgets::{self, heading, muted};
use super::{Desk, forms, tooltip};
use crate::board::{paint, theme};
use crate::game::Game;
use crate::view::{Aim, Card, Group, Offer};

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

pub fn show(ui: &mut Ui, game: &Game, card: &Card, desk: &mut Desk) {
    if card.offers.is_empty() {
        return;
    }
    heading(ui, card.actions_left.map_or("ACTIONS".into(), |left| format!("ACTIONS · {left}")));
    for (number, offer) in card.offers.iter().filter(|offer| offer.group == Group::Main).enumerate() {
        let is_chosen = desk.aim.as_ref().is_some_and(|aim| aim.line == offer.line);
        let response = tile(ui, number, offer, is_chosen);
        let is_keyed = DIGITS
            .get(number)
            .is_some_and(|&key| !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(key)));
        match (explain(response, game, offer, desk).clicked() || is_keyed, is_chosen) {
            (true, true) => (desk.aim, desk.carry) = (None, None),
            (true, false) => take_up(game, card, offer, desk),
            (false, _) => {}
        }
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for &group in Group::VARIANTS[1..]
            .iter()
            .filter(|&&group| group == Group::Spells || card.offers.iter().any(|offer| offer.group == group))
        {
            ui.menu_button(muted(group.to_string()).color(theme::TEXT), |ui| menu(ui, game, card, group, desk));
        }
    });
}

fn menu(ui: &mut Ui, game: &Game, card: &Card, group: Group, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.y = 2.0;
    ui.spacing_mut().interact_size.y = 20.0;
    if group == Group::Spells && ui.button("Improvise a spell…").clicked() {
        desk.form = Some(forms::Form::spell());
    }
    ScrollArea::vertical().max_height(560.0).show(ui, |ui| {
        for offer in card.offers.iter().filter(|offer| offer.group == group) {
            if explain(ui.add(egui::Button::new(&offer.label)), game, offer, desk).clicked() {
                take_up(game, card, offer, desk);
            }
        }
    });
}

fn tile(ui: &mut Ui, number: usize, offer: &Offer, is_chosen: bool) -> Response {
    let (rect, response) = widgets::card(ui, 40.0, Sense::click(), is_chosen);
    let at = |y: f32| (rect.left_top() + vec2(12.0, y), Align2::LEFT_CENTER);
    paint::line_of_text(ui.painter(), at(12.5), &offer.label, theme::bold(13.5), theme::TEXT, rect.width() - 40.0);
    paint::line_of_text(ui.painter(), at(28.5), &offer.detail, theme::regular(11.5), theme::MUTED, rect.width() - 36.0);
    if number < DIGITS.len() {
        ui.painter().text(
            rect.right_center() - vec2(12.0, 0.0),
            Align2::RIGHT_CENTER,
            (number + 1).to_string(),
            theme::bold(12.5),
            theme::MUTED,
        );
    }
    response
}

/// One that needs no target can be previewed at once.
fn explain(response: Response, game: &Game, offer: &Offer, desk: &mut Desk) -> Response {
    response.on_hover_ui(|ui| {
        ui.label(&offer.detail);
        let lines = match offer.command(&[]) {
            Some(command) => tooltip::of_preview(desk.previews.get(game, command, |command| game.preview(command))),
            None => vec![("Then point at the board for its cost and odds.".into(), theme::MUTED)],
        };
        lines.into_iter().for_each(|(text, colour)| _ = ui.label(muted(text).color(colour)));
    })
}

/// Carries an offer out, or starts aiming it.
pub fn take_up(game: &Game, card: &Card, offer: &Offer, desk: &mut Desk) {
    let carry = || Carry::new(&game.gm_view().board.terrain, &card.token, card.buoyancy, Grip::Clicked);
    desk.carry = match offer.aim {
        Aim::Nothing => return offer.command(&[]).into_iter().for_each(|command| desk.send(command)),
        Aim::Creature | Aim::CreatureThenCell => None,
        Aim::Destination => Some(carry()),
        Aim::Anywhere => Some(carry().pointing()),
    };
    (desk.aim, desk.notice) = (Some(offer.clone()), None);
}
