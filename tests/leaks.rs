//! Changing anything that the players cannot know leaves their view, and its painted frame, as it was.

use bevy_egui::egui;
use fathom::board::{Direction, Look, Shot, Table, Viewport};
use fathom::game::Game;

use crate::dive::{ARMED, DIVER, Dive, FISH, dive, scene};
use crate::headless;

/// Seeded choices, the same on every system and with every version of every library.
pub struct Luck(pub u64);

impl Luck {
    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        choices[(self.0 >> 33) as usize % choices.len()]
    }

    /// The text with each `<this|that>` replaced by one of its choices.
    pub fn fill(&mut self, text: &str) -> String {
        let piece = |piece: &str| match piece.split_once('>') {
            Some((choices, rest)) => self.pick(&choices.split('|').collect::<Vec<_>>()).to_owned() + rest,
            None => piece.to_owned(),
        };
        text.split('<').map(piece).collect()
    }

    pub fn one_of(&mut self, texts: &[&str]) -> String {
        let text = self.pick(texts);
        self.fill(text)
    }
}

/// Rock, a wall or an illusion runs from north to south. The players stay west of it, and the secrets lie east.
const BARRIERS: &[&str] = &[
    "water.dark = <true|false>
    terrain = [{ hexes = [[2,-7],[2,-6],[2,-5],[2,-4],[2,-3],[2,-2],[2,-1],[2,0],[2,1],[2,2],[2,3],[2,4],[2,5]], floor = -50 }, TERRAIN]
    wall = [WALL]",
    "water.dark = <true|false>
    terrain = [TERRAIN]
    wall = [{ points = [[2.5, -20], [2.5, 20]] }, WALL]",
    "illusion = [{ points = [[2.5, -20], [2.5, 20]], depth = [-100, 200] }]
    terrain = [TERRAIN]
    wall = [WALL]",
];
const KNOWN_PLACE: &str = "
    fog = '<sight|sight|sight|manual>'
    map = { radius = 7, floor = 60 }
    water.visibility = <15|30|200>
";
const SECRET_TERRAIN: &str = "
    { hexes = [[<4|5>, <-4|-3>], [6, <-5|-4>]], floor = <-5|10|120>, ground = '<rock|kelp|vent>' },
    { hexes = [[<4|5|6>, 1]], solid = [10, <10|15>], air = [20, <20|25>] }";
const SECRET_WALL: &str = "{ around = [[<5|6>, <-3|-2>]], depth = [<0|30>, 60] }";
const SECRET_PLACE: &str = "
    notes = '<a trap|a bluff>'
    door = [
        { id = 'gate', between = [[-2, 0], [-1, 0]] },
        { id = 'vault', between = [[5, -5], <[6, -5]|[5, -4]>], open = <true|false> },
    ]
    current = [{ hexes = [[<4|5>, 0], [5, <-1|1>]], toward = <[1, 0, 0]|[0, 0, 1]>, speed = <5|20> }]
    light = [{ at = [-3, 1, 30] }, { at = [<4|5>, <-1|0>, <20|50>], radius = <10|60> }]
    prop = [{ kind = '<chest|bones>', hexes = [[<4|5|6>, <-1|0>]] }]
    area = [{ name = '<ink|acid>', hexes = [[<4|5>, <-1|0>]], <visibility = 5|temperature = 200|conceals = true> }]
    pin = [{ at = [<-1|0|5>, 0], text = '<loot|ambush>' }]
";
const KNOWN_CAST: [&str; 3] = [
    "light = <0|20|20>, miniature = <true|false>, senses = { <low_light = true|darkvision = 30|blindsense = 30> }",
    "public_name = 'Eel', glow = <0|5>",
    "side = 'party', swim = <0|8>, light = <0|10>, miniature = <true|false>",
];
/// The numbers of a foe in plain sight, one that hides among the party, and one beyond the barrier.
const SECRET_CAST: [&str; 3] = [
    "name = '<Eel|Hag|Spy>', hp = <1000|2000>, will = <0|9>, cha = <3|18>, notes = '<flees|lies>'",
    "name = '<Eel|Imp>', hidden = true, size = 'tiny', hp = <500|900>, light = <0|30>, at = [<-3|-1|1>, <-2|2>, <10|35>]",
    "name = '<Eel|Kraken>', hp = <500|900>, size = '<small|medium>', glow = <0|60>, miniature = <true|false>, at = [<4|5>, <-1|0>, <20|50>]",
];
const KNOWN_PLAY: &[&str] = &[
    "start",
    "start",
    "next",
    "next",
    "next",
    "next",
    "<end|wait 1|start surprise d e>",
    "move <a|b|c> <-4|-2|0|1>,<-2|0|2>,<0|10|20|40|60>",
    "anyway move <a|b|c> <-4|-2|0|1>,<-2|0|2>,<0|10|20|40|60>",
    "place <a|b|c> <-4|-2|0|1>,<-2|0|2>,<0|10|20|40|60>",
    "anyway <attack|attack|trip|grapple> <a b|b a|b c|c b>",
    "<damage|heal> <a|b|c> 7",
    "door gate <open|shut>",
    "fog <lift|lift|drop> <0,0,20|[[0, 0], [1, 0]]>",
    "detect party b <located|unnoticed|auto>",
];
const SECRET_PLAY: &[&str] = &[
    "<place|anyway move> d <-3|-1|1>,<-2|2>,<10|35>",
    "<place|anyway move> e <4|5>,<-1|0>,<20|50>",
    "<damage|heal> <d|e> <1|9>",
    "grant <d|e> <lamp|bleeding|invisibility|shaken>",
    "set <d|e> <name Eel|name Ghost|light 40|ac 30|buoyancy rising>",
    "anyway <scream|speak> <d|e>",
    "set b <will 5|notes bribed|name Aboleth>",
    "door vault <open|shut>",
    "build raise { hexes = [[<4|5>, <-1|0>]], by = <-20|15> }",
    "build <pin { at = [0, 0], text = 'here' }|light { at = [4, 0, 10] }|illusion { hexes = [[6, 0]] }>",
];

/// Two games that the players cannot tell apart.
pub struct Twins {
    pub games: [Game; 2],
    /// One for what the players know, and one for each game's secrets.
    known: Luck,
    secret: [Luck; 2],
}

impl Twins {
    pub fn new(seed: u64) -> Self {
        let (mut known, mut secret) = (Luck(3 * seed), [Luck(3 * seed + 1), Luck(3 * seed + 2)]);
        let place = known.fill(KNOWN_PLACE) + &known.one_of(BARRIERS);
        let [a, b, c] = KNOWN_CAST.map(|keys| known.fill(keys));
        let games = secret.each_mut().map(|luck| {
            let place =
                luck.fill(&(place.replace("TERRAIN", SECRET_TERRAIN).replace("WALL", SECRET_WALL) + SECRET_PLACE));
            let [numbers, d, e] = SECRET_CAST.map(|keys| luck.fill(keys));
            let creatures: [(&str, &[&str]); 5] = [
                ("0,0,20", &[FISH, ARMED, &a]),
                ("1,0,20", &[FISH, ARMED, &b, &numbers]),
                ("-2,1,30", &[ARMED, &c]),
                ("0,0,0", &[FISH, &d, "initiative = 21"]),
                ("0,0,0", &[FISH, &e, "initiative = 19"]),
            ];
            Dive::of(&scene(&place, &creatures), seed).game
        });
        Self { games, known, secret }
    }

    /// Plays one command in both games, or else a secret one in each, and gives what was played.
    pub fn play(&mut self) -> [String; 2] {
        if self.known.pick(&["known", "known", "secret"]) == "known" {
            let line = self.known.one_of(KNOWN_PLAY);
            self.games.iter_mut().for_each(|game| _ = game.send_line(&line));
            return [line.clone(), line];
        }
        let lines = self.secret.each_mut().map(|luck| luck.one_of(SECRET_PLAY));
        for (game, line) in self.games.iter_mut().zip(&lines) {
            // A move between fights takes everyone's time.
            let takes_time = line.contains("move") && game.battle().fight().is_none();
            // Each game takes one command, since any command ends the last one's animation.
            if takes_time || game.send_line(line).unwrap().is_err() {
                game.send_line("water state calm").unwrap().unwrap();
            }
        }
        lines
    }
}

/// The players' window, with no GPU.
struct Screen {
    ctx: egui::Context,
    table: Table,
    viewport: Viewport,
}

type Frame = (Vec<(egui::Rect, egui::Mesh)>, Option<Shot>);

impl Screen {
    fn new() -> Self {
        Self { ctx: headless::context(), table: Table::default(), viewport: Viewport::default() }
    }

    fn paint(&mut self, game: &Game, direction: &Direction) -> Frame {
        let Self { ctx, table, viewport } = self;
        let ctx: &egui::Context = ctx;
        let mut shot = None;
        let output = headless::pass(ctx, [1280.0, 720.0], egui::RawInput::default(), || {
            shot = table.show(ctx, Some(game.player_view().as_ref()), viewport, direction)
        });
        let mesh = |clipped: egui::ClippedPrimitive| match clipped.primitive {
            egui::epaint::Primitive::Mesh(mesh) => (clipped.clip_rect, mesh),
            egui::epaint::Primitive::Callback(_) => panic!("a callback cannot be compared"),
        };
        (ctx.tessellate(output.shapes, output.pixels_per_point).into_iter().map(mesh).collect(), shot)
    }
}

#[test]
fn no_secret_changes_the_players_view_or_the_reach_that_they_are_shown() {
    for seed in 0..60 {
        let (mut twins, mut played) = (Twins::new(seed), Vec::new());
        assert!(twins.games[0].gm_view() != twins.games[1].gm_view());
        for _ in 0..40 {
            let [one, other] = &twins.games;
            assert!(one.player_view() == other.player_view(), "seed {seed}, after {played:#?}");
            let reach = |game: &Game| game.reach_for_players(|hex| fathom::space::Cell { hex, layer: 4 });
            assert_eq!(reach(one), reach(other), "seed {seed}, after {played:#?}");
            played.push(twins.play());
        }
    }
}

#[test]
fn no_secret_changes_the_players_frame() {
    for (seed, look) in (0..8).zip([Look::Map, Look::Overview, Look::Slanted, Look::Director].into_iter().cycle()) {
        let (mut twins, mut screens) = (Twins::new(seed), [Screen::new(), Screen::new()]);
        screens.iter_mut().for_each(|screen| screen.viewport.follows = true);
        for step in 0..30 {
            let (played, seconds) = (twins.play(), f64::from(step) * 0.2);
            let direction =
                Direction { look, has_figures: true, clock: Some(seconds), seconds, ..Direction::default() };
            let [one, other] = [0, 1].map(|nth| screens[nth].paint(&twins.games[nth], &direction));
            assert!(one == other, "seed {seed}, step {step}: {played:?}");
        }
    }
}

#[test]
fn a_secret_that_is_let_out_changes_both_the_view_and_the_frame() {
    let mut twins = Twins::new(0);
    twins.games[0].send_line("detect party d observed").unwrap().unwrap();
    assert!(twins.games[0].player_view() != twins.games[1].player_view());
    let [one, other] = twins.games.each_ref().map(|game| Screen::new().paint(game, &Direction::default()));
    assert!(one.0 != other.0 && one.1 != other.1);
}

/// Whether one of the party at this cell can tell, after a script, that `secret` was added to a place.
fn gives_away(place: &str, secret: &str, at: &str, script: &str) -> bool {
    let [without, with] = [place.to_owned(), format!("{place}\n{secret}")].map(|place| {
        let mut sea = dive(&place, &[(at, &[FISH])]);
        sea.run(script);
        sea.game
    });
    without.player_view() != with.player_view()
}

#[test]
fn what_lies_on_a_bottom_that_is_out_of_sight_is_secret() {
    let place = "map.floor = 90\nwater.visibility = 30";
    for secret in [
        "prop = [{ kind = 'chest', hexes = [[1, 0]] }]",
        "light = [{ at = [1, 0, 90] }]",
        "wall = [{ around = [[1, 0]], depth = [85, 90] }]",
        "area = [{ name = 'brine', hexes = [[1, 0]], depth = [85, 90] }]",
    ] {
        assert!(gives_away(place, secret, "0,0,80", "start"), "{secret}");
        assert!(!gives_away(place, secret, "0,0,20", "start"), "{secret}");
    }
}

#[test]
fn a_current_far_below_is_secret_though_it_fills_the_map() {
    let current = "current = [{ depth = [500, 600], toward = [1, 0, 0] }]";
    assert!(!gives_away("map.floor = 900\nwater.visibility = 30", current, "0,0,20", "start"));
}

#[test]
fn one_deck_tells_nothing_of_the_deck_below() {
    let decks = "terrain = [{ solid = [100, 100] }, { solid = [125, 125] }]";
    assert!(!gives_away(decks, "prop = [{ kind = 'chest', hexes = [[1, 0]] }]", "0,0,110", "start"));
}

#[test]
fn rock_behind_a_wall_is_secret() {
    let wall = "wall = [{ points = [[1.5, -20], [1.5, 20]] }]";
    assert!(!gives_away(wall, "terrain = [{ hexes = [[2, 0]], floor = 50 }]", "0,0,140", "start"));
}

#[test]
fn a_blast_does_not_outline_unexplored_rock() {
    let (rock, blast) = ("terrain = [{ hexes = [[10, 0]], floor = 0 }]", "{ area = 'burst', size = 20, range = 100 }");
    assert!(!gives_away("water.visibility = 20", rock, "0,0,140", &format!("start; cast a 8,0,140 {blast}")));
}

#[test]
fn an_illusory_wall_hides_the_door_that_it_covers() {
    let place = "
        wall = [{ around = [[3, 0]] }]
        door = [{ id = 'gate', between = [[2, 0], [3, 0]], open = true }]
        illusion = [{ points = [[2.667, -0.333], [2.333, 0.333]] }]
    ";
    let mut sea = dive(place, &[("0,0,20", &[DIVER]), ("3,0,20", &[FISH])]);
    assert!(sea.shows("b.seen", "false").game.player_view().board().terrain.seabed().doors.is_empty());
}

#[test]
fn a_foes_defences_show_only_in_what_comes_of_a_blow() {
    let [one, other] = ["ac = 11, hp = 50, fort = 9", "ac = 19, hp = 90, cmd = 30"].map(|numbers| {
        let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, numbers])]);
        sea.run("dice a attack 15; dice a damage 3; start; attack a b pike");
        sea.game
    });
    assert!(one.player_view() == other.player_view());
}
