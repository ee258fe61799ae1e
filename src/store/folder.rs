//! The folder of `--out`, which one process at a time may write.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use shell_sprint_bots::Monitor;
use shell_sprint_sim::Error;

use super::checkpoint::{LATEST, PREVIOUS};
use super::writing::{Draft, refuse_to_replace, unwritable};

pub const RESULTS: &str = "results.json";
pub const REPORT: &str = "report.html";
const LOCK: &str = ".lock";

/// How long the lock of a process that has just been killed is waited for.
const PATIENCE: Duration = Duration::from_millis(300);

/// Whether a command may write a file of this name. `tables` are the stems of the CSV files of every command.
pub fn is_ours(name: &str, tables: &[&str]) -> bool {
    let name = name.to_lowercase();
    let Some((stem, "csv" | "toml")) = name.rsplit_once('.') else {
        return [RESULTS, REPORT, LATEST, PREVIOUS, LOCK].contains(&&*name);
    };
    // A number is a table size, or the rank of a deck that `search` found.
    match stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok()) {
        Some(("best", _)) => true,
        numbered => name.ends_with(".csv") && tables.contains(&numbered.map_or(stem, |(stem, _)| stem)),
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
    pub fn lock(path: &Path, monitor: &Monitor) -> Result<Self, Error> {
        let missing = path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let mut folder = Self { path: path.to_owned(), lock: None, made: missing.map(Path::to_owned).collect() };
        let name = path.join(LOCK);
        let start = Instant::now();
        loop {
            let open = |()| OpenOptions::new().write(true).create(true).truncate(false).open(&name);
            let lock = fs::create_dir_all(path).and_then(open).map_err(|error| unwritable(path, &error))?;
            match lock.try_lock() {
                // Its last holder may have removed it in the meantime.
                Ok(()) if is_at(&lock, &name) => {}
                Err(TryLockError::Error(error)) => {
                    let path = path.display();
                    monitor.notify(&format!("warning: cannot lock {path}: {error}. Let no other process write to it."));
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
    pub fn refuse_to_replace(&self, tables: &[&str]) -> Result<(), Error> {
        if [LATEST, PREVIOUS].iter().any(|name| self.path.join(name).exists()) {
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

    /// Every file is whole before any takes its place, so that a full disk leaves the old set as it was.
    pub fn write(&self, files: &[(String, String)]) -> Result<(), Error> {
        let failed = |name: &str, error: io::Error| Error::writing(self.path.join(name).display(), &error);
        let draft = |(name, text): &(String, String)| {
            let path = self.path.join(format!(".{name}.part"));
            let durable = Draft::write(path, text.as_bytes()).and_then(|(draft, file)| file.sync_all().map(|()| draft));
            durable.map_err(|error| failed(name, error))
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
