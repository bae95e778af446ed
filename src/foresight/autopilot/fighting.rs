//! How autopilot does harm: blows, missiles, spells and grapples.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Pilot, is_combatant, is_fleeing};
use crate::battle::{Attack, Command, Cover, Dice, Fact, Id, Outcome, Power, RollKind, Shape, Trigger, Turn};
use crate::foresight::powers::Use;
use crate::foresight::trying::{checks_by, imagine, odds, odds_of_success};
use crate::foresight::way::needs_air;
use crate::rules::treachery::takes_for_ally;
use crate::rules::{actions, attack, breath, conditions, cover, route};
use crate::space::Feet;

/// What is left of the worth of a blow that is more than a turn away, and of a shot that provokes.
const DISTANT: f64 = 0.3;
const PROVOKING: f64 = 0.5;
/// The least chance of escaping a grapple that is worth a turn: with air to spare, and without.
const FAIR_ESCAPE: f64 = 0.4;
const DESPERATE_ESCAPE: f64 = 0.1;
/// A power with a note and no limit of uses is taken to need so many rounds to come back.
const RECHARGE: u32 = 3;

impl Pilot<'_> {
    /// Its longest in melee. A swarm has only its aura.
    pub(super) fn reach(&self) -> Feet {
        let (battle, sheet) = (&*self.battle, self.battle.sheet(self.who));
        let weapons = sheet.attacks.iter().filter(|weapon| weapon.is_melee());
        let auras = sheet.abilities.iter().filter(|power| power.when == Trigger::Aura && power.damage.is_some());
        let longest = weapons.map(|weapon| attack::reach(battle, self.who, weapon)).max();
        longest
            .or_else(|| auras.filter_map(|aura| aura.range).max().map(|feet| Feet(feet.into())))
            .unwrap_or_else(|| sheet.reach())
    }

    fn distance_to(&self, other: Id) -> Feet {
        self.battle.body(self.who).distance(self.battle.body(other))
    }

    /// Of these attacks the melee ones, the most promising first.
    fn melee<'w>(&self, attacks: &'w [Attack], target: Id) -> Vec<&'w Attack> {
        let mut weapons: Vec<&Attack> = attacks.iter().filter(|weapon| weapon.is_melee()).collect();
        weapons.sort_by_cached_key(|weapon| {
            let Dice { count, sides, plus } = weapon.damage;
            let twice_the_mean = (count * (sides + 1)) as i32 + 2 * plus;
            let is_halved = attack::is_halved(self.battle, self.who, Some(target), weapon);
            Reverse((twice_the_mean >> u32::from(is_halved)) + i32::from(weapon.bonus) / 2)
        });
        weapons
    }

    fn attacking(&self, target: Id, weapon: &Attack) -> Option<Command> {
        self.order("attack", format!("{} \"{}\"", self.battle.sheet(target).id, weapon.name))
    }

    /// There is at least one foe, and the first is the target.
    pub(super) fn fight(&mut self, foes: &[Id]) -> bool {
        let (target, reach, sheet) = (foes[0], self.reach(), Arc::clone(self.battle.sheet(self.who)));
        let weapon = self.melee(&sheet.attacks, target).first().copied();
        let shot = self.best_shot(foes);
        if let Some((worth, command)) = &shot
            && *worth > weapon.map_or(0.0, |weapon| self.worth_of_closing(target, weapon))
        {
            return self.shoot(command.clone());
        }
        let (own, theirs) = (self.battle.body(self.who), self.battle.body(target));
        let is_engaged = own.distance(theirs) <= reach && cover::between(self.battle, own, theirs) != Cover::Total;
        (is_engaged && self.step_to_flank(target, reach))
            || self.strike(foes)
            || (!is_engaged && self.close_with(target, reach, weapon.map(|weapon| weapon.name.as_str())))
            || shot.is_some_and(|(_, command)| self.shoot(command))
    }

    /// One more blow. Blow after blow makes a full attack, which can turn to another foe when one falls.
    pub(super) fn strike(&mut self, foes: &[Id]) -> bool {
        let (Some(&first), sheet) = (foes.first(), Arc::clone(self.battle.sheet(self.who))) else { return false };
        let mut blows: Vec<Command> = Vec::new();
        for weapon in self.melee(&sheet.attacks, first) {
            let reach = attack::reach(self.battle, self.who, weapon);
            let target = foes.iter().find(|&&foe| self.distance_to(foe) <= reach);
            blows.extend(target.and_then(|&target| self.attacking(target, weapon)));
        }
        // The rules may know of a weapon that the sheet does not list.
        if sheet.attacks.is_empty() && self.distance_to(first) <= sheet.reach() {
            blows.extend(self.order("attack", self.id_of(first)));
        }
        let struck = blows.into_iter().any(|blow| self.carry_out(blow));
        self.has_struck |= struck;
        struck
    }

    fn shoot(&mut self, command: Command) -> bool {
        let shot = self.carry_out(command);
        self.stays |= shot;
        self.has_struck |= shot;
        shot
    }

    fn best_shot(&mut self, foes: &[Id]) -> Option<(f64, Command)> {
        let (battle, who) = (&*self.battle, self.who);
        let is_in_range =
            |weapon: &&Attack| !weapon.is_melee() && self.distance_to(foes[0]) <= attack::reach(battle, who, weapon);
        let missiles = battle.sheet(who).attacks.iter().filter(is_in_range);
        let mut shots: Vec<Command> = missiles.filter_map(|weapon| self.attacking(foes[0], weapon)).collect();
        // Words cost air.
        let powers =
            if self.air.is_short() && !self.air.cells.is_empty() { Vec::new() } else { self.powers_for(Use::Harm) };
        for power in powers.iter().filter(|power| self.has_recharged(power)) {
            let targets = foes.iter().take(if power.area.is_some() { 2 } else { 1 });
            let targets = targets.filter(|&&target| !self.bursts_on_an_ally(power, target));
            shots.extend(targets.filter_map(|&target| self.casting(power, target, foes)));
        }
        let weighed = shots.into_iter().filter_map(|shot| Some((self.worth(&shot, foes)?, shot)));
        weighed.filter(|(worth, _)| *worth > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn has_recharged(&self, power: &Power) -> bool {
        power.uses.is_some()
            || power.note.is_empty()
            || self.battle.fight().is_some_and(|fight| fight.round % RECHARGE == 1)
    }

    /// A rehearsal would show it too, but a burst is slow to rehearse.
    fn bursts_on_an_ally(&self, power: &Power, target: Id) -> bool {
        let (battle, radius) = (&*self.battle, Feet(power.size.unwrap_or(0).into()));
        power.area == Some(Shape::Burst)
            && battle.bodies().any(|(other, body)| {
                takes_for_ally(battle, self.who, other)
                    && !conditions::is_dead(battle, other)
                    && body.distance(battle.body(target)) <= radius
            })
    }

    /// About the damage to expect on the foes that it knows of. `None` if it is refused, or hurts a friend.
    fn worth(&mut self, command: &Command, foes: &[Id]) -> Option<f64> {
        let who = self.who;
        let events = imagine(self.battle, who, command)?;
        let (mut total, mut share) = (0.0, odds_of_success(who, &events));
        for event in &events {
            let (victim, amount) = match event.fact {
                Fact::Attacked { target, outcome: Outcome::Hit { damage, .. }, .. } if event.who == who => {
                    (target, damage)
                }
                Fact::Struck { amount, .. } => (event.who, amount),
                Fact::TookOpportunity { .. } => {
                    share *= PROVOKING;
                    continue;
                }
                _ => continue,
            };
            if takes_for_ally(self.battle, who, victim) || !is_combatant(self.battle, victim) {
                return None;
            }
            if foes.contains(&victim) {
                let saves = checks_by(victim, &events).find(|check| check.kind == RollKind::Save).map_or(0.0, odds);
                total += f64::from(amount) * (1.0 - saves / 2.0);
            }
        }
        Some(total * share)
    }

    fn worth_of_closing(&mut self, target: Id, weapon: &Attack) -> f64 {
        let Some(blow) = self.attacking(target, weapon) else { return 0.0 };
        let moves = if self.stays { 0 } else { actions::left(self.battle, self.who).saturating_sub(1) };
        let range = route::open_water_range(self.battle, self.who, moves.into());
        let is_near = self.distance_to(target).0 <= attack::reach(self.battle, self.who, weapon).0 + range.0;
        let worth = self.worth(&Command::Anyway(blow.into()), &[target]).unwrap_or(0.0) * f64::from(weapon.count);
        if is_near { worth } else { worth * DISTANT }
    }

    /// One that can breathe down there drags one that cannot as deep as it goes, and then squeezes.
    pub(super) fn keep_hold(&mut self, held: Id) -> bool {
        let (battle, who, id) = (&*self.battle, self.who, self.id_of(held));
        let is_over = conditions::is_unconscious(battle, held) || battle.are_allies(who, held);
        if is_over || is_fleeing(battle, who) || self.air.is_time_to_go(true) {
            return self.send("release", "");
        }
        let (is_due, drowns_it) =
            (!battle.get::<Turn>(who).has_held, needs_air(battle, held) && !needs_air(battle, who));
        is_due
            && ((drowns_it && self.send("grapple", format!("{id} down")))
                || self.send("grapple", format!("{id} damage")))
    }

    /// It tries to escape if the odds are good enough for its air, and otherwise fights its holder.
    pub(super) fn struggle(&mut self, holder: Id) -> bool {
        let who = self.who;
        let is_desperate = breath::is_holding(self.battle, who) && self.air.is_short();
        let escape = self.order("escape", "").and_then(|escape| imagine(self.battle, who, &escape));
        let chance = escape.map_or(0.0, |events| odds_of_success(who, &events));
        let is_worth_it = chance >= if is_desperate { DESPERATE_ESCAPE } else { FAIR_ESCAPE };
        (!is_worth_it && self.strike(&[holder])) || self.send("escape", "")
    }
}
