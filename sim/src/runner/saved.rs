//! What a runner has played, in the form in which it is saved and given back.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{ByTranscript, Error, FileMark, Shard, Tally};

/// How far one stage of a command has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedStage {
    /// No two stages of a command have the same name.
    pub name: String,
    /// How many of the shard's own deals it has counted.
    pub(crate) deals: u64,
    /// The games that it has counted.
    pub games: u64,
    /// Whether an interim look ended it.
    pub(crate) settled: bool,
    pub(crate) path: String,
    /// Where its games end in the log and in the records.
    pub(crate) ends: ByTranscript<FileMark>,
    /// The tally is kept as text, since a JSON value would round its 128-bit counts.
    pub(crate) tally: Box<RawValue>,
}

impl SavedStage {
    /// Where the games of these stages end in the log and in the records.
    pub fn ends(stages: &[Self]) -> ByTranscript<FileMark> {
        stages.last().map(|stage| stage.ends).unwrap_or_default()
    }

    pub(crate) fn tally<T: Tally>(&self) -> Result<T, Error> {
        serde_json::from_str(self.tally.get()).map_err(|error| {
            Error::BadInput(format!(
                "the saved stage `{}` holds other counts than this version keeps ({error}). \
                 Use the version that saved it.",
                self.name
            ))
        })
    }
}

/// Where a runner's progress is kept.
pub trait CheckpointStore: Send + Sync {
    /// Adds a stage, or replaces the one of its name. It must be quick. An error is that of an earlier save.
    fn note(&self, stage: SavedStage) -> Result<(), Error>;

    /// Drops the stages with these names.
    fn forget(&self, names: &[String]);

    /// Stores all that has been noted, before it returns.
    fn save(&self) -> Result<(), Error>;
}

/// All that one shard played.
pub struct FinishedShard {
    /// Which part of the run it is.
    pub shard: Shard,
    /// Its stages, in the order in which they were played.
    pub stages: Vec<SavedStage>,
    /// Its log and its records, where they are to be joined. They must hold what the stages say.
    pub transcripts: ByTranscript<Option<PathBuf>>,
}
