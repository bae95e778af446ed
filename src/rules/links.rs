//! Creatures that move together: carried bodies, riders and ropes.

use super::conditions::is_helpless;
use super::{actions, breath, drift, effects, grapple, movement, order, require_variant};
use crate::battle::{Battle, Cost, Cue, Fact, Id, Links, Motion, Position, Refusal, Sheet, Stats, Waiver};
use crate::space::{Body, Feet, Step, straight_path};

const HAUL: Feet = Feet(10);

/// Whether one of the two holds or bears the other, so that neither is in the other's way.
pub(super) fn are_attached(battle: &Battle, a: Id, b: Id) -> bool {
    let leans_on = |one: Id, other| {
        battle.get::<Links>(one).held_by == Some(other) || battle.get::<Links>(one).borne_by == Some(other)
    };
    leans_on(a, b) || leans_on(b, a)
}

/// Whether it goes where someone else takes it.
pub(super) fn is_led(battle: &Battle, who: Id) -> bool {
    let links = battle.get::<Links>(who);
    links.held_by.is_some() || links.borne_by.is_some()
}

pub(super) fn borne(battle: &Battle, bearer: Id) -> Vec<Id> {
    battle.involved().map(|(who, _)| who).filter(|&who| battle.get::<Links>(who).borne_by == Some(bearer)).collect()
}

/// Brings along whatever a creature bears, and whoever it holds unless the GM placed it.
pub(super) fn bring_along(battle: &mut Battle, who: Id, motion: Motion, moved: Step) {
    let held = battle.get::<Links>(who).holds.filter(|_| motion != Motion::Placed);
    for other in borne(battle, who).into_iter().chain(held) {
        let (body, beside) = (battle.body(other), battle.body(who).cell);
        let is_with_it = |body: &Body| battle.terrain().line(beside, body.cell).is_clear();
        let mut places = std::iter::once(body.cell + moved).chain(beside.around(2));
        let landing = places.find_map(|cell| battle.terrain().fit(body.at(cell)).filter(is_with_it));
        movement::pass_along(battle, other, Motion::Forced, landing.as_slice());
        breath::refill(battle, other);
        if matches!(motion, Motion::Forced | Motion::Fall) && held != Some(other) && !is_helpless(battle, other) {
            battle.emit(other, Fact::Cue(Cue::RideCheck));
        }
    }
}

/// Whether a rope lets the creature be there. It may always come closer.
pub(super) fn is_within_tether(battle: &Battle, who: Id, body: Body) -> bool {
    battle.get::<Links>(who).rope.is_none_or(|(other, length)| {
        let end = battle.body(other);
        body.distance(end) <= length.max(battle.body(who).distance(end))
    })
}

/// Parts a creature from a bearer that has gone, and from a burden that it can no longer carry.
pub(super) fn loosen(battle: &mut Battle, who: Id) {
    if let Some(bearer) = battle.get::<Links>(who).borne_by {
        let is_apart =
            battle.find::<Position>(bearer).is_none_or(|place| place.0.distance(battle.body(who)) > Feet(10));
        if is_apart {
            set_down(battle, who, bearer);
        }
    }
    if battle.is(who, "carrying") && is_helpless(battle, who) {
        borne(battle, who).into_iter().for_each(|other| set_down(battle, other, who));
    }
}

fn set_down(battle: &mut Battle, who: Id, bearer: Id) {
    battle.update(who, |links: &mut Links| links.borne_by = None);
    battle.emit(bearer, Fact::Released { target: who });
    effects::end(battle, bearer, "carrying");
}

/// Undoes every link of a creature. Gives whether it had any but a rope.
pub(super) fn let_go(battle: &mut Battle, who: Id) -> bool {
    let (links, burdens) = (*battle.get::<Links>(who), borne(battle, who));
    if links.holds.is_some() {
        grapple::end(battle, who);
    }
    links.borne_by.into_iter().for_each(|bearer| set_down(battle, who, bearer));
    burdens.iter().for_each(|&other| set_down(battle, other, who));
    links.holds.or(links.borne_by).is_some() || !burdens.is_empty()
}

pub(super) fn release(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    let_go(battle, who)
        .then_some(())
        .ok_or_else(|| Refusal::new(format!("{} holds, carries and rides nobody", battle.name(who))))
}

/// For a creature that is leaving the board.
pub(super) fn sever(battle: &mut Battle, who: Id) {
    grapple::end(battle, who);
    let_go(battle, who);
    untie(battle, who);
}

fn bear(battle: &mut Battle, actor: Id, [burden, bearer]: [Id; 2], fact: Fact) -> Result<(), Refusal> {
    let (name, distance) = (battle.name(burden), battle.body(burden).distance(battle.body(bearer)));
    if is_led(battle, burden)
        || is_led(battle, bearer)
        || !borne(battle, burden).is_empty()
        || battle.get::<Links>(burden).holds.is_some()
    {
        return Err(Refusal::new(format!("{name} or {} is already held, borne or bearing", battle.name(bearer))));
    }
    battle.forbid(Waiver::Rule, distance > Feet::CELL, || {
        format!("they are {distance} apart, and must be within 5 ft")
    })?;
    actions::take(battle, actor, Cost::Move, |battle| {
        battle.update(burden, |links: &mut Links| links.borne_by = Some(bearer));
        battle.emit(actor, fact);
        Ok(())
    })
}

/// A body no smaller than its carrier halves the carrier's speed.
pub(super) fn carry(battle: &mut Battle, who: Id, target: Id) -> Result<(), Refusal> {
    let resists = !is_helpless(battle, target) && !battle.are_allies(who, target);
    battle.forbid(Waiver::Rule, resists, || {
        format!("{} is neither helpless nor willing: grapple it", battle.name(target))
    })?;
    bear(battle, who, [target, who], Fact::TookUp { target })?;
    if battle.sheet(target).size >= battle.sheet(who).size {
        effects::inflict(battle, who, "carrying", None);
        battle.emit(who, Fact::Cue(Cue::Burdened));
    }
    Ok(())
}

pub(super) fn mount(battle: &mut Battle, who: Id, steed: Id) -> Result<(), Refusal> {
    require_variant(battle.numbers().companions, "companions")?;
    bear(battle, who, [who, steed], Fact::Mounted { target: steed })?;
    // As its rider's companion, it keeps the rider's initiative in any later fight too.
    let owned = Sheet { owner: Some(battle.sheet(who).id.clone()), ..Sheet::clone(battle.sheet(steed)) };
    battle.set(steed, Stats(owned.into()));
    order::follow_owner(battle, steed, who);
    battle.emit(who, Fact::Cue(Cue::Mounted));
    Ok(())
}

pub(super) fn unseat(battle: &mut Battle, who: Id) {
    if let Some(bearer) = battle.get::<Links>(who).borne_by {
        set_down(battle, who, bearer);
    }
}

fn untie(battle: &mut Battle, who: Id) {
    for end in battle.get::<Links>(who).rope.map(|(other, _)| [who, other]).into_iter().flatten() {
        battle.update(end, |links: &mut Links| links.rope = None);
    }
}

/// Ties two creatures together, in place of any rope that either had.
pub(super) fn rope(battle: &mut Battle, who: Id, other: Id, length: Option<Feet>) -> Result<(), Refusal> {
    let distance = battle.body(who).distance(battle.body(other));
    if length.is_some_and(|length| length < distance) {
        return Err(Refusal::new(format!("they are {distance} apart, which is more than the rope")));
    }
    untie(battle, who);
    untie(battle, other);
    for (end, far_end) in [(who, other), (other, who)] {
        battle.update(end, |links: &mut Links| links.rope = length.map(|length| (far_end, length)));
    }
    battle.emit(who, Fact::Roped { target: other, length });
    Ok(())
}

pub(super) fn haul(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    let (other, _) = battle.get::<Links>(who).rope.ok_or_else(|| format!("{} has no rope", battle.name(who)))?;
    battle
        .forbid(Waiver::Rule, drift::is_anchored(battle, other), || format!("{} is held fast", battle.name(other)))?;
    actions::take(battle, who, Cost::Move, |battle| {
        let (start, mut path) = (battle.body(other), Vec::new());
        for cell in
            straight_path(start.cell, battle.body(who).cell).take_while(|cell| start.cell.distance(*cell) <= HAUL)
        {
            let from = *path.last().unwrap_or(&start);
            let step = drift::slide(battle, other, from, cell - from.cell).next();
            let Some(next) = step else { break };
            path.push(next);
        }
        movement::relocate(battle, other, Motion::Forced, &path);
        Ok(())
    })
}
