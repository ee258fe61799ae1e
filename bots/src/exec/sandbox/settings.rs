//! What a user can choose about the sandbox.

use std::path::{Component, Path, PathBuf};

/// The folders of the system's programs and libraries, which every sandbox has.
pub const SYSTEM_FOLDERS: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];

/// What a `dir:` bot is confined to: its own folder read-only, a scratch folder, and the system's programs. It has no
/// network, and limited memory. It needs Linux and bubblewrap 0.8 or later.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sandbox {
    /// The bytes that a bot may use, with all that it starts. The default is 1 GB.
    pub memory: u64,
    /// More folders that it may read, such as a Python environment. The `bin` of each leads its `PATH`.
    pub shared: Vec<PathBuf>,
    /// Folders that it must not see, even if they are shared or lie among the system's.
    pub hidden: Vec<PathBuf>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self { memory: 1_000_000_000, shared: Vec::new(), hidden: Vec::new() }
    }
}

impl Sandbox {
    pub(super) fn shared(&self) -> impl Iterator<Item = PathBuf> {
        self.shared.iter().filter_map(|folder| std::path::absolute(folder).ok()).map(|path| normalised(&path))
    }
}

/// An absolute path without `..`. Its links stay, since programs are known by the paths that they were installed under.
fn normalised(path: &Path) -> PathBuf {
    let has_parent_step = path.components().any(|step| step == Component::ParentDir);
    has_parent_step.then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.components().collect())
}
