//! Swim checks: at most one roll a turn, compared with each DC that comes up.

use super::conditions::{self, is_helpless};
use super::{areas, balance, sets, vitals};
use crate::battle::{Ability, Battle, Check, Danger, Fact, Id, Liquid, Roll, RollKind, Source, SwimClock, Trait, Turn};
use crate::space::{Current, Medium, Step};

const TAKEN: u32 = 10;

/// Something that calls for a Swim check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub dc: i32,
    /// A swim speed is enough to meet it.
    pub routine: bool,
}

impl Challenge {
    /// Moving, or holding depth against ordinary buoyancy.
    pub fn of_the_water(battle: &Battle) -> Self {
        Self { dc: battle.numbers().swim_dc(battle.water().state), routine: true }
    }

    pub fn of_current(battle: &Battle, current: &Current) -> Self {
        Self { dc: current.dc, routine: current.dc < battle.numbers().strong_current_dc.into() }
    }

    pub fn hard(dc: impl Into<i32>) -> Self {
        Self { dc: dc.into(), routine: false }
    }
}

/// How a creature would meet a challenge now.
#[derive(Clone, Debug, PartialEq)]
pub enum Prospect {
    Helpless,
    Excused,
    /// By taking 10, or by the roll that it has already made this turn.
    Settled(Roll),
    Open(Check),
}

/// With its wounds and effects, whatever it swims in.
pub fn own_check(battle: &Battle, who: Id, dc: i32) -> Check {
    conditions::check(battle, who, RollKind::Swim, Ability::Str, battle.sheet(who).swim.into(), dc)
}

pub fn prospect(battle: &Battle, who: Id, challenge: Challenge) -> Prospect {
    let sheet = battle.sheet(who);
    // In anything thicker than water a swim speed excuses nothing, and is worth less.
    let drag = match areas::liquid_at(battle, battle.body(who)).filter(|_| sheet.speed.swim > 0) {
        Some(Liquid::Thick) => -4,
        Some(Liquid::Dangerous) => -8,
        _ => 0,
    };
    let is_at_home = sheet.speed.swim > 0 && drag == 0;
    if is_helpless(battle, who) {
        return Prospect::Helpless;
    }
    if (is_at_home && challenge.routine) || battle.has(who, Trait::FreeSwim) {
        return Prospect::Excused;
    }
    let check = own_check(battle, who, challenge.dc).plus("liquid", drag);
    match battle.get::<Turn>(who).swim_face {
        _ if is_at_home && check.passes_on(TAKEN) => {
            Prospect::Settled(Roll::showing(check, TAKEN as i32, Source::TookTen))
        }
        Some(face) => Prospect::Settled(Roll::showing(check, face, Source::Reused)),
        None => Prospect::Open(check),
    }
}

/// Meets a challenge, and gives whether it passed. Passing a check emits `success`; failing one
/// leaves the creature off-balance, and the caller tells what came of it.
pub(super) fn attempt(
    battle: &mut Battle,
    who: Id,
    challenge: Challenge,
    purpose: &'static str,
    success: Option<Fact>,
) -> bool {
    let passed = match prospect(battle, who, challenge) {
        Prospect::Helpless => return false,
        Prospect::Excused => return true,
        Prospect::Settled(roll) => battle.note(roll).passed(),
        Prospect::Open(check) => roll_for_the_turn(battle, check.with_purpose(purpose)),
    };
    match (passed, success) {
        (true, Some(fact)) => battle.emit(who, fact),
        (true, None) => {}
        (false, _) => balance::lose(battle, who, challenge.dc, false),
    }
    if passed && battle.numbers().swimming_recovers {
        balance::regain(battle, who);
    }
    passed
}

/// Gives whether it passed. A real die is kept back for the turn's first check that it could decide.
fn roll_for_the_turn(battle: &mut Battle, check: Check) -> bool {
    let (who, modifier) = (check.who, check.modifier());
    if battle.rolls_at_table(who)
        && let Some(passes) = check.foregone()
        && (passes || !sets::of(battle).grades_failed_swims)
    {
        return passes;
    }
    let roll = battle.roll(check);
    battle.update(who, |turn: &mut Turn| turn.swim_face = Some(roll.total() - modifier));
    roll.passed()
}

/// In the water with nothing underfoot.
pub(super) fn is_afloat(battle: &Battle, who: Id) -> bool {
    let (terrain, body) = (battle.terrain(), battle.body(who));
    terrain.immersion(body) != Medium::Air && !terrain.meets_rock(body, Step::DOWN)
}

/// Under water, or afloat at the surface.
pub(super) fn is_in_water(battle: &Battle, who: Id) -> bool {
    is_afloat(battle, who) || battle.terrain().immersion(battle.body(who)) == Medium::Water
}

/// The check for each hour afloat.
pub(super) fn tire(battle: &mut Battle, who: Id) {
    if !is_afloat(battle, who) || is_helpless(battle, who) || battle.sheet(who).con.0.is_none() {
        return;
    }
    let numbers = battle.numbers();
    let (challenge, dice) = (Challenge::hard(numbers.long_swim_dc), numbers.long_swim_damage);
    let rounds = (battle.get::<SwimClock>(who).rounds + 1) % u32::from(numbers.long_swim_rounds.get());
    battle.set(who, SwimClock { rounds });
    if rounds == 0 && !attempt(battle, who, challenge, "against tiring", Some(Fact::Withstood(Danger::LongSwim))) {
        let amount = vitals::roll_hazard(battle, who, dice);
        vitals::exhaust(battle, who, amount, Danger::LongSwim);
    }
}
