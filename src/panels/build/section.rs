//! A cut through the seabed along the row under the pointer. Dragging in it sets the tools' depths.

use bevy_egui::egui::emath::remap;
use bevy_egui::egui::{Align2, Rangef, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::board::theme::{self, veil};
use crate::board::{gauge, tokens};
use crate::game::Game;
use crate::panels::Desk;
use crate::space::{Feet, Ground, Span};
use crate::view::depth_range;

pub fn section(ui: &Ui, frame: Rect, game: &Game, desk: &mut Desk) {
    let (board, workshop, view) = (&game.gm_view().board, &mut desk.workshop, frame.with_min_x(frame.left() + 44.0));
    let rows = board.terrain.seabed().shape.rows();
    let Some(row) = rows.iter().find(|row| row.contains(&workshop.row)).or(rows.get(rows.len() / 2)) else { return };
    let (relief, painter) = (board.terrain.relief(), ui.painter_at(frame));
    let layers = Rangef::new(
        if relief.top < 12 { relief.top.min(0) as f32 - 1.5 } else { relief.top as f32 - 6.5 },
        relief.bottom as f32 + 5.5,
    );
    let (y_of, width) = (|layer: f32| remap(layer, layers, view.y_range()), view.width() / row.len() as f32);
    let band = |across: Rangef, span: Span| {
        Rect::from_x_y_ranges(across, y_of(span.top as f32 - 0.5)..=y_of(span.bottom as f32 + 0.5)).intersect(view)
    };
    gauge::fill_with_sea(&painter, view, layers);
    for (nth, &hex) in row.iter().enumerate() {
        let (Some(column), across) = (board.terrain.column(hex), Rangef::new(nth as f32, nth as f32 + 1.0)) else {
            continue;
        };
        let across = Rangef::new(view.left() + across.min * width, view.left() + across.max * width + 0.5);
        column.pockets.iter().for_each(|&air| _ = painter.rect_filled(band(across, air), 0, theme::ICE));
        let solids = column.solids.iter().map(|solid| (solid.span, solid.ground));
        for (span, ground) in solids.chain([(Span::new(column.floor + 1, Span::ALL.bottom), column.ground)]) {
            painter.rect_filled(
                band(across, span),
                0,
                if ground == Ground::Wreck { theme::TIMBER } else { theme::ROCK },
            );
        }
        if hex == workshop.row {
            painter.rect_filled(Rect::from_x_y_ranges(across, view.y_range()), 0, veil(theme::TEXT, 0.06));
        }
    }
    for token in &board.tokens {
        let Some(nth) = row.iter().position(|&hex| hex == token.body.cell.hex) else { continue };
        tokens::medallion(
            &painter,
            token,
            pos2(view.left() + (nth as f32 + 0.5) * width, y_of(token.body.cell.layer as f32)),
            9.0,
        );
    }
    for layer in [relief.top, relief.bottom].into_iter().chain((layers.min < 0.0 && relief.top > 2).then_some(0)) {
        painter.text(
            pos2(view.left() - 5.0, y_of(layer as f32)),
            Align2::RIGHT_CENTER,
            Feet::of_cells(layer).0,
            theme::regular(11.0),
            theme::MUTED,
        );
    }
    let (Some(is_needed), options) = (workshop.brush.depth_use(), &mut workshop.options) else { return };
    let response =
        ui.interact(view, "section".into(), Sense::drag()).on_hover_text("Drag up or down to set the tool's depths");
    if let Some((from, to)) = ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos()) {
        let [a, b] = [from, to].map(|at| remap(view.y_range().clamp(at.y), view.y_range(), layers).round() as i32);
        (options.depth, options.is_at_every_depth) = ([a.min(b), a.max(b)], false);
    }
    if is_needed || !options.is_at_every_depth {
        let chosen = band(view.x_range(), options.span());
        painter.rect(chosen, 0, veil(theme::ACCENT, 0.12), Stroke::new(1.0, theme::ACCENT), StrokeKind::Inside);
        painter.text(
            chosen.right_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            depth_range(options.span()),
            theme::bold(12.0),
            theme::ACCENT,
        );
    }
}
