//! A whole frame of both audiences at 1920x1080 with motion on, against the seabed alone in a flat colour.

use std::time::Duration;

use bevy::asset::uuid_handle;
use bevy::camera::RenderTarget;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};
use bevy_egui::egui;
use fathom::app::{GmConsole, Offscreen, both_audiences};
use fathom::board::{Audience, Shot, Stage, seabed_mesh};
use fathom::panels::Console;

use crate::scenes::{ARMADA, Plan, TABLE};
use crate::{headless, median};

const SIZE: UVec2 = UVec2::new(1920, 1080);
const FRAMES: usize = 21;
const FLAT_SHADER: Handle<Shader> = uuid_handle!("5d1f6f0e-8a44-4a0b-9d53-fa70000000b0");
const FLAT_SOURCE: &str = "
    @group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> clip_from_world: mat4x4<f32>;
    struct Out { @builtin(position) position: vec4<f32>, @location(0) shade: f32 }
    @vertex fn vertex(@location(0) place: vec3<f32>) -> Out { return Out(clip_from_world * vec4(place, 1.0), 1.0 + place.z / 60.0); }
    @fragment fn fragment(in: Out) -> @location(0) vec4<f32> { return vec4(vec3(0.1, 0.5, 0.6) * in.shade, 1.0); }";

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Flat {
    #[uniform(0)]
    clip_from_world: Mat4,
}

impl Material2d for Flat {
    fn vertex_shader() -> ShaderRef {
        FLAT_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        FLAT_SHADER.into()
    }
}

fn console(plan: &Plan) -> Console {
    let mut game = plan.game();
    game.send_line("start");
    Console::playing(game)
}

pub fn both_windows(console: Console, size: UVec2) -> Offscreen {
    let mut studio = Offscreen::new(both_audiences);
    studio.app.insert_resource(GmConsole(console));
    for audience in [Audience::Gm, Audience::Players] {
        studio.add_camera(audience, size);
    }
    studio
}

fn steady_frame(studio: &mut Offscreen) -> Duration {
    studio.warm_up();
    median(FRAMES, || studio.frame())
}

/// Also gives what each camera was pointed at.
fn whole_frame(plan: &Plan) -> (Duration, Vec<Shot>) {
    let mut studio = both_windows(console(plan), SIZE);
    let (time, world) = (steady_frame(&mut studio), studio.app.world_mut());
    (time, world.query::<&Stage>().iter(world).filter_map(|stage| stage.shot.clone()).collect())
}

fn bare_frame(shots: &[Shot]) -> Duration {
    let mut studio = Offscreen::new(|app| _ = app.add_plugins(Material2dPlugin::<Flat>::default()));
    let shader = Shader::from_wgsl(FLAT_SOURCE, "flat.wgsl");
    studio
        .app
        .world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&FLAT_SHADER, shader)
        .expect("a UUID is always valid");
    for (layer, shot) in (1..).zip(shots) {
        let (target, layer) = (RenderTarget::Image(studio.add_target(SIZE).into()), RenderLayers::layer(layer));
        let world = studio.app.world_mut();
        let mesh = Mesh2d(world.add_asset(seabed_mesh(&shot.board.terrain, &shot.board.water, shot.cutaway)));
        let material = MeshMaterial2d::<Flat>(world.add_asset(Flat { clip_from_world: shot.lens.clip_from_world }));
        world.spawn((mesh, material, layer.clone(), NoFrustumCulling));
        world.spawn((Camera2d, Msaa::Off, target, layer));
    }
    steady_frame(&mut studio)
}

pub fn measure() {
    let (table, shots) = whole_frame(&TABLE);
    let (bare, (armada, _)) = (bare_frame(&shots), whole_frame(&ARMADA));
    println!("frame: Table {table:.1?}, bare {bare:.1?}: {:.2}x, target at most 1.5x", table.div_duration_f64(bare));
    println!("frame: Armada {armada:.1?}: {:.2}x Table, target at most 1.5x", armada.div_duration_f64(table));
}

/// Both audiences' panels and overlays, from state to triangles, with no GPU.
pub fn measure_panels() {
    let (mut console, mut seconds) = (console(&ARMADA), 0.0);
    let [gm, players] = [(); 2].map(|()| headless::context());
    let pass = |ctx: &egui::Context, draw: &mut dyn FnMut()| {
        let output = headless::pass(ctx, SIZE.as_vec2().to_array(), default(), draw);
        ctx.tessellate(output.shapes, output.pixels_per_point)
    };
    let time = median(301, || {
        seconds += 1.0 / 60.0;
        (
            pass(&gm, &mut || _ = console.show(&gm, seconds)),
            pass(&players, &mut || _ = console.show_table(&players, seconds)),
        )
    });
    println!("panels and overlays on Armada: {time:.2?}, target 2 ms");
}
