//! One creature in full, for the GM.

use std::sync::Arc;

use super::{Names, Token, arithmetic, counted};
use crate::battle::{
    Attack, Balance, Battle, Breath, Buoyancy, Drowning, Effect, Effects, Id, Position, Pressure, Roll, Sheet, Source,
    Turn, Vitals,
};
use crate::rules::swim::{self, Challenge, Prospect};
use crate::rules::{actions, attack, breath, buoyancy, cold, conditions, pressure, route};
use crate::space::{Body, Medium};

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub token: Token,
    pub sheet: Arc<Sheet>,
    pub vitals: Vitals,
    /// `None` for a creature that needs no breath.
    pub air: Option<u32>,
    pub buoyancy: Buoyancy,
    pub balance: Balance,
    pub initiative: Option<i32>,
    /// Each with its rounds left, unless it lasts.
    pub effects: Vec<(Effect, Option<u32>)>,
    /// Such as "standard and move left". `None` unless it is this creature's turn.
    pub actions_left: Option<&'static str>,
    pub can_attack: bool,
    /// For each of its attacks, what the water does to it and whether anyone is in reach.
    pub attack_notes: Vec<String>,
    /// How fast it swims.
    pub swimming: String,
    pub outlook: Vec<Outlook>,
}

/// One of the water's clocks, and what it will do next.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub title: String,
    pub detail: String,
    pub is_urgent: bool,
}

impl Card {
    pub fn of(battle: &Battle, who: Id) -> Option<Self> {
        battle.find::<Position>(who)?;
        let actions_left = match (actions::left(battle, who), actions::has_standard(battle, who)) {
            (0, _) => "none left",
            (1, true) => "one left",
            (1, false) => "a move left",
            _ => "standard and move left",
        };
        let clocks = [air, drift, current, squeeze, chill];
        Some(Self {
            token: Token::of(battle, &Names::for_gm(battle), who)?,
            sheet: battle.sheet(who).clone(),
            vitals: *battle.get(who),
            air: breath::capacity(battle, who).map(|_| battle.get::<Breath>(who).air),
            buoyancy: buoyancy::of(battle.sheet(who)),
            balance: *battle.get(who),
            initiative: battle.get::<Turn>(who).initiative,
            effects: battle.get::<Effects>(who).0.iter().map(|(&effect, &left)| (effect, left)).collect(),
            actions_left: (battle.active() == Some(who)).then_some(actions_left),
            can_attack: actions::has_standard(battle, who) && !battle.sheet(who).attacks.is_empty(),
            attack_notes: battle.sheet(who).attacks.iter().map(|weapon| attack_note(battle, who, weapon)).collect(),
            swimming: {
                let [one, two] = [1, 2].map(|actions| route::open_water_range(battle, who, actions));
                format!("swims {one}, or {two} with both actions")
            },
            outlook: match conditions::is_dead(battle, who) {
                true => Vec::new(),
                false => clocks.iter().filter_map(|clock| clock(battle, who)).collect(),
            },
        })
    }
}

fn attack_note(battle: &Battle, who: Id, weapon: &Attack) -> String {
    let (body, side, reach) = (battle.body(who), &battle.sheet(who).side, attack::reach(battle, who, weapon));
    let is_near = |(other, place): (Id, Body)| {
        place.distance(body) <= reach && battle.sheet(other).side != *side && !conditions::is_dead(battle, other)
    };
    let halved = if attack::is_halved(battle, who, None, weapon) { ", halved" } else { "" };
    let is_idle = battle.active() == Some(who) && !battle.bodies().any(is_near);
    format!("{halved}{}", if is_idle { " · nobody in reach" } else { "" })
}

fn air(battle: &Battle, who: Id) -> Option<Outlook> {
    const LOW: u32 = 6;
    let Breath { air, drowning, .. } = *battle.get::<Breath>(who);
    let (title, detail) = match drowning {
        Some(Drowning::Dying) => ("Drowning".into(), "Dies next turn without air.".into()),
        Some(Drowning::Unconscious) => ("Drowning".into(), "Drops to −1 hp next turn, and dies the turn after.".into()),
        None if air == 0 => {
            ("Out of air".into(), format!("Each turn: {}", arithmetic::odds(&breath::check(battle, who))))
        }
        None => {
            (format!("{} of air", counted(air, "round")), format!("{} if fighting or swimming hard.", air.div_ceil(2)))
        }
    };
    breath::is_holding(battle, who).then_some(Outlook { title, detail, is_urgent: air <= LOW })
}

/// What the Swim check of a coming turn will be, if there will be one.
fn next_swim(battle: &Battle, who: Id, challenge: Challenge) -> Option<String> {
    match swim::prospect(battle, who, challenge) {
        _ if battle.get::<Balance>(who).rides => Some("Goes with it by choice.".into()),
        Prospect::Helpless => Some("Cannot resist.".into()),
        Prospect::Excused => None,
        Prospect::Settled(roll) if roll.source == Source::TookTen => None,
        Prospect::Settled(Roll { check, .. }) | Prospect::Open(check) => Some(arithmetic::odds(&check)),
    }
}

fn drift(battle: &Battle, who: Id) -> Option<Outlook> {
    if buoyancy::is_resting(battle, who) || battle.terrain().immersion(battle.body(who)) == Medium::Air {
        return None;
    }
    let speed = buoyancy::next_drift(battle, who).0;
    let detail = next_swim(battle, who, buoyancy::challenge(battle, who))?;
    let title = format!("{} {} ft unless held", if speed < 0 { "Rises" } else { "Sinks" }, speed.abs());
    Some(Outlook { title, detail, is_urgent: battle.get::<Balance>(who).drift.0 != 0 })
}

fn current(battle: &Battle, who: Id) -> Option<Outlook> {
    let current = battle.terrain().current_on(battle.body(who))?;
    let detail = next_swim(battle, who, Challenge::of_current(battle, current))?;
    Some(Outlook { title: format!("Swept {} unless held", current.speed), detail, is_urgent: false })
}

fn squeeze(battle: &Battle, who: Id) -> Option<Outlook> {
    let dice = pressure::damage_at(battle, who, battle.body(who).cell.depth())?;
    let rounds = u32::from(battle.numbers().pressure_rounds.get()) - battle.get::<Pressure>(who).rounds_outside;
    let detail = format!("{}, or {dice} damage.", arithmetic::odds(&pressure::save(battle, who)));
    Some(Outlook { title: format!("Pressure in {}", counted(rounds, "round")), detail, is_urgent: true })
}

fn chill(battle: &Battle, who: Id) -> Option<Outlook> {
    let band = cold::exposure(battle, who)?;
    let rounds = cold::rounds_until_due(battle, who, band);
    let time = match battle.numbers().seconds(rounds) / 60 {
        ..2 => counted(rounds, "round"),
        minutes => format!("{minutes} minutes"),
    };
    let detail = match band.lethal {
        true => format!("{} damage, no save.", band.damage),
        false => format!("{}, or {} nonlethal.", arithmetic::odds(&cold::save(battle, who)), band.damage),
    };
    Some(Outlook { title: format!("Cold in {time}"), detail, is_urgent: band.lethal })
}
