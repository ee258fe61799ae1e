//! A long output that takes its name only once it is whole.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use shell_sprint_sim::Error;

use super::streams::{self, is_stream};
use super::writing::{Draft, refuse_to_replace, unwritable};

pub struct NewFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// A pipe or a device has none.
    draft: Option<Draft>,
}

impl NewFile {
    /// Fails if the file cannot be made, or is there already and may not be replaced.
    pub fn check(path: &Path, force: bool) -> Result<(), Error> {
        if path.is_dir() {
            return Err(unwritable(path, &std::io::ErrorKind::IsADirectory.into()));
        }
        if force || is_stream(path) { Ok(()) } else { refuse_to_replace(path) }
    }

    pub fn create(path: &Path) -> Result<Self, Error> {
        let name = format!(".{}.{}.part", path.file_name().unwrap_or_default().to_string_lossy(), std::process::id());
        let opened = match is_stream(path) {
            true => streams::open(path).map(|file| (None, file)),
            false => Draft::write(path.with_file_name(name), &[]).map(|(draft, file)| (Some(draft), file)),
        };
        let (draft, file) = opened.map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.into(), writer: BufWriter::new(file), draft })
    }

    pub fn add(&mut self, text: &str) -> Result<(), Error> {
        self.writer.write_all(text.as_bytes()).map_err(|error| Error::writing(self.path.display(), &error))
    }

    pub fn finish(self) -> Result<(), Error> {
        let Self { path, mut writer, draft } = self;
        let publish = |writer: BufWriter<File>| {
            draft.map_or(Ok(()), |draft| writer.get_ref().sync_all().and_then(|()| draft.publish(&path)))
        };
        writer.flush().and_then(|()| publish(writer)).map_err(|error| Error::writing(path.display(), &error))
    }
}
