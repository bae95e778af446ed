//! Cutting a block at its labels. Lines wrap anywhere and prose repeats the labels, so their order decides.

use std::ops::Range;

use regex::{Match, Regex};

use super::blocks::Block;
use super::phrases::{clip, flatten, pattern, trim};

/// In the order of a stat block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Init,
    Senses,
    Perception,
    Aura,
    Ac,
    Hp,
    Fort,
    Ref,
    Will,
    Defences,
    Dr,
    Immune,
    Resist,
    Sr,
    Weaknesses,
    Speed,
    Melee,
    Ranged,
    Space,
    Reach,
    SpecialAttacks,
    Spells,
    Scores,
    Bab,
    Cmb,
    Cmd,
    Feats,
    Skills,
    Languages,
    Qualities,
    Gear,
    Treasure,
    /// It only ends the field before it.
    Aside,
    Heading,
    /// Tactics, ecology and the like, whose numbers are not the creature's.
    Prose,
}

impl Label {
    /// The head, defense, offense or statistics.
    fn section(self) -> usize {
        [Self::Ac, Self::Speed, Self::Scores].into_iter().filter(|&first| self >= first).count()
    }

    /// A wrapped line may begin with it by chance, as in `channel` and `resistance +2`.
    fn is_everyday_word(self) -> bool {
        matches!(self, Self::Senses | Self::Aura | Self::Resist) || self >= Self::Gear
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Spells | Self::Gear) || self > Self::Treasure
    }
}

const NUMBER: &str = r"[\s:.]*[+-]*\s*\d";
const NUMBER_OR_DASH: &str = r"[\s:.]*[-+\d]";
/// Web pages glue a label to its first word.
const WORDS: &str = r"\b|(?-i:[a-z])";

/// Each label, its spellings, and what must follow it. A space stands for any run of white space.
const LABELS: [(Label, &str, &str); 35] = [
    (Label::Init, r"init(?:iative)?", NUMBER),
    (Label::Senses, r"senses", WORDS),
    (Label::Perception, r"perception", NUMBER),
    (Label::Aura, r"auras?", WORDS),
    (Label::Ac, r"AC|armou?r class", r"[\s:]*\d"),
    (Label::Hp, r"hp|hit points", r"[\s:]*\d"),
    (Label::Fort, r"fort(?:itude)?", NUMBER),
    (Label::Ref, r"ref(?:lex)?", NUMBER),
    (Label::Will, r"will", NUMBER),
    (Label::Defences, r"defensive abilit(?:y|ies)", WORDS),
    (Label::Dr, r"DR|damage reduction", NUMBER),
    (Label::Immune, r"immun(?:e|ities|ity)", WORDS),
    (Label::Resist, r"(?m:^)resistances?|resist", r"\b|(?-i:ac|[b-z])"),
    (Label::Sr, r"SR", r"\b|\d"),
    (Label::Weaknesses, r"weakness(?:es)?", WORDS),
    (Label::Speed, r"speed|spd", r"[\s:.]*(?:[\d-]|swim|fly|climb|burrow|jet|land|base|none)"),
    (Label::Melee, r"melee", WORDS),
    (Label::Ranged, r"ranged", WORDS),
    (Label::Space, r"space", NUMBER),
    (Label::Reach, r"reach", NUMBER),
    (Label::SpecialAttacks, r"special attacks?|offensive abilities", WORDS),
    (Label::Scores, r"str(?:ength)?", r"[\s:.]*[\d,-][^a-z]{0,14}(?:de|con)"),
    (Label::Bab, r"base at(?:k|tack)?(?: bonus)?|BAB", NUMBER),
    (Label::Cmb, r"CMB", NUMBER_OR_DASH),
    (Label::Cmd, r"CMD", NUMBER_OR_DASH),
    (Label::Feats, r"feats", WORDS),
    (Label::Skills, r"skills", WORDS),
    (Label::Languages, r"languages?", WORDS),
    (Label::Qualities, r"(?-i:SQ)|sq\b|special qualities", WORDS),
    (Label::Gear, r"(?:combat |other )?gear|equipment|possessions", WORDS),
    (Label::Treasure, r"treasure", WORDS),
    (Label::Aside, r"racial mod(?:ifier)?s?|(?m:^)(?:traits|boon)", r"\b"),
    (Label::Heading, r"defen[sc]es?|offen[sc]es?|statistics", r":?(?:\n|\s*(?:AC|speed|spd|str)\b)"),
    (
        Label::Prose,
        concat!(
            r"(?:before|during) combat|base statistics|special (?:abilities|features)|ecology|environment|",
            r"organization|(?-i:Tactics|TACTICS|Morale|Description|DESCRIPTION)"
        ),
        WORDS,
    ),
    (
        Label::Spells,
        concat!(
            r"(?:(?m:^)(?:[a-z]+\x20){1,3})?",
            r"(?:spell[-\s]*like abilit(?:y|ies)|(?:spells|extracts) (?:known|prepared)|psychic magic)"
        ),
        r"\s*(?:[(:\d]|constant|at will)",
    ),
];

/// In characters. It bounds the work that one field can cause.
const LONGEST: usize = 4_000;

pub struct Field {
    pub label: Label,
    pub line: usize,
    /// The label as the block spells it.
    pub name: String,
    /// What follows the label, on one line and with its line breaks.
    pub text: String,
    pub wrapped: String,
    pub is_cut_short: bool,
}

impl Field {
    fn new(label: Label, line: usize, name: &str, following: &str) -> Self {
        // A sentence, or the rules of a special ability, may follow with no heading.
        let prose = pattern!(r"\n(?-i:[A-Z][a-z']*,?(?: [a-z'-]+,?){5})|\n[^\n]*\((?:ex|su|sp)\)");
        // A list of spells reads like a sentence.
        let prose = prose.find(following).filter(|_| label != Label::Spells);
        let whole = trim(prose.map_or(following, |found| &following[..found.start()]));
        let wrapped = clip(whole, LONGEST);
        let is_cut_short = wrapped.len() < whole.len();
        Self { label, line, name: flatten(name), text: flatten(&wrapped), wrapped, is_cut_short }
    }

    pub fn source(&self) -> String {
        format!("{} {}", self.name, self.text)
    }
}

/// The block's text between its name and its defenses, and its fields.
pub fn cut(block: &Block) -> (String, Vec<Field>) {
    let whole = block.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    let text = whole.strip_prefix(block.name).unwrap_or(&whole);
    let marks = marks(text);
    let ends = marks.iter().skip(1).map(|(_, name)| name.start).chain([text.len()]);
    let (mut fields, mut row, mut counted) = (Vec::new(), 0, 0);
    for ((label, name), end) in marks.iter().zip(ends).filter(|(mark, _)| mark.0 <= Label::Treasure) {
        row += text[counted..name.start].matches('\n').count();
        counted = name.start;
        fields.push(Field::new(*label, block.line_number(row), &text[name.clone()], &text[name.end..end]));
    }
    let head_end = marks.iter().find(|mark| mark.0 >= Label::Ac).map_or(text.len(), |mark| mark.1.start);
    (text[..head_end].to_owned(), fields)
}

fn any_label() -> &'static Regex {
    fn source() -> String {
        let each = LABELS.map(|(_, spellings, follows)| format!("({spellings})(?:{follows})"));
        format!(r"\b(?:{})", each.join("|").replace(' ', r"\s+"))
    }
    pattern!(&source())
}

/// The labels that begin a field, and where they stand.
fn marks(text: &str) -> Vec<(Label, Range<usize>)> {
    let mut progress = Progress { lacks_capitals: !text.contains("AC"), ..Progress::default() };
    let (mut marks, mut at) = (Vec::new(), 0);
    while let Some(found) = any_label().captures_at(text, at) {
        let mut groups = LABELS.iter().zip(found.iter().skip(1));
        let Some((label, name)) = groups.find_map(|(entry, name)| Some((entry.0, name?))) else { break };
        progress.pass(&text[at..name.start()]);
        if progress.admits(label, text, name) {
            progress.enter(label);
            marks.push((label, name.range()));
        }
        at = name.end();
    }
    marks
}

/// How far a block has been read.
#[derive(Default)]
struct Progress {
    /// Each once, the latest last.
    seen: Vec<Label>,
    section: usize,
    /// Of parentheses, since the last label.
    depth: usize,
    is_in_prose: bool,
    lacks_capitals: bool,
}

impl Progress {
    fn pass(&mut self, text: &str) {
        for letter in text.chars() {
            self.depth = (self.depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        }
    }

    fn enter(&mut self, label: Label) {
        self.seen.retain(|&seen| seen != label);
        self.seen.push(label);
        self.depth = 0;
        self.is_in_prose = matches!(label, Label::Prose | Label::Treasure);
        if label < Label::Treasure {
            self.section = label.section();
        }
    }

    fn admits(&self, label: Label, text: &str, name: Match) -> bool {
        let before = text[..name.start()].trim_end_matches(' ').chars().next_back().unwrap_or('\n');
        let is_capital =
            matches!(label, Label::Hp | Label::Perception) || name.as_str().starts_with(char::is_uppercase);
        let (is_in_order, is_nested) = (label.section() >= self.section, self.depth > 0);
        let stands_out = match before {
            '\n' => is_capital || (is_in_order && !is_nested && (self.lacks_capitals || !label.is_everyday_word())),
            ';' => is_in_order && (is_capital || !is_nested),
            ',' => is_in_order && !is_nested && (is_capital || label < Label::Feats),
            _ => is_in_order && !is_nested && is_capital,
        };
        let fits = match label {
            Label::Init | Label::Ac | Label::Hp | Label::Speed if !self.is_in_prose => true,
            // Tactics quote some scores, but not all six.
            Label::Scores => !self.is_in_prose || has_six_scores(&text[name.end()..]),
            Label::Senses if self.seen.is_empty() => is_capital,
            _ if self.seen.is_empty() => false,
            Label::Heading => !self.seen.contains(&Label::Scores),
            Label::Treasure => true,
            Label::Bab if self.is_in_prose => before == '\n',
            _ if self.is_in_prose => false,
            Label::Perception => self.section == 0,
            // Feats have names such as Pack Tactics and Quicken Spell-Like Ability.
            Label::Prose if self.seen.last() == Some(&Label::Feats) => before == '\n',
            Label::Spells => self.seen.last() != Some(&Label::Feats),
            _ => true,
        };
        stands_out && fits && (label.repeats() || !self.seen.contains(&label))
    }
}

fn has_six_scores(after_str: &str) -> bool {
    pattern!(r"^(?:[^a-z]{1,16}(?:dex|con|int|wis|cha)){5}").is_match(after_str)
}
