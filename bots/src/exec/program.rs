//! The command of an outside bot, checked as far as it can be without running it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use shell_sprint_engine::Key;

use super::FileHashes;
use super::folder::BotFolder;
use super::sandbox::{OWN_FOLDER, Sandbox};
use super::sources::{Edit, Sources};
use super::words::{self, Backslash};

/// By a script's extension: what usually runs it.
const INTERPRETERS: [(&str, &str); 6] =
    [("py", "python3"), ("js", "node"), ("mjs", "node"), ("rb", "ruby"), ("pl", "perl"), ("lua", "lua")];

#[derive(Clone, Debug)]
pub(crate) struct Program {
    origin: Origin,
    fingerprint: Key,
    /// Whether it must keep one version, as in a run.
    is_held: bool,
}

#[derive(Clone, Debug)]
enum Origin {
    Command {
        path: PathBuf,
        arguments: Vec<String>,
        sources: Sources,
    },
    /// With the paths of its files.
    Folder(Arc<(BotFolder, Vec<PathBuf>)>),
}

impl Program {
    /// The error names the cause and the remedy.
    pub fn find(command: &str, hashes: &FileHashes, is_held: bool) -> Result<Self, String> {
        let words = words::split(command, Backslash::NATIVE).ok_or("a quote in its command is not closed.")?;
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
        let sources = Sources::find(&path, arguments, hashes);
        Ok(Self { origin: Origin::Command { path, arguments: arguments.to_vec(), sources }, fingerprint, is_held })
    }

    /// [`Self::find`] for a `dir:` bot.
    pub fn in_folder(path: &Path, is_held: bool) -> Result<Self, String> {
        let folder = BotFolder::read(path)?;
        let files = folder.files().collect();
        Ok(Self { fingerprint: folder.version, origin: Origin::Folder(Arc::new((folder, files))), is_held })
    }

    /// A hash of its folder, or of the program and of each argument that is a file.
    pub fn version(&self) -> String {
        format!("{:016x}", self.fingerprint.bits())
    }

    /// A hash of all but the interpreters, if there is anything else.
    pub fn own_hash(&self) -> Option<Key> {
        match &self.origin {
            Origin::Command { sources, .. } => sources.own_hash(),
            Origin::Folder(_) => Some(self.fingerprint),
        }
    }

    pub fn files(&self) -> Vec<&Path> {
        match &self.origin {
            Origin::Command { sources, .. } => sources.paths().collect(),
            Origin::Folder(folder) => folder.1.iter().map(PathBuf::as_path).collect(),
        }
    }

    /// An edit that would put two versions into one run.
    pub(super) fn edit(&self) -> Option<Edit> {
        match &self.origin {
            _ if !self.is_held => None,
            Origin::Command { sources, .. } => sources.edit(),
            Origin::Folder(folder) => folder.0.edit().map(|(path, is_script)| Edit { path, is_script }),
        }
    }

    /// The error names the cause and the remedy.
    pub(super) fn command(&self, sandbox: Option<&Sandbox>) -> Result<Command, String> {
        match (&self.origin, sandbox) {
            (Origin::Folder(folder), _) => command_in(&folder.0, sandbox),
            (Origin::Command { .. }, Some(_)) => {
                Err("--sandbox needs a folder to confine it to. Put its files in one, and name it as dir:FOLDER."
                    .into())
            }
            (Origin::Command { path, arguments, .. }, None) => {
                let mut command = Command::new(path);
                command.args(arguments);
                Ok(command)
            }
        }
    }
}

/// A program that is not on the `PATH` may be in the folder.
fn command_in(BotFolder { path: folder, words, .. }: &BotFolder, sandbox: Option<&Sandbox>) -> Result<Command, String> {
    let (name, arguments) = (&words[0], &words[1..]);
    let mut places = sandbox.map_or_else(search_path, Sandbox::search_path);
    places.push(folder.clone());
    let program = locate(name, folder, &places).and_then(|path| std::path::absolute(path).ok()).ok_or_else(|| {
match sandbox.and(locate(name, folder, &search_path())) {
Some(_) => format!("`{name}` is not among the system's programs. Share the folder that it was installed in with --sandbox-path."),
None => why_not_found(name, folder),
}
})?;
    Ok(match sandbox {
        Some(sandbox) => {
            let inside = program.strip_prefix(folder).map_or(program.clone(), |rest| Path::new(OWN_FOLDER).join(rest));
            sandbox.command(Some(folder), &inside, arguments)
        }
        None => {
            let mut command = Command::new(program);
            command.args(arguments).current_dir(folder);
            command
        }
    })
}

fn search_path() -> Vec<PathBuf> {
    std::env::var_os("PATH").map(|path| std::env::split_paths(&path).collect()).unwrap_or_default()
}

fn is_bare(name: &str) -> bool {
    !name.contains(std::path::is_separator)
}

/// A name with a slash leads from `folder`, and any other is looked for in each of `places`.
fn locate(name: &str, folder: &Path, places: &[PathBuf]) -> Option<PathBuf> {
    let places: Vec<PathBuf> =
        if is_bare(name) { places.iter().map(|place| place.join(name)).collect() } else { vec![folder.join(name)] };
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

fn why_not_found(name: &str, folder: &Path) -> String {
    let path = &folder.join(name);
    if path.is_dir() {
        format!("`{name}` is a folder. Name the program in it.")
    } else if path.is_file() && may_run(path) {
        format!("`{name}` is not on the PATH. For the one in this folder, write `./{name}`.")
    } else if path.is_file() && folder.is_absolute() {
        format!("`{name}` is not executable. Make it so with `chmod +x`, or write its command in bot.toml.")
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
