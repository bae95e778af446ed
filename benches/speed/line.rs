//! Exact line of effect, against obvhs's any-hit rays through the same terrain as triangles.

use std::time::Duration;

use bevy::math::Vec3;
use fathom::board::{cell_centre, hex_corners, point_position, underside};
use fathom::space::{Cell, Feet, Hex, Terrain};
use obvhs::BvhBuildParams;
use obvhs::bvh2::builder::build_bvh2_from_tris;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::ray::Ray;
use obvhs::rt_triangle::RtTriangle;
use obvhs::triangle::Triangle;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::median;
use crate::scenes::{ARMADA, generator};

const LINES: usize = 200_000;

/// As few as the shape allows: four for each floor, and two for each step or wall whatever its height.
fn triangles(terrain: &Terrain) -> Vec<Triangle> {
    let mut polygons: Vec<Vec<Vec3>> = Vec::new();
    let upright = |[a, b]: [bevy::math::Vec2; 2], top: f32, bottom: f32| {
        vec![a.extend(top), b.extend(top), b.extend(bottom), a.extend(bottom)]
    };
    for (hex, column) in terrain.columns() {
        let (corners, top) = (hex_corners(hex), underside(column.floor));
        polygons.push(corners.map(|corner| corner.extend(top)).into());
        for (side, next) in hex.all_neighbors().into_iter().enumerate() {
            let lower = terrain.column(next).filter(|next| next.floor > column.floor);
            polygons.extend(
                lower.map(|next| upright([corners[(side + 5) % 6], corners[side]], top, underside(next.floor))),
            );
        }
    }
    for wall in terrain.seabed().walls.iter().filter(|wall| wall.door.is_none()) {
        polygons.push(upright(
            wall.ends().map(point_position),
            underside(wall.span.top - 1),
            underside(wall.span.bottom),
        ));
    }
    let triangle = |corners: [Vec3; 3]| {
        let [v0, v1, v2] = corners.map(|corner| corner.to_array().into());
        Triangle { v0, v1, v2 }
    };
    polygons
        .iter()
        .flat_map(|polygon| polygon[1..].windows(2).map(|pair| triangle([polygon[0], pair[0], pair[1]])))
        .collect()
}

pub fn measure() {
    let (terrain, mut luck) = (ARMADA.scene().terrain, generator());
    let hexes: Vec<Hex> = terrain.columns().map(|(hex, _)| hex).collect();
    let near_seabed = || {
        let from = *hexes.choose(&mut luck)?;
        let to = from + Hex::new(luck.random_range(-24..=24), luck.random_range(-24..=24));
        let mut cell = |hex| Some(Cell { hex, layer: terrain.column(hex)?.floor - luck.random_range(0..7) });
        Some((cell(from)?, cell(to)?)).filter(|(a, b)| a != b && a.distance(*b) <= Feet(120))
    };
    let pairs: Vec<(Cell, Cell)> = std::iter::repeat_with(near_seabed).flatten().take(LINES).collect();
    let rays: Vec<Ray> = (pairs.iter().map(|&(a, b)| (cell_centre(a), cell_centre(b))))
        .map(|(a, b)| Ray::new(a.to_array().into(), (b - a).normalize().to_array().into(), 0.0, a.distance(b)))
        .collect();

    let (triangles, best, mut unused) = (triangles(&terrain), BvhBuildParams::very_slow_build(), Duration::ZERO);
    let (wide, binary) =
        (build_cwbvh_from_tris(&triangles, best, &mut unused), build_bvh2_from_tris(&triangles, best, &mut unused));
    let in_order = |indices: &[u32]| -> Vec<RtTriangle> {
        indices.iter().map(|&index| (&triangles[index as usize]).into()).collect()
    };
    let (wide_order, binary_order) = (in_order(&wide.primitive_indices), in_order(&binary.primitive_indices));

    let ours = || pairs.iter().filter(|(a, b)| !terrain.line(*a, *b).is_clear()).count();
    let by_wide = || {
        rays.iter().filter(|ray| !wide.ray_traverse_miss(**ray, |ray, index| wide_order[index].intersect(ray))).count()
    };
    let by_binary = || {
        rays.iter()
            .filter(|ray| !binary.ray_traverse_miss(**ray, |ray, index| binary_order[index].intersect(ray)))
            .count()
    };
    let (exact, baseline) =
        (median(7, ours) / LINES as u32, median(7, by_wide).min(median(7, by_binary)) / LINES as u32);
    let [blocked, hit] = [ours(), by_wide()].map(|count| count as f64 * 100.0 / LINES as f64);
    println!(
        "line of effect: {exact:.0?} ({blocked:.1}% blocked), obvhs {baseline:.0?} ({hit:.1}% hit): {:.1}x, target 4x",
        baseline.div_duration_f64(exact)
    );
}
