//! Declaring an action and a move for the round, and changing either.

use super::{amend, arms, blows, declaration, motion, played};
use crate::battle::{
    Ability, Battle, Course, Cue, Declaration, Fact, Handling, Id, Intent, Order, Pending, Refusal, RollKind, Tempo,
    Turn, Waiver,
};
use crate::rules::{actions, movement, old_school, turns};
use crate::space::Cell;

pub(super) fn require_ready(battle: &Battle, who: Id) -> Result<(), Refusal> {
    turns::require_fight(battle)?;
    actions::require_able(battle, who)?;
    battle.forbid(Waiver::Rule, turns::is_surprised(battle, who), || format!("{} is surprised", battle.name(who)))
}

pub(super) fn declare(battle: &mut Battle, who: Id, order: &Order) -> Result<(), Refusal> {
    let (old, is_fighting) = (declaration(battle, who), battle.fight().is_some());
    match order {
        Order::Attack { target, weapon } => attack(battle, who, battle.named(target)?, weapon.as_deref()),
        Order::Move { to, tempo } => set_course(battle, who, *to, tempo.unwrap_or(old.tempo)),
        Order::Pace(tempo) => match old.course {
            Some(course) => set_course(battle, who, course.to, *tempo),
            None => {
                amend(battle, who, |declared| declared.tempo = *tempo);
                battle.emit(who, Fact::Cue(Cue::Mapping(*tempo)));
                Ok(())
            }
        },
        Order::Bind { target } => {
            let (target, segments) = (battle.named(target)?, battle.numbers().binding_segments);
            if is_fighting {
                return begin(battle, who, Intent::Bind { target }, segments);
            }
            actions::require_able(battle, who)?;
            blows::bind(battle, who, target)
        }
        Order::Thrower if battle.sheet(who).thrower_ready => {
            Err(Refusal::new(format!("{}'s spear thrower is ready", battle.name(who))))
        }
        Order::Thrower if is_fighting => begin(battle, who, Intent::Thrower, battle.numbers().thrower_segments),
        Order::Thrower => actions::require_able(battle, who).map(|()| blows::ready_thrower(battle, who)),
        Order::Nothing => {
            require_ready(battle, who)?;
            let is_change = old.action.is_some() || old.course.is_some();
            let new = Declaration { action: None, course: None, ..old };
            commit(battle, who, new, is_change, Fact::Acted("declares nothing".into()));
            Ok(())
        }
    }
}

/// A change takes a Dex check, and if that fails the old declaration stands. Gives whether the new one does.
fn commit(battle: &mut Battle, who: Id, new: Declaration, is_change: bool, fact: Fact) -> bool {
    let check = old_school::under(battle, who, RollKind::Check, Ability::Dex);
    if is_change && !battle.roll(check).passed() {
        battle.emit(who, Fact::KeptToPlan);
        return false;
    }
    battle.set(who, new);
    battle.emit(who, fact);
    true
}

fn plan_action(battle: &mut Battle, who: Id, intent: Intent, segment: u8) -> Result<bool, Refusal> {
    require_ready(battle, who)?;
    let (old, has_acted) = (declaration(battle, who), battle.get::<Turn>(who).standard_spent);
    battle.forbid(Waiver::Actions, has_acted, || format!("{} has had this round's 1 action", battle.name(who)))?;
    let same = old.action.clone().filter(|action| action.intent == intent);
    let is_change = old.action.is_some() && same.is_none();
    let action = same.unwrap_or(Pending { intent, segment, is_carried: false });
    Ok(commit(battle, who, Declaration { action: Some(action.clone()), ..old }, is_change, Fact::Declared(action)))
}

/// Something that takes so many segments from now.
fn begin(battle: &mut Battle, who: Id, intent: Intent, segments: u8) -> Result<(), Refusal> {
    let done = played(battle).unwrap_or(0).saturating_add(segments.max(1));
    plan_action(battle, who, intent, done).map(drop)
}

fn attack(battle: &mut Battle, who: Id, target: Id, weapon: Option<&str>) -> Result<(), Refusal> {
    if who == target {
        return Err(Refusal::new(format!("{} needs another creature to attack", battle.name(who))));
    }
    let (now, last) = (played(battle).unwrap_or(0), battle.numbers().last_attack_segment);
    battle.forbid(Waiver::Rule, now >= last, || {
        format!("segment {now} has been played, and no attack may be declared after segment {last}")
    })?;
    let armed = arms::choose(battle, who, target, weapon)?;
    let (intent, segment) = (Intent::Attack { target, weapon: armed.label() }, armed.segment(battle, who));
    if plan_action(battle, who, intent, segment)? && armed.row.handling == Handling::Net {
        battle.emit(who, Fact::Cue(Cue::RoomForNet));
    }
    Ok(())
}

fn set_course(battle: &mut Battle, who: Id, to: Cell, tempo: Tempo) -> Result<(), Refusal> {
    require_ready(battle, who)?;
    let old = declaration(battle, who);
    // The path is priced at the new pace, which stands only if the declaration does.
    amend(battle, who, |declared| declared.tempo = tempo);
    movement::plan(battle, who, to)?;
    amend(battle, who, |declared| declared.tempo = old.tempo);
    let same = old.course.filter(|course| course.to == to && tempo == old.tempo);
    let (is_change, is_new_pace) = (old.course.is_some() && same.is_none(), tempo != old.tempo);
    let course = same.unwrap_or(Course { to, spent: motion::pace_so_far(battle, who) });
    let new = Declaration { course: Some(course), tempo, ..old };
    if commit(battle, who, new, is_change, Fact::SetCourse { to, tempo }) && is_new_pace && tempo > Tempo::Regular {
        battle.emit(who, Fact::Cue(Cue::Mapping(tempo)));
    }
    Ok(())
}
