//! The scenes that are built into the program.

pub struct Bundled {
    /// Its name on the command line.
    pub key: &'static str,
    /// For the start screen: a few words, one line, and a JPEG.
    pub title: &'static str,
    pub pitch: &'static str,
    pub thumbnail: &'static [u8],
    pub text: &'static str,
}

macro_rules! bundled {
    ($key:literal, $title:literal, $pitch:literal) => {
        Bundled {
            key: $key,
            title: $title,
            pitch: $pitch,
            thumbnail: include_bytes!(concat!("../../assets/thumbnails/", $key, ".jpg")),
            text: include_str!(concat!("../../scenes/", $key, ".toml")),
        }
    };
}

pub const SCENES: &[Bundled] = &[
    bundled!(
        "reef",
        "Reef raid",
        "Sahuagin raid a sunlit reef. One breath each, and a current pulling toward the drop-off."
    ),
    bundled!(
        "wreck",
        "The wreck",
        "A drowned crew guards a sunken ship. The only air is trapped in the captain's cabin."
    ),
    bundled!(
        "trench",
        "Lantern Ledge",
        "A ledge in the twilight zone. Something vast waits below, where the pressure bites."
    ),
    bundled!("ship", "At anchor", "Raiders saw at the anchor line. The party starts dry on deck, and has to jump in."),
    bundled!(
        "cave",
        "The hag's larder",
        "A sea cave by lamplight, played by the book. Rock overhead, and two pockets of air."
    ),
    bundled!(
        "kelp",
        "The Tangle",
        "The three-action game in a kelp forest, where the fronds hide a witch's skirmishers."
    ),
    bundled!(
        "vents",
        "Black chimneys",
        "The game of segments, 7,000 ft down. Merfolk fight raiders among scalding vents."
    ),
    bundled!(
        "river",
        "Lurker Bend",
        "The classic game. The ferry has capsized, the packs are heavy, and the clock is running."
    ),
];
