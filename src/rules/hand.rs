//! The GM's hand: placing, adding and removing creatures, and working doors, at any time and no cost.

use super::route::{Router, room_for};
use super::{breath, movement, order, pressure, settle, sight, travel, turns};
use crate::battle::{
    Balance, Battle, Breath, Cold, Effects, Fact, Id, Motion, Position, Refusal, Scene, Sheet, Sighted, SwimClock,
    Turn, Vitals, nearest,
};
use crate::space::Cell;

/// How far from its original a copy may appear, in steps.
const COPY_RANGE: i32 = 8;

/// Puts a creature on the board, unhurt.
pub(super) fn enlist(battle: &mut Battle, sheet: Sheet) -> Result<Id, Refusal> {
    let body = room_for(battle.terrain(), sheet.name(), sheet.body_at(sheet.at))?;
    let (hp, effects) = (sheet.hp, sheet.effects.iter().map(|&effect| (effect, None)).collect());
    let who = battle.enlist(sheet);
    battle.set(who, Position(body));
    battle.set(who, Vitals { hp, ..Vitals::default() });
    battle.set(who, Effects(effects));
    let full = breath::full(battle, who);
    battle.set(who, Breath { air: battle.sheet(who).air.map_or(full.air, u32::from), ..full });
    battle.set(who, pressure::adapted(battle, who, battle.sheet(who).native_depth));
    battle.set(who, Balance::default());
    battle.set(who, Cold::default());
    battle.set(who, SwimClock::default());
    battle.set(who, Turn::default());
    battle.set(who, Sighted::default());
    Ok(who)
}

pub(super) fn require_unused(battle: &Battle, id: &str) -> Result<(), Refusal> {
    battle.named(id).map_or(Ok(()), |_| Err(Refusal::new(format!("the id `{id}` is taken"))))
}

pub(super) fn add(battle: &mut Battle, sheet: Sheet) -> Result<(), Refusal> {
    require_unused(battle, &sheet.id)?;
    if battle.everyone().count() >= Scene::MOST_CREATURES {
        return Err(Refusal::new(format!("a scene holds at most {} creatures", Scene::MOST_CREATURES)));
    }
    let who = enlist(battle, sheet)?;
    sight::update(battle, who);
    battle.emit(who, Fact::Joined);
    settle(battle, who);
    order::join(battle, who);
    if battle.active().is_none() {
        turns::advance(battle);
    }
    Ok(())
}

/// Adds a fresh creature like this one, in the nearest free cell.
pub(super) fn copy(battle: &mut Battle, original: Id) -> Result<(), Refusal> {
    let (sheet, body, router) = (battle.sheet(original), battle.body(original), Router::new(battle, original));
    let is_free = |&cell: &Cell| {
        router.resting_at(cell).is_some_and(|copy| !copy.overlaps(body) && battle.terrain().has_line(body, copy))
    };
    let at = travel::around(body.cell, COPY_RANGE).find(is_free);
    let at = at.ok_or_else(|| Refusal::new(format!("there is no room near {}", sheet.name())))?;
    let stem = sheet.id.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let id = (2..).map(|number| format!("{stem}{number}")).find(|id| battle.named(id).is_err()).unwrap_or_default();
    add(battle, Sheet { id, at, name: sheet.name().into(), ..Sheet::clone(sheet) })
}

pub(super) fn remove(battle: &mut Battle, who: Id) {
    battle.unset::<Position>(who);
    battle.emit(who, Fact::Left);
    battle.update(who, |sighted: &mut Sighted| sighted.now = false);
    sight::look_around(battle);
    order::leave(battle, who);
}

pub(super) fn place(battle: &mut Battle, who: Id, at: Cell) -> Result<(), Refusal> {
    let body = room_for(battle.terrain(), battle.name(who), battle.body(who).at(at))?;
    movement::relocate(battle, who, Motion::Placed, &[body]);
    Ok(())
}

pub(super) fn swing_door(battle: &mut Battle, id: &str, open: bool) -> Result<(), Refusal> {
    let doors = &battle.terrain().seabed().doors;
    let door = doors.iter().position(|door| door.id.to_lowercase() == id.to_lowercase()).ok_or_else(|| {
        let hint = nearest(id, doors.iter().map(|door| &door.id)).map(|near| format!("; did you mean `{near}`?"));
        Refusal::new(format!("no door has the id `{id}`{}", hint.unwrap_or_default()))
    })?;
    battle.set_door(door, open);
    if let Some((who, _)) = battle.bodies().find(|&(_, body)| !battle.terrain().fits(body)) {
        return Err(Refusal::new(format!("{} is in the doorway", battle.name(who))));
    }
    sight::look_around(battle);
    battle.emit(Id::SCENE, Fact::Door { door, open });
    Ok(())
}
