//! `balance`, `sweep` and `search`: what a set of rules does, whoever plays by it.
//!
//! The three commands differ in which rules they study, and in what they conclude. `playtest` takes the same measures of
//! games that were played earlier. They share these parts:
//!
//! | Module | Its job |
//! |---|---|
//! | `study` | Trains the bot for one set of rules, and has it play the stages that are wanted |
//! | `stages` | Plays and counts one kind of game each, and writes its figures into an [`Analysis`] |
//! | `figures` | Holds those figures, with their intervals |
//! | `measures` | Names each figure, and says how it is shown, aimed at and judged |
//! | `findings` | Picks the figures that are worth a sentence, and checks them with other players |

mod balance;
mod figures;
mod findings;
mod measures;
mod playtest;
mod search;
mod stages;
mod study;
mod sweep;
mod variant;

pub use balance::{Against, BalanceResults, BalanceStudy, Difference};
pub use figures::analysis::{
    Analysis, CardFigures, ColourFigures, PlayerFigures, SeatFigures, Skill, StoneFigures, WinsAndPoints,
};
pub use figures::kinds::CardKind;
pub use figures::measured::{Measured, TRAININGS_FOR_TESTS};
pub use figures::thresholds::Thresholds;
pub use figures::unit::Unit;
pub use figures::verdict::{Agreement, IntervalVerdict, advice, extremes};
pub use findings::finding::{Finding, SecondOpinion};
pub use measures::definition::MeasureGroup;
pub use measures::key::MeasureKey;
pub use measures::wording::ORDINALS;
pub use playtest::{
    CountedGames, FEW_GAMES, FinishedGame, LONGEST_MOVE_MINUTES, MoveTiming, PlaytestResults, PlaytestStudy,
    PlaytestTable,
};
pub use search::{Attainment, Conflict, Cost, DeckSize, Goal, SearchResults, SearchStudy, Winner};
pub use stages::examples::GameToWatch;
pub use study::StudyHeader;
pub use study::bot::{MAX_TRAININGS, StudyBot, USUAL_SECONDS_PER_TURN};
pub use sweep::{SweepResults, SweepStudy, VariantResult};
pub use variant::{MAX_VARIANTS, Variant};
