//! What is kept on disk: the folder of a run, its checkpoints and lock, its log and records, shards, and weights.

mod checkpoint;
mod claim;
mod error_files;
mod folder;
mod growing_file;
mod inputs;
mod league_files;
mod locking;
mod new_file;
mod outputs;
mod plan;
mod report_folder;
mod resume;
mod saved_path;
mod saver;
mod shards;
mod streams;
mod transcripts;
mod weights_file;
mod writing;

pub use self::claim::Claim;
pub use self::error_files::keep_errors;
#[cfg(feature = "cli")]
pub use self::folder::Folder;
pub use self::folder::{BEST_DECKS, ENDINGS, REPORT};
pub use self::inputs::Inputs;
pub use self::league_files::{LEDGER, LeagueFiles, SavedLeague};
pub use self::new_file::NewFile;
pub use self::outputs::Outputs;
pub use self::plan::{Change, Discrepancy, Plan};
pub use self::report_folder::ReportFolder;
pub use self::resume::saved_plan;
pub use self::shards::Shards;
#[cfg(feature = "cli")]
pub use self::streams::is_standard_output;
#[cfg(feature = "cli")]
pub use self::transcripts::TranscriptKind;
pub use self::weights_file::{WeightsFile, read_weights};
