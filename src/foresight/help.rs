//! What would most help a creature that is short of air. Each idea is rehearsed, and the forecast made again.

use std::cmp::Reverse;

use serde::{Serialize, Serializer};

use super::chance::{self, Endurance, percent};
use super::course::{Course, MOST_PLAYED};
use super::escape::Escape;
use super::powers;
use super::search::Effort;
use super::steering::{places_around, reaches_from};
use super::trying::{between_fights, odds_of_success, order, rehearse};
use super::way::Seeker;
use crate::battle::{Armor, Battle, Breath, Command, Duration, Event, Id, Links, Load};
use crate::rules::route::{self, Router};
use crate::rules::swim::{self, Challenge, Prospect};
use crate::rules::{actions, breath, conditions};
use crate::space::Feet;
use crate::view::Names;

const MOST_HELPS: usize = 3;
/// The nearest so many.
const MOST_ALLIES: usize = 8;
/// Whoever is still alive after so many rounds is not drowning.
const LONGEST_DROWNING: u32 = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Help {
    pub words: String,
    /// An ally may have to come beside the creature first.
    #[serde(serialize_with = "as_line")]
    pub command: Option<Command>,
    /// From now until it breathes, if every check passes.
    pub rounds: u32,
    /// In a hundred, with the chance that a spell is lost. `None` where it is not worked out.
    pub chance: Option<u32>,
}

fn as_line<S: Serializer>(command: &Option<Command>, serializer: S) -> Result<S::Ok, S::Error> {
    command.as_ref().map(Command::to_string).serialize(serializer)
}

struct Idea {
    words: String,
    actor: Id,
    command: Command,
}

/// The best first. `course` and `chance` are how it stands without help.
pub(super) fn helps(battle: &Battle, who: Id, course: Option<&Course>, chance: Option<f64>) -> Vec<Help> {
    let is_able = |&other: &Id| battle.are_allies(other, who) && actions::per_turn(battle, other) > 0;
    let mut able: Vec<Id> = battle.creatures().into_iter().filter(is_able).collect();
    able.sort_by_key(|&other| (other != who, battle.body(other).distance(battle.body(who))));
    able.truncate(MOST_ALLIES);
    let names = Names::for_gm(battle);
    let mut ideas = if able.contains(&who) { lightening(battle, who) } else { Vec::new() };
    ideas.extend(spells(battle, &names, who, &able));
    let tower = able.iter().copied().filter(|&other| other != who).min_by_key(|&other| Reverse(range(battle, other)));
    let tower = tower.filter(|_| !is_held(battle, who));
    let floating = course.filter(|course| course.rides).and_then(|course| float(battle, who, course));
    if ideas.is_empty() && tower.is_none() && floating.is_none() {
        return Vec::new();
    }

    let chance = chance.unwrap_or(0.0);
    let mut trial = Trial { battle, copy: between_fights(battle), who, done: Vec::new() };
    let mut helps: Vec<Help> = floating.into_iter().collect();
    for idea in ideas {
        helps.extend(trial.weigh(idea, chance));
        trial.take_back();
    }
    helps.extend(tower.and_then(|tower| trial.tow(tower, format!("{} tows it", names.label(tower)))));
    let rank = |chance: Option<u32>, rounds: u32| (Reverse(chance.unwrap_or(0)), rounds);
    let unaided = rank(Some(percent(chance)), course.map_or(u32::MAX, |course| course.rounds));
    helps.retain(|help| rank(help.chance, help.rounds) < unaided);
    helps.sort_by_key(|help| rank(help.chance, help.rounds));
    helps.truncate(MOST_HELPS);
    helps
}

/// In a grapple, where only air that comes to it can help.
pub(super) fn is_held(battle: &Battle, who: Id) -> bool {
    battle.get::<Links>(who).held_by.is_some()
}

/// Slower than swimming with the water, but at half the air a round.
fn float(battle: &Battle, who: Id, course: &Course) -> Option<Help> {
    let adrift = || Escape::floating(battle, who, &course.way);
    let rounds = adrift().without_fail(MOST_PLAYED).0?;
    let chance = Some(percent(chance::along(battle, adrift(), course)));
    Some(Help { words: "Float without swimming".into(), command: order(battle, "ride", who, "on"), rounds, chance })
}

/// In a round.
fn range(battle: &Battle, who: Id) -> Feet {
    route::open_water_range(battle, who, actions::moves_per_turn(battle, who).into()).max(Feet::CELL)
}

fn lightening(battle: &Battle, who: Id) -> Vec<Idea> {
    let sheet = battle.sheet(who);
    let steps = sheet.load as usize - Load::Light as usize;
    let load = Command::all((0..steps).filter_map(|_| order(battle, "shed", who, "load")).collect());
    // In a fight it takes longer than a breath lasts.
    let armor = order(battle, "shed", who, "armor").filter(|_| sheet.armor != Armor::None && battle.fight().is_none());
    let both = load.clone().zip(armor.clone()).map(|(load, armor)| match load {
        Command::Together(all) => Command::Together([all, vec![armor]].concat()),
        load => Command::Together(vec![load, armor]),
    });
    let burdens = [("Shed the load", load), ("Shed the armor", armor), ("Shed the load and the armor", both)];
    let weights = battle.effects(who).filter(|effect| effect.lift < 0);
    let weights =
        weights.map(|effect| (format!("Drop the {}", effect.name), order(battle, "dispel", who, &effect.name)));
    let all = burdens.into_iter().map(|(words, command)| (words.to_owned(), command)).chain(weights);
    all.filter_map(|(words, command)| Some(Idea { words, actor: who, command: command? })).collect()
}

/// Each from the first of the casters who has it.
fn spells(battle: &Battle, names: &Names, who: Id, casters: &[Id]) -> Vec<Idea> {
    let (mut ideas, mut effects): (Vec<Idea>, Vec<Option<String>>) = Default::default();
    for &actor in casters {
        for power in powers::all_of(battle, actor) {
            let is_useful = powers::is_ready(battle, actor, &power) && powers::helps_a_diver(battle, &power);
            if is_useful && !effects.contains(&power.effect) {
                let words = if actor == who {
                    format!("Cast {}", power.name)
                } else {
                    format!("{} casts {} on it", names.label(actor), power.name)
                };
                let command = order(battle, "cast", actor, powers::cast_at(battle, who, &power));
                ideas.extend(command.map(|command| Idea { words, actor, command }));
                effects.push(power.effect);
            }
        }
    }
    ideas
}

struct Trial<'a> {
    battle: &'a Battle,
    copy: Battle,
    who: Id,
    done: Vec<Event>,
}

impl Trial<'_> {
    /// Gives its chance of success.
    fn rehearse(&mut self, actor: Id, command: &Command) -> Option<f64> {
        let events = rehearse(&mut self.copy, actor, command)?;
        let odds = odds_of_success(actor, &events);
        self.done.extend(events);
        Some(odds)
    }

    fn take_back(&mut self) {
        self.copy.revert(&self.done);
        self.done.clear();
    }

    fn wait(&mut self, rounds: u32) {
        if rounds > 0 && breath::is_holding(&self.copy, self.who) {
            self.rehearse(self.who, &Command::Wait(Duration::Rounds(rounds)));
        }
    }

    /// The rounds that an ally takes to come beside the creature, in a straight line through still water.
    /// In a fight its last move shares a turn with the help, and is not counted.
    fn approach(&self, ally: Id) -> Option<u32> {
        let (battle, [own, theirs]) = (self.battle, [ally, self.who].map(|one| self.battle.body(one)));
        let has_spare_move = battle.fight().is_some() && actions::per_turn(battle, ally) > 1;
        let last_move = route::open_water_range(battle, ally, has_spare_move.into());
        let gap = (own.distance(theirs).0 - Feet::CELL.0 - last_move.0).max(0).unsigned_abs();
        battle.terrain().has_line(own, theirs).then(|| gap.div_ceil(range(battle, ally).0.unsigned_abs()))
    }

    fn bring(&mut self, ally: Id) -> Option<()> {
        let (own, theirs) = (self.copy.body(ally), self.copy.body(self.who));
        if own.distance(theirs) > Feet::CELL {
            let router = Router::new(&self.copy, ally);
            let mut places = places_around(own, theirs, Feet::CELL).into_iter();
            let at = places.find(|&cell| reaches_from(&self.copy, &router, cell, theirs, Feet::CELL))?;
            let place = order(&self.copy, "place", ally, at)?;
            self.rehearse(ally, &place)?;
        }
        Some(())
    }

    fn weigh(&mut self, Idea { words, actor, command }: Idea, unaided: f64) -> Option<Help> {
        let (who, approach) = (self.who, self.approach(actor)?);
        let doing = u32::from(self.battle.fight().is_some());
        // Nobody waits for longer than the air and the Con checks could last.
        if approach > breath::air_left(self.battle, who)? + LONGEST_DROWNING {
            return None;
        }
        self.wait(approach);
        self.bring(actor)?;
        let odds = self.rehearse(actor, &command)?;
        self.wait(doing);
        let copy = &self.copy;
        let (rounds, chance) = if conditions::is_dead(copy, who) {
            return None;
        } else if breath::is_holding(copy, who) {
            let course = Course::of(copy, who).filter(|_| !is_held(self.battle, who))?;
            (course.rounds, chance::of(copy, who, Some(&course)))
        } else {
            (0, (!conditions::is_unconscious(copy, who)).then_some(1.0))
        };
        let lasts = self.lasts(approach);
        let chance = chance.map(|chance| percent(lasts * odds * chance + (1.0 - odds) * unaided));
        Some(Help { words, command: Some(command), rounds: approach + doing + rounds, chance })
    }

    /// The chance that it stays conscious for so many calm rounds from now. It takes the trial back.
    fn lasts(&mut self, rounds: u32) -> f64 {
        self.take_back();
        // The drowning make no more checks, and the trial has shown that it lives so long.
        if self.battle.get::<Breath>(self.who).drowning.is_some() {
            return 1.0;
        }
        let airless = rounds.saturating_sub(breath::air_left(self.battle, self.who).unwrap_or(0));
        Endurance::of(&mut self.copy, self.who).lasts(0, airless)
    }

    fn tow(&mut self, tower: Id, words: String) -> Option<Help> {
        let (battle, who) = (self.battle, self.who);
        let (approach, command) = (self.approach(tower)?, order(battle, "carry", tower, &battle.sheet(who).id)?);
        self.bring(tower)?;
        self.rehearse(tower, &command)?;
        let rounds = approach + 1 + Seeker::towing(&self.copy, tower, who).fastest(Effort::THOROUGH)?.rounds;
        self.wait((rounds - 1).min(LONGEST_DROWNING));
        if conditions::is_dead(&self.copy, who) {
            return None;
        }
        let is_sure = swim::prospect(battle, tower, Challenge::of_the_water(battle)) == Prospect::Excused
            && breath::air_left(battle, tower).is_none_or(|air| breath::hard_rounds(battle, tower, air) >= rounds);
        let chance = (is_sure && !conditions::is_unconscious(battle, who)).then(|| percent(self.lasts(rounds)));
        Some(Help { words, command: Some(command), rounds, chance })
    }
}
