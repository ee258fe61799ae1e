//! Earlier names, which keep working.

use crate::{BatchSeats, MoveTable, RuleKey, Rules, RulesBuilder};

#[doc(hidden)]
#[deprecated(note = "renamed to `RulesBuilder`")]
pub type Settings = RulesBuilder;

#[doc(hidden)]
#[deprecated(note = "renamed to `MoveTable`")]
pub type Table = MoveTable;

#[doc(hidden)]
#[deprecated(note = "renamed to `BatchSeats`")]
pub type Sitting<'a> = BatchSeats<'a>;

impl Rules {
    #[doc(hidden)]
    #[deprecated(note = "it lists the first eight keys alone: use `RuleKey::ALL`")]
    pub fn keys(&self) -> [(&'static str, String); 8] {
        std::array::from_fn(|place| (RuleKey::ALL[place].name(), RuleKey::ALL[place].value(self)))
    }
}
