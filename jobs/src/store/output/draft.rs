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

    /// Gives the name `path` to a file that [`unnamed_file`] made.
    pub(super) fn name(file: &File, path: PathBuf) -> io::Result<Self> {
        drop(fs::remove_file(&path));
        system::link(file, &path).map(|()| Self { path, is_owned: true })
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

/// Moves a file within a folder that the command has locked.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Removes a file, if there is one, from a folder that the command has locked.
pub fn remove(path: &Path) {
    drop(fs::remove_file(path));
}

/// Makes a folder within one that the command has locked.
pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::BadInput(format!(
        "cannot write to {}: {error}. Choose a place that exists and may be written.",
        path.display()
    ))
}

pub(super) use self::system::unnamed_file;

#[cfg(target_os = "linux")]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    const DESCRIPTORS: &str = "/proc/self/fd";

    /// A file in this folder that has no name, and so is gone if the process is killed. Not every system can make one.
    pub fn unnamed_file(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?;
        Path::new(DESCRIPTORS).is_dir().then(|| file.into())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let unnamed = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, unnamed, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn unnamed_file(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
