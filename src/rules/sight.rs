//! What the players perceive of each creature: the best that any of the party does.

use std::cell::OnceCell;

use super::senses::{self, Eye, Optics};
use super::{edit, fog, hand, lights};
use crate::battle::{
    Battle, Check, Detection, Dice, Disbelieved, Fact, Fog, FogMode, Id, Refusal, RollKind, Rulings, Sheet, Sighted,
    Turn, Water, Waypoint,
};
use crate::space::{Body, Cell, Feet, Span, Volume};

pub(super) fn roll_visibility(battle: &mut Battle) {
    let water = *battle.water();
    if water.visibility.is_none() {
        let is_flowing = battle.terrain().seabed().currents.iter().any(|current| current.hexes.is_none());
        let dice = Dice::new(if water.murky || is_flowing { 1 } else { 4 }, 8);
        let visibility = Feet(battle.roll(Check::new(Id::SCENE, RollKind::Check, dice)).total() * 10);
        battle.set(Id::SCENE, Water { visibility: Some(visibility), ..water });
        battle.emit(Id::SCENE, Fact::VisibilityRolled(visibility));
    }
}

/// What changes who is perceived though nobody moves: lights, murk, and blood for a keen scent.
#[derive(PartialEq)]
pub(super) struct Signs {
    pub lights: Vec<(Body, Feet)>,
    murks: usize,
    bleeding: Vec<Id>,
}

impl Signs {
    pub fn of(battle: &Battle) -> Self {
        let is_scented = battle.party().any(|(who, _)| battle.sheet(who).senses.keen_scent);
        let bleeding = battle.bodies().map(|(who, _)| who).filter(|&who| is_scented && senses::bleeds(battle, who));
        let murks = battle.areas().iter().filter(|area| area.visibility.is_some()).count();
        Self { lights: lights::carried(battle, None), murks, bleeding: bleeding.collect() }
    }
}

/// The party members through whom the players see.
pub(super) fn eyes(battle: &Battle) -> Vec<Eye> {
    battle.party().filter_map(|(who, _)| shared_eye(battle, who)).collect()
}

fn shared_eye(battle: &Battle, who: Id) -> Option<Eye> {
    let sheet = battle.sheet(who);
    (sheet.side.is_party() && sheet.shares_sight && !sheet.hidden && !sheet.decoy).then(|| Eye::of(battle, who))?
}

struct Lookout<'a> {
    battle: &'a Battle,
    optics: Optics<'a>,
    /// Gathered only once someone has to be looked for.
    eyes: OnceCell<Vec<Eye>>,
}

impl<'a> Lookout<'a> {
    fn new(battle: &'a Battle) -> Self {
        Self { battle, optics: Optics::for_party(battle), eyes: OnceCell::new() }
    }

    fn eyes(&self) -> &[Eye] {
        self.eyes.get_or_init(|| eyes(self.battle))
    }

    fn detect(&self, who: Id, body: Body) -> Detection {
        let (sheet, fog) = (self.battle.sheet(who), self.battle.get::<Fog>(Id::SCENE));
        let ruling = senses::ruling(self.battle, Id::SCENE, who);
        if sheet.side.is_party() && !sheet.hidden {
            return ruling.unwrap_or(Detection::Observed);
        }
        let is_fogged = fog.mode == FogMode::Manual && !body.hexes().any(|hex| fog.water.contains(hex));
        let mut best = ruling.unwrap_or_default();
        for eye in self.eyes() {
            if best < Detection::Observed && (!is_fogged || senses::ruling(self.battle, eye.who, who).is_some()) {
                best = best.max(self.optics.detection(eye, who, body));
            }
        }
        let is_remembered = ruling.is_none() && self.battle.get::<Sighted>(who).rank.is_some();
        best.max(if is_remembered { Detection::Detected } else { Detection::Undetected })
    }
}

/// How many creatures the players have ever seen.
pub(super) fn ranked(battle: &Battle) -> u32 {
    battle.everyone().filter(|&who| battle.get::<Sighted>(who).rank.is_some()).count() as u32
}

fn mark(battle: &mut Battle, found: impl IntoIterator<Item = (Id, Detection)>) {
    let mut last_given = None;
    for (who, now) in found {
        let mut rank = battle.get::<Sighted>(who).rank;
        if rank.is_none() && now.is_seen() {
            last_given = Some(last_given.map_or_else(|| ranked(battle), |last| last + 1));
            rank = last_given;
        }
        battle.set(who, Sighted { now, rank });
    }
}

/// A path from where the creature is, with what the players see of it step by step.
pub(super) fn follow(battle: &mut Battle, who: Id, path: &[Body]) -> Vec<Waypoint> {
    let mut lookout = Lookout::new(battle);
    let start = Waypoint { body: battle.body(who), seen: battle.is_seen(who) };
    let steps = path.iter().map(|&body| {
        lookout.optics.carry_light(who, body);
        Waypoint { body, seen: lookout.detect(who, body).is_seen() }
    });
    let waypoints: Vec<Waypoint> = std::iter::once(start).chain(steps).collect();
    let eye = shared_eye(battle, who);
    if waypoints.iter().any(|waypoint| waypoint.seen) {
        mark(battle, [(who, Detection::Observed)]);
    }
    eye.into_iter().for_each(|eye| fog::explore_along(battle, eye, path));
    waypoints
}

pub(super) fn update(battle: &mut Battle, who: Id) {
    let sheet = battle.sheet(who);
    let shows_others = sheet.side.is_party() || sheet.glow > 0 || lights::lamp_of(battle, who) > Feet(0);
    // Travellers move as one, and look around together once a round.
    if shows_others && !battle.get::<Turn>(who).under_way {
        look_around(battle);
    } else {
        let now = Lookout::new(battle).detect(who, battle.body(who));
        mark(battle, [(who, now)]);
    }
}

pub(super) fn look_around(battle: &mut Battle) {
    let lookout = Lookout::new(battle);
    let found: Vec<_> = battle.bodies().map(|(who, body)| (who, lookout.detect(who, body))).collect();
    mark(battle, found);
}

/// Whether the party can see any part of an area.
pub fn is_in_view(battle: &Battle, volume: &Volume) -> bool {
    let optics = Optics::for_party(battle);
    eyes(battle).iter().any(|eye| {
        let nearest = |(hex, span): (_, Span)| Cell { hex, layer: eye.body.cell.layer.clamp(span.top, span.bottom) };
        volume.columns().any(|column| optics.shows(eye, Body::single(nearest(column))))
    })
}

/// The GM's word on how aware a creature, a side or the party is of the target.
pub(super) fn rule(battle: &mut Battle, viewer: &str, target: Id, state: Option<Detection>) -> Result<(), Refusal> {
    let is_party = viewer.eq_ignore_ascii_case("party");
    let viewers = if is_party { vec![Id::SCENE] } else { hand::creature_or_side(battle, viewer)? };
    let Rulings(mut rulings) = battle.find(target).cloned().unwrap_or_default();
    rulings.retain(|&old, _| !(viewers.contains(&old) || is_party && battle.sheet(old).side.is_party()));
    rulings.extend(viewers.iter().filter_map(|&viewer| Some((viewer, state?))));
    battle.set(target, Rulings(rulings));
    look_around(battle);
    viewers.into_iter().for_each(|viewer| battle.emit(target, Fact::Detects { viewer, state }));
    Ok(())
}

/// Shows the players the truth of an illusion or a creature.
pub(super) fn reveal(battle: &mut Battle, id: &str) -> Result<(), Refusal> {
    let illusions = &battle.terrain().seabed().illusions;
    if let Some(illusion) = illusions.iter().find(|illusion| illusion.id.eq_ignore_ascii_case(id)).cloned() {
        battle.update(Id::SCENE, |Disbelieved(ids)| _ = ids.insert(illusion.id));
        look_around(battle);
        battle.emit(Id::SCENE, Fact::Revealed);
        return Ok(());
    }
    let who = battle.named(id)?;
    let sheet = Sheet { hidden: false, public_name: None, public_emblem: None, ..Sheet::clone(battle.sheet(who)) };
    let is_decoy = sheet.decoy;
    edit::restate(battle, who, sheet)?;
    battle.set(who, Rulings::default());
    look_around(battle);
    battle.emit(who, Fact::Revealed);
    if is_decoy {
        hand::remove(battle, who);
    }
    Ok(())
}
