//! What is kept on disk.
//!
//! [`output`] claims, locks and replaces every file that a command writes. The other modules are the formats that are
//! written through it: the checkpoints of a run, the ledger of a league, weights, and bots' standard error.

mod error_files;
mod league;
mod output;
mod run;
mod weights;

pub use shell_sprint_sim::TranscriptKind;

pub(crate) use self::league::{LeagueFiles, SavedLeague};
pub(crate) use self::output::{
    BEST_DECKS, Claim, ENDINGS, LEDGER, Outputs, REPORT, RESULTS, WorkKind, transcript_flags,
};
pub use self::output::{InputFiles, SharedLog, is_standard_output};
pub(crate) use self::run::{BotChange, Discrepancy, RunFiles, RunRequest, Shards};
pub use self::run::{Plan, saved_plan};
pub(crate) use self::weights::{WeightsFile, read_weights};
