//! Which of some candidates is the better bot: `compare` for two, and `tune` for many.
//!
//! All candidates play the same deals from the same seats. `docs/comparing.md` gives the reasoning.

mod duel;
mod race;
mod sequence;
mod trial;

pub use duel::{Comparison, Duel, DuelTally, Pairing, Setback, Side, Standard, Verdict};
pub use race::{Candidate, Confirmation, Fate, MAX_CANDIDATES, Race, Tuning};
pub use trial::{Conditions, FieldBot, MAX_FIELD, Trial};
