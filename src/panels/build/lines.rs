//! The tools that work on points: walls, doors, and aligning a picture.

use bevy::math::Vec2;
use bevy_egui::egui::{Painter, Stroke, Ui};

use super::scene::refit;
use super::toolbox::Brush;
use crate::battle::{Command, Work};
use crate::board::{Lens, hex_at, hex_corners, point_at, point_position, theme};
use crate::files::import;
use crate::game::Game;
use crate::panels::Desk;
use crate::panels::stroke::Pointer;
use crate::space::{Illusion, Point, Span, Terrain};

fn nearest_corner(place: Vec2) -> Vec2 {
    hex_corners(hex_at(place))
        .into_iter()
        .min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)))
        .unwrap_or(place)
}

/// In panels about a hex long, so that a door or the eraser can take any one of them.
fn panels(from: Vec2, to: Vec2) -> Vec<Point> {
    let pieces = from.distance(to).round().max(1.0);
    (0..=pieces as u32).map(|piece| point_at(from.lerp(to, piece as f32 / pieces))).collect()
}

/// The short wall under the pointer, or else the nearest edge of its hex.
fn doorway(terrain: &Terrain, pointer: &Pointer) -> ([Point; 2], Option<Span>) {
    let off = |ends: [Point; 2]| point_position(ends[0].midpoint(ends[1])).distance(pointer.place.truncate());
    let is_short = |ends: [Point; 2]| point_position(ends[0]).distance(point_position(ends[1])) < 2.5;
    let walls = terrain
        .seabed()
        .walls
        .iter()
        .filter(|wall| wall.door.is_none() && is_short(wall.ends()) && off(wall.ends()) < 0.7);
    let edges =
        pointer.hex.all_neighbors().into_iter().filter_map(|next| Some((Point::edge(pointer.hex, next)?, None)));
    let nearest = |a: &([Point; 2], _), b: &([Point; 2], _)| off(a.0).total_cmp(&off(b.0));
    walls
        .map(|wall| (wall.ends(), Some(wall.span)))
        .min_by(nearest)
        .or_else(|| edges.min_by(nearest))
        .unwrap_or(([Point::centre(pointer.hex); 2], None))
}

pub(super) fn work(
    ui: &Ui,
    painter: &Painter,
    lens: &Lens,
    pointer: &Pointer,
    game: &Game,
    desk: &mut Desk,
) -> Vec<Command> {
    let (workshop, terrain, here) = (&mut desk.workshop, game.battle().terrain(), pointer.place.truncate());
    let depth = workshop.options.optional_span();
    let show = |ends: [Vec2; 2]| {
        let Some((from, to)) =
            lens.project(ends[0].extend(pointer.place.z)).zip(lens.project(ends[1].extend(pointer.place.z)))
        else {
            return;
        };
        painter.line_segment([from, to], Stroke::new(4.0, theme::ACCENT));
        [from, to].into_iter().for_each(|end| _ = painter.circle_filled(end, 5.0, theme::ACCENT));
    };
    let work = match workshop.brush {
        Brush::Door => {
            let (points, of_wall) = doorway(terrain, pointer);
            show(points.map(point_position));
            pointer.is_released.then_some(Work::Door { points, depth: depth.or(of_wall) })
        }
        Brush::Align => {
            show([workshop.first_click.map_or(here, point_position), here]);
            let Some(backdrop) = terrain.seabed().backdrop.as_ref().filter(|_| pointer.is_released) else {
                return Vec::new();
            };
            let Some(first) = workshop.first_click.replace(point_at(here)) else {
                let apart = workshop.options.hexes_apart;
                desk.say(format!("now click the centre of the hex {apart} along, or change that number on the left"));
                return Vec::new();
            };
            let aligned = import::aligned(backdrop, [first, point_at(here)], workshop.options.hexes_apart)
                .and_then(|backdrop| refit(game, backdrop));
            workshop.put_down();
            return aligned.map_err(|cause| desk.tell(cause)).unwrap_or_default();
        }
        _ => {
            let here = if ui.input(|input| input.modifiers.shift) { here } else { nearest_corner(here) };
            let start = desk
                .stroke
                .start
                .filter(|_| pointer.is_down || pointer.is_released)
                .map_or(here, |start| start.truncate());
            desk.stroke.start = pointer.is_down.then_some(start.extend(0.0));
            show([start, here]);
            let points = panels(start, here);
            (pointer.is_released && start.distance(here) > 0.2).then(|| match workshop.brush {
                Brush::Wall => Work::Wall { points, depth },
                _ => Work::Illusion(Illusion {
                    points: vec![points[0], points[points.len() - 1]],
                    depth: depth.unwrap_or(Span::ALL),
                    ..Illusion::default()
                }),
            })
        }
    };
    work.map(Command::Work).into_iter().collect()
}
