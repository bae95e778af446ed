//! What a command would do and cost, before the GM commits to it.

use super::{Names, arithmetic, capitalised, counted};
use crate::battle::{Battle, Breath, Command, Id, Motion, Refusal, Turn};
use crate::rules::movement::{self, counted_length};
use crate::rules::route::{self, Stride};
use crate::rules::swim::{self, Challenge, Prospect};
use crate::rules::travel::{self, Company, Journey};
use crate::rules::{attack, breath, pressure};
use crate::space::{Body, Cell, Feet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    pub title: String,
    pub details: Vec<String>,
    pub warnings: Vec<String>,
    /// Each from where a creature is to where it would be.
    pub paths: Vec<Vec<Body>>,
}

impl Preview {
    /// Moves, placings and attacks have previews. Any other command gets an empty one.
    pub fn of(battle: &Battle, command: &Command) -> Result<Self, Refusal> {
        match command {
            Command::Move { who, to } if battle.fight().is_some() => of_move(battle, battle.named(who)?, *to),
            Command::Move { who, to } => of_travel(battle, battle.named(who)?, *to, Company::Alone),
            Command::Lead { who, to } => of_travel(battle, battle.named(who)?, *to, Company::Allies),
            Command::Place { who, at } => of_placing(battle, battle.named(who)?, *at),
            Command::Attack { who, target, weapon, anyway } => {
                of_attack(battle, battle.named(who)?, battle.named(target)?, weapon.as_deref(), *anyway)
            }
            _ => Ok(Self::default()),
        }
    }
}

fn path(battle: &Battle, who: Id, strides: &[Stride]) -> Vec<Body> {
    std::iter::once(battle.body(who)).chain(strides.iter().map(|stride| stride.to)).collect()
}

fn heading(battle: &Battle, who: Id, to: Cell) -> String {
    match to.layer - battle.body(who).cell.layer {
        0 => "level".into(),
        1.. => format!("down to {}", to.depth()),
        _ => format!("up to {}", to.depth()),
    }
}

fn pressure_warning(battle: &Battle, who: Id, to: Cell) -> Option<String> {
    pressure::damage_at(battle, who, to.depth()).map(|dice| format!("Pressure there: save each minute or {dice}"))
}

/// Air now and after this turn, for a creature that ends it holding its breath.
fn air_after_turn(battle: &Battle, who: Id, end: Body, is_exerting: bool) -> Option<String> {
    let (air, extra) = (battle.get::<Breath>(who).air, is_exerting && !battle.get::<Turn>(who).extra_air_spent);
    match breath::can_breathe_at(battle, who, end) {
        true => breath::is_holding(battle, who).then(|| "can breathe there".into()),
        false => Some(format!("air {air} → {}", air.saturating_sub(1 + u32::from(extra)))),
    }
}

fn of_move(battle: &Battle, who: Id, to: Cell) -> Result<Preview, Refusal> {
    let plan = movement::plan(battle, who, to)?;
    let cost = ["no further action", "one move", "both actions"][usize::from(plan.actions)];
    let needs = |motion| plan.strides.iter().any(|stride| stride.gait.unskilled && stride.gait.motion == motion);
    let mut preview = Preview {
        title: format!("{}, {} · {cost}", counted_length(&plan.strides), heading(battle, who, to)),
        paths: vec![path(battle, who, &plan.strides)],
        warnings: pressure_warning(battle, who, to).into_iter().collect(),
        ..Preview::default()
    };
    match swim::prospect(battle, who, Challenge::of_the_water(battle)) {
        _ if !needs(Motion::Swim) => {}
        Prospect::Open(check) => preview.details.push(arithmetic::odds(&check)),
        Prospect::Settled(roll) if roll.passed() => preview.details.push("Swim passed".into()),
        Prospect::Settled(_) => preview.warnings.push("This turn's Swim roll failed: the move is wasted".into()),
        Prospect::Excused | Prospect::Helpless => {}
    }
    preview.details.extend(needs(Motion::Climb).then(|| arithmetic::odds(&movement::climb_check(battle, who))));
    if plan.strides.iter().any(Stride::is_doubled) {
        preview.details.push("steps against the water count double".into());
    }
    let is_exerting = battle.get::<Turn>(who).actions_spent + plan.actions > 1;
    preview.details.extend(plan.strides.last().and_then(|end| air_after_turn(battle, who, end.to, is_exerting)));
    Ok(preview)
}

/// The least air that a creature has on a journey that, for the slowest of the party, takes so many rounds.
fn least_air(battle: &Battle, journey: &Journey, rounds: usize) -> Option<i64> {
    let (who, full) = (journey.who, i64::from(breath::capacity(battle, journey.who)?));
    let (mut air, mut body, mut least) = (i64::from(battle.get::<Breath>(who).air), battle.body(who), None::<i64>);
    for round in 0..rounds {
        let strides = journey.rounds.get(round).map_or(&[][..], Vec::as_slice);
        if strides.iter().any(|stride| breath::can_breathe_at(battle, who, stride.to)) {
            air = full;
        }
        body = strides.last().map_or(body, |stride| stride.to);
        if !breath::can_breathe_at(battle, who, body) {
            air -= i64::from(travel::actions_for(strides).max(1));
            least = Some(least.map_or(air, |least| least.min(air)));
        }
    }
    least
}

fn of_travel(battle: &Battle, leader: Id, to: Cell, company: Company) -> Result<Preview, Refusal> {
    let (journeys, names) = (travel::plan(battle, leader, to, company)?, Names::for_gm(battle));
    let rounds = journeys.iter().map(|journey| journey.rounds.len()).max().unwrap_or(0);
    let length = journeys.first().map_or(Feet(0), |journey| counted_length(&journey.rounds.concat()));
    let mut preview = Preview {
        title: format!("{length}, {} · {}", heading(battle, leader, to), counted(rounds as u32, "round")),
        paths: journeys.iter().map(|journey| path(battle, journey.who, &journey.rounds.concat())).collect(),
        warnings: pressure_warning(battle, leader, to).into_iter().collect(),
        ..Preview::default()
    };
    if journeys.len() > 1 {
        preview.details.push(format!("{} move together", journeys.len()));
    }
    match journeys.iter().filter_map(|journey| Some((least_air(battle, journey, rounds)?, journey.who))).min() {
        Some((..=0, who)) => preview.warnings.push(format!("{} runs out of air on the way", names.label(who))),
        Some((air, who)) => preview.details.push(format!("{}'s air falls to {air}", names.label(who))),
        None => {}
    }
    Ok(preview)
}

fn of_placing(battle: &Battle, who: Id, at: Cell) -> Result<Preview, Refusal> {
    let from = battle.body(who);
    let to = route::room_for(battle.terrain(), battle.name(who), from.at(at))?;
    Ok(Preview {
        title: format!("Place at {}, {} away", at.depth(), from.cell.distance(at)),
        details: vec!["the GM's hand: no action, check or time".into()],
        warnings: pressure_warning(battle, who, at).into_iter().collect(),
        paths: vec![vec![from, to]],
    })
}

fn of_attack(battle: &Battle, who: Id, target: Id, weapon: Option<&str>, anyway: bool) -> Result<Preview, Refusal> {
    let plan = attack::plan(battle, who, target, weapon, anyway)?;
    let (weapon, halved) = (&plan.weapon, if plan.halved { ", halved by the water" } else { "" });
    let details = [
        Some(arithmetic::odds(&plan.to_hit)),
        arithmetic::reasons(&plan.to_hit),
        Some(format!("{} {}{halved}", weapon.damage, weapon.damage_type)),
        Some(
            "standard action".to_owned()
                + &air_after_turn(battle, who, battle.body(who), true)
                    .map(|air| format!(" · {air}"))
                    .unwrap_or_default(),
        ),
    ];
    Ok(Preview {
        title: format!("{} at {}", capitalised(&weapon.name), Names::for_gm(battle).label(target)),
        details: details.into_iter().flatten().collect(),
        ..Preview::default()
    })
}
