//! What is kept on disk.
//!
//! `output` claims, locks and replaces every file that a command writes. The other modules are the formats that are
//! written through it: the checkpoints of a run, the ledger of a league, and weights.

mod league;
mod output;
mod run;
mod transcripts;
mod weights;

pub(crate) use self::league::{LeagueFiles, SavedLeague};
pub(crate) use self::output::{
    BEST_DECKS, ENDINGS, LEDGER, OutputFile, Outputs, REPORT, RESULTS, WorkKind, first_repeat,
};
pub use self::output::{DataFolder, InputFiles, PrivateFile, SharedLog, is_standard_output};
pub(crate) use self::run::{BotChange, Discrepancy, RunFiles, RunRequest, Shards, resumed_plan};
pub use self::run::{Plan, saved_plan};
pub(crate) use self::weights::{WeightsFile, read_weights};
