//! The card of the creature in focus: its state, its actions, and what the water will do to it.

use bevy_egui::egui::{self, Align, Align2, Id, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::widgets::{Editable, action_button, choice, heading, muted, share_of_row, switch};
use super::{Action, Desk, Mode, card_actions, card_numbers, granting, secrets};
use crate::battle::{Command, Request, Stance};
use crate::board::{paint, theme, tokens};
use crate::game::Game;
use crate::view::{Allegiance, Card, Outlook, capitalised, counted, signed, spaced};

/// A number with a sign is a change to `now`, unless it is a negative one that could be meant as it is.
fn changed(now: i32, typed: String, may_be_negative: bool) -> String {
    let is_change = typed.starts_with('+') || (typed.starts_with('-') && !may_be_negative);
    let change = typed.parse::<i16>().ok().filter(|_| is_change);
    change.map_or(typed, |change| (now + i32::from(change)).to_string())
}

pub fn show(ui: &mut Ui, game: &Game, card: &Card, desk: &mut Desk) {
    let id = Id::new(("card", card.token.id));
    // Each turn starts at the top of the card.
    ScrollArea::vertical().id_salt((id, game.gm_view().board.round)).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        header(ui, id, card, desk);
        tiles(ui, id, game, card, desk);
        budget(ui, card);
        states(ui, card);
        effects(ui, game, card, desk);
        // A long list of spells must not push a warning out of sight.
        let mut ahead: Vec<&Outlook> = card.outlook.iter().collect();
        if let Some(urgent) = ahead.iter().position(|outlook| outlook.is_urgent) {
            show_outlook(ui, ahead.remove(urgent));
        }
        if desk.mode == Mode::Play {
            card_actions::show(ui, game, card, desk);
        }
        if !card.outlook.is_empty() {
            ui.horizontal(|ui| {
                heading(ui, "AHEAD");
                ui.spacing_mut().button_padding = vec2(8.0, 1.0);
                ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                    action_button(ui, desk, "Everyone", Action::Ahead)
                });
            });
            ahead.into_iter().for_each(|outlook| show_outlook(ui, outlook));
        }
        if !card.notes.is_empty() {
            heading(ui, "NOTES");
            card.notes.iter().for_each(|note| _ = ui.label(muted(note)));
        }
        if card.has_swim_checks {
            in_the_water(ui, card, desk);
        }
        secrets::on_card(ui, card, desk);
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            action_button(ui, desk, "Edit…", Action::Edit);
            let hint = "Rewrites its Pathfinder numbers for the three-action game, once";
            if card.can_convert && ui.button("Convert").on_hover_text(hint).clicked() {
                desk.outbox.extend(Request::parse(&format!("convert {}", card.sheet.id)).and_then(Result::ok));
            }
            action_button(ui, desk, "Duplicate", Action::Copy);
            let hint = "Adds an image of it, which the players take for a creature";
            if card.token.allegiance == Allegiance::Foe && ui.button("Decoy").on_hover_text(hint).clicked() {
                desk.send(Command::Decoy { who: card.sheet.id.clone() });
            }
            action_button(ui, desk, "Remove", Action::Remove);
        });
        egui::CollapsingHeader::new("Its numbers").show_unindented(ui, |ui| card_numbers::show(ui, id, card, desk));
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
    let points = if card.hero_points > 0 {
        format!(" · {}", counted(card.hero_points, card.points_name))
    } else {
        String::new()
    };
    let lines = [
        format!("{} {}{points}", capitalised(sheet.size), sheet.kind),
        format!("{} · at {}", sheet.id, card.token.body.cell),
    ];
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
    let size = if value.shown.len() as f32 * 12.5 > width + 2.0 { 13.0 } else { 17.0 };
    Editable { font: theme::bold(size), ..value }.show(ui, rect.with_min_y(rect.top() + 21.0).shrink(2.0))
}

fn tiles(ui: &mut Ui, id: Id, game: &Game, card: &Card, desk: &mut Desk) {
    let (sheet, who, cell) = (&card.sheet, card.sheet.id.clone(), card.token.body.cell);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let narrow = share_of_row(ui, 5) - 4.0;
        let full = card.token.hp.map_or(sheet.hp, |hp| hp.full);
        let (hp, shown) = (card.vitals.hp.to_string(), format!("{}/{full}", card.vitals.hp));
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
            .for_each(|air| desk.set(&who, "air", changed(card.air.unwrap_or(0) as i32, air, false)));
        let (usual, now) = (sheet.ac.to_string(), card.armor_class.now.to_string());
        let colour = if now == usual { theme::TEXT } else { theme::WARNING };
        let hint = format!("Against melee: {}. Click to change its usual AC.", card.armor_class.sum);
        let armor_class = Editable { shown: &now, colour, hint: &hint, ..Editable::new(id.with("ac"), &usual) };
        if let Some(typed) = tile(ui, narrow, "AC", armor_class) {
            desk.set(&who, "ac", changed(sheet.ac.into(), typed, game.battle().numbers().descending_armor));
        }
        let (label, key, value) = &card.tile;
        let swim = card
            .swim
            .as_ref()
            .map(|swim| (signed(swim.now), format!("{}. Click to change its usual bonus.", swim.sum)));
        let editable = match swim.as_ref().filter(|(now, _)| now != value) {
            Some((now, hint)) => {
                Editable { shown: now, colour: theme::WARNING, hint, ..Editable::new(id.with(key), value) }
            }
            None => Editable::new(id.with(key), value),
        };
        if let Some(typed) = tile(ui, narrow, label, editable) {
            desk.set(&who, key, typed);
        }
        let (depth, hint) =
            (cell.depth().0.to_string(), "Type a depth, -10 for 10 ft above the water, or +10 to go 10 ft deeper");
        if let Some(depth) = tile(ui, narrow, "DEPTH", Editable { hint, ..Editable::new(id.with("depth"), &depth) }) {
            match format!("{},{},{}", cell.hex.x, cell.hex.y, changed(cell.depth().0, depth, true)).parse() {
                Ok(at) => desk.send(Command::Place { who, at }),
                Err(problem) => desk.tell(problem),
            }
        }
    });
}

/// Action pips, the reaction and mana, in the games that have them.
fn budget(ui: &mut Ui, card: &Card) {
    if card.pips.is_none() && card.mana.is_none() {
        return;
    }
    let pip = |ui: &mut Ui, is_left: bool, colour, hint: &str| {
        let (rect, response) = ui.allocate_exact_size(vec2(14.0, 20.0), Sense::hover());
        ui.painter().circle(
            rect.center(),
            6.0,
            if is_left { colour } else { theme::INK },
            egui::Stroke::new(1.5, colour),
        );
        response.on_hover_text(hint);
    };
    ui.horizontal(|ui| {
        if let Some(pips) = card.pips {
            (0..pips.actions).for_each(|nth| pip(ui, nth < pips.actions_left, theme::ACCENT, "An action"));
            ui.add_space(4.0);
            pip(ui, pips.has_reaction, theme::AIR, "Its reaction");
            if pips.next_attack_penalty != 0 {
                ui.label(muted(format!("next attack {}", signed(pips.next_attack_penalty))).color(theme::WARNING));
            }
        }
        card.mana
            .into_iter()
            .for_each(|mana| _ = ui.label(muted(format!("mana {}/{}", mana.now, mana.full)).color(theme::CUE)));
    });
}

fn states(ui: &mut Ui, card: &Card) {
    let mut states: Vec<String> = card.token.conditions.iter().map(ToString::to_string).collect();
    states.extend((card.vitals.nonlethal > 0).then(|| format!("{} nonlethal", card.vitals.nonlethal)));
    states.extend(
        card.stance.filter(|&stance| stance != Stance::Accurate).map(|stance| format!("{} stance", spaced(stance))),
    );
    states.extend((card.side != card.sheet.side).then(|| format!("fights for the {}", card.side.name())));
    if !states.is_empty() {
        ui.label(muted(states.join(" · ")).color(theme::WARNING));
    }
}

pub fn show_outlook(ui: &mut Ui, outlook: &Outlook) {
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
}

fn effects(ui: &mut Ui, game: &Game, card: &Card, desk: &mut Desk) {
    let who = || card.sheet.id.clone();
    ui.horizontal_wrapped(|ui| {
        for (name, detail) in &card.effects {
            if ui
                .button(muted(format!("{}  ×", spaced(name))).color(theme::AIR))
                .on_hover_text(format!("{detail}\nClick to end it"))
                .clicked()
            {
                desk.send(Command::Dispel { who: who(), effect: name.clone() });
            }
        }
        granting::menu(ui, game, card, desk);
    });
}
