//! The one list of what a key or a menu can do. Menus, shortcuts, tooltips and the help sheet all read it.

use bevy_egui::egui::{self, Event, Key, KeyboardShortcut, Modifiers};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Action {
    Proceed,
    Fight,
    Delay,
    Wait,
    Undo,
    Redo,
    Anyway,
    Accept,
    Hide,
    Add,
    Copy,
    Remove,
    Perspective,
    Frame,
    Roofs,
    Motion,
    Table,
    TableFullScreen,
    TableCamera,
    CommandBar,
    Scenes,
    Help,
    Cancel,
}

impl Action {
    const fn entry(self) -> (&'static str, Modifiers, Key) {
        const PLAIN: Modifiers = Modifiers::NONE;
        const CTRL: Modifiers = Modifiers::COMMAND;
        match self {
            Self::Proceed => ("End the turn, or let a round pass", PLAIN, Key::Space),
            Self::Fight => ("Start or end the fight", PLAIN, Key::F),
            Self::Delay => ("Delay this turn", PLAIN, Key::D),
            Self::Wait => ("Wait one round", PLAIN, Key::W),
            Self::Undo => ("Undo", CTRL, Key::Z),
            Self::Redo => ("Redo", CTRL, Key::Y),
            Self::Anyway => ("Do what was refused anyway", PLAIN, Key::A),
            Self::Accept => ("Show the held roll to the table", PLAIN, Key::S),
            Self::Hide => ("Hide or reveal the creature", PLAIN, Key::H),
            Self::Add => ("Add a creature", PLAIN, Key::N),
            Self::Copy => ("Duplicate the creature", CTRL, Key::D),
            Self::Remove => ("Remove the creature", PLAIN, Key::Delete),
            Self::Perspective => ("Switch between top and 3D", PLAIN, Key::V),
            Self::Frame => ("Frame everyone", PLAIN, Key::Home),
            Self::Roofs => ("Lift or replace all roofs", PLAIN, Key::R),
            Self::Motion => ("Turn motion on or off", PLAIN, Key::M),
            Self::Table => ("Open or close the players' window", PLAIN, Key::T),
            Self::TableFullScreen => ("Players' window: full screen", PLAIN, Key::F11),
            Self::TableCamera => ("Players' window: take my camera, or give it back", PLAIN, Key::C),
            Self::CommandBar => ("Type a command", PLAIN, Key::Enter),
            Self::Scenes => ("Choose another scene", CTRL, Key::O),
            Self::Help => ("Show the keys and commands", PLAIN, Key::F1),
            Self::Cancel => ("Cancel", PLAIN, Key::Escape),
        }
    }

    pub const fn label(self) -> &'static str {
        self.entry().0
    }

    pub fn keys(self, ctx: &egui::Context) -> String {
        let (_, modifiers, key) = self.entry();
        ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key))
    }

    pub fn hint(self, ctx: &egui::Context) -> String {
        format!("{} ({})", self.label(), self.keys(ctx))
    }

    fn of(event: &Event) -> Option<Self> {
        let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
        let matches = |action: &&Self| action.entry().2 == key && modifiers.matches_logically(action.entry().1);
        let action = *Self::VARIANTS.iter().find(matches)?;
        let action = if action == Self::Undo && modifiers.shift { Self::Redo } else { action };
        // A key held a moment too long must not skip anyone's turn.
        (!repeat || matches!(action, Self::Undo | Self::Redo)).then_some(action)
    }

    /// The actions whose keys went down this frame, unless the GM is typing.
    pub(super) fn pressed(ctx: &egui::Context) -> Vec<Self> {
        // Escape in an open menu only closes it.
        if ctx.egui_wants_keyboard_input() || egui::Popup::is_any_open(ctx) {
            return Vec::new();
        }
        ctx.input_mut(|input| {
            // Whatever follows the key that opens the command bar is typing, even within one frame.
            let typing = input.events.iter().position(|event| Self::of(event) == Some(Self::CommandBar));
            match typing {
                Some(last) => input.events.drain(..=last).filter_map(|event| Self::of(&event)).collect(),
                None => input.events.iter().filter_map(Self::of).collect(),
            }
        })
    }
}
