//! The folder of `--out`, which one process at a time may write.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use shell_sprint_sim::Error;

use super::checkpoint::{LATEST, PREVIOUS};
use crate::console;

pub const RESULTS: &str = "results.json";
pub const REPORT: &str = "report.html";
const LOCK: &str = ".lock";

/// How long the lock of a process that has just been killed is waited for.
const PATIENCE: Duration = Duration::from_millis(300);

/// The CSV files of every command. They are listed here because they must be known before there are any results.
const TABLES: &str = "strategies places seats colours inference calibration lengths ratings head_to_head \
                      comparison bots worst_games candidates winner findings cards measures variants decks";

/// Whether a command may write a file of this name.
pub fn is_ours(name: &str) -> bool {
    let name = name.to_lowercase();
    let Some((stem, "csv" | "toml")) = name.rsplit_once('.') else {
        return [RESULTS, REPORT, LATEST, PREVIOUS, LOCK].contains(&&*name);
    };
    // A number is a table size, or the rank of a deck that `search` found.
    match stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok()) {
        Some(("best", _)) => true,
        numbered => {
            name.ends_with(".csv") && TABLES.split(' ').any(|table| table == numbered.map_or(stem, |(stem, _)| stem))
        }
    }
}

pub struct Folder {
    path: PathBuf,
    /// The system releases it when the process ends, however that happens.
    lock: Option<File>,
    /// The folders that had to be made, innermost first.
    made: Vec<PathBuf>,
}

impl Folder {
    pub fn lock(path: &Path) -> Result<Self, Error> {
        let missing = path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let mut folder = Self { path: path.to_owned(), lock: None, made: missing.map(Path::to_owned).collect() };
        let (name, start) = (path.join(LOCK), Instant::now());
        loop {
            let open = |()| OpenOptions::new().write(true).create(true).truncate(false).open(&name);
            let lock = fs::create_dir_all(path).and_then(open).map_err(|error| unwritable(path, &error))?;
            match lock.try_lock() {
                // Its last holder may have removed it in the meantime.
                Ok(()) if is_at(&lock, &name) => {}
                Err(TryLockError::Error(error)) => {
                    let path = path.display();
                    console::say(&format!("warning: cannot lock {path}: {error}. Let no other process write to it."));
                }
                _ if start.elapsed() < PATIENCE => {
                    std::thread::sleep(PATIENCE / 20);
                    continue;
                }
                _ => {
                    return Err(Error::BadInput(format!(
                        "another process is writing to {}. Wait for it to end, or choose another --out.",
                        path.display()
                    )));
                }
            }
            folder.lock = Some(lock);
            return Ok(folder);
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if the folder holds a file that results or progress might replace.
    pub fn refuse_to_replace(&self) -> Result<(), Error> {
        if [LATEST, PREVIOUS].iter().any(|name| self.path.join(name).exists()) {
            return Err(Error::BadInput(format!(
                "{} exists already, and holds a run. Pass --resume to go on with it, pass --force to replace it, or \
                 choose another --out.",
                self.path.display()
            )));
        }
        let entries = fs::read_dir(&self.path).map_err(|error| unwritable(&self.path, &error))?;
        let mut ours = entries.flatten().filter(|entry| is_ours(&entry.file_name().to_string_lossy()));
        ours.try_for_each(|entry| refuse_to_replace(&entry.path()))
    }

    /// Every file is whole before any takes its place, so that a full disk leaves the old set as it was.
    pub fn write(&self, files: &[(String, String)]) -> Result<(), Error> {
        let failed = |name: &str, error: io::Error| Error::writing(self.path.join(name).display(), &error);
        let draft = |(name, text): &(String, String)| {
            let path = self.path.join(format!(".{name}.part"));
            Draft::write(path, text.as_bytes(), true).map_err(|error| failed(name, error))
        };
        let drafts = files.iter().map(draft).collect::<Result<Vec<_>, _>>()?;
        drafts.into_iter().zip(files).try_for_each(|(draft, (name, _))| {
            draft.publish(&self.path.join(name)).map_err(|error| failed(name, error))
        })
    }

    /// A name that leads out of the folder is ignored.
    pub fn remove(&self, name: &str) {
        if Path::new(name).file_name().is_some_and(|file| file == name) {
            drop(fs::remove_file(self.path.join(name)));
        }
    }
}

/// A command that saved nothing leaves nothing behind.
impl Drop for Folder {
    fn drop(&mut self) {
        if self.lock.is_some() {
            self.remove(LOCK);
        }
        self.lock = None;
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    matches!((file.metadata(), fs::metadata(path)), (Ok(open), Ok(named)) if open.ino() == named.ino())
}

#[cfg(not(unix))]
fn is_at(_file: &File, path: &Path) -> bool {
    path.exists()
}

/// A file that has yet to take its real name, so that a reader sees the old one or the new one and never a part.
pub struct Draft(PathBuf);

impl Draft {
    pub fn write(path: PathBuf, bytes: &[u8], durable: bool) -> io::Result<Self> {
        let draft = Self(path);
        let mut file = File::create(&draft.0)?;
        file.write_all(bytes)?;
        if durable {
            file.sync_all()?;
        }
        Ok(draft)
    }

    pub fn publish(self, path: &Path) -> io::Result<()> {
        fs::rename(&self.0, path)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.0));
    }
}

/// A pipe, a device or an empty file holds nothing that could be lost.
pub fn refuse_to_replace(path: &Path) -> Result<(), Error> {
    if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Err(Error::BadInput(format!(
            "{} exists already. Choose another place, or pass --force to replace it.",
            path.display()
        )));
    }
    Ok(())
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::BadInput(format!(
        "cannot write to {}: {error}. Choose a place that exists and may be written.",
        path.display()
    ))
}
