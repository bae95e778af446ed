//! Pasted text to plain lines: no markup, one kind of dash and of space, and no word broken across lines.

use super::phrases::{flatten, pattern};
use crate::files::split_lines;

pub struct Line {
    /// From 1, in the source.
    pub number: usize,
    pub text: String,
}

/// HTML entities, UTF-8 that was once read as Windows-1252, and characters that stand for several.
const SPELLINGS: [(&[&str], &str); 10] = [
    (&["&ndash;", "&mdash;", "&minus;", "&#8211;", "&#8212;", "â€“", "â€”"], "-"),
    (&["&times;", "&#215;", "Ã—"], "x"),
    (&["&rsquo;", "&#8217;", "&#39;", "â€™"], "'"),
    (&["&nbsp;", "&#160;", "Â\u{a0}"], " "),
    (&["&amp;"], "&"),
    (&["\u{fb00}"], "ff"),
    (&["\u{fb01}"], "fi"),
    (&["\u{fb02}"], "fl"),
    (&["½"], "1/2"),
    (&["⅓"], "1/3"),
];

/// A hyphen after one of these belongs to the text, and was not put there to break a word.
const HYPHENATED: [&str; 9] = ["flat-", "low-", "mind-", "pell-", "two-", "half-", "will-", "day-", "onstant-"];

/// The lines that say anything.
pub fn lines(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (index, source) in split_lines(text).enumerate().filter(|(_, source)| !source.is_empty()) {
        let mut text = plain(source);
        if let Some(above) = lines.last_mut() {
            mend_broken_word(&mut above.text, &mut text);
        }
        if !text.is_empty() {
            lines.push(Line { number: index + 1, text });
        }
    }
    lines
}

fn plain(source: &str) -> String {
    let mut text = source.to_owned();
    if !text.is_ascii() || text.contains('&') {
        for (spellings, meaning) in SPELLINGS {
            text = spellings.iter().fold(text, |text, spelling| text.replace(*spelling, meaning));
        }
    }
    if text.ends_with('\u{ad}') {
        text.push('-');
    }
    let text = pattern!(r"\[([^\[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*\)").replace_all(&text, "$1");
    // Superscripts, tags, and ruled lines.
    let markup = pattern!(r"<sup>[^<]*</sup>|</?[a-z][^<>]*>|\[/?[biu]\]|(?-i:\[[A-Z][A-Z0-9, ]{0,7}\])|-{3,}");
    let text: String = markup.replace_all(&text, " ").chars().filter_map(plain_letter).collect();
    pattern!(r"^- ([a-z])").replace(&flatten(&text), "$1").into_owned()
}

fn plain_letter(letter: char) -> Option<char> {
    match letter {
        '*' | '_' | '#' | '`' | '\\' | '†' | '‡' => None,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{96}' | '\u{97}' => Some('-'),
        '‘' | '’' | '"' | '“' | '”' => Some('\''),
        '×' => Some('x'),
        '|' | '>' | '=' | '~' | '•' | '\u{2500}'..='\u{257f}' => Some(' '),
        _ if letter.is_control() => Some(' '),
        _ => Some(letter),
    }
}

/// Moves the second half of a hyphenated word up to its first.
fn mend_broken_word(above: &mut String, below: &mut String) {
    let is_lower = |letter: char| letter.is_ascii_lowercase();
    let is_broken = above.strip_suffix('-').is_some_and(|half| half.ends_with(char::is_alphabetic));
    if !is_broken || !below.starts_with(is_lower) {
        return;
    }
    if !HYPHENATED.iter().any(|half| above.ends_with(*half)) {
        above.pop();
    }
    let (half, rest) = below.split_once(' ').unwrap_or((below.as_str(), ""));
    above.push_str(half);
    *below = rest.to_owned();
}
