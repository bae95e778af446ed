//! Everything that it takes to draw the board for one audience.

use std::sync::Arc;

use serde::Serialize;

use super::token::give_initials_to_look_alikes;
use super::{Beat, Names, Picture, Token, TokenId};
use crate::battle::{Area, Battle, Fog, FogMode, Id, InView, Links, Water};
use crate::rules::segments;
use crate::space::{Cell, HexSet, Terrain, Volume};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Board {
    #[serde(skip)]
    pub terrain: Terrain,
    #[serde(skip)]
    pub water: Water,
    /// `None` where there is no fog.
    #[serde(skip)]
    pub veil: Option<Veil>,
    #[serde(skip)]
    pub backdrop: Option<Picture>,
    pub areas: Vec<AreaView>,
    /// Where something is located but not seen. A cell, since its size is a secret too.
    pub blips: Vec<Cell>,
    /// Miniatures that the water or a foe has moved, and where their figures still stand.
    pub trails: Vec<(TokenId, Cell)>,
    /// Pairs joined by a rope, and pairs in a grapple.
    pub ropes: Vec<[TokenId; 2]>,
    pub grapples: Vec<[TokenId; 2]>,
    /// `None` between fights, and 0 in a surprise round.
    pub round: Option<u32>,
    /// In a fight in segments, how many of the round's have been played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub segment: Option<u8>,
    pub active: Option<TokenId>,
    /// In turn order during a fight.
    #[serde(rename = "creatures")]
    pub tokens: Vec<Token>,
    /// What has just happened, to animate.
    #[serde(skip)]
    pub beats: Vec<Beat>,
}

/// The players' fog.
#[derive(Clone, Debug, PartialEq)]
pub struct Veil {
    pub explored: Arc<HexSet>,
    pub in_view: Arc<HexSet>,
}

/// An area with rules of its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AreaView {
    pub name: String,
    #[serde(skip)]
    pub volume: Arc<Volume>,
    pub harms: bool,
    pub is_murk: bool,
    /// It is part of the place, and no one's spell.
    pub is_lasting: bool,
}

impl AreaView {
    pub(super) fn of(area: &Area) -> Self {
        Self {
            name: area.name.clone(),
            volume: area.volume.clone(),
            harms: area.power.is_some(),
            is_murk: area.visibility.is_some(),
            is_lasting: area.maker == Id::SCENE,
        }
    }
}

impl Board {
    /// With these creatures, as `token` shows each, and no turn or beats.
    pub(super) fn showing(
        battle: &Battle,
        names: &Names,
        creatures: &[Id],
        token: impl Fn(Id, Token) -> Token,
    ) -> Self {
        let fog = battle.get::<Fog>(Id::SCENE);
        let in_view = battle.get::<InView>(Id::SCENE).0.clone();
        let pairs = |other_end: fn(&Links) -> Option<Id>| {
            let pair = |&who: &Id| {
                Some([
                    names.token(who)?,
                    names.token(other_end(battle.get(who)).filter(|other| creatures.contains(other))?)?,
                ])
            };
            creatures.iter().filter_map(pair).collect()
        };
        let mut tokens: Vec<Token> =
            creatures.iter().filter_map(|&who| Some(token(who, Token::of(battle, names, who)?))).collect();
        give_initials_to_look_alikes(&mut tokens);
        Self {
            terrain: battle.terrain().clone(),
            water: *battle.water(),
            veil: (fog.mode != FogMode::None).then(|| Veil { explored: fog.water.clone(), in_view }),
            backdrop: battle
                .terrain()
                .seabed()
                .backdrop
                .as_ref()
                .and_then(|backdrop| Picture::named(battle, &backdrop.file)),
            blips: Vec::new(),
            trails: Vec::new(),
            areas: battle.areas().iter().map(AreaView::of).collect(),
            ropes: pairs(|links| Some(links.rope?.0)),
            grapples: pairs(|links| links.holds),
            round: None,
            segment: segments::played(battle),
            active: None,
            tokens,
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

/// Everyone on the board: in turn order during a fight, otherwise as they came.
pub(super) fn in_order(battle: &Battle) -> Vec<Id> {
    battle.fight().map_or_else(|| battle.creatures(), |fight| fight.order.to_vec())
}
