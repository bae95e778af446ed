//! The button that says what the table is showing, and its menu.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Align2, PopupCloseBehavior, Sense, Ui, vec2};
use strum::VariantArray;

use crate::battle::{Command, Fog, FogMode, FogOrder, Id};
use crate::board::{Facing, Level, Look, paint, theme};
use crate::game::Game;
use crate::panels::widgets::{self, choice, heading, menu_item, muted, switch};
use crate::panels::{Action, Desk, Mode, Shared};
use crate::space::{Feet, Layer, Terrain};

pub fn button(ui: &mut Ui, game: &Game, desk: &mut Desk, shared: &mut Shared) {
    let (rect, response) = widgets::card(ui, 30.0, Sense::click(), false);
    let (text, dot) = status(desk, shared);
    ui.painter().circle_filled(rect.left_center() + vec2(16.0, 0.0), 5.0, dot);
    let at = (rect.left_center() + vec2(30.0, 0.0), Align2::LEFT_CENTER);
    paint::line_of_text(ui.painter(), at, &text, theme::regular(13.5), theme::TEXT, rect.width() - 36.0);
    if !shared.projector.is_open {
        if response.on_hover_text(Action::Table.hint(ui.ctx())).clicked() {
            desk.actions.push(Action::Table);
        }
        return;
    }
    egui::Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(300.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.y = 3.0;
        ui.spacing_mut().interact_size.y = 20.0;
        menu(ui, game, desk, shared);
    });
}

fn status(desk: &Desk, shared: &Shared) -> (String, egui::Color32) {
    let projector = &shared.projector;
    let unusual = [
        (projector.setup.as_ref().is_some_and(|setup| setup.shows_card), "the test card"),
        (projector.is_black, "blacked out"),
        (desk.mode == Mode::Build, "held while you build"),
        (projector.is_frozen, "frozen"),
        (
            projector.screening.is_some() || desk.cinema.as_ref().is_some_and(|cinema| cinema.on_table().is_some()),
            "a replay",
        ),
        (matches!(projector.look, Look::Camera(..)), "your camera"),
        (projector.look == Look::Overview, "an overview"),
        (projector.look == Look::Slanted, "in 3D"),
    ];
    let usual = [
        (true, "live"),
        (shared.calibration().pixels_per_inch.is_some(), "1 inch"),
        (desk.viewport.is_locked, "locked"),
    ];
    match unusual.into_iter().find(|(holds, _)| *holds) {
        _ if !projector.is_open => ("Open the players' window".into(), theme::FAINT),
        Some((_, state)) => (format!("Table: {state}"), theme::WARNING),
        None => (
            format!(
                "Table: {}",
                usual.map(|(holds, word)| holds.then_some(word)).into_iter().flatten().collect::<Vec<_>>().join(" · ")
            ),
            theme::HEALTH,
        ),
    }
}

fn menu(ui: &mut Ui, game: &Game, desk: &mut Desk, shared: &mut Shared) {
    use Action::*;
    for action in [TableSetup, TableFullScreen, Blackout, Freeze, Lock, Overview, TableCamera, LastRound, Table] {
        menu_item(ui, &mut desk.actions, action);
    }
    ui.separator();
    let projector = &mut shared.projector;
    ui.checkbox(&mut desk.viewport.follows, "Follow whoever's turn it is");
    ui.checkbox(&mut projector.shows_reach, "Show the party their reach");
    ui.checkbox(&mut projector.shows_aim, "Show the party's spells as I aim them");
    ui.checkbox(&mut shared.settings.shows_thumbnail, "Show me a small picture of the table");
    figures(ui, game, desk);
    ui.separator();
    if let Some(mode) = choice::<FogMode>(ui, "Fog lifts by", game.battle().get::<Fog>(Id::SCENE).mode) {
        desk.send(Command::Fog(FogOrder::Mode(mode)));
    }
    level(ui, &game.gm_view().board.terrain, &mut projector.level);
    heading(ui, "READ FROM THE SIDE AT THE");
    let overlays = &mut shared.settings.overlays;
    for (label, facing) in [
        ("Turn strip", &mut overlays.strip),
        ("Captions", &mut overlays.caption),
        ("Dice", &mut overlays.dice),
        ("Depth gauge", &mut overlays.gauge),
    ] {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.add_sized([84.0, 20.0], egui::Label::new(muted(label)));
            Facing::VARIANTS
                .iter()
                .for_each(|&side| _ = ui.selectable_value(facing, side, muted(side.to_string()).color(theme::TEXT)));
        });
    }
}

fn figures(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let battle = game.battle();
    for (label, is_party) in [("The party are miniatures", true), ("The foes are miniatures", false)] {
        let sheets = || battle.sheets().filter(|sheet| sheet.side.is_party() == is_party && !sheet.is_object());
        let are_all = sheets().next().is_some() && sheets().all(|sheet| sheet.miniature);
        if let Some(on) = switch(ui, label, "The table draws a ring for each real figure to stand in", are_all) {
            desk.send_all(sheets().map(|sheet| Command::set(&sheet.id, "miniature", on)));
        }
    }
}

/// The commonest undersides of roofs, from the highest down.
fn ceilings(terrain: &Terrain) -> Vec<Layer> {
    const MOST: usize = 8;
    let mut counts = BTreeMap::<Layer, usize>::new();
    terrain
        .columns()
        .flat_map(|(_, column)| &column.solids)
        .for_each(|solid| *counts.entry(solid.span.bottom + 1).or_default() += 1);
    let mut layers: Vec<Layer> = counts.keys().copied().collect();
    layers.sort_by_key(|layer| std::cmp::Reverse(counts[layer]));
    layers.truncate(MOST);
    layers.sort();
    layers
}

fn level(ui: &mut Ui, terrain: &Terrain, level: &mut Level) {
    let name = |level: Level| match level {
        Level::Automatic => "where the party is".into(),
        Level::Top => "the top".into(),
        Level::At(layer) => format!("the level at {}", Feet::of_cells(layer)),
    };
    let levels = [Level::Automatic, Level::Top].into_iter().chain(ceilings(terrain).into_iter().map(Level::At));
    *level = widgets::choice_among(ui, "Decks and caves", *level, levels, name).unwrap_or(*level);
}
