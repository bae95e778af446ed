//! The players' window: which monitor it is on, and the cameras that lead to it.

use bevy::camera::RenderTarget;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::{CursorOptions, Monitor, PrimaryMonitor, PrimaryWindow, WindowMode, WindowRef, WindowResolution};
use bevy_egui::helpers::bevy_to_egui_key;
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use super::{GmConsole, camera, target_image};
use crate::board::{Audience, Calibration, Warp};
use crate::panels::Display;

const THUMBNAIL_WIDTH: u32 = 480;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (list_displays, open_or_close, give_focus_back, route_picture, forward_keys).chain());
}

#[derive(Component)]
struct TableWindow {
    display: Option<String>,
    has_had_focus: bool,
    /// They draw the picture, warp it onto the window, and shrink it for the GM.
    cameras: [Entity; 3],
    /// While it does not go straight to the window: the picture, its thumbnail, and its size.
    images: Option<([Handle<Image>; 2], UVec2)>,
}

/// Two of a kind may have one name, and some have none.
fn name_of(monitor: &Monitor) -> String {
    format!("{}, {}×{}", monitor.name.as_deref().unwrap_or("Display"), monitor.physical_width, monitor.physical_height)
}

fn list_displays(monitors: Query<(&Monitor, Has<PrimaryMonitor>)>, mut console: ResMut<GmConsole>) {
    let display = |(monitor, is_primary): (&Monitor, bool)| Display {
        name: name_of(monitor),
        pixels: monitor.physical_size().to_array(),
        is_primary,
    };
    console.shared.projector.displays = monitors.iter().map(display).collect();
}

fn open_or_close(
    mut console: ResMut<GmConsole>,
    mut table: Query<(Entity, &mut Window, &TableWindow)>,
    monitors: Query<(Entity, &Monitor)>,
    mut textures: ResMut<EguiUserTextures>,
    mut commands: Commands,
) {
    let shared = &mut console.shared;
    let find = |name: &Option<String>| {
        monitors.iter().find(|(_, monitor)| Some(name_of(monitor)) == *name).map(|(entity, _)| entity)
    };
    let display = shared.display().map(|display| display.name.clone());
    let monitor = find(&display).map_or(MonitorSelection::Current, MonitorSelection::Entity);
    let mode =
        if shared.calibration().full_screen { WindowMode::BorderlessFullscreen(monitor) } else { WindowMode::Windowed };
    match table.single_mut() {
        Ok((_, mut window, table)) if shared.projector.is_open && table.display == display => {
            if window.mode != mode {
                window.mode = mode;
            }
        }
        Ok((window, _, table)) => {
            // With its monitor gone it would land on the GM's own, over the board.
            shared.projector.is_open &= table.display.is_none() || find(&table.display).is_some();
            shared.projector.thumbnail = None;
            table.images.iter().for_each(|([_, thumbnail], _)| _ = textures.remove_image(thumbnail));
            table.cameras.into_iter().chain([window]).for_each(|entity| commands.entity(entity).despawn());
        }
        Err(_) if shared.projector.is_open => {
            let is_apart = shared.display().is_some_and(|display| !display.is_primary) && monitors.iter().len() > 1;
            let window = Window {
                title: "Fathom: the players' view".into(),
                resolution: WindowResolution::new(1280, 720),
                position: if is_apart { WindowPosition::Centered(monitor) } else { WindowPosition::Automatic },
                focused: false,
                mode,
                ..default()
            };
            let window = commands.spawn((window, CursorOptions { visible: false, ..default() })).id();
            let target = RenderTarget::Window(WindowRef::Entity(window));
            let idle = |order| (Camera2d, Camera { order, is_active: false, ..default() }, target.clone());
            let cameras = [
                commands.spawn(camera(Audience::Players, target.clone())).id(),
                commands.spawn(idle(-2)).id(),
                commands.spawn(idle(-1)).id(),
            ];
            commands.entity(window).insert(TableWindow { display, has_had_focus: false, cameras, images: None });
        }
        Err(_) => {}
    }
}

/// Window managers give a new window the keyboard, whatever it asks for, and the GM is about to type.
fn give_focus_back(
    table: Single<(&Window, &mut TableWindow)>,
    mut gms: Single<&mut Window, (With<PrimaryWindow>, Without<TableWindow>)>,
) {
    let (window, mut table) = table.into_inner();
    if window.focused && !gms.focused && !table.has_had_focus {
        (table.has_had_focus, gms.focused) = (true, true);
    }
}

/// The picture goes through an image only while it is to be warped, or the GM is watching it.
fn route_picture(
    mut console: ResMut<GmConsole>,
    table: Single<(Entity, &Window, &mut TableWindow)>,
    mut cameras: Query<(&mut Camera, Option<&Warp>)>,
    (mut images, mut textures): (ResMut<Assets<Image>>, ResMut<EguiUserTextures>),
    mut commands: Commands,
) {
    let ((entity, window, mut table), shared) = (table.into_inner(), &mut console.shared);
    let (calibration, is_watched) = (shared.calibration(), shared.settings.shows_thumbnail);
    let size = (is_watched || !calibration.is_plain()).then(|| calibration.picture_size(window.physical_size()));
    let small = size.map_or(UVec2::ONE, |size| (size * THUMBNAIL_WIDTH / size.max_element()).max(UVec2::ONE));
    let [drawer, warper, shrinker] = table.cameras;
    if size != table.images.as_ref().map(|(_, size)| *size) {
        table.images.iter().for_each(|([_, thumbnail], _)| _ = textures.remove_image(thumbnail));
        table.images = size.map(|size| ([size, small].map(|size| images.add(target_image(size))), size));
        let into = |image: &Handle<Image>| RenderTarget::Image(image.clone().into());
        let on_window = RenderTarget::Window(WindowRef::Entity(entity));
        commands.entity(drawer).insert(table.images.as_ref().map_or(on_window, |([picture, _], _)| into(picture)));
        shared.projector.thumbnail = table.images.as_ref().map(|([_, thumbnail], _)| {
            commands.entity(shrinker).insert(into(thumbnail));
            (textures.add_image(EguiTextureHandle::Weak(thumbnail.id())), small.y as f32 / small.x as f32)
        });
    }
    let jobs = [(warper, calibration, None, true), (shrinker, Calibration::default(), Some(small), is_watched)];
    for (entity, calibration, shrinks_to, is_wanted) in jobs {
        let Ok((mut camera, old)) = cameras.get_mut(entity) else { continue };
        let warp =
            table.images.as_ref().map(|([picture, _], _)| Warp { picture: picture.clone(), calibration, shrinks_to });
        camera.is_active = is_wanted && warp.is_some();
        if let Some(warp) = warp.filter(|warp| Some(warp) != old) {
            commands.entity(entity).insert(warp);
        }
    }
}

/// So that shortcuts work wherever the focus is.
fn forward_keys(
    mut keys: MessageReader<KeyboardInput>,
    table: Query<(), With<TableWindow>>,
    held: Res<ButtonInput<KeyCode>>,
    mut console: ResMut<GmConsole>,
) {
    let command =
        held.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight]);
    let modifiers =
        egui::Modifiers { command, shift: held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]), ..default() };
    for input in keys.read().filter(|input| input.state.is_pressed() && table.contains(input.window)) {
        if let Some(key) = bevy_to_egui_key(&input.logical_key) {
            console.hear(&egui::Event::Key { key, physical_key: None, pressed: true, repeat: input.repeat, modifiers });
        }
    }
}
