//! What the log, the card and the previews say.

use fathom::space::Span;
use fathom::view::depth_range;

use crate::dive::{ARMED, DIVER, Dive, FISH, GILLED, OURS, card, command, dive};

const DECK: &str = "terrain = [{ hexes = [[0, 0]], floor = -10 }]";

fn first_line(sea: &mut Dive, script: &str) -> String {
    sea.run(script).log().remove(0)
}

#[test]
fn a_creature_is_a_participle_and_has_anything_else() {
    let mut sea = dive("", &[("0,0,20", &[FISH])]);
    assert_eq!(first_line(&mut sea, "grant a charging"), "a is charging.");
    assert_eq!(first_line(&mut sea, "grant a blessed { icon = 'star' }"), "a is blessed.");
    assert_eq!(first_line(&mut sea, "grant a aided-swim"), "a has aided swim.");
    assert_eq!(first_line(&mut sea, "grant a water-breathing"), "a has water breathing.");
}

#[test]
fn a_jump_is_one_line_of_the_log() {
    let mut sea = dive(DECK, &[("0,0,-10", &[DIVER])]);
    assert_eq!(sea.game.preview(&command("jump a 1,0,0")).unwrap().title, "Jump: 20 ft, down to 5 ft");
    let log = sea.run("jump a 1,0,0").log();
    assert_eq!(log[0], "a jumps 20 ft, down to 5 ft.");
    assert!(log.iter().all(|line| !line.contains("falls")), "{log:?}");
}

#[test]
fn a_move_over_the_side_that_is_too_far_to_jump_says_how_far_a_jump_reaches() {
    let sea = dive(DECK, &[("0,0,-10", &[DIVER])]);
    let hint = |line: &str| sea.game.jump_hint(&command(line));
    assert_eq!(hint("move a 3,0,0").unwrap(), "To jump in, aim within 10 ft of where it stands");
    assert_eq!(hint("move a 2,0,0"), None);
}

#[test]
fn the_classic_game_has_no_standard_actions() {
    let mut sea = dive("rules = 'classic'", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH])]);
    let cost = sea.run("start").game.preview(&command("attack a b pike")).unwrap().details.remove(0);
    assert!(cost.starts_with("its attack"), "{cost}");
    sea.refuses("move a -9,0,20", "takes 2 moves;")
        .run("attack a b pike")
        .refuses("attack a b pike", "this turn's attack");
}

#[test]
fn a_nonlethal_blow_from_hiding_is_still_nonlethal() {
    let mut sea = dive("", &[("0,0,20", &[DIVER]), ("1,0,20", &[FISH, ARMED, "hidden = true"])]);
    sea.run("dice b attack 18; dice b damage 3; start; next; attack b a pike nonlethal");
    assert_eq!(sea.game.player_view().caption(), Some("a takes 5 nonlethal damage."));
}

#[test]
fn the_move_hint_is_for_where_the_creature_is_and_the_actions_that_it_has() {
    let mut sea = dive(DECK, &[("0,0,-10", &[DIVER, "speed = { land = 30, swim = 20 }"])]);
    assert_eq!(card(&sea).offers[0].detail, "walks 30 ft, or 60 ft with both actions");
    assert_eq!(card(sea.run("place a 2,0,20; grant a staggered")).offers[0].detail, "swims 20 ft");
}

#[test]
fn the_move_hint_knows_the_seabed_and_the_one_cell_that_is_always_allowed() {
    let hint = |at: &str, keys: &str| card(&dive("", &[(at, &[keys])])).offers[0].detail.clone();
    assert_eq!(hint("0,0,150", "armor = 'heavy', speed = { land = 20 }"), "walks 10 ft, or 20 ft with both actions");
    assert_eq!(hint("0,0,20", "speed = { land = 10 }"), "swims 5 ft with both actions");
    assert_eq!(hint("0,0,20", "speed = { land = 10 }, effects = ['staggered']"), "swims 5 ft");
}

#[test]
fn the_cards_armor_class_counts_conditions_whichever_way_it_runs() {
    let armor_class = card(dive("", &[("0,0,20", &[FISH, "ac = 15"])]).run("grant a blinded")).armor_class;
    assert_eq!((armor_class.now, armor_class.sum.as_str()), (13, "15 − 2 blinded"));
    let mut classic = dive("rules = 'classic'", &[("0,0,20", &[FISH, "ac = 5"])]);
    assert_eq!(card(classic.run("grant a blinded")).armor_class.now, 7);
}

#[test]
fn an_ability_with_no_note_says_what_it_does_or_only_its_name() {
    let abilities = "abilities = [
        { name = 'dread', when = 'aura', range = 10, effect = 'shaken' },
        { name = 'slime', when = 'reminder' },
    ]";
    let sea = dive("", &[("0,0,20", &[FISH, abilities])]);
    assert_eq!(card(&sea).notes, ["Dread (aura): 10 ft · shaken", "Slime (reminder)"]);
}

#[test]
fn a_range_of_depths_has_no_minus_sign() {
    assert_eq!(depth_range(Span::new(2, 10)), "10–50 ft deep");
    assert_eq!(depth_range(Span::new(-2, 10)), "10 ft up to 50 ft deep");
    assert_eq!(depth_range(Span::new(-4, -2)), "10–20 ft above water");
}

#[test]
fn the_cards_weapon_and_swim_bonuses_count_conditions() {
    let shaken = card(dive("", &[("0,0,20", &[FISH, ARMED, "swim = 5"])]).run("grant a shaken"));
    assert_eq!([shaken.offers[1].label.as_str(), shaken.offers[2].label.as_str()], ["Pike +4", "Axe +2"]);
    let swim = shaken.swim.unwrap();
    assert_eq!((swim.now, swim.sum.as_str()), (3, "+5 − 2 shaken"));
}

#[test]
fn a_caption_keeps_every_hit_the_felling_blow_and_whom_an_area_drops() {
    let claws =
        "attacks = [{ name = 'claw', bonus = 9, damage = '1d8', type = 'piercing', kind = 'natural', count = 2 }]";
    let caption_of = |script: &str| {
        let mut sea = dive("", &[("0,0,20", &[FISH, claws]), ("1,0,20", &[FISH])]);
        sea.run("dice a attack 15; dice a damage 7 8; start").run(script);
        sea.game.player_view().caption().unwrap().to_owned()
    };
    assert_eq!(caption_of("full-attack a b"), "a hits b for 7 and 8.");
    assert_eq!(caption_of("set b hp 3; auto"), "a hits b with the claw for 7. b falls unconscious.");
    let blast = caption_of("set b hp 3; cast a b { name = 'zap', area = 'line', size = 30, damage = '5' }");
    assert_eq!(blast, "a casts zap. b takes 5 damage. b falls unconscious.");
}

#[test]
fn a_refusal_numbers_namesakes_as_the_board_does() {
    let shark = [FISH, ARMED, "name = 'Shark'"];
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &shark), ("0,1,20", &shark)]);
    sea.run("start; next").refuses("attack c a", "it is Shark 1's turn, not Shark 2's");
}

#[test]
fn the_turn_order_puts_air_first_and_then_what_stops_a_creature_acting() {
    let mut sea = dive("", &[("0,0,20", &[DIVER])]);
    sea.run("set a hp 40; grant a shaken; grant a paralyzed; set a air 0");
    assert_eq!(card(&sea).token.states(), ["out of air", "paralyzed", "wounded", "shaken"]);
}

#[test]
fn a_caption_tells_of_sinking_before_the_misses_that_it_drew() {
    let mut sea = dive("", &[("0,0,20", &["armor = 'heavy'"]), ("1,0,20", &[FISH, ARMED]), ("0,1,20", &[FISH, ARMED])]);
    sea.run("dice a swim 20 1; dice b attack 1; dice c attack 1; start; next; next; next");
    assert_eq!(sea.game.player_view().caption(), Some("c misses a with the pike. a sinks 30 ft, down to 50 ft."));
}

#[test]
fn a_caption_names_everyone_whom_the_pressure_hurt() {
    let mut sea = dive("", &[("0,0,150", &[GILLED]), ("1,0,150", &[GILLED, OURS])]);
    sea.run("dice a pressure 2; dice b pressure 2; dice a hazard 3; dice b hazard 4; rest 1m");
    let caption = sea.game.player_view().caption().unwrap().to_owned();
    assert!(caption.starts_with("a takes 3 damage from pressure, b 4. The party stops short"), "{caption}");
}

#[test]
fn a_spell_is_cast_before_the_water_alters_it_and_healing_nothing_is_not_told() {
    let mut sea = dive("", &[("0,0,20", &[FISH]), ("1,0,20", &[FISH])]);
    assert_eq!(sea.run("heal a 5").game.player_view().caption(), None);
    let log = sea.run("cast a b { name = 'frost', damage = '3', type = 'cold' }").log();
    assert_eq!(log[..2], ["a casts frost on b.", "a's cold freezes into shards of ice."]);
}

#[test]
fn the_carried_are_said_to_be_carried_and_not_to_sink() {
    let mut sea = dive("", &[("0,0,20", &[]), ("1,0,20", &[FISH, OURS])]);
    sea.run("carry b a; move b 2,0,20").says("a is carried 5 ft.");
    let titles: Vec<String> = card(&sea).outlook.into_iter().map(|outlook| outlook.title).collect();
    assert_eq!(titles[1..], ["Carried by b"]);
    assert_eq!(sea.game.gm_view().roster[0].carried_by.as_deref(), Some("b"));
}

#[test]
fn one_cell_is_never_said_to_cost_more_than_a_turn() {
    let mut sea = dive("", &[("0,0,20", &[DIVER, ARMED, "speed = { land = 5 }"]), ("1,0,20", &[FISH])]);
    sea.run("dice a swim 20; start; attack a b pike").refuses("move a 0,0,15", "all of a turn's actions; a has 1 left");
}
