//! What a run asks of its files.

use std::path::Path;

use shell_sprint_sim::ByTranscript;

use super::plan::Plan;
use crate::store::output::InputFiles;

pub struct RunRequest<'a> {
    pub out: Option<&'a Path>,
    pub force: bool,
    pub resume: bool,
    pub same_bots: bool,
    /// The stems of the command's CSV files. They must be known before there are any results.
    pub tables: &'a [&'a str],
    pub plan: &'a Plan,
    pub inputs: &'a InputFiles,
    /// The paths of the log and the records.
    pub paths: ByTranscript<Option<&'a Path>>,
    /// The first lines of the log and the records.
    pub headers: &'a ByTranscript<Vec<u8>>,
    /// Writes a saved job as this version would.
    pub respell: fn(&mut Plan),
}
