//! Draws the table's picture into images, on a clock of its own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use bevy::prelude::*;
use bevy_egui::EguiContext;
use image::RgbImage;

use crate::app::{Offscreen, Pass};
use crate::board::{Audience, Direction, Look, Shot, Stage, Table, Viewport, wait_for_pictures};
use crate::view::PlayerView;

const NOTHING_DRAWN: &str = "the graphics driver drew nothing; try a smaller --size";
const MOST_FRAMES_FOR_A_CAPTURE: usize = 100;

#[derive(Resource, Default)]
struct Take {
    view: Option<Arc<PlayerView>>,
    direction: Direction,
    water_moves: bool,
    table: Table,
    viewport: Viewport,
}

fn draw(camera: Single<(&mut EguiContext, &mut Stage)>, take: ResMut<Take>) {
    let ((mut context, mut stage), take) = (camera.into_inner(), take.into_inner());
    let shot = take.table.show(context.get_mut(), take.view.as_deref(), &mut take.viewport, &take.direction);
    stage.shot = shot.map(|shot| Shot { seconds: if take.water_moves { shot.seconds } else { 0.0 }, ..shot });
}

type Numbered = (usize, Option<RgbImage>);

pub struct Studio {
    offscreen: Offscreen,
    target: Handle<Image>,
    pub water_moves: bool,
    /// Frames come back from the graphics card a few behind, and not always in order.
    captures: (Sender<Numbered>, Receiver<Numbered>),
    arrived: BTreeMap<usize, RgbImage>,
    asked: usize,
    given: usize,
}

impl Studio {
    pub fn new(size: UVec2, look: Look) -> Self {
        let mut offscreen = Offscreen::new(|app| _ = app.add_systems(Pass(Audience::Players), draw));
        offscreen.app.insert_resource(Take { direction: Direction { look, ..default() }, ..default() });
        let target = offscreen.add_camera(Audience::Players, size);
        Self {
            offscreen,
            target,
            water_moves: false,
            captures: mpsc::channel(),
            arrived: BTreeMap::new(),
            asked: 0,
            given: 0,
        }
    }

    fn ask(&mut self, view: Arc<PlayerView>, clock: Option<f64>) {
        wait_for_pictures(view.board());
        let mut take = self.offscreen.app.world_mut().resource_mut::<Take>();
        (take.view, take.direction.clock, take.water_moves) = (Some(view), clock, self.water_moves);
        if self.asked == 0 {
            self.offscreen.warm_up();
        }
        let (number, sender) = (self.asked, self.captures.0.clone());
        self.offscreen.capture(&self.target, move |picture| _ = sender.send((number, picture)));
        self.asked += 1;
        self.offscreen.frame();
    }

    fn ready(&mut self) -> impl Iterator<Item = RgbImage> {
        self.arrived.extend(self.captures.1.try_iter().filter_map(|(number, picture)| Some((number, picture?))));
        std::iter::from_fn(|| self.arrived.remove(&self.given).inspect(|_| self.given += 1))
    }

    /// Draws one frame, and gives any that are ready, in order.
    pub fn shoot(&mut self, view: Arc<PlayerView>, seconds: f64) -> impl Iterator<Item = RgbImage> {
        self.ask(view, Some(seconds));
        self.ready()
    }

    /// The frames that are still to come.
    pub fn finish(mut self) -> Result<Vec<RgbImage>, &'static str> {
        let mut frames = Vec::new();
        for _ in 0..MOST_FRAMES_FOR_A_CAPTURE {
            frames.extend(self.ready());
            if self.given == self.asked {
                return Ok(frames);
            }
            self.offscreen.frame();
        }
        Err(NOTHING_DRAWN)
    }

    pub fn still(mut self, view: Arc<PlayerView>) -> Result<RgbImage, &'static str> {
        self.ask(view, None);
        self.finish()?.pop().ok_or(NOTHING_DRAWN)
    }
}
