//! Invariants, over seeded random terrain and random play.

use fathom::battle::{Breath, Command, Request, RuleSetName};
use fathom::rules::movement::{self, Reach};
use fathom::space::{Cell, Ground, Hex, MapShape, Point, Seabed, Solid, Span, Terrain, Wall};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::dive::{ARMED, DIVER, Dive, FISH, dive, scene};
use crate::line_oracle;

const RADIUS: i32 = 5;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() }
}

fn hex() -> impl Strategy<Value = Hex> {
    select(MapShape::round(RADIUS).hexes().collect::<Vec<_>>())
}

fn cell() -> impl Strategy<Value = Cell> {
    (hex(), -2..9).prop_map(|(hex, layer)| Cell { hex, layer })
}

fn span() -> impl Strategy<Value = Span> {
    (-2..8, 0..5).prop_map(|(top, more)| Span::new(top, top + more))
}

/// Walls end on sixths of a hex, so that many touch centres, corners and each other.
fn terrain() -> impl Strategy<Value = Terrain> {
    let point = (-24..=24_i64, -24..=24_i64).prop_map(|(q, r)| Point { q: q * 16, r: r * 16 });
    let edges = vec((hex(), 0..6_usize, span()), 0..8);
    (vec((hex(), -1..8), 0..14), vec((hex(), span()), 0..10), edges, vec(([point.clone(), point], span()), 0..3))
        .prop_map(|(floors, solids, edges, walls)| {
            let mut seabed = Seabed::flat(MapShape::round(RADIUS), 8);
            for (hex, floor) in floors {
                seabed.column_mut(hex).unwrap().floor = floor;
            }
            for (hex, span) in solids {
                seabed.column_mut(hex).unwrap().solids.push(Solid { span, ground: Ground::Rock });
            }
            let edges =
                edges.into_iter().map(|(hex, side, span)| (Point::edge(hex, hex.all_neighbors()[side]).unwrap(), span));
            seabed.walls = edges.chain(walls).flat_map(|(ends, span)| Wall::between(ends, span, None)).collect();
            Terrain::new(seabed)
        })
}

/// A bit of everything: land, a roof with air under it, a current, a wall with a door, cold, and pressure from 20 ft.
const PLACE: &str = "
    map = { radius = 5, floor = 40 }
    water = { temperature = 50, visibility = 25 }
    overrides = { pressure_band_feet = 20, pressure_rounds = 2, long_swim_rounds = 15 }
    terrain = [
        { around = [-5, 2], radius = 1, floor = -5 },
        { hexes = [[-4, 1], [-3, 1]], floor = 0 },
        { around = [3, -3], radius = 1, solid = [10, 10], air = [15, 20] },
    ]
    current = [{ depth = [0, 15], toward = [1, 0, 0], speed = 10 }]
    wall = [{ around = [[0, 4], [1, 4], [0, 5]], depth = [10, 40] }]
    door = [{ id = 'gate', between = [[0, 3], [0, 4]] }]
";

pub fn crowd_text(rules: RuleSetName) -> String {
    let creatures: [(&str, &[&str]); 4] = [
        ("0,0,20", &[ARMED, "hp = 25, con = 6, swim = 3"]),
        ("1,0,20", &[FISH, ARMED, "hp = 20, speed = { swim = 20, land = 20 }"]),
        ("-2,-1,20", &[FISH, ARMED, "size = 'large', hidden = true"]),
        ("0,2,40", &[ARMED, "side = 'party', armor = 'heavy'"]),
    ];
    scene(&format!("rules = '{rules}'{PLACE}"), &creatures)
}

pub fn crowd(seed: u64) -> Dive {
    Dive::of(&crowd_text(RuleSetName::House), seed)
}

pub fn command() -> impl Strategy<Value = String> {
    let who = || select(&["a", "b", "c", "d"][..]);
    const PLAIN: &[&str] =
        &["start", "start", "end", "next", "next", "next", "wait 1", "wait 4", "door gate open", "door gate shut"];
    const ON_ONE: &[&str] = &[
        "delay _",
        "reorder _",
        "ride _ on",
        "ride _ off",
        "recover _ off",
        "trim _ rising",
        "damage _ 9",
        "damage _ 12 nonlethal",
        "heal _ 8",
        "set _ air 0",
        "set _ initiative 19",
        "set _ hidden true",
        "set _ hidden false",
        "set _ size huge",
        "set _ load heavy",
        "set _ buoyancy rising",
        "set _ con none",
        "set _ hp 3",
        "set _ side party",
        "set _ speed.fly 20",
        "grant _ water-breathing 2",
        "grant _ freedom-of-movement 3",
        "copy _",
        "remove _",
        "escape _ reverse",
        "release _",
        "haul _",
        "shed _ armor",
        "drop _ lamp",
        "ready _",
        "hero _ act",
        "grant _ stuck",
        "grant _ dominated 2",
        "start surprise _",
        "descend 35 staged",
        "surface",
    ];
    const TO_CELL: &[&str] = &[
        "move _ @",
        "move _ @",
        "move _ @",
        "lead _ @",
        "lead _ @",
        "place _ @",
        "place _ @",
        "step _ @",
        "run _ @",
        "withdraw _ @",
        "jump _ @",
        "anyway cast _ @ fireball",
        "anyway cast _ @ fog cloud",
        "anyway cast _ @ ice storm",
    ];
    const ON_TWO: &[&str] = &[
        "attack _ @",
        "anyway attack _ @",
        "delay _ @",
        "delay _ @",
        "reorder _ @",
        "reorder _ @",
        "full-attack _ @",
        "charge _ @",
        "anyway grapple _ @",
        "anyway grapple _ @ down",
        "anyway shove _ @",
        "anyway drag _ @",
        "anyway overrun _ @",
        "anyway trip _ @",
        "anyway carry _ @",
        "anyway mount _ @",
        "anyway rope _ @ 10",
    ];
    prop_oneof![
        4 => select(PLAIN).prop_map(String::from),
        3 => (select(ON_ONE), who()).prop_map(|(line, who)| line.replace('_', who)),
        5 => (select(TO_CELL), who(), cell()).prop_map(|(line, who, to)| line.replace('_', who).replace('@', &to.to_string())),
        4 => (select(ON_TWO), who(), who()).prop_map(|(line, a, b)| line.replace('_', a).replace('@', b)),
    ]
}

fn script() -> impl Strategy<Value = Vec<String>> {
    vec(command(), 1..50)
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn line_of_effect_is_symmetric_and_agrees_with_the_oracle(terrain in terrain(), pairs in vec((cell(), cell()), 60)) {
        for (a, b) in pairs {
            let is_clear = terrain.line(a, b).is_clear();
            prop_assert_eq!(is_clear, terrain.line(b, a).is_clear(), "{} and {}", a, b);
            prop_assert_eq!(is_clear, line_oracle::is_clear(&terrain, a, b), "{} to {}", a, b);
        }
    }

    #[test]
    fn a_refusal_changes_nothing_and_undo_and_redo_restore_the_state(seed: u64, script in script()) {
        let mut game = crowd(seed).game;
        for line in script {
            let (before, log) = (game.battle().snapshot(), game.log().to_vec());
            if game.send_line(&line).unwrap().is_ok() {
                let after = game.battle().snapshot();
                game.send(&Request::Undo).unwrap();
                prop_assert_eq!((&game.battle().snapshot(), game.log()), (&before, &log[..]), "undoing {}", line);
                game.send(&Request::Redo).unwrap();
                prop_assert_eq!(game.battle().snapshot(), after, "redoing {}", line);
            } else {
                prop_assert_eq!(game.battle().snapshot(), before, "refusing {}", line);
            }
        }
    }

    #[test]
    fn replayed_events_equal_the_live_state(seed: u64, script in script()) {
        let mut game = crowd(seed).game;
        let mut replay = game.battle().clone();
        script.iter().for_each(|line| _ = game.send_line(line));
        game.history().for_each(|events| replay.replay(events));
        prop_assert_eq!(replay.snapshot(), game.battle().snapshot());
    }

    #[test]
    fn nobody_ever_ends_up_in_rock_or_out_of_the_turn_order(seed: u64, script in script()) {
        let mut game = crowd(seed).game;
        for line in script {
            let _ = game.send_line(&line);
            let battle = game.battle();
            prop_assert!(battle.bodies().all(|(_, body)| battle.terrain().fits(body)), "after {}", line);
            if let Some(fight) = battle.fight() {
                let mut order = fight.order.to_vec();
                order.sort();
                prop_assert_eq!(order, battle.creatures());
            }
        }
    }

    #[test]
    fn every_clock_ticks_once_a_round_however_the_order_is_shuffled(script in script()) {
        let lungs: &[&str] = &[DIVER, "con = 200"];
        let mut sea = dive("map.floor = 40", &[("0,0,20", lungs), ("2,0,20", lungs), ("4,0,20", lungs), ("6,0,20", lungs)]);
        sea.run("start");
        let shuffles = ["next", "wait", "delay", "reorder", "copy"];
        for line in script.iter().filter(|line| shuffles.iter().any(|verb| line.starts_with(verb)) || line.contains("initiative")) {
            let _ = sea.game.send_line(line);
            let battle = sea.game.battle();
            let round = battle.fight().unwrap().round;
            for who in ["a", "b", "c", "d"].map(|id| battle.named(id).unwrap()) {
                let has_acted = battle.get::<fathom::battle::Turn>(who).phase == fathom::battle::Phase::Done;
                prop_assert_eq!(400 - battle.get::<Breath>(who).air, round - 1 + u32::from(has_acted), "after {}", line);
            }
        }
    }

    #[test]
    fn a_command_reads_back_as_it_is_written(line in command()) {
        let request = Request::parse(&line).unwrap().unwrap();
        prop_assert_eq!(Request::parse(&request.to_string()), Some(Ok(request)));
    }

    #[test]
    fn no_line_of_text_makes_the_game_panic(verb in select(Request::forms().collect::<Vec<_>>()), rest in "( (a|b|-?[0-9]{1,11}|[0-9,]{1,9}|hp|at|\\PC{0,4})){0,4}") {
        let mut game = crowd(0).game;
        let before = game.battle().snapshot();
        if let Some(Err(_)) = game.send_line(&format!("{}{rest}", verb.split(' ').next().unwrap())) {
            prop_assert_eq!(game.battle().snapshot(), before);
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn the_reach_shown_is_accepted_and_misses_no_move_in_one_gait(seed: u64, script in script(), cells in vec(cell(), 80)) {
        let mut game = crowd(seed).game;
        script.iter().for_each(|line| _ = game.send_line(line));
        let _ = game.send(&Request::Do(Command::Start));
        let Some(who) = game.battle().active() else { return Ok(()) };
        let reach = Reach::of(game.battle(), who);
        for cell in cells {
            let (is_shown, plan) = (reach.plan_to(cell).is_some(), movement::plan(game.battle(), who, cell));
            let has_one_gait = plan.as_ref().is_ok_and(|plan| plan.strides.iter().all(|stride| stride.gait == plan.strides[0].gait));
            prop_assert!(if is_shown { plan.is_ok() } else { !has_one_gait }, "{}", cell);
        }
    }

    #[test]
    fn what_a_hidden_creature_is_and_does_never_changes_the_players_view(seed: u64, script in script()) {
        let sealed = PLACE.replace("terrain = [", "terrain = [{ hexes = [[5, 0], [5, -1]], floor = 200, solid = [45, 45] },");
        let with = |secret: (&str, &[&str])| {
            let (party, foe): (&[&str], &[&str]) = (&[ARMED, "swim = 3"], &[FISH, ARMED, "name = 'Eel'"]);
            Dive::of(&scene(&sealed, &[("0,0,20", party), ("1,0,20", foe), secret]), seed).game
        };
        let mut one = with(("5,0,100", &[FISH, "name = 'Eel', hidden = true"]));
        let mut other = with(("5,-1,60", &["name = 'Ghost', hp = 900, con = 'none', hidden = true"]));
        for line in script.iter().filter(|line| !line.split(' ').any(|word| word == "c")) {
            let _ = (one.send_line(line), other.send_line(line));
            prop_assert_eq!(one.player_view(), other.player_view(), "after {}", line);
        }
    }
}
