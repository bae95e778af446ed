//! What a creature can do on top of moving and attacking.

use super::words::word_enum;
use super::{Buoyancy, Cost, Order, Place};
use crate::space::{Cell, Feet};

/// Other creatures are named by their ids.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    FullAttack {
        target: String,
        weapon: Option<String>,
    },
    /// `with` names an attack or a maneuver.
    Charge {
        target: String,
        with: Option<String>,
    },
    Run(Cell),
    Withdraw(Cell),
    Step(Cell),
    Stand,
    Ready(String),
    Aid {
        ally: String,
        with: Aid,
    },
    Stance(Stance),
    /// An action that the board does not model.
    Act {
        cost: Cost,
        what: String,
    },
    /// `detail` is a cell to reposition to, a condition for a dirty trick, or an attack to disarm or sunder.
    Maneuver {
        kind: Maneuver,
        target: String,
        detail: Option<String>,
    },
    Grapple {
        target: String,
        hold: Option<Hold>,
        to: Option<Cell>,
    },
    Escape {
        reverses: bool,
    },
    Wrench {
        target: String,
    },
    Release,
    Social {
        kind: Social,
        target: String,
    },
    /// `power` is a name, or an inline table that improvises one.
    Cast {
        target: Place,
        power: String,
        manner: Manner,
    },
    Speak,
    Scream,
    Drink,
    Fetch,
    Drop {
        name: String,
        buoyancy: Option<Buoyancy>,
    },
    Take {
        object: String,
    },
    Shed(Burden),
    Jump(Cell),
    Carry {
        target: String,
    },
    Mount {
        target: String,
    },
    /// No length unties it.
    Rope {
        other: String,
        length: Option<Feet>,
    },
    Haul,
    Check {
        name: String,
        dc: Option<i32>,
    },
    Treat {
        target: String,
        deadly: bool,
    },
    Expose {
        track: Track,
        dc: i32,
    },
    Hero(Heroics),
    /// Spends actions on an activity that a later turn finishes. No number means all that are left.
    Prepare(Option<u32>),
    Surge {
        is_before: bool,
    },
    Mana(u32),
    Convert,
    Declare(Order),
    Sprint,
    FindAir,
    Ambush,
}

/// How a spell is cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    pub defensively: bool,
    /// A sonic spell trades force for twice the range, or twice the area.
    pub far: bool,
    pub wide: bool,
}

word_enum! { Aid { Attack, Ac, Swim, Grapple } }
word_enum! { #[derive(Default)] Stance { #[default] Accurate, Defensive, Power, TotalDefense } }
word_enum! { Hold { Damage, Pin, Move, Down, Up, Strangle } }
word_enum! { Social { Feint, Demoralize, FeignHarmless, Challenge, Request, Truce } }
word_enum! { Burden { Load, Armor } }
word_enum! { Track { Poison, Disease } }
word_enum! { Heroics { Reroll, Act, Rally, Story } }

word_enum! {
    Maneuver { Trip, Disarm, Sunder, Drag, Reposition, DirtyTrick, Steal, Shove, Overrun, Hamstring, Grapple }
}
