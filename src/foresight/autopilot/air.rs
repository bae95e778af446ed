//! When to leave the fight for air, and how deep it is safe to go.

use crate::battle::{Balance, Battle, Buoyancy, Id, Roll, Source};
use crate::foresight::course::Course;
use crate::foresight::search::Effort;
use crate::foresight::trying::takes_declarations;
use crate::foresight::way::{Seeker, Way, rounds_to_spare};
use crate::rules::route::ACTION;
use crate::rules::swim::{self, Prospect};
use crate::rules::{breath, buoyancy};
use crate::space::{Cell, Layer, Step};

/// It keeps a round in hand for each so many in a hundred of failing a Swim check, up to a limit.
const RISK_PER_ROUND: u32 = 15;
const MOST_IN_HAND: u32 = 3;
/// Further behind than this, it would sooner fight than swim.
const HOPELESS: i32 = -8;

pub(super) struct AirPlan {
    /// The way to air. Empty if it needs none or has none.
    pub cells: Vec<Cell>,
    /// The rounds until it must leave.
    pub spare: i32,
    pub deepest: Layer,
    /// It is on its way to air, and buoyancy or a current will bring it there sooner.
    pub rides: bool,
}

/// Too heavy to swim well, and with the seabed under its feet.
pub(super) fn walks(battle: &Battle, who: Id) -> bool {
    buoyancy::of(battle, who) == Buoyancy::SwiftlySinking && buoyancy::is_resting(battle, who)
}

fn rounds_in_hand(battle: &Battle, who: Id) -> i32 {
    let risk = match swim::prospect(battle, who, buoyancy::challenge(battle, who)) {
        Prospect::Helpless | Prospect::Excused | Prospect::Settled(Roll { source: Source::TookTen, .. }) => 0,
        Prospect::Settled(Roll { check, .. }) | Prospect::Open(check) => 100 - check.percent(),
    };
    risk.div_ceil(RISK_PER_ROUND).min(MOST_IN_HAND) as i32
}

impl AirPlan {
    pub fn of(battle: &Battle, who: Id) -> Self {
        let unbounded = |spare: i32| Self { cells: Vec::new(), spare, deepest: Layer::MAX, rides: false };
        let Some(air) = breath::air_left(battle, who) else { return unbounded(i32::MAX) };
        let seeker = Seeker::new(battle, who);
        let Some(stroke) = seeker.router.open_stride(Step::UP) else { return unbounded(i32::MIN) };
        let in_hand = if stroke.gait.unskilled { rounds_in_hand(battle, who) } else { 0 };
        let spare_on = |way: &Way| rounds_to_spare(battle, who, air, way.rounds) - in_hand;
        // A search is worth its time only when going straight up will not do.
        let way = seeker
            .straight_up()
            .filter(|way| spare_on(way) > 0)
            .or_else(|| walks(battle, who).then(|| seeker.on_foot()).flatten())
            .or_else(|| seeker.fastest(Effort::QUICK));
        let Some(way) = way else { return unbounded(i32::MIN) };
        let (spare, rounds, length) = (spare_on(&way), way.rounds as i32, way.cells.len() as i32);
        let cells_per_round = ((seeker.actions * ACTION / stroke.ticks()) as i32).max(length / rounds).max(1);
        // This round is one of those that it has to spare.
        let more_layers = (cells_per_round * (rounds + spare - 1) - length).max(0);
        let deepest = if spare < HOPELESS { Layer::MAX } else { seeker.start().layer + more_layers };
        let plan = Self { cells: way.cells.clone(), spare, deepest, rides: false };
        // Riding gains it rounds to spare, which are no reason to stop short of air.
        let is_leaving = spare <= 0 || battle.get::<Balance>(who).rides;
        if !is_leaving || takes_declarations(battle) {
            return plan;
        }
        match Course::along(battle, who, way).filter(|course| course.rides) {
            Some(course) => Self { spare: course.turn_back_in(battle, who).max(spare).min(0), rides: true, ..plan },
            None => plan,
        }
    }

    pub fn is_time_to_go(&self, has_foes: bool) -> bool {
        !self.cells.is_empty() && self.spare <= 0 && (self.spare >= HOPELESS || !has_foes)
    }

    /// It has only a round or two to spare, or no way to air at all.
    pub const fn is_short(&self) -> bool {
        self.spare <= 1
    }
}
