//! Seeded random clicks and keys in the real panels, with no GPU. With no home folder, no file dialog ever opens.

use std::time::Duration;

use bevy_egui::egui::{
    Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Shape, TouchPhase, vec2,
};
use fathom::battle::RuleSetName;
use fathom::panels::Console;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::dive::{FISH, dive};
use crate::fuzz::{command_lines, seeds, survived};
use crate::headless;
use crate::properties::crowd_text;
use crate::statblocks::LURKER;

/// The keys that lead to a screen, and words that show it is up.
type Screen = (Modifiers, Key, &'static str);

const PLAIN: Modifiers = Modifiers::NONE;
const SCREENS: [Screen; 5] = [
    (PLAIN, Key::F2, "False wall"),
    (PLAIN, Key::F3, "+ Add"),
    (PLAIN, Key::F4, "AT THAT MOMENT"),
    (Modifiers::COMMAND, Key::H, "READY TO PLAY"),
    (Modifiers::COMMAND, Key::N, "Another like it"),
];
const USUAL_SIZE: [f32; 2] = [1280.0, 720.0];
const ODD_SIZES: [[f32; 2]; 6] =
    [[1920.0, 1080.0], [640.0, 480.0], [320.0, 200.0], [2000.0, 40.0], [30.0, 900.0], [1.0, 1.0]];
const GESTURES: usize = 40;

fn key_event(modifiers: Modifiers, key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

/// The GM's window and the players'.
struct Windows {
    console: Console,
    gm: Context,
    players: Context,
    size: [f32; 2],
    seconds: f64,
    /// Every text in the GM's last frame.
    texts: Vec<String>,
}

impl Windows {
    fn new(seed: u64) -> Self {
        let (console, gm, players) = (Console::new(None, Some(seed)), headless::context(), headless::context());
        let mut windows = Self { console, gm, players, size: USUAL_SIZE, seconds: 0.0, texts: Vec::new() };
        windows.frame(Vec::new());
        windows
    }

    fn draw(&mut self, events: Vec<Event>) {
        let (console, gm, players, seconds) = (&mut self.console, &self.gm, &self.players, self.seconds);
        let input = |events: Vec<Event>| RawInput { time: Some(seconds), events, ..RawInput::default() };
        let output = headless::pass(gm, self.size, input(events), || _ = console.show(gm, seconds));
        let _ = headless::pass(players, self.size, input(Vec::new()), || _ = console.show_table(players, seconds));
        let text_of =
            |shape: &Shape| if let Shape::Text(text) = shape { Some(text.galley.text().to_owned()) } else { None };
        self.texts = output.shapes.iter().filter_map(|clipped| text_of(&clipped.shape)).collect();
    }

    fn has_job(&mut self) -> bool {
        let motion = std::mem::take(&mut self.console.shared.settings.motion);
        let has_job = self.console.is_moving();
        self.console.shared.settings.motion = motion;
        has_job
    }

    /// The clock stands still while a scene opens, so that a seed does the same on a slow machine.
    fn frame(&mut self, events: Vec<Event>) {
        self.seconds += 0.1;
        self.draw(events);
        while self.has_job() {
            std::thread::sleep(Duration::from_millis(5));
            self.draw(Vec::new());
        }
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.frame(vec![Event::ModifiersChanged(modifiers), key_event(modifiers, key, true)]);
        self.frame(vec![key_event(modifiers, key, false), Event::ModifiersChanged(PLAIN)]);
    }

    /// A click, if it ends where it began.
    fn drag(&mut self, modifiers: Modifiers, button: PointerButton, [from, to]: [Pos2; 2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame(vec![Event::ModifiersChanged(modifiers), Event::PointerMoved(from)]);
        self.frame(vec![event(from, true)]);
        if from != to {
            self.frame(vec![Event::PointerMoved(to)]);
        }
        self.frame(vec![event(to, false)]);
    }

    #[track_caller]
    fn assert_shows(&mut self, words: &str) {
        self.frame(Vec::new());
        assert!(self.texts.iter().any(|text| text.contains(words)), "`{words}` is not among {:?}", self.texts);
    }

    /// Mostly in something that can be clicked, as chance alone would seldom hit a button.
    fn spot(&self, luck: &mut ChaCha8Rng) -> Pos2 {
        let widget = self.gm.interactive_rects_last_pass().choose(luck).copied().filter(|_| luck.random_bool(0.7));
        widget.unwrap_or(self.gm.viewport_rect()).lerp_inside(vec2(luck.random(), luck.random()))
    }

    fn fidget(&mut self, luck: &mut ChaCha8Rng, lines: &[String]) {
        let modifiers =
            *[PLAIN, PLAIN, PLAIN, PLAIN, Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT].choose(luck).unwrap();
        let (here, there) = (self.spot(luck), self.spot(luck));
        match luck.random_range(0..20) {
            0..8 => self.drag(modifiers, PointerButton::Primary, [here, here]),
            8..11 => self.drag(modifiers, PointerButton::Primary, [here, there]),
            11 => {
                let button = *[PointerButton::Secondary, PointerButton::Middle].choose(luck).unwrap();
                self.drag(modifiers, button, [here, if luck.random_bool(0.5) { here } else { there }]);
            }
            12..16 => self.press(modifiers, *Key::ALL.choose(luck).unwrap()),
            16 => {
                let delta = vec2(0.0, luck.random_range(-9.0..9.0));
                let wheel = Event::MouseWheel { unit: MouseWheelUnit::Line, delta, phase: TouchPhase::Move, modifiers };
                self.frame(vec![Event::PointerMoved(here), wheel]);
            }
            17 => {
                let text = *["7", "-1", "99999999999", "2d6", "İ🦈", LURKER].choose(luck).unwrap();
                self.frame(vec![Event::Paste(text.to_owned())]);
            }
            18 => self.press(PLAIN, Key::Escape),
            _ => {
                self.press(PLAIN, Key::Enter);
                self.frame(vec![Event::Text(lines.choose(luck).unwrap().clone())]);
                self.press(PLAIN, Key::Enter);
            }
        }
    }
}

/// Starts a fight, goes to a screen, and fidgets from there. Gives how many commands the fidgeting got accepted.
fn sitting(rules: RuleSetName, (modifiers, key, sign): Screen, seed: u64, lines: &[String]) -> usize {
    let (mut windows, mut luck) = (Windows::new(seed), ChaCha8Rng::seed_from_u64(seed));
    // The scene's own file is the only one that a key can save to.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crowd.toml");
    std::fs::write(&path, crowd_text(rules)).unwrap();
    windows.console.open_now(&path).unwrap();
    for (modifiers, key) in [(PLAIN, Key::F), (modifiers, key)] {
        // As if from the other window, so that no open question takes the key.
        windows.console.hear(&key_event(modifiers, key, true));
        windows.frame(Vec::new());
    }
    windows.assert_shows(sign);
    windows.console.transcript.clear();
    for size in ODD_SIZES {
        windows.size = size;
        windows.frame(Vec::new());
    }
    for gesture in 0..GESTURES {
        windows.size =
            if gesture % 8 < 6 { USUAL_SIZE } else { ODD_SIZES[(seed as usize + gesture / 8) % ODD_SIZES.len()] };
        windows.fidget(&mut luck, lines);
    }
    windows.console.transcript.iter().filter(|(_, reply)| reply.refused.is_none()).count()
}

#[test]
fn no_clicks_or_keys_make_any_screen_panic_in_any_rule_set_or_window() {
    let pairings = RuleSetName::VARIANTS.iter().flat_map(|&rules| SCREENS.map(|screen| (rules, screen)));
    let (pairings, lines) = (pairings.collect::<Vec<_>>(), command_lines());
    let (mut accepted, mut faults) = (0, Vec::new());
    for (seed, &(rules, screen)) in seeds(pairings.len() as u64).zip(pairings.iter().cycle()) {
        match survived(|| sitting(rules, screen, seed, &lines)) {
            Some(count) => accepted += count,
            None => faults.push(format!("seed {seed}: {rules}, from the screen with `{}`", screen.2)),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(accepted > 0, "the gestures never reached the game");
}

/// Tooltips come only after a pause, which the random gestures never make.
#[test]
fn resting_the_pointer_on_any_control_panics_nowhere() {
    for (modifiers, key, sign) in SCREENS {
        let mut windows = Windows::new(0);
        windows.console.open_now("reef".as_ref()).unwrap();
        for (modifiers, key) in [(PLAIN, Key::T), (PLAIN, Key::F), (modifiers, key)] {
            windows.press(modifiers, key);
        }
        windows.assert_shows(sign);
        for control in windows.gm.interactive_rects_last_pass() {
            windows.frame(vec![Event::PointerMoved(control.center())]);
            for _ in 0..3 {
                windows.seconds += 1.0;
                windows.frame(Vec::new());
            }
        }
    }
}

#[test]
fn a_window_with_no_home_opens_no_file_dialog() {
    let mut windows = Windows::new(0);
    windows.press(Modifiers::COMMAND, Key::O);
    windows.assert_shows("no file can be chosen");
}

#[test]
fn a_waiting_question_is_pointed_at_and_not_dropped() {
    let mut sea = dive("", &[("0,0,20", &[FISH])]);
    sea.run("rolls a table; ask on; check a stealth");
    let mut windows = Windows::new(0);
    windows.console = Console::playing(sea.game);
    windows.frame(Vec::new());
    windows.press(PLAIN, Key::Space);
    windows.assert_shows("This question is waiting");
    let start_fight = Pos2::new(100.0, 688.0);
    windows.drag(PLAIN, PointerButton::Primary, [start_fight; 2]);
    windows.assert_shows("Drop it, and go on");
    assert!(windows.console.transcript.is_empty());
}

#[test]
fn pasting_on_the_board_reads_stat_blocks() {
    let mut windows = Windows::new(0);
    windows.console.open_now("reef".as_ref()).unwrap();
    windows.frame(vec![key_event(Modifiers::COMMAND, Key::V, true), Event::Text(LURKER.into())]);
    windows.frame(Vec::new());
    windows.assert_shows("Add to the scene");
}

#[test]
fn enter_accepts_a_quick_fight() {
    let mut windows = Windows::new(0);
    windows.press(PLAIN, Key::Q);
    windows.assert_shows("Put it on the table");
    windows.press(PLAIN, Key::Enter);
    windows.assert_shows("+ Add");
}
