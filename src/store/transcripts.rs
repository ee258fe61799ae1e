//! The files of `--log` and `--records`. Wherever there are two of something, the log's comes first.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use shell_sprint_bots::{CancelToken, Monitor};
use shell_sprint_sim::{Error, Mark, Sink};

use super::locking::lock;
use super::saved_path::{FileIdentity, SavedPath};
use super::streams;
use super::writing::{Draft, sync_folder_of, unwritable};

/// Longer than any game's line.
const LONGEST_LINE: u64 = 1 << 21;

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

/// Whether a file holds no game: nothing, `header`, or a part of it.
pub fn is_blank(path: &Path, header: &[u8]) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(header.len() as u64 + 1).read_to_end(&mut start));
    read.is_ok() && header.starts_with(&start)
}

/// What stands in a file beyond the games that a checkpoint counts.
#[derive(PartialEq, Eq)]
pub enum Surplus {
    /// At most the start of a line.
    Nothing,
    Games,
    /// The last of them is from the browser.
    GamesOfPeople,
}

pub fn surplus(path: &Path, end: Mark) -> io::Result<Surplus> {
    let mut file = File::open(path)?;
    let start = file.metadata()?.len().saturating_sub(LONGEST_LINE).max(end.bytes());
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(LONGEST_LINE).read_to_end(&mut tail)?;
    let last = tail.rsplit(|&byte| byte == b'\n').nth(1);
    Ok(match last.map(serde_json::from_slice::<serde_json::Value>) {
        None if start == end.bytes() => Surplus::Nothing,
        Some(Ok(game)) if game.get("people").is_some() => Surplus::GamesOfPeople,
        _ => Surplus::Games,
    })
}

/// The log or the records, opened and as yet untouched. No other run can open a file meanwhile.
pub struct TranscriptFile {
    path: PathBuf,
    file: File,
    /// Unless it is a stream.
    canonical: Option<PathBuf>,
    is_new: bool,
}

/// A new file that is to take the place of an old one, which stays locked until then.
pub struct Replacement {
    draft: Draft,
    path: PathBuf,
    _old: File,
}

impl Replacement {
    pub fn publish(self) -> Result<(), Error> {
        self.draft.publish(&self.path).map_err(|error| Error::writing(self.path.display(), &error))?;
        sync_folder_of(&self.path);
        Ok(())
    }
}

impl TranscriptFile {
    pub fn open(path: &Path, kind: TranscriptKind, monitor: &Monitor) -> Result<Self, Error> {
        if streams::is_stream(path) {
            let file = streams::open(path).map_err(|error| unwritable(path, &error))?;
            return Ok(Self { path: path.to_owned(), file, canonical: None, is_new: false });
        }
        let is_new = !path.exists();
        let file = lock(path, monitor).map_err(|error| unwritable(path, &error))?.ok_or_else(|| {
            let (path, flag) = (path.display(), kind.flag());
            Error::BadInput(format!(
                "another process is writing to {path}. Wait for it to end, or choose another {flag}."
            ))
        })?;
        let canonical = Some(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
        Ok(Self { path: path.to_owned(), file, canonical, is_new })
    }

    /// Turns to a new file, so that the run that wrote the old one can tell that it is gone, and links to it keep it.
    /// Where none can be made, the old one will be emptied.
    pub fn replace(&mut self, monitor: &Monitor) -> Option<Replacement> {
        let old = self.file.metadata().ok().filter(|old| old.len() > 0)?;
        let path = self.canonical.clone()?;
        let name = path.with_file_name(format!(".{}.part", path.file_name()?.to_string_lossy()));
        let (draft, made) = Draft::write(name.clone(), &[]).ok()?;
        drop(made.set_permissions(old.permissions()));
        drop(made);
        let new = lock(&name, monitor).ok()??;
        Some(Replacement { draft, path, _old: std::mem::replace(&mut self.file, new) })
    }

    pub fn canonical(&self) -> Option<&Path> {
        self.canonical.as_deref()
    }

    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn saved_path(&self, folder: &Path) -> Option<SavedPath> {
        let identity = self.file.metadata().ok().map(|about| FileIdentity::of(&about));
        Some(SavedPath::new(self.canonical()?, identity, &fs::canonicalize(folder).ok()?))
    }

    /// For a saver, which makes sure that the file's contents outlast a power cut. Its name does from here on.
    pub fn handle(&self) -> Result<Option<File>, Error> {
        self.canonical().inspect(|path| sync_folder_of(path)).map(|_| self.share()).transpose()
    }

    fn share(&self) -> Result<File, Error> {
        self.file.try_clone().map_err(|error| unwritable(&self.path, &error))
    }

    pub fn sink(&self) -> Result<Sink, Error> {
        let name = if self.path == Path::new("-") { "standard output".into() } else { self.path.display().to_string() };
        let file = self.share()?;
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
