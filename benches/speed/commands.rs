//! Each kind of command in seeded random play, with sight, the log and both views brought up to date.

use std::collections::BTreeMap;
use std::time::Duration;

use fathom::battle::Id;
use fathom::game::Game;
use fathom::space::{Cell, Hex, Step};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::scenes::{ARMADA, TABLE, generator};
use crate::{percentile, timed};

const TURNS: usize = 1_500;
const WAITED: u32 = 10;

struct Play {
    game: Game,
    times: BTreeMap<&'static str, Vec<Duration>>,
}

impl Play {
    /// Refusals are timed as a kind of their own.
    fn send(&mut self, kind: &'static str, line: &str) {
        let (result, time) = timed(|| self.game.send_line(line));
        let kind = if matches!(result, Some(Ok(_))) { kind } else { "refused" };
        self.times.entry(kind).or_default().push(if kind.starts_with("wait") { time / WAITED } else { time });
    }

    fn id(&self, who: Id) -> String {
        self.game.battle().sheet(who).id.clone()
    }
}

pub fn measure() {
    for (plan, target) in [(TABLE, "1 ms"), (ARMADA, "4 ms, or 16 ms for lead, door and wait")] {
        let (mut play, mut luck) = (Play { game: plan.game(), times: BTreeMap::new() }, generator());
        play.send("start", "start");
        for turn in 0..TURNS {
            let battle = play.game.battle();
            let (who, other) = (
                battle.active().expect("a fight is on"),
                *battle.creatures().choose(&mut luck).expect("there are creatures"),
            );
            let mut near = |cell: Cell, most: i32| {
                let mut offset = || luck.random_range(-most..=most);
                let cell = cell + Step { across: Hex::new(offset(), offset()), down: offset() / 2 };
                cell.at_layer(battle.terrain().column(cell.hex).map_or(0, |column| column.floor.min(cell.layer)).max(0))
            };
            let range = if battle.sheet(who).speed.swim > 0 { 12 } else { 1 };
            let leader = battle.creatures()[0];
            let (to, nudge, far) = (
                near(battle.body(who).cell, range),
                near(battle.body(other).cell, 2),
                near(battle.body(leader).cell, 6),
            );
            let (who, other) = (play.id(who), play.id(other));
            play.send("move", &format!("move {who} {to}"));
            play.send("attack", &format!("anyway attack {who} {other}"));
            play.send("undo", "undo");
            play.send("redo", "redo");
            play.send("place", &format!("place {other} {nudge}"));
            play.send("damage", &format!("damage {other} 1"));
            play.send("set", &format!("set {other} ac {}", 10 + turn % 7));
            play.send("door", if turn % 2 == 0 { "door gate open" } else { "door gate shut" });
            play.send("next", "next");
            if turn % 10 == 9 {
                play.send("wait, per round", &format!("wait {WAITED}"));
                play.send("end", "end");
                play.send("lead", &format!("lead c0 {far}"));
                play.send("start", "start");
            }
        }
        println!("commands on {}, median and 99th percentile (target {target}):", plan.name);
        for (kind, times) in play.times {
            println!(
                "  {kind:<16} {:>9.2?} {:>9.2?}  of {}",
                percentile(times.clone(), 50),
                percentile(times.clone(), 99),
                times.len()
            );
        }
    }
}
