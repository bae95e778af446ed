//! A token or a spell's aim in the GM's hand: picking it up, its reach and path, and dropping it.

use bevy_egui::egui::{CursorIcon, Modifiers, PointerButton, Response, Stroke};

use super::Hand;
use crate::battle::{Command, Deed};
use crate::board::gauge::Gauge;
use crate::board::tokens::{self, Spot};
use crate::board::{centre_of, marks, paint, theme};
use crate::panels::drag::{Carry, Grip};
use crate::panels::{Mode, tooltip};
use crate::space::Span;
use crate::view::{Allegiance, Token};

/// A reach of fewer hexes than this is always shaded. A larger one would wash the board out.
const SMALL_REACH: usize = 60;

impl Hand<'_> {
    pub(super) fn carry_of(&self, token: &Token, grip: Grip) -> Option<Carry> {
        Some(Carry::new(&self.board.terrain, token, self.game.card(token.id)?.buoyancy, grip))
    }

    pub(super) fn pick_up(&mut self, sea: &Response, spots: &[Spot], in_gauge: &Response, gauge: &Gauge) {
        let Some(origin) = self.ui.input(|input| input.pointer.press_origin()) else { return };
        let grabbed =
            match (sea.drag_started_by(PointerButton::Primary), in_gauge.drag_started_by(PointerButton::Primary)) {
                (true, _) => tokens::at(spots, origin).map(|spot| (spot.token, Grip::Dragged)),
                (_, true) => gauge.marker_at(origin).map(|(token, _)| (token, Grip::InGauge)),
                _ => None,
            };
        if let Some((token, grip)) = grabbed {
            self.desk.carry = self.carry_of(token, grip);
            (self.desk.notice, self.desk.aim) = (None, None);
        }
    }

    pub(super) fn aim(&mut self, gauge: &Gauge, spots: &[Spot]) {
        let (Some(carry), Some(pointer)) = (&mut self.desk.carry, self.ui.input(|input| input.pointer.latest_pos()))
        else {
            return;
        };
        let hex = if carry.grip == Grip::InGauge {
            carry.go_to_layer(gauge.layer_at(pointer.y).clamp(Span::ALL.top, Span::ALL.bottom));
            Some(carry.target.hex)
        } else {
            self.ui.input(|input| carry.change_depth(input));
            carry.hex_under(&self.lens, pointer)
        };
        carry.target = carry.cell_in(&self.board.terrain, hex.unwrap_or(carry.target.hex));
        // Pointing at a creature aims at its depth too.
        if let Some(spot) = tokens::at(spots, pointer).filter(|_| carry.is_pointing) {
            carry.target = spot.token.body.cell;
            carry.go_to_layer(carry.target.layer);
        }
    }

    pub(super) fn shade_reach(&mut self) {
        let Some(active) = self.board.active_token().filter(|_| self.desk.mode == Mode::Play) else { return };
        let resting = self.carry_of(active, Grip::Dragged);
        let Some(carry) = self
            .desk
            .carry
            .as_ref()
            .or(resting.as_ref())
            .filter(|carry| carry.token == active.id && !carry.is_pointing)
        else {
            return;
        };
        let reach = self
            .desk
            .reaches
            .get(self.game, carry.aim(), |_| self.game.reach(|hex| carry.cell_in(&self.board.terrain, hex)));
        let is_filled = self.desk.carry.is_some() || reach.len() < SMALL_REACH;
        if is_filled || self.lens.is_from_above() {
            marks::shade_reach(&self.painter, &self.lens, reach, active.body.cell.hex, is_filled);
        }
    }

    fn carry_command(&self) -> Option<Command> {
        let keys = self.ui.input(|input| input.modifiers);
        let carry = self.desk.carry.as_ref()?;
        match &self.desk.aim {
            Some(offer) => offer.command(&[carry.target.to_string()]),
            None => carry.command(
                self.game,
                Modifiers { shift: keys.shift || self.desk.mode == Mode::Build, ..keys },
                self.desk.party_moves_together,
            ),
        }
    }

    pub(super) fn trace_carry(&mut self, spots: &[Spot]) {
        self.desk.kit.aimed = None;
        let (Some(command), Some(carry)) = (self.carry_command(), &self.desk.carry) else { return };
        let preview = self.desk.previews.get(self.game, command, |command| self.game.preview(command));
        let Ok(preview) = preview else {
            return marks::outline_body(
                &self.painter,
                &self.lens,
                carry.body_at_target(&self.board.terrain),
                theme::DANGER,
            );
        };
        let is_the_partys = |token: &Token| token.allegiance == Allegiance::Party && !token.is_unseen();
        self.desk.kit.aimed = preview.area.clone().filter(|_| self.board.token(carry.token).is_some_and(is_the_partys));
        preview.area.iter().for_each(|area| marks::shade_volume(&self.painter, &self.lens, area, theme::WARNING, 1.0));
        for spot in spots.iter().filter(|spot| preview.caught.contains(&spot.token.id)) {
            self.painter.circle_stroke(spot.centre, spot.radius * 1.35 + 2.0, Stroke::new(3.0, theme::DANGER));
        }
        for path in &preview.paths {
            marks::trace_path(&self.painter, &self.lens, path, theme::ACCENT);
            path.last().into_iter().for_each(|&end| marks::outline_body(&self.painter, &self.lens, end, theme::ACCENT));
        }
    }

    pub(super) fn carry_or_drop(&mut self, sea: &Response, gauge: &Gauge) {
        let (command, Some(carry)) = (self.carry_command(), &self.desk.carry) else { return };
        self.ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        // A jump plunges below the cell that it is aimed at.
        let landing = match &command {
            Some(jump @ Command::Deed { deed: Deed::Jump(_), .. }) => {
                let preview = self.desk.previews.get(self.game, jump.clone(), |jump| self.game.preview(jump));
                preview.as_ref().ok().and_then(|preview| preview.paths.first()?.last()).map(|end| end.cell)
            }
            _ => None,
        };
        let end = landing.unwrap_or(carry.target);
        let depth_line = gauge.mark_depth(&self.painter, end.layer);
        let on_board = self.lens.locate(centre_of(carry.body_at_target(&self.board.terrain)));
        let (anchor, clearance) = match on_board.filter(|_| carry.grip != Grip::InGauge) {
            Some((at, scale)) => {
                paint::pill(&self.painter, at, end.depth().to_string(), theme::bold(12.0), theme::ACCENT);
                // The note goes on the side away from the path.
                let is_below = self
                    .board
                    .token(carry.token)
                    .and_then(|token| self.lens.project(centre_of(token.body)))
                    .is_some_and(|start| start.y < at.y - 4.0);
                let clearance = scale * if carry.is_pointing { 3.0 } else { 0.6 } + 22.0;
                (at, if is_below { -clearance } else { clearance })
            }
            None => (depth_line, 14.0),
        };
        let mut lines = match &command {
            _ if carry.grip == Grip::Clicked && !sea.hovered() => return,
            Some(command) => tooltip::of_preview(
                self.desk.previews.get(self.game, command.clone(), |command| self.game.preview(command)),
            ),
            None => vec![("The wheel, or ↑ and ↓, changes depth".into(), theme::MUTED)],
        };
        lines.extend(
            command.as_ref().and_then(|command| self.game.jump_hint(command)).map(|hint| (hint, theme::ACCENT)),
        );
        tooltip::show(self.ui.ctx(), self.room.shrink(4.0), anchor, clearance, lines);
        let is_dropped = if carry.grip == Grip::Clicked {
            sea.clicked()
        } else {
            !self.ui.input(|input| input.pointer.primary_down())
        };
        if is_dropped {
            // Keys then act on whoever was just moved. In segments, a click attacks with it too.
            self.desk.selected = Some(carry.token);
            (self.desk.carry, self.desk.aim) = (None, None);
            command.into_iter().for_each(|command| self.desk.send(command));
        }
    }
}
