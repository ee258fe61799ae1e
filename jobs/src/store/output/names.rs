//! The names that commands give to the files in a folder of `--out`.

use std::path::Path;

use serde_json::Value;
use shell_sprint_sim::Error;

use super::kind::{FileKind, read_up_to};

pub const RESULTS: &str = "results.json";
pub const REPORT: &str = "report.html";
pub const CHECKPOINT: &str = "checkpoint.json";
pub const PREVIOUS_CHECKPOINT: &str = "checkpoint.previous.json";
pub const LEDGER: &str = "league.jsonl";
pub const LOCK: &str = ".lock";
/// Among a command's results, this stands for the decks that `search` writes.
pub const BEST_DECKS: &str = "best-N";
/// Among a command's results, this stands for the logs of games to watch that `balance` writes.
pub const ENDINGS: &str = "endings-N";

/// What a folder is for. It holds one kind of work, and only a command of that kind may replace it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WorkKind {
    /// The work of any command that saves checkpoints.
    Run,
    League,
    Review,
    Playtest,
}

impl WorkKind {
    pub fn in_folder(folder: &Path) -> Option<Self> {
        let has = |name: &str| folder.join(name).exists();
        if has(CHECKPOINT) || has(PREVIOUS_CHECKPOINT) {
            Some(Self::Run)
        } else if !matches!(FileKind::of(&folder.join(LEDGER)), FileKind::Nothing | FileKind::GameLog) {
            Some(Self::League)
        } else if has(RESULTS) && has("differences.csv") {
            Some(Self::Playtest)
        } else {
            (has(RESULTS) && has("review.csv")).then_some(Self::Review)
        }
    }

    /// The files from which the work goes on.
    pub fn saved_in(self) -> &'static [&'static str] {
        match self {
            Self::Run => &[PREVIOUS_CHECKPOINT, CHECKPOINT],
            Self::League => &[LEDGER],
            Self::Review | Self::Playtest => &[],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::League => "league",
            Self::Review => "review",
            Self::Playtest => "playtest",
        }
    }
}

/// Whether a command with these results may write a file of this name as one of them.
pub fn is_result(name: &str, results: &[&str]) -> bool {
    let name = &*name.to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    // A number is a table size, or the rank of a deck that `search` found.
    let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok()).map(|(stem, _)| stem);
    match (numbered.unwrap_or(stem), extension) {
        ("best", "csv" | "toml") => numbered.is_some() && results.contains(&BEST_DECKS),
        ("endings", "jsonl") => results.contains(&ENDINGS),
        (stem, "csv") => results.contains(&stem) || results.contains(&name),
        _ => [RESULTS, REPORT].contains(&name) || !extension.is_empty() && results.contains(&name),
    }
}

/// Whether it is the name of a file on its way in or out.
pub fn is_temporary(name: &str) -> bool {
    name == LOCK || name.starts_with('.') && [".part", ".old"].iter().any(|end| name.ends_with(end))
}

/// The results that the work in a folder has written, whichever command it is of.
pub fn results_in(folder: &Path) -> Vec<String> {
    let listed = |name: &&str| {
        let saved: Value = serde_json::from_slice(&read_up_to(&folder.join(name), 1 << 29).ok()?).ok()?;
        serde_json::from_value::<Vec<String>>(saved["checkpoint"]["files"].clone()).ok()
    };
    let own = match WorkKind::in_folder(folder) {
        Some(WorkKind::Run) => [CHECKPOINT, PREVIOUS_CHECKPOINT].iter().find_map(listed).unwrap_or_default(),
        Some(WorkKind::League) => ["entrants.csv", "head_to_head.csv", "lost-games.jsonl"].map(String::from).into(),
        Some(WorkKind::Review) => vec!["review.csv".into()],
        Some(WorkKind::Playtest) => ["measures.csv", "differences.csv"].map(String::from).into(),
        None => return Vec::new(),
    };
    own.into_iter().filter(|name| is_plain(name)).chain([RESULTS, REPORT].map(String::from)).collect()
}

/// Whether this is the name of a file in a folder, and does not lead out of it.
pub fn is_plain(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|file| file == name)
}

/// Fails if this file is, or would be taken for, a part of the work in the folder where it lies.
pub fn refuse_reserved(path: &Path) -> Result<(), Error> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let (Some(folder), Some(name)) = (real.parent(), real.file_name()) else { return Ok(()) };
    let name = name.to_string_lossy().to_lowercase();
    let problem = match WorkKind::in_folder(folder) {
        Some(work)
            if work.saved_in().contains(&&*name) || is_temporary(&name) || results_in(folder).contains(&name) =>
        {
            format!("belongs to the {} in its folder", work.name())
        }
        _ if WorkKind::Run.saved_in().contains(&&*name) => "has the name of a checkpoint".into(),
        _ => return Ok(()),
    };
    refuse!("{} {problem}. Choose another name.", path.display())
}
