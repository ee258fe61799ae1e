//! The reports of `balance`, `sweep` and `search`.

mod against;
mod balance;
mod cards;
mod common;
mod headlines;
mod method;
mod search;
mod sizes;
mod sweep;
mod variants;

pub use balance::report as balance;
pub use search::report as search;

pub use sizes::report as balance_by_size;
pub use sweep::report as sweep;
