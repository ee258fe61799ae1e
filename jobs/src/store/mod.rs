//! What is kept on disk.
//!
//! [`output`] claims, locks and replaces every file that a command writes. The other modules are the formats that are
//! written through it: the checkpoints of a run, the ledger of a league, weights, and bots' standard error.

mod error_files;
mod league;
mod output;
mod run;
mod weights;

pub use self::league::{LeagueFiles, SavedLeague};
pub use self::output::{
    BEST_DECKS, Claim, ENDINGS, Inputs, LEDGER, Outputs, REPORT, RESULTS, SharedLog, WorkKind, is_standard_output,
};
pub use self::run::{Change, Discrepancy, Plan, RunFiles, RunRequest, Shards, TranscriptKind, saved_plan};
pub use self::weights::{WeightsFile, read_weights};
