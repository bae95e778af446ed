//! One creature in full, for the GM.

use std::sync::Arc;

use super::{Names, Offer, Token, arithmetic, counted, offers, sentences, signed, spaced};
use crate::battle::{
    Active, Balance, Battle, Breath, Buoyancy, Detection, Drowning, Effects, Guard, Id, Position, Pressure, Resources,
    Roll, Sheet, Side, Source, Stance, Turn, Vitals,
};
use crate::rules::swim::{self, Challenge, Prospect};
use crate::rules::{actions, breath, buoyancy, cold, conditions, pressure, senses};
use crate::space::Medium;

/// The nearest so many.
const MOST_WATCHERS: usize = 10;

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
    /// Each by name, with what it does and how long it has left.
    pub effects: Vec<(String, String)>,
    /// Such as "standard and move left". `None` unless it may act now.
    pub actions_left: Option<&'static str>,
    /// The side that it fights on now.
    pub side: Side,
    pub stance: Option<Stance>,
    pub hero_points: u8,
    pub offers: Vec<Offer>,
    pub outlook: Vec<Outlook>,
    /// How aware of it each of the party is; or, for one of the party, each foe.
    pub watchers: Vec<Watcher>,
    /// The GM's word for the party as a whole.
    pub ruling: Option<Detection>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Watcher {
    pub id: String,
    pub name: String,
    pub state: Detection,
    pub is_ruled: bool,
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
        let (guard, is_active) = (battle.get::<Guard>(who), battle.active() == Some(who));
        let actions_left = match (actions::left(battle, who), battle.get::<Turn>(who).standard_spent) {
            _ if !is_active => "one readied",
            (0, _) => "none left",
            (1, false) => "one left",
            (1, true) => "a move left",
            _ => "standard and move left",
        };
        let clocks = [air, drift, current, squeeze, chill];
        let (names, is_ours) = (Names::for_gm(battle), battle.sheet(who).side.is_party());
        let mut others = battle.creatures();
        others.retain(|&other| battle.sheet(other).side.is_party() != is_ours && !conditions::is_dead(battle, other));
        others.sort_by_key(|&other| battle.body(other).distance(battle.body(who)));
        let watcher = |&other: &Id| Watcher {
            id: battle.sheet(other).id.clone(),
            name: names.label(other),
            state: senses::detection(battle, other, who),
            is_ruled: senses::ruling(battle, other, who).is_some(),
        };
        Some(Self {
            watchers: others.iter().take(MOST_WATCHERS).map(watcher).collect(),
            ruling: senses::ruling(battle, Id::SCENE, who),
            token: Token::of(battle, &names, who)?,
            sheet: battle.sheet(who).clone(),
            vitals: *battle.get(who),
            air: breath::capacity(battle, who).map(|_| battle.get::<Breath>(who).air),
            buoyancy: buoyancy::of(battle, who),
            balance: *battle.get(who),
            initiative: battle.get::<Turn>(who).initiative,
            effects: battle
                .get::<Effects>(who)
                .0
                .iter()
                .map(|active| (active.effect.name.clone(), describe(battle, active)))
                .collect(),
            actions_left: (is_active || guard.is_ready).then_some(actions_left),
            side: battle.side(who).clone(),
            stance: guard.stance,
            hero_points: battle.get::<Resources>(who).hero_points,
            offers: offers::to(battle, who),
            outlook: match conditions::is_dead(battle, who) {
                true => Vec::new(),
                false => clocks.iter().filter_map(|clock| clock(battle, who)).collect(),
            },
        })
    }
}

fn describe(battle: &Battle, Active { effect, left, .. }: &Active) -> String {
    let numbers = effect.modifiers.iter().map(|(stat, &change)| format!("{stat} {}", signed(change)));
    let time = left.map(|rounds| format!("{} left", sentences::span(battle, rounds)));
    let note = Some(effect.note.clone()).filter(|note| !note.is_empty());
    time.into_iter().chain(numbers).chain(effect.traits.iter().map(spaced)).chain(note).collect::<Vec<_>>().join(" · ")
}

fn air(battle: &Battle, who: Id) -> Option<Outlook> {
    const LOW: u32 = 6;
    let (air, drowning) = (breath::air_left(battle, who)?, battle.get::<Breath>(who).drowning);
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
    Some(Outlook { title, detail, is_urgent: air <= LOW })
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
