//! The folder of a `dir:` bot: the command that starts it, and the version of its files.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use glob::Pattern;
use sha2::{Digest, Sha256};
use shell_sprint_engine::{Key, suggestion};
use walkdir::{DirEntry, WalkDir};

use super::hashes::{FileEdit, Stamp, stamp};
use super::words::{self, BACKSLASH_ESCAPES};

const SETTINGS: &str = "bot.toml";
const MOST_SETTINGS_BYTES: u64 = 1 << 16;
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const PROGRAM: &str = if cfg!(windows) { "bot.exe" } else { "bot" };
/// The files that are run where no command is given, each with its interpreter.
const ENTRY_POINTS: [(&str, Option<&str>); 3] = [("bot.py", Some(PYTHON)), ("bot.js", Some("node")), (PROGRAM, None)];
/// A folder with nothing else to run may hold this, which the [host](super::Host) plays.
const MODEL: &str = "bot.onnx";
/// Names that tools write by themselves. Hidden names are left out too.
const CACHES: [&str; 6] = ["__pycache__", "*.pyc", "__MACOSX", "Thumbs.db", "desktop.ini", "*~"];
/// The extensions of files that a bot loads as code.
const CODE: [&str; 10] = ["py", "js", "mjs", "cjs", "jar", "class", "so", "rb", "lua", "sh"];
const MOST_FILES: usize = 50_000;
const MOST_BYTES: u64 = 2_000_000_000;

/// Whether a file or folder of this name is hidden, or is a cache, and so is no part of any bot.
pub fn is_clutter(name: &str) -> bool {
    let matches = |cache: &&str| cache.strip_prefix('*').map_or(name == *cache, |ending| name.ends_with(ending));
    name.starts_with('.') || CACHES.iter().any(matches)
}

#[derive(Debug)]
pub(crate) struct BotFolder {
    /// The folder's canonical path, in which the bot runs.
    pub path: PathBuf,
    /// The program and its arguments, or for a model the arguments of the host.
    pub words: Vec<String>,
    pub is_model: bool,
    pub version: Key,
    /// The files that the version covers, in the order of their paths.
    files: Vec<(PathBuf, Stamp)>,
}

impl BotFolder {
    /// The error names the cause and the remedy.
    pub fn read(path: &Path) -> Result<Self, String> {
        let shown = path.display();
        if path.as_os_str().is_empty() {
            return Err("give its folder, as in dir:bots/mine.".into());
        }
        if path.is_file() {
            return Err(format!("`{shown}` is a file. Name its folder, or write 'exec:COMMAND'."));
        }
        let path = path
            .canonicalize()
            .map_err(|error| format!("cannot open the folder `{shown}`: {error}. Check the path."))?;
        let BotSettings { command, ignored } = BotSettings::read(&path)?;
        let (words, is_model) = match command.map_or_else(|| usual_command(&path), Ok) {
            Err(_) if path.join(MODEL).is_file() => (vec!["serve".into(), format!("onnx:{MODEL}")], true),
            words => (words?, false),
        };
        let mut folder = Self { files: list(&path, &ignored)?, path, words, is_model, version: Key::default() };
        folder.version = folder.hash()?;
        Ok(folder)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(file, _)| file.as_path())
    }

    /// A file that has been edited or removed since the folder was read. It is one of code, if any such has changed.
    pub(super) fn edit(&self) -> Option<FileEdit> {
        let mut touched = self.files.iter().filter(|(file, was)| stamp(file) != *was).map(|(file, _)| file).peekable();
        let first = *touched.peek()?;
        if self.hash() == Ok(self.version) {
            return None;
        }
        let is_named = |file: &Path| {
            self.words.iter().any(|word| relative(file, &self.path) == Path::new(word.trim_start_matches("./")))
        };
        let is_code = |file: &Path| file.extension().is_some_and(|ending| CODE.iter().any(|code| ending == *code));
        let script = touched.find(|file| self.is_model || is_named(file) || is_code(file));
        Some(FileEdit { path: script.unwrap_or(first).clone(), is_script: script.is_some() })
    }

    /// Hashes the files and their names. The command counts too, since `ignore` may cover the file that holds it.
    fn hash(&self) -> Result<Key, String> {
        let mut all = Sha256::new();
        self.words.iter().for_each(|word| all.update(Sha256::digest(word)));
        for path in self.files() {
            let file = relative(path, &self.path);
            let mut contents = Sha256::new();
            // Files under /proc claim to be empty, and may never end.
            let length = stamp(path).map_or(0, |(length, _)| length);
            let read = File::open(path).and_then(|open| io::copy(&mut open.take(length), &mut contents));
            read.map_err(|error| unreadable(file, &error))?;
            let parts: Vec<_> = file.iter().map(|part| part.to_string_lossy()).collect();
            all.update(Sha256::digest(parts.join("/")));
            all.update(contents.finalize());
        }
        Ok(Key::from_bits(all.finalize().iter().take(8).fold(0, |bits, &byte| bits << 8 | u64::from(byte))))
    }
}

/// The files of a bot, sorted. A link to a folder is not followed, since it may lead in a circle.
fn list(folder: &Path, ignored: &[Pattern]) -> Result<Vec<(PathBuf, Stamp)>, String> {
    let is_part = |entry: &DirEntry| {
        let is_ignored = |it: &Pattern| {
            it.matches_path(relative(entry.path(), folder)) || it.matches_path(entry.file_name().as_ref())
        };
        !is_clutter(&entry.file_name().to_string_lossy()) && !ignored.iter().any(is_ignored)
    };
    let mut files = Vec::new();
    for (count, entry) in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_part).enumerate() {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
            unreadable(relative(error.path().unwrap_or(folder), folder), &cause)
        })?;
        if count == MOST_FILES {
            return Err(too_much(&format!("{MOST_FILES} files")));
        }
        if entry.path().is_file() {
            files.push((entry.path().to_owned(), stamp(entry.path())));
        }
    }
    if files.iter().filter_map(|(_, stamp)| Some(stamp.as_ref()?.0)).fold(0, u64::saturating_add) > MOST_BYTES {
        return Err(too_much("2 GB"));
    }
    files.sort();
    Ok(files)
}

fn relative<'a>(file: &'a Path, folder: &Path) -> &'a Path {
    file.strip_prefix(folder).unwrap_or(file)
}

fn unreadable(file: &Path, error: &impl Display) -> String {
    let file = Path::new(".").join(file);
    format!(
        "cannot read `{}` in its folder: {error}. Make it readable, or list it under `ignore` in {SETTINGS}.",
        file.display()
    )
}

fn too_much(limit: &str) -> String {
    format!("its folder holds over {limit}. List what the bot does not need under `ignore` in {SETTINGS}.")
}

fn usual_command(folder: &Path) -> Result<Vec<String>, String> {
    match ENTRY_POINTS.iter().find(|(file, _)| folder.join(file).is_file()) {
        Some((file, Some(interpreter))) => Ok(vec![(*interpreter).into(), (*file).into()]),
        Some((file, None)) => Ok(vec![format!("./{file}")]),
        None => Err(format!(
            "its folder has no bot.py, bot.js, {PROGRAM} or {MODEL}, and no command in {SETTINGS}. {}",
            remedy(folder)
        )),
    }
}

/// Advice for the author of a folder that has nothing to run.
fn remedy(folder: &Path) -> String {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_FILES);
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| !is_clutter(name));
    names.sort();
    let starts = || ENTRY_POINTS.iter().map(|(file, _)| *file).chain([SETTINGS, MODEL]);
    let nested = names.iter().find(|name| starts().any(|file| folder.join(name).join(file).is_file()));
    let script = names.iter().find(|name| [".py", ".js"].iter().any(|ending| name.to_lowercase().contains(ending)));
    match (nested, script) {
        (Some(inner), _) => format!("The bot seems to be in `{inner}`: move its files up, or name that folder."),
        (_, Some(script)) => format!("Rename `{script}`, or write its command in {SETTINGS}."),
        _ if names.iter().any(|name| name.to_lowercase().ends_with(".onnx")) => format!("Rename its model to {MODEL}."),
        _ if names.is_empty() => "It is empty: put the bot's files in it.".into(),
        _ => format!("Add one, such as a {SETTINGS} with command = \"java -jar bot.jar\"."),
    }
}

/// The contents of `bot.toml`.
#[derive(Default)]
struct BotSettings {
    command: Option<Vec<String>>,
    ignored: Vec<Pattern>,
}

impl BotSettings {
    fn read(folder: &Path) -> Result<Self, String> {
        let path = folder.join(SETTINGS);
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        // Messages about it may be published, so it must not lead to somebody else's file.
        let is_own = path.canonicalize().is_ok_and(|real| real.starts_with(folder));
        if !is_own || !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MOST_SETTINGS_BYTES) {
            return Err(format!("its {SETTINGS} is not a small text file inside its folder. Make it one."));
        }
        let bytes =
            fs::read(&path).map_err(|error| format!("cannot read its {SETTINGS}: {error}. Make it readable."))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        Self::parse(&text).map_err(|problem| format!("its {SETTINGS} {problem}"))
    }

    fn parse(text: &str) -> Result<Self, String> {
        const EXAMPLE: &str = "Write it as in command = \"python3 main.py\", with straight quotes.";
        let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
            let line =
                text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&it| it == b'\n').count() + 1;
            format!("is not valid in line {line}: {}. {EXAMPLE}", error.message().trim_end_matches(['.', '\n']))
        })?;
        let mut settings = Self::default();
        for (key, value) in &table {
            let texts = match value.as_array() {
                Some(items) => items.iter().map(|item| item.as_str().map(str::to_owned)).collect::<Option<Vec<_>>>(),
                None => value.as_str().map(|text| vec![text.to_owned()]),
            };
            match &*key.to_lowercase() {
                "command" => {
                    let words = value.as_str().map_or(texts, |command| words::split(command, BACKSLASH_ESCAPES));
                    let words = words.filter(|words| !words.is_empty());
                    settings.command =
                        Some(words.ok_or_else(|| format!("has no whole command under `command`. {EXAMPLE}"))?);
                }
                "ignore" => {
                    let pattern = |text: &String| Pattern::new(text.trim_start_matches("./").trim_matches('/')).ok();
                    let patterns = texts.and_then(|texts| texts.iter().map(pattern).collect());
                    settings.ignored = patterns.ok_or(
                        "has no list of names under `ignore`. Write it as in ignore = [\"*.log\", \"notes\"].",
                    )?;
                }
                // These keys are only for people to read.
                "name" | "author" | "authors" | "description" => {}
                _ => {
                    let key: String = key.chars().take(40).collect();
                    return Err(format!("has an unknown key `{key}`. {}", suggestion(&key, ["command", "ignore"])));
                }
            }
        }
        Ok(settings)
    }
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "the test writes in a temporary folder")]
mod tests {
    use super::*;

    /// Saved leagues hold versions, so this one must never change.
    #[test]
    fn the_version_covers_all_but_clutter_and_ignored_files() {
        let folder = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write(SETTINGS, "command = 'sh a.sh'\nignore = ['*.log', 'a/notes']");
        for file in ["a.sh", "a/b/c", "a-b", "notes/kept", "a/notes/old", "a/run.log", ".git/HEAD", "a/__pycache__/x"] {
            write(file, file);
        }
        let bot = BotFolder::read(folder.path()).unwrap();
        assert_eq!((bot.files().count(), bot.version.bits()), (5, 0x39a8_a3aa_cb14_472d));
        write("a/run.log", "longer than before");
        assert!(bot.edit().is_none());
        write("a/b/c", "longer than before");
        assert!(bot.edit().is_some_and(|edit| edit.path.ends_with("a/b/c") && !edit.is_script));
    }
}
