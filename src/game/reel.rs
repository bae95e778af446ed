//! Which moments of a replay to show, and for how long. The window and the films play the same reels.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{MilestoneKind, Record, Replay};
use crate::battle::{Event, Fact};
use crate::view::{PlayerView, Tone};

/// In seconds.
const ACTION: f32 = 1.5;
const PAUSE: f32 = 0.5;
const LAST_LOOK: f32 = 2.0;
const PREVIOUSLY: f32 = 90.0;
const MOST_SUGGESTED: usize = 6;

/// Whose knowledge a replay is shown with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eyes {
    Players,
    Gm,
}

/// One moment, by how many commands stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    pub at: usize,
    pub seconds: f32,
    /// In place of the board's own.
    pub caption: Option<String>,
}

/// Building takes no time. Nor does what the players did not perceive, so even a pause gives nothing away.
fn seconds_for(record: &Record, eyes: Eyes) -> Option<f32> {
    let has_action = match eyes {
        _ if record.changes_setup => return None,
        Eyes::Players => !record.caption.as_ref()?.text().is_empty(),
        Eyes::Gm => record.log.iter().map(|line| line.tone).max()? >= Tone::Plain,
    };
    Some(if has_action { ACTION } else { PAUSE })
}

impl Replay {
    /// The moment when the GM's preparation is over: the first fight begins, or a creature is about to act or time to
    /// pass. Failing those, it is the end of the building.
    pub fn start_of_play(&self) -> usize {
        let start_at = |at: usize| {
            self.record(at).events.iter().find_map(|event| match &event.fact {
                Fact::FightStarted => Some(at),
                Fact::Moved { motion, .. } if motion.is_own() => Some(at - 1),
                Fact::TimePassed { .. } | Fact::Attacked { .. } | Fact::Cast { .. } => Some(at - 1),
                _ => None,
            })
        };
        let built = || (1..=self.end()).take_while(|&at| self.record(at).changes_setup).count();
        (1..=self.end()).find_map(start_at).unwrap_or_else(built)
    }

    /// From one moment to another, resting on the last.
    pub fn reel(&self, from: usize, to: usize, eyes: Eyes) -> Vec<Cut> {
        let cut = |at, seconds| Cut { at, seconds, caption: None };
        let middle = (from + 1..=to).filter_map(|at| Some(cut(at, seconds_for(self.record(at), eyes)?)));
        std::iter::once(cut(from, PAUSE)).chain(middle).chain([cut(to, LAST_LOOK)]).collect()
    }

    /// From the start of the round before this one.
    pub fn last_round(&self) -> Vec<Cut> {
        let from = self.rounds().rev().take(2).last().map_or(self.end().saturating_sub(20), |(_, at)| at);
        self.reel(from, self.end(), Eyes::Players)
    }

    /// The moments of some rounds of the latest fight that has the first of them.
    pub fn moments_of(&self, [first, last]: [u32; 2]) -> Option<[usize; 2]> {
        let rounds: Vec<(u32, usize)> = self.rounds().collect();
        let starts_a_fight =
            |at: usize| self.record(at).events.iter().any(|event| matches!(event.fact, Fact::FightStarted));
        // Round 1 follows a surprise round whether or not it is of the same fight.
        let fights: Vec<_> = rounds.chunk_by(|a, b| a.0 < b.0 && (a.1 == b.1 || !starts_a_fight(b.1))).collect();
        let index = fights.iter().rposition(|fight| fight.iter().any(|(round, _)| *round >= first))?;
        let start_of = |wanted: u32| fights[index].iter().find(|(round, _)| *round >= wanted).map(|&(_, at)| at);
        let after = start_of(last.saturating_add(1)).or_else(|| Some(fights.get(index + 1)?[0].1));
        let from = start_of(first)?;
        // Autopilot plays a round's last turn and begins the next round in one command.
        let is_deed = |event: &Event| match event.fact {
            Fact::Moved { motion, .. } => event.seen && motion.is_own(),
            Fact::Attacked { .. } | Fact::Cast { .. } | Fact::Held { .. } | Fact::Escaped { .. } => event.seen,
            _ => false,
        };
        let end_before =
            |at: usize| if self.record(at).either_side_of_new_round().0.iter().any(is_deed) { at } else { at - 1 };
        Some([from, after.map_or(self.end(), |after| end_before(after).max(from))])
    }

    /// The gravest moments that the players saw, each with its caption, in order.
    pub fn highlights(&self) -> BTreeMap<usize, String> {
        let mut stones: Vec<_> =
            self.milestones().iter().filter(|stone| stone.seen && stone.kind >= MilestoneKind::Blast).collect();
        stones.sort_by_key(|stone| std::cmp::Reverse((stone.kind, stone.at)));
        let mut best = BTreeMap::new();
        for stone in stones {
            let caption = self
                .record(stone.at)
                .caption
                .as_ref()
                .filter(|caption| !caption.text().is_empty() && best.len() < MOST_SUGGESTED);
            best.extend(caption.map(|caption| (stone.at, caption.text().to_owned())));
        }
        best
    }

    /// Each of these moments with what led up to it, and then the present.
    pub fn previously(&self, moments: &BTreeMap<usize, String>) -> Vec<Cut> {
        const LEAD_UP: usize = 4;
        let moments: Vec<_> = moments.range(..=self.end()).collect();
        let share = (PREVIOUSLY / (moments.len() + 1) as f32).min(15.0);
        let (mut reel, mut shown) = (Vec::new(), 0);
        for (&at, caption) in moments {
            let room = ((share / 2.0 / ACTION) as usize).min(LEAD_UP);
            let is_action = |&before: &usize| seconds_for(self.record(before), Eyes::Players) == Some(ACTION);
            let mut lead_up: Vec<usize> = (shown + 1..at).rev().filter(is_action).take(room).collect();
            lead_up.reverse();
            let each = share / 2.0 / lead_up.len().max(2) as f32;
            reel.extend(lead_up.iter().map(|&at| Cut { at, seconds: each, caption: None }));
            reel.push(Cut { at, seconds: share / 2.0, caption: Some(caption.clone()).filter(|text| !text.is_empty()) });
            shown = at;
        }
        reel.push(Cut { at: self.end(), seconds: 5.0, caption: Some("And that is where we left off.".into()) });
        reel
    }

    /// Goes to a cut so that its own command is animated, and gives the table's view of it.
    pub fn cut_to(&mut self, cut: &Cut, eyes: Eyes) -> Arc<PlayerView> {
        if cut.at.min(self.end()) != self.at() {
            self.skip_to(cut.at.min(self.end()).saturating_sub(1));
            self.seek(cut.at);
        }
        let view = self.view_for(eyes);
        cut.caption.clone().map_or(view.clone(), |caption| view.captioned(caption).into())
    }

    pub fn view_for(&self, eyes: Eyes) -> Arc<PlayerView> {
        match eyes {
            Eyes::Players => self.player_view().clone(),
            Eyes::Gm => self.revealed_view().into(),
        }
    }
}
