//! What only the GM is shown on the board and the card: illusions, pins, and who is aware of whom.

use bevy_egui::egui::{Align2, Id, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2};
use egui_phosphor::bold as icon;
use strum::VariantArray;

use super::widgets::{action_button, choice_among, heading, switch};
use super::{Action, Desk};
use crate::battle::{Command, Detection};
use crate::board::tokens::Spot;
use crate::board::{Lens, cell_centre, centre_of, hex_centre, marks, paint, point_position, theme};
use crate::game::Game;
use crate::space::Cell;
use crate::view::Card;

/// Each illusion with a button that reveals it, and each pin with its note.
pub fn on_board(ui: &Ui, painter: &Painter, lens: &Lens, spots: &[Spot], game: &Game, desk: &mut Desk) {
    let terrain = &game.gm_view().board.terrain;
    for illusion in &game.gm_view().illusions {
        let height = -illusion.depth.top.max(terrain.relief().top) as f32;
        marks::tint_hexes(painter, lens, &illusion.hexes.iter().copied().collect(), |_| height, theme::CUE, 0.2);
        let places: Vec<_> = illusion.points.iter().map(|&point| point_position(point)).collect();
        let line: Vec<_> = places
            .iter()
            .filter_map(|place| lens.project(place.extend(height)))
            .filter(|at| lens.rect.expand(9_000.0).contains(*at))
            .collect();
        painter.extend(Shape::dashed_line(&line, Stroke::new(4.0, theme::CUE), 8.0, 5.0));
        let all: Vec<_> = illusion.hexes.iter().map(|&hex| hex_centre(hex)).chain(places).collect();
        let middle = all.iter().sum::<bevy::math::Vec2>() / all.len() as f32;
        let Some(at) = lens.project(middle.extend(height)).filter(|at| lens.rect.contains(*at)) else { continue };
        // A click that is meant for a token must never give an illusion away.
        let is_clear = |at: &Pos2| {
            let label = Rect::from_center_size(*at, Vec2::new(110.0, 24.0));
            spots.iter().all(|spot| label.distance_to_pos(spot.centre) > spot.radius)
        };
        let mut places = (0..40).flat_map(|step| [-1.0, 1.0].map(|way| at + Vec2::Y * way * 12.0 * step as f32));
        let Some(at) = places.find(is_clear) else { continue };
        let pill = paint::pill(painter, at, "illusion: reveal".into(), theme::bold(11.5), theme::CUE);
        if ui
            .interact(pill, Id::new(&illusion.id), Sense::CLICK)
            .on_hover_text("Only the players see this. Click to let it fade.")
            .clicked()
        {
            desk.send(Command::Reveal(illusion.id.clone()));
        }
    }
    for pin in &terrain.seabed().pins {
        let floor = terrain.column(pin.at).map_or(0, |column| column.top());
        let Some(at) =
            lens.project(cell_centre(Cell { hex: pin.at, layer: floor })).filter(|at| lens.rect.contains(*at))
        else {
            continue;
        };
        painter.circle_filled(at, 10.0, theme::INK);
        painter.text(at, Align2::CENTER_CENTER, icon::NOTE, theme::icons(13.0), theme::CUE);
        ui.interact(Rect::from_center_size(at, Vec2::splat(20.0)), Id::new(("pin", pin.at)), Sense::hover())
            .on_hover_text(&pin.text);
    }
}

/// The hexes that the creature in focus sees, and a line to each creature that it has line of effect to.
pub fn sight(painter: &Painter, lens: &Lens, spots: &[Spot], game: &Game, desk: &mut Desk) {
    let Some(viewer) = desk.token_in_focus(game.gm_view()).filter(|_| desk.shows_sight) else { return };
    let (hexes, lines) = desk.sights.get(game, viewer.id, |&token| (game.field_of_view(token), game.lines_from(token)));
    marks::tint_hexes(painter, lens, hexes, |_| -viewer.body.cell.layer as f32, theme::HEALTH, 0.07);
    let Some(from) = lens.project(centre_of(viewer.body)) else { return };
    for spot in spots {
        let Some(&(_, state)) = lines.iter().find(|(token, _)| *token == spot.token.id) else { continue };
        let colour = if state.is_seen() { theme::HEALTH } else { theme::WARNING };
        painter.line_segment([from, spot.centre], Stroke::new(1.5, colour));
        if !state.is_seen() {
            paint::pill(
                painter,
                spot.centre - Vec2::Y * (spot.radius + 10.0),
                state.to_string(),
                theme::bold(11.0),
                colour,
            );
        }
    }
}

pub fn on_card(ui: &mut Ui, card: &Card, desk: &mut Desk) {
    let (sheet, is_ours) = (&card.sheet, card.sheet.side.is_party());
    heading(ui, format!("TO THE PLAYERS · {}", card.token.detection));
    let detect = |ui: &mut Ui, desk: &mut Desk, label: &str, viewer: &str, (state, is_ruled): (Detection, bool)| {
        let states = [None].into_iter().chain(Detection::VARIANTS.iter().rev().copied().map(Some));
        let name = |ruled: Option<Detection>| {
            ruled.map_or_else(
                || if is_ruled { "by its senses".into() } else { format!("{state}, by sense") },
                |state| state.to_string(),
            )
        };
        if let Some(state) =
            ui.push_id(viewer, |ui| choice_among(ui, label, is_ruled.then_some(state), states, name)).inner
        {
            desk.send(Command::Detect { viewer: viewer.into(), target: sheet.id.clone(), state });
        }
    };
    if !is_ours {
        detect(
            ui,
            desk,
            "The whole party",
            "party",
            (card.ruling.unwrap_or(card.token.detection), card.ruling.is_some()),
        );
    }
    ui.horizontal_wrapped(|ui| {
        if card.token.is_false
            && ui.button(if sheet.decoy { "Reveal the decoy" } else { "Drop the disguise" }).clicked()
        {
            desk.send(Command::Reveal(sheet.id.clone()));
        }
        action_button(ui, desk, if sheet.hidden { "Reveal" } else { "Hide" }, Action::Hide);
        action_button(ui, desk, if desk.shows_sight { "Hide its sight" } else { "Its sight" }, Action::Sight);
        switch(ui, "Miniature", "The table draws a ring for a real figure", sheet.miniature)
            .into_iter()
            .for_each(|on| desk.set(&sheet.id, "miniature", on));
        if is_ours {
            let shares = switch(ui, "Shares its sight", "Turn this off for one who is dominated", sheet.shares_sight);
            shares.into_iter().for_each(|on| desk.set(&sheet.id, "shares_sight", on));
        }
    });
    if !card.watchers.is_empty() {
        ui.collapsing("Who is aware of it", |ui| {
            card.watchers
                .iter()
                .for_each(|watcher| detect(ui, desk, &watcher.name, &watcher.id, (watcher.state, watcher.is_ruled)));
        });
    }
}
