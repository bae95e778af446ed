//! The wording of cues: rules that need the GM's judgement.

use super::{capitalised, counted, spaced};
use crate::battle::{Cue, Social, Tempo};

pub(super) fn text(cue: &Cue, name: &str) -> String {
    match cue {
        Cue::LastWords { words } => format!("{name} may speak last words, up to {words} of them."),
        Cue::LifeFlashes => format!("{name}'s life flashes past: invite a memory."),
        Cue::MinorScar => format!("{name} will keep a small scar from these wounds."),
        Cue::MajorScar => format!("{name} will keep a serious scar: choose or roll one."),
        Cue::CriticalKill => format!("Let {name}'s player describe the kill."),
        Cue::WildMagic => "A lost spell may surge: roll for wild magic.".into(),
        Cue::SideBroken => format!("All of {name}'s side are afraid: they flee or yield if they safely can."),
        Cue::SaltDamage => "An hour in salt water: unprotected gear takes 1d6 a day unless it is cleaned.".into(),
        Cue::Tracking => {
            "Only the bottom or weed holds a trail: DC 10, +1 for each 10 minutes, or each minute in a current.".into()
        }
        Cue::Hearing => {
            "That roll is for sight. To listen, drop the water's penalties, and add 2 in dead quiet.".into()
        }
        Cue::BagOfHolding => "A bag of holding keeps its air, but whatever goes in or out is soaked.".into(),
        Cue::Potion => format!("Heal {name}, or grant the potion's effect."),
        Cue::WetPowder => "Wet powder does not fire: undo unless the load is kept dry.".into(),
        Cue::Penetration => {
            "The bullet goes through: attack the next in line at −2, within the first increment.".into()
        }
        Cue::Mounted => format!("{name} has high ground on foes smaller than the mount, which may overrun in its place. An ill-suited mount costs its ability bonus to initiative."),
        Cue::RideCheck => format!("If {name} is riding: Ride, at the force's DC + 5, or fall off. In a fall it takes the mount's damage, and 2d6 more unless it makes DC 25."),
        Cue::RiderOut => format!("If {name} is riding: it stays on half the time, or 3 times in 4 in a military saddle. Falling off deals 2d6."),
        Cue::MountDown => format!("If {name} is riding: Ride DC 25, or it takes 2d6 and falls off."),
        Cue::Somatic => format!("{name} is in a grapple: undo if the spell needs gestures."),
        Cue::Shielded => "Use full AC if a shield or hide stops the bullet: a heavy shield takes a +1 weapon, a tower shield +2, and natural armor +1 for each 5.".into(),
        Cue::MagicalFlight => format!("Undo if {name} flies by magic, which no hamstring can hinder."),
        Cue::NoLaterSaves => format!("{name} rolled a 1, and gets no later save to end this."),
        Cue::CrushedGear => format!("The pressure ruins {name}'s fragile gear and instruments."),
        Cue::Senses => "Thick murk may take up to −8, and foul water hurts bare eyes. Only sea creatures smell here, and keen scent finds blood a mile off. Aquatic tremorsense reaches through the water.".into(),
        Cue::SocialTerms(Social::Demoralize | Social::Challenge) => format!("{name} must be seen and heard, and takes −5 for each failed try within the hour."),
        Cue::SocialTerms(Social::FeignHarmless) => format!("{name} takes −10 if it has shown itself dangerous."),
        Cue::SocialTerms(Social::Truce) => format!("{name} needs a shared language and empty hands. An ally's attack before its next turn spoils it."),
        Cue::SocialTerms(_) => format!("{name} needs a shared language. A merely unfriendly listener is −5."),
        Cue::ArmorOff => format!("Lower {name}'s AC and raise its Swim to match."),
        Cue::Burdened => format!("If the weight changes {name}'s load, set it: it decides buoyancy."),
        Cue::Exposure => {
            format!("{name} breathes whatever is in this liquid, as if drunk and inhaled. Amphibians save at +4.")
        }
        Cue::Sundered => "Roll damage against the item, less its hardness.".into(),
        Cue::Stole => format!("{name} takes one item that is not held or closely worn."),
        Cue::DailyTreatment => {
            format!("{name} can be treated as often in a day as its Con modifier, and for deadly wounds once. It takes a dose from a kit, and a healer has as many tries a day as ranks.")
        }
        Cue::StillHidden => format!("{name} is still hidden from the players: H reveals it."),
        Cue::Social(Social::FeignHarmless) => format!("{name} is ignored until it shows itself a threat."),
        Cue::Social(Social::Challenge) => "The duel binds for 1 round, and 1 more for each 5 over the DC.".into(),
        Cue::Social(Social::Truce) => "The fight pauses for a minute, unless that would lose it for them.".into(),
        Cue::Social(_) => "It agrees, unless the request goes against its nature or puts it in peril.".into(),
        Cue::Track(track) => format!("{name} moves along the {track}'s track: grant that step's condition."),
        Cue::Story => "A flashback, an idea, a contact, a hint or a take-back: you have the last word.".into(),
        Cue::CriticalCards { count, natural } => {
            let grade = ["minor", "moderate", "major"][(*natural).clamp(18, 20) as usize - 18];
            format!("Draw {} for {name}: the effect is {grade}.", counted(*count, "critical hit card"))
        }
        Cue::SneakingInitiative => format!("If {name} crept up, set its initiative by Stealth. In a parley, use Sense Motive, or Bluff to deceive."),
        Cue::LongActivity => format!("{name}'s long activity goes on if it comes next. If it was hurt meanwhile, call for concentration."),
        Cue::SurgeBonus(bonus) => format!("Add {bonus} to {name}'s roll."),
        Cue::MythicBlow => format!("A surge leaves {name} at 1 hit point, unless that was massive damage from a mythic source."),
        Cue::BeyondConversion => format!("Left to you for {name}: max Dex caps Dex plus dodge, and competence plus insight; immunity to a mythic source is only +6 and 15 + 1.5 a level; proficiencies, carrying capacity and costs."),
        Cue::OtherGamesNumbers => "Armor class now counts the other way: check each creature's AC, THAC0 and weapons.".into(),
        Cue::Mapping(Tempo::Searching) => format!("{name} is at searching pace, and can map."),
        Cue::Mapping(Tempo::VeryCautious) => format!("{name} is at very cautious pace: it can map, and ask you to improve the map."),
        Cue::Mapping(tempo) => format!("{name} is at {} pace, which is too quick to map.", spaced(tempo)),
        Cue::Memorising => "Spells of levels 1 and 2 can be memorised after 4 hours of rest, and higher ones after 6. Each takes 15 minutes a level.".into(),
        Cue::RoomForNet => format!("A net is 6 ft across: undo if {name} has no room to throw it."),
        Cue::Bound => format!("{name} stops bleeding. Heal it if binding restores hit points at your table."),
        Cue::Rescue { rounds } => format!("{name} has {} to be brought to air and given the Healing skill or magic. After that it takes raise dead.", counted(*rounds, "round")),
        Cue::FoulWater => format!("{name} swallows this liquid: if it is foul, it stuns or nauseates."),
        Cue::Note { name: power, text } => format!("{} ({name}): {}", capitalised(power), text.trim()),
    }
}
