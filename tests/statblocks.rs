//! Reading stat blocks as people paste them. Every creature here is invented.

use fathom::battle::{Armor, AttackKind, Breathes, Buoyancy, DamageType, Library, Score, Sheet, Size, Trigger};
use fathom::files::import::{Reading, read_stat_blocks};
use proptest::prelude::*;

use crate::properties::config;

pub const LURKER: &str = include_str!("fixtures/lurker.txt");

#[track_caller]
fn read(text: &str) -> Reading {
    let mut readings = read_stat_blocks(text).unwrap();
    assert_eq!(readings.len(), 1);
    let reading = readings.remove(0);
    let faults = reading.sheet.faults(&Library::default());
    assert!(faults.is_empty(), "{faults:?}");
    reading
}

/// The lurker with one phrase changed.
#[track_caller]
fn with(old: &str, new: &str) -> Reading {
    assert!(LURKER.contains(old));
    read(&LURKER.replace(old, new))
}

#[track_caller]
fn is_the_lurker(text: &str) {
    assert_eq!(read(text).sheet, read(LURKER).sheet);
}

fn numbers(sheet: &Sheet) -> [i16; 9] {
    [sheet.init, sheet.perception, sheet.ac, sheet.fort, sheet.reflex, sheet.will, sheet.bab, sheet.cmb, sheet.cmd]
}

fn doubts(reading: &Reading, words: &str) -> bool {
    reading.doubts.iter().any(|doubt| doubt.text.contains(words) || doubt.reason.contains(words))
}

#[test]
fn a_whole_block_fills_the_sheet() {
    let sheet = read(LURKER).sheet;
    assert_eq!((sheet.id.as_str(), sheet.kind.as_str(), sheet.size), ("reef-lurker", "magical beast", Size::Large));
    assert_eq!(numbers(&sheet), [-1, 7, 17, 8, 3, -2, 5, 11, 20]);
    assert_eq!((sheet.hp, sheet.level, sheet.touch, sheet.flat_footed), (47, 5, Some(8), Some(16)));
    assert_eq!((sheet.speed.land, sheet.speed.swim, sheet.swim), (10, 50, 14));
    assert_eq!((sheet.senses.darkvision, sheet.senses.low_light, sheet.senses.scent), (90, true, 30));
    assert_eq!(sheet.feats, ["combat-reflexes", "improved-bull-rush", "weapon-focus"]);
    assert_eq!((sheet.skill("escape-artist"), sheet.skill("stealth")), (Some(3), None));
    assert_eq!(sheet.immune, ["acid", "paralyzed", "trip"]);
    assert_eq!((sheet.resist[&DamageType::Cold], sheet.vulnerable[0]), (10, DamageType::Sonic));
    assert_eq!((sheet.caster_level, sheet.concentration), (Some(6), Some(7)));
    assert!(sheet.abilities.iter().all(|ability| ability.when == Trigger::Reminder));
    assert_eq!(sheet.abilities[0].name, "swallow whole");
    assert_eq!(sheet.dr.unwrap().unless, ["cold-iron", "silver"]);
}

#[test]
fn natural_attacks_have_counts_riders_and_reach() {
    let attacks = read(LURKER).sheet.attacks;
    let (bite, tentacle) = (&attacks[0], &attacks[1]);
    assert_eq!((bite.bonus, bite.threat, bite.kind), (9, 19, AttackKind::Natural));
    assert_eq!(bite.damage.to_string(), "2d6+5");
    assert!(bite.is("grab"));
    assert_eq!(bite.riders[0].damage_type, Some(DamageType::Acid));
    assert_eq!((tentacle.name.as_str(), tentacle.count, tentacle.reach), ("tentacle", 2, Some(15)));
}

#[test]
fn a_bonus_to_grapple_is_understood_where_a_grab_accounts_for_it() {
    let usual = with("CMB +11", "CMB +11 (+15 grapple)");
    assert!(usual.sheet.cmb == 11 && !doubts(&usual, "grapple"));
    assert!(doubts(&with("CMB +11", "CMB +11 (+17 grapple)"), "+17 grapple"));
}

#[test]
fn weapons_have_enhancements_and_ranges() {
    let sheet = read(
        "Diver CR 3\nAC 16 (+6 armor)\nhp 30\nMelee +2 spear +9/+4 (1d8+6/×3) or silver dagger +6 (1d4+3)\n\
         Ranged spear +5 (1d8+3/×3), composite longbow (+3 Str) +5 (1d8+3)\nGear breastplate, rope",
    )
    .sheet;
    let names: Vec<&str> = sheet.attacks.iter().map(|attack| attack.name.as_str()).collect();
    assert_eq!(names, ["spear", "silver dagger", "thrown spear", "composite longbow"]);
    let spear = &sheet.attacks[0];
    assert_eq!((spear.enhancement, spear.bonus, spear.multiplier, spear.hands), (2, 9, 3, 2));
    assert!(sheet.attacks[1].is("silver"));
    assert_eq!((sheet.attacks[2].range, sheet.attacks[3].range, sheet.armor), (Some(20), Some(110), Armor::Medium));
}

#[test]
fn ability_damage_takes_no_hit_points() {
    let reading = with("2 tentacles +4 (1d4+2)", "chill touch +4 (1d6 Wisdom drain)");
    assert_eq!(reading.sheet.attacks[1].damage.to_string(), "0");
    assert!(doubts(&reading, "Wisdom drain"));
}

#[test]
fn encodings_and_blank_lines_change_nothing() {
    is_the_lurker(&format!("\u{feff}{}", LURKER.replace('\n', "\r\n\r\n")));
    is_the_lurker(&LURKER.replace('\n', "\r").replace(' ', "\u{a0}").replace('-', "–"));
}

#[test]
fn markup_changes_nothing() {
    let bold = LURKER.replace("AC 17", "**AC** 17").replace("Base Atk", "**Base**  **Atk**");
    is_the_lurker(
        &bold.replace("(aquatic)", "( [aquatic](types#_aquatic))").replace("OFFENSE", "----\n## Offense\n----"),
    );
}

#[test]
fn a_title_flavour_and_a_glued_rating_change_nothing() {
    is_the_lurker(&format!("Lurkers\nA small animal, it seems, until it moves.\n{}", LURKER.replace(" CR", "CR")));
    is_the_lurker(&LURKER.replace(" CR", "\nCR"));
}

#[test]
fn lines_may_wrap_anywhere_or_nowhere() {
    let wrapped = LURKER.replace("Will -2", "Will\n-2").replace("AC 14", "\nAC 14").replace("darkv", "dark-\nv");
    is_the_lurker(&wrapped.replace("flat-", "flat-\n").replace("B, Improved Bull ", "B\nImproved Bull\n"));
    is_the_lurker(&LURKER.replace('\n', " "));
    assert_eq!(with("DR 5", "Defensive Abilities channel\nresistance +2; DR 5").sheet.resist.len(), 2);
}

#[test]
fn letter_case_and_short_labels_keep_the_numbers() {
    let short = LURKER.replace("Speed", "Spd:").replace("Base Atk", "BAB");
    for text in [LURKER.to_lowercase(), LURKER.to_uppercase(), short] {
        let sheet = read(&text).sheet;
        assert_eq!((numbers(&sheet), sheet.hp, sheet.speed.swim), (numbers(&read(LURKER).sheet), 47, 50));
    }
}

#[test]
fn the_numbers_in_tactics_are_not_the_creatures() {
    let tactics =
        "TACTICS\nBase Statistics When calm, it has\nInit +3;\nAC 19, touch 10\nhp 37;\nStr 17, Con 14; CMB +9\n";
    is_the_lurker(&LURKER.replace("STATISTICS\n", &format!("{tactics}STATISTICS\n")));
    is_the_lurker(&LURKER.replace("STATISTICS\n", tactics));
}

#[test]
fn the_first_of_two_numbers_stands_and_the_other_is_a_doubt() {
    let armored = with("10 ft., swim 50 ft.", "30 ft. (20 ft. in armor), fly 60 ft. (good), jet 200 ft.");
    assert_eq!((armored.sheet.speed.land, armored.sheet.speed.fly), (30, 60));
    assert!(armored.doubts.iter().any(|doubt| (doubt.line, doubt.text.as_str()) == (12, "20 ft. in armor")));
    let raging = with("Str 21", "Str 21 (25)");
    assert!(raging.sheet.str == Score(Some(21)) && doubts(&raging, "(25)"));
    assert_eq!(with("hp 47 (5d10+20)", "hp 47 each (3d10+4d8+9); fast healing 2").sheet.level, 7);
    assert_eq!(with("CR 4", "CR 4/MR 1").sheet.name, "Reef Lurker");
    assert_eq!(with("Init -1", "Init +9M/-11").sheet.init, 9);
    assert_eq!(with("10 ft., swim", "swim").sheet.speed.land, 0);
}

#[test]
fn breathing_and_buoyancy_are_inferred_aloud() {
    let breathes = |old: &str, new: &str| with(old, new).sheet.breathes();
    assert!(doubts(&read(LURKER), "only water"));
    assert_eq!(breathes("silt cloud", "amphibious"), Breathes::Both);
    assert_eq!(breathes("silt cloud", "hold breath"), Breathes::Air);
    assert_eq!(breathes("Con 18", "Con —"), Breathes::None);
    assert_eq!(breathes("(aquatic)", "(elemental, water)"), Breathes::None);
    let porpoise = with(" (aquatic)", "");
    assert_eq!((porpoise.sheet.breathes(), porpoise.sheet.buoyancy), (Breathes::Air, Some(Buoyancy::Neutral)));
    assert!(doubts(&porpoise, "buoyancy"));
}

#[test]
fn a_swarm_has_no_maneuvers_or_attack_roll() {
    let swarm =
        read("Krill CR 1\nN Fine vermin (swarm)\nAC 18\nhp 9\nMelee swarm (1d6 plus distraction)\nCMB —; CMD —");
    assert!(swarm.sheet.is_immune_to("grapple") && swarm.sheet.attacks[0].is("distraction"));
    assert!(doubts(&swarm, "CMD -") && doubts(&swarm, "no attack bonus"));
}

#[test]
fn what_is_missing_is_a_doubt_and_prose_is_not() {
    let scrap = read("Old Snapper\nAC 14\nhp 12");
    assert_eq!(scrap.sheet.name, "Old Snapper");
    assert!(["no Fort", "no Speed", "no size", "no CR"].iter().all(|words| doubts(&scrap, words)));
    assert!(!doubts(&read(LURKER), "reefs") && !doubts(&read(LURKER), "not understood"));
}

#[test]
fn several_blocks_get_their_own_ids() {
    let readings = read_stat_blocks(&format!("{LURKER}Giant Lurker (CR 6)\nIt is only a rumour.\n{LURKER}")).unwrap();
    let ids: Vec<&str> = readings.iter().map(|reading| reading.sheet.id.as_str()).collect();
    assert_eq!(ids, ["reef-lurker", "reef-lurker2"]);
}

#[test]
fn a_refusal_names_its_cause() {
    assert!(read_stat_blocks("Buy rope and lamp oil.").unwrap_err().contains("no stat block"));
    assert!(read_stat_blocks(&LURKER.repeat(201)).unwrap_err().contains("limit of 200"));
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn a_damaged_block_is_refused_or_playable(
        at in 0..LURKER.len(),
        cut in 0..40_usize,
        junk in "[-+()/,; \n0-9dxé—İ\"]{0,12}|9{3,24}|\\PC{0,100}",
    ) {
        let text = format!("{}{junk}{}", &LURKER[..at], &LURKER[(at + cut).min(LURKER.len())..]);
        for reading in read_stat_blocks(&text).unwrap_or_default() {
            prop_assert!(reading.sheet.faults(&Library::default()).is_empty());
        }
    }
}

#[test]
fn a_natural_attack_that_is_only_the_alternative_to_a_weapon_is_weaponless() {
    let melee = "Melee trident +4 (1d8+3), bite -1 (1d4+1) or 2 claws +4 (1d4+2), bite +4 (1d4+2)";
    let attacks = read(&format!("Raider CR 2\nAC 16\nhp 15\n{melee}")).sheet.attacks;
    let weaponless: Vec<_> = attacks.iter().map(|attack| (attack.name.as_str(), attack.is("weaponless"))).collect();
    assert_eq!(weaponless, [("trident", false), ("bite", false), ("claw", true)]);
}
