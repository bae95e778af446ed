//! Held breath and drowning.

use super::conditions::{self, is_dead, is_unconscious};
use super::vitals::{self, changing_health};
use super::{actions, areas, sets};
use crate::battle::{
    Ability, Battle, Breath, Breathes, Check, Drowning, Fact, Id, Liquid, Refusal, RollKind, Trait, Turn, Vitals,
    Waiver,
};
use crate::space::{Body, Medium};

/// What a few words cost, in rounds of air.
pub(super) const WORDS: u32 = 3;
/// The least that a scream costs, and the least air that it needs.
const SCREAM: [u32; 2] = [10, 5];

fn breathes(battle: &Battle, who: Id) -> Breathes {
    battle.effects(who).rev().find_map(|effect| effect.breathes).unwrap_or_else(|| battle.sheet(who).breathes())
}

/// Full lungs, in rounds. `None` for a creature that needs no breath.
pub fn capacity(battle: &Battle, who: Id) -> Option<u32> {
    let con = conditions::score(battle, who, Ability::Con).filter(|_| breathes(battle, who) != Breathes::None)?;
    Some(battle.sheet(who).lungs.map_or_else(|| (sets::of(battle).lungs)(battle, who, con as u32), u32::from))
}

pub(super) fn lungs_by_con(battle: &Battle, _: Id, con: u32) -> u32 {
    con * u32::from(battle.numbers().air_per_con)
}

/// Whether it has gills, or a spell as good, but is in something that is not water.
fn is_choking(battle: &Battle, who: Id, body: Body) -> bool {
    areas::liquid_at(battle, body) > Some(Liquid::Waterlike)
        && (breathes(battle, who) != Breathes::Air || battle.has(who, Trait::BreathesWater))
}

pub fn can_breathe_at(battle: &Battle, who: Id, body: Body) -> bool {
    let has = |wanted| battle.has(who, wanted);
    let short_of_breath = match (breathes(battle, who), battle.terrain().immersion(body)) {
        (Breathes::None, _) => return true,
        (_, Medium::Water) if is_choking(battle, who, body) => true,
        (Breathes::Air, Medium::Water) => !has(Trait::BreathesWater),
        (Breathes::Water, Medium::Air) => true,
        _ => false,
    };
    battle.sheet(who).con.0.is_none()
        || !(has(Trait::Strangled) || has(Trait::Breathless) || (short_of_breath && !has(Trait::BreathesAnywhere)))
}

/// The air that it has, while it holds its breath. Stolen air is there but out of reach.
pub fn air_left(battle: &Battle, who: Id) -> Option<u32> {
    is_holding(battle, who).then(|| if battle.has(who, Trait::Breathless) { 0 } else { battle.get::<Breath>(who).air })
}

pub fn is_holding(battle: &Battle, who: Id) -> bool {
    !is_dead(battle, who) && !can_breathe_at(battle, who, battle.body(who))
}

pub(super) fn full(battle: &Battle, who: Id) -> Breath {
    Breath { air: capacity(battle, who).unwrap_or(0), ..Breath::default() }
}

pub(super) fn refill(battle: &mut Battle, who: Id) {
    if !is_holding(battle, who) {
        take_breath(battle, who);
    }
}

pub(super) fn take_breath(battle: &mut Battle, who: Id) {
    let full = full(battle, who);
    let breath = *battle.get::<Breath>(who);
    if breath.drowning.is_some() && !battle.numbers().air_ends_drowning {
        return;
    }
    if breath.air > full.air {
        battle.set(who, full);
    } else if breath != full && !is_dead(battle, who) {
        changing_health(battle, who, |battle| {
            battle.set(who, full);
            battle.emit(who, Fact::Breathed);
        });
    }
}

/// Where air alone does not end drowning, healing in air does. Gives whether it did.
pub(super) fn rescue(battle: &mut Battle, who: Id) -> bool {
    let needs_healing = battle.get::<Breath>(who).drowning.is_some() && !battle.numbers().air_ends_drowning;
    let is_rescued = needs_healing && !is_dead(battle, who) && !is_holding(battle, who);
    if is_rescued {
        let lungs = full(battle, who);
        changing_health(battle, who, |battle| {
            battle.set(who, lungs);
            vitals::set_hp(battle, who, 1);
            battle.emit(who, Fact::Breathed);
        });
    }
    is_rescued
}

/// After its capacity has changed from `before`: lungs that were full are full again, and none are overfull.
pub(super) fn resize(battle: &mut Battle, who: Id, before: u32) {
    let now = full(battle, who).air;
    if now != before {
        battle.update(who, |breath: &mut Breath| {
            breath.air = if breath.air == before { now } else { breath.air.min(now) }
        });
    }
}

pub(super) fn empty_lungs(battle: &mut Battle, who: Id) {
    if is_holding(battle, who) {
        battle.update(who, |breath: &mut Breath| breath.air = 0);
    }
}

/// Being strangled costs double only where it would be holding its breath anyway.
fn is_doubled(battle: &Battle, who: Id) -> bool {
    battle.has(who, Trait::Strangled)
        && battle.terrain().immersion(battle.body(who)) == Medium::Water
        && breathes(battle, who) == Breathes::Air
        && !battle.has(who, Trait::BreathesWater)
        && !battle.has(who, Trait::BreathesAnywhere)
}

/// The turns of fighting or swimming hard that begin with some of this air left.
pub fn hard_rounds(battle: &Battle, who: Id, air: u32) -> u32 {
    air.div_ceil(2 << u32::from(is_doubled(battle, who)))
}

fn spend(battle: &mut Battle, who: Id, rounds: u32) {
    let Some(air @ 1..) = air_left(battle, who) else { return };
    let air = air.saturating_sub(rounds << u32::from(is_doubled(battle, who)));
    battle.update(who, |breath: &mut Breath| breath.air = air);
    if air == 0 {
        battle.emit(who, Fact::RanOutOfAir);
    }
}

/// The air that the end of this turn will take.
pub fn owed(battle: &Battle, who: Id) -> u32 {
    1 + u32::from(battle.numbers().air_by_the_round && battle.get::<Turn>(who).extra_air_spent)
}

pub(super) fn spend_round(battle: &mut Battle, who: Id) {
    if is_unconscious(battle, who) {
        // It cannot hold its breath, even if it fainted where it could breathe.
        empty_lungs(battle, who);
    } else if !is_choking(battle, who, battle.body(who)) || battle.clock().rounds.is_multiple_of(2) {
        spend(battle, who, owed(battle, who));
    }
}

/// Spends air on words or the like, if it is holding its breath. It must have `least`.
pub(super) fn expel(battle: &mut Battle, who: Id, cost: u32, least: u32) -> Result<(), Refusal> {
    if battle.numbers().air_by_the_round {
        return Ok(());
    }
    let air = air_left(battle, who).unwrap_or(least);
    battle.forbid(Waiver::Rule, air < least, || {
        format!("that needs {least} rounds of air, and {} has {air}", battle.name(who))
    })?;
    spend(battle, who, cost);
    Ok(())
}

pub(super) fn speak(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    actions::require_able(battle, who)?;
    battle.emit(who, Fact::Spoke);
    expel(battle, who, WORDS, WORDS)
}

pub(super) fn scream(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    actions::require_able(battle, who)?;
    battle.emit(who, Fact::Screamed);
    expel(battle, who, battle.get::<Breath>(who).air.div_ceil(2).max(SCREAM[0]), SCREAM[1])
}

/// A standard action or a double move costs one more round of air, once a turn.
pub(super) fn exert(battle: &mut Battle, who: Id) {
    if !battle.get::<Turn>(who).extra_air_spent && is_holding(battle, who) {
        battle.update(who, |turn: &mut Turn| turn.extra_air_spent = true);
        if !battle.numbers().air_by_the_round {
            spend(battle, who, 1);
        }
    }
}

/// The next Con check with no air.
pub fn check(battle: &Battle, who: Id) -> Check {
    (sets::of(battle).breath_check)(battle, who)
}

pub(super) fn check_against_dc(battle: &Battle, who: Id) -> Check {
    let dc = i32::from(battle.numbers().breath_dc) + battle.get::<Breath>(who).checks;
    conditions::con_check(battle, who, RollKind::Breath, dc)
}

pub(super) fn breathe_or_drown(battle: &mut Battle, who: Id) {
    if !is_holding(battle, who) {
        return take_breath(battle, who);
    }
    let breath = *battle.get::<Breath>(who);
    match breath.drowning {
        Some(Drowning::Dying) => vitals::kill(battle, who),
        Some(Drowning::Unconscious) => sink_to(battle, who, Drowning::Dying),
        None if air_left(battle, who) == Some(0) => {
            let check = check(battle, who);
            battle.set(who, Breath { checks: breath.checks + 1, ..breath });
            match (battle.roll(check).passed(), is_unconscious(battle, who)) {
                (true, _) => battle.emit(who, Fact::HeldOn),
                (false, false) => sink_to(battle, who, Drowning::Unconscious),
                (false, true) => sink_to(battle, who, Drowning::Dying),
            }
        }
        None => {}
    }
}

pub(super) fn sink_to(battle: &mut Battle, who: Id, stage: Drowning) {
    changing_health(battle, who, |battle| {
        battle.update(who, |breath: &mut Breath| breath.drowning = Some(stage));
        let hp = battle.get::<Vitals>(who).hp;
        if stage == Drowning::Dying {
            vitals::set_hp(battle, who, (hp - 1).min(-1));
        } else if battle.numbers().drowning_zeroes_hp {
            vitals::set_hp(battle, who, hp.min(0));
        }
    });
}
