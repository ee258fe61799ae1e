//! Earlier names, which keep working.

use crate::{BadBot, BotContext, BotKind, BotSpec, OptionValues, PreparedBot, Registry};

#[doc(hidden)]
#[deprecated(note = "renamed to `BotKind`")]
pub type Kind = BotKind;

#[doc(hidden)]
#[deprecated(note = "renamed to `BotSpec`")]
pub type Recipe = BotSpec;

#[doc(hidden)]
#[deprecated(note = "renamed to `PreparedBot`")]
pub type Contender = PreparedBot;

#[doc(hidden)]
#[deprecated(note = "renamed to `BotContext`")]
pub type Setting = BotContext;

#[doc(hidden)]
#[deprecated(note = "renamed to `OptionValues`")]
pub type Options = OptionValues;

impl Registry {
    #[doc(hidden)]
    #[deprecated(note = "renamed to `spec`")]
    pub fn recipe(&self, text: &str) -> Result<BotSpec, BadBot> {
        self.spec(text)
    }

    #[doc(hidden)]
    #[deprecated(note = "renamed to `specs`")]
    pub fn recipes<S: AsRef<str>>(&self, texts: &[S]) -> Result<(Vec<BotSpec>, Vec<usize>), BadBot> {
        self.specs(texts)
    }
}

impl BotSpec {
    #[doc(hidden)]
    #[deprecated(note = "renamed to `prepare`")]
    pub fn build(&self, context: &BotContext) -> Result<PreparedBot, BadBot> {
        self.prepare(context)
    }
}
