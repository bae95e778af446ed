//! Reads one line of the command language.

use std::str::FromStr;

use super::{Command, Dice, Duration, Place, Query, Request, Sheet, nearest, parse_word};
use crate::space::Cell;

type Parsed<T> = Result<T, String>;

/// Each verb's form, and how to read what follows it.
type Verb = (&'static str, fn(&mut Words) -> Parsed<Request>);

macro_rules! command {
    ($words:ident => $command:expr) => {
        |$words| Ok(Request::Do($command))
    };
}

const VERBS: &[Verb] = &[
    ("start", command!(_w => Command::Start)),
    ("end", command!(_w => Command::End)),
    ("next", command!(_w => Command::Next)),
    ("wait ROUNDS|10m|2h", command!(w => Command::Wait(w.parsed()?))),
    ("delay WHO [AFTER]", command!(w => Command::Delay { who: w.word()?, after: w.optional() })),
    ("reorder WHO [BEFORE]", command!(w => Command::Reorder { who: w.word()?, before: w.optional() })),
    ("move WHO CELL", command!(w => Command::Move { who: w.word()?, to: w.parsed()? })),
    ("lead WHO CELL", command!(w => Command::Lead { who: w.word()?, to: w.parsed()? })),
    ("attack WHO TARGET [NAME]", command!(w => w.attack(false)?)),
    ("anyway attack WHO TARGET [NAME]", command!(w => w.choice(&[("attack", ())]).and_then(|()| w.attack(true))?)),
    ("ride WHO on|off", command!(w => Command::Ride { who: w.word()?, on: w.switch()? })),
    ("recover WHO on|off", command!(w => Command::Recover { who: w.word()?, on: w.switch()? })),
    ("trim WHO rising|neutral|sinking", command!(w => Command::Trim { who: w.word()?, to: w.named("a buoyancy")? })),
    ("place WHO CELL", command!(w => Command::Place { who: w.word()?, at: w.parsed()? })),
    (
        "damage WHO N [nonlethal]",
        command!(w => Command::Damage { who: w.word()?, amount: w.amount()?, nonlethal: w.flag("nonlethal") }),
    ),
    ("heal WHO N", command!(w => Command::Heal { who: w.word()?, amount: w.amount()? })),
    ("set WHO KEY VALUE", command!(w => Command::Set { who: w.word()?, key: w.key()?, value: w.value()? })),
    (
        "grant WHO EFFECT [ROUNDS|10m|2h]",
        command!(w => Command::Grant {
            who: w.word()?,
            effect: w.named("an effect")?,
            lasting: w.optional().map(|time| time.parse()).transpose()?,
        }),
    ),
    ("dispel WHO EFFECT", command!(w => Command::Dispel { who: w.word()?, effect: w.named("an effect")? })),
    (
        "add ID CELL [{ KEY = VALUE, ... }]",
        command!(w => Command::Add { id: w.word()?, at: w.parsed()?, keys: w.rest() }),
    ),
    ("copy WHO", command!(w => Command::Copy { who: w.word()? })),
    ("remove WHO", command!(w => Command::Remove { who: w.word()? })),
    (
        "door ID open|shut",
        command!(w => Command::Door { id: w.word()?, open: w.choice(&[("open", true), ("shut", false), ("close", false)])? }),
    ),
    ("water KEY VALUE", command!(w => Command::Water { key: w.key()?, value: w.value()? })),
    ("dice WHO KIND N...|random", |w| {
        Ok(Request::LoadDice { who: w.word()?, kind: w.named("a kind of roll")?, faces: w.faces()? })
    }),
    ("undo", |_| Ok(Request::Undo)),
    ("redo", |_| Ok(Request::Redo)),
    ("measure A B", |w| Ok(Request::Ask(Query::Measure(w.parsed()?, w.parsed()?)))),
    ("show [players]", |w| Ok(Request::Ask(if w.flag("players") { Query::ShowPlayers } else { Query::Show }))),
];

fn verb_of(form: &str) -> &str {
    form.split(' ').next().unwrap_or(form)
}

impl Request {
    const LONGEST_LINE: usize = 10_000;

    /// How each command is written.
    pub fn forms() -> impl Iterator<Item = &'static str> {
        VERBS.iter().map(|(form, _)| *form)
    }

    /// `None` for a blank line or a comment.
    pub fn parse(line: &str) -> Option<Parsed<Self>> {
        let mut words = Words(without_comment(line).trim());
        if words.0.len() > Self::LONGEST_LINE {
            return Some(Err(format!("a command is at most {} characters long", Self::LONGEST_LINE)));
        }
        let verb = words.optional()?.to_lowercase();
        let Some((form, read)) = VERBS.iter().find(|(form, _)| verb_of(form) == verb) else {
            let hint = nearest(&verb, Self::forms().map(verb_of)).map(|near| format!("; did you mean `{near}`?"));
            return Some(Err(format!("`{verb}` is not a command{}", hint.unwrap_or_default())));
        };
        let request = read(&mut words).and_then(|request| match words.optional() {
            Some(extra) => Err(format!("`{extra}` is one word too many")),
            None => Ok(request),
        });
        Some(request.map_err(|problem| format!("{problem} (the form is: {form})")))
    }
}

fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let starts_comment = |letter| {
        is_quoted ^= letter == '"';
        letter == '#' && !is_quoted
    };
    line.split(starts_comment).next().unwrap_or(line)
}

/// What is left of a line.
struct Words<'a>(&'a str);

impl Words<'_> {
    /// The next word. Spaces beside a comma do not end it, so `1, 0, 20` is one cell.
    fn optional(&mut self) -> Option<String> {
        let mut word = String::new();
        while !self.0.is_empty() && (word.is_empty() || word.ends_with(',') || self.0.starts_with(',')) {
            let (piece, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
            word += piece;
            self.0 = rest.trim_start();
        }
        (!word.is_empty()).then(|| word.replace(['–', '−'], "-"))
    }

    fn word(&mut self) -> Parsed<String> {
        self.optional().ok_or_else(|| "a word is missing".into())
    }

    fn key(&mut self) -> Parsed<String> {
        Ok(self.word()?.to_lowercase().replace('-', "_"))
    }

    fn rest(&mut self) -> String {
        std::mem::take(&mut self.0).into()
    }

    fn value(&mut self) -> Parsed<String> {
        Some(self.rest()).filter(|value| !value.is_empty()).ok_or_else(|| "the value is missing".into())
    }

    fn parsed<T: FromStr<Err = String>>(&mut self) -> Parsed<T> {
        self.word()?.parse()
    }

    fn named<T: strum::VariantArray + std::fmt::Display + Copy>(&mut self, what: &str) -> Parsed<T> {
        parse_word(what, &self.word()?)
    }

    /// Takes the last word if it is this one.
    fn flag(&mut self, flag: &str) -> bool {
        let is_given = self.0.eq_ignore_ascii_case(flag);
        if is_given {
            self.0 = "";
        }
        is_given
    }

    fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Parsed<T> {
        let word = self.word()?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        chosen.map(|&(_, value)| value).ok_or_else(|| format!("`{word}` does not fit here"))
    }

    fn switch(&mut self) -> Parsed<bool> {
        self.choice(&[("on", true), ("off", false)])
    }

    fn number(&mut self, least: u32, most: u32) -> Parsed<u32> {
        let word = self.word()?;
        let number = word.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("`{word}` is not a whole number from {least} to {most}"))
    }

    fn amount(&mut self) -> Parsed<i32> {
        Ok(self.number(0, Sheet::MOST_HP as u32)? as i32)
    }

    fn faces(&mut self) -> Parsed<Vec<u32>> {
        if self.flag("random") {
            return Ok(Vec::new());
        }
        let mut faces = vec![self.number(1, Dice::LIMIT)?];
        while !self.0.is_empty() {
            faces.push(self.number(1, Dice::LIMIT)?);
        }
        Ok(faces)
    }

    fn attack(&mut self, anyway: bool) -> Parsed<Command> {
        let (who, target) = (self.word()?, self.word()?);
        let weapon = Some(self.rest().trim_matches('"').to_owned()).filter(|name| !name.is_empty());
        Ok(Command::Attack { who, target, weapon, anyway })
    }
}

impl FromStr for Duration {
    type Err = String;

    fn from_str(text: &str) -> Parsed<Self> {
        let (number, unit) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
        match (number.parse(), unit.to_lowercase().as_str()) {
            (Ok(rounds @ 1..), "") => Ok(Self::Rounds(rounds)),
            (Ok(minutes @ 1..), "m") => Ok(Self::Minutes(minutes)),
            (Ok(hours @ 1..), "h") => Ok(Self::Hours(hours)),
            _ => Err(format!("`{text}` is not a time: write 5 for rounds, 10m for minutes or 2h for hours")),
        }
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Parsed<Self> {
        if text.contains(',') { Cell::from_str(text).map(Self::Cell) } else { Ok(Self::Creature(text.into())) }
    }
}
