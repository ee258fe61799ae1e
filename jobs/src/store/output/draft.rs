//! Writes a file whole, or not at all.
//!
//! The crate `tempfile` does not serve here: it cannot give a name to an unnamed file, and its random names would pile
//! up after runs that were killed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_sim::Error;

use super::locking::lock;

/// A file that has yet to take the name of its target, so that a reader sees the old one or the new one and never a
/// part. It is removed unless it is published.
pub struct Draft {
    target: PathBuf,
    /// Its own name. That is the same for every process, so that the next one removes what a killed one left.
    path: PathBuf,
    /// Whether the file at `path` is this draft.
    is_named: bool,
    /// It stays open until it has been synced.
    file: Option<File>,
}

/// Such as `.results.json.part`.
fn hidden_name(target: &Path, ending: &str) -> String {
    format!(".{}.{ending}", target.file_name().unwrap_or_default().to_string_lossy())
}

impl Draft {
    fn unnamed(name: &str, target: &Path) -> Self {
        Self { target: target.into(), path: target.with_file_name(name), is_named: false, file: None }
    }

    pub fn write(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        Self::write_as(&hidden_name(target, "part"), target, bytes)
    }

    /// Writes a draft that has this `name` in the target's folder.
    pub fn write_as(name: &str, target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut draft = Self::unnamed(name, target);
        // What a killed run left there is not written through, since it may be a link.
        remove(&draft.path);
        let file = draft.file.insert(File::create_new(&draft.path)?);
        draft.is_named = true;
        file.write_all(bytes)?;
        Ok(draft)
    }

    /// An empty draft with the target's permissions, and a locked handle that writes to it. Where the system allows, it
    /// has no name until it is synced, so that a killed process leaves nothing behind.
    pub(super) fn open(target: &Path, monitor: &Monitor) -> io::Result<(Self, File)> {
        let (mut draft, file) = match target.parent().and_then(system::unnamed_file) {
            Some(file) => {
                drop(file.try_lock());
                (Self::unnamed(&hidden_name(target, "part"), target), file)
            }
            None => {
                let mut draft = Self::write(target, &[])?;
                // On Windows a lock is refused while the file is open for writing.
                draft.file = None;
                let file = lock(&draft.path, monitor)?.ok_or(io::ErrorKind::ResourceBusy)?;
                (draft, file)
            }
        };
        drop(target.metadata().and_then(|old| file.set_permissions(old.permissions())));
        draft.file = Some(file.try_clone()?);
        Ok((draft, file))
    }

    /// Makes a file a draft again. To publish that puts it back.
    pub(super) fn withdraw(target: &Path) -> io::Result<Self> {
        let mut draft = Self::unnamed(&hidden_name(target, "old"), target);
        fs::rename(target, &draft.path)?;
        draft.is_named = true;
        Ok(draft)
    }

    /// Waits until all that has been written is on the disk.
    pub fn sync(&mut self) -> io::Result<()> {
        let Some(file) = self.file.take() else { return Ok(()) };
        file.sync_all()?;
        if !self.is_named {
            remove(&self.path);
            system::link(&file, &self.path)?;
            self.is_named = true;
        }
        Ok(())
    }

    /// Puts it in the target's place, and waits for no disk.
    pub fn publish(mut self) -> io::Result<()> {
        self.file = None;
        fs::rename(&self.path, &self.target).inspect(|()| self.is_named = false)
    }

    /// Puts it in the target's place so that it outlasts a power cut.
    pub(super) fn publish_durably(mut self) -> Result<(), Error> {
        let target = self.target.clone();
        self.sync().and_then(|()| self.publish()).map_err(|error| Error::writing(target.display(), &error))?;
        sync_folder_of(&target);
        Ok(())
    }

    /// Leaves its name alone, since that may be another run's by now.
    pub fn disown(mut self) {
        self.is_named = false;
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.file = None;
        if self.is_named {
            remove(&self.path);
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

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::BadInput(format!(
        "cannot write to {}: {error}. Choose a place that exists and may be written.",
        path.display()
    ))
}

/// The first of the numbered paths that nothing has, counting from 1.
pub fn first_free(path: impl Fn(u64) -> PathBuf) -> PathBuf {
    (1..).map(path).find(|path| path.symlink_metadata().is_err()).expect("there are names without end")
}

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
