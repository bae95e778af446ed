//! Indexes over the creatures' parts, so that a round's time grows with the creatures and not their square.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::change::PartKind;
use super::{Battle, Effects, Id, Links, Position, Sheet, Stats, Trigger};
use crate::space::Body;

#[derive(Default)]
pub(super) struct Roster {
    /// By `Id`: a copy of each `Position`.
    bodies: Vec<Option<Body>>,
    involved: BTreeSet<Id>,
    party: BTreeSet<Id>,
    shining: BTreeSet<Id>,
}

impl Roster {
    fn on_board<'a>(&'a self, ids: &'a BTreeSet<Id>) -> impl Iterator<Item = (Id, Body)> {
        ids.iter().filter_map(|&who| Some((who, (*self.bodies.get(who.index())?)?)))
    }
}

impl Battle {
    /// Everyone on the board and where, in the order in which they came.
    pub fn bodies(&self) -> impl Iterator<Item = (Id, Body)> {
        self.roster.bodies.iter().enumerate().filter_map(|(index, body)| Some((Id::from_index(index), (*body)?)))
    }

    /// The sheet of each of `bodies`.
    pub fn sheets(&self) -> impl Iterator<Item = &Arc<Sheet>> {
        self.bodies().map(|(who, _)| self.sheet(who))
    }

    /// Those of `bodies` that another's turn or move may concern: with an aura, a timed effect or a bearer.
    pub fn involved(&self) -> impl Iterator<Item = (Id, Body)> {
        self.roster.on_board(&self.roster.involved)
    }

    /// Those of `bodies` whose sheets are of the party, whichever side they fight on now.
    pub fn party(&self) -> impl Iterator<Item = (Id, Body)> {
        self.roster.on_board(&self.roster.party)
    }

    /// Those of `bodies` that carry a light or glow.
    pub fn shining(&self) -> impl Iterator<Item = (Id, Body)> {
        self.roster.on_board(&self.roster.shining)
    }

    /// After one of a creature's parts has changed.
    pub(super) fn reindex(&mut self, who: Id, changed: PartKind) {
        match changed {
            PartKind::Position => {
                self.roster.bodies.resize(self.entities.len(), None);
                self.roster.bodies[who.index()] = self.find(who).map(|&Position(body)| body);
            }
            PartKind::Stats | PartKind::Effects | PartKind::Links => self.regroup(who),
            _ => {}
        }
    }

    fn regroup(&mut self, who: Id) {
        let sheet = self.find(who).map(|Stats(sheet)| sheet);
        let effects = || self.find(who).into_iter().flat_map(|Effects(effects)| effects.iter());
        let is_involved = sheet.is_some_and(|sheet| sheet.abilities.iter().any(|power| power.when == Trigger::Aura))
            || effects().any(|active| active.left.is_some())
            || self.find(who).is_some_and(|links: &Links| links.borne_by.is_some());
        let is_of_party = sheet.is_some_and(|sheet| sheet.side.is_party());
        let shines = sheet.is_some_and(|sheet| sheet.light.max(sheet.glow) > 0)
            || effects().any(|active| active.effect.light > 0);
        let Roster { involved, party, shining, .. } = &mut self.roster;
        for (group, belongs) in [(involved, is_involved), (party, is_of_party), (shining, shines)] {
            _ = if belongs { group.insert(who) } else { group.remove(&who) };
        }
    }
}
