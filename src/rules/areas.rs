//! Parts of the scene with rules of their own: other liquids, vents, weed, and what spells leave behind.

use super::conditions::is_dead;
use super::powers;
use crate::battle::{Area, Areas, Battle, Breathes, Cover, Cue, Fact, Id, Liquid, Position, Refusal, is_same_name};
use crate::space::Body;

pub(super) fn liquid_at(battle: &Battle, body: Body) -> Option<Liquid> {
    battle.areas().iter().filter_map(|area| area.liquid.filter(|_| area.volume.contains(body.cell))).max()
}

/// The areas of cover or concealment that even the most open line between two bodies passes through.
pub(super) fn crossed(battle: &Battle, from: Body, to: Body) -> impl Iterator<Item = &Area> {
    battle.areas().iter().filter(move |area| {
        (area.conceals || area.cover > Cover::None)
            && battle.terrain().clear_lines(from, to).all(|line| line.crosses(&area.volume))
    })
}

pub(super) fn add(battle: &mut Battle, area: Area) {
    battle.update(Id::SCENE, |Areas(areas)| areas.push(area));
}

fn end_where(battle: &mut Battle, is_over: impl Fn(&Area) -> bool) {
    while let Some(index) = battle.areas().iter().position(&is_over) {
        let name = battle.areas()[index].name.clone();
        battle.update(Id::SCENE, |Areas(areas)| _ = areas.remove(index));
        battle.emit(Id::SCENE, Fact::AreaEnded(name));
    }
}

pub(super) fn clear(battle: &mut Battle, name: &str) -> Result<(), Refusal> {
    let is_named = |area: &Area| is_same_name(&area.name, name);
    if !battle.areas().iter().any(is_named) {
        return Err(Refusal::new(format!("there is no area called `{name}`")));
    }
    end_where(battle, is_named);
    Ok(())
}

/// Counts down the areas that this creature made. The first on the board keeps the time for makers who have left.
pub(super) fn expire(battle: &mut Battle, who: Id) {
    let is_first = || battle.bodies().next().is_some_and(|(first, _)| first == who);
    let has_left = |maker| battle.find::<Position>(maker).is_none();
    let is_due: Vec<bool> = battle
        .areas()
        .iter()
        .map(|area| area.left.is_some() && (area.maker == who || (has_left(area.maker) && is_first())))
        .collect();
    if is_due.contains(&true) {
        battle.update(Id::SCENE, |Areas(areas)| {
            areas
                .iter_mut()
                .zip(is_due)
                .filter(|(_, is_due)| *is_due)
                .for_each(|(area, _)| area.left = area.left.map(|left| left.saturating_sub(1)));
        });
        end_where(battle, |area| area.left == Some(0));
    }
}

/// Lets each area work on a creature that starts its turn in it.
pub(super) fn affect(battle: &mut Battle, who: Id) {
    let body = battle.body(who);
    let around: Vec<Area> =
        battle.areas().iter().filter(|area| area.volume.touches(body) && !is_dead(battle, who)).cloned().collect();
    for area in around {
        let has_gills = matches!(battle.sheet(who).breathes(), Breathes::Water | Breathes::Both);
        if area.liquid == Some(Liquid::Waterlike) && has_gills && !battle.is_batching() {
            battle.emit(who, Fact::Cue(Cue::Exposure));
        }
        area.power.iter().for_each(|power| powers::ride_hit(battle, area.maker, who, power));
    }
}
