//! Moves spread over the segments, and the drift of bodies and things.

use super::{amend, declaration, played};
use crate::battle::{Battle, Buoyancy, BuoyancyClass, Course, Fact, Id, Motion, Pace, Segment, Speeds, Subtype, Tempo};
use crate::rules::conditions::is_helpless;
use crate::rules::gait::{ACTION, Gaits, Stride};
use crate::rules::movement::{self, Caution};
use crate::rules::route::Router;
use crate::rules::{actions, breath, currents, drift, turns};
use crate::space::{Body, Cell, Feet, Medium, Step};

/// A way around that would take more rounds than this counts as none.
const LONGEST_DETOUR: u32 = 3;

/// A round's movement is one action, at the same pace for everyone.
pub(super) fn gaits(battle: &Battle, who: Id) -> Gaits {
    let hexes = u16::from(battle.numbers().paces[declaration(battle, who).tempo as usize]);
    let feet = hexes * u16::from(Segment::LAST) * Feet::CELL.0 as u16;
    let (own, unless_lacking) = (battle.sheet(who).speed, |speed: u16| if speed > 0 { feet } else { 0 });
    let [land, fly, climb] = [own.land, own.fly, own.climb].map(unless_lacking);
    Gaits::even(battle, who, Speeds { land, swim: feet, fly, climb, burrow: 0 }, feet)
}

fn time_of(segments: u8) -> Pace {
    Pace { ticks: ACTION * u32::from(segments) / u32::from(Segment::LAST), odd_half: None }
}

/// The segments that have been played are gone, whether or not it moved in them.
pub(super) fn pace_so_far(battle: &Battle, who: Id) -> Pace {
    time_of(if turns::is_surprised(battle, who) { Segment::LAST } else { played(battle).unwrap_or(0) })
}

/// To the cell, or beside it if someone has got there first.
fn way_to(battle: &Battle, who: Id, router: &mut Router, goal: Cell) -> Vec<Stride> {
    let from = battle.body(who).cell;
    let free = goal.around(1).filter(|&cell| router.resting_at(cell).is_some());
    let end = free.min_by_key(|&cell| (cell != goal, (cell - from).halves())).filter(|&end| end != from);
    end.and_then(|end| router.route(end, LONGEST_DETOUR * ACTION)).unwrap_or_default()
}

/// The places that its declared move has still to pass through.
pub fn way_ahead(battle: &Battle, who: Id) -> Vec<Body> {
    let Some(course) = declaration(battle, who).course else { return Vec::new() };
    way_to(battle, who, &mut Router::new(battle, who), course.to).iter().map(|stride| stride.to).collect()
}

/// One segment of its declared move, or of its drift.
pub(super) fn go_on(battle: &mut Battle, who: Id, segment: u8) {
    drift_for(battle, who, 1);
    let declared = declaration(battle, who);
    let Some(course) = declared.course else { return };
    let mut router = Router::new(battle, who);
    let can_move = actions::per_turn(battle, who) > 0 && movement::require_free_to_move(battle, who, &[]).is_ok();
    let strides = if can_move { way_to(battle, who, &mut router, course.to) } else { Vec::new() };
    let (mut pace, mut taken, mut spent) = (course.spent, 0, course.spent);
    for (index, stride) in strides.iter().enumerate() {
        pace = pace.after(stride);
        if pace.ticks.saturating_sub(pace.odd_half.unwrap_or(0)) > time_of(segment).ticks {
            break;
        }
        // It may pass through an ally, but not end a segment in one.
        if router.resting_at(stride.to.cell) == Some(stride.to) {
            (taken, spent) = (index + 1, pace);
        }
    }
    amend(battle, who, |declared| declared.course = (taken < strides.len()).then_some(Course { spent, ..course }));
    if taken > 0 {
        movement::walk(battle, who, &strides[..taken], Caution::Throughout);
        if declared.tempo == Tempo::Running {
            breath::exert(battle, who);
        }
    } else if strides.is_empty() && can_move {
        battle.emit(who, Fact::Thwarted("the way is blocked".into()));
    }
}

pub fn buoyancy_class(battle: &Battle, who: Id) -> BuoyancyClass {
    let sheet = battle.sheet(who);
    sheet.buoyancy_class.unwrap_or(match sheet.buoyancy {
        _ if sheet.is(Subtype::Water) => BuoyancyClass::Even,
        Some(Buoyancy::SwiftlyRising) => BuoyancyClass::VeryBuoyant,
        Some(Buoyancy::Rising) => BuoyancyClass::SlightlyBuoyant,
        Some(Buoyancy::Neutral) => BuoyancyClass::Even,
        Some(Buoyancy::SwiftlySinking) => BuoyancyClass::Solid,
        None if sheet.is_object() => BuoyancyClass::Solid,
        Some(Buoyancy::Sinking) | None => BuoyancyClass::SlightlySolid,
    })
}

/// Layers a segment while it is helpless, positive downward.
pub fn drift_rate(battle: &Battle, who: Id) -> i32 {
    let classes = buoyancy_class(battle, who) as i32 - BuoyancyClass::Even as i32;
    let index = (classes.unsigned_abs() as usize).checked_sub(1);
    index.map_or(0, |index| i32::from(battle.numbers().buoyancy_layers[index])) * classes.signum()
}

fn is_adrift(battle: &Battle, who: Id) -> bool {
    is_helpless(battle, who)
        && battle.terrain().immersion(battle.body(who)) != Medium::Air
        && !drift::is_anchored(battle, who)
}

fn drift_for(battle: &mut Battle, who: Id, segments: u8) {
    let layers = drift_rate(battle, who) * i32::from(segments);
    if layers != 0 && is_adrift(battle, who) {
        let (step, motion) = if layers > 0 { (Step::DOWN, Motion::Sink) } else { (Step::UP, Motion::Rise) };
        drift::carry(battle, who, step, Feet::of_cells(layers.abs()), motion);
    }
}

/// Currents carry the helpless once a round. Between fights no segments play, so all their drift comes at once.
pub(super) fn drift_at_round_end(battle: &mut Battle, who: Id) {
    if battle.fight().is_none() {
        drift_for(battle, who, Segment::LAST);
    }
    if is_adrift(battle, who) {
        currents::sweep(battle, who, battle.body(who));
    }
}
