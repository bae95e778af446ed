//! One creature, as one audience sees it on the board.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};
use strum::{Display, VariantArray};

use super::{Names, Picture};
use crate::battle::{
    Balance, Battle, Condition, Detection, DrowningStage, Effect, EffectKind, Emblem, Icon, Id, Pressure, RuleSetName,
    Sheet, Sighted, Subtype, Trait, Vitals,
};
use crate::rules::vitals::full_hp;
use crate::rules::{breath, classic, conditions, lights, pressure};
use crate::space::{Body, Feet};

/// An effect, as a token shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mark {
    pub name: String,
    #[serde(skip)]
    pub icon: Icon,
    #[serde(skip)]
    pub is_condition: bool,
    #[serde(skip)]
    stops_acting: bool,
    #[serde(skip)]
    pub(super) apparent: bool,
}

/// Means something only within one audience's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TokenId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Allegiance {
    Party,
    Neutral,
    Foe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Health {
    Unhurt,
    Hurt,
    Wounded,
    Down,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Meter {
    pub now: i32,
    pub full: i32,
}

impl Meter {
    pub fn share(self) -> f32 {
        (self.now as f32 / self.full.max(1) as f32).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Token {
    pub id: TokenId,
    /// With its number, if it has one.
    pub name: String,
    #[serde(skip)]
    pub number: Option<u32>,
    /// Its name's first letter, where that tells it from a look-alike on this board.
    #[serde(skip)]
    pub initial: Option<char>,
    pub emblem: Emblem,
    #[serde(rename = "side")]
    pub allegiance: Allegiance,
    #[serde(rename = "at", serialize_with = "cell_of")]
    pub body: Body,
    pub health: Health,
    pub hp: Option<Meter>,
    /// Only while it holds its breath.
    pub air: Option<Meter>,
    /// In the classic game, how far the drowning clock has run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<DrowningStage>,
    /// The gravest first.
    pub conditions: Vec<Condition>,
    pub marks: Vec<Mark>,
    /// A dropped thing.
    #[serde(skip)]
    pub is_object: bool,
    /// Each round, positive downward.
    pub drift: Feet,
    /// Outside these depths pressure harms it.
    pub safe_depths: Option<[Feet; 2]>,
    #[serde(skip)]
    pub picture: Option<Picture>,
    /// The radius of the light that it carries, and of its own glow.
    #[serde(skip)]
    pub lamp: Feet,
    #[serde(skip)]
    pub glow: Feet,
    #[serde(skip)]
    pub is_miniature: bool,
    /// In the GM's view: what the players make of it, and whether it is a decoy or in disguise.
    #[serde(skip)]
    pub detection: Detection,
    #[serde(skip)]
    pub is_false: bool,
}

fn cell_of<S: Serializer>(body: &Body, serializer: S) -> Result<S::Ok, S::Error> {
    body.cell.serialize(serializer)
}

impl Token {
    /// With everything that the GM knows.
    pub(super) fn of(battle: &Battle, names: &Names, who: Id) -> Option<Self> {
        let (sheet, vitals, conditions) = (battle.sheet(who), battle.get::<Vitals>(who), conditions::all(battle, who));
        let unhurt = full_hp(battle, who);
        let air = |(now, full): (u32, u32)| Meter { now: now as i32, full: full as i32 };
        let mark = |effect: &Effect| {
            let is_condition = effect.kind == EffectKind::Condition;
            let stops_acting =
                effect.traits.iter().any(|has| matches!(has, Trait::Unconscious | Trait::Helpless | Trait::NoActions));
            Mark {
                name: super::spaced(&effect.name),
                icon: effect.icon,
                is_condition,
                stops_acting,
                apparent: effect.apparent,
            }
        };
        Some(Self {
            id: names.token(who)?,
            name: names.label(who),
            number: names.number(who),
            initial: None,
            emblem: emblem_of(sheet),
            allegiance: match sheet.side.name() {
                _ if sheet.side.is_party() => Allegiance::Party,
                "neutral" => Allegiance::Neutral,
                _ => Allegiance::Foe,
            },
            body: battle.body(who),
            health: match vitals.hp {
                _ if sheet.is_object() => Health::Unhurt,
                _ if vitals.dead => Health::Dead,
                _ if conditions.contains(&Condition::Unconscious) => Health::Down,
                hp if hp * 2 <= unhurt => Health::Wounded,
                hp if hp < unhurt => Health::Hurt,
                _ => Health::Unhurt,
            },
            hp: (!sheet.is_object()).then_some(Meter { now: vitals.hp, full: unhurt }),
            air: breath::air_left(battle, who).zip(breath::capacity(battle, who)).map(air),
            clock: if battle.rules().name == RuleSetName::Classic { classic::clock::stage(battle, who) } else { None },
            conditions,
            marks: battle.effects(who).map(mark).collect(),
            is_object: sheet.is_object(),
            drift: battle.get::<Balance>(who).drift,
            safe_depths: (!pressure::is_exempt(battle, who)).then(|| battle.get::<Pressure>(who).band),
            picture: sheet.picture.as_ref().and_then(|name| Picture::named(battle, name)),
            lamp: lights::lamp_of(battle, who),
            glow: Feet(sheet.glow.into()),
            is_miniature: sheet.miniature,
            detection: battle.get::<Sighted>(who).now,
            is_false: sheet.decoy || sheet.is_disguised(),
        })
    }

    /// For a line that may be cut short: air first, then whatever stops it acting, then the rest.
    pub fn states(&self) -> Vec<String> {
        let conditions = |grave: bool| {
            let shown = self.conditions.iter().filter(|&&condition| condition != Condition::FlatFooted);
            shown.filter(move |&&condition| (condition <= Condition::Unconscious) == grave).map(Condition::to_string)
        };
        let marks = |grave: bool| {
            let shown = self.marks.iter().filter(|mark| mark.is_condition || mark.stops_acting);
            shown.filter(move |mark| mark.stops_acting == grave).map(|mark| mark.name.clone())
        };
        let air = self.air.filter(|air| air.now == 0).map(|_| "out of air".to_owned());
        let air = air.into_iter().chain(self.clock.map(|stage| format!("the {stage}")));
        air.chain(conditions(true)).chain(marks(true)).chain(conditions(false)).chain(marks(false)).collect()
    }

    pub fn is_unseen(&self) -> bool {
        !self.detection.is_seen()
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.conditions.contains(&condition)
    }
}

pub fn emblem_of(sheet: &Sheet) -> Emblem {
    let is_named =
        |emblem: &&Emblem| sheet.public_name().split([' ', '-']).any(|word| word.eq_ignore_ascii_case(emblem.as_ref()));
    match sheet.emblem.as_ref().or_else(|| Emblem::VARIANTS.iter().find(is_named)) {
        Some(&emblem) => emblem,
        None if sheet.is_disguised() => Emblem::Diver,
        None if sheet.kind.eq_ignore_ascii_case("undead") => Emblem::Skull,
        None if sheet.is(Subtype::Water) => Emblem::Elemental,
        None if sheet.is(Subtype::Aquatic) => Emblem::Fish,
        None => Emblem::Diver,
    }
}

/// It reads only the tokens, so it tells an audience nothing new.
pub(super) fn give_initials_to_look_alikes(tokens: &mut [Token]) {
    let look_and_initial = |token: &Token| {
        let initial = token.name.chars().flat_map(char::to_uppercase).next()?;
        let look = (token.allegiance as u8, token.emblem as u8);
        (token.picture.is_none() && !token.is_object).then_some((look, initial))
    };
    let mut initials: BTreeMap<(u8, u8), BTreeSet<char>> = BTreeMap::new();
    for (look, initial) in tokens.iter().filter_map(look_and_initial) {
        initials.entry(look).or_default().insert(initial);
    }
    for token in tokens {
        token.initial =
            look_and_initial(token).filter(|(look, _)| initials[look].len() > 1).map(|(_, initial)| initial);
    }
}
