//! Hero points.

use super::three_action::surges;
use super::{effects, require_variant};
use crate::battle::{
    Battle, Breath, Cue, Encounter, Fact, Guard, Heroics, Id, Refusal, Resources, Topic, Vitals, Waiver,
};

const MOST: u8 = 3;
/// From the least fear to the most.
const FEARS: [&str; 3] = ["shaken", "frightened", "panicked"];

pub(super) fn most(battle: &Battle, who: Id) -> u8 {
    if battle.numbers().surges { surges::most(battle.sheet(who)) } else { MOST }
}

pub(super) fn at_the_outset(battle: &Battle, who: Id) -> u8 {
    let sheet = battle.sheet(who);
    if battle.numbers().hero_points {
        sheet.hero_points.unwrap_or(sheet.is_player().into()).min(most(battle, who))
    } else {
        0
    }
}

pub(super) fn require_point(battle: &Battle, who: Id) -> Result<(), Refusal> {
    require_variant(battle.numbers().hero_points, "hero_points")?;
    battle.forbid(Waiver::Rule, battle.get::<Resources>(who).hero_points == 0, || {
        format!("{} has 0 {}s", battle.name(who), battle.numbers().points_name())
    })
}

pub(super) fn pay(battle: &mut Battle, who: Id, points: u8) {
    battle
        .update(who, |resources: &mut Resources| resources.hero_points = resources.hero_points.saturating_sub(points));
    battle.emit(who, Fact::SpentHeroPoints(points));
}

pub(super) fn spend(battle: &mut Battle, who: Id, heroics: Heroics) -> Result<(), Refusal> {
    require_point(battle, who)?;
    let (name, in_fight) = (battle.name(who), battle.fight().is_some());
    let is_second = battle.get::<Encounter>(who).has_spent_hero_point && !battle.numbers().surges;
    battle.forbid(Waiver::Rule, is_second, || format!("{name} has spent this fight's 1 hero point"))?;
    let fear = FEARS.iter().rposition(|fear| battle.is(who, fear));
    if heroics == Heroics::Rally && fear.is_none() {
        return Err(Refusal::new(format!("{name} is not afraid")));
    }
    battle.update(who, |so_far: &mut Encounter| so_far.has_spent_hero_point = in_fight);
    pay(battle, who, 1);
    match (heroics, fear) {
        (Heroics::Reroll, _) => battle.shake_dice(who),
        (Heroics::Act, _) => battle.update(who, |guard: &mut Guard| guard.is_ready = true),
        (Heroics::Rally, Some(fear)) => {
            battle.update(who, |so_far: &mut Encounter| so_far.has_lost_nerve &= fear > 0);
            effects::end(battle, who, FEARS[fear]);
            FEARS[..fear].last().into_iter().for_each(|lesser| effects::inflict(battle, who, lesser, None));
        }
        _ => battle.emit(who, Fact::Cue(Cue::Story)),
    }
    Ok(())
}

/// With all three points, a creature that has just died is left stable at 0, or at the `hp` that it had if lower.
pub(super) fn cheat_death(battle: &mut Battle, who: Id, hp: i32) {
    if battle.numbers().surges {
        return surges::cheat_death(battle, who);
    }
    if battle.get::<Resources>(who).hero_points >= MOST && battle.choose(who, Topic::CheatDeath, None, None, true) {
        battle.update(who, |vitals: &mut Vitals| {
            *vitals = Vitals { hp: hp.min(0), dead: false, stable: true, ..*vitals }
        });
        battle.update(who, |breath: &mut Breath| breath.drowning = None);
        pay(battle, who, MOST);
    }
}
