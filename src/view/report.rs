//! Answers to queries and reports of rolls, as the JSON that scripts read.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::PlayerView;
use super::board::in_order;
use crate::battle::{
    Battle, Breath, EffectKind, Event, Id, Place, Pressure, Query, Refusal, Resources, RollKind, RuleSetName, Sighted,
    Source, Stats, Turn, Vitals, Zone,
};
use crate::rules::{breath, buoyancy, classic, conditions, cover, segments, senses};
use crate::space::Body;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RollReport {
    /// `None` for the water's own rolls.
    pub who: Option<String>,
    pub kind: RollKind,
    pub dice: String,
    pub modifier: i32,
    pub total: i32,
    pub target: Option<i32>,
}

impl RollReport {
    /// The dice that were really thrown in these events.
    pub fn all(battle: &Battle, events: &[Event]) -> Vec<Self> {
        let thrown = events.iter().flat_map(|event| &event.rolls).filter(|roll| roll.source == Source::Rolled);
        thrown
            .map(|roll| Self {
                who: battle.find::<Stats>(roll.check.who).map(|stats| stats.0.id.clone()),
                kind: roll.check.kind,
                dice: roll.check.dice.to_string(),
                modifier: roll.check.modifier(),
                total: roll.total(),
                target: roll.check.target,
            })
            .collect()
    }
}

pub fn answer(battle: &Battle, players: &PlayerView, query: &Query) -> Result<Value, Refusal> {
    Ok(match query {
        Query::Measure(a, b) => {
            let detection = match (a, b) {
                (Place::Creature(a), Place::Creature(b)) => {
                    Some(senses::detection(battle, battle.named(a)?, battle.named(b)?))
                }
                _ => None,
            };
            let (a, b) = (body_of(battle, a)?, body_of(battle, b)?);
            let mut answer = json!({ "distance": a.distance(b), "line": battle.terrain().has_line(a, b), "cover": cover::between(battle, a, b) });
            detection.into_iter().for_each(|state| answer["detection"] = json!(state));
            answer
        }
        Query::Show => {
            let id = |who| battle.sheet(who).id.clone();
            json!({
                "round": battle.fight().map_or(0, |fight| fight.round),
                "segment": segments::played(battle),
                "active": battle.active().map(id),
                "order": in_order(battle).into_iter().map(id).collect::<Vec<_>>(),
                "seconds": battle.numbers().seconds(battle.clock().rounds),
                "creatures": battle.bodies().map(|(who, _)| (id(who), creature(battle, who))).collect::<Map<_, _>>(),
            })
        }
        Query::ShowPlayers => json!(players),
    })
}

fn body_of(battle: &Battle, place: &Place) -> Result<Body, Refusal> {
    match place {
        Place::Creature(id) => Ok(battle.body(battle.named(id)?)),
        Place::Cell(cell) if battle.terrain().column(cell.hex).is_some() => Ok(Body::single(*cell)),
        Place::Cell(cell) => Err(Refusal::new(format!("{cell} is off the map"))),
    }
}

fn creature(battle: &Battle, who: Id) -> Value {
    let (cell, vitals) = (battle.body(who).cell, battle.get::<Vitals>(who));
    let named = |is_condition| {
        battle
            .effects(who)
            .filter(move |effect| (effect.kind == EffectKind::Condition) == is_condition)
            .map(|effect| effect.name.clone())
    };
    let mut report = json!({
        "at": cell,
        "hp": vitals.hp,
        "nonlethal": vitals.nonlethal,
        "air": breath::capacity(battle, who).map(|_| battle.get::<Breath>(who).air),
        "buoyancy": buoyancy::of(battle, who),
        "zone": Zone::at(cell.depth()),
        "native_depth": battle.get::<Pressure>(who).band,
        "conditions": conditions::all(battle, who).iter().map(ToString::to_string).chain(named(true)).collect::<Vec<_>>(),
        "effects": named(false).collect::<Vec<_>>(),
        "side": battle.side(who),
        "hero_points": battle.get::<Resources>(who).hero_points,
        "initiative": battle.get::<Turn>(who).initiative,
        "seen": battle.is_seen(who),
        "detection": battle.get::<Sighted>(who).now,
    });
    let mana = battle.sheet(who).mana.saturating_sub(battle.get::<Resources>(who).mana_spent);
    match battle.rules().name {
        RuleSetName::House | RuleSetName::Book => {}
        RuleSetName::ThreeAction => report["mana"] = json!(mana),
        RuleSetName::Segments => {
            let segment = segments::declaration(battle, who).action.map(|action| action.segment);
            report["segment"] = json!(segment);
        }
        RuleSetName::Classic => report["clock"] = json!(classic::clock::stage(battle, who)),
    }
    report
}
