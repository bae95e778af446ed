//! Reading Pathfinder stat blocks from pasted text.

mod attacks;
mod blocks;
mod defences;
mod draft;
mod fields;
mod kind;
mod numbers;
mod phrases;
mod talents;
mod tidy;
mod water;
mod weapons;

use std::collections::BTreeSet;

use blocks::Block;
use draft::Draft;
use phrases::clip;

use crate::battle::Sheet;
use crate::files::scene::unused_id;

const MOST_BLOCKS: usize = 200;
/// In characters. It leaves room for a namesake's number.
const LONGEST_ID: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub sheet: Sheet,
    /// In the order of their lines.
    pub doubts: Vec<Doubt>,
}

/// Something guessed, missing or not understood, for the GM to check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// From 1: where the field in question begins, or the block if the field is missing.
    pub line: usize,
    /// The fragment of the source, without its markup. It is empty if the doubt is about something missing.
    pub text: String,
    pub reason: String,
}

/// Every stat block in the text, in order.
pub fn read_stat_blocks(text: &str) -> Result<Vec<Reading>, String> {
    let lines = tidy::lines(text);
    let blocks = blocks::find(&lines);
    if blocks.is_empty() {
        return Err("no stat block was found: one needs at least a line like `AC 15` or `hp 22`".into());
    }
    if blocks.len() > MOST_BLOCKS {
        return Err(format!("{} stat blocks are past the limit of {MOST_BLOCKS} at a time", blocks.len()));
    }
    let mut ids = BTreeSet::new();
    Ok(blocks.iter().map(|block| read_block(block, &mut ids)).collect())
}

fn read_block(block: &Block, ids: &mut BTreeSet<String>) -> Reading {
    let (head, fields) = fields::cut(block);
    let mut draft = Draft::new(block, &fields);
    draft.sheet.id = unused_id(&clip(&draft.sheet.name.to_lowercase(), LONGEST_ID), ids);
    let kind_line = kind::read(&mut draft, block, &head);
    numbers::read(&mut draft);
    attacks::read(&mut draft);
    numbers::read_cmb(&mut draft);
    defences::read(&mut draft);
    talents::read(&mut draft);
    water::infer(&mut draft, kind_line);
    draft.finish()
}
