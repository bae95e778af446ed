//! Conditions, the GM's own effects, the water's spells and gear, auras and riders.

use fathom::battle::RollKind::{Attack, Check, Cold, Damage, Miss, Pressure, Save, Swim};
use fathom::files::library::BESTIARY;

use crate::dive::{ARMED, DIVER, Dive, FISH, GILLED, card, dive};

const NIMBLE: &str = "ac = 15, flat_footed = 13, dex = 14";

/// Both have had a turn, attack dice show 15, and damage dice 7.
fn duel() -> Dive {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, NIMBLE])]);
    sea.run("dice a attack 15; dice a damage 7; start; wait 1");
    sea
}

#[test]
fn conditions_hinder_attack_and_damage() {
    for (condition, attack, damage) in [
        ("dazzled", "1d20+5/15", "1d10+2"),
        ("shaken", "1d20+4/15", "1d10+2"),
        ("frightened", "1d20+4/15", "1d10+2"),
        ("entangled", "1d20+4/15", "1d10+2"),
        ("slowed", "1d20+5/15", "1d10+2"),
        ("sickened", "1d20+4/15", "1d10"),
        ("fatigued", "1d20+5/15", "1d10+1"),
        ("exhausted", "1d20+3/15", "1d10-1"),
    ] {
        duel()
            .run(&format!("grant a {condition}; attack a b pike"))
            .rolled(Attack, &[attack])
            .rolled(Damage, &[damage]);
    }
}

#[test]
fn conditions_lower_armor_class() {
    for (condition, ac) in [
        ("fatigued", 14),
        ("slowed", 14),
        ("entangled", 13),
        ("exhausted", 12),
        ("blinded", 11),
        ("cowering", 11),
        ("stunned", 11),
        ("pinned", 9),
        ("paralyzed", 4),
        ("sleeping", 4),
    ] {
        duel().run(&format!("grant b {condition}; attack a b pike")).rolled(Attack, &[&format!("1d20+6/{ac}")]);
    }
}

#[test]
fn different_conditions_add_up_on_saves_and_checks_and_the_same_one_does_not() {
    let mut sea = duel();
    sea.run("grant a shaken; grant a sickened; grant a sickened; grant a fatigued");
    sea.run("check a will 15").rolled(Save, &["1d20-4/15"]).run("check a ref 15").rolled(Save, &["1d20-5/15"]);
    sea.run("check a swim 15").rolled(Check, &["1d20-5/15"]);
}

#[test]
fn a_graver_condition_replaces_the_milder_one() {
    duel().run("grant a shaken; grant a frightened").is("a", "frightened").is_not("a", "shaken");
    duel().run("grant a frightened; grant a panicked").is("a", "panicked").is_not("a", "frightened");
    duel().run("grant a fatigued; grant a exhausted").is("a", "exhausted").is_not("a", "fatigued");
}

#[test]
fn some_conditions_leave_no_actions() {
    for condition in ["dazed", "stunned", "paralyzed", "sleeping", "cowering", "fascinated"] {
        duel().run(&format!("grant a {condition}")).refuses("attack a b pike", condition);
    }
}

#[test]
fn the_staggered_get_one_action_and_the_nauseated_only_a_move() {
    duel().run("grant a staggered; move a -2,0,20").refuses("attack a b pike", "0 of 1 actions");
    duel().run("grant a nauseated").refuses("attack a b pike", "only a move").run("move a -6,0,20");
}

#[test]
fn the_entangled_move_at_half_speed_and_cannot_run() {
    let mut sea = duel();
    sea.run("grant a entangled").refuses("run a -9,0,20", "run").refuses("move a -7,0,20", "left");
    sea.run("move a -6,0,20").shows("a.at", "[-6,0,20]");
}

#[test]
fn the_blind_miss_half_the_time_and_blur_a_fifth() {
    duel().run("grant a blinded; dice a miss 50; attack a b pike").rolled(Miss, &["1d100/51"]).shows("b.hp", "100");
    duel().run("grant b blur; dice a miss 21; attack a b pike").rolled(Miss, &["1d100/21"]).shows("b.hp", "91");
}

#[test]
fn a_swimmer_knocked_prone_is_off_balance_instead() {
    duel().run("grant b prone").is("b", "off-balance").is_not("b", "prone");
}

#[test]
fn bleeding_costs_a_hit_point_as_each_turn_starts() {
    duel().run("grant b bleeding; wait 3").shows("b.hp", "97").run("dispel b bleeding; wait 3").shows("b.hp", "97");
}

#[test]
fn the_immune_and_the_mindless_shrug_off_what_cannot_touch_them() {
    duel().run("set b immune ['stunned']").refuses("grant b stunned", "proof");
    duel().run("set b int none").refuses("grant b shaken", "proof");
}

#[test]
fn a_round_lasts_until_the_same_turn_comes_again() {
    let mut sea = duel();
    sea.run("grant b dazed 1; next").is("b", "dazed").run("next").is_not("b", "dazed");
}

#[test]
fn an_effect_still_runs_out_after_its_maker_has_left() {
    duel().run("grant b shaken 3; remove a; wait 1").is("b", "shaken").run("wait 2").is_not("b", "shaken");
}

#[test]
fn a_spell_lasts_its_time_for_each_caster_level() {
    let mut sea = dive("", &[("0,0,20", &[FISH, "caster_level = 3"])]);
    sea.run("start; cast a a air bubble; wait 29").shows("a.effects", r#"["air-bubble"]"#);
    sea.run("wait 1").shows("a.effects", "[]");
}

#[test]
fn the_gm_can_make_up_an_effect() {
    let mut sea = duel();
    sea.refuses("grant a blessed", "no effect").run("grant a blessed 1 { modifiers = { attack = 1, str = 4 } }");
    sea.run("attack a b pike").rolled(Attack, &["1d20+9/15"]).rolled(Damage, &["1d10+4"]);
    sea.run("wait 1; attack a b pike").rolled(Attack, &["1d20+6/15"]);
}

#[test]
fn a_dodge_bonus_is_lost_with_dexterity() {
    let mut sea = duel();
    sea.run("grant b hasted { modifiers = { dodge = 1 } }; attack a b pike").rolled(Attack, &["1d20+6/16"]);
    sea.run("undo; grant b feinted; attack a b pike").rolled(Attack, &["1d20+6/13"]);
}

#[test]
fn a_scene_can_redefine_a_ready_made_effect() {
    let place = "effect = [{ name = 'shaken', modifiers = { will = -5 } }]";
    dive(place, &[("0,0,20", &[FISH])]).run("grant a shaken; check a will 10").rolled(Save, &["1d20-5/10"]);
}

#[test]
fn an_attack_ends_invisibility_and_only_the_bubble_surprises_under_water() {
    duel().run("grant a invisibility; attack a b pike").rolled(Attack, &["1d20+6/15"]).shows("a.effects", "[]");
    duel().run("grant a invisibility-bubble; attack a b pike").rolled(Attack, &["1d20+8/13"]).shows("a.effects", "[]");
}

#[test]
fn each_spell_wards_off_its_own_dangers_of_the_deep() {
    for (effect, feels_pressure, feels_cold) in [
        ("water-breathing", true, true),
        ("free-swim", true, true),
        ("endure-elements", true, false),
        ("pressure-adaptation", false, true),
        ("freedom-of-movement", false, true),
        ("life-bubble", false, false),
    ] {
        let mut sea = dive("water.temperature = 50", &[("0,0,150", &[GILLED, "fort = 30"])]);
        sea.run(&format!("dice a pressure 10; dice a cold 10; grant a {effect}; wait 10m"));
        let felt = [Pressure, Cold].map(|kind| !sea.totals(kind).is_empty());
        assert_eq!(felt, [feels_pressure, feels_cold], "{effect}");
    }
}

#[test]
fn freedom_of_movement_gives_no_air() {
    dive("", &[("0,0,20", &["effects = ['freedom-of-movement']"])]).run("wait 3").shows("a.air", "17");
}

#[test]
fn freedom_of_movement_stops_a_grapple_and_free_swim_does_not() {
    duel().run("grant b free-swim; dice a maneuver 19; grapple a b").is("b", "grappled");
    duel().run("grant b freedom-of-movement").refuses("grapple a b", "grapple");
}

#[test]
fn freedom_of_movement_stops_paralysis_and_free_swim_does_not() {
    let hold = "cast a b { effect = 'paralyzed' }";
    duel().run("grant b free-swim").run(hold).run("next").refuses("move b 2,0,20", "paralyzed");
    duel().run("grant b freedom-of-movement").run(hold).run("next; move b 2,0,20").shows("b.at", "[2,0,20]");
}

#[test]
fn stolen_air_comes_back_when_the_theft_ends() {
    let mut sea = dive("", &[("0,0,20", &[DIVER])]);
    sea.run("grant a stolen-air").refuses("speak a", "has 0").run("dispel a stolen-air; speak a").shows("a.air", "17");
}

#[test]
fn gear_shifts_buoyancy_from_where_it_was_but_never_for_the_water_subtype() {
    for (keys, gear, buoyancy) in [
        ("load = 'light'", "float", "neutral"),
        ("load = 'heavy'", "air-tank", "sinking"),
        (FISH, "float", "rising"),
        (FISH, "anchor", "swiftly-sinking"),
        ("subtypes = ['water']", "anchor", "neutral"),
    ] {
        dive("", &[("0,0,20", &[keys])])
            .run(&format!("grant a {gear}"))
            .shows("a.buoyancy", &format!("\"{buoyancy}\""));
    }
}

#[test]
fn an_air_tank_breathes_for_its_diver_until_it_is_empty() {
    let mut sea = dive("", &[("0,0,20", &["swim = 20"])]);
    sea.run("start; grant a air-tank 10m; wait 10m").shows("a.air", "20").run("wait 3").shows("a.air", "17");
}

#[test]
fn goggles_spare_four_of_the_six_that_clear_water_takes_from_sight() {
    let mut sea = dive("", &[("0,0,20", &[DIVER])]);
    sea.run("check a perception 10").rolled(Check, &["1d20-6/10"]);
    sea.run("grant a goggles; check a perception 10").rolled(Check, &["1d20-2/10"]);
}

const ABOLETH_EFFECTS: &str = "effect = [
    { name = 'mucus', breathes = 'water' },
    { name = 'slimed', modifiers = { ac = -1, con = -4 } },
]";
const ABOLETH: &str = "abilities = [
    { name = 'mucus cloud', when = 'aura', range = 5, save = 'fort', dc = 20, effect = 'mucus', duration = '3h' },
    { name = 'dominate', range = 60, save = 'will', dc = 22, effect = 'dominated', duration = 3 },
], attacks = [{ name = 'tentacle', kind = 'natural', bonus = 10, damage = '1d6', type = 'bludgeoning', reach = 15, riders = [
    { name = 'slime', save = 'fort', dc = 20, effect = 'slimed' },
] }]";

/// a is a diver who saves on `face`, and b the aboleth.
fn lair(diver_at: &str, face: u8) -> Dive {
    let mut sea = dive(ABOLETH_EFFECTS, &[(diver_at, &[DIVER, ARMED, "swim = 20"]), ("0,0,20", &[FISH, ABOLETH])]);
    sea.run(&format!("dice a save {face}; dice b attack 15; start"));
    sea
}

#[test]
fn an_aura_works_on_a_foe_who_starts_a_turn_within_it() {
    lair("0,0,15", 19).rolled(Save, &["1d20/20"]).shows("a.effects", r#"["mucus"]"#).run("wait 1").rolled(Save, &[]);
    lair("0,0,15", 20).shows("a.effects", "[]").run("wait 1").rolled(Save, &["1d20/20"]);
    lair("0,0,10", 19).rolled(Save, &[]);
}

#[test]
fn an_aura_spares_allies_and_dies_with_its_owner() {
    for change in ["set a side foes", "damage b 200"] {
        lair("0,0,10", 2).run(&format!("{change}; place a 0,0,15; wait 1")).shows("a.effects", "[]");
    }
}

#[test]
fn mucus_trades_lungs_for_gills() {
    let mut sea = lair("0,0,15", 2);
    sea.run("wait 3").shows("a.air", "20");
    sea.run("set a speed.fly 30; place a 0,0,-10; wait 3").shows("a.air", "17");
}

#[test]
fn a_rider_calls_for_its_save_only_on_a_hit() {
    lair("3,0,20", 2).run("next; dice b attack 1; attack b a").rolled(Save, &[]);
    lair("3,0,20", 20).run("next; attack b a").rolled(Save, &["1d20/20"]).shows("a.effects", "[]");
}

#[test]
fn slime_softens_armor_and_drains_fortitude_and_lungs() {
    let mut sea = lair("3,0,20", 2);
    sea.run("next; attack b a; wait 1; attack b a").rolled(Attack, &["1d20+10/9"]).rolled(Save, &["1d20-2/20"]);
    sea.run("place a 3,0,0").shows("a.air", "12");
}

#[test]
fn the_dominated_fight_for_their_master_until_it_wears_off() {
    let mut sea = lair("3,0,20", 2);
    sea.run("next; use b a dominate").rolled(Save, &["1d20/22"]);
    sea.run("place a 1,0,20; next; move a 4,0,20").rolled(Attack, &[]).rolled(Swim, &["1d20+20/10"]);
    sea.run("place a 1,0,20; wait 2").is("a", "dominated");
    sea.run("wait 1").is_not("a", "dominated").run("move a 4,0,20").rolled(Attack, &["1d20+10/10"]);
}

#[test]
fn a_reminder_is_read_out_as_its_owners_turn_begins() {
    let keys = "abilities = [{ name = 'veil', when = 'reminder', note = 'It looks like a rock.' }]";
    dive("", &[("0,0,20", &[FISH, keys])]).run("start").says("It looks like a rock.");
}

#[test]
fn only_reminders_that_need_no_action_are_read_out_for_the_unconscious() {
    let keys = "abilities = [
        { name = 'sneak attack', when = 'reminder', note = '+3d6.' },
        { name = 'regeneration', when = 'reminder', note = '5 hp.' },
    ]";
    let log = dive("", &[("0,0,20", &[FISH, keys])]).run("damage a 105; start").says("Regeneration").log();
    assert!(log.iter().all(|line| !line.contains("Sneak attack")), "{log:?}");
}

#[test]
fn hit_points_follow_the_con_modifier_and_con_zero_is_death() {
    let mut sea = dive("", &[("0,0,20", &[FISH, "level = 5, con = 14"])]);
    sea.run("grant a slime { modifiers = { con = -4 } }")
        .shows("a.hp", "90")
        .run("dispel a slime")
        .shows("a.hp", "100");
    sea.run("grant a blight { modifiers = { con = -14 } }").is("a", "dead");
}

#[test]
fn healing_stops_at_the_hit_points_that_the_changed_con_gives() {
    for (con, healed) in [(4, "110"), (-4, "90")] {
        let mut sea = dive("", &[("0,0,20", &[FISH, "level = 5, con = 14"])]);
        sea.run(&format!("grant a brew {{ modifiers = {{ con = {con} }} }}; damage a 2; heal a 50"));
        sea.shows("a.hp", healed).run("dispel a brew").shows("a.hp", "100");
    }
}

#[test]
fn dexterity_that_is_denied_is_not_lost_a_second_time() {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, "dex = 18, ac = 14"])]);
    sea.run("start; grant b entangled; dice a attack 2; attack a b").rolled(Attack, &["1d20+6/10"]);
}

#[test]
fn an_improvised_spell_refuses_a_misspelt_effect() {
    dive("", &[("0,0,20", &[FISH])]).refuses("cast a a { effect = 'stuned' }", "did you mean `stunned`");
}

#[test]
fn resistance_to_cold_keeps_out_the_cold_of_the_water() {
    dive("water.temperature = 35", &[("0,0,20", &[GILLED, "resist = { cold = 10 }"])])
        .run("wait 30")
        .shows("a.hp", "100");
}

#[test]
fn companions_take_no_opportunity_against_the_secretly_dominated() {
    let mut sea = dive("", &[("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH, ARMED, "side = 'party'"])]);
    sea.run("start; grant b dominated; next; move b 4,0,20").rolled(Attack, &[]);
    sea.run("undo; dice b attack 1; dice a attack 1; attack b a; move b 4,0,20").says("seizes an opening");
}

#[test]
fn the_bestiarys_aboleth_works_on_one_who_has_water_breathing() {
    let aboleth = BESTIARY.iter().find(|sheet| sheet.id == "aboleth").unwrap().keys();
    let keys = aboleth.trim().strip_prefix('{').and_then(|keys| keys.strip_suffix('}')).unwrap();
    let mut sea = dive("", &[("2,0,20", &[GILLED, "swim = 20"]), ("0,0,20", &[keys, "id = 'b'"])]);
    sea.run("dice a save 2; dice b attack 15; start; next; attack b a");
    sea.shows("a.effects", r#"["water-breathing", "mucus", "slimed"]"#);
}

#[test]
fn an_ability_that_is_only_a_note_needs_no_target() {
    let mut sea = dive("", &[("0,0,20", &[FISH, "abilities = [{ name = 'illusion', note = 'Add a decoy.' }]"])]);
    let offer = card(&sea).offers.into_iter().find(|offer| offer.label == "Illusion").unwrap();
    sea.run(&offer.command(&[]).unwrap().to_string()).says("Add a decoy.");
}
