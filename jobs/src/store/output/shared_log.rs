//! The log of `play`. It is only ever added to, and is locked a game at a time, so that two servers can share it.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use shell_sprint_sim::Error;

use super::draft::first_free;
use super::inputs::InputFiles;
use super::kind::FileKind;
use super::names::refuse_reserved;

/// A log that other processes may be adding to as well.
pub struct SharedLog {
    path: PathBuf,
    file: Option<File>,
    /// The file that takes the games that the log cannot.
    spare: Option<(PathBuf, File)>,
}

impl SharedLog {
    /// A log among a folder's results may be named, to be watched. Games that people add to it are not replaced with
    /// it.
    pub fn claim(path: &Path, inputs: &InputFiles) -> Result<Self, Error> {
        inputs.refuse(path, "--log")?;
        if FileKind::of(path) != FileKind::GameLog {
            refuse_reserved(path)?;
        }
        Ok(Self { path: path.into(), file: None, spare: None })
    }

    /// Opens the log, and makes it if there is none. Returns whether it is an ordinary file.
    pub fn open(&mut self) -> io::Result<bool> {
        Ok(self.file.insert(File::options().append(true).create(true).open(&self.path)?).metadata()?.is_file())
    }

    /// Adds what `text` gives. No other process writes to the log from when that is called until it has been added.
    pub fn append(&mut self, text: impl FnOnce() -> io::Result<Vec<u8>>) -> io::Result<()> {
        let mut file = self.file.as_ref().ok_or(io::ErrorKind::NotFound)?;
        // A run keeps its log until it ends. Where files cannot be locked, each line is still written in one piece.
        let is_taken = |_| {
            let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            is_taken.then(|| std::thread::sleep(Duration::from_millis(10))).is_some()
        };
        if (0..100).all(is_taken) {
            return Err(io::Error::other("another process is writing to it"));
        }
        let written = text().and_then(|text| file.write_all(&text));
        drop(file.unlock());
        written
    }

    /// Adds a line that the log could not take to a new file beside it, which begins with `header`. Returns that file.
    pub fn keep_beside(&mut self, header: &[u8], line: &[u8]) -> io::Result<PathBuf> {
        if self.spare.is_none() && self.path.parent().is_some_and(|folder| !folder.starts_with("/dev")) {
            let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
            let path = first_free(|number| self.path.with_file_name(format!("{stem}-kept-{number}.jsonl")));
            let mut file = File::options().append(true).create_new(true).open(&path)?;
            file.write_all(header)?;
            self.spare = Some((path, file));
        }
        let (path, file) = self.spare.as_mut().ok_or(io::ErrorKind::Unsupported)?;
        file.write_all(line).map(|()| path.clone())
    }
}
