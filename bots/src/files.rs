//! The files that bots' options name.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, Mutex, PoisonError};

use sha2::{Digest, Sha256};

const MOST_BYTES: u64 = 500_000_000;

/// A file as it was when it was read.
#[derive(PartialEq)]
pub(crate) struct Contents {
    pub bytes: Vec<u8>,
    /// Changes whenever the bytes do.
    pub fingerprint: String,
}

impl std::fmt::Debug for Contents {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.fingerprint)
    }
}

/// Each file as it was when it was first asked for.
#[derive(Default)]
pub(crate) struct OptionFiles(Mutex<BTreeMap<String, Result<Arc<Contents>, String>>>);

impl OptionFiles {
    /// The error says what is wrong, and what to do.
    pub fn read(&self, path: &str) -> Result<Arc<Contents>, String> {
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seen.entry(path.to_owned()).or_insert_with(|| read(path)).clone()
    }
}

fn read(path: &str) -> Result<Arc<Contents>, String> {
    let unreadable = |error| format!("cannot read {path}: {error}. Check the path.");
    let about = fs::metadata(path).map_err(unreadable)?;
    if !about.is_file() || about.len() > MOST_BYTES {
        return Err(format!("{path} is not an ordinary file of at most {} MB. Name one.", MOST_BYTES / 1_000_000));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    Ok(Arc::new(Contents { fingerprint: format!("{:.16x}", Sha256::digest(&bytes)), bytes }))
}
