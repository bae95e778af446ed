//! Before-and-after records of components. Undo, rollback and replay all apply these, and run no rule.

use bevy::ecs::component::{Component, Mutable};

use super::state::{Map, RollCounts};
use super::{
    Areas, Balance, Battle, Breath, Clock, Cold, Effects, Encounter, Event, Fight, Guard, Id, Links, Position,
    Pressure, Resources, Sighted, Stats, SwimClock, Turn, Vitals, Water,
};

/// A component whose changes events record.
pub trait Tracked: Component<Mutability = Mutable> + Clone + PartialEq {
    const KIND: PartKind;
    fn into_part(self) -> Part;
}

macro_rules! tracked {
    ($($name:ident),* $(,)?) => {
        /// The value of any one component.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Part { $($name($name)),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum PartKind { $($name),* }

        $(impl Tracked for $name {
            const KIND: PartKind = PartKind::$name;
            fn into_part(self) -> Part { Part::$name(self) }
        })*

        impl Battle {
            const KINDS: &[PartKind] = &[$(PartKind::$name),*];

            fn read(&self, who: Id, kind: PartKind) -> Option<Part> {
                match kind { $(PartKind::$name => self.find::<$name>(who).cloned().map(Part::$name)),* }
            }

            fn write(&mut self, who: Id, kind: PartKind, value: Option<&Part>) {
                match (value, kind) {
                    $((Some(Part::$name(value)), _) => self.store(who, Some(value.clone())),)*
                    $((None, PartKind::$name) => self.store::<$name>(who, None),)*
                }
            }
        }
    };
}

tracked!(
    Map, Water, Clock, Fight, RollCounts, Stats, Position, Vitals, Breath, Balance, Pressure, Cold, SwimClock, Effects,
    Turn, Sighted, Areas, Guard, Encounter, Links, Resources,
);

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    who: Id,
    kind: PartKind,
    before: Option<Part>,
    after: Option<Part>,
}

/// The whole state of a battle as plain data.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot(Vec<(Id, PartKind, Part)>);

impl Battle {
    pub(super) fn drain_changes(&mut self) -> Vec<Change> {
        let unrecorded = std::mem::take(&mut self.unrecorded).into_iter();
        unrecorded
            .map(|((who, kind), before)| Change { who, kind, before, after: self.read(who, kind) })
            .filter(|change| change.before != change.after)
            .collect()
    }

    /// Plays events forward from the state in which they first happened.
    pub fn replay(&mut self, events: &[Event]) {
        for change in events.iter().flat_map(|event| &event.changes) {
            self.write(change.who, change.kind, change.after.as_ref());
        }
    }

    /// Takes back the latest events.
    pub fn revert(&mut self, events: &[Event]) {
        for change in events.iter().rev().flat_map(|event| &event.changes) {
            self.write(change.who, change.kind, change.before.as_ref());
        }
        let mut cup = std::mem::take(&mut self.cup);
        cup.rewind(|who, kind| Some(self.find::<RollCounts>(who)?.0[kind as usize]));
        self.cup = cup;
    }

    pub fn snapshot(&self) -> Snapshot {
        let ids = (0..self.entities.len()).map(Id::from_index);
        let slots = ids.flat_map(|who| Self::KINDS.iter().map(move |&kind| (who, kind)));
        Snapshot(slots.filter_map(|(who, kind)| Some((who, kind, self.read(who, kind)?))).collect())
    }
}

impl Clone for Battle {
    fn clone(&self) -> Self {
        let mut copy = Self::blank(self.rules.clone(), self.cup.clone());
        for (who, kind, part) in &self.snapshot().0 {
            copy.write(*who, *kind, Some(part));
        }
        copy
    }
}
