//! A bot's descendants, and the *orphans* among them: those that have left its process group, and so would outlive it.
//! Only Linux lets us find them.

use std::fs;

use rustix::process::Pid;

pub use self::system::Orphans;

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

#[cfg(target_os = "linux")]
mod system {
    use std::os::fd::OwnedFd;

    use rustix::process::{Pid, PidfdFlags, Signal, getpgid, pidfd_open, pidfd_send_signal};

    /// These are pidfds, since a process's number may pass to another after it has ended.
    #[derive(Default)]
    pub struct Orphans(Vec<OwnedFd>);

    impl Orphans {
        pub fn note_below(&mut self, bot: Pid) {
            let group = getpgid(Some(bot));
            let orphans = super::descendants(bot).into_iter().filter(|&process| getpgid(Some(process)) != group);
            self.0.extend(orphans.flat_map(|process| pidfd_open(process, PidfdFlags::empty())));
        }

        pub fn kill(&mut self) {
            for process in self.0.drain(..) {
                let _ = pidfd_send_signal(process, Signal::KILL);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    #[derive(Default)]
    pub struct Orphans {}

    impl Orphans {
        pub fn note_below(&mut self, _bot: rustix::process::Pid) {}

        pub fn kill(&mut self) {}
    }
}
