//! Everything that it takes to draw the board for one audience.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use strum::{Display, VariantArray};

use super::{Beat, Names};
use crate::battle::{
    Area, Balance, Battle, Condition, Effect, EffectKind, Emblem, Icon, Id, Links, Pressure, Sheet, Subtype, Vitals,
    Water,
};
use crate::rules::{breath, conditions, pressure};
use crate::space::{Body, Feet, Terrain, Volume};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Board {
    #[serde(skip)]
    pub terrain: Terrain,
    #[serde(skip)]
    pub water: Water,
    pub areas: Vec<AreaView>,
    /// Pairs joined by a rope, and pairs in a grapple.
    pub ropes: Vec<[TokenId; 2]>,
    pub grapples: Vec<[TokenId; 2]>,
    /// `None` between fights, and 0 in a surprise round.
    pub round: Option<u32>,
    pub active: Option<TokenId>,
    /// In turn order during a fight.
    #[serde(rename = "creatures")]
    pub tokens: Vec<Token>,
    /// What has just happened, to animate.
    #[serde(skip)]
    pub beats: Vec<Beat>,
}

/// An area with rules of its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AreaView {
    pub name: String,
    #[serde(skip)]
    pub volume: Arc<Volume>,
    pub harms: bool,
}

impl AreaView {
    pub(super) fn of(area: &Area) -> Self {
        Self { name: area.name.clone(), volume: area.volume.clone(), harms: area.power.is_some() }
    }
}

/// An effect, as a token shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mark {
    pub name: String,
    #[serde(skip)]
    pub icon: Icon,
    #[serde(skip)]
    pub is_condition: bool,
    #[serde(skip)]
    pub(super) apparent: bool,
}

impl Board {
    /// With these creatures, as `token` shows each, and no turn or beats.
    pub(super) fn showing(battle: &Battle, names: &Names, creatures: &[Id], token: impl Fn(Token) -> Token) -> Self {
        let pairs = |other_end: fn(&Links) -> Option<Id>| {
            let pair = |&who: &Id| {
                Some([
                    names.token(who)?,
                    names.token(other_end(battle.get(who)).filter(|other| creatures.contains(other))?)?,
                ])
            };
            creatures.iter().filter_map(pair).collect()
        };
        Self {
            terrain: battle.terrain().clone(),
            water: *battle.water(),
            areas: battle.areas().iter().map(AreaView::of).collect(),
            ropes: pairs(|links| Some(links.rope?.0)),
            grapples: pairs(|links| links.holds),
            round: None,
            active: None,
            tokens: creatures.iter().filter_map(|&who| Token::of(battle, names, who)).map(token).collect(),
            beats: Vec::new(),
        }
    }

    pub fn token(&self, id: TokenId) -> Option<&Token> {
        self.tokens.iter().find(|token| token.id == id)
    }

    pub fn active_token(&self) -> Option<&Token> {
        self.token(self.active?)
    }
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
    pub emblem: Emblem,
    #[serde(rename = "side")]
    pub allegiance: Allegiance,
    #[serde(rename = "at", serialize_with = "cell_of")]
    pub body: Body,
    pub health: Health,
    pub hp: Option<Meter>,
    /// Only while it holds its breath.
    pub air: Option<Meter>,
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
    /// In the GM's view: the players do not see it.
    #[serde(skip)]
    pub unseen: bool,
}

fn cell_of<S: Serializer>(body: &Body, serializer: S) -> Result<S::Ok, S::Error> {
    body.cell.serialize(serializer)
}

impl Token {
    /// With everything that the GM knows.
    pub(super) fn of(battle: &Battle, names: &Names, who: Id) -> Option<Self> {
        let (sheet, vitals, conditions) = (battle.sheet(who), battle.get::<Vitals>(who), conditions::all(battle, who));
        let air = |(now, full): (u32, u32)| Meter { now: now as i32, full: full as i32 };
        let mark = |effect: &Effect| {
            let is_condition = effect.kind == EffectKind::Condition;
            Mark { name: super::spaced(&effect.name), icon: effect.icon, is_condition, apparent: effect.apparent }
        };
        Some(Self {
            id: names.token(who)?,
            name: names.label(who),
            number: names.number(who),
            emblem: sheet.emblem.unwrap_or_else(|| likely_emblem(sheet)),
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
                hp if hp * 2 <= sheet.hp => Health::Wounded,
                hp if hp < sheet.hp => Health::Hurt,
                _ => Health::Unhurt,
            },
            hp: (!sheet.is_object()).then_some(Meter { now: vitals.hp, full: sheet.hp }),
            air: breath::air_left(battle, who).zip(breath::capacity(battle, who)).map(air),
            conditions,
            marks: battle.effects(who).map(mark).collect(),
            is_object: sheet.is_object(),
            drift: battle.get::<Balance>(who).drift,
            safe_depths: (!pressure::is_exempt(battle, who)).then(|| battle.get::<Pressure>(who).band),
            unseen: !battle.is_seen(who),
        })
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.conditions.contains(&condition)
    }
}

fn likely_emblem(sheet: &Sheet) -> Emblem {
    let is_named =
        |emblem: &&Emblem| sheet.name().split([' ', '-']).any(|word| word.eq_ignore_ascii_case(emblem.as_ref()));
    match Emblem::VARIANTS.iter().find(is_named) {
        Some(&emblem) => emblem,
        None if sheet.kind.eq_ignore_ascii_case("undead") => Emblem::Skull,
        None if sheet.is(Subtype::Water) => Emblem::Elemental,
        None if sheet.is(Subtype::Aquatic) => Emblem::Fish,
        None => Emblem::Diver,
    }
}

/// Everyone on the board: in turn order during a fight, otherwise as they came.
pub(super) fn in_order(battle: &Battle) -> Vec<Id> {
    battle.fight().map_or_else(|| battle.creatures(), |fight| fight.order.to_vec())
}
