//! Short scenes for tests, played in the command language.

use fathom::battle::{Command, Request, RollKind};
use fathom::files::parse_scene;
use fathom::game::{Game, Reply};
use fathom::view::{Card, RollReport};
use serde_json::Value;
use toml::Table;

/// A human trimmed to hang still.
pub const DIVER: &str = "buoyancy = 'neutral'";
pub const FISH: &str = "subtypes = ['aquatic'], speed = { swim = 30 }";
/// A diver who need not come up.
pub const GILLED: &str = "buoyancy = 'neutral', effects = ['water-breathing']";
pub const FLIER: &str = "speed = { fly = 30 }";
pub const OURS: &str = "side = 'party'";
pub const ARMED: &str = "attacks = [
    { name = 'pike', bonus = 6, damage = '1d10+2', type = 'piercing' },
    { name = 'axe', bonus = 6, damage = '1d10+2', type = 'slashing', multiplier = 3 },
    { name = 'tail', bonus = 6, damage = '1d10+2', type = 'bludgeoning', kind = 'natural' },
]";

/// Big blows and frights would disturb most tests, so those about them turn the two rules back on.
const USUAL: [(&str, &str); 3] = [
    ("map", "radius = 15\nfloor = 150"),
    ("water", "temperature = 85\nvisibility = 200"),
    ("overrides", "massive_damage = false\nmorale = false"),
];

pub struct Dive {
    pub game: Game,
    last: Reply,
}

/// The text of a scene in warm, calm, clear water 150 ft deep, unless `place` says otherwise. Each
/// creature is a cell and some keys. They are called a, b, c and act in that order; only a is the party.
pub fn scene(place: &str, creatures: &[(&str, &[&str])]) -> String {
    let mut scene: Table = place.parse().unwrap();
    for (section, usual) in USUAL {
        let given = scene.entry(section).or_insert(Table::new().into()).as_table_mut().unwrap();
        usual.parse::<Table>().unwrap().into_iter().for_each(|(key, value)| _ = given.entry(key).or_insert(value));
        given.retain(|_, value| value.as_str() != Some("unset"));
    }
    let creature = |(index, (at, keys)): (usize, &(&str, &[&str]))| {
        let (id, side) = ((b'a' + index as u8) as char, if index == 0 { "party" } else { "foes" });
        let usual = format!("id = '{id}', side = '{side}', at = [{at}], hp = 100, initiative = {}", 20 - index);
        let tables = [usual.as_str()].into_iter().chain(keys.iter().copied()).map(|keys| format!("{{ {keys} }}"));
        tables.flat_map(|table| table.parse::<toml::Value>().unwrap().as_table().unwrap().clone()).collect::<Table>()
    };
    scene.insert("creature".into(), creatures.iter().enumerate().map(creature).collect::<Vec<_>>().into());
    scene.to_string()
}

pub fn dive(place: &str, creatures: &[(&str, &[&str])]) -> Dive {
    Dive::of(&scene(place, creatures), 7)
}

#[track_caller]
pub fn command(line: &str) -> Command {
    match Request::parse(line) {
        Some(Ok(Request::Do(command))) => command,
        other => panic!("`{line}` reads as {other:?}"),
    }
}

/// The first creature's.
pub fn card(sea: &Dive) -> Card {
    sea.game.card(sea.game.gm_view().board.tokens[0].id).unwrap()
}

impl Dive {
    pub fn of(text: &str, seed: u64) -> Self {
        let scene = parse_scene("test.toml", text).unwrap_or_else(|problems| panic!("{problems}")).scene;
        Self { game: Game::new(&scene, seed).unwrap(), last: Reply::default() }
    }

    /// Commands with `;` between them. Each must be accepted.
    #[track_caller]
    pub fn run(&mut self, script: &str) -> &mut Self {
        for line in script.split(';') {
            match self.game.send_line(line).unwrap() {
                Ok(reply) => self.last = reply,
                Err(refusal) => panic!("`{line}` was refused: {refusal}"),
            }
        }
        self
    }

    #[track_caller]
    pub fn refuses(&mut self, line: &str, because: &str) -> &mut Self {
        match self.game.send_line(line).unwrap() {
            Ok(_) => panic!("`{line}` was accepted"),
            Err(refusal) => assert!(refusal.reason.contains(because), "`{line}` was refused, but because {refusal}"),
        }
        self
    }

    pub fn ask(&mut self, query: &str) -> Value {
        self.game.send_line(query).unwrap().unwrap().answer.unwrap()
    }

    /// `path` is a key of `show`, or a creature's id, a dot and its key. `expected` is JSON.
    #[track_caller]
    pub fn shows(&mut self, path: &str, expected: &str) -> &mut Self {
        let state = self.ask("show");
        let actual = path.split_once('.').map_or(&state[path], |(who, key)| &state["creatures"][who][key]);
        assert_eq!(*actual, serde_json::from_str::<Value>(expected).unwrap(), "{path}");
        self
    }

    fn has(&mut self, who: &str, condition: &str) -> bool {
        self.ask("show")["creatures"][who]["conditions"].as_array().unwrap().contains(&condition.into())
    }

    #[track_caller]
    pub fn is(&mut self, who: &str, condition: &str) -> &mut Self {
        assert!(self.has(who, condition), "{who} is not {condition}");
        self
    }

    #[track_caller]
    pub fn is_not(&mut self, who: &str, condition: &str) -> &mut Self {
        assert!(!self.has(who, condition), "{who} is {condition}");
        self
    }

    fn rolls(&self, kind: RollKind) -> Vec<&RollReport> {
        self.last.rolls.iter().filter(|roll| roll.kind == kind).collect()
    }

    /// The last command's rolls of one kind, each written like `1d20+2/15`: dice, modifier and target.
    #[track_caller]
    pub fn rolled(&mut self, kind: RollKind, expected: &[&str]) -> &mut Self {
        let written = |roll: &RollReport| {
            let modifier = if roll.modifier == 0 { String::new() } else { format!("{:+}", roll.modifier) };
            format!("{}{modifier}{}", roll.dice, roll.target.map(|target| format!("/{target}")).unwrap_or_default())
        };
        assert_eq!(self.rolls(kind).into_iter().map(written).collect::<Vec<_>>(), expected, "{kind} rolls");
        self
    }

    /// Some line of the last command's log has these words.
    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        let log = self.log();
        assert!(log.iter().any(|line| line.contains(words)), "no `{words}` in {log:#?}");
        self
    }

    pub fn totals(&self, kind: RollKind) -> Vec<i32> {
        self.rolls(kind).iter().map(|roll| roll.total).collect()
    }

    /// The last command's log, with each line's arithmetic after a bar.
    pub fn log(&self) -> Vec<String> {
        let written = |line: &fathom::view::LogLine| {
            format!("{} | {}", line.text, line.arithmetic).trim_end_matches(" | ").into()
        };
        self.last.log.iter().map(written).collect()
    }
}
