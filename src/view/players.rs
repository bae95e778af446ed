//! The players' view. Everything that reaches their window passes through the two filters here,
//! and each lets through only what it names.

use std::sync::Arc;

use serde::Serialize;

use super::AreaView;
use super::board::in_order;
use super::log::{self, Tone};
use super::{Allegiance, Board, Names, Token, beats};
use crate::battle::{Area, Battle, Condition, Event, Fact, Id, Outcome, Sighted};
use crate::rules::sight;

/// Only this module can make one, so whatever is drawn from it keeps the GM's secrets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerView {
    #[serde(flatten)]
    board: Arc<Board>,
    caption: Option<String>,
}

/// What the players perceived of one command, in a sentence or two.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    text: String,
    about: Vec<Id>,
}

impl PlayerView {
    /// `latest` are the events to animate, and `caption` is the last that there was.
    pub fn of(battle: &Battle, latest: &[Event], caption: Option<&Caption>) -> Self {
        let names = Names::for_players(battle);
        let mut seen = in_order(battle);
        seen.retain(|&who| battle.is_seen(who));
        if battle.fight().is_none() {
            seen.sort_by_key(|&who| battle.get::<Sighted>(who).rank);
        }
        let turn = battle.fight().map(|fight| match fight.active.filter(|&who| battle.is_seen(who)) {
            Some(active) => (fight.round, Some(active)),
            None => fight.last_seen_turn.map_or((1, seen.first().copied()), |(round, who)| (round, Some(who))),
        });
        let board = Board {
            round: turn.map(|(round, _)| round),
            active: turn.and_then(|(_, who)| names.token(who.filter(|who| seen.contains(who))?)),
            beats: beats::of(&perceived(battle, latest), &names),
            areas: battle.areas().iter().filter_map(|area| apparent_area(battle, area)).collect(),
            ..Board::showing(battle, &names, &seen, apparent)
        };
        let caption =
            caption.filter(|caption| !caption.text.is_empty() && caption.about.iter().all(|&who| battle.is_seen(who)));
        Self { board: board.into(), caption: caption.map(|caption| caption.text.clone()) }
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn caption(&self) -> Option<&str> {
        self.caption.as_deref()
    }
}

/// A foe's area shows only once it is in sight, and without its name.
fn apparent_area(battle: &Battle, area: &Area) -> Option<AreaView> {
    if area.maker == Id::SCENE || battle.sheet(area.maker).side.is_party() {
        return Some(AreaView::of(area));
    }
    sight::is_in_view(battle, &area.volume).then(|| AreaView { name: "a power".into(), ..AreaView::of(area) })
}

impl Caption {
    /// `None` if the players perceived nothing of these events.
    pub fn of(battle: &Battle, events: &[Event]) -> Option<Self> {
        const SENTENCES: usize = 2;
        let events = perceived(battle, events);
        // What an area does to each creature shows on the board, so its caption only names it.
        let blast = events.iter().find(|event| matches!(event.fact, Fact::Cast { area: Some(_), .. }));
        let lines = log::lines(battle, blast.map_or(&events, std::slice::from_ref), &Names::for_players(battle));
        let gravest = lines.iter().map(|line| line.tone).max()?;
        // A new turn with nothing to tell clears the caption of the last one.
        let told: Vec<_> = lines.iter().filter(|line| line.tone >= Tone::Plain).collect();
        let first =
            told.iter().rposition(|line| line.tone == gravest).unwrap_or(0).min(told.len().saturating_sub(SENTENCES));
        let text = told[first..].iter().take(SENTENCES).map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
        let about = events.iter().flat_map(|event| [Some(event.who), event.fact.target()]).flatten().collect();
        Some(Self { text, about })
    }
}

/// A token with only what can be told by looking at it. The party's own numbers are no secret.
fn apparent(token: Token) -> Token {
    let Token {
        id, name, number, emblem, allegiance, body, health, mut conditions, mut marks, is_object, drift, ..
    } = token;
    // Even on the party, an effect that does not show is the GM's to tell of.
    marks.retain(|mark| mark.apparent);
    let is_ours = allegiance == Allegiance::Party;
    conditions.retain(|&condition| is_ours || is_apparent(condition));
    let (hp, air, safe_depths) = if is_ours { (token.hp, token.air, token.safe_depths) } else { (None, None, None) };
    Token {
        id,
        name,
        number,
        emblem,
        allegiance,
        body,
        health,
        hp,
        air,
        conditions,
        marks,
        is_object,
        drift,
        safe_depths,
        unseen: false,
    }
}

fn is_apparent(condition: Condition) -> bool {
    use Condition::{Dead, Drowning, OffBalance, Unconscious, Wounded};
    matches!(condition, Dead | Drowning | Unconscious | OffBalance | Wounded)
}

/// The events as the players perceived them: no dice, no changes, and nobody unseen.
fn perceived(battle: &Battle, events: &[Event]) -> Vec<Event> {
    let perceive = |event: &Event| {
        let (who, fact) = match &event.fact {
            Fact::Moved { motion, path } => {
                let path: Vec<_> = path.iter().copied().filter(|waypoint| waypoint.seen).collect();
                (path.len() > 1).then_some((event.who, Fact::Moved { motion: *motion, path }))?
            }
            Fact::Attacked { .. } if !event.target_seen => return None,
            Fact::Attacked { outcome: Outcome::Miss, .. } if !event.seen => return None,
            Fact::Attacked { target, outcome: Outcome::Hit { damage, .. }, .. } if !event.seen => {
                (*target, Fact::Damaged { amount: *damage, nonlethal: false, cause: None })
            }
            _ if !event.seen || (event.fact.target().is_some() && !event.target_seen) => return None,
            Fact::Struck { amount, .. } => {
                (event.who, Fact::Damaged { amount: *amount, nonlethal: false, cause: None })
            }
            Fact::Attacked {
                target,
                weapon,
                is_ranged,
                outcome: Outcome::Hit { damage, halved, critical, nonlethal, .. },
            } => {
                let outcome = Outcome::Hit {
                    damage: *damage,
                    halved: *halved,
                    critical: *critical,
                    nonlethal: *nonlethal,
                    absorbed: 0,
                };
                (event.who, Fact::Attacked { target: *target, weapon: weapon.clone(), is_ranged: *is_ranged, outcome })
            }
            // They see that a foe works magic, and not which.
            Fact::Cast { target, area, .. } if !battle.sheet(event.who).side.is_party() => {
                (event.who, Fact::Cast { name: "a power".into(), is_spell: false, target: *target, area: area.clone() })
            }
            Fact::EffectBegan { effect, .. } if effect.apparent => {
                (event.who, Fact::EffectBegan { effect: effect.clone(), rounds: None })
            }
            Fact::Became(Condition::Dying) => (event.who, Fact::Became(Condition::Unconscious)),
            Fact::Became(condition) if !is_apparent(*condition) => return None,
            Fact::FightStarted
            | Fact::FightEnded
            | Fact::TurnBegan
            | Fact::TimePassed { .. }
            | Fact::Floundered
            | Fact::Slipped
            | Fact::Recovered
            | Fact::Breathed
            | Fact::RanOutOfAir
            | Fact::Attacked { .. }
            | Fact::Damaged { .. }
            | Fact::Healed(_)
            | Fact::Became(_)
            | Fact::CameRound
            | Fact::Cast { .. }
            | Fact::SpellFate(_)
            | Fact::Charged { .. }
            | Fact::Maneuvered { .. }
            | Fact::Held { .. }
            | Fact::Escaped { .. }
            | Fact::Wrenched { .. }
            | Fact::Aided { .. }
            | Fact::TookUp { .. }
            | Fact::Unbalanced
            | Fact::Screamed
            | Fact::Gasped
            | Fact::Revived
            | Fact::SpentHeroPoints(_)
            | Fact::Dived { .. }
            | Fact::Door { .. } => (event.who, event.fact.clone()),
            _ => return None,
        };
        Some(Event { who, fact, rolls: Vec::new(), changes: Vec::new(), seen: true, target_seen: event.target_seen })
    };
    events.iter().filter_map(perceive).collect()
}
