//! bevy_egui gives every key the modifiers of the frame's end, so a chord within one slow frame would lose its Ctrl or Shift.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::bevy_to_egui_physical_key;
use bevy_egui::{EguiClipboard, EguiInput, EguiPreUpdateSet, egui};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        restore_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn restore_modifiers(
    mut keys: MessageReader<KeyboardInput>,
    mut inputs: Query<&mut EguiInput>,
    mut clipboard: ResMut<EguiClipboard>,
) {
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
    for mut input in inputs.iter_mut().filter(|_| chorded.iter().any(|(_, held)| held.any())) {
        let mut mended = Vec::new();
        for mut event in std::mem::take(&mut input.events) {
            let mut edit = None;
            if let egui::Event::Key { key, physical_key: Some(physical), modifiers, pressed, .. } = &mut event {
                let had_command = modifiers.command;
                chorded.iter().filter(|(chord, _)| chord == physical).for_each(|&(_, held)| *modifiers |= held);
                if *pressed && modifiers.command && !had_command {
                    // It was taken for typing, so its letter comes just before it.
                    mended.pop_if(|before| matches!(before, egui::Event::Text(_)));
                    edit = clipboard_event(*key, &mut clipboard);
                }
            }
            mended.extend(std::iter::once(event).chain(edit));
        }
        input.events = mended;
    }
}

fn clipboard_event(key: egui::Key, clipboard: &mut EguiClipboard) -> Option<egui::Event> {
    match key {
        egui::Key::C => Some(egui::Event::Copy),
        egui::Key::X => Some(egui::Event::Cut),
        egui::Key::V => clipboard.get_text().map(egui::Event::Text),
        _ => None,
    }
}
