//! The chance of reaching air conscious. From each state that the swim can come to, a round is played by the real
//! rules with the die loaded to each face that matters. The chances are then added up round by round.

use std::collections::{BTreeMap, BTreeSet};

use super::course::Course;
use super::escape::{Escape, Toll};
use super::trying::{commit, odds, rehearse};
use super::way::rounds_to_spare;
use crate::battle::{Balance, Battle, Breath, Command, Id, Position, RollKind, Sitting, Turn};
use crate::rules::{actions, breath, conditions};
use crate::space::Body;

const FACES: usize = 20;
const MOST_CHECKS: i32 = 30;
const MOST_ROUNDS: u32 = 3_000;
const MOST_STATES: usize = 600;
/// A chance too small to play a new state for, and one too small to follow at all.
const SLIGHT: f64 = 1e-4;
const NEGLIGIBLE: f64 = 1e-6;

/// The chance of each Con check to come, once the air is gone.
pub(super) struct Endurance(Vec<f64>);

impl Endurance {
    /// It leaves the copy as it was.
    pub fn of(copy: &mut Battle, who: Id) -> Self {
        let now = *copy.get::<Breath>(who);
        let mut chances = Vec::new();
        for more in 0..MOST_CHECKS {
            copy.set(who, Breath { checks: now.checks + more, ..now });
            chances.push(odds(&breath::check(copy, who)));
        }
        copy.set(who, now);
        commit(copy);
        Self(chances)
    }

    /// The chance of passing so many in a row, after those that it has `passed`.
    pub fn lasts(&self, passed: usize, checks: u32) -> f64 {
        self.0.get(passed..passed + checks as usize).map_or(0.0, |chances| chances.iter().product())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Air,
    Lost,
    State(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Outcome {
    end: End,
    toll: Toll,
}

/// The swimmer after a round, apart from its air.
struct State {
    body: Body,
    balance: Balance,
    turn: Turn,
    /// It cannot reach air in fewer rounds.
    at_least: u32,
    /// Of the next round, each with its chance. Empty until that has been played.
    outcomes: Vec<(f64, Outcome)>,
}

impl State {
    fn of(battle: &Battle, who: Id, at_least: u32) -> Self {
        Self {
            body: battle.body(who),
            balance: *battle.get(who),
            turn: *battle.get(who),
            at_least,
            outcomes: Vec::new(),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let still_to_come = |turn: &Turn| (turn.drifts_at_end, turn.extra_air_spent);
        self.body == other.body
            && self.balance == other.balance
            && still_to_come(&self.turn) == still_to_come(&other.turn)
    }
}

struct Chain {
    escape: Escape,
    is_carried: bool,
    /// The first is the start, before the copy's fight begins.
    states: Vec<State>,
    /// The faces, counted from 0, on either side of each place where an outcome was seen to change.
    edges: BTreeSet<usize>,
}

impl Chain {
    fn new(escape: Escape, course: &Course) -> Self {
        let start = State::of(&escape.battle, escape.who, if course.is_carried { 0 } else { course.way.rounds });
        Self { escape, is_carried: course.is_carried, states: vec![start], edges: BTreeSet::new() }
    }

    /// Finds the outcomes of a state's next round. Faces between two that end alike are taken to end so too.
    fn explore(&mut self, state: usize) {
        let mut played = BTreeMap::from([0, FACES - 1].map(|face| (face, self.play(state, face))));
        while let Some(face) = self.face_in_doubt(&played) {
            played.insert(face, self.play(state, face));
        }
        let mut outcomes: Vec<(f64, Outcome)> = Vec::new();
        for face in 0..FACES {
            let Some((_, &outcome)) = played.range(..=face).next_back() else { continue };
            if outcomes.last().is_none_or(|&(_, last)| last != outcome) {
                self.edges.extend([face.saturating_sub(1), face]);
                outcomes.push((0.0, outcome));
            }
            if let Some((chance, _)) = outcomes.last_mut() {
                *chance += 1.0 / FACES as f64;
            }
        }
        self.states[state].outcomes = outcomes;
        if state == 0 {
            rehearse(&mut self.escape.battle, self.escape.who, &Command::Start);
        }
    }

    /// A face between two that end differently. The same DCs keep coming up, so a known edge is the best guess.
    fn face_in_doubt(&self, played: &BTreeMap<usize, Outcome>) -> Option<usize> {
        let mut pairs = played.iter().zip(played.iter().skip(1));
        let ((&low, _), (&high, _)) = pairs.find(|&((&low, one), (&high, other))| one != other && high > low + 1)?;
        Some(self.edges.range(low + 1..high).next().copied().unwrap_or(low.midpoint(high)))
    }

    fn play(&mut self, state: usize, face: usize) -> Outcome {
        let (who, battle, from) = (self.escape.who, &mut self.escape.battle, &self.states[state]);
        battle.set(who, Position(from.body));
        battle.set(who, from.balance);
        battle.set(who, from.turn);
        for kind in [RollKind::Swim, RollKind::Check] {
            battle.load_dice(who, kind, vec![face as u32 + 1]);
        }
        let toll = self.escape.play_round(&Sitting::default());
        let end = self.end();
        self.escape.take_round_back();
        Outcome { end, toll }
    }

    fn end(&mut self) -> End {
        let (battle, who) = (&self.escape.battle, self.escape.who);
        if conditions::is_unconscious(battle, who) {
            return End::Lost;
        }
        if self.escape.has_air() {
            return End::Air;
        }
        let state = State::of(battle, who, 0);
        if let Some(known) = (1..self.states.len()).find(|&index| self.states[index].is_like(&state)) {
            return End::State(known);
        }
        let at_least = if self.is_carried { 0 } else { self.escape.rounds_to_go().unwrap_or(MOST_ROUNDS) };
        self.states.push(State { at_least, ..state });
        End::State(self.states.len() - 1)
    }
}

/// From 0 to 1, for a creature that is holding its breath. `None` while it is awake but cannot act.
pub(super) fn of(battle: &Battle, who: Id, course: Option<&Course>) -> Option<f64> {
    match course {
        Some(course) => Some(along(battle, Escape::new(battle, who, &course.way, course.rides), course)),
        None => (conditions::is_unconscious(battle, who) || actions::per_turn(battle, who) > 0).then_some(0.0),
    }
}

pub(super) fn percent(chance: f64) -> u32 {
    (100.0 * chance).round() as u32
}

pub(super) fn along(battle: &Battle, mut escape: Escape, course: &Course) -> f64 {
    let who = escape.who;
    let endurance = Endurance::of(&mut escape.battle, who);
    let (mut chain, mut safe) = (Chain::new(escape, course), 0.0);
    // By state, air, and Con checks passed.
    let mut chances = BTreeMap::from([((0_usize, breath::air_left(battle, who).unwrap_or(0), 0_usize), 1.0_f64)]);
    for _ in 0..MOST_ROUNDS {
        for ((state, air, passed), chance) in std::mem::take(&mut chances) {
            // The turn under way may be one of the rounds, and its check is behind it.
            let airless = -rounds_to_spare(battle, who, air, chain.states[state].at_least) - 1;
            let at_best = chance * endurance.lasts(passed, airless.max(0).unsigned_abs());
            if at_best < NEGLIGIBLE {
                continue;
            }
            if chain.states[state].outcomes.is_empty() {
                if at_best < SLIGHT || state >= MOST_STATES {
                    // The truth lies between nothing and `at_best`.
                    safe += at_best / 2.0;
                    continue;
                }
                chain.explore(state);
            }
            for &(share, Outcome { end, toll }) in &chain.states[state].outcomes {
                let air = air.saturating_sub(toll.before);
                let is_tested = toll.has_start && air == 0;
                let chance = chance * share * endurance.lasts(passed, is_tested.into());
                match end {
                    End::Air => safe += chance,
                    End::Lost => {}
                    End::State(next) => {
                        let key = (next, air.saturating_sub(toll.after), passed + usize::from(is_tested));
                        *chances.entry(key).or_default() += chance;
                    }
                }
            }
        }
        if chances.is_empty() {
            break;
        }
    }
    safe
}
