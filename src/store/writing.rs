//! Writing a file whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use shell_sprint_sim::Error;

/// A file that has yet to take its real name, so that a reader sees the old one or the new one and never a part.
pub struct Draft {
    path: PathBuf,
    /// Whether the file at `path` is still this draft's to remove.
    is_owned: bool,
}

impl Draft {
    /// Also gives the open file, for a caller that waits for the disk.
    pub fn write(path: PathBuf, bytes: &[u8]) -> io::Result<(Self, File)> {
        // What a killed run left there is not written through, since it may be a link.
        drop(fs::remove_file(&path));
        let mut file = File::create_new(&path)?;
        let draft = Self { path, is_owned: true };
        file.write_all(bytes)?;
        Ok((draft, file))
    }

    /// Makes a file a draft again, under the name `path`.
    pub fn withdraw(file: &Path, path: PathBuf) -> io::Result<Self> {
        fs::rename(file, &path).map(|()| Self { path, is_owned: true })
    }

    pub fn publish(mut self, path: &Path) -> io::Result<()> {
        fs::rename(&self.path, path).inspect(|()| self.is_owned = false)
    }

    /// Leaves the path alone, since it may be another run's by now.
    pub fn disown(mut self) {
        self.is_owned = false;
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if self.is_owned {
            drop(fs::remove_file(&self.path));
        }
    }
}

/// Makes a file's name outlast a power cut. Some systems cannot, and those mostly need not.
pub fn sync_folder_of(path: &Path) {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    drop(File::open(folder).and_then(|folder| folder.sync_all()));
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
