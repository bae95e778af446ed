//! The moments of a command that are worth animating.

use std::sync::Arc;

use super::{Names, TokenId};
use crate::battle::{Condition, Event, Fact, Fate, Outcome};
use crate::space::{Body, Volume};

#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    /// `eases_in` is for being moved by the water, which starts slowly.
    Glide {
        token: TokenId,
        path: Vec<Body>,
        eases_in: bool,
    },
    Lunge {
        token: TokenId,
        at: TokenId,
    },
    /// A missile or a ray.
    Bolt {
        token: TokenId,
        at: TokenId,
    },
    Blast(Arc<Volume>, Option<Matter>),
    Puff {
        token: TokenId,
        matter: Matter,
    },
    Float {
        token: TokenId,
        impact: Impact,
    },
}

/// What clouds the water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    Blood,
    Bubbles,
    Steam,
    Ice,
    Gloom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impact {
    Miss,
    Harm(i32),
    Critical(i32),
    Healing(i32),
}

/// Hours of waiting would have thousands, and only the last can be seen.
const MOST_EVENTS: usize = 2_000;

pub(super) fn of(events: &[Event], names: &Names) -> Vec<Beat> {
    let mut beats = Vec::new();
    let events = &events[events.len().saturating_sub(MOST_EVENTS)..];
    let spell = events.iter().find_map(|event| match event.fact {
        Fact::SpellFate(Fate::Steam) => Some(Matter::Steam),
        Fact::SpellFate(Fate::IceShards) => Some(Matter::Ice),
        _ => None,
    });
    for event in events {
        let puff = match &event.fact {
            Fact::Attacked { target, outcome: Outcome::Hit { damage: 1.., nonlethal: false, .. }, .. } => {
                Some((*target, Matter::Blood))
            }
            Fact::Cast { target: Some(target), area: None, .. } => spell.map(|matter| (*target, matter)),
            Fact::Became(Condition::Dead) => Some((event.who, Matter::Gloom)),
            Fact::Became(Condition::Drowning) | Fact::RanOutOfAir | Fact::Screamed | Fact::Gasped | Fact::Spoke => {
                Some((event.who, Matter::Bubbles))
            }
            _ => None,
        };
        beats.extend(puff.and_then(|(who, matter)| Some(Beat::Puff { token: names.token(who)?, matter })));
        let token = names.token(event.who);
        let float = |impact| token.map(|token| Beat::Float { token, impact });
        match &event.fact {
            Fact::Moved { motion, path } => beats.extend(token.map(|token| Beat::Glide {
                token,
                path: path.iter().map(|waypoint| waypoint.body).collect(),
                eases_in: motion.is_drift(),
            })),
            Fact::Attacked { target, outcome, is_ranged, .. } => {
                let Some(at) = names.token(*target) else { continue };
                let impact = match *outcome {
                    Outcome::Miss | Outcome::Concealed => Impact::Miss,
                    Outcome::Hit { damage, critical: true, .. } => Impact::Critical(damage),
                    Outcome::Hit { damage, .. } => Impact::Harm(damage),
                };
                beats.extend(
                    token.map(|token| if *is_ranged { Beat::Bolt { token, at } } else { Beat::Lunge { token, at } }),
                );
                beats.push(Beat::Float { token: at, impact });
            }
            Fact::Cast { area: Some(area), .. } => beats.push(Beat::Blast(area.clone(), spell)),
            Fact::Cast { target: Some(target), .. } => {
                beats.extend(token.zip(names.token(*target)).map(|(token, at)| Beat::Bolt { token, at }))
            }
            Fact::Maneuvered { target, .. } => {
                beats.extend(token.zip(names.token(*target)).map(|(token, at)| Beat::Lunge { token, at }))
            }
            Fact::Damaged { amount, .. } | Fact::Struck { amount, .. } => beats.extend(float(Impact::Harm(*amount))),
            Fact::Healed(amount) => beats.extend(float(Impact::Healing(*amount))),
            _ => {}
        }
    }
    beats
}
