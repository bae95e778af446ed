//! What an audience calls each creature. Namesakes are numbered in the order in which the players
//! first saw them, so both audiences agree, and the players' numbers skip nobody.

use std::collections::BTreeMap;

use super::TokenId;
use crate::battle::{Battle, Id, Sheet, Sighted};

pub struct Names<'a> {
    battle: &'a Battle,
    name_of: fn(&Sheet) -> &str,
    /// By `Id`: the audience's id for a creature that it knows, and its number if it has namesakes.
    known: Vec<Option<(TokenId, Option<u32>)>>,
}

impl<'a> Names<'a> {
    pub fn for_gm(battle: &'a Battle) -> Self {
        Self::of(battle, Sheet::name, |who| Some(TokenId(who.index() as u32)))
    }

    pub(super) fn for_players(battle: &'a Battle) -> Self {
        Self::of(battle, Sheet::public_name, |who| battle.get::<Sighted>(who).rank.map(TokenId))
    }

    fn of(battle: &'a Battle, name_of: fn(&Sheet) -> &str, token_id: impl Fn(Id) -> Option<TokenId>) -> Self {
        let mut namesakes: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        let mut known = vec![None];
        for who in battle.everyone() {
            known.push(None);
            if let Some(token) = token_id(who) {
                namesakes.entry(name_of(battle.sheet(who))).or_default().push((battle.seniority(who), token));
            }
        }
        for group in namesakes.values_mut() {
            group.sort();
            for (number, &((_, who), token)) in (1..).zip(group.iter()) {
                known[who.index()] = Some((token, (group.len() > 1).then_some(number)));
            }
        }
        Self { battle, name_of, known }
    }

    pub fn token(&self, who: Id) -> Option<TokenId> {
        Some(self.known.get(who.index()).copied()??.0)
    }

    pub fn number(&self, who: Id) -> Option<u32> {
        self.known.get(who.index()).copied()??.1
    }

    pub fn label(&self, who: Id) -> String {
        match (self.token(who), self.number(who)) {
            (None, _) => "Something".into(),
            (_, None) => (self.name_of)(self.battle.sheet(who)).into(),
            (_, Some(number)) => format!("{} {number}", (self.name_of)(self.battle.sheet(who))),
        }
    }
}
