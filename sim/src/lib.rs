//! Experiments on Shell Sprint.
//!
//! Data flows one way: from rules and bots to a schedule, to games, to a tally, to estimates. Each public module is one
//! kind of experiment, and they all stand on four others:
//!
//! | Module | Its job |
//! |---|---|
//! | `playing` | Seats the bots, and plays their games in either engine |
//! | `runner` | Shares an [`Experiment`] among threads and shards, and resumes it from a checkpoint |
//! | `stats` | Turns tallies into estimates. Tallies are integers, so any split of the work gives the same digits |
//! | `transcripts` | Writes the log and the records, and reads the [`log`] |

pub mod comparison;
pub mod design;
pub mod environment;
mod error;
mod grid;
pub mod league;
mod playing;
pub mod review;
mod runner;
pub mod series_length;
mod stats;
mod text;
pub mod tournament;
pub mod training;
mod transcripts;

pub use error::{Error, Location};
pub use grid::{Axis, Grid};
pub use playing::arena::Arena;
pub use playing::played::{PlayedDeals, PlayedGame};
pub use playing::roster::{OnFault, Roster};
pub use playing::schedule::{MAX_BOTS, MAX_GAMES, MAX_SERIES, Schedule, Seating};
pub use playing::watcher::Watcher;
pub use runner::Runner;
pub use runner::context::RunContext;
pub use runner::experiment::{Experiment, Look, MAX_DEALS_AT_ONCE, Tally};
pub use runner::saved::{CheckpointStore, FinishedShard, SavedStage};
pub use runner::shard::{MAX_SHARDS, Shard};
pub use stats::estimate::{Estimate, Moments, Scale};
pub use text::notation;
pub use text::printable::{printable, printable_json, printable_lines};
pub use transcripts::log;
pub use transcripts::records::spreadsheet_text;
pub use transcripts::sink::{Mark, Sink};
pub use transcripts::transcript::{Transcript, headers};
