//! Keeping a `dir:` bot from other files and from the network, with bubblewrap.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::BadBot;

/// Where the bot finds its own folder.
pub(super) const OWN_FOLDER: &str = "/bot";
const SCRATCH: &str = "/tmp";
const SYSTEM_FOLDERS: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// How the names begin of what programs need from `/etc`.
const SYSTEM_SETTINGS: [&str; 5] = ["alternatives", "ld.so.", "localtime", "java-", "mono"];
const MOST_SCRATCH_BYTES: u64 = 256 << 20;
/// Of the processes and threads of one bot.
pub(super) const MOST_PROCESSES: usize = 256;
/// Shells differ in the letter for the number of processes. No limit can be raised again.
const LIMITED: &str =
    r#"ulimit -d "$1" && ulimit -c 0 || exit; { ulimit -u "$2" || ulimit -p "$2"; } 2>/dev/null; shift 2; exec "$@""#;
/// Each thread of a numeric library sets memory aside, and a bot has one turn to think about.
const VARIABLES: [(&str, &str); 5] = [
    ("HOME", SCRATCH),
    ("TMPDIR", SCRATCH),
    ("LANG", "C.UTF-8"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
];

/// What a `dir:` bot is confined to: its own folder read-only, a scratch folder, and the system's programs. It has no
/// network, and limited memory. It needs Linux and bubblewrap 0.8 or later.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sandbox {
    /// The bytes that a bot may use, with all that it starts. The default is 1 GB.
    pub memory: u64,
    /// More folders that it may read, such as a Python environment. The `bin` of each leads its `PATH`.
    pub shared: Vec<PathBuf>,
    /// Folders that it must not see, even if they lie among the system's or the shared ones.
    pub hidden: Vec<PathBuf>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self { memory: 1_000_000_000, shared: Vec::new(), hidden: Vec::new() }
    }
}

impl Sandbox {
    /// Fails unless a program can be run in it on this machine.
    pub fn check(&self) -> Result<(), BadBot> {
        let refusal = |cause: String| BadBot(format!("--sandbox {cause} No bot was run."));
        if !cfg!(target_os = "linux") {
            return Err(refusal("needs Linux. Use a Linux machine or a virtual one.".into()));
        }
        if let Some(missing) = self.shared.iter().find(|folder| !folder.is_dir()) {
            return Err(refusal(format!(
                "cannot share {}, which is not a folder. Check --sandbox-path.",
                missing.display()
            )));
        }
        let tried = self.command(None, "true".as_ref(), &[]).stdin(Stdio::null()).output().map_err(|error| {
            refusal(format!(
                "needs bubblewrap, and `bwrap` cannot be run: {error}. Install it, as with `apt install bubblewrap`."
            ))
        })?;
        if tried.status.success() {
            return Ok(());
        }
        Err(refusal(format!(
            "does not work here. bubblewrap says: {}\nIt needs bubblewrap 0.8 or later, and a system that lets it make user namespaces.",
            String::from_utf8_lossy(&tried.stderr).trim()
        )))
    }

    fn shared(&self) -> impl Iterator<Item = PathBuf> {
        self.shared.iter().filter_map(|folder| std::path::absolute(folder).ok())
    }

    /// The bot's `PATH`.
    pub(super) fn search_path(&self) -> Vec<PathBuf> {
        self.shared().map(|folder| folder.join("bin")).chain(SYSTEM_PATH.map(PathBuf::from)).collect()
    }

    /// `program` is as the bot sees it.
    pub(super) fn command(&self, folder: Option<&Path>, program: &Path, arguments: &[String]) -> Command {
        let mut command = Command::new("bwrap");
        // A bot could read the variables of bubblewrap's own process.
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]);
        command.args(["--die-with-parent", "--new-session", "--hostname", "sandbox"]);
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        for scratch in [SCRATCH, "/dev/shm"] {
            command.args(["--size", &self.memory.min(MOST_SCRATCH_BYTES).to_string(), "--tmpfs", scratch]);
        }
        let settings =
            std::fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
                SYSTEM_SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
            });
        let visible = SYSTEM_FOLDERS.map(PathBuf::from).into_iter().chain(settings.map(|entry| entry.path()));
        for visible in visible.chain(self.shared()) {
            command.arg("--ro-bind-try").args([&visible, &visible]);
            for hidden in self.hidden_in(&visible, folder) {
                command.arg("--tmpfs").arg(&hidden).arg("--remount-ro").arg(&hidden);
            }
        }
        if let Some(folder) = folder {
            command.arg("--ro-bind").arg(folder).args([OWN_FOLDER, "--chdir", OWN_FOLDER]);
        }
        command.args(["--remount-ro", "/dev", "--remount-ro", "/proc", "--remount-ro", "/"]);
        let path = std::env::join_paths(self.search_path()).unwrap_or_else(|_| OsString::from(SYSTEM_PATH.join(":")));
        command.args(["--setenv", "PATH"]).arg(path);
        VARIABLES.iter().for_each(|(name, value)| _ = command.args(["--setenv", name, value]));
        command.args(["/bin/sh", "-c", LIMITED, "sh", &(self.memory >> 10).to_string(), &MOST_PROCESSES.to_string()]);
        command.arg(program).args(arguments);
        command
    }

    /// Where the hidden folders, and the one that holds the bot's neighbours, would show through a visible one.
    fn hidden_in(&self, visible: &Path, own: Option<&Path>) -> Vec<PathBuf> {
        let Ok(real) = visible.canonicalize() else { return Vec::new() };
        let hidden = self.hidden.iter().map(PathBuf::as_path).chain(own.and_then(Path::parent));
        let inside = |hidden: &Path| Some(hidden.canonicalize().ok()?.strip_prefix(&real).ok()?.to_owned());
        let mut inside: Vec<PathBuf> = hidden.filter_map(inside).filter(|rest| *rest != Path::new("")).collect();
        inside.sort();
        inside.dedup_by(|later, earlier| later.starts_with(earlier));
        inside.iter().map(|rest| visible.join(rest)).collect()
    }
}
