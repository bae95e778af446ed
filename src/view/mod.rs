//! What one audience may know, as plain data and sentences.

mod arithmetic;
mod beats;
mod board;
mod card;
mod chart;
mod cues;
mod fields;
mod gist;
mod gm;
mod log;
mod names;
mod offers;
mod old_offers;
mod old_outlook;
mod perceived;
mod picture;
mod players;
mod preview;
mod prompts;
mod report;
mod rule_rows;
mod sentences;
mod token;
mod track;

pub use beats::{Beat, Impact, Matter};
pub use board::{AreaView, Board, Veil};
pub use card::{Card, Outlook, Pips, Total, progress_to_adapting};
pub use chart::{Charter, as_the_party_knows_it};
pub use fields::Field;
pub use gm::{GmView, Roster};
pub use log::{Amend, LogLine, Tone, gm_log};
pub use names::Names;
pub use offers::{Aim, Group, Offer};
pub use perceived::{Caption, ShownDie, players_log};
pub use picture::Picture;
pub use players::PlayerView;
pub use preview::Preview;
pub use prompts::{Form, Prompt, PromptKind};
pub use report::{RollReport, answer};
pub use rule_rows::{RuleRow, rule_rows};
pub use sentences::span;
pub use token::{Allegiance, Health, Mark, Meter, Token, TokenId, emblem_of};
pub use track::{Lane, Track};

pub use crate::battle::{Condition, Detection, DrowningStage, Emblem, Icon, Water, Zone};
use crate::space::{Feet, Span};

/// "1 round", "3 rounds".
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as 0:18, or 1:02:00 from an hour up.
pub fn clock_time(seconds: u64) -> String {
    let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}

/// Such as "10–50 ft deep". Heights are in words, since a minus sign reads as a dash in a range.
pub fn depth_range(span: Span) -> String {
    match <[Feet; 2]>::from(span).map(|edge| edge.0) {
        [top, bottom] if top == bottom && top < 0 => format!("{} ft above water", -top),
        [top, bottom] if top == bottom => format!("{top} ft deep"),
        [top, bottom] if top >= 0 => format!("{top}–{bottom} ft deep"),
        [top, bottom] if bottom <= 0 => format!("{}–{} ft above water", -bottom, -top),
        [top, bottom] => format!("{} ft up to {bottom} ft deep", -top),
    }
}

/// A kebab-case word as it reads in a sentence.
pub fn spaced(word: impl ToString) -> String {
    word.to_string().replace('-', " ")
}

pub fn capitalised(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// Such as +3 or −2, with a true minus sign.
pub fn signed(number: impl Into<i32>) -> String {
    format!("{:+}", number.into()).replace('-', "−")
}
