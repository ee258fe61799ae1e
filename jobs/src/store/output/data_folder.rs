//! The user's data folder, where `play` keeps its finished games and its tables.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use shell_sprint_bots::Monitor;
use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;

use super::draft::remove;
use super::locking::{lock, try_lock};

const VARIABLE: &str = "SHELL_SPRINT_DATA";
const GAMES: &str = "games";
const TABLES: &str = "tables";

/// The folder in which `play` keeps what was played. Several servers can use it at once.
#[derive(Clone, Debug)]
pub struct DataFolder {
    path: PathBuf,
}

impl DataFolder {
    /// The folder that `SHELL_SPRINT_DATA` names, or none if that is `off`. Without that variable, it is `shell-sprint`
    /// in the user's data folder. It is made if it is missing.
    pub fn of_the_user() -> Result<Option<Self>, Error> {
        let remedy = format!("Set {VARIABLE} to a folder that may be written, or to `off`.");
        let path = match std::env::var_os(VARIABLE).filter(|value| !value.is_empty()) {
            Some(value) if value == "off" => return Ok(None),
            Some(folder) => folder.into(),
            None => match etcetera::choose_base_strategy() {
                Ok(folders) => folders.data_dir().join("shell-sprint"),
                Err(error) => refuse!("cannot find the data folder: {error}. {remedy}"),
            },
        };
        match Self::make(&path) {
            Ok(folder) => Ok(Some(folder)),
            Err(error) => refuse!("cannot keep games in {}: {error}. {remedy}", path.display()),
        }
    }

    fn make(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path.join(GAMES))?;
        let mut tables = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut tables, 0o700);
        tables.recursive(true).create(path.join(TABLES))?;
        for folder in [GAMES, TABLES] {
            tempfile::tempfile_in(path.join(folder))?;
        }
        Ok(Self { path: std::path::absolute(path)? })
    }

    /// The log for games of these rules. Its name depends only on how they differ from the default ones, so a new rule
    /// key changes no name.
    pub fn game_log(&self, rules: &Rules) -> PathBuf {
        let name = match ["sprint", "classic"].into_iter().find(|name| Rules::preset(name) == Some(*rules)) {
            Some(preset) => preset.to_owned(),
            None => {
                let changes = serde_json::json!(rules.changes_from(&Rules::sprint())).to_string();
                let digits: String = Sha256::digest(changes)[..6].iter().map(|byte| format!("{byte:02x}")).collect();
                format!("rules-{digits}")
            }
        };
        self.path.join(GAMES).join(format!("{name}.jsonl"))
    }

    /// The ids of the saved tables, each with the time of its last change. The latest comes first.
    pub fn tables(&self) -> Vec<(String, SystemTime)> {
        let table = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".json")?.to_owned();
            self.table_path(&id)?;
            Some((id, entry.metadata().ok()?.modified().ok()?))
        };
        let entries = fs::read_dir(self.path.join(TABLES)).into_iter().flatten().flatten();
        let mut tables = Vec::from_iter(entries.filter_map(table));
        tables.sort_by_key(|&(_, changed)| std::cmp::Reverse(changed));
        tables
    }

    /// Where a table is saved. An id is 32 hexadecimal digits, so no other text leads to a file.
    pub fn table_path(&self, id: &str) -> Option<PathBuf> {
        let is_id = id.len() == 32 && id.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
        is_id.then(|| self.path.join(TABLES).join(format!("{id}.json")))
    }

    /// Takes a table for this server alone, whether or not it is saved yet. `None` if another server has it.
    pub fn claim_table(&self, id: &str) -> io::Result<Option<PrivateFile>> {
        PrivateFile::claim(self.table_path(id).ok_or(io::ErrorKind::InvalidFilename)?)
    }

    /// Takes the file that holds the host's secret. `None` if another server does not let go of it.
    pub fn claim_host_secret(&self) -> io::Result<Option<PrivateFile>> {
        PrivateFile::claim(self.path.join(TABLES).join("host.secret"))
    }

    /// Whether a running server has this table, be it this server or another.
    pub fn is_claimed(&self, id: &str) -> bool {
        let try_once = |path: PathBuf| try_lock(&lock_path(&path), File::options().write(true), &Monitor::new());
        matches!(self.table_path(id).map(try_once), Some(Ok(None)))
    }
}

/// A file of the data folder that only the user can read, and that no other process writes while this value lives.
pub struct PrivateFile {
    path: PathBuf,
    /// The lock is on a file of its own, since each save replaces the other.
    _lock: File,
}

impl PrivateFile {
    fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        Ok(lock(&lock_path(&path), &Monitor::new())?.map(|lock| Self { path, _lock: lock }))
    }

    /// Where it is, or will be once it is saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file as a whole, so that a kill or a power cut leaves the old one or the new one.
    pub fn save(&self, bytes: &[u8]) -> io::Result<()> {
        let draft = self.path.with_extension("part");
        remove(&draft);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create_new(true).open(&draft)?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        drop(file);
        written.and_then(|()| fs::rename(&draft, &self.path)).inspect_err(|_| remove(&draft))
    }

    /// Removes the file, and whatever a killed server left of its next version.
    pub fn remove(self) {
        remove(&self.path.with_extension("part"));
        remove(&self.path);
    }
}

impl Drop for PrivateFile {
    fn drop(&mut self) {
        remove(&lock_path(&self.path));
    }
}

fn lock_path(path: &Path) -> PathBuf {
    path.with_extension("lock")
}
