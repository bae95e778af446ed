//! The speed table of `docs/speed.md`. `cargo bench -- WORD...` runs only the rows so named in `ROWS`, and
//! `cargo bench -- scenes` writes the scenes out.

mod building;
mod commands;
mod files;
mod foresight;
mod frame;
#[path = "../../tests/headless.rs"]
mod headless;
mod imports;
mod line;
mod memory;
mod play;
mod reach;
mod recording;
mod scenes;

use std::path::Path;
use std::time::{Duration, Instant};

use scenes::{ARMADA, NIGHT, OCEAN, TABLE};

/// Memory comes first, as whatever another row has freed would hide its growth.
const ROWS: [(&str, fn()); 15] = [
    ("launch", memory::measure_launch),
    ("switching", memory::measure_switching),
    ("line", line::measure),
    ("reach", reach::measure),
    ("commands", commands::measure),
    ("panels", frame::measure_panels),
    ("frame", frame::measure),
    ("recording", recording::measure),
    ("simulate", foresight::measure_simulation),
    ("forecast", foresight::measure_forecast),
    ("files", files::measure),
    ("statblocks", imports::measure_stat_blocks),
    ("maps", imports::measure_maps),
    ("brush", building::measure_brush),
    ("generate", building::measure_generators),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = ROWS.map(|(name, _)| name);
    if let Some(word) = words.iter().find(|word| *word != "scenes" && !names.contains(&word.as_str())) {
        eprintln!("`{word}` is not a row; use `scenes` or any of: {}", names.join(", "));
        std::process::exit(2);
    }
    for (name, measure) in ROWS {
        if words.is_empty() || words.iter().any(|word| word == name) {
            measure();
        }
    }
    for plan in [TABLE, ARMADA, NIGHT, OCEAN].iter().filter(|_| words.iter().any(|word| word == "scenes")) {
        println!("{}", plan.write_into(Path::new(env!("CARGO_TARGET_TMPDIR"))).display());
    }
}

fn scratch_folder() -> tempfile::TempDir {
    tempfile::tempdir().expect("there is a folder for temporary files")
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

/// A median for work of any size: what is slow is run only once.
fn typical<T>(mut work: impl FnMut() -> T) -> Duration {
    const ENOUGH: Duration = Duration::from_millis(200);
    let mut times = Vec::new();
    while times.len() < 15 && times.iter().sum::<Duration>() < ENOUGH {
        times.push(timed(&mut work).1);
    }
    percentile(times, 50)
}
