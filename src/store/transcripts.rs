//! The files of `--log` and `--records`. Wherever there are two of something, the log's comes first.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use shell_sprint_bots::CancelToken;
use shell_sprint_sim::{Error, Mark, Sink};

use super::writing::unwritable;

/// The two files that hold every game. As a number, it is the place in a pair.
#[derive(Clone, Copy)]
pub enum TranscriptKind {
    Log,
    Records,
}

impl TranscriptKind {
    pub const BOTH: [Self; 2] = [Self::Log, Self::Records];

    pub fn flag(self) -> &'static str {
        ["--log", "--records"][self as usize]
    }
}

/// Where a checkpoint says that a file is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPath {
    /// From the checkpoint's folder. It still holds when both have been moved or copied together.
    relative: String,
    /// For a file outside the folder, in case the folder alone has been moved.
    absolute: Option<String>,
}

impl SavedPath {
    /// Both paths are canonical.
    fn new(file: &Path, folder: &Path) -> Self {
        let shared = file.components().zip(folder.components()).take_while(|(ours, theirs)| ours == theirs).count();
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        let steps = up.chain(file.components().skip(shared)).map(|step| step.as_os_str().to_string_lossy());
        let absolute = (!file.starts_with(folder)).then(|| file.to_string_lossy().into_owned());
        Self { relative: steps.collect::<Vec<_>>().join("/"), absolute }
    }

    pub fn find(&self, folder: &Path) -> PathBuf {
        let near = folder.join(&self.relative);
        fs::canonicalize(&near).unwrap_or_else(|_| self.absolute.as_ref().map_or(near, PathBuf::from))
    }
}

pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// What is wrong with a file that should hold all that stands before `end`, in words that follow its name.
pub fn fault(path: &Path, end: Mark, cancel: &CancelToken) -> Result<Option<String>, Error> {
    let read = || -> io::Result<Mark> {
        let mut file = File::open(path)?.take(end.bytes());
        let mut buffer = vec![0; 1 << 18];
        let mut mark = Mark::default();
        while let length @ 1.. = file.read(&mut buffer)?
            && !cancel.is_cancelled()
        {
            mark.advance(&buffer[..length]);
        }
        Ok(mark)
    };
    Ok(match read() {
        _ if cancel.is_cancelled() => return Err(Error::Interrupted),
        Ok(mark) if mark == end => None,
        Ok(mark) if mark.bytes() < end.bytes() => Some("lacks games that the checkpoint counts".into()),
        Ok(_) => Some("has been changed, or is of another run".into()),
        Err(error) => Some(format!("cannot be read: {error}")),
    })
}

/// Whether a file begins with `header`, or holds no more than a part of it.
pub fn begins_with(path: &Path, header: &[u8]) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(header.len() as u64).read_to_end(&mut start));
    read.is_ok() && header.starts_with(&start)
}

/// The log or the records, opened and as yet untouched.
pub struct TranscriptFile {
    path: PathBuf,
    file: File,
    /// Unless it is a pipe or a device.
    canonical: Option<PathBuf>,
    is_new: bool,
}

impl TranscriptFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let is_new = !path.exists();
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| unwritable(path, &error))?;
        let canonical = path.is_file().then(|| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
        Ok(Self { path: path.to_owned(), file, canonical, is_new })
    }

    pub fn canonical(&self) -> Option<&Path> {
        self.canonical.as_deref()
    }

    pub fn saved_path(&self, folder: &Path) -> Option<SavedPath> {
        Some(SavedPath::new(self.canonical()?, &fs::canonicalize(folder).ok()?))
    }

    pub fn handle(&self) -> Result<File, Error> {
        self.file.try_clone().map_err(|error| unwritable(&self.path, &error))
    }

    pub fn sink(&self) -> Result<Sink, Error> {
        let name = self.path.display().to_string();
        let file = self.handle()?;
        Ok(if self.canonical.is_some() { Sink::file(name, file) } else { Sink::new(name, file) })
    }

    /// Takes back the header of a run that came to nothing, if this process made the file.
    pub fn discard(&self) {
        if self.is_new {
            drop(self.file.set_len(0));
        }
    }
}

/// A command that wrote nothing leaves nothing behind.
impl Drop for TranscriptFile {
    fn drop(&mut self) {
        if let Some(path) = self.canonical()
            && self.is_new
            && self.file.metadata().is_ok_and(|file| file.len() == 0)
        {
            drop(fs::remove_file(path));
        }
    }
}
