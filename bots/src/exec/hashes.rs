//! The hashes of an outside bot's files, which make its version.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use shell_sprint_engine::Key;

use crate::sync::{Memo, get_or_make};

/// A file of a bot that has changed since the bot was named.
pub(super) struct FileEdit {
    pub path: PathBuf,
    /// Whether it is code. Any other file may be data that the bot writes itself.
    pub is_script: bool,
}

/// A file's length and the time of its last change. While they stay, it need not be read again.
pub(super) type Stamp = Option<(u64, SystemTime)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Remembers the hash that each file had when it was first asked for.
#[derive(Default)]
pub(crate) struct FileHashes(Memo<PathBuf, Option<(Key, Stamp)>>);

impl FileHashes {
    /// Gives `None` for anything but a regular file.
    pub(super) fn of(&self, path: &Path) -> Option<(Key, Stamp)> {
        get_or_make(&self.0, path.to_owned(), || {
            let stamp = stamp(path);
            Some((hash(File::open(path.is_file().then_some(path)?).ok()?)?, stamp))
        })
    }
}

/// The hash has only to notice an edit, and an interpreter may be 100 MB, so it is fast and not cryptographic.
fn hash(mut file: impl Read) -> Option<Key> {
    let mut key = Key::default();
    let mut block = Vec::new();
    loop {
        block.clear();
        let length = file.by_ref().take(1 << 16).read_to_end(&mut block).ok()?;
        if length == 0 {
            return Some(key);
        }
        block.resize(length.next_multiple_of(8), 0);
        let words = block.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        key = words.fold(key.child(length as u64), Key::child);
    }
}

#[cfg(test)]
mod tests {
    use super::hash;

    #[test]
    fn any_edit_changes_the_hash() {
        let text = vec![0; 70_001];
        for place in [0, 7, 65_535, 65_536, 70_000] {
            let mut edited = text.clone();
            edited[place] = 1;
            assert_ne!(hash(&edited[..]), hash(&text[..]));
            assert_ne!(hash(&text[..place]), hash(&text[..]));
        }
    }
}
