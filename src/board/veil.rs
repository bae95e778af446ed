//! One texel for each hex, of all that changes too often to bake into the seabed: carried light, fog and murk.

use bevy::asset::RenderAssetUsages;
use bevy::image::{Image, ImageSampler};
use bevy::math::Vec4;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::lens::{cell_centre, centre_of};
use super::noise::ramp;
use super::seabed::SKIRT;
use crate::space::{Cell, Feet, Grid, Hex, MapShape};
use crate::view::{Board, Token, Veil};

/// How well what was explored shows once it is out of view.
const REMEMBERED: f32 = 0.45;
/// Past the map's edge, sight fades by this much with each ring.
const FADE_PER_RING: f32 = 1.0 / SKIRT as f32;

/// Lamplight, glow, sight and murk, each from 0 to 1.
#[derive(Clone, PartialEq)]
pub struct VeilMap(Grid<Vec4>);

impl VeilMap {
    pub fn of(board: &Board) -> Self {
        let shape = board.terrain.seabed().shape;
        let mut map = Self(Grid::with_rim(shape, SKIRT as i32 + 2, Vec4::ZERO));
        for area in board.areas.iter().filter(|area| area.is_murk) {
            area.volume.columns().for_each(|(hex, _)| map.0.set(hex, Vec4::W));
        }
        match &board.veil {
            Some(veil) => map.add_sight(veil, shape),
            None => map.0 = map.0.map(|_, texel| texel.with_z(1.0)),
        }
        for token in &board.tokens {
            map.add_light(board, token, token.lamp, Vec4::X);
            map.add_light(board, token, token.glow, Vec4::Y);
        }
        map.soften();
        map
    }

    /// Most commands change nothing that it is made from.
    pub fn is_the_same_for(old: &Board, new: &Board) -> bool {
        let lights = |board: &Board| {
            let lit = board.tokens.iter().filter(|token| token.lamp.max(token.glow) > Feet(0));
            lit.map(|token| (token.body, token.lamp, token.glow)).collect::<Vec<_>>()
        };
        std::ptr::eq(old, new)
            || (&old.veil, &old.areas, &old.terrain, lights(old)) == (&new.veil, &new.areas, &new.terrain, lights(new))
    }

    fn add_sight(&mut self, veil: &Veil, shape: MapShape) {
        for (hexes, sight) in [(&veil.explored, REMEMBERED), (&veil.in_view, 1.0)] {
            for hex in hexes.iter() {
                self.0.get_mut(hex).into_iter().for_each(|texel| texel.z = sight);
            }
        }
        let mut is_reached = self.0.like(false);
        shape.hexes().for_each(|hex| is_reached.set(hex, true));
        let mut rim: Vec<Hex> = veil.explored.iter().collect();
        while !rim.is_empty() {
            for hex in std::mem::take(&mut rim) {
                let sight = self.0.get(hex).map_or(0.0, |texel| texel.z) - FADE_PER_RING;
                for next in hex.all_neighbors() {
                    if let Some(texel) = self.0.get_mut(next).filter(|texel| !is_reached.has(next) && texel.z < sight) {
                        texel.z = sight;
                        rim.push(next);
                    }
                }
            }
        }
    }

    fn add_light(&mut self, board: &Board, token: &Token, radius: Feet, channel: Vec4) {
        let (from, reach) = (token.body.cell, radius.cells() as f32 + 1.5);
        for hex in from.hex.range(radius.cells() as u32 + 1).filter(|_| radius > Feet(0)) {
            let Some(column) = board.terrain.column(hex) else { continue };
            let floor = Cell { hex, layer: column.floor_below(from.layer.min(column.floor)) };
            let near = floor.at_layer(floor.layer.min(from.layer));
            if hex.distance_to(from.hex) <= 1 || board.terrain.line(from, near).is_clear() {
                // The lit water above a far floor shows too, though less.
                let falloff = |cell| ramp(reach, 0.0, cell_centre(cell).distance(centre_of(token.body)));
                let light = channel * falloff(floor).max(0.45 * falloff(near));
                self.0.get_mut(hex).into_iter().for_each(|texel| *texel = (*texel + light).min(Vec4::ONE));
            }
        }
    }

    /// Sight spills a little into the fog, and never dims much within what is seen.
    fn soften(&mut self) {
        let sharp = self.0.clone();
        for _ in 0..2 {
            let around = |hex: Hex| hex.all_neighbors().iter().filter_map(|&next| self.0.get(next)).sum::<Vec4>();
            self.0 = self.0.map(|hex, texel| *texel * 0.4 + around(hex) * 0.1);
        }
        self.0 = self.0.map(|hex, soft| soft.max(sharp.get(hex).map_or(Vec4::ZERO, |sharp| *sharp * 0.72)));
    }

    /// As `veil_frame` in `view.wgsl`.
    pub fn frame(&self) -> Vec4 {
        let (least, most) = self.0.corners();
        let size = (most - least + Hex::ONE).as_vec2();
        Vec4::new(least.x as f32, least.y as f32, 1.0 / size.x, 1.0 / size.y)
    }

    /// The one to fade from, above this one.
    pub fn image(&self, old: Option<&Self>) -> Image {
        let (old, (least, most)) = (old.filter(|old| old.frame() == self.frame()).unwrap_or(self), self.0.corners());
        let texels = old
            .0
            .iter()
            .chain(self.0.iter())
            .flat_map(|(_, texel)| (*texel * 255.0).to_array().map(|part| part.round() as u8));
        let size = Extent3d {
            width: (most.x - least.x + 1) as u32,
            height: 2 * (most.y - least.y + 1) as u32,
            depth_or_array_layers: 1,
        };
        let image = Image::new(
            size,
            TextureDimension::D2,
            texels.collect(),
            TextureFormat::Rgba8Unorm,
            RenderAssetUsages::RENDER_WORLD,
        );
        Image { sampler: ImageSampler::linear(), ..image }
    }
}
