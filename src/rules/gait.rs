//! The ways a creature can take one step, and how long each takes.

use super::{buoyancy, conditions, sets};
use crate::battle::{Battle, Buoyancy, Condition, Id, Motion, Pace, Speeds, Trait};
use crate::space::{Body, Current, Medium, STEPS, Step, Terrain};

/// Ticks in one move action. A step's time is rounded down, by far less than any step takes.
pub const ACTION: u32 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    pub motion: Motion,
    /// Ticks for half a cell.
    pub half: u32,
    /// The creature has no speed of this kind, so it needs a Swim or Climb check.
    pub unskilled: bool,
    /// It goes at less than the speed that it uses.
    pub is_slowed: bool,
}

impl Gait {
    /// At `speed / divisor` feet for each move action.
    fn at(motion: Motion, speed: u16, divisor: u32, unskilled: bool) -> Option<Self> {
        let half = (ACTION / 2 * 5 * divisor).checked_div(speed.into())?;
        Some(Self { motion, half, unskilled, is_slowed: divisor > 1 })
    }
}

/// One step of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride {
    pub to: Body,
    pub gait: Gait,
    /// Its length in half cells, doubled if it goes against buoyancy or a current.
    pub halves: u32,
}

impl Stride {
    pub const fn ticks(&self) -> u32 {
        self.halves * self.gait.half
    }

    pub const fn is_doubled(&self) -> bool {
        self.halves > 3
    }
}

impl Pace {
    pub fn after(self, stride: &Stride) -> Self {
        let odd_half = (stride.halves % 2 == 1).then_some(stride.gait.half);
        Self { ticks: self.ticks.saturating_add(stride.ticks()), odd_half: self.odd_half.xor(odd_half) }
    }

    /// The move actions that this much movement takes.
    pub fn actions(self) -> u32 {
        (self.ticks - self.odd_half.unwrap_or(0)).div_ceil(ACTION)
    }
}

pub(super) fn has_handhold(terrain: &Terrain, body: Body) -> bool {
    STEPS.iter().any(|&step| step.down >= 0 && terrain.meets_rock(body, step))
}

/// Where a body is, as far as choosing a gait goes.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub body: Body,
    immersion: Medium,
    stands: bool,
}

impl Footing {
    pub fn of(terrain: &Terrain, body: Body) -> Self {
        Self { body, immersion: terrain.immersion(body), stands: terrain.meets_rock(body, Step::DOWN) }
    }
}

/// Everything about a creature that decides how it moves.
pub(super) struct Gaits {
    swim: Option<Gait>,
    /// Swimming along the surface.
    paddle: Option<Gait>,
    walk: Option<Gait>,
    wade: Option<Gait>,
    climb: Option<Gait>,
    fly: Option<Gait>,
    buoyancy: Buoyancy,
    /// Under freedom of movement.
    is_free: bool,
    /// It ignores hard going.
    is_sure: bool,
    /// Its game has Swim checks.
    is_tested: bool,
}

impl Gaits {
    pub fn of(battle: &Battle, who: Id) -> Self {
        (sets::of(battle).gaits)(battle, who)
    }

    /// At these speeds in every direction, with no checks. `surface` is its speed along the top of the water.
    pub fn even(battle: &Battle, who: Id, speed: Speeds, surface: u16) -> Self {
        let gait = |motion, speed| Gait::at(motion, speed, 1 + u32::from(battle.has(who, Trait::HalfSpeed)), false);
        Self {
            swim: gait(Motion::Swim, speed.swim),
            paddle: gait(Motion::Swim, surface),
            walk: gait(Motion::Walk, speed.land),
            wade: gait(Motion::Walk, speed.land / 2),
            climb: gait(Motion::Climb, speed.climb.max(speed.land / 4)),
            fly: gait(Motion::Fly, speed.fly),
            buoyancy: Buoyancy::Neutral,
            is_free: false,
            is_sure: true,
            is_tested: false,
        }
    }

    /// Whoever lacks a speed goes slowly and needs a check, and the water resists.
    pub fn by_skill(battle: &Battle, who: Id) -> Self {
        let speed = battle.sheet(who).speed;
        let is_free = battle.has(who, Trait::FreedomOfMovement);
        let is_sure = battle.has(who, Trait::SureFooted);
        let swims_freely = is_free && battle.numbers().freedom_swims_at_full_speed;
        let slowed =
            if conditions::has(battle, who, Condition::Disabled) || battle.has(who, Trait::HalfSpeed) { 2 } else { 1 };
        let gait = |motion, speed, divisor: u32, unskilled| Gait::at(motion, speed, divisor * slowed, unskilled);
        // At least 1, because one cell for a whole turn is always allowed.
        let best_other = speed.land.max(speed.fly).max(speed.burrow).max(1);
        let unskilled = gait(Motion::Swim, best_other, if swims_freely { 1 } else { 4 }, true);
        let swim = gait(Motion::Swim, speed.swim, 1, false).or(unskilled);
        Self {
            swim,
            paddle: swim,
            walk: gait(Motion::Walk, speed.land, 1, false),
            wade: gait(Motion::Walk, speed.land.max(speed.climb), if is_sure { 1 } else { 2 }, false),
            climb: gait(Motion::Climb, speed.climb, 1, false).or(gait(Motion::Climb, speed.land, 4, true)),
            fly: gait(Motion::Fly, speed.fly, 1, false),
            buoyancy: buoyancy::of(battle, who),
            is_free,
            is_sure,
            is_tested: true,
        }
    }

    fn walks_the_seabed(&self) -> bool {
        self.is_free || self.buoyancy == Buoyancy::SwiftlySinking
    }

    /// Ticks for half a cell, in each gait that this terrain has a use for.
    fn halves_on(&self, terrain: &Terrain) -> impl Iterator<Item = u32> {
        let has_land = terrain.has_air_underfoot();
        let walk = self.walk.filter(|_| has_land);
        let wade = self.wade.filter(|_| has_land || self.walks_the_seabed());
        let paddle = self.paddle.filter(|_| self.paddle != self.swim);
        [self.swim, paddle, walk, wade, self.climb.filter(|_| has_land), self.fly]
            .into_iter()
            .flatten()
            .map(|gait| gait.half)
    }

    pub fn quickest_half(&self, terrain: &Terrain) -> u32 {
        self.halves_on(terrain).min().unwrap_or(ACTION)
    }

    /// The fewest ticks in which any offset could be covered on this terrain.
    pub fn lower_bound(&self, terrain: &Terrain) -> impl Fn(Step) -> u32 + use<> {
        let only_swims = self.halves_on(terrain).count() == 1 && !self.is_sure;
        let (half, pull) = (self.quickest_half(terrain), if only_swims { self.buoyancy.direction() } else { 0 });
        move |offset| {
            // Against buoyancy each layer is doubled, and slanting saves nothing.
            let is_against = offset.down * pull < 0;
            let halves = if is_against { 4 * offset.down.abs() + 2 * offset.across.length() } else { offset.halves() };
            (halves as u32).saturating_mul(half)
        }
    }

    pub fn slowest_half(&self, terrain: &Terrain) -> u32 {
        self.halves_on(terrain).max().unwrap_or(ACTION)
    }

    fn priced(&self, gait: Gait, to: Body, step: Step, current: Option<&Current>) -> Stride {
        let fights_buoyancy = gait.motion == Motion::Swim && step.down * self.buoyancy.direction() < 0;
        let fights_current = current.is_some_and(|current| step.opposes(current.toward));
        let factor = if (fights_buoyancy || fights_current) && !self.is_sure { 2 } else { 1 };
        Stride { to, gait, halves: step.halves() as u32 * factor }
    }

    fn quickest(&self, gaits: &[Option<Gait>], to: Body, step: Step, current: Option<&Current>) -> Option<Stride> {
        let strides = gaits.iter().flatten().map(|&gait| self.priced(gait, to, step, current));
        strides.min_by_key(|stride| (stride.ticks(), stride.gait.unskilled))
    }

    /// The same step through a thick liquid: hard going, in which a swim speed does not spare the check.
    pub fn mired(&self, stride: Stride) -> Stride {
        let halves = if stride.is_doubled() || self.is_sure { stride.halves } else { 2 * stride.halves };
        Stride {
            halves,
            gait: Gait { unskilled: self.is_tested && stride.gait.motion == Motion::Swim, ..stride.gait },
            ..stride
        }
    }

    /// A step with water all round and nothing underfoot.
    pub fn through_open_water(&self, from: Body, step: Step, current: Option<&Current>) -> Option<Stride> {
        self.quickest(&[self.swim, self.fly.filter(|_| self.is_free)], from.at(from.cell + step), step, current)
    }

    /// A level step to a place with the same footing, with no current.
    pub fn onward(&self, from: Footing) -> Option<Stride> {
        let wades = from.stands && (from.immersion != Medium::Water || self.walks_the_seabed());
        let gaits = match from.immersion {
            Medium::Air => [self.walk, self.fly, None],
            _ => [self.swim, self.fly.filter(|_| self.is_free), self.wade.filter(|_| wades)],
        };
        self.quickest(&gaits, from.body.at(from.body.cell + STEPS[0]), STEPS[0], None)
    }

    /// A step under water at its quickest, which may be on the seabed.
    pub fn at_best(&self, from: Body, step: Step) -> Option<Stride> {
        let gaits = [self.swim, self.fly.filter(|_| self.is_free), self.wade.filter(|_| self.walks_the_seabed())];
        self.quickest(&gaits, from.at(from.cell + step), step, None)
    }

    /// A step between neighbouring places that nothing blocks.
    pub fn between(&self, terrain: &Terrain, from: Footing, to: Footing) -> Option<Stride> {
        let step = to.body.cell - from.body.cell;
        let (leaves_air, enters_air) = (from.immersion == Medium::Air, to.immersion == Medium::Air);
        let is_submerged = from.immersion == Medium::Water || to.immersion == Medium::Water;
        let is_held = |footing: Footing| footing.stands || has_handhold(terrain, footing.body);

        let walks = enters_air && from.stands && to.stands;
        let wades = !enters_air && from.stands && to.stands && (!is_submerged || self.walks_the_seabed());
        let swims = if enters_air { !leaves_air && to.stands } else { !leaves_air || from.stands };
        let climbs = (enters_air || leaves_air) && is_held(from) && is_held(to);
        let flies = enters_air || (leaves_air && !is_submerged) || self.is_free;
        let stroke = if is_submerged { self.swim } else { self.paddle };
        let gaits = [(walks, self.walk), (wades, self.wade), (flies, self.fly), (swims, stroke), (climbs, self.climb)];
        let gaits = gaits.map(|(is_possible, gait)| gait.filter(|_| is_possible));
        self.quickest(&gaits, to.body, step, terrain.current_on(from.body))
    }
}
