//! The scenes that are built into the program.

pub struct Bundled {
    /// Its name on the command line.
    pub key: &'static str,
    /// One line for the start screen.
    pub pitch: &'static str,
    pub text: &'static str,
}

pub const SCENES: [Bundled; 3] = [
    Bundled {
        key: "reef",
        pitch: "Sahuagin raid a sunlit reef. One breath each, and a current pulling toward the drop-off.",
        text: include_str!("../../scenes/reef.toml"),
    },
    Bundled {
        key: "wreck",
        pitch: "A drowned crew guards a sunken ship. The only air is trapped in the captain's cabin.",
        text: include_str!("../../scenes/wreck.toml"),
    },
    Bundled {
        key: "trench",
        pitch: "A ledge in the twilight zone. Something vast waits below, where the pressure bites.",
        text: include_str!("../../scenes/trench.toml"),
    },
];
