//! A folder for work that is slow to do and always comes out the same.

#![expect(
    clippy::disallowed_methods,
    reason = "the cache is no output: it writes only its own names, in its own folder"
)]

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

const VARIABLE: &str = "SHELL_SPRINT_CACHE";
const MOST_BYTES: u64 = 100_000_000;
/// Every entry begins with this line, which holds the version of its format.
const HEADER: &[u8] = b"shell-sprint cache 1\n";
const PREFIX: &str = "shell-sprint-";
const SUFFIX: &str = ".cached";

/// Where bots keep what they have learned, so that the next run need not wait for it.
///
/// It saves time and nothing else: if the folder is missing, read-only, damaged or in use by other runs, the work is
/// simply done again. Beyond 100 MB, the entries that were used longest ago are removed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    /// A cache that keeps nothing.
    pub const OFF: Self = Self { folder: None };

    /// A cache in this folder, which is made when it is first written to.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// A cache in the folder that `SHELL_SPRINT_CACHE` names, or none if that is `off`. Without that variable, the
    /// folder is `shell-sprint` in the user's cache folder.
    pub fn of_the_user() -> Self {
        match std::env::var_os(VARIABLE).filter(|value| !value.is_empty()) {
            Some(value) if value == "off" => Self::OFF,
            Some(folder) => Self::at(folder),
            None => {
                Self { folder: etcetera::choose_base_strategy().ok().map(|it| it.cache_dir().join("shell-sprint")) }
            }
        }
    }

    /// What was [kept](Self::keep) under this key, if it is still there and whole.
    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        let path = self.path(key).filter(|path| path.is_file())?;
        let mut bytes = Vec::new();
        File::open(&path).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
        let (value, sum) = bytes.strip_prefix(HEADER)?.split_last_chunk()?;
        drop(File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now())));
        (*sum == checksum(key, value)).then(|| value.to_vec())
    }

    /// Keeps a value if it can. The key must hold everything that decides the value, the bot's name and version too.
    pub fn keep(&self, key: &str, value: &[u8]) {
        if let Some((folder, path)) = self.folder.as_ref().zip(self.path(key)) {
            drop(write(folder, &path, &[HEADER, value, &checksum(key, value)].concat()));
            drop(trim(folder, MOST_BYTES));
        }
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{PREFIX}{:.32x}{SUFFIX}", Sha256::digest(key))))
    }
}

fn checksum(key: &str, value: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(Sha256::digest(key)).chain_update(value).finalize().into()
}

/// Writes a draft and renames it, so that another run sees the whole entry or none. A draft that a crash leaves is
/// trimmed like any entry.
fn write(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // Unlike `tempfile_in`, this gives the file the usual permissions, so that users can share a cache.
    let mut draft =
        tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.persist(path)?;
    Ok(())
}

/// Removes the least recently used entries beyond `most_bytes`. Other files in the folder are left alone.
fn trim(folder: &Path, most_bytes: u64) -> io::Result<()> {
    let ours = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(ours).collect();
    entries.sort_unstable();
    let mut total = 0;
    for (_, bytes, path) in entries.into_iter().rev() {
        total += bytes;
        if total > most_bytes {
            drop(fs::remove_file(path));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_value_comes_back_only_whole_and_only_under_its_own_key() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(folder.path().join("new"));
        cache.keep("a", b"value");
        assert_eq!((cache.get("a"), cache.get("b")), (Some(b"value".to_vec()), None));
        let whole = fs::read(cache.path("a").unwrap()).unwrap();
        fs::write(cache.path("b").unwrap(), &whole).unwrap();
        assert_eq!(cache.get("b"), None);
        for place in 0..whole.len() {
            let mut edited = whole.clone();
            edited[place] ^= 1;
            for damaged in [&edited[..], &whole[..place]] {
                fs::write(cache.path("a").unwrap(), damaged).unwrap();
                assert_eq!(cache.get("a"), None);
            }
        }
    }

    #[test]
    fn trimming_removes_our_entries_that_were_used_longest_ago_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(folder.path());
        fs::write(folder.path().join("notes.cached"), [0; 5000]).unwrap();
        for (age, key) in [(3, "a"), (2, "b"), (1, "c")] {
            cache.keep(key, &[0; 1000]);
            let file = File::options().append(true).open(cache.path(key).unwrap()).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(100 * age)).unwrap();
        }
        cache.get("a").unwrap();
        trim(folder.path(), 2500).unwrap();
        assert_eq!(["a", "b", "c"].map(|key| cache.get(key).is_some()), [true, false, true]);
        assert!(folder.path().join("notes.cached").exists());
    }
}
