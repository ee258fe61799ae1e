//! The reports of `compare` and `tune`.

mod cases;
mod compare;
mod sentences;
mod tune;

pub use compare::compare;
pub use tune::tune;
