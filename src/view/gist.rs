//! The few sentences of a command that matter most, for the table's caption.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::log::{self, Tone};
use super::{Names, sentences};
use crate::battle::{Battle, Condition, Danger, Event, Fact, Id, Outcome};

const USUAL_SENTENCES: usize = 2;
/// Only drift, harm and what comes of it get the extra room.
const MOST_SENTENCES: usize = 3;
/// In one sentence, after the first.
const MOST_OTHER_VICTIMS: usize = 6;

/// From least to most worth telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Detail,
    /// Harm from the water or a wound, which comes again and again.
    Toll,
    Deed,
    Drift,
    Blow,
    FellingBlow,
    Grave,
    Blast,
}

struct Sentence<'e> {
    event: &'e Event,
    text: String,
    weight: Weight,
    /// The damage of each hit that it tells of.
    hits: Vec<String>,
}

/// While time passes in bulk, drift is only a detail.
fn weight_of(fact: &Fact, tone: Tone, is_passing: bool) -> Weight {
    match fact {
        Fact::Moved { motion, .. } if motion.is_drift() && !is_passing => Weight::Drift,
        Fact::Cast { area: Some(_), .. } => Weight::Blast,
        Fact::Damaged { cause: Some(_), .. } => Weight::Toll,
        Fact::Damaged { .. } | Fact::Attacked { outcome: Outcome::Hit { .. }, .. } => Weight::Blow,
        _ if tone == Tone::Danger => Weight::Grave,
        _ if fact.target().is_some() => Weight::Deed,
        _ => Weight::Detail,
    }
}

fn victim_of(event: &Event) -> Option<Id> {
    match event.fact {
        Fact::Attacked { target, outcome: Outcome::Hit { .. }, .. } => Some(target),
        Fact::Damaged { .. } => Some(event.who),
        _ => None,
    }
}

/// One creature's hits on another make one sentence.
fn add_hit<'e>(told: &mut Vec<Sentence<'e>>, hit: Sentence<'e>, target: Id, names: &Names) {
    let who = hit.event.who;
    let first = told.iter().position(|earlier| {
        !earlier.hits.is_empty() && earlier.event.who == who && victim_of(earlier.event) == Some(target)
    });
    let Some(first) = first else { return told.push(hit) };
    let first = &mut told[first];
    let (before, last) = (first.hits.join(", "), hit.hits.concat());
    first.text = format!("{} hits {} for {before} and {last}.", names.label(who), names.label(target));
    first.hits.push(last);
}

/// The toll of one danger makes one sentence, with each victim's total.
fn sum_tolls(told: &mut Vec<Sentence>, names: &Names) {
    let toll_of = |sentence: &Sentence| match sentence.event.fact {
        Fact::Damaged { amount, nonlethal, cause: Some(cause) } if sentence.weight == Weight::Toll => {
            Some((cause, nonlethal, amount))
        }
        _ => None,
    };
    let mut tolls: BTreeMap<(Danger, bool), BTreeMap<Id, i32>> = BTreeMap::new();
    for sentence in told.iter() {
        if let Some((cause, nonlethal, amount)) = toll_of(sentence) {
            *tolls.entry((cause, nonlethal)).or_default().entry(sentence.event.who).or_default() += amount;
        }
    }
    told.retain_mut(|sentence| {
        let Some((cause, nonlethal, _)) = toll_of(&*sentence) else { return true };
        let Some(mut victims) = tolls.remove(&(cause, nonlethal)) else { return false };
        let first = sentence.event.who;
        let takes = sentences::takes_damage(victims.remove(&first).unwrap_or(0), nonlethal, Some(cause));
        let mut parts = vec![format!("{} {takes}", names.label(first))];
        let named = victims.iter().take(MOST_OTHER_VICTIMS);
        parts.extend(named.map(|(&who, amount)| format!("{} {amount}", names.label(who))));
        parts.extend((victims.len() > MOST_OTHER_VICTIMS).then(|| "and others are hurt too".to_owned()));
        sentence.text = format!("{}.", parts.join(", "));
        true
    });
}

/// `events` must be as the players perceived them. `None` if they make no line at all, and empty for a new turn with
/// nothing to tell, which clears the caption of the last one.
pub(super) fn of(battle: &Battle, events: &[Event], names: &Names) -> Option<String> {
    let lines = log::lines_by_event(battle, events, names);
    lines.first()?;
    let is_passing = events.iter().any(|event| matches!(event.fact, Fact::TimePassed { .. }));
    let mut told: Vec<Sentence> = Vec::new();
    for (event, line) in lines.into_iter().filter(|(_, line)| line.tone >= Tone::Plain) {
        let sentence = Sentence {
            event,
            weight: weight_of(&event.fact, line.tone, is_passing),
            text: line.text,
            hits: Vec::new(),
        };
        match event.fact {
            Fact::Attacked { target, outcome: Outcome::Hit { damage, nonlethal, .. }, .. } => {
                let hits = vec![format!("{damage}{}", if nonlethal { " nonlethal" } else { "" })];
                add_hit(&mut told, Sentence { hits, ..sentence }, target, names);
            }
            Fact::Became(Condition::Unconscious | Condition::Dead) => {
                if let Some(blow) = told.iter_mut().rfind(|earlier| victim_of(earlier.event) == Some(event.who)) {
                    blow.weight = Weight::FellingBlow;
                }
                told.push(sentence);
            }
            _ => told.push(sentence),
        }
    }
    sum_tolls(&mut told, names);
    // What an area does to each creature shows on the board, so its caption tells only of those who fall.
    if told.iter().any(|sentence| sentence.weight == Weight::Blast) {
        told.retain(|sentence| sentence.weight >= Weight::FellingBlow);
    }
    let mut best: Vec<usize> = (0..told.len()).collect();
    best.sort_by_key(|&index| Reverse((told[index].weight, index)));
    let weighty = told.iter().filter(|sentence| sentence.weight >= Weight::Drift).count();
    best.truncate(weighty.clamp(USUAL_SENTENCES, MOST_SENTENCES));
    best.sort();
    Some(best.into_iter().map(|index| told[index].text.as_str()).collect::<Vec<_>>().join(" "))
}
