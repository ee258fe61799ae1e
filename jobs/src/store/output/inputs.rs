//! The files that a command reads. No flag lets it write over one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use same_file::Handle;
use shell_sprint_bots::BotSpec;
use shell_sprint_sim::Error;

/// The files that a command reads.
pub struct InputFiles(Vec<PathBuf>);

impl InputFiles {
    /// These files, the bots' own, and the running program. `-` stands for the file behind standard input.
    pub fn new(files: impl IntoIterator<Item = PathBuf>, bots: &[BotSpec]) -> Self {
        let of_bots = bots.iter().flat_map(BotSpec::files).map(Path::to_owned);
        let mut files: Vec<PathBuf> = files.into_iter().chain(of_bots).chain(std::env::current_exe()).collect();
        files.sort();
        files.dedup();
        Self(files)
    }

    /// Fails if `output` is one of them, by any name or link. `flag` is the one that leads to it.
    pub fn refuse(&self, output: &Path, flag: &str) -> Result<(), Error> {
        let behind =
            |path: &'_ Path, stream: &str| if path == Path::new("-") { stream.into() } else { path.to_owned() };
        let is_output = |input: &&PathBuf| is_same_file(&behind(input, "/dev/stdin"), &behind(output, "/dev/stdout"));
        let Some(input) = self.0.iter().find(is_output) else { return Ok(()) };
        let input = if input == Path::new("-") { output } else { input };
        let alias = if input == output { String::new() } else { format!(" as {}", output.display()) };
        refuse!(
            "this command reads {}, and {flag} would overwrite or remove it{alias}. Choose another {flag}, or read a copy.",
            input.display()
        )
    }
}

/// The first of these paths that leads to the same file or pipe as an earlier one.
pub fn first_repeat(paths: &[PathBuf]) -> Option<&PathBuf> {
    let identity = |path: &PathBuf| {
        // To open a pipe is to wait for its other end, so that is known by its real path.
        let handle = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        handle.ok_or_else(|| path.canonicalize().unwrap_or_else(|_| path.clone()))
    };
    let mut seen = HashSet::new();
    paths.iter().find(|path| !seen.insert(identity(path)))
}

/// Whether both are one ordinary file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // To open a pipe is to wait for its other end.
    one.is_file()
        && other.is_file()
        && same_file::is_same_file(one, other).unwrap_or_else(|_| one.canonicalize().ok() == other.canonicalize().ok())
}
