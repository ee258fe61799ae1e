//! The command that starts a program under bubblewrap.

use std::io;
use std::path::{Path, PathBuf};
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
/// Libraries look up the user and the host as they load, so the sandbox has made-up ones.
const FILES: [(&str, &str); 3] = [
    ("/etc/passwd", "bot:x:1000:1000::/tmp:/bin/sh\n"),
    ("/etc/group", "bot:x:1000:\n"),
    ("/etc/hosts", "127.0.0.1 localhost sandbox\n"),
];
/// Descriptors 0 to 2 are the bot's standard streams.
const FIRST_FREE_DESCRIPTOR: usize = 3;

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

/// The command that runs `program` with `path` as its `PATH`. Both are given as the bot sees them.
pub fn command(
    memory: u64,
    mounts: &Mounts,
    path: &[PathBuf],
    program: &Path,
    arguments: &[String],
) -> io::Result<Command> {
    let mut command = Command::new(self::program().ok_or(io::Error::other("`bwrap` is not on the PATH"))?);
    // The bot can read the variables of bubblewrap's own process, so that process gets none.
    command.env_clear();
    command.args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]);
    command.args(["--die-with-parent", "--new-session", "--hostname", "sandbox", "--uid", USER_ID, "--gid", USER_ID]);
    command.args(["--proc", "/proc", "--dev", "/dev"]);
    for scratch in SCRATCH_FOLDERS {
        command.args(["--size", &scratch_bytes(memory).to_string(), "--tmpfs", scratch]);
    }
    mounts.add_to(&mut command);

    let mut inputs = Vec::new();
    let mut descriptor_for = |bytes: Vec<u8>| {
        inputs.push(bytes);
        (FIRST_FREE_DESCRIPTOR + inputs.len() - 1).to_string()
    };
    for (file, text) in FILES.into_iter().filter(|(file, _)| !mounts.shows(file.as_ref())) {
        command.args(["--file", &descriptor_for(text.into()), file]);
    }
    if let Some(filter) = system::call_filter() {
        command.args(["--seccomp", &descriptor_for(filter)]);
    }
    system::pass(&mut command, FIRST_FREE_DESCRIPTOR, &inputs)?;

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

#[cfg(target_os = "linux")]
mod system {
    use std::io::{self, Write};
    use std::process::Command;

    use command_fds::{CommandFdExt, FdMapping};
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, sock_filter};

    /// The first three reach the user's keyrings. The others hold memory that `/proc` does not show.
    const REFUSED_CALLS: [libc::c_long; 7] = [
        libc::SYS_add_key,
        libc::SYS_keyctl,
        libc::SYS_request_key,
        libc::SYS_shmget,
        libc::SYS_msgget,
        libc::SYS_semget,
        libc::SYS_io_uring_setup,
    ];

    /// A seccomp program under which those calls seem not to exist. Some processors have none.
    pub fn call_filter() -> Option<Vec<u8>> {
        let calls = REFUSED_CALLS.iter().map(|&call| (call as _, Vec::new())).collect();
        let refusal = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into().ok()?);
        let program = BpfProgram::try_from(filter.ok()?).ok()?;
        let bytes =
            |step: &sock_filter| [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat();
        Some(program.iter().flat_map(bytes).collect())
    }

    /// Gives the command a descriptor to read each input from. Each must be short enough for a pipe to hold.
    pub fn pass(command: &mut Command, first_descriptor: usize, inputs: &[Vec<u8>]) -> io::Result<()> {
        let mut mappings = Vec::new();
        for (child_fd, input) in (first_descriptor as i32..).zip(inputs) {
            let (reader, mut writer) = io::pipe()?;
            writer.write_all(input)?;
            mappings.push(FdMapping { parent_fd: reader.into(), child_fd });
        }
        command.fd_mappings(mappings).map(drop).map_err(io::Error::other)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::io;
    use std::process::Command;

    pub fn call_filter() -> Option<Vec<u8>> {
        None
    }

    pub fn pass(_command: &mut Command, _first_descriptor: usize, _inputs: &[Vec<u8>]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
