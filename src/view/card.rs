//! One creature in full, for the GM.

use std::sync::Arc;

use super::{
    Field, Meter, Names, Offer, Token, arithmetic, capitalised, counted, fields, offers, old_outlook, sentences,
    signed, spaced,
};
use crate::battle::{
    Active, Balance, Battle, Breath, Buoyancy, Detection, Drowning, Effects, Guard, Id, Links, Position, Pressure,
    Resources, Roll, RuleSetName, Sheet, Side, Source, Stance, Trigger, Turn, Vitals,
};
use crate::rules::swim::{self, Challenge, Prospect};
use crate::rules::three_action::pips;
use crate::rules::{actions, breath, buoyancy, cold, conditions, defence, drift, pressure, senses};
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
    /// Each by name, with what it does and how long it has left.
    pub effects: Vec<(String, String)>,
    /// Such as "standard and move left". `None` unless it may act now.
    pub actions_left: Option<&'static str>,
    /// The side that it fights on now.
    pub side: Side,
    pub stance: Option<Stance>,
    pub hero_points: u8,
    /// What those are called, in the singular.
    pub points_name: &'static str,
    /// Only during a fight with three actions.
    pub pips: Option<Pips>,
    /// Only for a creature that has any.
    pub mana: Option<Meter>,
    /// Against melee.
    pub armor_class: Total,
    /// `None` where the tile is THAC0.
    pub swim: Option<Total>,
    /// The number that stands beside its hit points, air, armor class and depth.
    pub tile: Field,
    /// The rest of the numbers that its game uses, in rows.
    pub numbers: Vec<Vec<Field>>,
    /// Its game has Swim checks, and with them balance, load, armor, five buoyancies and native depths.
    pub has_swim_checks: bool,
    pub offers: Vec<Offer>,
    /// In the three-action game, while it still has its Pathfinder numbers.
    pub can_convert: bool,
    pub outlook: Vec<Outlook>,
    /// Its own notes, and each ability that is not an action.
    pub notes: Vec<String>,
    /// How aware of it each of the party is; or, for one of the party, each foe.
    pub watchers: Vec<Watcher>,
    /// The GM's word for the party as a whole.
    pub ruling: Option<Detection>,
}

/// A number with the creature's conditions, wounds and stance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Total {
    pub now: i32,
    /// Such as "15 − 2 blinded".
    pub sum: String,
}

impl Total {
    fn of_armor(battle: &Battle, who: Id) -> Self {
        let (usual, mut changes) = (i32::from(battle.sheet(who).ac), defence::armor_changes(battle, who));
        if battle.numbers().descending_armor {
            changes.iter_mut().for_each(|change| change.value = -change.value);
        }
        Self {
            now: usual + changes.iter().map(|change| change.value).sum::<i32>(),
            sum: format!("{usual}{}", arithmetic::terms(&changes)),
        }
    }

    fn of_swimming(battle: &Battle, who: Id) -> Self {
        let mut check = swim::own_check(battle, who, 0);
        let now = check.modifier();
        check.modifiers.retain(|modifier| !modifier.reason.is_empty());
        Self { now, sum: format!("{}{}", signed(battle.sheet(who).swim), arithmetic::terms(&check.modifiers)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pips {
    /// None outside its turn.
    pub actions_left: u8,
    pub actions: u8,
    pub has_reaction: bool,
    /// 0, −5 or −10.
    pub next_attack_penalty: i32,
}

impl Pips {
    fn of(battle: &Battle, who: Id) -> Option<Self> {
        let actions = actions::per_turn(battle, who);
        (battle.numbers().action_pips && battle.fight().is_some()).then(|| Self {
            actions_left: if pips::are_counted(battle, who) { actions::left(battle, who) } else { 0 },
            actions,
            has_reaction: actions > 0 && !battle.get::<Guard>(who).owes_swift,
            next_attack_penalty: pips::next_attack_penalty(battle, who),
        })
    }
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
            (left, _) if battle.numbers().action_pips => ["one left", "two left", "three left"][usize::from(left - 1)],
            (1, false) => "one left",
            (1, true) => "a move left",
            _ if !battle.numbers().double_moves => "a move and an attack left",
            _ => "standard and move left",
        };
        let clocks = [air, sinking_or_rising, current, squeeze, chill];
        let (names, is_ours) = (Names::for_gm(battle), battle.sheet(who).side.is_party());
        let mut others = battle.creatures();
        others.retain(|&other| battle.sheet(other).side.is_party() != is_ours && !conditions::is_dead(battle, other));
        others.sort_by_key(|&other| battle.body(other).distance(battle.body(who)));
        let (full_mana, spent_mana) = (battle.sheet(who).mana, battle.get::<Resources>(who).mana_spent);
        let mana = Meter { now: full_mana.saturating_sub(spent_mana).into(), full: full_mana.into() };
        let game = battle.rules().name;
        let watcher = |&other: &Id| Watcher {
            id: battle.sheet(other).id.clone(),
            name: names.label(other),
            state: senses::detection(battle, other, who),
            is_ruled: senses::ruling(battle, other, who).is_some(),
        };
        let mut outlook: Vec<Outlook> = match game {
            _ if conditions::is_dead(battle, who) => Vec::new(),
            RuleSetName::Segments => old_outlook::in_segments(battle, who, &names),
            RuleSetName::Classic => old_outlook::in_classic(battle, who),
            _ => clocks.iter().filter_map(|clock| clock(battle, who)).collect(),
        };
        outlook.extend(battle.get::<Links>(who).borne_by.map(|bearer| Outlook {
            title: format!("Carried by {}", names.label(bearer)),
            detail: "It neither drifts nor moves by itself.".into(),
            is_urgent: false,
        }));
        Some(Self {
            watchers: others.iter().take(MOST_WATCHERS).map(watcher).collect(),
            ruling: senses::ruling(battle, Id::SCENE, who),
            token: Token::of(battle, &names, who)?,
            sheet: battle.sheet(who).clone(),
            vitals: *battle.get(who),
            air: breath::capacity(battle, who).map(|_| battle.get::<Breath>(who).air),
            buoyancy: buoyancy::of(battle, who),
            balance: *battle.get(who),
            effects: battle
                .get::<Effects>(who)
                .0
                .iter()
                .map(|active| (active.effect.name.clone(), describe(battle, active)))
                .collect(),
            actions_left: (is_active || guard.is_ready).then_some(actions_left),
            side: battle.side(who).clone(),
            stance: guard.stance,
            can_convert: game == RuleSetName::ThreeAction
                && !battle.sheet(who).converted
                && !battle.sheet(who).is_object(),
            hero_points: battle.get::<Resources>(who).hero_points,
            points_name: battle.numbers().points_name(),
            pips: Pips::of(battle, who),
            mana: (game == RuleSetName::ThreeAction && full_mana > 0).then_some(mana),
            armor_class: Total::of_armor(battle, who),
            swim: (!battle.numbers().descending_armor).then(|| Total::of_swimming(battle, who)),
            tile: fields::tile(battle, who),
            numbers: fields::rows(battle, who),
            has_swim_checks: !matches!(game, RuleSetName::Segments | RuleSetName::Classic),
            offers: offers::to(battle, who),
            notes: notes(battle.sheet(who)),
            outlook,
        })
    }
}

fn notes(sheet: &Sheet) -> Vec<String> {
    if sheet.decoy {
        return vec!["A decoy: it does nothing by itself.".into()];
    }
    let passive = sheet.abilities.iter().filter(|ability| ability.when != Trigger::Action).map(|ability| {
        let (title, summary) = (format!("{} ({})", capitalised(&ability.name), ability.when), offers::summary(ability));
        if summary.is_empty() { title } else { format!("{title}: {summary}") }
    });
    Some(sheet.notes.trim().to_owned()).filter(|notes| !notes.is_empty()).into_iter().chain(passive).collect()
}

fn describe(battle: &Battle, Active { effect, left, .. }: &Active) -> String {
    let numbers = effect.modifiers.iter().map(|(stat, &change)| format!("{stat} {}", signed(change)));
    let time = left.map(|rounds| format!("{} left", sentences::span(battle, rounds)));
    let note = Some(effect.note.clone()).filter(|note| !note.is_empty());
    time.into_iter().chain(numbers).chain(effect.traits.iter().map(spaced)).chain(note).collect::<Vec<_>>().join(" · ")
}

pub(super) fn air(battle: &Battle, who: Id) -> Option<Outlook> {
    const LOW: u32 = 6;
    let (air, drowning) = (breath::air_left(battle, who)?, battle.get::<Breath>(who).drowning);
    let (title, detail) = match drowning {
        Some(Drowning::Dying) => ("Drowning".into(), "Dies next turn without air.".into()),
        Some(Drowning::Unconscious) => ("Drowning".into(), "Drops to −1 hp next turn, and dies the turn after.".into()),
        None if air == 0 => {
            ("Out of air".into(), format!("Each turn: {}", arithmetic::odds(&breath::check(battle, who))))
        }
        None => (
            format!("{} of air", counted(air, "round")),
            format!("{} if fighting or swimming hard.", breath::hard_rounds(battle, who, air)),
        ),
    };
    Some(Outlook { title, detail, is_urgent: air <= LOW })
}

/// What the Swim check of a coming turn will be, if there will be one.
fn next_swim(battle: &Battle, who: Id, challenge: Challenge) -> Option<String> {
    match swim::prospect(battle, who, challenge) {
        _ if drift::is_anchored(battle, who) => None,
        _ if battle.get::<Balance>(who).rides => Some("Goes with it by choice.".into()),
        Prospect::Helpless => Some("Cannot resist.".into()),
        Prospect::Excused => None,
        Prospect::Settled(roll) if roll.source == Source::TookTen => None,
        Prospect::Settled(Roll { check, .. }) | Prospect::Open(check) => Some(arithmetic::odds(&check)),
    }
}

fn sinking_or_rising(battle: &Battle, who: Id) -> Option<Outlook> {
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

/// Such as "2 of 5 saves to adapt", once it has passed one.
pub fn progress_to_adapting(battle: &Battle, who: Id) -> Option<String> {
    let passed = battle.get::<Pressure>(who).successes;
    (passed > 0).then(|| format!("{passed} of {} saves to adapt", battle.numbers().pressure_saves_to_adapt))
}

fn squeeze(battle: &Battle, who: Id) -> Option<Outlook> {
    let dice = pressure::damage_at(battle, who, battle.body(who).cell.depth())?;
    let rounds = pressure::rounds_until_due(battle, who).max(1);
    let progress = progress_to_adapting(battle, who).map(|progress| format!(" It has {progress}.")).unwrap_or_default();
    let detail = format!("{}, or {dice} damage.{progress}", arithmetic::odds(&pressure::save(battle, who)));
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
