//! The classic game: sides take turns, attacks use THAC0, and the drowning clock runs on every swimmer.

pub mod clock;
mod skills;

use super::gait::Gaits;
use super::sets::{BY_THE_HOUSE, SURROUNDINGS, Systems};
use super::{actions, breath, effects, falling, links, old_school, order, sight, thac0};
use crate::battle::{
    Ability, Ancestry, Battle, Check, Command, Deed, Dice, Encounter, Fact, Id, Refusal, RollKind, Sheet, Speeds, Turn,
    Waiver,
};

const SPRINTING: &str = "sprinting";
const FEET_IN_A_YARD: u32 = 3;

pub(super) const SYSTEMS: Systems = Systems {
    turn_start: &[old_school::WAKING, &[clock::struggle, clock::drag], SURROUNDINGS],
    turn_end: &[&[clock::panic, breath::spend_round]],
    settle: &[links::loosen, falling::fall, breath::refill, clock::dry_off, sight::update],
    command,
    join,
    new_round,
    gaits,
    strike: thac0::strike,
    lungs: clock::lungs,
    breath_check: clock::struggle_check,
    dead_at: |_, _| 0,
    ..BY_THE_HOUSE
};

/// At or under the score. A 1 always passes.
fn check(battle: &Battle, who: Id, kind: RollKind, ability: Ability) -> Check {
    old_school::under(battle, who, kind, ability).with_naturals()
}

fn command(battle: &mut Battle, command: &Command) -> Result<(), Refusal> {
    let Command::Deed { who, deed, .. } = command else { return old_school::command(battle, command, check) };
    let who = battle.named(who)?;
    match deed {
        Deed::Sprint => sprint(battle, who),
        Deed::FindAir => skills::find_air(battle, who),
        Deed::Ambush => skills::ambush(battle, who),
        Deed::Treat { target, .. } => skills::revive(battle, who, battle.named(target)?),
        Deed::Carry { .. } => {
            old_school::command(battle, command, check)?;
            skills::bear_weight(battle, who);
            Ok(())
        }
        _ => old_school::command(battle, command, check),
    }
}

/// The first of a side rolls for all of it.
fn join(battle: &mut Battle, who: Id) {
    let is_fellow = |&other: &Id| battle.are_allies(other, who) && battle.sheet(other).initiative.is_none();
    let fellow = battle.fight().and_then(|fight| fight.order.iter().copied().find(is_fellow));
    let shared = fellow.and_then(|fellow| battle.get::<Turn>(fellow).initiative);
    let known = battle.sheet(who).initiative.map(i32::from).or(shared);
    let initiative =
        known.unwrap_or_else(|| battle.roll(Check::new(who, RollKind::Initiative, Dice::new(1, 6))).total());
    order::set_initiative(battle, who, initiative);
    if known.is_none() {
        battle.emit(who, Fact::RolledInitiative(initiative));
    }
}

/// Sides roll again each round. While time passes in bulk the order stands, so that all get as many turns.
fn new_round(battle: &mut Battle) {
    if !battle.is_batching() {
        order::rearrange(battle, |_, order| order.clear());
        for who in battle.creatures() {
            join(battle, who);
        }
    }
}

/// In feet a round: under water, and along the surface.
pub fn swimming_speeds(battle: &Battle, who: Id) -> [u16; 2] {
    let (sheet, numbers) = (battle.sheet(who), battle.numbers());
    let running = u32::from(sheet.speed.land) * u32::from(numbers.running_factor);
    let in_feet = running / u32::from(numbers.swimming_divisor.get());
    let in_yards = running * FEET_IN_A_YARD / u32::from(numbers.swimming_divisor.get());
    let below = if sheet.ancestry == Some(Ancestry::Elf) { in_yards } else { in_feet };
    let own = u32::from(sheet.speed.swim).max(if battle.is(who, SPRINTING) { running } else { 0 });
    [below, in_yards].map(|feet| feet.max(own).clamp(1, u32::from(Sheet::MOST_SPEED)) as u16)
}

fn gaits(battle: &Battle, who: Id) -> Gaits {
    let [swim, surface] = swimming_speeds(battle, who);
    Gaits::even(battle, who, Speeds { swim, ..battle.sheet(who).speed }, surface)
}

fn sprint(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    actions::require_turn(battle, who)?;
    let (name, is_lizardfolk) = (battle.name(who), battle.sheet(who).ancestry == Some(Ancestry::Lizardfolk));
    battle.forbid(Waiver::Rule, !is_lizardfolk, || format!("only lizardfolk can sprint, and {name} cannot"))?;
    let has_sprinted = battle.get::<Encounter>(who).has_sprinted;
    battle.forbid(Waiver::Rule, has_sprinted, || format!("{name} has had this fight's 1 sprint"))?;
    battle.update(who, |so_far: &mut Encounter| so_far.has_sprinted = true);
    let length = Check::new(who, RollKind::Check, battle.numbers().sprint_rounds).titled("Rounds");
    let rounds = battle.roll(length).total().max(1).unsigned_abs();
    effects::inflict(battle, who, SPRINTING, Some(rounds));
    Ok(())
}
