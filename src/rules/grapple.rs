//! Holding on, dragging someone down or up, and getting free.

use super::conditions::{self, is_helpless};
use super::movement::{self, Caution};
use super::route::{ACTION, Router, Stride};
use super::swim::{self, Challenge};
use super::{actions, attack, defence, drift, effects, maneuvers, routine, vitals};
use crate::battle::{
    Ability, Attack, AttackKind, Battle, Cost, Danger, Dice, Fact, Hold, Id, Links, Maneuver, Refusal, RollKind, Topic,
    Trait, Turn, Waiver,
};
use crate::space::{Cell, Feet, Step, straight_path};

const KEEPING_HOLD: i32 = 5;
const WRENCHING: i32 = 5;
const UNARMED: Dice = Dice::new(1, 3);
/// Everything that ends when a grapple does.
const OF_THE_GRAPPLE: [&str; 4] = ["grappled", "pinned", "strangled", "aided-grapple"];

pub(super) fn begin(battle: &mut Battle, who: Id, target: Id) {
    end(battle, who);
    end(battle, target);
    let (own, theirs) = (battle.body(who), battle.body(target));
    if let Some(next) = straight_path(theirs.cell, own.cell).next() {
        drift::push(battle, target, next - theirs.cell, Feet(own.distance(theirs).0 - Feet::CELL.0));
    }
    // Both are grappled before either is linked, or settling would find the grapple half made and end it.
    effects::inflict(battle, who, "grappled", None);
    effects::inflict(battle, target, "grappled", None);
    battle.update(who, |links: &mut Links| links.holds = Some(target));
    battle.update(target, |links: &mut Links| links.held_by = Some(who));
    battle.update(who, |turn: &mut Turn| turn.has_held = true);
}

/// The holder and the held, if this creature is either.
fn pair(battle: &Battle, who: Id) -> Option<[Id; 2]> {
    let links = battle.get::<Links>(who);
    links.holds.map(|held| [who, held]).or(links.held_by.map(|holder| [holder, who]))
}

/// Ends whatever grapple this creature is in.
pub(super) fn end(battle: &mut Battle, who: Id) {
    let Some([holder, held]) = pair(battle, who) else { return };
    battle.update(holder, |links: &mut Links| links.holds = None);
    battle.update(held, |links: &mut Links| links.held_by = None);
    battle.emit(holder, Fact::Released { target: held });
    for creature in [holder, held] {
        OF_THE_GRAPPLE.iter().for_each(|effect| effects::end(battle, creature, effect));
    }
}

/// Ends a grapple that can no longer hold.
pub(super) fn loosen(battle: &mut Battle, who: Id) {
    let Some([holder, held]) = pair(battle, who) else { return };
    let is_apart = battle.body(holder).distance(battle.body(held)) > battle.reach(holder).max(Feet(10));
    if is_apart
        || actions::per_turn(battle, holder) == 0
        || !battle.is(holder, "grappled")
        || !battle.is(held, "grappled")
    {
        end(battle, who);
    }
}

/// A grapple that was not kept up ends with the holder's turn.
pub(super) fn lapse(battle: &mut Battle, who: Id) {
    if battle.get::<Links>(who).holds.is_some() && !battle.get::<Turn>(who).has_held {
        end(battle, who);
    }
}

/// The free attempt that follows a hit with a grabbing attack.
pub(super) fn grab(battle: &mut Battle, who: Id, target: Id) {
    let can_grab = pair(battle, who).is_none()
        && battle.sheet(target).size <= battle.sheet(who).size
        && !battle.has(target, Trait::FreedomOfMovement);
    if can_grab && battle.choose(who, Topic::Grab, Some(target), None, true) {
        let success =
            battle.roll(maneuvers::check(battle, who, target, Maneuver::Grapple).with_purpose("to grab")).passed();
        battle.emit(who, Fact::Maneuvered { kind: Maneuver::Grapple, target, success });
        if success {
            begin(battle, who, target);
        }
    }
}

pub(super) fn carry_out(
    battle: &mut Battle,
    who: Id,
    target: Id,
    hold: Option<Hold>,
    to: Option<Cell>,
) -> Result<(), Refusal> {
    let links = *battle.get::<Links>(who);
    if links.held_by == Some(target) {
        return escape(battle, who, true);
    }
    if links.holds != Some(target) {
        return match hold {
            None => maneuvers::carry_out(battle, who, target, Maneuver::Grapple, None),
            Some(_) => Err(Refusal::new(format!("{} must first grapple {}", battle.name(who), battle.name(target)))),
        };
    }
    let hold = hold.unwrap_or(Hold::Damage);
    let strides = match (hold, to) {
        (Hold::Move, None) => return Err(Refusal::new("say which cell to move to")),
        (Hold::Move | Hold::Down | Hold::Up, _) => haul_route(battle, who, target, hold, to)?,
        _ => Vec::new(),
    };
    routine::take_maneuver(battle, who, |battle, penalty| {
        let check = maneuvers::check(battle, who, target, Maneuver::Grapple).plus("keeping hold", KEEPING_HOLD);
        let check = check.with_purpose("to keep hold");
        let success = battle.roll(check.plus("later attack", penalty)).passed() || is_helpless(battle, target);
        battle.emit(who, Fact::Held { target, success });
        battle.update(who, |turn: &mut Turn| turn.has_held = true);
        match hold {
            _ if !success => end(battle, who),
            Hold::Damage => squeeze(battle, who, target),
            Hold::Pin => effects::inflict(battle, target, "pinned", None),
            Hold::Strangle => effects::inflict(battle, target, "strangled", None),
            Hold::Move | Hold::Down | Hold::Up => _ = movement::follow_plan(battle, who, &strides, Caution::None),
        }
        Ok(())
    })
}

/// At half speed, and always one cell: to `to`, or else as far down or up as there is room for both.
fn haul_route(battle: &Battle, who: Id, held: Id, hold: Hold, to: Option<Cell>) -> Result<Vec<Stride>, Refusal> {
    let (mut router, own, theirs) = (Router::new(battle, who), battle.body(who), battle.body(held));
    let is_in_budget = |strides: &Vec<Stride>| {
        strides.len() == 1 || strides.iter().map(|stride| stride.ticks()).sum::<u32>() <= ACTION / 2
    };
    let strides = match to {
        Some(to) => router.route(to, 2 * ACTION).filter(is_in_budget),
        None => {
            let step = if hold == Hold::Down { Step::DOWN } else { Step::UP };
            let has_room = |cell: &Cell| battle.terrain().fit(theirs.at(theirs.cell + (*cell - own.cell))).is_some();
            let column: Vec<Cell> = std::iter::successors(Some(own.cell), |&cell| Some(cell + step))
                .skip(1)
                .take(100)
                .take_while(has_room)
                .collect();
            (1..=column.len()).filter_map(|length| router.strides(&column[..length])).take_while(is_in_budget).last()
        }
    };
    strides.ok_or_else(|| {
        Refusal::new(format!(
            "{} cannot drag {} there: it has half its speed, and both need room",
            battle.name(who),
            battle.name(held)
        ))
    })
}

/// With a natural or one-handed attack, or bare hands. The water does not halve it.
fn squeeze(battle: &mut Battle, who: Id, target: Id) {
    let is_usable = |weapon: &&Attack| weapon.is_melee() && weapon.hands == 1;
    let best = attack::in_hand(battle, who)
        .map(|(_, weapon)| weapon)
        .filter(is_usable)
        .min_by_key(|weapon| (!weapon.is("grab"), weapon.kind != AttackKind::Natural));
    let bare = || Attack {
        damage: Dice { plus: battle.sheet(who).str.modifier(), ..UNARMED },
        ..Attack::plain(String::new())
    };
    let (nonlethal, weapon) = (best.is_none_or(|weapon| weapon.is("nonlethal")), best.cloned().unwrap_or_else(bare));
    let dealt = attack::roll_damage(battle, who, &weapon, false).max(1);
    let amount = defence::let_through(battle, target, dealt, weapon.damage_type, Some(&weapon));
    vitals::blow(
        battle,
        target,
        amount,
        nonlethal,
        (target, Fact::Damaged { amount, nonlethal, cause: Some(Danger::Grapple) }),
    );
}

/// From a grapple, by the better of a maneuver and Escape Artist; or from being stuck, by a Swim check.
pub(super) fn escape(battle: &mut Battle, who: Id, reverses: bool) -> Result<(), Refusal> {
    let Some(holder) = battle.get::<Links>(who).held_by else { return work_loose(battle, who) };
    // Escaping is the one thing left to the pinned.
    let is_pinned = battle.is(who, "pinned") && battle.active() == Some(who) && !battle.get::<Turn>(who).standard_spent;
    let struggle = |battle: &mut Battle| {
        routine::take_maneuver(battle, who, |battle, penalty| {
            let purpose = if reverses { "to reverse the grapple" } else { "to escape" };
            let check = maneuvers::check(battle, who, holder, Maneuver::Grapple).with_purpose(purpose);
            let wriggling = |skill| conditions::check(battle, who, RollKind::Check, Ability::Dex, skill, 0).modifier();
            let skill = battle.sheet(who).skill("escape-artist").filter(|_| !reverses);
            let skill = skill.map_or(0, |skill| (wriggling(skill) - check.modifier()).max(0));
            let success = battle.roll(check.plus("Escape Artist", skill).plus("later attack", penalty)).passed();
            battle.emit(who, Fact::Escaped { success });
            match (success, reverses) {
                (true, true) => begin(battle, who, holder),
                (true, false) => end(battle, who),
                (false, _) => {}
            }
            Ok(())
        })
    };
    if is_pinned && actions::left(battle, who) > 0 { battle.overruled(struggle) } else { struggle(battle) }
}

fn work_loose(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    let snag = battle.effects(who).find(|effect| effect.traits.contains(&Trait::Stuck));
    let dc = snag.map(|effect| effect.dc.unwrap_or(20)).ok_or_else(|| format!("nothing holds {}", battle.name(who)))?;
    actions::take(battle, who, Cost::Move, |battle| {
        let success = swim::attempt(battle, who, Challenge::hard(dc), "to get free", None);
        battle.emit(who, Fact::Escaped { success });
        if success {
            effects::end_with_trait(battle, who, Trait::Stuck);
        }
        Ok(())
    })
}

/// Someone outside a grapple pulls its victim free.
pub(super) fn wrench(battle: &mut Battle, who: Id, target: Id) -> Result<(), Refusal> {
    let holder = battle.get::<Links>(target).held_by.filter(|&holder| holder != who);
    let holder = holder.ok_or_else(|| format!("nobody else holds {}", battle.name(target)))?;
    let distance = battle.body(who).distance(battle.body(target));
    battle
        .forbid(Waiver::Rule, distance > battle.reach(who), || format!("{} is {distance} away", battle.name(target)))?;
    routine::take_maneuver(battle, who, |battle, penalty| {
        let check = maneuvers::check(battle, who, holder, Maneuver::Grapple).harder("wrenching", WRENCHING);
        let check = check.with_purpose("to wrench free");
        let success = battle.roll(check.plus("later attack", penalty)).passed();
        battle.emit(who, Fact::Wrenched { target, success });
        if success {
            end(battle, target);
        }
        Ok(())
    })
}
