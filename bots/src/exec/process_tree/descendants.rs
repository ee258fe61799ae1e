//! A bot's descendants, and the *orphans* among them: those that have left its process group, and so would outlive it.
//! Only Linux lets us find them.

use std::fs;
use std::os::fd::OwnedFd;

use rustix::process::Pid;

/// Every process below `ancestor`, with parents before their children.
pub fn descendants(ancestor: Pid) -> Vec<Pid> {
    let mut found = children(ancestor);
    let mut visited = 0;
    while let Some(&process) = found.get(visited) {
        found.extend(children(process));
        visited += 1;
    }
    found
}

fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero())).into_iter().flatten().flatten();
    let lists: String = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// Handles to the orphans below `bot`. They are pidfds, since the number of a process may be reused.
#[cfg(target_os = "linux")]
pub fn orphans(bot: Pid) -> Vec<OwnedFd> {
    use rustix::process::{PidfdFlags, getpgid, pidfd_open};

    let group = getpgid(Some(bot));
    let orphans = descendants(bot).into_iter().filter(|&process| getpgid(Some(process)) != group);
    orphans.flat_map(|process| pidfd_open(process, PidfdFlags::empty())).collect()
}

#[cfg(not(target_os = "linux"))]
pub fn orphans(_bot: Pid) -> Vec<OwnedFd> {
    Vec::new()
}
