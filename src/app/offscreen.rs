//! The same drawing with no window: cameras draw into images, and the caller steps the frames.

use bevy::app::PluginsState;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use super::{camera, drawing, engine, startup, target_image};
use crate::board::Audience;

/// Frames for fonts, scale, textures and pipelines to arrive.
const WARM_UP_FRAMES: usize = 5;

pub struct Offscreen {
    pub app: App,
}

impl Offscreen {
    /// `plugin` adds the systems that draw each audience's `Pass`.
    pub fn new(plugin: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        startup::explain_failures();
        let no_window = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
        let mut app = App::new();
        app.add_plugins((engine().set(no_window).disable::<WinitPlugin>(), drawing, plugin));
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        Self { app }
    }

    pub fn add_target(&mut self, size: UVec2) -> Handle<Image> {
        self.app.world_mut().add_asset(target_image(size))
    }

    /// Gives the image that the camera draws into.
    pub fn add_camera(&mut self, audience: Audience, size: UVec2) -> Handle<Image> {
        let image = self.add_target(size);
        self.app.world_mut().spawn(camera(audience, RenderTarget::Image(image.clone().into())));
        image
    }

    /// Runs one frame, and waits until it is drawn.
    pub fn frame(&mut self) {
        self.app.update();
        // A lost device shows up as a capture that never comes.
        let _ = self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
    }

    pub fn warm_up(&mut self) {
        (0..WARM_UP_FRAMES).for_each(|_| self.frame());
    }

    /// Hands over the next frame of an image, a few frames later.
    pub fn capture(&mut self, image: &Handle<Image>, take: impl Fn(Option<image::RgbImage>) + Send + Sync + 'static) {
        let send = move |captured: On<ScreenshotCaptured>| {
            take(captured.image.clone().try_into_dynamic().ok().map(|picture| picture.to_rgb8()))
        };
        self.app.world_mut().spawn(Screenshot::image(image.clone())).observe(send);
    }
}
