//! Finding comments in TOML, and giving those that lose their place a new one.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use toml_edit::{Item, RawString, Table};

use super::keys::section_text;

/// Comments and line endings, and the four kinds of string, inside which they do not count.
static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    let tokens = r#"(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\r\n]*|\r?\n"#;
    Regex::new(tokens).unwrap_or_else(|error| unreachable!("the pattern is tested: {error}"))
});

/// Each as a whole line.
fn in_text(text: &str) -> Vec<String> {
    // A text that never parsed can hold letters that no comment may.
    let is_forbidden = |letter: char| letter.is_ascii_control() && letter != '\t';
    let comments = TOKENS.find_iter(text).map(|token| token.as_str()).filter(|token| token.starts_with('#'));
    comments.map(|comment| comment.replace(is_forbidden, "") + "\n").collect()
}

/// Those above it and inside it.
pub(super) fn in_table(table: &Table) -> Vec<String> {
    in_text(&section_text("table", Item::Table(table.clone())))
}

pub(super) fn lost(mut before: Vec<String>, after: Vec<String>) -> Vec<String> {
    let mut kept: HashMap<String, usize> = HashMap::new();
    for comment in after {
        *kept.entry(comment).or_default() += 1;
    }
    before.retain(|comment| match kept.get_mut(comment) {
        None | Some(0) => true,
        Some(count) => {
            *count -= 1;
            false
        }
    });
    before
}

pub(super) fn put_above(table: &mut Table, comments: &[String]) {
    if !comments.is_empty() {
        let own = table.decor().prefix().and_then(RawString::as_str).filter(|own| own.contains('#'));
        let prefix = format!("\n{}{}", comments.concat(), own.unwrap_or_default());
        table.decor_mut().set_prefix(prefix);
    }
}

/// The text, under whichever of the original's comments it lacks.
pub(super) fn with_lost_on_top(original: &str, text: String) -> String {
    let lost = lost(in_text(original), in_text(&text));
    if lost.is_empty() { text } else { format!("{}\n{text}", lost.concat()) }
}

pub(super) fn crlf_outside_strings(text: &str) -> String {
    let crlf = |token: &Captures| String::from(if &token[0] == "\n" { "\r\n" } else { &token[0] });
    TOKENS.replace_all(text, crlf).into_owned()
}
