//! `balance`, `sweep` and `search`: what a set of rules does, whoever plays by it.
//!
//! One bot plays every seat, unless a table of several is given. A study of one set of rules has a few stages (ordinary
//! games, gifts of a card, luck and skill, and an unlike guest) and gives an [`Analysis`]. The three commands differ in
//! which rules they study, and in what they conclude.

mod analysis;
mod balance;
mod confirmation;
mod ending;
mod examples;
mod findings;
mod flips;
mod games;
mod gifts;
mod guests;
mod inherited;
mod joint_progress;
mod kinds;
mod length;
mod luck;
mod measured;
mod measures;
mod pace;
mod pace_tally;
mod search;
mod secrets;
mod sentences;
mod stage;
mod standards;
mod study;
mod study_bot;
mod sweep;
mod trainings;
mod unit;
mod variant;
mod verdict;

pub use analysis::{Analysis, CardResult, ColourResult, Fortune, PlayerResult, SeatResult, Skill};
pub use balance::{Against, BalanceResults, BalanceStudy, Difference};
pub use examples::GameToWatch;
pub use findings::{Finding, SecondOpinion};
pub use kinds::CardKind;
pub use length::Length;
pub use measured::{Measured, TRAININGS_FOR_TESTS};
pub use measures::{MeasureGroup, MeasureKey};
pub use search::{Attainment, Conflict, Cost, DeckSize, Goal, SearchResults, SearchScope, SearchStudy, Winner};
pub use standards::Standards;
pub use study::StudyHeader;
pub use study_bot::{MAX_TRAININGS, StudyBot, USUAL_SECONDS_PER_TURN};
pub use sweep::{SweepResults, SweepStudy, VariantResult};
pub use unit::Unit;
pub use variant::{MAX_VARIANTS, Variant};
pub use verdict::{Agreement, Verdict, advice, extremes};
