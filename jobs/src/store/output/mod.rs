//! The one place where files are written. `clippy.toml` forbids it anywhere else.
//!
//! A command claims all that it writes before it plays a game: its [`Outputs`], or one [`OutputFile`]. They
//! are locked against other processes, and have these guarantees whatever its flags:
//!
//! - No input is written over, and no two outputs are one file.
//! - A command that is refused changes nothing.
//! - A folder holds the work of one command, which is replaced as a whole or not at all.
//! - No game that a person played is removed.

#![expect(clippy::disallowed_methods)]

mod data_folder;
mod draft;
mod error_files;
mod file;
mod folder;
mod inputs;
mod kind;
mod locking;
mod names;
mod shared_log;
mod streams;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_bots::exec::Activity;
use shell_sprint_sim::{Error, TranscriptKind};

pub use self::data_folder::{DataFolder, PrivateFile};
pub(super) use self::draft::{Draft, remove, rename, sync_folder_of, unwritable};
pub use self::file::OutputFile;
use self::folder::OutputFolder;
pub use self::inputs::InputFiles;
pub use self::inputs::first_repeat;
use self::inputs::is_same_file;
pub(super) use self::kind::{FileKind, lines_from, read_up_to};
pub use self::names::{BEST_DECKS, ENDINGS, LEDGER, REPORT, RESULTS, WorkKind};
pub(super) use self::names::{CHECKPOINT, PREVIOUS_CHECKPOINT};
pub use self::shared_log::SharedLog;
pub use self::streams::is_standard_output;
pub(super) use self::streams::is_stream;
use crate::RunOptions;

/// The locked outputs of a command. What had to be made for them is removed again unless something is written to it.
pub struct Outputs {
    /// The log and the records, where they are wanted. They are dropped before the folder, in which they may lie.
    pub(super) files: Vec<(TranscriptKind, OutputFile)>,
    pub(super) folder: Option<OutputFolder>,
    pub(super) monitor: Monitor,
}

impl Outputs {
    /// Claims `--out`, `--log` and `--records`, and changes no file that exists. `results` are what the command may
    /// write to its folder, where a name without an extension is that of a CSV file.
    pub fn claim(
        (work, results): (WorkKind, &'static [&'static str]),
        inputs: &InputFiles,
        options: &RunOptions,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let named = || TranscriptKind::BOTH.into_iter().filter_map(|kind| Some((kind, options.transcripts()[kind]?)));
        named().try_for_each(|(kind, path)| inputs.refuse(path, kind.flag()))?;
        let lock = |out| OutputFolder::lock(out, work, results, options.force, monitor);
        let folder = options.out.as_deref().map(lock).transpose()?;
        folder.iter().flat_map(OutputFolder::own_files).try_for_each(|file| inputs.refuse(&file, "--out"))?;

        let mut outputs = Self { files: Vec::new(), folder, monitor: monitor.clone() };
        for (kind, path) in named() {
            outputs.refuse_overlap(path)?;
            let file = OutputFile::lock(path, kind.flag(), options.force, monitor)?;
            // A new file has a real path to compare only now.
            outputs.refuse_overlap(path)?;
            names::refuse_reserved(path)?;
            outputs.files.push((kind, file));
        }
        Ok(outputs)
    }

    fn refuse_overlap(&self, path: &Path) -> Result<(), Error> {
        let results = self.folder.iter().flat_map(OutputFolder::own_files);
        let mut others = self.files.iter().map(|(_, file)| file.path.clone()).chain(results);
        if others.any(|other| is_same_file(path, &other) || is_standard_output(path) && is_standard_output(&other)) {
            refuse!("two outputs would both go to {}. Give each a file of its own.", path.display());
        }
        Ok(())
    }

    /// For a command that begins anew: fails if the folder holds something that it may not replace.
    pub fn refuse_to_replace_folder(&self) -> Result<(), Error> {
        self.folder.iter().try_for_each(OutputFolder::refuse_to_replace)
    }

    /// Turns each file to a new and empty one. What they held, and what the folder holds, stays until the result is
    /// called, which a command does once its bots are ready. `old_logs` are those of the work that is being replaced.
    pub(super) fn begin_anew(&mut self, old_logs: Vec<PathBuf>) -> impl FnOnce() -> Result<(), Error> + use<> {
        let files: Vec<_> = self.files.iter_mut().filter_map(|(_, file)| file.start_afresh()).collect();
        let is_named = |log: &PathBuf| self.files.iter().any(|(_, file)| is_same_file(&file.path, log));
        let unnamed: Vec<PathBuf> = old_logs.into_iter().filter(|log| !is_named(log)).collect();
        let empty_folder = self.folder.as_ref().map(|folder| folder.emptying(unnamed));
        move || {
            empty_folder.map_or(Ok(()), |empty| empty())?;
            files.into_iter().try_for_each(|(draft, _old_lock)| draft.publish_durably())
        }
    }

    /// Adds what outside bots have written to standard error to their files. A failure costs no result, and so is only
    /// a warning.
    pub fn keep_errors(&self, activities: &BTreeMap<String, Activity>) {
        let Some(OutputFolder { path, .. }) = &self.folder else { return };
        for (bot, Activity { errors, .. }) in activities.iter().filter(|(_, activity)| !activity.errors.is_empty()) {
            if let Err(error) = error_files::append(path, bot, errors) {
                let out = path.display();
                self.monitor.notify(&format!("warning: cannot keep the standard error of `{bot}` in {out}: {error}."));
            }
        }
    }

    /// Puts these files, each a name and a text, in the place of the folder's results.
    pub fn write_results(&self, files: impl FnOnce() -> Vec<(String, String)>) -> Result<(), Error> {
        self.folder.as_ref().map_or(Ok(()), |folder| folder.write(&files(), &folder.own_results()))
    }
}
