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

pub mod bot_check;
pub mod comparison;
pub mod design;
pub mod environment;
mod error;
mod grid;
pub mod league;
mod locking;
mod playing;
mod race_stage;
pub mod review;
mod runner;
pub mod series_length;
mod stats;
mod text;
pub mod tournament;
pub mod training;
mod transcripts;

pub use error::{Error, location};
pub use grid::{Axis, Grid};
pub use locking::locked;
pub use playing::arena::Arena;
pub use playing::played::{PlayedDeals, PlayedGame};
pub use playing::roster::{OnFault, Roster};
pub use playing::schedule::{MAX_GAMES, MAX_SERIES, Schedule, Seating};
pub use playing::watcher::{Reading, Watcher};
pub use runner::Runner;
pub use runner::context::RunContext;
pub use runner::experiment::{Experiment, Look, MAX_DEALS_AT_ONCE, Outline};
pub use runner::saved::{CheckpointStore, FinishedShard, SavedStage};
pub use runner::shard::{MAX_SHARDS, Shard};
pub use runner::tally::Tally;
pub(crate) use runner::tally::merge_fields;
pub use stats::estimate::Estimate;
pub(crate) use stats::estimate::{Moments, Scale};
pub use text::notation;
pub use text::printable::{printable, printable_json, printable_lines};
pub use transcripts::kind::{ByTranscript, TranscriptKind};
pub use transcripts::log;
pub use transcripts::records::spreadsheet_text;
pub use transcripts::sink::{FileMark, Sink};
pub use transcripts::transcript::{Transcript, headers};
