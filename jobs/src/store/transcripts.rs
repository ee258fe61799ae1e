//! Checks the files of `--log` and `--records` against what a checkpoint or a ledger says of them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use shell_sprint_bots::CancelToken;
use shell_sprint_sim::{Error, FileMark};

use super::output::{lines_from, read_up_to};

/// No game's line is as long as this.
const LONGEST_LINE: usize = 1 << 21;

/// What is wrong with a file that should hold all that stands before `end`, in words that follow its name.
pub fn fault(path: &Path, end: FileMark, cancel: &CancelToken) -> Result<Option<String>, Error> {
    let read = || -> io::Result<FileMark> {
        let mut file = File::open(path)?.take(end.bytes());
        let mut buffer = vec![0; 1 << 18];
        let mut mark = FileMark::default();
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
    read_up_to(path, header.len() as u64 + 1).is_ok_and(|start| header.starts_with(&start))
}

/// Whether a whole line stands in a file beyond the games that a checkpoint counts.
pub fn has_surplus(path: &Path, end: FileMark) -> io::Result<bool> {
    let line = lines_from(path, end.bytes(), LONGEST_LINE)?.next().transpose()?;
    Ok(line.is_some_and(|line| line.len() == LONGEST_LINE || line.ends_with(b"\n")))
}
