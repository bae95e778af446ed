//! Plays a creature's turn with ordinary commands. It proposes and the rules decide: a refused command has
//! changed nothing, so the next best is tried.

mod air;
mod fighting;
mod knowing;
mod moving;
mod tending;

use std::fmt::Display;

use air::AirPlan;
pub(super) use knowing::{is_combatant, is_fleeing};

use super::powers::{self, Use};
use super::trying::{carry_out, checks_by, imagine, order, takes_declarations, unfogged};
use crate::battle::{Balance, Battle, Command, Event, Id, Links, Position, Power, RollKind, Trait};
use crate::rules::actions;

/// Enough for the longest full attack.
const MOST_COMMANDS: usize = 24;

/// Plays the active creature's turn, or where everyone declares, gives all their orders; and then `next`.
/// Gives each command with its events, and nothing if there is no fight.
pub fn play_turn(battle: &mut Battle) -> Vec<(Command, Vec<Event>)> {
    let mut played = Vec::new();
    if takes_declarations(battle) {
        for who in battle.creatures() {
            if let Some(mut pilot) = Pilot::new(battle, who, &mut played) {
                pilot.act();
            }
        }
    } else if let Some(mut pilot) = battle.active().and_then(|who| Pilot::new(battle, who, &mut played)) {
        pilot.take_turn();
    }
    played.extend(carry_out(battle, &Command::Next).map(|events| (Command::Next, events)));
    played
}

/// The same turn with the same dice, as one command that is still to be sent.
pub fn plan_turn(battle: &Battle) -> Option<Command> {
    let commands: Vec<Command> = play_turn(&mut unfogged(battle)).into_iter().map(|(command, _)| command).collect();
    (!commands.is_empty()).then_some(Command::Together(commands))
}

struct Pilot<'a> {
    battle: &'a mut Battle,
    who: Id,
    played: &'a mut Vec<(Command, Vec<Event>)>,
    /// As the turn began.
    air: AirPlan,
    powers: Vec<(Use, Power)>,
    /// It has made its one move, or is where it wants to be.
    stays: bool,
    /// It has attacked, and a full attack may go on with no action left.
    has_struck: bool,
}

impl<'a> Pilot<'a> {
    /// `None` for one that can do nothing.
    fn new(battle: &'a mut Battle, who: Id, played: &'a mut Vec<(Command, Vec<Event>)>) -> Option<Self> {
        battle.find::<Position>(who)?;
        if actions::per_turn(battle, who) == 0 || battle.sheet(who).decoy {
            return None;
        }
        let with_use = |power: Power| Some((powers::use_of(battle, &power)?, power));
        let powers = powers::all_of(battle, who).filter_map(with_use).collect();
        let air = AirPlan::of(battle, who);
        Some(Self { battle, who, played, air, powers, stays: false, has_struck: false })
    }

    fn take_turn(&mut self) {
        let balance = *self.battle.get::<Balance>(self.who);
        if balance.rides != self.air.rides {
            self.send("ride", if balance.rides { "off" } else { "on" });
        }
        if balance.off.is_some() && balance.keeps_action {
            self.send("recover", "on");
        }
        for _ in 0..MOST_COMMANDS {
            if !(self.can_go_on() && self.act()) {
                break;
            }
        }
    }

    fn can_go_on(&self) -> bool {
        self.battle.active() == Some(self.who)
            && (actions::left(self.battle, self.who) > 0
                || (self.has_struck && actions::per_turn(self.battle, self.who) > 0))
    }

    /// Sends the one best command, and gives whether there was any.
    fn act(&mut self) -> bool {
        let (who, links) = (self.who, *self.battle.get::<Links>(self.who));
        if let Some(holder) = links.held_by {
            return self.struggle(holder);
        }
        if (self.battle.has(who, Trait::Stuck) && self.send("escape", ""))
            || (self.battle.has(who, Trait::Prone) && self.send("stand", ""))
            || links.holds.is_some_and(|held| self.keep_hold(held))
        {
            return true;
        }
        let foes = knowing::foes(self.battle, who, self.reach());
        if self.give_air(&foes) {
            true
        } else if self.air.is_time_to_go(!foes.is_empty()) {
            self.swim_for_air(&foes) || (!self.stays && self.strike(&foes))
        } else if is_fleeing(self.battle, who) {
            self.flee(&foes) || (!self.stays && self.strike(&foes))
        } else {
            self.heal(&foes) || if foes.is_empty() { self.roam() } else { self.fight(&foes) }
        }
    }

    fn order(&self, verb: &str, rest: impl Display) -> Option<Command> {
        order(self.battle, verb, self.who, rest)
    }

    fn send(&mut self, verb: &str, rest: impl Display) -> bool {
        self.order(verb, rest).is_some_and(|command| self.carry_out(command))
    }

    fn carry_out(&mut self, command: Command) -> bool {
        if self.has_declared_already(&command) {
            return false;
        }
        let Some(events) = carry_out(self.battle, &command) else { return false };
        self.played.push((command, events));
        true
    }

    /// A declaration that changes nothing repeats an earlier one, and one that calls for a check would replace it.
    fn has_declared_already(&mut self, command: &Command) -> bool {
        let who = self.who;
        let is_second = |events: Vec<Event>| {
            events.iter().all(|event| event.changes.is_empty())
                || checks_by(who, &events).any(|check| check.kind == RollKind::Check)
        };
        takes_declarations(self.battle) && imagine(self.battle, who, command).is_some_and(is_second)
    }

    fn id_of(&self, other: Id) -> String {
        self.battle.sheet(other).id.clone()
    }

    /// Those of one use that it has the uses and the actions for.
    fn powers_for(&self, wanted: Use) -> Vec<Power> {
        let (battle, who) = (&*self.battle, self.who);
        let is_at_hand = |(purpose, power): &&(Use, Power)| {
            *purpose == wanted
                && powers::is_ready(battle, who, power)
                && actions::require(battle, who, power.time).is_ok()
        };
        self.powers.iter().filter(is_at_hand).map(|(_, power)| power.clone()).collect()
    }

    fn casting(&self, power: &Power, target: Id, foes: &[Id]) -> Option<Command> {
        let manner = if knowing::is_threatened(self.battle, self.who, foes) { " defensively" } else { "" };
        self.order("cast", powers::cast_at(self.battle, target, power) + manner)
    }
}
