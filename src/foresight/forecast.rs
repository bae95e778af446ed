//! What the water will do to one creature, before it does.

use serde::Serialize;

use super::chance::{self, percent};
use super::course::Course;
use super::help::{Help, helps, is_held};
use super::trying::{rehearse, unfogged};
use super::way::needs_air;
use crate::battle::{Battle, Breath, Check, Command, Dice, Id, Position};
use crate::rules::{actions, breath, cold, conditions, pressure};
use crate::space::Cell;
use crate::view::{Outlook, counted};

/// With more rounds in hand than this, and a better chance in a hundred than that, it needs no help.
const FEW_ROUNDS: i32 = 2;
const SAFE: u32 = 95;
/// Under this chance in a hundred, rounds in hand are no comfort.
const LIKELY: u32 = 50;

/// The numbers of breath are `None` for a creature that need not come up.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Forecast {
    /// While swimming hard.
    pub rounds_of_air: Option<u32>,
    /// By the fastest way, if every check passes. `None` if it has no way, or cannot swim.
    pub rounds_to_air: Option<u32>,
    /// The rounds that it can still stay and fight. Negative past the point of no return.
    pub turn_back_in: Option<i32>,
    /// In a hundred, of reaching air conscious if it leaves now. `None` while it is held.
    pub chance: Option<u32>,
    pub holds_breath: bool,
    pub can_act: bool,
    /// In a grapple. Its way and its rounds are those that it will have once free.
    pub is_held: bool,
    /// The cells after its own, before any drift.
    pub path: Vec<Cell>,
    /// The fastest way goes with buoyancy and current.
    pub rides: bool,
    pub help: Vec<Help>,
    pub pressure: Option<Hazard>,
    pub cold: Option<Hazard>,
}

/// The next harm of one kind, if the creature stays where it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hazard {
    pub rounds: u32,
    /// The save's DC, and its chance in a hundred. `None` if there is no save.
    pub dc: Option<i32>,
    pub chance: Option<u32>,
    pub dice: Dice,
}

impl Hazard {
    fn new(rounds: u32, save: Option<Check>, dice: Dice) -> Self {
        Self { rounds, dc: save.as_ref().and_then(|save| save.target), chance: save.as_ref().map(Check::percent), dice }
    }
}

pub fn forecast(battle: &Battle, who: Id) -> Forecast {
    if battle.find::<Position>(who).is_none() || conditions::is_dead(battle, who) {
        return Forecast::default();
    }
    let squeeze = |dice| Hazard::new(pressure::rounds_until_due(battle, who), Some(pressure::save(battle, who)), dice);
    let hazards = Forecast {
        can_act: actions::per_turn(battle, who) > 0,
        is_held: is_held(battle, who),
        pressure: pressure::damage_at(battle, who, battle.body(who).cell.depth()).map(squeeze),
        cold: cold::exposure(battle, who).map(|band| {
            let save = (!band.lethal).then(|| cold::save(battle, who));
            Hazard::new(cold::rounds_until_due(battle, who, band), save, band.damage)
        }),
        ..Forecast::default()
    };
    match breath::air_left(battle, who) {
        Some(air) => holding_breath(battle, who, air, hazards),
        None if needs_air(battle, who) => Forecast {
            rounds_of_air: Some(breath::hard_rounds(battle, who, battle.get::<Breath>(who).air)),
            rounds_to_air: Some(0),
            chance: Some(100),
            ..hazards
        },
        None => hazards,
    }
}

fn holding_breath(battle: &Battle, who: Id, air: u32, hazards: Forecast) -> Forecast {
    let course = Course::of(battle, who);
    let chance = if hazards.is_held { None } else { chance::of(battle, who, course.as_ref()) };
    let mut forecast = Forecast {
        rounds_of_air: Some(breath::hard_rounds(battle, who, air)),
        rounds_to_air: course.as_ref().map(|course| course.rounds),
        turn_back_in: course.as_ref().map(|course| course.turn_back_in(battle, who)),
        chance: chance.map(percent),
        holds_breath: true,
        rides: course.as_ref().is_some_and(|course| course.rides),
        path: course.as_ref().map(|course| course.way.cells.clone()).unwrap_or_default(),
        ..hazards
    };
    if forecast.is_urgent() {
        forecast.help = helps(battle, who, course.as_ref().filter(|_| !forecast.is_held), chance);
    }
    forecast
}

impl Forecast {
    /// Whether it is holding its breath with little in hand.
    pub fn is_urgent(&self) -> bool {
        self.holds_breath && (self.turn_back_in <= Some(FEW_ROUNDS) || self.chance < Some(SAFE))
    }

    /// The way to air and what would help. The card's own outlook has the air left, the pressure and the cold.
    pub fn outlook(&self) -> Vec<Outlook> {
        if !self.holds_breath {
            return Vec::new();
        }
        let (title, detail) = match self.rounds_to_air.zip(self.turn_back_in) {
            None if self.can_act => {
                ("No way to air".into(), "It cannot swim to anywhere that it could breathe.".into())
            }
            None => ("Cannot swim for air".into(), "It needs help.".into()),
            Some((rounds, _)) if self.is_held => (
                "Must get free first".into(),
                format!("It is held. Once free, air is {} away.", counted(rounds, "round")),
            ),
            Some((rounds, spare)) => {
                let title = match spare {
                    ..0 => format!("{} short of air", counted(-spare, "round")),
                    _ if self.chance.is_some_and(|chance| chance < LIKELY) => "Unlikely to reach air alone".into(),
                    0 => "Must turn back now".into(),
                    _ => format!("Must turn back in {}", counted(spare, "round")),
                };
                let by = if self.rides { ", going with the water" } else { "" };
                (title, format!("Air is {} away{by}{}.", counted(rounds, "round"), to_make_it(self.chance)))
            }
        };
        let help = |help: &Help| {
            let when =
                if help.rounds == 0 { "at once".into() } else { format!("in {}", counted(help.rounds, "round")) };
            let detail = format!("Air {when}{}.", to_make_it(help.chance));
            Outlook { title: help.words.clone(), detail, is_urgent: false }
        };
        std::iter::once(Outlook { title, detail, is_urgent: self.is_urgent() })
            .chain(self.help.iter().map(help))
            .collect()
    }
}

fn to_make_it(chance: Option<u32>) -> String {
    chance.map(|chance| format!(": {chance}% to make it")).unwrap_or_default()
}

/// A warning, if the command takes a creature past the point of no return, or under water that it may not get out of.
pub fn air_warning(battle: &Battle, command: &Command) -> Option<String> {
    let who = battle.named(command.actor()?).ok().filter(|&who| needs_air(battle, who))?;
    let mut after = unfogged(battle);
    rehearse(&mut after, who, command)?;
    if after.find::<Position>(who).is_none() || !breath::is_holding(&after, who) {
        return None;
    }
    let (course, was_holding) = (Course::of(&after, who), breath::is_holding(battle, who));
    let warning = match course.as_ref().map(|course| course.turn_back_in(&after, who)) {
        // Once it is under, its card has the chance.
        Some(0..) if was_holding => return None,
        Some(0..) => {
            let chance = chance::of(&after, who, course.as_ref()).map(percent).filter(|&chance| chance < SAFE)?;
            format!("{chance}% to make it back to air")
        }
        Some(spare) => format!("Past the point of no return: {} short of air", counted(-spare, "round")),
        None => "Past the point of no return: no way to air from there".into(),
    };
    let had_time = !was_holding || Course::of(battle, who).is_some_and(|course| course.turn_back_in(battle, who) >= 0);
    had_time.then_some(warning)
}
