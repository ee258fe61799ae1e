//! Which figures are worth a sentence, and whether other players bear them out.

mod all_clear;
mod confirmation;
pub mod finding;
mod flips;
pub mod recheck;
