//! Every verb of the command language: its form, and how to read what follows it.

use super::parse::{Parsed, Words, split_outside_quotes};
use super::{Command, Deed, FogMode, FogOrder, Maneuver, Manner, Order, Query, Request, Social, Work, explain};
use crate::space::{Feet, HexPair};

pub(super) const MOST_SUMMONED: u32 = 100;

type Verb = (&'static str, fn(&mut Words) -> Parsed<Request>);

macro_rules! command {
    ($words:ident => $command:expr) => {
        |$words| Ok(Request::Do($command))
    };
}

macro_rules! deed {
    ($words:ident => $deed:expr) => {
        command!($words => Command::Deed { who: $words.word()?, deed: $deed, line: $words.1.into() })
    };
}

macro_rules! maneuver {
    ($kind:ident) => {
        deed!(w => Deed::Maneuver { kind: Maneuver::$kind, target: w.word()?, detail: w.name() })
    };
}

macro_rules! social {
    ($kind:ident) => {
        deed!(w => Deed::Social { kind: Social::$kind, target: w.word()? })
    };
}

pub(super) const VERBS: &[Verb] = &[
    ("start [surprise WHO|SIDE...]", command!(w => start(w)?)),
    ("end", command!(_w => Command::End)),
    ("next", command!(_w => Command::Next)),
    ("wait ROUNDS|10m|2h", command!(w => Command::Wait(w.parsed()?))),
    ("rest ROUNDS|10m|2h", command!(w => Command::Rest(w.parsed()?))),
    ("descend DEPTH [staged]", command!(w => Command::Descend { depth: depth(w)?, staged: w.flag("staged") })),
    ("surface [staged]", command!(w => Command::Descend { depth: Feet(0), staged: w.flag("staged") })),
    ("delay WHO [AFTER]", command!(w => Command::Delay { who: w.word()?, after: w.optional() })),
    ("reorder WHO [BEFORE]", command!(w => Command::Reorder { who: w.word()?, before: w.optional() })),
    ("anyway COMMAND", command!(w => anyway(w)?)),
    ("together COMMAND; COMMAND...", command!(w => together(w)?)),
    // Moving.
    ("move WHO CELL", command!(w => Command::Move { who: w.word()?, to: w.parsed()? })),
    ("lead WHO CELL", command!(w => Command::Lead { who: w.word()?, to: w.parsed()? })),
    ("step WHO CELL", deed!(w => Deed::Step(w.parsed()?))),
    ("run WHO CELL", deed!(w => Deed::Run(w.parsed()?))),
    ("withdraw WHO CELL", deed!(w => Deed::Withdraw(w.parsed()?))),
    ("jump WHO CELL", deed!(w => Deed::Jump(w.parsed()?))),
    ("stand WHO", deed!(w => Deed::Stand)),
    ("ride WHO on|off", command!(w => Command::Ride { who: w.word()?, on: w.switch()? })),
    ("recover WHO on|off", command!(w => Command::Recover { who: w.word()?, on: w.switch()? })),
    ("trim WHO rising|neutral|sinking", command!(w => Command::Trim { who: w.word()?, to: w.named("a buoyancy")? })),
    // Fighting.
    (
        "attack WHO TARGET [NAME] [nonlethal]",
        command!(w => Command::Attack { who: w.word()?, target: w.word()?, nonlethal: w.flag("nonlethal"), weapon: w.name() }),
    ),
    ("full-attack WHO TARGET [NAME]", deed!(w => Deed::FullAttack { target: w.word()?, weapon: w.name() })),
    ("charge WHO TARGET [NAME|MANEUVER]", deed!(w => Deed::Charge { target: w.word()?, with: w.name() })),
    ("cast WHO TARGET|CELL NAME|{ KEYS } [defensively] [far|wide]", deed!(w => cast(w)?)),
    ("use WHO TARGET|CELL NAME", deed!(w => cast(w)?)),
    ("stance WHO NAME", deed!(w => Deed::Stance(w.named("a stance")?))),
    ("ready WHO [TRIGGER]", deed!(w => Deed::Ready(w.rest()))),
    ("aid WHO ALLY attack|ac|swim|grapple", deed!(w => Deed::Aid { ally: w.word()?, with: w.named("a kind of aid")? })),
    ("act WHO COST [WHAT]", deed!(w => Deed::Act { cost: w.named("a cost")?, what: w.rest() })),
    ("trip WHO TARGET", maneuver!(Trip)),
    ("disarm WHO TARGET [NAME]", maneuver!(Disarm)),
    ("sunder WHO TARGET", maneuver!(Sunder)),
    ("drag WHO TARGET", maneuver!(Drag)),
    ("reposition WHO TARGET CELL", maneuver!(Reposition)),
    ("dirty-trick WHO TARGET [CONDITION]", maneuver!(DirtyTrick)),
    ("steal WHO TARGET", maneuver!(Steal)),
    ("shove WHO TARGET", maneuver!(Shove)),
    ("bull-rush WHO TARGET", maneuver!(Shove)),
    ("overrun WHO TARGET", maneuver!(Overrun)),
    ("hamstring WHO TARGET", maneuver!(Hamstring)),
    (
        "grapple WHO TARGET [damage|pin|strangle|down|up|move CELL]",
        deed!(w => Deed::Grapple { target: w.word()?, hold: w.maybe(|w| w.named("a hold"))?, to: w.maybe(Words::parsed)? }),
    ),
    ("escape WHO [reverse]", deed!(w => Deed::Escape { reverses: w.flag("reverse") })),
    ("wrench WHO TARGET", deed!(w => Deed::Wrench { target: w.word()? })),
    ("release WHO", deed!(w => Deed::Release)),
    ("feint WHO TARGET", social!(Feint)),
    ("demoralize WHO TARGET", social!(Demoralize)),
    ("feign-harmless WHO TARGET", social!(FeignHarmless)),
    ("challenge WHO TARGET", social!(Challenge)),
    ("request WHO TARGET", social!(Request)),
    ("truce WHO TARGET", social!(Truce)),
    // The rest of the water.
    ("speak WHO", deed!(w => Deed::Speak)),
    ("scream WHO", deed!(w => Deed::Scream)),
    ("drink WHO", deed!(w => Deed::Drink)),
    ("fetch WHO", deed!(w => Deed::Fetch)),
    ("drop WHO NAME [rising|neutral]", deed!(w => drop_object(w)?)),
    ("take WHO OBJECT", deed!(w => Deed::Take { object: w.word()? })),
    ("shed WHO load|armor", deed!(w => Deed::Shed(w.named("a burden")?))),
    ("carry WHO TARGET", deed!(w => Deed::Carry { target: w.word()? })),
    ("mount WHO TARGET", deed!(w => Deed::Mount { target: w.word()? })),
    (
        "rope WHO OTHER FEET|off",
        deed!(w => Deed::Rope { other: w.word()?, length: if w.flag("off") { None } else { Some(Feet(w.number(5, 1_000)? as i32)) } }),
    ),
    ("haul WHO", deed!(w => Deed::Haul)),
    ("check WHO NAME [DC]", deed!(w => Deed::Check { name: w.word()?.to_lowercase(), dc: w.maybe(dc)? })),
    ("treat WHO TARGET [deadly]", deed!(w => Deed::Treat { target: w.word()?, deadly: w.flag("deadly") })),
    ("expose WHO poison|disease DC", deed!(w => Deed::Expose { track: w.named("a track")?, dc: dc(w)? })),
    ("hero WHO reroll|act|rally|story", deed!(w => Deed::Hero(w.named("a use of a hero point")?))),
    // The other games.
    ("prepare WHO [ACTIONS]", deed!(w => Deed::Prepare(w.maybe(|w| w.number(1, 3))?))),
    ("surge WHO before|after", deed!(w => Deed::Surge { is_before: w.choice(&[("before", true), ("after", false)])? })),
    ("mana WHO N", deed!(w => Deed::Mana(w.number(1, 10_000)?))),
    ("convert WHO", deed!(w => Deed::Convert)),
    (
        "declare WHO attack TARGET [NAME]|move CELL [PACE]|pace PACE|bind TARGET|thrower|nothing",
        deed!(w => Deed::Declare(order(w)?)),
    ),
    ("sprint WHO", deed!(w => Deed::Sprint)),
    ("find-air WHO", deed!(w => Deed::FindAir)),
    ("ambush WHO", deed!(w => Deed::Ambush)),
    ("rule KEY VALUE", command!(w => Command::Rule { key: w.key()?, value: w.value()? })),
    ("rules NAME", command!(w => Command::Rules(w.named("a rule set")?))),
    // The GM's hand.
    ("place WHO CELL", command!(w => Command::Place { who: w.word()?, at: w.parsed()? })),
    (
        "damage WHO N [nonlethal]",
        command!(w => Command::Damage { who: w.word()?, amount: w.amount()?, nonlethal: w.flag("nonlethal") }),
    ),
    ("heal WHO N", command!(w => Command::Heal { who: w.word()?, amount: w.amount()? })),
    (
        "correct WHO FROM TO [nonlethal]",
        command!(w => Command::Correct { who: w.word()?, from: w.amount()?, to: w.amount()?, nonlethal: w.flag("nonlethal") }),
    ),
    ("set WHO KEY VALUE", command!(w => Command::Set { who: w.word()?, key: w.key()?, value: w.value()? })),
    (
        "grant WHO EFFECT [ROUNDS|10m|2h] [{ KEYS }]",
        command!(w => Command::Grant { keys: w.keys(), who: w.word()?, effect: w.word()?, lasting: w.maybe(Words::parsed)? }),
    ),
    ("dispel WHO EFFECT", command!(w => Command::Dispel { who: w.word()?, effect: w.value()? })),
    ("clear AREA", command!(w => Command::Clear { area: w.value()? })),
    ("add ID CELL [{ KEYS }]", command!(w => Command::Add { id: w.word()?, at: w.parsed()?, keys: w.rest() })),
    (
        "summon COUNT CELL { KEYS }",
        command!(w => Command::Summon { count: w.number(1, MOST_SUMMONED)?, near: w.parsed()?, keys: w.rest() }),
    ),
    ("copy WHO", command!(w => Command::Copy { who: w.word()? })),
    ("decoy WHO", command!(w => Command::Decoy { who: w.word()? })),
    ("remove WHO", command!(w => Command::Remove { who: w.word()? })),
    (
        "door ID open|shut",
        command!(w => Command::Door { id: w.word()?, open: w.choice(&[("open", true), ("shut", false), ("close", false)])? }),
    ),
    ("water KEY VALUE", command!(w => Command::Water { key: w.key()?, value: w.value()? })),
    ("build COMMAND|VERB { KEYS }", command!(w => build(w)?)),
    // What the players know.
    ("fog sight|manual|none|lift WHERE|drop WHERE", command!(w => Command::Fog(fog(w)?))),
    (
        "detect VIEWER|party TARGET STATE|auto",
        command!(w => Command::Detect { viewer: w.word()?, target: w.word()?, state: if w.flag("auto") { None } else { Some(w.named("a state of detection")?) } }),
    ),
    ("reveal WHO|ILLUSION", command!(w => Command::Reveal(w.word()?))),
    // Dice, history and queries.
    ("rolls WHO|SIDE board|table", command!(w => Command::Rolls { who: w.word()?, by: w.named("a roller")? })),
    ("ask on|off", |w| Ok(Request::Asking(w.switch()?))),
    ("answer FACE|=TOTAL|pass|fail|roll|always|never...", |w| Ok(Request::Answer(w.all(Words::parsed)?))),
    ("skip", |_| Ok(Request::Skip)),
    ("hold on|off", |w| Ok(Request::Holding(w.switch()?))),
    ("accept", |_| Ok(Request::Accept)),
    ("dice WHO KIND N...|random", |w| {
        Ok(Request::LoadDice { who: w.word()?, kind: w.named("a kind of roll")?, faces: w.faces()? })
    }),
    ("undo", |_| Ok(Request::Undo)),
    ("redo", |_| Ok(Request::Redo)),
    ("measure A B", |w| Ok(Request::Ask(Query::Measure(w.parsed()?, w.parsed()?)))),
    ("forecast WHO", |w| Ok(Request::Forecast(w.word()?))),
    ("auto", |_| Ok(Request::Autopilot)),
    ("show [players]", |w| Ok(Request::Ask(if w.flag("players") { Query::ShowPlayers } else { Query::Show }))),
];

fn start(words: &mut Words) -> Parsed<Command> {
    Ok(match words.maybe(|words| words.choice(&[("surprise", ())]))? {
        None => Command::Start,
        Some(()) => Command::Surprise([vec![words.word()?], words.all(Words::word)?].concat()),
    })
}

/// A command inside another. None may hold one of its own kind, which bounds how deep they go.
fn inner(line: &str, outer: &str) -> Parsed<Command> {
    let is_nested = line.split_whitespace().take(3).any(|word| word.eq_ignore_ascii_case(outer));
    match Some(line).filter(|_| !is_nested).and_then(Request::parse).transpose()? {
        Some(Request::Do(command)) => Ok(command),
        _ => Err(format!("`{outer}` does not go with that")),
    }
}

fn anyway(words: &mut Words) -> Parsed<Command> {
    Ok(Command::Anyway(inner(&words.value()?, "anyway")?.into()))
}

fn together(words: &mut Words) -> Parsed<Command> {
    let all = words.value()?;
    let lines = split_outside_quotes(&all, ';').filter(|line| !line.trim().is_empty());
    Ok(Command::Together(lines.map(|line| inner(line, "together")).collect::<Parsed<_>>()?))
}

fn build(words: &mut Words) -> Parsed<Command> {
    let line = words.value()?;
    match line.split_once(char::is_whitespace).map(|(verb, keys)| (verb, keys.trim_start())) {
        Some((verb, keys)) if keys.starts_with('{') => Work::parse(verb, keys).map(Command::Work),
        _ => Some(inner(&line, "build")?)
            .filter(Command::can_build)
            .map(Command::built)
            .ok_or_else(|| "that is no part of how a scene starts".into()),
    }
}

fn fog(words: &mut Words) -> Parsed<FogOrder> {
    let word = words.word()?.to_lowercase();
    let lifts = match word.as_str() {
        "lift" | "drop" => word == "lift",
        mode => return super::parse_word::<FogMode>("a kind of fog", mode).map(FogOrder::Mode),
    };
    match words.value()? {
        all if all.eq_ignore_ascii_case("all") => Ok(FogOrder::Brush { lifts, hexes: None }),
        list if list.starts_with('[') => {
            let hexes = list.parse::<toml::Value>().and_then(toml::Value::try_into::<Vec<HexPair>>);
            let hexes = hexes.map_err(|error| explain(error.message()))?;
            Ok(FogOrder::Brush { lifts, hexes: Some(hexes.into_iter().map(|pair| pair.0).collect()) })
        }
        cell => Ok(FogOrder::Room { lifts, at: cell.parse()? }),
    }
}

fn order(words: &mut Words) -> Parsed<Order> {
    Ok(match words.word()?.to_lowercase().as_str() {
        "attack" => Order::Attack { target: words.word()?, weapon: words.name() },
        "move" => Order::Move { to: words.parsed()?, tempo: words.maybe(|words| words.named("a pace"))? },
        "pace" => Order::Pace(words.named("a pace")?),
        "bind" => Order::Bind { target: words.word()? },
        "thrower" => Order::Thrower,
        "nothing" => Order::Nothing,
        other => return Err(format!("`{other}` is nothing to declare")),
    })
}

fn depth(words: &mut Words) -> Parsed<Feet> {
    Ok(Feet::of_cells(Feet(words.number(0, Feet::DEEPEST.0 as u32)? as i32).layer()?))
}

fn dc(words: &mut Words) -> Parsed<i32> {
    Ok(words.number(0, 100)? as i32)
}

fn cast(words: &mut Words) -> Parsed<Deed> {
    let (is_last, far, wide) = (words.flag("defensively"), words.flag("far"), words.flag("wide"));
    let manner = Manner { defensively: is_last || words.flag("defensively"), far, wide };
    Ok(Deed::Cast { target: words.parsed()?, power: words.name().ok_or("the name is missing")?, manner })
}

fn drop_object(words: &mut Words) -> Parsed<Deed> {
    let buoyancy = <super::Buoyancy as strum::VariantArray>::VARIANTS
        .iter()
        .copied()
        .find(|buoyancy| words.flag(buoyancy.as_ref()));
    Ok(Deed::Drop { name: words.name().ok_or("the name is missing")?, buoyancy })
}
