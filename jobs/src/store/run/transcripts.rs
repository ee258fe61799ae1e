//! The files of `--log` and `--records`. Wherever there are two of something, the log's comes first.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use shell_sprint_bots::CancelToken;
use shell_sprint_sim::{Error, Mark};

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

    /// The log and the records as a [`Claim`](crate::store::Claim) lists them.
    pub fn claimed(paths: [Option<&Path>; 2]) -> [(&'static str, Option<&Path>); 2] {
        Self::BOTH.map(|kind| (kind.flag(), paths[kind as usize]))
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

/// Whether a whole line stands in a file beyond the games that a checkpoint counts.
pub fn has_surplus(path: &Path, end: Mark) -> io::Result<bool> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(end.bytes()))?;
    let mut tail = Vec::new();
    file.take(LONGEST_LINE).read_to_end(&mut tail)?;
    Ok(tail.len() as u64 == LONGEST_LINE || tail.contains(&b'\n'))
}
