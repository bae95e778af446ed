//! The note beside the pointer that says what a click or a drop will do.

use bevy_egui::egui::{self, Color32, LayerId, Order, Pos2, Rect, vec2};

use crate::battle::Refusal;
use crate::board::theme;
use crate::view::{Preview, Token, capitalised};

const WIDEST: f32 = 360.0;

/// The first is the title.
pub type Lines = Vec<(String, Color32)>;

pub fn of_preview(preview: &Result<Preview, Refusal>) -> Lines {
    match preview {
        Ok(preview) => {
            let details = preview.details.iter().map(|detail| (detail.clone(), theme::MUTED));
            let warnings = preview.warnings.iter().map(|warning| (warning.clone(), theme::WARNING));
            [(preview.title.clone(), theme::TEXT)].into_iter().chain(details).chain(warnings).collect()
        }
        Err(refusal) => vec![(capitalised(&refusal.reason), theme::WARNING)],
    }
}

pub fn of_token(token: &Token) -> Lines {
    let hp = token.hp.map(|hp| format!("{}/{} hp", hp.now, hp.full));
    let air = token.air.map(|air| format!("air {}", air.now));
    let facts: Vec<String> = hp
        .into_iter()
        .chain(air)
        .chain(token.conditions.iter().map(ToString::to_string))
        .chain(token.marks.iter().map(|mark| mark.name.clone()))
        .collect();
    vec![(token.name.clone(), theme::TEXT), (facts.join(" · "), theme::MUTED)]
}

/// Above `anchor` if there is room inside `bounds`, and otherwise below it, `clearance` away. A negative one prefers below.
pub fn show(ctx: &egui::Context, bounds: Rect, anchor: Pos2, clearance: f32, lines: Lines) {
    let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, "board tooltip".into()));
    let font = |index| if index == 0 { theme::bold(13.5) } else { theme::regular(12.5) };
    let galleys: Vec<_> = lines
        .into_iter()
        .enumerate()
        .map(|(index, (text, colour))| painter.layout(text, font(index), colour, WIDEST))
        .collect();
    let (padding, gap) = (vec2(11.0, 8.0), 3.0);
    let size = galleys
        .iter()
        .fold(vec2(0.0, -gap), |size, line| vec2(size.x.max(line.size().x), size.y + line.size().y + gap))
        + 2.0 * padding;
    let (above, below) = (anchor.y - clearance.abs() - size.y, anchor.y + clearance.abs());
    let goes_below = above < bounds.top() || (clearance < 0.0 && below + size.y < bounds.bottom());
    let top = if goes_below { below.min(bounds.bottom() - size.y) } else { above };
    let left = (anchor.x - size.x / 2.0).min(bounds.right() - size.x).max(bounds.left());
    let frame = Rect::from_min_size(Pos2::new(left, top), size);
    painter.rect_filled(frame, theme::ROUNDING, theme::glass());
    let mut corner = frame.min + padding;
    for galley in galleys {
        let height = galley.size().y;
        painter.galley(corner, galley, theme::TEXT);
        corner.y += height + gap;
    }
}
