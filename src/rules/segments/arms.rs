//! A creature's weapons: how soon each lands, how far it reaches, and its roll to hit.

use super::{declaration, played};
use crate::battle::{
    Ability, Attack, AttackKind, Battle, Check, Handling, Id, Intent, Position, Refusal, Size, Turn, Waiver, Weapon,
    did_you_mean, is_same_name,
};
use crate::rules::{attack, conditions, gear, thac0};
use crate::space::{Body, Feet};

/// The speed of an attack that is not in the table, for each size from Fine up.
const NATURAL_SPEEDS: [u8; 9] = [0, 0, 0, 3, 3, 6, 9, 12, 12];

/// A row of the table, or one of a creature's own attacks made into one.
#[derive(Clone, Debug, PartialEq)]
pub struct Armed {
    pub row: Weapon,
    pub attack: Attack,
    /// Its numbers are a stat block's totals, so no ability adds to them.
    is_total: bool,
}

impl Armed {
    fn from_table(row: &Weapon) -> Self {
        let kind = match row.handling {
            Handling::Thrust | Handling::Barbed => AttackKind::Melee,
            Handling::Thrown | Handling::Net => AttackKind::Thrown,
            Handling::Shot => AttackKind::Projectile,
        };
        Self { row: row.clone(), attack: Attack { kind, ..Attack::plain(row.name.clone()) }, is_total: false }
    }

    fn from_sheet(attack: &Attack, size: Size) -> Self {
        let row = Weapon {
            name: attack.name.clone(),
            handling: if attack.is_melee() { Handling::Thrust } else { Handling::Shot },
            speed: NATURAL_SPEEDS[size as usize],
            damage: attack.damage,
            large: attack.damage,
            ranges: [1, 2, 3].map(|bands: u16| attack.range.unwrap_or(10).saturating_mul(bands)),
        };
        Self { row, attack: attack.clone(), is_total: true }
    }

    /// Its name in commands, which tells a thrown spear from a thrust one.
    pub fn label(&self) -> String {
        let name = &self.row.name;
        if self.row.handling == Handling::Thrown { format!("thrown {name}") } else { name.clone() }
    }

    pub fn reach(&self, battle: &Battle, who: Id) -> Feet {
        match self.row.handling {
            Handling::Thrust | Handling::Barbed => attack::reach(battle, who, &self.attack),
            Handling::Thrown | Handling::Shot => Feet(self.row.ranges[2].into()),
            Handling::Net => Feet(conditions::score(battle, who, Ability::Str).unwrap_or(0)),
        }
    }

    /// The segment on which it would land if it were declared now.
    pub fn segment(&self, battle: &Battle, who: Id) -> u8 {
        let (sheet, numbers) = (battle.sheet(who), battle.numbers());
        let face = battle.get::<Turn>(who).initiative;
        let luck = face.map_or(0, |face| i32::from(numbers.initiative_modifiers[face.clamp(1, 6) as usize - 1]));
        let is_readied = self.row.handling == Handling::Thrown && sheet.thrower_ready;
        let speed = i32::from(self.row.speed) - i32::from(numbers.thrower_segments) * i32::from(is_readied);
        let soonest = i32::from(played(battle).unwrap_or(0)) + 1;
        (speed - i32::from(sheet.dex_mod) + luck).clamp(soonest, i32::from(u8::MAX)) as u8
    }

    /// It has been dropped, or is stuck in someone.
    pub fn is_lost(&self, battle: &Battle, who: Id) -> bool {
        gear::has_dropped(battle, who, &self.attack) || declaration(battle, who).stuck.contains(&self.row.name)
    }

    /// What Strength adds to hit, and to damage.
    pub(super) fn strength(&self, battle: &Battle, who: Id) -> [i32; 2] {
        let applies = !self.is_total && !matches!(self.row.handling, Handling::Shot | Handling::Net);
        match conditions::score(battle, who, Ability::Str).filter(|_| applies) {
            None | Some(8..=15) => [0, 0],
            Some(..=3) => [-3, -1],
            Some(4 | 5) => [-2, -1],
            Some(6 | 7) => [-1, 0],
            Some(16) => [0, 1],
            Some(17) => [1, 1],
            Some(18) => [1, 2],
            Some(_) => [3, 7],
        }
    }

    pub(super) fn aim(&self, battle: &Battle, who: Id, target: Id) -> Result<Check, Refusal> {
        let check = thac0::aim(battle, who, target, &self.attack, self.reach(battle, who))?;
        let check = check.plus("Strength", self.strength(battle, who)[0]);
        if !matches!(self.row.handling, Handling::Thrown | Handling::Shot) {
            return Ok(check);
        }
        let Feet(distance) = battle.body(who).distance(battle.body(target));
        let band = self.row.ranges.iter().position(|&range| distance <= i32::from(range)).unwrap_or(2);
        Ok(check
            .plus("Dex", i32::from(battle.sheet(who).dex_mod) * i32::from(!self.is_total))
            .plus("range", -i32::from(battle.numbers().range_penalties[band])))
    }
}

/// Every way that it has to attack, lost weapons included.
pub fn of(battle: &Battle, who: Id) -> Vec<Armed> {
    let sheet = battle.sheet(who);
    let mut all = Vec::new();
    for name in &sheet.weapons {
        all.extend(battle.numbers().weapons.iter().filter(|row| is_same_name(&row.name, name)).map(Armed::from_table));
    }
    all.extend(sheet.attacks.iter().map(|attack| Armed::from_sheet(attack, sheet.size)));
    // A player who keeps their own sheet need not have listed a weapon.
    if all.is_empty() && sheet.is_trusted() {
        all.push(Armed::from_sheet(&Attack::plain("weapon".into()), sheet.size));
    }
    all
}

pub(super) fn labelled(battle: &Battle, who: Id, label: &str) -> Option<Armed> {
    of(battle, who).into_iter().find(|armed| armed.label() == label)
}

/// Where its declared move would leave it.
fn at_journeys_end(battle: &Battle, who: Id) -> Body {
    let body = battle.body(who);
    declaration(battle, who).course.map_or(body, |course| body.at(course.to))
}

/// Of those with this name, or of all: one that will reach from where it is going, and if it can, a thrust.
pub(super) fn choose(battle: &Battle, who: Id, target: Id, name: Option<&str>) -> Result<Armed, Refusal> {
    let (all, owner) = (of(battle, who), battle.name(who));
    let distance = at_journeys_end(battle, who).distance(battle.body(target));
    let is_meant = |armed: &&Armed| {
        name.is_none_or(|name| is_same_name(&armed.row.name, name) || is_same_name(&armed.label(), name))
    };
    let best = all.iter().filter(is_meant).min_by_key(|armed| {
        (armed.is_lost(battle, who), armed.reach(battle, who) < distance, !armed.attack.is_melee())
    });
    let armed = best.ok_or_else(|| match name {
        Some(name) => {
            format!("{owner} has no weapon called `{name}`{}", did_you_mean(name, all.iter().map(Armed::label)))
        }
        None => format!("{owner} has no attacks"),
    })?;
    battle.forbid(Waiver::Rule, armed.is_lost(battle, who), || format!("{owner} has lost the {}", armed.row.name))?;
    Ok(armed.clone())
}

/// The attack that it has declared, while its target is on the board.
fn declared_attack(battle: &Battle, who: Id) -> Option<(Id, Armed)> {
    let Intent::Attack { target, weapon } = declaration(battle, who).action?.intent else { return None };
    battle.find::<Position>(target)?;
    Some((target, labelled(battle, who, &weapon)?))
}

/// The roll to hit of the attack that it has declared, were that to land with everyone where they are now.
pub fn prospect(battle: &Battle, who: Id) -> Option<Result<Check, Refusal>> {
    let (target, armed) = declared_attack(battle, who)?;
    Some(armed.aim(battle, who, target))
}

/// The distance to the target of its declared attack, if that is out of reach both before and after their declared moves.
pub fn out_of_reach(battle: &Battle, who: Id) -> Option<Feet> {
    let (target, armed) = declared_attack(battle, who)?;
    let places = |id: Id| [battle.body(id), at_journeys_end(battle, id)];
    let nearest = places(who).into_iter().flat_map(|own| places(target).map(|theirs| own.distance(theirs))).min()?;
    (nearest > armed.reach(battle, who)).then_some(nearest)
}
