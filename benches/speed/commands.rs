//! Each kind of command, with the fog lifted by sight.

use crate::percentile;
use crate::play::Play;
use crate::scenes::{ARMADA, NIGHT, TABLE};

const ENCOUNTERS: usize = 110;
const LARGE_TARGET: &str = "4 ms, or 16 ms for lead, door, light and wait";

pub fn measure() {
    for (plan, target) in [(TABLE, "1 ms"), (ARMADA, LARGE_TARGET), (NIGHT, LARGE_TARGET)] {
        let mut play = Play::new(&plan);
        (0..ENCOUNTERS).for_each(|_| play.encounter());
        println!("commands on {}, median and 99th percentile (target {target}):", plan.name);
        for (kind, times) in play.times {
            let [usual, slow] = [50, 99].map(|percent| percentile(times.clone(), percent));
            println!("  {kind:<16} {usual:>9.2?} {slow:>9.2?}  of {}", times.len());
        }
    }
}
