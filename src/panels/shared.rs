//! What outlasts any one scene: the GM's settings, creatures and table.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::errands::Errand;
use super::table::{Display, Projector};
use crate::battle::{Pictures, Sheet};
use crate::board::{Calibration, Overlays, Placement, theme};
use crate::files::library::Shelf;
use crate::files::{Home, Problems};

const FILE: &str = "settings.toml";
const MOST_RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub motion: bool,
    /// Of the GM's interface, on top of what the window's size gives.
    pub scale: f32,
    pub shows_thumbnail: bool,
    /// In points.
    pub log_height: f32,
    /// The name of the table's display, if the GM has picked one.
    pub display: Option<String>,
    pub recent: Vec<PathBuf>,
    pub overlays: Overlays,
    pub displays: BTreeMap<String, Calibration>,
    pub table: Option<TableSpot>,
}

/// Where the table's map last stood still, so that a resumed fight finds its miniatures on their hexes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableSpot {
    pub recording: PathBuf,
    pub is_open: bool,
    pub placement: Placement,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            motion: true,
            scale: 1.0,
            shows_thumbnail: true,
            log_height: theme::LOG_HEIGHT,
            display: None,
            recent: Vec::new(),
            overlays: Overlays::default(),
            displays: BTreeMap::new(),
            table: None,
        }
    }
}

#[derive(Default)]
pub struct Shared {
    pub settings: Settings,
    /// As the file has them. `None` if that is damaged, and so must not be written over.
    stored: Option<Settings>,
    pub projector: Projector,
    pub(super) home: Option<Home>,
    pub(super) library: Vec<Sheet>,
    pub(super) party: Vec<Sheet>,
    /// Those of the scene before, for a party that comes on from it.
    pub(super) last_pictures: Pictures,
    /// Asked for in this frame, and run once the panels are drawn.
    pub(super) errands: Vec<Errand>,
}

impl Shared {
    /// Also gives whatever could not be read.
    pub(super) fn new(home: Option<Home>) -> (Self, Problems) {
        let (mut shared, mut problems) = (Self { home, ..Self::default() }, Problems::default());
        if let Some(home) = &shared.home {
            shared.stored = home.load(FILE).map_err(|found| problems = found).ok();
            shared.settings = shared.stored.clone().unwrap_or_default();
        }
        problems.0.extend(shared.read_shelves().err().unwrap_or_default().0);
        (shared, problems)
    }

    pub(super) fn read_shelves(&mut self) -> Result<(), Problems> {
        let Some(home) = &self.home else { return Ok(()) };
        let [library, party] = [Shelf::Library, Shelf::Party].map(|shelf| shelf.read(home));
        (self.library, self.party) = (library.clone().unwrap_or_default(), party.clone().unwrap_or_default());
        library.and(party).map(drop)
    }

    pub(super) fn store_settings(&mut self) -> Result<(), Problems> {
        let Some((home, stored)) =
            self.home.as_ref().zip(self.stored.as_mut()).filter(|(_, stored)| **stored != self.settings)
        else {
            return Ok(());
        };
        *stored = self.settings.clone();
        home.store(FILE, stored)
    }

    pub(super) fn remember(&mut self, path: &Path) {
        // TOML holds only text.
        if let Some(path) = path.canonicalize().ok().filter(|path| path.to_str().is_some()) {
            self.settings.recent.retain(|old| *old != path);
            self.settings.recent.insert(0, path);
            self.settings.recent.truncate(MOST_RECENT);
        }
    }

    pub(super) fn scale(&self) -> f32 {
        if self.settings.scale.is_finite() { self.settings.scale.clamp(0.75, 2.0) } else { 1.0 }
    }

    /// The one that the GM picked if it is plugged in, or else one that is not the GM's own.
    pub fn display(&self) -> Option<&Display> {
        self.projector
            .displays
            .iter()
            .min_by_key(|display| (Some(&display.name) != self.settings.display.as_ref(), display.is_primary))
    }

    /// A second display is filled until the GM says otherwise.
    pub fn calibration(&self) -> Calibration {
        let Some(display) = self.display() else { return Calibration::default() };
        let usual = Calibration {
            full_screen: !display.is_primary && self.projector.displays.len() > 1,
            ..Calibration::default()
        };
        self.settings.displays.get(&display.name).map_or(usual, |known| known.mended())
    }

    pub(super) fn calibrate(&mut self, calibration: Calibration) {
        if let Some(name) =
            self.display().map(|display| display.name.clone()).filter(|_| calibration != self.calibration())
        {
            self.settings.displays.insert(name, calibration);
        }
    }
}
