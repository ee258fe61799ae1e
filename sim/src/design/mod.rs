//! `balance`, `sweep` and `search`: what a set of rules does, whoever plays by it.
//!
//! One bot plays every seat. A study of one set of rules has three stages (ordinary games, gifts of a card, and luck
//! and skill) and gives an [`Analysis`]. The three commands differ in which rules they study, and in what they conclude.

mod analysis;
mod balance;
mod confirmation;
mod findings;
mod games;
mod gifts;
mod grid;
mod kinds;
mod luck;
mod measure;
mod measured;
mod pace;
mod search;
mod sentences;
mod stage;
mod study;
mod sweep;
mod troupe;

pub use analysis::{Analysis, CardResult, ColourResult, Fortune, SeatResult, Skill};
pub use balance::{Against, Balance, BalanceResults, Change};
pub use confirmation::{Confirmation, Verdict};
pub use findings::{Finding, Standards};
pub use grid::{Axis, MAX_VARIANTS, Variant};
pub use kinds::CardKind;
pub use measure::{Measure, Unit};
pub use measured::Measured;
pub use search::{Attainment, Goal, Search, SearchResults, Winner};
pub use study::Subject;
pub use sweep::{Sweep, SweepResults, VariantResult};
pub use troupe::{MAX_TRAININGS, Performer, Venue};
