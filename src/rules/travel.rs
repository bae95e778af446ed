//! Moving between fights: any distance, no checks to move, and every clock runs meanwhile.

use super::conditions::is_helpless;
use super::route::{ACTION, Router, Stride};
use super::{actions, movement, turns};
use crate::battle::{Battle, Fact, Id, Pace, Refusal, Turn};
use crate::space::{Body, Cell, Feet, Hex, Medium, Step};

const FURTHEST: Feet = Feet(2_000);
const MOST_ACTIONS: u32 = 1_000;
/// How far from its place in the formation a follower may end up.
const FORMATION_SLACK: i32 = 2;
const PLACES_TRIED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    Alone,
    Allies,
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
        for stride in strides {
            pace = pace.after(&stride);
            match rounds.last_mut().filter(|_| pace.actions() <= actions::per_turn(battle, who).into()) {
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
pub fn actions_for(strides: &[Stride]) -> u8 {
    strides.iter().fold(Pace::default(), Pace::after).actions().min(2) as u8
}

/// The leader's journey comes first. An ally with no way there stays behind.
pub fn plan(battle: &Battle, leader: Id, to: Cell, company: Company) -> Result<Vec<Journey>, Refusal> {
    if battle.fight().is_some() {
        return Err(Refusal::new("a party moves together only between fights"));
    }
    let (name, from, side) = (battle.name(leader), battle.body(leader).cell, &battle.sheet(leader).side);
    let follows = |&id: &Id| id != leader && battle.sheet(id).side == *side && !is_helpless(battle, id);
    let followers: Vec<Id> =
        battle.creatures().into_iter().filter(|id| company == Company::Allies && follows(id)).collect();
    let leaving: Vec<Body> = followers.iter().map(|&id| battle.body(id)).chain([battle.body(leader)]).collect();

    let lead = || {
        actions::require_able(battle, leader)?;
        let mut router = Router::new(battle, leader).ignoring(&leaving, &[]);
        router.require_room(battle, leader, to)?;
        if from.distance(to) > FURTHEST {
            return Err(Refusal::new(format!("that is {}, and one move goes at most {FURTHEST}", from.distance(to))));
        }
        let strides = router.route(to, MOST_ACTIONS * ACTION);
        strides.ok_or_else(|| Refusal::new(format!("{name} has no way to {to}")))
    };
    let strides = lead().map_err(|refusal| movement::or_place(battle, leader, to, refusal))?;
    let mut journeys = vec![Journey::new(battle, leader, strides)];
    for who in followers {
        let arriving: Vec<Body> = journeys.iter().filter_map(Journey::end).collect();
        let mut router = Router::new(battle, who).ignoring(&leaving, &arriving);
        // A place in the formation may lie behind a wall, so it must be in sight of the leader's.
        let (terrain, flies) = (battle.terrain(), battle.sheet(who).speed.fly > 0);
        let is_held = |body| flies || terrain.immersion(body) != Medium::Air || terrain.meets_rock(body, Step::DOWN);
        let is_place = |&cell: &Cell| router.resting_at(cell).is_some_and(is_held) && terrain.line(cell, to).is_clear();
        let in_formation = battle.body(who).cell + (to - from);
        let places = around(in_formation, FORMATION_SLACK).chain(around(to, FORMATION_SLACK + 1));
        let places: Vec<Cell> = places.filter(is_place).take(PLACES_TRIED).collect();
        let strides = places.into_iter().find_map(|place| router.route(place, MOST_ACTIONS * ACTION));
        journeys.extend(strides.map(|strides| Journey::new(battle, who, strides)));
    }
    Ok(journeys)
}

/// The cells within so many steps, nearest first, and of those the level ones first.
pub(super) fn around(centre: Cell, steps: i32) -> impl Iterator<Item = Cell> {
    let column = move |across| (-steps..=steps).map(move |down| Step { across, down });
    let mut offsets: Vec<Step> = Hex::ZERO.range(steps as u32).flat_map(column).collect();
    offsets.sort_by_key(|step| (step.halves(), step.down.abs()));
    offsets.into_iter().map(move |step| centre + step)
}

pub(super) fn carry_out(battle: &mut Battle, leader: Id, to: Cell, company: Company) -> Result<(), Refusal> {
    let mut journeys = plan(battle, leader, to, company)?;
    let planned = journeys.iter().map(|journey| journey.rounds.len()).max().unwrap_or(0);
    turns::require_short_enough(battle, planned as u32)?;
    let mut rounds = 0;
    battle.batched(|battle| {
        // When someone faints on the way, everyone stops for the GM to decide what happens.
        let mut all_well = true;
        while rounds < planned && all_well {
            for journey in &journeys {
                battle.update(journey.who, |turn: &mut Turn| turn.under_way = true);
            }
            turns::pass_round(battle, |battle, who| {
                let Some(journey) = journeys.iter_mut().find(|journey| journey.who == who) else { return };
                all_well &= !is_helpless(battle, who);
                if let Some(strides) = journey.rounds.get(rounds).filter(|_| !is_helpless(battle, who)) {
                    movement::walk(battle, who, strides);
                    actions::spend_moving(battle, who, actions_for(strides), Pace::default());
                }
            });
            rounds += 1;
        }
    });
    battle.emit(Id::SCENE, Fact::TimePassed { rounds: rounds as u32 });
    Ok(())
}
