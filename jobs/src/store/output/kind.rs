//! What a file that exists already holds, so that it is treated as it deserves.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use memchr::memmem::Finder;
use serde_json::Value;
use shell_sprint_bots::{CancelToken, Weights};
use shell_sprint_sim::log::MAX_LINE;

use crate::input::as_utf8;

/// The first line of any of our files is shorter than this.
const HEAD_BYTES: u64 = 1 << 16;
const BLOCK_BYTES: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// It is missing or empty, or is a pipe or a device, so nothing in it could be lost.
    Nothing,
    GameLog,
    Weights,
    Other,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Self::Nothing;
        }
        let head = read_up_to(path, HEAD_BYTES).unwrap_or_default();
        let mut text = Vec::new();
        as_utf8(&head[..]).read_to_end(&mut text).expect("bytes in memory can be read");
        let text = String::from_utf8_lossy(&text);
        let header = text.trim_start_matches('\u{feff}').trim_start().lines().next().unwrap_or_default();
        // A ledger and an export begin with a `format` too, but also with the number of players.
        match serde_json::from_str::<Value>(header) {
            Ok(header) if header.get("format").is_some() && header.get("players").is_none() => Self::GameLog,
            _ if Weights::begin(&head) => Self::Weights,
            _ => Self::Other,
        }
    }
}

/// The first bytes of a file.
pub fn read_up_to(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The lines of a file from the byte `start` on, each with its end. One that is longer than `most` comes in pieces.
pub fn lines_from(
    path: &Path,
    start: u64,
    most: usize,
) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>> + use<>> {
    Ok(lines(open_at(path, start)?, most))
}

fn open_at(path: &Path, start: u64) -> io::Result<File> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(start)).map(|_| file)
}

fn lines(source: impl Read, most: usize) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut file = BufReader::with_capacity(BLOCK_BYTES, source);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = file.by_ref().take(most as u64).read_until(b'\n', &mut line);
        read.map(|length| (length > 0).then_some(line)).transpose()
    })
}

/// Whether a game in which a person had a seat stands in a file, from the byte `start` on. An interrupt is an error.
pub fn holds_peoples_games(path: &Path, start: u64, cancel: &CancelToken) -> io::Result<bool> {
    let key = Finder::new("\"people\"");
    if !mentions(as_utf8(open_at(path, start)?), &key, cancel)? {
        return Ok(false);
    }
    for line in lines(as_utf8(open_at(path, start)?), MAX_LINE) {
        let line = line?;
        let has_a_person = |game: Value| game["people"].as_array().is_some_and(|seats| !seats.is_empty());
        if key.find(&line).is_some() && serde_json::from_slice(&line).is_ok_and(has_a_person) {
            return Ok(true);
        }
        if cancel.is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        }
    }
    Ok(false)
}

/// Whether a stream has this text anywhere. Most logs do not, and this is several times quicker than reading their lines.
fn mentions(mut source: impl Read, text: &Finder, cancel: &CancelToken) -> io::Result<bool> {
    let mut block = vec![0; BLOCK_BYTES];
    let mut kept = 0;
    while !cancel.is_cancelled() {
        let filled = kept + source.read(&mut block[kept..])?;
        if filled == kept || text.find(&block[..filled]).is_some() {
            return Ok(filled > kept);
        }
        // The text may begin in one block and end in the next.
        kept = filled.min(text.needle().len());
        block.copy_within(filled - kept..filled, 0);
    }
    Err(io::ErrorKind::Interrupted.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_found_wherever_the_blocks_end() {
        let finds = |bytes: &[u8]| mentions(bytes, &Finder::new("people"), &CancelToken::new()).unwrap();
        for before in BLOCK_BYTES - 8..BLOCK_BYTES + 2 {
            let bytes = [&vec![b' '; before][..], b"people"].concat();
            assert!(finds(&bytes) && !finds(&bytes[..bytes.len() - 1]), "{before}");
        }
    }
}
