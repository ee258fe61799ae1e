//! Which of some candidates is the better bot: `compare` for two, and `tune` for many.
//!
//! All candidates play the same deals from the same seats. `docs/comparing.md` gives the reasoning.

mod paired;
mod setup;
mod tuner;

pub use paired::{Comparison, Evidence, MoreGames, PairedTally, PairedTest, Pairing, Setback, Side, Verdict};
pub use setup::{ComparisonSetup, Conditions, FieldBot, MAX_FIELD};
pub use tuner::{Candidate, Fate, FinalScore, MAX_CANDIDATES, Tuner, Tuning};
