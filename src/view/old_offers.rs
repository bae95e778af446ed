//! What a creature can be told to do in `segments` and `classic`.

use strum::VariantArray;

use super::offers::Offers;
use super::{Aim, Group, capitalised, spaced};
use crate::battle::{Ability, Ancestry, Handling, Tempo};
use crate::rules::classic;
use crate::rules::segments::{self, arms};

impl Offers<'_> {
    pub(super) fn in_segments(&mut self) {
        use Aim::{Creature, Destination, Nothing};
        let (battle, who) = (self.battle, self.who);
        let (declared, paces) = (segments::declaration(battle, who), battle.numbers().paces);
        let pace = format!("{} hexes a segment, at {} pace", paces[declared.tempo as usize], spaced(declared.tempo));
        self.add("Move", "move @", Destination, pace);
        let all = arms::of(battle, who);
        for armed in all.iter().filter(|armed| !armed.is_lost(battle, who)) {
            let harm = match armed.row.handling {
                Handling::Net => "traps".to_owned(),
                _ => format!("{}, or {} if large", armed.row.damage, armed.row.large),
            };
            let detail = format!("segment {} · {} · {harm}", armed.segment(battle, who), armed.reach(battle, who));
            self.add(capitalised(armed.label()), &format!("attack @ \"{}\"", armed.label()), Creature, detail);
        }
        self.own_powers();
        self.add_all(&[(
            battle.is(who, "netted"),
            "Work free",
            "escape",
            Nothing,
            "one or two rounds of nothing else",
        )]);
        self.group = Group::Tactics;
        let has_thrower = all.iter().any(|armed| armed.row.handling == Handling::Thrown);
        let has_declared = declared.action.is_some() || declared.course.is_some();
        self.add_all(&[
            (true, "Bind wounds", "declare bind @", Creature, "It takes a whole round."),
            (
                has_thrower && !battle.sheet(who).thrower_ready,
                "Ready the spear thrower",
                "declare thrower",
                Nothing,
                "It takes a whole round, or no time before the fight.",
            ),
            (has_declared, "Do nothing instead", "declare nothing", Nothing, "A change takes a Dex check."),
        ]);
        for (tempo, hexes) in Tempo::VARIANTS.iter().zip(paces) {
            let detail = format!("{hexes} hexes a segment.");
            self.add(format!("Pace: {}", spaced(tempo)), &format!("declare pace {tempo}"), Nothing, detail);
        }
        self.in_either();
    }

    pub(super) fn in_classic(&mut self) {
        use Aim::{Creature, Destination, Nothing};
        let (battle, who) = (self.battle, self.who);
        let (sheet, [below, above]) = (battle.sheet(who), classic::swimming_speeds(battle, who));
        let speeds = format!("swims {} ft, or {} ft on the surface", below / 5 * 5, above / 5 * 5);
        self.add("Move", "move @", Destination, if self.is_dry() { self.range() } else { speeds });
        for weapon in &sheet.attacks {
            let line = format!("attack @ \"{}\"", weapon.name);
            self.add(capitalised(&weapon.name), &line, Creature, weapon.damage.to_string());
        }
        self.own_powers();
        self.group = Group::Tactics;
        let knows = |skill: &str| sheet.skill(skill).is_some();
        let has_routine = sheet.attacks.len() > 1 || sheet.attacks.iter().any(|weapon| weapon.count > 1);
        let can_ambush = knows("military-tactics") && battle.fight().is_none();
        self.add_all(&[
            (has_routine, "Full attack", "full-attack @", Creature, "Every natural attack on one foe."),
            (sheet.ancestry == Some(Ancestry::Lizardfolk), "Sprint", "sprint", Nothing, "Running speed, once a fight."),
            (knows("fishing") || knows("nature-lore"), "Find air", "find-air", Nothing, "Under a roof or on a wreck."),
            (can_ambush, "Ambush from below", "ambush", Nothing, "Starts the fight, most likely with surprise."),
            (knows("healing"), "Revive the drowned", "treat @", Creature, "It must be in air."),
        ]);
        self.in_either();
    }

    fn in_either(&mut self) {
        use Aim::{Creature, Destination, Nothing};
        self.group = Group::Water;
        self.add_all(&[
            (true, "Drop something", "drop thing", Nothing, "It sinks. Its card can rename it, or float it."),
            (true, "Take up a thing", "take @", Creature, "It must be in reach."),
            (true, "Carry", "carry @", Creature, "A body or a willing ally."),
            (true, "Let go", "release", Nothing, "Of whoever it carries."),
            (true, "Jump in", "jump @", Destination, "Up to 10 ft out from an edge."),
        ]);
        self.group = Group::Checks;
        for ability in Ability::VARIANTS {
            self.add(capitalised(ability), &format!("check {ability}"), Nothing, "At or under the score.");
        }
    }
}
