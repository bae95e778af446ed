//! What the water is about to do: everyone's forecast in one list, and ghosts where they would drift.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Painter, RichText, ScrollArea, Sense, Stroke, Ui};

use super::card::show_outlook;
use super::widgets::muted;
use super::{Desk, Side};
use crate::board::gauge::Gauge;
use crate::board::tokens::Spot;
use crate::board::{Lens, centre_of, theme};
use crate::foresight;
use crate::game::Game;
use crate::space::Body;
use crate::view::{Allegiance, Token, TokenId};

/// Each forecast searches for a path, and each ghost plays three rounds.
const MOST_LISTED: usize = 24;
const MOST_GHOSTS: usize = 8;

pub type Ghosts = Arc<[(TokenId, Vec<Body>)]>;

pub fn panel(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let cards = desk
        .forecasts
        .get(game, (), |()| {
            let mut tokens: Vec<&Token> = game.gm_view().board.tokens.iter().filter(|token| !token.is_object).collect();
            tokens.sort_by_key(|token| (token.air.is_none(), token.allegiance != Allegiance::Party));
            let mut cards: Vec<_> =
                tokens.iter().take(MOST_LISTED).filter_map(|token| game.card_with_forecast(token.id)).collect();
            cards.retain(|card| !card.outlook.is_empty());
            cards.sort_by_key(|card| !card.outlook.iter().any(|outlook| outlook.is_urgent));
            cards.into()
        })
        .clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if cards.is_empty() {
            ui.label(muted("The water threatens nobody."));
        }
        for card in cards.iter() {
            let name = RichText::new(&card.token.name)
                .font(theme::bold(14.0))
                .color(theme::side_colour(card.token.allegiance));
            ui.add_space(4.0);
            if ui.label(name).interact(Sense::click()).clicked() {
                (desk.selected, desk.side) = (Some(card.token.id), Side::Card);
            }
            card.outlook.iter().for_each(|outlook| show_outlook(ui, outlook));
        }
    });
}

/// Those of the creature in focus; and while the Ahead panel is up, the party's and then the others'.
pub fn ghosts(game: &Game, desk: &mut Desk) -> Ghosts {
    let key = (desk.focus(game.gm_view()), desk.side == Side::Ahead);
    let work_out = |&(focus, is_for_all): &(Option<TokenId>, bool)| {
        let mut tokens: Vec<&Token> = game.gm_view().board.tokens.iter().collect();
        tokens.retain(|token| is_for_all || Some(token.id) == focus);
        tokens.sort_by_key(|token| (Some(token.id) != focus, token.allegiance != Allegiance::Party));
        let drifts = tokens.iter().map(|token| (token.id, foresight::ghosts(game.battle(), token.id.in_battle())));
        drifts.filter(|(_, places)| !places.is_empty()).take(MOST_GHOSTS).collect()
    };
    desk.ghosts.get(game, key, work_out).clone()
}

pub fn paint_ghosts(painter: &Painter, lens: &Lens, spots: &[Spot], ghosts: &Ghosts) {
    for (spot, places) in
        ghosts.iter().filter_map(|(id, places)| Some((spots.iter().find(|spot| spot.token.id == *id)?, places)))
    {
        let mut last = spot.centre;
        for (round, at) in
            (1u8..).zip(places).filter_map(|(round, &body)| Some((round, lens.project(centre_of(body))?)))
        {
            // From above, a drift straight up or down shows only in the gauge.
            if at.distance(last) > spot.radius * 0.8 {
                let ink = theme::veil(theme::WARNING, 0.9 - 0.2 * f32::from(round));
                painter.line_segment([last, at], Stroke::new(1.0, ink));
                painter.circle(at, spot.radius * 0.7, theme::veil(theme::INK, 0.5), Stroke::new(1.5, ink));
                painter.text(at, Align2::CENTER_CENTER, round, theme::bold(12.0), ink);
                last = at;
            }
        }
    }
}

pub fn mark_ghosts(painter: &Painter, gauge: &Gauge, ghosts: &Ghosts) {
    for (token, places) in ghosts.iter() {
        gauge.mark_drift(painter, *token, places.iter().map(|body| body.cell.layer));
    }
}
