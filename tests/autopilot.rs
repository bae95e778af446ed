//! What autopilot chooses, and whole fights by it over generated sites. `FIGHTS` sets how many.

use fathom::battle::{
    Battle, Breath, Command, Deed, FogMode, Id, Links, Pictures, Request, RuleSetName, Scene, Setup, Sheet, Sitting,
    Vitals,
};
use fathom::files::library::{ADVENTURERS, BESTIARY};
use fathom::files::usual_rules;
use fathom::foresight::{is_decided, plan_turn, play_turn};
use fathom::generate::{Landscape, Recipe, generate};
use fathom::rules::{self, breath, conditions, vitals};
use fathom::space::Terrain;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use strum::VariantArray;

use crate::dive::{ARMED, DIVER, Dive, FISH, dive};

const CLAWS: &str =
    "attacks = [{ name = 'claw', bonus = 5, damage = '1d4', type = 'slashing', kind = 'natural', count = 2 }]";

fn turn(sea: &Dive) -> Vec<String> {
    play_turn(&mut sea.game.battle().clone()).iter().map(|(command, _)| command.to_string()).collect()
}

#[test]
fn it_closes_and_strikes_and_makes_a_full_attack_when_it_is_there() {
    let mut sea = dive("", &[("0,0,20", &[FISH, CLAWS]), ("4,0,20", &[FISH])]);
    assert!(turn(&sea).is_empty() && plan_turn(sea.game.battle()).is_none());
    assert_eq!(turn(sea.run("start")), ["move a 3,0,20", "attack a b \"claw\"", "next"]);
    assert_eq!(turn(sea.run("place b 1,0,20")), ["attack a b \"claw\"", "attack a b \"claw\"", "next"]);
    assert_eq!(turn(sea.run("place b 10,0,20")), ["charge a b \"claw\"", "next"]);
}

#[test]
fn it_goes_for_the_flank() {
    let ally = [FISH, CLAWS, "side = 'party'"];
    let mut sea = dive("", &[("0,0,20", &[FISH, CLAWS]), ("3,0,20", &[FISH]), ("3,0,15", &ally)]);
    assert_eq!(turn(sea.run("start"))[0], "move a 3,0,25");
}

#[test]
fn it_leaves_for_air_in_time_or_casts_for_it() {
    let mut sea = dive("", &[("0,0,60", &[DIVER, ARMED, "swim = 20, air = 8"]), ("9,0,60", &[FISH])]);
    assert_eq!(turn(sea.run("start")), ["move a 0,0,45", "next"]);
    sea.run("set a spells [{ name = 'air bubble' }]");
    assert_eq!(turn(&sea), ["cast a a \"air bubble\"", "next"]);
}

#[test]
fn it_does_not_make_for_a_foe_that_it_cannot_sense() {
    let with_foe_at =
        |at: &str| turn(dive("", &[("6,0,20", &[FISH, CLAWS]), (at, &[FISH, "hidden = true"])]).run("start"));
    assert_eq!(with_foe_at("7,0,20"), ["move a 0,0,20", "next"]);
    assert_eq!(with_foe_at("6,5,60"), ["move a 0,0,20", "next"]);
}

#[test]
fn a_spell_is_not_cast_where_it_would_catch_an_ally() {
    let caster = [FISH, "caster_level = 5, spells = [{ name = 'lightning bolt', uses = 1 }]"];
    let mut sea = dive("", &[("0,0,20", &caster), ("8,0,20", &[FISH]), ("0,5,20", &[FISH, "side = 'party'"])]);
    assert_eq!(turn(sea.run("start"))[0], "cast a b \"lightning bolt\"");
    assert!(!turn(sea.run("place c 4,0,20"))[0].starts_with("cast"));
}

#[test]
fn the_fallen_are_healed_and_the_frightened_flee() {
    let healer = [FISH, CLAWS, "spells = [{ name = 'cure light wounds' }]"];
    let mut sea = dive("", &[("0,0,20", &healer), ("8,0,20", &[FISH]), ("0,1,20", &[FISH, "side = 'party'"])]);
    assert_eq!(turn(sea.run("start; damage c 103"))[0], "cast a c \"cure light wounds\"");
    let mut battle = sea.run("grant a frightened").game.battle().clone();
    play_turn(&mut battle);
    let [a, b] = ["a", "b"].map(|id| battle.body(battle.named(id).unwrap()));
    assert!(a.distance(b).0 >= 90);
}

#[test]
fn a_grappler_drags_a_diver_down_and_the_diver_struggles() {
    let mut sea = dive("", &[("0,0,20", &[FISH, CLAWS, "cmb = 30"]), ("1,0,20", &[DIVER, "cmb = 10"])]);
    sea.run("dice a maneuver 10; start; grapple a b; next");
    assert_eq!(turn(&sea)[0], "escape b");
    assert_eq!(turn(sea.run("next"))[0], "grapple a b down");
}

#[test]
fn a_planned_turn_is_one_command_that_reads_back_and_is_undone_at_once() {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("4,0,20", &[FISH, ARMED])]);
    let before = sea.run("start").game.battle().clone();
    let (plan, mut played) = (plan_turn(&before).unwrap(), before.clone());
    play_turn(&mut played);
    assert_eq!(Request::parse(&plan.to_string()), Some(Ok(Request::Do(plan.clone()))));
    sea.game.send(&Request::Do(plan)).unwrap();
    assert_eq!(sea.game.battle().snapshot(), played.snapshot());
    assert_eq!(sea.run("undo").game.battle().snapshot(), before.snapshot());
}

fn generated_fight(seed: u64) -> Battle {
    let landscape = Landscape::VARIANTS[seed as usize % Landscape::VARIANTS.len()];
    let rules = usual_rules(RuleSetName::VARIANTS[seed as usize % RuleSetName::VARIANTS.len()]);
    let site = generate(Recipe::usual(landscape, seed));
    let setup = Setup { fog: FogMode::None, water: site.water, areas: site.areas, ..Setup::default() };
    let terrain = Terrain::new(site.seabed);
    let scene = Scene { setup, rules, terrain, pictures: Pictures::default(), creatures: Vec::new() };
    let (mut battle, _) = rules::set_up(&scene, seed).unwrap();
    let mut luck = ChaCha8Rng::seed_from_u64(seed);
    for (side, shelf, near) in [("party", &*ADVENTURERS, site.party), ("foes", &*BESTIARY, site.foes)] {
        for _ in 0..luck.random_range(1..=4_u32) {
            let sheet = Sheet { side: String::from(side).into(), ..shelf[luck.random_range(0..shelf.len())].clone() };
            // A site may have no room for one so big.
            let _ = rules::execute(&mut battle, &Command::summon(&sheet, 1, near), Sitting::default());
        }
    }
    rules::execute(&mut battle, &Command::Start, Sitting::default()).unwrap();
    battle
}

/// Bodies come to share cells by force, by falling and by being stopped short, but never by a finished move.
fn has_stopped_in_another(battle: &Battle, command: &Command) -> bool {
    let (Command::Move { who, to } | Command::Deed { who, deed: Deed::Step(to) | Deed::Withdraw(to), .. }) = command
    else {
        return false;
    };
    let mover = battle.named(who).unwrap();
    let is_solid = |one: Id| {
        !battle.sheet(one).shares_cells()
            && !conditions::is_dead(battle, one)
            && *battle.get::<Links>(one) == Links::default()
    };
    let body = battle.body(mover);
    body.cell == *to
        && is_solid(mover)
        && battle.bodies().any(|(other, place)| other != mover && is_solid(other) && place.overlaps(body))
}

fn assert_sound(battle: &Battle, command: &Command, seed: u64) {
    for (who, body) in battle.bodies() {
        let (vitals, full) = (battle.get::<Vitals>(who), vitals::full_hp(battle, who));
        let is_sound = battle.terrain().fits(body)
            && vitals.hp <= full
            && (0..=full).contains(&vitals.nonlethal)
            && battle.get::<Breath>(who).air <= breath::capacity(battle, who).unwrap_or(0);
        assert!(is_sound, "fight {seed}, after `{command}`: {} at {} with {vitals:?}", battle.name(who), body.cell);
    }
    assert!(!has_stopped_in_another(battle, command), "fight {seed}: `{command}` ends in someone");
}

fn fight_soundly(seed: u64) {
    const MOST_TURNS: u32 = 150;
    let mut battle = generated_fight(seed);
    for _ in 0..MOST_TURNS {
        if is_decided(&battle) {
            return;
        }
        let before = battle.snapshot();
        let played = play_turn(&mut battle);
        assert_eq!(played.last().map(|(command, _)| command), Some(&Command::Next), "fight {seed}");
        let after = battle.snapshot();
        played.iter().rev().for_each(|(_, events)| battle.revert(events));
        assert!(battle.snapshot() == before, "fight {seed}: undoing a turn leaves a trace");
        for (command, _) in &played {
            if let Err(halt) = rules::execute(&mut battle, command, Sitting::default()) {
                panic!("fight {seed}: `{command}` came to {halt:?}");
            }
            assert_sound(&battle, command, seed);
        }
        assert!(battle.snapshot() == after, "fight {seed}: the same commands came to something else");
    }
}

#[test]
fn generated_fights_in_every_rule_set_break_nothing() {
    let every_pairing = (Landscape::VARIANTS.len() * RuleSetName::VARIANTS.len()) as u64;
    let fights = std::env::var("FIGHTS").map_or(every_pairing, |count| count.parse().unwrap());
    (0..fights).into_par_iter().for_each(fight_soundly);
}

#[test]
fn auto_plays_one_whole_turn_which_one_undo_takes_back() {
    let mut game = fathom::game::Game::open("reef".as_ref(), 3).unwrap().game;
    assert!(game.send_line("auto").unwrap().is_err_and(|refusal| refusal.reason.contains("no fight")));
    game.send_line("start").unwrap().unwrap();
    let (before, first) = (game.battle().snapshot(), game.battle().active());
    game.send_line("auto").unwrap().unwrap();
    assert_ne!(game.battle().active(), first);
    game.send_line("undo").unwrap().unwrap();
    assert!(game.battle().snapshot() == before);
}

#[test]
fn it_rides_to_air_where_that_is_quicker_and_no_further() {
    let mut sea = dive("", &[("0,0,140", &["buoyancy = 'rising', air = 8"])]);
    assert_eq!(turn(sea.run("start"))[0], "ride a on");
    assert!(!turn(sea.run("ride a on; set a air 20")).contains(&"ride a off".into()));
    assert_eq!(turn(sea.run("place a 0,0,0"))[0], "ride a off");
}

#[test]
fn a_dominated_companion_is_spared_until_it_strikes_and_while_another_foe_is_known() {
    let companion = [FISH, CLAWS, "side = 'party'"];
    let mut sea = dive("", &[("0,0,20", &[FISH, CLAWS]), ("-4,0,20", &[FISH]), ("1,0,20", &companion)]);
    let attacks_c = |sea: &Dive| turn(sea).iter().any(|command| command.starts_with("attack a c"));
    assert!(!attacks_c(sea.run("start; grant c dominated; set b hidden true")));
    assert!(attacks_c(sea.run("next; next; attack c a; next")));
    assert!(!attacks_c(sea.run("set b hidden false")));
}

#[test]
fn a_weapon_and_weaponless_claws_never_share_a_turn() {
    let arms = "attacks = [
        { name = 'trident', bonus = 4, damage = '1d8+3', type = 'piercing' },
        { name = 'bite', bonus = 4, damage = '1d4', type = 'piercing', kind = 'natural' },
        { name = 'claw', bonus = 4, damage = '1d4', type = 'slashing', kind = 'natural', count = 2, qualities = ['weaponless'] },
    ]";
    let mut sea = dive("", &[("0,0,20", &[FISH, arms, "trusted = false"]), ("1,0,20", &[FISH])]);
    assert_eq!(turn(sea.run("start")), ["attack a b \"trident\"", "attack a b \"bite\"", "next"]);
    sea.run("attack a b claw; attack a b claw; attack a b bite").refuses("attack a b trident", "weaponless");
}
