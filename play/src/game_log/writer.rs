//! What writes the log for the server, which opens no file for writing itself.

use std::io;
use std::path::PathBuf;

/// Adds to a log that other processes may be adding to as well.
pub trait LogWriter: Send {
    /// Opens the log, and makes it if there is none. Returns whether it is an ordinary file.
    fn open(&mut self) -> io::Result<bool>;

    /// Adds what `text` gives. No other process writes to the log from when that is called until it has been added.
    fn append(&mut self, text: &mut dyn FnMut() -> io::Result<Vec<u8>>) -> io::Result<()>;

    /// Adds a line that the log could not take to a new file beside it, which begins with `header`. Returns that file.
    fn keep_beside(&mut self, header: &[u8], line: &[u8]) -> io::Result<PathBuf>;
}
