//! Earlier names, which keep working.

use crate::{BotContext, BotKind, OptionValues};

#[doc(hidden)]
#[deprecated(note = "renamed to `BotKind`")]
pub type Kind = BotKind;

#[doc(hidden)]
#[deprecated(note = "renamed to `BotContext`")]
pub type Setting = BotContext;

#[doc(hidden)]
#[deprecated(note = "renamed to `OptionValues`")]
pub type Options = OptionValues;
