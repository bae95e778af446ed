//! Changing the rules in play, and what every game has in common.

use fathom::battle::{RuleSetName, Rules, Sheet};
use fathom::files::{library, usual_rules};
use fathom::rules::sets;
use fathom::view::{Aim, rule_rows};
use strum::VariantArray;

use crate::dive::{ARMED, DIVER, FISH, dive};

#[test]
fn a_rule_changes_at_once_and_undoes() {
    let mut sea = dive("", &[("0,0,20", &[DIVER])]);
    sea.run("rule air-per-con 3").shows("a.air", "30").run("rule air_per_con default").shows("a.air", "20");
    sea.run("undo").shows("a.air", "30");
    sea.run("damage a 60").is("a", "wounded").run("rule wounds off").is_not("a", "wounded");
    sea.refuses("rule air_per_cn 3", "did you mean `air_per_con`").refuses("rule round_seconds 0", "from 1 to");
    let row = rule_rows(sea.game.battle()).into_iter().find(|row| row.key == "air_per_con").unwrap();
    assert_eq!((row.value.as_integer(), row.usual.as_integer()), (Some(3), Some(2)));
    assert_eq!(sea.game.scene().0.rules.numbers.air_per_con, 3);
}

#[test]
fn the_game_changes_only_between_fights() {
    let mut sea = dive("", &[("0,0,20", &[DIVER])]);
    sea.run("start").refuses("rules classic", "between fights").run("end; rules classic");
    sea.shows("a.air", "10").shows("a.hero_points", "0").run("rules segments").shows("a.air", "4");
    sea.refuses("set a weapons tridant", "did you mean `trident`");
}

#[test]
fn every_key_is_explained_for_some_game() {
    let explained: Vec<_> = RuleSetName::VARIANTS.iter().flat_map(|&name| sets::explained(name)).collect();
    for (key, _) in toml::Table::try_from(&*sets::usual(RuleSetName::House)).unwrap() {
        assert!(explained.iter().any(|(known, line)| *known == key && line.ends_with('.')), "{key}");
    }
    for &name in RuleSetName::VARIANTS {
        assert_eq!(sets::usual(name), usual_rules(name).numbers);
    }
}

#[test]
fn numbers_that_an_older_recording_lacks_are_the_houses() {
    let rules = usual_rules(RuleSetName::House);
    let mut stored = serde_json::to_value(&rules).unwrap();
    stored["numbers"].as_object_mut().unwrap().retain(|key, _| !["surges", "weapons"].contains(&key.as_str()));
    assert_eq!(serde_json::from_str::<Rules>(&stored.to_string()).unwrap(), rules);
}

#[test]
fn each_games_creatures_can_be_played() {
    for &name in RuleSetName::VARIANTS {
        let rules = usual_rules(name);
        let is_sound =
            |sheet: &Sheet| sheet.faults(&rules.library).is_empty() && sheet.weapon_fault(&rules.numbers).is_none();
        assert!(library::made_for(name).iter().all(is_sound), "{name}");
    }
}

#[test]
fn no_game_offers_what_it_does_not_use() {
    for name in ["three-action", "segments", "classic"] {
        let creatures: [(&str, &[&str]); 2] = [("0,0,20", &[ARMED, "weapons = ['spear']"]), ("1,0,20", &[FISH])];
        let mut sea = dive(&format!("rules = '{name}'"), &creatures);
        let game = &sea.run("start").game;
        for offer in game.card(game.gm_view().board.tokens[0].id).unwrap().offers {
            let gaps = match offer.aim {
                Aim::Nothing => Vec::new(),
                Aim::Creature | Aim::Anywhere => vec!["b".to_owned()],
                Aim::Destination => vec!["-1,0,20".to_owned()],
                Aim::CreatureThenCell => continue,
            };
            let refusal = game.preview(&offer.command(&gaps).unwrap()).err();
            assert!(refusal.is_none_or(|refusal| !refusal.reason.contains("do not use")), "{name}: {}", offer.line);
        }
    }
}

#[test]
fn a_rule_set_in_a_file_carries_its_game_and_changes_to_another_scene() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("our table.toml");
    let mut ours = dive("", &[("0,0,20", &[DIVER])]);
    ours.run("rules book; rule air_per_con 3; rule long_swim_damage 2d4");
    fathom::files::save_rule_set(ours.game.battle().rules(), &path).unwrap();
    for earlier in ["rule calm_dc 5", "rules book; rule calm_dc 5"] {
        let mut theirs = dive("", &[("0,0,20", &[DIVER])]);
        theirs.run(earlier);
        for command in fathom::files::adopting_rule_set(theirs.game.battle().rules(), &path).unwrap() {
            theirs.run(&command.to_string());
        }
        assert_eq!(theirs.game.battle().rules(), ours.game.battle().rules());
    }
}
