//! The form for dice rolled at the table and for choices.

use bevy_egui::egui::{self, Align2, Id, Key, Painter, Rect, RichText, TextEdit, Ui, pos2, vec2};

use super::Desk;
use super::widgets::{muted, share_of_row};
use crate::battle::{Answer, Request};
use crate::board::tokens::{self, Spot};
use crate::board::{Lens, centre_of, marks, paint, theme};
use crate::view::{Form, Prompt, PromptKind, Tone};

const LINES_SO_FAR: usize = 3;
pub const WAITING: &str = "this question is waiting: answer it first";

/// Gives the place that it takes.
pub fn show(ctx: &egui::Context, room: Rect, form: &Form, desk: &mut Desk) -> Rect {
    if desk.replies.len() != form.prompts.len() {
        // The key that raised the question is not its answer.
        ctx.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Text(_))));
    } else if desk.replies.iter().all(String::is_empty) && takes_space(ctx, form) {
        desk.tell(WAITING.into());
    }
    let is_pointed_at = desk.notice.as_ref().is_some_and(|notice| notice.is_refusal);
    desk.replies.resize(form.prompts.len(), String::new());
    let area = egui::Area::new("question".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(pos2(room.center().x, room.bottom() - theme::MARGIN));
    let frame = egui::Frame::new()
        .fill(theme::CARD)
        .stroke(if is_pointed_at { (3.0, theme::WARNING) } else { (1.2, theme::ACCENT) })
        .corner_radius(theme::ROUNDING)
        .inner_margin(12);
    let given = area.fade_in(false).show(ctx, |ui| {
        frame.show(ui, |ui| {
            ui.set_width((room.width() - 50.0).clamp(260.0, 480.0));
            let so_far: Vec<_> = form.so_far.iter().filter(|line| line.tone != Tone::Routine).collect();
            so_far[so_far.len().saturating_sub(LINES_SO_FAR)..].iter().for_each(|line| _ = ui.label(muted(&line.text)));
            let quick = match &form.prompts[..] {
                [only] => single(ui, only, &mut desk.replies[0]),
                several => {
                    egui::ScrollArea::vertical()
                        .max_height(room.height() * 0.6)
                        .show(ui, |ui| rows(ui, several, &mut desk.replies));
                    None
                }
            };
            footer(ui, desk).or(quick.map(|answer| Request::Answer(vec![answer])))
        })
    });
    desk.outbox.extend(given.inner.inner);
    given.response.rect
}

fn field_id(index: usize) -> Id {
    Id::new(("answer", index))
}

/// Whether Space was pressed to end the turn. No answer begins with one, so the fields do not get it.
fn takes_space(ctx: &egui::Context, form: &Form) -> bool {
    let focused = ctx.memory(|memory| memory.focused());
    focused.is_none_or(|id| (0..form.prompts.len()).any(|index| field_id(index) == id))
        && ctx.input_mut(|input| {
            input.events.retain(|event| !matches!(event, egui::Event::Text(text) if text == " "));
            input.key_pressed(Key::Space)
        })
}

/// Draws each mover where it is when the question arises, with its way there.
pub fn paint_paths(painter: &Painter, lens: &Lens, spots: &[Spot], form: &Form) {
    for spot in spots {
        let Some(path @ [.., end]) = form.paths.get(&spot.token.id).map(Vec::as_slice) else { continue };
        marks::trace_path(painter, lens, path, theme::WARNING);
        marks::outline_body(painter, lens, *end, theme::WARNING);
        if let Some(at) = lens.project(centre_of(*end)) {
            tokens::medallion(painter, spot.token, at, spot.radius * 0.8);
            let below = at + vec2(0.0, spot.radius);
            paint::pill(painter, below, end.cell.depth().to_string(), theme::bold(12.0), theme::WARNING);
        }
    }
}

fn field(ui: &mut Ui, index: usize, text: &mut String, wants_focus: bool) {
    let id = field_id(index);
    if wants_focus && ui.memory(|memory| memory.focused().is_none()) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    ui.add(TextEdit::singleline(text).id(id).desired_width(54.0).margin(5));
}

/// One question, which one click or one letter can answer.
fn single(ui: &mut Ui, prompt: &Prompt, text: &mut String) -> Option<Answer> {
    ui.label(RichText::new(&prompt.text).font(theme::bold(14.5)).color(theme::TEXT));
    let (words, hint): (&[(&str, Answer)], _) = match prompt.kind {
        PromptKind::Check => (&[("Pass (P)", Answer::Pass), ("Fail (F)", Answer::Fail)], "the die, or =total"),
        PromptKind::Dice => (&[], "the dice, or =total"),
        PromptKind::Damage => (&[("Miss (F)", Answer::Fail)], "damage dealt"),
        PromptKind::Choice => (
            &[
                ("Yes (Y)", Answer::Pass),
                ("No (N)", Answer::Fail),
                ("Always", Answer::Always),
                ("Never", Answer::Never),
            ],
            "y or n",
        ),
    };
    let mut answer = None;
    if prompt.kind == PromptKind::Check {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        let size = vec2(share_of_row(ui, 10), 24.0);
        for faces in [1..=10, 11..=20] {
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 0.0;
                answer = faces
                    .filter(|face| ui.add_sized(size, egui::Button::new(face.to_string())).clicked())
                    .last()
                    .map(Answer::Face)
                    .or(answer);
            });
        }
        ui.spacing_mut().item_spacing = vec2(theme::GAP, 6.0);
    }
    ui.horizontal(|ui| {
        answer = words.iter().filter(|(label, _)| ui.button(*label).clicked()).last().map(|&(_, word)| word).or(answer);
        field(ui, 0, text, true);
        ui.label(muted(hint));
    });
    let by_letter = || {
        text.parse()
            .ok()
            .filter(|typed| matches!(typed, Answer::Pass | Answer::Fail) && words.iter().any(|(_, word)| word == typed))
    };
    let answer = answer.or_else(by_letter);
    // A stray key must not stand in the way of the answer's one letter.
    if prompt.kind == PromptKind::Choice && !"always".starts_with(&text.to_lowercase()) {
        text.clear();
    }
    answer
}

/// Several saves at once. Any left blank are rolled by the board.
fn rows(ui: &mut Ui, prompts: &[Prompt], texts: &mut [String]) {
    for (index, (prompt, text)) in prompts.iter().zip(texts).enumerate() {
        ui.horizontal(|ui| {
            field(ui, index, text, text.is_empty());
            for word in ["pass", "fail"].into_iter().filter(|_| prompt.kind == PromptKind::Check) {
                // Not focusable, so that Tab goes from one creature's field to the next.
                if ui.add(egui::Button::selectable(text == word, word).sense(egui::Sense::CLICK)).clicked() {
                    *text = word.into();
                }
            }
            ui.label(&prompt.text);
        });
    }
}

fn footer(ui: &mut Ui, desk: &mut Desk) -> Option<Request> {
    let is_blank = desk.replies.iter().all(|text| text.trim().is_empty());
    let is_in_command_bar = ui.memory(|memory| memory.has_focus(Id::new("command bar")));
    let key = |ui: &Ui, key| !is_in_command_bar && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
    ui.horizontal(|ui| {
        let is_done = ui.button(if is_blank { "The board decides (Enter)" } else { "Done (Enter)" }).clicked()
            || key(ui, Key::Enter);
        let is_skipped =
            ui.button("Skip the rest").on_hover_text("The board decides everything else in this action").clicked();
        let is_undone = is_blank && ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, Key::Z));
        if ui.button("Cancel (Esc)").clicked() || key(ui, Key::Escape) || is_undone {
            return Some(Request::Undo);
        }
        let answers: Result<Vec<Answer>, String> = desk.replies.iter().map(|text| text.trim().parse()).collect();
        match answers {
            _ if is_skipped => return Some(Request::Skip),
            Ok(answers) if is_done => return Some(Request::Answer(answers)),
            Err(problem) if is_done => desk.tell(problem),
            _ => {}
        }
        None
    })
    .inner
}
