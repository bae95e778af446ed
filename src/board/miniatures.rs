//! Creatures that real figures stand for: a ring around the base, a label clear of the others, and arrows to follow.

use std::f32::consts::TAU;

use bevy_egui::egui::{Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::lens::{cell_centre, centre_of};
use super::theme::{self, veil};
use super::tokens::{self, Spot, radius_of};
use super::{Animator, Lens, paint};
use crate::space::{Cell, Footprint};
use crate::view::{Board, Health, Token};

/// In hexes. A one-inch base fills its hex, so the ring lies just outside that.
fn ring_radius(token: &Token) -> f32 {
    match token.body.footprint {
        Footprint::One => 0.58,
        Footprint::Three => 1.1,
        big => radius_of(big) + 0.45,
    }
}

/// A figure's place on the table, and its own hex if it has been put beside that.
pub struct Stand<'a> {
    spot: Spot<'a>,
    belongs_at: Option<Pos2>,
}

/// Takes the miniatures out of `spots`. Whoever shares a hex with one gets a free hex beside it.
pub fn stand_figures<'a>(spots: &mut Vec<Spot<'a>>, board: &Board, animator: &Animator, lens: &Lens) -> Vec<Stand<'a>> {
    let mut taken: Vec<_> = board.tokens.iter().flat_map(|token| token.body.hexes()).collect();
    let (mut stands, mut standing) = (Vec::new(), Vec::new());
    let mut order: Vec<usize> = (0..spots.len()).collect();
    order.sort_by_key(|&index| {
        let token = spots[index].token;
        (!token.is_miniature, std::cmp::Reverse(token.body.footprint as u8), token.id)
    });
    for index in order {
        let spot = &mut spots[index];
        let body = spot.token.body;
        let is_crowded = body.footprint == Footprint::One && standing.contains(&body.cell.hex);
        let Some(home) = lens.project(animator.position(spot.token)).filter(|_| is_crowded || spot.token.is_miniature)
        else {
            continue;
        };
        let free = body.cell.hex.spiral_range(1..=3).find(|hex| !taken.contains(hex)).filter(|_| is_crowded);
        let beside = free.and_then(|hex| lens.project(cell_centre(Cell { hex, ..body.cell })));
        taken.extend(free);
        standing.extend(body.hexes().filter(|_| spot.token.is_miniature));
        let size = if spot.token.is_miniature { ring_radius(spot.token) } else { radius_of(body.footprint) };
        (spot.centre, spot.radius, spot.is_fanned_up) = (beside.unwrap_or(home), size * spot.scale, false);
        stands.push(Stand { spot: *spot, belongs_at: beside.map(|_| home) });
    }
    spots.retain(|spot| !spot.token.is_miniature);
    stands
}

pub fn paint_stands(
    painter: &Painter,
    stands: &[Stand],
    (others, room): (&[Spot], Rect),
    board: &Board,
    animator: &Animator,
    lens: &Lens,
) {
    for &(token, from) in &board.trails {
        let ends = board.token(token).and_then(|token| {
            let at = lens.locate(centre_of(token.body))?;
            Some((lens.project(centre_of(token.body.at(from)))?, at.0, ring_radius(token) * at.1))
        });
        ends.into_iter().for_each(|(from, to, radius)| trail(painter, from, to, radius));
    }
    let mut busy: Vec<Rect> = stands
        .iter()
        .map(|stand| &stand.spot)
        .chain(others)
        .map(|spot| {
            // A token's depth hangs below it.
            let badge = if spot.token.is_miniature { 0.0 } else { spot.scale * 0.3 };
            let body = Rect::from_center_size(spot.centre, Vec2::splat(spot.radius * 1.8));
            body.with_max_y(body.bottom() + badge)
        })
        .collect();
    for Stand { spot, belongs_at } in stands {
        if let Some(home) = belongs_at {
            let way = (*home - spot.centre).normalized();
            painter.line_segment([spot.centre + way * spot.radius * 0.8, *home], Stroke::new(4.0, theme::TEXT));
        }
        if spot.token.is_miniature {
            ring(painter, spot, board.active == Some(spot.token.id));
        }
    }
    let figures = || stands.iter().map(|stand| &stand.spot).filter(|spot| spot.token.is_miniature);
    let rings: Vec<Pos2> = figures().map(|spot| spot.centre).collect();
    for spot in figures() {
        label(painter, spot, &rings, &mut busy, room);
        animator
            .floats()
            .filter(|(token, ..)| *token == spot.token.id)
            .for_each(|(_, impact, life)| tokens::float(painter, spot, impact, life));
    }
}

fn trail(painter: &Painter, from: Pos2, to: Pos2, radius: f32) {
    let (way, circle) =
        ((to - from).normalized(), (0..=32).map(|step| from + Vec2::angled(step as f32 * TAU / 32.0) * radius));
    painter.extend(Shape::dashed_line(&circle.collect::<Vec<_>>(), Stroke::new(2.5, theme::WARNING), 7.0, 6.0));
    // Between neighbouring hexes it runs over the rings, so that there is something to see.
    let clear = radius.min((from.distance(to) - radius) / 2.0).max(0.0);
    for stroke in [Stroke::new(7.0, veil(theme::INK, 0.6)), Stroke::new(4.5, theme::WARNING)] {
        paint::arrow(painter, from + way * clear, to - way * clear, stroke);
    }
}

fn ring(painter: &Painter, spot @ &Spot { token, centre, radius, scale, .. }: &Spot, is_active: bool) {
    let colour = if token.health == Health::Dead { theme::FAINT } else { theme::side_colour(token.allegiance) };
    let width = scale * 0.08;
    if is_active {
        paint::soft_disc(painter, centre, Vec2::splat(radius + scale * 0.5), 0.6, theme::ACCENT, 0.6);
    }
    tokens::spines(painter, token, centre, radius + width, colour);
    painter.circle(centre, radius - width, veil(theme::INK, 0.5), Stroke::new(width * 2.0, theme::INK));
    painter.circle_stroke(centre, radius - width / 2.0, Stroke::new(width, colour));
    token.air.into_iter().for_each(|air| tokens::air_arc(painter, air, centre, radius + width));
    tokens::number_chip(painter, token, centre, radius * 1.2);
    tokens::state_chips(painter, &Spot { radius: radius * 1.2, ..*spot }, false);
}

/// On whichever side covers least of any base or other label, and could not be taken for another ring's.
fn label(painter: &Painter, spot: &Spot, rings: &[Pos2], busy: &mut Vec<Rect>, room: Rect) {
    let (token, font) = (spot.token, theme::bold((spot.scale * 0.28).clamp(11.0, 20.0).round()));
    let parts =
        [Some(token.name.clone()), Some(tokens::depth_label(token)), token.air.map(|air| format!("air {}", air.now))];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let size =
        painter.layout_no_wrap(text.clone(), font.clone(), theme::TEXT).size() + vec2(font.size, font.size * 0.2);
    let candidates = [1.15, 1.9, 2.9]
        .into_iter()
        .flat_map(|out| (0..12).map(move |nth| (out, Vec2::angled((0.25 + nth as f32 / 12.0) * TAU))));
    let places = candidates
        .map(|(out, way)| Rect::from_center_size(spot.centre + way * spot.radius * out + way * size / 2.0, size));
    let covered = |place: &Rect| {
        let overlaps =
            busy.iter().map(|other| other.intersect(*place)).filter(Rect::is_positive).map(|both| both.area());
        let is_nearest = rings.iter().all(|&ring| place.distance_to_pos(ring) >= place.distance_to_pos(spot.centre));
        let faults = f32::from(!room.contains_rect(*place)) + 0.3 * f32::from(!is_nearest);
        (overlaps.sum::<f32>() + faults * place.area()) as u32
    };
    let Some(place) = places.min_by_key(covered) else { return };
    let way = (place.center() - spot.centre).normalized();
    painter.line_segment(
        [spot.centre + way * spot.radius, place.center()],
        Stroke::new(2.0, theme::side_colour(token.allegiance)),
    );
    let is_low = token.drift.0 != 0 || token.air.is_some_and(|air| theme::air_colour(air) != theme::AIR);
    busy.push(paint::pill(painter, place.center(), text, font, if is_low { theme::WARNING } else { theme::TEXT }));
}
