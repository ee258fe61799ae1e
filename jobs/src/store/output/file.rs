//! A file that a command names for itself, such as its log. It may also be a pipe or a device.

use std::fs::{self, File};
use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_sim::Error;

use super::draft::{Draft, sync_folder_of, unwritable};
use super::inputs::InputFiles;
use super::kind::{FileKind, holds_peoples_games};
use super::locking::lock;
use super::names::refuse_reserved;
use super::streams;

/// It is locked, and untouched until something is written to it.
pub struct OutputFile {
    /// The path as the user gave it.
    pub path: PathBuf,
    flag: &'static str,
    force: bool,
    /// A stream is opened only when it is first needed: to open a pipe is to wait for its reader.
    file: Option<File>,
    /// The path without links. A stream has none.
    pub real_path: Option<PathBuf>,
    is_new: bool,
    monitor: Monitor,
}

impl OutputFile {
    /// Claims the one file that a command writes, and leaves it as it is.
    pub fn claim(
        path: &Path,
        flag: &'static str,
        inputs: &InputFiles,
        force: bool,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        inputs.refuse(path, flag)?;
        let file = Self::lock(path, flag, force, monitor)?;
        refuse_reserved(path).map(|()| file)
    }

    pub fn lock(path: &Path, flag: &'static str, force: bool, monitor: &Monitor) -> Result<Self, Error> {
        let monitor = monitor.clone();
        let mut output = Self { path: path.into(), flag, force, file: None, real_path: None, is_new: false, monitor };
        if !streams::is_stream(path) {
            output.is_new = !path.exists();
            let locked = lock(path, &output.monitor).map_err(|error| unwritable(path, &error))?;
            let remedy = format!("Wait for it to end, or choose another {flag}.");
            let taken = || Error::BadInput(format!("another process is writing to {}. {remedy}", path.display()));
            output.file = Some(locked.ok_or_else(taken)?);
            output.real_path = Some(fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        }
        Ok(output)
    }

    /// Its name in messages.
    pub fn name(&self) -> String {
        if self.path == Path::new("-") { "standard output".into() } else { self.path.display().to_string() }
    }

    pub(in crate::store) fn kind(&self) -> FileKind {
        self.real_path.as_deref().map_or(FileKind::Nothing, FileKind::of)
    }

    /// Fails if the file holds something that the command may not replace. The advice depends on what that is.
    pub fn refuse_to_replace(&self) -> Result<(), Error> {
        let (path, flag, kind) = (self.path.display(), self.flag, self.kind());
        if kind == FileKind::GameLog {
            self.refuse_to_lose_peoples_games(0)?;
        }
        let advice = match kind {
            FileKind::Nothing => return Ok(()),
            // It may be the very log that is being read through a pipe.
            FileKind::GameLog if flag == "--decisions" => {
                format!(", and is a game log, which {flag} does not replace. Choose another place.")
            }
            _ if self.force => return Ok(()),
            FileKind::GameLog => format!(
                ", and is a game log. {flag} writes a new file, and does not read this one. Choose another place, or pass \
                 --force to replace it."
            ),
            _ => ". Choose another place, or pass --force to replace it.".into(),
        };
        refuse!("{path} exists already{advice}")
    }

    /// Fails if to cut the file at this byte would remove a game that a person played.
    pub fn refuse_to_lose_peoples_games(&self, start: u64) -> Result<(), Error> {
        let (path, flag) = (self.path.display(), self.flag);
        match holds_peoples_games(&self.path, start, self.monitor.cancel_token()) {
            _ if self.monitor.is_cancelled() => Err(Error::Interrupted),
            Ok(false) => Ok(()),
            Ok(true) => refuse!(
                "{path} holds games that people played, and {flag} would write over them, which no flag allows. Move \
                 the file, or choose another {flag}. To study those games, give the file to `review`."
            ),
            Err(error) => Err(unwritable(&self.path, &error)),
        }
    }

    /// Another handle to the file, which shares its lock and its position.
    pub fn handle(&mut self) -> Result<File, Error> {
        let opened = self.file.take().map_or_else(|| streams::open(&self.path), Ok);
        opened.and_then(|file| self.file.insert(file).try_clone()).map_err(|error| unwritable(&self.path, &error))
    }

    /// A handle that adds to the file after its first `bytes`. Whatever followed them is removed.
    pub fn handle_after(&mut self, bytes: u64) -> Result<File, Error> {
        let mut file = self.handle()?;
        if let Some(path) = &self.real_path {
            let cut = file.set_len(bytes).and_then(|()| file.seek(SeekFrom::Start(bytes)));
            cut.map_err(|error| Error::writing(self.name(), &error))?;
            sync_folder_of(path);
        }
        Ok(file)
    }

    /// Turns to a new file, so that the run that wrote the old one can tell that it is gone, and hard links keep it.
    /// Where none can be made, the old one will be emptied. Returns the draft, and the old file's lock to hold until
    /// that is published.
    pub(super) fn start_afresh(&mut self) -> Option<(Draft, Option<File>)> {
        let target = self.real_path.as_deref().filter(|_| self.kind() != FileKind::Nothing)?;
        let (draft, file) = Draft::open(target, &self.monitor).ok()?;
        Some((draft, self.file.replace(file)))
    }

    /// Has `write` write the whole file, which takes the place of the old one only once it is complete.
    pub fn replace(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> Result<(), Error> {
        let new = self.real_path.as_deref().map(|target| Draft::open(target, &self.monitor)).transpose();
        let (draft, file) = new.map_err(|error| unwritable(&self.path, &error))?.unzip();
        let file = file.map_or_else(|| self.handle(), Ok)?;
        let mut writer = BufWriter::with_capacity(1 << 18, &file);
        write(&mut writer)?;
        writer.flush().map_err(|error| Error::writing(self.name(), &error))?;
        drop(writer);
        draft.map_or(Ok(()), Draft::publish_durably)?;
        self.file = Some(file);
        Ok(())
    }

    /// A file without a name, on the same disk. It is gone once it is closed.
    pub fn scratch_file(&self) -> std::io::Result<File> {
        self.real_path.as_deref().and_then(Path::parent).map_or_else(tempfile::tempfile, tempfile::tempfile_in)
    }

    /// Takes back the header of a run that came to nothing, if this process made the file.
    pub fn discard(&self) {
        self.file.iter().filter(|_| self.is_new).for_each(|file| drop(file.set_len(0)));
    }
}

/// A command that wrote nothing leaves nothing behind.
impl Drop for OutputFile {
    fn drop(&mut self) {
        let is_empty = self.file.as_ref().is_some_and(|file| file.metadata().is_ok_and(|about| about.len() == 0));
        if let Some(path) = self.real_path.as_deref().filter(|_| self.is_new && is_empty) {
            drop(fs::remove_file(path));
        }
    }
}
