//! Changing the rules in play: one number or switch, or the whole game.

use std::sync::Arc;

use super::{balance, breath, edit, hero, pressure, sets, settle, sight};
use crate::battle::{Battle, Cue, Fact, Id, Numbers, Pressure, Refusal, Resources, RuleSetName, Rules};

/// `default` is the value that the rule set usually has.
pub(super) fn change(battle: &mut Battle, key: &str, text: &str) -> Result<(), Refusal> {
    let rules = battle.rules().clone();
    let value = match text.to_lowercase().as_str() {
        "on" if key != "criticals" => "true".to_owned(),
        "off" if key != "criticals" => "false".to_owned(),
        "default" => {
            let usual = toml::Table::try_from(&*sets::usual(rules.name)).unwrap_or_default();
            usual.get(key).map(toml::Value::to_string).ok_or_else(|| format!("there is no rule `{key}`"))?
        }
        _ => text.to_owned(),
    };
    let numbers: Numbers = edit::patched(&*rules.numbers, key, &value)?;
    adopt(battle, Rules { numbers: Arc::new(numbers), ..rules }, key, &value)
}

/// The new game starts from its usual numbers.
pub(super) fn switch(battle: &mut Battle, name: RuleSetName) -> Result<(), Refusal> {
    if battle.fight().is_some() {
        return Err(Refusal::new("the game can be changed only between fights"));
    }
    let (old, counted_down) = (battle.rules().clone(), battle.numbers().descending_armor);
    if old.name == name {
        return Err(Refusal::new(format!("the game is {name} already")));
    }
    adopt(battle, Rules { name, numbers: sets::usual(name), ..old }, "rules", name.as_ref())?;
    if battle.numbers().descending_armor != counted_down {
        for who in battle.creatures() {
            balance::regain(battle, who);
        }
        battle.emit(Id::SCENE, Fact::Cue(Cue::OtherGamesNumbers));
    }
    Ok(())
}

/// Swaps the rules, and brings what depends on them into line.
fn adopt(battle: &mut Battle, rules: Rules, key: &str, value: &str) -> Result<(), Refusal> {
    // A scene whose creature has a weapon that its table lacks would not open again.
    if let Some(fault) = battle.everyone().find_map(|who| battle.sheet(who).weapon_fault(&rules.numbers)) {
        return Err(Refusal::new(fault));
    }
    let as_it_was = |who: Id| (who, breath::full(battle, who).air, pressure::native(battle, who));
    let before: Vec<_> = battle.creatures().into_iter().map(as_it_was).collect();
    let had_points = battle.numbers().hero_points;
    battle.set(Id::SCENE, rules);
    for &(who, air, home) in &before {
        breath::resize(battle, who, air);
        let new_home = pressure::native(battle, who);
        if new_home != home && battle.get::<Pressure>(who).band == home.band {
            battle.set(who, new_home);
        }
        let points = match battle.numbers().hero_points == had_points {
            true => battle.get::<Resources>(who).hero_points.min(hero::most(battle, who)),
            false => hero::at_the_outset(battle, who),
        };
        battle.update(who, |resources: &mut Resources| resources.hero_points = points);
    }
    sight::look_around(battle);
    battle.emit(Id::SCENE, Fact::RuleChanged { key: key.into(), value: value.trim_matches('"').into() });
    for (who, ..) in before {
        settle(battle, who);
    }
    Ok(())
}
