//! The scene as a whole: its name, water, fog, size and picture.

use bevy_egui::egui::{Id, ScrollArea, TextEdit, Ui};

use super::toolbox::Brush;
use crate::battle::{Command, FogOrder, Work};
use crate::board::{point_at, point_position};
use crate::files::{import, picture_of};
use crate::game::Game;
use crate::panels::errands::{Errand, Purpose, resizing};
use crate::panels::widgets::{action_button, choice, feet, field, heading, muted};
use crate::panels::{Action, Desk, Shared, new_scene, top_bar};
use crate::space::{Backdrop, Feet, MapShape, Span};

/// Lays the picture anew, on a map that just covers it.
pub(super) fn refit(game: &Game, backdrop: Backdrop) -> Result<Vec<Command>, String> {
    let picture = picture_of(game.gm_view().board.backdrop.as_ref().ok_or("its file is missing")?.bytes.to_vec())?;
    let shape = import::shape_covering(&backdrop, picture.size, game.battle().terrain().seabed().shape.tops)?;
    Ok(vec![Command::Work(Work::Backdrop { picture: Some(backdrop) }), resizing(shape)])
}

pub fn scene_panel(ui: &mut Ui, game: &Game, desk: &mut Desk, shared: &mut Shared) {
    let (setup, id) = (game.battle().setup(), Id::new("scene panel"));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(name) = field(ui, ui.available_width(), id, "name", &setup.name) {
            desk.send(Command::Work(Work::Scene { name: Some(name), notes: None }));
        }
        let mut notes = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| setup.notes.clone());
        let edit = ui.add(
            TextEdit::multiline(&mut notes)
                .hint_text(muted("Notes that only you see"))
                .desired_rows(2)
                .desired_width(f32::INFINITY),
        );
        if edit.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, notes));
        } else if edit.lost_focus() && notes != setup.notes {
            desk.send(Command::Work(Work::Scene { name: None, notes: Some(notes) }));
        }
        ui.horizontal(|ui| {
            action_button(ui, desk, "Save", Action::Save);
            action_button(ui, desk, "Save as…", Action::SaveAs);
            action_button(ui, desk, "Pack…", Action::Pack);
        });
        heading(ui, "THE WATER");
        top_bar::water(ui, game, desk);
        choice(ui, "Fog lifts by", setup.fog)
            .into_iter()
            .for_each(|mode| desk.send(Command::Fog(FogOrder::Mode(mode))));
        heading(ui, "THE MAP");
        size(ui, game, desk);
        heading(ui, "PICTURES");
        pictures(ui, game, desk, shared);
    });
}

fn size(ui: &mut Ui, game: &Game, desk: &mut Desk) {
    let (now, id) = (game.battle().terrain().seabed().shape, Id::new("size"));
    let mut shape = ui
        .data(|data| data.get_temp::<[MapShape; 2]>(id))
        .filter(|[was, _]| *was == now)
        .map_or(now, |[_, wanted]| wanted);
    new_scene::shape(ui, &mut shape, 2);
    ui.data_mut(|data| data.insert_temp(id, [now, shape]));
    if shape != now && ui.button("Resize the map").clicked() {
        desk.send(resizing(shape));
        desk.rig = None;
    }
}

fn pictures(ui: &mut Ui, game: &Game, desk: &mut Desk, shared: &mut Shared) {
    let terrain = game.battle().terrain();
    shared.errands.extend(ui.button("Use a picture as the map…").clicked().then_some(Errand::Pick(Purpose::Backdrop)));
    if let Some(backdrop) = &terrain.seabed().backdrop {
        let [left, right] = [backdrop.left, backdrop.right].map(point_position);
        let width = (left.distance(right) * Feet::CELL.0 as f32).round();
        if let Some(typed) = field(ui, ui.available_width(), Id::new("picture"), "its width, ft", width) {
            let scale = typed
                .parse::<f32>()
                .ok()
                .filter(|feet| (10.0..=1_000.0).contains(feet))
                .ok_or("a picture is from 10 to 1,000 ft wide".to_owned())
                .map(|feet| feet / width);
            match scale.and_then(|scale| {
                refit(
                    game,
                    Backdrop { left: point_at(left * scale), right: point_at(right * scale), ..backdrop.clone() },
                )
            }) {
                Ok(commands) => desk.send_all(commands),
                Err(cause) => desk.tell(cause),
            }
        }
        ui.horizontal(|ui| {
            if ui.button("Align by two clicks").clicked() {
                desk.workshop.brush = Brush::Align;
            }
            if ui.button("Take it away").clicked() {
                desk.send(Command::Work(Work::Backdrop { picture: None }));
            }
        });
    }
    ui.add_space(6.0);
    let id = Id::new("depths");
    let [mut white, mut black] = ui
        .data(|data| data.get_temp(id))
        .unwrap_or([terrain.relief().top.min(terrain.relief().bottom - 8), terrain.relief().bottom]);
    feet(ui, "White is at", &mut white, Span::ALL.layers());
    feet(ui, "Black is at", &mut black, white..=Span::ALL.bottom);
    ui.data_mut(|data| data.insert_temp(id, [white, black]));
    shared.errands.extend(
        ui.button("Depths from a grey picture…")
            .clicked()
            .then_some(Errand::Pick(Purpose::Depths(Span::new(white, black)))),
    );
}
