//! Which of the machine's files a confined bot sees.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::runtimes::Runtimes;
use super::settings::{SYSTEM_FOLDERS, Sandbox};

/// Where the bot finds its own folder.
pub const OWN_FOLDER: &str = "/bot";
/// Programs need the entries of `/etc` whose names begin with these.
const SYSTEM_SETTINGS: [&str; 5] = ["alternatives", "ld.so.", "localtime", "java-", "mono"];

enum Mount {
    /// The machine's file or folder at the same path, read-only.
    ReadOnly,
    /// A link to this path.
    Link(PathBuf),
    /// An empty folder that covers a hidden one.
    Empty,
}

pub struct Mounts {
    /// The order of the paths puts a folder before all that lies in it, as bubblewrap needs.
    by_path: BTreeMap<PathBuf, Mount>,
    own_folder: Option<PathBuf>,
}

impl Mounts {
    pub fn new(sandbox: &Sandbox, own_folder: Option<&Path>, runtimes: &Runtimes) -> Self {
        let is_needed = |entry: &DirEntry| {
            SYSTEM_SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
        };
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(is_needed);
        let system = SYSTEM_FOLDERS.map(PathBuf::from).into_iter().chain(settings.map(|entry| entry.path()));
        let files = system.chain(sandbox.shared()).chain(runtimes.files.clone()).map(|path| (path, Mount::ReadOnly));
        let links = runtimes.links.iter().map(|(link, target)| (link.clone(), Mount::Link(target.clone())));
        let hidden: Vec<PathBuf> = sandbox.hidden.iter().flat_map(|folder| folder.canonicalize()).collect();
        // The folder that holds a bot often holds other people's too.
        let neighbours = own_folder.and_then(Path::parent);

        let mut mounts = Self { by_path: BTreeMap::new(), own_folder: own_folder.map(Path::to_owned) };
        for (path, mount) in files.chain(links).collect::<BTreeMap<_, _>>() {
            let Ok(real) = path.canonicalize() else { continue };
            if hidden.contains(&real) || mounts.shows(&path) {
                continue;
            }
            mounts.by_path.insert(path.clone(), mount);
            let inside = hidden.iter().map(PathBuf::as_path).chain(neighbours).flat_map(|it| it.strip_prefix(&real));
            let mut inside: Vec<PathBuf> = inside.map(|rest| path.join(rest)).filter(|it| *it != path).collect();
            inside.sort();
            inside.dedup_by(|later, earlier| later.starts_with(earlier));
            mounts.by_path.extend(inside.into_iter().map(|folder| (folder, Mount::Empty)));
        }
        mounts
    }

    /// Whether the bot finds this path as it is on the machine.
    pub fn shows(&self, path: &Path) -> bool {
        let nearest = path.ancestors().find_map(|folder| self.by_path.get(folder));
        nearest.is_some_and(|mount| !matches!(mount, Mount::Empty))
    }

    /// Adds bubblewrap's options for these mounts.
    pub fn add_to(&self, command: &mut Command) {
        for (path, mount) in &self.by_path {
            match mount {
                Mount::ReadOnly => command.arg("--ro-bind").args([path, path]),
                Mount::Link(target) => command.arg("--symlink").args([target, path]),
                Mount::Empty => command.arg("--tmpfs").arg(path),
            };
        }
        // An empty folder is locked last, since a shared folder may have to be mounted inside it.
        for (path, _) in self.by_path.iter().filter(|(_, mount)| matches!(mount, Mount::Empty)) {
            command.arg("--remount-ro").arg(path);
        }
        if let Some(folder) = &self.own_folder {
            command.arg("--ro-bind").arg(folder).args([OWN_FOLDER, "--chdir", OWN_FOLDER]);
        }
    }
}
