//! The folder of `--out`, which one process at a time may write.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_sim::Error;

use super::checkpoint::{LATEST, PREVIOUS};
use super::locking::lock;
use super::writing::{Draft, refuse_to_replace, sync_folder_of, unwritable};

pub const RESULTS: &str = "results.json";
pub const REPORT: &str = "report.html";
const LOCK: &str = ".lock";
/// Among a command's tables, it stands for the decks that `search` writes.
pub const BEST_DECKS: &str = "best-N";
/// Among them, it stands for the logs of games to watch that `balance` writes.
pub const ENDINGS: &str = "endings-N";

/// Whether a command may write a file of this name. `tables` are the stems of its CSV files.
pub fn is_ours(name: &str, tables: &[&str]) -> bool {
    let name = name.to_lowercase();
    let Some((stem, extension @ ("csv" | "toml" | "jsonl"))) = name.rsplit_once('.') else {
        return [RESULTS, REPORT, LATEST, PREVIOUS, LOCK].contains(&&*name);
    };
    // A number is a table size, or the rank of a deck that `search` found.
    let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok()).map(|(stem, _)| stem);
    match (numbered.unwrap_or(stem), extension) {
        ("best", "csv" | "toml") => numbered.is_some() && tables.contains(&BEST_DECKS),
        ("endings", "jsonl") => tables.contains(&ENDINGS),
        (stem, extension) => extension == "csv" && tables.contains(&stem),
    }
}

/// Whether it is the name of a file on its way in or out.
pub fn is_passing(name: &str) -> bool {
    name.starts_with('.') && [".part", ".old"].iter().any(|end| name.ends_with(end))
}

pub fn holds_a_run(folder: &Path) -> bool {
    [LATEST, PREVIOUS].iter().any(|name| folder.join(name).exists())
}

/// A name that leads out of the folder is no file of it.
pub fn file_of(folder: &Path, name: &str) -> Option<PathBuf> {
    Path::new(name).file_name().is_some_and(|file| file == name).then(|| folder.join(name))
}

/// Takes these files out of the folder, all or none. They are removed for good when the result is dropped.
pub fn set_aside<'a>(folder: &Path, names: impl IntoIterator<Item = &'a str>) -> Result<Vec<Draft>, Error> {
    let mut aside: Vec<(Draft, PathBuf)> = Vec::new();
    for (name, path) in names.into_iter().filter_map(|name| Some((name, file_of(folder, name)?))) {
        let moved = match path.symlink_metadata() {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(_) => Draft::withdraw(&path, folder.join(format!(".{name}.old"))),
            Err(_) => continue,
        };
        match moved {
            Ok(draft) => aside.push((draft, path)),
            Err(error) => {
                aside.into_iter().rev().for_each(|(draft, path)| drop(draft.publish(&path)));
                let path = path.display();
                return Err(Error::Failed(format!(
                    "cannot replace {path}: {error}. Close any program that has it open."
                )));
            }
        }
    }
    Ok(aside.into_iter().map(|(draft, _)| draft).collect())
}

pub struct Folder {
    path: PathBuf,
    /// The system releases it when the process ends, however that happens.
    lock: Option<File>,
    /// The folders that had to be made, innermost first.
    made: Vec<PathBuf>,
}

impl Folder {
    pub fn lock(path: &Path, monitor: &Monitor) -> Result<Self, Error> {
        let missing = path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let mut folder = Self { path: path.to_owned(), lock: None, made: missing.map(Path::to_owned).collect() };
        let locked = fs::create_dir_all(path).and_then(|()| lock(&path.join(LOCK), monitor));
        folder.lock = Some(locked.map_err(|error| unwritable(path, &error))?.ok_or_else(|| {
            let path = path.display();
            Error::BadInput(format!(
                "another process is writing to {path}. Wait for it to end, or choose another --out."
            ))
        })?);
        folder.made.iter().for_each(|made| sync_folder_of(made));
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if the folder holds a file that results or progress might replace.
    pub fn refuse_to_replace(&self, tables: &[&str]) -> Result<(), Error> {
        if holds_a_run(&self.path) {
            return Err(Error::BadInput(format!(
                "{} exists already, and holds a run. Pass --resume to go on with it, pass --force to replace it, or \
                 choose another --out.",
                self.path.display()
            )));
        }
        let entries = fs::read_dir(&self.path).map_err(|error| unwritable(&self.path, &error))?;
        let mut ours = entries.flatten().filter(|entry| is_ours(&entry.file_name().to_string_lossy(), tables));
        ours.try_for_each(|entry| refuse_to_replace(&entry.path()))
    }

    /// Puts `files` in the place of the `earlier` set. Every file is whole, and the old ones are out of the way, before
    /// any takes its place. So a full disk, or a file that a spreadsheet holds open, leaves the old set as it was.
    pub fn write(&self, files: &[(String, String)], earlier: &[String]) -> Result<(), Error> {
        let failed = |name: &str, error: io::Error| Error::writing(self.path.join(name).display(), &error);
        let draft = |(name, text): &(String, String)| {
            let path = self.path.join(format!(".{name}.part"));
            let durable = Draft::write(path, text.as_bytes()).and_then(|(draft, file)| file.sync_all().map(|()| draft));
            durable.map_err(|error| failed(name, error))
        };
        let drafts = files.iter().map(draft).collect::<Result<Vec<_>, _>>()?;
        let names = files.iter().rev().map(|(name, _)| name).chain(earlier);
        let _old = set_aside(&self.path, names.map(String::as_str))?;
        for (draft, (name, _)) in drafts.into_iter().zip(files) {
            draft.publish(&self.path.join(name)).map_err(|error| failed(name, error))?;
        }
        sync_folder_of(&self.path.join(RESULTS));
        Ok(())
    }
}

/// A command that saved nothing leaves nothing behind.
impl Drop for Folder {
    fn drop(&mut self) {
        if self.lock.is_some() {
            drop(fs::remove_file(self.path.join(LOCK)));
        }
        self.lock = None;
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
