//! The state of a fight, and the one way to change it. Rules live in `rules`.

mod anatomy;
mod attack;
mod change;
mod check;
mod command;
mod cue;
mod declaration;
mod deed;
mod dice;
mod effect;
mod event;
mod faults;
mod knowledge;
mod label;
mod numbers;
mod parse;
mod power;
mod question;
mod refusal;
mod roster;
mod setup;
mod sheet;
mod state;
mod stored;
mod swimmer;
mod verbs;
mod words;
mod work;
mod writing;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::entity::Entity;
use bevy::ecs::world::World;

pub use anatomy::{
    Ability, Armor, Breathes, Buoyancy, Emblem, Feat, Load, Reduction, Role, Roller, Score, Senses, Side, Size, Speeds,
    Subtype,
};
pub use attack::{Attack, AttackKind, DamageType};
pub use change::{Change, Snapshot, Stored, Tracked};
use change::{Part, PartKind};
pub use check::{Check, Modifier, Roll, Source};
pub use command::{Command, Duration, FogOrder, Place, Query, Request};
pub use cue::Cue;
pub use declaration::{BuoyancyClass, Course, Declaration, Handling, Intent, Order, Pending, Segment, Tempo, Weapon};
pub use deed::{Aid, Burden, Deed, Heroics, Hold, Maneuver, Manner, Social, Stance, Track};
use dice::Cup;
pub use dice::{Dice, RollKind};
pub use effect::{Active, Effect, EffectKind, Effects, Icon, Library, Stat, Trait, is_same_name};
pub use event::{Danger, Event, Fact, Fate, Motion, Outcome, Setback, Waypoint};
use knowledge::Seeming;
pub use knowledge::{Detection, Disbelieved, Fog, InView, KnownInPlay, Rulings, Sighted};
pub use label::Label;
pub use numbers::{ColdBand, Criticals, Numbers};
pub use power::{Area, Areas, Cost, Cover, Liquid, Nature, Power, Save, Shape, Touch, Trigger};
use question::Asker;
pub use question::{Answer, Ask, Blow, Grounds, Question, QuestionKey, Sitting, Topic};
pub use refusal::{Refusal, Waiver};
use roster::Roster;
pub use setup::{FogMode, Pictures, Planned, RuleSetName, Rules, Scene, Setup, Water, WaterState, Zone};
pub use sheet::Sheet;
pub use state::{
    Balance, Breath, Clock, Cold, Condition, Drowning, Encounter, Fight, Guard, Id, Links, OffBalance, Pace, Phase,
    Position, Pressure, Resources, Stats, SwimClock, Turn, Vitals,
};
use state::{Map, RollCounts};
pub use swimmer::{Ancestry, Background, DrowningStage, Swimmer};
pub use words::{did_you_mean, explain, id_from, is_id, nearest, parse_word};
pub use work::{Things, Work};

use crate::space::{Body, Feet, Terrain};

pub struct Battle {
    world: World,
    /// By `Id`. An entity outlives its components, so ids stay valid through undo.
    entities: Vec<Entity>,
    roster: Roster,
    /// A copy of the scene's part, which nearly every rule reads.
    rules: Rules,
    /// Only while some illusion is believed.
    seeming: Option<Seeming>,
    cup: Cup,
    /// What each part was before it changed, for the parts that no event has recorded yet.
    unrecorded: BTreeMap<(Id, PartKind), Option<Part>>,
    unrecorded_rolls: Vec<Roll>,
    is_batching: bool,
    is_overruled: bool,
    asker: Asker,
    events: Vec<Event>,
}

impl Battle {
    /// The scene's place, with nobody in it.
    pub fn new(scene: &Scene, seed: u64) -> Self {
        let mut battle = Self::unrestored(scene.rules.clone(), seed);
        battle.set(Id::SCENE, scene.rules.clone());
        battle.set(Id::SCENE, scene.setup.clone());
        battle.set(Id::SCENE, scene.pictures.clone());
        battle.set(Id::SCENE, Map(scene.terrain.clone()));
        battle.set(Id::SCENE, scene.setup.water);
        battle.set(Id::SCENE, Areas(scene.setup.areas.clone()));
        battle.set(Id::SCENE, Fog { mode: scene.setup.fog, ..Fog::default() });
        battle.set(Id::SCENE, InView::default());
        battle.set(Id::SCENE, Disbelieved::default());
        battle.set(Id::SCENE, Clock::default());
        battle.set(Id::SCENE, RollCounts::default());
        battle
    }

    /// With no parts at all, for a recording to `restore`.
    pub fn unrestored(rules: Rules, seed: u64) -> Self {
        Self::blank(rules, Cup::new(seed))
    }

    fn blank(rules: Rules, cup: Cup) -> Self {
        Self {
            world: World::new(),
            entities: Vec::new(),
            roster: Roster::default(),
            rules,
            seeming: None,
            cup,
            unrecorded: BTreeMap::new(),
            unrecorded_rolls: Vec::new(),
            is_batching: false,
            is_overruled: false,
            asker: Asker::default(),
            events: Vec::new(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn numbers(&self) -> &Numbers {
        &self.rules.numbers
    }

    pub fn find<T: Tracked>(&self, who: Id) -> Option<&T> {
        self.world.get(*self.entities.get(who.index())?)
    }

    /// For the parts that every creature, or the scene, always has.
    pub fn get<T: Tracked>(&self, who: Id) -> &T {
        self.find(who).unwrap_or_else(|| unreachable!("{who:?} was made without {:?}", T::KIND))
    }

    pub fn terrain(&self) -> &Terrain {
        &self.get::<Map>(Id::SCENE).0
    }

    /// The terrain as the party takes it to be, with its illusions.
    pub fn seeming_terrain(&self) -> &Terrain {
        self.seeming.as_ref().map_or_else(|| self.terrain(), |seeming| &seeming.terrain)
    }

    pub fn set_terrain(&mut self, terrain: Terrain) {
        self.set(Id::SCENE, Map(terrain));
    }

    pub fn setup(&self) -> &Setup {
        self.get(Id::SCENE)
    }

    pub const fn seed(&self) -> u64 {
        self.cup.seed()
    }

    /// From now on, dice fall as they would for another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.cup = Cup::new(seed);
    }

    /// Whether the command is only being tried out, for a preview.
    pub const fn is_rehearsing(&self) -> bool {
        self.asker.sitting.rehearses.is_some()
    }

    pub fn water(&self) -> &Water {
        self.get(Id::SCENE)
    }

    pub fn clock(&self) -> &Clock {
        self.get(Id::SCENE)
    }

    pub fn fight(&self) -> Option<&Fight> {
        self.find(Id::SCENE)
    }

    pub fn active(&self) -> Option<Id> {
        self.fight()?.active
    }

    pub fn sheet(&self, who: Id) -> &Arc<Sheet> {
        &self.get::<Stats>(who).0
    }

    pub fn body(&self, who: Id) -> Body {
        self.get::<Position>(who).0
    }

    pub fn reach(&self, who: Id) -> Feet {
        let (sheet, least) = (self.sheet(who), Feet(self.numbers().least_reach_feet.into()));
        if sheet.reach.is_some() { sheet.reach() } else { sheet.reach().max(least) }
    }

    pub fn library(&self) -> &Library {
        &self.rules.library
    }

    pub fn areas(&self) -> &[Area] {
        &self.get::<Areas>(Id::SCENE).0
    }

    /// The oldest first.
    pub fn effects(&self, who: Id) -> impl DoubleEndedIterator<Item = &Effect> {
        self.get::<Effects>(who).0.iter().map(|active| &*active.effect)
    }

    pub fn has(&self, who: Id, wanted: Trait) -> bool {
        self.effects(who).any(|effect| effect.traits.contains(&wanted))
    }

    pub fn is(&self, who: Id, effect_name: &str) -> bool {
        self.effects(who).any(|effect| is_same_name(&effect.name, effect_name))
    }

    /// The side that it fights on now.
    pub fn side(&self, who: Id) -> &Side {
        self.effects(who).rev().find_map(|effect| effect.side.as_ref()).unwrap_or(&self.sheet(who).side)
    }

    pub fn are_allies(&self, a: Id, b: Id) -> bool {
        self.side(a) == self.side(b)
    }

    /// Everyone who was ever on the board, in the order in which they came.
    pub fn everyone(&self) -> impl Iterator<Item = Id> {
        (1..self.entities.len()).map(Id::from_index).filter(|&who| self.find::<Stats>(who).is_some())
    }

    pub fn creatures(&self) -> Vec<Id> {
        self.bodies().map(|(who, _)| who).collect()
    }

    /// The creature on the board with this id, in any letter case.
    pub fn named(&self, id: &str) -> Result<Id, Refusal> {
        let ids = || self.bodies().map(|(who, _)| (who, self.sheet(who).id.as_str()));
        let wanted = id.to_lowercase();
        ids().find(|(_, known)| known.to_lowercase() == wanted).map(|(who, _)| who).ok_or_else(|| {
            let hint = did_you_mean(id, ids().map(|(_, known)| known));
            Refusal::new(format!("nobody on the board has the id `{id}`{hint}"))
        })
    }

    /// Makes a creature that has its sheet and its dice, and no other part yet.
    pub fn enlist(&mut self, sheet: Sheet) -> Id {
        let who = Id::from_index(self.everyone().count() + 1);
        self.set(who, Stats(Arc::new(sheet)));
        self.set(who, RollCounts::default());
        who
    }

    /// Changes a part at once. The next event records the change.
    pub fn set<T: Tracked>(&mut self, who: Id, value: T) {
        if self.find(who) != Some(&value) {
            self.remember::<T>(who);
            self.store(who, Some(value));
        }
    }

    pub fn update<T: Tracked>(&mut self, who: Id, change: impl FnOnce(&mut T)) {
        let mut value = self.get::<T>(who).clone();
        change(&mut value);
        self.set(who, value);
    }

    pub fn unset<T: Tracked>(&mut self, who: Id) {
        self.remember::<T>(who);
        self.store::<T>(who, None);
    }

    pub fn set_door(&mut self, door: usize, open: bool) {
        self.update(Id::SCENE, |map: &mut Map| map.0.set_door(door, open));
    }

    fn remember<T: Tracked>(&mut self, who: Id) {
        if !self.unrecorded.contains_key(&(who, T::KIND)) {
            let before = self.find::<T>(who).cloned().map(T::into_part);
            self.unrecorded.insert((who, T::KIND), before);
        }
    }

    fn store<T: Tracked>(&mut self, who: Id, value: Option<T>) {
        while self.entities.len() <= who.index() {
            self.entities.push(self.world.spawn_empty().id());
        }
        if let Some(rules) = value.as_ref().and_then(|value| (value as &dyn Any).downcast_ref::<Rules>()) {
            self.rules = rules.clone();
        }
        let mut entity = self.world.entity_mut(self.entities[who.index()]);
        match (value, entity.get_mut::<T>()) {
            (Some(value), Some(mut held)) => *held = value,
            (Some(value), None) => drop(entity.insert(value)),
            (None, _) => drop(entity.remove::<T>()),
        }
        self.reindex(who, T::KIND);
        if matches!(T::KIND, PartKind::Map | PartKind::Disbelieved) {
            let earlier = self.seeming.take();
            let sources = self.find::<Map>(Id::SCENE).zip(self.find(Id::SCENE));
            self.seeming = sources.and_then(|(map, disbelieved)| Seeming::of(&map.0, disbelieved, earlier));
        }
    }

    /// Rolls the dice. The next event records the roll.
    pub fn roll(&mut self, check: Check) -> Roll {
        let (who, kind) = (check.who, check.kind);
        let mut counts = self.get::<RollCounts>(who).clone();
        let roller = self.find::<Stats>(who).map_or("", |stats| &stats.0.id);
        let faces = self.cup.throw(who, roller, kind, &mut counts.0[kind as usize], check.dice);
        self.set(who, counts);
        let roll = self.told(&check).unwrap_or(Roll { check, faces, source: Source::Rolled });
        self.note(roll)
    }

    /// Throws away `who`'s next die of every kind, so that doing a thing again after an undo rolls afresh.
    pub fn shake_dice(&mut self, who: Id) {
        self.update(who, |counts: &mut RollCounts| counts.0.iter_mut().for_each(|count| *count += 1));
    }

    /// Runs `work` with every refusal that the GM can waive waived.
    pub fn overruled<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let was_overruled = std::mem::replace(&mut self.is_overruled, true);
        let result = work(self);
        self.is_overruled = was_overruled;
        result
    }

    pub const fn is_overruled(&self) -> bool {
        self.is_overruled
    }

    /// Refuses if `is_broken`, unless the GM has said to do it anyway.
    pub fn forbid(&self, waiver: Waiver, is_broken: bool, reason: impl FnOnce() -> String) -> Result<(), Refusal> {
        let is_waived = self.is_overruled || (waiver == Waiver::Actions && self.asker.sitting.waives_actions);
        if is_broken && !is_waived { Err(Refusal { waiver: Some(waiver), ..Refusal::new(reason()) }) } else { Ok(()) }
    }

    /// Whether time is passing in bulk, when nobody reacts to anything.
    pub const fn is_batching(&self) -> bool {
        self.is_batching
    }

    /// Records a result that needed no new dice.
    pub fn note(&mut self, roll: Roll) -> Roll {
        self.unrecorded_rolls.push(roll.clone());
        roll
    }

    /// Makes `who`'s dice of one kind show these faces, or fall freely again if there are none.
    pub fn load_dice(&mut self, who: Id, kind: RollKind, faces: Vec<u32>) {
        let thrown = self.get::<RollCounts>(who).0[kind as usize];
        self.cup.load(who, kind, faces, thrown);
    }

    /// Whether the players perceive this creature now. They always perceive the scene.
    pub fn is_seen(&self, who: Id) -> bool {
        self.find::<Sighted>(who).is_none_or(|sighted| sighted.now.is_seen())
    }

    /// Records a fact about `who`, with the rolls and changes made since the last one.
    pub fn emit(&mut self, who: Id, fact: Fact) {
        let changes = if self.is_batching { Vec::new() } else { self.drain_changes() };
        let (seen, target_seen) = (self.is_seen(who), fact.target().is_some_and(|target| self.is_seen(target)));
        let rolls = std::mem::take(&mut self.unrecorded_rolls);
        self.events.push(Event { who, fact, rolls, changes, seen, target_seen });
    }

    /// Leaves every change to the first event after `work`, so that hours of play store each part once.
    pub fn batched<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let was_batching = std::mem::replace(&mut self.is_batching, true);
        let result = work(self);
        self.is_batching = was_batching;
        result
    }

    /// What has happened so far in this command.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Ends a command, and gives everything that happened in it.
    pub fn take_events(&mut self) -> Vec<Event> {
        if !self.unrecorded.is_empty() || !self.unrecorded_rolls.is_empty() {
            self.emit(Id::SCENE, Fact::Bookkeeping);
        }
        std::mem::take(&mut self.events)
    }
}
