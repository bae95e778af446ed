//! The timeline and the buttons that move along it.

use bevy_egui::egui::emath::remap_clamp;
use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, Ui, pos2, vec2};
use egui_phosphor::bold as icon;

use super::Cinema;
use super::profile::Profile;
use crate::board::theme;
use crate::game::{Game, MilestoneKind};
use crate::panels::widgets::{icon_button, muted};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub(super) fn show(ui: &mut Ui, game: &mut Game, cinema: &mut Cinema) {
    track(ui, game, cinema);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding = vec2(8.0, 3.0);
        let (at, end) = (cinema.at(), cinema.screening.replay.end());
        if icon_button(ui, icon::SKIP_BACK, "To the start of play").clicked() {
            cinema.seek(cinema.screening.replay.start_of_play());
        }
        if icon_button(ui, icon::CARET_LEFT, "One step back (←)").clicked() {
            cinema.step(false);
        }
        if icon_button(
            ui,
            if cinema.screening.is_playing() { icon::PAUSE } else { icon::PLAY },
            "Play or pause (Space)",
        )
        .clicked()
        {
            cinema.play_or_pause();
        }
        if icon_button(ui, icon::CARET_RIGHT, "One step on (→)").clicked() {
            cinema.step(true);
        }
        if icon_button(ui, icon::SKIP_FORWARD, "To the present").clicked() {
            cinema.seek(end);
        }
        let speed = &mut cinema.screening.speed;
        egui::ComboBox::from_id_salt("speed").width(56.0).selected_text(format!("{speed}×")).show_ui(ui, |ui| {
            SPEEDS.into_iter().for_each(|option| _ = ui.selectable_value(speed, option, format!("{option}×")));
        });
        if icon_button(ui, icon::BOOKMARK_SIMPLE, "Bookmark this moment, or take its bookmark away").clicked() {
            let caption = cinema.screening.replay.player_view().caption().unwrap_or_default().to_owned();
            game.bookmark(at, (!game.bookmarks().contains_key(&at)).then_some(caption));
        }
        ui.checkbox(&mut cinema.screening.has_director, "Director's camera");
        if ui.button("Dive profile").clicked() {
            cinema.profile = cinema.profile.is_none().then(|| Profile::of(&mut cinema.screening.replay));
        }
        ui.label(muted(format!("moment {at} of {end}")));
    });
}

fn track(ui: &mut Ui, game: &Game, cinema: &mut Cinema) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(30.0), 34.0), Sense::click_and_drag());
    let (replay, painter, across) = (&cinema.screening.replay, ui.painter(), rect.x_range().shrink(10.0));
    let (end, y) = (replay.end().max(1) as f32, rect.bottom() - 10.0);
    let x_of = |at: usize| remap_clamp(at as f32, 0.0..=end, across);
    painter.rect_filled(Rect::from_x_y_ranges(across, y - 2.0..=y + 2.0), 2, theme::TRACK);
    painter.rect_filled(Rect::from_x_y_ranges(across.min..=x_of(replay.at()), y - 2.0..=y + 2.0), 2, theme::ACCENT);
    // Of each kind of mark, where the last one was drawn, so that a long fight's do not pile up.
    let mut last = [f32::MIN; 3];
    for stone in replay.milestones() {
        let (x, (kind, room)) = (
            x_of(stone.at),
            match stone.kind {
                MilestoneKind::Turn => (0, 4.0),
                MilestoneKind::Round(_) => (1, 26.0),
                _ => (2, 5.0),
            },
        );
        let (glyph, colour) = match stone.kind {
            MilestoneKind::Blast | MilestoneKind::Fall => continue,
            _ if x - last[kind] < room && stone.kind < MilestoneKind::Drowning => continue,
            MilestoneKind::Critical => (icon::LIGHTNING, theme::ACCENT),
            MilestoneKind::Drowning => (icon::DROP, theme::AIR),
            MilestoneKind::Death => (icon::SKULL, theme::DANGER),
            MilestoneKind::Turn | MilestoneKind::Round(_) => ("", theme::FAINT),
        };
        last[kind] = x;
        match stone.kind {
            MilestoneKind::Turn => _ = painter.vline(x, y + 3.0..=y + 7.0, Stroke::new(1.0, colour)),
            MilestoneKind::Round(round) => {
                painter.vline(x, y - 8.0..=y + 8.0, Stroke::new(1.5, theme::MUTED));
                painter.text(pos2(x + 3.0, y - 4.0), Align2::LEFT_BOTTOM, round, theme::bold(11.0), theme::MUTED);
            }
            _ => _ = painter.text(pos2(x, y - 13.0), Align2::CENTER_CENTER, glyph, theme::icons(13.0), colour),
        }
    }
    for &at in game.bookmarks().keys().filter(|&&at| at <= replay.end()) {
        painter.text(
            pos2(x_of(at), y + 3.0),
            Align2::CENTER_CENTER,
            icon::BOOKMARK_SIMPLE,
            theme::icons(14.0),
            theme::CUE,
        );
    }
    painter.circle_filled(pos2(x_of(replay.at()), y), 6.0, theme::ACCENT);
    let wanted =
        response.interact_pointer_pos().map(|pointer| remap_clamp(pointer.x, across, 0.0..=end).round() as usize);
    wanted.filter(|&at| at != replay.at()).into_iter().for_each(|at| cinema.seek(at));
}
