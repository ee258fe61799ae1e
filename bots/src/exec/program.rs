//! The command of an `exec:` bot, checked as far as it can be without running it.

use std::path::{Path, PathBuf};
use std::process::Command;

use shell_sprint_engine::Key;

use super::FileHashes;
use super::sources::{Edit, Sources};
use super::words::{self, Backslash};

/// By a script's extension: what usually runs it.
const INTERPRETERS: [(&str, &str); 6] =
    [("py", "python3"), ("js", "node"), ("mjs", "node"), ("rb", "ruby"), ("pl", "perl"), ("lua", "lua")];

#[derive(Clone, Debug)]
pub(crate) struct Program {
    path: PathBuf,
    arguments: Vec<String>,
    fingerprint: Key,
    sources: Sources,
    /// Whether it must keep one version, as in a run.
    is_held: bool,
}

impl Program {
    /// The error names the cause and the remedy.
    pub fn find(command: &str, hashes: &FileHashes, is_held: bool) -> Result<Self, String> {
        let words = words::split(command, Backslash::NATIVE).ok_or("a quote in its command is not closed.")?;
        let Some((name, arguments)) = words.split_first() else {
            return Err("give the command that starts it, as in 'exec:python3 bot.py'.".into());
        };
        let path = locate(name).ok_or_else(|| why_not_found(name))?;
        if let Some(script) = arguments.first().filter(|word| interpreter(word).is_some() && !word.starts_with('-'))
            && !script.contains(['=', ':'])
            && !Path::new(script).exists()
        {
            return Err(format!("there is no file `{script}`. {}", path_advice(script)));
        }
        let files = std::iter::once(path.as_path()).chain(arguments.iter().map(Path::new));
        let fingerprint =
            files.filter_map(|file| hashes.of(file)).fold(Key::default(), |all, (file, _)| all.child(file.bits()));
        let sources = Sources::find(&path, arguments, hashes);
        Ok(Self { path, arguments: arguments.to_vec(), fingerprint, sources, is_held })
    }

    /// A hash of the program and of each argument that is a file.
    pub fn version(&self) -> String {
        format!("{:016x}", self.fingerprint.bits())
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// An edit that would put two versions into one run.
    pub(super) fn edit(&self) -> Option<Edit<'_>> {
        self.is_held.then(|| self.sources.edit()).flatten()
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        command
    }
}

fn is_bare(name: &str) -> bool {
    !name.contains(std::path::is_separator)
}

fn locate(name: &str) -> Option<PathBuf> {
    let places: Vec<PathBuf> = if is_bare(name) {
        std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(name)).collect()
    } else {
        vec![name.into()]
    };
    let spellings =
        places.into_iter().flat_map(|path| [path.with_added_extension(std::env::consts::EXE_EXTENSION), path]);
    spellings.filter(|path| path.is_file()).find(|path| may_run(path))
}

#[cfg(unix)]
fn may_run(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// A batch file is left out, since a shell would read its arguments.
#[cfg(not(unix))]
fn may_run(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["exe", "com"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn interpreter(script: &str) -> Option<&'static str> {
    let extension = Path::new(script).extension()?;
    INTERPRETERS.iter().find(|(known, _)| extension == *known).map(|&(_, interpreter)| interpreter)
}

fn why_not_found(name: &str) -> String {
    let path = Path::new(name);
    if path.is_dir() {
        format!("`{name}` is a folder. Name the program in it.")
    } else if path.is_file() && may_run(path) {
        format!("`{name}` is not on the PATH. For the one in this folder, write `./{name}`.")
    } else if path.is_file() {
        let interpreter = interpreter(name).unwrap_or("INTERPRETER");
        format!("`{name}` is not executable. Make it so, or write 'exec:{interpreter} {name}'.")
    } else if name.contains('=') {
        format!("there is no program `{name}`. No shell reads the command: set variables with `env {name} ...`.")
    } else {
        format!(
            "there is no program `{name}`{}. {}",
            if is_bare(name) { " on the PATH" } else { "" },
            path_advice(name)
        )
    }
}

fn path_advice(path: &str) -> &'static str {
    if path.starts_with(['~', '$']) {
        "No shell reads the command, so write the path in full."
    } else {
        "Check the path, and put it in quotes if it has a space."
    }
}
