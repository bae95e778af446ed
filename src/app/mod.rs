//! Wires the panels and the board into a Bevy app, for real windows or for images.

mod chords;
mod idle;
mod offscreen;
mod startup;
mod table_window;
mod windows;

use std::io::Write;

use bevy::camera::RenderTarget;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPlugin, EguiSchedule};

pub use offscreen::Offscreen;

use crate::board::{self, Audience, Stage, theme};
use crate::panels::Console;

/// The egui pass of one audience's picture.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pass(pub Audience);

#[derive(Resource, Deref, DerefMut)]
pub struct GmConsole(pub Console);

/// Opens the GM's window, and gives whether it ended well. With `prints_json`, each command given in it is printed.
pub fn run(console: Console, prints_json: bool) -> bool {
    startup::explain_failures();
    let mut app = App::new();
    app.add_plugins((
        engine().set(windows::gm_window()),
        drawing,
        windows::plugin,
        table_window::plugin,
        chords::plugin,
        idle::plugin,
        both_audiences,
    ));
    app.insert_resource(GmConsole(console));
    app.add_systems(Last, move |mut console: ResMut<GmConsole>| {
        for (command, reply) in console.transcript.drain(..).filter(|_| prints_json) {
            let mut line = serde_json::json!(reply);
            line["command"] = command.into();
            // The fight goes on even if whoever was reading has gone.
            let _ = writeln!(std::io::stdout(), "{line}");
        }
    });
    app.run().is_success()
}

fn engine() -> bevy::app::PluginGroupBuilder {
    board::prepare_textures();
    // Pipelines are few and small. Waiting for them is better than showing empty first frames.
    let render = bevy::render::RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    DefaultPlugins
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .set(render)
        // It would add a frame between a click and its answer.
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
}

fn drawing(app: &mut App) {
    // Bindless textures would take a slow path through software renderers, and we have only a few.
    app.add_plugins((EguiPlugin { bindless_mode_array_size: None }, board::plugin));
    // Or else a letter drawn for the first time is missing from that frame, and a film keeps the gap.
    app.configure_sets(
        PostUpdate,
        bevy_egui::EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems),
    );
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
}

fn target_image(size: UVec2) -> Image {
    Image::new_target_texture(size.x, size.y, bevy::render::render_resource::TextureFormat::Rgba8UnormSrgb, None)
}

/// A camera that draws one audience's board and its `Pass` into any target.
pub fn camera(audience: Audience, target: RenderTarget) -> impl Bundle {
    let mut context = EguiContext::default();
    theme::install(context.get_mut());
    (Stage::new(audience), target, context, EguiSchedule::new(Pass(audience)))
}

/// Draws the `GmConsole` for the GM's camera, and its players' view for theirs.
pub fn both_audiences(app: &mut App) {
    app.add_systems(Pass(Audience::Gm), draw_console).add_systems(Pass(Audience::Players), draw_table);
}

fn draw_console(
    mut console: ResMut<GmConsole>,
    mut cameras: Query<(&mut EguiContext, &mut Stage)>,
    time: Res<Time<Real>>,
) {
    for (mut context, mut stage) in cameras.iter_mut().filter(|(_, stage)| stage.audience == Audience::Gm) {
        stage.shot = console.show(context.get_mut(), time.elapsed_secs_f64());
    }
}

fn draw_table(
    mut console: ResMut<GmConsole>,
    mut cameras: Query<(&mut EguiContext, &mut Stage)>,
    time: Res<Time<Real>>,
) {
    for (mut context, mut stage) in cameras.iter_mut().filter(|(_, stage)| stage.audience == Audience::Players) {
        stage.shot = console.show_table(context.get_mut(), time.elapsed_secs_f64());
    }
}
