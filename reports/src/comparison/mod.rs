//! The reports of `compare` and `tune`, and the league of `run`.

mod cases;
mod compare;
pub(crate) mod league;
mod sentences;
mod tune;

pub use compare::compare;
pub use tune::tune;
