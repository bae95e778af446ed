//! Cover from rock, creatures and the water's surface.

use serde::Serialize;
use strum::Display;

use super::conditions::is_dead;
use crate::battle::Battle;
use crate::space::{Body, Line, Medium, Step, Terrain};

/// From least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Cover {
    None,
    Partial,
    /// A creature is in between.
    Soft,
    Cover,
    Improved,
    Total,
}

impl Cover {
    /// `None` if no attack is possible.
    pub const fn ac_bonus(self) -> Option<i32> {
        match self {
            Self::None => Some(0),
            Self::Partial => Some(2),
            Self::Soft | Self::Cover => Some(4),
            Self::Improved => Some(8),
            Self::Total => None,
        }
    }
}

/// What the target has against the attacker.
pub fn between(battle: &Battle, attacker: Body, target: Body) -> Cover {
    from_obstacles(battle, attacker, target).max(from_surface(battle.terrain(), attacker, target))
}

/// By the most open pair of cells.
pub(super) fn from_obstacles(battle: &Battle, attacker: Body, target: Body) -> Cover {
    let length = attacker.distance(target);
    let could_screen = |&(who, body): &(_, Body)| {
        body.distance(attacker).max(body.distance(target)) <= length
            && !body.overlaps(attacker)
            && !body.overlaps(target)
            && !battle.sheet(who).shares_cells()
            && !is_dead(battle, who)
    };
    let screens: Vec<Body> = battle.bodies().filter(could_screen).map(|(_, body)| body).collect();
    let mut cover = Cover::Total;
    for line in battle.terrain().clear_lines(attacker, target) {
        if screens.iter().copied().fold(line, Line::past).is_clear() {
            return Cover::None;
        }
        cover = Cover::Soft;
    }
    cover
}

pub(super) fn from_surface(terrain: &Terrain, attacker: Body, target: Body) -> Cover {
    let is_in_pocket = |body: Body| body.cell.layer > 0;
    match (terrain.immersion(attacker), terrain.immersion(target)) {
        (Medium::Air, Medium::Water) | (Medium::Water, Medium::Air) => Cover::Total,
        (Medium::Air, _) if is_in_pocket(attacker) != is_in_pocket(target) => Cover::Total,
        (Medium::Air, Medium::Surface) if !terrain.meets_rock(target, Step::DOWN) => Cover::Improved,
        (Medium::Air, Medium::Surface) => match terrain.column(target.cell.hex) {
            Some(column) if column.shallows => Cover::Partial,
            _ => Cover::Cover,
        },
        _ => Cover::None,
    }
}
