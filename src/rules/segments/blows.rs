//! What happens when a declared action lands: criticals, fumbles, barbs, nets and binding wounds.

use std::sync::Arc;

use super::arms::{self, Armed};
use super::{NETTED, amend, declaration};
use crate::battle::{
    Ability, AttackKind, Battle, Check, Cue, Dice, Effect, EffectKind, Fact, Handling, Icon, Id, Intent, Position,
    Refusal, RollKind, Sheet, Size, Stat, Stats, Trait, Turn, Vitals, Waiver,
};
use crate::rules::conditions::{is_dead, is_helpless};
use crate::rules::vitals::{self, changing_health};
use crate::rules::{actions, breath, defence, effects, gear, old_school, thac0, turns};
use crate::space::Feet;

const HOLDING_ON: &str = "holding-on";
const ROUNDS_IN_NET: Dice = Dice::new(1, 2);
/// To the Dex of a net's target who is doing anything but dodging.
const BUSY: i32 = -4;

/// Everything that is due on a segment. All the blows are aimed before any falls, so that ties are simultaneous.
pub(super) fn land(battle: &mut Battle, segment: u8) {
    let mut aimed = Vec::new();
    for who in battle.creatures() {
        let Some(action) = declaration(battle, who).action.filter(|action| action.segment <= segment) else { continue };
        amend(battle, who, |declared| declared.action = None);
        if actions::per_turn(battle, who) == 0 {
            continue;
        }
        battle.update(who, |turn: &mut Turn| turn.standard_spent |= !action.is_carried);
        let outcome = match action.intent {
            Intent::Attack { target, weapon } => aim(battle, who, target, &weapon).map(|blow| aimed.push(blow)),
            Intent::Bind { target } => bind(battle, who, target),
            Intent::Thrower => {
                ready_thrower(battle, who);
                Ok(())
            }
        };
        if let Err(refusal) = outcome {
            battle.emit(who, Fact::Thwarted(refusal.reason));
        }
    }
    for (target, armed, to_hit) in aimed {
        strike(battle, target, &armed, to_hit);
    }
}

fn require_alive(battle: &Battle, target: Id) -> Result<(), Refusal> {
    let is_there = battle.find::<Position>(target).is_some() && !is_dead(battle, target);
    is_there.then_some(()).ok_or_else(|| Refusal::new("the target is dead or gone"))
}

fn aim(battle: &Battle, who: Id, target: Id, label: &str) -> Result<(Id, Armed, Check), Refusal> {
    require_alive(battle, target)?;
    let armed = arms::labelled(battle, who, label).filter(|armed| !armed.is_lost(battle, who));
    let armed = armed.ok_or_else(|| format!("the {label} is lost"))?;
    let to_hit = armed.aim(battle, who, target)?;
    Ok((target, armed, to_hit))
}

fn set_thrower(battle: &mut Battle, who: Id, thrower_ready: bool) {
    let sheet = Sheet { thrower_ready, ..Sheet::clone(battle.sheet(who)) };
    battle.set(who, Stats(Arc::new(sheet)));
}

pub(super) fn ready_thrower(battle: &mut Battle, who: Id) {
    set_thrower(battle, who, true);
    battle.emit(who, Fact::Acted("has a spear thrower ready".into()));
}

pub(super) fn bind(battle: &mut Battle, who: Id, patient: Id) -> Result<(), Refusal> {
    require_alive(battle, patient)?;
    let distance = battle.body(who).distance(battle.body(patient));
    battle.forbid(Waiver::Rule, distance > Feet::CELL, || format!("{} is {distance} away", battle.name(patient)))?;
    changing_health(battle, patient, |battle| {
        battle.update(patient, |vitals: &mut Vitals| vitals.stable = true);
        battle.emit(who, Fact::Treated { target: patient, success: true });
    });
    effects::end(battle, patient, "bleeding");
    battle.emit(patient, Fact::Cue(Cue::Bound));
    Ok(())
}

fn strike(battle: &mut Battle, target: Id, armed: &Armed, to_hit: Check) {
    let (who, handling) = (to_hit.who, armed.row.handling);
    breath::exert(battle, who);
    if handling == Handling::Thrown {
        set_thrower(battle, who, false);
    }
    let (natural, has_hit) = match handling {
        Handling::Net => (cast_net(battle, target, armed, to_hit), false),
        _ => thac0::swing(battle, to_hit, target, (&armed.attack, false), |battle, natural| {
            let rungs = if natural == 20 { climb_ladder(battle, who) } else { 0 };
            (damage(battle, who, target, armed, 1 + rungs), rungs > 0)
        }),
    };
    if has_hit && handling == Handling::Barbed && natural >= u32::from(battle.numbers().barb_sticks_from) {
        amend(battle, who, |declared| declared.barb = Some((target, armed.label())));
        let holding_on =
            Effect { icon: Icon::Hand, apparent: true, traits: vec![Trait::NoDex], ..Effect::named(HOLDING_ON) };
        effects::grant(battle, who, Arc::new(holding_on), None, None);
    }
    if natural == 1 && battle.numbers().fumbles && armed.attack.kind != AttackKind::Natural {
        fumble(battle, who, &armed.row.name);
    }
}

/// How many rungs a natural 20 climbs. Each needs 1 less than the last, down to 2.
fn climb_ladder(battle: &mut Battle, who: Id) -> u32 {
    let rungs = (2..=i32::from(battle.numbers().ladder_start)).rev();
    rungs.take_while(|&needed| battle.roll(Check::d20(who, RollKind::Confirm, 0, needed)).passed()).count() as u32
}

/// The weapon's dice so many times, and each flat bonus once.
fn damage(battle: &Battle, who: Id, target: Id, armed: &Armed, times: u32) -> Check {
    let dice = if battle.sheet(target).size > Size::Medium { armed.row.large } else { armed.row.damage };
    thac0::damage(battle, who, Dice { plus: dice.plus, ..dice.times(times) })
        .plus("Strength", armed.strength(battle, who)[1])
}

fn fumble(battle: &mut Battle, who: Id, weapon: &str) {
    let check = old_school::under(battle, who, RollKind::Check, Ability::Dex);
    if battle.roll(check).passed() {
        return battle.emit(who, Fact::Acted(format!("keeps hold of the {weapon}")));
    }
    battle.emit(who, Fact::Fumbled(weapon.into()));
    gear::let_fall(battle, who, weapon, None);
}

/// Gives the natural roll.
fn cast_net(battle: &mut Battle, target: Id, net: &Armed, to_hit: Check) -> u32 {
    let who = to_hit.who;
    let (natural, miss) = thac0::roll_to_hit(battle, to_hit, target);
    if let Some(miss) = miss {
        battle.emit(who, thac0::attacked(target, &net.attack, miss));
        return natural;
    }
    let (declared, turn) = (declaration(battle, target), *battle.get::<Turn>(target));
    let is_busy = declared.action.is_some() || declared.course.is_some() || turn.standard_spent || turn.has_moved;
    let range = (battle.body(who).distance(battle.body(target)).cells() - 2).clamp(-1, 2);
    let dodge = old_school::under(battle, target, RollKind::Check, Ability::Dex)
        .harder("range", range)
        .harder("busy", BUSY * i32::from(is_busy));
    let is_unready = turns::is_surprised(battle, target) || is_helpless(battle, target);
    let success = is_unready || !battle.roll(dodge).passed();
    battle.emit(who, Fact::Netted { target, success });
    if success {
        entangle(battle, target);
    }
    natural
}

fn entangle(battle: &mut Battle, who: Id) {
    let rounds = battle.roll(Check::new(who, RollKind::Maneuver, ROUNDS_IN_NET).titled("Rounds to get free")).total();
    amend(battle, who, |declared| (declared.tangle, declared.began_netted) = (rounds.clamp(1, 2) as u8, false));
    let penalty = -(battle.numbers().net_penalty.min(100) as i8);
    let netted = Effect {
        kind: EffectKind::Condition,
        icon: Icon::Chain,
        apparent: true,
        traits: vec![Trait::Immobile],
        modifiers: [(Stat::Attack, penalty), (Stat::Ac, penalty)].into_iter().collect(),
        ..Effect::named(NETTED)
    };
    effects::grant(battle, who, Arc::new(netted), None, None);
}

/// A whole round in a net with no other action is spent getting free.
pub(super) fn work_free(battle: &mut Battle, who: Id) {
    let declared = declaration(battle, who);
    let was_idle = declared.action.is_none() && !battle.get::<Turn>(who).standard_spent;
    if declared.began_netted && was_idle && battle.is(who, NETTED) && actions::per_turn(battle, who) > 0 {
        amend(battle, who, |declared| declared.tangle = declared.tangle.saturating_sub(1));
        battle.emit(who, Fact::Escaped { success: declared.tangle <= 1 });
        if declared.tangle <= 1 {
            effects::end(battle, who, NETTED);
        }
    }
}

pub(super) fn let_go(battle: &mut Battle, who: Id) {
    amend(battle, who, |declared| declared.barb = None);
    effects::end(battle, who, HOLDING_ON);
}

/// In the last segment: an Open Doors roll tears the barb out for damage again, or else it is stuck.
pub(super) fn pull_barb(battle: &mut Battle, who: Id) {
    let Some((target, label)) = declaration(battle, who).barb else { return };
    let_go(battle, who);
    let Some(armed) = arms::labelled(battle, who, &label).filter(|_| require_alive(battle, target).is_ok()) else {
        return;
    };
    let is_near = battle.body(who).distance(battle.body(target)) <= armed.reach(battle, who);
    let force = i32::from(battle.sheet(who).open_doors);
    let check = Check { rolls_under: true, ..Check::d20(who, RollKind::Check, 0, force) }.titled("Open Doors");
    let success = is_near && actions::per_turn(battle, who) > 0 && battle.roll(check).passed();
    battle.emit(who, Fact::PulledBarb { target, success });
    if !success {
        return amend(battle, who, |declared| declared.stuck.push(label));
    }
    let check = damage(battle, who, target, &armed, 1);
    let dealt = battle.roll(check).total().max(1);
    let amount = defence::let_through(battle, target, dealt, armed.attack.damage_type, Some(&armed.attack));
    vitals::blow(battle, target, amount, false, (target, Fact::Struck { amount, by: label, absorbed: dealt - amount }));
}
