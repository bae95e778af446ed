//! Moving between fights: any distance, no checks to move, and every clock runs meanwhile.

use super::conditions::is_helpless;
use super::movement::{self, Caution};
use super::route::{ACTION, Router, Stride};
use super::{actions, drift, sight, turns};
use crate::battle::{Battle, Fact, Id, Pace, Refusal, Turn};
use crate::space::{Body, Cell, Feet, Medium, Step};

const FURTHEST: Feet = Feet(2_000);
const MOST_ACTIONS: u32 = 1_000;
/// How far from its place in the formation a follower may end up.
const FORMATION_SLACK: usize = 2;
const PLACES_TRIED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    Alone,
    InFormation,
    /// In formation, but all at the leader's depth.
    Level,
}

/// One creature's path, cut into what it covers in each round.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    pub who: Id,
    pub rounds: Vec<Vec<Stride>>,
}

impl Journey {
    fn new(battle: &Battle, who: Id, strides: Vec<Stride>) -> Self {
        let (mut rounds, mut pace): (Vec<Vec<Stride>>, _) = (Vec::new(), Pace::default());
        let moves = actions::moves_per_turn(battle, who);
        for stride in strides {
            pace = pace.after(&stride);
            match rounds.last_mut().filter(|_| pace.actions() <= u32::from(moves)) {
                Some(round) => round.push(stride),
                None => {
                    rounds.push(vec![stride]);
                    pace = Pace::default().after(&stride);
                }
            }
        }
        Self { who, rounds }
    }

    fn end(&self) -> Option<Body> {
        Some(self.rounds.last()?.last()?.to)
    }
}

/// The move actions that one round of a journey takes.
fn actions_for(strides: &[Stride]) -> u8 {
    strides.iter().fold(Pace::default(), Pace::after).actions().min(2) as u8
}

/// The leader's journey comes first. An ally with no way there stays behind.
pub fn plan(battle: &Battle, leader: Id, to: Cell, company: Company) -> Result<Vec<Journey>, Refusal> {
    if battle.fight().is_some() {
        return Err(Refusal::new("a party moves together only between fights"));
    }
    let (name, from) = (battle.name(leader), battle.body(leader).cell);
    let follows = |&id: &Id| {
        id != leader
            && battle.are_allies(id, leader)
            && actions::per_turn(battle, id) > 0
            && movement::require_free_to_move(battle, id, &[]).is_ok()
    };
    let followers: Vec<Id> =
        battle.creatures().into_iter().filter(|id| company != Company::Alone && follows(id)).collect();
    let leaving: Vec<Body> = followers.iter().map(|&id| battle.body(id)).chain([battle.body(leader)]).collect();

    let lead = || {
        actions::require_able(battle, leader)?;
        let mut router = Router::new(battle, leader).ignoring(&leaving, &[]);
        router.require_room(battle, leader, to)?;
        if from.distance(to) > FURTHEST {
            return Err(Refusal::new(format!("that is {}, and one move goes at most {FURTHEST}", from.distance(to))));
        }
        let strides = router.route(to, MOST_ACTIONS * ACTION);
        let strides = strides.ok_or_else(|| Refusal::new(format!("{name} has no way to {to}")))?;
        // A rope does not hold back one whose whole party comes along.
        movement::require_free_to_move(battle, leader, if company == Company::Alone { &strides } else { &[] })?;
        Ok(strides)
    };
    let strides = lead().map_err(|refusal| movement::or_place(battle, leader, to, refusal))?;
    let mut journeys = vec![Journey::new(battle, leader, strides)];
    for who in followers {
        let arriving: Vec<Body> =
            journeys.iter().map(|journey| journey.end().unwrap_or(battle.body(journey.who))).collect();
        let mut router = Router::new(battle, who).ignoring(&leaving, &arriving);
        // A place in the formation may lie behind a wall, so it must be in sight of the leader's.
        let (terrain, flies) = (battle.terrain(), battle.sheet(who).speed.fly > 0);
        let is_held = |body| flies || terrain.immersion(body) != Medium::Air || terrain.meets_rock(body, Step::DOWN);
        let is_place = |&cell: &Cell| router.resting_at(cell).is_some_and(is_held) && terrain.line(cell, to).is_clear();
        let in_formation = battle.body(who).cell + (to - from);
        let in_formation = if company == Company::Level { in_formation.at_layer(to.layer) } else { in_formation };
        let places = || in_formation.around(FORMATION_SLACK).chain(to.around(FORMATION_SLACK + 1)).filter(is_place);
        // Where the leader comes up for air, so does everyone who has room to.
        let seeks_air = terrain.medium(to) != Medium::Water;
        let with_air =
            places().filter(|&cell| terrain.medium(cell) != Medium::Water).take(PLACES_TRIED * usize::from(seeks_air));
        let places: Vec<Cell> = with_air.chain(places().take(PLACES_TRIED)).collect();
        let stays = |place| (place == battle.body(who).cell).then(Vec::new);
        let strides =
            places.into_iter().find_map(|place| stays(place).or_else(|| router.route(place, MOST_ACTIONS * ACTION)));
        journeys.extend(strides.map(|strides| Journey::new(battle, who, strides)));
    }
    Ok(journeys)
}

pub(super) fn longest(journeys: &[Journey]) -> u32 {
    journeys.iter().map(|journey| journey.rounds.len() as u32).max().unwrap_or(0)
}

/// Passes up to so many rounds of these journeys, and gives how many did pass. They stop early when
/// `is_alarmed` says so, or a traveller faints, for the GM to decide what happens.
pub(super) fn pass(
    battle: &mut Battle,
    journeys: &[Journey],
    rounds: u32,
    mut is_alarmed: impl FnMut(&Battle) -> bool,
) -> u32 {
    for round in 0..rounds {
        for journey in journeys {
            battle.update(journey.who, |turn: &mut Turn| turn.under_way = true);
        }
        let mut is_hindered = false;
        turns::pass_round(battle, |battle, who| {
            let Some(journey) = journeys.iter().find(|journey| journey.who == who) else { return };
            let is_able = actions::per_turn(battle, who) > 0 && !drift::is_anchored(battle, who);
            is_hindered |= is_helpless(battle, who) || (!is_able && !journey.rounds.is_empty());
            if let Some(strides) = journey.rounds.get(round as usize).filter(|_| is_able) {
                movement::walk(battle, who, strides, Caution::Throughout);
                actions::spend_moving(battle, who, actions_for(strides), Pace::default());
            }
        });
        sight::look_around(battle);
        if is_alarmed(battle) || is_hindered {
            return round + 1;
        }
    }
    rounds
}

pub(super) fn carry_out(battle: &mut Battle, leader: Id, to: Cell, company: Company) -> Result<(), Refusal> {
    let journeys = plan(battle, leader, to, company)?;
    turns::require_short_enough(battle, longest(&journeys))?;
    let rounds = battle.batched(|battle| pass(battle, &journeys, longest(&journeys), |_| false));
    battle.emit(Id::SCENE, Fact::TimePassed { rounds });
    Ok(())
}
