//! The turn order, and the buttons that move time on.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::forms::Form;
use super::widgets::{self, action_button, heading, main_button, region, switch};
use super::{Action, Desk, Side, dive, segments};
use crate::battle::{Command, Duration};
use crate::board::{paint, theme, tokens};
use crate::foresight::likely_goal;
use crate::game::Game;
use crate::space::Feet;
use crate::view::{Allegiance, Condition, Detection, GmView, Lane, Meter, Roster, Token};

const ROW_HEIGHT: f32 = 62.0;
const ROW_GAP: f32 = 6.0;

pub fn show(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let (view, whole) = (game.gm_view(), ui.max_rect());
    let in_fight = view.board.round.is_some();
    let (list, buttons) = whole.split_top_bottom_at_y(whole.bottom() - if in_fight { 78.0 } else { 108.0 });

    let list = dive::offer_to_go_on(ui, list.with_max_y(list.bottom() - theme::GAP), game, desk);
    let mut list = region(ui, "list", list);
    list.horizontal(|ui| {
        heading(ui, if in_fight { "TURN ORDER" } else { "ON THE BOARD" });
        ui.add_space((ui.available_width() - 56.0).max(0.0));
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        action_button(ui, desk, "+ Add", Action::Add);
    });
    rows(&mut list, view, desk);

    let ui = &mut region(ui, "buttons", buttons);
    if in_fight {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            action_button(ui, desk, if view.track.is_some() { "Declare" } else { "Delay" }, Action::Delay);
            action_button(ui, desk, "Auto", Action::Autopilot);
            action_button(ui, desk, "Wait", Action::Wait);
            action_button(ui, desk, "End fight", Action::Fight);
        });
    } else {
        let hint = "Dragging one of the party takes the rest along. Hold Ctrl for the opposite.";
        desk.party_moves_together =
            switch(ui, "Party moves together", hint, desk.party_moves_together).unwrap_or(desk.party_moves_together);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            action_button(ui, desk, "Wait", Action::Wait);
            ui.menu_button("Rest", |ui| {
                for (label, minutes) in [("1 minute", 1), ("10 minutes", 10), ("1 hour", 60)] {
                    if ui.button(label).on_hover_text("It stops at the first harm, or when a spell runs out").clicked()
                    {
                        desk.send(Command::Rest(Duration::Minutes(minutes)));
                    }
                }
            });
            ui.menu_button("Surprise", |ui| {
                for side in ["party", "foes"] {
                    if ui
                        .button(format!("By the {side}"))
                        .on_hover_text("Starts the fight with a surprise round")
                        .clicked()
                    {
                        desk.send(Command::Surprise(vec![side.into()]));
                    }
                }
            });
            ui.menu_button("Dive", |ui| {
                if ui.button("Go to a depth…").clicked() {
                    desk.form = Some(desk.last_dive.clone().unwrap_or_else(|| Form::dive(likely_goal(game.battle()))));
                }
                if ui.button("Put the party at the surface").on_hover_text("By hand, taking no time").clicked() {
                    let party = view.creatures().filter(|(token, _)| token.allegiance == Allegiance::Party);
                    desk.send_all(party.map(|(token, roster)| Command::Place {
                        who: roster.id.clone(),
                        at: token.body.cell.at_layer(0),
                    }));
                }
                for (label, staged) in [("Surface", false), ("Surface in stages", true)] {
                    if ui.button(label).clicked() {
                        desk.send(Command::Descend { depth: Feet(0), staged });
                    }
                }
            });
        });
    }
    let (label, action) = match &view.track {
        Some(track) => (format!("Play segment {}", track.segment + 1), Action::Proceed),
        None if in_fight => ("End turn".into(), Action::Proceed),
        None => ("Start fight".into(), Action::Fight),
    };
    if main_button(ui, &label, &action.keys(ui.ctx())).clicked() {
        desk.actions.push(action);
    }
}

pub fn rows(ui: &mut Ui, view: &GmView, desk: &mut Desk) {
    const PITCH: f32 = ROW_HEIGHT + ROW_GAP;
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    widgets::keep_scroll_bars_clear(ui);
    let (tokens, focus) = (&view.board.tokens, desk.focus(view));
    let active = tokens.iter().position(|token| Some(token.id) == view.board.active);
    let mut area = ScrollArea::vertical().auto_shrink(false);
    if let (true, Some(active)) = (std::mem::take(&mut desk.scrolls_to_turn), active) {
        let hidden = (tokens.len() as f32 * PITCH - ui.available_height()).max(0.0);
        area = area.vertical_scroll_offset(((active as f32 - 2.0) * PITCH).clamp(0.0, hidden));
    }
    area.show_rows(ui, ROW_HEIGHT, tokens.len(), |ui, shown| {
        for index in shown {
            let (token, roster) = (&tokens[index], &view.roster[index]);
            let (rect, response) = widgets::card(ui, ROW_HEIGHT, Sense::click_and_drag(), focus == Some(token.id));
            let lane = view.track.iter().flat_map(|track| &track.lanes).find(|lane| lane.token == token.id);
            paint_row(ui.painter(), rect, (token, roster, lane), active == Some(index));
            if let Some((track, lane)) = view.track.as_ref().zip(lane) {
                let strip = Rect::from_min_max(rect.left_top() + vec2(58.0, 41.0), rect.right_top() + vec2(-8.0, 45.0));
                segments::paint_lane(ui.painter(), strip, track, lane);
            }
            if response.clicked() {
                (desk.selected, desk.side) = (Some(token.id), Side::Card);
            }
            let pointer = response
                .interact_pointer_pos()
                .filter(|_| view.board.round.is_some() && lane.is_none() && desk.cinema.is_none());
            let Some(pointer) = pointer.filter(|_| response.dragged() || response.drag_stopped()) else { continue };
            let gap = (index as f32 + ((pointer.y - rect.top()) / PITCH).round()).clamp(0.0, tokens.len() as f32);
            let y = rect.top() + (gap - index as f32) * PITCH - ROW_GAP / 2.0;
            ui.painter().hline(rect.x_range(), y, Stroke::new(2.0, theme::ACCENT));
            if response.drag_stopped() && !(index..=index + 1).contains(&(gap as usize)) {
                let before = view.roster.get(gap as usize).map(|other| other.id.clone());
                desk.send(Command::Reorder { who: roster.id.clone(), before });
            }
        }
    });
}

fn paint_row(painter: &Painter, rect: Rect, (token, roster, lane): (&Token, &Roster, Option<&Lane>), is_active: bool) {
    if is_active {
        painter.rect_stroke(rect, theme::ROUNDING, Stroke::new(1.2, theme::ACCENT), StrokeKind::Inside);
    }
    let centre = rect.left_center() + vec2(29.0, 0.0);
    tokens::medallion(painter, token, centre, 20.0);
    tokens::number_chip(painter, token, centre, 20.0);
    let (left, right, top) = (rect.left() + 58.0, rect.right() - 10.0, rect.top());
    let depth = painter.text(
        pos2(right, top + 15.0),
        Align2::RIGHT_CENTER,
        tokens::depth_label(token),
        theme::regular(12.5),
        theme::MUTED,
    );
    let ink = if roster.has_acted || token.has(Condition::Dead) { theme::MUTED } else { theme::TEXT };
    paint::line_of_text(
        painter,
        (pos2(left, top + 15.0), Align2::LEFT_CENTER),
        &token.name,
        theme::bold(14.0),
        ink,
        depth.left() - left - 4.0,
    );

    let meters =
        [token.hp.map(|hp| (hp, theme::health_colour(hp))), token.air.map(|air| (air, theme::air_colour(air)))];
    for (nth, (meter, colour)) in meters.into_iter().flatten().enumerate() {
        bar(
            painter,
            Rect::from_x_y_ranges(left..=right, top + 27.0 + 8.0 * nth as f32..=top + 32.0 + 8.0 * nth as f32),
            meter,
            colour,
        );
    }
    let mut states = token.states();
    let colour = if states.is_empty() || token.has(Condition::Dead) { theme::MUTED } else { theme::WARNING };
    let notes = [
        (roster.is_delaying, "delaying"),
        (roster.is_ready, "ready"),
        (roster.hidden, "hidden"),
        (token.detection == Detection::Located, "located"),
        (token.detection < Detection::Located && !roster.hidden, "out of sight"),
        (roster.is_sketch, "no numbers yet"),
    ];
    states.extend(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()));
    states.extend(roster.carried_by.iter().map(|bearer| format!("carried by {bearer}")));
    states.extend(lane.map(|lane| lane.declaration.clone()).filter(|declared| !declared.is_empty()));
    let initiative = roster.initiative.map(|initiative| initiative.to_string()).unwrap_or_default();
    let initiative =
        painter.text(pos2(right, top + 52.5), Align2::RIGHT_CENTER, initiative, theme::regular(11.0), theme::FAINT);
    let at = (pos2(left, top + 52.5), Align2::LEFT_CENTER);
    paint::line_of_text(painter, at, &states.join(" · "), theme::regular(11.5), colour, initiative.left() - left - 4.0);
}

fn bar(painter: &Painter, rect: Rect, meter: Meter, colour: Color32) {
    painter.rect_filled(rect, 3, theme::TRACK);
    if meter.now > 0 {
        painter.rect_filled(rect.with_max_x(rect.left() + (rect.width() * meter.share()).max(5.0)), 3, colour);
    }
}
