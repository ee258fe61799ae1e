//! What users write: rules files, decks, move sheets, game logs, and the values to vary.

mod deck;
mod encoding;
mod entries;
mod files;
mod grid;
mod move_sheet;
pub(crate) mod played;
#[cfg(test)]
pub(crate) mod properties;
mod rules_file;
pub(crate) mod vary;
mod words;
mod writing;

pub(crate) use self::encoding::as_utf8;
pub use self::files::{OpenLog, RulesSource, find_game, open_log};
pub use self::vary::rule_axes;
pub use self::writing::{deck_text, rules_text};
