//! The command that starts a program under bubblewrap.

use std::io;
use std::path::PathBuf;
use std::process::Command;

use super::mounts::Mounts;
use crate::exec::locating::{locate, search_path};

/// The first line that a sandbox prints. A failure before it is the machine's, and one after it is the bot's.
pub const READY: &str = "sandbox ready";
/// The folders that a bot may write to. They are held in memory.
pub const SCRATCH_FOLDERS: [&str; 2] = ["/tmp", "/dev/shm"];
/// The most processes and threads that one bot may have.
pub const MOST_TASKS: u64 = 256;
const MOST_SCRATCH_BYTES: u64 = 256 << 20;
const USER_ID: &str = "1000";

pub fn program() -> Option<PathBuf> {
    std::path::absolute(locate("bwrap", "".as_ref(), &search_path())?).ok()
}

/// The size of each scratch folder, for a bot with this much memory. It is a whole number of pages.
pub fn scratch_bytes(memory: u64) -> u64 {
    memory.min(MOST_SCRATCH_BYTES).next_multiple_of(1 << 20)
}

/// Runtimes size their heaps and thread pools by the whole machine, unless they are told the bot's share of it.
fn variables(memory: u64) -> [(&'static str, String); 10] {
    let heap_megabytes = (memory * 7 / 10) >> 20;
    [
        ("HOME", SCRATCH_FOLDERS[0].into()),
        ("TMPDIR", SCRATCH_FOLDERS[0].into()),
        ("USER", "bot".into()),
        ("LOGNAME", "bot".into()),
        ("LANG", "C.UTF-8".into()),
        ("OMP_NUM_THREADS", "1".into()),
        ("OPENBLAS_NUM_THREADS", "1".into()),
        ("JAVA_TOOL_OPTIONS", format!("-Xmx{heap_megabytes}m -XX:InitialRAMPercentage=0 -XX:ActiveProcessorCount=1")),
        ("NODE_OPTIONS", format!("--max-old-space-size={heap_megabytes}")),
        ("GOMEMLIMIT", format!("{heap_megabytes}MiB")),
    ]
}

/// One program's command, and the files that it will see.
pub struct Confined {
    pub(super) memory: u64,
    pub(super) mounts: Mounts,
    /// The bot's `PATH`.
    pub(super) path: Vec<PathBuf>,
    /// The program's path inside the sandbox.
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<String>,
}

impl Confined {
    /// The process prints [`READY`] once the sandbox stands, before it runs the program.
    pub fn command(&self) -> io::Result<Command> {
        if !cfg!(target_os = "linux") {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let Self { memory, ref mounts, ref path, ref program, ref arguments } = *self;
        let mut command = Command::new(self::program().ok_or(io::Error::other("`bwrap` is not on the PATH"))?);
        // The bot can read the variables of bubblewrap's own process, so that process gets none.
        command.env_clear();
        command.args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]);
        command.args([
            "--die-with-parent",
            "--new-session",
            "--hostname",
            "sandbox",
            "--uid",
            USER_ID,
            "--gid",
            USER_ID,
        ]);
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        for scratch in SCRATCH_FOLDERS {
            command.args(["--size", &scratch_bytes(memory).to_string(), "--tmpfs", scratch]);
        }
        mounts.add_to(&mut command);
        #[cfg(target_os = "linux")]
        super::descriptors::add_to(&mut command, mounts)?;
        command.args(["--remount-ro", "/dev", "--remount-ro", "/proc", "--remount-ro", "/"]);
        command.args(["--setenv", "PATH"]).arg(std::env::join_paths(path).map_err(io::Error::other)?);
        for (name, value) in variables(memory) {
            command.args(["--setenv", name, &value]);
        }
        // Shells differ in the flag for processes. The kernel's limit is above ours, so that we see ours being passed.
        let most = 2 * MOST_TASKS;
        let script =
            format!(r#"ulimit -c 0; {{ ulimit -u {most} || ulimit -p {most}; }} 2>/dev/null; echo {READY}; exec "$@""#);
        command.args(["/bin/sh", "-c", &script, "sh"]).arg(program).args(arguments);
        Ok(command)
    }
}
