//! A league's log or records, which each call adds to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_engine::TURTLES;
use shell_sprint_sim::{Error, log};

use super::locking::lock;
use super::streams::{self, is_stream};
use super::writing::{refuse_to_replace, unwritable};

/// More than the longest sitting takes.
const TAIL_BYTES: u64 = 8 << 20;

pub struct GrowingFile {
    path: PathBuf,
    file: File,
    /// What must be written before any game.
    header: Option<Vec<u8>>,
}

/// What a file that is there already may be.
#[derive(Clone, Copy)]
pub enum Earlier {
    /// This league's, which has played so many games.
    Ours(u64),
    Replaceable,
    Unknown,
}

impl GrowingFile {
    /// Changes nothing that exists, but for taking off the games of a killed call that the league never counted.
    pub fn open(path: &Path, header: Vec<u8>, earlier: Earlier, monitor: &Monitor) -> Result<Self, Error> {
        let failed = |error: io::Error| unwritable(path, &error);
        if is_stream(path) {
            return Ok(Self { path: path.into(), file: streams::open(path).map_err(failed)?, header: Some(header) });
        }
        let taken = || {
            Error::BadInput(format!("another process is writing to {}. Wait, or choose another file.", path.display()))
        };
        let mut file = lock(path, monitor).map_err(failed)?.ok_or_else(taken)?;
        let end = match earlier {
            Earlier::Ours(games) => end_of_games(path, &header, games).map_err(failed)?.ok_or_else(|| {
                Error::BadInput(format!(
                    "{} is no longer as this league left it. Move it, or choose another file.",
                    path.display()
                ))
            })?,
            Earlier::Replaceable => 0,
            Earlier::Unknown => refuse_to_replace(path).map(|()| 0)?,
        };
        if end > 0 {
            file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).map_err(failed)?;
        }
        Ok(Self { path: path.into(), file, header: (end == 0).then_some(header) })
    }

    pub fn add(&mut self, text: &[u8]) -> Result<(), Error> {
        let failed = |error: io::Error| Error::writing(self.path.display(), &error);
        if let Some(header) = self.header.take() {
            if !is_stream(&self.path) {
                self.file.set_len(0).map_err(failed)?;
            }
            self.file.write_all(&header).map_err(failed)?;
        }
        self.file.write_all(text).map_err(failed)
    }

    /// A pipe cannot be synced, and need not be.
    pub fn sync(&self) {
        drop(self.file.sync_data());
    }
}

/// Where the lines of the games before this number end. `None` if more follows than one sitting could have left.
fn end_of_games(path: &Path, header: &[u8], games: u64) -> io::Result<Option<u64>> {
    let mut file = File::open(path)?;
    let mut start = Vec::new();
    BufReader::new((&file).take(TAIL_BYTES)).read_until(b'\n', &mut start)?;
    // An earlier version wrote fewer keys for the same rules.
    let rules = |line: &[u8]| log::Reader::new(line, "").ok().map(|log| *log.rules());
    if start != header && !(start.ends_with(b"\n") && rules(header).is_some() && rules(&start) == rules(header)) {
        return Ok(header.starts_with(&start).then_some(0));
    }
    let mut end = file.metadata()?.len();
    file.seek(SeekFrom::Start(end.saturating_sub(TAIL_BYTES).max(start.len() as u64)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    for line in tail.split_inclusive(|&byte| byte == b'\n').rev() {
        match number(line) {
            _ if !line.ends_with(b"\n") => {}
            Some(game) if game < games => break,
            Some(game) if game < games + TURTLES as u64 => {}
            _ => return Ok(None),
        }
        end -= line.len() as u64;
    }
    Ok(Some(end))
}

/// In the log and in the records alike, the game is a line's first field.
fn number(line: &[u8]) -> Option<u64> {
    let field = line.split(|&byte| byte == b',').next()?;
    str::from_utf8(field.strip_prefix(b"{\"game\":").unwrap_or(field)).ok()?.parse().ok()
}
