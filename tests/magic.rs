//! Casting in the water, the fate of each kind of spell, areas, and breath of life.

use fathom::battle::RollKind::{Attack, Breath, CasterLevel, Concentration, Damage, Hazard, Miss, Save};

use crate::dive::{ARMED, DIVER, Dive, FISH, FLIER, GILLED, command, dive};

/// Its saves are DC 13 plus the spell's level.
const MAGE: &str = "caster_level = 5, int = 16, concentration = 8, bab = 2";
const NIMBLE: &str = "ac = 16, touch = 13, flat_footed = 13, dex = 16";
const DART: &str = "{ name = 'dart', level = 2, damage = '7' }";

/// Everyone has had a turn and rolls 2 to save. a casts, passes every check, and its damage dice show 3.
fn scene(place: &str, at: &str, caster: &[&str], others: &[(&str, &[&str])]) -> Dive {
    let caster = [&[MAGE], caster].concat();
    let mut sea = dive(place, &[&[(at, caster.as_slice())], others].concat());
    for other in ('b'..).take(others.len()) {
        sea.run(&format!("dice {other} save 2"));
    }
    sea.run("dice a concentration 19; dice a caster-level 19; dice a attack 15; dice a damage 3; dice a save 2");
    sea.run("start; wait 1");
    sea
}

/// b is 25 ft from a, and both are 50 ft down.
fn duel(caster: &[&str], target: &[&str]) -> Dive {
    scene("", "0,0,50", caster, &[("5,0,50", &[&[FISH], target].concat())])
}

/// Which of these cells an area catches, from a caster at 0,0,50.
#[track_caller]
fn catches(place: &str, aim: &str, shape: &str, cells: &[(&str, bool)]) {
    for &(cell, is_caught) in cells {
        let mut sea = scene(place, "0,0,50", &[GILLED], &[(cell, &[FISH])]);
        sea.run(&format!("cast a {aim} {{ {shape}, damage = '7' }}"));
        assert_eq!(sea.ask("show")["creatures"]["b"]["hp"], if is_caught { 93 } else { 100 }, "at {cell}");
    }
}

#[test]
fn a_held_breath_calls_for_concentration_at_15_plus_the_level() {
    let mut sea = duel(&[DIVER], &[]);
    sea.run(&format!("dice a concentration 9; cast a b {DART}")).rolled(Concentration, &["1d20+8/17"]);
    sea.shows("b.hp", "93").run(&format!("undo; dice a concentration 8; cast a b {DART}")).shows("b.hp", "100");
}

#[test]
fn a_caster_who_can_breathe_neither_concentrates_nor_spends_air() {
    duel(&[GILLED], &[]).run(&format!("cast a b {DART}")).rolled(Concentration, &[]).shows("a.air", "20");
}

#[test]
fn a_natural_one_or_twenty_means_nothing_to_concentration() {
    for (bonus, face, hp) in [(16, 1, "93"), (-4, 20, "100")] {
        let mut sea = duel(&[DIVER, &format!("concentration = {bonus}")], &[]);
        sea.run(&format!("dice a concentration {face}; cast a b {DART}")).shows("b.hp", hp);
    }
}

#[test]
fn a_spoken_spell_costs_five_rounds_of_air_in_all_even_if_it_is_lost() {
    for face in [19, 1] {
        let mut sea = duel(&[DIVER], &[]);
        sea.run(&format!("set a air 15; dice a concentration {face}; cast a b {DART}; next")).shows("a.air", "10");
    }
}

#[test]
fn a_silent_or_swift_spell_costs_one_round_of_air_and_still_needs_concentration() {
    for keys in ["verbal = false", "time = 'swift'", "time = 'immediate'"] {
        let mut sea = duel(&[DIVER], &[]);
        sea.run(&format!("set a air 15; cast a b {{ level = 1, damage = '7', {keys} }}"));
        sea.rolled(Concentration, &["1d20+8/16"]).shows("a.air", "14");
    }
}

#[test]
fn the_air_for_the_words_is_tested_before_any_is_spent() {
    let mut sea = duel(&[DIVER], &[]);
    sea.run("set a air 2").refuses(&format!("cast a b {DART}"), "needs 3 rounds of air").shows("a.air", "2");
    sea.run(&format!("set a air 3; cast a b {DART}")).shows("b.hp", "93").shows("a.air", "0");
}

#[test]
fn a_breath_weapon_needs_five_rounds_of_air_and_no_concentration() {
    let mut sea = duel(&[DIVER, "abilities = [{ name = 'spray', breath = true, damage = '7' }]"], &[]);
    sea.run("set a air 4").refuses("use a b spray", "needs 5 rounds of air");
    sea.run("set a air 15; use a b spray").rolled(Concentration, &[]).shows("a.air", "9").shows("b.hp", "93");
}

#[test]
fn casting_beside_a_foe_provokes_and_the_wound_tests_concentration() {
    let mut sea = scene("", "0,0,50", &[GILLED], &[("1,0,50", &[FISH, ARMED])]);
    sea.run(&format!("dice b attack 15; dice b damage 4; cast a b {DART}"));
    sea.shows("a.hp", "94").rolled(Concentration, &["1d20+8/18"]);
}

#[test]
fn casting_defensively_provokes_nothing_at_15_plus_twice_the_level() {
    let mut sea = scene("", "0,0,50", &[GILLED], &[("1,0,50", &[FISH, ARMED])]);
    sea.run(&format!("cast a b {DART} defensively")).rolled(Attack, &[]).rolled(Concentration, &["1d20+8/19"]);
}

#[test]
fn a_threatened_caster_is_asked_whether_to_cast_defensively() {
    let mut sea = scene("", "0,0,50", &[GILLED], &[("1,0,50", &[FISH, ARMED])]);
    let asked = sea.run(&format!("ask on; cast a b {DART}")).game.form().unwrap().prompts[0].text.clone();
    assert!(asked.ends_with("Concentration +8 against 19: 50%."), "{asked}");
    sea.run("answer yes").rolled(Attack, &[]).rolled(Concentration, &["1d20+8/19"]);
    duel(&[GILLED], &[ARMED]).run(&format!("ask on; cast a b {DART}")).shows("b.hp", "93");
}

#[test]
fn a_healing_burst_is_one_roll_and_warns_of_the_foes_in_it() {
    let channel = "abilities = [{ name = 'channel', range = 0, area = 'burst', size = 30, heals = '3d6' }]";
    let mut sea = duel(&[GILLED, channel], &[]);
    assert_eq!(sea.game.preview(&command("use a a channel")).unwrap().warnings, ["Also heals b"]);
    sea.run("damage a 20; damage b 20; use a a channel").rolled(Damage, &["3d6"]);
    sea.shows("a.hp", "89").shows("b.hp", "89");
}

#[test]
fn a_spell_reaches_only_its_range_and_depth_counts() {
    let mut sea = duel(&[GILLED], &[]);
    sea.run("place b 5,0,70").refuses("cast a b scorching ray", "35 ft away");
    sea.run("place b 5,0,65; cast a b scorching ray").shows("b.hp", "88");
}

#[test]
fn conjured_acid_is_diluted_and_evoked_acid_is_not() {
    duel(&[GILLED], &[]).run("cast a b acid arrow").rolled(Attack, &[]).shows("b.hp", "100");
    duel(&[GILLED], &[]).run("cast a b { damage = '7', type = 'acid' }").shows("b.hp", "93");
    scene("", "0,0,-10", &[FLIER], &[("5,0,-10", &[FLIER])]).run("cast a b acid arrow").shows("b.hp", "94");
}

#[test]
fn clouds_wind_and_weather_fail_under_water() {
    for spell in ["fog cloud", "gust of wind", "sleet storm", "ice storm"] {
        let mut sea = duel(&[GILLED], &[]);
        sea.run(&format!("cast a b {spell}")).shows("b.hp", "100").says("cannot take shape");
        sea.refuses(&format!("clear {spell}"), "no area");
    }
}

#[test]
fn fog_in_the_air_conceals() {
    let mut sky = scene("", "0,0,-10", &[FLIER], &[("5,0,-10", &[FLIER])]);
    sky.run("cast a b fog cloud; wait 1; cast a b acid arrow").rolled(Miss, &["1d100/21"]);
}

#[test]
fn an_evoked_cloud_works_for_one_round() {
    let cloud = "name = 'squall', nature = 'evoked-cloud', area = 'burst', size = 5, lasts = true, duration = 10";
    let mut sea = duel(&[GILLED], &[]);
    sea.run(&format!("cast a b {{ {cloud}, damage = '7' }}")).shows("b.hp", "93");
    sea.run("wait 1").refuses("clear squall", "no area");
}

#[test]
fn cold_is_half_piercing_and_the_odd_point_stays_cold() {
    for (immunity, hp) in [("fire", "85"), ("cold", "93"), ("piercing", "92")] {
        duel(&[GILLED], &[&format!("immune = ['{immunity}']")]).run("cast a b cone of cold").shows("b.hp", hp);
    }
}

#[test]
fn conjured_ice_stays_wholly_cold() {
    let mut sea = duel(&[GILLED], &["immune = ['cold']"]);
    sea.run("cast a b { damage = '8', type = 'cold', nature = 'conjured' }").shows("b.hp", "100");
}

const SPARK: &str = "cast a b { attack = 'ray', damage = '7', type = 'electricity' }";

#[test]
fn a_casters_first_ray_of_lightning_in_a_fight_comes_unseen() {
    let mut sea = duel(&[GILLED], &[NIMBLE]);
    sea.run(SPARK).rolled(Attack, &["1d20+4/10"]).run("wait 1").run(SPARK).rolled(Attack, &["1d20+2/13"]);
    sea.run("end; start; wait 1").run(SPARK).rolled(Attack, &["1d20+4/10"]);
}

#[test]
fn lightning_surprises_nobody_by_touch_in_air_or_against_blindsight() {
    duel(&[GILLED], &[NIMBLE, "feats = ['blindsight']"]).run(SPARK).rolled(Attack, &["1d20+2/13"]);
    scene("", "0,0,-10", &[FLIER], &[("5,0,-10", &[FLIER, NIMBLE])]).run(SPARK).rolled(Attack, &["1d20+2/13"]);
    let grasp = SPARK.replace("ray", "touch");
    duel(&[GILLED], &[NIMBLE]).run("place b 1,0,50").run(&grasp).rolled(Attack, &["1d20+2/13"]);
}

#[test]
fn fire_becomes_steam_on_a_caster_level_check_of_20_plus_the_level() {
    let mut sea = duel(&[GILLED], &[]);
    sea.run("dice a caster-level 18; cast a b fireball").rolled(CasterLevel, &["1d20+5/23"]).shows("b.hp", "85");
    sea.run("undo; dice a caster-level 17; cast a b fireball").shows("b.hp", "100");
}

#[test]
fn fire_that_is_lost_to_concentration_rolls_no_caster_level_check() {
    duel(&[DIVER], &[]).run("dice a concentration 2; cast a b fireball").rolled(CasterLevel, &[]).shows("b.hp", "100");
}

#[test]
fn conjured_fire_needs_the_same_check() {
    let line = "dice a caster-level 2; cast a b { damage = '7', type = 'fire', nature = 'conjured' }";
    duel(&[GILLED], &[]).run(line).shows("b.hp", "100");
}

#[test]
fn steam_sets_nothing_alight() {
    let mut sea = duel(&[GILLED], &[]);
    sea.run("cast a b { damage = '7', type = 'fire', effect = 'burning' }")
        .shows("b.hp", "93")
        .shows("b.effects", "[]");
}

#[test]
fn steam_needs_no_check_and_fire_that_is_no_spell_gets_none() {
    let keys = "abilities = [{ name = 'flame', damage = '7', type = 'fire' }]";
    for (line, hp) in [
        ("cast a b { damage = '7', type = 'fire', nature = 'steam' }", "93"),
        ("cast a b { damage = '7', type = 'fire', nature = 'mundane' }", "100"),
        ("use a b flame", "100"),
    ] {
        duel(&[GILLED, keys], &[]).run(line).rolled(CasterLevel, &[]).shows("b.hp", hp);
    }
}

#[test]
fn wounds_take_two_from_the_caster_level() {
    let mut sea = duel(&[GILLED], &[]);
    sea.run("damage a 50; dice a caster-level 20; cast a b fireball").rolled(CasterLevel, &["1d20+3/23"]);
    sea.rolled(Damage, &["3d6"]);
}

#[test]
fn invisibility_half_works_in_water_and_the_bubble_half_works_in_air() {
    for (effect, depth, roll) in [
        ("invisibility", 50, "1d100/21"),
        ("invisibility-bubble", 50, "1d100/51"),
        ("invisibility", -10, "1d100/51"),
        ("invisibility-bubble", -10, "1d100/21"),
    ] {
        let mut sea =
            scene("", &format!("0,0,{depth}"), &[GILLED, FLIER], &[(&format!("5,0,{depth}"), &[GILLED, FLIER])]);
        sea.run(&format!("grant b {effect}; cast a b scorching ray")).rolled(Miss, &[roll]);
    }
}

#[test]
fn any_hostile_spell_ends_its_casters_invisibility() {
    for spell in ["scorching ray", DART, "{ save = 'will', effect = 'dazed' }"] {
        duel(&[GILLED], &[])
            .run(&format!("grant a invisibility; cast a b {spell}"))
            .shows("a.effects", r#"["water-breathing"]"#);
    }
}

#[test]
fn a_sonic_spell_may_go_twice_as_far_for_half_the_damage_and_two_off_the_dc() {
    duel(&[GILLED], &[]).run("cast a b shout").rolled(Save, &["1d20/17"]).shows("b.hp", "85");
    let mut sea = duel(&[GILLED], &[]);
    sea.run("place b 12,0,50; cast a b shout").shows("b.hp", "100");
    sea.run("undo; cast a b shout far").rolled(Save, &["1d20/15"]).shows("b.hp", "93");
}

#[test]
fn only_sound_goes_far_and_none_goes_wide() {
    duel(&[GILLED], &[]).refuses("cast a b fireball far", "sonic").refuses("cast a b shout wide", "range");
}

#[test]
fn the_surface_stops_every_spell_both_ways() {
    let line = format!("cast a b {DART}");
    scene("", "0,0,-10", &[FLIER], &[("3,0,10", &[FISH])]).refuses(&line, "total cover");
    scene("", "0,0,10", &[GILLED], &[("3,0,-10", &[FLIER])]).refuses(&line, "total cover");
    scene("", "0,0,0", &[GILLED], &[("3,0,10", &[FISH])]).run(&line).shows("b.hp", "93");
}

#[test]
fn an_area_fills_one_side_of_the_surface() {
    for (caster, aim, above, below) in [("0,0,5", "8,0,5", "100", "85"), ("0,0,-5", "8,0,-5", "85", "100")] {
        let mut sea = scene("", caster, &[GILLED, FLIER], &[("8,0,-5", &[FLIER]), ("8,0,5", &[FISH])]);
        sea.run(&format!("cast a {aim} fireball")).shows("b.hp", above).shows("c.hp", below);
    }
}

#[test]
fn a_burst_is_a_ball() {
    let cells = [("12,0,50", true), ("13,0,50", false), ("8,0,70", true), ("8,0,25", false)];
    catches("", "8,0,50", "area = 'burst', size = 20", &cells);
    catches("", "8,0,50", "area = 'burst', size = 20", &[("11,0,65", true), ("12,0,60", false)]);
}

#[test]
fn a_cone_spreads_thirty_degrees_from_any_aim() {
    let cells = [("0,0,80", true), ("0,0,85", false), ("2,0,70", true), ("2,0,65", false), ("0,0,45", false)];
    catches("", "0,0,60", "area = 'cone', size = 30", &cells);
}

#[test]
fn the_angle_of_a_cone_is_a_setting() {
    let cells = [("2,0,65", true), ("3,0,60", false)];
    catches("overrides.cone_degrees = 90", "0,0,60", "area = 'cone', size = 30", &cells);
}

#[test]
fn a_line_slants_past_its_aim_to_its_full_length() {
    let cells = [("1,0,55", true), ("4,0,70", true), ("5,0,75", false), ("3,0,50", false)];
    catches("", "2,0,60", "area = 'line', size = 30", &cells);
}

#[test]
fn a_cylinder_keeps_its_radius_for_its_whole_height() {
    let cells = [("10,0,40", true), ("10,0,60", true), ("11,0,50", false), ("8,0,35", false), ("8,0,65", false)];
    catches("", "8,0,50", "area = 'cylinder', size = 10, height = 25", &cells);
}

#[test]
fn rock_shields_from_an_area() {
    let shelf = "terrain = [{ hexes = [[8, 0]], solid = [55, 55] }]";
    catches(shelf, "8,0,50", "area = 'burst', size = 20", &[("8,0,60", false), ("8,0,40", true)]);
}

#[test]
fn a_burst_catches_its_caster_and_a_cone_does_not() {
    duel(&[GILLED], &[]).run("cast a 2,0,50 fireball").shows("a.hp", "85");
    duel(&[GILLED], &[]).run("cast a 2,0,50 cone of cold").shows("a.hp", "100").shows("b.hp", "85");
}

#[test]
fn an_area_rolls_its_damage_once_and_each_creature_saves_for_half() {
    let mut sea = scene("", "0,0,50", &[GILLED], &[("8,0,50", &[FISH, "ref = 4"]), ("8,0,45", &[FISH])]);
    sea.run("dice b save 12; dice c save 15; cast a 9,0,50 fireball").rolled(Damage, &["5d6"]);
    sea.rolled(Save, &["1d20+4/16", "1d20/16"]).shows("b.hp", "93").shows("c.hp", "85");
}

#[test]
fn a_natural_twenty_saves_from_everything_and_a_natural_one_doubles_it() {
    duel(&[GILLED], &[]).run("dice b save 20; cast a b fireball").shows("b.hp", "100");
    let mut sea = duel(&[GILLED], &["fort = 30"]);
    sea.run("dice b save 1; cast a b shout").shows("b.hp", "70");
    sea.run("wait 13").is("b", "deafened").run("wait 1").is_not("b", "deafened");
}

#[test]
fn evasion_turns_a_reflex_save_for_half_into_none() {
    duel(&[GILLED], &["feats = ['evasion']"]).run("dice b save 19; cast a b fireball").shows("b.hp", "100");
    duel(&[GILLED], &["feats = ['evasion']"]).run("dice b save 19; cast a b shout").shows("b.hp", "93");
}

#[test]
fn damage_dice_grow_with_the_caster_up_to_the_spells_limit() {
    duel(&[GILLED, "caster_level = 13"], &[]).run("cast a b lightning bolt").rolled(Damage, &["10d6"]);
}

#[test]
fn a_lasting_area_works_on_whoever_starts_a_turn_in_it_until_it_ends() {
    let mut sea = duel(&[GILLED], &[]);
    sea.run("cast a 9,0,50 { area = 'burst', size = 5, lasts = true, duration = 2, damage = '7' }");
    sea.run("place b 9,0,50").shows("b.hp", "100").run("next").shows("b.hp", "93").run("wait 5").shows("b.hp", "86");
}

#[test]
fn a_vent_scalds_until_the_gm_clears_it() {
    let place = "area = [{ name = 'vent', hexes = [[0, 0]], power = { name = 'heat', damage = '2d6' } }]";
    let mut sea = dive(place, &[("0,0,50", &[FISH])]);
    sea.run("dice a hazard 4; start").rolled(Hazard, &["2d6"]).shows("a.hp", "92");
    sea.run("clear vent; next").shows("a.hp", "92");
}

#[test]
fn an_improvised_spell_sets_its_own_save_and_effect() {
    let hex = "cast a b { save = 'will', dc = 18, damage = '2d4', effect = 'dazed', duration = 1 }";
    let mut sea = duel(&[GILLED], &["will = 3"]);
    sea.run(hex).rolled(Save, &["1d20+3/18"]).shows("b.hp", "94").is("b", "dazed");
    sea.run("undo; dice b save 15").run(hex).shows("b.hp", "100").is_not("b", "dazed");
}

#[test]
fn a_spell_that_makes_no_sense_is_refused() {
    let mut sea = duel(&[GILLED], &[]);
    sea.refuses("cast a b { area = 'burst' }", "size").refuses("cast a b firebal", "fireball");
    sea.refuses("cast a 3,0,50 scorching ray", "needs a creature").refuses("cast a a lightning bolt", "direction");
}

#[test]
fn each_casting_spends_a_use_even_if_it_is_lost() {
    let mut sea = duel(&[DIVER, "spells = [{ name = 'lightning bolt', uses = 2 }]"], &[]);
    sea.run("cast a b lightning bolt; wait 1; dice a concentration 1; cast a b lightning bolt; wait 1");
    sea.shows("b.hp", "85").refuses("cast a b lightning bolt", "0 uses");
}

#[test]
fn a_cure_adds_the_caster_level_up_to_its_limit() {
    duel(&[GILLED, "caster_level = 9"], &[]).run("damage a 20; cast a a cure light wounds").shows("a.hp", "88");
}

/// b fails its first Con check, and a's turn comes after `turns` of b's. Breath of life heals 20.
fn drowning(turns: u32) -> Dive {
    let mut sea = scene("", "0,0,50", &[GILLED], &[("1,0,50", &[DIVER, "hp = 16"])]);
    sea.run(&format!("set b air 0; dice b breath 2; wait {turns}; dice b breath 19"));
    sea
}

#[test]
fn breath_of_life_wakes_the_drowning_to_a_con_check_one_harder() {
    let mut sea = drowning(2);
    sea.shows("b.hp", "-1").run("cast a b breath of life").rolled(Breath, &["1d20/11"]);
    sea.shows("b.hp", "16").shows("b.air", "0").is_not("b", "unconscious");
}

#[test]
fn the_drowned_are_revived_from_the_hit_points_at_which_they_would_die() {
    let mut sea = drowning(3);
    sea.is("b", "dead").run("cast a b breath of life").shows("b.hp", "10").rolled(Breath, &["1d20/11"]);
    sea.is_not("b", "dead").is_not("b", "drowning");
}

#[test]
fn one_revived_who_fails_the_check_starts_to_drown_afresh() {
    let mut sea = drowning(3);
    sea.run("dice b breath 2; cast a b breath of life").is("b", "drowning").shows("b.hp", "10");
    sea.run("wait 1").shows("b.hp", "-1").run("wait 1").is("b", "dead");
}

#[test]
fn one_revived_but_not_woken_loses_a_point_and_drowns_on_its_turn() {
    let mut sea = drowning(3);
    sea.run("cast a b { heals = '4', revives = true }").shows("b.hp", "-7").is_not("b", "dead");
    sea.run("next").is("b", "dead");
}

#[test]
fn revival_fails_if_it_is_late_too_weak_or_only_a_cure() {
    drowning(5).run("cast a b breath of life").is("b", "dead");
    drowning(3).run("cast a b cure light wounds").is("b", "dead");
    duel(&[GILLED], &[]).run("place b 1,0,50; damage b 130; cast a b breath of life").is("b", "dead");
    duel(&[GILLED], &[])
        .run("place b 1,0,50; damage b 129; cast a b breath of life")
        .is_not("b", "dead")
        .shows("b.hp", "-9");
}
