//! Rolls that the GM calls for: skills, saves, mental checks, treating wounds, poison and disease.

use super::conditions::{self, Saved};
use super::{dives, effects, require_variant, vitals};
use crate::battle::{
    Ability, Battle, Check, Cue, Duration, Fact, Id, Refusal, RollKind, Save, Stat, Subtype, Track, Trait, Waiver,
    parse_word,
};
use crate::space::Medium;

const BLURRED: i32 = -2;
const MURKY: i32 = -4;
const BARE_EYES: i32 = -4;

/// Looking for something, with what the water does to sight.
fn perception(battle: &Battle, who: Id) -> Check {
    let (sheet, body) = (battle.sheet(who), battle.body(who));
    let check = conditions::check(battle, who, RollKind::Check, Ability::Wis, sheet.perception.into(), 0);
    let check = conditions::affected(battle, check, &[Stat::Perception], None);
    if battle.terrain().immersion(body) != Medium::Water {
        return check;
    }
    let is_murky = battle.water().murky || battle.terrain().current_on(body).is_some();
    let is_shielded = sheet.is_sea_born() || sheet.is(Subtype::Amphibious) || battle.has(who, Trait::Goggles);
    check
        .plus("water", if is_murky { MURKY } else { BLURRED })
        .plus("no goggles", if is_shielded { 0 } else { BARE_EYES })
}

fn ability_for(skill: &str) -> Ability {
    match skill {
        "acrobatics" | "disable-device" | "escape-artist" | "fly" | "ride" | "sleight-of-hand" | "stealth" => {
            Ability::Dex
        }
        "heal" | "profession" | "sense-motive" | "survival" => Ability::Wis,
        "bluff" | "diplomacy" | "disguise" | "handle-animal" | "intimidate" | "perform" | "use-magic-device" => {
            Ability::Cha
        }
        _ => Ability::Int,
    }
}

pub(super) fn roll(battle: &mut Battle, who: Id, name: &str, dc: Option<i32>) -> Result<(), Refusal> {
    let sheet = battle.sheet(who).clone();
    let skill = |ability, bonus| conditions::check(battle, who, RollKind::Check, ability, bonus, 0);
    let mental = [("memory", Ability::Int), ("morale", Ability::Wis), ("chat", Ability::Cha)]
        .into_iter()
        .find(|(known, _)| *known == name);
    let check = if let Some((_, ability)) = mental {
        require_variant(battle.numbers().mental_checks, "mental_checks")?;
        conditions::mental_check(
            battle,
            who,
            if name == "morale" { RollKind::Morale } else { RollKind::Check },
            ability,
        )
    } else {
        let check = match (parse_word::<Save>("", name), parse_word::<Ability>("", name), name) {
            (Ok(save), ..) => conditions::save(battle, who, RollKind::Save, save, 0),
            (_, Ok(ability), _) => skill(ability, sheet.score(ability).modifier()),
            (.., "perception") => perception(battle, who),
            (.., "swim") => conditions::affected(battle, skill(Ability::Str, sheet.swim.into()), &[Stat::Swim], None),
            (.., "climb") => skill(Ability::Str, sheet.climb.into()),
            _ => skill(ability_for(name), sheet.skill(name).unwrap_or(sheet.score(ability_for(name)).modifier())),
        };
        Check { target: dc, ..check }
    };
    let roll = battle.roll(check);
    battle.emit(who, Fact::Checked { name: name.into(), success: roll.check.target.map(|_| roll.passed()) });
    match (name, battle.terrain().immersion(battle.body(who))) {
        ("survival", Medium::Water) => battle.emit(who, Fact::Cue(Cue::Tracking)),
        ("perception", Medium::Water) => {
            [Cue::Hearing, Cue::Senses].into_iter().for_each(|cue| battle.emit(who, Fact::Cue(cue)))
        }
        _ => {}
    }
    Ok(())
}

/// Ten minutes and DC 15 heal a point for each level, up to Con. An hour and DC 20 heal twice that.
pub(super) fn treat(battle: &mut Battle, who: Id, patient: Id, deadly: bool) -> Result<(), Refusal> {
    require_variant(battle.numbers().treat_wounds, "treat_wounds")?;
    battle.forbid(Waiver::Rule, battle.is(patient, "treated"), || {
        format!("{} was treated within the hour", battle.name(patient))
    })?;
    let rounds_in = |minutes| Duration::Minutes(minutes).rounds(battle.numbers());
    let ((rounds, dc, times), hour) =
        (if deadly { (rounds_in(60), 20, 2) } else { (rounds_in(10), 15, 1) }, rounds_in(60));
    if !dives::rest_undisturbed(battle, rounds)? {
        return Ok(());
    }
    let (healer, sheet) = (battle.sheet(who), battle.sheet(patient).clone());
    let check = conditions::check(
        battle,
        who,
        RollKind::Check,
        Ability::Wis,
        healer.skill("heal").unwrap_or(healer.wis.modifier()),
        dc,
    );
    let success = battle.roll(check.titled("Heal")).passed();
    battle.emit(who, Fact::Treated { target: patient, success });
    if success {
        vitals::heal(battle, patient, times * i32::from(sheet.level).clamp(0, sheet.con.0.map_or(0, i32::from)));
    }
    effects::inflict(battle, patient, "treated", Some(hour));
    battle.emit(patient, Fact::Cue(Cue::DailyTreatment));
    Ok(())
}

/// A Fortitude save. Each failure is a step along the track, kept as an effect that counts them.
pub(super) fn expose(battle: &mut Battle, who: Id, track: Track, dc: i32) -> Result<(), Refusal> {
    require_variant(battle.numbers().tracks, "tracks")?;
    let save = conditions::save(battle, who, RollKind::Save, Save::Fort, dc).with_purpose(format!("against {track}"));
    let saved = conditions::roll_save(battle, save);
    battle.emit(who, Fact::Saved { against: track.to_string(), success: saved <= Saved::Yes });
    if saved > Saved::Yes {
        let prefix = format!("{track} step ");
        let step = battle
            .effects(who)
            .find_map(|effect| effect.name.strip_prefix(&prefix)?.parse::<u16>().ok())
            .map_or(0, i32::from);
        effects::end(battle, who, &format!("{prefix}{step}"));
        effects::inflict(battle, who, &format!("{prefix}{}", step + saved.times()), None);
        battle.emit(who, Fact::Cue(Cue::Track(track)));
    }
    Ok(())
}
