//! The one place where files are written. `clippy.toml` forbids it anywhere else.
//!
//! A command lists all that it reads and writes in a [`Claim`], before it plays a game. The [`Outputs`] that it gets
//! are locked against other processes, and have these guarantees whatever its flags:
//!
//! - No input is written over, and no two outputs are one file.
//! - A command that is refused changes nothing.
//! - A folder holds the work of one command, which is replaced as a whole or not at all.
//! - No game that a person played is removed.

#![expect(clippy::disallowed_methods)]

mod draft;
mod file;
mod folder;
mod inputs;
mod kind;
mod locking;
mod names;
mod shared_log;
mod streams;

use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_sim::{ByTranscript, Error, TranscriptKind};

pub(super) use self::draft::{Draft, make_folder, remove, rename, sync_folder_of, unwritable};
pub use self::file::OutputFile;
use self::file::Replacement;
pub(super) use self::folder::OutputFolder;
pub use self::inputs::InputFiles;
use self::inputs::is_same_file;
pub(super) use self::kind::{FileKind, read_up_to};
pub use self::names::{BEST_DECKS, ENDINGS, LEDGER, REPORT, RESULTS, WorkKind};
pub(super) use self::names::{CHECKPOINT, ERROR_FOLDER, PREVIOUS_CHECKPOINT};
pub use self::shared_log::SharedLog;
pub use self::streams::is_standard_output;
pub(super) use self::streams::is_stream;

/// All that a command reads and writes.
pub struct Claim<'a> {
    /// The folder of `--out`, and what kind of work it is for.
    pub folder: Option<(&'a Path, WorkKind)>,
    /// The results that the command may write there. A name without an extension is that of a CSV file.
    pub results: &'a [&'a str],
    /// The other files, each with the flag that names it.
    pub files: &'a [(&'static str, Option<&'a Path>)],
    pub inputs: &'a InputFiles,
    /// Whether outputs that exist may be replaced.
    pub force: bool,
}

/// The log and the records as the `files` of a [`Claim`].
pub fn transcript_flags(paths: ByTranscript<Option<&Path>>) -> [(&'static str, Option<&Path>); 2] {
    TranscriptKind::BOTH.map(|kind| (kind.flag(), paths[kind]))
}

/// The locked outputs of a command. What had to be made for them is removed again unless something is written to it.
pub struct Outputs {
    /// The files, in the order of the claim. They are dropped before the folder, in which they may lie.
    pub files: Vec<Option<OutputFile>>,
    pub(super) folder: Option<OutputFolder>,
    pub(super) monitor: Monitor,
}

impl Outputs {
    /// Changes no file that exists.
    pub fn claim(claim: &Claim, monitor: &Monitor) -> Result<Self, Error> {
        let named = || claim.files.iter().filter_map(|&(flag, path)| Some((flag, path?)));
        named().try_for_each(|(flag, path)| claim.inputs.refuse(path, flag))?;
        let lock = |(path, work)| OutputFolder::lock(path, work, claim.results, claim.force, monitor);
        let folder = claim.folder.map(lock).transpose()?;
        folder.iter().flat_map(OutputFolder::own_files).try_for_each(|file| claim.inputs.refuse(&file, "--out"))?;

        let mut outputs = Self { files: Vec::new(), folder, monitor: monitor.clone() };
        for &(flag, path) in claim.files {
            path.map(|path| outputs.refuse_overlap(path)).transpose()?;
            let file = path.map(|path| OutputFile::lock(path, flag, claim.force, monitor)).transpose()?;
            // A new file has a real path to compare only now.
            path.map(|path| outputs.refuse_overlap(path).and_then(|()| names::refuse_reserved(path))).transpose()?;
            outputs.files.push(file);
        }
        Ok(outputs)
    }

    fn refuse_overlap(&self, path: &Path) -> Result<(), Error> {
        let results = self.folder.iter().flat_map(OutputFolder::own_files);
        let mut others = self.files.iter().flatten().map(|file| file.path().to_owned()).chain(results);
        if others.any(|other| is_same_file(path, &other) || is_standard_output(path) && is_standard_output(&other)) {
            let path = path.display();
            return Err(Error::BadInput(format!("two outputs would both go to {path}. Give each a file of its own.")));
        }
        Ok(())
    }

    /// For a command that begins anew: fails if an output holds something that it may not replace.
    pub fn refuse_to_replace(&self) -> Result<(), Error> {
        self.folder.iter().try_for_each(OutputFolder::refuse_to_replace)?;
        self.files.iter().flatten().try_for_each(OutputFile::refuse_to_replace)
    }

    /// Turns each file to a new and empty one. What they held, and what the folder holds, stays until the result is
    /// called, which a command does once its bots are ready. `old_logs` are those of the work that is being replaced.
    pub(super) fn begin_anew(&mut self, old_logs: Vec<PathBuf>) -> impl FnOnce() -> Result<(), Error> + use<> {
        let files: Vec<Replacement> = self.files.iter_mut().flatten().filter_map(OutputFile::start_afresh).collect();
        let is_named = |log: &PathBuf| self.files.iter().flatten().any(|file| is_same_file(file.path(), log));
        let unnamed: Vec<PathBuf> = old_logs.into_iter().filter(|log| !is_named(log)).collect();
        let empty_folder = self.folder.as_ref().map(|folder| folder.emptying(unnamed));
        move || {
            empty_folder.map_or(Ok(()), |empty| empty())?;
            files.into_iter().try_for_each(Replacement::publish)
        }
    }

    /// Puts these files, each a name and a text, in the place of the folder's results.
    pub fn write_results(&self, files: impl FnOnce() -> Vec<(String, String)>) -> Result<(), Error> {
        self.folder.as_ref().map_or(Ok(()), |folder| folder.write(&files(), &folder.own_results()))
    }
}
