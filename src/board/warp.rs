//! Fitting the players' picture to a real screen or projector.

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};
use serde::{Deserialize, Serialize};

use super::material::WARP_SHADER;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<WarpMaterial>::default())
        .add_systems(PostUpdate, apply_warps.before(bevy::asset::AssetEventSystems));
}

/// How one display is set up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Calibration {
    pub full_screen: bool,
    /// With it, a hex is drawn one inch across.
    pub pixels_per_inch: Option<f32>,
    /// Where the picture's corners go, clockwise from the top left, as shares of the window.
    pub keystone: [[f32; 2]; 4],
    /// Makes up for a slanted projector, which draws hexes taller or shorter than they are wide.
    pub stretch: f32,
    pub quarter_turns: u8,
    pub mirrored: bool,
    /// Both from 0 to 1.
    pub brightness: f32,
    pub contrast: f32,
}

impl Default for Calibration {
    fn default() -> Self {
        Self {
            full_screen: false,
            pixels_per_inch: None,
            keystone: Self::SQUARE,
            stretch: 1.0,
            quarter_turns: 0,
            mirrored: false,
            brightness: 0.0,
            contrast: 0.0,
        }
    }
}

impl Calibration {
    pub const SQUARE: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    pub const STRETCHES: std::ops::RangeInclusive<f32> = 0.6..=1.6;
    pub const SCALES: std::ops::RangeInclusive<f32> = 10.0..=400.0;

    /// With whatever a hand-edited file has out of range put right.
    pub fn mended(self) -> Self {
        let usual = Self::default();
        Self {
            pixels_per_inch: self.pixels_per_inch.filter(|scale| Self::SCALES.contains(scale)),
            keystone: if Self::is_convex(self.keystone) { self.keystone } else { usual.keystone },
            stretch: if Self::STRETCHES.contains(&self.stretch) { self.stretch } else { usual.stretch },
            ..self
        }
    }

    pub fn is_convex(corners: [[f32; 2]; 4]) -> bool {
        let corner = |nth: usize| Vec2::from(corners[nth % 4]);
        (0..4).all(|nth| (corner(nth + 1) - corner(nth)).perp_dot(corner(nth + 2) - corner(nth + 1)) > 0.02)
    }

    /// Whether the picture can go straight to the window.
    pub fn is_plain(&self) -> bool {
        *self == Self { full_screen: self.full_screen, pixels_per_inch: self.pixels_per_inch, ..Self::default() }
    }

    /// In pixels, for a window of this size.
    pub fn picture_size(&self, window: UVec2) -> UVec2 {
        let size = (window.as_vec2() * Vec2::new(1.0, 1.0 / self.stretch))
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(8_192));
        if self.quarter_turns % 2 == 1 { size.yx() } else { size }
    }

    /// Both in shares, from the top left.
    pub fn screen_from_picture(&self) -> Mat3 {
        let about_middle =
            |turn: Mat3| Mat3::from_translation(Vec2::splat(0.5)) * turn * Mat3::from_translation(Vec2::splat(-0.5));
        let turn = Mat3::from_angle(f32::from(self.quarter_turns) * std::f32::consts::FRAC_PI_2);
        let mirror = Mat3::from_scale(Vec2::new(if self.mirrored { -1.0 } else { 1.0 }, 1.0));
        // The projective map that takes the unit square's corners to these.
        let [origin, right, far, down] = self.keystone.map(|corner| Vec2::from(corner).extend(1.0));
        let weights = Mat3::from_cols(right, down, -origin).inverse() * far;
        let base = origin * weights.z;
        Mat3::from_cols(right * weights.x - base, down * weights.y - base, base) * about_middle(mirror * turn)
    }
}

/// Makes its entity a camera that fills its target with a picture.
#[derive(Component, Clone, PartialEq)]
pub struct Warp {
    pub picture: Handle<Image>,
    pub calibration: Calibration,
    /// The size of the target, if it is much smaller than the picture.
    pub shrinks_to: Option<UVec2>,
}

#[derive(Clone, Copy, ShaderType)]
struct WarpUniform {
    picture_from_screen: Mat3,
    spread: Vec2,
    gamma: f32,
    contrast: f32,
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(WarpKey)]
struct WarpMaterial {
    #[uniform(0)]
    warp: WarpUniform,
    #[texture(1)]
    #[sampler(2)]
    picture: Handle<Image>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct WarpKey {
    shrinks: bool,
    lifts: bool,
}

impl From<&WarpMaterial> for WarpKey {
    fn from(WarpMaterial { warp, .. }: &WarpMaterial) -> Self {
        Self { shrinks: warp.spread != Vec2::ZERO, lifts: warp.gamma != 1.0 || warp.contrast != 0.0 }
    }
}

impl Material2d for WarpMaterial {
    fn vertex_shader() -> ShaderRef {
        WARP_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        WARP_SHADER.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let WarpKey { shrinks, lifts } = key.bind_group_data;
        let defs = [(shrinks, "SHRINKS"), (lifts, "LIFTS")].into_iter().filter(|(is_on, _)| *is_on);
        descriptor
            .fragment
            .iter_mut()
            .for_each(|fragment| fragment.shader_defs.extend(defs.clone().map(|(_, name)| name.into())));
        Ok(())
    }
}

#[derive(Component)]
struct Screen(Handle<WarpMaterial>);

fn apply_warps(
    warps: Query<(Entity, &Warp, Option<&Screen>), Changed<Warp>>,
    (mut materials, mut meshes): (ResMut<Assets<WarpMaterial>>, ResMut<Assets<Mesh>>),
    mut commands: Commands,
) -> Result {
    for (camera, Warp { picture, calibration, shrinks_to }, screen) in &warps {
        let warp = WarpUniform {
            picture_from_screen: calibration.screen_from_picture().inverse(),
            spread: shrinks_to.map_or(Vec2::ZERO, |size| 1.0 / (3.0 * size.as_vec2())),
            gamma: 1.0 - 0.5 * calibration.brightness.clamp(0.0, 1.0),
            contrast: calibration.contrast.clamp(0.0, 1.0),
        };
        let material = WarpMaterial { warp, picture: picture.clone() };
        if let Some(Screen(handle)) = screen {
            materials.insert(handle, material)?;
            continue;
        }
        // The layers after the two audiences'.
        let (layer, material) = (RenderLayers::layer(3 + usize::from(shrinks_to.is_some())), materials.add(material));
        commands.spawn((
            Mesh2d(meshes.add(Rectangle::new(2.0, 2.0))),
            MeshMaterial2d(material.clone()),
            layer.clone(),
            NoFrustumCulling,
            ChildOf(camera),
        ));
        commands.entity(camera).insert((Camera2d, Msaa::Off, layer, Screen(material)));
    }
    Ok(())
}
