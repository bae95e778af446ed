//! Opening a long recording from its file, and seeking in it.

use std::time::Duration;

use fathom::game::{Game, Replay};
use rand::RngExt;

use crate::play::Play;
use crate::scenes::{TABLE, generator};
use crate::{median, percentile, scratch_folder, timed};

const EVENTS: usize = 100_000;
const SEEKS: usize = 300;

fn events_in(game: &Game) -> usize {
    game.history().map(<[_]>::len).sum()
}

pub fn measure() {
    let (mut play, folder, mut luck) = (Play::new(&TABLE), scratch_folder(), generator());
    while events_in(&play.game) < EVENTS {
        play.encounter();
    }
    let (path, bytes) = (folder.path().join("long.dive"), play.game.recording());
    std::fs::write(&path, &bytes).expect("the folder is writable");
    let open = || Game::open(&path, 1).expect("the recording opens").game;
    let (opening, game) = (median(3, open), open());
    let (events, megabytes) = (events_in(&game), bytes.len() >> 20);
    assert_eq!(events, events_in(&play.game), "all of it opens");
    println!("recording of {events} events, {megabytes} MB: opens in {opening:.0?}, target 0.5 s");

    let (mut replay, entering) = timed(|| Replay::of(&game));
    let end = replay.end();
    let seeks: Vec<Duration> = (0..SEEKS).map(|_| timed(|| replay.seek(luck.random_range(0..=end))).1).collect();
    let [usual, worst] = [50, 100].map(|percent| percentile(seeks.clone(), percent));
    println!("recording: replay begins in {entering:.1?}; seeks in {usual:.2?}, at worst {worst:.2?}, target 16 ms");
}
