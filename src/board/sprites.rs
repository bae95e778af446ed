//! The mesh of everything that hangs in the water. Scatter depends only on the hex, so it never shifts.

use bevy::math::{UVec2, Vec2, Vec3, Vec4};
use bevy::mesh::Mesh;

use super::Cutaway;
use super::lens::{cell_centre, hex_centre, underside};
use super::mesh::MeshBuilder;
use super::noise::hash;
use super::palette::{Palette, lamp_colour, lamplit};
use super::textures::{BUBBLE_LAYER, GLOW_LAYER, STREAK_LAYER};
use crate::space::{Cell, Column, Ground, Hex, Layer, Medium, PropKind, Terrain};
use crate::view::{Water, Zone};

const BACKDROP_TILES: UVec2 = UVec2::new(24, 14);
const FOAM: Vec3 = Vec3::new(0.85, 0.97, 1.0);

/// As in `sprites.wgsl`.
#[derive(Clone, Copy, Default)]
enum Pose {
    Standing,
    #[default]
    Facing,
    /// Along the way that it travels.
    Streaking,
    Lying,
    /// Fills the board, behind everything else.
    Backdrop,
}

#[derive(Clone, Copy, Default)]
struct Sprite {
    at: Vec3,
    half_size: Vec2,
    layer: usize,
    pose: Pose,
    colour: Vec3,
    haze: Vec3,
    /// 0 only adds light.
    opacity: f32,
    travel: Vec3,
    lives_per_second: f32,
    phase: f32,
    sway: f32,
}

pub fn sprite_mesh(terrain: &Terrain, water: &Water, cutaway: Cutaway) -> Mesh {
    let mut scatter = Scatter { sprites: Vec::new(), palette: Palette::new(terrain, water), terrain, cutaway };
    let haze = scatter.palette.open_water();
    // In tiles, as the fog's colour is worked out at their corners.
    let half_size = 0.5 / BACKDROP_TILES.as_vec2();
    for tile in 0..BACKDROP_TILES.element_product() {
        let at = (UVec2::new(tile % BACKDROP_TILES.x, tile / BACKDROP_TILES.x).as_vec2() * 2.0 + 1.0) * half_size;
        let backdrop = Sprite { pose: Pose::Backdrop, layer: GLOW_LAYER, haze, opacity: 1.0, ..Sprite::default() };
        scatter.sprites.push(Sprite { at: at.extend(0.0), half_size, ..backdrop });
    }
    for (hex, column) in terrain.columns().filter(|_| terrain.seabed().backdrop.is_none()) {
        scatter.growth(hex, column);
    }
    for prop in &terrain.seabed().props {
        let Some(column) = terrain.column(prop.hex) else { continue };
        scatter.prop(Cell { hex: prop.hex, layer: column.prop_layer() }, prop.kind, Vec2::ZERO, 0.52);
    }
    for (hex, column) in terrain.columns() {
        scatter.currents(hex, column);
        scatter.air(hex, column);
        scatter.motes(hex, column);
    }
    for light in &terrain.seabed().lights {
        let (at, colour) = (cell_centre(light.at), lamp_colour(light));
        for (half, strength) in [(light.reach().cells() as f32 * 0.45, 0.4), (0.3, 1.0)] {
            let half_size = Vec2::splat(half);
            scatter.sprites.push(Sprite {
                at,
                half_size,
                layer: GLOW_LAYER,
                colour: colour * strength,
                ..Sprite::default()
            });
        }
    }
    let mut mesh = MeshBuilder::default();
    for sprite in scatter.sprites {
        mesh.polygon([Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)].map(|corner| {
            let vectors = [
                Vec4::new(corner.x, corner.y, sprite.half_size.x, sprite.half_size.y),
                sprite.haze.extend(sprite.opacity),
                sprite.colour.extend(sprite.layer as f32),
                sprite.travel.extend(sprite.phase),
                Vec4::new(sprite.pose as u8 as f32, sprite.lives_per_second, sprite.sway, 0.0),
            ];
            (sprite.at, vectors)
        }));
    }
    mesh.build()
}

/// What grows on a ground, and in what share of its hexes.
fn flora(ground: Ground, is_sunlit: bool) -> (f32, &'static [PropKind]) {
    use PropKind::*;
    match (ground, is_sunlit) {
        (Ground::Sand, true) => (0.07, &[Seagrass, Seagrass, Shell, Starfish]),
        (Ground::Sand, false) => (0.07, &[SeaPen, Starfish]),
        (Ground::Rock, true) => (0.12, &[Boulder, Boulder, Sponge, Anemone]),
        (Ground::Rock, false) => (0.08, &[Boulder, Boulder, SeaPen]),
        (Ground::Coral, true) => (0.8, &[CoralBranch, CoralBranch, CoralFan, CoralBrain, Sponge, Anemone]),
        (Ground::Coral, false) => (0.8, &[SeaPen, SeaPen, CoralFan, Anemone]),
        (Ground::Kelp, _) => (0.9, &[Kelp, Kelp, KelpTall, Seagrass]),
        (Ground::Wreck | Ground::Deep, _) => (0.0, &[]),
        (Ground::Vent, _) => (0.45, &[Tubeworms, Tubeworms, Vent]),
    }
}

struct Scatter<'a> {
    sprites: Vec<Sprite>,
    palette: Palette<'a>,
    terrain: &'a Terrain,
    cutaway: Cutaway,
}

fn luck(hex: Hex, salt: u32) -> f32 {
    hash(hex.x, hex.y, salt)
}

/// Up to half of `spread` each way.
fn jitter(hex: Hex, salt: u32, spread: f32) -> Vec2 {
    (Vec2::new(luck(hex, salt), luck(hex, salt + 1)) - 0.5) * spread
}

impl Scatter<'_> {
    fn growth(&mut self, hex: Hex, column: &Column) {
        let cell = Cell { hex, layer: column.floor };
        let (share, kinds) = flora(column.ground, Zone::at(cell.depth()) == Zone::Sunlight);
        if column.medium(cell.layer) != Medium::Air && luck(hex, 2) < share {
            let kind = kinds[(luck(hex, 3) * kinds.len() as f32) as usize];
            let half =
                if matches!(kind, PropKind::Shell | PropKind::Starfish) { 0.19 } else { 0.3 } + 0.12 * luck(hex, 4);
            self.prop(cell, kind, jitter(hex, 5, 0.22), half);
        }
    }

    fn prop(&mut self, cell: Cell, kind: PropKind, offset: Vec2, half: f32) {
        use PropKind::{Anemone, CoralFan, Kelp, KelpTall, SeaPen, Seagrass, Tubeworms, Vent};
        let at = (hex_centre(cell.hex) + offset).extend(underside(cell.layer));
        let lighting = lamplit(self.palette.by_depth(cell.layer), &self.palette.lamps_near(at), at).vivid();
        let glow = match kind {
            SeaPen => Some(Vec3::new(0.1, 0.4, 0.5)),
            Vent => Some(Vec3::new(0.6, 0.25, 0.08)),
            _ => None,
        };
        let (phase, half_size) = (luck(cell.hex, 7), Vec2::splat(half));
        self.sprites.push(Sprite {
            at,
            half_size: half_size * Vec2::new(if phase < 0.5 { -1.0 } else { 1.0 }, 1.0),
            layer: kind as usize,
            pose: Pose::Standing,
            colour: if glow.is_some() { Vec3::splat(0.85) } else { lighting.gain },
            haze: lighting.haze,
            opacity: 1.0,
            phase,
            sway: if matches!(kind, Kelp | KelpTall | Seagrass | SeaPen | Anemone | Tubeworms | CoralFan) {
                0.03
            } else {
                0.0
            },
            ..Sprite::default()
        });
        let halo = |colour| Sprite {
            at: at + Vec3::Z,
            half_size: half_size * 2.6,
            layer: GLOW_LAYER,
            colour,
            ..Sprite::default()
        };
        self.sprites.extend(glow.map(halo));
    }

    /// Streaks along each current that flows over this hex, or bubbles where it flows straight up or down.
    fn currents(&mut self, hex: Hex, column: &Column) {
        let highest = (self.terrain.relief().top - 6).max(0);
        for (index, current) in (0..).zip(&self.terrain.seabed().currents) {
            let (top, bottom) =
                (current.span.top.max(highest.min(current.span.bottom)), current.span.bottom.min(column.floor));
            let layer = top + ((bottom - top + 1) as f32 * luck(hex, 10 + index)) as Layer;
            let cell = Cell { hex, layer };
            let density = if current.hexes.is_some() { 0.85 } else { 0.35 };
            if top > bottom
                || luck(hex, 300 + index) > density
                || self.terrain.current_index(cell) != Some(index as usize)
            {
                continue;
            }
            let direction = (cell_centre(cell + current.toward) - cell_centre(cell)).normalize();
            let is_vertical = current.toward.across == Hex::ZERO;
            self.sprites.push(Sprite {
                at: cell_centre(cell) + jitter(hex, 8, 0.8).extend(0.0),
                half_size: if is_vertical { Vec2::splat(0.11) } else { Vec2::new(0.7 + 0.5 * luck(hex, 12), 0.07) },
                layer: if is_vertical { BUBBLE_LAYER } else { STREAK_LAYER },
                pose: if is_vertical { Pose::Facing } else { Pose::Streaking },
                colour: Vec3::new(0.55, 0.78, 0.85),
                opacity: 0.0,
                travel: direction * 2.0,
                lives_per_second: 0.12 + current.speed.0.min(80) as f32 / 60.0,
                phase: luck(hex, 13),
                ..Sprite::default()
            });
        }
    }

    /// The silver surface of trapped air.
    fn air(&mut self, hex: Hex, column: &Column) {
        for pocket in &column.pockets {
            let at = cell_centre(Cell { hex, layer: pocket.bottom.min(column.floor) });
            let sheen =
                Sprite { at, half_size: Vec2::splat(1.1), layer: GLOW_LAYER, pose: Pose::Lying, ..Sprite::default() };
            self.sprites.push(Sprite { colour: FOAM * 0.5, opacity: 0.15, ..sheen });
            for nth in 0..3 {
                self.sprites.push(Sprite {
                    at: at + jitter(hex, 20 + 2 * nth, 0.7).extend(0.05),
                    half_size: Vec2::splat(0.05 + 0.07 * luck(hex, 30 + nth)),
                    layer: BUBBLE_LAYER,
                    colour: FOAM * 0.8,
                    lives_per_second: 0.2,
                    phase: luck(hex, 40 + nth),
                    ..sheen
                });
            }
        }
    }

    /// Marine snow and glowing life where it is dark, and drifting haze where it is murky.
    fn motes(&mut self, hex: Hex, column: &Column) {
        let (top, highest) = (self.cutaway.top(column), self.terrain.relief().top - 5);
        let layer = (highest as f32 + (top - highest) as f32 * luck(hex, 50) * 0.6).max(0.0);
        let mote = Sprite {
            at: (hex_centre(hex) + jitter(hex, 51, 1.0)).extend(-layer),
            layer: GLOW_LAYER,
            travel: Vec3::new(0.5, -0.7, -1.0) + jitter(hex, 53, 0.8).extend(0.0),
            lives_per_second: 0.05 + 0.06 * luck(hex, 55),
            phase: luck(hex, 56),
            ..Sprite::default()
        };
        if self.palette.zone() != Zone::Sunlight {
            let (half, colour) = match luck(hex, 57) {
                ..0.05 => (0.2, Vec3::new(0.25, 0.95, 0.85)),
                ..0.07 => (0.17, Vec3::new(0.75, 0.45, 1.0)),
                size => (0.04 + 0.05 * size, FOAM * 0.6),
            };
            self.sprites.push(Sprite { half_size: Vec2::splat(half), colour, ..mote });
        }
        if self.palette.murk() > 0.0 && top >= 0 && luck(hex, 58) < 0.06 {
            let lighting = self.palette.by_depth(top);
            let colour = (lighting.haze + lighting.gain) * self.palette.murk().sqrt();
            self.sprites.push(Sprite {
                half_size: Vec2::splat(3.5),
                colour,
                opacity: 0.7 * self.palette.murk(),
                ..mote
            });
        }
    }
}
