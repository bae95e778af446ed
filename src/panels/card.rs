//! The card of the creature in focus: its state, its actions, and what the water will do to it.

use bevy_egui::egui::{self, Align, Align2, Id, Key, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use strum::VariantArray;

use super::drag::{Carry, Grip};
use super::widgets::{self, Editable, action_button, choice, heading, muted, share_of_row, switch};
use super::{Action, Desk, card_numbers};
use crate::battle::{Attack, Buoyancy, Command, Duration, Effect, Subtype};
use crate::board::{paint, theme, tokens};
use crate::game::Game;
use crate::view::{Card, Outlook, capitalised, counted, signed, spaced};

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

pub fn show(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let Some(card) = desk.focus(game.gm_view()).and_then(|token| game.card(token)) else {
        ui.label(muted("Nobody is on the board. Press N to add a creature."));
        return;
    };
    let id = Id::new(("card", card.token.id));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        header(ui, id, &card, desk);
        tiles(ui, id, &card, desk);
        states(ui, &card);
        actions(ui, game, &card, desk);
        if !card.outlook.is_empty() {
            heading(ui, "AHEAD");
            card.outlook.iter().for_each(|outlook| show_outlook(ui, outlook));
        }
        if !card.sheet.notes.is_empty() {
            heading(ui, "NOTES");
            ui.label(muted(card.sheet.notes.trim()));
        }
        in_the_water(ui, &card, desk);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            action_button(ui, desk, if card.sheet.hidden { "Reveal" } else { "Hide" }, Action::Hide);
            action_button(ui, desk, "Duplicate", Action::Copy);
            action_button(ui, desk, "Remove", Action::Remove);
        });
        egui::CollapsingHeader::new("All numbers").show_unindented(ui, |ui| card_numbers::show(ui, id, &card, desk));
    });
}

fn header(ui: &mut Ui, id: Id, card: &Card, desk: &mut Desk) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 66.0), Sense::hover());
    tokens::medallion(ui.painter(), &card.token, rect.left_center() + vec2(30.0, 0.0), 27.0);
    let (sheet, text) = (&card.sheet, rect.with_min_x(rect.left() + 68.0));
    let name = Editable {
        shown: &card.token.name,
        font: theme::bold(19.0),
        align: Align::Min,
        ..Editable::new(id.with("name"), sheet.name())
    };
    if let Some(name) = name.show(ui, Rect::from_min_size(text.min + vec2(0.0, 4.0), vec2(text.width(), 26.0))) {
        desk.set(&sheet.id, "name", toml::Value::from(name));
    }
    let lines =
        [format!("{} {}", capitalised(sheet.size), sheet.kind), format!("{} · at {}", sheet.id, card.token.body.cell)];
    for (line, (y, colour)) in lines.iter().zip([(39.0, theme::MUTED), (55.0, theme::FAINT)]) {
        let at = (text.left_top() + vec2(0.0, y), Align2::LEFT_CENTER);
        paint::line_of_text(ui.painter(), at, line, theme::regular(12.0), colour, text.width());
    }
}

fn tile(ui: &mut Ui, width: f32, label: &str, value: Editable) -> Option<String> {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 50.0), Sense::hover());
    ui.painter().rect_filled(rect, theme::ROUNDING, theme::CARD);
    ui.painter().text(
        rect.center_top() + vec2(0.0, 13.0),
        Align2::CENTER_CENTER,
        label,
        theme::bold(10.0),
        theme::MUTED,
    );
    let size = if value.shown.len() > 5 { 13.0 } else { 17.0 };
    Editable { font: theme::bold(size), ..value }.show(ui, rect.with_min_y(rect.top() + 21.0).shrink(2.0))
}

fn tiles(ui: &mut Ui, id: Id, card: &Card, desk: &mut Desk) {
    let (sheet, who, cell) = (&card.sheet, card.sheet.id.clone(), card.token.body.cell);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let narrow = share_of_row(ui, 5) - 4.0;
        let (hp, shown) = (card.vitals.hp.to_string(), format!("{}/{}", card.vitals.hp, sheet.hp));
        let colour =
            card.token.hp.map(theme::health_colour).filter(|&colour| colour == theme::DANGER).unwrap_or(theme::TEXT);
        let hint = "Type -5 for damage, +5 to heal, or a number to set it";
        if let Some(text) =
            tile(ui, narrow + 20.0, "HP", Editable { shown: &shown, colour, hint, ..Editable::new(id.with("hp"), &hp) })
        {
            match (text.chars().next(), text.parse::<i32>()) {
                (Some('-'), Ok(change)) => {
                    desk.send(Command::Damage { who: who.clone(), amount: change.saturating_neg(), nonlethal: false })
                }
                (Some('+'), Ok(amount)) => desk.send(Command::Heal { who: who.clone(), amount }),
                _ => desk.set(&who, "hp", text),
            }
        }
        let air = card.air.map_or("–".into(), |air| air.to_string());
        let colour = card.token.air.map_or(theme::FAINT, theme::air_colour);
        let hint = "Rounds of held breath. They count only where it cannot breathe.";
        tile(ui, narrow, "AIR", Editable { colour, hint, ..Editable::new(id.with("air"), &air) })
            .into_iter()
            .for_each(|air| desk.set(&who, "air", air));
        for (label, key, value) in [("AC", "ac", sheet.ac.to_string()), ("SWIM", "swim", signed(sheet.swim))] {
            tile(ui, narrow, label, Editable::new(id.with(key), &value))
                .into_iter()
                .for_each(|value| desk.set(&who, key, value));
        }
        let (depth, hint) = (cell.depth().0.to_string(), "Type a depth to place it there");
        if let Some(depth) = tile(ui, narrow, "DEPTH", Editable { hint, ..Editable::new(id.with("depth"), &depth) }) {
            match format!("{},{},{depth}", cell.hex.x, cell.hex.y).parse() {
                Ok(at) => desk.send(Command::Place { who, at }),
                Err(problem) => desk.tell(problem),
            }
        }
    });
}

fn states(ui: &mut Ui, card: &Card) {
    let mut states: Vec<String> = card.token.conditions.iter().map(ToString::to_string).collect();
    states.extend((card.vitals.nonlethal > 0).then(|| format!("{} nonlethal", card.vitals.nonlethal)));
    if !states.is_empty() {
        ui.label(muted(states.join(" · ")).color(theme::WARNING));
    }
}

/// A card with a title, a line of detail and its key. Gives whether it was chosen.
fn action(ui: &mut Ui, number: usize, title: &str, detail: &str, is_chosen: bool, is_live: bool) -> bool {
    let (rect, response) = widgets::card(ui, 44.0, if is_live { Sense::click() } else { Sense::hover() }, is_chosen);
    let at = |y: f32| (rect.left_top() + vec2(12.0, y), Align2::LEFT_CENTER);
    paint::line_of_text(ui.painter(), at(14.0), title, theme::bold(13.5), theme::TEXT, rect.width() - 40.0);
    paint::line_of_text(ui.painter(), at(31.0), detail, theme::regular(11.5), theme::MUTED, rect.width() - 36.0);
    let Some(&key) = DIGITS.get(number).filter(|_| is_live) else { return response.clicked() };
    ui.painter().text(
        rect.right_center() - vec2(12.0, 0.0),
        Align2::RIGHT_CENTER,
        (number + 1).to_string(),
        theme::bold(12.5),
        theme::MUTED,
    );
    response.clicked() || (!ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(key)))
}

fn actions(ui: &mut Ui, game: &Game, card: &Card, desk: &mut Desk) {
    heading(ui, card.actions_left.map_or("ACTIONS".into(), |left| format!("ACTIONS · {left}")));
    let is_active = card.actions_left.is_some();
    let is_moving = desk.carry.as_ref().is_some_and(|carry| carry.token == card.token.id);
    if action(ui, 0, "Move", &card.swimming, is_moving, is_active || game.gm_view().board.round.is_none()) {
        desk.carry =
            (!is_moving).then(|| Carry::new(&game.gm_view().board.terrain, &card.token, card.buoyancy, Grip::Clicked));
    }
    for (number, Attack { name, bonus, damage, damage_type, .. }) in (1..).zip(&card.sheet.attacks) {
        let is_chosen = is_active && desk.weapon.as_ref() == Some(name);
        let detail = format!("{damage} {damage_type}{}", card.attack_notes[number - 1]);
        if action(ui, number, &format!("{} {}", capitalised(name), signed(*bonus)), &detail, is_chosen, is_active) {
            (desk.weapon, desk.carry) = ((!is_chosen).then(|| name.clone()), None);
        }
    }
}

fn show_outlook(ui: &mut Ui, outlook: &Outlook) {
    let (fill, ink) =
        if outlook.is_urgent { (theme::WARNING_CARD, theme::WARNING) } else { (theme::CARD, theme::TEXT) };
    egui::Frame::new().fill(fill).corner_radius(theme::ROUNDING).inner_margin(egui::Margin::symmetric(12, 7)).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(RichText::new(&outlook.title).font(theme::bold(13.0)).color(ink));
            ui.label(muted(&outlook.detail).color(if outlook.is_urgent { theme::TEXT } else { theme::MUTED }));
        },
    );
}

fn in_the_water(ui: &mut Ui, card: &Card, desk: &mut Desk) {
    let who = || card.sheet.id.clone();
    heading(ui, "IN THE WATER");
    if let Some(buoyancy) = choice(ui, "Buoyancy", card.buoyancy) {
        desk.set(&who(), "buoyancy", buoyancy);
    }
    if card.sheet.buoyancy.is_some() && ui.button("Back to its natural buoyancy").clicked() {
        desk.set(&who(), "buoyancy", "natural");
    }
    if card.sheet.is(Subtype::Aquatic) && card.actions_left.is_some() && !card.buoyancy.is_swift() {
        let is_neutral = card.buoyancy == Buoyancy::Neutral;
        ui.horizontal(|ui| {
            for &to in if is_neutral { &[Buoyancy::Rising, Buoyancy::Sinking][..] } else { &[Buoyancy::Neutral] } {
                if ui
                    .button(format!("Trim {to}"))
                    .on_hover_text(if is_neutral { "A move action" } else { "Free" })
                    .clicked()
                {
                    desk.send(Command::Trim { who: who(), to });
                }
            }
        });
    }
    ui.horizontal(|ui| {
        if let Some(on) =
            switch(ui, "Ride the water", "Go with buoyancy and current, and do not resist", card.balance.rides)
        {
            desk.send(Command::Ride { who: who(), on });
        }
        if let Some(on) =
            switch(ui, "Recover", "Spend a move action to recover when off-balance", !card.balance.keeps_action)
        {
            desk.send(Command::Recover { who: who(), on });
        }
    });
    ui.horizontal_wrapped(|ui| {
        for &(effect, rounds) in &card.effects {
            let left = rounds.map(|rounds| format!(", {}", counted(rounds, "round"))).unwrap_or_default();
            if ui
                .button(muted(format!("{}{left}  ×", spaced(effect))).color(theme::AIR))
                .on_hover_text("End it")
                .clicked()
            {
                desk.send(Command::Dispel { who: who(), effect });
            }
        }
        ui.menu_button("+ Effect", |ui| {
            for &effect in Effect::VARIANTS {
                ui.menu_button(spaced(effect), |ui| {
                    let timed = [
                        ("1 minute", Duration::Minutes(1)),
                        ("10 minutes", Duration::Minutes(10)),
                        ("1 hour", Duration::Hours(1)),
                    ];
                    for (label, lasting) in
                        [("until ended", None)].into_iter().chain(timed.map(|(label, time)| (label, Some(time))))
                    {
                        if ui.button(label).clicked() {
                            desk.send(Command::Grant { who: who(), effect, lasting });
                        }
                    }
                });
            }
        });
    });
}
