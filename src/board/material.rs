//! The board's two materials. They use Bevy's 2D pipeline for its lightness, and bring their own 3D camera.

use std::f32::consts::TAU;

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendState, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::{ShaderDefVal, ShaderRef};
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use bevy_egui::render::EGUI_SHADER_HANDLE;

use super::mesh::VECTORS;
use super::palette::Palette;
use super::textures::CAUSTICS_LAYER;
use super::{Lens, Shot, point_position, theme};

const COLOUR_SHADER: Handle<Shader> = uuid_handle!("5d1f6f0e-8a44-4a0b-9d53-fa7000000005");
const VIEW_SHADER: Handle<Shader> = uuid_handle!("5d1f6f0e-8a44-4a0b-9d53-fa7000000001");
const SEABED_SHADER: Handle<Shader> = uuid_handle!("5d1f6f0e-8a44-4a0b-9d53-fa7000000002");
pub(super) const WARP_SHADER: Handle<Shader> = uuid_handle!("5d1f6f0e-8a44-4a0b-9d53-fa7000000004");
const SPRITES_SHADER: Handle<Shader> = uuid_handle!("5d1f6f0e-8a44-4a0b-9d53-fa7000000003");

pub(super) fn plugin(app: &mut App) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (handle, source, name) in [
        (COLOUR_SHADER, include_str!("../../assets/shaders/colour.wgsl"), "colour.wgsl"),
        (EGUI_SHADER_HANDLE, include_str!("../../assets/shaders/egui.wgsl"), "egui.wgsl"),
        (VIEW_SHADER, include_str!("../../assets/shaders/view.wgsl"), "view.wgsl"),
        (SEABED_SHADER, include_str!("../../assets/shaders/seabed.wgsl"), "seabed.wgsl"),
        (SPRITES_SHADER, include_str!("../../assets/shaders/sprites.wgsl"), "sprites.wgsl"),
        (WARP_SHADER, include_str!("../../assets/shaders/warp.wgsl"), "warp.wgsl"),
    ] {
        // Inserting under a UUID cannot fail.
        let _ = shaders.insert(&handle, Shader::from_wgsl(source, name));
    }
    app.add_plugins((Material2dPlugin::<SeabedMaterial>::default(), Material2dPlugin::<SpriteMaterial>::default()));
}

/// As in `view.wgsl`.
#[derive(Clone, Copy, Default, PartialEq, ShaderType)]
pub struct ViewUniform {
    clip_from_world: Mat4,
    board_pixels: Vec4,
    board_clip: Vec4,
    right: Vec3,
    time: f32,
    up: Vec3,
    slice: f32,
    shimmer: Vec3,
    surround: Vec3,
    pub veil_fade: f32,
    pub veil_frame: Vec4,
    fog_colour: Vec3,
    pub fog_strength: f32,
    murk_colour: Vec3,
    picture_u: Vec3,
    picture_v: Vec3,
}

impl ViewUniform {
    /// The clock starts again after this many seconds, before a float grows too coarse for smooth motion.
    const LONGEST_TIME: f64 = 10_000.0;

    /// `aspect` is the backdrop's height over its width.
    pub fn of(shot: &Shot, aspect: f32) -> Self {
        let palette = Palette::new(&shot.board.terrain, &shot.board.water);
        let corners = shot
            .board
            .terrain
            .seabed()
            .backdrop
            .as_ref()
            .map(|backdrop| [backdrop.left, backdrop.right].map(point_position));
        let [left, right_corner] = corners.unwrap_or([Vec2::ZERO, Vec2::X]);
        let across = (right_corner - left) / (right_corner - left).length_squared();
        let coordinate = |axis: Vec2| axis.extend(-axis.dot(left));
        let Lens { rect, clip_from_world, rig, .. } = shot.lens;
        let (least, most) = (shot.lens.to_clip(rect.left_bottom()), shot.lens.to_clip(rect.right_top()));
        let ((right, up), time) = (rig.axes(), (shot.seconds % Self::LONGEST_TIME) as f32);
        Self {
            clip_from_world,
            veil_fade: 1.0,
            veil_frame: Vec4::ONE,
            fog_colour: palette.fog(),
            fog_strength: 0.0,
            murk_colour: palette.silt(),
            picture_u: coordinate(across),
            picture_v: coordinate(-across.perp() / aspect),
            board_pixels: Vec4::new(rect.left(), rect.top(), rect.right(), rect.bottom()) * shot.pixels_per_point,
            board_clip: Vec4::new(least.x, least.y, most.x, most.y),
            right,
            time,
            up,
            slice: shot.cutaway.slice().filter(|_| !shot.lens.is_from_above()).unwrap_or(f32::MAX),
            surround: theme::surround().to_linear().to_vec3(),
            shimmer: Vec3::from([0.0, 1.0, 2.0].map(|web| (1.0 + (time * 0.9 + web * TAU / 3.0).cos()).powi(2) / 4.5)),
        }
    }
}

/// The seabed is opaque, and sprites blend.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(HasPicture)]
pub struct BoardMaterial<const BLENDS: bool> {
    #[uniform(0)]
    pub view: ViewUniform,
    #[texture(1, dimension = "2d_array")]
    #[sampler(2)]
    pub textures: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    pub veil: Option<Handle<Image>>,
    #[texture(5)]
    #[sampler(6)]
    pub picture: Option<Handle<Image>>,
}

/// Only a scene with a picture pays for looking it up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HasPicture(bool);

impl<const BLENDS: bool> From<&BoardMaterial<BLENDS>> for HasPicture {
    fn from(material: &BoardMaterial<BLENDS>) -> Self {
        Self(material.picture.is_some())
    }
}

pub type SeabedMaterial = BoardMaterial<false>;
pub type SpriteMaterial = BoardMaterial<true>;

impl<const BLENDS: bool> Material2d for BoardMaterial<BLENDS> {
    fn vertex_shader() -> ShaderRef {
        if BLENDS { SPRITES_SHADER } else { SEABED_SHADER }.into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        if BLENDS { AlphaMode2d::Blend } else { AlphaMode2d::Opaque }
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = std::iter::once(Mesh::ATTRIBUTE_POSITION).chain(VECTORS);
        let attributes: Vec<_> =
            (0..).zip(attributes).map(|(location, attribute)| attribute.at_shader_location(location)).collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        let caustics = ShaderDefVal::Int("CAUSTICS_LAYER".into(), CAUSTICS_LAYER as i32);
        let defs: Vec<_> = std::iter::once(caustics).chain(key.bind_group_data.0.then(|| "PICTURE".into())).collect();
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs);
            for target in fragment.targets.iter_mut().flatten() {
                target.blend = BLENDS.then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            }
        }
        Ok(())
    }
}
