//! Casting a spell or using an ability: aiming it, paying for it, and keeping hold of it.

use std::sync::Arc;

use super::defence::Defence;
use super::powers::{Amounts, Unleashed, caster_level, casting_modifier};
use super::three_action::{cards, pips};
use super::{
    actions, aiming, areas, attack, breath, conditions, cover, edit, effects, opportunity, tactics, water_magic,
};
use crate::battle::{
    Ability, Area, Battle, Check, Cost, Cover, Cue, DamageType, Fact, Fate, Grounds, Id, Links, Manner, Place, Power,
    Refusal, Resources, RollKind, Shape, Topic, Touch, Trait, Waiver, did_you_mean, is_same_name,
};
use crate::space::{Body, Cell, Feet, Medium, Template, Volume};

const BREATH_WEAPON_AIR: u32 = 5;
const DEFENSIVE_DC: i32 = 15;

/// A creature's spell, filled out from the library where the sheet gives little more than its name.
pub fn in_full(battle: &Battle, own: &Power) -> Power {
    match battle.library().spell(&own.name) {
        Some(known) if !own.is_spelled_out() => Power {
            level: own.level.or(known.level),
            uses: own.uses,
            dc: own.dc,
            bonus: own.bonus,
            verbal: own.verbal.or(known.verbal),
            ..known.clone()
        },
        known => Power { nature: own.nature.or(known.and_then(|known| known.nature)), ..own.clone() },
    }
}

/// The power, and whether it is a spell. Anyone can cast a ready-made spell, or an improvised one.
fn find(battle: &Battle, who: Id, text: &str) -> Result<(Power, bool), Refusal> {
    if text.starts_with('{') {
        return Ok((edit::power(battle, text)?, true));
    }
    let (sheet, is_named) = (battle.sheet(who), |power: &&Power| is_same_name(&power.name, text));
    let spell = sheet.spells.iter().find(is_named).map(|spell| (in_full(battle, spell), true));
    let ability = || sheet.abilities.iter().find(is_named).map(|ability| (ability.clone(), false));
    spell.or_else(ability).or_else(|| Some((battle.library().spell(text)?.clone(), true))).ok_or_else(|| {
        let known =
            sheet.spells.iter().chain(&sheet.abilities).chain(&battle.library().spells).map(|power| &power.name);
        Refusal::new(format!(
            "{} has no spell or ability called `{text}`{}",
            battle.name(who),
            did_you_mean(text, known)
        ))
    })
}

pub fn uses_left(battle: &Battle, who: Id, power: &Power) -> Option<u8> {
    Some(power.uses?.saturating_sub(battle.get::<Resources>(who).uses_spent.get(&power.name).copied().unwrap_or(0)))
}

/// Where a power is going.
struct Aim {
    creature: Option<Id>,
    body: Body,
    /// Where its area spreads from, and the cells that it fills.
    area: Option<(Cell, Arc<Volume>)>,
    is_underwater: bool,
}

fn is_stopped_by_surface(battle: &Battle, power: &Power) -> bool {
    battle.numbers().surface_stops_every_spell || power.attack.is_some() || power.damage_type == Some(DamageType::Fire)
}

fn aim(battle: &Battle, who: Id, place: &Place, power: &Power) -> Result<Aim, Refusal> {
    let (terrain, own) = (battle.terrain(), battle.body(who));
    let (creature, body) = match place {
        Place::Creature(id) => battle.named(id).map(|target| (Some(target), battle.body(target)))?,
        Place::Cell(cell) if power.area.is_some() && terrain.column(cell.hex).is_some() => (None, Body::single(*cell)),
        Place::Cell(cell) => {
            return Err(Refusal::new(format!(
                "the {} needs a creature, or a cell of the map for an area; not {cell}",
                power.name
            )));
        }
    };
    let (toward, size) = (body.cell - own.cell, Feet(power.size.unwrap_or(0).into()));
    let spreads_from_caster = matches!(power.area, Some(Shape::Cone | Shape::Line));
    if spreads_from_caster && body.cell == own.cell {
        return Err(Refusal::new("a cone or a line needs a direction"));
    }
    if !spreads_from_caster {
        let (distance, range) = (own.distance(body), power.range.map_or(Feet::DEEPEST, |feet| Feet(feet.into())));
        let range = if range == Feet::CELL { range.max(battle.reach(who)) } else { range };
        battle.forbid(Waiver::Rule, distance > range, || {
            format!("that is {distance} away, and the {} reaches {range}", power.name)
        })?;
        battle.forbid(Waiver::Rule, !terrain.has_line(own, body), || "there is no line of effect".into())?;
        let is_parted = is_stopped_by_surface(battle, power) && cover::from_surface(battle, own, body) == Cover::Total;
        battle.forbid(Waiver::Rule, is_parted, || "the surface is total cover against that".into())?;
    }
    let origin = if spreads_from_caster { own.cell } else { body.cell };
    // From the surface itself, an area takes the side that it is aimed at, or else the caster's.
    let sides = [origin, body.cell, own.cell].map(|cell| terrain.medium(cell));
    let side = sides.into_iter().find(|&medium| medium != Medium::Surface).unwrap_or(Medium::Air);
    let template = power.area.map(|shape| match shape {
        Shape::Burst => Template::Burst { radius: size },
        Shape::Cone => {
            Template::Cone { toward, length: size, cos_squared: battle.numbers().cone_degrees.cos_squared() }
        }
        Shape::Line => Template::Line { toward, length: size },
        Shape::Cylinder => {
            Template::Cylinder { radius: size, height: power.height.map_or(size, |feet| Feet(feet.into())) }
        }
    });
    let is_filled = |&cell: &Cell| {
        let is_on_its_side =
            !is_stopped_by_surface(battle, power) || [side, Medium::Surface].contains(&terrain.medium(cell));
        terrain.is_open(cell) && is_on_its_side && terrain.line(origin, cell).is_clear()
    };
    let area =
        template.map(|template| (origin, Arc::new(template.cells(origin).into_iter().filter(is_filled).collect())));
    Ok(Aim { creature, body, area, is_underwater: side == Medium::Water })
}

pub(super) fn cast(battle: &mut Battle, who: Id, place: &Place, text: &str, manner: Manner) -> Result<(), Refusal> {
    let (power, is_spell) = find(battle, who, text)?;
    battle.forbid(Waiver::Rule, uses_left(battle, who, &power) == Some(0), || {
        format!("{} has 0 uses of {} left", battle.name(who), power.name)
    })?;
    let mut spell = Unleashed::by(battle, who, &power);
    water_magic::carry_sound(
        battle,
        &mut spell,
        manner,
        battle.terrain().immersion(battle.body(who)) == Medium::Water,
    )?;
    let aim = aim(battle, who, place, &spell.power)?;
    let (is_holding, is_quick) =
        (breath::is_holding(battle, who), matches!(power.time, Cost::Free | Cost::Swift | Cost::Immediate));
    let air = match power.verbal.unwrap_or(is_spell) {
        _ if power.breath => BREATH_WEAPON_AIR,
        true if is_quick => 1,
        true => breath::WORDS,
        false => 0,
    };
    actions::take(battle, who, power.time, |battle| {
        breath::expel(battle, who, air, air)?;
        if power.uses.is_some() {
            battle.update(who, |resources: &mut Resources| {
                let spent = resources.uses_spent.entry(power.name.clone()).or_default();
                *spent = spent.saturating_add(1);
            });
        }
        if is_spell && battle.get::<Links>(who).held_by.is_some() {
            battle.emit(who, Fact::Cue(Cue::Somatic));
        }
        let is_defensive = is_spell && !is_quick && (manner.defensively || chooses_defence(battle, who, &power));
        if is_spell && !keeps_hold(battle, who, &power, is_defensive, !is_quick, is_holding) {
            return Ok(());
        }
        if !aim.is_underwater || water_magic::survives(battle, &mut spell, is_spell) {
            let area = aim.area.as_ref().map(|(_, volume)| volume.clone());
            battle.emit(
                who,
                Fact::Cast {
                    name: power.name.clone(),
                    is_spell,
                    target: aim.creature.filter(|_| area.is_none()),
                    area,
                },
            );
            release(battle, &spell, &aim)?;
            spell.tell_note(battle, who);
        }
        Ok(())
    })
}

/// It is asked only where the spell would provoke.
fn chooses_defence(battle: &mut Battle, who: Id, spell: &Power) -> bool {
    let Some(foe) = opportunity::known_threat(battle, who) else { return false };
    let risk = concentration(battle, who, defensive_dc(spell));
    battle.choose(who, Topic::DefensiveCasting, Some(foe), Some(Grounds::Risk(risk)), false)
}

fn defensive_dc(spell: &Power) -> i32 {
    DEFENSIVE_DC + 2 * i32::from(spell.level.unwrap_or(0))
}

fn concentration(battle: &Battle, who: Id, dc: i32) -> Check {
    let sheet = battle.sheet(who);
    let bonus = sheet.concentration.map_or(caster_level(sheet) as i32 + casting_modifier(sheet), i32::from);
    conditions::check(battle, who, RollKind::Concentration, Ability::Int, bonus, dc)
}

/// Makes each concentration check that the casting calls for, and gives whether the spell survives them.
fn keeps_hold(
    battle: &mut Battle,
    who: Id,
    spell: &Power,
    is_defensive: bool,
    provokes: bool,
    is_holding: bool,
) -> bool {
    let level = i32::from(spell.level.unwrap_or(0));
    let Some(damage) = (if provokes && !is_defensive { opportunity::provoke(battle, who, "casting") } else { Some(0) })
    else {
        return false;
    };
    let breath_dc = i32::from(battle.numbers().breath_concentration_dc);
    let dcs = [
        is_defensive.then_some((defensive_dc(spell), "to cast defensively")),
        (damage > 0).then_some((10 + damage + level, "to cast while hurt")),
        battle
            .get::<Links>(who)
            .held_by
            .map(|holder| (10 + i32::from(battle.sheet(holder).cmb) + level, "to cast while held")),
        (is_holding && breath_dc > 0).then_some((breath_dc + level, "to cast while holding breath")),
    ];
    dcs.into_iter().flatten().all(|(dc, purpose)| {
        let check = concentration(battle, who, dc);
        let holds = battle.roll(check.with_purpose(purpose)).passed();
        battle.emit(who, Fact::SpellFate(if holds { Fate::ConcentrationHeld } else { Fate::ConcentrationLost }));
        if !holds && battle.numbers().story_cues {
            battle.emit(who, Fact::Cue(Cue::WildMagic));
        }
        holds
    })
}

fn release(battle: &mut Battle, spell: &Unleashed, aim: &Aim) -> Result<(), Refusal> {
    let (who, power) = (spell.source, &spell.power);
    if (power.damage.is_some() || power.save.is_some()) && power.attack.is_none() {
        effects::end_with_trait(battle, who, Trait::EndsOnAttack);
    }
    match (&aim.area, aim.creature, power.attack) {
        (Some((origin, volume)), ..) => {
            let spares_caster = matches!(power.area, Some(Shape::Cone | Shape::Line));
            let caught: Vec<_> = battle
                .bodies()
                .filter(|&(other, body)| volume.touches(body) && !(spares_caster && other == who))
                .collect();
            let amounts = if caught.is_empty() { Amounts::default() } else { spell.roll(battle, who, 1) };
            for (target, body) in caught {
                spell.land(battle, target, amounts, cover::between(battle, Body::single(*origin), body));
            }
            if power.lasts {
                let lingers = power.damage.is_some() || power.effect.is_some();
                let lingering = || {
                    Power {
                        dc: Some(spell.dc.clamp(0, 255) as u8),
                        dice_per_level: None,
                        note: String::new(),
                        ..power.clone()
                    }
                    .into()
                };
                let (name, volume, left) = (power.name.clone(), volume.clone(), spell.rounds);
                areas::add(
                    battle,
                    Area {
                        name,
                        volume,
                        conceals: power.conceals,
                        power: lingers.then(lingering),
                        maker: who,
                        left,
                        ..Area::default()
                    },
                );
            }
        }
        (None, Some(target), Some(touch)) if target != who => touch_attack(battle, spell, target, touch, aim)?,
        (None, Some(target), _) => {
            let amounts = spell.roll(battle, target, 1);
            spell.land(battle, target, amounts, Cover::None);
        }
        (None, None, _) => {}
    }
    Ok(())
}

/// Water does not slow a ray.
fn touch_attack(battle: &mut Battle, spell: &Unleashed, target: Id, touch: Touch, aim: &Aim) -> Result<(), Refusal> {
    let (who, power, is_melee) = (spell.source, &spell.power, touch == Touch::Touch);
    tactics::commit_to_stance(battle, who)?;
    let unseen = aim.is_underwater.then(|| water_magic::unseen_bolt(battle, spell, target)).flatten();
    let (sheet, ability) = (battle.sheet(who), if is_melee { Ability::Str } else { Ability::Dex });
    let bonus = power.bonus.map_or(i32::from(sheet.bab) + sheet.score(ability).modifier(), i32::from);
    let check =
        conditions::check(battle, who, RollKind::Attack, ability, bonus, 0).plus("unseen bolt", unseen.unwrap_or(0));
    let check = aiming::confront(battle, check, target, Defence::Touch, is_melee, unseen.is_some());
    let reach = if is_melee { battle.reach(who) } else { battle.body(who).distance(aim.body) };
    let check = aiming::take_aim(battle, check, target, (&power.name, reach), false)?;
    let check = check.plus("later attack", pips::count_attack(battle, who));
    match aiming::roll_to_hit(battle, check, target, 20) {
        Ok((critical, natural)) if cards::are_drawn(battle, critical) => {
            let spell = Unleashed { power: cards::maximised_if(true, power), ..spell.clone() };
            let amounts = spell.roll(battle, target, 1);
            spell.land(battle, target, amounts, Cover::None);
            cards::draw(battle, who, 2, natural);
        }
        Ok((critical, _)) => {
            let amounts = spell.roll(battle, target, 1 + u32::from(critical));
            spell.land(battle, target, amounts, Cover::None);
        }
        Err(outcome) => {
            battle.emit(who, Fact::Attacked { target, weapon: power.name.clone(), is_ranged: !is_melee, outcome });
        }
    }
    attack::aftermath(battle, who, target);
    Ok(())
}
