//! The log, and the command bar under it.

use bevy_egui::egui::{
    Align, Align2, Frame, Id, Key, Popup, PopupCloseBehavior, Rect, ScrollArea, Sense, SetOpenCommand, TextEdit, Ui,
    pos2, vec2,
};

use egui_phosphor::bold as icon;

use super::widgets::{muted, region};
use super::{Desk, Mode, build, completion, segments};
use crate::battle::{Command, Request};
use crate::board::{paint, theme};
use crate::game::Game;
use crate::view::{Amend, LogLine, Tone};

const LINE_HEIGHT: f32 = 21.0;
const BAR_HEIGHT: f32 = 34.0;

/// As the GM has dragged it, or taller while it holds the declarations.
pub fn height(game: &Game, desk: &Desk, dragged: f32) -> f32 {
    let needed = |track| segments::form_height(track) + BAR_HEIGHT + 2.0 * theme::MARGIN;
    segments::being_declared(game, desk).map_or(0.0, needed).max(dragged)
}

pub fn show(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let whole = ui.max_rect();
    let bar = whole.with_min_y(whole.bottom() - BAR_HEIGHT);
    let above = whole.with_max_y(bar.top() - 3.0);
    if desk.mode == Mode::Build {
        build::section(ui, above.shrink2(vec2(0.0, 4.0)), game, desk);
    } else if let Some(track) = segments::being_declared(game, desk) {
        segments::form(&mut region(ui, "declaring", above), game, track, desk);
    } else {
        lines(ui, above, game.log(), game.log().len(), desk);
    }
    command_bar(ui, bar, game, desk);
}

/// Scrolled to end on line number `shown`, past which lines are dim. In Replay it gives the line that was clicked.
pub fn lines(ui: &mut Ui, room: Rect, log: &[LogLine], shown: usize, desk: &mut Desk) -> Option<usize> {
    let lines_that_fit = ((room.height() - 3.0) / LINE_HEIGHT).floor();
    let mut lines = region(ui, "lines", room.with_min_y(room.bottom() - lines_that_fit * LINE_HEIGHT));
    lines.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(LINE_HEIGHT);
    let key = lines.id().with("shown");
    let is_changed = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<usize>(key), shown)) != shown;
    let area = if is_changed {
        area.vertical_scroll_offset((shown as f32 - lines_that_fit).max(0.0) * LINE_HEIGHT)
    } else {
        area
    };
    let show_rows = |ui: &mut Ui, rows: std::ops::Range<usize>| {
        rows.filter(|&row| {
            ui.set_opacity(if row < shown { 1.0 } else { 0.45 });
            show_line(ui, &log[row], desk)
        })
        .last()
    };
    area.show_rows(&mut lines, LINE_HEIGHT, log.len(), show_rows).inner
}

/// Gives whether it was clicked.
fn show_line(ui: &mut Ui, line: &LogLine, desk: &mut Desk) -> bool {
    let is_past = desk.mode == Mode::Replay;
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), LINE_HEIGHT),
        if line.amend.is_some() || is_past { Sense::click() } else { Sense::hover() },
    );
    let is_clicked = response.clicked();
    if is_past && response.hovered() {
        ui.painter().rect_filled(rect, 4, theme::CARD);
    }
    if let Some(amend) = line.amend.as_ref().filter(|_| !is_past) {
        if response.hovered() {
            ui.painter().rect_filled(rect, 4, theme::CARD);
            ui.painter().text(
                rect.right_center() - vec2(8.0, 0.0),
                Align2::RIGHT_CENTER,
                icon::PENCIL_SIMPLE,
                theme::icons(13.0),
                theme::ACCENT,
            );
        }
        let opens = response.clicked() || response.secondary_clicked();
        if opens {
            desk.correction.clear();
        }
        Popup::menu(&response)
            .open_memory(opens.then_some(SetOpenCommand::Bool(true)))
            .at_pointer_fixed()
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| correct(ui, amend, desk));
    }
    let (font, colour) = match line.tone {
        Tone::Heading => (theme::bold(11.5), theme::MUTED),
        Tone::Routine => (theme::regular(13.5), theme::MUTED),
        Tone::Cue => (theme::regular(13.5), theme::CUE),
        Tone::Plain => (theme::regular(13.5), theme::TEXT),
        Tone::Danger => (theme::regular(13.5), theme::WARNING),
    };
    let at = |x: f32| (pos2(x, rect.center().y), Align2::LEFT_CENTER);
    let text = paint::line_of_text(ui.painter(), at(rect.left() + 6.0), &line.text, font, colour, rect.width() - 12.0);
    if !line.arithmetic.is_empty() || line.tone == Tone::Cue {
        let left = (text.right() + 14.0).max(rect.left() + (rect.width() * 0.4).min(380.0));
        paint::line_of_text(
            ui.painter(),
            at(left),
            &line.arithmetic,
            theme::regular(12.0),
            theme::MUTED,
            rect.right() - left - 26.0,
        );
        response.on_hover_ui_at_pointer(|ui| {
            ui.label(&line.text);
            line.arithmetic.split(" · ").for_each(|sum| _ = ui.label(muted(sum)));
        });
    }
    is_clicked
}

/// Changes an earlier damage or effect, and leaves everything since as it is.
fn correct(ui: &mut Ui, amend: &Amend, desk: &mut Desk) {
    let sent = desk.outbox.len();
    match amend.clone() {
        Amend::Damage { who, amount, nonlethal } => {
            let label = format!("The damage was {amount}, and should be");
            match ask(ui, &label, &mut desk.correction).map(|text| text.parse::<u16>()) {
                Some(Ok(to)) => desk.send(Command::Correct { who, from: amount, to: to.into(), nonlethal }),
                Some(Err(_)) => desk.tell("damage is a whole number".into()),
                None => {}
            }
        }
        Amend::Effect { who, name } => {
            match ask(ui, "Rounds left, or 10m", &mut desk.correction).map(|text| text.parse()) {
                Some(Ok(time)) => desk.send(Command::Grant {
                    who: who.clone(),
                    effect: name.clone(),
                    lasting: Some(time),
                    keys: "{}".into(),
                }),
                Some(Err(problem)) => desk.tell(problem),
                None => {}
            }
            if ui.button("It never happened").clicked() {
                desk.send(Command::Dispel { who, effect: name });
            }
        }
    }
    if desk.outbox.len() > sent {
        ui.close();
    }
}

/// A field that has the keyboard from the start. Gives its text on Enter.
fn ask(ui: &mut Ui, label: &str, text: &mut String) -> Option<String> {
    ui.label(muted(label));
    let field = ui.add(TextEdit::singleline(text).hint_text(muted("Type it, then Enter")).desired_width(200.0));
    if !field.has_focus() {
        field.request_focus();
    }
    Some(text.trim().to_owned()).filter(|text| !text.is_empty() && ui.input(|input| input.key_pressed(Key::Enter)))
}

fn command_bar(ui: &mut Ui, rect: Rect, game: &Game, desk: &mut Desk) {
    let id = Id::new("command bar");
    ui.painter().rect_filled(rect, theme::ROUNDING, theme::CARD);
    ui.painter().text(rect.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, "›", theme::bold(14.0), theme::MUTED);
    if std::mem::take(&mut desk.wants_command_bar) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    if is_typing && ui.input(|input| input.key_pressed(Key::ArrowUp)) {
        let shown =
            desk.past_commands.iter().position(|past| *past == desk.command).unwrap_or(desk.past_commands.len());
        desk.command = desk.past_commands.get(shown.saturating_sub(1)).cloned().unwrap_or_default();
    }
    if is_typing {
        completion::offer(ui, id, rect, game, &mut desk.command);
    }
    let edit = TextEdit::singleline(&mut desk.command)
        .lock_focus(true)
        .id(id)
        .frame(Frame::NONE)
        .vertical_align(Align::Center)
        .hint_text(muted("Enter, then a command such as: wait 10m, or 4 sharks. Tab completes."));
    ui.place(rect.with_min_x(rect.left() + 26.0).shrink2(vec2(2.0, 4.0)), edit);

    let verb = desk.command.split_whitespace().next().unwrap_or_default().to_lowercase();
    if let Some(form) = Request::forms().find(|form| !verb.is_empty() && form.starts_with(&verb)) {
        ui.painter().text(
            rect.right_center() - vec2(12.0, 0.0),
            Align2::RIGHT_CENTER,
            form,
            theme::regular(12.0),
            theme::FAINT,
        );
    }
    if !(is_typing && ui.input(|input| input.key_pressed(Key::Enter))) {
        return;
    }
    match Request::parse(&desk.command) {
        None => {}
        // The line stays, to be mended.
        Some(Err(problem)) => {
            desk.tell(problem);
            desk.wants_command_bar = true;
        }
        Some(Ok(request)) => {
            desk.outbox.push(request);
            desk.past_commands.retain(|past| *past != desk.command);
            desk.past_commands.push(std::mem::take(&mut desk.command));
        }
    }
}
