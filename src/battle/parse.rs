//! Reads one line of the command language.

use std::str::FromStr;

use super::verbs::{MOST_SUMMONED, VERBS};
use super::{Answer, Dice, Duration, Place, Request, Sheet, did_you_mean, parse_word};
use crate::space::Cell;

pub(super) type Parsed<T> = Result<T, String>;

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
        let line = split_outside_quotes(line, '#').next().unwrap_or(line).trim();
        let mut words = Words(line, line);
        if words.0.len() > Self::LONGEST_LINE {
            return Some(Err(format!("a command is at most {} characters long", Self::LONGEST_LINE)));
        }
        if line.starts_with(|letter: char| letter.is_ascii_digit()) {
            let call =
                |words: &mut Words| Ok(Self::Call { count: words.number(1, MOST_SUMMONED)?, name: words.value()? });
            return Some(call(&mut words).map_err(|problem: String| format!("{problem} (the form is: 4 sharks)")));
        }
        let verb = words.optional()?.to_lowercase();
        let Some((form, read)) = VERBS.iter().find(|(form, _)| verb_of(form) == verb) else {
            let hint = did_you_mean(&verb, Self::forms().map(verb_of));
            return Some(Err(format!("`{verb}` is not a command{hint}")));
        };
        let request = read(&mut words).and_then(|request| match words.optional() {
            Some(extra) => Err(format!("`{extra}` is one word too many")),
            None => Ok(request),
        });
        Some(request.map_err(|problem| format!("{problem} (the form is: {form})")))
    }
}

pub(super) fn split_outside_quotes(line: &str, mark: char) -> impl Iterator<Item = &str> {
    let (mut quote, mut is_escaped, mut before) = (None, false, ' ');
    line.split(move |letter: char| {
        match quote {
            Some(open) if letter == open && !is_escaped => quote = None,
            // An apostrophe opens a string only where a TOML value begins.
            None if letter == '"' || (letter == '\'' && "=[,".contains(before)) => quote = Some(letter),
            _ => {}
        }
        is_escaped = quote == Some('"') && letter == '\\' && !is_escaped;
        before = if letter.is_whitespace() { before } else { letter };
        letter == mark && quote.is_none()
    })
}

/// What is left of a line, and the whole of it.
pub(super) struct Words<'a>(&'a str, pub &'a str);

impl Words<'_> {
    /// The next word. Spaces beside a comma do not end it, so `1, 0, 20` is one cell.
    pub fn optional(&mut self) -> Option<String> {
        let mut word = String::new();
        while !self.0.is_empty() && (word.is_empty() || word.ends_with(',') || self.0.starts_with(',')) {
            let (piece, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
            word += piece;
            self.0 = rest.trim_start();
        }
        (!word.is_empty()).then(|| word.replace(['–', '−'], "-"))
    }

    pub fn word(&mut self) -> Parsed<String> {
        self.optional().ok_or_else(|| "a word is missing".into())
    }

    pub fn key(&mut self) -> Parsed<String> {
        Ok(self.word()?.to_lowercase().replace('-', "_"))
    }

    pub fn rest(&mut self) -> String {
        std::mem::take(&mut self.0).into()
    }

    pub fn value(&mut self) -> Parsed<String> {
        Some(self.rest()).filter(|value| !value.is_empty()).ok_or_else(|| "the value is missing".into())
    }

    pub fn parsed<T: FromStr<Err = String>>(&mut self) -> Parsed<T> {
        self.word()?.parse()
    }

    pub fn named<T: strum::VariantArray + std::fmt::Display + Copy>(&mut self, what: &str) -> Parsed<T> {
        parse_word(what, &self.word()?)
    }

    /// Takes the last word if it is this one.
    pub fn flag(&mut self, flag: &str) -> bool {
        let (before, last) = self.0.rsplit_once(char::is_whitespace).unwrap_or(("", self.0));
        let is_given = last.eq_ignore_ascii_case(flag);
        if is_given {
            self.0 = before.trim_end();
        }
        is_given
    }

    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Parsed<T> {
        let word = self.word()?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        chosen.map(|&(_, value)| value).ok_or_else(|| format!("`{word}` does not fit here"))
    }

    pub fn switch(&mut self) -> Parsed<bool> {
        self.choice(&[("on", true), ("off", false)])
    }

    pub fn number(&mut self, least: u32, most: u32) -> Parsed<u32> {
        let word = self.word()?;
        let number = word.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("`{word}` is not a whole number from {least} to {most}"))
    }

    pub fn amount(&mut self) -> Parsed<i32> {
        Ok(self.number(0, Sheet::MOST_HP as u32)? as i32)
    }

    pub fn faces(&mut self) -> Parsed<Vec<u32>> {
        if self.flag("random") {
            return Ok(Vec::new());
        }
        let mut faces = vec![self.number(1, Dice::LIMIT)?];
        while !self.0.is_empty() {
            faces.push(self.number(1, Dice::LIMIT)?);
        }
        Ok(faces)
    }

    /// The rest of the line as a name, with or without quotes.
    pub fn name(&mut self) -> Option<String> {
        Some(self.rest().trim_matches('"').to_owned()).filter(|name| !name.is_empty())
    }

    /// An inline table at the end of the line, or nothing.
    pub fn keys(&mut self) -> String {
        let (before, table) = self.0.split_at(self.0.find('{').unwrap_or(self.0.len()));
        self.0 = before.trim_end();
        table.into()
    }

    pub fn maybe<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        (!self.0.is_empty()).then(|| read(self)).transpose()
    }

    pub fn all<T>(&mut self, read: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        std::iter::from_fn(|| self.maybe(&read).transpose()).collect()
    }
}

impl FromStr for Answer {
    type Err = String;

    fn from_str(text: &str) -> Parsed<Self> {
        let number = |digits: &str| digits.parse::<i16>().ok();
        Ok(match text.to_lowercase().as_str() {
            "pass" | "yes" | "hit" | "p" | "y" => Self::Pass,
            "fail" | "no" | "miss" | "f" | "n" => Self::Fail,
            "roll" | "" => Self::Roll,
            "always" => Self::Always,
            "never" => Self::Never,
            word => (word.strip_prefix('=').and_then(number).map(|total| Self::Total(total.into())))
                .or_else(|| Some(Self::Face(number(word)?.try_into().ok()?)))
                .or_else(|| faces(word))
                .ok_or_else(|| format!("`{text}` is not an answer"))?,
        })
    }
}

/// Such as `3 4 2`, `3, 4, 2` or `3+4+2`.
fn faces(text: &str) -> Option<Answer> {
    let parts = text.split([' ', ',', '+']).filter(|part| !part.is_empty());
    let face = |part: &str| part.parse::<u8>().ok().filter(|&face| face > 0).map(u32::from);
    let faces: Vec<u32> = parts.map(face).collect::<Option<_>>()?;
    Some(Answer::Faces { sum: faces.iter().sum(), count: faces.len() as u32, highest: *faces.iter().max()? })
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
