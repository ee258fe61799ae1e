//! The folder of `--out`, which one process at a time may write.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use shell_sprint_bots::{CancelToken, Monitor};
use shell_sprint_sim::Error;

use super::draft::{Draft, first_free, sync_folder_of, unwritable};
use super::error_files;
use super::kind::{FileKind, holds_peoples_games};
use super::locking::lock;
use super::names::{self, LOCK, RESULTS, WorkKind};

/// The subfolder that takes the logs that are too dear to remove with the work that they were part of.
const KEPT: &str = "earlier";

pub struct OutputFolder {
    pub path: PathBuf,
    work: WorkKind,
    /// The results that the command may write.
    results: &'static [&'static str],
    force: bool,
    monitor: Monitor,
    /// The system releases it when the process ends, however that happens.
    lock: Option<File>,
    /// The folders that had to be made, innermost first.
    made: Vec<PathBuf>,
}

impl OutputFolder {
    pub(super) fn lock(
        path: &Path,
        work: WorkKind,
        results: &'static [&'static str],
        force: bool,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let missing = path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let made = missing.map(Path::to_owned).collect();
        let mut folder = Self { path: path.into(), work, results, force, monitor: monitor.clone(), lock: None, made };
        let shown = path.display();
        let locked = fs::create_dir_all(path).and_then(|()| lock(&path.join(LOCK), monitor));
        folder.lock = locked.map_err(|error| unwritable(path, &error))?;
        if folder.lock.is_none() {
            refuse!("another process is writing to {shown}. Wait for it to end, or choose another --out.");
        }
        folder.made.iter().for_each(|made| sync_folder_of(made));
        if let Some(found) = WorkKind::in_folder(path).filter(|&found| found != work).map(WorkKind::name) {
            refuse!("{shown} holds a {found}, which this command does not replace. Choose another --out.");
        }
        Ok(folder)
    }

    fn names(&self) -> impl Iterator<Item = String> {
        fs::read_dir(&self.path).into_iter().flatten().flatten().map(|it| it.file_name().to_string_lossy().into_owned())
    }

    /// The files in it that have the name of one of the command's results.
    pub(super) fn own_results(&self) -> Vec<String> {
        self.names().filter(|name| names::is_result(name, self.results)).collect()
    }

    /// The files in it that the command may replace or remove.
    pub(super) fn own_files(&self) -> Vec<PathBuf> {
        let is_saved = |name: &str| self.work.saved_in().contains(&&*name.to_lowercase()) || names::is_temporary(name);
        let others = self.names().filter(|name| is_saved(name)).chain(names::results_in(&self.path));
        self.own_results().into_iter().chain(others).map(|name| self.path.join(name)).collect()
    }

    /// Fails if the folder holds a file that the command's results or progress would replace, unless it is forced to.
    pub fn refuse_to_replace(&self) -> Result<(), Error> {
        if !self.force && WorkKind::in_folder(&self.path) == Some(WorkKind::Run) {
            refuse!(
                "{} exists already, and holds a run. Pass --resume to go on with it, pass --force to replace it, or \
                 choose another --out.",
                self.path.display()
            );
        }
        self.own_results().iter().try_for_each(|name| self.refuse_to_replace_file(name))
    }

    pub fn refuse_to_replace_file(&self, name: &str) -> Result<(), Error> {
        let path = self.path.join(name);
        if self.force || FileKind::of(&path) == FileKind::Nothing {
            return Ok(());
        }
        let path = path.display();
        refuse!("{path} exists already. Choose another place, or pass --force to replace it.")
    }

    /// Returns a function that removes the work in the folder. A ledger is left for its league to replace, since that
    /// holds it open.
    pub(super) fn emptying(&self, old_logs: Vec<PathBuf>) -> impl FnOnce() -> Result<(), Error> + use<> {
        let (folder, monitor, force) = (self.path.clone(), self.monitor.clone(), self.force);
        move || {
            if !force {
                return Ok(());
            }
            let mut old = names::results_in(&folder);
            old.extend(WorkKind::Run.saved_in().iter().map(|&name| name.into()));
            drop(set_aside(&folder, &old, &monitor)?);
            error_files::remove_all(&folder);
            let real = folder.canonicalize().unwrap_or(folder.clone());
            let mut inside = old_logs.iter().filter(|log| log.parent() == Some(&real) && log.is_file());
            inside.try_for_each(|log| keep(log, "is of the work that is being replaced", &monitor))
        }
    }

    /// Puts `files` in the place of the `earlier` set. Every file is whole, and the old ones are out of the way, before
    /// any takes its place. So a full disk, or a file that a spreadsheet holds open, leaves the old set as it was.
    pub fn write(&self, files: &[(String, String)], earlier: &[String]) -> Result<(), Error> {
        let failed = |name: &str, error: io::Error| Error::writing(self.path.join(name).display(), &error);
        let draft = |(name, text): &(String, String)| {
            let draft = Draft::write(&self.path.join(name), text.as_bytes());
            draft.and_then(|mut draft| draft.sync().map(|()| draft)).map_err(|error| failed(name, error))
        };
        let drafts = files.iter().map(draft).collect::<Result<Vec<_>, _>>()?;
        let names: Vec<String> = files.iter().rev().map(|(name, _)| name).chain(earlier).cloned().collect();
        let _old = set_aside(&self.path, &names, &self.monitor)?;
        for (draft, (name, _)) in drafts.into_iter().zip(files) {
            draft.publish().map_err(|error| failed(name, error))?;
        }
        sync_folder_of(&self.path.join(RESULTS));
        Ok(())
    }
}

/// Takes these files out of the folder, all or none. They are removed for good when the result is dropped.
fn set_aside(folder: &Path, names: &[String], monitor: &Monitor) -> Result<Vec<Draft>, Error> {
    let mut aside: Vec<Draft> = Vec::new();
    for name in names.iter().filter(|name| names::is_plain(name)) {
        let path = folder.join(name);
        if FileKind::of(&path) == FileKind::GameLog
            && holds_peoples_games(&path, 0, &CancelToken::new()).unwrap_or(true)
        {
            keep(&path, "holds games that people played", monitor)?;
        }
        let moved = match path.symlink_metadata() {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(_) => Draft::withdraw(&path),
            Err(_) => continue,
        };
        match moved {
            Ok(draft) => aside.push(draft),
            Err(error) => {
                aside.into_iter().rev().for_each(|draft| drop(draft.publish()));
                let remedy = "Close any program that has it open.";
                return Err(Error::Failed(format!("cannot replace {}: {error}. {remedy}", path.display())));
            }
        }
    }
    Ok(aside)
}

/// Moves a file to the subfolder for those that are kept, and says so. `reason` follows its name.
fn keep(file: &Path, reason: &str, monitor: &Monitor) -> Result<(), Error> {
    let (folder, name) = (file.with_file_name(KEPT), file.file_name().unwrap_or_default().to_string_lossy());
    let place = first_free(|number| folder.join(format!("{number}-{name}")));
    let moved = fs::create_dir_all(&folder).and_then(|()| fs::rename(file, &place));
    moved.map_err(|error| Error::writing(place.display(), &error))?;
    monitor.notify(&format!("{} {reason}, so it is kept as {}.", file.display(), place.display()));
    Ok(())
}

/// A command that saved nothing leaves nothing behind.
impl Drop for OutputFolder {
    fn drop(&mut self) {
        if self.lock.is_some() {
            drop(fs::remove_file(self.path.join(LOCK)));
        }
        self.lock = None;
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
