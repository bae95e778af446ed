//! The parts that a recording keeps as differences, and the check that what it holds can be shown.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::change::PartKind;
use super::state::Map;
use super::{Battle, Event, Fact, Id, Links, Pictures, Position, Scene, Stats};
use crate::space::{
    Backdrop, Column, Current, Door, HexPair, Illusion, Light, MapShape, Pin, Prop, Seabed, Span, Terrain, Wall,
};

/// Each list that is there replaces the old one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MapPatch {
    /// With a shape, the map begins afresh.
    shape: Option<MapShape>,
    columns: Vec<(HexPair, Column)>,
    walls: Option<Vec<Wall>>,
    doors: Option<Vec<Door>>,
    currents: Option<Vec<Current>>,
    lights: Option<Vec<Light>>,
    props: Option<Vec<Prop>>,
    pins: Option<Vec<Pin>>,
    illusions: Option<Vec<Illusion>>,
    backdrop: Option<Backdrop>,
    open_doors: Vec<usize>,
}

fn if_changed<T: Clone + PartialEq>(old: &Vec<T>, new: &Vec<T>) -> Option<Vec<T>> {
    (old != new).then(|| new.clone())
}

impl MapPatch {
    pub(super) fn of(before: Option<&Map>, Map(after): &Map) -> Self {
        let new = after.seabed();
        let doors =
            Self { open_doors: after.open_doors().collect(), backdrop: new.backdrop.clone(), ..Self::default() };
        if before.is_some_and(|before| before.0.shares_seabed(after)) {
            return doors;
        }
        let (same_shape, bare) =
            (before.map(|old| old.0.seabed()).filter(|old| old.shape == new.shape), Seabed::bare(new.shape));
        let old = same_shape.unwrap_or(&bare);
        let columns = new.each_column().filter(|&(hex, column)| old.column(hex) != Some(column));
        Self {
            shape: same_shape.is_none().then_some(new.shape),
            columns: columns.map(|(hex, column)| (HexPair(hex), column.clone())).collect(),
            walls: if_changed(&old.walls, &new.walls),
            doors: if_changed(&old.doors, &new.doors),
            currents: if_changed(&old.currents, &new.currents),
            lights: if_changed(&old.lights, &new.lights),
            props: if_changed(&old.props, &new.props),
            pins: if_changed(&old.pins, &new.pins),
            illusions: if_changed(&old.illusions, &new.illusions),
            ..doors
        }
    }

    pub(super) fn apply(self, before: Option<&Map>) -> Result<Map, String> {
        let mut seabed = match (self.shape, before) {
            (Some(shape), _) => shape.fault().map_or_else(|| Ok(Seabed::bare(shape)), Err)?,
            (None, Some(Map(old))) => old.seabed().clone(),
            (None, None) => return Err("it has no map".into()),
        };
        for (HexPair(hex), column) in self.columns {
            if !Span::ALL.contains(column.floor) {
                return Err("a floor is past the limits".into());
            }
            seabed.columns.set(hex, Some(column));
        }
        let seabed = Seabed {
            walls: self.walls.unwrap_or(seabed.walls),
            doors: self.doors.unwrap_or(seabed.doors),
            currents: self.currents.unwrap_or(seabed.currents),
            lights: self.lights.unwrap_or(seabed.lights),
            props: self.props.unwrap_or(seabed.props),
            pins: self.pins.unwrap_or(seabed.pins),
            illusions: self.illusions.unwrap_or(seabed.illusions),
            backdrop: self.backdrop,
            ..seabed
        };
        let doors = seabed.doors.len();
        if seabed
            .walls
            .iter()
            .filter_map(|wall| wall.door)
            .chain(self.open_doors.iter().copied())
            .any(|door| door >= doors)
        {
            return Err("it names a door that is not there".into());
        }
        let unchanged = before.map(|old| &old.0).filter(|old| *old.seabed() == seabed);
        let mut terrain = unchanged.cloned().unwrap_or_else(|| Terrain::new(seabed));
        (0..doors).for_each(|door| terrain.set_door(door, self.open_doors.contains(&door)));
        Ok(Map(terrain))
    }
}

/// The pictures that are new, by name, in base64. A scene never loses one but by undo.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PicturesPatch(Vec<(String, String)>);

impl PicturesPatch {
    pub(super) fn of(before: &Pictures, after: &Pictures) -> Self {
        let new = after.0.iter().filter(|(name, _)| !before.0.contains_key(*name));
        Self(new.map(|(name, bytes)| (name.clone(), STANDARD.encode(bytes))).collect())
    }

    pub(super) fn apply(self, before: Option<&Pictures>) -> Result<Pictures, String> {
        let mut pictures = before.cloned().unwrap_or_default();
        for (name, text) in self.0 {
            pictures.0.insert(name, STANDARD.decode(text).map_err(|error| error.to_string())?.into());
        }
        Ok(pictures)
    }
}

impl Battle {
    /// Whether these restored events name only what exists, and leave whole whatever they touch.
    pub fn is_whole_after(&self, events: &[Event]) -> bool {
        use PartKind::*;
        const SCENE: [PartKind; 10] = [Map, Rules, Setup, Water, Clock, Areas, Fog, InView, Disbelieved, Pictures];
        const CREATURE: [PartKind; 15] = [
            Stats, RollCounts, Vitals, Breath, Balance, Pressure, Cold, SwimClock, Effects, Turn, Sighted, Guard,
            Encounter, Links, Resources,
        ];
        let is_whole = |who: Id| {
            let needed = if who == Id::SCENE { &SCENE[..] } else { &CREATURE[..] };
            needed.iter().all(|&kind| self.read(who, kind).is_some())
        };
        let changes = || events.iter().flat_map(|event| &event.changes);
        let mut reshaped = changes().filter(|change| change.adds_or_removes()).map(|change| change.who);
        let touches = |kind| changes().any(|change| change.kind == kind);
        self.entities.len() <= Scene::MOST_CREATURES + 1
            && self.find::<super::Setup>(Id::SCENE).is_some()
            && reshaped.all(is_whole)
            && events.iter().all(|event| self.knows_everyone_in(event))
            && (!(touches(Fight) || touches(Position) || touches(Areas)) || self.has_sound_references())
            && changes().all(|change| self.has_sound_numbers(change.who, change.kind))
            && events
                .iter()
                .flat_map(|event| &event.rolls)
                .all(|roll| roll.check.modifiers.iter().all(|modifier| is_modest(modifier.value)))
            && changes().filter(|change| change.kind == Links).all(|change| self.has_sound_links(change.who))
    }

    fn has_sound_numbers(&self, who: Id, kind: PartKind) -> bool {
        match kind {
            PartKind::Vitals => {
                self.find::<super::Vitals>(who).is_none_or(|vitals| is_modest(vitals.hp) && is_modest(vitals.nonlethal))
            }
            PartKind::Pressure => {
                self.find::<super::Pressure>(who).is_none_or(|pressure| pressure.band[0] <= pressure.band[1])
            }
            PartKind::RollCounts => {
                self.find::<super::RollCounts>(who).is_none_or(|counts| counts.0.iter().copied().all(is_modest))
            }
            PartKind::Fight => self.fight().is_none_or(|fight| is_modest(fight.round)),
            _ => true,
        }
    }

    fn is_creature(&self, who: Id) -> bool {
        who != Id::SCENE && self.find::<Stats>(who).is_some()
    }

    fn knows_everyone_in(&self, event: &Event) -> bool {
        let rollers = event.rolls.iter().map(|roll| roll.check.who);
        let viewer = if let Fact::Detects { viewer, .. } = event.fact { Some(viewer) } else { None };
        rollers.chain(viewer).chain([event.who]).all(|who| who == Id::SCENE || self.is_creature(who))
            && event.fact.target().is_none_or(|target| self.is_creature(target))
            && (event.who != Id::SCENE || event.fact.can_be_about_the_scene())
    }

    fn has_sound_references(&self) -> bool {
        let is_on_board = |who: &Id| *who != Id::SCENE && self.find::<Position>(*who).is_some();
        self.fight().is_none_or(|fight| fight.order.iter().chain(&fight.active).all(is_on_board))
            && self.areas().iter().all(|area| area.maker == Id::SCENE || self.is_creature(area.maker))
    }

    fn has_sound_links(&self, who: Id) -> bool {
        self.find::<Links>(who).is_some_and(|links| {
            let others = [links.holds, links.held_by, links.borne_by, links.rope.map(|(other, _)| other)];
            others.into_iter().flatten().all(|other| self.is_creature(other))
        })
    }
}

/// Far above any number of real play, and far below an overflow.
fn is_modest(number: impl Into<i64>) -> bool {
    number.into().abs() <= 100_000_000
}
