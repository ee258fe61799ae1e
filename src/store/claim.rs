//! What a command asks to write, and what it may never write, whatever its flags.

use std::fs;
use std::path::Path;

use shell_sprint_sim::Error;

use super::checkpoint::Checkpoint;
use super::folder::{is_ours, is_passing};
use super::inputs::{Inputs, is_same_file};
use super::plan::Plan;
use super::streams::{is_standard_output, is_stream};
use super::transcripts::TranscriptKind;

pub struct Claim<'a> {
    pub out: Option<&'a Path>,
    pub force: bool,
    pub resume: bool,
    pub same_bots: bool,
    /// Whether nothing will be written after all.
    pub dry_run: bool,
    /// The stems of this command's CSV files. They must be known before there are any results.
    pub own_tables: &'a [&'a str],
    /// Those of every command.
    pub tables: &'a [&'a str],
    pub plan: &'a Plan,
    pub inputs: &'a Inputs,
    /// Of the log and the records.
    pub paths: [Option<&'a Path>; 2],
    pub headers: &'a [Vec<u8>; 2],
    /// Writes a saved job as this version would.
    pub respell: fn(&mut Plan),
}

impl Claim<'_> {
    /// The log and the records, where they are not streams.
    pub fn files(&self) -> impl Iterator<Item = (TranscriptKind, &Path)> {
        let named = TranscriptKind::BOTH.into_iter().zip(self.paths);
        named.filter_map(|(kind, path)| Some((kind, path.filter(|path| !is_stream(path))?)))
    }

    /// Fails if the command would write over or remove something that it reads.
    pub fn spare_inputs(&self) -> Result<(), Error> {
        self.files().try_for_each(|(kind, path)| self.inputs.refuse(path, kind.flag()))?;
        let Some(out) = self.out else { return Ok(()) };
        let earlier = Checkpoint::in_folder(out).map(|checkpoint| checkpoint.files).unwrap_or_default();
        for entry in fs::read_dir(out).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_ours(&name, self.own_tables) || is_passing(&name) || earlier.contains(&name) {
                self.inputs.refuse(&entry.path(), "--out")?;
            }
        }
        Ok(())
    }

    /// Fails if `path` is one that another output has too. It must exist, if it is to be a file.
    pub fn refuse_overlap(&self, kind: TranscriptKind, path: &Path) -> Result<(), Error> {
        let is_twin = self.paths[1 - kind as usize]
            .is_some_and(|other| is_same_file(path, other) || is_standard_output(path) && is_standard_output(other));
        let entries = self.out.and_then(|out| fs::read_dir(out).ok()).into_iter().flatten().flatten();
        let mut results = entries.filter(|entry| {
            let name = entry.file_name();
            is_ours(&name.to_string_lossy(), self.tables) || is_passing(&name.to_string_lossy())
        });
        if is_twin || results.any(|entry| is_same_file(path, &entry.path())) {
            let path = path.display();
            return Err(Error::BadInput(format!("two outputs would both go to {path}. Give each a file of its own.")));
        }
        Ok(())
    }
}
