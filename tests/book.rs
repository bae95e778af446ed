//! Where the book's rules differ from the house's.

use fathom::battle::RollKind::{Attack, Check, Damage, Massive, Morale, Save, Swim};

use crate::dive::{ARMED, DIVER, Dive, FISH, FLIER, GILLED, dive};

const BOOK: &str = "rules = 'book'\noverrides = { massive_damage = 'unset', morale = 'unset' }";
const NIMBLE: &str = "ac = 16, touch = 13, flat_footed = 13, dex = 16";
const SPARK: &str = "cast a b { level = 2, attack = 'ray', damage = '7', type = 'electricity' }";

/// Both have had a turn; a's attacks and maneuvers show 15, and its damage dice 7.
fn duel(attacker: &[&str], target: &[&str]) -> Dive {
    let mut sea = dive(
        BOOK,
        &[("0,0,20", &[&[GILLED, ARMED], attacker].concat()), ("1,0,20", &[&[GILLED, NIMBLE], target].concat())],
    );
    sea.run("dice a attack 15; dice a maneuver 15; dice a damage 7; dice b save 2; start; wait 1");
    sea
}

#[test]
fn off_balance_loses_dexterity_without_being_flat_footed() {
    let mut sea = duel(&[], &[]);
    sea.run("grant b prone").is("b", "off-balance").is_not("b", "flat-footed");
    sea.run("attack a b pike").rolled(Attack, &["1d20+8/13"]);
}

#[test]
fn off_balance_worsens_only_piercing_attacks() {
    duel(&[], &[]).run("grant a prone; attack a b pike").rolled(Attack, &["1d20+4/16"]).shows("b.hp", "96");
    duel(&[], &[]).run("grant a prone; attack a b axe").rolled(Attack, &["1d20+4/16"]).shows("b.hp", "96");
    duel(&[], &[]).run("grant a prone; cast a b { attack = 'ray', damage = '7' }").rolled(Attack, &["1d20/13"]);
}

#[test]
fn any_passed_swim_check_restores_balance_at_no_action() {
    let mut sea = duel(&[], &[]);
    sea.run("grant b prone; next").rolled(Swim, &[]).is("b", "off-balance");
    sea.run("dice b swim 10; move b 1,0,35").is_not("b", "off-balance").shows("b.at", "[1,0,35]");
}

#[test]
fn off_balance_without_drift_lasts_a_round() {
    duel(&[], &[])
        .run("dice a swim 1; move a -1,0,20; next")
        .is("a", "off-balance")
        .run("next")
        .is_not("a", "off-balance");
}

#[test]
fn a_trip_allows_a_swim_check_against_its_total() {
    let mut sea = duel(&["cmb = 3"], &[]);
    sea.run("dice b swim 18; trip a b").rolled(Swim, &["1d20/18"]).is_not("b", "off-balance");
    sea.run("undo; dice b swim 17; trip a b").is("b", "off-balance");
}

#[test]
fn buoyancy_moves_at_the_turns_end_and_only_after_a_failure_by_five() {
    for (order, at) in [("dice a swim 6", "[0,0,20]"), ("dice a swim 5", "[0,0,30]"), ("ride a on", "[0,0,30]")] {
        let mut sea = dive(BOOK, &[("0,0,20", &[]), ("5,0,20", &[FISH])]);
        sea.run(order).run("start").shows("a.at", "[0,0,20]").run("next").shows("a.at", at).is("a", "off-balance");
    }
}

#[test]
fn swift_buoyancy_moves_at_once() {
    dive(BOOK, &[("0,0,20", &["load = 'heavy'"])]).run("dice a swim 2; start").shows("a.at", "[0,0,50]");
}

#[test]
fn a_current_pushes_as_the_turn_starts_with_no_check() {
    let place = format!("{BOOK}\ncurrent = [{{ toward = [1, 0, 0], speed = 15 }}]");
    for keys in [DIVER, FISH] {
        dive(&place, &[("0,0,20", &[keys, "swim = 30"])]).run("start").rolled(Swim, &[]).shows("a.at", "[3,0,20]");
    }
}

#[test]
fn freedom_of_movement_swims_at_full_speed() {
    let mut sea = dive(BOOK, &[("0,0,20", &[DIVER, "effects = ['freedom-of-movement']"])]);
    sea.run("start")
        .refuses("move a 13,0,20", "left")
        .run("move a 12,0,20")
        .rolled(Swim, &[])
        .shows("a.at", "[12,0,20]");
}

#[test]
fn drowning_begins_at_zero_hit_points() {
    let mut sea = dive(BOOK, &[("0,0,20", &[DIVER, "air = 0"])]);
    sea.run("dice a breath 2; start").shows("a.hp", "0").is("a", "unconscious");
    sea.run("next").shows("a.hp", "-1").run("next").is("a", "dead");
}

#[test]
fn the_surface_stops_only_fire_and_spells_with_attack_rolls() {
    let mut sea = dive(BOOK, &[("0,0,-10", &[FLIER]), ("3,0,10", &[FISH])]);
    sea.refuses(SPARK, "total cover").refuses("cast a b { damage = '7', type = 'fire' }", "total cover");
    sea.run("cast a b { damage = '7', type = 'force' }").shows("b.hp", "93");
}

#[test]
fn an_area_crosses_the_surface_unless_it_is_fire() {
    for (kind, hp) in [("force", "93"), ("fire", "100")] {
        let mut sea = dive(BOOK, &[("0,0,-10", &[FLIER]), ("8,0,5", &[FISH])]);
        sea.run(&format!("cast a 8,0,-5 {{ area = 'burst', size = 20, damage = '7', type = '{kind}' }}"))
            .shows("b.hp", hp);
    }
}

#[test]
fn lightning_catches_each_target_flat_footed_once_a_fight_with_no_bonus() {
    let mut sea = duel(&[], &[]);
    sea.run(SPARK).rolled(Attack, &["1d20/10"]).run("wait 1").run(SPARK).rolled(Attack, &["1d20/13"]);
    sea.run(&format!("add c -4,0,20 {{ {FISH}, {NIMBLE}, initiative = 1 }}; wait 1"));
    sea.run(&SPARK.replace("a b", "a c")).rolled(Attack, &["1d20/10"]);
}

#[test]
fn a_target_who_identifies_the_lightning_dodges_as_usual() {
    let mut sea = duel(&[], &["skills = { spellcraft = 7 }"]);
    sea.run("dice b check 10").run(SPARK).rolled(Check, &["1d20+7/17"]).rolled(Attack, &["1d20/13"]);
    sea.run("undo; dice b check 9").run(SPARK).rolled(Attack, &["1d20/10"]);
}

#[test]
fn a_sonic_spell_may_double_its_area_instead_of_its_range() {
    let boom =
        "cast a 6,0,20 { range = 30, area = 'burst', size = 10, save = 'fort', dc = 15, damage = '9', type = 'sonic' }";
    let mut sea = duel(&[], &[]);
    sea.run("place b 10,0,20").run(boom).shows("b.hp", "100").run("undo");
    sea.run(&format!("{boom} wide")).rolled(Save, &["1d20/13"]).shows("b.hp", "96");
}

#[test]
fn a_grave_wound_brings_no_penalty_no_save_and_no_fright() {
    let mut sea = duel(&["con = 18"], &[]);
    sea.run("damage a 70").rolled(Massive, &[]).rolled(Morale, &[]).is_not("a", "wounded");
    sea.run("attack a b pike").rolled(Attack, &["1d20+6/16"]).run("damage a 31").is("a", "dying");
}

#[test]
fn a_natural_twenty_or_one_is_a_plain_save_or_failure() {
    for (face, hp) in [(20, "96"), (1, "92")] {
        let mut sea = duel(&[], &[]);
        sea.run(&format!("dice b save {face}; cast a b {{ save = 'ref', half = true, damage = '8' }}"))
            .shows("b.hp", hp);
    }
}

#[test]
fn a_firearms_critical_keeps_its_die() {
    let gun =
        "attacks = [{ name = 'gun', kind = 'firearm', bonus = 20, damage = '1d8', type = 'piercing', range = 20 }]";
    duel(&[gun], &[]).run("dice a attack 20; dice a confirm 15; attack a b").rolled(Damage, &["2d8"]);
}

#[test]
fn the_tables_own_commands_are_refused() {
    for (line, switch) in [
        ("stance a power", "stances"),
        ("hamstring a b", "maneuver_rework"),
        ("hero a act", "hero_points"),
        ("check a memory", "mental_checks"),
        ("truce a b", "social_maneuvers"),
        ("mount a b", "companions"),
        ("treat a b", "treat_wounds"),
        ("expose a poison 15", "tracks"),
    ] {
        duel(&["bab = 1"], &[]).refuses(line, switch);
    }
}

#[test]
fn off_balance_lapses_though_whoever_caused_it_has_left() {
    duel(&[], &[]).run("grant b prone").is("b", "off-balance").run("remove a").is_not("b", "off-balance");
}
