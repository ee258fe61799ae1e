//! The bots that come with shell-sprint. They use nothing that another crate could not: `tests/public_interface.rs`
//! builds this folder as such a crate.

mod child;
mod greedy;
mod hiding;
mod learned;
pub(crate) mod mc;
pub(crate) mod network;
mod neural;
mod onnx;
mod random;

mod value_table;

use crate::BotKind;

pub(crate) fn kinds() -> Vec<BotKind> {
    vec![random::kind(), child::kind(), greedy::kind(), learned::kind(), neural::kind(), mc::kind(), onnx::kind()]
}
