//! The play screen: where each panel goes.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, CursorIcon, Rect, RichText, Sense, Ui, pos2, vec2};

use super::widgets::{action_button, floating, region, tabs};
use super::{
    Action, Desk, Mode, Session, Shared, Side, ahead, build, card, editor, forms, guide, help, house_rules, library,
    log, order, question, replay, sea, top_bar,
};
use crate::battle::Request;
use crate::board::theme::{self, CARD_WIDTH, GAUGE_WIDTH, MARGIN, ORDER_WIDTH, TOP_BAR_HEIGHT};
use crate::board::{Shot, paint};
use crate::files::journal::Keeping;
use crate::game::Game;
use crate::view::capitalised;

const COMMAND_BAR_ROOM: f32 = 40.0;

/// In points.
pub struct Layout {
    pub top_bar: Rect,
    pub order: Rect,
    pub card: Rect,
    pub board: Rect,
    /// Over the right of the board.
    pub gauge: Rect,
    pub log: Rect,
}

impl Layout {
    /// A smaller window shows the top left of a layout of this size.
    const SMALLEST: egui::Vec2 = vec2(900.0, 480.0);

    pub fn of(screen: Rect, log_height: f32) -> Self {
        let screen = Rect::from_min_size(screen.min, screen.size().max(Self::SMALLEST));
        let (top_bar, rest) = screen.split_top_bottom_at_y(screen.top() + TOP_BAR_HEIGHT);
        let (order, rest) = rest.split_left_right_at_x(rest.left() + ORDER_WIDTH);
        let (middle, card) = rest.split_left_right_at_x(rest.right() - CARD_WIDTH);
        let (board, log) =
            middle.split_top_bottom_at_y(middle.bottom() - log_height.clamp(90.0, middle.height() * 0.6));
        let gauge = board.with_min_x(board.right() - GAUGE_WIDTH - 2.0 * MARGIN).shrink(MARGIN);
        Self { top_bar, order, card, board, gauge, log }
    }

    /// The board, less the gauge.
    pub fn room(&self) -> Rect {
        self.board.with_max_x(self.gauge.left())
    }
}

/// Less its margins.
pub fn inside(rect: Rect) -> Rect {
    Rect::from_min_max(rect.min + vec2(10.0, 2.0), rect.max - vec2(10.0, MARGIN))
}

pub fn show(ui: &mut Ui, session: &mut Session, shared: &mut Shared, seconds: f64) -> Shot {
    let layout = Layout::of(ui.max_rect(), log::height(&session.game, &session.desk, shared.settings.log_height));
    let is_unsaved = session.has_unsaved_building();
    session.show_rehearsal(ui.ctx());
    let Session { game, desk, watched, .. } = session;
    let game = watched.as_mut().unwrap_or(game);
    // The card comes first, so that a value being typed is kept when the click that ends it selects someone else.
    if desk.mode != Mode::Replay {
        side_panel(&mut region(ui, "card", inside(layout.card)), game, desk, shared);
    }
    top_bar::show(ui, &layout, game, desk, shared, is_unsaved);
    let shot = replay::show(ui, &layout, game, desk, shared, seconds).unwrap_or_else(|| {
        let (left, bottom) =
            (&mut region(ui, "order", inside(layout.order)), &mut region(ui, "log", inside(layout.log)));
        if desk.mode == Mode::Build {
            build::toolbox(left, game, desk);
        } else {
            order::show(left, game, desk);
        }
        log::show(bottom, game, desk);
        sea::show(ui, &layout, game, desk, shared, seconds)
    });
    let edge = Rect::from_center_size(layout.log.center_top(), vec2(layout.log.width(), 6.0));
    let edge = ui.interact(edge, "log edge".into(), Sense::drag()).on_hover_cursor(CursorIcon::ResizeVertical);
    if edge.dragged() {
        shared.settings.log_height = layout.log.height() - edge.drag_delta().y;
    }
    let room = layout.room();
    // A question lies over the log, which leaves the fight in view.
    let down_to_the_command_bar = room.with_max_y(layout.log.bottom() - COMMAND_BAR_ROOM);
    let asked = game.form().map(|form| question::show(ui.ctx(), down_to_the_command_bar, form, desk));
    banner(ui, room, game, desk, seconds);
    notice(ui.ctx(), room, desk, asked);
    keeping(ui, room, game);
    guide::show(ui.ctx(), room, game, desk, shared);
    if desk.mode == Mode::Play && desk.autopilot.is_due(ui.ctx(), game, seconds) {
        desk.outbox.push(Request::Autopilot);
    }
    if desk.shows_rules && desk.mode != Mode::Replay {
        house_rules::show(ui.ctx(), game, desk, shared);
    }
    if desk.shows_help {
        help::show(ui.ctx(), desk);
    }
    shot
}

fn side_panel(ui: &mut Ui, game: &Game, desk: &mut Desk, shared: &mut Shared) {
    if desk.side == Side::Card && game.gm_view().board.tokens.is_empty() {
        desk.side = Side::Library;
    }
    if desk.mode == Mode::Build || desk.side != Side::Card {
        let third = if desk.mode == Mode::Build { (Side::Scene, "Scene") } else { (Side::Ahead, "Ahead") };
        let all = [(Side::Card, "Creature"), (Side::Library, "Library"), third];
        desk.side = tabs(ui, ui.available_width(), desk.side, &all).unwrap_or(desk.side);
    }
    // A forecast searches for a path, and only the card's own tab shows it.
    let card_of = |&(token, is_shown): &_| if is_shown { game.card_with_forecast(token) } else { game.card(token) };
    let key = desk.focus(game.gm_view()).map(|token| (token, desk.side == Side::Card));
    let card = key.and_then(|key| desk.cards.get(game, key, |key| card_of(key).map(Arc::new)).clone());
    if let Some(card) = &card {
        forms::show(ui.ctx(), game, card, desk);
        editor::show(ui.ctx(), card, game.battle().library(), desk, shared);
    } else if desk.form.take().is_some() {
        desk.tell("there is nobody on the board".into());
    }
    match (desk.side, card) {
        (Side::Scene, _) => build::scene_panel(ui, game, desk, shared),
        (Side::Ahead, _) => ahead::panel(ui, game, desk),
        (Side::Card, Some(card)) => card::show(ui, game, &card, desk),
        _ => library::show(ui, game, desk, shared),
    }
}

/// It stays up for as long as the fight is not safe on the disk.
fn keeping(ui: &Ui, room: Rect, game: &Game) {
    let text = match game.keeping() {
        Some(Keeping::Failing(cause)) => {
            format!("This fight is not being saved: {cause}. Play goes on, and Fathom keeps trying.")
        }
        Some(Keeping::Behind(count @ 2..)) => format!("The disk is slow: {count} steps are still to be saved"),
        Some(Keeping::Behind(_)) => return ui.ctx().request_repaint(),
        _ => return,
    };
    ui.ctx().request_repaint();
    floating(ui.ctx(), "keeping", (room.center_top() + vec2(0.0, 76.0), Align2::CENTER_TOP), |ui| {
        ui.set_max_width(room.width() - 110.0);
        ui.label(RichText::new(text).color(theme::WARNING));
    });
}

/// One line at the top of the board, for whatever it is waiting on.
fn banner(ui: &mut Ui, room: Rect, game: &Game, desk: &mut Desk, seconds: f64) {
    let is_playing = desk.mode == Mode::Play;
    if !is_playing {
        desk.timer.stop();
    }
    let countdown = desk.timer.tick(game, seconds).filter(|_| is_playing).map(|(left, delay)| {
        delay.into_iter().for_each(|command| desk.send(command));
        ui.ctx().request_repaint();
        format!("{} s to decide", left.max(0.0).ceil())
    });
    let held = game
        .is_table_held()
        .then(|| format!("The table has not seen this roll: {} shows it", Action::Accept.keys(ui.ctx())));
    let aiming = desk.aim.as_ref().map(|aim| format!("{}: point and click, or Esc", aim.label));
    let at =
        if aiming.is_some() { room.center_bottom() - vec2(0.0, 20.0) } else { room.center_top() + vec2(0.0, 84.0) };
    if let Some(text) = aiming.or(held).or(countdown) {
        paint::pill(&ui.painter_at(room), at, text, theme::bold(14.0), theme::ACCENT);
    }
}

/// At the foot of the board, or on top of the question that is there.
fn notice(ctx: &egui::Context, room: Rect, desk: &mut Desk, asked: Option<Rect>) {
    const LONGEST: usize = 1_500;
    let Some(notice) = &desk.notice else { return };
    let (text, can_insist) =
        (capitalised(notice.text.chars().take(LONGEST).collect::<String>()), notice.anyway.is_some());
    let (fill, ink) =
        if notice.is_refusal { (theme::WARNING_CARD, theme::WARNING) } else { (theme::CARD, theme::TEXT) };
    let area = egui::Area::new("notice".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(pos2(room.center().x, asked.map_or(room.bottom(), |asked| asked.top()) - MARGIN));
    area.fade_in(false).show(ctx, |ui| {
        egui::Frame::new().fill(fill).corner_radius(theme::ROUNDING).inner_margin(10).show(ui, |ui| {
            ui.horizontal(|ui| {
                let galley = ui.painter().layout(text, theme::regular(13.5), ink, (room.width() - 230.0).max(120.0));
                ui.label(galley);
                if can_insist && asked.is_some() {
                    desk.actions.extend(ui.button("Drop it, and go on").clicked().then_some(Action::Anyway));
                } else if can_insist {
                    action_button(ui, desk, "Do it anyway", Action::Anyway);
                }
                if ui.add(egui::Button::new(RichText::new("×").color(theme::MUTED)).frame(false)).clicked() {
                    desk.notice = None;
                }
            });
        });
    });
}
