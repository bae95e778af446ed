//! Playing a reel against the clock.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::game::{Cut, Eyes, Game, Replay};
use crate::view::PlayerView;

pub struct Screening {
    pub replay: Replay,
    pub speed: f32,
    pub has_director: bool,
    eyes: Eyes,
    view: Arc<PlayerView>,
    reel: VecDeque<Cut>,
    /// The replay's own clock, which runs at its speed; and when on that the cut in hand ends.
    clock: f64,
    cut_ends: Option<f64>,
    /// By the real clock.
    last_frame: Option<f64>,
}

impl Screening {
    pub fn new(replay: Replay) -> Self {
        let view = replay.player_view().clone();
        Self {
            replay,
            speed: 1.0,
            has_director: false,
            eyes: Eyes::Players,
            view,
            reel: VecDeque::new(),
            clock: 0.0,
            cut_ends: None,
            last_frame: None,
        }
    }

    pub fn of_last_round(game: &Game) -> Self {
        let mut screening = Self::new(Replay::of(game));
        screening.play(screening.replay.last_round());
        screening
    }

    pub fn view(&self) -> &PlayerView {
        &self.view
    }

    pub const fn clock(&self) -> f64 {
        self.clock
    }

    pub const fn is_playing(&self) -> bool {
        self.cut_ends.is_some()
    }

    pub fn play(&mut self, reel: Vec<Cut>) {
        (self.reel, self.cut_ends) = (reel.into(), Some(self.clock));
    }

    /// From now on the table's view is through these eyes.
    pub fn stop(&mut self, eyes: Eyes) {
        if self.cut_ends.take().is_some() || eyes != self.eyes {
            (self.eyes, self.view) = (eyes, self.replay.view_for(eyes));
        }
    }

    pub fn seek(&mut self, at: usize) {
        self.view = self.replay.cut_to(&Cut { at, seconds: 0.0, caption: None }, self.eyes);
    }

    /// Gives whether it is still playing.
    pub fn advance(&mut self, seconds: f64) -> bool {
        // After a stall or an idle spell it goes on from where it was.
        const LONGEST_FRAME: f64 = 0.5;
        let passed = self.last_frame.replace(seconds).map_or(0.0, |last| seconds - last);
        self.clock += passed.clamp(0.0, LONGEST_FRAME) * f64::from(self.speed);
        while let Some(ends) = self.cut_ends.filter(|&ends| ends <= self.clock) {
            let cut = self.reel.pop_front();
            self.cut_ends = cut.as_ref().map(|cut| ends + f64::from(cut.seconds));
            cut.into_iter().for_each(|cut| self.view = self.replay.cut_to(&cut, self.eyes));
        }
        self.is_playing()
    }
}
