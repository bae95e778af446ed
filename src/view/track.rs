//! The ten segments of a round, and what everyone has declared for them.

use super::{Names, TokenId, spaced};
use crate::battle::{Battle, Declaration, Id, Intent, Pending, Segment, Tempo, Turn};
use crate::rules::segments::{self, arms};
use crate::space::{Cell, Feet};

#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// How many of the round's segments have been played.
    pub segment: u8,
    /// Attacks may still be declared.
    pub takes_attacks: bool,
    /// Each with its hexes a segment.
    pub paces: Vec<(Tempo, u8)>,
    /// One for each creature but dropped things, in the board's order.
    pub lanes: Vec<Lane>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub token: TokenId,
    /// Its name in commands.
    pub id: String,
    pub d6: Option<i32>,
    /// It is neither helpless nor surprised.
    pub can_declare: bool,
    pub has_acted: bool,
    /// Empty if it has declared nothing.
    pub declaration: String,
    /// Past 10, that is in a later round.
    pub lands_on: Option<u8>,
    pub target: Option<TokenId>,
    /// The distance to its target, if no declared move brings that within reach.
    pub out_of_reach: Option<Feet>,
    pub going_to: Option<Cell>,
    pub pace: Tempo,
    /// Each by its name in commands, with the segment on which it would land if declared now.
    pub weapons: Vec<(String, u8)>,
}

impl Track {
    /// `None` outside a fight in segments.
    pub(super) fn of(battle: &Battle, names: &Names, order: &[Id]) -> Option<Self> {
        let (segment, numbers) = (segments::played(battle)?, battle.numbers());
        let creatures = order.iter().copied().filter(|&who| !battle.sheet(who).is_object());
        Some(Self {
            segment,
            takes_attacks: segment < numbers.last_attack_segment,
            paces: <Tempo as strum::VariantArray>::VARIANTS.iter().copied().zip(numbers.paces).collect(),
            lanes: creatures.filter_map(|who| Lane::of(battle, names, who)).collect(),
        })
    }
}

impl Lane {
    fn of(battle: &Battle, names: &Names, who: Id) -> Option<Self> {
        let (declared, turn) = (segments::declaration(battle, who), battle.get::<Turn>(who));
        let in_hand = arms::of(battle, who).into_iter().filter(|armed| !armed.is_lost(battle, who));
        Some(Self {
            token: names.token(who)?,
            id: battle.sheet(who).id.clone(),
            d6: turn.initiative,
            can_declare: segments::can_declare(battle, who),
            has_acted: turn.standard_spent,
            declaration: in_words(&declared, names),
            lands_on: declared.action.as_ref().map(|action| action.segment),
            target: declared.action.as_ref().and_then(|action| names.token(action.intent.target()?)),
            out_of_reach: arms::out_of_reach(battle, who),
            going_to: declared.course.map(|course| course.to),
            pace: declared.tempo,
            weapons: in_hand.map(|armed| (armed.label(), armed.segment(battle, who))).collect(),
        })
    }
}

pub(super) fn in_words(declared: &Declaration, names: &Names) -> String {
    let action = declared.action.as_ref().map(|action| action_in_words(action, names));
    let course = declared.course.map(|course| course_in_words(course.to, declared.tempo));
    action.into_iter().chain(course).collect::<Vec<_>>().join("; ")
}

/// Such as "trident at Shark, on segment 8".
pub(super) fn action_in_words(action: &Pending, names: &Names) -> String {
    let what = match &action.intent {
        Intent::Attack { target, weapon } => format!("{weapon} at {}", names.label(*target)),
        Intent::Bind { target } => format!("binding {}'s wounds", names.label(*target)),
        Intent::Thrower => "readying a spear thrower".to_owned(),
    };
    match action.segment.saturating_sub(Segment::LAST) {
        0 => format!("{what}, on segment {}", action.segment),
        later if later <= Segment::LAST => format!("{what}, on segment {later} of the next round"),
        _ => format!("{what}, in a later round"),
    }
}

pub(super) fn course_in_words(to: Cell, tempo: Tempo) -> String {
    format!("a move to {to}, at {} pace", spaced(tempo))
}
