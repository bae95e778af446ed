//! How a scene's fight tends to end, from many runs of it.

use std::fmt;

use serde::Serialize;

use super::autopilot::is_combatant;
use super::powers;
use super::simulation::{Cause, Fate, MOST_ROUNDS, Run, able_sides};
use crate::battle::{Battle, Id, Side, Trigger};
use crate::view::{Names, capitalised, counted};

const CAVEAT: &str = "Autopilot is a rough stand-in for players: take these figures as a guide to the fight's balance.";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub scene: String,
    pub runs: u32,
    pub seed: u64,
    pub sides: Vec<SideReport>,
    /// Runs that left nobody able, or that were undecided after `most_rounds`.
    pub draws: u32,
    pub most_rounds: u32,
    pub rounds: Lengths,
    pub creatures: Vec<CreatureReport>,
    /// The runs that went middling and worst for the party, or for the first side if there is no party.
    pub typical_seed: u64,
    pub worst_seed: u64,
    pub unused: Vec<Unused>,
    pub caveat: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SideReport {
    pub side: String,
    pub wins: u32,
    pub percent: f64,
    /// Half the width of the 95% Wilson interval, in points of percent.
    pub margin: f64,
}

/// In rounds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lengths {
    pub mean: f64,
    pub median: u32,
    /// How many runs took 1 round, 2 rounds, and so on.
    pub histogram: Vec<u32>,
}

/// Counts of runs. The four causes add up to `falls`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CreatureReport {
    pub id: String,
    pub name: String,
    pub side: String,
    pub falls: u32,
    pub deaths: u32,
    pub wounds: u32,
    pub drowning: u32,
    pub pressure: u32,
    pub cold: u32,
}

/// The spells and abilities of one kind of creature that autopilot does not know how to use.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Unused {
    pub creature: String,
    pub abilities: Vec<String>,
}

fn count(runs: &[Run], is_counted: impl Fn(&Run) -> bool) -> u32 {
    runs.iter().filter(|&run| is_counted(run)).count() as u32
}

impl SideReport {
    fn of(side: &Side, runs: &[Run]) -> Self {
        const Z: f64 = 1.96;
        let (wins, total) = (count(runs, |run| run.winner.as_ref() == Some(side)), runs.len() as f64);
        let share = f64::from(wins) / total;
        let spread = (share * (1.0 - share) / total + Z * Z / (4.0 * total * total)).sqrt();
        Self {
            side: side.name().into(),
            wins,
            percent: 100.0 * share,
            margin: 100.0 * Z * spread / (1.0 + Z * Z / total),
        }
    }
}

impl Lengths {
    fn of(runs: &[Run]) -> Self {
        let mut rounds: Vec<u32> = runs.iter().map(|run| run.rounds).collect();
        rounds.sort_unstable();
        let longest = rounds.last().copied().unwrap_or(0);
        Self {
            mean: rounds.iter().copied().map(f64::from).sum::<f64>() / rounds.len() as f64,
            median: rounds[rounds.len() / 2],
            histogram: (1..=longest).map(|length| count(runs, |run| run.rounds == length)).collect(),
        }
    }
}

impl CreatureReport {
    fn of(outset: &Battle, names: &Names, who: Id, runs: &[Run]) -> Self {
        let by = |cause| count(runs, |run| run.fates[who.index()].fall == Some(cause));
        Self {
            id: outset.sheet(who).id.clone(),
            name: names.label(who),
            side: outset.side(who).name().into(),
            falls: count(runs, |run| run.fates[who.index()].fall.is_some()),
            deaths: count(runs, |run| run.fates[who.index()].is_dead),
            wounds: by(Cause::Wounds),
            drowning: by(Cause::Drowning),
            pressure: by(Cause::Pressure),
            cold: by(Cause::Cold),
        }
    }
}

fn unused(outset: &Battle, fighters: &[Id]) -> Vec<Unused> {
    let mut all: Vec<Unused> = Vec::new();
    for &who in fighters {
        // The rules play an aura by themselves.
        let idle = powers::all_of(outset, who)
            .filter(|power| power.when != Trigger::Aura && powers::use_of(outset, power).is_none());
        let unused =
            Unused { creature: outset.sheet(who).name().into(), abilities: idle.map(|power| power.name).collect() };
        if !unused.abilities.is_empty() && !all.contains(&unused) {
            all.push(unused);
        }
    }
    all
}

impl Report {
    /// There is at least one run, and the battle is as the scene starts.
    pub(super) fn of(outset: &Battle, seed: u64, mut runs: Vec<Run>) -> Self {
        let (sides, names) = (able_sides(outset), Names::for_gm(outset));
        let mut fighters = outset.creatures();
        fighters.retain(|&who| is_combatant(outset, who) && !outset.sheet(who).decoy);
        let ours = sides.iter().copied().find(|side| side.is_party()).or(sides.first().copied());
        runs.sort_by_cached_key(|run| {
            let members = fighters.iter().filter(|&&who| Some(outset.side(who)) == ours);
            let fates: Vec<Fate> = members.map(|who| run.fates[who.index()]).collect();
            let defeat = run.winner.as_ref().map_or(1, |winner| if Some(winner) == ours { 0 } else { 2 });
            let deaths = fates.iter().filter(|fate| fate.is_dead).count();
            let falls = fates.iter().filter(|fate| fate.fall.is_some()).count();
            (defeat, deaths, falls, fates.iter().map(|fate| i64::from(fate.hp_lost)).sum::<i64>())
        });
        let sides: Vec<SideReport> = sides.into_iter().map(|side| SideReport::of(side, &runs)).collect();
        Self {
            scene: outset.setup().name.clone(),
            runs: runs.len() as u32,
            seed,
            draws: runs.len() as u32 - sides.iter().map(|side| side.wins).sum::<u32>(),
            sides,
            most_rounds: MOST_ROUNDS,
            rounds: Lengths::of(&runs),
            creatures: fighters.iter().map(|&who| CreatureReport::of(outset, &names, who, &runs)).collect(),
            typical_seed: runs[runs.len() / 2].seed,
            worst_seed: runs[runs.len() - 1].seed,
            unused: unused(outset, &fighters),
            caveat: CAVEAT,
        }
    }

    /// So many runs, as a share of all, such as `12%`.
    pub fn share(&self, runs: u32) -> String {
        match 100.0 * f64::from(runs) / f64::from(self.runs) {
            percent if runs > 0 && percent < 1.0 => "<1%".into(),
            percent => format!("{percent:.0}%"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}: {}, seed {}\n", self.scene, counted(self.runs, "run"), self.seed)?;
        for SideReport { side, percent, margin, .. } in &self.sides {
            writeln!(f, "Won by {side}: {percent:.1}% ± {margin:.1}")?;
        }
        writeln!(f, "Drawn, or undecided after {}: {}", counted(self.most_rounds, "round"), self.share(self.draws))?;
        let Lengths { mean, median, histogram } = &self.rounds;
        writeln!(f, "Rounds: mean {mean:.1}, median {median}, longest {}\n", histogram.len())?;

        let width = self.creatures.iter().map(|creature| creature.name.chars().count()).max().unwrap_or(0);
        let row = |cells: [String; 6]| cells.map(|cell| format!("{cell:>10}")).concat();
        let heads = ["falls", "dies", "wounds", "drowning", "pressure", "cold"];
        writeln!(f, "{:width$}{}", "", row(heads.map(capitalised)))?;
        for CreatureReport { name, falls, deaths, wounds, drowning, pressure, cold, .. } in &self.creatures {
            let counts = [falls, deaths, wounds, drowning, pressure, cold];
            writeln!(f, "{name:width$}{}", row(counts.map(|&runs| self.share(runs))))?;
        }
        writeln!(f, "\nA typical run has seed {}, and the worst {}.", self.typical_seed, self.worst_seed)?;
        for Unused { creature, abilities } in &self.unused {
            writeln!(f, "Not used by {creature}: {}.", abilities.join(", "))?;
        }
        f.write_str(self.caveat)
    }
}
