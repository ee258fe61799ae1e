//! The files that bots' options name.

use std::sync::Arc;
use std::{fmt, fs};

use sha2::{Digest, Sha256};

use crate::sync::Memo;

const MOST_BYTES: u64 = 500_000_000;

/// A file as it was when it was read.
pub(crate) struct OptionFile {
    pub path: String,
    pub bytes: Vec<u8>,
    /// A hash of the bytes, which becomes part of the bot's version.
    pub fingerprint: String,
}

impl fmt::Debug for OptionFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

/// Remembers each file as it was when it was first asked for.
pub(crate) type OptionFiles = Memo<String, Result<Arc<OptionFile>, String>>;

/// The error names the cause and the remedy.
pub(crate) fn read(path: &str) -> Result<Arc<OptionFile>, String> {
    let unreadable = |error| format!("cannot read {path}: {error}. Check the path.");
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > MOST_BYTES {
        return Err(format!("{path} is not an ordinary file of at most {} MB. Name one.", MOST_BYTES / 1_000_000));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    let fingerprint = format!("{:.16x}", Sha256::digest(&bytes));
    Ok(Arc::new(OptionFile { path: path.to_owned(), bytes, fingerprint }))
}
