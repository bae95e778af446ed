//! Mana, and what short and long rests give back.

use crate::battle::{Battle, Duration, Fact, Id, Refusal, Resources, Vitals, Waiver};
use crate::rules::conditions::is_dead;
use crate::rules::vitals::{self, changing_health};
use crate::rules::{effects, hero};

const SHORT: Duration = Duration::Minutes(15);
const LONG: Duration = Duration::Hours(8);
const BETWEEN_SHORT_RESTS: Duration = Duration::Hours(2);
const DAY: Duration = Duration::Hours(24);

pub(super) fn spend_mana(battle: &mut Battle, who: Id, amount: u32) -> Result<(), Refusal> {
    let (full, spent) = (battle.sheet(who).mana, battle.get::<Resources>(who).mana_spent);
    let left = full.saturating_sub(spent);
    battle.forbid(Waiver::Rule, amount > u32::from(left), || format!("{} has {left} mana", battle.name(who)))?;
    let left = left.saturating_sub(amount as u16);
    battle.update(who, |resources: &mut Resources| resources.mana_spent = full - left);
    battle.emit(who, Fact::Acted(format!("spends {amount} mana, and has {left}")));
    Ok(())
}

/// Each of the party has the best rest that the time allows, and that it has not had too lately.
pub(super) fn reward(battle: &mut Battle, rounds: u32) {
    let now = battle.clock().rounds;
    let [short, long, between, day] = [SHORT, LONG, BETWEEN_SHORT_RESTS, DAY].map(|time| time.rounds(battle.numbers()));
    let is_due = |last: Option<u32>, gap: u32| last.is_none_or(|last| now.saturating_sub(last) >= gap);
    for who in battle.creatures() {
        if !battle.sheet(who).side.is_party() || is_dead(battle, who) {
            continue;
        }
        let Resources { short_rest_at, long_rests_at, .. } = *battle.get::<Resources>(who);
        if rounds >= long && is_due(long_rests_at[0], day) {
            sleep(battle, who, now);
        } else if rounds >= short && is_due(short_rest_at, between) {
            pause(battle, who, now);
        }
    }
}

fn level(battle: &Battle, who: Id) -> u16 {
    battle.sheet(who).level.max(0).unsigned_abs()
}

fn soothe(battle: &mut Battle, who: Id, amount: i32, is_long: bool) {
    let before = battle.get::<Vitals>(who).nonlethal;
    changing_health(battle, who, |battle| {
        battle.update(who, |vitals: &mut Vitals| vitals.nonlethal = (before - amount).max(0));
        battle.emit(who, Fact::Rested { is_long });
    });
    if (1..=amount).contains(&before) {
        effects::end(battle, who, "fatigued");
    }
}

fn pause(battle: &mut Battle, who: Id, now: u32) {
    let level = level(battle, who);
    battle.update(who, |resources: &mut Resources| {
        resources.mana_spent = resources.mana_spent.saturating_sub(level);
        resources.short_rest_at = Some(now);
    });
    soothe(battle, who, level.into(), false);
}

fn sleep(battle: &mut Battle, who: Id, now: u32) {
    let has_surges = battle.numbers().hero_points && battle.sheet(who).is_player();
    let (level, most) = (level(battle, who), hero::most(battle, who));
    battle.update(who, |resources: &mut Resources| {
        let held = resources.hero_points;
        resources.hero_points = held.saturating_add(held.max(u8::from(has_surges))).min(most);
        resources.mana_spent = 0;
        resources.long_rests_at = [resources.long_rests_at[1], Some(now)];
    });
    soothe(battle, who, i32::MAX, true);
    if battle.get::<Vitals>(who).hp < vitals::full_hp(battle, who) {
        vitals::heal(battle, who, level.into());
    }
}
