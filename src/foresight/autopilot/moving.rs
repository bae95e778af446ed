//! Where autopilot goes: to a foe, to air, away, or in search of someone.

use super::air::walks;
use super::{Pilot, knowing};
use crate::battle::{Id, Links, Trait, Turn};
use crate::foresight::steering::{places_around, ray, reaches_from, stops_along};
use crate::foresight::trying::takes_declarations;
use crate::rules::route::{self, ACTION, Router};
use crate::rules::{actions, breath};
use crate::space::{Body, Cell, Feet, Hex, Medium, STEPS, Step, straight_path};

/// The longest way round an obstacle that it looks for, in move actions.
const LONGEST_DETOUR: u32 = 24;
const LONGEST_FLIGHT: usize = 40;
/// A search goes to the middle of the map and out again, in legs of so many rounds, and so many hexes out.
const ROUNDS_PER_LEG: u32 = 5;
const HEXES_OUT: i32 = 6;

/// How to come within reach of someone.
struct Approach {
    /// The nearest place that will do.
    goal: Option<Cell>,
    stops: Vec<Cell>,
    /// The first stop is in reach, and leaves an action.
    arrives: bool,
}

impl Pilot<'_> {
    fn may_move(&self) -> bool {
        !self.stays
            && !self.battle.has(self.who, Trait::Immobile)
            && self.battle.get::<Links>(self.who).borne_by.is_none()
    }

    /// Gills stay in the water.
    fn is_in_its_element(&self, cell: Cell) -> bool {
        let body = self.battle.body(self.who).at(cell);
        self.battle.terrain().immersion(body) != Medium::Air || breath::can_breathe_at(self.battle, self.who, body)
    }

    /// As far along a path as its air, its element and so many actions allow.
    fn stops(&self, router: &Router, path: &[Cell], actions: u8) -> Vec<Cell> {
        let safe = path.iter().take_while(|&&cell| cell.layer <= self.air.deepest && self.is_in_its_element(cell));
        stops_along(self.battle, self.who, router, &path[..safe.count()], actions)
    }

    fn actions_left(&self) -> u8 {
        actions::left(self.battle, self.who)
    }

    /// Straight if it can, and as far as it can go straight if there is no way round.
    fn path_to(&self, router: &mut Router, goal: Cell) -> Vec<Cell> {
        let (own, walks) = (self.battle.body(self.who), walks(self.battle, self.who));
        // A walker keeps to the floor under its goal.
        let floor =
            self.battle.terrain().column(goal.hex).filter(|_| walks).map(|column| column.floor_below(goal.layer));
        let goal = floor.map_or(goal, |floor| goal.at_layer(floor + 1 - own.height));
        let straight: Vec<Cell> = straight_path(own.cell, goal).collect();
        if straight.is_empty() || router.resting_at(goal).is_none() || (!walks && router.strides(&straight).is_some()) {
            return straight;
        }
        let route = router.route(goal, LONGEST_DETOUR * ACTION);
        route.map_or(straight, |strides| strides.iter().map(|stride| stride.to.cell).collect())
    }

    fn go(&mut self, verb: &str, stops: &[Cell]) -> bool {
        let went = stops.iter().any(|cell| self.send(verb, cell));
        self.stays |= went;
        went
    }

    fn get_away(&mut self, stops: &[Cell], foes: &[Id]) -> bool {
        let is_threatened = knowing::is_threatened(self.battle, self.who, foes);
        (is_threatened && self.go("withdraw", &stops[..stops.len().min(1)])) || self.go("move", stops)
    }

    /// The bodies of the allies with whom it could flank a foe.
    fn flankers(&self, target: Id) -> Vec<Body> {
        let (battle, who) = (&*self.battle, self.who);
        let is_flanker = |&(other, _): &(Id, Body)| {
            other != who
                && battle.are_allies(who, other)
                && !battle.are_allies(who, target)
                && knowing::looms_over(battle, other, battle.body(target))
        };
        battle.bodies().filter(is_flanker).map(|(_, body)| body).collect()
    }

    fn approach(&self, target: Id, reach: Feet) -> Approach {
        let (battle, who) = (&*self.battle, self.who);
        let (own, theirs, mut router) = (battle.body(who), battle.body(target), Router::new(battle, who));
        let (before_attack, walks, flankers) =
            (self.actions_left().saturating_sub(1), walks(battle, who), self.flankers(target));
        let mut places = places_around(own, theirs, reach);
        places.extend(straight_path(own.cell, theirs.cell).find(|&cell| own.at(cell).distance(theirs) <= reach));
        places.sort_by_cached_key(|&cell| {
            (walks && !battle.terrain().meets_rock(own.at(cell), Step::DOWN), (cell - own.cell).halves())
        });
        let will_do = |&cell: &Cell| {
            cell != own.cell && self.is_in_its_element(cell) && reaches_from(battle, &router, cell, theirs, reach)
        };
        let range = route::open_water_range(battle, who, before_attack.into());
        let is_near_flank = |&cell: &Cell| {
            own.cell.distance(cell) <= range && flankers.iter().any(|&ally| theirs.is_between(own.at(cell), ally))
        };
        let flank = places.iter().copied().filter(is_near_flank).find(will_do);
        let goal = places.iter().copied().find(will_do);

        if takes_declarations(battle) {
            // Both move at once, so each going all the way would only trade their places.
            let path = self.path_to(&mut router, goal.unwrap_or(theirs.cell));
            let stops = self.stops(&router, &path[..path.len().div_ceil(2)], self.actions_left());
            return Approach { goal: None, stops, arrives: false };
        }
        let mut path = Vec::new();
        for place in flank.into_iter().chain([goal.unwrap_or(theirs.cell)]) {
            path = self.path_to(&mut router, place);
            if self.stops(&router, &path, before_attack).first() == Some(&place) {
                return Approach { goal, stops: vec![place], arrives: true };
            }
        }
        Approach { goal, stops: self.stops(&router, &path, self.actions_left()), arrives: false }
    }

    /// By a step, a move that leaves an action, a charge with this weapon, or else as far as it can go.
    pub(super) fn close_with(&mut self, target: Id, reach: Feet, weapon: Option<&str>) -> bool {
        if !self.may_move() {
            return false;
        }
        let Approach { goal, stops, arrives } = self.approach(target, reach);
        let (own, turn) = (self.battle.body(self.who).cell, self.battle.get::<Turn>(self.who));
        let charge =
            weapon.filter(|_| !arrives && turn.actions_spent == 0 && goal.is_some() && stops.first() == goal.as_ref());
        let step = goal.filter(|&goal| own.distance(goal) == Feet::CELL);
        self.go("step", step.as_slice())
            || charge.is_some_and(|weapon| self.charge(target, weapon))
            || self.go("move", &stops)
    }

    fn charge(&mut self, target: Id, weapon: &str) -> bool {
        self.stays = self.send("charge", format!("{} \"{weapon}\"", self.id_of(target)));
        self.stays
    }

    pub(super) fn step_to_flank(&mut self, target: Id, reach: Feet) -> bool {
        let (battle, who) = (&*self.battle, self.who);
        let (own, theirs) = (battle.body(who), battle.body(target));
        let flankers = if self.may_move() && !self.has_struck { self.flankers(target) } else { Vec::new() };
        let flanks = |cell: Cell| flankers.iter().any(|&ally| theirs.is_between(own.at(cell), ally));
        if flankers.is_empty() || flanks(own.cell) {
            return false;
        }
        let will_do =
            |&cell: &Cell| flanks(cell) && own.at(cell).distance(theirs) <= reach && self.is_in_its_element(cell);
        let place = STEPS.into_iter().map(|step| own.cell + step).find(will_do);
        self.go("step", place.as_slice())
    }

    pub(super) fn swim_for_air(&mut self, foes: &[Id]) -> bool {
        if !self.may_move() {
            return false;
        }
        let (battle, who) = (&*self.battle, self.who);
        let stops = stops_along(battle, who, &Router::new(battle, who), &self.air.cells, self.actions_left());
        self.get_away(&stops, foes)
    }

    pub(super) fn flee(&mut self, foes: &[Id]) -> bool {
        if !self.may_move() || foes.is_empty() {
            return false;
        }
        let battle = &*self.battle;
        let (own, router) = (battle.body(self.who), Router::new(battle, self.who));
        let safety = |cell: Cell| foes.iter().map(|&foe| own.at(cell).distance(battle.body(foe))).min();
        let furthest = |step: Step| {
            let path: Vec<Cell> = ray(own.cell, step).skip(1).take(LONGEST_FLIGHT).collect();
            self.stops(&router, &path, self.actions_left()).first().copied()
        };
        let safest = STEPS.into_iter().filter_map(furthest).max_by_key(|&cell| safety(cell));
        let refuge = safest.filter(|&cell| safety(cell) > safety(own.cell));
        self.get_away(refuge.as_slice(), foes)
    }

    /// Everyone who searches makes for the same hexes in the same rounds, so that the sides meet.
    pub(super) fn roam(&mut self) -> bool {
        let (battle, who) = (&*self.battle, self.who);
        if !self.may_move() || !knowing::is_combatant(battle, who) {
            return false;
        }
        let (own, mut router) = (battle.body(who), Router::new(battle, who));
        let leg = battle.fight().map_or(0, |fight| fight.round / ROUNDS_PER_LEG) as usize;
        let centre = if leg.is_multiple_of(2) { Hex::ZERO } else { STEPS[leg / 2 % 6].across * HEXES_OUT };
        // Sides that began at different depths have the floor in common.
        let wanted = if leg % 4 == 2 { i32::MAX } else { battle.sheet(who).at.layer.max(0) };
        let place_in = |hex: Hex| {
            let cell = Cell { hex, layer: wanted.min(battle.terrain().column(hex)?.floor + 1 - own.height) };
            (router.resting_at(cell).is_some() && self.is_in_its_element(cell)).then_some(cell)
        };
        let Some(goal) = centre.spiral_range(0..=HEXES_OUT as u32).find_map(place_in) else { return false };
        let path = self.path_to(&mut router, goal);
        let stops = self.stops(&router, &path, self.actions_left());
        self.go("move", &stops)
    }
}
