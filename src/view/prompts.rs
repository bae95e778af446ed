//! Open questions, in words.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{LogLine, Names, TokenId, arithmetic, counted, log};
use crate::battle::{Ask, Battle, Blow, Event, Fact, Grounds, Id, Question, Topic};
use crate::rules::defence;
use crate::space::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PromptKind {
    /// One d20 against a target, so that a face, a pass or a fail will do.
    Check,
    Dice,
    Choice,
    Damage,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Prompt {
    pub kind: PromptKind,
    pub text: String,
}

/// A command that is waiting for answers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Form {
    pub prompts: Vec<Prompt>,
    /// What has happened in it so far.
    #[serde(skip)]
    pub so_far: Vec<LogLine>,
    /// Of those who have moved in it so far, from where the board still has them.
    #[serde(skip)]
    pub paths: BTreeMap<TokenId, Vec<Body>>,
}

impl Form {
    pub fn of(battle: &Battle, questions: &[Question], events: &[Event]) -> Self {
        let names = Names::for_gm(battle);
        let prompt = |question: &Question| match &question.ask {
            Ask::Roll(check) => {
                let kind =
                    if check.target.is_some() && check.dice.sides == 20 { PromptKind::Check } else { PromptKind::Dice };
                Prompt { kind, text: format!("{}: {}", names.label(check.who), arithmetic::request(check)) }
            }
            Ask::Choice { who, topic, target, grounds, .. } => {
                let (name, target) = (names.label(*who), target.map(|target| names.label(target)).unwrap_or_default());
                let ending = match grounds {
                    Some(Grounds::Doing(doing)) => format!(", who is {doing}?"),
                    Some(Grounds::Risk(check)) => format!("? {}.", arithmetic::odds(check)),
                    None => "?".into(),
                };
                let text = match topic {
                    Topic::Opportunity => format!("{name}: take an attack of opportunity on {target}{ending}"),
                    Topic::Grab => format!("{name}: grab {target}?"),
                    Topic::DefensiveCasting => {
                        format!("{name}: cast defensively, so as not to provoke {target}{ending}")
                    }
                    Topic::CheatDeath => {
                        format!("{name}: spend {} to cheat death?", counted(3, battle.numbers().points_name()))
                    }
                };
                Prompt { kind: PromptKind::Choice, text }
            }
            Ask::Word(Blow { to_hit, weapon, target, finds_flat_footed, halved }) => {
                let reduction = battle.sheet(*target).dr.as_ref().map(|dr| format!("DR {dr}"));
                let halving = halved.then(|| "half damage".into());
                let miss = Some(defence::concealment(battle, to_hit.who, *target)).filter(|&chance| chance > 0);
                let miss = miss.map(|chance| format!("{chance}% to miss"));
                let terms: Vec<String> =
                    arithmetic::reasons(to_hit).into_iter().chain(miss).chain(halving).chain(reduction).collect();
                let terms = if terms.is_empty() { "no modifiers".into() } else { terms.join(", ") };
                let goal = match to_hit.target.unwrap_or(0) {
                    needed if battle.numbers().descending_armor => {
                        let harder: i32 = to_hit.target_modifiers.iter().map(|modifier| modifier.value).sum();
                        format!("AC {}, needing {needed}", i32::from(battle.sheet(*target).ac) - harder)
                    }
                    ac => format!("AC {ac}"),
                };
                let state = if *finds_flat_footed { " (flat-footed)" } else { "" };
                let (name, target) = (names.label(to_hit.who), names.label(*target));
                Prompt {
                    kind: PromptKind::Damage,
                    text: format!("{name} attacks {target}{state} with the {weapon}, {goal}: {terms}. Final damage?"),
                }
            }
        };
        // A thing that the waiting command dropped is not on the board yet, and has no name.
        let known: Vec<Event> =
            events.iter().filter(|event| event.who == Id::SCENE || names.token(event.who).is_some()).cloned().collect();
        let mut paths: BTreeMap<TokenId, Vec<Body>> = BTreeMap::new();
        for event in &known {
            if let (Fact::Moved { path, .. }, Some(token)) = (&event.fact, names.token(event.who)) {
                paths.entry(token).or_default().extend(path.iter().map(|waypoint| waypoint.body));
            }
        }
        Self { prompts: questions.iter().map(prompt).collect(), so_far: log::lines(battle, &known, &names), paths }
    }
}
