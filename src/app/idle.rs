//! With motion off, draws only when something happens.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::GmConsole;

/// Opening a window or changing its scale takes a few frames to settle.
const FRAMES_AFTER_AN_EVENT: u8 = 4;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, (choose_update_mode, settle_after_events));
}

/// bevy_egui reports the modifier keys every frame, and egui redraws for any report.
fn drop_unchanged_modifiers(mut inputs: Query<(&mut EguiInput, &mut bevy_egui::EguiContext)>) {
    for (mut input, mut context) in &mut inputs {
        let known = context.get_mut().input(|input| input.modifiers);
        if input.events.iter().all(|event| *event == egui::Event::ModifiersChanged(known)) {
            input.events.clear();
        }
    }
}

fn choose_update_mode(console: Res<GmConsole>, mut settings: ResMut<WinitSettings>) {
    let mode = if console.is_moving() {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(Duration::from_secs(3_600))
    };
    // The table goes on moving while the GM reads notes in another program.
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}

fn settle_after_events(
    mut events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames_left: Local<u8>,
) {
    if events.read().any(|event| !matches!(event, WindowEvent::RequestRedraw(_) | WindowEvent::MouseMotion(_))) {
        *frames_left = FRAMES_AFTER_AN_EVENT;
    }
    if *frames_left > 0 {
        *frames_left -= 1;
        redraw.write(RequestRedraw);
    }
}
