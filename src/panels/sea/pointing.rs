//! Hovering and clicking with an empty hand: on a door, a token, a marker of the gauge, or the sea.

use bevy_egui::egui::{CursorIcon, Pos2, Response, Stroke};

use super::{Hand, readout};
use crate::battle::Command;
use crate::board::tokens::Spot;
use crate::board::{marks, theme};
use crate::panels::drag::Grip;
use crate::panels::{Mode, Side, tooltip};
use crate::space::{Cell, Span};
use crate::view::{Aim, Health, Token};

impl Hand<'_> {
    /// Draws each door's handle, and gives whether the pointer is on one.
    pub(super) fn doors(&mut self, sea: &Response, can_click: bool) -> bool {
        let (terrain, mut is_on_door) = (&self.board.terrain, false);
        for (index, door) in terrain.seabed().doors.iter().enumerate() {
            let Some(at) = marks::paint_door(&self.painter, terrain, index, &self.lens) else { continue };
            let is_open = terrain.is_door_open(index);
            if can_click
                && self.desk.carry.is_none()
                && sea.hover_pos().is_some_and(|pointer| pointer.distance(at) <= marks::DOOR_RADIUS)
            {
                is_on_door = true;
                let title = format!("Click to {} the door `{}`", if is_open { "shut" } else { "open" }, door.id);
                tooltip::show(self.ui.ctx(), self.room, at, 16.0, vec![(title, theme::TEXT)]);
                if sea.clicked() {
                    self.desk.send(Command::Door { id: door.id.clone(), open: !is_open });
                }
            }
        }
        is_on_door
    }

    /// What clicking this token would do: the action being aimed, or else an attack on a foe of the active creature.
    fn attack_on(&self, target: &Token) -> Option<Command> {
        let (view, battle) = (self.game.gm_view(), self.game.battle());
        if let Some(offer) = &self.desk.aim {
            return offer.command(&[view.id_of(target.id)?]).filter(|_| offer.aim == Aim::Creature);
        }
        let active = self.desk.actor(view).filter(|_| self.desk.mode == Mode::Play)?;
        let is_fair_game = !battle.are_allies(active.in_battle(), target.id.in_battle())
            && target.health != Health::Dead
            && !target.is_object;
        is_fair_game.then(|| self.game.usual_attack(active, target.id))?
    }

    pub(super) fn point_at_token(&mut self, sea: &Response, spot: Spot) {
        let (attack, mut lines) = (self.attack_on(spot.token), tooltip::of_token(spot.token));
        let preview =
            attack.clone().map(|attack| self.desk.previews.get(self.game, attack, |attack| self.game.preview(attack)));
        let would_strike = preview.is_some_and(Result::is_ok);
        match preview {
            Some(preview) if would_strike => {
                lines = tooltip::of_preview(preview);
                self.painter.circle_stroke(spot.centre, spot.radius * 1.35 + 2.0, Stroke::new(2.0, theme::DANGER));
            }
            Some(refusal) => lines.extend(tooltip::of_preview(refusal)),
            None => {}
        }
        self.ui.ctx().set_cursor_icon(if would_strike { CursorIcon::Crosshair } else { CursorIcon::Grab });
        tooltip::show(self.ui.ctx(), self.room.shrink(4.0), spot.centre, spot.radius * 1.35 + 8.0, lines);
        if sea.secondary_clicked() || (sea.clicked() && !would_strike && self.desk.aim.is_none()) {
            (self.desk.selected, self.desk.side) = (Some(spot.token.id), Side::Card);
        }
        if !sea.clicked() {
            return;
        }
        match self
            .desk
            .aim
            .take()
            .filter(|offer| offer.aim == Aim::CreatureThenCell)
            .zip(self.game.gm_view().id_of(spot.token.id))
        {
            Some((offer, id)) => {
                (self.desk.aim, self.desk.carry) = (Some(offer.filled(&id)), self.carry_of(spot.token, Grip::Clicked))
            }
            None => attack.into_iter().for_each(|attack| self.desk.send(attack)),
        }
    }

    pub(super) fn point_at_marker(&mut self, in_gauge: &Response, token: &Token, at: Pos2) {
        self.ui.ctx().set_cursor_icon(CursorIcon::ResizeVertical);
        let lines = vec![
            (format!("{}, at {}", token.name, token.body.cell.depth()), theme::TEXT),
            ("Drag to change depth".into(), theme::MUTED),
        ];
        tooltip::show(self.ui.ctx(), self.lens.rect, at, 16.0, lines);
        if in_gauge.clicked() {
            self.desk.selected = Some(token.id);
        }
    }

    pub(super) fn point_at_sea(&mut self, sea: &Response, pointer: Pos2) {
        if sea.clicked() {
            self.desk.selected = None;
        }
        let (terrain, focus) = (&self.board.terrain, self.desk.token_in_focus(self.game.gm_view()));
        let layer = focus.map_or(terrain.relief().top.max(0), |token| token.body.cell.layer);
        let Some((hex, column)) = self.lens.hex_under(pointer, layer).and_then(|hex| Some((hex, terrain.column(hex)?)))
        else {
            return;
        };
        let cell = Cell { hex, layer: layer.min(column.floor) };
        self.desk.cursor =
            Some(if terrain.is_open(cell) { cell } else { cell.at_layer(column.floor_below(Span::ALL.top)) });
        readout::show(&self.painter, self.room, terrain, cell, focus);
    }
}
