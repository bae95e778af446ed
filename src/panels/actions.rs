//! The one list of what a key or a menu can do. Menus, shortcuts, tooltips and the help sheet all read it.

use bevy_egui::egui::{self, Event, Key, KeyboardShortcut, Modifiers};
use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Menu {
    Scene,
    Fight,
    Creature,
    View,
    Table,
    /// In no menu.
    Other,
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const SHIFT: Modifiers = Modifiers::SHIFT;

macro_rules! actions {
    ($($menu:ident { $($name:ident $label:literal $($modifiers:ident $key:ident)?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
        pub enum Action { $($($name,)*)* }

        impl Action {
            fn entry(self) -> (Menu, &'static str, Option<KeyboardShortcut>) {
                match self {
                    $($(Self::$name => (Menu::$menu, $label, None$(.or(Some(KeyboardShortcut::new($modifiers, Key::$key))))?),)*)*
                }
            }
        }
    };
}

actions! {
    Scene {
        Scenes "Start screen" CTRL H,
        NewScene "New scene…" CTRL N,
        QuickFight "Quick fight…" PLAIN Q,
        Open "Open or import…" CTRL O,
        Save "Save the scene" CTRL S,
        SaveAs "Save as…" CTRL_SHIFT S,
        Pack "Pack into one file…",
        KeepParty "Keep this party for other scenes",
        BringParty "Bring the kept party here",
        Rules "House rules…" PLAIN U,
        Rehearse "Rehearse this fight" SHIFT G,
        Guide "Guided first dive",
    }
    Fight {
        Proceed "End the turn, or let a round pass" PLAIN Space,
        Fight "Start or end the fight" PLAIN F,
        Delay "Delay this turn, or take declarations" PLAIN D,
        Autopilot "Let autopilot play this turn" PLAIN G,
        Ahead "What lies ahead for everyone" PLAIN J,
        Wait "Wait one round" PLAIN W,
        Undo "Undo" CTRL Z,
        Redo "Redo" CTRL Y,
        Accept "Show the held roll to the table" PLAIN S,
        Bookmark "Bookmark this moment" CTRL B,
    }
    Creature {
        Add "Add creatures" PLAIN N,
        Paste "Paste stat blocks…",
        Edit "Edit the creature…" PLAIN E,
        Hide "Hide or reveal the creature" PLAIN H,
        Sight "Show what it sees" PLAIN I,
        Copy "Duplicate" CTRL D,
        Remove "Remove" PLAIN Delete,
    }
    View {
        Build "Build" PLAIN F2,
        Play "Play" PLAIN F3,
        Replay "Replay" PLAIN F4,
        Perspective "Switch between top and 3D" PLAIN V,
        Frame "Frame everyone" PLAIN Home,
        Roofs "Lift or replace all roofs" PLAIN R,
        Motion "Turn motion on or off" PLAIN M,
        Larger "Larger interface" CTRL Equals,
        Smaller "Smaller interface" CTRL Minus,
        Help "Keys and commands" PLAIN F1,
    }
    Table {
        Table "Open or close the players' window" PLAIN T,
        TableSetup "Set up the display…" SHIFT T,
        TableFullScreen "Full screen" PLAIN F11,
        Blackout "Black out" PLAIN B,
        Freeze "Freeze" PLAIN Z,
        Lock "Lock the map" PLAIN K,
        Overview "Overview, then 3D, then back" PLAIN O,
        TableCamera "Take my camera, or give it back" PLAIN C,
        LastRound "Replay the last round" PLAIN L,
        Ping "Ping under the pointer" PLAIN P,
        Wipe "Wipe the pen, ruler and template" PLAIN X,
    }
    Other {
        Anyway "Do what was refused anyway" PLAIN A,
        CommandBar "Type a command" PLAIN Enter,
        Cancel "Cancel" PLAIN Escape,
    }
}

impl Action {
    pub fn menu(self) -> Menu {
        self.entry().0
    }

    pub fn label(self) -> &'static str {
        self.entry().1
    }

    /// Empty if it has none.
    pub fn keys(self, ctx: &egui::Context) -> String {
        self.entry()
            .2
            .map(|shortcut| ctx.format_shortcut(&shortcut))
            .unwrap_or_default()
            .replace("Equals", "+")
            .replace("Minus", "−")
    }

    pub fn hint(self, ctx: &egui::Context) -> String {
        self.entry().2.map_or(self.label().into(), |_| format!("{} ({})", self.label(), self.keys(ctx)))
    }

    pub(super) fn of(event: &Event) -> Option<Self> {
        let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
        let key = if key == Key::Plus { Key::Equals } else { key };
        let shortcuts = Self::VARIANTS.iter().filter_map(|&action| Some((action, action.entry().2?)));
        let matching =
            shortcuts.filter(|(_, keys)| keys.logical_key == key && modifiers.matches_logically(keys.modifiers));
        let (action, _) = matching.max_by_key(|(_, keys)| keys.modifiers.shift)?;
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
