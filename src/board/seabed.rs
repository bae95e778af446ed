//! The mesh of everything solid: terraces, roofs, walls and doors. Its light is baked into the vertices.

use std::collections::HashMap;

use bevy::math::{Vec2, Vec3, Vec4};
use bevy::mesh::Mesh;

use super::Cutaway;
use super::lens::{hex_centre, hex_corners, point_position, underside};
use super::mesh::MeshBuilder;
use super::noise::hash;
use super::palette::{Lighting, Palette, lamplit};
use super::textures::TILE;
use crate::space::{Column, Ground, Hex, Layer, Medium, Terrain, Wall};
use crate::view::Water;

/// Rings of seabed beyond the map's edge, fading into open water.
pub(super) const SKIRT: u32 = 4;
/// Toward the sun, on the map.
const SUNWARD: Vec2 = Vec2::new(-0.707, 0.707);
const WALL_THICKNESS: f32 = 0.2;
/// How far a wall of unlimited height is drawn above the highest ground.
const WALL_HEADROOM: Layer = 3;

pub fn seabed_mesh(terrain: &Terrain, water: &Water, cutaway: Cutaway) -> Mesh {
    let mut builder = Builder {
        mesh: MeshBuilder::default(),
        palette: Palette::new(terrain, water),
        terrain,
        cutaway,
        skirt: skirt(terrain),
    };
    for wall in &terrain.seabed().walls {
        builder.wall(wall);
    }
    let mut skirt: Vec<Hex> = builder.skirt.keys().copied().collect();
    skirt.sort_by_key(|hex| (hex.y, hex.x));
    for hex in terrain.columns().map(|(hex, _)| hex).chain(skirt) {
        builder.column(hex);
    }
    builder.mesh.build()
}

/// For each hex of the skirt: the hex of the map that it continues, and its ring.
fn skirt(terrain: &Terrain) -> HashMap<Hex, (Hex, u32)> {
    let mut skirt = HashMap::new();
    let mut rim: Vec<(Hex, Hex)> = terrain.columns().map(|(hex, _)| (hex, hex)).collect();
    for ring in 1..=SKIRT {
        let beyond = rim.iter().flat_map(|&(hex, source)| hex.all_neighbors().map(|next| (next, source)));
        let is_new = |&(hex, source): &(Hex, Hex)| {
            terrain.column(hex).is_none() && !skirt.contains_key(&hex) && skirt.insert(hex, (source, ring)).is_none()
        };
        rim = beyond.filter(is_new).collect();
    }
    skirt
}

struct Builder<'a> {
    mesh: MeshBuilder,
    palette: Palette<'a>,
    terrain: &'a Terrain,
    cutaway: Cutaway,
    skirt: HashMap<Hex, (Hex, u32)>,
}

fn vertex(
    place: Vec3,
    uv: Vec2,
    offset: Vec2,
    lighting: Lighting,
    ground: Ground,
    edges: [Vec4; 2],
) -> (Vec3, [Vec4; 5]) {
    let Lighting { haze, gain, caustics } =
        if ground == Ground::Wreck { lighting.vivid().dimmed(0.9) } else { lighting };
    let uv = uv / TILE;
    (
        place,
        [
            Vec4::new(uv.x, uv.y, offset.x, offset.y),
            haze.extend(caustics),
            gain.extend(ground as u8 as f32),
            edges[0],
            edges[1],
        ],
    )
}

impl Builder<'_> {
    /// The column drawn at a hex, and its ring of the skirt, or 0 on the map.
    fn source(&self, hex: Hex) -> Option<(&Column, u32)> {
        let from_skirt = || self.skirt.get(&hex).and_then(|&(source, ring)| Some((self.terrain.column(source)?, ring)));
        self.terrain.column(hex).map(|column| (column, 0)).or_else(from_skirt)
    }

    fn column(&mut self, hex: Hex) {
        let Some((column, ring)) = self.source(hex).map(|(column, ring)| (column.clone(), ring)) else { return };
        let neighbours = hex.all_neighbors().map(|next| self.source(next).map(|(column, _)| column.clone()));
        let cutaway = self.cutaway;
        let mut block = |top: Layer, bottoms: [Layer; 6], ground: Ground| {
            self.terrace(
                hex,
                (&column, ring),
                top,
                ground,
                neighbours.each_ref().map(|next| next.as_ref().map_or(top, |next| cutaway.top(next))),
            );
            for (side, bottom) in bottoms.into_iter().enumerate().filter(|&(_, bottom)| bottom > top) {
                let corners = hex_corners(hex);
                let ground = if ground == Ground::Wreck { ground } else { Ground::Rock };
                self.panel([corners[(side + 5) % 6], corners[side]], [top, bottom], ground, Vec3::ONE, ring);
            }
        };
        for solid in column.solids.iter().filter(|solid| ring == 0 && cutaway.keeps(solid)) {
            block(solid.span.top - 1, [solid.span.bottom; 6], solid.ground);
        }
        let floors = neighbours.each_ref().map(|next| next.as_ref().map_or(column.floor, |next| next.floor));
        block(
            column.floor,
            floors,
            if ring > 0 && column.ground == Ground::Wreck { Ground::Sand } else { column.ground },
        );
    }

    fn fade(&self, lighting: Lighting, ring: u32) -> Lighting {
        let share = if ring == 0 { 0.0 } else { (0.3 + 0.66 * ring as f32 / SKIRT as f32).powf(0.8) };
        lighting.faded(self.palette.open_water(), share)
    }

    /// The top of a block, under open layer `top`.
    fn terrace(
        &mut self,
        hex: Hex,
        (column, ring): (&Column, u32),
        top: Layer,
        ground: Ground,
        neighbour_tops: [Layer; 6],
    ) {
        let (centre, height) = (hex_centre(hex), underside(top));
        let mut lighting = self.palette.by_depth(top).dimmed(0.975 + 0.05 * hash(hex.x, hex.y, 1));
        if top > 0 && column.medium(top) != Medium::Water {
            lighting = self.palette.by_depth(0).dimmed(0.8);
        }
        if column.has_roof_over(top) {
            lighting = Lighting { caustics: 0.0, ..lighting.dimmed(0.85) };
        }
        // Neighbours come in the order east, south-east, south-west, west, north-west, north-east.
        let rise = neighbour_tops.map(|next| if ring < 2 { (top - next) as f32 } else { 0.0 });
        let edges =
            [Vec4::new(rise[0], rise[5], rise[4], f32::from(ring == 0)), Vec4::new(rise[3], rise[2], rise[1], 0.0)];
        let lamps = self.palette.lamps_near(centre.extend(height));
        let corners = hex_corners(hex).map(|corner| {
            let place = corner.extend(height);
            vertex(place, corner, corner - centre, self.fade(lamplit(lighting, &lamps, place), ring), ground, edges)
        });
        self.mesh.polygon(corners);
    }

    /// An upright face, from under open layer `top` to under `bottom`. Its outside is to the left, going from `a` to `b`.
    fn panel(&mut self, [a, b]: [Vec2; 2], [top, bottom]: [Layer; 2], ground: Ground, tint: Vec3, ring: u32) {
        let sunlit = 0.66 + 0.16 * (b - a).normalize_or_zero().perp().dot(SUNWARD);
        let lamps = self.palette.lamps_near(a.extend(underside(top)));
        let corners = [(a, top, 1.0), (b, top, 1.0), (b, bottom, 0.8), (a, bottom, 0.8)].map(|(end, layer, shade)| {
            let place = end.extend(underside(layer));
            let lighting = lamplit(self.palette.by_depth(layer), &lamps, place).dimmed(sunlit * shade);
            let lighting = Lighting { gain: lighting.gain * tint, caustics: 0.0, ..lighting };
            let uv = Vec2::new(a.x + a.y + a.distance(end), place.z);
            vertex(place, uv, Vec2::ZERO, self.fade(lighting, ring), ground, [Vec4::ZERO; 2])
        });
        self.mesh.polygon(corners);
    }

    fn wall(&mut self, wall: &Wall) {
        let columns: Vec<&Column> = wall.hexes().filter_map(|hex| self.terrain.column(hex)).collect();
        let Some(floor) = columns.iter().map(|column| column.floor).max() else { return };
        let highest = self.cutaway.roofs.unwrap_or(Layer::MIN).max(self.terrain.relief().top - WALL_HEADROOM);
        let (top, bottom) = (wall.span.top.max(highest) - 1, wall.span.bottom.min(floor));
        let is_timber = wall.door.is_some() || columns.iter().any(|column| column.ground == Ground::Wreck);
        let ground = if is_timber { Ground::Wreck } else { Ground::Rock };
        let tint = if wall.door.is_some() { Vec3::new(2.2, 2.2, 1.6) } else { Vec3::new(0.95, 0.85, 0.8) };
        let [from, mut to] = wall.ends().map(point_position);
        if wall.door.is_some_and(|door| self.terrain.is_door_open(door)) {
            to = from + Vec2::from_angle(1.25).rotate(to - from);
        }
        if top >= bottom {
            return;
        }
        let along = (to - from).normalize_or_zero() * WALL_THICKNESS / 2.0;
        let (from, to) = (from - along * 0.55, to + along * 0.55);
        let corners = [from + along.perp(), to + along.perp(), to - along.perp(), from - along.perp()];
        for side in 0..4 {
            self.panel([corners[side], corners[(side + 1) % 4]], [top, bottom], ground, tint, 0);
        }
        let lighting = self.palette.by_depth(top).dimmed(0.55);
        let lighting = Lighting { gain: lighting.gain * tint, caustics: 0.0, ..lighting };
        // A hair above any roof that it holds up, so that the two do not flicker.
        let cap = |corner: Vec2| {
            vertex(corner.extend(underside(top) + 0.02), corner, Vec2::ZERO, lighting, ground, [Vec4::ZERO; 2])
        };
        self.mesh.polygon(corners.map(cap));
    }
}
