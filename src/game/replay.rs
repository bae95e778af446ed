//! Looking at the past. A replay has a battle of its own, so it never changes the fight.

use std::sync::Arc;

use super::history::History;
use super::{Game, Record, Views};
use crate::battle::{Battle, Condition, Event, Fact, Id, Outcome, Position, Snapshot, Stored};
use crate::files::recording::Entry;
use crate::rules::breath;
use crate::space::Feet;
use crate::view::{GmView, LogLine, Names, PlayerView, TokenId, Tone};

/// No seek applies many more changes than this.
const CHANGES_PER_SNAPSHOT: usize = 8_000;

/// From least to most worth seeing again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MilestoneKind {
    Turn,
    Round(u32),
    Blast,
    Critical,
    Fall,
    Drowning,
    Death,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Milestone {
    /// How many commands stand once it has happened.
    pub at: usize,
    pub kind: MilestoneKind,
    /// Whether the players saw it.
    pub seen: bool,
}

/// A creature's depth, and its air if it was holding its breath, after so many commands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sounding {
    pub at: usize,
    pub depth: Feet,
    pub air: Option<u32>,
}

pub struct Replay {
    history: History,
    battle: Battle,
    /// As the game left it. Seeking unloads the dice of its own battle.
    present: Battle,
    /// How many commands stand.
    at: usize,
    snapshots: Vec<(usize, Snapshot)>,
    views: Views,
    milestones: Vec<Milestone>,
    /// How many lines of the log there are once so many commands stand.
    log_lengths: Vec<usize>,
}

/// The round that an event left the fight in, if it changed the fight.
fn round_after(event: &Event) -> Option<u32> {
    event.changes.iter().find_map(|change| match change.stored() {
        (_, Stored::Fight(fight)) => Some(fight.round),
        _ => None,
    })
}

fn milestone(event: &Event) -> Option<MilestoneKind> {
    Some(match event.fact {
        Fact::FightStarted => MilestoneKind::Round(round_after(event)?),
        Fact::RoundBegan(round) => MilestoneKind::Round(round),
        Fact::TurnBegan | Fact::SegmentBegan(_) => MilestoneKind::Turn,
        Fact::Cast { area: Some(_), .. } => MilestoneKind::Blast,
        Fact::Attacked { outcome: Outcome::Hit { critical: true, .. }, .. } => MilestoneKind::Critical,
        Fact::Became(Condition::Dying | Condition::Unconscious) => MilestoneKind::Fall,
        Fact::Became(Condition::Drowning) => MilestoneKind::Drowning,
        Fact::Became(Condition::Dead) => MilestoneKind::Death,
        _ => return None,
    })
}

impl Replay {
    /// At the game's present. Undone commands are no part of it.
    pub fn of(game: &Game) -> Self {
        let (mut rewound, mut snapshots, mut changes) = (game.battle.clone(), Vec::new(), 0);
        for (at, record) in game.records().iter().enumerate().rev() {
            rewound.revert(&record.events);
            changes += record.events.iter().map(|event| event.changes.len()).sum::<usize>();
            if changes > CHANGES_PER_SNAPSHOT {
                snapshots.push((at, rewound.snapshot()));
                changes = 0;
            }
        }
        snapshots.push((game.records().len(), game.battle.snapshot()));
        let mut milestones: Vec<Milestone> = Vec::new();
        for (at, record) in game.history.done.iter().enumerate() {
            milestones.extend(
                record
                    .events
                    .iter()
                    .filter_map(|event| Some(Milestone { at, kind: milestone(event)?, seen: event.seen })),
            );
        }
        // Of the rounds that one wait passes, only the last can be stopped at.
        milestones.dedup_by(|later, kept| {
            let is_same = later.at == kept.at
                && matches!((later.kind, kept.kind), (MilestoneKind::Round(_), MilestoneKind::Round(_)));
            kept.kind = if is_same { later.kind } else { kept.kind };
            is_same
        });
        let log_lengths = game.history.done.iter().scan(0, |lines, record| {
            *lines += record.log.len();
            Some(*lines)
        });
        Self {
            history: game.history.clone(),
            battle: game.battle.clone(),
            present: game.battle.clone(),
            at: game.records().len(),
            snapshots,
            views: Views::of(&game.battle, &game.history.done),
            milestones,
            log_lengths: log_lengths.collect(),
        }
    }

    /// How many commands there are.
    pub fn end(&self) -> usize {
        self.history.done.len() - 1
    }

    pub const fn at(&self) -> usize {
        self.at
    }

    /// The command that makes so many stand. 0 is the scene's setting up.
    pub fn record(&self, at: usize) -> &Record {
        &self.history.done[at.min(self.end())]
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn gm_view(&self) -> &Arc<GmView> {
        &self.views.gm
    }

    pub fn player_view(&self) -> &Arc<PlayerView> {
        &self.views.players
    }

    /// The GM's board for the table, with the gravest of the latest lines under it.
    pub(super) fn revealed_view(&self) -> PlayerView {
        let line =
            self.record(self.at).log.iter().filter(|line| line.tone >= Tone::Plain).rev().max_by_key(|line| line.tone);
        PlayerView::all_revealed(&self.views.gm.board, line.map(|line: &LogLine| line.text.clone()))
    }

    pub fn milestones(&self) -> &[Milestone] {
        &self.milestones
    }

    pub fn log_length(&self) -> usize {
        self.log_lengths[self.at]
    }

    /// The moment just after a line of the log.
    pub fn moment_of_line(&self, line: usize) -> usize {
        self.log_lengths.partition_point(|&lines| lines <= line).min(self.end())
    }

    /// Each round of each fight, with the moment at which it began.
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = (u32, usize)> {
        self.milestones.iter().filter_map(|stone| {
            if let MilestoneKind::Round(round) = stone.kind { Some((round, stone.at)) } else { None }
        })
    }

    pub(super) fn skip_to(&mut self, goal: usize) {
        let nearest = self.snapshots.iter().min_by_key(|(at, _)| at.abs_diff(goal));
        // A jump has its own cost, so it must save more than a few commands.
        if let Some((at, snapshot)) = nearest.filter(|(at, _)| at.abs_diff(goal) + 20 < self.at.abs_diff(goal)) {
            self.battle.jump_to(snapshot);
            self.at = *at;
        }
        self.history.done[(goal + 1).min(self.at + 1)..=self.at]
            .iter()
            .rev()
            .for_each(|record| self.battle.revert(&record.events));
        self.history.done[(self.at + 1).min(goal + 1)..=goal]
            .iter()
            .for_each(|record| self.battle.replay(&record.events));
        self.at = goal;
    }

    /// One step forward is animated, and any other move is not.
    pub fn seek(&mut self, goal: usize) {
        let goal = goal.min(self.end());
        let is_step = goal == self.at + 1;
        self.skip_to(goal);
        self.views.refresh(&self.battle, &self.history.done[..=goal], is_step, true);
    }

    /// A game that goes on from this moment.
    pub fn branch(&self) -> Game {
        let (mut history, mut battle) = (self.history.clone(), self.present.clone());
        history.done[self.at + 1..].iter().rev().for_each(|record| battle.revert(&record.events));
        history.entries.extend(std::iter::repeat_n(Entry::Undo, self.end() - self.at));
        history.done.truncate(self.at + 1);
        // Nothing can be wrong with a branch.
        let _ = history.follow(&mut battle, Entry::Branch, None);
        Game::of(battle, history)
    }

    /// Each creature's name, and its depth and air wherever either changed.
    pub fn profile(&mut self) -> Vec<(TokenId, String, Vec<Sounding>)> {
        let (present, mut all): (usize, Vec<Vec<Sounding>>) = (self.at, Vec::new());
        for at in 0..=self.end() {
            self.skip_to(at);
            let mut touched: Vec<Id> = self.history.done[at]
                .events
                .iter()
                .flat_map(|event| &event.changes)
                .map(|change| change.who())
                .collect();
            touched.sort();
            touched.dedup();
            for who in touched {
                let Some(Position(body)) = self.battle.find(who) else { continue };
                let sounding = Sounding { at, depth: body.cell.depth(), air: breath::air_left(&self.battle, who) };
                all.resize(all.len().max(who.index() + 1), Vec::new());
                if all[who.index()].last().is_none_or(|last| (last.depth, last.air) != (sounding.depth, sounding.air)) {
                    all[who.index()].push(sounding);
                }
            }
        }
        let names = Names::for_gm(&self.battle);
        let named = |(index, soundings)| {
            Some((names.token(Id::from_index(index))?, names.label(Id::from_index(index)), soundings))
        };
        let profile = all.into_iter().enumerate().filter_map(named).collect();
        self.skip_to(present);
        profile
    }
}
