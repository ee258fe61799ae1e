//! What is kept on disk: the folder of a run, its checkpoints and lock, its log and records, shards, and weights.

mod checkpoint;
mod folder;
mod outputs;
mod plan;
mod resume;
mod saver;
mod shards;
mod transcripts;
mod weights_file;
mod writing;

#[cfg(feature = "cli")]
pub use self::folder::Folder;
pub use self::folder::REPORT;
pub use self::outputs::{Claim, Outputs};
pub use self::plan::{Discrepancy, Plan};
pub use self::resume::saved_plan;
pub use self::shards::Shards;
#[cfg(feature = "cli")]
pub use self::transcripts::TranscriptKind;
pub use self::weights_file::{WeightsFile, read_weights};
