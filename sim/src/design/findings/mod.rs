//! Which figures are worth a sentence, and whether other players bear them out.

mod all_clear;
pub mod confirmation;
pub mod finding;
pub mod flips;
pub mod recheck;
