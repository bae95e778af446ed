//! bevy_egui gives every key the modifiers of the frame's end, so a chord within one slow frame would lose its Ctrl.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::bevy_to_egui_physical_key;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, restore_ctrl.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
}

fn restore_ctrl(mut keys: MessageReader<KeyboardInput>, mut inputs: Query<&mut EguiInput>) {
    let (mut is_ctrl_down, mut chorded) = (false, Vec::new());
    // Backwards, because only its release tells that a Ctrl from an earlier frame was down.
    for key in keys.read().collect::<Vec<_>>().into_iter().rev() {
        if key.logical_key == Key::Control {
            is_ctrl_down = !key.state.is_pressed();
        } else if is_ctrl_down && key.state.is_pressed() {
            chorded.extend(bevy_to_egui_physical_key(&key.key_code));
        }
    }
    for event in inputs.iter_mut().flat_map(|input| &mut input.into_inner().events) {
        if let egui::Event::Key { physical_key: Some(key), modifiers, .. } = event
            && chorded.contains(key)
        {
            *modifiers |= egui::Modifiers::COMMAND;
        }
    }
}
