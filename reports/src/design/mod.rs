//! The reports of `balance`, `sweep` and `search`.

mod against;
mod balance;
mod brief;
mod cards;
mod common;
mod costs;
mod disagreements;
mod ending;
mod faults;
mod headlines;
mod method;
mod mixed_table;
mod playtest;
mod search;
mod secrets;
mod sizes;
mod sweep;
mod variants;

pub use balance::report as balance;
pub use ending::{appendix as games_to_watch, endings_file};
pub use playtest::report as playtest;
pub use search::report as search;
pub use sizes::report as balance_by_size;
pub use sweep::report as sweep;
