//! Joins the shards' logs and records of one stage, in the order of the deals.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use shell_sprint_bots::CancelToken;

use crate::runner::shard;
use crate::{Error, Sink};

/// The memory that all shards' buffers share.
const BUFFERS: usize = 32 << 20;
const WRITE_SIZE: usize = 1 << 20;

/// Part of a file. It is opened anew for each read, since there may be more shards than a process may have open files.
pub struct Excerpt<'a> {
    pub path: &'a Path,
    pub bytes: Range<u64>,
}

impl Read for Excerpt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(self.path)?;
        file.seek(SeekFrom::Start(self.bytes.start))?;
        let length = file.take(self.bytes.end - self.bytes.start).read(buffer)?;
        self.bytes.start += length as u64;
        Ok(length)
    }
}

/// One shard's lines.
struct ShardLines<'a> {
    reader: BufReader<Excerpt<'a>>,
    line: Vec<u8>,
    /// The deal that `line` is of, or `None` at the end.
    deal: Option<u64>,
}

impl ShardLines<'_> {
    /// Returns false at the end.
    fn read_line(&mut self) -> Result<bool, Error> {
        let path = self.reader.get_ref().path.display();
        self.line.clear();
        let length = self.reader.read_until(b'\n', &mut self.line);
        Ok(length.map_err(|error| Error::Failed(format!("cannot read {path}: {error}")))? > 0)
    }

    fn advance(&mut self) -> Result<(), Error> {
        let path = self.reader.get_ref().path.display();
        let no_game = || Error::Failed(format!("{path} has a line that is no game's."));
        self.deal = self.read_line()?.then(|| deal(&self.line).ok_or_else(no_game)).transpose()?;
        Ok(())
    }
}

/// In the log and in the records alike, the deal is a line's second value.
fn deal(line: &[u8]) -> Option<u64> {
    let cell = line.split(|&byte| byte == b',').nth(1)?;
    str::from_utf8(cell.strip_prefix(b"\"deal\":").unwrap_or(cell)).ok()?.parse().ok()
}

/// Writes the shards' lines in the order of their deals. The header at the start of a file is left out.
pub fn join(excerpts: Vec<Excerpt>, sink: &mut Sink, cancel: &CancelToken) -> Result<(), Error> {
    let capacity = (BUFFERS / excerpts.len().max(1)).min(1 << 18);
    let mut shards = Vec::new();
    for excerpt in excerpts {
        let has_header = excerpt.bytes.start == 0;
        let mut lines =
            ShardLines { reader: BufReader::with_capacity(capacity, excerpt), line: Vec::new(), deal: None };
        if has_header {
            lines.read_line()?;
        }
        lines.advance()?;
        shards.push(lines);
    }
    let mut text = Vec::new();
    let count = shards.len() as u64;
    while let Some(round) = shards.iter().filter_map(|lines| lines.deal).min().map(|deal| shard::round(deal, count)) {
        for lines in &mut shards {
            while lines.deal.is_some_and(|deal| shard::round(deal, count) == round) {
                text.extend_from_slice(&lines.line);
                lines.advance()?;
                if text.len() >= WRITE_SIZE {
                    if cancel.is_cancelled() {
                        return Err(Error::Interrupted);
                    }
                    sink.write(&text)?;
                    text.clear();
                }
            }
        }
    }
    sink.write(&text)
}
