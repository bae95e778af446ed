//! Everything that a creature can be told to do, as lines of the command language with a gap for the target.

use strum::VariantArray;

use super::{capitalised, counted, signed, spaced};
use crate::battle::{
    Battle, Command, Cost, Id, Links, Maneuver, Motion, Power, Request, RuleSetName, Social, Stance, Subtype, Trait,
    Trigger,
};
use crate::rules::{actions, aiming, attack, conditions, magic, route};
use crate::space::{Body, Feet, Medium};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Group {
    /// Those that the card shows in full.
    Main,
    Tactics,
    Maneuver,
    Water,
    Spells,
    Checks,
}

/// What must be pointed at to fill the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Nothing,
    Creature,
    /// Where its own body is to go.
    Destination,
    /// A creature, or else a cell.
    Anywhere,
    /// A creature and then a cell, for two gaps.
    CreatureThenCell,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub group: Group,
    pub label: String,
    pub detail: String,
    /// With `@` for each thing that is pointed at.
    pub line: String,
    pub aim: Aim,
}

impl Offer {
    /// The same with its first gap filled.
    pub fn filled(&self, with: &str) -> Self {
        Self { line: self.line.replacen('@', with, 1), ..self.clone() }
    }

    /// `None` unless these fill every gap.
    pub fn command(&self, gaps: &[String]) -> Option<Command> {
        let wanted = usize::from(self.aim != Aim::Nothing);
        let line = gaps.iter().fold(self.clone(), |offer, gap| offer.filled(gap)).line;
        match Request::parse(&line)? {
            Ok(Request::Do(command)) if gaps.len() == wanted => Some(command),
            _ => None,
        }
    }
}

pub(super) struct Offers<'a> {
    pub battle: &'a Battle,
    pub who: Id,
    pub group: Group,
    list: Vec<Offer>,
}

pub(super) fn to(battle: &Battle, who: Id) -> Vec<Offer> {
    let mut offers = Offers { battle, who, group: Group::Main, list: Vec::new() };
    let fills = [Offers::main, Offers::tactics, Offers::maneuvers, Offers::water, Offers::spells, Offers::checks];
    match battle.rules().name {
        _ if battle.sheet(who).is_object() => {}
        RuleSetName::Segments => offers.in_segments(),
        RuleSetName::Classic => offers.in_classic(),
        RuleSetName::House | RuleSetName::Book | RuleSetName::ThreeAction => {
            for (&group, fill) in Group::VARIANTS.iter().zip(fills) {
                offers.group = group;
                fill(&mut offers);
            }
        }
    }
    offers.list
}

/// Such as "swift · 20 ft burst · 5d6 fire · ref half".
pub(super) fn summary(power: &Power) -> String {
    let amount = |dice| if power.dice_per_level.is_some() { format!("{dice} a level") } else { format!("{dice}") };
    let parts = [
        (power.time != Cost::Standard).then(|| power.time.to_string()),
        power
            .area
            .map(|shape| format!("{} ft {shape}", power.size.unwrap_or(0)))
            .or(power.range.map(|feet| format!("{feet} ft"))),
        power.damage.map(|dice| match power.damage_type {
            Some(kind) => format!("{} {}", amount(dice), spaced(kind)),
            None => amount(dice),
        }),
        power.heals.map(|dice| format!("heals {dice}")),
        power.effect.as_ref().map(spaced),
        power.save.map(|save| format!("{save}{}", if power.half { " half" } else { "" })),
        Some(power.note.trim().to_owned()).filter(|note| !note.is_empty()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

impl Offers<'_> {
    /// `line` leaves out the creature's own id, which goes after its first word.
    pub(super) fn add(&mut self, label: impl Into<String>, line: &str, aim: Aim, detail: impl Into<String>) {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let line = format!("{verb} {} {rest}", self.battle.sheet(self.who).id).trim_end().into();
        self.list.push(Offer { group: self.group, label: label.into(), detail: detail.into(), line, aim });
    }

    pub(super) fn add_all(&mut self, rows: &[(bool, &str, &str, Aim, &str)]) {
        rows.iter().filter(|row| row.0).for_each(|&(_, label, line, aim, detail)| self.add(label, line, aim, detail));
    }

    fn add_power(&mut self, verb: &str, power: &Power) {
        let left = magic::uses_left(self.battle, self.who, power)
            .map(|left| format!(" · {} left", counted(left, "use")))
            .unwrap_or_default();
        let (aim, target) = match power.area {
            Some(_) => (Aim::Anywhere, "@"),
            None if power.is_only_a_note() => (Aim::Nothing, self.battle.sheet(self.who).id.as_str()),
            None => (Aim::Creature, "@"),
        };
        let line = format!("{verb} {target} \"{}\"", power.name);
        self.add(format!("{}{left}", capitalised(&power.name)), &line, aim, summary(power));
    }

    pub(super) fn own_powers(&mut self) {
        let (battle, sheet) = (self.battle, self.battle.sheet(self.who));
        sheet.spells.iter().for_each(|spell| self.add_power("cast", &magic::in_full(battle, spell)));
        sheet
            .abilities
            .iter()
            .filter(|ability| ability.when == Trigger::Action)
            .for_each(|ability| self.add_power("use", ability));
    }

    pub(super) fn is_dry(&self) -> bool {
        self.battle.terrain().immersion(self.battle.body(self.who)) == Medium::Air
    }

    /// Such as "swims 15 ft, or 30 ft with both actions".
    pub(super) fn range(&self) -> String {
        let moves = actions::moves_per_turn(self.battle, self.who);
        let range = |moves: u8| route::level_range(self.battle, self.who, moves.into());
        let Some(((motion, one), (_, whole))) = range(1).zip(range(moves)).filter(|_| moves > 0) else {
            return "cannot move".into();
        };
        let verb = match motion {
            Motion::Walk => "walks",
            Motion::Fly => "flies",
            _ => "swims",
        };
        // One cell for the whole turn is always allowed.
        let (whole, all) = (whole.max(Feet::CELL), if moves == 2 { "both" } else { "all three" });
        match (moves, one) {
            (1, _) => format!("{verb} {whole}"),
            (_, Feet(0)) => format!("{verb} {whole} with {all} actions"),
            _ => format!("{verb} {one}, or {whole} with {all} actions"),
        }
    }

    fn main(&mut self) {
        let (battle, who) = (self.battle, self.who);
        let (sheet, links) = (battle.sheet(who), battle.get::<Links>(who));
        self.add("Move", "move @", Aim::Destination, self.range());
        for weapon in &sheet.attacks {
            let reach = attack::reach(battle, who, weapon);
            let is_near = |(other, place): (Id, Body)| {
                place.distance(battle.body(who)) <= reach
                    && !battle.are_allies(other, who)
                    && !conditions::is_dead(battle, other)
            };
            let halved = if attack::is_halved(battle, who, None, weapon) { ", halved" } else { "" };
            let idle =
                if battle.active() == Some(who) && !battle.bodies().any(is_near) { " · nobody in reach" } else { "" };
            let label = format!("{} {}", capitalised(&weapon.name), signed(aiming::weapon_bonus(battle, who, weapon)));
            self.add(
                label,
                &format!("attack @ \"{}\"", weapon.name),
                Aim::Creature,
                format!("{} {}{halved}{idle}", weapon.damage, weapon.damage_type),
            );
        }
        self.own_powers();
        if let Some(held) = links.holds {
            let on = |hold| format!("grapple {} {hold}", battle.sheet(held).id);
            for (label, hold, detail) in [
                ("Squeeze", "damage", "keep hold and deal damage"),
                ("Drag down", "down", "keep hold, at half speed"),
                ("Drag up", "up", "keep hold, at half speed"),
                ("Pin", "pin", "keep hold and pin"),
                ("Strangle", "strangle", "keep hold; its air goes twice as fast"),
            ] {
                self.add(label, &on(hold), Aim::Nothing, detail);
            }
            self.add("Drag elsewhere", &on("move @"), Aim::Destination, "keep hold, at half speed");
        }
        self.add_all(&[
            (links.held_by.is_some() || battle.has(who, Trait::Stuck), "Escape", "escape", Aim::Nothing, "get free"),
            (links.held_by.is_some(), "Reverse the grapple", "escape reverse", Aim::Nothing, "take control of it"),
            (battle.has(who, Trait::Prone), "Stand up", "stand", Aim::Nothing, "a move action that provokes"),
        ]);
    }

    fn tactics(&mut self) {
        use Aim::{Creature, Destination, Nothing};
        let numbers = self.battle.numbers();
        self.add_all(&[
            (
                true,
                "Full attack",
                "full-attack @",
                Creature,
                "Every attack on one foe. Or attack again, to spread them.",
            ),
            (true, "Nonlethal attack", "attack @ nonlethal", Creature, "Pull the blow."),
            (true, "Charge", "charge @", Creature, "A straight double move, then attack at +2, for −2 AC."),
            (true, "5-foot step", "step @", Destination, "Provokes nothing. In water it needs a swim speed."),
            (true, "Withdraw", "withdraw @", Destination, "A double move whose first cell provokes nothing."),
            (true, "Run", "run @", Destination, "Four times its speed, in a straight line."),
            (true, "Ready an action", "ready", Nothing, "It may then take one action out of turn."),
            (true, "Aid an attack", "aid @ attack", Creature, "+2 to the ally's next attack."),
            (true, "Aid defense", "aid @ ac", Creature, "+2 to the ally's AC against the next attack."),
            (
                numbers.action_pips,
                "Begin a long activity",
                "prepare",
                Nothing,
                "What is left counts toward it next turn.",
            ),
        ]);
        for stance in Stance::VARIANTS[1..].iter().filter(|&&stance| numbers.stances || stance == Stance::TotalDefense)
        {
            let detail =
                ["", "Trade attack for AC.", "Trade attack for damage.", "+4 AC, and no attacks."][*stance as usize];
            self.add(format!("Stance: {}", spaced(stance)), &format!("stance {stance}"), Nothing, detail);
        }
        for cost in [Cost::Swift, Cost::Immediate, Cost::Move, Cost::Standard, Cost::Full] {
            self.add(
                format!("Other {cost} action"),
                &format!("act {cost}"),
                Nothing,
                "For whatever the board does not model.",
            );
        }
    }

    fn maneuvers(&mut self) {
        let numbers = self.battle.numbers();
        for &kind in
            Maneuver::VARIANTS.iter().rev().filter(|&&kind| kind != Maneuver::Hamstring || numbers.maneuver_rework)
        {
            let (gaps, aim) =
                if kind == Maneuver::Reposition { ("@ @", Aim::CreatureThenCell) } else { ("@", Aim::Creature) };
            self.add(capitalised(spaced(kind)), &format!("{kind} {gaps}"), aim, "Against the target's CMD.");
        }
        self.add("Wrench free", "wrench @", Aim::Creature, "Pull an ally out of a grapple.");
        self.add("Pile on", "aid @ grapple", Aim::Creature, "+2 to an ally's grapple while it lasts.");
        for &kind in Social::VARIANTS
            .iter()
            .filter(|kind| numbers.social_maneuvers || matches!(kind, Social::Feint | Social::Demoralize))
        {
            self.add(
                capitalised(spaced(kind)),
                &format!("{kind} @"),
                Aim::Creature,
                "A skill against 10 plus the target's.",
            );
        }
    }

    fn water(&mut self) {
        use Aim::{Creature, Destination, Nothing};
        let (battle, sheet, links) = (self.battle, self.battle.sheet(self.who), self.battle.get::<Links>(self.who));
        let is_aquatic = sheet.is(Subtype::Aquatic);
        self.add_all(&[
            (true, "Speak", "speak", Nothing, "Up to five syllables."),
            (true, "Scream", "scream", Nothing, "Half its air, and at least 10."),
            (true, "Shed load", "shed load", Nothing, "One step lighter."),
            (true, "Shed armor", "shed armor", Nothing, "It takes many rounds in a fight."),
            (true, "Drop something", "drop thing", Nothing, "It sinks. Its card can rename it, or float it."),
            (true, "Take up a thing", "take @", Creature, "A move action that provokes."),
            (true, "Get something out", "fetch", Nothing, "A move action that provokes."),
            (true, "Drink a potion", "drink", Nothing, "Under water it takes a sponge or a bubble."),
            (true, "Help to swim", "aid @ swim", Creature, "+2 to the ally's Swim for a round."),
            (true, "Carry", "carry @", Creature, "A body or a willing ally."),
            (battle.numbers().companions, "Mount", "mount @", Creature, "It goes where its mount goes."),
            (true, "Let go or dismount", "release", Nothing, "Of whoever it holds, carries or rides."),
            (true, "Tie a 50 ft rope", "rope @ 50", Creature, "Neither can then go further than that from the other."),
            (links.rope.is_some(), "Haul on the rope", "haul", Nothing, "Brings the other end 10 ft."),
            (links.rope.is_some(), "Untie", "rope @ off", Creature, "Point at the other end."),
            (true, "Jump in", "jump @", Destination, "Up to 10 ft out from an edge."),
            (is_aquatic, "Trim to rise", "trim rising", Nothing, "From neutral."),
            (is_aquatic, "Trim to sink", "trim sinking", Nothing, "From neutral."),
            (is_aquatic, "Trim to neutral", "trim neutral", Nothing, "Free."),
        ]);
    }

    fn spells(&mut self) {
        self.battle.library().spells.iter().for_each(|spell| self.add_power("cast", spell));
    }

    fn checks(&mut self) {
        use Aim::{Creature, Nothing};
        let numbers = self.battle.numbers();
        let (sheet, has_surges) = (self.battle.sheet(self.who), numbers.hero_points && numbers.surges);
        let is_three_action = self.battle.rules().name == RuleSetName::ThreeAction;
        for name in ["perception", "swim", "survival", "fort", "ref", "will"] {
            self.add(capitalised(name), &format!("check {name}"), Nothing, "A roll with no DC.");
        }
        for name in ["memory", "morale", "chat"].into_iter().filter(|_| numbers.mental_checks) {
            self.add(capitalised(name), &format!("check {name}"), Nothing, "At or under the ability score.");
        }
        self.add_all(&[
            (numbers.tracks, "Poison, DC 15", "expose poison 15", Nothing, "Save, or move along the track."),
            (numbers.tracks, "Disease, DC 15", "expose disease 15", Nothing, "Save, or move along the track."),
            (numbers.treat_wounds, "Treat wounds", "treat @", Creature, "10 minutes, between fights."),
            (numbers.treat_wounds, "Treat deadly wounds", "treat @ deadly", Creature, "An hour, between fights."),
            (has_surges, "Surge before a roll", "surge before", Nothing, "Adds 1d12."),
            (has_surges, "Surge after a roll", "surge after", Nothing, "Adds 1d6."),
            (is_three_action && sheet.mana > 0, "Spend 1 mana", "mana 1", Nothing, "On a spell or a combat trick."),
        ]);
        let heroics = [
            ("reroll", "hero reroll", "Undo the roll, spend the point, and do it again."),
            ("act now", "hero act", "One action out of turn."),
            ("rally", "hero rally", "One step less afraid."),
            ("story", "hero story", "A flashback, an idea, a contact or a hint."),
        ];
        for (label, line, detail) in heroics.into_iter().filter(|_| numbers.hero_points) {
            self.add(format!("{}: {label}", capitalised(numbers.points_name())), line, Nothing, detail);
        }
    }
}
