//! A creature alone on a copy of the battle, swimming for air by the real rules, one round at a time.

use std::cmp::Reverse;

use super::search::Effort;
use super::steering::stops_along;
use super::trying::{ONE_ROUND, between_fights, carry_out, commit, in_favour_of, order, takes_declarations};
use super::way::{Seeker, Way};
use crate::battle::{
    Balance, Battle, Breath, Cold, Command, Effects, Event, Fact, Id, Links, Phase, Position, Pressure, Sitting, Trait,
    Turn,
};
use crate::rules::{self, actions, breath};
use crate::space::{Cell, straight_path};

/// Each round begins with this much air, so that what it costs can be read off and no Con check comes up.
const PLENTY: u32 = 1_000;

/// What a round takes out of the lungs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Toll {
    /// Before and after the turn's start, which is when empty lungs call for a check.
    pub before: u32,
    pub after: u32,
    /// False for a turn that had begun already.
    pub has_start: bool,
}

pub(super) struct Escape {
    pub battle: Battle,
    pub who: Id,
    /// From where it started.
    cells: Vec<Cell>,
    swims: bool,
    /// The events of the latest round.
    events: Vec<Event>,
}

/// The others will have moved by the time that it gets anywhere, so they are left out.
fn alone(battle: &Battle, who: Id) -> Battle {
    let mut copy = between_fights(battle);
    // Ending the fight has taken away its fear, and what it has spent of its turn.
    copy.set(who, battle.get::<Effects>(who).clone());
    if battle.active() == Some(who) {
        copy.set(who, *battle.get::<Turn>(who));
    }
    commit(&mut copy);
    let bearer = battle.get::<Links>(who).borne_by;
    let is_linked = |other: Id| *battle.get::<Links>(other) != Links::default() || bearer == Some(other);
    for other in battle.creatures().into_iter().filter(|&other| other != who && is_linked(other)) {
        carry_out(&mut copy, &Command::Remove { who: battle.sheet(other).id.clone() });
    }
    for other in copy.creatures().into_iter().filter(|&other| other != who) {
        copy.unset::<Position>(other);
    }
    commit(&mut copy);
    if let Some(burden) = order(battle, "grant", who, "carrying").filter(|_| battle.is(who, "carrying")) {
        carry_out(&mut copy, &burden);
    }
    copy
}

impl Escape {
    pub fn new(battle: &Battle, who: Id, way: &Way, rides: bool) -> Self {
        let mut copy = alone(battle, who);
        copy.update(who, |balance: &mut Balance| balance.rides = rides);
        commit(&mut copy);
        let cells = std::iter::once(battle.body(who).cell).chain(way.cells.iter().copied()).collect();
        Self { battle: copy, who, cells, swims: true, events: Vec::new() }
    }

    /// It leaves everything to the water, which spares its air.
    pub fn floating(battle: &Battle, who: Id, way: &Way) -> Self {
        Self { swims: false, ..Self::new(battle, who, way, true) }
    }

    pub fn has_air(&self) -> bool {
        breath::can_breathe_at(&self.battle, self.who, self.battle.body(self.who))
    }

    /// The first round begins the fight. Pressure and cold are held off throughout.
    pub fn play_round(&mut self, sitting: &Sitting) -> Toll {
        let who = self.who;
        self.battle.update(who, |breath: &mut Breath| breath.air = PLENTY);
        self.battle.update(who, |pressure: &mut Pressure| pressure.rounds_outside = 0);
        self.battle.set(who, Cold::default());
        commit(&mut self.battle);
        self.events.clear();

        let is_first = self.battle.fight().is_none();
        let had_begun = is_first && self.battle.get::<Turn>(who).phase == Phase::Begun;
        if is_first {
            self.send(Some(Command::Start), sitting);
        }
        if takes_declarations(&self.battle) {
            self.swim(sitting);
            self.send(Some(ONE_ROUND), sitting);
            return Toll { before: self.air_spent(), after: 0, has_start: !self.has_air() };
        }
        let owed = if is_first { 0 } else { breath::owed(&self.battle, who) };
        if !is_first {
            self.send(Some(ONE_ROUND), sitting);
        }
        if self.has_air() {
            // Drift has refilled its lungs. If that came in the new turn, the turn's check came first.
            let mut in_new_turn = self.events.iter().skip_while(|event| event.fact != Fact::TurnBegan);
            let has_start = in_new_turn.any(|event| matches!(event.fact, Fact::Moved { .. }));
            return Toll { before: owed, after: 0, has_start };
        }
        let before = self.air_spent();
        self.swim(sitting);
        Toll { before, after: self.air_spent().saturating_sub(before), has_start: !had_begun }
    }

    pub fn take_round_back(&mut self) {
        self.battle.revert(&self.events);
        self.events.clear();
    }

    /// The rounds of the way on from where it is now.
    pub fn rounds_to_go(&self) -> Option<u32> {
        Some(self.way_on(&Seeker::new(&self.battle, self.who))?.rounds)
    }

    /// The whole rounds that it takes if every check passes, and whether the water moves it all the same.
    /// Past `most` rounds, the rest is worked out from the headway that it has made.
    pub fn without_fail(mut self, most: u32) -> (Option<u32>, bool) {
        self.battle.update(self.who, |turn: &mut Turn| *turn = Turn { phase: turn.phase, ..Turn::default() });
        self.battle.update(self.who, |balance: &mut Balance| balance.off = None);
        let (at_first, mut is_carried) = (self.rounds_to_go(), false);
        let is_drift = |event: &Event| matches!(event.fact, Fact::Moved { motion, .. } if motion.is_unwilled());
        for round in 1..=most {
            self.play_round(&in_favour_of(self.who));
            is_carried |= self.events.iter().any(is_drift);
            if self.has_air() {
                return (Some(round), is_carried);
            }
        }
        let gaining = at_first.zip(self.rounds_to_go()).filter(|(at_first, now)| now < at_first);
        (gaining.map(|(at_first, now)| most + (now * most).div_ceil(at_first - now)), is_carried)
    }

    fn air_spent(&self) -> u32 {
        breath::air_left(&self.battle, self.who).map_or(0, |air| PLENTY.saturating_sub(air))
    }

    fn send(&mut self, command: Option<Command>, sitting: &Sitting) -> bool {
        let events = command.and_then(|command| rules::execute(&mut self.battle, &command, sitting.clone()).ok());
        let is_accepted = events.is_some();
        self.events.extend(events.unwrap_or_default());
        is_accepted
    }

    fn swim(&mut self, sitting: &Sitting) {
        let who = self.who;
        if self.battle.has(who, Trait::Stuck) {
            self.send(order(&self.battle, "escape", who, ""), sitting);
        }
        for cell in self.stops() {
            if self.send(order(&self.battle, "move", who, cell), sitting) {
                break;
            }
        }
    }

    fn stops(&self) -> Vec<Cell> {
        if self.has_air() || !self.swims {
            return Vec::new();
        }
        let (battle, who) = (&self.battle, self.who);
        let seeker = Seeker::new(battle, who);
        let stops = |way: Way| stops_along(battle, who, &seeker.router, &way.cells, actions::left(battle, who));
        self.way_on(&seeker).map(stops).unwrap_or_default()
    }

    /// After a drift it goes straight up if that was its way, and otherwise back to its way.
    fn way_on(&self, seeker: &Seeker) -> Option<Way> {
        let (here, cells) = (seeker.start(), &self.cells);
        let rejoin = || {
            let nearest = (0..cells.len()).min_by_key(|&index| ((cells[index] - here).halves(), Reverse(index)))?;
            seeker.along(straight_path(here, cells[nearest]).chain(cells[nearest + 1..].iter().copied()).collect())
        };
        let is_straight_up = cells.windows(2).all(|pair| pair[0].hex == pair[1].hex && pair[1].layer < pair[0].layer);
        let straight = if is_straight_up { seeker.straight_up() } else { None };
        straight.or_else(rejoin).or_else(|| seeker.fastest(Effort::QUICK))
    }
}
