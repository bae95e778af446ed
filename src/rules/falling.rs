//! Falling through air, onto ground or into water.

use super::conditions::is_helpless;
use super::{actions, breath, cold, drift, gait, movement, settle, vitals};
use crate::battle::{Battle, Cost, Danger, Dice, Fact, Id, Motion, Refusal};
use crate::space::{Body, Cell, Feet, Medium, Step, Terrain};

const FEET_PER_DIE: i32 = 10;
pub const LEAP: Feet = Feet(10);
const GASPING_PLUNGE: Feet = Feet(10);
const MOST_DICE: i32 = 20;
/// Water this deep breaks a fall.
const DEEP_ENOUGH: Feet = Feet(10);
/// Into water, this many dice are free, and as many again only bruise.
const DICE_SPARED: i32 = 2;

pub(super) fn fall(battle: &mut Battle, who: Id) {
    if !drift::is_anchored(battle, who) {
        drop_down(battle, who, false);
    }
}

/// Where a leap toward `to` leaves a body, before it falls.
pub fn leap(terrain: &Terrain, body: Body, to: Cell) -> Option<Body> {
    let over = to.at_layer(body.cell.layer);
    terrain
        .fit(body.at(over))
        .filter(|_| over != body.cell && body.cell.distance(over) <= LEAP && terrain.line(body.cell, over).is_clear())
}

/// A leap of up to 10 ft from firm ground, over `to`'s hex, and the fall that follows. Being ready for it, nobody gasps.
pub(super) fn jump(battle: &mut Battle, who: Id, to: Cell) -> Result<(), Refusal> {
    let (terrain, body, name) = (battle.terrain(), battle.body(who), battle.name(who));
    if terrain.immersion(body) != Medium::Air || !terrain.meets_rock(body, Step::DOWN) {
        return Err(Refusal::new(format!("{name} must stand out of the water to jump")));
    }
    let airborne =
        leap(terrain, body, to).ok_or_else(|| format!("{name} can jump up to {LEAP} out, with nothing in the way"))?;
    movement::require_free_to_move(battle, who, &[])?;
    actions::take(battle, who, Cost::Move, |battle| {
        movement::pass_along(battle, who, Motion::Walk, &[airborne]);
        drop_down(battle, who, true);
        settle(battle, who);
        Ok(())
    })
}

fn drop_down(battle: &mut Battle, who: Id, is_meant: bool) {
    let (terrain, start) = (battle.terrain(), battle.body(who));
    let is_unheld = |body: &Body| terrain.immersion(*body) == Medium::Air && !terrain.meets_rock(*body, Step::DOWN);
    let holds_on = || battle.sheet(who).speed.fly > 0 || gait::has_handhold(terrain, start);
    if !is_unheld(&start) || (!is_meant && !is_helpless(battle, who) && holds_on()) {
        return;
    }
    let lower = |body: &Body| is_unheld(body).then(|| body.at(body.cell + Step::DOWN));
    let mut path: Vec<Body> = std::iter::successors(Some(start), lower).skip(1).collect();
    let (height, landing) = (Feet::of_cells(path.len() as i32), *path.last().unwrap_or(&start));

    let feet = landing.feet();
    let water_below = terrain.column(feet.hex).map_or(0, |column| column.floor_below(feet.layer) - feet.layer);
    let dice = height.0 / FEET_PER_DIE;
    let (bruising, lethal) = if Feet::of_cells(water_below) >= DEEP_ENOUGH {
        path.extend(drift::course(battle, who, landing, Step::DOWN, Feet(height.0 / 3).max(Feet::CELL)));
        ((dice - DICE_SPARED).min(DICE_SPARED), dice - 2 * DICE_SPARED)
    } else {
        (0, dice)
    };
    let plunge = path.last().map_or(Feet(0), |end| landing.cell.distance(end.cell));
    movement::relocate(battle, who, Motion::Fall, &path);
    let is_chill = cold::temperature_at(battle, battle.body(who).cell) < battle.numbers().gasp_below;
    if !is_meant
        && plunge >= GASPING_PLUNGE
        && is_chill
        && !battle.sheet(who).is_sea_born()
        && breath::is_holding(battle, who)
    {
        breath::empty_lungs(battle, who);
        battle.emit(who, Fact::Gasped);
    }
    for (count, sides, nonlethal) in [(bruising, 3, true), (lethal.min(MOST_DICE), 6, false)] {
        if count > 0 {
            let dice = battle.numbers().hazard(Dice::new(count as u32, sides));
            let amount = vitals::roll_hazard(battle, who, dice);
            vitals::harm(battle, who, amount, nonlethal, Danger::Fall);
        }
    }
}
