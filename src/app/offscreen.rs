//! The same drawing with no window: cameras draw into images, and the caller steps the frames.

use std::sync::mpsc;

use bevy::app::PluginsState;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use super::{camera, drawing, engine, startup};
use crate::board::Audience;

/// Frames for fonts, scale, textures and pipelines to arrive.
const WARM_UP_FRAMES: usize = 5;
const MOST_FRAMES_FOR_A_CAPTURE: usize = 100;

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
        self.app.world_mut().add_asset(Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None))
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

    pub fn capture(&mut self, image: &Handle<Image>) -> Option<image::RgbImage> {
        let (sender, receiver) = mpsc::channel();
        let send = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
        self.app.world_mut().spawn(Screenshot::image(image.clone())).observe(send);
        let captured = (0..MOST_FRAMES_FOR_A_CAPTURE).find_map(|_| {
            self.frame();
            receiver.try_recv().ok()
        });
        Some(captured?.try_into_dynamic().ok()?.to_rgb8())
    }
}
