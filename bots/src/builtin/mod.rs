//! The bots that come with shell-sprint. They use nothing that another crate could not: `tests/public_interface.rs`
//! builds this folder as one.

mod greedy;
mod hiding;
mod learned;
pub(crate) mod mc;
mod random;
mod training;
mod values;

use crate::BotKind;

pub(crate) fn kinds() -> Vec<BotKind> {
    vec![random::kind(), greedy::kind(), learned::kind(), mc::kind()]
}
