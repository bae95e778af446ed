//! Long stretches for the whole party: descending, surfacing and resting. Each stops at the first harm,
//! though one that the GM insists on goes through mere damage, and leaves behind whoever cannot follow.

use super::conditions::is_helpless;
use super::route::Router;
use super::travel::{self, Company, Journey};
use super::{actions, breath, drift, pressure, sets, turns};
use crate::battle::{Battle, EffectKind, Event, Fact, Id, Pressure, Refusal, RollKind, Setback, Stats};
use crate::space::{Cell, Feet, Hex};

/// One route is planned for at most this much depth.
const LEG: i32 = 1_000;
const PLACES_TRIED: usize = 4;
/// Whoever ends a leg further than this above or below the leader has been left behind.
const TOGETHER: Feet = Feet(15);

struct Dive {
    party: Vec<Id>,
    rounds: u32,
    /// How many of the command's events have been looked at.
    watched: usize,
    saves: u32,
    /// The first, which stops it.
    setback: Option<(Id, Setback)>,
}

fn setback_in(battle: &Battle, fact: &Fact) -> Option<Setback> {
    match fact {
        Fact::EffectEnded(effect) if effect.kind != EffectKind::Other => Some(Setback::EffectEnded),
        Fact::Damaged { .. } | Fact::Struck { .. } if !battle.is_overruled() => Some(Setback::Hurt),
        Fact::RanOutOfAir | Fact::HeldOn => Some(Setback::OutOfAir),
        Fact::Became(condition) => Some(Setback::Became(*condition)),
        _ => None,
    }
}

/// Spreads a quicker journey over so many rounds, so that a stop on the way finds the party together.
fn slow_down(journey: &mut Journey, rounds: usize) {
    if (1..rounds).contains(&journey.rounds.len()) {
        let strides = journey.rounds.concat();
        let done_after = |round: usize| strides.len() * round / rounds;
        journey.rounds = (0..rounds).map(|round| strides[done_after(round)..done_after(round + 1)].to_vec()).collect();
    }
}

impl Dive {
    fn begin(battle: &Battle) -> Result<Self, Refusal> {
        if battle.fight().is_some() {
            return Err(Refusal::new("that is for between fights; in one, use wait"));
        }
        let party: Vec<Id> = battle
            .creatures()
            .into_iter()
            .filter(|&who| battle.sheet(who).side.is_party() && !is_helpless(battle, who))
            .collect();
        if party.is_empty() {
            return Err(Refusal::new("nobody in the party is able to"));
        }
        Ok(Self { party, rounds: 0, watched: battle.events().len(), saves: 0, setback: None })
    }

    /// Passes rounds. Anyone of the party with no journey holds on where they are.
    fn pass(&mut self, battle: &mut Battle, mut journeys: Vec<Journey>, rounds: u32) -> Result<(), Refusal> {
        turns::require_short_enough(battle, self.rounds.saturating_add(rounds))?;
        let idle: Vec<Id> =
            self.party.iter().copied().filter(|&who| journeys.iter().all(|journey| journey.who != who)).collect();
        journeys.extend(idle.into_iter().map(|who| Journey { who, rounds: Vec::new() }));
        let passed = travel::pass(battle, &journeys, rounds, |battle| {
            let is_ours = |event: &&Event| battle.find::<Stats>(event.who).is_some_and(|stats| stats.0.side.is_party());
            for event in battle.events()[self.watched..].iter().filter(is_ours) {
                self.saves += event
                    .rolls
                    .iter()
                    .filter(|roll| matches!(roll.check.kind, RollKind::Pressure | RollKind::Cold))
                    .count() as u32;
                self.setback = self.setback.or(setback_in(battle, &event.fact).map(|setback| (event.who, setback)));
            }
            self.watched = battle.events().len();
            self.setback.is_some()
        });
        if passed < rounds {
            let is_able = |&who: &Id| (actions::per_turn(battle, who) > 0, !drift::is_anchored(battle, who));
            let least_able = self.party.iter().copied().min_by_key(is_able);
            self.setback = self.setback.or(least_able.map(|who| (who, Setback::Hindered)));
        }
        self.rounds += passed;
        Ok(())
    }

    fn report(&self, battle: &mut Battle) {
        let depth = battle.body(self.party[0]).cell.depth();
        battle.emit(Id::SCENE, Fact::TimePassed { rounds: self.rounds });
        battle.emit(Id::SCENE, Fact::Dived { depth, saves: self.saves, was_cut_short: self.setback.is_some() });
        if let Some((who, setback)) = self.setback {
            battle.emit(who, Fact::StoppedDive(setback));
        }
    }

    /// One leg. Whoever holds their breath does not wait for the others.
    fn go_to(&mut self, battle: &mut Battle, depth: Feet) -> Result<(), Refusal> {
        let mut journeys = self.journeys_to(battle, depth)?;
        let rounds = travel::longest(&journeys);
        for journey in journeys.iter_mut().filter(|journey| !breath::is_holding(battle, journey.who)) {
            slow_down(journey, rounds as usize);
        }
        self.pass(battle, journeys, rounds)?;
        let leader = battle.body(self.party[0]).span();
        let is_behind = |&who: &Id| battle.body(who).span().gap(leader) > TOGETHER.cells() && !battle.is_overruled();
        let straggler = self.party.iter().copied().find(is_behind);
        self.setback = self.setback.or(straggler.map(|who| (who, Setback::LeftBehind)));
        Ok(())
    }

    /// Where to go next on the way to `goal`. In stages, that is never more than one band past what everyone is used to.
    fn next_stop(&self, battle: &Battle, goal: Feet, staged: bool) -> Feet {
        let (Feet(here), step) =
            (battle.body(self.party[0]).cell.depth(), i32::from(battle.numbers().pressure_band_feet.get()));
        let bands = self
            .party
            .iter()
            .filter(|&&who| staged && !pressure::is_exempt(battle, who))
            .map(|&who| battle.get::<Pressure>(who).band);
        let (top, bottom) = bands.fold((here - LEG, here + LEG), |(top, bottom), band| {
            (top.max(band[0].0 - step), bottom.min(band[1].0 + step))
        });
        Feet::of_cells(Feet(goal.0.clamp(top.min(here - Feet::CELL.0), bottom.max(here + Feet::CELL.0))).cells())
    }

    /// To that depth in the nearest hex that has it.
    fn journeys_to(&self, battle: &Battle, depth: Feet) -> Result<Vec<Journey>, Refusal> {
        let (leader, layer) = (self.party[0], depth.cells());
        let (router, from) = (Router::new(battle, leader), battle.body(leader).cell.hex);
        let mut hexes: Vec<Hex> =
            battle.terrain().columns().filter(|(_, column)| column.floor >= layer).map(|(hex, _)| hex).collect();
        hexes.sort_by_key(|hex| hex.distance_to(from));
        let places = hexes.into_iter().map(|hex| Cell { hex, layer }).filter(|&cell| router.resting_at(cell).is_some());
        let journeys =
            places.take(PLACES_TRIED).find_map(|cell| travel::plan(battle, leader, cell, Company::Level).ok());
        let deepest = Feet::of_cells(battle.terrain().relief().bottom);
        journeys.ok_or_else(|| {
            Refusal::new(format!(
                "{} finds no way to {depth}; the deepest floor here is at {deepest}",
                battle.name(leader)
            ))
        })
    }
}

pub(super) fn descend(battle: &mut Battle, goal: Feet, staged: bool) -> Result<(), Refusal> {
    let mut dive = Dive::begin(battle)?;
    // Someone must be elsewhere to lead the way there.
    dive.party.sort_by_key(|&who| battle.body(who).cell.depth() == goal);
    battle.batched(|battle| {
        while dive.setback.is_none() {
            let is_adapting = |&who: &Id| pressure::damage_at(battle, who, battle.body(who).cell.depth()).is_some();
            if staged && dive.party.iter().any(is_adapting) {
                dive.pass(battle, Vec::new(), 1)?;
            } else if battle.body(dive.party[0]).cell.depth() == goal {
                break;
            } else {
                let stop = dive.next_stop(battle, goal, staged);
                dive.go_to(battle, stop)?;
            }
        }
        Ok::<(), Refusal>(())
    })?;
    if dive.rounds == 0 {
        return Err(Refusal::new(format!("the party is already at {goal}")));
    }
    dive.report(battle);
    Ok(())
}

/// Gives whether the whole time passed with no harm.
pub(super) fn rest_undisturbed(battle: &mut Battle, rounds: u32) -> Result<bool, Refusal> {
    let mut dive = Dive::begin(battle)?;
    battle.batched(|battle| dive.pass(battle, Vec::new(), rounds))?;
    dive.report(battle);
    Ok(dive.rounds == rounds)
}

pub(super) fn rest(battle: &mut Battle, rounds: u32) -> Result<(), Refusal> {
    if rest_undisturbed(battle, rounds)? {
        (sets::of(battle).rested)(battle, rounds);
    }
    Ok(())
}
