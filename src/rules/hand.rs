//! The GM's hand: placing, adding and removing creatures, and working doors, at any time and no cost.

use std::collections::BTreeSet;

use super::route::{Router, room_for};
use super::vitals::{dead_at, full_hp};
use super::{balance, breath, effects, hero, links, movement, order, pressure, settle, sight, turns};
use crate::battle::{
    Active, Balance, Battle, Breath, Cold, Detection, Effects, Encounter, Fact, Guard, Id, Links, Motion, Position,
    Refusal, Resources, Scene, Sheet, Sighted, SwimClock, Turn, Vitals, did_you_mean,
};
use crate::space::{Body, Cell, Hex, Terrain};

/// How far from its original a copy may appear, in steps.
const COPY_RANGE: usize = 8;

/// Puts a creature on the board, unhurt.
pub(super) fn enlist(battle: &mut Battle, sheet: Sheet) -> Result<Id, Refusal> {
    let body = room_for(battle.terrain(), sheet.name(), sheet.body_at(sheet.at))?;
    let lasting = |name| Ok(Active { effect: battle.library().effect(name)?.clone(), left: None, clock: Id::SCENE });
    let effects = sheet.effects.iter().map(String::as_str).map(lasting).collect::<Result<_, String>>()?;
    let who = battle.enlist(sheet);
    battle.set(who, Position(body));
    battle.set(who, Effects(effects));
    let (sheet, unhurt) = (battle.sheet(who), full_hp(battle, who));
    let vitals = Vitals {
        hp: unhurt - sheet.wounds as i32,
        nonlethal: (sheet.bruises as i32).min(unhurt).max(0),
        stable: sheet.wounds > 0,
        dead: sheet.is_object(),
        ..Vitals::default()
    };
    battle.set(who, vitals);
    battle.set(who, Resources { hero_points: hero::at_the_outset(battle, who), ..Resources::default() });
    battle.set(who, Guard::default());
    battle.set(who, Encounter::default());
    battle.set(who, Links::default());
    let full = breath::full(battle, who);
    battle.set(who, Breath { air: battle.sheet(who).air.map_or(full.air, u32::from), ..full });
    battle.set(who, pressure::adapted(battle, who, battle.sheet(who).native_depth));
    battle.set(who, Balance::default());
    battle.set(who, Cold::default());
    battle.set(who, SwimClock::default());
    battle.set(who, Turn::default());
    battle.set(who, Sighted::default());
    if vitals.hp <= dead_at(battle, who) {
        battle.set(who, Vitals { dead: true, ..vitals });
    }
    Ok(who)
}

pub(super) fn require_unused(battle: &Battle, id: &str) -> Result<(), Refusal> {
    battle.named(id).map_or(Ok(()), |_| Err(Refusal::new(format!("the id `{id}` is taken"))))
}

/// This id, or the same with the next free number.
pub(super) fn unused_id(battle: &Battle, like: &str) -> String {
    let stem = like.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let taken: BTreeSet<String> = battle.sheets().map(|sheet| sheet.id.to_lowercase()).collect();
    let mut ids = std::iter::once(like.to_owned()).chain((2..).map(|number| format!("{stem}{number}")));
    ids.find(|id| !taken.contains(&id.to_lowercase())).unwrap_or_default()
}

/// Everyone on the side of this name, or else the creature with this id.
pub(super) fn creature_or_side(battle: &Battle, name: &str) -> Result<Vec<Id>, Refusal> {
    let side: Vec<Id> = battle
        .creatures()
        .into_iter()
        .filter(|&who| battle.sheet(who).side.name().eq_ignore_ascii_case(name))
        .collect();
    if side.is_empty() { Ok(vec![battle.named(name)?]) } else { Ok(side) }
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

/// The body itself if it fits; or else lifted out of the rock, in the nearest hex where that can be done.
pub(super) fn nearest_room(terrain: &Terrain, name: &str, body: Body) -> Result<Body, Refusal> {
    let in_hex = |hex: Hex| {
        let layer = body.cell.layer.min(terrain.column(hex)?.floor);
        (terrain.relief().top.min(layer) - body.height..=layer)
            .rev()
            .find_map(|layer| terrain.fit(body.at(Cell { hex, layer })))
    };
    let elsewhere = || {
        let mut hexes: Vec<Hex> = terrain.columns().map(|(hex, _)| hex).collect();
        hexes.sort_by_key(|hex| hex.distance_to(body.cell.hex));
        hexes.into_iter().find_map(in_hex)
    };
    in_hex(body.cell.hex).or_else(elsewhere).ok_or_else(|| Refusal::new(format!("there would be no room for {name}")))
}

/// Adds several like this sheet, side by side around its cell.
pub(super) fn summon(battle: &mut Battle, sheet: &Sheet, count: u32) -> Result<(), Refusal> {
    const WIDEST: u32 = 30;
    let centre = nearest_room(battle.terrain(), sheet.name(), sheet.body_at(sheet.at))?;
    for _ in 0..count {
        let (terrain, others) = (battle.terrain(), battle.bodies().map(|(_, body)| body).collect::<Vec<_>>());
        let place = |hex: Hex| {
            let layer = centre.cell.layer.min(terrain.column(hex)?.floor + 1 - centre.height);
            let body = centre.at(Cell { hex, layer });
            let body = Some(body)
                .filter(|&body| terrain.fits(body) && terrain.immersion(body) == terrain.immersion(centre))?;
            let is_beside = |other: &Body| other.at(other.cell.at_layer(layer)).overlaps(body);
            (!others.iter().any(is_beside) && terrain.has_line(centre, body)).then_some(body.cell)
        };
        let at = centre.cell.hex.spiral_range(0..=WIDEST).find_map(place);
        let at = at.ok_or_else(|| Refusal::new(format!("there is no room near {}", sheet.at)))?;
        add(battle, Sheet { id: unused_id(battle, &sheet.id), at, name: sheet.name().into(), ..sheet.clone() })?;
    }
    Ok(())
}

/// Adds a fresh creature like this one, in the nearest free cell.
pub(super) fn copy(battle: &mut Battle, original: Id, as_decoy: bool) -> Result<(), Refusal> {
    let (sheet, body, router) = (battle.sheet(original), battle.body(original), Router::new(battle, original));
    let is_free = |&cell: &Cell| {
        router.resting_at(cell).is_some_and(|copy| !copy.overlaps(body) && battle.terrain().has_line(body, copy))
    };
    let at = body.cell.around(COPY_RANGE).find(is_free);
    let at = at.ok_or_else(|| Refusal::new(format!("there is no room near {}", battle.name(original))))?;
    let (id, decoy) = (unused_id(battle, &sheet.id), as_decoy || sheet.decoy);
    add(battle, Sheet { id, at, decoy, name: sheet.name().into(), ..Sheet::clone(sheet) })
}

pub(super) fn remove(battle: &mut Battle, who: Id) {
    links::sever(battle, who);
    battle.unset::<Position>(who);
    effects::rehome(battle, who);
    balance::rehome(battle, who);
    battle.emit(who, Fact::Left);
    battle.update(who, |sighted: &mut Sighted| sighted.now = Detection::Undetected);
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
        let hint = did_you_mean(id, doors.iter().map(|door| &door.id));
        Refusal::new(format!("no door has the id `{id}`{hint}"))
    })?;
    battle.set_door(door, open);
    if let Some((who, _)) = battle.bodies().find(|&(_, body)| !battle.terrain().fits(body)) {
        return Err(Refusal::new(format!("{} is in the doorway", battle.name(who))));
    }
    sight::look_around(battle);
    battle.emit(Id::SCENE, Fact::Door { door, open });
    Ok(())
}
