//! A bot's descendants: their memory, and the *strays* that have left its process group. Only Linux lets us find them.

#[cfg(not(target_os = "linux"))]
pub(super) use elsewhere::{Strays, memory_below};
#[cfg(target_os = "linux")]
pub(super) use linux::{Strays, memory_below};

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::os::fd::OwnedFd;

    use rustix::process::{Pid, PidfdFlags, Signal, getpgid, pidfd_open, pidfd_send_signal};

    /// Handles, since a process's number may pass to another after it has ended.
    #[derive(Default)]
    pub struct Strays(Vec<OwnedFd>);

    impl Strays {
        pub fn note_below(&mut self, bot: Pid) {
            let group = getpgid(Some(bot));
            let strays = descendants(bot).into_iter().filter(|&process| getpgid(Some(process)) != group);
            self.0.extend(strays.flat_map(|process| pidfd_open(process, PidfdFlags::empty())));
        }

        pub fn kill(&mut self) {
            for process in self.0.drain(..) {
                let _ = pidfd_send_signal(process, Signal::KILL);
            }
        }
    }

    /// Files that a process has mapped are left out, since others share them.
    pub fn memory_below(bot: Pid) -> Vec<u64> {
        let held = |process: Pid| {
            let status = fs::read_to_string(format!("/proc/{}/status", process.as_raw_nonzero())).unwrap_or_default();
            let own = status
                .lines()
                .filter(|line| ["RssAnon:", "RssShmem:", "VmSwap:"].iter().any(|it| line.starts_with(it)));
            own.filter_map(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok()).sum::<u64>() << 10
        };
        descendants(bot).into_iter().map(held).collect()
    }

    fn descendants(ancestor: Pid) -> Vec<Pid> {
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
        let lists: String =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
        lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub fn memory_below(_bot: rustix::process::Pid) -> Vec<u64> {
        Vec::new()
    }
    #[derive(Default)]
    pub struct Strays {}

    impl Strays {
        pub fn note_below(&mut self, _bot: rustix::process::Pid) {}

        pub fn kill(&mut self) {}
    }
}
