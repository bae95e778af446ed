//! What a spell or ability does to one creature: its save, damage, healing and effect. Also auras and reminders.

use super::conditions::{self, Saved, is_dead, is_helpless};
use super::three_action::conversion;
use super::{actions, cover, defence, effects, revival, vitals};
use crate::battle::{
    Battle, Check, Cover, Cue, DamageType, Dice, EffectKind, Fact, Feat, Id, Power, RollKind, Save, Sheet, Trait,
    Trigger,
};
use crate::space::Feet;

/// How the names begin of the reminders that apply to a creature that cannot act.
const UNBIDDEN: [&str; 2] = ["fast healing", "regenerat"];

pub(super) fn caster_level(sheet: &Sheet) -> u32 {
    sheet.caster_level.map_or(sheet.level.max(1) as u32, u32::from)
}

pub(super) fn casting_modifier(sheet: &Sheet) -> i32 {
    [sheet.int, sheet.wis, sheet.cha].into_iter().map(|score| score.modifier()).max().unwrap_or(0)
}

/// A power with everything that depends on its user worked out, as it is about to land.
#[derive(Clone)]
pub(super) struct Unleashed {
    pub source: Id,
    pub power: Power,
    pub dc: i32,
    pub rounds: Option<u32>,
    /// It deals half its damage.
    pub is_muffled: bool,
    /// Half of its cold is ice, which pierces.
    pub makes_shards: bool,
}

/// What a power's dice came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Amounts {
    damage: i32,
    healing: Option<i32>,
}

impl Unleashed {
    pub fn by(battle: &Battle, source: Id, power: &Power) -> Self {
        let (level, modifier) = if source == Id::SCENE {
            (1, 0)
        } else {
            let (sheet, wounds) = (battle.sheet(source), conditions::wound_penalty(battle, source));
            (caster_level(sheet).saturating_add_signed(wounds).max(1), casting_modifier(sheet))
        };
        let up_to = |most: Option<u8>| most.map(|most| level.min(most.into()));
        let damage = power.damage.map(|dice| dice.times(up_to(power.dice_per_level).unwrap_or(1)));
        let damage = damage.map(|dice| if source == Id::SCENE { battle.numbers().hazard(dice) } else { dice });
        let heals =
            power.heals.map(|dice| Dice { plus: dice.plus + up_to(power.plus_level).unwrap_or(0) as i32, ..dice });
        Self {
            source,
            dc: power.dc.map_or(10 + i32::from(power.level.unwrap_or(0)) + modifier, i32::from),
            rounds: power
                .duration
                .map(|time| time.rounds(battle.numbers()).saturating_mul(if power.per_level { level } else { 1 })),
            power: Power { damage, heals, ..power.clone() },
            is_muffled: false,
            makes_shards: false,
        }
    }

    /// Once, for all whom it catches. The scene's own dice are its victim's hazard.
    pub fn roll(&self, battle: &mut Battle, victim: Id, times: u32) -> Amounts {
        let total = match self.power.damage.map(|dice| dice.times(times)) {
            None => 0,
            Some(dice) if self.source == Id::SCENE || dice.count == 0 => vitals::roll_hazard(battle, victim, dice),
            Some(dice) => battle.roll(Check::new(self.source, RollKind::Damage, dice)).total().max(0),
        };
        let healing = self.power.heals.map(|dice| match dice.count {
            0 => dice.plus,
            _ => battle.roll(Check::new(self.source, RollKind::Damage, dice).titled("Healing")).total(),
        });
        Amounts { damage: if self.is_muffled { total / 2 } else { total }, healing }
    }

    fn save(&self, battle: &mut Battle, target: Id, cover: Cover) -> Saved {
        let Some(save) = self.power.save else { return Saved::No };
        let bonus = if save == Save::Ref { cover::reflex_bonus(cover) } else { 0 };
        let check = conditions::save(battle, target, RollKind::Save, save, self.dc)
            .with_purpose(format!("against {}", self.power.name))
            .plus("cover", bonus)
            .plus("resistance", conversion::save_bonus(battle.sheet(target), self.power.damage_type));
        let saved = conditions::roll_save(battle, check);
        battle.emit(target, Fact::Saved { against: self.power.name.clone(), success: saved <= Saved::Yes });
        if saved == Saved::Disastrously && self.power.effect.is_some() {
            battle.emit(target, Fact::Cue(Cue::NoLaterSaves));
        }
        let evades = save == Save::Ref && battle.sheet(target).has_feat(Feat::Evasion) && !is_helpless(battle, target);
        if saved == Saved::Yes && evades { Saved::Wholly } else { saved }
    }

    pub fn land(&self, battle: &mut Battle, target: Id, Amounts { damage, healing }: Amounts, cover: Cover) {
        let power = &self.power;
        if let Some(amount) = healing {
            if power.revives {
                revival::revive(battle, target, amount.max(0))
            } else {
                vitals::heal(battle, target, amount.max(0))
            }
        }
        if is_dead(battle, target) {
            return;
        }
        let saved = self.save(battle, target, cover);
        let dealt = if saved == Saved::Yes && power.half { damage / 2 } else { damage * saved.times() };
        if dealt > 0 {
            let shards = if self.makes_shards { dealt / 2 } else { 0 };
            let parts =
                [(dealt - shards, power.damage_type.unwrap_or(DamageType::Untyped)), (shards, DamageType::Piercing)];
            let amount =
                parts.into_iter().map(|(amount, kind)| defence::let_through(battle, target, amount, kind, None)).sum();
            vitals::blow(
                battle,
                target,
                amount,
                false,
                (target, Fact::Struck { amount, by: power.name.clone(), absorbed: dealt - amount }),
            );
        }
        if let Some(name) = power.effect.as_ref().filter(|_| saved > Saved::Yes && !is_dead(battle, target)) {
            let rounds = self.rounds.map(|rounds| rounds.saturating_mul(saved.times() as u32));
            effects::grant(
                battle,
                target,
                effects::by_name(battle, name),
                rounds,
                Some(self.source).filter(|&source| source != Id::SCENE),
            );
        }
    }

    pub fn tell_note(&self, battle: &mut Battle, about: Id) {
        if !self.power.note.is_empty() {
            battle.emit(about, Fact::Cue(Cue::Note { name: self.power.name.clone(), text: self.power.note.clone() }));
        }
    }
}

/// A rider, an aura or an area works on one creature, with no roll to hit.
pub(super) fn ride_hit(battle: &mut Battle, source: Id, target: Id, power: &Power) {
    let unleashed = Unleashed::by(battle, source, power);
    let amounts = unleashed.roll(battle, target, 1);
    unleashed.land(battle, target, amounts, Cover::None);
    unleashed.tell_note(battle, target);
}

/// A foe's aura works on whoever starts a turn within it, unless its effect is on them already.
pub(super) fn meet_auras(battle: &mut Battle, who: Id) {
    let body = battle.body(who);
    let mut met = Vec::new();
    for (other, place) in battle.involved().filter(|_| !is_dead(battle, who)) {
        for aura in battle.sheet(other).abilities.iter().filter(|ability| ability.when == Trigger::Aura) {
            let is_within =
                place.distance(body) <= Feet(aura.range.unwrap_or(5).into()) && battle.terrain().has_line(place, body);
            let is_news = aura.effect.as_ref().is_none_or(|effect| !battle.is(who, effect));
            let is_live = !is_dead(battle, other) && !battle.sheet(other).decoy;
            if is_within && is_news && is_live && !battle.are_allies(who, other) {
                met.push((other, aura.clone()));
            }
        }
    }
    met.into_iter().for_each(|(other, aura)| ride_hit(battle, other, who, &aura));
}

/// Tells the GM, as a turn begins, what the board does not do for it.
pub(super) fn remind(battle: &mut Battle, who: Id) {
    if battle.is_batching() || is_dead(battle, who) || battle.sheet(who).decoy {
        return;
    }
    let can_act = actions::per_turn(battle, who) > 0;
    let is_unbidden = |name: &str| UNBIDDEN.iter().any(|start| name.to_lowercase().starts_with(*start));
    let abilities = battle
        .sheet(who)
        .abilities
        .iter()
        .filter(|ability| ability.when == Trigger::Reminder && (can_act || is_unbidden(&ability.name)))
        .map(|ability| (&ability.name, &ability.note));
    let effects = battle
        .effects(who)
        .filter(|effect| effect.kind != EffectKind::Gear && (can_act || !effect.traits.contains(&Trait::Fear)))
        .map(|effect| (&effect.name, &effect.note));
    let notes: Vec<Cue> = abilities
        .chain(effects)
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| Cue::Note { name: name.clone(), text: text.clone() })
        .collect();
    notes.into_iter().for_each(|cue| battle.emit(who, Fact::Cue(cue)));
}
