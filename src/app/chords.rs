//! bevy_egui gives every key the modifiers of the frame's end, so a chord within one slow frame would lose its Ctrl or Shift.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::bevy_to_egui_physical_key;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        restore_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn restore_modifiers(mut keys: MessageReader<KeyboardInput>, mut inputs: Query<&mut EguiInput>) {
    let (mut held, mut chorded) = (egui::Modifiers::NONE, Vec::new());
    // Backwards, because only its release tells that a modifier from an earlier frame was down.
    for key in keys.read().collect::<Vec<_>>().into_iter().rev() {
        match key.logical_key {
            Key::Control => held.command = !key.state.is_pressed(),
            Key::Shift => held.shift = !key.state.is_pressed(),
            _ if key.state.is_pressed() => chorded.extend(bevy_to_egui_physical_key(&key.key_code).zip(Some(held))),
            _ => {}
        }
    }
    for event in inputs.iter_mut().flat_map(|input| &mut input.into_inner().events) {
        if let egui::Event::Key { physical_key: Some(key), modifiers, .. } = event {
            chorded.iter().filter(|(chord, _)| chord == key).for_each(|&(_, held)| *modifiers |= held);
        }
    }
}
