//! The start screen: fights to resume, the bundled scenes and recent files, with a live picture of one.

use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Color32, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};

use super::errands::Errand;
use super::widgets::{self, floating, heading, muted, region, share_of_row};
use super::{Action, Mode, Session, Shared, camera};
use crate::board::{Shot, art, paint, theme};
use crate::files::{Kept, bundled};
use crate::game::Game;
use crate::view::{Board, PlayerView};

const LIST_WIDTH: f32 = 600.0;
const MOST_KEPT: usize = 6;

pub struct StartScreen {
    pub problem: Option<String>,
    /// The open scene's party goes on to the next one as it is.
    pub brings_party: bool,
    kept: Vec<Kept>,
    /// Which bundled scene is pictured, and its board once that has been set up.
    shown: (usize, Option<Arc<Board>>),
}

impl StartScreen {
    pub fn new(shared: &Shared) -> Self {
        Self {
            problem: None,
            brings_party: false,
            kept: shared.home.iter().flat_map(|home| home.kept(MOST_KEPT)).collect(),
            shown: (0, None),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, session: Option<&Session>, seconds: f64) -> Option<Shot> {
        let screen = ui.max_rect();
        let (list, picture) = screen.split_left_right_at_x(screen.left() + LIST_WIDTH.min(screen.width() * 0.6));
        let asked = shared.errands.len();
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(&mut region(ui, "scenes", list.shrink2(vec2(28.0, 20.0))), |ui| self.list(ui, shared, session));
        self.problem.take_if(|_| shared.errands.len() > asked);
        let scene = &bundled::SCENES[self.shown.0];
        floating(ui.ctx(), "pitch", (picture.center_bottom() - vec2(0.0, 24.0), Align2::CENTER_BOTTOM), |ui| {
            ui.set_max_width((picture.width() - 80.0).max(80.0));
            ui.label(RichText::new(scene.pitch).size(15.0).color(theme::TEXT));
        });
        if self.shown.1.is_none() {
            let game = Game::open(Path::new(scene.key), 0).ok()?.game;
            self.shown.1 = Some(PlayerView::all_revealed(&game.gm_view().board, None).board().clone());
        }
        Some(camera::showcase(
            ui,
            picture,
            self.shown.1.as_ref()?,
            if shared.settings.motion { seconds } else { 0.0 },
            true,
        ))
    }

    fn list(&mut self, ui: &mut Ui, shared: &mut Shared, session: Option<&Session>) {
        ui.label(RichText::new("Fathom").font(theme::bold(34.0)).color(theme::TEXT));
        ui.label(RichText::new("The battle board that keeps the water's rules.").size(15.0).color(theme::MUTED));
        self.problem.iter().for_each(|problem| _ = ui.label(muted(problem).color(theme::WARNING)));
        if let Some(session) = session {
            shared.errands.extend(
                widgets::main_button(ui, &format!("Back to {:.40}", session.game.name()), "Esc")
                    .clicked()
                    .then_some(Errand::Act(Action::Cancel)),
            );
            ui.checkbox(
                &mut self.brings_party,
                "Take its party to the next scene, with their wounds, air and adaptation",
            );
        } else if let Some(kept) = self.kept.first().filter(|kept| kept.was_cut_off) {
            let label = format!("Resume {:.30}, cut off {}", kept.name, kept.when);
            shared.errands.extend(
                widgets::main_button(ui, &label, "").clicked().then(|| Errand::Open(kept.path.clone(), Mode::Play)),
            );
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 4);
            for action in [Action::QuickFight, Action::NewScene, Action::Open, Action::Guide] {
                let button =
                    ui.add_sized([width, 36.0], egui::Button::new(action.label())).on_hover_text(action.hint(ui.ctx()));
                shared.errands.extend(button.clicked().then_some(Errand::Act(action)));
            }
        });
        heading(ui, "READY TO PLAY");
        for (row, scenes) in bundled::SCENES.chunks(4).enumerate() {
            ui.horizontal(|ui| {
                let width = share_of_row(ui, 4);
                scenes.iter().enumerate().for_each(|(nth, scene)| self.tile(ui, width, (row * 4 + nth, scene), shared));
            });
        }
        self.files(ui, shared);
    }

    fn tile(&mut self, ui: &mut Ui, width: f32, (index, scene): (usize, &bundled::Bundled), shared: &mut Shared) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(width.max(1.0), width.max(1.0) * 0.5625 + 26.0), Sense::click());
        let picture = rect.with_max_y(rect.bottom() - 26.0);
        ui.painter().rect_filled(rect, 3, if self.shown.0 == index { theme::CARD_CHOSEN } else { theme::CARD });
        if let Some(texture) = art::thumbnail(ui.ctx(), scene.key, scene.thumbnail) {
            paint::picture(ui.painter(), texture, picture, Color32::WHITE);
        }
        paint::line_of_text(
            ui.painter(),
            (picture.center_bottom() + vec2(0.0, 13.0), Align2::CENTER_CENTER),
            scene.title,
            theme::bold(12.5),
            theme::TEXT,
            width - 8.0,
        );
        if response.hovered() {
            ui.painter().rect_stroke(rect, 3, Stroke::new(1.5, theme::ACCENT), StrokeKind::Inside);
            if self.shown.0 != index {
                self.shown = (index, None);
            }
        }
        shared.errands.extend(response.clicked().then(|| Errand::Open(scene.key.into(), Mode::Play)));
    }

    fn files(&self, ui: &mut Ui, shared: &mut Shared) {
        let entry = |ui: &mut Ui, name: &str, detail: &str, buttons: &[&str]| {
            let (rect, _) = widgets::card(ui, 34.0, Sense::hover(), false);
            let mut right = widgets::row(ui, detail, rect.shrink(4.0), egui::Align::Max);
            let clicked = buttons
                .iter()
                .map(|label| right.button(*label).clicked())
                .collect::<Vec<_>>()
                .iter()
                .position(|&is| is);
            let room = right.min_rect().left() - rect.left() - 24.0;
            let name = paint::line_of_text(
                ui.painter(),
                (rect.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER),
                name,
                theme::bold(13.5),
                theme::TEXT,
                room * 0.6,
            );
            paint::line_of_text(
                ui.painter(),
                (name.right_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER),
                detail,
                theme::regular(12.0),
                theme::MUTED,
                room - name.width() - 10.0,
            );
            clicked
        };
        if !self.kept.is_empty() {
            heading(ui, "RECORDED FIGHTS");
        }
        for kept in &self.kept {
            let clicked = ui.push_id(&kept.path, |ui| entry(ui, &kept.name, &kept.when, &["Resume", "Replay"])).inner;
            shared.errands.extend(clicked.map(|nth| Errand::Open(kept.path.clone(), [Mode::Play, Mode::Replay][nth])));
        }
        heading(ui, "YOUR SCENES");
        for path in &shared.settings.recent {
            let (name, folder) = (
                path.file_stem().unwrap_or_default().to_string_lossy(),
                path.parent().unwrap_or(path).to_string_lossy(),
            );
            let clicked = ui.push_id(path, |ui| entry(ui, &name, &folder, &["Play", "Build"])).inner;
            shared.errands.extend(clicked.map(|nth| Errand::Open(path.clone(), [Mode::Play, Mode::Build][nth])));
        }
        ui.label(muted("Drop a scene, a recording, a map, a picture or a text of stat blocks on this window."));
    }
}
