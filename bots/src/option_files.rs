//! The files that bots' options name.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

use sha2::{Digest, Sha256};

use crate::exec::is_clutter;
use crate::sync::Memo;

const MOST_BYTES: u64 = 500_000_000;

/// A file as it was when it was read.
pub(crate) struct OptionFile {
    pub path: String,
    pub bytes: Vec<u8>,
    /// A hash of the bytes, which becomes part of the bot's version.
    pub fingerprint: String,
    /// The files beside it that it names, each with that name.
    pub companions: Vec<(String, Self)>,
}

/// Finds, in the bytes of a file, the names of the files beside it that it needs.
pub(crate) type Companions = fn(&[u8]) -> Vec<String>;

impl fmt::Debug for OptionFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

/// Remembers each file as it was when it was first asked for, with or without its companions.
pub(crate) type OptionFiles = Memo<(String, bool), Result<Arc<OptionFile>, String>>;

/// The error names the cause and the remedy.
pub(crate) fn read(path: &str, companions: Option<Companions>) -> Result<Arc<OptionFile>, String> {
    let mut file = read_alone(path, MOST_BYTES)?;
    let mut bytes_left = MOST_BYTES - file.bytes.len() as u64;
    for name in companions.map(|names| names(&file.bytes)).unwrap_or_default() {
        let companion = read_alone(&beside(path, &name)?, bytes_left)?;
        bytes_left = bytes_left.saturating_sub(companion.bytes.len() as u64);
        file.companions.push((name, companion));
    }
    Ok(Arc::new(file))
}

fn read_alone(path: &str, most_bytes: u64) -> Result<OptionFile, String> {
    let unreadable = |error| format!("cannot read {path}: {error}. Check the path.");
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > most_bytes {
        return Err(format!("{path} is not an ordinary file of at most {} MB. Name one.", most_bytes / 1_000_000));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    let fingerprint = format!("{:.16x}", Sha256::digest(&bytes));
    Ok(OptionFile { path: path.to_owned(), bytes, fingerprint, companions: Vec::new() })
}

/// The path of a companion. The file that names it may be a stranger's, so it must not lead out of that one's folder.
fn beside(path: &str, name: &str) -> Result<String, String> {
    let (own, shown) = (Path::new(path), name.escape_debug());
    let companion = own.with_file_name(name);
    let real_folder = |file: &Path| Some(file.canonicalize().ok()?.parent()?.to_owned());
    let is_plain = Path::new(name).file_name().is_some_and(|plain| plain == name) && !is_clutter(name);
    if is_plain && !companion.exists() {
        return Err(format!("{path} needs the file `{shown}` beside it, and there is none. Copy it there."));
    }
    let folders = [real_folder(own), own.with_file_name(".").canonicalize().ok()];
    match real_folder(&companion) {
        folder @ Some(_) if is_plain && folders.contains(&folder) => Ok(companion.to_string_lossy().into_owned()),
        _ => Err(format!(
            "{path} asks for `{shown}`, and may read only visible files in its own folder. Save it as one file."
        )),
    }
}
