//! The GM's window. Panels are plain functions of a `Game` and a `Desk`, and every click becomes a command.

mod actions;
mod ahead;
mod autopilot;
mod build;
mod camera;
mod card;
mod card_actions;
mod card_numbers;
mod completion;
mod desk;
mod dive;
mod drag;
mod editor;
mod errands;
mod forms;
mod granting;
mod guide;
mod help;
mod house_rules;
mod jobs;
mod library;
mod log;
mod new_scene;
mod order;
mod paste;
mod play;
mod question;
mod rehearsal;
mod replay;
mod sea;
mod secrets;
mod segments;
mod session;
mod shared;
mod start;
mod stroke;
mod table;
mod timer;
mod tooltip;
mod top_bar;
mod widgets;

use std::time::Duration;

pub use actions::Action;
use bevy_egui::egui;
use desk::{Desk, Mode, Side};
use errands::{Errand, Purpose};
pub use play::Layout;
use session::Session;
pub use shared::Shared;
pub use table::Display;

use crate::board::{Calibration, Look, Shot, theme};
use crate::files::Home;
use crate::files::journal::Keeping;
use crate::game::{Game, Reply};

/// Everything in the GM's window.
pub struct Console {
    pub shared: Shared,
    /// The requests of this frame and what came of them, for whoever wants them.
    pub transcript: Vec<(String, Reply)>,
    session: Option<Session>,
    /// `Some` while the start screen is up.
    start: Option<start::StartScreen>,
    new_scene: Option<new_scene::NewScene>,
    paste: Option<paste::Paste>,
    jobs: jobs::Jobs,
    pending: Vec<Action>,
    seed: Option<u64>,
    /// The GM has been told that leaving would lose the fight.
    is_warned: bool,
    /// A field has the keyboard, so a letter that strays to another window is no shortcut.
    is_typing: bool,
}

impl Console {
    /// On the start screen. With no home, nothing is read from the disk or kept on it, and no file dialog opens.
    pub fn new(home: Option<Home>, seed: Option<u64>) -> Self {
        let (shared, problems) = Shared::new(home);
        let mut console = Self {
            start: Some(start::StartScreen::new(&shared)),
            shared,
            transcript: Vec::new(),
            session: None,
            new_scene: None,
            paste: None,
            jobs: jobs::Jobs::default(),
            pending: Vec::new(),
            seed,
            is_warned: false,
            is_typing: false,
        };
        console.report((!problems.0.is_empty()).then_some(problems).map_or(Ok(()), Err));
        console
    }

    /// Plays a game that comes from no file.
    pub fn playing(game: Game) -> Self {
        let mut console = Self::new(None, None);
        console.begin(Session::new(game, None));
        console
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rand::random)
    }

    fn begin(&mut self, session: Session) {
        let problem = self.start.take().and_then(|start| start.problem);
        if let Some(mut old) = self.session.replace(session) {
            old.game.close(Duration::from_millis(200));
        }
        problem.into_iter().for_each(|problem| self.complain(problem));
        let projector = &mut self.shared.projector;
        (projector.look, projector.level, projector.screening, self.new_scene) =
            (Look::Map, Default::default(), None, None);
    }

    fn complain(&mut self, problem: String) {
        match (&mut self.start, &mut self.session) {
            (Some(start), _) => start.problem = Some(problem),
            (None, Some(session)) => session.desk.tell(problem),
            (None, None) => {}
        }
    }

    fn report(&mut self, outcome: Result<(), impl ToString>) {
        outcome.err().into_iter().for_each(|problem| self.complain(problem.to_string()));
    }

    /// If the fight is not safe on the disk, leaving it takes two tries in a row.
    fn agrees_to_leave(&mut self) -> bool {
        let is_safe = self.session.as_mut().is_none_or(|session| {
            session.game.settle(Duration::from_secs(2)).is_none_or(|keeping| keeping == Keeping::Written)
        });
        if !is_safe && !self.is_warned {
            self.complain("this fight could not be written to the disk, and would be lost; do that again to leave it all the same".into());
        }
        std::mem::replace(&mut self.is_warned, !is_safe) || is_safe
    }

    pub fn agrees_to_quit(&mut self) -> bool {
        let agrees = self.agrees_to_leave();
        if let Some(session) = self.session.as_mut().filter(|_| agrees) {
            session.game.close(Duration::from_secs(2));
        }
        agrees
    }

    /// Whether frames must keep coming with no input.
    pub fn is_moving(&self) -> bool {
        self.shared.settings.motion || self.jobs.is_busy()
    }

    /// Takes a key that was pressed in another window.
    pub fn hear(&mut self, key: &egui::Event) {
        self.pending.extend(Action::of(key).filter(|_| !self.is_typing));
    }

    /// Draws one frame of the players' picture, and gives the sea to draw under it.
    pub fn show_table(&mut self, ctx: &egui::Context, seconds: f64) -> Option<Shot> {
        table::show(ctx, &mut self.shared, self.session.as_mut(), seconds)
    }

    /// Draws one frame, and gives the sea to draw under it.
    pub fn show(&mut self, ctx: &egui::Context, seconds: f64) -> Option<Shot> {
        let scale = self.shared.scale();
        theme::scale_to(ctx, |size| (size.y / theme::GM_HEIGHT).min(size.x / theme::GM_HEIGHT / 1.4).max(1.0) * scale);
        let is_playing = self.start.is_none() && self.new_scene.is_none();
        // A question takes every key, and a form takes the two that close it.
        let closes = ctx.input(|input| input.key_pressed(egui::Key::Enter) || input.key_pressed(egui::Key::Escape));
        let is_asking = |session: &Session| session.game.form().is_some() || (closes && session.desk.form.is_some());
        if !(is_playing && self.session.as_ref().is_some_and(is_asking)) {
            self.pending.extend(Action::pressed(ctx));
        }
        for action in std::mem::take(&mut self.pending) {
            self.perform(action);
        }
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
        let mut ui = egui::Ui::new(ctx.clone(), "console".into(), builder);
        let shot = match (&mut self.new_scene, &mut self.start, &mut self.session) {
            (Some(new_scene), ..) => new_scene.show(&mut ui, &mut self.shared, seconds),
            (_, Some(start), session) => start.show(&mut ui, &mut self.shared, session.as_ref(), seconds),
            (.., Some(session)) => Some(play::show(&mut ui, session, &mut self.shared, seconds)),
            _ => None,
        };
        table::setup::show(ctx, &mut self.shared);
        if is_playing && !self.is_typing && self.paste.is_none() {
            self.paste = paste::Paste::from_clipboard(ctx);
        }
        self.paste.take_if(|paste| !paste.show(ctx, &mut self.shared, self.session.is_some()));
        self.jobs.show(ctx, &mut self.shared.errands);
        self.is_typing = ctx.egui_wants_keyboard_input();
        if self.finish_frame() {
            ctx.request_repaint();
        }
        if !ctx.input(|input| input.pointer.any_down()) {
            self.note_table_spot();
            let outcome = self.shared.store_settings();
            self.report(outcome);
        }
        shot
    }

    fn note_table_spot(&mut self) {
        let Some(Session { game, desk, .. }) = &self.session else { return };
        // TOML holds only text.
        let recording = game.recording_path().filter(|path| path.to_str().is_some());
        if let Some((recording, placement)) = recording.zip(desk.viewport.placement()) {
            let is_open = self.shared.projector.is_open;
            self.shared.settings.table = Some(shared::TableSpot { recording: recording.into(), is_open, placement });
        }
    }

    /// Carries out what the frame's clicks asked for, and gives whether there was anything.
    fn finish_frame(&mut self) -> bool {
        let errands = std::mem::take(&mut self.shared.errands);
        let mut was_busy = !errands.is_empty();
        for errand in errands {
            let outcome = self.run(errand);
            self.report(outcome);
        }
        if let Some(session) = &mut self.session {
            self.pending.append(&mut session.desk.actions);
            was_busy |= !session.desk.outbox.is_empty();
            self.is_warned &= session.desk.outbox.is_empty();
            self.transcript.extend(session.send_outbox(&self.shared));
        }
        was_busy || !self.pending.is_empty()
    }

    fn perform(&mut self, action: Action) {
        let (calibration, scale) = (self.shared.calibration(), self.shared.scale());
        let Shared { settings, projector, errands, .. } = &mut self.shared;
        match action {
            Action::Motion => settings.motion ^= true,
            Action::Larger => settings.scale = scale + 0.125,
            Action::Smaller => settings.scale = scale - 0.125,
            Action::Table => projector.is_open ^= true,
            Action::TableSetup => (projector.setup, projector.is_open) = (Some(Default::default()), true),
            Action::TableFullScreen => {
                let full_screen = !(calibration.full_screen && projector.is_open);
                projector.is_open = true;
                self.shared.calibrate(Calibration { full_screen, ..calibration });
            }
            Action::Blackout => projector.is_black ^= true,
            Action::Freeze => projector.is_frozen ^= true,
            Action::Overview => {
                projector.look = match projector.look {
                    Look::Map => Look::Overview,
                    Look::Overview => Look::Slanted,
                    _ => Look::Map,
                }
            }
            Action::Scenes => (self.start, self.new_scene) = (Some(start::StartScreen::new(&self.shared)), None),
            Action::NewScene | Action::QuickFight => {
                self.new_scene = Some(new_scene::NewScene::new(action == Action::QuickFight, self.seed()))
            }
            Action::Open => errands.push(Errand::Pick(Purpose::Open)),
            Action::Guide => errands.push(Errand::Guide),
            Action::Paste => self.paste = Some(paste::Paste::default()),
            Action::CommandBar if self.new_scene.is_some() => {
                self.new_scene.iter_mut().for_each(new_scene::NewScene::accept)
            }
            Action::Cancel if self.new_scene.is_some() => self.new_scene = None,
            Action::Cancel if self.start.is_some() && self.session.is_some() => self.start = None,
            _ => {
                if let Some(session) =
                    self.session.as_mut().filter(|_| self.start.is_none() && self.new_scene.is_none())
                {
                    session.perform(&mut self.shared, action);
                    self.transcript.extend(session.send_outbox(&self.shared));
                }
            }
        }
    }
}
