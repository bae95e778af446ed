//! The speed table of `docs/speed.md`. `cargo bench -- WORD...` runs only the named rows:
//! `line`, `reach`, `commands`, `panels`, `frame`. `cargo bench -- scenes` writes the two scenes out.

mod commands;
mod frame;
mod line;
mod reach;
mod scenes;

use std::time::{Duration, Instant};

use scenes::{ARMADA, TABLE};

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let rows: [(&str, fn()); 5] = [
        ("line", line::measure),
        ("reach", reach::measure),
        ("commands", commands::measure),
        ("panels", frame::measure_panels),
        ("frame", frame::measure),
    ];
    for (name, measure) in rows {
        if words.is_empty() || words.iter().any(|word| word == name) {
            measure();
        }
    }
    for plan in [TABLE, ARMADA].iter().filter(|_| words.iter().any(|word| word == "scenes")) {
        let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(plan.name).with_extension("toml");
        std::fs::write(&path, plan.text()).expect("the target folder is writable");
        println!("{}", path.display());
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    (std::hint::black_box(work()), began.elapsed())
}

fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort();
    times[(times.len() * percent / 100).min(times.len() - 1)]
}

fn median<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    percentile((0..runs).map(|_| timed(&mut work).1).collect(), 50)
}
