//! Selecting many things at once, to move, duplicate or delete them.

use bevy_egui::egui::{Painter, Rect, Stroke, StrokeKind, Ui};

use crate::battle::{Command, Things, Work};
use crate::board::tokens::{self, Spot};
use crate::board::{Lens, hex_at, hex_centre, marks, theme, underside};
use crate::game::Game;
use crate::panels::Desk;
use crate::panels::stroke::Pointer;
use crate::space::{Cell, Hex, HexSet, Terrain};
use crate::view::{GmView, TokenId};

/// Creatures, and the hexes whose walls, doors, lights, props and pins go with them.
#[derive(Default)]
pub struct Selection {
    pub tokens: Vec<TokenId>,
    hexes: HexSet,
}

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty() && self.hexes.is_empty()
    }

    pub(super) fn paint(&self, painter: &Painter, lens: &Lens, spots: &[Spot], terrain: &Terrain) {
        marks::tint_hexes(
            painter,
            lens,
            &self.hexes,
            |hex| terrain.column(hex).map_or(0.0, |column| underside(column.top())),
            theme::AIR,
            0.06,
        );
        for spot in spots.iter().filter(|spot| self.tokens.contains(&spot.token.id)) {
            painter.circle_stroke(spot.centre, spot.radius * 1.3 + 2.0, Stroke::new(2.5, theme::AIR));
        }
    }

    /// The commands that move it, or that put a copy there. The selection's hexes go along.
    fn shift(&mut self, view: &GmView, by: Hex, copy: bool) -> Vec<Command> {
        let hexes: Vec<Hex> = self.hexes.iter().collect();
        self.hexes = hexes.iter().map(|&hex| hex + by).collect();
        let things = (!hexes.is_empty()).then_some(Command::Work(Work::Shift { hexes, by, copy }));
        let creatures = view.creatures().filter(|(token, _)| self.tokens.contains(&token.id)).map(|(token, roster)| {
            let (who, Cell { hex, layer }) = (roster.id.clone(), token.body.cell);
            let floors = token
                .body
                .hexes()
                .filter_map(|under| view.board.terrain.column(under + by))
                .map(|column| column.floor + 1 - token.body.height);
            if copy {
                Command::Copy { who }
            } else {
                Command::Place { who, at: Cell { hex: hex + by, layer: floors.fold(layer, i32::min) } }
            }
        });
        things.into_iter().chain(creatures).collect()
    }

    pub fn copy_or_remove(&mut self, view: &GmView, copies: bool) -> Vec<Command> {
        if copies {
            let columns = || self.hexes.iter().map(|hex| 2 * hex.x + hex.y);
            let width = (columns().max().unwrap_or(0) - columns().min().unwrap_or(0)) / 2 + 1;
            let commands = self.shift(view, Hex::X * width, true);
            self.tokens.clear();
            return commands;
        }
        let Self { tokens, hexes } = std::mem::take(self);
        let kinds =
            [Things::Walls, Things::Lights, Things::Props, Things::Pins].into_iter().filter(|_| !hexes.is_empty());
        let things = kinds.map(|things| Command::Work(Work::Erase { hexes: hexes.iter().collect(), things }));
        things.chain(tokens.into_iter().filter_map(|token| Some(Command::Remove { who: view.id_of(token)? }))).collect()
    }
}

pub(super) fn work(
    ui: &Ui,
    painter: &Painter,
    lens: &Lens,
    pointer: &Pointer,
    spots: &[Spot],
    game: &Game,
    desk: &mut Desk,
) -> Vec<Command> {
    let (selection, terrain, adds) =
        (&mut desk.workshop.selection, game.battle().terrain(), ui.input(|input| input.modifiers.shift));
    let start = desk.stroke.start.filter(|_| pointer.is_down || pointer.is_released).unwrap_or(pointer.place);
    desk.stroke.start = pointer.is_down.then_some(start);
    let Some(origin) = lens.project(start).filter(|_| pointer.is_down || pointer.is_released) else {
        return Vec::new();
    };
    let (grabbed, from) = (tokens::at(spots, origin).map(|spot| spot.token.id), hex_at(start.truncate()));
    if !adds
        && (grabbed.is_some_and(|token| selection.tokens.contains(&token))
            || (grabbed.is_none() && selection.hexes.contains(from)))
    {
        let (by, board) = (pointer.hex - from, &game.gm_view().board);
        let bodies =
            selection.tokens.iter().filter_map(|&token| board.token(token)).flat_map(|token| token.body.hexes());
        let moved: HexSet = selection.hexes.iter().chain(bodies).map(|hex| hex + by).collect();
        marks::tint_hexes(painter, lens, &moved, |hex| pointer.height_of(hex), theme::ACCENT, 0.1);
        return if pointer.is_released && by != Hex::ZERO {
            selection.shift(game.gm_view(), by, false)
        } else {
            Vec::new()
        };
    }
    let (frame, is_click) = (Rect::from_two_pos(origin, pointer.at), origin.distance(pointer.at) < 6.0);
    painter.rect_stroke(frame, 0, Stroke::new(1.5, theme::AIR), StrokeKind::Middle);
    if pointer.is_released {
        let Selection { mut tokens, hexes } = if adds { std::mem::take(selection) } else { Selection::default() };
        tokens.extend(desk.selected.filter(|_| adds && tokens.is_empty()));
        tokens.extend(grabbed.filter(|_| adds));
        tokens.extend(spots.iter().filter(|spot| !is_click && frame.contains(spot.centre)).map(|spot| spot.token.id));
        tokens.sort();
        tokens.dedup();
        let is_framed = |&hex: &Hex| {
            !is_click
                && lens.project(hex_centre(hex).extend(pointer.height_of(hex))).is_some_and(|at| frame.contains(at))
        };
        *selection = Selection {
            tokens,
            hexes: hexes.iter().chain(terrain.columns().map(|(hex, _)| hex).filter(is_framed)).collect(),
        };
    }
    Vec::new()
}
