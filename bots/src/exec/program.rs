//! The command of an outside bot, checked as far as it can be without running it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use shell_sprint_engine::Key;

use super::command_files::CommandFiles;
use super::folder::BotFolder;
use super::hashes::{FileEdit, FileHashes};
use super::host::Host;
use super::locating::{interpreter, locate, path_advice, search_path, why_not_found};
use super::sandbox::Runtimes;
use super::words::{self, BACKSLASH_ESCAPES};
use crate::BotContext;

/// The variables that a program needs to start and to find its libraries, on Unix and on Windows.
const CLEAN_ENVIRONMENT: [&str; 11] = [
    "PATH",
    "HOME",
    "LANG",
    "TMPDIR",
    "SYSTEMROOT",
    "PATHEXT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "TEMP",
    "TMP",
];

#[derive(Clone, Debug)]
pub(crate) struct Program {
    origin: Origin,
    fingerprint: Key,
    /// Whether it must keep one version, as in a run.
    is_pinned: bool,
}

#[derive(Clone, Debug)]
enum Origin {
    Command { path: PathBuf, arguments: Vec<String>, files: CommandFiles },
    Folder(Arc<BotFolder>),
}

impl Program {
    /// Checks the command of an `exec:` bot. The error names the cause and the remedy.
    pub fn find(command: &str, hashes: &FileHashes, is_pinned: bool) -> Result<Self, String> {
        let words = words::split(command, BACKSLASH_ESCAPES).ok_or("a quote in its command is not closed.")?;
        let Some((name, arguments)) = words.split_first() else {
            return Err("give the command that starts it, as in 'exec:python3 bot.py'.".into());
        };
        let path = locate(name, "".as_ref(), &search_path()).ok_or_else(|| why_not_found(name, "".as_ref()))?;
        if let Some(script) = arguments.first().filter(|word| interpreter(word).is_some() && !word.starts_with('-'))
            && !script.contains(['=', ':'])
            && !Path::new(script).exists()
        {
            return Err(format!("there is no file `{script}`. {}", path_advice(script)));
        }
        let files = std::iter::once(path.as_path()).chain(arguments.iter().map(Path::new));
        let fingerprint =
            files.filter_map(|file| hashes.of(file)).fold(Key::default(), |all, (file, _)| all.child(file.bits()));
        let files = CommandFiles::find(&path, arguments, hashes);
        Ok(Self { origin: Origin::Command { path, arguments: arguments.to_vec(), files }, fingerprint, is_pinned })
    }

    /// Reads the folder of a `dir:` bot. The error names the cause and the remedy.
    pub fn in_folder(path: &Path, is_pinned: bool) -> Result<Self, String> {
        let folder = BotFolder::read(path)?;
        Ok(Self { fingerprint: folder.version, origin: Origin::Folder(Arc::new(folder)), is_pinned })
    }

    /// A hash of its folder, or of the program and of each argument that is a file.
    pub fn version(&self) -> String {
        format!("{:016x}", self.fingerprint.bits())
    }

    /// A hash of all but the interpreters, if there is anything else.
    pub fn own_hash(&self) -> Option<Key> {
        match &self.origin {
            Origin::Command { files, .. } => files.own_hash(),
            Origin::Folder(_) => Some(self.fingerprint),
        }
    }

    pub fn files(&self) -> Vec<&Path> {
        match &self.origin {
            Origin::Command { files, .. } => files.all.iter().map(PathBuf::as_path).collect(),
            Origin::Folder(folder) => folder.files().collect(),
        }
    }

    /// An edit that would put two versions into one run.
    pub(super) fn edit(&self) -> Option<FileEdit> {
        match &self.origin {
            _ if !self.is_pinned => None,
            Origin::Command { files, .. } => files.edit(),
            Origin::Folder(folder) => folder.edit(),
        }
    }

    /// Its folder, if it is a `dir:` bot.
    pub fn folder(&self) -> Option<&Path> {
        if let Origin::Folder(folder) = &self.origin { Some(&folder.path) } else { None }
    }

    /// Works out how it is started in this context. The error names the cause and the remedy.
    pub(super) fn invocation(&self, context: &BotContext) -> Result<Invocation, String> {
        let (program, arguments) = match (&self.origin, &context.sandbox) {
            (Origin::Folder(folder), Some(sandbox)) if folder.is_model => {
                let confined = sandbox.confine_host(&folder.path, Host::running(&folder.words)?);
                return Ok(Box::new(move || confined.command()));
            }
            (Origin::Folder(folder), None) if folder.is_model => {
                let Host { program, arguments, .. } = Host::running(&folder.words)?;
                (program, arguments)
            }
            (Origin::Folder(folder), Some(sandbox)) => {
                let runtimes = context.unseeded().shared(|| Runtimes::find(sandbox));
                let confined = sandbox.confine(&folder.path, &folder.words, &runtimes)?;
                return Ok(Box::new(move || confined.command()));
            }
            (Origin::Command { .. }, Some(_)) => {
                let remedy = "Put its files in one, and name it as dir:FOLDER.";
                return Err(format!("--sandbox needs a folder to confine it to. {remedy}"));
            }
            (Origin::Folder(folder), None) => {
                let BotFolder { path, words, .. } = &**folder;
                // A program that is not on the `PATH` may be in the folder.
                let places = [search_path(), vec![path.clone()]].concat();
                let program = locate(&words[0], path, &places).and_then(|program| std::path::absolute(program).ok());
                (program.ok_or_else(|| why_not_found(&words[0], path))?, words[1..].to_vec())
            }
            (Origin::Command { path, arguments, .. }, None) => (path.clone(), arguments.clone()),
        };
        let (folder, is_clean) = (self.folder().map(Path::to_owned), context.has_clean_environment);
        Ok(Box::new(move || {
            let mut command = Command::new(&program);
            command.args(&arguments);
            if let Some(folder) = &folder {
                command.current_dir(folder);
            }
            if is_clean {
                let kept = CLEAN_ENVIRONMENT.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
                command.env_clear().envs(kept);
            }
            Ok(command)
        }))
    }
}

/// Makes the command for each of a bot's processes.
pub(super) type Invocation = Box<dyn Fn() -> io::Result<Command> + Send + Sync>;
