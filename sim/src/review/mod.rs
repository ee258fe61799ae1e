//! `review` and `export`: a strong bot's opinion of the decisions in a log.
//!
//! A *decision* is a turn with a legal move. The *judge* gives each legal move the points that it expects after it,
//! from the mover's view alone. A decision *loses* what the judge's move was worth more than the one that was made.

mod habits;
mod judge;
mod kinds;
mod recommendations;
mod results;
mod seat;
mod selection;
mod tally;

pub use judge::{Judge, JudgeAtTable, decisions};
pub use recommendations::Recommendation;
pub use results::{BotReview, CardLoss, KindLoss, LogSummary, ReviewResults};
pub use seat::{Forfeit, JudgedSeat, WorstDecision};
pub use selection::{Contestant, LeftOut, Selection};
pub use tally::ReviewTally;
