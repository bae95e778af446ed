//! Saying no, and how the GM can overrule it.

use super::Command;

/// Which kind of refusal the GM can waive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiver {
    /// The turn has no room for it. For a trusted player this is only a warning.
    Actions,
    Rule,
}

/// Why a request changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub reason: String,
    /// The command by which the GM can have it all the same.
    pub anyway: Option<Box<Command>>,
    pub waiver: Option<Waiver>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), anyway: None, waiver: None }
    }

    pub fn or_else(self, anyway: Command) -> Self {
        Self { anyway: Some(Box::new(anyway)), ..self }
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self::new(reason)
    }
}
