//! How a checkpoint remembers which file is its log, or its records.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

/// Where a checkpoint says that a file is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPath {
    /// The path from the checkpoint's folder. It still holds when both have been moved or copied together.
    relative: String,
    /// The whole path of a file outside the folder, in case the folder alone has been moved.
    absolute: Option<String>,
    /// The identities of the file and of the folder. The first release saved none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    identities: Option<[FileIdentity; 2]>,
}

/// What tells a file from another that later takes its name.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FileIdentity {
    inode: Option<u64>,
    /// When it was made, in microseconds since 1970. That is needed since an inode's number is soon used again.
    made: Option<u64>,
}

impl FileIdentity {
    pub fn of(about: &fs::Metadata) -> Self {
        #[cfg(unix)]
        let inode = Some(std::os::unix::fs::MetadataExt::ino(about));
        #[cfg(not(unix))]
        let inode = None;
        let age = about.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self { inode, made: age.map(|age| age.as_micros() as u64) }
    }

    /// Whether this is the file at `path`, or `None` if the system cannot tell.
    fn is_at(self, path: &Path) -> Option<bool> {
        let found = Self::of(&fs::metadata(path).ok()?);
        let known = [self.inode.zip(found.inode), self.made.zip(found.made)].into_iter().flatten();
        known.map(|(ours, theirs)| ours == theirs).reduce(|all, same| all && same)
    }
}

/// What a file is to the one that was saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// That very file, or its copy in a copy of the run.
    Same,
    /// It has taken its place, or the saved one is gone.
    Successor,
    Other,
}

impl SavedPath {
    /// `file` is the path, without links, of the file that is `open`.
    pub fn new(file: &Path, open: &fs::File, folder: &Path) -> Option<Self> {
        let folder = &folder.canonicalize().ok()?;
        let identity = open.metadata().ok().map(|about| FileIdentity::of(&about));
        let shared = file.components().zip(folder.components()).take_while(|(ours, theirs)| ours == theirs).count();
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        let steps = up.chain(file.components().skip(shared)).map(|step| step.as_os_str().to_string_lossy());
        let absolute = (!file.starts_with(folder)).then(|| file.to_string_lossy().into_owned());
        let identities =
            identity.zip(fs::metadata(folder).ok()).map(|(file, folder)| [file, FileIdentity::of(&folder)]);
        Some(Self { relative: steps.collect::<Vec<_>>().join("/"), absolute, identities })
    }

    pub fn find(&self, folder: &Path) -> PathBuf {
        let near = folder.join(&self.relative);
        fs::canonicalize(&near).unwrap_or_else(|_| self.absolute.as_ref().map_or(near, PathBuf::from))
    }

    pub fn relation(&self, file: &Path, folder: &Path) -> Relation {
        let saved = self.find(folder);
        let is_in_place = file.canonicalize().is_ok_and(|file| file == saved);
        let is_it = self.identities.and_then(|[identity, _]| identity.is_at(file));
        let is_copy = self.identities.and_then(|[_, identity]| identity.is_at(folder)) == Some(false);
        match is_it {
            Some(true) => Relation::Same,
            None if is_in_place => Relation::Same,
            _ if is_in_place && is_copy => Relation::Same,
            _ if is_in_place || !saved.exists() => Relation::Successor,
            _ => Relation::Other,
        }
    }
}
