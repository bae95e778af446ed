//! A scene's fight played by autopilot from start to finish, many times over.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

use rayon::prelude::*;

use super::autopilot::{is_combatant, is_fleeing, play_turn};
use super::report::Report;
use crate::battle::{
    Battle, Command, Condition, Danger, Event, Fact, FogMode, Id, Outcome, Refusal, Scene, Setup, Side, Sitting, Vitals,
};
use crate::rules::vitals::full_hp;
use crate::rules::{self, Halt, conditions};

/// A fight that lasts longer is a draw.
pub const MOST_ROUNDS: u32 = 50;
/// A round has a turn for each creature, or else some segments.
const MOST_SEGMENTS: usize = 20;

/// Shared with whoever is waiting for the report.
#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicU32,
    pub is_cancelled: AtomicBool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Cause {
    #[default]
    Wounds,
    Drowning,
    Pressure,
    Cold,
}

/// What became of one creature in one fight.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fate {
    last_harm: Cause,
    /// What first brought it down.
    pub fall: Option<Cause>,
    pub is_dead: bool,
    pub hp_lost: i32,
}

pub(super) struct Run {
    pub seed: u64,
    pub winner: Option<Side>,
    pub rounds: u32,
    /// By `Id`.
    pub fates: Vec<Fate>,
}

/// Plays the scene `runs` times on all cores. A seed always gives the same report.
pub fn simulate(scene: &Scene, runs: u32, seed: u64, progress: &Progress) -> Result<Report, Refusal> {
    if runs == 0 {
        return Err(Refusal::new("a rehearsal needs at least 1 run"));
    }
    let scene = unfogged(scene);
    let (outset, _) = rules::set_up(&scene, seed)?;
    if is_decided(&outset) {
        return Err(Refusal::new("a rehearsal needs two sides that are able to fight"));
    }
    let one = |index: u32| -> Result<Run, Refusal> {
        if progress.is_cancelled.load(Ordering::Relaxed) {
            return Err(Refusal::new("the rehearsal was cancelled"));
        }
        let run = play(&scene, seed_of_run(seed, index), drop)?;
        progress.done.fetch_add(1, Ordering::Relaxed);
        Ok(run)
    };
    let played: Vec<Run> = (0..runs).into_par_iter().map(one).collect::<Result<_, _>>()?;
    Ok(Report::of(&outset, seed, played))
}

/// The same, telling `goes_on` the share that is done ten times a second. It is cancelled if that gives false.
pub fn simulate_watched(
    scene: &Scene,
    runs: u32,
    seed: u64,
    mut goes_on: impl FnMut(f32) -> bool + Send,
) -> Result<Report, Refusal> {
    let progress = Progress::default();
    let is_over = || progress.is_cancelled.load(Ordering::Relaxed);
    thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            while !is_over() && goes_on(progress.done.load(Ordering::Relaxed) as f32 / runs as f32) {
                thread::park_timeout(Duration::from_millis(100));
            }
            progress.is_cancelled.store(true, Ordering::Relaxed);
        });
        let report = simulate(scene, runs, seed, &progress);
        progress.is_cancelled.store(true, Ordering::Relaxed);
        watcher.thread().unpark();
        report
    })
}

/// The commands of the run with this seed of its own, such as a report's `typical_seed`. Sent to a game of the
/// same scene and seed, they repeat it.
pub fn commands_of_run(scene: &Scene, seed: u64) -> Result<Vec<Command>, Refusal> {
    let mut commands = Vec::new();
    play(&unfogged(scene), seed, |command| commands.push(command))?;
    Ok(commands)
}

/// Whether at most one side is still able to fight. Those who flee are beaten.
pub fn is_decided(battle: &Battle) -> bool {
    able_sides(battle).len() < 2
}

pub(super) fn able_sides(battle: &Battle) -> Vec<&Side> {
    let mut sides = Vec::new();
    for (who, _) in battle.bodies() {
        let is_able = || {
            is_combatant(battle, who)
                && !battle.sheet(who).decoy
                && !conditions::is_helpless(battle, who)
                && !is_fleeing(battle, who)
        };
        if !sides.contains(&battle.side(who)) && is_able() {
            sides.push(battle.side(who));
        }
    }
    sides
}

fn unfogged(scene: &Scene) -> Scene {
    Scene { setup: Setup { fog: FogMode::None, ..scene.setup.clone() }, ..scene.clone() }
}

/// SplitMix64, so that neighbouring seeds share no runs; cut to 48 bits, which any reader of JSON keeps whole.
fn seed_of_run(seed: u64, index: u32) -> u64 {
    let mixed = seed.wrapping_add((u64::from(index) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (mixed ^ (mixed >> 31)) >> 16
}

fn play(scene: &Scene, seed: u64, mut keep: impl FnMut(Command)) -> Result<Run, Refusal> {
    let (mut battle, _) = rules::set_up(scene, seed)?;
    let mut run = Run { seed, winner: None, rounds: 1, fates: vec![Fate::default(); scene.creatures.len() + 1] };
    let reveals = scene.creatures.iter().filter(|sheet| sheet.hidden).map(|sheet| Command::Reveal(sheet.id.clone()));
    for command in reveals.chain([Command::Start]) {
        match rules::execute(&mut battle, &command, Sitting::default()) {
            Ok(events) => events.iter().for_each(|event| run.note(event)),
            Err(Halt::Refused(refusal)) => return Err(refusal),
            Err(Halt::Asked(..)) => return Err(Refusal::new(format!("`{command}` needs an answer"))),
        }
        keep(command);
    }
    for _ in 0..MOST_ROUNDS as usize * (scene.creatures.len() + MOST_SEGMENTS) {
        let round = battle.fight().map_or(u32::MAX, |fight| fight.round);
        if round > MOST_ROUNDS || is_decided(&battle) {
            break;
        }
        run.rounds = round.max(1);
        for (command, events) in play_turn(&mut battle) {
            events.iter().for_each(|event| run.note(event));
            keep(command);
        }
    }
    if let [winner] = able_sides(&battle)[..] {
        run.winner = Some(winner.clone());
    }
    for (who, fate) in battle.everyone().zip(&mut run.fates[1..]) {
        let vitals = battle.get::<Vitals>(who);
        (fate.is_dead, fate.hp_lost) = (vitals.dead, full_hp(&battle, who) - vitals.hp);
    }
    Ok(run)
}

impl Run {
    fn note(&mut self, event: &Event) {
        use Condition::{Dead, Drowning, Dying, Stable, Unconscious};
        let (who, harm): (Id, _) = match event.fact {
            Fact::Attacked { target, outcome: Outcome::Hit { .. }, .. } => (target, Some(Cause::Wounds)),
            Fact::Damaged { cause: Some(Danger::Pressure), .. } => (event.who, Some(Cause::Pressure)),
            Fact::Damaged { cause: Some(Danger::Cold), .. } => (event.who, Some(Cause::Cold)),
            // These only finish what something else began.
            Fact::Damaged { cause: Some(Danger::Strain | Danger::Bleeding), .. } => return,
            Fact::Damaged { .. } | Fact::Struck { .. } => (event.who, Some(Cause::Wounds)),
            Fact::Became(Drowning) => (event.who, Some(Cause::Drowning)),
            Fact::Became(Dead | Dying | Stable | Unconscious) => (event.who, None),
            _ => return,
        };
        // A dropped thing has no fate.
        let Some(fate) = self.fates.get_mut(who.index()) else { return };
        fate.last_harm = harm.unwrap_or(fate.last_harm);
        if matches!(event.fact, Fact::Became(_)) {
            fate.fall = fate.fall.or(Some(fate.last_harm));
        }
    }
}
