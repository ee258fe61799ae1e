//! What a run asks of its files.

use std::path::Path;

use super::plan::Plan;
use crate::store::output::Inputs;

pub struct RunRequest<'a> {
    pub out: Option<&'a Path>,
    pub force: bool,
    pub resume: bool,
    pub same_bots: bool,
    /// The stems of the command's CSV files. They must be known before there are any results.
    pub tables: &'a [&'a str],
    pub plan: &'a Plan,
    pub inputs: &'a Inputs,
    /// The paths of the log and the records.
    pub paths: [Option<&'a Path>; 2],
    /// The first lines of the log and the records.
    pub headers: &'a [Vec<u8>; 2],
    /// Writes a saved job as this version would.
    pub respell: fn(&mut Plan),
}
