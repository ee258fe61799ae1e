//! Writing a file whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use shell_sprint_sim::Error;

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
