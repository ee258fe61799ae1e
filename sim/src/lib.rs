//! Experiments on Shell Sprint.
//!
//! Data flows one way: rules and bots, schedule, games, tally, estimates. Every [`Experiment`] is a [`Schedule`] and a
//! [`Tally`] on the same [`Runner`]. Tallies are integers, so any split of the work gives the same digits.

mod arena;
mod cast;
pub mod comparison;
pub mod design;
mod error;
mod estimate;
mod experiment;
pub mod log;
mod records;
mod runner;
mod saved;
mod schedule;
mod shard;
mod sink;
pub mod tournament;
mod transcript;

pub use arena::{Arena, PlayedDeals, PlayedGame, Watcher};
pub use cast::{Cast, OnFault};
pub use error::Error;
pub use estimate::{Estimate, Moments, Scale};
pub use experiment::{Experiment, Look, MAX_DEALS_AT_ONCE, Tally};
pub use records::spreadsheet_text;
pub use runner::{Progress, Runner};
pub use saved::{FinishedShard, Keeper, SavedStage};
pub use schedule::{MAX_BOTS, MAX_GAMES, MAX_SERIES, Schedule, Seating};
pub use shard::{MAX_SHARDS, Shard};
pub use sink::{Mark, Sink};
pub use transcript::{Transcript, headers};
