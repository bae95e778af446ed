//! How a long dive would go, found by rehearsing it with every save passed.

use super::chance::percent;
use super::trying::{checks_by, in_favour_of, odds, unfogged};
use super::way::needs_air;
use crate::battle::{Battle, Command, Event, Fact, Id, Refusal, RollKind};
use crate::rules::{self, Halt, conditions, pressure};
use crate::space::Feet;
use crate::view::{Names, counted, gm_log, progress_to_adapting, spaced, span};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Descent {
    /// Its time and its stops.
    pub length: String,
    /// A line for each diver.
    pub odds: Vec<String>,
    /// Where and why it stops short however the dice fall. The length and odds are then for that much of it.
    pub stop: Option<String>,
    /// What some of the divers lack, each with a label and the command that gives it to them.
    pub remedies: Vec<(String, Command)>,
}

/// Where a dive is probably meant to go: down to the deepest foe, or else to the seabed, or else back to the surface.
pub fn likely_goal(battle: &Battle) -> Feet {
    let (terrain, leader) = (battle.terrain(), battle.party().next().map(|(_, body)| body.cell).unwrap_or_default());
    let foes =
        battle.bodies().filter(|&(who, _)| !battle.sheet(who).side.is_party() && !conditions::is_dead(battle, who));
    let seabed = terrain.column(leader.hex).map(|column| column.floor).filter(|&floor| floor > 0);
    let layers = [foes.map(|(_, body)| body.cell.layer).max(), seabed.or(Some(terrain.relief().bottom))];
    Feet::of_cells(layers.into_iter().flatten().find(|&layer| layer > leader.layer.max(0)).unwrap_or(0))
}

/// `dive` is the command that takes the party to `goal`.
pub fn descent(battle: &Battle, dive: &Command, goal: Feet) -> Result<Descent, Refusal> {
    let mut after = unfogged(battle);
    let events = match rules::execute(&mut after, dive, in_favour_of(Id::SCENE)) {
        Ok(events) | Err(Halt::Asked(_, events)) => events,
        Err(Halt::Refused(refusal)) => return Err(refusal),
    };
    let (names, mut divers) = (Names::for_gm(battle), battle.creatures());
    divers.retain(|&who| battle.sheet(who).side.is_party() && !conditions::is_helpless(battle, who));
    let line = |&who: &Id| {
        let there = pressure::damage_at(&after, who, after.body(who).cell.depth());
        let parts = [
            Some(chance_unharmed(who, &events)),
            progress_to_adapting(battle, who).map(|progress| format!("has {progress}")),
            there.map(|dice| format!("then saves each minute, or {dice}")),
        ];
        format!("{}: {}", names.label(who), parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
    };
    let remedies = [
        remedy(battle, &divers, "water-breathing", |who| needs_air(battle, who)),
        remedy(battle, &divers, "pressure-adaptation", |who| pressure::damage_at(battle, who, goal).is_some()),
    ];
    Ok(Descent {
        length: length(battle, dive, &divers, &events),
        odds: divers.iter().map(line).collect(),
        stop: stop(&after, &events),
        remedies: remedies.into_iter().flatten().collect(),
    })
}

fn is_staged(dive: &Command) -> bool {
    match dive {
        Command::Anyway(inner) => is_staged(inner),
        _ => matches!(dive, Command::Descend { staged: true, .. }),
    }
}

fn length(battle: &Battle, dive: &Command, divers: &[Id], events: &[Event]) -> String {
    let rounds = events.iter().rev().find_map(|event| match event.fact {
        Fact::TimePassed { rounds } => Some(rounds),
        _ => None,
    });
    let time = span(battle, rounds.unwrap_or(0));
    let adaptations =
        |&who: &Id| events.iter().filter(|event| event.who == who && matches!(event.fact, Fact::Adapted(_))).count();
    match divers.iter().map(adaptations).max() {
        Some(stops @ 1..) if is_staged(dive) => {
            format!("At best it takes {time}, with {} to adapt.", counted(stops as u32, "stop"))
        }
        _ => format!("At best it takes {time}, with no stops."),
    }
}

fn chance_unharmed(who: Id, events: &[Event]) -> String {
    if events.iter().any(|event| event.who == who && matches!(event.fact, Fact::Damaged { .. })) {
        return "is hurt on the way, with no save".into();
    }
    let saves = checks_by(who, events).filter(|check| matches!(check.kind, RollKind::Pressure | RollKind::Cold));
    let (count, chance) = saves.fold((0_u32, 1.0_f64), |(count, chance), save| (count + 1, chance * odds(save)));
    match (count, percent(chance)) {
        (0, _) => "no save on the way".into(),
        (_, 0) => format!("under 1% to get there unharmed, with {}", counted(count, "save")),
        (_, chance) => format!("{chance}% to get there unharmed, with {}", counted(count, "save")),
    }
}

fn stop(after: &Battle, events: &[Event]) -> Option<String> {
    let stopped = events.iter().find(|event| matches!(event.fact, Fact::StoppedDive(_)))?;
    let reason = gm_log(after, std::slice::from_ref(stopped)).pop()?.text;
    let depth = events.iter().find_map(|event| match event.fact {
        Fact::Dived { depth, .. } => Some(depth),
        _ => None,
    })?;
    Some(format!("At best the dive gets to {depth}. {reason}"))
}

fn remedy(battle: &Battle, divers: &[Id], effect: &str, lacks: impl Fn(Id) -> bool) -> Option<(String, Command)> {
    let lacking: Vec<Id> = divers.iter().copied().filter(|&who| lacks(who)).collect();
    let label = match lacking[..] {
        [only] => format!("Give {} {}", battle.name(only), spaced(effect)),
        _ => format!("Give {} divers {}", lacking.len(), spaced(effect)),
    };
    let grants = lacking.iter().map(|&who| Command::grant(&battle.sheet(who).id, effect, None));
    Some((label, Command::all(grants.collect())?))
}
