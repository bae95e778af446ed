//! What a command would do and cost, before the GM commits to it. The command is rehearsed on a copy
//! of the battle with no dice, so a preview can never disagree with the rules.

use std::sync::Arc;

use super::arithmetic::AttackOdds;
use super::log::Trip;
use super::{Names, TokenId, Tone, arithmetic, capitalised, counted, sentences};
use crate::battle::{
    Battle, Breath, Check, Command, Deed, Event, Fact, Fog, FogMode, Id, Links, Outcome, Position, Refusal, Roll,
    RollKind, Sitting, Source, Turn, Waiver,
};
use crate::rules::segments::{arms, motion};
use crate::rules::{self, Halt, breath, pressure};
use crate::space::{Body, Volume};

const MOST_LINES: usize = 6;
/// Damage dice that can show more than this would take too long to try sum by sum.
const MOST_SUMS: u32 = 300;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    pub title: String,
    pub details: Vec<String>,
    pub warnings: Vec<String>,
    /// Each from where a creature is to where it would be.
    pub paths: Vec<Vec<Body>>,
    pub area: Option<Arc<Volume>>,
    pub caught: Vec<TokenId>,
    /// For a command that makes one attack.
    pub odds: Option<AttackOdds>,
}

impl Preview {
    /// With `trusts`, a trusted player's action limits are only warnings.
    pub fn of(battle: &Battle, command: &Command, trusts: bool) -> Result<Self, Refusal> {
        let named = if let Command::Place { who, .. } = command { Some(who.as_str()) } else { command.actor() };
        let actor = named.map_or(Ok(Id::SCENE), |who| battle.named(who))?;
        let rehearse = |waives_actions| {
            let mut after = battle.clone();
            let sitting = Sitting { rehearses: Some(actor), waives_actions, ..Sitting::default() };
            (rules::execute(&mut after, command, sitting), after)
        };
        let ((outcome, mut after), warning) = match rehearse(false) {
            (Err(Halt::Refused(Refusal { reason, waiver: Some(Waiver::Actions), .. })), _)
                if trusts && battle.sheet(actor).is_trusted() =>
            {
                (rehearse(true), Some(capitalised(reason)))
            }
            plain => (plain, None),
        };
        let events = match outcome {
            Ok(events) => events,
            Err(Halt::Refused(refusal)) => return Err(refusal),
            Err(Halt::Asked(..)) => Vec::new(),
        };
        let mut preview =
            Rehearsal { battle, after: &after, names: Names::for_gm(&after), actor, events: &events }.preview(command);
        let attacks = events.iter().filter(|event| event.who == actor && matches!(event.fact, Fact::Attacked { .. }));
        if attacks.count() == 1 {
            after.revert(&events);
            preview.odds = Trial { battle: &mut after, command, actor, waives_actions: warning.is_some() }.odds();
            let after_cost = preview.details.len().min(1);
            preview.details.splice(after_cost..after_cost, preview.odds.map(|odds| odds.to_string()));
        }
        preview.warnings.splice(..0, warning);
        for lines in [&mut preview.details, &mut preview.warnings] {
            lines.dedup();
            if lines.len() > MOST_LINES + 1 {
                let more = format!("and {} more", lines.len() - MOST_LINES);
                lines.splice(MOST_LINES.., [more]);
            }
        }
        Ok(preview)
    }
}

/// An attack made again and again with loaded dice, so that the rules themselves say what each throw is worth.
struct Trial<'a> {
    battle: &'a mut Battle,
    command: &'a Command,
    actor: Id,
    waives_actions: bool,
}

fn check_of(rolls: &[Roll], kind: RollKind) -> Option<&Check> {
    rolls.iter().map(|roll| &roll.check).find(|check| check.kind == kind)
}

impl Trial<'_> {
    fn odds(mut self) -> Option<AttackOdds> {
        self.battle.update(Id::SCENE, |fog: &mut Fog| fog.mode = FogMode::None);
        self.battle.take_events();
        // No attack of opportunity may cut the attack short.
        for who in self.battle.creatures() {
            self.battle.load_dice(who, RollKind::Attack, vec![1]);
        }
        self.battle.load_dice(self.actor, RollKind::Miss, vec![100]);
        let (_, rolls) = self.strike(20, true, vec![1])?;
        let to_hit = check_of(&rolls, RollKind::Attack)?;
        let [hits, finds_mark, confirms] = [RollKind::Attack, RollKind::Miss, RollKind::Confirm]
            .map(|kind| check_of(&rolls, kind).map_or(1.0, |check| f64::from(check.percent()) / 100.0));
        let threatens =
            |&face: &u32| matches!(self.strike(face, true, vec![1]), Some((Outcome::Hit { critical: true, .. }, _)));
        let threats = (1..=20_u32).rev().take_while(threatens).count();
        let (hit, critical) = (hits * finds_mark, threats as f64 / 20.0 * finds_mark * confirms);
        let plainest = (1..=20).find(|&face| to_hit.passes_on(face))?;
        let mean_damage = (hit - critical) * self.mean(plainest, false)? + critical * self.mean(20, true)?;
        Some(AttackOdds { hit, critical, mean_damage })
    }

    /// The mean damage of a hit on this face.
    fn mean(&mut self, face: u32, confirms: bool) -> Option<f64> {
        let (_, rolls) = self.strike(face, confirms, vec![1])?;
        let dice = check_of(&rolls, RollKind::Damage).map(|check| check.dice).unwrap_or_default();
        if dice.count * dice.sides > MOST_SUMS {
            return None;
        }
        let mut mean = 0.0;
        for (chance, faces) in arithmetic::sums(dice) {
            if let (Outcome::Hit { damage, .. }, _) = self.strike(face, confirms, faces)? {
                mean += chance * f64::from(damage);
            }
        }
        Some(mean)
    }

    fn strike(&mut self, face: u32, confirms: bool, damage: Vec<u32>) -> Option<(Outcome, Vec<Roll>)> {
        let actor = self.actor;
        self.battle.load_dice(actor, RollKind::Attack, vec![face]);
        self.battle.load_dice(actor, RollKind::Confirm, if confirms { vec![20, 1] } else { vec![1] });
        self.battle.load_dice(actor, RollKind::Damage, damage);
        let sitting = Sitting { waives_actions: self.waives_actions, ..Sitting::default() };
        let events = rules::execute(self.battle, self.command, sitting).ok()?;
        self.battle.revert(&events);
        events.into_iter().find_map(|event| match event.fact {
            Fact::Attacked { outcome, .. } if event.who == actor => Some((outcome, event.rolls)),
            _ => None,
        })
    }
}

struct Rehearsal<'a> {
    battle: &'a Battle,
    after: &'a Battle,
    names: Names<'a>,
    actor: Id,
    events: &'a [Event],
}

impl Rehearsal<'_> {
    fn preview(&self, command: &Command) -> Preview {
        let mut preview = Preview { title: self.title(command), ..Preview::default() };
        let is_passing = self.events.iter().any(|event| matches!(event.fact, Fact::TimePassed { .. }));
        let mut movers: Vec<Id> = Vec::new();
        for event in self.events {
            let tells = || sentences::of(self.after, event, &self.names);
            match &event.fact {
                Fact::Moved { motion, path } if event.who == self.actor || (is_passing && motion.is_own()) => {
                    let index = movers.iter().position(|&who| who == event.who).unwrap_or(movers.len());
                    if index == movers.len() {
                        movers.push(event.who);
                        preview.paths.push(Vec::new());
                    }
                    preview.paths[index].extend(path.iter().map(|waypoint| waypoint.body));
                }
                Fact::TookOpportunity { .. } => {
                    preview.warnings.push(format!("Provokes {}", self.names.label(event.who)))
                }
                Fact::Declared(_) | Fact::SetCourse { .. } => {
                    preview.details.extend(tells().map(|(text, _)| text));
                    self.foresee(&mut preview);
                }
                Fact::Cast { area: Some(area), .. } => self.catch(&mut preview, area),
                Fact::Attacked { outcome: Outcome::Hit { halved: true, .. }, .. } => {
                    preview.details.push("the water halves the damage".into())
                }
                Fact::RanOutOfAir if is_passing => {
                    preview.warnings.push(format!("{} runs out of air on the way", self.names.label(event.who)))
                }
                Fact::SpellFate(_) | Fact::Gasped | Fact::Floundered | Fact::RanOutOfAir => match tells() {
                    Some((text, Tone::Plain)) if matches!(event.fact, Fact::SpellFate(_)) => preview.details.push(text),
                    Some((text, Tone::Plain | Tone::Danger)) if !is_passing => preview.warnings.push(text),
                    _ => {}
                },
                _ => {}
            }
        }
        let rolls = self.events.iter().filter(|_| !is_passing).flat_map(|event| &event.rolls);
        let odds = rolls.filter_map(|roll| {
            let (check, is_own) = (&roll.check, roll.check.who == self.actor);
            match (roll.source, check.kind) {
                (Source::Reused | Source::TookTen, RollKind::Swim) => roll.passed().then(|| "Swim passed".into()),
                (_, RollKind::Save) if !is_own => {
                    Some(format!("{}: {}", self.names.label(check.who), arithmetic::odds(check)))
                }
                (_, RollKind::Confirm | RollKind::Morale) => None,
                _ => is_own.then(|| arithmetic::odds(check)),
            }
        });
        preview.details.splice(0..0, odds.collect::<Vec<_>>());
        if self.actor != Id::SCENE && self.after.find::<Position>(self.actor).is_some() {
            let depth = self.after.body(self.actor).cell.depth();
            let squeeze = pressure::damage_at(self.after, self.actor, depth).filter(|_| !preview.paths.is_empty());
            preview.warnings.extend(squeeze.map(|dice| format!("Pressure there: save each minute or {dice}")));
            preview.warnings.extend(self.neglected_hold());
            let cost = [self.actions(), self.air(is_passing)].into_iter().flatten().collect::<Vec<_>>().join(" · ");
            preview.details.insert(0, cost);
            preview.details.retain(|line| !line.is_empty());
        }
        preview
    }

    /// For a holder that spends an action on something else.
    fn neglected_hold(&self) -> Option<String> {
        let held = self.after.get::<Links>(self.actor).holds?;
        let [before, after] = [self.battle, self.after].map(|battle| battle.get::<Turn>(self.actor));
        (after.actions_spent > before.actions_spent && !after.has_held)
            .then(|| format!("Does not keep hold: {} is free when the turn ends", self.names.label(held)))
    }

    /// A declaration does nothing yet, so this shows its path, and its odds from the end of that.
    fn foresee(&self, preview: &mut Preview) {
        if self.actor == Id::SCENE {
            return;
        }
        let (way, mut arrived) = (motion::way_ahead(self.after, self.actor), Battle::clone(self.after));
        if let Some(&end) = way.last() {
            arrived.set(self.actor, Position(end));
            preview.paths.push(std::iter::once(self.after.body(self.actor)).chain(way).collect());
        }
        match arms::prospect(&arrived, self.actor) {
            Some(Ok(check)) => preview.details.push(arithmetic::odds(&check)),
            Some(Err(refusal)) => preview.warnings.push(format!("As things stand, {}", refusal.reason)),
            None => {}
        }
    }

    fn catch(&self, preview: &mut Preview, area: &Arc<Volume>) {
        let caught: Vec<Id> =
            self.battle.bodies().filter(|&(_, body)| area.touches(body)).map(|(who, _)| who).collect();
        let heals = self.events.iter().any(|event| matches!(event.fact, Fact::Healed(_)))
            && !self.events.iter().any(|event| matches!(event.fact, Fact::Struck { .. }));
        let unmeant = caught.iter().filter(|&&who| self.battle.are_allies(who, self.actor) != heals);
        let unmeant = unmeant.map(|&who| self.names.label(who)).collect::<Vec<_>>().join(", ");
        let verb = if heals { "Also heals" } else { "Catches" };
        preview.warnings.extend((!unmeant.is_empty()).then(|| format!("{verb} {unmeant}")));
        preview.title += &format!(" · catches {}", caught.len());
        preview.caught = caught.into_iter().filter_map(|who| self.names.token(who)).collect();
        preview.area = Some(area.clone());
    }

    fn title(&self, command: &Command) -> String {
        let mut trips =
            self.events.iter().filter(|event| event.who == self.actor).filter_map(|event| match &event.fact {
                Fact::Moved { path, .. } => Trip::along(path),
                _ => None,
            });
        let trip = trips.next().map(|first| trips.fold(first, Trip::then));
        let way = trip.map(|trip| {
            let slope = ["up to", "level at", "down to"][((trip.to.layer - trip.from.layer).signum() + 1) as usize];
            format!("{}, {slope} {}", trip.length(), trip.to.depth())
        });
        let deed = self.events.iter().filter(|event| event.who == self.actor).find_map(|event| {
            let target = event.fact.target().map(|target| self.names.label(target));
            match &event.fact {
                Fact::Attacked { weapon: what, .. } | Fact::Cast { name: what, .. } => {
                    Some(target.map_or(what.clone(), |target| format!("{what} at {target}")))
                }
                Fact::Held { target, .. } => Some(format!("keep hold of {}", self.names.label(*target))),
                _ => None,
            }
        });
        let written = command.to_string();
        let verb = written.trim_start_matches("anyway ").split(' ').next().unwrap_or_default().replace('-', " ");
        capitalised(match (command, way, deed) {
            (Command::Anyway(inner), ..) => return self.title(inner),
            (Command::Move { .. } | Command::Lead { .. }, Some(way), _) => way,
            (Command::Attack { .. } | Command::Deed { deed: Deed::Cast { .. }, .. }, _, Some(deed)) => deed,
            (_, _, Some(what)) | (_, Some(what), _) => format!("{verb}: {what}"),
            _ => verb,
        })
    }

    fn actions(&self) -> Option<String> {
        let rounds = self.after.clock().rounds - self.battle.clock().rounds;
        if self.battle.active() != Some(self.actor) {
            return (rounds > 0).then(|| counted(rounds, "round"));
        }
        let [before, after] = [self.battle, self.after].map(|battle| battle.get::<Turn>(self.actor));
        let [standard, moving, both] = match self.battle.numbers().double_moves {
            true => ["standard action", "move action", "both actions"],
            false => ["its attack", "its move", "its move and its attack"],
        };
        let cost = match after.actions_spent.saturating_sub(before.actions_spent) {
            0 if after.swift_spent && !before.swift_spent => "swift action",
            0 => "no further action",
            spent if self.battle.numbers().action_pips => return Some(counted(spent, "action")),
            1 if after.standard_spent && !before.standard_spent => standard,
            1 => moving,
            _ => both,
        };
        Some(cost.into())
    }

    /// Now, and when the turn or the journey is over.
    fn air(&self, is_passing: bool) -> Option<String> {
        let before = self.battle.get::<Breath>(self.actor).air;
        match breath::air_left(self.after, self.actor) {
            Some(air) if self.battle.active() == Some(self.actor) => {
                Some(format!("air {before} → {}", air.saturating_sub(breath::owed(self.after, self.actor))))
            }
            Some(air) => (is_passing || air != before).then(|| format!("air {before} → {air}")),
            None => breath::is_holding(self.battle, self.actor).then(|| "can breathe".into()),
        }
    }
}
