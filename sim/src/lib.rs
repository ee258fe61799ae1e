//! Experiments on Shell Sprint.
//!
//! Data flows one way: rules and bots, schedule, games, tally, estimates. Every [`Experiment`] is a [`Schedule`] and a
//! [`Tally`] on the same [`Runner`]. Tallies are integers, so any split of the work gives the same digits.

mod arena;
pub mod comparison;
pub mod design;
mod engine_choice;
mod error;
mod estimate;
mod experiment;
mod grid;
mod heading;
pub mod league;
mod linear;
pub mod log;
pub mod notation;
mod played;
mod printable;
mod process_pool;
mod records;
pub mod review;
mod roster;
mod run_context;
mod runner;
mod saved;
mod schedule;
pub mod series_length;
mod shard;
mod sink;
mod strengths;
mod student;
mod text;
pub mod tournament;
pub mod training;
mod transcript;
mod watcher;

pub use arena::Arena;
pub use error::{Error, Location};
pub use estimate::{Estimate, Moments, Scale};
pub use experiment::{Experiment, Look, MAX_DEALS_AT_ONCE, Tally};
pub use grid::{Axis, Grid};
pub use played::{PlayedDeals, PlayedGame};
pub use printable::{printable, printable_json, printable_lines};
pub use records::spreadsheet_text;
pub use roster::{OnFault, Roster};
pub use run_context::RunContext;
pub use runner::Runner;
pub use saved::{CheckpointStore, FinishedShard, SavedStage};
pub use schedule::{MAX_BOTS, MAX_GAMES, MAX_SERIES, Schedule, Seating};
pub use shard::{MAX_SHARDS, Shard};
pub use sink::{Mark, Sink};
pub use transcript::{Transcript, headers};
pub use watcher::Watcher;
