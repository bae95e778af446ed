//! The drowning clock: the drag, the breath, the struggle, the twilight and the end.

use super::check;
use crate::battle::{
    Ability, Ancestry, Background, Balance, Battle, Breath, Check, Cue, DrowningStage, Fact, Id, Liquid, Motion,
    RollKind, Swimmer, Trait, Turn, WaterState,
};
use crate::rules::conditions::{self, is_dead, is_helpless};
use crate::rules::{areas, breath, buoyancy, currents, drift, links, old_school, swim};
use crate::space::{Feet, Medium, Step};

pub(super) fn swimmer(battle: &Battle, who: Id) -> Swimmer {
    battle.find::<Swimmer>(who).copied().unwrap_or_default()
}

/// `None` while the water is no danger to it.
pub fn stage(battle: &Battle, who: Id) -> Option<DrowningStage> {
    let has_drowned = battle.get::<Breath>(who).drowning.is_some();
    match (is_dead(battle, who), breath::air_left(battle, who)) {
        (true, _) => has_drowned.then_some(DrowningStage::End),
        _ if has_drowned => Some(DrowningStage::Twilight),
        (_, Some(0)) => Some(DrowningStage::Struggle),
        (_, Some(_)) => Some(DrowningStage::Breath),
        (_, None) => drag_check(battle, who).map(|_| DrowningStage::Drag),
    }
}

fn is_adrift(battle: &Battle, who: Id) -> bool {
    swim::is_afloat(battle, who) && !drift::is_anchored(battle, who)
}

/// The Strength check that starts its turn, if its load or the water calls for one.
pub fn drag_check(battle: &Battle, who: Id) -> Option<Check> {
    if !is_adrift(battle, who) || battle.has(who, Trait::FreeSwim) {
        return None;
    }
    let (sheet, numbers, body, so_far) = (battle.sheet(who), battle.numbers(), battle.body(who), swimmer(battle, who));
    let is_dwarf = sheet.ancestry == Some(Ancestry::Dwarf);
    let is_buoyed =
        sheet.background == Some(Background::SewerShambler) && areas::liquid_at(battle, body) > Some(Liquid::Waterlike);
    let limit = if is_dwarf || is_buoyed { numbers.sturdy_drag_above_cn } else { numbers.drag_above_cn };
    let is_laden = sheet.encumbrance > limit || !(so_far.bears_lightly || links::borne(battle, who).is_empty());
    let is_rough = battle.water().state != WaterState::Calm || battle.terrain().current_on(body).is_some();
    let modifier = |applies: bool| i32::from(numbers.drag_modifier) * i32::from(applies);
    (is_laden || (is_rough && sheet.speed.swim == 0)).then(|| {
        check(battle, who, RollKind::Check, Ability::Str)
            .plus("dwarf", modifier(is_dwarf && is_rough))
            .plus("river guard", -modifier(sheet.background == Some(Background::RiverGuard) && is_rough))
            .plus("halfling", -modifier(sheet.ancestry == Some(Ancestry::Halfling) && !so_far.has_bobbed))
    })
}

pub(super) fn drag(battle: &mut Battle, who: Id) {
    let (began, distance) = (battle.body(who), Feet(battle.numbers().drag_feet.into()));
    if battle.sheet(who).is_object() && is_adrift(battle, who) {
        match buoyancy::of(battle, who).direction() {
            0 => {}
            1 => drift::carry(battle, who, Step::DOWN, distance, Motion::Sink),
            _ => drift::carry(battle, who, Step::UP, distance, Motion::Rise),
        }
        return currents::sweep(battle, who, began);
    }
    let Some(check) = drag_check(battle, who).filter(|_| !battle.get::<Turn>(who).under_way) else { return };
    if !is_helpless(battle, who) && !battle.get::<Balance>(who).rides {
        let so_far = swimmer(battle, who);
        battle.set(who, Swimmer { has_bobbed: true, ..so_far });
        if battle.roll(check).passed() {
            return battle.emit(who, Fact::HeldDepth);
        }
        battle.emit(who, Fact::DraggedDown);
    }
    drift::carry(battle, who, Step::DOWN, distance, Motion::Sink);
    currents::sweep(battle, who, began);
}

/// An immersion ends out of the water.
pub(super) fn dry_off(battle: &mut Battle, who: Id) {
    let so_far = swimmer(battle, who);
    if so_far.has_bobbed && battle.terrain().immersion(battle.body(who)) == Medium::Air {
        battle.set(who, Swimmer { has_bobbed: false, ..so_far });
    }
}

pub(super) fn lungs(battle: &Battle, who: Id, con: u32) -> u32 {
    let times = if battle.sheet(who).ancestry == Some(Ancestry::Lizardfolk) { 2 } else { 1 };
    breath::lungs_by_con(battle, who, con) * times
}

/// A panicked round costs as much air as a fighting one.
pub(super) fn panic(battle: &mut Battle, who: Id) {
    if battle.is(who, "panicked") && battle.sheet(who).ancestry != Some(Ancestry::Halfling) {
        breath::exert(battle, who);
    }
}

pub(super) fn struggle_check(battle: &Battle, who: Id) -> Check {
    let is_pearl_diver = battle.sheet(who).background == Some(Background::PearlDiver);
    let grace = i32::from(battle.numbers().pearl_diver_grace) * i32::from(is_pearl_diver);
    let earlier = (battle.get::<Breath>(who).checks - grace).max(0);
    check(battle, who, RollKind::Breath, Ability::Con).plus("earlier checks", earlier)
}

/// The rounds from drowning to death.
pub fn twilight(battle: &Battle, who: Id) -> u32 {
    let (numbers, con) = (battle.numbers(), conditions::score(battle, who, Ability::Con).unwrap_or(0));
    let is_inured = battle.sheet(who).background == Some(Background::IceFloeSurvivor);
    let divisor = if is_inured { numbers.ice_twilight_divisor } else { numbers.twilight_divisor };
    (con.unsigned_abs() / u32::from(divisor.get())).max(1)
}

pub(super) fn struggle(battle: &mut Battle, who: Id) {
    let rounds = twilight(battle, who);
    if old_school::breathe_or_drown(battle, who, rounds) {
        battle.emit(who, Fact::Cue(Cue::Rescue { rounds }));
        let is_foul = areas::liquid_at(battle, battle.body(who)).is_some();
        if is_foul && battle.sheet(who).background != Some(Background::SewerShambler) {
            battle.emit(who, Fact::Cue(Cue::FoulWater));
        }
    }
}
