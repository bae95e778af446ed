//! The line in the board's corner that says what is under the pointer.

use bevy_egui::egui::{Painter, Rect, vec2};

use crate::board::{paint, theme};
use crate::space::{Cell, Feet, Terrain};
use crate::view::{Token, depth_range};

pub(super) fn show(painter: &Painter, room: Rect, terrain: &Terrain, cell: Cell, focus: Option<&Token>) {
    let Some(column) = terrain.column(cell.hex) else { return };
    let mut facts = vec![
        format!("{},{}", cell.hex.x, cell.hex.y),
        format!("{} at {}", <&str>::from(column.ground), Feet::of_cells(column.floor)),
    ];
    facts.extend(column.solids.iter().map(|solid| format!("solid {}", depth_range(solid.span))));
    facts.extend(column.pockets.iter().map(|&air| format!("air {}", depth_range(air))));
    let current = terrain.current_index(cell).map(|index| &terrain.seabed().currents[index]);
    facts.extend(current.map(|current| format!("current {}, DC {}", current.speed, current.dc)));
    facts.extend(focus.map(|token| {
        let [level, floor] = [cell, cell.at_layer(column.floor)].map(|place| token.body.cell.distance(place));
        if level == floor {
            format!("{level} from {}", token.name)
        } else {
            format!("{level} across from {}, {floor} to the floor", token.name)
        }
    }));
    let text = paint::one_line(painter, &facts.join(" · "), theme::regular(12.0), theme::MUTED, room.width() - 40.0);
    let frame = Rect::from_min_size(room.min + vec2(8.0, 8.0), text.size() + vec2(16.0, 8.0));
    painter.rect_filled(frame, 5, theme::glass());
    painter.galley(frame.min + vec2(8.0, 4.0), text, theme::MUTED);
}
