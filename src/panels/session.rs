//! The open scene: its game, the GM's desk, and the file that it is saved to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_egui::egui;

use super::desk::Notice;
use super::errands::{Errand, Purpose};
use super::forms::Form;
use super::rehearsal::Rehearsal;
use super::replay::{Cinema, Screening};
use super::{Action, Desk, Mode, Shared, question};
use crate::battle::{Command, Deed, Id, Pictures, Request, Sheet, Work};
use crate::board::Look;
use crate::files::library::{self, Shelf};
use crate::files::{self, Problems};
use crate::game::{Game, Record, Reply};
use crate::space::Cell;

pub struct Session {
    pub game: Game,
    pub desk: Desk,
    /// The scene's own file, with the text that it was last known to hold.
    pub file: Option<(PathBuf, String)>,
    pub rehearsal: Option<Rehearsal>,
    /// A run of the rehearsal, which Replay shows in place of the game.
    pub watched: Option<Game>,
    /// The last piece of building that the file holds.
    saved: Option<Arc<Record>>,
}

impl Session {
    pub fn new(game: Game, file: Option<PathBuf>) -> Self {
        let file = file.map(|path| (path, game.scene().1.to_owned()));
        Self { game: game.asking(), desk: Desk::new(), file, rehearsal: None, watched: None, saved: None }
    }

    fn last_building(&self) -> Option<&Arc<Record>> {
        self.game.records().iter().rfind(|record| record.changes_setup)
    }

    pub fn has_unsaved_building(&self) -> bool {
        self.last_building().map(Arc::as_ptr) != self.saved.as_ref().map(Arc::as_ptr)
    }

    /// A pack is only a copy, and does not become the scene's file.
    pub fn save(&mut self, path: &Path, is_copy: bool) -> Result<(), Problems> {
        let (scene, source) = self.game.scene();
        let text = files::save_scene(
            &scene,
            path,
            Some(self.file.as_ref().map_or(source, |(_, text)| text)).filter(|text| !text.is_empty()),
        )?;
        if !is_copy {
            (self.file, self.saved) = (Some((path.into(), text)), self.last_building().cloned());
        }
        self.desk.say(format!("saved as {}", path.display()));
        Ok(())
    }

    /// The report gives way while one of its runs is watched, and comes back after.
    pub fn show_rehearsal(&mut self, ctx: &egui::Context) {
        self.watched.take_if(|_| self.desk.mode != Mode::Replay);
        let Some(rehearsal) = self.rehearsal.as_ref().filter(|_| self.watched.is_none()) else { return };
        let (is_open, seed) = rehearsal.show(ctx);
        match seed.map(|seed| rehearsal.run(seed)) {
            Some(Ok(run)) => {
                self.desk.enter(&run, Mode::Replay);
                self.desk.cinema.insert(Cinema::new(&run)).play_or_pause();
                self.desk.say("this is a rehearsal; F2 goes back to your scene");
                self.watched = Some(run);
            }
            Some(Err(refusal)) => self.desk.tell(refusal.reason),
            None => _ = self.rehearsal.take_if(|_| !is_open),
        }
    }

    pub fn perform(&mut self, shared: &mut Shared, action: Action) {
        let Self { game, desk, file, watched, .. } = self;
        let game = watched.as_mut().unwrap_or(game);
        match action {
            Action::Rehearse => shared.errands.push(Errand::Rehearse),
            Action::Save => match file {
                // Someone has edited it by hand since, and that must not be lost.
                Some((path, text))
                    if path.exists() && !files::open_scene(path).is_ok_and(|loaded| loaded.text == *text) =>
                {
                    desk.tell(format!("{} has changed on the disk; use Save as, or open it again", path.display()));
                }
                Some((path, _)) => shared.errands.push(Errand::Picked(Purpose::SaveAs, path.clone())),
                None => shared.errands.push(Errand::Pick(Purpose::SaveAs)),
            },
            Action::SaveAs => shared.errands.push(Errand::Pick(Purpose::SaveAs)),
            Action::Pack => shared.errands.push(Errand::Pick(Purpose::Pack)),
            Action::KeepParty => shared.errands.push(Errand::Shelve(Shelf::Party, game.party())),
            Action::BringParty if shared.party.is_empty() => desk.tell("no party has been kept yet".into()),
            Action::BringParty => self.bring(shared, &shared.party, None),
            Action::Bookmark => {
                let (at, caption) = (
                    desk.cinema.as_ref().map_or(game.records().len(), |cinema| cinema.at()),
                    game.player_view().caption(),
                );
                let caption = caption.filter(|_| desk.cinema.is_none()).unwrap_or_default().to_owned();
                game.bookmark(at, Some(caption));
                desk.say("bookmarked");
            }
            Action::TableCamera => {
                let own = desk.rig.filter(|_| !matches!(shared.projector.look, Look::Camera(..)));
                shared.projector.look = own.map_or(Look::Map, |rig| Look::Camera(rig, desk.board_height));
            }
            Action::LastRound if !shared.projector.is_open => {
                desk.tell("the players' window is not open; T opens it".into())
            }
            Action::LastRound if game.is_table_held() => desk.tell("a roll is being held back; S shows it".into()),
            Action::LastRound => {
                shared.projector.screening =
                    shared.projector.screening.is_none().then(|| Screening::of_last_round(game))
            }
            _ => desk.perform(game, action),
        }
    }

    /// Puts these in place of the scene's party, where that was unless told where.
    pub fn bring(&mut self, shared: &Shared, party: &[Sheet], at: Option<Cell>) {
        let battle = self.game.battle();
        let old: Vec<Id> = battle.creatures().into_iter().filter(|&who| battle.sheet(who).side.is_party()).collect();
        let at = at.or(old.first().map(|&who| battle.body(who).cell)).unwrap_or_else(|| self.game.middle());
        let leaving = old.iter().map(|&who| Command::Remove { who: battle.sheet(who).id.clone() });
        let commands: Vec<Command> =
            leaving.chain(party.iter().flat_map(|sheet| summoning(shared, sheet, 1, at))).collect();
        self.desk.send_all(commands);
    }

    /// The first creature that the command needs the numbers of, and that has none yet.
    fn sketch_in(&self, command: &Command) -> Option<Arc<Sheet>> {
        let words: Vec<&str> = match command {
            Command::Attack { who, target, .. } => vec![who, target],
            Command::Damage { who, .. } => vec![who],
            Command::Deed { deed: Deed::Speak | Deed::Step(_) | Deed::Run(_) | Deed::Withdraw(_), .. } => Vec::new(),
            Command::Deed { line, .. } => line.split_whitespace().skip(1).take(2).collect(),
            Command::Anyway(inner) => return self.sketch_in(inner),
            _ => Vec::new(),
        };
        let battle = self.game.battle();
        words
            .into_iter()
            .filter_map(|word| battle.named(word).ok())
            .map(|who| battle.sheet(who))
            .find(|sheet| sheet.sketch)
            .cloned()
    }

    fn any_sketch(&self) -> Option<Arc<Sheet>> {
        let battle = self.game.battle();
        battle.sheets().find(|sheet| sheet.sketch).cloned()
    }

    pub fn send_outbox(&mut self, shared: &Shared) -> Vec<(String, Reply)> {
        let mut transcript = Vec::new();
        for request in std::mem::take(&mut self.desk.outbox) {
            let request = match request {
                Request::Call { count, name } => {
                    let sheet = self.game.called(&shared.library, count, &name);
                    let at = self.desk.cursor.unwrap_or_else(|| self.game.place_for(&sheet));
                    Command::all(summoning(shared, &sheet, count, at)).map_or(Request::Skip, Request::Do)
                }
                other => other,
            };
            if self.game.form().is_some() && matches!(request, Request::Do(_) | Request::Autopilot | Request::Redo) {
                // It would drop the command that is waiting, which only the GM may choose to do.
                let anyway = if let Request::Do(command) = request { Some(command) } else { None };
                self.desk.notice = Some(Notice { text: question::WAITING.into(), is_refusal: true, anyway });
                continue;
            }
            let request = match request {
                Request::Do(command) if self.desk.mode == Mode::Build => Request::Do(command.built()),
                Request::Do(command) => match self.sketch_in(&command) {
                    Some(sheet) => {
                        self.desk.form = Some(Form::numbers(sheet.name(), Request::Do(command)));
                        continue;
                    }
                    None => Request::Do(command),
                },
                Request::Autopilot if let Some(sheet) = self.any_sketch() => {
                    self.desk.form = Some(Form::numbers(sheet.name(), Request::Autopilot));
                    continue;
                }
                other => other,
            };
            // Replay only looks, and what it shows must stay the fight's own past.
            self.desk.enter(&self.game, if self.desk.mode == Mode::Replay { Mode::Play } else { self.desk.mode });
            let before = self.game.gm_view().clone();
            let undone = self.game.next_undo().filter(|_| request == Request::Undo && self.game.form().is_none());
            let undone = undone.map(|command| format!("undone: {command:.80}"));
            let result = self.game.send(&request);
            self.desk.take_result(
                &result,
                &before,
                self.game.gm_view(),
                !matches!(request, Request::Undo | Request::Redo),
            );
            undone.into_iter().for_each(|text| self.desk.say(text));
            transcript.push((request.to_string(), result.unwrap_or_else(Reply::from)));
        }
        transcript
    }

    pub fn pictures(&self) -> &Pictures {
        self.game.battle().get(Id::SCENE)
    }
}

/// Adds so many of a creature, and its picture if the last scene or the GM's folder has that.
pub fn summoning(shared: &Shared, sheet: &Sheet, count: u32, near: Cell) -> Vec<Command> {
    let brought =
        sheet.picture.as_ref().and_then(|name| Some((name.clone(), shared.last_pictures.0.get(name)?.clone())));
    let picture = brought.or_else(|| library::shelved_picture(shared.home.as_ref()?, sheet));
    let picture = picture.map(|(name, bytes)| Command::Work(Work::Picture { name, bytes: Some(bytes) }));
    picture.into_iter().chain([Command::summon(sheet, count, near)]).collect()
}
