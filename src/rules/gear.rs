//! Things: dropping and taking them, shedding weight, and potions.

use std::sync::Arc;

use super::{actions, defence, effects, hand, opportunity, settle};
use crate::battle::{
    Armor, Attack, Battle, Buoyancy, Burden, Cost, Cue, Emblem, Fact, Id, Load, Refusal, Resources, Score, Sheet, Size,
    Stats, Trait, Waiver, is_same_name,
};
use crate::space::Medium;

/// Rounds to get out of armor: a minute, or three for heavy.
const UNBUCKLING: [u8; 2] = [10, 30];
const SECONDS_TO_CORRODE: u64 = 3_600;

fn is_submerged(battle: &Battle, who: Id) -> bool {
    battle.terrain().immersion(battle.body(who)) == Medium::Water
}

fn dropped(name: &str) -> String {
    format!("dropped {name}")
}

pub(super) fn has_dropped(battle: &Battle, who: Id, weapon: &Attack) -> bool {
    battle
        .effects(who)
        .any(|effect| effect.name.strip_prefix("dropped ").is_some_and(|name| is_same_name(name, &weapon.name)))
}

/// Puts a thing on the board to drift. If it is one of the creature's weapons, that is lost until taken up.
pub(super) fn let_fall(battle: &mut Battle, who: Id, name: &str, buoyancy: Option<Buoyancy>) {
    let owner = battle.sheet(who).clone();
    let is_weapon =
        owner.attacks.iter().map(|weapon| &weapon.name).chain(&owner.weapons).any(|weapon| is_same_name(weapon, name));
    if is_weapon {
        effects::inflict(battle, who, &dropped(name), None);
    }
    let thing = Sheet {
        id: hand::unused_id(battle, "thing"),
        name: name.chars().take(60).collect(),
        public_name: (is_weapon && owner.is_disguised()).then(|| Sheet::UNKNOWN_WEAPON.into()),
        side: String::from("neutral").into(),
        kind: Sheet::OBJECT.into(),
        emblem: Some(Emblem::Sack),
        size: Size::Tiny,
        con: Score(None),
        at: battle.body(who).cell,
        hidden: owner.hidden || defence::invisibility(battle, who) >= defence::UNSEEN,
        initiative: Some(i16::MIN),
        buoyancy,
        ..Sheet::default()
    };
    // With no room for one more on the board, the thing is simply lost.
    let _ = hand::add(battle, thing);
}

pub(super) fn drop_object(battle: &mut Battle, who: Id, name: &str, buoyancy: Option<Buoyancy>) -> Result<(), Refusal> {
    if battle.is(who, &dropped(name)) {
        return Err(Refusal::new(format!("{} has dropped the {name} already", battle.name(who))));
    }
    let_fall(battle, who, name, buoyancy);
    Ok(())
}

pub(super) fn take(battle: &mut Battle, who: Id, thing: Id) -> Result<(), Refusal> {
    let (name, distance) = (battle.sheet(thing).name().to_owned(), battle.body(who).distance(battle.body(thing)));
    if !battle.sheet(thing).is_object() {
        return Err(Refusal::new(format!("{} is not a thing: carry it instead", battle.name(thing))));
    }
    battle.forbid(Waiver::Rule, distance > battle.reach(who), || format!("the {name} is {distance} away"))?;
    actions::take(battle, who, Cost::Move, |battle| {
        if opportunity::provoke(battle, who, "picking something up").is_some() {
            battle.emit(who, Fact::TookUp { target: thing });
            hand::remove(battle, thing);
            effects::end(battle, who, &dropped(&name));
        }
        Ok(())
    })
}

/// A load goes one step lighter for a move action. Armor takes many whole turns, or no time between fights.
pub(super) fn shed(battle: &mut Battle, who: Id, burden: Burden) -> Result<(), Refusal> {
    let sheet = Sheet::clone(battle.sheet(who));
    let (cost, lighter) = match burden {
        Burden::Load if sheet.load != Load::Light => (
            Cost::Move,
            Sheet { load: if sheet.load == Load::Heavy { Load::Medium } else { Load::Light }, ..sheet.clone() },
        ),
        Burden::Armor if sheet.armor != Armor::None => (Cost::Full, Sheet { armor: Armor::None, ..sheet.clone() }),
        _ => return Err(Refusal::new(format!("{} has no {burden} to shed", battle.name(who)))),
    };
    actions::take(battle, who, cost, |battle| {
        let done = battle.get::<Resources>(who).unbuckling + 1;
        let rounds_to_go = UNBUCKLING[usize::from(sheet.armor == Armor::Heavy)].saturating_sub(done);
        if burden == Burden::Armor && battle.fight().is_some() && rounds_to_go > 0 {
            battle.update(who, |resources: &mut Resources| resources.unbuckling = done);
            battle.emit(who, Fact::Unbuckled { rounds_to_go });
            return Ok(());
        }
        battle.set(who, Stats(Arc::new(lighter)));
        battle.emit(who, Fact::Shed(burden));
        if burden == Burden::Armor {
            battle.update(who, |resources: &mut Resources| resources.unbuckling = 0);
            battle.emit(who, Fact::Cue(Cue::ArmorOff));
        }
        settle(battle, who);
        Ok(())
    })
}

pub(super) fn drink(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    let is_sealed = is_submerged(battle, who) && !battle.has(who, Trait::DrinksUnderwater);
    battle.forbid(Waiver::Rule, is_sealed, || {
        "a potion will not pour under water: it takes a potion sponge or a bubble of air".into()
    })?;
    actions::take(battle, who, Cost::Standard, |battle| {
        if opportunity::provoke(battle, who, "drinking a potion").is_some() {
            battle.emit(who, Fact::Acted("drinks a potion".into()));
            battle.emit(who, Fact::Cue(Cue::Potion));
        }
        Ok(())
    })
}

pub(super) fn fetch(battle: &mut Battle, who: Id) -> Result<(), Refusal> {
    actions::take(battle, who, Cost::Move, |battle| {
        if opportunity::provoke(battle, who, "getting something out").is_some() {
            battle.emit(who, Fact::Acted("gets something out".into()));
            if is_submerged(battle, who) {
                battle.emit(who, Fact::Cue(Cue::BagOfHolding));
            }
        }
        Ok(())
    })
}

/// Reminds the GM of salt water when the dive is an hour old.
pub(super) fn corrode(battle: &mut Battle, who: Id) {
    let [before, after] = [0, 1].map(|more| battle.numbers().seconds(battle.clock().rounds.saturating_add(more)));
    let is_due = (before + 1..=after).contains(&SECONDS_TO_CORRODE) && battle.numbers().story_cues;
    let is_soaked = |&(other, _): &(Id, _)| battle.sheet(other).is_player() && is_submerged(battle, other);
    if is_due && battle.bodies().find(is_soaked).is_some_and(|(first, _)| first == who) {
        battle.emit(who, Fact::Cue(Cue::SaltDamage));
    }
}
