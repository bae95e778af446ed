//! What water does to each kind of spell.

use super::conditions;
use super::powers::{Unleashed, caster_level};
use crate::battle::{
    Ability, Battle, DamageType, Encounter, Fact, Fate, Feat, Id, Manner, Nature, Power, Refusal, RollKind, Touch,
};

const SONIC_DC: i32 = -2;
const IDENTIFY_DC: i32 = 15;
const UNSEEN_BOLT: i32 = 2;

/// Applies the sonic option, which trades force for reach.
pub(super) fn carry_sound(
    battle: &Battle,
    spell: &mut Unleashed,
    manner: Manner,
    is_underwater: bool,
) -> Result<(), Refusal> {
    if !manner.far && !manner.wide {
        return Ok(());
    }
    if spell.power.damage_type != Some(DamageType::Sonic) || !is_underwater {
        return Err(Refusal::new("only a sonic spell under water can be cast far or wide"));
    }
    if manner.wide && (manner.far || !battle.numbers().sonic_can_widen) {
        return Err(Refusal::new("these rules double a sonic spell's range, or by the book its area instead"));
    }
    // A cone's or a line's range is its length.
    match spell.power.range.as_mut().filter(|_| manner.far) {
        Some(range) => *range = range.saturating_mul(2),
        None => spell.power.size = spell.power.size.map(|size| size.saturating_mul(2).min(Power::LARGEST)),
    }
    (spell.is_muffled, spell.dc) = (true, spell.dc + SONIC_DC);
    Ok(())
}

/// Changes a power for the water, and gives whether anything is left of it.
pub(super) fn survives(battle: &mut Battle, spell: &mut Unleashed, is_spell: bool) -> bool {
    let who = spell.source;
    let fate = match (spell.power.nature, spell.power.damage_type) {
        (Some(Nature::Cloud | Nature::Wind | Nature::Weather), _) => Fate::Smothered,
        (Some(Nature::EvokedCloud), _) => Fate::Fleeting,
        (Some(Nature::Conjured), Some(DamageType::Acid)) => Fate::Diluted,
        (Some(Nature::Mundane), Some(DamageType::Fire)) => Fate::Quenched,
        (None | Some(Nature::Conjured), Some(DamageType::Fire)) if is_spell && boils(battle, spell) => Fate::Steam,
        (None | Some(Nature::Conjured), Some(DamageType::Fire)) => Fate::Quenched,
        (None, Some(DamageType::Cold)) => Fate::IceShards,
        _ if spell.is_muffled => Fate::Muffled,
        _ => return true,
    };
    battle.emit(who, Fact::SpellFate(fate));
    match fate {
        Fate::Smothered | Fate::Diluted | Fate::Quenched => return false,
        Fate::Fleeting => spell.rounds = Some(1),
        // Steam sets nothing alight.
        Fate::Steam => spell.power.effect = None,
        Fate::IceShards => spell.makes_shards = true,
        _ => {}
    }
    true
}

fn boils(battle: &mut Battle, spell: &Unleashed) -> bool {
    let (sheet, dc) =
        (battle.sheet(spell.source), i32::from(battle.numbers().steam_dc) + i32::from(spell.power.level.unwrap_or(0)));
    let check =
        conditions::check(battle, spell.source, RollKind::CasterLevel, Ability::Int, caster_level(sheet) as i32, dc);
    sheet.has_feat(Feat::SteamSpell) || battle.roll(check.with_purpose("for fire under water")).passed()
}

/// A ray of lightning has no flash or crack under water. If this one catches its target unaware, gives the bonus to hit.
pub(super) fn unseen_bolt(battle: &mut Battle, spell: &Unleashed, target: Id) -> Option<i32> {
    let (who, power) = (spell.source, &spell.power);
    if (power.damage_type, power.attack) != (Some(DamageType::Electricity), Some(Touch::Ray)) {
        return None;
    }
    let (by_the_book, sheet) = (battle.numbers().lightning_can_be_identified, battle.sheet(target).clone());
    let is_first = if by_the_book {
        !battle.get::<Encounter>(target).has_met_lightning
    } else {
        !battle.get::<Encounter>(who).has_loosed_lightning
    };
    battle.update(who, |so_far: &mut Encounter| so_far.has_loosed_lightning = true);
    battle.update(target, |so_far: &mut Encounter| so_far.has_met_lightning = true);
    let identifies = |battle: &mut Battle, skill| {
        let dc = IDENTIFY_DC + i32::from(power.level.unwrap_or(0));
        battle
            .roll(conditions::check(battle, target, RollKind::Check, Ability::Int, skill, dc).titled("Spellcraft"))
            .passed()
    };
    if !is_first
        || sheet.has_feat(Feat::Blindsight)
        || sheet.senses.blindsight > 0
        || (by_the_book && sheet.skill("spellcraft").is_some_and(|skill| identifies(battle, skill)))
    {
        return None;
    }
    battle.emit(who, Fact::SpellFate(Fate::UnseenBolt));
    Some(if by_the_book { 0 } else { UNSEEN_BOLT })
}
