//! The dive profile: each creature's depth and air over the recording.

use bevy_egui::egui::emath::remap;
use bevy_egui::egui::{self, Align2, Color32, Rangef, Sense, Shape, Stroke, Ui, ecolor::Hsva, pos2, vec2};

use super::Cinema;
use crate::board::theme;
use crate::game::{Replay, Sounding};
use crate::panels::widgets::{dialog, heading, muted};

struct Diver {
    name: String,
    soundings: Vec<Sounding>,
    colour: Color32,
    is_shown: bool,
}

pub(super) struct Profile(Vec<Diver>);

impl Profile {
    /// At first it shows those who ever held their breath, or else the first few.
    pub fn of(replay: &mut Replay) -> Self {
        const MOST_LISTED: usize = 30;
        let holds = |soundings: &[Sounding]| soundings.iter().any(|sounding| sounding.air.is_some());
        let mut all = replay.profile();
        all.sort_by_key(|(.., soundings)| !holds(soundings));
        let divers = all.into_iter().take(MOST_LISTED).enumerate().map(|(nth, (_, name, soundings))| Diver {
            name,
            is_shown: nth < 4 || (nth < 8 && holds(&soundings)),
            soundings,
            colour: Hsva::new((0.11 + nth as f32 * 0.382).fract(), 0.7, 1.0, 1.0).into(),
        });
        Self(divers.collect())
    }
}

pub(super) fn show(ctx: &egui::Context, cinema: &mut Cinema) {
    let Some(mut profile) = cinema.profile.take() else { return };
    let is_open = dialog(ctx, "Dive profile", |ui| {
        ui.set_width(640.0);
        heading(ui, "DEPTH, IN FEET");
        plot(ui, cinema, &profile, 190.0, |sounding| Some(-sounding.depth.0 as f32));
        heading(ui, "ROUNDS OF AIR, WHILE HOLDING BREATH");
        plot(ui, cinema, &profile, 120.0, |sounding| sounding.air.map(|air| air as f32));
        ui.horizontal_wrapped(|ui| {
            profile
                .0
                .iter_mut()
                .for_each(|diver| _ = ui.checkbox(&mut diver.is_shown, muted(&diver.name).color(diver.colour)))
        });
    });
    cinema.profile = is_open.then_some(profile);
}

/// Clicking goes to that moment.
fn plot(ui: &mut Ui, cinema: &mut Cinema, Profile(divers): &Profile, height: f32, value: fn(&Sounding) -> Option<f32>) {
    let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    let (area, painter, replay) =
        (frame.with_min_x(frame.left() + 44.0).shrink2(vec2(0.0, 8.0)), ui.painter_at(frame), &cinema.screening.replay);
    let shown = || divers.iter().filter(|diver| diver.is_shown);
    let values = || shown().flat_map(|diver| &diver.soundings).filter_map(value);
    let (most, end) = (values().reduce(f32::max).unwrap_or(0.0), replay.end().max(1));
    let range = Rangef::new(values().fold(if most > 0.0 { 0.0 } else { most - 5.0 }, f32::min), most);
    let at = |moment: usize, value: f32| {
        pos2(remap(moment as f32, 0.0..=end as f32, area.x_range()), remap(value, range, area.bottom()..=area.top()))
    };
    painter.rect_filled(area.expand(4.0), 4, theme::INK);
    for value in [range.min, range.center().round(), range.max] {
        painter.text(
            at(0, value) - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            value.abs(),
            theme::regular(11.0),
            theme::MUTED,
        );
    }
    for (round, moment) in replay.rounds().step_by(replay.rounds().count() / 20 + 1) {
        painter.vline(at(moment, 0.0).x, area.y_range(), Stroke::new(1.0, theme::TRACK));
        painter.text(
            pos2(at(moment, 0.0).x + 3.0, area.bottom()),
            Align2::LEFT_BOTTOM,
            round,
            theme::regular(10.0),
            theme::FAINT,
        );
    }
    for Diver { soundings, colour, .. } in shown() {
        let until = soundings.iter().skip(1).map(|next| next.at).chain([end]);
        let steps: Vec<_> = soundings
            .iter()
            .zip(until)
            .map(|(sounding, until)| value(sounding).map(|value| [at(sounding.at, value), at(until, value)]))
            .collect();
        painter.extend(
            steps
                .split(Option::is_none)
                .map(|run| Shape::line(run.iter().flatten().flatten().copied().collect(), Stroke::new(1.8, *colour))),
        );
    }
    painter.vline(at(replay.at(), 0.0).x, area.y_range(), Stroke::new(1.5, theme::TEXT));
    if let Some(pointer) = response.interact_pointer_pos() {
        cinema.seek(remap(area.x_range().clamp(pointer.x), area.x_range(), 0.0..=end as f32).round() as usize);
    }
}
