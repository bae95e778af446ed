//! The sentence for each fact.

use super::log::{Tone, Trip, movement};
use super::{Names, capitalised, clock_time, counted, cues, spaced, track};
use crate::battle::{
    Battle, Condition, Danger, Effect, EffectKind, Event, Fact, Fate, Id, Maneuver, Motion, Outcome, Setback, Social,
};

/// Rounds in words.
pub fn span(battle: &Battle, rounds: u32) -> String {
    match battle.numbers().seconds(rounds) {
        ..60 => counted(rounds, "round"),
        seconds if seconds % 3600 == 0 => counted((seconds / 3600) as u32, "hour"),
        seconds if seconds % 60 == 0 => counted((seconds / 60) as u32, "minute"),
        seconds => format!("{rounds} rounds ({})", clock_time(seconds)),
    }
}

pub(super) fn takes_damage(amount: i32, nonlethal: bool, cause: Option<Danger>) -> String {
    let kind = if nonlethal { "nonlethal damage" } else { "damage" };
    format!("takes {amount} {kind}{}", cause.map(|cause| format!(" from {cause}")).unwrap_or_default())
}

fn by_name(effect: &Effect) -> String {
    if effect.name == "off-balance" { effect.name.clone() } else { spaced(&effect.name) }
}

/// Whether a creature "is" this, and not "has" it: a condition, or a participle such as "charging" or "holding on".
fn is_a_state(effect: &Effect) -> bool {
    // Shorter words with these endings are mostly nouns, such as "sting" and "speed".
    const SHORTEST_PARTICIPLE: usize = 6;
    let word = effect.name.trim_end_matches("-on");
    let is_participle = word.len() >= SHORTEST_PARTICIPLE
        && !word.contains([' ', '-'])
        && (word.ends_with("ing") || word.ends_with("ed"));
    effect.kind == EffectKind::Condition || (effect.kind == EffectKind::Other && is_participle)
}

/// Facts whose subject is not a creature.
fn impersonal(battle: &Battle, event: &Event, name: &str) -> Option<(String, Tone)> {
    use Tone::{Danger, Heading, Plain, Routine};
    Some(match &event.fact {
        Fact::VisibilityRolled(feet) => (format!("Visibility is {feet}."), Routine),
        Fact::FightStarted => ("The fight begins.".into(), Plain),
        Fact::FightEnded => ("The fight is over.".into(), Plain),
        Fact::RoundBegan(round) => (format!("Round {round}"), Heading),
        Fact::SegmentBegan(segment) => (format!("Segment {segment}"), Heading),
        Fact::RuleChanged { key, value } if key == "rules" => (format!("The game is now {value}."), Routine),
        Fact::RuleChanged { key, value } if value.len() > 40 => (format!("The rule {key} is changed."), Routine),
        Fact::RuleChanged { key, value } => (format!("The rule {key} is now {value}."), Routine),
        Fact::Converted(change) => (format!("{name}, converted: {change}."), Plain),
        Fact::TurnBegan => (format!("{name}'s turn"), Heading),
        Fact::TimePassed { rounds } => (format!("Time passes: {}.", span(battle, *rounds)), Routine),
        Fact::Door { open, .. } => (format!("A door {}.", if *open { "opens" } else { "shuts" }), Plain),
        Fact::Built(work) if work != "picture" => (format!("The scene is changed: {work}."), Routine),
        Fact::FogChanged => ("The fog is changed.".into(), Routine),
        Fact::Revealed if event.who == Id::SCENE => ("An illusion fades.".into(), Plain),
        Fact::Revealed if battle.sheet(event.who).decoy => (format!("{name} was an illusion."), Plain),
        Fact::Revealed => (format!("{name} is revealed."), Plain),
        Fact::Detects { viewer, state } => {
            let viewer = if *viewer == Id::SCENE { "the party".to_owned() } else { battle.name(*viewer).to_string() };
            (
                format!(
                    "To {viewer}, {name} is {}.",
                    state.as_ref().map_or("as its senses tell", |state| state.as_ref())
                ),
                Routine,
            )
        }
        Fact::AreaEnded(area) => (format!("The {area} clears."), Plain),
        Fact::Cue(cue) => (cues::text(cue, name), Tone::Cue),
        Fact::Corrected { from, to } => (format!("Corrected: {name} took {to}, not {from}."), Plain),
        fact if fact.is_unhiding() && event.seen => (format!("{name} appears."), Plain),
        Fact::Edited { key, value } if key == "hidden" => {
            (format!("{name} is {}.", if value == "true" { "hidden" } else { "revealed" }), Routine)
        }
        Fact::Edited { key, value } if key == "miniature" => {
            (format!("{name} is played with a {}.", if value == "true" { "miniature" } else { "token" }), Routine)
        }
        Fact::Edited { key, value } if key == "decoy" => {
            (format!("{name} is {}a decoy.", if value == "true" { "" } else { "not " }), Routine)
        }
        Fact::Edited { key, value } if key == "dice" => (format!("The {value} rolls {name}'s dice."), Routine),
        Fact::Edited { key, value } => {
            let (owner, key) = (if event.who == Id::SCENE { "The water" } else { name }, key.replace(['_', '.'], " "));
            let text = match value.as_str() {
                "true" => format!("{owner} has \"{key}\" turned on."),
                "false" => format!("{owner} has \"{key}\" turned off."),
                _ if value.starts_with(['[', '{']) => format!("{owner} has new {key}."),
                _ => format!("{owner}'s {key}: {value}."),
            };
            (text, Routine)
        }
        Fact::EffectEnded(effect) => match effect.kind {
            EffectKind::Condition => (format!("{name} is no longer {}.", by_name(effect)), Plain),
            EffectKind::Other => (format!("{} ends for {name}.", capitalised(by_name(effect))), Routine),
            _ => (format!("{} ends for {name}.", capitalised(by_name(effect))), Danger),
        },
        Fact::Dived { depth, saves, was_cut_short } => {
            let (verb, tone) = if *was_cut_short { ("stops short", Danger) } else { ("is safe", Plain) };
            (format!("The party {verb} at {depth}, after {}.", counted(*saves, "save")), tone)
        }
        Fact::StoppedDive(setback) => {
            let reason = match setback {
                Setback::Hurt => "is hurt".to_owned(),
                Setback::OutOfAir => "has no air left".to_owned(),
                Setback::EffectEnded => "has had an effect run out".to_owned(),
                Setback::Became(condition) => format!("is {condition}"),
                Setback::Hindered => "cannot go on".to_owned(),
                Setback::LeftBehind => "cannot follow".to_owned(),
            };
            (format!("It stops because {name} {reason}."), Danger)
        }
        Fact::SpellFate(fate) => match fate {
            Fate::ConcentrationHeld => (format!("{name} keeps hold of the spell."), Routine),
            Fate::ConcentrationLost => (format!("{name} loses the spell."), Danger),
            Fate::Quenched => (format!("The water quenches {name}'s fire."), Danger),
            Fate::Diluted => (format!("The water thins {name}'s acid to nothing."), Danger),
            Fate::Smothered => (format!("{name}'s spell cannot take shape under water."), Danger),
            Fate::Steam => (format!("{name}'s fire boils into steam."), Plain),
            Fate::IceShards => (format!("{name}'s cold freezes into shards of ice."), Plain),
            Fate::Fleeting => (format!("{name}'s cloud will last only a round."), Plain),
            Fate::UnseenBolt => (format!("{name}'s lightning comes with no flash or sound."), Plain),
            Fate::Muffled => (format!("{name}'s sound carries further, and weaker."), Plain),
        },
        _ => return None,
    })
}

const fn verb_of(kind: Maneuver) -> [&'static str; 2] {
    match kind {
        Maneuver::Trip => ["trips", "trip"],
        Maneuver::Disarm => ["disarms", "disarm"],
        Maneuver::Sunder => ["strikes the gear of", "strike the gear of"],
        Maneuver::Drag => ["drags", "drag"],
        Maneuver::Reposition => ["repositions", "reposition"],
        Maneuver::DirtyTrick => ["plays a dirty trick on", "trick"],
        Maneuver::Steal => ["steals from", "steal from"],
        Maneuver::Shove => ["shoves", "shove"],
        Maneuver::Overrun => ["overruns", "overrun"],
        Maneuver::Hamstring => ["hamstrings", "hamstring"],
        Maneuver::Grapple => ["grapples", "grapple"],
    }
}

const fn social_verb_of(kind: Social) -> [&'static str; 2] {
    match kind {
        Social::Feint => ["wrong-foots", "wrong-foot"],
        Social::Demoralize => ["cows", "cow"],
        Social::FeignHarmless => ["seems harmless to", "fool"],
        Social::Challenge => ["calls out", "call out"],
        Social::Request => ["persuades", "persuade"],
        Social::Truce => ["wins a truce from", "win a truce from"],
    }
}

pub(super) fn of(battle: &Battle, event: &Event, names: &Names) -> Option<(String, Tone)> {
    use Tone::{Danger, Plain, Routine};
    let name = if event.who == Id::SCENE { String::new() } else { names.label(event.who) };
    if let Some(sentence) = impersonal(battle, event, &name) {
        return Some(sentence);
    }
    let target = event.fact.target().map(|target| names.label(target)).unwrap_or_default();
    let tried = |success: bool, [does, to_do]: [&str; 2]| {
        (if success { format!("{does} {target}") } else { format!("fails to {to_do} {target}") }, Plain)
    };
    let less = |absorbed: i32| if absorbed > 0 { format!(", after {absorbed} is absorbed") } else { String::new() };
    let (predicate, tone): (String, Tone) = match &event.fact {
        Fact::RolledInitiative(total) => (format!("has initiative {total}"), Routine),
        Fact::Delayed { .. } => (format!("delays until after {target}"), Plain),
        Fact::Reordered => ("moves in the turn order".into(), Routine),
        Fact::Joined if battle.sheet(event.who).decoy => ("enters as a decoy".into(), Plain),
        Fact::Joined => (if battle.sheet(event.who).is_object() { "is dropped" } else { "enters" }.into(), Plain),
        Fact::Left => ("leaves the board".into(), Routine),
        Fact::Moved { motion, path } => {
            let tone = if *motion == Motion::Placed { Routine } else { Plain };
            (movement(battle, event.who, *motion, &Trip::along(path)?), tone)
        }
        Fact::HeldDepth => ("holds steady".into(), Routine),
        Fact::HeldAgainstCurrent => ("holds against the current".into(), Routine),
        Fact::Floundered => ("flounders and is off-balance".into(), Plain),
        Fact::Unbalanced => ("is off-balance".into(), Plain),
        Fact::Slipped => ("finds no hold to climb".into(), Plain),
        Fact::Recovered => ("recovers balance".into(), Plain),
        Fact::FailedToRecover => ("fails to recover balance".into(), Plain),
        Fact::Rides(on) => (format!("will {} the water", if *on { "go with" } else { "resist" }), Routine),
        Fact::Recovers(on) => {
            (format!("will {}spend a move to recover balance", if *on { "" } else { "not " }), Routine)
        }
        Fact::Trimmed(buoyancy) => (format!("is now {}", spaced(buoyancy)), Plain),
        Fact::Breathed => ("takes a breath".into(), Plain),
        Fact::RanOutOfAir => ("is out of air".into(), Danger),
        Fact::HeldOn => ("holds on with no air".into(), Danger),
        Fact::Gasped => ("gasps at the cold, and loses every breath".into(), Danger),
        Fact::Spoke => ("speaks".into(), Plain),
        Fact::Screamed => ("screams".into(), Plain),
        Fact::Withstood(danger) => (format!("withstands {danger}"), Plain),
        Fact::Adapted([top, bottom]) => (format!("adapts to depths of {}–{bottom}", top.0), Plain),
        Fact::Attacked { weapon, outcome, .. } => match *outcome {
            Outcome::Miss => (format!("misses {target} with the {weapon}"), Plain),
            Outcome::Concealed => (format!("loses sight of {target}, and the {weapon} goes wide"), Plain),
            Outcome::Hit { damage, critical, nonlethal, absorbed, .. } => {
                let (how, kind) =
                    (if critical { "critically " } else { "" }, if nonlethal { " nonlethal" } else { "" });
                (format!("{how}hits {target} with the {weapon} for {damage}{kind}{}", less(absorbed)), Plain)
            }
        },
        Fact::Damaged { amount, nonlethal, cause } => {
            (takes_damage(*amount, *nonlethal, *cause), if cause.is_some() { Danger } else { Plain })
        }
        Fact::Struck { amount, by, absorbed } => (format!("takes {amount} from the {by}{}", less(*absorbed)), Plain),
        Fact::Healed(amount) => (format!("heals {amount}"), if *amount > 0 { Plain } else { Routine }),
        Fact::BeyondHealing => ("is dead, and beyond this healing".into(), Plain),
        Fact::Revived => ("comes back to life".into(), Danger),
        Fact::Became(Condition::Dead) => ("dies".into(), Danger),
        Fact::Became(Condition::Unconscious) => ("falls unconscious".into(), Danger),
        Fact::Became(Condition::Drowning) => ("is drowning and unconscious".into(), Danger),
        Fact::Became(Condition::Dying) => ("is dying".into(), Danger),
        Fact::Became(condition) => (format!("is {condition}"), Plain),
        Fact::CameRound => ("comes round".into(), Plain),
        Fact::EffectBegan { effect, rounds } => {
            let lasting = rounds.map(|rounds| format!(" for {}", span(battle, rounds))).unwrap_or_default();
            let verb = if is_a_state(effect) { "is" } else { "has" };
            (
                format!("{verb} {}{lasting}", by_name(effect)),
                if effect.kind == EffectKind::Other { Routine } else { Plain },
            )
        }
        Fact::TookOpportunity { .. } => (format!("seizes an opening against {target}"), Plain),
        Fact::Charged { .. } => (format!("charges {target}"), Plain),
        Fact::TookStance(stance) => (format!("takes the {} stance", spaced(stance)), Plain),
        Fact::Readied(trigger) => {
            (format!("readies an action{}{trigger}", if trigger.is_empty() { "" } else { ": " }), Plain)
        }
        Fact::Acted(what) => (what.clone(), Plain),
        Fact::Aided { success, .. } => tried(*success, ["helps", "help"]),
        Fact::Maneuvered { kind, success, .. } => tried(*success, verb_of(*kind)),
        Fact::Influenced { kind, success, .. } => tried(*success, social_verb_of(*kind)),
        Fact::Held { success, .. } => tried(*success, ["keeps hold of", "keep hold of"]),
        Fact::Wrenched { success, .. } => tried(*success, ["frees", "free"]),
        Fact::Treated { success, .. } => tried(*success, ["treats", "treat"]),
        Fact::Escaped { success } => (if *success { "gets free" } else { "struggles in vain" }.into(), Plain),
        Fact::Released { .. } => (format!("no longer has {target}"), Routine),
        Fact::Cast { name, is_spell, target: aimed_at, .. } => {
            let on =
                if aimed_at.is_some_and(|other| other != event.who) { format!(" on {target}") } else { String::new() };
            (format!("{} {name}{on}", if *is_spell { "casts" } else { "uses" }), Plain)
        }
        Fact::Saved { against, success } => {
            (format!("{} against the {against}", if *success { "saves" } else { "fails to save" }), Plain)
        }
        Fact::Shed(burden) => (format!("sheds {burden}"), Plain),
        Fact::Unbuckled { rounds_to_go } => {
            (format!("works at the straps: {} to go", counted(*rounds_to_go, "round")), Plain)
        }
        Fact::TookUp { .. } => (format!("takes up {target}"), Plain),
        Fact::Mounted { .. } => (format!("mounts {target}"), Plain),
        Fact::Roped { length: Some(length), .. } => (format!("is tied to {target} by {length} of rope"), Plain),
        Fact::Roped { length: None, .. } => (format!("is untied from {target}"), Plain),
        Fact::Checked { name, success } => (
            format!(
                "{} a {} check",
                success.map_or("makes", |passed| if passed { "passes" } else { "fails" }),
                spaced(name)
            ),
            Plain,
        ),
        Fact::KeptNerve => ("keeps its nerve".into(), Routine),
        Fact::SpentHeroPoints(points) => {
            (format!("spends {}", counted(*points, battle.numbers().points_name())), Plain)
        }
        Fact::Rested { is_long } => (format!("has had a {} rest", if *is_long { "long" } else { "short" }), Plain),
        Fact::Declared(action) => (format!("declares {}", track::action_in_words(action, names)), Plain),
        Fact::SetCourse { to, tempo } => (format!("declares {}", track::course_in_words(*to, *tempo)), Plain),
        Fact::KeptToPlan => ("is too slow to change, and the old declaration stands".into(), Plain),
        Fact::Thwarted(reason) => (format!("cannot do as declared: {reason}"), Plain),
        Fact::Fumbled(weapon) => (format!("fumbles the {weapon}"), Danger),
        Fact::Netted { success, .. } => tried(*success, ["nets", "net"]),
        Fact::PulledBarb { success, .. } => tried(*success, ["tears the barb out of", "pull the barb out of"]),
        Fact::DraggedDown => ("is dragged down".into(), Danger),
        _ => return None,
    };
    Some((format!("{name} {predicate}."), tone))
}
