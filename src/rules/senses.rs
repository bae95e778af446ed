//! What one creature can make out of a place or of another creature, by light and by every other sense.

use std::cell::OnceCell;

use super::conditions::is_unconscious;
use super::defence;
use super::lights::{Lights, light_of};
use super::vitals::full_hp;
use crate::battle::{Battle, Detection, Feat, Id, Rulings, Senses, Sheet, Trait, Vitals, Water, Zone};
use crate::space::{Body, Feet, Line, Medium, Step, Terrain, Volume};

/// How far daylight serves low-light vision in the twilight zone.
const TWILIGHT_REACH: Feet = Feet(60);

/// A creature as a viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub who: Id,
    pub body: Body,
    senses: Senses,
    is_blind: bool,
    is_sea_born: bool,
}

impl Eye {
    pub(super) fn blindsight(&self) -> Feet {
        Feet(self.senses.blindsight.into())
    }

    /// `None` while it is unconscious.
    pub fn of(battle: &Battle, who: Id) -> Option<Self> {
        let sheet = battle.sheet(who);
        (!is_unconscious(battle, who)).then(|| Self {
            who,
            body: battle.body(who),
            senses: Senses { blindsight: blindsight_of(sheet), ..sheet.senses },
            is_blind: battle.has(who, Trait::Blind),
            is_sea_born: sheet.is_sea_born(),
        })
    }
}

fn blindsight_of(sheet: &Sheet) -> u16 {
    if sheet.has_feat(Feat::Blindsight) { u16::MAX } else { sheet.senses.blindsight }
}

fn is_within(distance: Feet, range: u16) -> bool {
    range > 0 && distance.0 <= range.into()
}

/// Everything that sight depends on, apart from the viewer.
pub struct Optics<'a> {
    battle: &'a Battle,
    pub terrain: &'a Terrain,
    water: Water,
    murks: Vec<(&'a Volume, Feet)>,
    /// Gathered only once something is in the dark.
    lights: OnceCell<Lights>,
    under_way: Option<(Id, Body)>,
}

impl<'a> Optics<'a> {
    /// The party's sight stops at illusions.
    pub fn for_party(battle: &'a Battle) -> Self {
        let murks = battle.areas().iter().filter_map(|area| Some((&*area.volume, area.visibility?))).collect();
        Self {
            battle,
            terrain: battle.seeming_terrain(),
            water: *battle.water(),
            murks,
            lights: OnceCell::new(),
            under_way: None,
        }
    }

    pub fn for_viewer(battle: &'a Battle, who: Id) -> Self {
        let party = Self::for_party(battle);
        if battle.sheet(who).side.is_party() { party } else { Self { terrain: battle.terrain(), ..party } }
    }

    /// Has a creature's light shine from a place on its way.
    pub(super) fn carry_light(&mut self, who: Id, body: Body) {
        if light_of(self.battle, who).is_some() {
            (self.under_way, self.lights) = (Some((who, body)), OnceCell::new());
        }
    }

    pub fn visibility(&self) -> Feet {
        self.water.visibility.unwrap_or_default()
    }

    /// How far this eye sees at a depth with no lamp, were the water clear.
    fn unlit_reach(&self, eye: &Eye, depth: Feet) -> Feet {
        let daylight = match Zone::at(depth) {
            _ if self.water.dark => Feet(-1),
            Zone::Sunlight => Feet(i32::MAX),
            Zone::Twilight if eye.senses.low_light => TWILIGHT_REACH,
            _ => Feet(-1),
        };
        daylight.max(Feet(if eye.senses.darkvision > 0 { eye.senses.darkvision.into() } else { -1 }))
    }

    /// How far below a place that it sees this eye can make out the bottom.
    pub(super) fn sounding(&self, eye: &Eye, depth: Feet) -> Feet {
        const BY_LAMPLIGHT: Feet = Feet(30);
        self.unlit_reach(eye, depth).max(BY_LAMPLIGHT).min(self.visibility())
    }

    fn is_lit_for(&self, eye: &Eye, body: Body, distance: Feet) -> bool {
        let times = if eye.senses.low_light { 2 } else { 1 };
        let lights = || self.lights.get_or_init(|| Lights::of(self.battle, self.terrain, self.under_way));
        distance <= self.unlit_reach(eye, body.cell.depth()) || lights().reach(self.terrain, body, times)
    }

    /// Whether it could see a plain thing in this place.
    pub fn shows(&self, eye: &Eye, body: Body) -> bool {
        let distance = eye.body.distance(body);
        if is_within(distance, eye.senses.blindsight) {
            return self.terrain.has_line(eye.body, body);
        }
        let is_above_water = |body| self.terrain.immersion(body) != Medium::Water;
        let is_clear = |line: Line| self.murks.iter().all(|&(murk, reach)| distance <= reach || !line.crosses(murk));
        !eye.is_blind
            && (distance <= self.visibility() || (is_above_water(eye.body) && is_above_water(body)))
            && self.is_lit_for(eye, body, distance)
            && self.terrain.clear_lines(eye.body, body).any(is_clear)
    }

    /// What its senses alone tell of a creature, were that in this place.
    fn senses(&self, eye: &Eye, target: Id, body: Body) -> Detection {
        let (senses, distance, terrain) = (eye.senses, eye.body.distance(body), self.terrain);
        let is_invisible = || {
            !senses.see_invisible
                && !is_within(distance, senses.blindsight)
                && defence::invisibility(self.battle, target) == defence::UNSEEN
        };
        if self.shows(eye, body) && !is_invisible() {
            return Detection::Observed;
        }
        if senses == Senses::default() || self.battle.sheet(target).decoy {
            return Detection::Undetected;
        }
        let (is_wet, stands) =
            (|body| terrain.immersion(body) != Medium::Air, |body| terrain.meets_rock(body, Step::DOWN));
        let shares_water = eye.is_sea_born && is_wet(eye.body) && is_wet(body);
        let shares_air = [eye.body, body].iter().all(|&body| terrain.immersion(body) != Medium::Water);
        let smells = is_within(distance, senses.scent) && (shares_water || shares_air);
        let feels = is_within(distance, senses.tremorsense) && (shares_water || (stands(eye.body) && stands(body)));

        if feels || ((smells || is_within(distance, senses.blindsense)) && terrain.has_line(eye.body, body)) {
            Detection::Located
        } else if senses.keen_scent && shares_water && bleeds(self.battle, target) {
            Detection::Detected
        } else {
            Detection::Undetected
        }
    }

    /// The GM's word comes first, and then that the creature is hiding from all but its allies.
    pub fn detection(&self, eye: &Eye, target: Id, body: Body) -> Detection {
        let battle = self.battle;
        ruling(battle, eye.who, target).unwrap_or_else(|| match battle.sheet(target).hidden {
            true if !battle.are_allies(eye.who, target) || battle.sheet(eye.who).side.is_party() => {
                Detection::Undetected
            }
            _ => self.senses(eye, target, body),
        })
    }
}

pub(super) fn bleeds(battle: &Battle, who: Id) -> bool {
    battle.get::<Vitals>(who).hp < full_hp(battle, who)
}

/// The GM's word on how aware the viewer is of the target. `Id::SCENE` is the party as a whole.
pub fn ruling(battle: &Battle, viewer: Id, target: Id) -> Option<Detection> {
    let Rulings(rulings) = battle.find(target)?;
    let is_of_party = viewer != Id::SCENE && battle.sheet(viewer).side.is_party();
    rulings.get(&viewer).or_else(|| rulings.get(&Id::SCENE).filter(|_| is_of_party)).copied()
}

pub fn detection(battle: &Battle, viewer: Id, target: Id) -> Detection {
    let detect = |eye: Eye| Optics::for_viewer(battle, viewer).detection(&eye, target, battle.body(target));
    Eye::of(battle, viewer).map(detect).unwrap_or_default()
}

/// Whether darkness, murk or the GM's word keeps the viewer from seeing the target, whatever lies between them.
pub(super) fn is_in_the_dark(battle: &Battle, viewer: Id, target: Id) -> bool {
    if let Some(state) = ruling(battle, viewer, target) {
        return !state.is_seen();
    }
    let (Some(eye), body) = (Eye::of(battle, viewer), battle.body(target)) else { return false };
    let (optics, distance) = (Optics::for_viewer(battle, viewer), eye.body.distance(body));
    let is_murky = |&(murk, reach): &(&Volume, Feet)| {
        distance > reach && battle.terrain().clear_lines(eye.body, body).all(|line| line.crosses(murk))
    };
    !has_blindsight_on(battle, viewer, target)
        && (!optics.is_lit_for(&eye, body, distance) || optics.murks.iter().any(is_murky))
}

pub(super) fn has_blindsight_on(battle: &Battle, viewer: Id, target: Id) -> bool {
    is_within(battle.body(viewer).distance(battle.body(target)), blindsight_of(battle.sheet(viewer)))
}
