//! The board in the GM's window: its camera, and what the pointer does on it.

use bevy_egui::egui::{CursorIcon, Modifiers, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui, vec2};

use super::drag::{Carry, Grip};
use super::table::tools::{self, Tool};
use super::{Desk, Layout, Mode, Shared, Side, ahead, build, camera, library, secrets, segments, table, tooltip};
use crate::battle::Command;
use crate::board::gauge::Gauge;
use crate::board::tokens::{self, Spot};
use crate::board::{Cutaway, Lens, Shot, centre_of, effects, marks, paint, theme};
use crate::game::Game;
use crate::space::{Cell, Feet, Span};
use crate::view::{Aim, Allegiance, Board, Health, Token};

/// A reach of fewer hexes than this is always shaded. A larger one would wash the board out.
const SMALL_REACH: usize = 60;

pub fn show(ui: &mut Ui, layout: &Layout, game: &Game, desk: &mut Desk, shared: &mut Shared, seconds: f64) -> Shot {
    let (board, is_building) = (&game.gm_view().board, desk.mode == Mode::Build);
    let room = layout.board.with_max_x(layout.gauge.left());
    let sea = ui.interact(layout.board, "sea".into(), Sense::click_and_drag());
    let in_gauge = ui.interact(layout.gauge, "gauge".into(), Sense::click_and_drag());
    let rig = camera::steer(ui, &sea, room, board, desk, is_building || desk.kit.tool != Tool::Pointer);
    let lens = Lens::new(rig, ui.max_rect(), layout.board, room.center());
    let mut animator = std::mem::take(&mut desk.animator);
    animator.advance(board, shared.settings.motion.then_some(seconds));
    let spots = tokens::lay_out(board, &animator, &lens);
    let focus = desk.focus(game.gm_view());
    let gauge = Gauge::new(layout.gauge, board, focus);
    let has_tool = if is_building { desk.workshop.has_pointer(ui, &spots) } else { desk.kit.tool != Tool::Pointer };
    let mut hand = Hand { ui, painter: ui.painter_at(layout.board), game, board, desk, lens, room };
    if !has_tool {
        hand.pick_up(&sea, &spots, &in_gauge, &gauge);
    }
    hand.aim(&gauge, &spots);
    let cutaway = hand.cutaway();
    marks::outline_surface(&hand.painter, &board.terrain, &lens);
    hand.shade_reach();
    hand.desk.kit.notes.paint_areas(&hand.painter, &lens);
    marks::label_water(&hand.painter, board, &lens, cutaway);
    marks::paint_areas(&hand.painter, board, &animator, &lens);
    secrets::sight(&hand.painter, &lens, &spots, game, hand.desk);
    tokens::paint_grounding(&hand.painter, &spots, &board.terrain, &lens);
    effects::paint_puffs(&hand.painter, &animator, &lens);
    let ghosts =
        if is_building || hand.desk.carry.is_some() { Default::default() } else { ahead::ghosts(game, hand.desk) };
    ahead::paint_ghosts(&hand.painter, &lens, &spots, &ghosts);
    game.gm_view().track.iter().for_each(|track| segments::paint_plans(&hand.painter, &lens, &spots, track));
    hand.trace_carry(&spots);
    tokens::paint_tokens(&hand.painter, &spots, board, cutaway, &animator, hand.desk.selected);
    let is_on_door = hand.doors(&sea, !has_tool || hand.desk.workshop.is_selecting());
    secrets::on_board(ui, &hand.painter, &lens, game, hand.desk);
    hand.notes(&sea, seconds);
    if is_building {
        build::work(ui, &hand.painter, &sea, (&lens, cutaway), &spots, game, hand.desk);
    } else if has_tool {
        tools::work(ui, &hand.painter, &sea, (&lens, cutaway), game, hand.desk, seconds);
    }
    gauge.paint(&hand.painter);
    ahead::mark_ghosts(&hand.painter, &gauge, &ghosts);
    if hand.desk.carry.is_some() {
        hand.carry_or_drop(&sea, &gauge);
    } else if let Some(pointer) =
        sea.hover_pos().filter(|_| !is_on_door && !sea.dragged() && (sea.clicked() || game.form().is_none()))
    {
        match tokens::at(&spots, pointer).filter(|_| !has_tool) {
            Some(spot) => hand.point_at_token(&sea, spot),
            None => hand.point_at_sea(&sea, pointer),
        }
    } else if let Some((token, at)) = in_gauge.hover_pos().and_then(|pointer| gauge.marker_at(pointer)) {
        hand.point_at_marker(&in_gauge, token, at);
    }
    library::drop_on_board(ui, &sea, (&lens, cutaway), game, desk, shared);
    if !is_building {
        tools::strip(ui, room, desk);
        table::frame::show(ui, room, &lens, desk, shared);
    }
    table::frame::thumbnail(ui, room, desk, shared);
    let shot = Shot::new(ui.ctx(), board, cutaway, lens, animator.seconds());
    desk.animator = animator;
    if is_building { Shot { fog: 0.0, ..shot } } else { shot.for_gm() }
}

/// The GM's pointer over the board, for one frame.
struct Hand<'a> {
    ui: &'a Ui,
    painter: Painter,
    game: &'a Game,
    board: &'a Board,
    desk: &'a mut Desk,
    lens: Lens,
    /// The board, less the gauge.
    room: Rect,
}

impl Hand<'_> {
    fn carry_of(&self, token: &Token, grip: Grip) -> Option<Carry> {
        Some(Carry::new(&self.board.terrain, token, self.game.card(token.id)?.buoyancy, grip))
    }

    fn pick_up(&mut self, sea: &Response, spots: &[Spot], in_gauge: &Response, gauge: &Gauge) {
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

    fn aim(&mut self, gauge: &Gauge, spots: &[Spot]) {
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

    fn cutaway(&self) -> Cutaway {
        let focus = self.desk.focus(self.game.gm_view()).and_then(|id| self.board.token(id));
        let cells =
            self.desk.carry.as_ref().map(|carry| carry.target).into_iter().chain(focus.map(|token| token.body.cell));
        if let Some(layer) = self.desk.workshop.working_depth().filter(|_| self.desk.mode == Mode::Build) {
            Cutaway(Some(layer))
        } else if self.desk.lifts_all_roofs {
            Cutaway::all(&self.board.terrain)
        } else {
            Cutaway::showing(&self.board.terrain, cells)
        }
    }

    fn notes(&mut self, sea: &Response, seconds: f64) {
        let known = self.game.player_view().board();
        let height = known.active_token().or(known.tokens.first()).map_or(0.0, |token| centre_of(token.body).z);
        let pinged = sea.hover_pos().filter(|_| std::mem::take(&mut self.desk.wants_ping));
        let notes = &mut self.desk.kit.notes;
        notes.pings.extend(pinged.and_then(|pointer| Some((self.lens.place_under(pointer, height)?, seconds))));
        notes.forget_old_pings(seconds);
        notes.paint_lines(&self.painter, &self.lens, seconds);
        self.desk.wants_ping = false;
    }

    fn shade_reach(&mut self) {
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

    fn trace_carry(&mut self, spots: &[Spot]) {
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

    fn carry_or_drop(&mut self, sea: &Response, gauge: &Gauge) {
        let (command, Some(carry)) = (self.carry_command(), &self.desk.carry) else { return };
        self.ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        let depth_line = gauge.mark_depth(&self.painter, carry.target.layer);
        let on_board = self.lens.locate(centre_of(carry.body_at_target(&self.board.terrain)));
        let (anchor, clearance) = match on_board.filter(|_| carry.grip != Grip::InGauge) {
            Some((at, scale)) => {
                paint::pill(&self.painter, at, carry.target.depth().to_string(), theme::bold(12.0), theme::ACCENT);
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
        let lines = match &command {
            _ if carry.grip == Grip::Clicked && !sea.hovered() => return,
            Some(command) => tooltip::of_preview(
                self.desk.previews.get(self.game, command.clone(), |command| self.game.preview(command)),
            ),
            None => vec![("The wheel, or ↑ and ↓, changes depth".into(), theme::MUTED)],
        };
        tooltip::show(self.ui.ctx(), self.room.shrink(4.0), anchor, clearance, lines);
        let is_dropped = if carry.grip == Grip::Clicked {
            sea.clicked()
        } else {
            !self.ui.input(|input| input.pointer.primary_down())
        };
        if is_dropped {
            // In segments, whoever was just moved is the one that a click then attacks with.
            self.desk.selected = self.game.gm_view().track.as_ref().map(|_| carry.token).or(self.desk.selected);
            (self.desk.carry, self.desk.aim) = (None, None);
            command.into_iter().for_each(|command| self.desk.send(command));
        }
    }

    /// Draws each door's handle, and gives whether the pointer is on one.
    fn doors(&mut self, sea: &Response, can_click: bool) -> bool {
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
        is_fair_game.then_some(Command::Attack {
            who: view.id_of(active)?,
            target: view.id_of(target.id)?,
            weapon: None,
            nonlethal: false,
        })
    }

    fn point_at_token(&mut self, sea: &Response, spot: Spot) {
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

    fn point_at_marker(&mut self, in_gauge: &Response, token: &Token, at: Pos2) {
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

    /// Says in the corner what is under the pointer.
    fn point_at_sea(&mut self, sea: &Response, pointer: Pos2) {
        if sea.clicked() {
            self.desk.selected = None;
        }
        let (terrain, focus) =
            (&self.board.terrain, self.desk.focus(self.game.gm_view()).and_then(|id| self.board.token(id)));
        let layer = focus.map_or(terrain.relief().top.max(0), |token| token.body.cell.layer);
        let Some((hex, column)) = self.lens.hex_under(pointer, layer).and_then(|hex| Some((hex, terrain.column(hex)?)))
        else {
            return;
        };
        let cell = Cell { hex, layer: layer.min(column.floor) };
        self.desk.cursor =
            Some(if terrain.is_open(cell) { cell } else { cell.at_layer(column.floor_below(Span::ALL.top)) });
        let range = |span: Span| match <[Feet; 2]>::from(span) {
            [top, bottom] if top == bottom => format!("at {top}"),
            [top, bottom] => format!("{}–{bottom}", top.0),
        };
        let mut facts = vec![
            format!("{},{}", hex.x, hex.y),
            format!("{} at {}", <&str>::from(column.ground), Feet::of_cells(column.floor)),
        ];
        facts.extend(column.solids.iter().map(|solid| format!("solid {}", range(solid.span))));
        facts.extend(column.pockets.iter().map(|&air| format!("air {}", range(air))));
        let current = terrain.current_index(cell).map(|index| &terrain.seabed().currents[index]);
        facts.extend(current.map(|current| format!("current {}, DC {}", current.speed, current.dc)));
        facts.extend(focus.map(|token| format!("{} from {}", token.body.cell.distance(cell), token.name)));
        let text = paint::one_line(
            &self.painter,
            &facts.join(" · "),
            theme::regular(12.0),
            theme::MUTED,
            self.room.width() - 40.0,
        );
        let frame = Rect::from_min_size(self.room.min + vec2(8.0, 8.0), text.size() + vec2(16.0, 8.0));
        self.painter.rect_filled(frame, 5, theme::glass());
        self.painter.galley(frame.min + vec2(8.0, 4.0), text, theme::MUTED);
    }
}
