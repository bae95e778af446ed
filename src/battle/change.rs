//! Before-and-after records of components. Undo, rollback and replay all apply these, and run no rule.

use bevy::ecs::component::{Component, Mutable};
use serde::{Deserialize, Serialize};

use super::state::{Map, RollCounts};
use super::stored::{MapPatch, PicturesPatch};
use super::{
    Areas, Balance, Battle, Breath, Clock, Cold, Declaration, Disbelieved, Effects, Encounter, Event, Fight, Fog,
    Guard, Id, InView, KnownInPlay, Links, Pictures, Planned, Position, Pressure, Resources, Rules, Rulings, Segment,
    Setup, Sighted, Stats, SwimClock, Swimmer, Turn, Vitals, Water,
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

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum PartKind { $($name),* }

        $(impl Tracked for $name {
            const KIND: PartKind = PartKind::$name;
            fn into_part(self) -> Part { Part::$name(self) }
        })*

        impl Battle {
            const KINDS: &[PartKind] = &[$(PartKind::$name),*];

            pub(super) fn read(&self, who: Id, kind: PartKind) -> Option<Part> {
                match kind { $(PartKind::$name => self.find::<$name>(who).cloned().map(Part::$name)),* }
            }

            pub(super) fn write(&mut self, who: Id, kind: PartKind, value: Option<&Part>) {
                match (value, kind) {
                    $((Some(Part::$name(value)), _) => self.store(who, Some(value.clone())),)*
                    $((None, PartKind::$name) => self.store::<$name>(who, None),)*
                }
            }
        }
    };
}

/// The two that are too big to store whole at each change come after the others.
macro_rules! stored {
    ($($name:ident),* $(,)?) => {
        tracked!($($name,)* Map, Pictures);

        /// What a part became, as a recording keeps it.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Stored {
            $($name($name),)*
            Map(Box<MapPatch>),
            Pictures(PicturesPatch),
            Gone(PartKind),
        }

        impl Change {
            pub fn stored(&self) -> (Id, Stored) {
                let stored = match (&self.before, &self.after) {
                    (_, None) => Stored::Gone(self.kind),
                    $((_, Some(Part::$name(value))) => Stored::$name(value.clone()),)*
                    (Some(Part::Map(old)), Some(Part::Map(new))) => Stored::Map(MapPatch::of(Some(old), new).into()),
                    (_, Some(Part::Map(new))) => Stored::Map(MapPatch::of(None, new).into()),
                    (Some(Part::Pictures(old)), Some(Part::Pictures(new))) => {
                        Stored::Pictures(PicturesPatch::of(old, new))
                    }
                    (_, Some(Part::Pictures(new))) => Stored::Pictures(PicturesPatch::of(&Pictures::default(), new)),
                };
                (self.who, stored)
            }
        }

        impl Battle {
            /// Makes a stored change, and gives it with what it replaced.
            pub fn restore(&mut self, (who, stored): (Id, Stored)) -> Result<Change, String> {
                if who.index() > self.entities.len() {
                    return Err("it changes a creature that is not there".into());
                }
                let (kind, after) = match stored {
                    $(Stored::$name(value) => (PartKind::$name, Some(Part::$name(value))),)*
                    Stored::Map(patch) => (PartKind::Map, Some(Part::Map(patch.apply(self.find(who))?))),
                    Stored::Pictures(patch) => (PartKind::Pictures, Some(Part::Pictures(patch.apply(self.find(who))?))),
                    Stored::Gone(kind) => (kind, None),
                };
                let before = self.read(who, kind);
                self.write(who, kind, after.as_ref());
                Ok(Change { who, kind, before, after })
            }
        }
    };
}

stored!(
    Rules,
    Setup,
    Water,
    Clock,
    Fight,
    RollCounts,
    Stats,
    Position,
    Vitals,
    Breath,
    Balance,
    Pressure,
    Cold,
    SwimClock,
    Effects,
    Turn,
    Sighted,
    Areas,
    Guard,
    Encounter,
    Links,
    Resources,
    Planned,
    Rulings,
    Fog,
    InView,
    Disbelieved,
    Segment,
    Declaration,
    Swimmer,
    KnownInPlay,
);

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub(super) who: Id,
    pub(super) kind: PartKind,
    before: Option<Part>,
    after: Option<Part>,
}

impl Change {
    pub const fn who(&self) -> Id {
        self.who
    }

    pub(super) const fn adds_or_removes(&self) -> bool {
        self.before.is_none() || self.after.is_none()
    }

    pub(super) fn is_to_setup(&self) -> bool {
        match (&self.before, &self.after) {
            (Some(Part::Map(old)), Some(Part::Map(new))) => !old.0.shares_seabed(&new.0),
            _ => matches!(self.kind, PartKind::Rules | PartKind::Setup | PartKind::Planned | PartKind::Pictures),
        }
    }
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
        for change in events.iter().flat_map(|event| &event.changes).rev() {
            self.write(change.who, change.kind, change.before.as_ref());
        }
        let mut cup = std::mem::take(&mut self.cup);
        cup.rewind(|who, kind| Some(self.find::<RollCounts>(who)?.0[kind as usize]));
        self.cup = cup;
    }

    /// Becomes another state of the same fight.
    pub fn jump_to(&mut self, snapshot: &Snapshot) {
        let mut parts = snapshot.0.iter().peekable();
        let last = snapshot.0.last().map_or(0, |(who, ..)| who.index() + 1).max(self.entities.len());
        for (who, &kind) in (0..last).flat_map(|who| Self::KINDS.iter().map(move |kind| (Id::from_index(who), kind))) {
            let part = parts.next_if(|part| (part.0, part.1) == (who, kind));
            self.write(who, kind, part.map(|part| &part.2));
        }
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
        copy.seeming = self.seeming.clone();
        for (who, kind, part) in &self.snapshot().0 {
            copy.write(*who, *kind, Some(part));
        }
        copy
    }
}
