//! The game of segments: everyone declares, and then the round's ten segments play with nobody taking turns.

pub mod arms;
mod blows;
mod declaring;
pub mod motion;
mod round;

use super::sets::{BY_THE_HOUSE, SURROUNDINGS, Systems};
use super::{breath, dispatch, falling, links, not_played, old_school, sight, vitals};
use crate::battle::{
    Ability, Battle, Breath, Check, Command, Cue, Danger, Declaration, Deed, Duration, Fact, Id, Order, Refusal,
    RollKind, Segment, Turn, Vitals, Waiver,
};

const NETTED: &str = "netted";
/// The least rest after which any spell can be memorised.
const REST_FOR_SPELLS: Duration = Duration::Hours(4);

pub(super) const SYSTEMS: Systems = Systems {
    turn_start: &[old_school::WAKING, &[breathe_or_drown, bleed], SURROUNDINGS],
    turn_end: &[&[breath::spend_round, motion::drift_at_round_end]],
    settle: &[links::loosen, falling::fall, breath::refill, sight::update],
    command,
    takes_turns: false,
    join: round::join,
    gaits: motion::gaits,
    pace_so_far: motion::pace_so_far,
    lungs: |battle, _, con| con.div_ceil(u32::from(battle.numbers().con_per_round_of_air.get())),
    breath_check,
    dead_at: |battle, _| -i32::from(battle.numbers().deaths_door),
    rested,
    ..BY_THE_HOUSE
};

/// How many of this round's segments have been played. `None` outside a fight of this game.
pub fn played(battle: &Battle) -> Option<u8> {
    battle.find::<Segment>(Id::SCENE).map(|segment| segment.0.min(Segment::LAST))
}

pub fn declaration(battle: &Battle, who: Id) -> Declaration {
    battle.find::<Declaration>(who).cloned().unwrap_or_default()
}

/// Whether it may still declare anything this round.
pub fn can_declare(battle: &Battle, who: Id) -> bool {
    declaring::require_ready(battle, who).is_ok()
}

fn amend(battle: &mut Battle, who: Id, change: impl FnOnce(&mut Declaration)) {
    let old = declaration(battle, who);
    let mut new = old.clone();
    change(&mut new);
    if new != old {
        battle.set(who, new);
    }
}

fn command(battle: &mut Battle, command: &Command) -> Result<(), Refusal> {
    let is_fighting = battle.fight().is_some();
    let attack = |target: &str, weapon: Option<String>| Order::Attack { target: target.into(), weapon };
    let (who, order) = match command {
        Command::Start | Command::Surprise(_) => {
            return dispatch::usual(battle, command).map(|()| round::begin(battle));
        }
        Command::End => return dispatch::usual(battle, command).map(|()| round::forget(battle)),
        Command::Next => return round::next(battle),
        Command::Wait(time) if is_fighting => return round::wait(battle, time.rounds(battle.numbers())),
        Command::Delay { .. } | Command::Reorder { .. } | Command::Ride { .. } => return Err(not_played(battle)),
        Command::Move { who, to } if is_fighting => (who, Order::Move { to: *to, tempo: None }),
        Command::Attack { who, target, weapon, .. } => (who, attack(target, weapon.clone())),
        Command::Deed { who, deed, .. } => match deed {
            Deed::Declare(order) => (who, order.clone()),
            Deed::FullAttack { target, weapon } => (who, attack(target, weapon.clone())),
            Deed::Treat { target, .. } => (who, Order::Bind { target: target.clone() }),
            Deed::Escape { .. } if battle.is(battle.named(who)?, NETTED) => (who, Order::Nothing),
            _ => return do_at_once(battle, battle.named(who)?, command),
        },
        _ => return old_school::command(battle, command, old_school::under),
    };
    declaring::declare(battle, battle.named(who)?, &order)
}

/// What has no speed happens when the GM says. A spell or the like takes the place of the round's attack.
fn do_at_once(battle: &mut Battle, who: Id, command: &Command) -> Result<(), Refusal> {
    let had_acted = battle.get::<Turn>(who).standard_spent;
    old_school::command(battle, command, old_school::under)?;
    let is_second = !had_acted && battle.get::<Turn>(who).standard_spent && declaration(battle, who).action.is_some();
    battle.forbid(Waiver::Actions, is_second, || format!("{} has declared this round's 1 action", battle.name(who)))
}

fn breath_check(battle: &Battle, who: Id) -> Check {
    let penalty = i32::from(battle.numbers().breath_penalty) * battle.get::<Breath>(who).checks;
    old_school::under(battle, who, RollKind::Breath, Ability::Con).harder("earlier checks", -penalty)
}

fn breathe_or_drown(battle: &mut Battle, who: Id) {
    old_school::breathe_or_drown(battle, who, 1);
}

/// At death's door, where a table has one.
fn bleed(battle: &mut Battle, who: Id) {
    let Vitals { hp, stable, dead, .. } = *battle.get::<Vitals>(who);
    if hp < 0 && !stable && !dead {
        vitals::harm(battle, who, 1, false, Danger::Bleeding);
    }
}

fn rested(battle: &mut Battle, rounds: u32) {
    if rounds >= REST_FOR_SPELLS.rounds(battle.numbers()) {
        battle.emit(Id::SCENE, Fact::Cue(Cue::Memorising));
    }
}
