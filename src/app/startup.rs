//! Turns the panics of a machine that cannot draw into advice.

use std::io::Write;

const NO_DISPLAY: &str = "Fathom cannot open a window: run it in a desktop session with X11 or XWayland (on Debian or \
    Ubuntu, install xwayland, libxkbcommon-x11-0, libxcursor1, libxi6 and libxrandr2).";
const NO_DRIVER: &str = "Fathom found no usable graphics driver: install a Vulkan driver for your graphics card (on \
    Debian or Ubuntu, mesa-vulkan-drivers, which also works without one).";

/// Bevy and winit report a missing display, library or adapter only by panicking, from these crates.
const CAUSES: [(&str, &str, &str); 3] =
    [("bevy_winit", "event loop", NO_DISPLAY), ("xkbcommon-dl", "", NO_DISPLAY), ("bevy_render", "GPU", NO_DRIVER)];

pub fn explain_failures() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let (file, message) =
            (panic.location().map_or("", |place| place.file()), panic.payload_as_str().unwrap_or_default());
        match CAUSES.iter().find(|(source, words, _)| file.contains(source) && message.contains(words)) {
            Some((.., advice)) => {
                let _ = writeln!(std::io::stderr(), "{advice}");
                std::process::exit(1);
            }
            None => usual(panic),
        }
    }));
}
