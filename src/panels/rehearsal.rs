//! The report of a rehearsal: who wins, how long it takes, and who falls to what.

use bevy_egui::egui::{self, Align2, Color32, Rect, RichText, ScrollArea, Sense, Stroke, Ui, vec2};

use super::widgets::{dialog, heading, muted};
use crate::battle::{Refusal, Request, Scene};
use crate::board::{paint, theme};
use crate::foresight::{self, CreatureReport, Report};
use crate::game::Game;
use crate::view::{capitalised, counted};

pub const RUNS: u32 = 200;
const WIDTH: f32 = 560.0;
const CAUSES: [(&str, Color32); 4] =
    [("wounds", theme::DANGER), ("drowning", theme::AIR), ("pressure", theme::CUE), ("cold", theme::ICE)];

pub struct Rehearsal {
    pub scene: Scene,
    pub report: Report,
}

impl Rehearsal {
    /// One of its runs, played out again.
    pub fn run(&self, seed: u64) -> Result<Game, Refusal> {
        let mut game = Game::new(&self.scene, seed)?;
        for command in foresight::commands_of_run(&self.scene, seed)? {
            game.send(&Request::Do(command))?;
        }
        Ok(game)
    }

    /// Gives whether it is still open, and the seed of any run that the GM wants to watch.
    pub fn show(&self, ctx: &egui::Context) -> (bool, Option<u64>) {
        let (report, mut watched) = (&self.report, None);
        let is_open = dialog(ctx, &format!("Rehearsal: {}", counted(report.runs, "run")), |ui| {
            ui.set_width(WIDTH);
            let height = (ctx.viewport_rect().height() - 200.0).max(120.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                wins(ui, report);
                lengths(ui, report);
                falls(ui, report);
                ui.add_space(6.0);
                for unused in &report.unused {
                    ui.label(muted(format!("Not used by {}: {}.", unused.creature, unused.abilities.join(", "))));
                }
                ui.label(muted(report.caveat));
            });
            ui.horizontal(|ui| {
                for (label, seed) in
                    [("Watch a typical run", report.typical_seed), ("Watch the worst", report.worst_seed)]
                {
                    watched = ui.button(label).clicked().then_some(seed).or(watched);
                }
            });
        });
        (is_open, watched)
    }
}

/// A label, a bar of shares laid end to end, and a figure. Gives the bar's track.
fn bar(ui: &mut Ui, label: &str, shares: &[(f32, Color32)], figure: String) -> Rect {
    let (row, _) = ui.allocate_exact_size(vec2(WIDTH - theme::MARGIN, 18.0), Sense::hover());
    let (track, painter) =
        (row.with_min_x(row.left() + 140.0).with_max_x(row.right() - 130.0).shrink(2.0), ui.painter());
    paint::line_of_text(
        painter,
        (row.left_center(), Align2::LEFT_CENTER),
        label,
        theme::regular(13.0),
        theme::TEXT,
        134.0,
    );
    painter.rect_filled(track, 2, theme::TRACK);
    shares.iter().fold(track.left(), |left, &(share, colour)| {
        let right = left + track.width() * share;
        painter.rect_filled(Rect::from_x_y_ranges(left..=right, track.y_range()), 0, colour);
        right
    });
    painter.text(row.right_center(), Align2::RIGHT_CENTER, figure, theme::regular(12.5), theme::MUTED);
    track
}

fn wins(ui: &mut Ui, report: &Report) {
    heading(ui, "WHO WINS");
    for side in &report.sides {
        let (share, margin) = (side.percent as f32 / 100.0, side.margin as f32 / 100.0);
        let colour = if side.side == "party" { theme::ACCENT } else { theme::DANGER };
        let track =
            bar(ui, &capitalised(&side.side), &[(share, colour)], format!("{:.0}% ± {:.0}", side.percent, side.margin));
        let [low, high] =
            [share - margin, share + margin].map(|share| track.left() + track.width() * share.clamp(0.0, 1.0));
        ui.painter().hline(low..=high, track.center().y, Stroke::new(2.0, theme::TEXT));
    }
    if report.draws > 0 {
        bar(ui, "Undecided", &[(report.draws as f32 / report.runs as f32, theme::FAINT)], report.share(report.draws));
    }
}

fn lengths(ui: &mut Ui, report: &Report) {
    heading(ui, format!("HOW LONG · usually {}", counted(report.rounds.median, "round")));
    let counts = &report.rounds.histogram;
    let (plot, _) = ui.allocate_exact_size(vec2(WIDTH - theme::MARGIN, 76.0), Sense::hover());
    let (most, width) = (counts.iter().copied().fold(1, u32::max), plot.width() / counts.len().max(10) as f32);
    for (nth, &count) in counts.iter().enumerate() {
        let (left, foot) = (plot.left() + width * nth as f32, plot.bottom() - 14.0);
        let top = foot - (foot - plot.top()) * count as f32 / most as f32;
        ui.painter().rect_filled(Rect::from_x_y_ranges(left..=left + width - 2.0, top..=foot), 1, theme::AIR);
        if width > 20.0 || (nth + 1) % 5 == 0 {
            let at = egui::pos2(left + width / 2.0, plot.bottom());
            ui.painter().text(at, Align2::CENTER_BOTTOM, nth + 1, theme::regular(10.5), theme::MUTED);
        }
    }
}

fn falls(ui: &mut Ui, report: &Report) {
    ui.horizontal(|ui| {
        heading(ui, "WHO FALLS, TO");
        CAUSES
            .into_iter()
            .for_each(|(cause, colour)| _ = ui.label(RichText::new(cause).font(theme::bold(11.0)).color(colour)));
    });
    for CreatureReport { name, falls, deaths, wounds, drowning, pressure, cold, .. } in &report.creatures {
        let runs = [wounds, drowning, pressure, cold].into_iter().zip(CAUSES);
        let shares: Vec<_> = runs.map(|(&runs, (_, colour))| (runs as f32 / report.runs as f32, colour)).collect();
        bar(ui, name, &shares, format!("{}, dies {}", report.share(*falls), report.share(*deaths)));
    }
}
