//! Whom a creature knows of, and what it makes of them.

use crate::battle::{Battle, Detection, Id, Trait, Vitals};
use crate::rules::conditions::{is_helpless, is_unconscious};
use crate::rules::senses::{Eye, Optics};
use crate::rules::treachery::{is_turned_against, takes_for_ally};
use crate::rules::vitals::full_hp;
use crate::space::{Body, Feet};

/// Not a bystander or a thing.
pub fn is_combatant(battle: &Battle, who: Id) -> bool {
    battle.side(who).name() != "neutral" && !battle.sheet(who).is_object()
}

/// Frightened or worse, or on a side whose morale has broken. Players decide that last for themselves.
pub fn is_fleeing(battle: &Battle, who: Id) -> bool {
    let keeps_nerve = |(other, _): (Id, Body)| {
        battle.are_allies(who, other) && !is_unconscious(battle, other) && !battle.has(other, Trait::Fear)
    };
    let is_broken = || battle.numbers().morale && !battle.sheet(who).is_player() && !battle.bodies().any(keeps_nerve);
    battle.has(who, Trait::Fear) && (battle.is(who, "frightened") || battle.is(who, "panicked") || is_broken())
}

/// The others, of those that `counts` picks, whose places it knows.
pub(super) fn placed(battle: &Battle, who: Id, counts: impl Fn(Id) -> bool) -> Vec<Id> {
    let Some(eye) = Eye::of(battle, who) else { return Vec::new() };
    let optics = Optics::for_viewer(battle, who);
    let is_placed = |&(other, body): &(Id, Body)| {
        other != who
            && counts(other)
            && matches!(optics.detection(&eye, other, body), Detection::Observed | Detection::Located)
    };
    battle.bodies().filter(is_placed).map(|(other, _)| other).collect()
}

/// The best target first: the nearest that can fight back, and of those in reach the most hurt. A companion who has
/// turned on it counts only when there is no other.
pub(super) fn foes(battle: &Battle, who: Id, reach: Feet) -> Vec<Id> {
    const GRADES_OF_HEALTH: i32 = 4;
    if !is_combatant(battle, who) {
        return Vec::new();
    }
    let is_foe =
        |other| !takes_for_ally(battle, who, other) && is_combatant(battle, other) && !is_unconscious(battle, other);
    let (mut foes, own) = (placed(battle, who, is_foe), battle.body(who));
    let is_stranger = |foe: &Id| !is_turned_against(battle, *foe, who);
    if foes.iter().any(is_stranger) {
        foes.retain(is_stranger);
    }
    foes.sort_by_cached_key(|&foe| {
        let health = battle.get::<Vitals>(foe).hp * GRADES_OF_HEALTH / full_hp(battle, foe).max(1);
        (is_helpless(battle, foe), own.distance(battle.body(foe)).max(reach), health)
    });
    foes
}

/// Whether another is awake, and near enough for its size to strike at a body.
pub(super) fn looms_over(battle: &Battle, other: Id, body: Body) -> bool {
    battle.body(other).distance(body) <= battle.sheet(other).reach() && !is_helpless(battle, other)
}

pub(super) fn is_threatened(battle: &Battle, who: Id, foes: &[Id]) -> bool {
    foes.iter().any(|&foe| looms_over(battle, foe, battle.body(who)))
}
