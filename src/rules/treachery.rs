//! One who has been turned against its own side passes for a friend until it attacks them.

use crate::battle::{Battle, Encounter, Fact, Id, Position};

/// Whether `other` was of `who`'s side, and now fights on another.
pub fn is_turned_against(battle: &Battle, other: Id, who: Id) -> bool {
    battle.sheet(other).side == *battle.side(who) && !battle.are_allies(who, other)
}

/// Whether `who` has reason to think `other` a friend.
pub fn takes_for_ally(battle: &Battle, who: Id, other: Id) -> bool {
    battle.are_allies(who, other)
        || (is_turned_against(battle, other, who) && !battle.get::<Encounter>(other).has_betrayed)
}

/// Marks whoever has attacked its own side in this command.
pub(super) fn notice(battle: &mut Battle) {
    let (mut caster, mut traitors) = (None, Vec::new());
    let is_here = |who: Id| battle.find::<Position>(who).is_some();
    for event in battle.events() {
        let (doer, victim) = match event.fact {
            Fact::Attacked { target, .. } | Fact::Maneuvered { target, .. } | Fact::Netted { target, .. } => {
                (Some(event.who), target)
            }
            Fact::Struck { .. } | Fact::Saved { .. } => (caster, event.who),
            Fact::Cast { .. } => {
                caster = Some(event.who);
                continue;
            }
            Fact::TurnBegan | Fact::SegmentBegan(_) => {
                caster = None;
                continue;
            }
            _ => continue,
        };
        traitors
            .extend(doer.filter(|&doer| is_here(doer) && is_here(victim) && is_turned_against(battle, doer, victim)));
    }
    for who in traitors {
        battle.update(who, |encounter: &mut Encounter| encounter.has_betrayed = true);
    }
}
