//! Which of some candidates is the better bot: `compare` for two, and `tune` for many.
//!
//! All candidates play the same deals from the same seats. `docs/comparing.md` gives the reasoning.

mod paired;
mod setup;
mod tuner;

pub use paired::{
    ComparedBot, Comparison, MoreGames, PairedTally, PairedTest, Pairing, StoppingRule, Verdict, WorstGame,
};
pub use setup::{ComparisonSetup, Conditions, MAX_FIELD, Opponent};
pub use tuner::{CandidateResult, CandidateStatus, FinalScore, MAX_CANDIDATES, Tuner, Tuning};
