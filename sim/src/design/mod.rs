//! `balance`, `sweep` and `search`: what a set of rules does, whoever plays by it.
//!
//! One bot plays every seat. A study of one set of rules has three stages (ordinary games, gifts of a card, and luck
//! and skill) and gives an [`Analysis`]. The three commands differ in which rules they study, and in what they conclude.

mod analysis;
mod balance;
mod confirmation;
mod findings;
mod flips;
mod games;
mod gifts;
mod inherited;
mod joint_progress;
mod kinds;
mod luck;
mod measured;
mod measures;
mod old_measure;
mod pace;
mod pace_tally;
mod released;
mod run_context;
mod search;
mod sentences;
mod stage;
mod standards;
mod study;
mod study_bot;
mod sweep;
mod trainings;
mod unit;
mod variant;

pub use analysis::{Analysis, CardResult, ColourResult, Fortune, SeatResult, Skill};
pub use balance::{Against, BalanceResults, BalanceStudy, Difference};
pub use findings::{Agreement, Finding, SecondOpinion};
pub use kinds::CardKind;
pub use measured::{Measured, TRAININGS_FOR_TESTS};
pub use measures::{MeasureGroup, MeasureKey};
#[doc(hidden)]
pub use released::*;
pub use run_context::RunContext;
pub use search::{Attainment, Goal, SearchResults, SearchStudy, Winner};
pub use standards::Standards;
pub use study::StudyHeader;
pub use study_bot::{MAX_TRAININGS, StudyBot};
pub use sweep::{SweepResults, SweepStudy, VariantResult};
pub use unit::Unit;
pub use variant::{MAX_VARIANTS, Variant};

#[doc(hidden)]
pub use crate::Axis;
