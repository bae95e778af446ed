//! Where each stat block of a text begins, and what it is called.

use super::kind;
use super::phrases::{group, pattern, trim};
use super::tidy::Line;

pub struct Block<'t> {
    /// As the first line begins. It is empty if the block has none.
    pub name: &'t str,
    /// A challenge rating marks the name, so it is no guess.
    pub is_titled: bool,
    /// Never empty. They run up to the next block.
    pub lines: &'t [Line],
}

impl Block<'_> {
    /// The source's number for one of its lines.
    pub fn line_number(&self, row: usize) -> usize {
        self.lines.get(row).map_or(1, |line| line.number)
    }
}

pub fn find(lines: &[Line]) -> Vec<Block<'_>> {
    let mut heads: Vec<(usize, &str, bool)> = Vec::new();
    let mut free = 0;
    for (start, defence) in starts(lines) {
        let title = title(&lines[start].text);
        let above = lines[free..start].last().map(|line| line.text.as_str()).filter(|text| could_be_name(text));
        heads.push(match (title.filter(|name| !name.is_empty()), above) {
            (Some(name), _) => (start, name, true),
            (None, Some(name)) => (start - 1, name, title.is_some()),
            (None, None) => (start, "", false),
        });
        free = defence + 1;
    }
    let ends = heads.iter().skip(1).map(|head| head.0).chain([lines.len()]);
    let spans = heads.iter().zip(ends);
    spans.map(|(&(start, name, is_titled), end)| Block { name, is_titled, lines: &lines[start..end] }).collect()
}

/// The rows of each block's first line and first defence. A line that looks like an opening counts only once a
/// defence follows, because prose names challenge ratings and sizes too.
fn starts(lines: &[Line]) -> Vec<(usize, usize)> {
    let is_hp = |text: &str| pattern!(r"^(?:hp|hit points)[ :]*\d").is_match(text);
    let mut starts = Vec::new();
    let mut opening = None;
    let mut is_in_tactics = false;
    for (row, line) in lines.iter().enumerate() {
        let text = line.text.as_str();
        let is_title = title(text).is_some();
        let is_ac = pattern!(r"(?:^|defen[sc]es? )(?:AC|armou?r class)[ :]*\d|\bAC[ :]*\d+[,; ]+touch").is_match(text);
        if is_title || pattern!(r"^XP[ :]*\d").is_match(text) || kind::opens(text) {
            opening = opening.filter(|_| !is_title).or(Some(row));
            is_in_tactics = false;
        } else if pattern!(r"^(?:statistics$|base at|bab\b|str[ :]*[\d-].*wis)").is_match(text) {
            opening = None;
            is_in_tactics = false;
        } else if pattern!(r"^(?:tactics$|before combat|during combat|base statistics)").is_match(text) {
            is_in_tactics = true;
        } else if !is_in_tactics
            && (pattern!(r"^init(?:iative)?[ :.]*[+-]? ?\d").is_match(text)
                || (is_ac && lines.get(row + 1).is_some_and(|next| is_hp(&next.text))))
        {
            opening = opening.or(Some(row));
        }
        if (is_ac || is_hp(text)) && (opening.is_some() || starts.is_empty()) {
            starts.push((opening.take().unwrap_or(row), row));
        }
    }
    starts
}

/// What stands before the challenge rating, which web pages glue to the name.
fn title(text: &str) -> Option<&str> {
    let title = pattern!(
        r"^(.{0,100}?)[ ,(-]*CR[ :]*(?:\d+(?:[/.]\d+)?|-)(?:[ /]*MR ?\d+)?\)?(?:$|[ ,;(]*(?:XP|source)| ?\([^()]*\)$)"
    );
    title.captures(text).map(|found| group(&found, 1))
}

fn could_be_name(text: &str) -> bool {
    text.len() <= 80 && trim(text) == text.trim_end_matches(':') && !pattern!(r"^defen[sc]es?:?$").is_match(text)
}
