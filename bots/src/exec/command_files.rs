//! The files that an outside bot's command names, and which of them are the bot itself.

use std::path::{Path, PathBuf};

use shell_sprint_engine::Key;

use super::hashes::{FileEdit, FileHashes, Stamp, stamp};

/// Programs that only run a bot, so that a patch to one leaves the bot the same.
const RUNNERS: [&str; 32] = [
    "python", "pypy", "py", "uv", "node", "nodejs", "deno", "bun", "npm", "npx", "ruby", "perl", "lua", "luajit",
    "php", "java", "dotnet", "julia", "rscript", "sh", "bash", "dash", "zsh", "pwsh", "env", "nice", "timeout",
    "cargo", "go", "docker", "podman", "ssh",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct CommandFiles {
    pub all: Vec<PathBuf>,
    /// The files that are part of the bot, as they were when it was named. An interpreter is not, and nor is a file
    /// that is named as in `--trace=FILE`.
    own: Vec<(PathBuf, Key, Stamp)>,
}

impl CommandFiles {
    /// Finds the files among a command's words. After `env -C FOLDER`, they are relative to that folder.
    pub fn find(program: &Path, arguments: &[String], hashes: &FileHashes) -> Self {
        let mut folder = PathBuf::new();
        let mut paths = vec![(program.to_owned(), true)];
        let is_env = program.file_stem().is_some_and(|name| name == "env");
        let mut words = arguments.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let joined = || word.strip_prefix("--chdir=").or(word.strip_prefix("-C"));
            let moved = if matches!(word, "-C" | "--chdir") { words.clone().next() } else { joined() };
            match moved.filter(|moved| is_env && folder.as_os_str().is_empty() && Path::new(moved).is_dir()) {
                Some(moved) => folder = moved.into(),
                None => {
                    paths.push((folder.join(word), true));
                    paths.extend(word.split_once('=').map(|(_, value)| (folder.join(value), false)));
                }
            }
        }
        let mut files = Self::default();
        for (path, is_word) in paths {
            let is_own = is_word && !is_runner(&path);
            if is_own && let Some((hash, stamp)) = hashes.of(&path) {
                files.own.push((path.clone(), hash, stamp));
                files.all.push(path);
            } else if !is_own && path.is_file() {
                files.all.push(path);
            }
        }
        files
    }

    /// A hash of all but the interpreters, if the command names anything else.
    pub fn own_hash(&self) -> Option<Key> {
        self.own.first().map(|_| self.own.iter().fold(Key::default(), |all, (_, hash, _)| all.child(hash.bits())))
    }

    /// The first of the bot's own files that has been edited since.
    pub(super) fn edit(&self) -> Option<FileEdit> {
        let place = self.own.iter().position(|(path, hash, was)| {
            stamp(path) != *was && FileHashes::default().of(path).is_none_or(|(now, _)| now != *hash)
        })?;
        Some(FileEdit { path: self.own[place].0.clone(), is_script: place == 0 })
    }
}

fn is_runner(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".exe").unwrap_or(&name);
    RUNNERS.contains(&name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.'))
}
