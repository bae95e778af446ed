//! Rewriting a file of creatures that the GM may have edited by hand.

use toml_edit::DocumentMut;

use super::keys::{self, tables_in};
use super::patch::place;
use super::{comments, creatures, creatures_text, lists};
use crate::battle::Sheet;

const SECTION: &str = "creature";

/// A text of just these creatures, with every comment of the original, and its wording wherever that still holds.
pub fn creatures_text_over(original: &str, sheets: &[Sheet]) -> String {
    comments::with_lost_on_top(original, patched(original, sheets).unwrap_or_else(|| creatures_text(sheets)))
}

fn sheets_in(document: &DocumentMut) -> Option<Vec<Sheet>> {
    tables_in(document, SECTION).iter().map(keys::read::<Sheet>).collect()
}

/// `None` unless it reads back as these creatures.
fn patched(original: &str, sheets: &[Sheet]) -> Option<String> {
    let mut document: DocumentMut = original.parse().ok()?;
    let (own, was) = (tables_in(&document, SECTION), creatures::tables(&sheets_in(&document)?));
    let mut tables = lists::by_pairs(&own, &was, creatures::tables(sheets), false).tables;
    tables.iter_mut().for_each(|table| place(table, 0));
    document.insert(SECTION, keys::list(tables));
    let text = document.to_string();
    (sheets_in(&text.parse::<DocumentMut>().ok()?)? == sheets).then_some(text)
}
