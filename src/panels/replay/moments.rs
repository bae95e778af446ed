//! Replay's panel: the table, "previously on", branching and export.

use bevy_egui::egui::{self, Id, Key, ScrollArea, TextEdit, Ui};

use super::Cinema;
use crate::files::Problems;
use crate::game::{Eyes, Game, Opened};
use crate::panels::errands::{Arrival, Errand, Purpose};
use crate::panels::jobs::ExportOrder;
use crate::panels::widgets::{choice_among, heading, keep_scroll_bars_clear, muted, number, share_of_row};
use crate::panels::{Mode, Shared};

const CAMERAS: [(&str, &str); 4] =
    [("top", "from above"), ("overview", "all of it, from above"), ("3d", "in 3D"), ("director", "the director's")];
const SIZES: [&str; 5] = ["to suit the format", "640x360", "1280x720", "1920x1080", "3840x2160"];

#[derive(Default)]
pub(super) struct Export {
    reveals_all: bool,
    camera: usize,
    size: usize,
    rounds: Option<[u32; 2]>,
}

pub(super) fn show(ui: &mut Ui, game: &mut Game, cinema: &mut Cinema, shared: &mut Shared) {
    keep_scroll_bars_clear(ui);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let name = |eyes| match eyes {
            None => "the present".into(),
            Some(Eyes::Players) => "this, as they saw it".into(),
            Some(Eyes::Gm) => "this, all revealed".into(),
        };
        if let Some(eyes) =
            choice_among(ui, "The table shows", cinema.table, [None, Some(Eyes::Players), Some(Eyes::Gm)], name)
        {
            (cinema.table, shared.projector.is_open) = (eyes, shared.projector.is_open || eyes.is_some());
            cinema.stop();
        }
        let is_past = cinema.at() < cinema.screening.replay.end();
        if ui
            .add_enabled(is_past, egui::Button::new("Play on from here"))
            .on_hover_text("Starts a branch. This fight stays as it is, on the start screen.")
            .clicked()
        {
            let opened =
                Opened { game: cinema.screening.replay.branch(), warnings: Problems::default(), is_recording: true };
            shared.errands.push(Errand::Arrive(Arrival { opened, path: None, mode: Mode::Play }.into()));
        }
        previously(ui, game, cinema, shared);
        export(ui, cinema, shared);
    });
}

fn previously(ui: &mut Ui, game: &mut Game, cinema: &mut Cinema, shared: &mut Shared) {
    heading(ui, "PREVIOUSLY ON");
    let mut moments = cinema.highlights.clone();
    moments
        .extend(game.bookmarks().range(..=cinema.screening.replay.end()).map(|(&at, caption)| (at, caption.clone())));
    if moments.is_empty() {
        ui.label(muted("Criticals, falls and deaths are suggested here, with any moment that you bookmark."));
    }
    for (at, caption) in moments {
        ui.horizontal(|ui| {
            let (id, mut is_ticked) = (Id::new(("caption", at)), game.bookmarks().contains_key(&at));
            let is_toggled = ui.checkbox(&mut is_ticked, "").changed();
            let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| caption.clone());
            // It wraps, but is one line of text: Enter ends it.
            let edit = TextEdit::multiline(&mut text).desired_rows(1).return_key(None::<egui::KeyboardShortcut>);
            let field = ui.add(edit.hint_text(muted("Its caption")).desired_width(f32::INFINITY));
            if ui.input(|input| input.key_pressed(Key::Enter)) {
                field.surrender_focus();
            }
            if field.gained_focus() {
                cinema.seek(at);
            }
            if field.has_focus() {
                ui.data_mut(|data| data.insert_temp(id, text));
            } else if is_toggled || (field.lost_focus() && text != caption) {
                game.bookmark(at, (is_ticked || !is_toggled).then(|| text.replace('\n', " ")));
            }
        });
    }
    let hint = "The ticked moments, or else the suggested ones, in about 90 seconds. It ends on the present.";
    if ui
        .button(if cinema.is_recapping { "Stop the recap" } else { "Play them on the table" })
        .on_hover_text(hint)
        .clicked()
    {
        let (was_recapping, replay) = (cinema.is_recapping, &cinema.screening.replay);
        let reel = replay.previously(if game.bookmarks().is_empty() { &cinema.highlights } else { game.bookmarks() });
        cinema.table = None;
        cinema.stop();
        if !was_recapping {
            cinema.screening.play(reel);
            (cinema.is_recapping, cinema.screening.speed, shared.projector.is_open) = (true, 1.0, true);
        }
    }
}

fn export(ui: &mut Ui, cinema: &mut Cinema, shared: &mut Shared) {
    heading(ui, "EXPORT");
    let (at, last_round, export) =
        (cinema.at(), cinema.screening.replay.rounds().next_back().map(|(round, _)| round), &mut cinema.export);
    let view = |reveals_all| String::from(if reveals_all { "all revealed" } else { "the players'" });
    export.reveals_all =
        choice_among(ui, "View", export.reveals_all, [false, true], view).unwrap_or(export.reveals_all);
    export.camera = choice_among(ui, "Camera", export.camera, 0..CAMERAS.len(), |nth| CAMERAS[nth].1.into())
        .unwrap_or(export.camera);
    export.size = choice_among(ui, "Size", export.size, 0..SIZES.len(), |nth| SIZES[nth].into()).unwrap_or(export.size);
    if let Some(last) = last_round {
        let mut has_rounds = export.rounds.is_some();
        ui.checkbox(&mut has_rounds, "Only some rounds of the last fight");
        export.rounds = has_rounds.then(|| export.rounds.unwrap_or([1, last.max(1)]));
        if let Some([from, to]) = &mut export.rounds {
            number(ui, "From round", from, 1..=last.max(1), "");
            number(ui, "To round", to, *from..=last.max(1), "");
        }
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = share_of_row(ui, 4);
        for (label, ending, hint) in [
            ("Still", "png", "A PNG of this moment"),
            ("GIF", "gif", "A small film"),
            ("MP4", "mp4", "A film, made by ffmpeg"),
            ("Text", "md", "The story, as a Markdown file"),
        ] {
            if ui.add_sized([width, 28.0], egui::Button::new(label)).on_hover_text(hint).clicked() {
                let span = if ending == "png" {
                    Some(format!("--moments={at}"))
                } else {
                    export.rounds.map(|[from, to]| format!("--rounds={from}-{to}"))
                };
                let options = [
                    Some(format!("--camera={}", CAMERAS[export.camera].0)),
                    export.reveals_all.then(|| "--view=gm".into()),
                    (export.size > 0).then(|| format!("--size={}", SIZES[export.size])),
                    span,
                ];
                shared.errands.push(Errand::Pick(Purpose::Export(ExportOrder {
                    ending,
                    options: options.into_iter().flatten().collect(),
                })));
            }
        }
    });
}
