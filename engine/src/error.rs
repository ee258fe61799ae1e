//! Why a text is no rule, card or colour.

/// Why something is not a rule, card or colour, with the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(pub(crate) String);
