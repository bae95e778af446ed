//! Tokens: where each lands on the screen, and how it is drawn.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use bevy::math::Vec3;
use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use egui_phosphor::bold as icon;

use super::icons::{condition_icon, glyph};
use super::lens::{centre_of, underside};
use super::theme::{self, veil};
use super::{Animator, Cutaway, Lens, art, effects, paint, pictures};
use crate::space::{Footprint, Terrain};
use crate::view::{Allegiance, Board, Detection, DrowningStage, Health, Impact, Meter, Token, TokenId, signed};

const SMALLEST_RADIUS: f32 = 8.0;
/// Points across a hex from which there is room for every badge.
const CLOSE_ENOUGH: f32 = 20.0;

/// A token's place on the screen.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub token: &'a Token,
    pub centre: Pos2,
    pub radius: f32,
    pub(super) place: Vec3,
    /// Points across one hex there.
    pub(super) scale: f32,
    /// It shares its hex, and is in the upper half of the fan.
    pub(super) is_fanned_up: bool,
}

/// In hexes.
pub(super) const fn radius_of(footprint: Footprint) -> f32 {
    match footprint {
        Footprint::One => 0.46,
        Footprint::Three => 0.68,
        Footprint::Seven => 1.15,
        Footprint::Twelve => 1.5,
        Footprint::TwentySeven => 2.3,
    }
}

/// From the back to the front. Tokens that would cover each other fan out.
pub fn lay_out<'a>(board: &'a Board, animator: &'a Animator, lens: &Lens) -> Vec<Spot<'a>> {
    let mut stacks: HashMap<_, Vec<&Token>> = HashMap::new();
    let stack_of = |token: &Token| {
        let centre = centre_of(token.body) * Vec3::new(6.0, 6.0, if lens.is_from_above() { 0.0 } else { 2.0 });
        (centre.round().as_ivec3(), token.body.footprint as u8)
    };
    let tokens = || board.tokens.iter().chain(animator.leaving());
    for token in tokens() {
        stacks.entry(stack_of(token)).or_default().push(token);
    }
    stacks.values_mut().for_each(|stack| stack.sort_by_key(|token| (token.body.cell.layer, token.id)));
    let spot = |token: &'a Token| {
        let (place, stack) = (animator.position(token), &stacks[&stack_of(token)]);
        let (centre, scale) = lens.locate(place)?;
        let radius = radius_of(token.body.footprint) * scale * if stack.len() > 1 { 0.72 } else { 1.0 };
        let radius = (radius * if token.is_object { 0.6 } else { 1.0 }).max(SMALLEST_RADIUS);
        let turn = stack.iter().position(|other| other.id == token.id)? as f32 / stack.len() as f32;
        let spread = if stack.len() > 1 { radius * 0.95 / (PI / stack.len() as f32).sin() } else { 0.0 };
        let offset = Vec2::angled((turn - 0.375) * TAU) * spread;
        let spot = Spot { token, centre: centre + offset, radius, place, scale, is_fanned_up: offset.y < -1.0 };
        lens.rect.expand(radius * 3.0).contains(spot.centre).then_some(spot)
    };
    let mut spots: Vec<Spot> = tokens().filter_map(spot).collect();
    let nearness = |spot: &Spot| match lens.is_from_above() {
        true => {
            spot.place.z
                - 1e4 * spot.token.body.footprint as u8 as f32
                - 1e5 * f32::from(spot.token.health == Health::Dead)
        }
        false => spot.scale,
    };
    spots.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
    spots
}

/// The frontmost token under a point.
pub fn at<'a>(spots: &[Spot<'a>], point: Pos2) -> Option<Spot<'a>> {
    spots.iter().rev().copied().find(|spot| spot.centre.distance(point) <= spot.radius + 2.0)
}

/// Foes have spines, so that side does not rest on colour alone.
pub(super) fn spines(painter: &Painter, token: &Token, centre: Pos2, radius: f32, colour: Color32) {
    for spine in (0..8).filter(|_| token.allegiance == Allegiance::Foe) {
        let out = Vec2::angled((spine as f32 + 0.5) * TAU / 8.0) * radius;
        let points = vec![
            centre + out * 0.95 + out.rot90() * 0.15,
            centre + out * 1.17,
            centre + out * 0.95 - out.rot90() * 0.15,
        ];
        painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    }
}

/// Held breath, as an arc just outside a ring.
pub(super) fn air_arc(painter: &Painter, air: Meter, centre: Pos2, radius: f32) {
    let width = (radius * 0.14).clamp(2.0, 5.0);
    let radius = radius + width / 2.0;
    paint::arc(painter, centre, radius, 1.0, Stroke::new(width + 2.5, veil(theme::INK, 0.85)));
    paint::arc(
        painter,
        centre,
        radius,
        if air.now > 0 { air.share() } else { 1.0 },
        Stroke::new(width, theme::air_colour(air)),
    );
}

/// The emblem in its ring.
pub fn medallion(painter: &Painter, token: &Token, centre: Pos2, radius: f32) {
    let is_out = matches!(token.health, Health::Down | Health::Dead);
    let opacity = if token.is_unseen() { 0.4 } else { 1.0 };
    let ring = if token.health == Health::Dead { theme::FAINT } else { theme::side_colour(token.allegiance) };
    let (ring, width) = (veil(ring, opacity), (radius * 0.125).clamp(1.8, 4.5));
    spines(painter, token, centre, radius, ring);
    painter.circle(centre, radius - width, veil(theme::INK, opacity.max(0.8)), Stroke::new(width, ring));
    let inside = (radius - width) * 2.0;
    let portrait = token
        .picture
        .as_ref()
        .and_then(|picture| pictures::portrait(painter.ctx(), picture, inside * painter.pixels_per_point()));
    let side = if portrait.is_some() { inside } else { inside * 0.86 };
    let texture =
        portrait.unwrap_or_else(|| art::emblem(painter.ctx(), token.emblem, side * painter.pixels_per_point()));
    let tint =
        veil(if portrait.is_some() { Color32::WHITE } else { theme::TEXT }, opacity * if is_out { 0.25 } else { 1.0 });
    paint::picture(painter, texture, Rect::from_center_size(centre, Vec2::splat(side)), tint);
}

/// Such as "20 ft ↓".
pub fn depth_label(token: &Token) -> String {
    let arrow = ["↑", "", "↓"][(token.drift.0.signum() + 1) as usize];
    format!("{} {arrow}", token.body.cell.depth()).replace('-', "−").trim_end().into()
}

/// Everything that lies under the tokens: shadows, stalks, and the hexes that big bodies fill.
pub fn paint_grounding(painter: &Painter, spots: &[Spot], terrain: &Terrain, lens: &Lens) {
    for &Spot { token, centre, radius, place, scale, .. } in spots {
        let (body, side) = (token.body, theme::side_colour(token.allegiance));
        let floor =
            terrain.column(body.cell.hex).map_or(body.span().bottom, |column| column.floor_below(body.cell.layer));
        let altitude = (floor - body.span().bottom) as f32;
        let opacity = if token.is_unseen() { 0.3 } else { 0.72 };
        for (_, colour) in
            [(token.lamp, theme::ACCENT), (token.glow, theme::AIR)].into_iter().filter(|(radius, _)| radius.0 > 0)
        {
            paint::soft_disc(painter, centre, Vec2::splat(radius + scale * 0.9), 0.25, colour, 0.16);
        }
        if let Some(orbit) = lens.rig.orbit {
            let Some((foot, scale)) = lens.locate(place.with_z(underside(floor))) else { continue };
            let radii = vec2(1.0, orbit.pitch.sin()) * radius_of(body.footprint) * scale * 1.2;
            paint::soft_disc(painter, foot, radii, 0.5, Color32::BLACK, opacity);
            painter.line_segment([centre, foot], Stroke::new(1.5, veil(side, opacity * 0.8)));
            painter.circle_filled(foot, 2.5, veil(side, opacity));
            continue;
        }
        if body.footprint != Footprint::One && place == centre_of(body) {
            let outlines = body.hexes().filter_map(|hex| lens.outline(hex, 0.0, 0.97));
            painter.extend(
                outlines.map(|outline| Shape::convex_polygon(outline, veil(side, 0.13 * opacity), Stroke::NONE)),
            );
        }
        let lift = altitude / (altitude + 4.0);
        let offset = Vec2::splat(scale * (0.1 + 0.85 * lift));
        paint::soft_disc(
            painter,
            centre + offset,
            Vec2::splat(radius * 1.25),
            0.72 - 0.35 * lift,
            Color32::BLACK,
            opacity * (1.0 - 0.2 * lift),
        );
    }
}

pub fn paint_tokens(
    painter: &Painter,
    spots: &[Spot],
    board: &Board,
    cutaway: Cutaway,
    animator: &Animator,
    selected: Option<TokenId>,
) {
    let centre_of_token = |id| Some(spots.iter().find(|spot| spot.token.id == id)?.centre);
    let ends = |[a, b]: [TokenId; 2]| Some([centre_of_token(a)?, centre_of_token(b)?]);
    for (pairs, stroke) in
        [(&board.ropes, Stroke::new(2.0, theme::ROPE)), (&board.grapples, Stroke::new(7.0, theme::WARNING))]
    {
        painter.extend(pairs.iter().copied().filter_map(ends).map(|ends| Shape::line_segment(ends, stroke)));
    }
    for (pair, life) in animator.bolts() {
        ends(pair).into_iter().for_each(|ends| effects::bolt(painter, ends, life));
    }
    for spot @ &Spot { token, centre, radius, .. } in spots {
        if board.active == Some(token.id) {
            paint::soft_disc(painter, centre, Vec2::splat(radius * 1.4 + 12.0), 0.55, theme::ACCENT, 0.75);
            painter.circle_filled(centre, radius, theme::INK);
        } else if selected == Some(token.id) {
            painter.circle_stroke(centre, radius * 1.3 + 2.0, Stroke::new(1.5, theme::TEXT));
        }
        medallion(painter, token, centre, radius);
        if let Some(air) = token.air {
            air_arc(painter, air, centre, radius);
            bubbles(painter, spot, animator.seconds(), air.now > 0);
        }
        number_chip(painter, token, centre, radius);
        if spot.scale >= CLOSE_ENOUGH {
            state_chips(painter, spot, cutaway.covers(&board.terrain, token.body.cell));
        }
    }
    // From far off, badges would bury the tokens, and the gauge tells the depths.
    let has_badge = |spot: &&Spot| {
        let is_in_focus = [board.active, selected].contains(&Some(spot.token.id));
        is_in_focus || (spot.scale >= CLOSE_ENOUGH && (!spot.token.is_object || spot.radius > SMALLEST_RADIUS))
    };
    for spot in spots.iter().filter(has_badge) {
        let size = (spot.radius.min(spot.scale * 0.5) * 0.5).clamp(10.0, 20.0).round();
        let below = spot.radius + size * 0.3;
        let at = spot.centre + vec2(0.0, if spot.is_fanned_up { -below } else { below });
        let colour = match spot.token {
            token if token.drift.0 != 0 => theme::WARNING,
            token if token.is_unseen() || token.health == Health::Dead => theme::MUTED,
            _ => theme::TEXT,
        };
        paint::pill(painter, at, depth_label(spot.token), theme::bold(size), colour);
    }
    for (token, impact, life) in animator.floats() {
        spots.iter().filter(|spot| spot.token.id == token).for_each(|spot| float(painter, spot, impact, life));
    }
}

fn bubbles(painter: &Painter, spot: &Spot, seconds: f64, has_air: bool) {
    for nth in (0..3).filter(|_| has_air) {
        let life = (seconds * 0.4 + f64::from(nth) / 3.0 + f64::from(spot.place.x).abs() * 0.01).fract() as f32;
        let offset = vec2(0.75 + 0.12 * (life * 7.0 + nth as f32).sin(), -1.0 - life);
        let stroke = Stroke::new(1.0, veil(theme::TEXT, 0.6 * (life * PI).sin()));
        painter.circle_stroke(spot.centre + offset * spot.radius, spot.scale * (0.025 + 0.035 * life), stroke);
    }
}

/// A small disc on the rim of a token, `turn` of the way round from its right.
fn chip(
    painter: &Painter,
    (centre, radius): (Pos2, f32),
    turn: f32,
    text: &str,
    font: fn(f32) -> FontId,
    [fill, ink]: [Color32; 2],
) {
    let (at, size) = (centre + Vec2::angled(turn * TAU) * radius * 1.02, (radius * 0.34).clamp(6.5, 13.0));
    painter.circle_filled(at, size, fill);
    painter.text(at, Align2::CENTER_CENTER, text, font((size * 1.45).round()), ink);
}

/// What tells a token from its like: a namesake's number, a look-alike's initial, or both.
pub fn number_chip(painter: &Painter, token: &Token, centre: Pos2, radius: f32) {
    let mut text: String = token.initial.into_iter().collect();
    text.extend(token.number.map(|number| number.to_string()));
    if !text.is_empty() {
        let colours = [theme::side_colour(token.allegiance), theme::INK];
        chip(painter, (centre, radius), -0.125, &text, theme::bold, colours);
    }
}

pub(super) fn state_chips(painter: &Painter, &Spot { token, centre, radius, .. }: &Spot, is_under_roof: bool) {
    let gravest = token.conditions.iter().find_map(|&condition| condition_icon(condition));
    let whereabouts = match token.detection {
        Detection::Undetected | Detection::Detected => Some(icon::EYE_SLASH),
        Detection::Located => Some(icon::QUESTION_MARK),
        _ if token.is_false || token.detection == Detection::Unnoticed => Some(icon::MASK_HAPPY),
        _ => is_under_roof.then_some(icon::STACK_SIMPLE),
    };
    let marks = token.marks.iter().filter(|mark| mark.is_condition).map(|mark| (glyph(mark.icon), theme::WARNING));
    let icons = whereabouts.map(|glyph| (glyph, theme::MUTED)).into_iter().chain(gravest).chain(marks);
    for (turn, (glyph, colour)) in [0.625, 0.5, 0.75].into_iter().zip(icons) {
        chip(painter, (centre, radius), turn, glyph, theme::icons, [theme::INK, colour]);
    }
    token.clock.into_iter().for_each(|stage| {
        drowning_clock(painter, stage, centre + vec2(radius * 1.1, radius * 0.2), (radius * 0.4).clamp(7.0, 15.0))
    });
}

/// A dial that fills by a fifth at each stage.
fn drowning_clock(painter: &Painter, stage: DrowningStage, centre: Pos2, radius: f32) {
    let colour = [theme::MUTED, theme::AIR, theme::WARNING, theme::DANGER, theme::DANGER][stage as usize];
    painter.circle(centre, radius, theme::INK, Stroke::new(1.2, colour));
    paint::arc(painter, centre, radius * 0.42, (stage as u8 + 1) as f32 / 5.0, Stroke::new(radius * 0.8, colour));
}

pub(super) fn float(painter: &Painter, spot: &Spot, impact: Impact, life: f32) {
    let (text, colour) = match impact {
        Impact::Miss => ("miss".into(), theme::MUTED),
        Impact::Harm(amount) => (signed(-amount), theme::TEXT),
        Impact::Critical(amount) => (format!("{}!", signed(-amount)), theme::ACCENT),
        Impact::Healing(amount) => (signed(amount), theme::HEALTH),
    };
    let size = (spot.scale * 0.55).clamp(18.0, 44.0).round();
    if matches!(impact, Impact::Harm(_) | Impact::Critical(_)) {
        let stroke = Stroke::new(3.0, veil(theme::DANGER, 1.0 - life * 2.5));
        painter.circle_stroke(spot.centre, spot.radius * (1.0 + life * 1.5), stroke);
    }
    let at = spot.centre - vec2(0.0, spot.radius + size * (0.5 + life));
    paint::outlined_text(painter, at, text, theme::bold(size), colour, ((1.0 - life) * 4.0).min(1.0));
}
