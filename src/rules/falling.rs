//! Falling through air, onto ground or into water.

use super::conditions::is_helpless;
use super::{drift, gait, movement, vitals};
use crate::battle::{Battle, Danger, Dice, Id, Motion};
use crate::space::{Body, Feet, Medium, Step};

const FEET_PER_DIE: i32 = 10;
const MOST_DICE: i32 = 20;
/// Water this deep breaks a fall.
const DEEP_ENOUGH: Feet = Feet(10);
/// Into water, this many dice are free, and as many again only bruise.
const DICE_SPARED: i32 = 2;

pub(super) fn fall(battle: &mut Battle, who: Id) {
    let (terrain, start) = (battle.terrain(), battle.body(who));
    let is_unheld = |body: &Body| terrain.immersion(*body) == Medium::Air && !terrain.meets_rock(*body, Step::DOWN);
    let holds_on = || battle.sheet(who).speed.fly > 0 || gait::has_handhold(terrain, start);
    if !is_unheld(&start) || (!is_helpless(battle, who) && holds_on()) {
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
    movement::relocate(battle, who, Motion::Fall, &path);
    for (count, sides, nonlethal) in [(bruising, 3, true), (lethal.min(MOST_DICE), 6, false)] {
        if count > 0 {
            let amount = vitals::roll_hazard(battle, who, Dice::new(count as u32, sides));
            vitals::harm(battle, who, amount, nonlethal, Some(Danger::Fall));
        }
    }
}
