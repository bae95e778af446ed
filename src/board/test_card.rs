//! The card that the table shows while it is being set up: a frame, marked corners, and rulers in inches.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{paint, theme};

const RULER_INCHES: u8 = 10;

/// `inch` is in points.
pub(super) fn paint(painter: &Painter, screen: Rect, inch: f32) {
    painter.rect_filled(screen, 0, theme::CARD_CHOSEN);
    for eighth in (1..8).map(|nth| nth as f32 / 8.0) {
        painter.vline(screen.left() + screen.width() * eighth, screen.y_range(), Stroke::new(1.0, theme::FAINT));
        painter.hline(screen.x_range(), screen.top() + screen.height() * eighth, Stroke::new(1.0, theme::FAINT));
    }
    painter.rect_stroke(screen, 0, Stroke::new(4.0, Color32::WHITE), StrokeKind::Inside);
    for (number, corner) in (1..).zip([Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM])
    {
        let mark = corner.align_size_within_rect(Vec2::splat(44.0), screen);
        painter.rect_filled(mark, 0, Color32::WHITE);
        painter.text(mark.center(), Align2::CENTER_CENTER, number, theme::bold(24.0), theme::INK);
    }
    for along in [Vec2::X, Vec2::Y] {
        let inches = f32::from(RULER_INCHES).min(((screen.size().dot(along) - 100.0) / inch).floor()).max(1.0);
        let start = screen.center() - along * inch * inches / 2.0;
        painter.line_segment([start, start + along * inch * inches], Stroke::new(2.0, theme::ACCENT));
        for mark in 0..=inches as u8 {
            let at = start + along * inch * f32::from(mark);
            painter
                .line_segment([at - along.rot90() * 10.0, at + along.rot90() * 10.0], Stroke::new(2.0, theme::ACCENT));
            painter.text(
                at + along.rot90() * 22.0 + along * 9.0,
                Align2::CENTER_CENTER,
                mark,
                theme::bold(14.0),
                theme::TEXT,
            );
        }
    }
    let advice = "Make the frame square, and each mark one inch from the next";
    paint::pill(painter, screen.center_bottom() - vec2(0.0, 26.0), advice.into(), theme::bold(17.0), theme::TEXT);
}
