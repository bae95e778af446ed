//! The story of a recording in Markdown.

use std::fmt::Write;

use crate::game::{Eyes, Replay};
use crate::view::{Tone, gm_log, players_log};

/// No name can be a link, a tag, emphasis or a heading.
fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for (letter, next) in text.chars().zip(text.chars().skip(1).map(Some).chain([None])) {
        let is_inert = matches!(letter, ',' | '\'') || (letter == '.' && next.is_none());
        escaped.extend((letter.is_ascii_punctuation() && !is_inert).then_some('\\'));
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}

/// Routine checks and the GM's bookkeeping are left out. The scene's name may be a secret, so the players' has none.
pub fn recap(replay: &mut Replay, [from, to]: [usize; 2], eyes: Eyes) -> String {
    let title = if eyes == Eyes::Gm { plain(&replay.battle().setup().name) } else { "The story so far".into() };
    let (mut text, mut section) = (format!("# {title}\n"), None);
    let log = if eyes == Eyes::Gm { gm_log } else { players_log };
    replay.seek(from.saturating_sub(1));
    for at in from.max(1)..=to {
        let round_before = replay.view_for(eyes).board().round;
        replay.seek(at);
        let round_after = replay.view_for(eyes).board().round;
        let (earlier, later) = replay.record(at).either_side_of_new_round();
        let earlier = log(replay.battle(), earlier).into_iter().map(|line| (round_before, line));
        let later = log(replay.battle(), later).into_iter().map(|line| (round_after, line));
        for (round, line) in earlier.chain(later).filter(|(_, line)| line.tone >= Tone::Plain) {
            if section.replace(round) != Some(round) {
                let heading = round.map_or("Between fights".into(), |round| {
                    if round == 0 { "Surprise round".into() } else { format!("Round {round}") }
                });
                let _ = write!(text, "\n## {heading}\n\n");
            }
            let weight = if line.tone == Tone::Danger { "**" } else { "" };
            let _ = writeln!(text, "- {weight}{}{weight}", plain(line.text.trim()));
        }
    }
    replay.seek(to);
    text += "\n## At the end\n\n| Who | Depth | State |\n|---|---|---|\n";
    for token in replay.view_for(eyes).board().tokens.iter().filter(|token| !token.is_object) {
        let air = token.air.map(|air| format!(", air {}", air.now)).unwrap_or_default();
        let _ = writeln!(text, "| {} | {} | {}{air} |", plain(&token.name), token.body.cell.depth(), token.health);
    }
    text
}
