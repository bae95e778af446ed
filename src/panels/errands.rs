//! What the window does with files: opening, importing, saving and shelving.

use std::error::Error;
use std::path::{Path, PathBuf};

use super::jobs::ExportOrder;
use super::paste::Paste;
use super::rehearsal::{self, Rehearsal};
use super::session::summoning;
use super::{Action, Console, Mode, Session, Side, guide};
use crate::battle::{Command, Scene, Sheet, Work};
use crate::board::Viewport;
use crate::files::import::{self, FileKind};
use crate::files::library::Shelf;
use crate::files::{self, Problems, bundled, recording};
use crate::foresight;
use crate::game::{Game, Opened};
use crate::space::{Cell, Feet, MapShape, Outline, Span, Tops};
use crate::view::counted;

/// What a file is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    SaveAs,
    Pack,
    Backdrop,
    /// A greyscale picture, from white to black.
    Depths(Span),
    /// For the creature with this id.
    Portrait(String),
    Export(ExportOrder),
    /// A rule set, to use or to save.
    Rules,
    SaveRules,
}

/// The file that a game was opened from, and how it is to be shown first.
pub struct Arrival {
    pub opened: Opened,
    pub path: Option<PathBuf>,
    pub mode: Mode,
}

pub enum Errand {
    Act(Action),
    Pick(Purpose),
    Picked(Purpose, PathBuf),
    /// A scene, a recording or a map.
    Open(PathBuf, Mode),
    Arrive(Box<Arrival>),
    /// With the party's place. A quick fight goes straight to the table.
    Generated(Box<Scene>, [Cell; 2], bool),
    Shelve(Shelf, Vec<Sheet>),
    Summon(Vec<Sheet>),
    Send(Vec<Command>),
    Guide,
    Rehearse,
    Rehearsed(Box<Rehearsal>),
    Say(String),
    Complain(String),
}

const IMPORTED_FLOOR: Feet = Feet(40);

fn arrival(path: PathBuf, mode: Mode, seed: u64) -> Result<Arrival, Problems> {
    if !matches!(FileKind::of(&path), FileKind::Map | FileKind::Picture) {
        return Ok(Arrival { opened: Game::open(&path, seed)?, path: Some(path), mode });
    }
    let loaded = import::read_map(&path, import::USUAL_WIDTH, IMPORTED_FLOOR.cells(), Tops::Pointy)?;
    let game = Game::new(&loaded.scene, seed)
        .map_err(|refusal| Problems::one(&path.display().to_string(), None, refusal.reason))?;
    Ok(Arrival {
        opened: Opened { game, warnings: loaded.warnings, is_recording: false },
        path: None,
        mode: Mode::Build,
    })
}

/// A quick fight in the deep takes it that the party came down in stages, since it would be crushed otherwise.
fn adapted(sheet: Sheet, at: Cell) -> Sheet {
    const EITHER_WAY: Feet = Feet(50);
    let band = Span::new(at.layer - EITHER_WAY.cells(), at.layer + EITHER_WAY.cells());
    if band.top > EITHER_WAY.cells() { Sheet { native_depth: Some(band), ..sheet } } else { sheet }
}

fn toml_unless_named(path: PathBuf) -> PathBuf {
    if path.extension().is_some() { path } else { path.with_extension("toml") }
}

pub fn resizing(shape: MapShape) -> Command {
    let (radius, width, height) = match shape.outline {
        Outline::Round { radius } => (Some(radius as u16), None, None),
        Outline::Oblong { width, height } => (None, Some(width as u16), Some(height as u16)),
    };
    Command::Work(Work::Resize { radius, width, height, tops: Some(shape.tops) })
}

/// What a picture is to do in a map of this shape.
fn uses_of_picture(purpose: Purpose, path: &Path, shape: MapShape) -> Result<Vec<Command>, Box<dyn Error>> {
    let picture = files::read_picture(path)?;
    let keep = Command::Work(Work::Picture { name: picture.name.clone(), bytes: Some(picture.bytes.clone()) });
    Ok(match purpose {
        Purpose::Depths(depths) => {
            let floors = import::depths_from(&picture, shape, depths)?
                .into_iter()
                .map(|(hex, layer)| (hex, Feet::of_cells(layer)));
            vec![Command::Work(Work::level(floors))]
        }
        Purpose::Portrait(who) => vec![keep, Command::set(&who, "picture", toml::Value::from(picture.name))],
        _ => {
            let hexes = shape.rows().iter().map(Vec::len).max().unwrap_or(1);
            let (backdrop, _) = import::backdrop_of_width(&picture, Feet::of_cells(hexes as i32), shape.tops)?;
            vec![keep, Command::Work(Work::Backdrop { picture: Some(backdrop) })]
        }
    })
}

impl Console {
    /// For a file that was dropped on the window or picked.
    pub fn open(&mut self, path: &Path) {
        let is_building =
            self.start.is_none() && self.session.as_ref().is_some_and(|session| session.desk.mode == Mode::Build);
        self.shared.errands.push(match FileKind::of(path) {
            FileKind::Picture if is_building => Errand::Picked(Purpose::Backdrop, path.into()),
            _ => Errand::Picked(Purpose::Open, path.into()),
        });
    }

    /// For the command line, which should fail before any window opens.
    pub fn open_now(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        let arrival = arrival(path.into(), Mode::Play, self.seed())?;
        self.run(Errand::Arrive(arrival.into()))
    }

    pub(super) fn run(&mut self, errand: Errand) -> Result<(), Box<dyn Error>> {
        let seed = self.seed();
        match errand {
            Errand::Act(action) => self.pending.push(action),
            Errand::Pick(_) if self.shared.home.is_none() => {
                return Err("no file can be chosen, as this window has no folder of its own".into());
            }
            Errand::Pick(purpose) => self.jobs.pick(
                purpose,
                self.session.as_ref().map(|session| session.game.name()),
                &self.shared.settings.recent,
            )?,
            Errand::Picked(Purpose::Open, path)
                if FileKind::of(&path) == FileKind::Text && !recording::is_recording(&path) =>
            {
                self.paste = Some(Paste::of(files::read_text(&path)?));
            }
            Errand::Picked(Purpose::Open, path) => self.run(Errand::Open(path, Mode::Play))?,
            Errand::Open(path, mode) => {
                self.jobs.spawn("Opening", move |_| Ok(Errand::Arrive(arrival(path, mode, seed)?.into())))
            }
            Errand::Arrive(arrival) => self.arrive(*arrival),
            Errand::Generated(scene, starts, is_quick) => self.begin_generated(&scene, starts, is_quick)?,
            Errand::Guide => {
                self.open_now(Path::new(guide::SCENE))?;
                let opened = self.session.iter_mut().filter(|session| session.game.records().is_empty());
                opened.for_each(|session| session.desk.guide_step = Some(0));
            }
            Errand::Complain(problem) => return Err(problem.into()),
            Errand::Shelve(shelf, sheets) => {
                let (home, said) = (
                    self.shared.home.as_ref().ok_or("there is no folder to keep them in")?,
                    counted(sheets.len() as u32, "creature"),
                );
                shelf.keep(
                    home,
                    sheets,
                    &self.session.as_ref().map(|session| session.pictures().clone()).unwrap_or_default(),
                )?;
                self.shared.read_shelves()?;
                self.run(Errand::Say(format!(
                    "{said} kept {}",
                    if shelf == Shelf::Party { "as your party" } else { "in your library" }
                )))?;
            }
            errand => self.run_in_scene(errand)?,
        }
        Ok(())
    }

    fn run_in_scene(&mut self, errand: Errand) -> Result<(), Box<dyn Error>> {
        let seed = self.seed();
        let Some(session) = &mut self.session else { return Ok(()) };
        match errand {
            Errand::Rehearse => {
                let scene = session.game.scene_to_rehearse();
                self.jobs.spawn("Rehearsing", move |progress| {
                    let report =
                        foresight::simulate_watched(&scene, rehearsal::RUNS, seed, |done| progress.report(done));
                    Ok(Errand::Rehearsed(Rehearsal { report: report.map_err(|refusal| refusal.reason)?, scene }.into()))
                });
            }
            Errand::Rehearsed(rehearsal) => session.rehearsal = Some(*rehearsal),
            Errand::Picked(Purpose::Rules, path) => {
                session.desk.send_all(files::adopting_rule_set(session.game.battle().rules(), &path)?)
            }
            Errand::Picked(Purpose::SaveRules, path) => {
                let path = toml_unless_named(path);
                files::save_rule_set(session.game.battle().rules(), &path)?;
                session.desk.say(format!("the rules are saved as {}", path.display()));
            }
            Errand::Say(text) => session.desk.say(text),
            Errand::Send(commands) => session.desk.send_all(commands),
            Errand::Summon(sheets) => {
                let commands: Vec<_> = sheets
                    .iter()
                    .flat_map(|sheet| summoning(&self.shared, sheet, 1, session.game.place_for(sheet)))
                    .collect();
                session.desk.send_all(commands);
            }
            Errand::Picked(Purpose::Pack, path) => session.save(&path.with_extension("fathom"), true)?,
            Errand::Picked(Purpose::SaveAs, path) => {
                let path = toml_unless_named(path);
                session.save(&path, false)?;
                self.shared.remember(&path);
            }
            Errand::Picked(Purpose::Export(order), path) => {
                self.jobs.export(order, path, session.watched.as_ref().unwrap_or(&session.game).recording())
            }
            Errand::Picked(purpose, path) => {
                let shape = session.game.battle().terrain().seabed().shape;
                self.jobs
                    .spawn("Reading the picture", move |_| Ok(Errand::Send(uses_of_picture(purpose, &path, shape)?)));
            }
            _ => {}
        }
        Ok(())
    }

    /// The open scene's party, if the GM has asked to take it to the next.
    fn travelling_party(&self) -> Option<Vec<Sheet>> {
        self.start.as_ref().filter(|start| start.brings_party).and(self.session.as_ref()).map(|old| old.game.party())
    }

    fn arrive(&mut self, Arrival { opened: Opened { mut game, warnings, is_recording }, path, mode }: Arrival) {
        if !self.agrees_to_leave() {
            return;
        }
        let brought = self.travelling_party().filter(|_| !is_recording);
        self.shared.last_pictures = self.session.as_ref().map(|old| old.pictures().clone()).unwrap_or_default();
        if let Some(home) = &self.shared.home {
            game.record_at_home(home, path.as_deref().filter(|_| is_recording).map(|path| (path, &warnings)));
        }
        // An import or a branch exists nowhere else, so it is kept from the start.
        if path.is_none() {
            game.keep();
        }
        let is_bundled =
            |path: &Path| !path.is_file() && bundled::SCENES.iter().any(|scene| path == Path::new(scene.key));
        let spot = self.shared.settings.table.clone().filter(|spot| Some(&spot.recording) == path.as_ref());
        let file = path.filter(|path| !is_recording && !is_bundled(path));
        file.iter().for_each(|path| self.shared.remember(path));
        let mut session = Session::new(game, file);
        if let Some(spot) = spot.filter(|_| mode == Mode::Play) {
            session.desk.viewport = Viewport::at(spot.placement, session.game.battle().terrain());
            self.shared.projector.is_open |= spot.is_open;
        }
        session.desk.enter(&session.game, mode);
        brought.into_iter().for_each(|party| session.bring(&self.shared, &party, None));
        self.begin(session);
        self.report((!warnings.0.is_empty()).then_some(warnings).map_or(Ok(()), Err));
    }

    fn begin_generated(&mut self, scene: &Scene, starts: [Cell; 2], is_quick: bool) -> Result<(), Box<dyn Error>> {
        let [at, _] = starts;
        let ready_made = || if is_quick { files::library::ADVENTURERS[..4].to_vec() } else { Vec::new() };
        let party = self.travelling_party().unwrap_or_else(|| {
            let party = Some(self.shared.party.clone()).filter(|party| !party.is_empty()).unwrap_or_else(ready_made);
            party.into_iter().map(|sheet| if is_quick { adapted(sheet, at) } else { sheet }).collect()
        });
        self.start.iter_mut().for_each(|start| start.brings_party = false);
        let opened =
            Opened { game: Game::new(scene, self.seed())?, warnings: Problems::default(), is_recording: false };
        self.arrive(Arrival { opened, path: None, mode: Mode::Build });
        let Some(session) = self.session.as_mut().filter(|_| self.new_scene.is_none()) else { return Ok(()) };
        // A quick fight's foes come closer than that.
        session.game.starts = Some(starts).filter(|_| !is_quick);
        session.bring(&self.shared, &party, Some(at));
        self.transcript.extend(session.send_outbox(&self.shared));
        if is_quick {
            session.desk.enter(&session.game, Mode::Play);
            (session.desk.side, session.desk.catalogue.wants_focus, self.shared.projector.is_open) =
                (Side::Library, true, true);
        } else if party.is_empty() {
            session.desk.say("there is no party yet: click adventurers in the library, or paste your own stat blocks");
        }
        Ok(())
    }
}
