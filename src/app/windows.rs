//! The GM's window, and closing either window.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::window::{ExitCondition, OnMonitor, PrimaryWindow, WindowCloseRequested, WindowRef, WindowResolution};

use super::{GmConsole, camera};
use crate::board::Audience;

pub fn gm_window() -> WindowPlugin {
    let window = Window { title: "Fathom".into(), resolution: WindowResolution::new(1280, 720), ..default() };
    WindowPlugin {
        primary_window: Some(window),
        exit_condition: ExitCondition::DontExit,
        close_when_requested: false,
        ..default()
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(outlive_monitor)
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(camera(Audience::Gm, RenderTarget::Window(WindowRef::Primary)));
        })
        .add_systems(Update, (open_dropped_files, handle_close_requests).chain());
}

/// Bevy despawns a window with its monitor, so unplugging a projector could end the fight.
fn outlive_monitor(inserted: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(inserted.entity).try_remove::<OnMonitor>();
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut console: ResMut<GmConsole>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            console.open(path_buf);
        }
    }
}

fn handle_close_requests(
    mut requests: MessageReader<WindowCloseRequested>,
    gm_window: Query<(), With<PrimaryWindow>>,
    mut console: ResMut<GmConsole>,
    mut exit: MessageWriter<AppExit>,
) {
    for request in requests.read() {
        if !gm_window.contains(request.window) {
            console.shared.projector.is_open = false;
        } else if console.agrees_to_quit() {
            exit.write(AppExit::Success);
        }
    }
    if gm_window.is_empty() {
        exit.write(AppExit::Success);
    }
}
