//! What bubblewrap reads from file descriptors: the made-up files of `/etc`, and the filter of system calls.

use std::io::{self, Write};
use std::process::Command;

use command_fds::{CommandFdExt, FdMapping};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, sock_filter};

use super::mounts::Mounts;

/// Libraries look up the user and the host as they load, so the sandbox has made-up ones.
const FILES: [(&str, &str); 3] = [
    ("/etc/passwd", "bot:x:1000:1000::/tmp:/bin/sh\n"),
    ("/etc/group", "bot:x:1000:\n"),
    ("/etc/hosts", "127.0.0.1 localhost sandbox\n"),
];
/// Descriptors 0 to 2 are the bot's standard streams.
const FIRST_FREE_DESCRIPTOR: i32 = 3;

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
fn call_filter() -> Option<Vec<u8>> {
    let calls = REFUSED_CALLS.iter().map(|&call| (call as _, Vec::new())).collect();
    let refusal = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into().ok()?);
    let program = BpfProgram::try_from(filter.ok()?).ok()?;
    let bytes =
        |step: &sock_filter| [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat();
    Some(program.iter().flat_map(bytes).collect())
}

/// Adds bubblewrap's options for the files and the filter. Each is short enough for a pipe to hold.
pub fn add_to(command: &mut Command, mounts: &Mounts) -> io::Result<()> {
    let mut mappings = Vec::new();
    let mut descriptor_for = |bytes: &[u8]| {
        let (reader, mut writer) = io::pipe()?;
        let child_fd = FIRST_FREE_DESCRIPTOR + mappings.len() as i32;
        mappings.push(FdMapping { parent_fd: reader.into(), child_fd });
        writer.write_all(bytes).map(|()| child_fd.to_string())
    };
    for (file, text) in FILES.into_iter().filter(|(file, _)| !mounts.shows(file.as_ref())) {
        command.args(["--file", &descriptor_for(text.as_bytes())?, file]);
    }
    if let Some(filter) = call_filter() {
        command.args(["--seccomp", &descriptor_for(&filter)?]);
    }
    command.fd_mappings(mappings).map(drop).map_err(io::Error::other)
}
