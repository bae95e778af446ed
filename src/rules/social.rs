//! The social maneuvers that fit in a fight. Feint and demoralize are played out; the rest are a roll and a cue.

use super::{actions, breath, conditions, effects, require_variant};
use crate::battle::{Ability, Battle, Cost, Cue, Effects, Fact, Feat, Id, Refusal, RollKind, Social, Waiver};
use crate::space::Feet;

const EARSHOT: Feet = Feet(30);

pub(super) fn carry_out(battle: &mut Battle, who: Id, target: Id, kind: Social) -> Result<(), Refusal> {
    require_variant(
        battle.numbers().social_maneuvers || matches!(kind, Social::Feint | Social::Demoralize),
        "social_maneuvers",
    )?;
    let (own, theirs) = (battle.sheet(who).clone(), battle.sheet(target).clone());
    battle.forbid(Waiver::Rule, theirs.int.0.is_none(), || format!("{} is mindless", battle.name(target)))?;
    let sizes = own.size as i32 - theirs.size as i32;
    let (skill, cost, circumstance) = match kind {
        Social::Feint => {
            let penalty = if theirs.int.0 <= Some(2) {
                -8
            } else {
                -4 * i32::from(!theirs.kind.eq_ignore_ascii_case("humanoid"))
            };
            ("Bluff", if own.has_feat(Feat::DirtyFighting) { Cost::Move } else { Cost::Standard }, penalty)
        }
        Social::FeignHarmless => ("Bluff", Cost::Full, 5 * i32::from(sizes < 0)),
        Social::Demoralize => ("Intimidate", Cost::Standard, 4 * sizes.signum()),
        Social::Challenge => ("Intimidate", Cost::Full, 4 * sizes.signum()),
        Social::Request => ("Diplomacy", Cost::Standard, if battle.are_allies(who, target) { 5 } else { -10 }),
        Social::Truce => ("Diplomacy", Cost::Full, -10),
    };
    let distance = battle.body(who).distance(battle.body(target));
    battle.forbid(Waiver::Rule, skill == "Intimidate" && distance > EARSHOT, || {
        format!("{} is {distance} away, and the most is {EARSHOT}", battle.name(target))
    })?;
    let resistance = match skill {
        "Diplomacy" => theirs.skill(skill).unwrap_or(theirs.cha.modifier()),
        _ => theirs
            .skill("sense-motive")
            .unwrap_or(theirs.wis.modifier() + i32::from(theirs.level) * i32::from(kind == Social::Feint)),
    };
    actions::take(battle, who, cost, |battle| {
        if matches!(kind, Social::Challenge | Social::Request | Social::Truce) {
            breath::expel(battle, who, breath::WORDS, breath::WORDS)?;
        }
        let check = conditions::check(
            battle,
            who,
            RollKind::Check,
            Ability::Cha,
            own.skill(skill).unwrap_or(own.cha.modifier()),
            10 + resistance,
        );
        let roll = battle.roll(check.plus("circumstance", circumstance).titled(skill));
        battle.emit(who, Fact::Influenced { kind, target, success: roll.passed() });
        if kind != Social::Feint {
            battle.emit(who, Fact::Cue(Cue::SocialTerms(kind)));
        }
        match kind {
            _ if !roll.passed() => {}
            Social::Feint => effects::inflict(battle, target, "feinted", Some(2)),
            Social::Demoralize => {
                let shaken = battle.get::<Effects>(target).0.iter().find(|active| active.effect.name == "shaken");
                // A fear with no end must not be cut short by one that has.
                if let Some(left) = shaken.map_or(Some(0), |active| active.left) {
                    let more = 1 + (roll.total() - 10 - resistance).max(0) as u32 / 5;
                    effects::inflict(battle, target, "shaken", Some(left.saturating_add(more)));
                }
            }
            _ => battle.emit(who, Fact::Cue(Cue::Social(kind))),
        }
        Ok(())
    })
}
