//! Completing the word that is being typed in the command bar.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Align2, Id, Key, Modifiers, Rect, TextEdit, Ui, vec2};

use super::widgets::{floating, muted};
use crate::battle::Request;
use crate::board::theme;
use crate::files::library::BESTIARY;
use crate::game::Game;

const MOST_SHOWN: usize = 8;

/// Whatever could end the line's last word: a verb, a word of its form, or a name from the board.
fn candidates(game: &Game, line: &str) -> Vec<String> {
    let (battle, words) = (game.battle(), line.split(' ').collect::<Vec<_>>());
    let (verb, last) = (words[0].to_lowercase(), words[words.len() - 1].to_lowercase());
    let verb_of = |form: &'static str| form.split(' ').next().unwrap_or(form);
    let form = Request::forms().find(|form| verb_of(form) == verb).unwrap_or_default();
    let slot = form.split(' ').nth(words.len() - 1).unwrap_or_default();
    let ids = || battle.sheets().map(|sheet| sheet.id.clone()).collect::<Vec<_>>();
    let mut all: Vec<String> = match words.get(1).and_then(|id| battle.named(id).ok()).map(|who| battle.sheet(who)) {
        _ if words.len() == 1 => Request::forms().map(|form| verb_of(form).into()).collect(),
        _ if verb.parse::<u32>().is_ok() => BESTIARY.iter().map(|sheet| sheet.id.clone()).collect(),
        _ if slot.contains("EFFECT") => battle.library().effects.iter().map(|effect| effect.name.clone()).collect(),
        Some(sheet) if slot.contains("NAME") => {
            let powers = sheet.spells.iter().chain(&sheet.abilities).map(|power| &power.name);
            sheet.attacks.iter().map(|attack| &attack.name).chain(powers).map(|name| name.replace(' ', "-")).collect()
        }
        _ if ["WHO", "TARGET", "ALLY", "OTHER", "VIEWER", "AFTER", "BEFORE"].iter().any(|name| slot.contains(name))
            || verb == "measure" =>
        {
            ids()
        }
        _ => Vec::new(),
    };
    let literals = slot.split(['|', '[', ']']).filter(|word| word.starts_with(char::is_lowercase) && words.len() > 1);
    all.extend(literals.map(String::from));
    all.retain(|word| word.to_lowercase().starts_with(&last));
    all.dedup();
    all
}

/// Lists the candidates over the bar, and takes the first on Tab.
pub fn offer(ui: &Ui, field: Id, bar: Rect, game: &Game, line: &mut String) {
    let (all, is_tabbed) = (candidates(game, line), ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)));
    let Some(first) = all.first().filter(|_| !line.is_empty()) else { return };
    if is_tabbed {
        line.replace_range(line.rfind(' ').map_or(0, |space| space + 1).., &format!("{first} "));
        let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(line.chars().count()))));
        state.store(ui.ctx(), field);
        return ui.ctx().request_repaint();
    }
    floating(ui.ctx(), "completions", (bar.left_top() + vec2(20.0, -2.0), Align2::LEFT_BOTTOM), |ui| {
        ui.horizontal(|ui| {
            ui.label(muted(format!("Tab: {first}")).color(theme::ACCENT));
            all.iter().skip(1).take(MOST_SHOWN).for_each(|word| _ = ui.label(muted(word)));
        })
    });
}
