//! Cover from rock, creatures and the water's surface.

use super::areas;
use super::conditions::is_dead;
use crate::battle::{Battle, Cover, Liquid};
use crate::space::{Body, Line, Medium, Step};

/// `None` if no attack is possible.
pub(super) const fn ac_bonus(cover: Cover) -> Option<i32> {
    match cover {
        Cover::None => Some(0),
        Cover::Partial => Some(2),
        Cover::Soft | Cover::Cover => Some(4),
        Cover::Improved => Some(8),
        Cover::Total => None,
    }
}

pub(super) const fn reflex_bonus(cover: Cover) -> i32 {
    match cover {
        Cover::Partial => 1,
        Cover::Cover => 2,
        Cover::Improved => 4,
        Cover::None | Cover::Soft | Cover::Total => 0,
    }
}

/// What the target has against the attacker.
pub fn between(battle: &Battle, attacker: Body, target: Body) -> Cover {
    from_obstacles(battle, attacker, target).max(from_surface(battle, attacker, target))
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
            cover = Cover::None;
            break;
        }
        cover = Cover::Soft;
    }
    areas::crossed(battle, attacker, target).map(|area| area.cover).fold(cover, Cover::max)
}

pub(super) fn from_surface(battle: &Battle, attacker: Body, target: Body) -> Cover {
    let (terrain, is_mired) = (battle.terrain(), |body| areas::liquid_at(battle, body) > Some(Liquid::Waterlike));
    if is_mired(attacker) != is_mired(target) {
        return Cover::Total;
    }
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
