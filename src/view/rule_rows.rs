//! The numbers and switches of the game in play, for the GM to change.

use toml::{Table, Value};

use crate::battle::Battle;
use crate::rules::sets;

#[derive(Clone, Debug, PartialEq)]
pub struct RuleRow {
    /// Its name in `rule KEY VALUE`.
    pub key: String,
    pub explanation: String,
    pub value: Value,
    /// What the rule set has with no changes.
    pub usual: Value,
}

/// In the order of the game's file.
pub fn rule_rows(battle: &Battle) -> Vec<RuleRow> {
    let name = battle.rules().name;
    let mut values = Table::try_from(battle.numbers()).unwrap_or_default();
    let mut usuals = Table::try_from(&*sets::usual(name)).unwrap_or_default();
    let row = |(key, explanation): (String, String)| {
        let (value, usual) = (values.remove(&key)?, usuals.remove(&key)?);
        Some(RuleRow { key, explanation, value, usual })
    };
    sets::explained(name).into_iter().filter_map(row).collect()
}
