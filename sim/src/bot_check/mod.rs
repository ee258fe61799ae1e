//! `check-bot`: tries a bot on ordinary games and on corner cases, and stops each check at its first problem.

mod checker;
mod corners;
mod results;
mod tested;

pub use checker::Checker;
pub use results::{Check, CheckResults, Grade, Problem, TimesInSeconds};
