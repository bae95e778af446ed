//! Seeded random play that times each command, with sight, the log and both views brought up to date.

use std::collections::BTreeMap;
use std::time::Duration;

use fathom::battle::Id;
use fathom::game::Game;
use fathom::space::{Cell, Hex, Step};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::scenes::{Plan, generator};
use crate::timed;

const WAITED: u32 = 10;
const TURNS_PER_FIGHT: usize = 4;

pub struct Play {
    pub game: Game,
    pub times: BTreeMap<&'static str, Vec<Duration>>,
    luck: ChaCha8Rng,
    turns: usize,
}

impl Play {
    pub fn new(plan: &Plan) -> Self {
        Self { game: plan.game(), times: BTreeMap::new(), luck: generator(), turns: 0 }
    }

    /// A short fight, then some waiting and a move of the whole party.
    pub fn encounter(&mut self) {
        self.send("start", "start");
        (0..TURNS_PER_FIGHT).for_each(|_| self.turn());
        self.send("wait, per round", &format!("wait {WAITED}"));
        self.send("end", "end");
        let leader = self.game.battle().creatures()[0];
        let far = self.near(leader, 6);
        self.send("lead", &format!("lead {} {far}", self.id(leader)));
    }

    fn turn(&mut self) {
        let (battle, turn) = (self.game.battle(), self.turns);
        let who = battle.active().expect("a fight is on");
        let other = *battle.creatures().choose(&mut self.luck).expect("there are creatures");
        let range = if battle.sheet(who).speed.swim > 0 { 12 } else { 1 };
        let (to, nudge) = (self.near(who, range), self.near(other, 2));
        let (who, other) = (self.id(who), self.id(other));
        self.send("move", &format!("move {who} {to}"));
        self.send("attack", &format!("anyway attack {who} {other}"));
        self.send("undo", "undo");
        self.send("redo", "redo");
        self.send("cast", &format!("anyway cast {who} {to} fireball"));
        self.send("check", &format!("check {other} swim"));
        self.send("place", &format!("place {other} {nudge}"));
        self.send("damage", &format!("damage {other} 1"));
        self.send("set", &format!("set {other} ac {}", 10 + turn % 7));
        self.send("light", &format!("set c0 light {}", [20, 40][turn % 2]));
        self.send("door", ["door gate open", "door gate shut"][turn % 2]);
        self.send("next", "next");
        self.turns += 1;
    }

    /// Refusals are timed as a kind of their own.
    fn send(&mut self, kind: &'static str, line: &str) {
        let (result, time) = timed(|| self.game.send_line(line));
        let kind = if matches!(result, Some(Ok(_))) { kind } else { "refused" };
        self.times.entry(kind).or_default().push(if kind.starts_with("wait") { time / WAITED } else { time });
    }

    /// A cell in the water, at most so many hexes each way from a creature.
    fn near(&mut self, who: Id, most: i32) -> Cell {
        let (battle, luck) = (self.game.battle(), &mut self.luck);
        let mut offset = || luck.random_range(-most..=most);
        let cell = battle.body(who).cell + Step { across: Hex::new(offset(), offset()), down: offset() / 2 };
        cell.at_layer(battle.terrain().column(cell.hex).map_or(0, |column| column.floor.min(cell.layer)).max(0))
    }

    fn id(&self, who: Id) -> String {
        self.game.battle().sheet(who).id.clone()
    }
}
