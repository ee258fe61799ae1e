//! The file in which a run's progress is saved.

use std::path::Path;
use std::{fmt, io};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use shell_sprint_sim::{ByTranscript, SavedStage};

use super::plan::Plan;
use super::saved_path::SavedPath;
use crate::store::output::read_up_to;
pub(super) use crate::store::output::{CHECKPOINT as LATEST, PREVIOUS_CHECKPOINT as PREVIOUS};

/// Raise it when older versions would misread the file, or when a seed comes to give other deals.
const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 1 << 29;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The version of the program that saved it.
    pub version: String,
    pub plan: Plan,
    /// Whether every stage has been played and the results have been written.
    pub finished: bool,
    /// Whether games may have been written beyond those that it counts. The first release did not say.
    #[serde(default)]
    pub is_writing: Option<bool>,
    /// The results that were last written to the folder, or are about to be.
    pub files: Vec<String>,
    /// The log and the records, where they are files.
    pub transcripts: ByTranscript<Option<SavedPath>>,
    pub stages: Vec<SavedStage>,
}

#[derive(Serialize, Deserialize)]
struct CheckpointFile<'a> {
    format: u64,
    /// The hash of the text of `checkpoint`.
    sha256: String,
    #[serde(borrow)]
    checkpoint: &'a RawValue,
}

/// All that every later format will have.
#[derive(Deserialize)]
struct Versioned {
    format: u64,
}

pub enum Unusable {
    Missing,
    Unreadable(io::Error),
    Damaged(&'static str),
    Newer(u64),
}

/// These words follow the file's name.
impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => write!(f, "is missing"),
            Self::Unreadable(error) => write!(f, "cannot be read: {error}"),
            Self::Damaged(sign) => write!(f, "is damaged: {sign}"),
            Self::Newer(format) => write!(f, "has format {format}, which needs a newer shell-sprint"),
        }
    }
}

fn checksum(text: &RawValue) -> String {
    format!("{:x}", Sha256::digest(text.get()))
}

impl Checkpoint {
    /// That of a run which has played nothing yet.
    pub fn new(plan: Plan, transcripts: ByTranscript<Option<SavedPath>>) -> Self {
        let (version, files, stages) = (env!("CARGO_PKG_VERSION").into(), Vec::new(), Vec::new());
        Self { version, plan, finished: false, is_writing: Some(true), files, transcripts, stages }
    }

    /// The latest one in a folder that can be read.
    pub fn in_folder(folder: &Path) -> Option<Self> {
        [LATEST, PREVIOUS].iter().find_map(|name| Self::read(&folder.join(name)).ok())
    }

    pub fn games(&self) -> u64 {
        self.stages.iter().map(|stage| stage.games).sum()
    }

    pub fn to_text(&self) -> String {
        let checkpoint = &serde_json::value::to_raw_value(self).expect("a checkpoint's keys are text");
        let file = CheckpointFile { format: FORMAT, sha256: checksum(checkpoint), checkpoint };
        serde_json::to_string(&file).expect("a checkpoint's keys are text") + "\n"
    }

    pub fn read(path: &Path) -> Result<Self, Unusable> {
        let bytes = read_up_to(path, MAX_BYTES).map_err(|error| {
            if error.kind() == io::ErrorKind::NotFound { Unusable::Missing } else { Unusable::Unreadable(error) }
        })?;
        let damaged = |error: serde_json::Error| {
            Unusable::Damaged(if error.is_eof() { "it is cut short" } else { "it does not read as a checkpoint" })
        };
        let Versioned { format } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if format > FORMAT {
            return Err(Unusable::Newer(format));
        }
        let file: CheckpointFile = serde_json::from_slice(&bytes).map_err(damaged)?;
        if file.sha256 != checksum(file.checkpoint) {
            return Err(Unusable::Damaged("its checksum does not match"));
        }
        serde_json::from_str(file.checkpoint.get()).map_err(damaged)
    }
}
