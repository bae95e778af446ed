//! A round in segments: the whole table's declarations, and the track on which they land.

use bevy_egui::egui::{self, Align2, Grid, Painter, Rect, RichText, ScrollArea, Sense, Stroke, Ui, vec2};

use super::drag::{Carry, Grip};
use super::widgets::{action_button, muted};
use super::{Action, Desk, Mode};
use crate::battle::{Request, Segment};
use crate::board::tokens::Spot;
use crate::board::{Lens, cell_centre, paint, theme};
use crate::game::Game;
use crate::view::{Health, Lane, Token, Track, capitalised, spaced};

const SEGMENTS: u8 = Segment::LAST;
const ROW_HEIGHT: f32 = 22.0;
const ROW_GAP: f32 = 3.0;

/// Ten cells: those played are lit, and the one on which its action lands is gold.
pub fn paint_lane(painter: &Painter, rect: Rect, track: &Track, lane: &Lane) {
    let width = rect.width() / f32::from(SEGMENTS);
    for segment in 1..=SEGMENTS {
        let left = rect.left() + width * f32::from(segment - 1);
        let cell = Rect::from_x_y_ranges(left..=left + width - 2.0, rect.y_range());
        let lands = lane.lands_on.is_some_and(|lands_on| lands_on.min(SEGMENTS) == segment);
        let fill = [theme::TRACK, theme::FAINT][usize::from(segment <= track.segment)];
        painter.rect_filled(cell, 2, if lands { theme::ACCENT } else { fill });
        if rect.height() > 12.0 {
            let number = if lands { lane.lands_on.unwrap_or(segment) } else { segment };
            let ink = if lands { theme::INK } else { theme::MUTED };
            painter.text(cell.center(), Align2::CENTER_CENTER, number, theme::bold(10.5), ink);
        }
    }
}

/// An arrow to each one's target, and a dashed line to where it is going.
pub fn paint_plans(painter: &Painter, lens: &Lens, spots: &[Spot], track: &Track) {
    let spot_of = |id| spots.iter().find(|spot| spot.token.id == id);
    for (lane, from) in track.lanes.iter().filter_map(|lane| Some((lane, spot_of(lane.token)?))) {
        let stroke = Stroke::new(2.0, theme::side_colour(from.token.allegiance));
        if let Some(to) = lane.target.and_then(spot_of).filter(|to| to.centre.distance(from.centre) > to.radius) {
            let short = (from.centre - to.centre).normalized() * (to.radius + 3.0);
            paint::arrow(painter, from.centre, to.centre + short, stroke);
        }
        let goal = lane.going_to.and_then(|cell| lens.project(cell_centre(cell)));
        if let Some(goal) = goal.filter(|goal| lens.rect.expand(2_000.0).contains(*goal)) {
            painter.extend(egui::Shape::dashed_line(&[from.centre, goal], stroke, 6.0, 5.0));
            painter.circle_stroke(goal, from.radius * 0.5, stroke);
        }
    }
}

/// The round's track, while the declarations have the log's place.
pub fn being_declared<'a>(game: &'a Game, desk: &Desk) -> Option<&'a Track> {
    game.gm_view().track.as_ref().filter(|_| desk.shows_declarations && desk.mode == Mode::Play)
}

/// In points, with the row of headings. Any further rows scroll.
pub fn form_height(track: &Track) -> f32 {
    const MOST_ROWS: usize = 8;
    (track.lanes.len().min(MOST_ROWS) + 1) as f32 * (ROW_HEIGHT + ROW_GAP)
}

pub fn form(ui: &mut Ui, game: &Game, track: &Track, desk: &mut Desk) {
    let board = &game.gm_view().board;
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.spacing_mut().interact_size = vec2(16.0, ROW_HEIGHT);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        Grid::new("declarations").spacing([8.0, ROW_GAP]).show(ui, |ui| {
            action_button(ui, desk, "Close", Action::Delay);
            ["d6", "Action", "Move", "Pace", "Lands on"].into_iter().for_each(|head| _ = ui.label(muted(head)));
            ui.end_row();
            for (lane, token) in track.lanes.iter().filter_map(|lane| Some((lane, board.token(lane.token)?))) {
                if token.health != Health::Dead {
                    row(ui, game, track, (lane, token), desk);
                }
            }
        });
    });
}

fn row(ui: &mut Ui, game: &Game, track: &Track, (lane, token): (&Lane, &Token), desk: &mut Desk) {
    let (view, mut order) = (game.gm_view(), None);
    ui.label(RichText::new(&token.name).font(theme::bold(13.0)).color(theme::side_colour(token.allegiance)));
    ui.label(lane.d6.map(|face| face.to_string()).unwrap_or_default());
    let action = lane.declaration.split("; ").next().filter(|_| lane.lands_on.is_some());
    let action = action.and_then(|action| action.split(", ").next()).map(capitalised);
    let idle = if lane.has_acted { "Has acted" } else { "Nothing" };
    let mut others: Vec<_> = view.creatures().filter(|(other, _)| other.id != token.id && !other.is_object).collect();
    others.retain(|(other, _)| other.health != Health::Dead);
    others.sort_by_key(|(other, _)| other.body.distance(token.body));
    ui.add_enabled_ui(lane.can_declare, |ui| {
        ui.menu_button(action.unwrap_or(idle.into()), |ui| {
            let mut aimed = |ui: &mut Ui, label: String, at_allies: bool, line: &dyn Fn(&str) -> String| {
                ui.menu_button(label, |ui| {
                    for (other, roster) in
                        others.iter().filter(|(other, _)| (other.allegiance == token.allegiance) == at_allies).take(20)
                    {
                        if ui.button(format!("{}, {} away", other.name, other.body.distance(token.body))).clicked() {
                            order = Some(line(&roster.id));
                        }
                    }
                });
            };
            for (weapon, segment) in lane.weapons.iter().filter(|_| track.takes_attacks) {
                let label = format!("{}, on segment {segment}", capitalised(spaced(weapon)));
                aimed(ui, label, false, &|target| format!("attack {target} {weapon}"));
            }
            aimed(ui, "Bind wounds".into(), true, &|target| format!("bind {target}"));
            for (label, word) in [("Ready a spear thrower", "thrower"), ("Nothing, and no move", "nothing")] {
                order = ui.button(label).clicked().then(|| word.into()).or(order.take());
            }
        });
    });
    let goal = lane.going_to.map_or("Stays".into(), |cell| format!("To {cell}"));
    if ui.add_enabled(lane.can_declare, egui::Button::new(goal)).on_hover_text("Then click where it goes").clicked() {
        desk.carry =
            game.card(token.id).map(|card| Carry::new(&view.board.terrain, token, card.buoyancy, Grip::Clicked));
    }
    ui.menu_button(capitalised(spaced(lane.pace)), |ui| {
        for (pace, hexes) in &track.paces {
            if ui.button(format!("{}: {hexes} a segment", capitalised(spaced(pace)))).clicked() {
                order = Some(format!("pace {pace}"));
            }
        }
    });
    let (rect, _) = ui.allocate_exact_size(vec2(170.0, 18.0), Sense::hover());
    paint_lane(ui.painter(), rect, track, lane);
    if let Some(distance) = lane.out_of_reach {
        ui.label(RichText::new(format!("Out of reach: {distance}")).color(theme::WARNING));
    }
    ui.end_row();
    desk.outbox.extend(order.and_then(|order| Request::parse(&format!("declare {} {order}", lane.id))?.ok()));
}
