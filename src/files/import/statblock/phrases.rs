//! Small tools for taking a stat block's phrases apart.

use std::str::FromStr;

use regex::{Captures, Regex};

/// A regular expression that ignores letter case, compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::files::import::statblock::phrases::compile($source));
        &*COMPILED
    }};
}
pub(super) use pattern;

pub fn compile(source: &str) -> Regex {
    // Unicode word boundaries would keep the fast engine from any text with an accent in it.
    let source = format!("(?i){}", source.replace(r"\b", r"(?-u:\b)"));
    Regex::new(&source).unwrap_or_else(|error| unreachable!("the patterns are tested: {error}"))
}

/// Empty if the group took no part in the match.
pub fn group<'t>(found: &Captures<'t>, index: usize) -> &'t str {
    found.get(index).map_or("", |part| part.as_str())
}

/// `None` also if it does not fit the type.
pub fn number<T: FromStr>(text: &str) -> Option<T> {
    text.replace([' ', ','], "").parse().ok()
}

/// The number in the first group of the first match.
pub fn number_in<T: FromStr>(regex: &Regex, text: &str) -> Option<T> {
    number(group(&regex.captures(text)?, 1))
}

/// On one line, with single spaces.
pub fn flatten(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn trim(text: &str) -> &str {
    text.trim_matches([' ', '\n', ',', ';', ':', '.'])
}

pub fn clip(text: &str, most: usize) -> String {
    text.chars().take(most).collect()
}

pub fn kebab(text: &str) -> String {
    let plain = text.to_lowercase().replace('\'', "");
    let words: Vec<&str> = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-")
}

/// The text with each byte inside parentheses blanked to `_`, so that a match in it is a range of the text.
pub fn mask(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut depth = 0_usize;
    for letter in text.chars() {
        depth = depth.saturating_sub(usize::from(letter == ')'));
        if depth == 0 {
            masked.push(letter);
        } else {
            masked.extend(std::iter::repeat_n('_', letter.len_utf8()));
        }
        depth += usize::from(letter == '(');
    }
    masked
}

/// Matches each outermost parenthesis of a masked text, closed or not.
pub fn masked_aside() -> &'static Regex {
    pattern!(r"\((_*)\)?")
}

pub fn without_asides(text: &str) -> String {
    flatten(&masked_aside().replace_all(&mask(text), " "))
}

/// What each outermost parenthesis holds.
pub fn asides(text: &str) -> Vec<&str> {
    let masked = mask(text);
    masked_aside().captures_iter(&masked).filter_map(|found| Some(&text[found.get(1)?.range()])).collect()
}

/// The parts between those separators that are outside parentheses.
pub fn split<'t>(text: &'t str, separator: &Regex) -> Vec<&'t str> {
    let masked = mask(text);
    let (mut parts, mut from) = (Vec::new(), 0);
    for found in separator.find_iter(&masked) {
        parts.push(trim(&text[from..found.start()]));
        from = found.end();
    }
    parts.push(trim(&text[from..]));
    parts.retain(|part| !part.is_empty());
    parts
}

pub fn items(text: &str) -> Vec<&str> {
    split(text, pattern!(r"[,;]"))
}
