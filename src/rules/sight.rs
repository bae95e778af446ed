//! What the players perceive: whatever is not hidden, and is within the party's sight and line of effect.

use super::conditions::is_unconscious;
use super::defence;
use crate::battle::{Battle, Check, Dice, Fact, Id, RollKind, Sighted, Trait, Water, Waypoint};
use crate::space::{Body, Cell, Feet, Medium, Volume};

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

/// The party members through whom the players see.
fn eyes(battle: &Battle) -> Vec<Body> {
    let sees = |who| {
        battle.sheet(who).side.is_party()
            && !battle.sheet(who).hidden
            && !is_unconscious(battle, who)
            && !battle.has(who, Trait::Blind)
    };
    battle.bodies().filter(|&(who, _)| sees(who)).map(|(_, body)| body).collect()
}

fn is_seen_at(battle: &Battle, eyes: &[Body], who: Id, body: Body) -> bool {
    let (sheet, terrain) = (battle.sheet(who), battle.terrain());
    let visibility = battle.water().visibility.unwrap_or_default();
    let is_above_water = |body| terrain.immersion(body) != Medium::Water;
    let sees = |&eye: &Body| {
        (eye.distance(body) <= visibility || (is_above_water(eye) && is_above_water(body)))
            && terrain.has_line(eye, body)
    };
    !sheet.hidden
        && (sheet.side.is_party() || (defence::invisibility(battle, who) < defence::UNSEEN && eyes.iter().any(sees)))
}

fn mark(battle: &mut Battle, who: Id, now: bool) {
    let sighted = *battle.get::<Sighted>(who);
    let next_rank = || battle.everyone().filter(|&other| battle.get::<Sighted>(other).rank.is_some()).count() as u32;
    battle.set(who, Sighted { now, rank: sighted.rank.or_else(|| now.then(next_rank)) });
}

/// A path from where the creature is, with what the players see of it step by step.
pub(super) fn follow(battle: &mut Battle, who: Id, path: &[Body]) -> Vec<Waypoint> {
    let eyes = eyes(battle);
    let start = Waypoint { body: battle.body(who), seen: battle.is_seen(who) };
    let steps = path.iter().map(|&body| Waypoint { body, seen: is_seen_at(battle, &eyes, who, body) });
    let waypoints: Vec<Waypoint> = std::iter::once(start).chain(steps).collect();
    if waypoints.iter().any(|waypoint| waypoint.seen) {
        mark(battle, who, true);
    }
    waypoints
}

pub(super) fn update(battle: &mut Battle, who: Id) {
    if battle.sheet(who).side.is_party() {
        look_around(battle);
    } else {
        mark(battle, who, is_seen_at(battle, &eyes(battle), who, battle.body(who)));
    }
}

pub(super) fn look_around(battle: &mut Battle) {
    let eyes = eyes(battle);
    for who in battle.creatures() {
        mark(battle, who, is_seen_at(battle, &eyes, who, battle.body(who)));
    }
}

/// Whether the party can see any part of an area.
pub fn is_in_view(battle: &Battle, volume: &Volume) -> bool {
    let visibility = battle.water().visibility.unwrap_or_default();
    eyes(battle).into_iter().any(|eye| {
        volume.columns().any(|(hex, span)| {
            let nearest = Body::single(Cell { hex, layer: eye.cell.layer.clamp(span.top, span.bottom) });
            eye.distance(nearest) <= visibility && battle.terrain().has_line(eye, nearest)
        })
    })
}
