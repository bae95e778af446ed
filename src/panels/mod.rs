//! The GM's window. Panels are plain functions of a `Game` and a `Desk`, and every click becomes a command.

mod actions;
mod card;
mod card_actions;
mod card_numbers;
mod desk;
mod drag;
mod forms;
mod help;
mod log;
mod order;
mod play;
mod question;
mod sea;
mod start;
mod timer;
mod tooltip;
mod top_bar;
mod widgets;

use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui;

pub use actions::Action;
use desk::Desk;
pub use play::Layout;

use crate::battle::{Command, Request};
use crate::board::{Direction, Shot, theme};
use crate::files::{self, bundled};
use crate::game::{Game, Reply};
use crate::view::PlayerView;

/// An open scene. It stays open, with its history, while the GM looks at another.
struct Session {
    game: Game,
    desk: Desk,
    /// The file or bundled name that it came from.
    source: String,
}

/// The GM's choices that outlast any one scene.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub motion: bool,
    pub table_is_open: bool,
    pub table_is_full_screen: bool,
}

/// Everything in the GM's window.
pub struct Console {
    pub settings: Settings,
    /// The requests of this frame and what came of them, for whoever wants them.
    pub transcript: Vec<(String, Reply)>,
    sessions: Vec<Session>,
    playing: Option<usize>,
    /// `Some` while the start screen is up.
    start: Option<start::StartScreen>,
    pending: Vec<Action>,
    seed: Option<u64>,
    is_quit_doubted: bool,
}

impl Console {
    /// Opens on `first`, with the name of its source, or else on the start screen.
    pub fn new(first: Option<(Game, String)>, seed: Option<u64>) -> Self {
        let settings = Settings { motion: true, table_is_open: false, table_is_full_screen: false };
        let start = Some(start::StartScreen::default());
        let mut console = Self {
            settings,
            transcript: Vec::new(),
            sessions: Vec::new(),
            playing: None,
            start,
            pending: Vec::new(),
            seed,
            is_quit_doubted: false,
        };
        if let Some((game, source)) = first {
            console.sessions.push(Session { game: game.asking(), desk: Desk::default(), source });
            console.play(0);
        }
        for scene in &bundled::SCENES {
            if let Err(problem) = console.load(scene.key) {
                console.complain(problem);
            }
        }
        console
    }

    fn new_session(&self, source: &str) -> Result<Session, String> {
        let scene = files::open_scene(Path::new(source)).map_err(|problems| problems.to_string())?.scene;
        let game = Game::new(&scene, self.seed.unwrap_or_else(rand::random)).map_err(|refusal| refusal.reason)?;
        Ok(Session { game: game.asking(), desk: Desk::default(), source: source.into() })
    }

    /// The index of the session for this source, which is opened unless it is open already.
    fn load(&mut self, source: &str) -> Result<usize, String> {
        let Some(index) = self.sessions.iter().position(|session| session.source == source) else {
            self.sessions.push(self.new_session(source)?);
            return Ok(self.sessions.len() - 1);
        };
        Ok(index)
    }

    /// Reads a session's scene afresh, which drops its history.
    fn restart(&mut self, index: usize) {
        match self.new_session(&self.sessions[index].source) {
            Ok(session) => self.sessions[index] = session,
            Err(problem) => self.complain(problem),
        }
    }

    pub fn open(&mut self, path: &Path) {
        match self.load(&path.to_string_lossy()) {
            Ok(index) if self.sessions[index].game.next_undo().is_none() => {
                self.restart(index);
                self.play(index);
            }
            Ok(index) => self.play(index),
            Err(problem) => self.complain(problem),
        }
    }

    fn complain(&mut self, problem: String) {
        match (&mut self.start, self.playing) {
            (Some(start), _) => start.problem = Some(problem),
            (None, Some(index)) => self.sessions[index].desk.tell(problem),
            (None, None) => {}
        }
    }

    fn play(&mut self, index: usize) {
        (self.playing, self.start) = (Some(index), None);
    }

    /// Closing drops every fight, so with one under way it takes two tries in a row.
    pub fn agrees_to_quit(&mut self) -> bool {
        let has_fight = self.sessions.iter().any(|session| session.game.gm_view().board.round.is_some());
        if has_fight && !self.is_quit_doubted {
            self.complain("a fight is under way and would be lost; close the window again to quit".into());
        }
        std::mem::replace(&mut self.is_quit_doubted, true) || !has_fight
    }

    /// What the players' window is to show, and how. `None` before any scene is in play.
    pub fn table(&self, seconds: f64) -> Option<(Arc<PlayerView>, Direction)> {
        let Session { game, desk, .. } = &self.sessions[self.playing?];
        let camera = desk.table_camera;
        Some((game.player_view().clone(), Direction { camera, clock: self.settings.motion.then_some(seconds) }))
    }

    /// Takes the shortcuts pressed in another window, so that they work wherever the focus is.
    pub fn listen_to(&mut self, ctx: &egui::Context) {
        let pressed = Action::pressed(ctx);
        if !pressed.is_empty() {
            ctx.request_repaint();
        }
        self.pending.extend(pressed);
    }

    /// Draws one frame, and gives the sea to draw under it.
    pub fn show(&mut self, ctx: &egui::Context, seconds: f64) -> Option<Shot> {
        theme::scale_to(ctx, |size| (size.y / theme::GM_HEIGHT).min(size.x / theme::GM_HEIGHT / 1.4).max(1.0));
        let clock = self.settings.motion.then_some(seconds);
        // While a question is open, the keys are its own.
        let is_asking =
            self.playing.is_some_and(|index| self.start.is_none() && self.sessions[index].game.form().is_some());
        if !is_asking {
            self.pending.extend(Action::pressed(ctx));
        }
        for action in std::mem::take(&mut self.pending) {
            self.perform(action);
        }
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
        let mut ui = egui::Ui::new(ctx.clone(), "console".into(), builder);
        let Some(index) = self.playing.filter(|_| self.start.is_none()) else {
            return start::show(self, &mut ui, clock);
        };

        let Session { game, desk, .. } = &mut self.sessions[index];
        let shot = play::show(&mut ui, game, desk, self.settings, seconds);
        self.pending.append(&mut desk.actions);
        if !self.pending.is_empty() || !desk.outbox.is_empty() {
            ctx.request_repaint();
        }
        self.send_outbox();
        Some(shot)
    }

    fn perform(&mut self, action: Action) {
        let settings = &mut self.settings;
        match action {
            Action::Motion => settings.motion ^= true,
            Action::Table => settings.table_is_open ^= true,
            Action::TableFullScreen => {
                (settings.table_is_full_screen, settings.table_is_open) = (!settings.table_is_full_screen, true);
            }
            Action::Scenes => self.start = Some(start::StartScreen::on(self.playing.unwrap_or(0))),
            _ => {
                if let Some(index) = self.playing.filter(|_| self.start.is_none()) {
                    let Session { game, desk, .. } = &mut self.sessions[index];
                    desk.perform(game, action);
                    self.send_outbox();
                }
            }
        }
    }

    fn send_outbox(&mut self) {
        let Some(Session { game, desk, .. }) = self.playing.map(|index| &mut self.sessions[index]) else { return };
        for request in std::mem::take(&mut desk.outbox) {
            self.is_quit_doubted = false;
            let before = game.gm_view().clone();
            let result = game.send(&request);
            desk.take_result(
                &result,
                &before,
                game.gm_view(),
                matches!(request, Request::Do(Command::Add { .. } | Command::Copy { .. })),
            );
            self.transcript.push((request.to_string(), result.unwrap_or_else(Reply::from)));
        }
    }
}
