//! Putting a reshaped place under a battle, and lifting out whoever it buries.

use std::sync::Arc;

use super::{hand, movement, settle, shaping, sight};
use crate::battle::{
    Area, Areas, Battle, Disbelieved, Fact, Id, Motion, Pictures, Planned, Position, Refusal, Scene, Setup, Sheet, Work,
};
use crate::space::{Body, Column, Seabed};

pub(super) fn carry_out(battle: &mut Battle, work: &Work) -> Result<(), Refusal> {
    let (mut seabed, mut setup) = (battle.terrain().seabed().clone(), battle.setup().clone());
    match work {
        Work::Picture { name, bytes } => {
            let bytes = bytes.clone().ok_or_else(|| Refusal::new("only the window can add a picture"))?;
            battle.update(Id::SCENE, |Pictures(pictures)| _ = pictures.entry(name.clone()).or_insert(bytes));
        }
        Work::Scene { name, notes } => {
            (setup.name, setup.notes) = (name.clone().unwrap_or(setup.name), notes.clone().unwrap_or(setup.notes));
        }
        _ => shaping::shape(&mut seabed, &mut setup.areas, work, battle.library())?,
    }
    require_within_limits(&seabed, &setup)?;
    setup.open_doors.retain(|id| seabed.doors.iter().any(|door| door.id == *id));
    if setup.areas != battle.setup().areas {
        let has = |areas: &[Area], name: &str| areas.iter().any(|area| area.name == name);
        let is_cleared = |area: &Area| has(&battle.setup().areas, &area.name) && !has(battle.areas(), &area.name);
        let built = setup
            .areas
            .iter()
            .filter(|area| !is_cleared(area) || matches!(work, Work::Area { name, .. } if *name == area.name));
        let made = battle.areas().iter().filter(|area| area.maker != Id::SCENE);
        battle.set(Id::SCENE, Areas(built.chain(made).cloned().collect()));
    }
    battle.set(Id::SCENE, setup);
    battle.update(Id::SCENE, |Disbelieved(ids)| ids.retain(|id| seabed.illusions.iter().any(|kept| kept.id == *id)));
    if seabed != *battle.terrain().seabed() {
        battle.set_terrain(battle.terrain().rebuilt(seabed));
    }
    let lifted = make_room(battle)?;
    sight::look_around(battle);
    battle.emit(Id::SCENE, Fact::Built(<&str>::from(work).into()));
    for (who, from) in lifted {
        let to = battle.body(who);
        battle.set(who, Position(from));
        movement::pass_along(battle, who, Motion::Placed, &[to]);
        settle(battle, who);
    }
    Ok(())
}

/// Moves whoever is now in rock or off the map, and gives where each was.
fn make_room(battle: &mut Battle) -> Result<Vec<(Id, Body)>, Refusal> {
    for who in battle.everyone().collect::<Vec<_>>() {
        let Some(Planned(sheet)) = battle.find(who) else { continue };
        let at = hand::nearest_room(battle.terrain(), sheet.name(), sheet.body_at(sheet.at))?.cell;
        if at != sheet.at {
            battle.set(who, Planned(Arc::new(Sheet { at, ..Sheet::clone(sheet) })));
        }
    }
    const ELBOW_ROOM: usize = 3;
    let buried: Vec<_> = battle.bodies().filter(|&(_, body)| !battle.terrain().fits(body)).collect();
    for &(who, body) in &buried {
        let lifted = hand::nearest_room(battle.terrain(), battle.sheet(who).name(), body)?;
        let is_free = |place: &Body| battle.bodies().all(|(other, body)| other == who || !body.overlaps(*place));
        let nearby = lifted.cell.around(ELBOW_ROOM).filter_map(|cell| battle.terrain().fit(lifted.at(cell)));
        let place = std::iter::once(lifted).chain(nearby).find(is_free).unwrap_or(lifted);
        battle.set(who, Position(place));
    }
    Ok(buried)
}

fn require_within_limits(seabed: &Seabed, setup: &Setup) -> Result<(), Refusal> {
    let spans = seabed.each_column().map(|(_, column)| column.solids.len() + column.pockets.len()).max();
    let counts = [
        (spans.unwrap_or(0), Column::MOST_SPANS, "roofs and air pockets in one hex"),
        (seabed.walls.len(), Seabed::MOST_WALLS, "wall segments"),
        (seabed.doors.len(), Seabed::MOST_DOORS, "doors"),
        (seabed.currents.len(), Seabed::MOST_CURRENTS, "currents"),
        (seabed.lights.len(), Seabed::MOST_LIGHTS, "lights"),
        (seabed.illusions.len(), Seabed::MOST_ILLUSIONS, "illusions"),
        (setup.areas.len(), Scene::MOST_AREAS, "areas"),
    ];
    let over = counts.into_iter().find(|(count, most, _)| count > most);
    over.map_or(Ok(()), |(_, most, what)| Err(Refusal::new(format!("a scene holds at most {most} {what}"))))
}
