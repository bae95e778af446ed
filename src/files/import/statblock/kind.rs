//! The line of alignment, size, type and subtypes.

use regex::{Captures, Regex};

use super::blocks::Block;
use super::draft::{Draft, LONGEST_NAME};
use super::phrases::{clip, flatten, group, pattern, trim};
use crate::battle::{Size, parse_word};

const MOST_SUBTYPES: usize = 20;

/// Its groups are the alignment, size, type and subtypes.
fn kind() -> &'static Regex {
    pattern!(concat!(
        r"\b(?:(T?N|[LNC][GNE])[\s,]*(?:\([^()]*\)\s*)?)?",
        r"(fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)(?:\s*\((?:tall|long)\))?\s*",
        r"(aberration|animal|construct|dragon|elemental|fey|giant|humanoid|magical\s+beast|monstrous\s+humanoid|",
        r"ooze|outsider|plant|undead|vermin)?((?:\s*\([^()]*\))*)"
    ))
}

/// Whether a line begins with an alignment and a size.
pub fn opens(line: &str) -> bool {
    kind().captures(line).and_then(|found| found.get(1)).is_some_and(|alignment| alignment.start() == 0)
}

/// Gives the number of the line.
pub fn read(draft: &mut Draft, block: &Block, head: &str) -> usize {
    // Flavour text has sizes too, but seldom with a type and never after an alignment.
    let lacks = |found: &Captures| (found.get(1).is_none(), found.get(3).is_none());
    let Some(found) = kind().captures_iter(head).min_by_key(lacks).filter(|found| lacks(found) != (true, true)) else {
        draft.miss("size or type");
        return block.line_number(0);
    };
    let start = found.get(2).map_or(0, |size| size.start());
    let line = block.line_number(head[..start].matches('\n').count());
    draft.sheet.size = parse_word("a size", group(&found, 2)).unwrap_or(Size::Medium);
    match group(&found, 3) {
        "" => draft.doubt(line, &flatten(group(&found, 0)), "no known type follows the size, so it is a humanoid"),
        name => draft.sheet.kind = flatten(name).to_lowercase(),
    }
    let subtypes = flatten(group(&found, 4)).to_lowercase();
    let subtypes = subtypes.split(['(', ')', ',', ';']).map(trim).filter(|subtype| !subtype.is_empty());
    draft.sheet.subtypes = subtypes.take(MOST_SUBTYPES).map(|subtype| clip(subtype, LONGEST_NAME)).collect();
    line
}
