//! Finding the program that a command names, or saying why there is none.

use std::path::{Path, PathBuf};

/// The extensions of scripts, each with the program that usually runs them.
const INTERPRETERS: [(&str, &str); 6] =
    [("py", "python3"), ("js", "node"), ("mjs", "node"), ("rb", "ruby"), ("pl", "perl"), ("lua", "lua")];

/// The kernel gives up after this many links too.
const MOST_LINKS: usize = 40;

pub fn search_path() -> Vec<PathBuf> {
    std::env::var_os("PATH").map(|path| std::env::split_paths(&path).collect()).unwrap_or_default()
}

fn is_bare(name: &str) -> bool {
    !name.contains(std::path::is_separator)
}

/// Finds a program. A name with a slash is relative to `folder`, and any other is looked for in each of `places`.
pub fn locate(name: &str, folder: &Path, places: &[PathBuf]) -> Option<PathBuf> {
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

pub fn interpreter(script: &str) -> Option<&'static str> {
    let extension = Path::new(script).extension()?;
    INTERPRETERS.iter().find(|(known, _)| extension == *known).map(|&(_, interpreter)| interpreter)
}

pub fn why_not_found(name: &str, folder: &Path) -> String {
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
        let place = if is_bare(name) { " on the PATH" } else { "" };
        format!("there is no program `{name}`{place}. {}", path_advice(name))
    }
}

pub fn path_advice(path: &str) -> &'static str {
    if path.starts_with(['~', '$']) {
        "No shell reads the command, so write the path in full."
    } else {
        "Check the path, and put it in quotes if it has a space."
    }
}

/// A file, each link that it leads through, and its real path.
pub fn link_chain(file: &Path) -> Vec<PathBuf> {
    // Only a step up is resolved, so that each link keeps the folder that it was named in.
    let tidy = |path: PathBuf| match path.components().any(|step| step == std::path::Component::ParentDir) {
        true => Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)),
        false => Some(path.components().collect()),
    };
    let next = |link: &PathBuf| tidy(link.parent()?.join(link.read_link().ok()?));
    let links = std::iter::successors(std::path::absolute(file).ok().and_then(tidy), next);
    links.take(MOST_LINKS).chain(file.canonicalize()).collect()
}
