//! Pasting stat blocks, with a preview that marks whatever was not understood.

use bevy_egui::egui::{self, Event, Key, RichText, ScrollArea, TextEdit, Ui};

use super::Shared;
use super::errands::Errand;
use super::widgets::{dialog, keep_scroll_bars_clear, muted};
use crate::battle::Sheet;
use crate::board::theme;
use crate::files::import::{Reading, read_stat_blocks};
use crate::files::library::Shelf;
use crate::view::{signed, spaced};

#[derive(Default)]
pub struct Paste {
    text: String,
    /// `None` while there is no text.
    readings: Option<Result<Vec<Reading>, String>>,
    is_party: bool,
    has_had_focus: bool,
}

impl Paste {
    pub fn of(text: String) -> Self {
        Self { readings: Some(read_stat_blocks(&text)), text, ..Self::default() }
    }

    /// If Ctrl+V was pressed. bevy_egui sends the clipboard as typing, right after that key.
    pub fn from_clipboard(ctx: &egui::Context) -> Option<Self> {
        let is_paste = |event: &Event| matches!(event, Event::Key { key: Key::V, pressed: true, modifiers, .. } if modifiers.command);
        ctx.input_mut(|input| {
            let after = input.events.iter().position(is_paste)? + 1;
            match input.events.drain(after..).next()? {
                Event::Text(text) => Some(Self::of(text)),
                _ => None,
            }
        })
    }

    /// Gives whether it is still open.
    pub fn show(&mut self, ctx: &egui::Context, shared: &mut Shared, has_scene: bool) -> bool {
        const HEIGHT: f32 = 420.0;
        let mut is_done = false;
        let is_open = dialog(ctx, "Paste stat blocks", |ui| {
            ui.set_width(860.0_f32.min(ctx.viewport_rect().width() - 60.0));
            keep_scroll_bars_clear(ui);
            ui.columns_const(|[left, right]| {
                ScrollArea::vertical().id_salt("text").min_scrolled_height(HEIGHT).max_height(HEIGHT).show(
                    left,
                    |ui| {
                        let field = TextEdit::multiline(&mut self.text)
                            .hint_text(muted("One or many, from a web page, a PDF or Hero Lab"))
                            .font(theme::regular(12.0));
                        let field = ui.add(field.desired_rows(28).desired_width(f32::INFINITY));
                        if !std::mem::replace(&mut self.has_had_focus, true) {
                            field.request_focus();
                        }
                        if field.changed() {
                            self.readings = (!self.text.trim().is_empty()).then(|| read_stat_blocks(&self.text));
                        }
                    },
                );
                ScrollArea::vertical().id_salt("preview").min_scrolled_height(HEIGHT).max_height(HEIGHT).show(
                    right,
                    |ui| match &self.readings {
                        Some(Ok(readings)) => {
                            // A column would justify its text.
                            ui.vertical(|ui| readings.iter().for_each(|reading| preview(ui, reading)));
                        }
                        Some(Err(cause)) => _ = ui.label(muted(cause).color(theme::WARNING)),
                        None => {
                            _ = ui.label(muted(
                                "What is read shows here. Whatever is guessed or not understood is marked in orange.",
                            ))
                        }
                    },
                );
            });
            let readings = self.readings.iter().flatten().flatten();
            let side = String::from(if self.is_party { "party" } else { "foes" });
            let sheets: Vec<Sheet> =
                readings.map(|reading| Sheet { side: side.clone().into(), ..reading.sheet.clone() }).collect();
            ui.horizontal(|ui| {
                let adds =
                    ui.add_enabled(has_scene && !sheets.is_empty(), egui::Button::new("Add to the scene")).clicked();
                let keeps = ui.add_enabled(!sheets.is_empty(), egui::Button::new("Keep in my library")).clicked();
                ui.checkbox(&mut self.is_party, "They are of the party");
                shared.errands.extend(adds.then(|| Errand::Summon(sheets.clone())));
                shared.errands.extend(keeps.then_some(Errand::Shelve(Shelf::Library, sheets)));
                is_done = adds || keeps;
            });
        });
        is_open && !is_done
    }
}

fn preview(ui: &mut Ui, Reading { sheet, doubts }: &Reading) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(RichText::new(sheet.name()).font(theme::bold(15.0)).color(theme::TEXT));
    let attacks = sheet.attacks.iter().map(|attack| {
        let extras = attack.qualities.iter().chain(attack.riders.iter().map(|rider| &rider.name));
        let extras = extras.fold(String::new(), |text, extra| text + ", " + extra.as_str());
        format!("{} {} ({} {}{extras})", attack.name, signed(attack.bonus), attack.damage, attack.damage_type)
    });
    let lines = [
        format!(
            "{} {} · {} hp · AC {} · saves {}, {}, {}",
            sheet.size,
            sheet.kind,
            sheet.hp,
            sheet.ac,
            signed(sheet.fort),
            signed(sheet.reflex),
            signed(sheet.will)
        ),
        format!(
            "land {} ft, swim {} ft · Swim {} · breathes {}{}",
            sheet.speed.land,
            sheet.speed.swim,
            signed(sheet.swim),
            sheet.breathes(),
            sheet.buoyancy.map(|state| format!(" · {}", spaced(state))).unwrap_or_default()
        ),
        attacks.collect::<Vec<_>>().join(", "),
    ];
    lines.into_iter().filter(|line| !line.is_empty()).for_each(|line| _ = ui.label(muted(line).color(theme::TEXT)));
    doubts.iter().for_each(|doubt| _ = ui.label(muted(format!("Line {}: {doubt}", doubt.line)).color(theme::WARNING)));
    ui.add_space(10.0);
}
